//! `#[derive(Argument)]`: a struct becomes a record in files, and an enum becomes a choice of names.

use crate::param::{Param, summary, words};
use crate::piece::{description, literal};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Fields, LitInt, Path, Result};

pub fn expand(input: DeriveInput) -> Result<TokenStream> {
    let motes = crate::root();
    let name = input.ident.to_string();
    let label = format!("the {}", words(&name, ' '));
    let (kind, read, check) = match &input.data {
        Data::Struct(data) if matches!(data.fields, Fields::Named(_)) => {
            let form = Form::new(&motes, &name, quote!(Self), &name, &label, &input.attrs, &data.fields)?;
            let Form { description, read, pattern, checks } = form;
            (quote!(Record(#description)), read, quote!(let #pattern = self; #checks))
        }
        Data::Enum(data) if !data.variants.is_empty() => {
            let mut forms = Vec::new();
            for syn::Variant { ident, attrs, fields, .. } in &data.variants {
                let rust = format!("{name}::{ident}");
                forms.push(Form::new(&motes, &ident.to_string(), quote!(Self::#ident), &rust, &label, attrs, fields)?);
            }
            let names = data.variants.iter().map(|variant| words(&variant.ident.to_string(), '_'));
            let descriptions = forms.iter().map(|form| &form.description);
            let reads = forms.iter().map(|form| &form.read);
            let first = &forms[0].read;
            let checks = forms.iter().map(|Form { pattern, checks, .. }| quote!(#pattern => { #checks }));
            let own_name = words(&name, '_');
            (
                quote!(Choice(#own_name, ::std::vec![#(#descriptions),*])),
                quote!(match data.as_name() { #(::core::option::Option::Some(#names) => #reads,)* _ => #first }),
                quote!(match self { #(#checks)* }),
            )
        }
        _ => return Err(Error::new(input.ident.span(), "an argument must be a struct with named fields, or an enum")),
    };
    let ident = &input.ident;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_variables)]
        impl #parameters #motes::piece::Argument for #ident #arguments #bounds {
            fn kind() -> #motes::piece::Kind {
                #motes::piece::Kind::#kind
            }

            fn read(data: &#motes::piece::Data, reading: &#motes::piece::Reading<'_>) -> Self {
                #read
            }

            fn check(&self, _: &'static str, _: #motes::piece::Limit) -> ::core::result::Result<(), #motes::Error> {
                #check
                ::core::result::Result::Ok(())
            }
        }
    })
}

/// The code for a struct, or for one variant.
struct Form {
    description: TokenStream,
    read: TokenStream,
    /// It binds the fields that `checks` uses.
    pattern: TokenStream,
    checks: TokenStream,
}

impl Form {
    fn new(
        motes: &Path,
        name: &str,
        path: TokenStream,
        rust: &str,
        label: &str,
        attributes: &[Attribute],
        fields: &Fields,
    ) -> Result<Self> {
        let is_wrapped = matches!(fields, Fields::Unnamed(_));
        if is_wrapped && fields.len() > 1 {
            return Err(Error::new_spanned(fields, "a variant with several values must give them names"));
        }
        let params = Param::of_fields(fields, label)?;
        let rust = literal(rust, fields, &params);
        let mut description = description(motes, &words(name, '_'), &summary(attributes), &rust, &params, is_wrapped);
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("param")) {
            attribute.parse_nested_meta(|option| {
                if !option.path.is_ident("since") {
                    return Err(option.error("put `#[param(..)]` on a field"));
                }
                let version: LitInt = option.value()?.parse()?;
                description = quote!(#description.since(#version));
                Ok(())
            })?;
        }
        let reads = params.iter().map(|param| param.read(motes));
        let members = params.iter().map(|param| &param.member);
        let bindings = Vec::from_iter((0..params.len()).map(|index| format_ident!("__{index}")));
        let given = params.iter().zip(&bindings).filter(|(param, _)| !param.is_skipped);
        Ok(Self {
            description,
            read: quote!(#path { #(#reads,)* }),
            pattern: quote!(#path { #(#members: #bindings,)* }),
            checks: given.map(|(param, binding)| param.check(motes, quote!(#binding))).collect(),
        })
    }
}
