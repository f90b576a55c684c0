//! A tunable: a constant, a type and a macro for importers.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::describe::Exported;
use statblock_compiler::model::{IntType, Scalar, SheetId, Tunable, millionths};
use statblock_compiler::number::{Precision, Value};
use statblock_compiler::syntax;
use statblock_compiler::tunable_ends;

use super::Emitter;
use super::tokens::{float_literal, int_literal, word};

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
            #runtime::__list_tunable!(__CELL);
            #support::live_tunable(&__CELL)
        })
    }
}
