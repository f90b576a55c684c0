//! Diagnostics as tokens that make rustc print them.

use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use statblock_compiler::Diagnostic;
use statblock_compiler::syntax::Source;
use unicode_width::UnicodeWidthStr;

use super::Emitter;
use super::tokens::word;

/// Characters of a long line to show on each side of the mistake.
const MARGIN: usize = 40;

/// The line of a formula string that holds `bytes`, and carets under them. Stable Rust cannot point
/// inside a string literal.
fn caret_lines(formula: &str, bytes: Range<usize>) -> [String; 2] {
    let is_break = |character| matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}');
    let (before, rest) = formula.split_at_checked(bytes.start).unwrap_or((formula, ""));
    let line = rest.split(is_break).next().unwrap_or_default();
    let (marked, after) = line.split_at_checked(bytes.len()).unwrap_or((line, ""));
    let before = before.rsplit(is_break).next().unwrap_or_default().trim_start();
    let printable = |text: &str, skipped, most| {
        let plain = text.chars().map(|character| {
            if character.is_control() || character.is_whitespace() { ' ' } else { character }
        });
        let head = if skipped > 0 { "…" } else { "" };
        let tail = if text.chars().count() > skipped + most { "…" } else { "" };
        format!("{head}{}{tail}", plain.skip(skipped).take(most).collect::<String>())
    };
    let before = printable(before, before.chars().count().saturating_sub(MARGIN), MARGIN);
    let marked = printable(marked, 0, 2 * MARGIN);
    let after = printable(after.trim_end(), 0, MARGIN);
    [
        format!("  | {before}{marked}{after}"),
        format!("  | {}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1))),
    ]
}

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
