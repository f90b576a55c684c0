//! Diagnostics as tokens that make rustc print them.

use std::ops::Range;

use proc_macro2::{Ident, Span as Place, TokenStream};
use quote::{quote, quote_spanned};
use unicode_width::UnicodeWidthStr;

use super::tokens::word;
use crate::diagnostic::Diagnostic;
use crate::syntax::Source;

/// Characters of a long line to show on each side of the mistake.
const MARGIN: usize = 40;

/// The line of a formula string that holds `bytes`, and carets under them. Stable Rust cannot point
/// inside a string literal.
fn caret_lines(formula: &str, bytes: Range<usize>) -> [String; 2] {
    let is_break =
        |character: char| -> bool { matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}') };
    let (before, rest): (&str, &str) =
        formula.split_at_checked(bytes.start).unwrap_or((formula, ""));
    let line: &str = rest.split(is_break).next().unwrap_or_default();
    let (marked, after): (&str, &str) = line.split_at_checked(bytes.len()).unwrap_or((line, ""));
    let before: &str = before.rsplit(is_break).next().unwrap_or_default().trim_start();
    let printable = |text: &str, skipped: usize, most: usize| -> String {
        let plain = text.chars().map(|character| {
            if character.is_control() || character.is_whitespace() { ' ' } else { character }
        });
        let (head, tail): (&str, &str) = (
            if skipped > 0 { "…" } else { "" },
            if text.chars().count() > skipped + most { "…" } else { "" },
        );
        format!("{head}{}{tail}", plain.skip(skipped).take(most).collect::<String>())
    };
    let before: String = printable(before, before.chars().count().saturating_sub(MARGIN), MARGIN);
    let (marked, after): (String, String) =
        (printable(marked, 0, 2 * MARGIN), printable(after.trim_end(), 0, MARGIN));
    [
        format!("  | {before}{marked}{after}"),
        format!("  | {}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1))),
    ]
}

fn message(diagnostic: &Diagnostic, source: &Source) -> String {
    let mut lines: Vec<String> = vec![diagnostic.message.clone()];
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

pub fn report(diagnostic: &Diagnostic, source: &Source) -> TokenStream {
    let (message, [first, last]): (String, [Place; 2]) =
        (message(diagnostic, source), source.places(diagnostic.span));
    // rustc underlines from the first token of a path or macro call to its last.
    let Some(lint) = diagnostic.lint else {
        let (start, end): (TokenStream, TokenStream) =
            (quote_spanned!(first=> ::core::compile_error!), quote_spanned!(last=> { #message }));
        return quote!(#start #end);
    };
    // Using a deprecated item is the one way for a macro to warn. For a field that is being set,
    // rustc underlines from its name to the end of its value.
    let (name, used): (Ident, Ident) = (word(lint.name()), Ident::new(lint.name(), first));
    let value: TokenStream = quote_spanned!(last=> ());
    quote! {
        const _: () = {
            struct statblock { #[deprecated(note = #message)] #name: () }
            let _ = statblock { #used: #value };
        };
    }
}
