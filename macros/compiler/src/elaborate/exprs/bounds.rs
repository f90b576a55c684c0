//! Declared ranges: building their bounds, and clamping a value to them.

use super::mistakes::import_of_key;
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Shape, Term};
use crate::limits::COMPILE_TIME_STEPS;
use crate::model::{Evaluator, Field, Kind, Limit, Literal, NodeId, Op, Scalar, Type};
use crate::number::{Interval, Relation, Value};
use crate::syntax::{Expr, Range};

impl Context<'_> {
    /// One end of a range on a value of type `scalar`.
    pub fn bound(&mut self, expr: &Expr, scalar: Scalar) -> Built<NodeId> {
        let term = match scalar {
            Scalar::Int(_) => self.whole_number(expr, &format!("a bound on `{scalar}`"))?,
            _ => self.number(expr)?,
        };
        self.fits(&term, scalar)?;
        Ok(match scalar {
            Scalar::Int(_) => term.node,
            _ => self.graph.store(term.node, scalar, None),
        })
    }

    /// A bound that must be known now.
    pub fn limit(&mut self, bound: Option<NodeId>, span: Span) -> Built<Limit> {
        match bound.map(|bound| self.computed(bound)) {
            None => Ok(Limit::Open),
            Some(Some(value)) => Ok(Limit::Constant(value)),
            Some(None) => self.not_computed(span),
        }
    }

    /// The graph folds single operations as it is built, but it leaves loops to be run.
    fn computed(&self, node: NodeId) -> Option<Value> {
        Evaluator::new(self.program, COMPILE_TIME_STEPS).evaluate(&self.graph, node, &[]).ok()
    }

    fn not_computed<T>(&mut self, span: Span) -> Built<T> {
        let message = format!("`{}` cannot be worked out at compile time", self.text(span));
        self.fail(
            Diagnostic::error(span, message)
                .note("it must be made of constants, with no zero divisor, and be within the range of an `f64`"),
        )
    }

    /// Refuses a constant that `scalar` cannot hold.
    fn fits(&mut self, term: &Term, scalar: Scalar) -> Built<()> {
        if let (Some(value), Some([lo, hi])) =
            (self.graph.exact_constant(term.node), scalar.limits())
        {
            let all = Interval::between(lo, hi);
            if !all.contains(value) {
                let message = format!("{value} does not fit in `{scalar}`, whose values are {all}");
                return self.fail(Diagnostic::error(term.span, message));
            }
        }
        Ok(())
    }

    /// The type that a range on `ty` bounds.
    pub fn ranged_type(&mut self, range: &Range, ty: &Type) -> Built<Scalar> {
        match ty.element() {
            Some(scalar) if scalar.is_number() => Ok(scalar),
            _ => {
                let name = self.program.type_name(ty);
                let error = Diagnostic::error(
                    range.span,
                    format!("only a number takes a range, and this is a `{name}`"),
                );
                self.fail(match import_of_key(&name) {
                    Some(help) => error.help(help),
                    None => error.note("type aliases are not followed"),
                })
            }
        }
    }

    pub fn bounds(&mut self, range: &Range, ty: &Type) -> Built<[Option<NodeId>; 2]> {
        let scalar = self.ranged_type(range, ty)?;
        let [lo, hi] = [&range.lo, &range.hi]
            .map(|end| end.as_ref().map(|end| self.bound(end, scalar)).transpose());
        self.uncrossed([lo?, hi?], range.span)
    }

    pub fn uncrossed(
        &mut self,
        bounds: [Option<NodeId>; 2],
        span: Span,
    ) -> Built<[Option<NodeId>; 2]> {
        let [Some(lo), Some(hi)] = bounds else { return Ok(bounds) };
        let crossed = self.graph.compare(lo, Relation::Greater, hi);
        match (self.graph.truth(crossed), self.graph.constant(lo), self.graph.constant(hi)) {
            (Some(true), Some(lo), Some(hi)) => self.fail(
                Diagnostic::error(
                    span,
                    format!("the lower bound {lo} is above the upper bound {hi}"),
                )
                .help("put the lower bound first"),
            ),
            _ => Ok(bounds),
        }
    }

    /// A value as it is stored, read within any bounds.
    pub fn hold(
        &mut self,
        stored: NodeId,
        ty: &Type,
        [lo, hi]: [Option<NodeId>; 2],
        span: Span,
    ) -> Term {
        let scalar = match *ty {
            Type::Scalar(scalar) if scalar.is_number() => scalar,
            Type::Optional(scalar) => return self.opened(stored, scalar, [lo, hi], span),
            Type::Array(..) | Type::List(_) => {
                return Term::shaped(
                    stored,
                    Kind::Opaque,
                    span,
                    Shape::Array(ty.clone(), [lo, hi]),
                );
            }
            _ => return Term::typed(stored, ty, span),
        };
        let moves = |bound: &NodeId| self.graph.constant(*bound).is_none();
        let shape = hi.filter(moves).map_or(Shape::Plain, |cap| Shape::Pool(cap, None));
        let may_leave_type = lo.iter().chain(&hi).any(moves);
        let clamped = self.graph.clamp(stored, lo, hi);
        let node = if may_leave_type { self.graph.saturate(clamped, scalar) } else { clamped };
        self.reads.stored.extend((node != stored).then_some((node, stored)));
        Term::shaped(node, scalar.kind(), span, shape)
    }

    /// `stored`, clamped to `limits`. Computed ones come from the sheet `owner`.
    pub fn within_limits(
        &mut self,
        stored: NodeId,
        ty: &Type,
        limits: &[Limit; 2],
        owner: Option<NodeId>,
        span: Span,
    ) -> Built<Term> {
        let kind = ty.element().map_or(Kind::Whole, Scalar::kind);
        let [lo, hi] = limits.each_ref().map(|limit| match limit {
            Limit::Open => Ok(None),
            Limit::Constant(value) => Ok(Some(self.graph.value(value.clone(), kind))),
            Limit::Computed(bound) => Ok(Some(self.invoke(bound, owner.as_slice(), span))),
            Limit::Error => Err(Reported),
        });
        Ok(self.hold(stored, ty, [lo?, hi?], span))
    }

    /// The second parameter, clamped to the range of one of the sheet's fields.
    pub fn clamp_as_field(&mut self, field: &Field, scalar: Scalar, span: Span) -> Built<NodeId> {
        let owner = self.own_sheet(span).node;
        let value = self.graph.add(Op::Parameter(1), &[], scalar.kind());
        Ok(self.within_limits(value, &Type::Scalar(scalar), &field.limits, Some(owner), span)?.node)
    }

    /// A number that is known now, as a value of type `scalar`.
    pub fn constant_of(&mut self, expr: &Expr, scalar: Scalar) -> Built<Value> {
        Ok(self.literal_of(expr, scalar)?.value)
    }

    pub fn literal_of(&mut self, expr: &Expr, scalar: Scalar) -> Built<Literal> {
        let mut term = match scalar {
            Scalar::Bool => Term::plain(self.condition(expr)?, Kind::Bool, expr.span),
            Scalar::Key(key) => Term::plain(self.key_of(expr, key)?, Kind::Whole, expr.span),
            _ => self.number(expr)?,
        };
        if let Some(value) = self.computed(term.node) {
            term.node = self.graph.add(Op::Const(value), &[], self.graph[term.node].kind);
        }
        let exact = self.graph.exact_constant(term.node);
        if matches!(scalar, Scalar::Int(_)) && exact.is_some_and(|value| !value.is_whole()) {
            self.as_whole(term.clone(), &format!("a value of type `{scalar}`"))?;
        }
        self.fits(&term, scalar)?;
        let stored = self.graph.store(term.node, scalar, None);
        let value = self
            .graph
            .constant(stored)
            .cloned()
            .map_or_else(|| self.not_computed(expr.span), Ok)?;
        Ok(Literal {
            scalar,
            value,
            is_percentage: term.is_percentage() && scalar == Scalar::Decimal,
        })
    }
}
