//! Diagnostics as tokens that make rustc print them.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use statblock_compiler::syntax::Source;
use statblock_compiler::{Diagnostic, caret_lines};

use super::Emitter;
use super::tokens::word;

/// Stable Rust cannot point inside a string literal, so the message does.
fn message(diagnostic: &Diagnostic, source: &Source) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    lines.extend(
        source
            .in_string(diagnostic.span)
            .into_iter()
            .flat_map(|(formula, bytes)| caret_lines(formula, bytes)),
    );
    lines.extend(diagnostic.details.iter().cloned());
    lines.extend(diagnostic.lint.map(|lint| {
        format!("note: `#[allow(statblock::{})]` on the rule silences this", lint.name())
    }));
    lines.join("\n")
}

impl Emitter<'_> {
    pub fn report(&self, diagnostic: &Diagnostic) -> TokenStream {
        let message = message(diagnostic, self.source);
        let [first, last] = self.user.places(diagnostic.span);
        // rustc underlines from the first token of a path or macro call to its last.
        let Some(lint) = diagnostic.lint else {
            let start = quote_spanned!(first=> ::core::compile_error!);
            let end = quote_spanned!(last=> { #message });
            return quote!(#start #end);
        };
        // Using a deprecated item is the one way for a macro to warn. For a field that is being set,
        // rustc underlines from its name to the end of its value.
        let name = word(lint.name());
        let used = Ident::new(lint.name(), first);
        let value = quote_spanned!(last=> ());
        quote! {
            const _: () = {
                struct statblock { #[deprecated(note = #message)] #name: () }
                let _ = statblock { #used: #value };
            };
        }
    }
}
