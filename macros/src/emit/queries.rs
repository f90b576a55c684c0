//! The questions that a progression with a declared domain answers.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::kernel::allow_many;
use super::tokens::{int_literal, word};
use crate::analysis::Trend;
use crate::model::{Def, DefId, IntType, Scalar};
use crate::number::Value;
use crate::syntax::Rule;

impl Emitter<'_> {
    pub(super) fn queries(&self, id: DefId, rule: &Rule) -> Option<TokenStream> {
        let def: &Def = &self.program.defs[id];
        let (domain, scalar): ([&Value; 2], Scalar) = (def.domain()?, def.result.scalar()?);
        let [lo, hi]: [Option<TokenStream>; 2] =
            domain.map(|end| Some(int_literal(end.exact()?.numerator(), IntType::I128)));
        let (support, input, result): (TokenStream, TokenStream, TokenStream) =
            (self.support(), self.ty(&def.parameters[0].ty), self.scalar(scalar));
        let total: TokenStream = self.scalar(match scalar {
            Scalar::Int(_) | Scalar::Bool => Scalar::Int(IntType::I128),
            Scalar::Decimal | Scalar::CUSTOM => scalar,
            Scalar::Float(_) => Scalar::F64,
        });
        let trend: Ident = word(match self.analysis.trend(id) {
            Trend::Flat | Trend::NeverFalls => "NeverFalls",
            Trend::NeverRises => "NeverRises",
            Trend::Unknown => "Unknown",
        });
        let (all, types): (Vec<Ident>, Vec<TokenStream>) =
            (self.parameter_names(id, rule), self.parameter_types(id, rule));
        let (first, names, types): (&Ident, &[Ident], &[TokenStream]) =
            (&all[0], &all[1..], &types[1..]);
        let (body, allowance): (TokenStream, Option<TokenStream>) =
            (self.entry_body(id, &all), allow_many(all.len()));
        let (further, curve): (TokenStream, TokenStream) =
            (quote!(#(#names: #types),*), quote!(Self::__statblock_curve(#(#names),*)));
        let pin: Option<TokenStream> = self.pin(def.reads_tunable);
        let (option, clone): (TokenStream, TokenStream) =
            (quote!(::core::option::Option), quote!(::core::clone::Clone));
        let read = self.lowered.inputs(id).iter();
        let checks = read.filter_map(|&input| self.copy_check(self.input_type(id, input)));
        Some(quote! {
            #[inline] #allowance
            fn __statblock_curve<'a>(
                #further
            ) -> #support::Curve<impl ::core::ops::Fn(::core::primitive::i128) -> #result + #clone + 'a> {
                #(#checks)*
                let __at = move |__input: ::core::primitive::i128| -> #result { let #first = __input as #input; #body };
                #support::Curve { lo: #lo, hi: #hi, trend: #support::Trend::#trend, at: __at }
            }

            /// Each input of the domain, with its result.
            #[inline] #allowance
            pub fn table<'a>(
                #further
            ) -> impl ::core::iter::DoubleEndedIterator<Item = (#input, #result)> + #clone + 'a {
                let __at = #curve.at;
                ::core::iter::Iterator::map(#lo as #input..=#hi as #input, move |__input| (__input, __at(__input as ::core::primitive::i128)))
            }

            /// The sum of the results for these inputs. An open end is that of the domain.
            #[inline] #[must_use] #allowance
            pub fn total<'a>(__inputs: impl ::core::ops::RangeBounds<#input>, #further) -> #total {
                #pin
                #curve.total(__inputs)
            }

            /// The least input whose result is at least this value.
            #[inline] #[must_use] #allowance
            pub fn first_reaching<'a>(__value: #result, #further) -> #option<#input> {
                #pin
                #curve.first_reaching(__value).map(|__input| __input as #input)
            }

            /// The greatest input whose result is at most this value.
            #[inline] #[must_use] #allowance
            pub fn last_within<'a>(__value: #result, #further) -> #option<#input> {
                #pin
                #curve.last_within(__value).map(|__input| __input as #input)
            }

            /// The least input above this one that has a different result.
            #[inline] #[must_use] #allowance
            pub fn next_change<'a>(__input: #input, #further) -> #option<#input> {
                #pin
                #curve.next_change(__input as ::core::primitive::i128).map(|__input| __input as #input)
            }
        })
    }
}
