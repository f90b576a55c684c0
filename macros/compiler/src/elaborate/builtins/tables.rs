//! The curves that take a table.

use super::call::Call;
use super::spreadsheets::TableForm;
use crate::diagnostic::Diagnostic;
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::Term;
use crate::model::{Kind, NodeId, Op};
use crate::number::{Ratio, Relation, Value};
use crate::syntax::{Expr, ExprKind, Row};

impl Context<'_> {
    /// The rows of a curve's second argument.
    fn rows<'e>(&mut self, call: &Call<'e>, has_keys: bool) -> Built<&'e [Row]> {
        let table = call.required(1)?;
        let example = if has_keys { "[1 => 10, 5 => 20]" } else { "[4, 8, 15]" };
        let usage = format!("`{}` takes a table such as `{example}`", call.name);
        let error = match &table.bare().kind {
            ExprKind::Table(rows) if rows.is_empty() => {
                Diagnostic::error(table.span, "this table is empty")
            }
            ExprKind::Table(rows) => match rows.iter().find(|row| row.key.is_some() != has_keys) {
                None => return Ok(rows),
                Some(Row { key: Some(key), .. }) => {
                    Diagnostic::error(key.span, "this table takes no keys")
                }
                Some(row) => Diagnostic::error(row.value.span, "this row has no key"),
            },
            _ => Diagnostic::error(
                table.span,
                format!("expected a table, found `{}`", self.text(table.span)),
            ),
        };
        self.fail(error.help(usage))
    }

    pub fn refuse_percentage_as_key(&mut self, key: &Term, x: &Term) -> Built<()> {
        if !key.is_percentage() || self.as_compared_with(key, x)? == key.node {
            return Ok(());
        }
        let pool = self.text(x.span);
        self.fail(
            Diagnostic::error(
                key.span,
                format!("a key is a constant, so it cannot be a share of `{pool}`"),
            )
            .help(format!("look up the share itself, as in `ratio({pool}, max(cap, 1))`")),
        )
    }

    fn key(&mut self, expr: &Expr, x: &Built<Term>) -> Built<Ratio> {
        // A key stays exact even where a literal of its size would become the user's number type.
        let widens = std::mem::take(&mut self.graph.widens);
        let key = self.number(expr);
        self.graph.widens = widens;
        let key = key?;
        if let Ok(x) = x {
            self.refuse_percentage_as_key(&key, x)?;
        }
        match self.constant(&key, "a key")? {
            Value::Exact(key) => Ok(key),
            _ => {
                self.fail(Diagnostic::error(key.span, "a key must be an exact number, not a float"))
            }
        }
    }

    /// The input, keys and values of a curve with a keyed table.
    fn keyed(&mut self, call: &Call<'_>) -> Built<(Term, Vec<Ratio>, Vec<Built<Term>>)> {
        let x = self.number(call.required(0)?);
        if let Some(table) = self.spreadsheet(call, 1, TableForm::Keyed)? {
            let (x, span) = (x?, call.required(1)?.span);
            let keys = self.file_keys(&table, &x, span)?;
            return Ok((x, keys, self.cells(&table, span)));
        }
        let rows = self.rows(call, true)?;
        let values =
            rows.iter().map(|row| self.term_for(&row.value, call.expected)).collect::<Vec<_>>();
        let mut keys = Vec::with_capacity(rows.len());
        for expr in rows.iter().filter_map(|row| row.key.as_ref()) {
            let key = self.key(expr, &x)?;
            match keys.last() {
                Some(last) if *last == key => {
                    return self.fail(
                        Diagnostic::error(expr.span, format!("the key {key} is repeated"))
                            .help("remove one of the two rows"),
                    );
                }
                Some(last) if *last > key => {
                    return self.fail(
                        Diagnostic::error(expr.span, format!("the key {key} comes after {last}"))
                            .help("put the rows in ascending order"),
                    );
                }
                _ => keys.push(key),
            }
        }
        Ok((x?, keys, values))
    }

    pub fn picked(&mut self, index: NodeId, values: Vec<Built<Term>>) -> Built<Term> {
        self.choose(values, &|graph, nodes| graph.pick(index, nodes))
    }

    pub fn custom(&mut self, call: &Call<'_>) -> Built<Term> {
        let (x, keys, values) = self.keyed(call)?;
        let passed = self.graph.rank(x.node, &keys[..keys.len() - 1], true);
        self.picked(passed, values)
    }

    pub fn below(&mut self, call: &Call<'_>, position: usize) -> Built<Term> {
        match call.given(position) {
            Some(below) => self.term_for(below, call.expected),
            None => Ok(self.whole(0, call.span)),
        }
    }

    pub fn thresholds(&mut self, call: &Call<'_>) -> Built<Term> {
        let below = self.below(call, 2);
        let (x, keys, mut values) = self.keyed(call)?;
        let below = match values.iter().flatten().next() {
            _ if call.given(2).is_some() => below,
            Some(first) if first.is_optional() => Ok(self.none(call.span)),
            Some(first) if first.key().is_some() => self.fail(
                Diagnostic::error(call.span, "this needs a variant for inputs below its first key")
                    .help(format!("add `below: {}`", self.text(first.span))),
            ),
            _ => below,
        };
        values.insert(0, below);
        let reached = self.graph.rank(x.node, &keys, false);
        self.picked(reached, values)
    }

    pub fn lookup(&mut self, call: &Call<'_>) -> Built<Term> {
        let index = self.whole_number(call.required(0)?, "an index");
        let values = match self.spreadsheet(call, 1, TableForm::List)? {
            Some(table) => self.cells(&table, call.required(1)?.span),
            None => self
                .rows(call, false)?
                .iter()
                .map(|row| self.term_for(&row.value, call.expected))
                .collect(),
        };
        let first = self.graph.whole(0);
        let last = self.graph.whole(values.len() as i128 - 1);
        let clamped = self.graph.clamp(index?.node, Some(first), Some(last));
        self.picked(clamped, values)
    }

    /// `value + rise × (x − key) / run` from the last point reached. The last point has no rise.
    pub fn interpolate(&mut self, call: &Call<'_>) -> Built<Term> {
        let (x, keys, values) = self.keyed(call)?;
        let values = values.into_iter().map(|value| self.as_number(value?)).collect::<Vec<_>>();
        let (values, result) = self.alternatives(values)?;
        let starts = keys.iter().map(|key| self.graph.exact(key.clone())).collect::<Vec<_>>();
        let clamped = self.graph.clamp(x.node, starts.first().copied(), starts.last().copied());
        let point = self.graph.rank(x.node, &keys[1..], false);

        let mut differences = |nodes: &[NodeId], last| -> Vec<NodeId> {
            let last = self.graph.whole(last);
            nodes
                .windows(2)
                .map(|pair| self.graph.binary(Op::Sub, pair[1], pair[0]))
                .chain([last])
                .collect()
        };
        let rises = differences(&values, 0);
        let runs = differences(&starts, 1);
        let value = self.graph.pick(point, &values);
        let start = self.graph.pick(point, &starts);
        let along = self.graph.binary(Op::Sub, clamped, start);
        let kind = result.kind.max(x.kind).max(Kind::Fraction);
        if kind.is_float() {
            let rise = self.graph.pick(point, &rises);
            let run = self.graph.pick(point, &runs);
            let share = self.graph.binary(Op::Div, along, run);
            let gain = self.graph.binary(Op::Mul, rise, share);
            return Ok(Term::plain(self.graph.binary(Op::Add, value, gain), kind, call.span));
        }
        let slopes = rises
            .iter()
            .zip(runs)
            .map(|(&rise, run)| self.graph.binary(Op::Div, rise, run))
            .collect::<Vec<_>>();
        let slope = self.graph.pick(point, &slopes);
        let gain = self.graph.binary(Op::Mul, slope, along);
        let line = self.graph.binary(Op::Add, value, gain);

        // Ranges cannot see that the line stays between its points, so say so.
        let mut node = line;
        for (op, relation) in [(Op::Min, Relation::AtLeast), (Op::Max, Relation::AtMost)] {
            let extreme = values.iter().copied().reduce(|a, b| self.graph.binary(op.clone(), a, b));
            node = self.graph.assume(node, relation, extreme.ok_or(Reported)?);
        }
        Ok(Term { node, kind, ..result })
    }
}
