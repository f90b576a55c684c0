//! Talking to rustc between expansions: asking about `cfg`s, and handing signatures to importers.
//!
//! An item's hidden macro adds its signature to the end of its input, and passes that on to the
//! first path in it. So a block's imports form a chain that ends at the compiler, and each of them
//! uses one level of the recursion limit.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use statblock_compiler::describe::{Export, Exported};
use statblock_compiler::syntax::{Block, Preamble};

use super::Emitter;
use super::tokens::{index, word};
use crate::input::{Invocation, UserCode};

fn reinvocation(invocation: &Invocation, extra_answer: Option<bool>) -> TokenStream {
    let Invocation { runtime, features, items, .. } = invocation;
    let kind = word(invocation.kind.name());
    let answers = invocation.answers.iter().copied().chain(extra_answer);
    quote!(#runtime #kind #features [#(#answers)*] #items)
}

/// Runs the compiler again, with the answer to `predicate`.
pub fn ask_cfg(invocation: &Invocation, predicate: &TokenStream) -> TokenStream {
    let runtime = &invocation.runtime;
    let [yes, no] = [true, false].map(|answer| reinvocation(invocation, Some(answer)));
    quote! {
        #[cfg(#predicate)] #runtime::__private::compile! { #yes }
        #[cfg(not(#predicate))] #runtime::__private::compile! { #no }
    }
}

/// Runs the compiler again, with the signature of each import.
pub fn ask_imports(invocation: &Invocation, user: &UserCode<'_>, block: &Block) -> TokenStream {
    let runtime = &invocation.runtime;
    let input = reinvocation(invocation, None);
    let mut paths = block.imports.iter().map(|import| user.path(&import.path));
    let first = paths.next();
    quote!(#first! { #([#paths])* [#runtime::__private::compile] #input })
}

impl Emitter<'_> {
    pub(super) fn export(&self, item: Exported, name: &Ident, preamble: &Preamble) -> TokenStream {
        let Export { signature, mentions } = self.describer().export(self.identity, item);
        let support = self.support();
        let mentions = mentions.iter().enumerate().map(|(position, rust)| {
            let (position, ty) = (index(position), self.rust_type(rust));
            quote!(impl #support::Mentions<#position, #ty> for #name { type Is = #ty; })
        });
        let hidden = word(&format!(
            "__statblock_{}_{:x}",
            name.to_string().trim_start_matches("r#"),
            self.unique
        ));
        // Only a `pub` item may be wanted by another crate, and inside a function this would warn.
        let to_other_crates =
            self.user.preamble(preamble).is_public.then(|| quote!(#[macro_export]));
        let visibility = self.visibility(preamble);
        let (fingerprint, lent) = (self.item_fingerprint(item), self.lent(item, name));
        quote! {
            #(#mentions)*
            #lent
            impl #name { #fingerprint }
            #[doc(hidden)]
            #to_other_crates
            macro_rules! #hidden {
                ([$($next:tt)*] $($rest:tt)*) => { $($next)*! { $($rest)* #signature } };
            }
            #[doc(hidden)]
            #visibility use #hidden as #name;
        }
    }
}
