//! The functions that compute any needed part of a large sheet.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use statblock_compiler::lowering::{Input, Layout, Preparation, STATS_TOGETHER};
use statblock_compiler::model::{DefId, Member, Scalar, SheetId, Type};
use statblock_compiler::syntax::Struct;

use super::Emitter;
use super::entry::stat_local;
use super::kernel::Site;
use super::tokens::{index, word};

fn fill_name(is_const: bool) -> Ident {
    word(if is_const { "__statblock_fill_const" } else { "__statblock_fill" })
}

impl Emitter<'_> {
    fn is_custom(&self, stat: DefId) -> bool {
        self.program.defs[stat].result.scalar() == Some(Scalar::CUSTOM)
    }

    fn packed(&self, stat: DefId, value: &TokenStream) -> TokenStream {
        match self.program.defs[stat].result.element() {
            Some(Scalar::Key(_)) => quote!(#value.__statblock_index() as ::core::primitive::u64),
            Some(Scalar::Decimal) => quote!(#value.millionths() as ::core::primitive::u64),
            Some(Scalar::Float(_)) => quote!(#value.to_bits() as ::core::primitive::u64),
            _ => quote!(#value as ::core::primitive::u64),
        }
    }

    fn read_slot(&self, layout: &Layout, stat: DefId) -> TokenStream {
        let slot = index(layout.slot_of[&stat]);
        let result = &self.program.defs[stat].result;
        let value = self.unpacked(
            result.element().unwrap_or(Scalar::Bool),
            &quote!(__work.bits[#slot]),
            &quote!(__work.numbers[#slot]),
        );
        match result {
            Type::Optional(_) => {
                quote!(if __work.is_some[#slot] {
                    ::core::option::Option::Some(#value)
                } else {
                    ::core::option::Option::None
                })
            }
            _ => value,
        }
    }

    pub(super) fn stats_from_worksheet(
        &self,
        sheet: &Ident,
        preparation: &Preparation,
        is_const: bool,
    ) -> TokenStream {
        let layout = &self.lowered.layouts[preparation.sheet];
        let fill = fill_name(is_const);
        let slots = preparation.stats.iter().map(|stat| index(layout.slot_of[stat]));
        let locals = preparation.stats.iter().map(|&stat| stat_local(preparation.parameter, stat));
        let values = preparation.stats.iter().map(|&stat| self.read_slot(layout, stat));
        quote!(let __work = #sheet.#fill(&[#(#slots),*]); #(let #locals = #values;)*)
    }

    /// The sheet's dependency table, and the worksheets that its entry points use.
    pub(super) fn worksheets(&self, sheet: SheetId) -> TokenStream {
        let layout = &self.lowered.layouts[sheet];
        let edges = layout
            .edges
            .iter()
            .map(|edge| edge.map(index))
            .map(|[reader, read]| quote!([#reader, #read]));
        let mut items = quote!(const __STATBLOCK_EDGES: &'static [[::core::primitive::u32; 2]] = &[#(#edges),*];);
        items.extend(layout.has_worksheet.then(|| self.worksheet(layout, false)));
        items.extend(layout.has_const_worksheet.then(|| self.worksheet(layout, true)));
        items
    }

    /// The body of `derived()` for a large sheet.
    pub(super) fn derived_from_worksheet(&self, layout: &Layout, sheet: &Struct) -> TokenStream {
        let derived = self.companion(&sheet.name, "Derived");
        let [ty, _] = self.worksheet_type(layout, false);
        let fill = fill_name(false);
        let slots = layout.outputs.iter().map(|stat| index(layout.slot_of[stat]));
        let copy = |&stat: &DefId| {
            let name = self.quiet(&self.program.defs[stat].name);
            let value = self.read_slot(layout, stat);
            quote!(__derived.#name = #value;)
        };
        let parts = layout
            .outputs
            .chunks(STATS_TOGETHER)
            .map(|stats| stats.iter().map(copy).collect::<TokenStream>());
        quote! {
            let __work = self.#fill(&[#(#slots),*]);
            let mut __derived: #derived = ::core::default::Default::default();
            #({ #[inline] fn __copy(__work: &#ty, __derived: &mut #derived) { #parts } __copy(&__work, &mut __derived); })*
            __derived
        }
    }

    /// The type of a worksheet, whose numbers start at zero.
    fn worksheet_type(&self, layout: &Layout, is_const: bool) -> [TokenStream; 2] {
        let (support, count) = (self.support(), index(layout.slots.len()));
        let has_numbers = !is_const && layout.slots.iter().any(|&stat| self.is_custom(stat));
        let (number, zero) = match has_numbers {
            true => (self.scalar(Scalar::CUSTOM), quote!(::core::default::Default::default())),
            false => (quote!(()), quote!(())),
        };
        [quote!(#support::Worksheet<#count, #number>), zero]
    }

    fn worksheet(&self, layout: &Layout, is_const: bool) -> TokenStream {
        let support = self.support();
        let fill = fill_name(is_const);
        let constness = is_const.then(|| quote!(const));
        let [ty, zero] = self.worksheet_type(layout, is_const);
        let stats = layout
            .slots
            .iter()
            .copied()
            .filter(|&stat| !is_const || self.program.defs[stat].is_const)
            .collect::<Vec<_>>();
        let names = (0..stats.len().div_ceil(STATS_TOGETHER))
            .map(|group| word(&format!("{fill}{group}")))
            .collect::<Vec<_>>();
        let groups = stats.chunks(STATS_TOGETHER).map(|group| {
            group.iter().map(|&stat| self.fill_slot(layout, stat)).collect::<TokenStream>()
        });
        let functions = names.iter().zip(groups).map(
            |(name, body)| quote!(#[inline] #constness fn #name(&self, __work: &mut #ty) { #body }),
        );
        quote! {
            #(#functions)*
            #[inline]
            #constness fn #fill(&self, __wanted: &[::core::primitive::u32]) -> #ty {
                let mut __work = #support::Worksheet::new(__wanted, Self::__STATBLOCK_EDGES, #zero);
                #(self.#names(&mut __work);)*
                __work
            }
        }
    }

    fn fill_slot(&self, layout: &Layout, stat: DefId) -> TokenStream {
        let call = self.kernel_call_with(stat, Site::Single, |input| match input {
            Input::Member(_, Member::Stat(read)) => self.read_slot(layout, read),
            Input::Member(parameter, field) => self.member(&word("self"), parameter, field),
            Input::Parameter(_) => quote!(self),
        });
        let slot = index(layout.slot_of[&stat]);
        if let Type::Optional(_) = self.program.defs[stat].result {
            let bits = self.packed(stat, &quote!(__held));
            return quote!(if __work.needed[#slot] {
                if let ::core::option::Option::Some(__held) = #call {
                    (__work.is_some[#slot], __work.bits[#slot]) = (true, #bits);
                }
            });
        }
        let (place, value) = if self.is_custom(stat) {
            (quote!(numbers), call)
        } else {
            (quote!(bits), self.packed(stat, &call))
        };
        quote!(if __work.needed[#slot] { __work.#place[#slot] = #value; })
    }
}
