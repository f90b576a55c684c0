//! `csv(…)` where a curve takes a table, and the two-way table `grid`.

use super::call::Call;
use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::elaborate::context::{Built, Context};
use crate::elaborate::data::FileCall;
use crate::files::{Columns, Empty, Format, Numeral, Request, Table};
use crate::kinds::{Shape, Term};
use crate::model::{Kind, Op};
use crate::number::{Ratio, Relation, Value};
use crate::syntax::{Digest, Expr, ExprKind};

/// What a curve wants of its file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableForm {
    List,
    Keyed,
    Grid,
}

impl Context<'_> {
    fn meaning_of_empty(&mut self, expr: &Expr) -> Built<Empty> {
        if matches!(&expr.bare().kind, ExprKind::Quoted(word) if &*word.text == "skip") {
            return Ok(Empty::Skip);
        }
        let term = self.number(expr)?;
        match self.constant(&term, "`empty`")? {
            Value::Exact(value) => {
                Ok(Empty::Means(Numeral { value, is_percentage: term.is_percentage() }))
            }
            _ => self
                .fail(Diagnostic::error(expr.span, "`empty` must be an exact number, not a float")),
        }
    }

    /// `None` unless the curve's table, its argument at `position`, is a file.
    pub fn spreadsheet(
        &mut self,
        call: &Call<'_>,
        position: usize,
        form: TableForm,
    ) -> Built<Option<Table>> {
        let table = call.required(position)?.bare();
        let ExprKind::Call(name, arguments) = &table.kind else { return Ok(None) };
        if !(&*name.text == "csv" || name.in_string && name.text.eq_ignore_ascii_case("csv")) {
            return Ok(None);
        }
        let own = [
            ("key", form != TableForm::List),
            ("value", form != TableForm::Grid),
            ("decimal", false),
            ("empty", false),
        ];
        let given = self.report(FileCall::new(
            Format::Csv,
            name,
            arguments,
            &own,
            table.span,
            self.source,
        ))?;
        let file = &given.file;
        let key = self.report(given.text("key"))?;
        let value = self.report(given.text("value"))?.map(|value| value.text).unwrap_or_default();
        if let (Some(key), TableForm::List) = (&key, form) {
            return self.fail(
                Diagnostic::error(key.span, "`lookup` counts rows from 0, so it takes no `key`")
                    .help("remove it, or read the table with `thresholds`"),
            );
        }
        let request = Request {
            key: key.as_ref().map(|key| &*key.text),
            columns: if form == TableForm::Grid {
                Columns::Numbered(&value)
            } else {
                Columns::Named(&value)
            },
            mark: given.mark,
            layout: &given.layout,
            empty: given.get("empty").map(|empty| self.meaning_of_empty(empty)).transpose()?,
        };
        let mut read = match self.files.table(&file.text, &request) {
            Ok(read) => read,
            Err(error) => return self.fail(error.diagnostic(&file.text, file.span)),
        };
        if let Some(doubt) = read.doubt.take().filter(|_| self.is_strict()) {
            self.diagnostics.push(Diagnostic {
                lint: Some(Lint::DoubtfulRow),
                ..doubt.diagnostic(&file.text, file.span)
            });
        }
        let numbers = read
            .keys
            .iter()
            .chain(&read.values)
            .map(|numeral| &numeral.value)
            .chain(&read.column_keys);
        let start =
            Digest::default().text(&file.text).text(request.key.unwrap_or_default()).text(&value);
        let is_whole = read.values.iter().all(Numeral::is_whole);
        let digest = numbers.fold(start, Digest::number).text(if is_whole { "" } else { "." });
        if !self.program.digests.contains(&digest) {
            self.program.digests.push(digest);
        }
        Ok(Some(read))
    }

    pub fn cell(&mut self, numeral: &Numeral, span: Span) -> Term {
        Term {
            node: self.graph.exact(numeral.value.clone()),
            kind: if numeral.is_whole() { Kind::Whole } else { Kind::Fraction },
            span,
            shape: if numeral.is_percentage {
                Shape::Percentage { is_bare: true }
            } else {
                Shape::Literal
            },
            dropped: None,
        }
    }

    pub fn cells(&mut self, table: &Table, span: Span) -> Vec<Built<Term>> {
        table.values.iter().map(|value| Ok(self.cell(value, span))).collect()
    }

    pub fn file_keys(&mut self, table: &Table, x: &Term, span: Span) -> Built<Vec<Ratio>> {
        if let Some(percentage) = table.keys.iter().find(|key| key.is_percentage) {
            let key = self.cell(percentage, span);
            self.refuse_percentage_as_key(&key, x)?;
        }
        Ok(table.keys.iter().map(|key| key.value.clone()).collect())
    }

    /// Builds `grid`, which is `thresholds` in two directions.
    pub fn grid(&mut self, call: &Call<'_>) -> Built<Term> {
        let [row, column] = [0, 1].map(|position| self.number(call.required(position)?));
        let below = self.below(call, 3);
        let span = call.required(2)?.span;
        let Some(table) = self.spreadsheet(call, 2, TableForm::Grid)? else {
            return self.fail(
                Diagnostic::error(span, "`grid` takes its table from a file")
                    .help("write `csv(\"slots.csv\", key: \"level\")`"),
            );
        };
        let (row, column) = (row?, column?);
        let row_keys = self.file_keys(&table, &row, span)?;
        let [(down, has_row), (across, has_column)] =
            [(row, &row_keys), (column, &table.column_keys)].map(|(x, keys)| {
                let first = self.graph.exact(keys[0].clone());
                (
                    self.graph.rank(x.node, &keys[1..], false),
                    self.graph.compare(x.node, Relation::AtLeast, first),
                )
            });
        let width = self.graph.whole(table.column_keys.len() as i128);
        let start = self.graph.binary(Op::Mul, down, width);
        let index = self.graph.binary(Op::Add, start, across);
        let cells = self.cells(&table, span);
        let cell = self.picked(index, cells);
        let (nodes, result) = self.alternatives(vec![cell, below])?;
        let is_inside = self.graph.and(has_row, has_column);
        Ok(Term { node: self.graph.select(is_inside, nodes[0], nodes[1]), ..result })
    }
}
