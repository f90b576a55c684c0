//! A breakpoint set: a function, the type of the value that it returns, and a macro for importers.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::describe::Exported;
use statblock_compiler::lowering::Input;
use statblock_compiler::model::{DefId, LocalSet, Parameter, SET_BASES, Scalar, SetId};

use super::Emitter;
use super::kernel::Site;
use super::tokens::{index, numbered, word};

impl Emitter<'_> {
    pub(super) fn set(&self, id: SetId, set: &LocalSet) -> TokenStream {
        let rule = &self.block.rules[set.declaration];
        let name = self.rule_type(&rule.name);
        let visibility = self.visibility(&rule.preamble);
        let support = self.support();
        let docs =
            format!("Which breakpoints of [`{}()`] hold, and what they add up to.", rule.name.text);
        let parts = set
            .labels
            .iter()
            .map(|(_, def)| *def)
            .chain(set.unlabelled.iter().copied())
            .chain(set.totals.iter().map(|(_, def)| *def))
            .chain(set.applies.iter().map(|(_, def)| *def))
            .collect::<Vec<_>>();

        // The value keeps the parameters and captures that its methods read.
        let inputs: &[Parameter] =
            set.totals.first().map_or(&[], |(_, def)| &self.program.defs[*def].parameters);
        let is_kept = |&position: &usize| -> bool {
            parts
                .iter()
                .any(|&part| self.lowered.inputs(part).contains(&Input::Parameter(position)))
        };
        let kept = (0..inputs.len()).filter(is_kept).collect::<Vec<_>>();
        let fields = kept.iter().map(|&position| numbered("kept", position)).collect::<Vec<_>>();
        let types = kept.iter().map(|&position| self.ty(&inputs[position].ty));

        let count = index(set.labels.len());
        let entry = self.declared_function(
            set.body,
            rule,
            &quote!(-> #name),
            &self.set_constructor(set, &kept, inputs),
        );
        let kernels =
            parts.iter().chain(&set.captures).chain(&set.links).map(|&def| self.kernel(def));
        let links = set.links.iter().map(|&link| self.hidden_entry(link, &quote!(pub)));
        let methods = self.set_methods(set);
        let traits = self.set_traits(set, &name, inputs.len());
        let info = self.rule_info(set.body, rule);
        let export = self.export(Exported::Set(id), &name, &rule.preamble);
        quote! {
            #entry
            #[doc = #docs]
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            #visibility struct #name { #(#fields: #types,)* __times: #support::Times<#count> }
            impl #name { #info #methods #(#kernels)* #(#links)* }
            #traits
            #export
        }
    }

    fn set_constructor(&self, set: &LocalSet, kept: &[usize], inputs: &[Parameter]) -> TokenStream {
        let name = self.rule_type(&self.block.rules[set.declaration].name);
        let support = self.support();
        let names = self.parameter_names(set.body, &self.block.rules[set.declaration]);
        let fields = kept.iter().map(|&position| numbered("kept", position)).collect::<Vec<_>>();
        let values = kept.iter().map(|&position| match inputs[position].result_of {
            Some(capture) => self.entry_body(capture, &names),
            None => names[position].to_token_stream(),
        });
        let times = set
            .labels
            .iter()
            .map(|&(_, def)| self.part_call(def, &TokenStream::new(), inputs.len()));
        let mentions = self.mentions(set.body, &names);
        let pin = self.pin(self.program.defs[set.body].reads_tunable);
        quote! {
            #mentions #pin
            #(let #fields = { #values };)*
            #name { __times: #support::Times([#(#times),*]), #(#fields),* }
        }
    }

    /// Calls a part's kernel on the kept values, which are behind `prefix`. The base comes after them.
    fn part_call(&self, def: DefId, prefix: &TokenStream, base: usize) -> TokenStream {
        self.kernel_call_with(def, Site::Single, |input| match input {
            Input::Parameter(position) if position != base => {
                let field = numbered("kept", position);
                quote!(#prefix #field)
            }
            _ => quote!(__base),
        })
    }

    fn set_methods(&self, set: &LocalSet) -> TokenStream {
        let runtime = self.runtime;
        let labels = set.labels.iter().map(|(label, _)| &**label);
        let steps = set.totals.iter().map(|(step, _)| word(&format!("{step:?}")));
        let totals =
            set.totals.iter().map(|&(_, def)| self.part_call(def, &quote!(self.), usize::MAX));
        let text = quote!(::core::primitive::str);
        let changes =
            quote!(impl ::core::iter::Iterator<Item = &'static #text> + ::core::clone::Clone);
        quote! {
            /// The set's labels, in the order written.
            pub const LABELS: &'static [&'static #text] = &[#(#labels),*];

            /// What a pipeline with this base and just this set gives, in the type of the base.
            #[inline]
            #[must_use]
            pub fn apply<__Number: #runtime::SetBase<Self>>(self, __base: __Number) -> __Number {
                #runtime::SetBase::__apply(__base, self)
            }

            /// Whether the breakpoint with this label holds. False if there is no such label.
            #[inline]
            #[must_use]
            pub fn is_active(self, __label: &#text) -> ::core::primitive::bool {
                self.times(__label) > 0
            }

            /// How many times the breakpoint with this label holds: 0 or 1, or more for a step.
            #[inline]
            #[must_use]
            pub fn times(self, __label: &#text) -> ::core::primitive::u32 {
                self.__times.of(Self::LABELS, __label)
            }

            /// The total of one step, as the nearest float, for display. 15% is 0.15.
            #[inline]
            #[must_use]
            pub fn total(self, __step: #runtime::Step) -> ::core::primitive::f64 {
                match __step { #(#runtime::Step::#steps => #totals,)* _ => 0.0 }
            }

            /// The labels that hold more times now than they did in an earlier value.
            #[inline]
            pub fn rose_since(self, __earlier: Self) -> #changes {
                self.__times.above(__earlier.__times, Self::LABELS)
            }

            /// The labels that hold fewer times now than they did in an earlier value.
            #[inline]
            pub fn lapsed_since(self, __earlier: Self) -> #changes {
                __earlier.__times.above(self.__times, Self::LABELS)
            }
        }
    }

    fn set_traits(&self, set: &LocalSet, name: &Ident, base: usize) -> TokenStream {
        let (support, text) = (self.support(), &self.block.rules[set.declaration].name.text);
        let implemented: Vec<(Scalar, TokenStream)> = match set.applies.as_slice() {
            // The set has an error, and a use of it should not be a second one.
            [] => SET_BASES.map(|scalar| (scalar, quote!(__base))).into(),
            applies => applies
                .iter()
                .filter(|(_, def)| self.lowered.kernels[*def].is_some())
                .map(|&(scalar, def)| (scalar, self.part_call(def, &quote!(self.), base)))
                .collect(),
        };
        let applies = implemented.into_iter().map(|(scalar, call)| {
            let number = self.scalar(scalar);
            quote! {
                impl #support::Applies<#number> for #name {
                    #[inline] fn apply_to(self, __base: #number) -> #number { #call }
                }
            }
        });
        let runtime = self.runtime;
        let unlabelled =
            set.unlabelled.iter().map(|&def| self.part_call(def, &quote!(self.), base));
        quote! {
            #(#applies)*
            impl #support::Generated for #name {}
            impl #runtime::BreakpointSet for #name {
                #[inline]
                fn __holding(self) -> impl ::core::cmp::PartialEq {
                    let __unlabelled: [::core::primitive::u64; _] = [#(#unlabelled),*];
                    (self.__times.0, __unlabelled)
                }
                #[inline]
                fn __labelled(self) -> impl ::core::iter::Iterator<Item = (&'static ::core::primitive::str, ::core::primitive::u32)> {
                    self.__times.labelled(Self::LABELS)
                }
            }
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    self.__times.debug(#text, Self::LABELS, __formatter)
                }
            }
        }
    }
}
