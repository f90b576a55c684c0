//! Ordinary Rust that a sheet cannot have.

use super::parser::Parser;
use super::source::Class;
use crate::diagnostic::Diagnostic;

pub const ORDINARY_IMPL: &str = "put this in an ordinary `impl`, outside the block";

impl Parser<'_> {
    /// Passes the function at `start` again, if neither its signature nor its body is a stat's.
    pub(super) fn ordinary_method(&mut self, start: u32) -> Option<Diagnostic> {
        let resume = std::mem::replace(&mut self.position, start);
        self.eat("const");
        self.skip();
        let name = self.name("a name").ok();
        self.skip_until(|parser| parser.is_any(&["(", "{", ";", "="]));
        let only_reads = self.is_ahead(1, "&") && self.is_ahead(2, "self");
        self.eat("(");
        let gives_scalar = self.is("->")
            && self.peek(1).is_some_and(|result| {
                matches!(&*result.text, "bool" | "Decimal")
                    || super::literal::RUST_SUFFIXES.contains(&&*result.text)
            });
        self.skip_until(|parser| parser.is_any(&["{", ";", "="]));
        let is_ordinary = self.is("{") && !(only_reads && gives_scalar) && !self.holds_pipeline();
        let Some(name) = name.filter(|_| is_ordinary) else {
            self.position = resume;
            return None;
        };
        Some(
            Diagnostic::error(
                name.span,
                format!("`{}` is an ordinary method, not a stat", name.text),
            )
            .note(
                "a stat takes `&self`, returns a number or a bool, and is a formula or a pipeline",
            )
            .help(ORDINARY_IMPL),
        )
    }

    /// Passes the braces here, and says whether any statement in them starts as only ours do.
    pub(super) fn holds_pipeline(&mut self) -> bool {
        let found = self.inside("{", |parser| {
            let mut found = false;
            while !parser.at_end() {
                parser.caption();
                let is_rust = parser.peek(1).is_none_or(|next| {
                    next.class == Class::Symbol && !matches!(&*next.text, "-" | "!" | ";" | ":")
                });
                found |= parser.starts_statement() && !is_rust;
                parser.skip_until(|parser| parser.is(";"));
                parser.skip();
            }
            Ok(found)
        });
        found.unwrap_or(false)
    }
}
