//! A table's columns of data, each a function that reads an array.
//!
//! Cells are packed into string literals, because rustc takes far longer over a token for each.

use std::collections::HashMap;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use statblock_compiler::model::{Arity, Column, Data, Datum, Enum, IntType, Scalar};
use statblock_compiler::number::Int;
use statblock_compiler::syntax;

use super::Emitter;
use super::tokens::{index, int_literal, primitive, word};

/// Past this many bytes a column is a `static`, so that each codegen unit does not get a copy.
const SHARED_BYTES: usize = 512;

impl Emitter<'_> {
    /// The runtime's `Texts` of these.
    pub(super) fn texts<'t>(&self, texts: impl Iterator<Item = &'t str>) -> TokenStream {
        let (support, mut joined, mut ends) = (self.support(), String::new(), Vec::new());
        for text in texts {
            joined.push_str(text);
            ends.extend_from_slice(&(joined.len() as u32).to_le_bytes());
        }
        let ends = Literal::byte_string(&ends);
        quote!(#support::Texts { joined: #joined, ends: #ends })
    }

    /// Reads the count at `row`, from an array of the narrowest type that holds them all.
    fn packed_read(&self, counts: &[i128], row: &TokenStream) -> (TokenStream, IntType) {
        let (mut lo, mut hi) = (0, 0);
        for &count in counts {
            (lo, hi) = (if count < lo { count } else { lo }, if count > hi { count } else { hi });
        }
        let mut types = [8, 16, 32, 64].into_iter().map(|bits| IntType { signed: lo < 0, bits });
        let int = types
            .find(|int| int.min() <= Int::Small(lo) && Int::Small(hi) <= int.max())
            .unwrap_or(IntType::I128);
        let width = int.bits as usize / 8;
        let mut bytes = Vec::with_capacity(width * counts.len());
        counts.iter().for_each(|count| bytes.extend_from_slice(&count.to_le_bytes()[..width]));
        let (support, ty, length, literal) = (
            self.support(),
            primitive(&int.to_string()),
            index(bytes.len()),
            Literal::byte_string(&bytes),
        );
        let array = match bytes.len() {
            ..=SHARED_BYTES => quote!(#literal),
            _ => quote!({ static __CELLS: [::core::primitive::u8; #length] = *#literal; &__CELLS }),
        };
        let cell = word(&format!("cell_{}", int.bits));
        (quote!((#support::#cell(#array, #row) as #ty)), int)
    }

    fn scalar_cell(&self, cells: &[Datum], scalar: Scalar, is_optional: bool) -> TokenStream {
        // An empty cell is stored as one more than the greatest, so it is still one load.
        let absent = if is_optional {
            cells.iter().filter_map(|cell| cell.count(scalar)).max().map_or(0, |most| most + 1)
        } else {
            0
        };
        let counts = Vec::from_iter(cells.iter().map(|cell| cell.count(scalar).unwrap_or(absent)));
        let (read, int) = self.packed_read(&counts, &quote!(__row));
        let value = self.unpacked(
            scalar,
            &quote!((__count as ::core::primitive::u64)),
            &TokenStream::new(),
        );
        if !is_optional {
            return quote!(let __count = #read; #value);
        }
        if !counts.contains(&absent) {
            return quote!(let __count = #read; ::core::option::Option::Some(#value));
        }
        let absent = int_literal(&absent.into(), int);
        quote! {
            let __count = #read;
            if __count == #absent { ::core::option::Option::None } else { ::core::option::Option::Some(#value) }
        }
    }

    fn text_cell(&self, cells: &[Datum], is_optional: bool) -> TokenStream {
        let support = self.support();
        let texts = self.texts(
            cells.iter().map(|cell| if let Datum::Text(text) = cell { &**text } else { "" }),
        );
        let read =
            quote!(static __TEXTS: #support::Texts = #texts; let __text = __TEXTS.get(__row););
        if !is_optional {
            return quote!(#read __text);
        }
        let (is_some, _) = self.packed_read(
            &Vec::from_iter(cells.iter().map(|cell| i128::from(matches!(cell, Datum::Text(_))))),
            &quote!(__row),
        );
        quote!(#read if #is_some == 0 { ::core::option::Option::None } else { ::core::option::Option::Some(__text) })
    }

    /// Rows share few kinds of dice, so each holds a position among those.
    fn dice_cell(&self, cells: &[Datum], is_optional: bool) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let (mut kinds, mut known) = (Vec::new(), HashMap::new());
        let position = |cell: &Datum| {
            let dice = if let Datum::Dice(dice) = cell { Some(*dice) } else { None };
            *known.entry(dice).or_insert_with(|| {
                kinds.push(dice);
                kinds.len() as i128 - 1
            })
        };
        let positions = Vec::from_iter(cells.iter().map(position));
        let kinds =
            kinds.iter().map(|dice| match dice.as_ref().map(|dice| self.dice_value(dice)) {
                Some(dice) if is_optional => quote!(::core::option::Option::Some(#dice)),
                dice => dice.unwrap_or(quote!(::core::option::Option::None)),
            });
        let ty = if is_optional {
            quote!(::core::option::Option<#runtime::Dice>)
        } else {
            quote!(#runtime::Dice)
        };
        let (length, (read, _)) =
            (index(kinds.len()), self.packed_read(&positions, &quote!(__row)));
        quote! {
            static __DICE: [#ty; #length] = [#(#kinds),*];
            #support::item(&__DICE, #read as ::core::primitive::u32)
        }
    }

    fn list_cell(&self, cells: &[Datum], scalar: Option<Scalar>, is_dice: bool) -> TokenStream {
        let runtime = self.runtime;
        let (support, mut items, mut ends) = (self.support(), Vec::new(), vec![0]);
        for cell in cells {
            for item in if let Datum::List(own) = cell { &own[..] } else { &[] } {
                items.extend(match (item, scalar) {
                    (Datum::Text(text), _) => Some(Literal::string(text)).map(|text| quote!(#text)),
                    (Datum::Dice(dice), _) => Some(self.dice_value(dice)),
                    (_, scalar) => {
                        scalar.and_then(|scalar| Some(self.value(&item.value(scalar)?, scalar)))
                    }
                });
            }
            ends.push(items.len() as i128);
        }
        let other = if is_dice { quote!(#runtime::Dice) } else { quote!(&::core::primitive::str) };
        let ty = scalar.map_or(other, |scalar| self.scalar(scalar));
        let (length, (read, _)) = (index(items.len()), self.packed_read(&ends, &quote!(__row)));
        quote! {
            static __ITEMS: [#ty; #length] = [#(#items),*];
            const fn __start(__row: ::core::primitive::u32) -> ::core::primitive::usize {
                #read as ::core::primitive::usize
            }
            #support::part(&__ITEMS, __start(__row), __start(__row + 1))
        }
    }

    pub(super) fn column(
        &self,
        known: &Enum,
        column: &Column,
        item: &syntax::Enum,
    ) -> Option<TokenStream> {
        let Data { position, scalar, is_dice, arity, cells, tunable } = column.data.as_ref()?;
        let syntax::Column::Data(field) = &item.columns[*position] else { return None };
        let body = match (arity, scalar) {
            (Arity::List, _) => self.list_cell(cells, *scalar, *is_dice),
            _ if *is_dice => self.dice_cell(cells, *arity == Arity::Optional),
            (_, Some(scalar)) => self.scalar_cell(cells, *scalar, *arity == Arity::Optional),
            (_, None) => self.text_cell(cells, *arity == Arity::Optional),
        };
        let tuned = self.tuned_cell(known, column);
        // It is never `const`, so that a program builds with and without the `tuning` feature.
        let constness = tunable.is_none().then(|| quote!(const));
        let attributes = self.attributes_without(&field.preamble, &["column", "split"]);
        let summary = field
            .preamble
            .docs()
            .is_empty()
            .then(|| format!("The column `{}`.", column.name))
            .into_iter();
        let (docs, visibility) = (self.field_docs(field), self.visibility(&field.preamble));
        let (name, ty) = (self.quiet(&field.input.name), self.user.tokens(field.input.ty.span));
        Some(quote! {
            #attributes #(#[doc = #summary])* #docs #[inline]
            #visibility #constness fn #name(self) -> #ty { let __row = self.__statblock_index(); #tuned #body }
        })
    }
}
