//! A sheet in columns.
//!
//! Rows are taken a block at a time, with one loop for each stat. So a stat that is not asked for
//! costs nothing, and one that cannot be vectorised does not hold back the others.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::Emitter;
use super::tokens::{index, numbered};
use crate::lowering::{Input, Layout};
use crate::model::{DefId, Field, Member, SheetId, Type};
use crate::syntax::Struct;

/// Values of scratch space for all stats together, which keeps a block in the first-level cache.
const SCRATCH: usize = 4096;

/// Other types are the user's own business, unless a formula shows them to be enums.
fn has_column(field: &Field) -> bool {
    field.ty.element().is_some()
        || matches!(field.ty, Type::Enum(_) | Type::Store(_)) && field.is_read
}

/// Uses the lifetime of a struct that has no other field.
fn or_marker(fields: Vec<TokenStream>) -> TokenStream {
    if fields.is_empty() {
        quote!(#[doc(hidden)] pub __none: ::core::marker::PhantomData<&'a ()>)
    } else {
        quote!(#(#fields),*)
    }
}

impl Emitter<'_> {
    pub(super) fn column_types(&self, id: SheetId, item: &Struct) -> TokenStream {
        let inputs = self.program.sheets[id]
            .fields
            .iter()
            .zip(&item.fields)
            .filter(|(field, _)| has_column(field))
            .map(|(field, declared)| {
                let docs: String = format!("Each entity's `{}`.", field.name);
                let (visibility, name, ty) = (
                    self.visibility(&declared.preamble),
                    self.quiet(&declared.input.name),
                    self.ty(&field.ty),
                );
                quote!(#[doc = #docs] #visibility #name: &'a [#ty])
            });
        let outputs = self.outputs(id).into_iter().map(|(def, rule)| {
            let docs: String =
                format!("Where to write each entity's `{}`. Empty to skip it.", rule.name.text);
            let (visibility, name, ty) = (
                self.visibility(&rule.preamble),
                self.quiet(&rule.name),
                self.ty(&self.program.defs[def].result),
            );
            quote!(#[doc = #docs] #visibility #name: &'a mut [#ty])
        });
        let (inputs, outputs, visibility) = (
            or_marker(inputs.collect()),
            or_marker(outputs.collect()),
            self.visibility(&item.preamble),
        );
        let [columns, out]: [Ident; 2] =
            ["Columns", "DerivedColumns"].map(|suffix| self.companion(&item.name, suffix));
        let input_docs: String =
            format!("The stored values of many a [`{}`], for `derive_columns`.", item.name.text);
        let output_docs: String = format!(
            "The stats of many a [`{}`]. End it with `..Default::default()`.",
            item.name.text
        );
        quote! {
            #[doc = #input_docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::default::Default)]
            #visibility struct #columns<'a> { #inputs }
            #[doc = #output_docs]
            #[derive(::core::default::Default)]
            #visibility struct #out<'a> { #outputs }
        }
    }

    pub(super) fn derive_columns(&self, id: SheetId) -> TokenStream {
        let (runtime, support, layout): (_, TokenStream, &Layout) =
            (self.runtime, self.support(), &self.lowered.layouts[id]);
        let field_read = |input: &Input| -> Option<usize> {
            if let Input::Member(_, Member::Field(_, field)) = *input { Some(field) } else { None }
        };
        let read: BTreeSet<usize> = layout
            .for_outputs
            .iter()
            .flat_map(|&stat| self.lowered.inputs(stat))
            .filter_map(field_read)
            .collect();
        let mut lengths: Vec<TokenStream> = Vec::new();
        for (position, field) in
            self.program.sheets[id].fields.iter().enumerate().filter(|(_, field)| has_column(field))
        {
            let (label, name, is_optional) =
                (&*field.name, self.field_name(id, position), !read.contains(&position));
            lengths.push(quote!((#label, __columns.#name.len(), #is_optional)));
        }
        let mut wanted: TokenStream = TokenStream::new();
        for (stat, rule) in self.outputs(id) {
            let (label, name, slot) =
                (&*rule.name.text, self.quiet(&rule.name), index(layout.slot_of[&stat]));
            lengths.push(quote!((#label, __out.#name.len(), true)));
            wanted.extend(quote!(__needed[#slot] = !__out.#name.is_empty();));
        }
        let (slots, block): (Literal, Literal) = (
            index(layout.slots.len()),
            index((SCRATCH / layout.for_outputs.len().max(1)).clamp(8, 256) / 8 * 8),
        );
        let scratch = layout.for_outputs.iter().map(|&stat| {
            let (name, zero) =
                (numbered("scratch", stat), self.zero(&self.program.defs[stat].result));
            quote!(let mut #name = [#zero; #block];)
        });
        let fields = read.iter().map(|&field| {
            let (rows, name) = (numbered("f", field), self.field_name(id, field));
            quote!(let #rows = #support::rows(__columns.#name, __start, __rows)?;)
        });
        let pin: Option<TokenStream> = self.sheet_pin(id);
        let loops = layout.for_outputs.iter().map(|&stat| self.stat_loop(layout, stat));
        quote! {
            #[inline]
            fn derive_columns(__columns: Self::Columns<'_>, __out: Self::DerivedColumns<'_>) -> ::core::result::Result<(), #runtime::BatchError> {
                let __length = #support::common_length(&[#(#lengths),*])?;
                let mut __needed = [false; #slots];
                #wanted #pin
                #support::mark_dependencies(&mut __needed, Self::__STATBLOCK_EDGES);
                #support::over_columns(#[inline(always)] move || {
                    #(#scratch)*
                    let mut __start = 0usize;
                    while __start < __length {
                        let __rows = ::core::cmp::min(__length.wrapping_sub(__start), #block);
                        #(#fields)*
                        #(#loops)*
                        __start = __start.wrapping_add(__rows);
                    }
                    ::core::option::Option::Some(())
                });
                ::core::result::Result::Ok(())
            }
        }
    }

    fn stat_loop(&self, layout: &Layout, stat: DefId) -> TokenStream {
        let (support, rows, scratch, slot) = (
            self.support(),
            numbered("s", stat),
            numbered("scratch", stat),
            index(layout.slot_of[&stat]),
        );
        let column: TokenStream = match layout.outputs.binary_search(&stat) {
            Ok(_) => {
                let name: Ident = self.quiet(&self.program.defs[stat].name);
                quote!(__out.#name)
            }
            Err(_) => quote!(&mut []),
        };
        let call: TokenStream = self.kernel_call_with(stat, |input| {
            let rows: Ident = match input {
                Input::Member(_, Member::Field(_, field)) => numbered("f", field),
                Input::Member(_, Member::Stat(read)) | Input::Parameter(read) => {
                    numbered("s", read)
                }
            };
            quote!(#rows[__row])
        });
        quote! {
            let #rows = #support::rows_mut(#column, &mut #scratch, __start, __rows)?;
            if __needed[#slot] {
                for __row in 0..__rows { #rows[__row] = #call; }
            }
        }
    }
}
