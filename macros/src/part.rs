//! `#[derive(Part)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use std::hash::{DefaultHasher, Hash, Hasher};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Expr, Ident, Path, Result, Type};

/// Each choice of `pose`, and the type that it acts on.
const POSE_ACTIONS: [(&str, &str); 10] = [
    ("point", "Vec3"),
    ("vector", "Vec3"),
    ("direction", "Vec3"),
    ("normal", "Vec3"),
    ("axis", "Vec3"),
    ("orientation", "Quat"),
    ("angle", "f32"),
    ("spin", "f32"),
    ("size", "f32"),
    ("scale", "Vec3"),
];

pub fn expand(input: DeriveInput) -> Result<TokenStream> {
    let motes = crate::root();
    let name = &input.ident;
    let shape = format!("write `struct {name}(f32);`, or hold a `u32`, `Vec2`, `Vec3`, `Vec4` or `Quat`");
    let Data::Struct(data) = &input.data else {
        return Err(Error::new(name.span(), format!("a part must be a struct, not an enum or a union: {shape}")));
    };
    let (Some((member, field)), 1) = (data.fields.members().zip(&data.fields).next(), data.fields.len()) else {
        return Err(Error::new(name.span(), format!("a part holds exactly one value: {shape}")));
    };
    if !input.generics.params.is_empty() {
        return Err(Error::new_spanned(&input.generics, "a part cannot be generic: declare one part for each use"));
    }

    let value = &field.ty;
    let options = Options::parse(&input)?;
    let default = match options.default {
        Some(default) => quote!(#default),
        None => quote_spanned!(value.span()=> <#value as #motes::layout::Value>::NEUTRAL),
    };
    let (pose, pose_check) = options.pose.map(|pose| pose_items(&motes, value, &pose)).transpose()?.unzip();
    let key = key(name);
    let digits = digit_tree(&motes, key, 16);
    let label = name.unraw().to_string();
    Ok(quote! {
        #pose_check
        #[automatically_derived]
        impl #motes::Part for #name {
            type Value = #value;
            type Key = #digits;
            const KEY: ::core::primitive::u64 = #key;
            const NAME: &'static ::core::primitive::str = #label;
            #pose
            #[inline(always)]
            fn default_value() -> #value { #default }
            #[inline(always)]
            fn from_value(value: #value) -> Self { Self { #member: value } }
            #[inline(always)]
            fn value(&self) -> #value { self.#member }
            #[inline(always)]
            fn value_mut(&mut self) -> &mut #value { &mut self.#member }
        }
    })
}

/// What `#[part(..)]` says.
#[derive(Default)]
struct Options {
    default: Option<Expr>,
    pose: Option<Ident>,
}

impl Options {
    fn parse(input: &DeriveInput) -> Result<Self> {
        let mut options = Self::default();
        for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("part")) {
            attribute.parse_nested_meta(|option| {
                if option.path.is_ident("default") {
                    options.default = Some(option.value()?.parse()?);
                } else if option.path.is_ident("pose") {
                    options.pose = Some(option.value()?.parse()?);
                } else {
                    return Err(option.error("unknown option: write `#[part(default = VALUE, pose = vector)]`"));
                }
                Ok(())
            })?;
        }
        Ok(options)
    }
}

/// The constant for the impl, and a check that the part holds the right type.
fn pose_items(motes: &Path, value: &Type, pose: &Ident) -> Result<(TokenStream, TokenStream)> {
    let Some((name, holds)) = POSE_ACTIONS.into_iter().find(|(name, _)| pose == name) else {
        let choices = POSE_ACTIONS.map(|(name, _)| format!("`{name}`")).join(", ");
        return Err(Error::new(pose.span(), format!("a pose cannot act as `{pose}`: write one of {choices}")));
    };
    let variant = format_ident!("{}{}", name[..1].to_uppercase(), name[1..]);
    let action = quote!(#motes::__private::PoseAction);
    let message = format!("`pose = {name}` needs a part that holds `{holds}`");
    let check =
        quote_spanned!(pose.span()=> const _: () = ::core::assert!(#action::#variant.accepts::<#value>(), #message););
    Ok((quote!(const POSE: #action = #action::#variant;), check))
}

/// Identifies a part by its name and source location, because two modules or crates may each have a `Heat`.
fn key(name: &Ident) -> u64 {
    let span = name.span().unwrap();
    let mut hasher = DefaultHasher::new();
    (std::env::var("CARGO_CRATE_NAME").ok(), span.file(), span.line(), span.column(), name).hash(&mut hasher);
    hasher.finish()
}

/// Writes the low `digits` hex digits of `key` as a balanced tree of types. That limits the trait solver's recursion.
fn digit_tree(motes: &Path, key: u64, digits: u32) -> TokenStream {
    if digits == 1 {
        let digit = format_ident!("X{:X}", key & 15);
        return quote!(#motes::__private::#digit);
    }
    let half = digits / 2;
    let (low, high) = (digit_tree(motes, key, half), digit_tree(motes, key >> (4 * half), half));
    quote!((#low, #high))
}
