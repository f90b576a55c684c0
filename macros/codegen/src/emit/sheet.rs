//! A sheet: its struct, its stats, and `derived`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use statblock_compiler::Span;
use statblock_compiler::describe::Exported;
use statblock_compiler::lowering::{BoundedInput, Layout, bounded_inputs};
use statblock_compiler::model::{DefId, Role, SheetId};
use statblock_compiler::syntax::{Impl, Name, Preamble, Rule, Struct};

use super::Emitter;
use super::entry::stat_local;
use super::kernel::Site;
use super::tokens::word;

impl Emitter<'_> {
    /// The name of a type that is generated beside a sheet, such as `HeroDerived`.
    pub(super) fn companion(&self, sheet: &Name, suffix: &str) -> Ident {
        Ident::new(&format!("{}{suffix}", sheet.text), self.quiet(sheet).span())
    }

    /// The stats of `derived()`.
    pub(super) fn outputs(&self, sheet: SheetId) -> Vec<(DefId, &Rule)> {
        self.lowered.layouts[sheet]
            .outputs
            .iter()
            .filter_map(|&id| Some((id, self.declared(id)?)))
            .collect()
    }

    pub(super) fn sheet(&self, id: SheetId, item: &Struct) -> TokenStream {
        let name = self.quiet(&item.name);
        let runtime = self.runtime;
        let support = self.support();
        let [derived, columns, out] = ["Derived", "Columns", "DerivedColumns"]
            .map(|suffix| self.companion(&item.name, suffix));
        let declaration = self.declaration(id, item);
        let stats = self.stats(id, item);
        let types = self.derived_type(id, item);
        let column_types = self.column_types(id, item);
        let default = self.default(id, item);
        let worksheets = self.worksheets(id);
        let derive = self.derived(id, item);
        let stored = self.check_and_normalize(id, item);
        let derive_columns = self.derive_columns(id, item);
        let ids = self.ids(id, item);
        let [groups, group_methods] = self.groups(id, &ids, item);
        let id_enum = self.id_enum(&ids, item);
        let by_id = self.by_id(id, &ids, item);
        let keeping = self.keeping(id, &ids, item);
        let explainer = self.explainer(&item.name, &item.preamble, &self.program.sheets[id].stats);
        let opened = self.opened_stats(id, item);
        let info = self.sheet_info(id);
        let dynamic = self.dynamic_sheet(id, item);
        let export = self.export(Exported::Sheet(id), &name, &item.preamble);
        quote! {
            #declaration #stats #types #column_types #default #groups #id_enum #explainer #export #dynamic
            impl #name { #worksheets }
            impl #support::Generated for #name {}
            impl #runtime::Sheet for #name {
                type Derived = #derived;
                type Columns<'a> = #columns<'a>;
                type DerivedColumns<'a> = #out<'a>;
                #group_methods #info #by_id #opened #derive #stored #keeping #derive_columns
                #[inline]
                fn fingerprint() -> #runtime::Fingerprint { Self::__statblock_fingerprint() }
            }
        }
    }

    /// The struct as written, less its ranges and defaults.
    fn declaration(&self, id: SheetId, item: &Struct) -> TokenStream {
        let (hooks, loaders): (Vec<_>, TokenStream) = (0..item.fields.len())
            .map(|field| self.per_loader(id, item, field).unwrap_or_default())
            .unzip();
        let fields = item.fields.iter().zip(hooks).map(|(field, hook)| {
            let attributes = self.attributes(&field.preamble);
            let docs = self.field_docs(field);
            let visibility = self.visibility(&field.preamble);
            let name = self.user.ident(field.input.name.span);
            let ty = self.user.tokens(field.input.ty.span);
            quote!(#attributes #hook #docs #visibility #name: #ty)
        });
        let attributes = self.attributes_without(&item.preamble, &["derived"]);
        let visibility = self.visibility(&item.preamble);
        let name = self.user.ident(item.name.span);
        quote!(#attributes #visibility struct #name { #(#fields),* } #loaders)
    }

    fn stats(&self, sheet: SheetId, item: &Struct) -> TokenStream {
        let name = self.quiet(&item.name);
        let mut declared = vec![TokenStream::new(); self.block.impls.len()];
        let mut hidden = TokenStream::new();
        for (id, def) in
            self.program.defs.iter_enumerated().filter(|(_, def)| def.home() == Some(sheet))
        {
            hidden.extend(self.kernel(id));
            match &def.role {
                Role::Stat(_, position, rule) => {
                    declared[position.index()].extend(self.entry(id, &self.block.rules[*rule]))
                }
                // Whoever can read a pool needs its bounds.
                Role::Bound(_, field) => hidden
                    .extend(self.hidden_entry(id, &self.visibility(&item.fields[*field].preamble))),
                Role::Reading(..) => {
                    hidden.extend(self.hidden_entry(id, &self.visibility(&item.preamble)))
                }
                _ => hidden.extend(self.hidden_entry(id, &TokenStream::new())),
            }
        }
        for (block, stats) in self.block.impls.iter().zip(&mut declared) {
            stats.extend((block.name.text == item.name.text).then(|| self.ordinary_methods(block)));
        }
        let impls =
            self.block.impls.iter().zip(declared).filter(|(_, stats)| !stats.is_empty()).map(
                |(block, stats)| {
                    let attributes = self.attributes(&block.preamble);
                    let name = self.quiet(&block.name);
                    quote!(#attributes impl #name { #stats })
                },
            );
        quote!(#(#impls)* impl #name { #hidden })
    }

    /// Each has an error, and is emitted so that a call of it is not a second one.
    pub(super) fn ordinary_methods(&self, block: &Impl) -> TokenStream {
        let method = |(preamble, span): &(Preamble, Span)| {
            [self.attributes(preamble), self.visibility(preamble), self.user.tokens(*span)]
        };
        block.methods.iter().flat_map(method).collect()
    }

    fn derived_type(&self, sheet: SheetId, item: &Struct) -> TokenStream {
        let name = self.companion(&item.name, "Derived");
        let visibility = self.visibility(&item.preamble);
        let docs =
            format!("The stats of a [`{}`], computed together by `derived()`.", item.name.text);
        let fields = self.outputs(sheet).into_iter().map(|(id, rule)| {
            let def = &self.program.defs[id];
            let docs = format!("The stat `{}`.", def.name.text);
            let visibility = self.visibility(&rule.preamble);
            let name = self.quiet(&def.name);
            let ty = self.ty(&def.result);
            quote!(#[doc = #docs] #visibility #name: #ty)
        });
        let zeros = self.outputs(sheet).into_iter().map(|(id, rule)| {
            let name = self.quiet(&rule.name);
            let zero = self.zero(&self.program.defs[id].result);
            quote!(#name: #zero)
        });
        let names = self
            .outputs(sheet)
            .into_iter()
            .map(|(_, rule)| self.quiet(&rule.name))
            .collect::<Vec<_>>();
        let asked = &self.user.preamble(&item.preamble).for_derived;
        quote! {
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            #(#asked)*
            #[non_exhaustive]
            #visibility struct #name { #(#fields),* }
            impl ::core::default::Default for #name {
                #[inline]
                fn default() -> Self { Self { #(#zeros),* } }
            }
            // The derived one nests a level for each field, which thousands of stats would overflow.
            #[automatically_derived]
            impl ::core::cmp::PartialEq for #name {
                #[inline]
                fn eq(&self, __other: &Self) -> ::core::primitive::bool {
                    !<[::core::primitive::bool]>::contains(&[#(self.#names == __other.#names),*], &false)
                }
            }
        }
    }

    fn derived(&self, id: SheetId, item: &Struct) -> TokenStream {
        let (runtime, support, layout): (&TokenTree, TokenStream, &Layout) =
            (self.runtime, self.support(), &self.lowered.layouts[id]);
        let listed = |sheet, bounded: &[BoundedInput], site| -> TokenStream {
            let sheet: &[Ident] = &[word(sheet)];
            let (holds, stats): (TokenStream, TokenStream) = (
                self.clamps(sheet, bounded),
                self.listed_stats(
                    sheet,
                    0,
                    layout.outputs.iter().copied(),
                    &layout.for_outputs,
                    (bounded, site),
                ),
            );
            let (names, locals): (Vec<Ident>, Vec<Ident>) = self
                .outputs(id)
                .into_iter()
                .map(|(stat, rule)| (self.quiet(&rule.name), stat_local(0, stat)))
                .unzip();
            quote!(#holds #stats Self::Derived { #(#names: #locals),* })
        };
        let alone: TokenStream = match layout.is_large {
            true => self.derived_from_worksheet(layout, item),
            false => listed(
                "self",
                &bounded_inputs(
                    self.program,
                    None,
                    self.lowered.members_clamped(0, &layout.for_outputs),
                ),
                Site::Single,
            ),
        };
        let in_batch = if layout.is_light {
            listed("__sheet", &[], Site::Lanes)
        } else {
            quote!(#runtime::Sheet::derived(__sheet))
        };
        let pin = self.sheet_pin(id);
        quote! {
            #[inline]
            fn derived(&self) -> Self::Derived { #pin #alone }

            #[inline]
            fn derive_batch(
                __sheets: &[Self], __out: &mut [Self::Derived]
            ) -> ::core::result::Result<(), #runtime::BatchError> {
                #support::Lengths::of(&[("sheets", __sheets.len(), false), ("out", __out.len(), false)]).common()?;
                #pin
                #support::over_structs(#[inline(always)] move || {
                    for (__derived, __sheet) in ::core::iter::zip(__out, __sheets) {
                        *__derived = { #in_batch };
                    }
                });
                ::core::result::Result::Ok(())
            }
        }
    }
}
