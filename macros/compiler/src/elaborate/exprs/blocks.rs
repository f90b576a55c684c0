//! Blocks, and the `let`s in them and in pipelines.

use crate::elaborate::context::{Built, Context};
use crate::kinds::{Expected, Shape, Term};
use crate::model::{Line, LineKind};
use crate::syntax::{Caption, Expr, Let, Name};

impl Context<'_> {
    pub fn block(&mut self, lets: &[Let], value: &Expr, expected: Expected) -> Built<Term> {
        let outer_locals = self.locals.len();
        for Let { caption, name, value } in lets {
            let term = self.named(name, value, caption);
            self.locals.push((name.text.clone(), term));
        }
        let term = self.term_for(value, expected);
        let failed = self.locals.drain(outer_locals..).find_map(|(_, term)| term.err());
        failed.map_or(term, Err)
    }

    /// Behind a name, a value is no longer bare.
    pub fn named(&mut self, name: &Name, formula: &Expr, caption: &Caption) -> Built<Term> {
        let term = self.term(formula)?;
        if let Some(shown) = self.shown(&term).filter(|_| !term.is_enum()) {
            let line = Line::new(LineKind::Let, &name.text, format!("let {} = ", name.text))
                .captioned(caption);
            let line =
                Line { when: Some(self.narrowing.path_condition()), value: Some(shown), ..line };
            match caption {
                Some(_) => self.notes.script.lines.push(line),
                None => self.note_formula(line, formula.span),
            }
        }
        let shape = match term.shape {
            Shape::Literal | Shape::WholeQuotient(..) => Shape::Plain,
            Shape::Percentage { .. } => Shape::Percentage { is_bare: false },
            shape => shape,
        };
        Ok(Term { shape, ..term })
    }
}
