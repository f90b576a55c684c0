//! A free rule: a function, a type for `batch` and the like, and a macro for importers.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use statblock_compiler::describe::Exported;
use statblock_compiler::is_reserved;
use statblock_compiler::lowering::Input;
use statblock_compiler::model::DefId;
use statblock_compiler::syntax::{Name, Rule};

use super::Emitter;
use super::kernel::{Site, allow_many};
use super::tokens::word;

impl Emitter<'_> {
    /// A refused name gets another type, so that its one error is the only one.
    pub(super) fn rule_type(&self, name: &Name) -> Ident {
        let text = &*self.source.text(name.span);
        if is_reserved(text) { word(&format!("__statblock_{text}")) } else { self.quiet(name) }
    }

    pub(super) fn rule(&self, id: DefId, rule: &Rule) -> TokenStream {
        let name = self.rule_type(&rule.name);
        let visibility = self.visibility(&rule.preamble);
        let docs = format!("More ways to use the rule [`{}()`].", rule.name.text);
        let entry = self.entry(id, rule);
        let kernel = self.kernel(id);
        let batch = self.batch(id, rule);
        let info = self.rule_info(id, rule);
        let explain = self.rule_explain(id, rule);
        let queries = self.queries(id, rule);
        let odds = self.rule_odds(id, rule);
        let dynamic = self.dynamic_rule(id, &name);
        let export = self.export(Exported::Rule(id), &name, &rule.preamble);
        quote! {
            #entry
            #[doc = #docs]
            #visibility enum #name {}
            impl #name { #info #kernel #batch #explain #queries #odds }
            #export #dynamic
        }
    }

    fn batch(&self, id: DefId, rule: &Rule) -> Option<TokenStream> {
        self.lowered.kernels[id].as_ref()?;
        let runtime = self.runtime;
        let support = self.support();
        let result = self.ty(&self.program.defs[id].result);
        let names = self.parameter_names(id, rule);
        let is_column = |index: usize| {
            !rule.parameters[index].ty.is_reference && self.rolling(id) != Some(index)
        };
        let types = rule.parameters.iter().enumerate().map(|(index, input)| {
            let ty = self.user.tokens(input.ty.span);
            if is_column(index) { quote!(&[#ty]) } else { ty }
        });
        let (labels, columns): (Vec<&str>, Vec<&Ident>) = (0..names.len())
            .filter(|&index| is_column(index))
            .map(|index| (&*rule.parameters[index].name.text, &names[index]))
            .unzip();
        let allowance = allow_many(names.len() + 1);
        let pin = self.pin(self.program.defs[id].reads_tunable);
        let preparation = self.preparation(id, &names, &[]);
        let call = self.kernel_call_with(id, Site::Lanes, |input| match input {
            Input::Parameter(index) if is_column(index) => {
                let column = &names[index];
                quote!(#column[__row])
            }
            Input::Parameter(index) => names[index].to_token_stream(),
            Input::Member(index, member) => self.member(&names[index], index, member),
        });
        Some(quote! {
            /// Computes the rule for each row of the slices, and writes the results to the last one.
            ///
            /// # Errors
            ///
            /// Fails, and writes nothing, if the slices differ in length.
            #[inline]
            #allowance
            pub fn batch(
                #(#names: #types,)* __out: &mut [#result]
            ) -> ::core::result::Result<(), #runtime::BatchError> {
                #support::Lengths::of(&[#((#labels, #columns.len(), false),)* ("out", __out.len(), false)]).common()?;
                #pin #preparation
                #support::over_columns(#[inline(always)] move || {
                    #(let #columns = #support::rows(#columns, 0, __out.len())?;)*
                    for __row in 0..__out.len() {
                        __out[__row] = #call;
                    }
                    ::core::option::Option::Some(())
                });
                ::core::result::Result::Ok(())
            }
        })
    }
}
