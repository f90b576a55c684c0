//! Attributes and visibility. Most pass through; `cfg` and our own `allow`s are settled here.

use super::parser::{Parse, Parser};
use super::tree::{Name, Preamble};
use crate::diagnostic::{Diagnostic, Lint, Span, quoted_list};

impl Parser<'_> {
    /// Also says whether every `cfg` holds.
    pub fn preamble(&mut self) -> (Preamble, bool) {
        let mut preamble: Preamble = Preamble::default();
        let mut is_enabled: bool = true;
        while self.is("#") && self.is_ahead(1, "[") {
            let start: u32 = self.position;
            self.skip();
            let mut alias: Option<Name> = None;
            let passes: Parse<bool> = self.inside("[", |parser| {
                alias = parser.alias();
                let passes: Parse<bool> = parser.attribute(&mut preamble, &mut is_enabled);
                parser.skip_until(|_| false);
                passes
            });
            preamble.aliases.extend(alias.map(|alias| (self.since(start), alias)));
            if self.recover(passes) == Some(true) {
                preamble.attributes.push(self.since(start));
            }
        }
        let start: u32 = self.position;
        preamble.is_private = true;
        if self.eat("pub") {
            preamble.is_private = self.is("(") && self.is_ahead(1, "self");
            preamble.is_public = !self.eat("(");
            preamble.visibility = Some(self.since(start));
        }
        (preamble, is_enabled)
    }

    fn alias(&mut self) -> Option<Name> {
        let start: u32 = self.position;
        let alias: Option<Name> = (self.eat("alias") && self.eat("=") && !self.at_end())
            .then(|| self.quoted().ok())
            .flatten();
        self.position = start;
        alias
    }

    /// Returns whether rustc should see the attribute as written.
    fn attribute(&mut self, preamble: &mut Preamble, is_enabled: &mut bool) -> Parse<bool> {
        preamble.sets_inlining |= self.is("inline");
        if !self.is_ahead(1, "(") {
            return Ok(true);
        }
        if self.eat("cfg") {
            let start: u32 = self.position;
            self.skip();
            *is_enabled &= self.holds(self.since(start));
            return Ok(false);
        }
        if self.eat("derive") {
            self.inside("(", |parser| {
                parser.skip_until(|parser| parser.is("Default"));
                if !parser.at_end() {
                    preamble.derives_default = Some(parser.here());
                }
                parser.skip_until(|_| false);
                Ok(())
            })?;
        } else if self.eat("allow") {
            return self.inside("(", |parser| parser.allows(preamble));
        }
        Ok(true)
    }

    /// An unanswered predicate counts as true: the block is parsed again once rustc has answered.
    fn holds(&mut self, predicate: Span) -> bool {
        let text: String = self.source.text(predicate);
        let known: Option<usize> = self.predicates.iter().position(|(seen, _)| *seen == text);
        let index: usize = known.unwrap_or_else(|| {
            self.predicates.push((text, predicate));
            self.predicates.len() - 1
        });
        self.answers.get(index).copied().unwrap_or(true)
    }

    fn allows(&mut self, preamble: &mut Preamble) -> Parse<bool> {
        let mut others: Vec<Span> = Vec::new();
        let mut names_ours: bool = false;
        while !self.at_end() {
            let start: u32 = self.position;
            if self.is("statblock") && self.is_ahead(1, "::") {
                self.position += 2;
                names_ours = true;
                preamble.allowed.push(lint(&self.name("the name of a warning")?)?);
            } else if self.is("reason") {
                self.skip_until(|parser| parser.is(","));
            } else {
                self.skip_until(|parser| parser.is(","));
                others.push(self.since(start));
            }
            if !self.at_end() {
                self.expect(",")?;
            }
        }
        if names_ours {
            preamble.rust_allows.extend(others);
        }
        Ok(!names_ours)
    }
}

fn lint(name: &Name) -> Parse<Lint> {
    Lint::ALL.into_iter().find(|lint| lint.name() == &*name.text).ok_or_else(|| {
        Diagnostic::error(name.span, format!("there is no warning named `{}`", name.text))
            .note(format!("the warnings are {}", quoted_list(Lint::ALL.map(Lint::name), "and")))
            .suggest(&name.text, Lint::ALL.map(Lint::name))
    })
}
