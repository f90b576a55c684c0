//! The ways into and out of `Option`s, lists and stored sheets.

use proc_macro2::{Span as Place, TokenStream};
use quote::quote;
use statblock_compiler::model::{Access, Foreign, ListForm, Member, Type};

use super::Emitter;
use super::tokens::declared_word;

/// The items of a list that `list` refers to, as a reference to an array or a slice.
pub fn items_of(ty: &Type, list: &TokenStream) -> TokenStream {
    match ty.list().map(|list| list.form) {
        Some(ListForm::Per(_)) => quote!((&#list.__values)),
        Some(ListForm::Option | ListForm::Vec) => quote!(#list.as_slice()),
        _ => list.clone(),
    }
}

impl Emitter<'_> {
    pub(super) fn access(
        &self,
        access: Access,
        foreign: &Foreign,
        arguments: &[TokenStream],
    ) -> TokenStream {
        let support = self.support();
        let ([first, rest @ ..], [ty, ..]) = (arguments, foreign.parameters.as_slice()) else {
            return TokenStream::new();
        };
        let (items, copy) =
            (items_of(ty, first), (!foreign.result.is_borrowed()).then(|| quote!(*)));
        match access {
            Access::IsSome => quote!(::core::matches!(#first, ::core::option::Option::Some(_))),
            Access::Unwrap => {
                let zero = self.zero(&foreign.result);
                quote!(match #first {
                    ::core::option::Option::Some(__held) => __held,
                    ::core::option::Option::None => #zero
                })
            }
            Access::Wrap => {
                let none = self.zero(&foreign.result);
                quote!(if #first { ::core::option::Option::Some(#(#rest)*) } else { #none })
            }
            Access::Length => quote!(#items.len() as ::core::primitive::u64),
            Access::Item => {
                quote!(#copy #support::counted_item(#items, #(#rest)* as ::core::primitive::u64))
            }
            Access::ItemOrZero => {
                let (index, zero) =
                    (quote!(#(#rest)* as ::core::primitive::u64), self.zero(&foreign.result));
                quote!(if #items.len() as ::core::primitive::u64 > #index {
                    *#support::counted_item(#items, #index)
                } else {
                    #zero
                })
            }
            Access::ClampedItem => quote!(#copy #support::clamped_item(#items, #(#rest)*)),
            Access::AsSlice => quote!(#first.as_slice()),
            Access::PerValues => items,
            Access::PerOf => {
                let key = foreign.result.per_key().map(|key| self.key_type(key));
                let runtime = self.runtime;
                quote!(&#runtime::Per::<#key, _> { __values: *#first })
            }
            Access::Opaque => first.clone(),
            Access::Copied => quote!(*#first),
        }
    }

    /// A member of the sheet that `sheet` refers to.
    pub(super) fn stored_member(&self, sheet: &TokenStream, member: Member) -> TokenStream {
        match member {
            Member::Stat(stat) => {
                let (owner, name) = (
                    self.owner(stat),
                    declared_word(&self.program.defs[stat].name.text, Place::call_site()),
                );
                quote!(#owner::#name(#sheet))
            }
            Member::Field(of, field) => {
                let (name, borrow) = (
                    self.field_name(of, field),
                    self.program.member_type(member).is_borrowed().then(|| quote!(&)),
                );
                quote!(#borrow #sheet.#name)
            }
        }
    }
}
