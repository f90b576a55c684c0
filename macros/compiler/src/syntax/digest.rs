//! A hash of what a block says, without its comments, attributes and layout.
//!
//! Replays keep fingerprints, so the result must never change.

use std::collections::HashMap;

use super::ast::{Block, Name, Notation, Preamble};
use super::literal;
use super::source::{Class, Source};
use crate::diagnostic::Span;
use crate::number::Ratio;

/// FNV-1a, as in the runtime.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest(pub u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    pub fn bytes(self, bytes: &[u8]) -> Self {
        Self(
            bytes
                .iter()
                .chain(&[0xff])
                .fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }

    pub fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    pub fn number(self, number: &Ratio) -> Self {
        self.text(&format!("{}/{}", number.numerator(), number.denominator()))
    }

    /// Joins digests, with the same result in any order.
    pub fn of_all(mut parts: Vec<Self>) -> Self {
        parts.sort_unstable();
        parts.into_iter().fold(Self::default(), |digest, part| digest.bytes(&part.0.to_le_bytes()))
    }
}

impl Source {
    /// Hashes each part of the block.
    pub fn digests(&self, block: &Block) -> Vec<Digest> {
        let mut strings = HashMap::new();
        for (position, token) in (0..).zip(&self.tokens) {
            if let Some(string) = token.origin.as_ref().filter(|string| string.cell.is_none()) {
                strings.entry(string.literal).or_insert(Span::at(position)).last = position;
            }
        }
        // A tunable's value counts as it is when the fingerprint is taken.
        let is_value = |position| {
            block.tunables.iter().any(|tunable| {
                (tunable.value.span.first..=tunable.value.span.last).contains(&position)
            })
        };
        let digest = |(owner, span): &(Option<Name>, Span)| {
            let spans = (span.first..=span.last)
                .map(|position| strings.get(&position).copied().unwrap_or(Span::at(position)));
            let positions = spans
                .flat_map(|span| span.first..=span.last)
                .filter(|&position| !is_value(position) && !self.token(position).is_comment);
            let start = Digest::default().text(owner.as_ref().map_or("", |owner| &owner.text));
            positions.fold(start, |digest, position| self.with_token(digest, position))
        };
        // Attributes are otherwise left out, but this one changes results.
        let name = |owner: &str, name: &Name| {
            Digest::default().text("exact_division").text(owner).text(&name.text)
        };
        let is_exact = |preamble: &Preamble| preamble.dialect.with(block.dialect).exact_division;
        let free = block.free_rules.iter().map(|&rule| &block.rules[rule]);
        let mut exact = Vec::from_iter(
            free.filter(|rule| is_exact(&rule.preamble)).map(|rule| name("", &rule.name)),
        );
        for item in &block.impls {
            let stats = item.stats.iter().map(|&stat| &block.rules[stat]);
            let stats = stats.filter(|stat| is_exact(&item.preamble) || is_exact(&stat.preamble));
            exact.extend(stats.map(|stat| name(&item.name.text, &stat.name)));
        }
        exact
            .extend(block.dialect.exact_division.then(|| Digest::default().text("exact_division")));
        block.hashed.iter().map(digest).chain(exact).collect()
    }

    /// Adds the formula of one cell.
    pub(crate) fn with_formula(&self, digest: Digest, span: Span) -> Digest {
        let positions =
            (span.first..=span.last).filter(|&position| !self.token(position).is_comment);
        positions.fold(digest, |digest, position| self.with_token(digest, position)).text("")
    }

    fn with_token(&self, digest: Digest, position: u32) -> Digest {
        let token = self.token(position);
        let digest = token
            .fragment_ends
            .iter()
            .fold(digest, |digest, end| digest.text(&(end - position).to_string()));
        match (token.class, &*token.text) {
            (Class::Symbol, ";") | (Class::Close, "") => digest,
            (Class::Symbol, ",") if self.token(position + 1).class == Class::Close => digest,
            (Class::Number, text)
                if let Ok((number, notation)) = literal::number(text, Span::at(position)) =>
            {
                digest.number(&number).text(if notation == Notation::Whole { "" } else { "." })
            }
            (_, text) => digest.text(text),
        }
    }
}
