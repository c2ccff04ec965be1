//! The macros of [motes](https://docs.rs/motes), which re-exports and documents them. They emit safe code only.

mod affector;
mod argument;
mod inline;
mod needs;
mod param;
mod part;
mod particle;
mod piece;

use proc_macro::TokenStream;
use proc_macro_crate::{FoundCrate, crate_name};
use quote::format_ident;
use syn::{Path, parse_quote};

/// Makes a struct of one value into a part.
#[proc_macro_derive(Part, attributes(part))]
pub fn part(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(part::expand))
}

/// Makes a struct of parts into a layout.
#[proc_macro_derive(Particle, attributes(particle))]
pub fn particle(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(particle::expand))
}

/// Describes an affector's parameters, so that effect files can name it.
#[proc_macro_derive(Piece, attributes(piece, param))]
pub fn piece(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(piece::expand))
}

/// Lets a struct or an enum be a parameter of a piece.
#[proc_macro_derive(Argument, attributes(param))]
pub fn argument(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(argument::expand))
}

#[allow(missing_docs, reason = "documented where motes re-exports it")]
#[proc_macro_attribute]
pub fn affector(options: TokenStream, input: TokenStream) -> TokenStream {
    finish(syn::parse::<syn::parse::Nothing>(options).and_then(|_| syn::parse(input)).and_then(affector::expand))
}

#[allow(missing_docs, reason = "documented where motes re-exports it")]
#[proc_macro_attribute]
pub fn inline_lanes(options: TokenStream, input: TokenStream) -> TokenStream {
    finish(syn::parse::<syn::parse::Nothing>(options).and_then(|_| syn::parse(input)).map(inline::expand))
}

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// The path of the `motes` crate. The user's manifest may have renamed it, or have another package that holds it.
fn root() -> Path {
    let name = |package| match crate_name(package) {
        // Unless it has been renamed, the library of this package is called `motes` too.
        Ok(FoundCrate::Name(name)) if name != "motes_wgpu31" => Some(format_ident!("{name}")),
        Ok(_) => Some(format_ident!("motes")),
        Err(_) => None,
    };
    if let Some(motes) = name("motes").or_else(|| name("motes-wgpu31")) {
        return parse_quote!(::#motes);
    }
    name("bevy_motes").map_or_else(|| parse_quote!(::motes), |plugin| parse_quote!(::#plugin::motes))
}
