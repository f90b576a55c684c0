//! A sheet in columns: the two structs of slices, and `derive_columns`.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::lowering::STATS_TOGETHER;
use statblock_compiler::model::SheetId;
use statblock_compiler::syntax::Struct;

use super::Emitter;
use super::tokens::index;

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
            .filter(|(field, _)| field.is_ours())
            .map(|(field, declared)| {
                let docs = format!("Each entity's `{}`.", field.name);
                let visibility = self.visibility(&declared.preamble);
                let name = self.quiet(&declared.input.name);
                let ty = self.ty(&field.ty);
                quote!(#[doc = #docs] #visibility #name: &'a [#ty])
            });
        let outputs = self.outputs(id).into_iter().map(|(def, rule)| {
            let docs =
                format!("Where to write each entity's `{}`. Empty to skip it.", rule.name.text);
            let name = self.quiet(&rule.name);
            let ty = self.ty(&self.program.defs[def].result);
            // One field that a caller could not see would forbid its `..Default::default()`.
            quote!(#[doc = #docs] pub #name: &'a mut [#ty])
        });
        let inputs = or_marker(inputs.collect());
        let outputs = or_marker(outputs.collect());
        let visibility = self.visibility(&item.preamble);
        let [columns, out] =
            ["Columns", "DerivedColumns"].map(|suffix| self.companion(&item.name, suffix));
        let names = self
            .outputs(id)
            .into_iter()
            .map(|(_, rule)| self.quiet(&rule.name))
            .collect::<Vec<_>>();
        let marker = names.is_empty().then(|| quote!(__none: ::core::marker::PhantomData));
        let input_docs =
            format!("The stored values of many a [`{}`], for `derive_columns`.", item.name.text);
        let output_docs = format!(
            "The stats of many a [`{}`]. End it with `..Default::default()`.",
            item.name.text
        );
        quote! {
            #[doc = #input_docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::default::Default)]
            #visibility struct #columns<'a> { #inputs }
            #[doc = #output_docs]
            #visibility struct #out<'a> { #outputs }
            impl ::core::default::Default for #out<'_> {
                #[inline]
                fn default() -> Self { Self { #marker #(#names: &mut []),* } }
            }
        }
    }

    pub(super) fn derive_columns(&self, id: SheetId, item: &Struct) -> TokenStream {
        let (runtime, support, layout) = (self.runtime, self.support(), &self.lowered.layouts[id]);
        let read = self.fields_read(&layout.for_outputs);
        let fields =
            self.program.sheets[id].fields.iter().enumerate().filter(|(_, field)| field.is_ours());
        let inputs = fields.map(|(position, field)| {
            let label = &*field.name;
            let name = self.field_name(id, position);
            let is_optional = !read.contains(&position);
            quote!((#label, __columns.#name.len(), #is_optional))
        });
        let [columns, out] =
            ["Columns", "DerivedColumns"].map(|suffix| self.companion(&item.name, suffix));
        let outputs = layout.outputs.chunks(STATS_TOGETHER).map(|stats| {
            let lengths = stats.iter().map(|stat| {
                let name = &self.program.defs[*stat].name;
                let label = &*name.text; let name = self.quiet(name); let slot = index(layout.slot_of[stat]);
                quote!((#label, __out.#name.len(), #slot))
            });
            quote!({
                #[inline]
                fn __ask(__out: &#out<'_>, __lengths: &mut #support::Lengths, __needed: &mut [::core::primitive::bool]) {
                    __lengths.outputs(&[#(#lengths),*], __needed);
                }
                __ask(&__out, &mut __lengths, &mut __needed);
            })
        });
        let slots = index(layout.slots.len());
        let work = self.column_loops(id, [&columns, &out]);
        let pin = self.sheet_pin(id);
        quote! {
            #[inline]
            fn derive_columns(
                __columns: Self::Columns<'_>, __out: Self::DerivedColumns<'_>
            ) -> ::core::result::Result<(), #runtime::BatchError> {
                let (mut __lengths, mut __needed) = (#support::Lengths::of(&[#(#inputs),*]), [false; #slots]);
                #(#outputs)*
                let __length = __lengths.common()?;
                #support::mark_dependencies(&mut __needed, Self::__STATBLOCK_EDGES);
                #pin #work
                ::core::result::Result::Ok(())
            }
        }
    }
}
