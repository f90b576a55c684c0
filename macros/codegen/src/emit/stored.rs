//! A sheet's stored values: `Default`, `check` and `normalize`.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::model::{Field, Initial, Role, Scalar, SheetId, Type};
use statblock_compiler::syntax::Struct;

use super::Emitter;
use super::tokens::word;

impl Emitter<'_> {
    pub(super) fn default(&self, id: SheetId, item: &Struct) -> Option<TokenStream> {
        let fields = &self.program.sheets[id].fields;
        let computed =
            self.program.sheets[id].computed_defaults.as_ref()?.iter().filter_map(|&def| {
                let Role::Default(_, field) = self.program.defs[def].role else { return None };
                let field = self.field_name(id, field);
                let default = word(&self.program.defs[def].name.text);
                Some(quote!(__sheet.#field = __sheet.#default();))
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
            Initial::Repeated(value) => {
                let value = self.value(value, scalar);
                quote!([#value; _])
            }
            Initial::Variant(variant) => self.variant(variant),
            Initial::Rust(span) => self.user.tokens(*span),
            Initial::FromString(span) => {
                let text = self.user.tokens(*span);
                quote!(::core::convert::From::from(#text))
            }
        }
    }

    pub(super) fn check_and_normalize(&self, id: SheetId, item: &Struct) -> TokenStream {
        let runtime = self.runtime;
        let support = self.support();
        let pin = self.sheet_pin(id);
        let (mut checks, mut writes): (TokenStream, TokenStream) = Default::default();
        for (position, (field, declared)) in
            self.program.sheets[id].fields.iter().zip(&item.fields).enumerate()
        {
            let is_float = matches!(field.ty.element(), Some(Scalar::Float(_)));
            if !is_float && field.clamp.is_none() {
                continue;
            }
            let (name, label) = (self.field_name(id, position), &field.name);
            let is_array = matches!(field.ty, Type::Array(..));
            let (place, index) = match is_array {
                true => {
                    (quote!(self.#name[__index]), quote!(::core::option::Option::Some(__index)))
                }
                false => (quote!(self.#name), quote!(::core::option::Option::None)),
            };
            let each = |statement| {
                if is_array {
                    quote!(for __index in 0..self.#name.len() { #statement })
                } else {
                    statement
                }
            };
            let clamp = field.clamp.map(|def| word(&self.program.defs[def].name.text));
            let clamped = clamp.as_ref().map_or(place.clone(), |clamp| quote!(self.#clamp(#place)));
            let is_finite = match field.ty.element() {
                Some(Scalar::CUSTOM) => quote!(#support::is_finite_number(#place)),
                _ if is_float => quote!(#place.is_finite()),
                _ => quote!(true),
            };
            let range = declared
                .input
                .range
                .as_ref()
                .map(|range| self.source.excerpt(range.span))
                .unwrap_or_default();
            checks.extend(each(
                quote!(#support::check_value(#label, #index, #range, #is_finite, #place, #clamped)?;),
            ));
            writes.extend(clamp.map(|_| each(quote!(#place = #clamped;))));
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
}
