//! `#[affector]`: a function becomes a struct of its parameters, a constructor and an `Affector` impl.

use crate::inline::Inliner;
use crate::needs::{mentions, needs};
use crate::param::{Param, pascal, summary};
use crate::piece::Piece;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::visit_mut::VisitMut;
use syn::{
    Attribute, Error, FnArg, GenericArgument, GenericParam, Generics, Ident, ItemFn, Pat, PathArguments, Result,
    ReturnType, Signature, Type, Visibility, parse_quote,
};

pub fn expand(mut function: ItemFn) -> Result<TokenStream> {
    let motes = crate::root();
    let (layout, lanes) = batch_arguments(&function.sig)?;
    if let ReturnType::Type(_, output) = &function.sig.output {
        return Err(Error::new_spanned(output, "an affector returns nothing: write its result with `p.set`"));
    }
    let parameters = function.sig.inputs.iter_mut().skip(1).map(Parameter::take).collect::<Result<Vec<_>>>()?;
    let visibility = std::mem::replace(&mut function.vis, Visibility::Inherited);
    let constructor = std::mem::replace(&mut function.sig.ident, format_ident!("__apply"));
    let name = Ident::new(&pascal_case(&constructor), constructor.span());
    let docs = take_attributes(&mut function.attrs, &["doc"]);
    let derives = take_attributes(&mut function.attrs, &["derive", "serde", "cfg_attr"]);
    Inliner.visit_item_fn_mut(&mut function);

    let all = &function.sig.generics;
    let turbofish = all.params.iter().filter_map(generic_name);
    let mut for_impl = without(all, &lanes);
    let mut for_struct = for_impl.clone();
    if let Some(layout) = as_ident(&layout) {
        for_struct = without(&for_struct, layout);
    }
    for_impl.params.push(parse_quote!(__On));
    let (impl_parameters, _, impl_bounds) = for_impl.split_for_impl();
    let (own_parameters, own_arguments, own_bounds) = for_struct.split_for_impl();
    let marked: Vec<_> = for_struct.type_params().map(|parameter| &parameter.ident).collect();
    let marker = (!marked.is_empty()).then(|| quote!(_generics: ::core::marker::PhantomData<fn(#(#marked),*)>,));
    let marker_value = marker.as_ref().map(|_| quote!(_generics: ::core::marker::PhantomData,));

    let fields: Vec<_> = parameters.iter().map(|parameter| &parameter.name).collect();
    let types: Vec<_> = parameters.iter().map(|parameter| &parameter.stored).collect();
    let labels: Vec<_> = fields.iter().map(|field| field.unraw().to_string()).collect();
    let field_attributes = parameters.iter().map(|parameter| &parameter.attributes);
    let arguments = parameters.iter().map(|parameter| &parameter.argument);
    let label = name.to_string();
    let doc = summary(&docs);
    let summary = format!("The parameters of [`{constructor}()`].");

    let limits = parameters.iter().map(|parameter| &parameter.param).filter(|param| param.has_limit());
    let limits: Vec<_> =
        limits.map(|param @ Param { member, .. }| param.check(&motes, quote!(&self.#member))).collect();
    let shifts: Vec<_> = parameters.iter().filter_map(|it| it.param.shift(&motes, &quote!(#layout))).collect();
    let shift_origin =
        (!shifts.is_empty()).then(|| quote!(fn shift_origin(&mut self, origin: #motes::glam::Vec3) { #(#shifts)* }));
    let piece = as_ident(&layout).and_then(|layout| needs(all, layout, &lanes)).map(|needs| {
        let mut params: Vec<_> = parameters.iter().map(|parameter| parameter.param.clone()).collect();
        let arguments: Vec<_> = params.iter().map(Param::template).collect();
        params.extend(marker.as_ref().map(|_| Param::skipped(parse_quote!(_generics))));
        let generics = if for_struct.params.is_empty() { "" } else { "::<{generics}>" };
        let rust = format!("{constructor}{generics}({})", arguments.join(", "));
        Piece { name: name.clone(), generics: for_struct.clone(), doc, params, needs, is_wrapped: false, rust }
            .implement(&motes)
    });

    Ok(quote! {
        #piece

        #[doc = #summary]
        #(#derives)*
        #[allow(missing_docs)]
        #visibility struct #name #for_struct #own_bounds {
            #(#(#field_attributes)* #visibility #fields: #types,)*
            #marker
        }

        #(#docs)*
        #visibility fn #constructor #own_parameters (#(#fields: #types),*) -> #name #own_arguments #own_bounds {
            #name { #(#fields,)* #marker_value }
        }

        #[automatically_derived]
        impl #own_parameters ::core::clone::Clone for #name #own_arguments #own_bounds {
            fn clone(&self) -> Self {
                Self { #(#fields: ::core::clone::Clone::clone(&self.#fields),)* #marker_value }
            }
        }

        #[automatically_derived]
        impl #own_parameters ::core::fmt::Debug for #name #own_arguments #own_bounds {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct(#label)#(.field(#labels, &self.#fields))*.finish()
            }
        }

        #[automatically_derived]
        impl #impl_parameters #motes::Affector<#layout, __On> for #name #own_arguments #impl_bounds {
            #[inline(always)]
            fn apply<#lanes: #motes::Lanes<On = __On>>(&self, batch: &mut #motes::Batch<#layout, #lanes>) {
                #function
                __apply::<#(#turbofish),*>(batch, #(#arguments),*)
            }

            fn check(&self) -> ::core::result::Result<(), #motes::Error> {
                #(#motes::__private::check_parameter(#labels, &self.#fields)?;)*
                #(#limits)*
                ::core::result::Result::Ok(())
            }

            #shift_origin
        }
    })
}

struct Parameter {
    name: Ident,
    attributes: Vec<Attribute>,
    /// The field's type: a parameter taken by reference is owned by the struct.
    stored: Type,
    argument: TokenStream,
    param: Param,
}

impl Parameter {
    fn take(input: &mut FnArg) -> Result<Self> {
        let unnamed = Error::new_spanned(&input, "give this parameter a plain name: it becomes a field");
        let FnArg::Typed(typed) = input else { return Err(unnamed) };
        let Pat::Ident(pattern) = &*typed.pat else { return Err(unnamed) };
        let name = pattern.ident.clone();
        let (stored, argument) = match &*typed.ty {
            Type::Reference(reference) if reference.mutability.is_some() => {
                let message = "an affector cannot change its parameters: keep state in a part";
                return Err(Error::new_spanned(reference, message));
            }
            Type::Reference(reference) if reference.lifetime.is_none() => (&*reference.elem, quote!(&self.#name)),
            owned => (owned, quote!(::core::clone::Clone::clone(&self.#name))),
        };
        let param = Param::new(name.clone().into(), stored.clone(), name.unraw().to_string(), &typed.attrs)?;
        let stored = stored.clone();
        take_attributes(&mut typed.attrs, &["param"]);
        Ok(Self { name, stored, argument, param, attributes: std::mem::take(&mut typed.attrs) })
    }
}

/// Finds `P` and `L` in a first parameter of type `&mut Batch<P, L>`.
fn batch_arguments(signature: &Signature) -> Result<(Type, Ident)> {
    if let Some(FnArg::Typed(first)) = signature.inputs.first()
        && let Type::Reference(reference) = &*first.ty
        && reference.mutability.is_some()
        && let Type::Path(batch) = &*reference.elem
        && let Some(PathArguments::AngleBracketed(list)) = batch.path.segments.last().map(|last| &last.arguments)
        && let [GenericArgument::Type(layout), GenericArgument::Type(lanes)] = Vec::from_iter(&list.args)[..]
        && !matches!(layout, Type::ImplTrait(_))
        && let Some(lanes) = as_ident(lanes)
        && signature.generics.type_params().any(|parameter| parameter.ident == *lanes)
    {
        return Ok((layout.clone(), lanes.clone()));
    }
    let name = &signature.ident;
    let example = format!("fn {name}<P: Has<Pos>, L: Lanes>(p: &mut Batch<P, L>, ..)");
    Err(Error::new(name.span(), format!("an affector takes a batch first: write `{example}`")))
}

fn as_ident(ty: &Type) -> Option<&Ident> {
    if let Type::Path(path) = ty { path.path.get_ident() } else { None }
}

fn generic_name(parameter: &GenericParam) -> Option<&Ident> {
    match parameter {
        GenericParam::Type(parameter) => Some(&parameter.ident),
        GenericParam::Const(parameter) => Some(&parameter.ident),
        GenericParam::Lifetime(_) => None,
    }
}

/// Drops one generic parameter, and every `where` clause that mentions it.
fn without(generics: &Generics, dropped: &Ident) -> Generics {
    let mut kept = generics.clone();
    kept.params = kept.params.into_iter().filter(|parameter| generic_name(parameter) != Some(dropped)).collect();
    if let Some(clause) = &mut kept.where_clause {
        let predicates = std::mem::take(&mut clause.predicates).into_iter();
        clause.predicates = predicates.filter(|predicate| !mentions(predicate.to_token_stream(), dropped)).collect();
    }
    kept
}

fn take_attributes(attributes: &mut Vec<Attribute>, names: &[&str]) -> Vec<Attribute> {
    attributes.extract_if(.., |attribute| names.iter().any(|name| attribute.path().is_ident(name))).collect()
}

fn pascal_case(name: &Ident) -> String {
    let pascal = pascal(&name.unraw().to_string());
    if syn::parse_str::<Ident>(&pascal).is_ok() { pascal } else { format!("Affector{pascal}") }
}
