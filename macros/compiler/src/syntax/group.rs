//! `group name: type = fold from start;`

use super::ast::{Aggregate, Expr, ExprKind, Group, Name, Preamble};
use super::parser::{Parse, Parser};
use crate::diagnostic::{Diagnostic, quoted_list};

/// The fold and the start.
type Definition = (Aggregate<Name>, Option<Expr>);

impl Parser<'_> {
    pub fn starts_group(&self) -> bool {
        self.is("group") && self.is_word_ahead(1)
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
        let (fold, start) = self.recover(definition).unwrap_or_else(|| {
            self.skip_until(|parser| parser.is(";") || parser.starts_item());
            (Aggregate::Sum, Some(Expr { span: input.name.span, kind: ExprKind::Invalid }))
        });
        Ok(Group { preamble, key, input, span: self.since(first), fold, start })
    }

    fn definition(&mut self) -> Parse<Definition> {
        if !self.eat("=") {
            return Err(self.expected("`=`").help("say how its amounts combine, as in `= sum;`"));
        }
        let fold = self.folding()?;
        let start = self.eat("from").then(|| self.formula()).transpose()?;
        if self.is(";") {
            Ok((fold, start))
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
