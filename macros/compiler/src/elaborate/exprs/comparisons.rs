//! Comparisons, and the spellings of them that would silently mean something else.

use super::enums::EnumOperand;
use super::options::is_none;
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Expected, Shape, Term};
use crate::model::{Kind, ListForm, NodeId, Op, Question, Type};
use crate::number::{Ratio, Relation};
use crate::syntax::{Expr, ExprKind, Operator};

impl Context<'_> {
    pub fn comparison(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Built<NodeId> {
        let span = left.span.to(right.span);
        if self.can_only_be_variant(left) && !self.can_only_be_variant(right) {
            return self.comparison_of(right, relation.mirrored(), left, span);
        }
        self.comparison_of(left, relation, right, span)
    }

    fn comparison_of(
        &mut self,
        left: &Expr,
        relation: Relation,
        right: &Expr,
        span: Span,
    ) -> Built<NodeId> {
        let Ok(a) = self.term(left) else {
            // Beside an unknown name, a variant would look like a second one.
            return if self.can_only_be_variant(right) {
                Err(Reported)
            } else {
                self.term(right).and(Err(Reported))
            };
        };
        let a = self.by_value(a);
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        let same = match &a.shape {
            Shape::Opaque(Type::Enum(rust)) => match self.enum_operand(right, rust)? {
                EnumOperand::Value(b) if !b.is_enum() => {
                    return self.as_number(a).and(Err(Reported));
                }
                _ if !is_equality => return self.unordered(&a, span),
                operand => self.is_same_variant(&a, operand, span),
            },
            _ if is_equality
                && is_none(right)
                && let Some(list) =
                    self.as_list(&a).filter(|list| list.list.form == ListForm::Option) =>
            {
                let (length, zero) = (self.length(&list), self.graph.whole(0));
                self.graph.compare(length, Relation::Equal, zero)
            }
            _ => {
                let b = self.term_for(right, Expected::like(&a));
                let is_comparable = a.scalar().is_some() || a.is_optional();
                let a = if is_comparable { Ok(a) } else { self.as_number(a) };
                return self.compared(a?, relation, b?);
            }
        };
        Ok(if relation == Relation::Equal { same } else { self.graph.not(same) })
    }

    /// Compares two numbers, bools, keys or `Option`s.
    pub fn compared(&mut self, a: Term, relation: Relation, b: Term) -> Built<NodeId> {
        let span =
            Span { first: a.span.first.min(b.span.first), last: a.span.last.max(b.span.last) };
        let same = match a.shape {
            Shape::Key(key) => {
                let b = self.as_key(&b, key)?;
                return Ok(self.graph.compare(a.node, relation, b));
            }
            Shape::Optional(_) if matches!(relation, Relation::Equal | Relation::Unequal) => {
                self.are_equal_options(&a, &b)?
            }
            _ if a.kind == Kind::Bool => {
                let b = self.report(b.expect_condition(self.source))?;
                if !matches!(relation, Relation::Equal | Relation::Unequal) {
                    return self.unordered(&a, span);
                }
                let not_b = self.graph.not(b);
                self.graph.select(a.node, b, not_b)
            }
            _ => {
                let (a, b) = (self.as_number(a), self.as_number(b));
                let (a, b) = (a?, b?);
                let left = self.as_compared_with(&a, &b)?;
                let right = self.as_compared_with(&b, &a)?;
                if a.kind.max(b.kind) != Kind::Whole {
                    self.magnify(a.dropped.or(b.dropped), "compared with a fraction");
                }
                return Ok(self.graph.compare(left, relation, right));
            }
        };
        Ok(if relation == Relation::Equal { same } else { self.graph.not(same) })
    }

    fn unordered(&mut self, term: &Term, span: Span) -> Built<NodeId> {
        let message =
            format!("`{}` is {}, which has no order", self.text(term.span), term.describe());
        self.fail(Diagnostic::error(span, message).help("compare it with `==` or `!=`"))
    }

    /// What `term` means beside `other`: a percentage beside a pool is a percentage of its upper bound.
    pub fn as_compared_with(&mut self, term: &Term, other: &Term) -> Built<NodeId> {
        let constant_fraction =
            self.graph.exact_constant(term.node).filter(|_| term.kind == Kind::Fraction);
        let cap_help = |cx: &Self| {
            let pool = cx.text(other.span);
            let (owner, name) = pool.split_at(pool.rfind('.').map_or(0, |dot| dot + 1));
            let cap = match other.shape {
                Shape::Pool(_, Some(written)) => cx.source.grouped(written),
                _ => format!("max_{}", last_word(name)),
            };
            format!("say what it is a share of, as in `{} of {owner}{cap}`", cx.text(term.span))
        };
        let error = match (&other.shape, other.kind) {
            (&Shape::WholeQuotient(a, b), _) if constant_fraction.is_some() => {
                let message = format!(
                    "`{}` drops its fraction before it is compared with `{}`",
                    self.text(a.to(b)),
                    self.text(term.span)
                );
                Diagnostic::error(a.to(b), message).help(format!(
                    "write `ratio({}, {})`",
                    self.ungrouped(a),
                    self.ungrouped(b)
                ))
            }
            _ if !term.is_percentage() || self.is_constant(other) => return Ok(term.node),
            (&Shape::Pool(cap, _), Kind::Whole) => {
                return Ok(self.graph.binary(Op::Mul, term.node, cap));
            }
            (Shape::Pool(..), _) => {
                let message = format!(
                    "`{}` could be a plain number or a share of the upper bound of `{}`",
                    self.text(term.span),
                    self.text(other.span)
                );
                Diagnostic::error(term.span, message)
                    .help(cap_help(self))
                    .help("or write it as a decimal, without `%`")
            }
            (_, Kind::Whole) => {
                let amount = constant_fraction.map_or("a fraction".into(), Ratio::to_string);
                let message = format!(
                    "`{}` here is just {amount}, since `{}` is not a pool",
                    self.text(term.span),
                    self.text(other.span)
                );
                Diagnostic::error(term.span, message)
                    .note("a pool has an upper bound that names a field, stat or parameter: `health: i32 in 0..=max_health`")
                    .help(cap_help(self))
            }
            _ => return Ok(term.node),
        };
        self.fail(error)
    }

    /// A condition that decides something, and so should be able to go both ways.
    pub fn deciding_condition(&mut self, expr: &Expr, may_always_hold: bool) -> Built<NodeId> {
        const MOST_PARTS: usize = 16;
        let condition = self.condition(expr)?;
        if self.graph.constant(condition).is_some() {
            return Ok(condition);
        }
        let mut parts = Vec::new();
        if let ExprKind::Chain(first, rest) = &expr.bare().kind
            && rest.len() < MOST_PARTS
            && matches!(rest.first(), Some((Operator::And | Operator::Or, _)))
        {
            for part in [&**first].into_iter().chain(rest.iter().map(|(_, part)| part)) {
                parts.extend(self.quietly(|cx| cx.condition(part)).map(|node| (part.span, node)));
            }
        }
        self.check(expr.span, condition, Question::Varies { may_always_hold, parts });
        Ok(condition)
    }
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .find(|word| !word.is_empty())
        .unwrap_or("value")
}
