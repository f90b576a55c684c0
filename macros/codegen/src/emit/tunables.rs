//! A tunable: a constant, a type and a macro for importers. Also the cells of tunable columns.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::describe::Exported;
use statblock_compiler::model::{
    Column, Enum, EnumId, IntType, Scalar, SheetId, Tunable, millionths,
};
use statblock_compiler::number::{Precision, Value};
use statblock_compiler::syntax;
use statblock_compiler::tunable_ends;

use super::Emitter;
use super::fingerprint::full_path;
use super::tokens::{float_literal, index, int_literal, word};

impl Emitter<'_> {
    /// Keeps tunables as they are until the end of the enclosing block.
    pub(super) fn pin(&self, reads_tunable: bool) -> Option<TokenStream> {
        (self.is_tuning && reads_tunable).then(|| {
            let support = self.support();
            quote!(let __pinned = #support::pin();)
        })
    }

    pub(super) fn sheet_pin(&self, sheet: SheetId) -> Option<TokenStream> {
        self.pin(
            self.is_tuning
                && self
                    .program
                    .defs
                    .iter()
                    .any(|def| def.reads_tunable && def.home() == Some(sheet)),
        )
    }

    pub(super) fn tunable(&self, tunable: &Tunable) -> TokenStream {
        let runtime = self.runtime;
        let support = self.support();
        let syntax::Tunable { preamble, input, .. } = &self.block.tunables[tunable.declaration];
        let attributes = self.attributes(preamble);
        let visibility = self.visibility(preamble);
        let name = self.quiet(&input.name);
        let value = self.value(&tunable.value, tunable.scalar);
        let made = if self.is_tuning {
            self.cell_of(tunable)
        } else {
            quote!(#support::fixed_tunable(#value))
        };
        let docs = self.tunable_docs(tunable);
        let ty = self.user.tokens(input.ty.span);
        let export = self.export(Exported::Tunable(tunable.foreign), &name, preamble);
        quote! {
            #attributes #docs
            #visibility const #name: #runtime::Tunable<#ty> = #made;
            #[doc(hidden)]
            #visibility enum #name {}
            #export
        }
    }

    /// Its value is stored in a static, which the runtime finds by name.
    fn cell_of(&self, tunable: &Tunable) -> TokenStream {
        let number = |value: &Value| -> TokenStream {
            match (value, tunable.scalar) {
                (Value::Exact(exact), Scalar::Decimal) => {
                    int_literal(&millionths(exact), IntType::I128)
                }
                (Value::Exact(exact), _) => int_literal(exact.numerator(), IntType::I128),
                (Value::Float(float), _) => float_literal(*float, Precision::Double),
                (Value::Bool(flag), _) => int_literal(&i128::from(*flag).into(), IntType::I128),
            }
        };
        let kind = word(match tunable.scalar {
            Scalar::Int(_) | Scalar::Key(_) => "Whole",
            Scalar::Decimal => "Millionths",
            Scalar::Float(Precision::Single) => "Single",
            Scalar::Float(_) => "Double",
            Scalar::Bool => "Flag",
        });
        let support = self.support();
        let text = self.describer().tunable(tunable);
        let start = number(&tunable.value);
        let [lo, hi] = tunable_ends(tunable.scalar, &tunable.limits).each_ref().map(number);
        let runtime = self.runtime;
        quote!({
            static __CELL: #support::TunableCell = #support::TunableCell::new(#text, #support::Domain::#kind([#lo, #start, #hi]));
            #runtime::__list_tunable!(#support::Listed::Value(&__CELL));
            #support::live_tunable(&__CELL)
        })
    }

    /// Where the cells of a table's tunable columns are kept once its file has been loaded.
    pub(super) fn tuned_table(&self, id: EnumId) -> Option<TokenStream> {
        let (file, description) = self.describer().table_file(id).filter(|_| self.is_tuning)?;
        let (runtime, support, known) = (self.runtime, self.support(), &self.program.enums[id]);
        let (path, count) =
            (full_path(&file), index(known.rows.len() * known.tunable_columns().count()));
        Some(quote! {
            #[inline(always)]
            fn __statblock_tuned() -> &'static #support::TunableTable {
                static __CELLS: [#support::TableCell; #count] = [const { #support::TableCell::new(0) }; #count];
                static __TABLE: #support::TunableTable =
                    #support::TunableTable::new(#path, ::core::include_bytes!(#path), #description, &__CELLS);
                #runtime::__list_tunable!(#support::Listed::Table(&__TABLE));
                &__TABLE
            }
        })
    }

    /// Returns from a tunable column's function with the cell at `__row`, if the file has been loaded.
    pub(super) fn tuned_cell(&self, known: &Enum, column: &Column) -> Option<TokenStream> {
        let mut columns = known.tunable_columns().filter(|_| self.is_tuning);
        let first =
            index(known.rows.len() * columns.position(|(own, _)| own.access == column.access)?);
        let value = self.unpacked(column.ty.scalar()?, &quote!(__bits), &TokenStream::new());
        Some(quote! {
            if let ::core::option::Option::Some(__bits) = Self::__statblock_tuned().cell(#first, __row) {
                return #value;
            }
        })
    }
}
