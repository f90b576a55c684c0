//! The functions that go over a range, a list or an enum.

use super::call::{BuiltIn, Call, function};
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Shape, Term};
use crate::model::{Access, Fold, Kind, NodeId, Op, Question};
use crate::number::Relation;
use crate::syntax::{Expr, ExprKind, Range};

pub static FOLDS: [BuiltIn; 5] = [
    function("sum", "range term", |cx, call| cx.fold(call, Fold::Sum)),
    function("product", "range term", |cx, call| cx.fold(call, Fold::Product)),
    function("count", "range condition?", |cx, call| {
        Ok(Term::plain(cx.count(call, true)?, Kind::Whole, call.span))
    }),
    function("any", "range condition", |cx, call| cx.has_count(call, true, Relation::Greater)),
    function("all", "range condition", |cx, call| cx.has_count(call, false, Relation::Equal)),
];

/// These take the place of the plain `min` and `max` where the first argument goes over something.
pub static EXTREMES: [BuiltIn; 2] = [
    function("min", "range term empty?", |cx, call| cx.extreme_over(call, Fold::Min)),
    function("max", "range term empty?", |cx, call| cx.extreme_over(call, Fold::Max)),
];

/// A loop that has been opened.
struct Loop {
    counter: NodeId,
    count: NodeId,
    item: Term,
    /// Whether the compiler limits its count. A list is as long as the game makes it.
    is_limited: bool,
}

impl Context<'_> {
    /// Builds the call's second argument with its variable in reach.
    fn each<T>(
        &mut self,
        call: &Call<'_>,
        build: impl FnOnce(&mut Self) -> Built<T>,
    ) -> Built<(Loop, T)> {
        let usage = format!("write `{0}(n in 1..=level, …)` or `{0}(item in items, …)`", call.name);
        let over = call.required(0)?;
        let (variable, opened) = match &over.kind {
            ExprKind::Over(variable, range) => {
                (variable, self.over_range(range, variable.span, &usage)?)
            }
            ExprKind::Each(variable, items) => {
                (variable, self.over_items(items, variable.span, &usage)?)
            }
            _ => {
                return self.fail(
                    Diagnostic::error(over.span, "expected a name and the range that it runs over")
                        .help(usage),
                );
            }
        };
        let outer_counts = self.term_counts.len();
        self.locals.push((variable.text.clone(), Ok(opened.item.clone())));
        self.term_counts.extend(opened.is_limited.then_some(opened.count));
        self.loops.push(opened.counter);
        let built = build(self);
        self.loops.pop();
        self.term_counts.truncate(outer_counts);
        self.locals.pop();
        Ok((opened, built?))
    }

    fn over_range(&mut self, range: &Range, variable: Span, usage: &str) -> Built<Loop> {
        let (Some(from), Some(to)) = (&range.lo, &range.hi) else {
            return self.fail(
                Diagnostic::error(range.span, "this range needs both of its ends").help(usage),
            );
        };
        let [from, to] = [from, to].map(|end| self.whole_number(end, "an end of this range"));
        let (from, to) = (from?.node, to?.node);
        let zero = self.graph.whole(0);
        let extra = self.graph.whole((!range.excludes_hi).into());
        let distance = self.graph.distance(from, to);
        let length = self.graph.binary(Op::Add, distance, extra);
        let count = self.graph.binary(Op::Max, length, zero);
        self.check(range.span, count, Question::IsFewEnough(self.term_counts.clone()));
        let counter = self.graph.counter(&[count]);
        let position = self.graph.binary(Op::Add, from, counter);
        let within = if range.excludes_hi { Relation::Less } else { Relation::AtMost };
        let item = Term::plain(self.graph.assume(position, within, to), Kind::Whole, variable);
        Ok(Loop { counter, count, item, is_limited: true })
    }

    fn over_items(&mut self, items: &Expr, variable: Span, usage: &str) -> Built<Loop> {
        if let Some(key) = self.enum_named(items)? {
            let count = self.graph.whole(key.count as i128);
            self.check(items.span, count, Question::IsFewEnough(self.term_counts.clone()));
            let counter = self.graph.counter(&[count]);
            return Ok(Loop {
                counter,
                count,
                item: Term::shaped(counter, Kind::Opaque, variable, Shape::Key(key)),
                is_limited: true,
            });
        }
        let items = self.term(items)?;
        let Some(list) = self.as_list(&items) else {
            let message = format!(
                "expected a range, a list or an enum, but `{}` is {}",
                self.text(items.span),
                self.described(&items)
            );
            return self.fail(Diagnostic::error(items.span, message).help(usage));
        };
        let count = self.length(&list);
        let counter = self.graph.counter(&[count]);
        Ok(Loop {
            counter,
            count,
            item: self.list_item(&list, Access::Item, counter, variable),
            is_limited: false,
        })
    }

    fn fold(&mut self, call: &Call<'_>, fold: Fold) -> Built<Term> {
        let (opened, term) = self.each(call, |cx| cx.number(call.required(1)?))?;
        if fold == Fold::Product {
            self.magnify(term.dropped, "multiplied");
        }
        let total = Term::plain(
            self.graph.fold_over(fold, opened.counter, term.node),
            term.kind,
            call.span,
        );
        Ok(Term { dropped: term.dropped.filter(|_| fold == Fold::Sum), ..total })
    }

    /// How many times the condition is `truth`.
    fn count(&mut self, call: &Call<'_>, truth: bool) -> Built<NodeId> {
        let (opened, condition) =
            self.each(call, |cx| call.given(1).map(|test| cx.condition(test)).transpose())?;
        let Some(condition) = condition else { return Ok(opened.count) };
        let counted = if truth { condition } else { self.graph.not(condition) };
        Ok(self.graph.count_over(opened.counter, counted))
    }

    fn has_count(&mut self, call: &Call<'_>, truth: bool, to_zero: Relation) -> Built<Term> {
        let (count, zero) = (self.count(call, truth)?, self.graph.whole(0));
        Ok(Term::plain(self.graph.compare(count, to_zero, zero), Kind::Bool, call.span))
    }

    fn extreme_over(&mut self, call: &Call<'_>, fold: Fold) -> Built<Term> {
        let empty = call.given(2).map(|empty| self.number(empty));
        let (opened, term) = self.each(call, |cx| cx.number(call.required(1)?))?;
        let node = self.graph.fold_over(fold, opened.counter, term.node);
        let zero = self.graph.whole(0);
        let has_terms = self.graph.compare(opened.count, Relation::Greater, zero);
        let values = match empty {
            Some(empty) => vec![Ok(Term { node, ..term }), empty],
            None if self.graph.truth(has_terms) == Some(true) => vec![Ok(Term { node, ..term })],
            None => {
                let over = self.text(call.given(0).ok_or(Reported)?.span);
                return self.fail(
                    Diagnostic::error(
                        call.span,
                        format!(
                            "`{}` needs a value for when `{over}` has nothing to go over",
                            call.name
                        ),
                    )
                    .help("add `empty: 0`, or whatever fits"),
                );
            }
        };
        self.choose(values, &|graph, nodes| graph.first_that_holds(&[has_terms], nodes))
    }
}
