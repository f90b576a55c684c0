//! Operators, branches, tables and series: docs/language.md.

use std::cmp::Ordering;

use super::Frame;
use super::draws::is_kept;
use crate::exact::Rounding;
use crate::input::Input;
use crate::tree::{Formula, Node, Pattern, Series, Table, Term};
use crate::types::Type;
use crate::value::{Kind, Value};

impl Frame<'_> {
    pub fn holds(&mut self, condition: &Term) -> bool {
        self.value(condition).is_true()
    }

    pub(super) fn optional(&mut self, formula: &Option<Formula>) -> Option<Value> {
        formula.as_ref().map(|formula| self.value(formula))
    }

    pub fn value(&mut self, term: &Term) -> Value {
        if is_kept(term) { self.kept(term) } else { self.worked_out(term) }
    }

    pub(super) fn worked_out(&mut self, term: &Term) -> Value {
        let value = match &term.node {
            Node::Literal(_, value) => value.clone(),
            Node::Read(input) => self.read(input),
            Node::Index(list, index) => self.index(list, index),
            Node::Let(_, formula) | Node::Block(_, formula) => self.value(formula),
            Node::Counter(depth) | Node::Item(depth, _) => self.items[*depth].clone(),
            Node::Stage(stage) => self.stage(stage),
            Node::Member(sheet, member) => self.member(sheet, member),
            Node::Column(row, column) => self.column(row, column),
            Node::Total(total) => self.total(total),
            Node::Own => Value::Sheet(self.sheet.fields.into()),
            Node::Variants(keys) => {
                Value::List((0..keys.variants.len()).map(Value::whole).collect())
            }
            Node::Fold(fold) => self.fold(fold),
            Node::Optional(held) => self.optional(held).unwrap_or(Value::Absent),
            Node::Unwrap(unwrap) => self.unwrap(unwrap),
            Node::Method(subject, name, given) => self.method(subject, name, given),
            Node::Stepped(name, x, step) => self.stepped(term, name, x, step),
            Node::Binary("^", base, exponent)
                if exponent.kind == Kind::Fraction && exponent.literal().is_some() =>
            {
                self.value(base).constant_power(self.value(exponent))
            }
            Node::Unary("!", inner) => Value::whole(!self.holds(inner)),
            Node::Unary(_, inner) => -self.value(inner),
            Node::Binary("&&", left, right) => Value::whole(self.holds(left) && self.holds(right)),
            Node::Binary("||", left, right) => Value::whole(self.holds(left) || self.holds(right)),
            Node::Binary(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.binary(term, left, operator, right)
            }
            Node::Share(pool, share) => self.value(share) * self.upper_bound(pool),
            Node::If(condition, then, otherwise) => {
                let taken = if self.holds(condition) { then } else { otherwise };
                self.value(taken)
            }
            Node::Match(subject, arms) => {
                let taken = self.arm(subject, arms);
                self.value(taken)
            }
            Node::Function(name, arguments) => self.function(term, name, arguments),
            Node::Curve(name, arguments) => self.curve(term, name, arguments),
            Node::Table(table) => self.table(table),
            Node::Series(series) => self.series(series),
            Node::Call(call) => self.call(call),
            Node::Asked(call, question, label) => {
                let times = self.enter(call).times_of_label(call.rule.statements(), label);
                if *question == "times" { times } else { Value::whole(times.is_true()) }
            }
            Node::Tunable(tunable) => self.value(&tunable.value),
            Node::Roll(roll) => self.roll(roll),
            Node::Average(dice) => self.average(dice),
            // The game's `CAP` is 500, and its range ends here.
            Node::ExternConst => Value::whole(100),
        };
        value.meeting(term.kind)
    }

    /// A field's saturates as a stat does, and a parameter's does not.
    fn upper_bound(&mut self, pool: &Input) -> Value {
        let bound = self.optional(&pool.high).unwrap();
        match pool.ty {
            _ if !pool.is_field => bound,
            Type::Unsigned(64) => pool.ty.converted(&bound),
            _ => Type::Signed(64).converted(&bound),
        }
    }

    fn binary(&mut self, term: &Term, left: Value, operator: &str, right: Value) -> Value {
        match operator {
            "+" => left + right,
            "-" => left - right,
            "*" | "of" => left * right,
            "/" if term.kind == Kind::Whole => self.round(term, left / right, Rounding::TowardZero),
            "/" => left / right,
            "%" if term.kind == Kind::Single => Value::Single(left.to_f32() % right.to_f32()),
            "%" if term.kind == Kind::Double => Value::Double(left.to_f64() % right.to_f64()),
            "%" => {
                left.clone() - self.round(term, left / right.clone(), Rounding::TowardZero) * right
            }
            "^" if term.kind.is_exact() => left.exact_power(right),
            "^" => left.float_power(right),
            _ => Value::whole(match self.order(term, 0, &left, &right) {
                Some(Ordering::Less) => ["<", "<=", "!="].contains(&operator),
                Some(Ordering::Equal) => ["<=", "==", ">="].contains(&operator),
                Some(Ordering::Greater) => [">", ">=", "!="].contains(&operator),
                None => operator == "!=",
            }),
        }
    }

    /// Rounds, and notes the outcome.
    pub(super) fn round<T>(&mut self, place: &T, value: Value, rounding: Rounding) -> Value {
        let rounded = value.rounded(rounding);
        self.note(place, 0, rounded.to_i128());
        rounded
    }

    pub(super) fn arm<'t>(
        &mut self,
        subject: &Term,
        arms: &'t [(Vec<Pattern>, Formula)],
    ) -> &'t Term {
        let subject = self.value(subject);
        &arms.iter().find(|(patterns, _)| self.matches(&subject, patterns)).unwrap().1
    }

    fn matches(&mut self, subject: &Value, patterns: &[Pattern]) -> bool {
        let within = |pattern: &Pattern| {
            [Ordering::Less, Ordering::Greater].into_iter().enumerate().all(|(end, outside)| {
                pattern[end].is_none_or(|bound| {
                    self.order(pattern, end, subject, &Value::whole(bound)) != Some(outside)
                })
            })
        };
        patterns.is_empty() || patterns.iter().any(within)
    }

    fn table(&mut self, table: &Table) -> Value {
        let (x, rows) = (self.value(&table.x), &table.rows);
        let orders: Vec<_> =
            rows.iter().map(|row| self.order(row, 0, &x, row.0.literal().unwrap())).collect();
        let reached = orders.iter().rposition(|order| order.is_some_and(Ordering::is_ge));
        match (table.curve, reached) {
            ("custom", _) => {
                let within = orders.iter().position(|order| order.is_some_and(Ordering::is_le));
                self.value(&rows[within.unwrap_or(rows.len() - 1)].1)
            }
            ("thresholds", None) => self.optional(&table.below).unwrap_or(Value::whole(0)),
            ("interpolate", Some(row)) if row + 1 < rows.len() => {
                let [(x0, y0), (x1, y1)] =
                    [row, row + 1].map(|row| (self.value(&rows[row].0), self.value(&rows[row].1)));
                y0.clone() + (y1 - y0) * (x - x0.clone()) / (x1 - x0)
            }
            _ => self.value(&rows[reached.unwrap_or(0)].1),
        }
    }

    fn series(&mut self, series: &Series) -> Value {
        let [from, to] = [&series.from, &series.to].map(|end| self.value(end).to_i128());
        self.note(series, 0, to - from);
        let is_product = series.function == "product";
        let mut total = Value::whole(is_product);
        for counter in from..to + i128::from(series.is_inclusive) {
            let term = self.with_item(series.depth, Value::whole(counter), &series.term);
            total = if is_product { total * term } else { total + term };
        }

        total
    }
}
