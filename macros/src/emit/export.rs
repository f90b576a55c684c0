//! Talking to rustc between expansions: asking about `cfg`s, and handing signatures to importers.
//!
//! An item's hidden macro adds its signature to the end of its input, and passes that on to the
//! first path in it. So a block's imports form a chain that ends at the compiler, and each of them
//! uses one level of the recursion limit.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::tokens::{index, path, word};
use crate::diagnostic::Span;
use crate::model::{Export, Exported, export};
use crate::syntax::{Envelope, Import, Preamble, Source};

fn reinvocation(envelope: &Envelope, extra_answer: Option<bool>) -> TokenStream {
    let Envelope { runtime, features, items, .. } = envelope;
    let door = word(envelope.door.name());
    let answers = envelope.answers.iter().copied().chain(extra_answer);
    quote!(#runtime #door #features [#(#answers)*] #items)
}

/// Runs the compiler again, with the answer to `predicate`.
pub fn ask_cfg(envelope: &Envelope, source: &Source, predicate: Span) -> TokenStream {
    let runtime = &envelope.runtime;
    let predicate = source.rust(predicate);
    let [yes, no] = [true, false].map(|answer| reinvocation(envelope, Some(answer)));
    quote! {
        #[cfg(#predicate)] #runtime::__private::compile! { #yes }
        #[cfg(not(#predicate))] #runtime::__private::compile! { #no }
    }
}

/// Runs the compiler again, with the signature of each import.
pub fn ask_imports(envelope: &Envelope, source: &Source, imports: &[Import]) -> TokenStream {
    let runtime = &envelope.runtime;
    let input = reinvocation(envelope, None);
    let mut paths = imports.iter().map(|import| path(source, &import.path));
    let first = paths.next();
    quote!(#first! { #([#paths])* [#runtime::__private::compile] #input })
}

impl Emitter<'_> {
    pub(super) fn export(&self, item: Exported, name: &Ident, preamble: &Preamble) -> TokenStream {
        let Export { signature, mentions } = export(self.program, self.identity, item, &|def| {
            [self.analysis, self.fixed_analysis].map(|analysis| analysis.result(def).cloned())
        });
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
        let to_other_crates = preamble.is_public.then(|| quote!(#[macro_export]));
        let visibility = self.visibility(preamble);
        let fingerprint = self.item_fingerprint(item);
        quote! {
            #(#mentions)*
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
