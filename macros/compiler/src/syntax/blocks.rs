//! Blocks of `let`s, captions, and what a rule's own braces hold.

use super::ast::{Body, Caption, Expr, ExprKind, Let, Name};
use super::parser::{Parse, Parser};
use crate::diagnostic::Diagnostic;

impl Parser<'_> {
    /// Reads any doc comments, and marks their tokens so that they are no part of a formula's text.
    pub fn caption(&mut self) -> Caption {
        let mut words = Vec::new();
        while self.is("#")
            && self.is_ahead(1, "[")
            && self.is_ahead(2, "doc")
            && let Some(line) = self.peek(4).and_then(|text| text.string.clone())
        {
            let start = self.position as usize;
            self.skip();
            self.skip();
            self.source.tokens[start..self.position as usize]
                .iter_mut()
                .for_each(|token| token.is_comment = true);
            words.extend(line.split_whitespace().map(String::from));
        }
        (!words.is_empty()).then(|| words.join(" ").into())
    }

    pub fn starts_let(&self) -> bool {
        self.is("let") && self.is_word_ahead(1) && (!self.in_string() || self.is_ahead(2, "=="))
    }

    pub fn let_name(&mut self) -> Parse<Name> {
        self.skip();
        self.refuse_mut();
        self.name("a name")
    }

    /// Reads the `=` after a `let`'s name.
    pub fn let_sign(&mut self, name: &Name) -> Parse<()> {
        if self.is(":") {
            return Err(Diagnostic::error(self.here(), "a `let` is kept exact, and takes no type")
                .help(format!("write `let {} = …;`", name.text)));
        }
        // A string's `=` is read as a spreadsheet's, which compares.
        self.expect(if self.in_string() { "==" } else { "=" })
    }

    /// Any `let`s, and then the formula that they lead to.
    pub fn block(&mut self) -> Parse<Expr> {
        let (start, mut lets) = (self.position, Vec::new());
        loop {
            let caption = self.caption();
            if !self.starts_let() {
                break;
            }
            let name = self.let_name()?;
            self.let_sign(&name)?;
            lets.push(Let { caption, name, value: self.inner_formula()? });
            if !self.eat(";") {
                return Err(self.expected_after_formula("`;`"));
            }
        }
        let value = self.inner_formula()?;
        if self.is(";") && self.peek(1).is_none() {
            return Err(Diagnostic::error(self.here(), "a block ends in its value, with no `;`")
                .help("remove this `;`"));
        }
        Ok(match lets.is_empty() {
            true => value,
            false => Expr { span: self.since(start), kind: ExprKind::Block(lets, Box::new(value)) },
        })
    }

    /// A rule's own braces are a pipeline if they parse as one, and otherwise a block.
    pub fn braced_body(&mut self) -> Parse<Body> {
        let (start, tokens, errors) = (self.position, self.source.tokens.len(), self.errors.len());
        let rewind = |parser: &mut Self| {
            parser.position = start;
            parser.source.tokens.truncate(tokens);
            parser.errors.truncate(errors);
        };
        let pipeline = |parser: &mut Self| {
            parser.inside("{", |parser| Ok(Body::Pipeline(parser.statements())))
        };
        let first_try = pipeline(self);
        if self.errors.len() == errors {
            return first_try;
        }
        rewind(self);
        let is_meant_as_block = !self.holds_pipeline() && self.ends_in_value(start);
        rewind(self);
        match self.inside("{", Self::block) {
            Err(_) if !is_meant_as_block => {
                rewind(self);
                pipeline(self)
            }
            block => block.map(Body::Formula),
        }
    }

    /// Whether the braces at `start` hold just `let`s and one more thing, with no `;` after it.
    fn ends_in_value(&mut self, start: u32) -> bool {
        self.position = start;
        let read = self.inside("{", |parser| {
            loop {
                parser.caption();
                let is_let = parser.starts_let();
                parser.skip_until(|parser| parser.is(";"));
                if !(is_let && parser.eat(";")) {
                    return Ok(());
                }
            }
        });
        read.is_ok()
    }
}
