//! A sheet's stored values: `Default`, `check` and `normalize`.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::model::{Field, Initial, ListForm, Role, Scalar, SheetId, Type};
use statblock_compiler::syntax::Struct;

use super::Emitter;
use super::tokens::{numbered, word};
use crate::input::{derived_when, has_attribute_with};

/// What to do with each stored value, given its type, its place and which item it is.
#[derive(Clone, Copy)]
struct Visit<'v> {
    /// The method that shows an `Option` as a slice.
    view: &'static str,
    statement: &'v dyn Fn(&Type, &TokenStream, &TokenStream) -> Option<TokenStream>,
}

impl Emitter<'_> {
    pub(super) fn default(&self, id: SheetId, item: &Struct) -> Option<TokenStream> {
        let fields = &self.program.sheets[id].fields;
        let computed =
            self.program.sheets[id].computed_defaults.as_ref()?.iter().filter_map(|&def| {
                let Role::Default(_, field) = self.program.defs[def].role else { return None };
                let (runtime, default) = (self.runtime, word(&self.program.defs[def].name.text));
                let value = match fields[field].ty {
                    Type::Optional(_) => quote!(::core::option::Option::Some(__sheet.#default())),
                    Type::List(_) => quote!(#runtime::Per::splat(__sheet.#default())),
                    _ => quote!(__sheet.#default()),
                };
                let field = self.field_name(id, field);
                Some(quote!(__sheet.#field = #value;))
            });
        let name = self.quiet(&item.name);
        let names = (0..fields.len()).map(|field| self.field_name(id, field));
        let pin = self.sheet_pin(id);
        let values = fields.iter().map(|field| self.initial(field));
        Some(quote! {
            impl ::core::default::Default for #name {
                #[inline]
                fn default() -> Self {
                    #pin
                    let mut __sheet = Self { #(#names: #values),* };
                    #(#computed)*
                    __sheet
                }
            }
        })
    }

    fn initial(&self, field: &Field) -> TokenStream {
        let scalar = field.ty.element().unwrap_or(Scalar::Bool);
        match &field.default {
            Initial::OfType | Initial::Computed(_) => quote!(::core::default::Default::default()),
            Initial::Constant(value) => self.value(value, scalar),
            Initial::Items(values) => {
                let values = values.iter().map(|value| self.value(value, scalar));
                quote!([#(#values),*])
            }
            Initial::Repeated(value) if field.ty.per_key().is_some() => {
                let (runtime, value) = (self.runtime, self.value(value, scalar));
                quote!(#runtime::Per::splat(#value))
            }
            Initial::Some(value) => {
                let value = self.value(value, scalar);
                quote!(::core::option::Option::Some(#value))
            }
            Initial::Rust(span) if field.ty.per_key().is_some() => {
                let (support, value) = (self.support(), self.user.tokens(*span));
                quote!(#support::Fills::filled(#value))
            }
            Initial::Repeated(value) => {
                let value = self.value(value, scalar);
                quote!([#value; _])
            }
            Initial::Variant(variant) => self.variant(variant),
            Initial::Rust(span) => self.user.tokens(*span),
            Initial::Dice(dice, text) => {
                let (support, dice, text) = (self.support(), self.dice_value(dice), &**text);
                quote!(#support::FromDice::from_dice(#dice, #text))
            }
            Initial::ListedDice { items, is_repeated } => {
                let (runtime, items) =
                    (self.runtime, items.iter().map(|dice| self.dice_value(dice)));
                match field.ty.list().map(|list| list.form) {
                    Some(ListForm::Option) => quote!(::core::option::Option::Some(#(#items)*)),
                    Some(ListForm::Per(_)) => quote!(#runtime::Per::splat(#(#items)*)),
                    _ if *is_repeated => quote!([#(#items)*; _]),
                    _ => quote!([#(#items),*]),
                }
            }
            Initial::FromString(span) => {
                let text = self.user.tokens(*span);
                quote!(::core::convert::From::from(#text))
            }
        }
    }

    /// For a `Per` with a default in a sheet that serde loads: the attribute that gives that default to
    /// the keys that a save lacks, and the function that it names.
    pub(super) fn per_loader(
        &self,
        id: SheetId,
        item: &Struct,
        position: usize,
    ) -> Option<(TokenStream, TokenStream)> {
        let field = &self.program.sheets[id].fields[position];
        field.ty.per_key().filter(|_| !matches!(field.default, Initial::OfType))?;
        let predicate =
            derived_when(&self.user.preamble(&item.preamble).attributes, &["Deserialize"])?;
        let own = ["with", "deserialize_with", "skip", "skip_deserializing"];
        if has_attribute_with(
            &self.user.preamble(&item.fields[position].preamble).attributes,
            "serde",
            &own,
        ) {
            return None;
        }
        let (support, owner, function) =
            (self.support(), self.quiet(&item.name), numbered("statblock_load", position));
        let (path, ty) = (format!("{owner}::{function}"), self.ty(&field.ty));
        let start = match (&field.default, self.field_name(id, position)) {
            (Initial::Computed(_), name) => {
                quote!(<Self as ::core::default::Default>::default().#name)
            }
            _ => self.initial(field),
        };
        let loader = quote! {
            #[cfg(#predicate)]
            impl #owner {
                fn #function<'de, __D: #support::serde::Deserializer<'de>>(
                    __from: __D
                ) -> ::core::result::Result<#ty, __D::Error> {
                    #support::load_per(__from, #start)
                }
            }
        };
        Some((quote!(#[cfg_attr(#predicate, serde(deserialize_with = #path))]), loader))
    }

    pub(super) fn check_and_normalize(&self, id: SheetId, item: &Struct) -> TokenStream {
        let runtime = self.runtime;
        let support = self.support();
        let pin = self.sheet_pin(id);
        let (mut checks, mut writes): (TokenStream, TokenStream) = Default::default();
        for (position, (field, declared)) in
            self.program.sheets[id].fields.iter().zip(&item.fields).enumerate()
        {
            let (name, label) = (self.field_name(id, position), &field.name);
            let clamp = field.clamp.map(|def| word(&self.program.defs[def].name.text));
            let range = declared
                .input
                .range
                .as_ref()
                .map(|range| self.source.excerpt(range.span))
                .unwrap_or_default();
            let check = |ty: &Type, place: &TokenStream, at: &TokenStream| {
                let is_finite = match ty {
                    Type::Nested(..) => return Some(quote!(#runtime::Sheet::check(&#place)?;)),
                    Type::Scalar(Scalar::CUSTOM) => quote!(#support::is_finite_number(#place)),
                    Type::Scalar(Scalar::Float(_)) => quote!(#place.is_finite()),
                    _ => clamp.as_ref().and(Some(quote!(true)))?,
                };
                let clamped =
                    clamp.as_ref().map_or(place.clone(), |clamp| quote!(self.#clamp(#place)));
                Some(
                    quote!(#support::check_value(#label, #at, #range, #is_finite, #place, #clamped)?;),
                )
            };
            let write = |ty: &Type, place: &TokenStream, _: &TokenStream| match ty {
                Type::Nested(..) => Some(quote!(#runtime::Sheet::normalize(&mut #place);)),
                _ => clamp.as_ref().map(
                    |clamp| quote!({ let __stored = #place; #place = self.#clamp(__stored); }),
                ),
            };
            // A sheet that is only handed to Rust is checked no more than an enum is.
            if field.is_ours() && !field.is_copied {
                let (place, whole) = (quote!(self.#name), quote!(#support::Item::Whole));
                checks.extend(self.each_value(
                    &field.ty,
                    &place,
                    &whole,
                    0,
                    Visit { view: "as_slice", statement: &check },
                ));
                let is_shared = field.ty.list().is_some_and(|list| list.is_reference);
                writes.extend(
                    self.each_value(
                        &field.ty,
                        &place,
                        &whole,
                        0,
                        Visit { view: "as_mut_slice", statement: &write },
                    )
                    .filter(|_| !is_shared),
                );
            }
        }
        quote! {
            #[inline]
            fn check(&self) -> ::core::result::Result<(), #runtime::FieldError> {
                #pin #checks
                ::core::result::Result::Ok(())
            }

            #[inline]
            fn normalize(&mut self) { #pin #writes }
        }
    }

    /// Runs the statement that `visit` gives on each value inside `place`. `at` says which item that is.
    fn each_value(
        &self,
        ty: &Type,
        place: &TokenStream,
        at: &TokenStream,
        depth: usize,
        visit: Visit<'_>,
    ) -> Option<TokenStream> {
        let (item, items) = match ty {
            Type::Array(scalar, _) | Type::Optional(scalar) => {
                (Type::Scalar(*scalar), place.clone())
            }
            Type::List(list) => (
                list.item.clone(),
                if ty.per_key().is_some() { quote!(#place.__values) } else { place.clone() },
            ),
            _ => return (visit.statement)(ty, place, at),
        };
        let (support, index, view) = (self.support(), numbered("index", depth), word(visit.view));
        if matches!(ty, Type::Optional(_))
            || ty.list().is_some_and(|list| list.form == ListForm::Option)
        {
            let each =
                self.each_value(&item, &quote!(#place.#view()[#index]), at, depth + 1, visit)?;
            return Some(quote!(for #index in 0..#items.as_slice().len() { #each }));
        }
        let at = match ty.per_key().map(|key| self.key_type(key)) {
            _ if depth > 0 => at.clone(),
            Some(key) => quote!(#support::Item::Key(#index, <#key as #support::Keys>::TABLE)),
            None => quote!(#support::Item::Index(#index)),
        };
        let each = self.each_value(&item, &quote!(#items[#index]), &at, depth + 1, visit)?;
        Some(quote!(for #index in 0..#items.len() { #each }))
    }
}
