//! One parameter of a piece, and what its `#[param(..)]` says.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::{
    Attribute, Expr, ExprLit, Field, Lit, LitInt, LitStr, Member, Meta, Path, Result, Token, Type, parenthesized,
};

const LIMITS: [&str; 5] = ["non_negative", "positive", "fraction", "half_turn", "direction"];
const UNITS: [&str; 6] = ["seconds", "degrees", "position", "anchored", "scale", "part"];

#[derive(Clone)]
pub struct Param {
    pub member: Member,
    pub ty: Type,
    /// Whether files leave it out. It then has its `Default`.
    pub is_skipped: bool,
    name: String,
    label: String,
    doc: String,
    limit: Option<String>,
    range: Option<(Expr, Expr)>,
    unit: Option<String>,
    /// `Some(None)` is the zero of its kind.
    default: Option<Option<Expr>>,
    method: Option<LitStr>,
    since: Option<LitInt>,
    referent: Option<syn::Ident>,
    curve_input: Option<syn::Ident>,
    takes_parameters: bool,
}

impl Param {
    /// The fields of a struct or a variant. `owner` is what errors call it, such as "the vortex".
    pub fn of_fields<'a>(fields: impl IntoIterator<Item = &'a Field>, owner: &str) -> Result<Vec<Self>> {
        let param = |(index, field): (usize, &Field)| {
            let member = field.ident.clone().map_or(index.into(), Member::Named);
            let label = match &field.ident {
                Some(name) => format!("{owner}'s {}", name.unraw().to_string().replace('_', " ")),
                None => owner.into(),
            };
            Self::new(member, field.ty.clone(), label, &field.attrs)
        };
        fields.into_iter().enumerate().map(param).collect()
    }

    pub fn new(member: Member, ty: Type, label: String, attributes: &[Attribute]) -> Result<Self> {
        let name = match &member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(_) => "value".into(),
        };
        let mut param = Self {
            member,
            ty,
            is_skipped: false,
            name,
            label,
            doc: summary(attributes),
            limit: None,
            range: None,
            unit: None,
            default: None,
            method: None,
            since: None,
            referent: None,
            curve_input: None,
            takes_parameters: false,
        };
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("param")) {
            attribute.parse_nested_meta(|option| param.parse_option(&option))?;
        }
        Ok(param)
    }

    /// A field that is no parameter.
    pub fn skipped(member: Member) -> Self {
        let param = Self::new(member, syn::parse_quote!(()), String::new(), &[]).expect("it has no options to refuse");
        Self { is_skipped: true, ..param }
    }

    /// What stands for its value in the template of a Rust expression.
    pub fn template(&self) -> String {
        if self.is_skipped { "Default::default()".into() } else { format!("{{{}}}", self.name) }
    }

    fn parse_option(&mut self, option: &ParseNestedMeta<'_>) -> Result<()> {
        let word = option.path.get_ident().map(ToString::to_string).unwrap_or_default();
        match word.as_str() {
            limit if LIMITS.contains(&limit) => self.limit = Some(word),
            unit if UNITS.contains(&unit) => self.unit = Some(word),
            "range" => {
                let ends;
                parenthesized!(ends in option.input);
                let min = ends.parse()?;
                ends.parse::<Token![,]>()?;
                self.range = Some((min, ends.parse()?));
            }
            "default" if option.input.peek(Token![=]) => self.default = Some(Some(option.value()?.parse()?)),
            "default" => self.default = Some(None),
            "name" => self.name = option.value()?.parse::<LitStr>()?.value(),
            "label" => self.label = option.value()?.parse::<LitStr>()?.value(),
            "method" => self.method = Some(option.value()?.parse()?),
            "since" => self.since = Some(option.value()?.parse()?),
            "refers_to" => self.referent = Some(option.value()?.parse()?),
            "over" => self.curve_input = Some(option.value()?.parse()?),
            "takes_parameters" => self.takes_parameters = true,
            "skip" => self.is_skipped = true,
            _ => {
                let known = [&LIMITS[..], &UNITS, &["range(MIN, MAX)", "default = VALUE", "name", "label", "skip"]];
                return Err(option.error(format!("unknown option: write any of {}", known.concat().join(", "))));
            }
        }
        Ok(())
    }

    pub fn has_limit(&self) -> bool {
        self.limit.is_some() || self.range.is_some()
    }

    pub fn is_anchored(&self) -> bool {
        self.unit.as_deref() == Some("anchored")
    }

    fn limit(&self, motes: &Path) -> TokenStream {
        let limit = quote!(#motes::piece::Limit);
        if let Some((min, max)) = &self.range {
            let words = format!("from {} to {}", quote!(#min), quote!(#max)).replace("- ", "-");
            return quote!(#limit::Range { min: #min as f32, max: #max as f32, words: #words });
        }
        let variant = format_ident!("{}", pascal(self.limit.as_deref().unwrap_or("any")));
        quote!(#limit::#variant)
    }

    fn unit(&self, motes: &Path) -> TokenStream {
        let variant = format_ident!("{}", pascal(self.unit.as_deref().unwrap_or("plain")));
        quote!(#motes::piece::Unit::#variant)
    }

    /// An expression for its `Field`.
    pub fn describe(&self, motes: &Path) -> TokenStream {
        let Self { ty, name, label, doc, .. } = self;
        let (limit, unit) = (self.limit(motes), self.unit(motes));
        let default = self.default.as_ref().map(|default| match default {
            Some(value) => quote!(.with_default(#value)),
            None => quote!(.with_zero_default()),
        });
        let (method, since, referent) = (self.method.iter(), self.since.iter(), self.referent.iter());
        let curve_input = self.curve_input.iter();
        let takes_parameters = self.takes_parameters.then(|| quote!(.taking_parameters()));
        quote! {
            #motes::piece::Field::new::<#ty>(#name, #label, #doc, #limit, #unit)
                #default #(.with_method(#method))* #(.since(#since))* #(.referring_to(#motes::piece::Referent::#referent))*
                #(.over(#motes::piece::CurveInput::#curve_input))* #takes_parameters
        }
    }

    /// Its entry in a struct expression. `data` and `reading` are in scope.
    pub fn read(&self, motes: &Path) -> TokenStream {
        let Self { member, ty, name, .. } = self;
        let unit = self.unit(motes);
        if self.is_skipped {
            return quote!(#member: ::core::default::Default::default());
        }
        quote!(#member: <#ty as #motes::piece::Argument>::read(data.argument(#name), &reading.in_unit(#unit)))
    }

    pub fn assign(&self, motes: &Path) -> TokenStream {
        let Self { member, ty, name, .. } = self;
        let unit = self.unit(motes);
        quote!(<#ty as #motes::piece::Argument>::assign(&mut self.#member, data.argument(#name), &reading.in_unit(#unit));)
    }

    /// A statement that checks `value`, which is a reference.
    pub fn check(&self, motes: &Path, value: TokenStream) -> TokenStream {
        let Self { ty, label, .. } = self;
        let limit = self.limit(motes);
        quote!(<#ty as #motes::piece::Argument>::check(#value, #label, #limit)?;)
    }

    /// A statement that subtracts `origin` from it, if it is a place in the world of the layout `layout`.
    pub fn shift(&self, motes: &Path, layout: &TokenStream) -> Option<TokenStream> {
        let member = &self.member;
        match self.unit.as_deref()? {
            "position" => Some(quote!(self.#member -= origin;)),
            "anchored" => Some(quote!(#motes::__private::shift_anchored::<#layout>(&mut self.#member, origin);)),
            _ => None,
        }
    }
}

/// The first paragraph of an item's documentation.
pub fn summary(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    Vec::from_iter(lines.take_while(|line| !line.is_empty())).join(" ")
}

/// `snake_case` in `PascalCase`.
pub fn pascal(snake: &str) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    snake.split('_').map(capitalise).collect()
}

/// `PascalCase` in lower case, with `separator` between its words.
pub fn words(pascal: &str, separator: char) -> String {
    let mut text = String::new();
    for letter in pascal.chars() {
        text.extend((letter.is_uppercase() && !text.is_empty()).then_some(separator));
        text.extend(letter.to_lowercase());
    }
    text
}
