//! Attributes and visibility. Most pass through; `cfg` and our own `allow`s are settled here.

use super::parser::{Parse, Parser};
use super::source::Class;
use super::tree::{Name, Preamble};
use crate::diagnostic::{Diagnostic, Lint, Span, quoted_list};

/// The words that make the compiler look inside a `cfg_attr`. Any other passes through, since
/// each question to rustc uses up some of its recursion limit.
const HEEDED: [&str; 8] =
    ["cfg", "statblock", "expect", "Default", "inline", "deprecated", "packed", "alias"];

impl Parser<'_> {
    /// Also says whether every `cfg` holds.
    pub fn preamble(&mut self) -> (Preamble, bool) {
        let mut preamble = Preamble::default();
        let mut is_enabled = true;
        while self.is("#") && (self.is_ahead(1, "[") || self.is_ahead(1, "!")) {
            let start = self.position;
            self.skip();
            if self.eat("!") {
                self.refuse_inner_attribute(start);
                continue;
            }
            let Some(Class::Open(last)) = self.peek(0).map(|token| token.class) else { break };
            let whole = Span { first: start, last };
            let read = self.inside("[", |parser| {
                let read = parser.attribute(whole, &mut preamble, &mut is_enabled);
                parser.skip_until(|_| false);
                read
            });
            self.recover(read);
        }
        let start = self.position;
        preamble.is_private = true;
        if self.eat("pub") {
            preamble.is_private = self.is("(") && self.is_ahead(1, "self");
            preamble.is_public = !self.eat("(");
            preamble.visibility = Some(self.since(start));
        }
        (preamble, is_enabled)
    }

    /// Several lines of `//!` are one mistake.
    fn refuse_inner_attribute(&mut self, start: u32) {
        let is_comment = self.is_ahead(1, "doc");
        self.eat("[");
        while self.is("#") && self.is_ahead(1, "!") && self.is_ahead(2, "[") {
            self.position += 2;
            self.skip();
        }
        let (what, help) = match is_comment {
            true => {
                ("an inner doc comment", "write `//` for a comment, or `///` for the next item")
            }
            false => ("an inner attribute", "write `#[…]` on each item that needs it"),
        };
        let error = Diagnostic::error(self.since(start), format!("a block cannot have {what}"));
        self.errors.push(error.help(help));
    }

    fn alias(&mut self) -> Option<Name> {
        let start = self.position;
        let is_alias = self.eat("alias") && self.eat("=") && !self.at_end();
        let alias = is_alias.then(|| self.quoted().ok()).flatten();
        self.position = start;
        alias
    }

    /// Reads the inside of an attribute. `written` is what rustc gets if it passes through.
    fn attribute(
        &mut self,
        written: Span,
        preamble: &mut Preamble,
        is_enabled: &mut bool,
    ) -> Parse<()> {
        preamble.aliases.extend(self.alias().map(|alias| (written, alias)));
        preamble.sets_inlining |= self.is("inline");
        preamble.is_deprecated |= self.is("deprecated");
        let has_list = self.is_ahead(1, "(");
        if has_list && self.eat("cfg") {
            let start = self.position;
            self.skip();
            *is_enabled &= self.holds(Span { first: start + 1, last: self.position - 2 });
            return Ok(());
        }
        if has_list && self.is("cfg_attr") && self.mentions_any(&HEEDED) {
            self.skip();
            return self.inside("(", |parser| parser.conditional_attributes(preamble, is_enabled));
        }
        // Lints stay off generated items, so an expectation might never be met.
        if has_list && (self.is("expect") || self.is("allow") && self.mentions_any(&["statblock"]))
        {
            self.skip();
            return self.inside("(", |parser| parser.allows(preamble));
        }
        if has_list && self.is("derive") {
            preamble.derives_default =
                preamble.derives_default.or(self.find("Default").map(Span::at));
        }
        if has_list
            && self.is("repr")
            && let Some(packed) = self.find("packed")
        {
            let limit = self.source.token(packed + 2).text.parse().ok();
            preamble.packing = Some((written, limit.unwrap_or(1)));
        }
        preamble.attributes.push(written);
        Ok(())
    }

    /// Where this word next stands, at any depth.
    fn find(&self, word: &str) -> Option<u32> {
        (0..self.end - self.position)
            .find(|&ahead| self.is_ahead(ahead, word))
            .map(|ahead| self.position + ahead)
    }

    fn mentions_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.find(word).is_some())
    }

    /// The inside of a `cfg_attr`.
    fn conditional_attributes(
        &mut self,
        preamble: &mut Preamble,
        is_enabled: &mut bool,
    ) -> Parse<()> {
        let start = self.position;
        self.skip_until(|parser| parser.is(","));
        let predicate = self.since(start);
        self.expect(",")?;
        let holds = self.holds(predicate);
        while !self.at_end() {
            let start = self.position;
            self.skip_until(|parser| parser.is(","));
            let (written, end) = (self.since(start), self.position);
            if holds && start < end {
                self.position = start;
                self.until(end, |parser| {
                    parser.nested(|parser| parser.attribute(written, preamble, is_enabled))
                })?;
                self.position = end;
            }
            self.eat(",");
        }
        Ok(())
    }

    /// An unanswered predicate counts as true: the block is parsed again once rustc has answered.
    fn holds(&mut self, predicate: Span) -> bool {
        let text = self.source.text(predicate);
        let known = self.predicates.iter().position(|(seen, _)| *seen == text);
        let index = known.unwrap_or_else(|| {
            self.predicates.push((text, predicate));
            self.predicates.len() - 1
        });
        self.answers.get(index).copied().unwrap_or(true)
    }

    fn allows(&mut self, preamble: &mut Preamble) -> Parse<()> {
        while !self.at_end() {
            let start = self.position;
            if self.is("statblock") && self.is_ahead(1, "::") {
                self.position += 2;
                preamble.allowed.push(lint(&self.name("the name of a warning")?)?);
            } else {
                let is_reason = self.is("reason");
                self.skip_until(|parser| parser.is(","));
                preamble.rust_allows.extend((!is_reason).then(|| self.since(start)));
            }
            if !self.at_end() {
                self.expect(",")?;
            }
        }
        Ok(())
    }
}

fn lint(name: &Name) -> Parse<Lint> {
    Lint::ALL.into_iter().find(|lint| lint.name() == &*name.text).ok_or_else(|| {
        Diagnostic::error(name.span, format!("there is no warning named `{}`", name.text))
            .note(format!("the warnings are {}", quoted_list(Lint::ALL.map(Lint::name), "and")))
            .suggest(&name.text, Lint::ALL.map(Lint::name))
    })
}
