//! `#[derive(Particle)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Field, Result, parse_quote};

pub fn expand(input: DeriveInput) -> Result<TokenStream> {
    let motes = crate::root();
    let name = &input.ident;
    let Data::Struct(data) = &input.data else {
        let message = "a particle must be a struct of parts, not an enum or a union: use one system for each kind";
        return Err(Error::new(name.span(), message));
    };

    // Every field is handled as a layout: a flattened one as it is, and a part as a list of one.
    let private = quote!(#motes::__private);
    let mut list = quote!(#private::Nil);
    let mut handlers = Vec::new();
    let mut generics = input.generics.clone();
    for field in data.fields.iter().rev() {
        let ty = &field.ty;
        let kind = if is_flattened(field)? { quote!(#private::Flattened) } else { quote!(#private::Single) };
        let handler = quote_spanned!(ty.span()=> <#ty as #private::Field<#kind>>);
        list = quote!(#handler::Before<#list>);
        handlers.insert(0, handler);
    }

    let members: Vec<_> = data.fields.members().collect();
    if !generics.params.is_empty() {
        // Whether a part appears twice depends on the generic parameters.
        generics.make_where_clause().predicates.push(parse_quote!(#list: #private::Distinct));
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let option = quote!(::core::option::Option);
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #motes::Particle for #name #arguments #bounds {
            type Parts = #list;
            #[inline(always)]
            fn gather(from: &impl #private::Reader) -> Self {
                Self { #(#members: #handlers::gather(from),)* }
            }
            #[inline(always)]
            fn scatter(&self, to: &mut impl #private::Writer) {
                #(#handlers::scatter(&self.#members, to);)*
            }
            #[inline(always)]
            fn part<__T: #motes::Part>(&self) -> #option<&__T> {
                #option::None #(.or(#handlers::part(&self.#members)))*
            }
            #[inline(always)]
            fn part_mut<__T: #motes::Part>(&mut self) -> #option<&mut __T> {
                #option::None #(.or(#handlers::part_mut(&mut self.#members)))*
            }
        }
    })
}

fn is_flattened(field: &Field) -> Result<bool> {
    let mut flattened = false;
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("particle")) {
        attribute.parse_nested_meta(|option| {
            flattened = option.path.is_ident("flatten");
            if flattened { Ok(()) } else { Err(option.error("unknown option: write `#[particle(flatten)]`")) }
        })?;
    }
    Ok(flattened)
}
