//! `group name: type = fold from start asking(inputs);`, and the lists that go with groups.

use super::ast::{Aggregate, Expr, ExprKind, Group, Impl, Input, Listed, Name, Preamble};
use super::parser::{Parse, Parser};
use crate::diagnostic::{Diagnostic, quoted_list};

/// The fold, the start, and what it asks for.
type Definition = (Aggregate<Name>, Option<Expr>, Vec<Input>);

impl Parser<'_> {
    pub fn starts_group(&self) -> bool {
        self.is("group") && self.is_word_ahead(1)
    }

    pub fn starts_list(&self) -> bool {
        let is_name =
            self.is_word_ahead(1) || self.peek(1).is_some_and(|token| token.string.is_some());
        self.is_any(&["readable", "tags", "additive"]) && (is_name || self.is_ahead(1, ";"))
    }

    /// `readable a, b(army);`, `tags Element, Delivery;` or `additive dodge, "two words";`
    pub fn name_list(&mut self, preamble: &Preamble, owner: &mut Impl) -> Parse<()> {
        let keyword = self.name("a keyword")?;
        if let Some(span) = preamble.visibility {
            self.errors.push(
                Diagnostic::error(span, format!("`{}` takes no visibility", keyword.text))
                    .help("remove it"),
            );
        }
        if self.is_in_enum {
            let message =
                format!("`{}` belongs in the `impl` of a sheet that holds modifiers", keyword.text);
            return Err(Diagnostic::error(keyword.span, message));
        }
        loop {
            match (&*keyword.text, self.peek(0).and_then(|token| token.string.clone())) {
                ("readable", _) => {
                    let name = self.name("the name of a field or stat")?;
                    let names = |parser: &mut Self| {
                        parser.list(|parser| parser.name("the name of a sheet that it takes"))
                    };
                    owner.readable.push(Listed {
                        name,
                        sheets: self.is("(").then(|| self.inside("(", names)).transpose()?,
                    });
                }
                ("tags", _) => owner.tags.push(self.name("the name of an enum")?),
                (_, Some(text)) => {
                    owner.additive.push(Name { text, span: self.here(), in_string: true });
                    self.skip();
                }
                (_, None) => owner.additive.push(self.name("the name of a bonus type")?),
            }
            let has_comma = self.eat(",");
            if self.eat(";") {
                return Ok(());
            } else if !has_comma {
                return Err(self.expected("`,` or `;`"));
            }
        }
    }

    pub fn group(&mut self, preamble: Preamble) -> Parse<Group> {
        self.skip();
        let name = self.name("the name of a group")?;
        let key = self
            .is("[")
            .then(|| self.inside("[", |parser| parser.name("the name of an enum")))
            .transpose()?;
        let input = self.typed(name)?;
        let first = self.position + 1;
        let definition = self.definition();
        // The group still exists, so that a use of it is not a second mistake.
        let (fold, start, asking) = self.recover(definition).unwrap_or_else(|| {
            self.skip_until(|parser| parser.is(";") || parser.starts_item());
            (
                Aggregate::Sum,
                Some(Expr { span: input.name.span, kind: ExprKind::Invalid }),
                Vec::new(),
            )
        });
        Ok(Group { preamble, key, input, span: self.since(first), fold, start, asking })
    }

    fn definition(&mut self) -> Parse<Definition> {
        if !self.eat("=") {
            return Err(self.expected("`=`").help("say how its amounts combine, as in `= sum;`"));
        }
        let fold = self.folding()?;
        let start = self.eat("from").then(|| self.formula()).transpose()?;
        let inputs =
            |parser: &mut Self| parser.list(|parser| parser.input("the name of a field or stat"));
        let asking = self.eat("asking").then(|| self.inside("(", inputs)).transpose()?;
        if self.is(";") {
            Ok((fold, start, asking.unwrap_or_default()))
        } else {
            Err(self.expected_after_formula("`from` or `;`"))
        }
    }

    fn folding(&mut self) -> Parse<Aggregate<Name>> {
        let keywords = Aggregate::ALL.map(|fold| fold.keyword());
        let word = self.name(&quoted_list(keywords, "or"))?;
        let Some(fold) = Aggregate::ALL.into_iter().find(|fold| fold.keyword() == &*word.text)
        else {
            return Err(Diagnostic::error(
                word.span,
                format!("a group cannot fold by `{}`", word.text),
            )
            .note(format!("the folds are {}", quoted_list(keywords, "and")))
            .suggest(&word.text, keywords));
        };
        if fold.weight().is_none() {
            return Ok(fold.with_weight(word));
        }
        if !self.is("(") {
            return Err(Diagnostic::error(
                word.span,
                format!("`{}` needs a weight for each rank", word.text),
            )
            .help(format!(
                "write `{}(falloff)`, where `falloff` is a progression over the rank, from 0",
                word.text
            )));
        }
        Ok(fold.with_weight(self.inside("(", |parser| parser.name("the name of a progression"))?))
    }
}
