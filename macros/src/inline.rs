//! Forces inlining. Code that is not inlined into the SIMD dispatch is compiled without its instruction set.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, ImplItemFn, Item, ItemFn, TraitItemFn, parse_quote};

pub fn expand(mut item: Item) -> TokenStream {
    // The build script of motes sets this variable, so it is set only while motes itself is compiled.
    if std::env::var_os("MOTES_UNOPTIMISED").is_none() {
        Inliner.visit_item_mut(&mut item);
    }
    item.into_token_stream()
}

pub struct Inliner;

fn force(attributes: &mut Vec<Attribute>) {
    if !attributes.iter().any(|attribute| attribute.path().is_ident("inline")) {
        attributes.push(parse_quote!(#[inline(always)]));
    }
}

impl VisitMut for Inliner {
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        force(&mut function.attrs);
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        force(&mut function.attrs);
        visit_mut::visit_impl_item_fn_mut(self, function);
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut TraitItemFn) {
        if function.default.is_some() {
            force(&mut function.attrs);
        }
        visit_mut::visit_trait_item_fn_mut(self, function);
    }

    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        let arguments = match expression {
            Expr::Call(call) => Some(&mut call.args),
            Expr::MethodCall(call) => Some(&mut call.args),
            _ => None,
        };
        for argument in arguments.into_iter().flatten() {
            if let Expr::Closure(closure) = argument {
                force(&mut closure.attrs);
            }
        }
        visit_mut::visit_expr_mut(self, expression);

        // Stable Rust allows an attribute on a closure only if the closure is an argument, so wrap it in a call.
        if let Expr::Closure(closure) = expression
            && closure.attrs.is_empty()
        {
            *expression = parse_quote!(::core::convert::identity(#[inline(always)] #closure));
        }
    }
}
