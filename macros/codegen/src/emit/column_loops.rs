//! The loops of `derive_columns`.
//!
//! A few plain stats that are all asked for share one loop. Otherwise rows are taken a block at a time, with
//! one loop for each stat. So a stat that is not asked for costs nothing, and one that cannot be
//! vectorised does not hold back the others.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::lowering::{Input, Kernel, Layout, STATS_TOGETHER};
use statblock_compiler::model::{DefId, Member, SheetId, Type};

use super::Emitter;
use super::entry::stat_local;
use super::kernel::{Site, allow_many};
use super::tokens::{index, numbered};

/// Values of scratch space for all stats together, which keeps a block in the first-level cache.
const SCRATCH: usize = 4096;
/// More columns than a cache has ways would evict each other in one loop.
const COLUMNS_TOGETHER: usize = 8;
/// Beside a kernel of this weight, copying its results from scratch space costs little.
const WORTH_A_COPY: usize = 48;

fn in_blocks(support: &TokenStream, block: &Literal, body: &TokenStream) -> TokenStream {
    quote! {
        let (mut __start, __block) = (0usize, #support::block_rows(__length, #block));
        while __start < __length {
            let __rows = ::core::cmp::min(__length.wrapping_sub(__start), __block);
            #body
            __start = __start.wrapping_add(__rows);
        }
    }
}

impl Emitter<'_> {
    pub(super) fn column_loops(&self, id: SheetId, types: [&Ident; 2]) -> TokenStream {
        let layout = &self.lowered.layouts[id];
        let block = index((SCRATCH / layout.for_outputs.len().max(1)).clamp(8, 256) / 8 * 8);
        let columns = self.fields_read(&layout.for_outputs).len() + layout.outputs.len();
        if layout.is_large {
            return self.large_columns(id, &block, types);
        }
        if !layout.is_plain || layout.outputs.is_empty() || columns > COLUMNS_TOGETHER {
            return self.small_columns(id, &block);
        }
        let wanted = layout.outputs.iter().map(|stat| self.quiet(&self.program.defs[*stat].name));
        let together = self.in_one_loop(id);
        let apart = (layout.outputs.len() > 1).then(|| self.small_columns(id, &block)).into_iter();
        quote!(if #(!__out.#wanted.is_empty())&&* { #together } #(else { #apart })*)
    }

    pub(super) fn fields_read(&self, stats: &[DefId]) -> BTreeSet<usize> {
        let field = |input: &Input| {
            if let Input::Member(_, Member::Field(_, field)) = *input { Some(field) } else { None }
        };
        stats.iter().flat_map(|&stat| self.lowered.inputs(stat)).filter_map(field).collect()
    }

    /// This block's rows of each field that the stats read.
    fn field_rows(&self, id: SheetId, stats: &[DefId]) -> TokenStream {
        let rows = |field| {
            let support = self.support();
            let rows = numbered("f", field);
            let name = self.field_name(id, field);
            quote!(let #rows = #support::rows(__columns.#name, __start, __rows)?;)
        };
        self.fields_read(stats).into_iter().map(rows).collect()
    }

    /// Each column is a parameter of its own, which tells the optimiser that none overlap.
    fn in_one_loop(&self, id: SheetId) -> TokenStream {
        let (support, layout) = (self.support(), &self.lowered.layouts[id]);
        let (mut parameters, mut arguments, mut cuts): (
            Vec<TokenStream>,
            Vec<TokenStream>,
            TokenStream,
        ) = Default::default();
        for field in self.fields_read(&layout.for_outputs) {
            let rows = numbered("f", field);
            let name = self.field_name(id, field);
            let ty = self.ty(&self.program.sheets[id].fields[field].ty);
            parameters.push(quote!(#rows: &[#ty]));
            arguments.push(quote!(__columns.#name));
            cuts.extend(quote!(let #rows = #rows.get(..__length)?;));
        }
        let mut body = TokenStream::new();
        for &stat in &layout.for_outputs {
            let call = self.kernel_call_with(stat, Site::Lanes, |input| match input {
                Input::Member(_, Member::Field(_, field)) => {
                    let rows = numbered("f", field);
                    quote!(#rows[__row])
                }
                Input::Member(_, Member::Stat(read)) => stat_local(0, read).into_token_stream(),
                Input::Parameter(_) => TokenStream::new(),
            });
            let def = &self.program.defs[stat];
            let local = stat_local(0, stat);
            let rows = numbered("s", stat.index());
            body.extend(quote!(let #local = #call;));
            if layout.outputs.binary_search(&stat).is_ok() {
                let (name, ty) = (self.quiet(&def.name), self.ty(&def.result));
                parameters.push(quote!(#rows: &mut [#ty]));
                arguments.push(quote!(__out.#name));
                cuts.extend(quote!(let #rows = #rows.get_mut(..__length)?;));
                body.extend(quote!(#rows[__row] = #local;));
            }
        }
        let allowance = allow_many(parameters.len() + 1);
        quote! {
            #[inline(always)]
            #allowance
            fn __together(__length: ::core::primitive::usize, #(#parameters),*) -> ::core::option::Option<()> {
                #cuts
                for __row in 0..__length { #body }
                ::core::option::Option::Some(())
            }
            #support::over_columns(#[inline(always)] move || __together(__length, #(#arguments),*));
        }
    }

    /// Most stats are written straight to their columns.
    fn small_columns(&self, id: SheetId, block: &Literal) -> TokenStream {
        let (support, layout) = (self.support(), &self.lowered.layouts[id]);
        let scratch = layout.for_outputs.iter().map(|&stat| {
            let name = numbered("scratch", stat.index());
            let zero = self.zero(&self.program.defs[stat].result);
            quote!(let mut #name = [#zero; #block];)
        });
        let loops = layout.for_outputs.iter().map(|&stat| self.stat_loop(layout, stat));
        let fields = self.field_rows(id, &layout.for_outputs);
        let blocks = in_blocks(&support, block, &quote!(#fields #(#loops)*));
        quote! {
            #support::over_columns(#[inline(always)] move || { #(#scratch)* #blocks ::core::option::Option::Some(()) });
        }
    }

    /// Several functions share the work, through a table of rows for each type of stat.
    fn large_columns(
        &self,
        id: SheetId,
        block: &Literal,
        [columns, out]: [&Ident; 2],
    ) -> TokenStream {
        let (support, layout) = (self.support(), &self.lowered.layouts[id]);
        let (mut tables, mut places): (Vec<(&Type, usize)>, HashMap<DefId, TokenStream>) =
            Default::default();
        for &stat in &layout.for_outputs {
            let result = &self.program.defs[stat].result;
            let is_same = |known: &Type| {
                known.element() == result.element() && known.scalar() == result.scalar()
            };
            let table = tables.iter().position(|(known, _)| is_same(known)).unwrap_or(tables.len());
            tables.extend((table == tables.len()).then_some((result, 0)));
            let (field, row) = (index(table), index(tables[table].1));
            places.insert(stat, quote!(__scratch.#field[#row]));
            tables[table].1 += 1;
        }
        let (types, zeros): (Vec<TokenStream>, Vec<TokenStream>) = tables
            .iter()
            .map(|&(result, count)| {
                let ty = self.ty(result);
                let zero = self.zero(result);
                let count = index(count);
                (quote!([[#ty; #block]; #count]), quote!([[#zero; #block]; #count]))
            })
            .unzip();
        let stat_loop = |&stat| {
            let call = self.kernel_call_with(stat, Site::Lanes, |input| {
                match input {
                    Input::Member(_, Member::Field(_, field)) => {
                        numbered("f", field).into_token_stream()
                    }
                    Input::Member(_, Member::Stat(read)) => {
                        places.get(&read).cloned().unwrap_or_default()
                    }
                    Input::Parameter(_) => TokenStream::new(),
                }
                .into_iter()
                .chain(quote!([__row]))
                .collect()
            });
            let slot = index(layout.slot_of[&stat]);
            let place = &places[&stat];
            let name = self.quiet(&self.program.defs[stat].name);
            let copy = layout
                .outputs
                .binary_search(&stat)
                .ok()
                .map(|_| quote!(#support::copy_rows(&#place, __out.#name, __start);));
            quote! {
                if __needed[#slot] {
                    let mut __row = 0; while __row < __rows { #place[__row] = #call; __row += 1; } #copy
                }
            }
        };
        let slots = index(layout.slots.len());
        let parts = layout.for_outputs.chunks(STATS_TOGETHER).map(|stats| {
            let fields = self.field_rows(id, stats); let loops = stats.iter().map(stat_loop);
            quote!({
                #[inline]
                fn __part(
                    __columns: &#columns<'_>, __out: &mut #out<'_>, __scratch: &mut (#(#types,)*), __needed: &[::core::primitive::bool; #slots], __start: ::core::primitive::usize, __rows: ::core::primitive::usize
                ) {
                    #support::over_columns(#[inline(always)] move || {
                        let __rows = ::core::cmp::min(__rows, #block);
                        #fields #(#loops)*
                        ::core::option::Option::Some(())
                    });
                }
                __part(&__columns, &mut __out, &mut __scratch, &__needed, __start, __rows);
            })
        });
        let blocks = in_blocks(&support, block, &parts.collect());
        quote!(let (mut __out, mut __scratch) = (__out, (#(#zeros,)*)); #blocks)
    }

    fn stat_loop(&self, layout: &Layout, stat: DefId) -> TokenStream {
        let support = self.support();
        let rows = numbered("s", stat.index());
        let scratch = numbered("scratch", stat.index());
        let slot = index(layout.slot_of[&stat]);
        let column = match layout.outputs.binary_search(&stat) {
            Ok(_) => {
                let name = self.quiet(&self.program.defs[stat].name);
                quote!(__out.#name)
            }
            Err(_) => quote!(&mut []),
        };
        let call = self.kernel_call_with(stat, Site::Lanes, |input| {
            let rows = match input {
                Input::Member(_, Member::Field(_, field)) => numbered("f", field),
                Input::Member(_, Member::Stat(read)) => numbered("s", read.index()),
                Input::Parameter(_) => return TokenStream::new(),
            };
            quote!(#rows[__row])
        });
        // The optimiser cannot tell a table from the caller's column, and would not vectorise a loop with both.
        let is_worth_a_copy = |kernel: &Kernel| !kernel.is_plain && kernel.weight > WORTH_A_COPY;
        let is_copied = self.lowered.kernels[stat].as_ref().is_some_and(is_worth_a_copy);
        let (column, copy) = match layout.outputs.binary_search(&stat) {
            Ok(_) if is_copied => {
                (quote!(&mut []), Some(quote!(#support::copy_rows(#rows, #column, __start);)))
            }
            _ => (column, None),
        };
        quote! {
            let #rows = #support::rows_mut(#column, &mut #scratch, __start, __rows)?;
            if __needed[#slot] {
                for __row in 0..__rows { #rows[__row] = #call; }
                #copy
            }
        }
    }
}
