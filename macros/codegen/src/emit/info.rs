//! The constants through which rules and sheets describe themselves at run time.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::describe::Describer;
use statblock_compiler::model::{DefId, SheetId};
use statblock_compiler::syntax::Rule;

use super::Emitter;

impl<'a> Emitter<'a> {
    pub(super) fn describer(&self) -> Describer<'a> {
        Describer::new(self.parsed, self.compiled)
    }

    pub(super) fn sheet_info(&self, id: SheetId) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let signature = self.describer().sheet(id);
        let stat = |&stat: &DefId| Some(self.describer().rule(stat, self.declared(stat)?));
        let stats = self.program.sheets[id].stats.iter().filter_map(stat);
        quote!(const INFO: #runtime::SheetInfo = #support::sheet_info(#signature, &[#(#stats),*]);)
    }

    pub(super) fn rule_info(&self, id: DefId, rule: &Rule) -> TokenStream {
        let (runtime, support) = (self.runtime, self.support());
        let signature = self.describer().rule(id, rule);
        quote! {
            /// Its docs, inputs, formula and breakpoints, as data.
            pub const INFO: #runtime::RuleInfo = #support::rule_info(#signature);
        }
    }
}
