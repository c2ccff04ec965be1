//! Reading the parts that an affector needs from its bounds.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{GenericArgument, Generics, Ident, PathArguments, Type, TypeParamBound, WherePredicate};

/// The `T` of each `Has<T>` that bounds `layout`. It is `None` if some other bound could hide a need.
pub fn needs(generics: &Generics, layout: &Ident, lanes: &Ident) -> Option<Vec<Type>> {
    let mut bounds = Vec::from_iter(&generics.type_params().find(|parameter| parameter.ident == *layout)?.bounds);
    for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
        match predicate {
            WherePredicate::Type(bound) if *layout == bound.bounded_ty.to_token_stream().to_string() => {
                bounds.extend(&bound.bounds);
            }
            other if mentions(other.to_token_stream(), layout) => return None,
            _ => {}
        }
    }
    let mut parts = Vec::new();
    for bound in bounds {
        let TypeParamBound::Trait(bound) = bound else { continue };
        let last = bound.path.segments.last()?;
        match &last.arguments {
            PathArguments::None if last.ident == "Particle" => {}
            PathArguments::AngleBracketed(list) if last.ident == "Has" && list.args.len() == 1 => {
                let GenericArgument::Type(part) = &list.args[0] else { return None };
                if [layout, lanes].iter().any(|name| mentions(part.to_token_stream(), name)) {
                    return None;
                }
                parts.push(part.clone());
            }
            _ => return None,
        }
    }
    Some(parts)
}

pub fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}
