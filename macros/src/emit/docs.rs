//! Adds each rule's formula and ranges to its rustdoc.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::diagnostic::Span;
use crate::model::{Group, LocalGroup};
use crate::syntax::{Body, Field, Input, Rule, StatementKind};

/// A code block that no backticks in `text` can end early.
fn fenced(text: &str) -> TokenStream {
    let longest: usize = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence: String = "`".repeat(longest.max(2) + 1);
    let lines: String = format!("{fence}text\n{text}\n{fence}");
    quote!(#[doc = ""] #[doc = #lines])
}

impl Emitter<'_> {
    /// A table of thousands of rows would swamp the page.
    fn abridged(&self, span: Span) -> String {
        const MOST_TOKENS: u32 = 600;
        let shown: String =
            self.source.text(Span { last: span.last.min(span.first + MOST_TOKENS), ..span });
        if span.last > span.first + MOST_TOKENS { format!("{shown} …") } else { shown }
    }

    fn range_line(&self, input: &Input) -> Option<String> {
        Some(format!("{} in {}", input.name.text, self.abridged(input.range.as_ref()?.span)))
    }

    pub(super) fn rule_docs(&self, rule: &Rule) -> TokenStream {
        let mut lines: Vec<String> =
            rule.parameters.iter().filter_map(|input| self.range_line(input)).collect();
        if !lines.is_empty() {
            lines.push(String::new());
        }
        match &rule.body {
            Body::Formula(formula) => lines.push(format!("= {}", self.abridged(formula.span))),
            Body::Pipeline(statements) => {
                for statement in statements {
                    if let StatementKind::First(arms) = &statement.kind {
                        lines.push("first {".into());
                        lines.extend(
                            arms.iter().map(|arm| format!("    {};", self.abridged(arm.span))),
                        );
                        lines.push("}".into());
                    } else {
                        lines.push(format!("{};", self.abridged(statement.span)));
                    }
                }
            }
        }
        fenced(&lines.join("\n"))
    }

    pub(super) fn group_docs(&self, group: &Group, local: &LocalGroup) -> TokenStream {
        let Some(item) = &local.syntax else {
            let docs: String = format!("A step of the stat `{}`.", group.name);
            return quote!(#[doc = #docs]);
        };
        let attributes: TokenStream = self.attributes(&item.preamble);
        let declaration: TokenStream =
            fenced(&format!("group {}", self.abridged(item.input.name.span.to(item.span))));
        quote!(#attributes #declaration)
    }

    pub(super) fn field_docs(&self, field: &Field) -> Option<TokenStream> {
        let default: Option<String> = field
            .default
            .as_ref()
            .map(|default| format!("by default {}", self.abridged(default.span)));
        let lines: Vec<String> = self.range_line(&field.input).into_iter().chain(default).collect();
        (!lines.is_empty()).then(|| fenced(&lines.join(", ")))
    }
}
