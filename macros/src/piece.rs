//! `#[derive(Piece)]`, whose impl `#[affector]` writes too.

use crate::param::{Param, summary, words};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{
    Data, DeriveInput, Error, Fields, Generics, Ident, LitStr, Path, Result, Token, Type, parenthesized, parse_quote,
};

/// What a description is made from.
pub struct Piece {
    pub name: Ident,
    pub generics: Generics,
    pub doc: String,
    pub params: Vec<Param>,
    pub needs: Vec<Type>,
    /// Whether its one parameter is written without a name.
    pub is_wrapped: bool,
    /// The Rust expression that makes it, with each parameter's name in braces.
    pub rust: String,
}

pub fn expand(input: DeriveInput) -> Result<TokenStream> {
    let motes = crate::root();
    let name = &input.ident;
    let Data::Struct(data) = &input.data else {
        return Err(Error::new(name.span(), "a piece must be a struct of its parameters, not an enum or a union"));
    };
    let mut label = format!("the {}", words(&name.to_string(), ' '));
    let mut needs = Vec::new();
    let mut rust = None;
    let mut is_affector = true;
    let mut is_wrapped = matches!(data.fields, Fields::Unnamed(_));
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("piece")) {
        attribute.parse_nested_meta(|option| {
            if option.path.is_ident("needs") {
                let list;
                parenthesized!(list in option.input);
                needs.extend(Punctuated::<Type, Token![,]>::parse_terminated(&list)?);
            } else if option.path.is_ident("label") {
                label = option.value()?.parse::<LitStr>()?.value();
            } else if option.path.is_ident("rust") {
                rust = Some(option.value()?.parse::<LitStr>()?.value());
            } else if option.path.is_ident("wrapped") {
                is_wrapped = true;
            } else if option.path.is_ident("not_affector") {
                is_affector = false;
            } else {
                return Err(option
                    .error("unknown option: write `needs(Pos, Vel)`, `label`, `rust`, `wrapped` or `not_affector`"));
            }
            Ok(())
        })?;
    }
    let params = Param::of_fields(&data.fields, &label)?;
    if is_wrapped && params.iter().filter(|param| !param.is_skipped).count() > 1 {
        return Err(Error::new(name.span(), "a piece with several parameters must give them names"));
    }
    // This fails to compile if the affector uses a part that `needs` leaves out.
    let needs_check = (input.generics.params.is_empty() && is_affector).then(|| {
        quote! {
            const _: fn() = || {
                fn runs_on_its_needs<A: #motes::Affector<#motes::Parts![#(#needs),*]>>() {}
                runs_on_its_needs::<#name>();
            };
        }
    });
    let rust = rust.unwrap_or_else(|| literal(&name.to_string(), &data.fields, &params));
    let doc = summary(&input.attrs);
    let piece = Piece { name: name.clone(), generics: input.generics.clone(), doc, params, needs, is_wrapped, rust };
    let implementation = piece.implement(&motes);
    Ok(quote!(#needs_check #implementation))
}

/// The template for a struct or variant expression.
pub fn literal(path: &str, fields: &Fields, params: &[Param]) -> String {
    let entry = |param @ Param { member, .. }: &Param| format!("{}: {}", quote!(#member), param.template());
    match fields {
        Fields::Unit => path.into(),
        Fields::Unnamed(_) => format!("{path}({})", Vec::from_iter(params.iter().map(Param::template)).join(", ")),
        Fields::Named(_) => {
            format!("{path} {{ {} }}", Vec::from_iter(params.iter().map(entry)).join(", "))
        }
    }
}

/// An expression for a `Description` with no needs.
pub fn description(motes: &Path, name: &str, doc: &str, rust: &str, params: &[Param], is_wrapped: bool) -> TokenStream {
    let fields = Vec::from_iter(params.iter().filter(|param| !param.is_skipped).map(|param| param.describe(motes)));
    let notation = format_ident!(
        "{}",
        if fields.is_empty() {
            "Name"
        } else if is_wrapped {
            "Wrapped"
        } else {
            "Call"
        }
    );
    quote!(#motes::piece::Description::new(#name, #doc, #motes::piece::Notation::#notation, #rust, [#(#fields),*]))
}

impl Piece {
    pub fn implement(&self, motes: &Path) -> TokenStream {
        let Self { name, doc, params, needs, is_wrapped, rust, .. } = self;
        let given = || params.iter().filter(|param| !param.is_skipped);
        let mut generics = self.generics.clone();
        for Param { ty, .. } in given() {
            // With `for`, a type that is no argument is an error only where the piece is registered.
            generics.make_where_clause().predicates.push(parse_quote!(for<'__a> #ty: #motes::piece::Argument));
        }
        for part in needs.iter().filter(|_| !self.generics.params.is_empty()) {
            generics.make_where_clause().predicates.push(parse_quote!(#part: #motes::Part));
        }
        let (parameters, arguments, bounds) = generics.split_for_impl();
        let description = description(motes, &words(&name.to_string(), '_'), doc, rust, params, *is_wrapped);
        let anchor = given().any(Param::is_anchored).then(|| quote!(.needs::<#motes::parts::Anchor>()));
        let reads = params.iter().map(|param| param.read(motes));
        let assigns = given().map(|param| param.assign(motes));
        let checks = given().map(|param @ Param { member, .. }| param.check(motes, quote!(&self.#member)));
        let shifts = given().filter_map(|param| param.shift(motes, &quote!(__P)));
        quote! {
            #[automatically_derived]
            #[allow(private_bounds, unused_variables)]
            impl #parameters #motes::piece::Piece for #name #arguments #bounds {
                fn description() -> #motes::piece::Description {
                    #description #(.needs::<#needs>())* #anchor
                }

                fn read(data: &#motes::piece::Data, reading: &#motes::piece::Reading<'_>) -> Self {
                    Self { #(#reads,)* }
                }

                fn assign(&mut self, data: &#motes::piece::Data, reading: &#motes::piece::Reading<'_>) {
                    #(#assigns)*
                }

                fn check_params(&self) -> ::core::result::Result<(), #motes::Error> {
                    #(#checks)*
                    ::core::result::Result::Ok(())
                }

                fn shift_params<__P: #motes::Particle>(&mut self, origin: #motes::glam::Vec3) {
                    #(#shifts)*
                }
            }
        }
    }
}
