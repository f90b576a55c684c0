//! Adds each rule's formula and ranges to its rustdoc.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::model::{Group, LocalGroup, Tunable};
use statblock_compiler::syntax::{Body, Field, Input, Rule};

use super::Emitter;

/// A code block that no backticks in `text` can end early.
fn fenced(text: &str) -> TokenStream {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    let lines = format!("{fence}text\n{text}\n{fence}");
    quote!(#[doc = ""] #[doc = #lines])
}

impl Emitter<'_> {
    fn range_line(&self, input: &Input) -> Option<String> {
        Some(format!("{} in {}", input.name.text, self.source.abridged(input.range.as_ref()?.span)))
    }

    pub(super) fn rule_docs(&self, rule: &Rule) -> TokenStream {
        let mut lines =
            rule.parameters.iter().filter_map(|input| self.range_line(input)).collect::<Vec<_>>();
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let sign = if matches!(rule.body, Body::Formula(_)) { "= " } else { "" };
        lines.push(format!("{sign}{}", self.source.body_text(rule)));
        fenced(&lines.join("\n"))
    }

    pub(super) fn group_docs(&self, group: &Group, local: &LocalGroup) -> TokenStream {
        let Some(item) = local.declaration.map(|id| &self.block.groups[id]) else {
            let docs = format!("A step of the stat `{}`.", group.name);
            return quote!(#[doc = #docs]);
        };
        let attributes = self.attributes(&item.preamble);
        let declaration =
            fenced(&format!("group {}", self.source.abridged(item.input.name.span.to(item.span))));
        quote!(#attributes #declaration)
    }

    pub(super) fn tunable_docs(&self, tunable: &Tunable) -> TokenStream {
        let lines = self
            .range_line(&self.block.tunables[tunable.declaration].input)
            .into_iter()
            .chain([format!("by default {}", tunable.value)])
            .collect::<Vec<_>>();
        fenced(&lines.join(", "))
    }

    pub(super) fn field_docs(&self, field: &Field) -> Option<TokenStream> {
        let default = field
            .default
            .as_ref()
            .map(|default| format!("by default {}", self.source.abridged(default.span)));
        let lines = self.range_line(&field.input).into_iter().chain(default).collect::<Vec<_>>();
        (!lines.is_empty()).then(|| fenced(&lines.join(", ")))
    }
}
