//! The questions that a progression with a declared domain answers.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;
use statblock_compiler::analysis::Trend;
use statblock_compiler::lowering::Input;
use statblock_compiler::model::{DefId, IntType, Scalar};
use statblock_compiler::syntax::Rule;

use super::Emitter;
use super::kernel::{Site, allow_many};
use super::tokens::{int_literal, word};

const SCANS: &str = "This tries each input in turn, because the formula and its ranges do not show that the curve goes only one way. If it does, say so with `#[never_falls]` or `#[never_rises]`.";

/// A type with `'a` on each reference that has no lifetime.
fn outliving(ty: TokenStream) -> TokenStream {
    let trees = Vec::from_iter(ty);
    let is_mark = |at: usize, mark| matches!(trees.get(at), Some(TokenTree::Punct(own)) if own.as_char() == mark);
    let each = |(at, tree): (usize, &TokenTree)| match tree {
        TokenTree::Group(group) => {
            TokenTree::from(Group::new(group.delimiter(), outliving(group.stream()))).into()
        }
        _ if is_mark(at, '&') && !is_mark(at + 1, '\'') => quote!(&'a),
        _ => quote!(#tree),
    };
    trees.iter().enumerate().map(each).collect()
}

impl Emitter<'_> {
    pub(super) fn queries(&self, id: DefId, rule: &Rule) -> Option<TokenStream> {
        let def = &self.program.defs[id];
        let (domain, scalar) =
            (def.domain()?, def.result.scalar().filter(|scalar| scalar.key().is_none())?);
        let [lo, hi] = domain.map(|end| Some(int_literal(end.exact()?.numerator(), IntType::I128)));
        let support = self.support();
        let input = self.ty(&def.parameters[0].ty);
        let result = self.scalar(scalar);
        let total = self.scalar(match scalar {
            Scalar::Int(_) | Scalar::Bool | Scalar::Key(_) => Scalar::Int(IntType::I128),
            Scalar::Decimal | Scalar::CUSTOM => scalar,
            Scalar::Float(_) => Scalar::F64,
        });
        let (trend, method) = match self.compiled.analysis.trend(id) {
            Trend::Flat | Trend::NeverFalls => {
                ("NeverFalls", "This bisects, since the curve never falls.")
            }
            Trend::NeverRises => ("NeverRises", "This bisects, since the curve never rises."),
            Trend::Unknown => ("Unknown", SCANS),
        };
        let (trend, method) = (word(trend), quote!(#[doc = ""] #[doc = #method]));
        let all = self.parameter_names(id, rule);
        let mut types = self.parameter_types(id, rule);
        // The curve keeps each list that it reads.
        for input in self.lowered.inputs(id) {
            if let Input::Parameter(index) = *input
                && def.parameters[index].ty.list().is_some()
            {
                types[index] = outliving(types[index].clone());
            }
        }
        let (first, names, types) = (&all[0], &all[1..], &types[1..]);
        let (carry, body) = match self.carried_loop(id) {
            Some(_) => (
                Some(quote!(let mut __carry = #support::Carry::EMPTY;)),
                self.computation_at(Site::Search, id, &all),
            ),
            None => (None, self.entry_body(id, &all)),
        };
        let is_carried = carry.is_some();
        let allowance = allow_many(all.len());
        let further = quote!(#(#names: #types),*);
        let curve = quote!(Self::__statblock_curve(#(#names),*));
        let pin = self.pin(def.reads_tunable);
        let option = quote!(::core::option::Option);
        let clone = quote!(::core::clone::Clone);
        let read = self.lowered.inputs(id).iter();
        let checks = read.filter_map(|&input| self.copy_check(id, input));
        Some(quote! {
            #[inline] #allowance
            fn __statblock_curve<'a>(
                #further
            ) -> #support::Curve<impl ::core::ops::FnMut(::core::primitive::i128) -> #result + #clone + 'a> {
                #(#checks)* #carry
                let __at = move |__input: ::core::primitive::i128| -> #result { let #first = __input as #input; #body };
                #support::Curve { lo: #lo, hi: #hi, trend: #support::Trend::#trend, is_carried: #is_carried, at: __at }
            }

            /// Each input of the domain, with its result.
            #[inline] #allowance
            pub fn table<'a>(
                #further
            ) -> impl ::core::iter::DoubleEndedIterator<Item = (#input, #result)> + #clone + 'a {
                let mut __at = #curve.at;
                ::core::iter::Iterator::map(#lo as #input..=#hi as #input, move |__input| (__input, __at(__input as ::core::primitive::i128)))
            }

            /// The sum of the results for these inputs. An open end is that of the domain.
            #[inline] #[must_use] #allowance
            pub fn total<'a>(__inputs: impl ::core::ops::RangeBounds<#input>, #further) -> #total {
                #pin
                #curve.total(__inputs)
            }

            /// The least input whose result is at least this value.
            #method
            #[inline] #[must_use] #allowance
            pub fn first_reaching<'a>(__value: #result, #further) -> #option<#input> {
                #pin
                #curve.first_reaching(__value).map(|__input| __input as #input)
            }

            /// The greatest input whose result is at most this value.
            #method
            #[inline] #[must_use] #allowance
            pub fn last_within<'a>(__value: #result, #further) -> #option<#input> {
                #pin
                #curve.last_within(__value).map(|__input| __input as #input)
            }

            /// The least input above this one that has a different result.
            #method
            #[inline] #[must_use] #allowance
            pub fn next_change<'a>(__input: #input, #further) -> #option<#input> {
                #pin
                #curve.next_change(__input as ::core::primitive::i128).map(|__input| __input as #input)
            }
        })
    }
}
