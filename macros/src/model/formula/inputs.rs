//! Reads parameters, fields and array items, each held to its declared range.

use std::rc::Rc;

use super::scope::{Built, Reported, Scope};
use super::term::{Shape, Term};
use crate::diagnostic::{Diagnostic, Span};
use crate::limits::NESTING;
use crate::model::names::Names;
use crate::model::program::{SheetMember, Symbol};
use crate::model::{
    Field, InputUse, Kind, Limit, Member, Mentioned, NodeId, Op, Scalar, SheetId, Type,
};
use crate::number::{Interval, Ratio, Relation, Value};
use crate::syntax::{Argument, Expr, ExprKind, Input, Name, Range};

#[derive(Clone)]
pub enum ParameterState {
    Waiting,
    /// Its range is being built, so a read of it is a cycle.
    Bounding,
    Held(Built<Term>),
}

impl ParameterState {
    pub fn is_lost(&self) -> bool {
        matches!(self, Self::Held(Err(_)))
    }
}

impl<'a> Scope<'a> {
    pub(super) fn hold_parameters(&mut self) {
        self.parameter_states = vec![ParameterState::Waiting; self.parameters.len()];
        self.notes.held_parameters = (0..self.parameters.len())
            .map(|index| self.held_parameter(index).map_or(0, |term| term.node))
            .collect();
    }

    fn declaration(&self, index: usize) -> Option<&'a Input> {
        self.declarations.get((index + self.declarations.len()).checked_sub(self.parameters.len())?)
    }

    fn held_parameter(&mut self, index: usize) -> Built<Term> {
        if let ParameterState::Held(term) = &self.parameter_states[index] {
            return term.clone();
        }
        self.parameter_states[index] = ParameterState::Bounding;
        let ty: Type = self.parameters[index].ty.clone();
        let stored: NodeId = self.graph.add(Op::Parameter(index), &[], ty.kind());
        let declaration: Option<&Input> = self.declaration(index);
        let span: Span = declaration.map(|input| input.name.span).unwrap_or_default();
        let held: Built<Term> = match declaration.and_then(|input| input.range.as_ref()) {
            Some(range) => {
                self.bounds(range, &ty).map(|bounds| self.hold(stored, &ty, bounds, span))
            }
            None => Ok(Term::typed(stored, &ty, span)),
        };
        self.parameter_states[index] = ParameterState::Held(held.clone());
        held
    }

    pub(super) fn read_parameter(&mut self, index: usize, name: &Name) -> Built<Term> {
        let waiting: usize = self
            .parameter_states
            .iter()
            .filter(|state| matches!(state, ParameterState::Bounding))
            .count();
        if matches!(self.parameter_states[index], ParameterState::Bounding) || waiting > NESTING {
            let message: String = format!("the range of `{}` depends on `{0}` itself", name.text);
            return self.fail(Diagnostic::error(name.span, message));
        }
        self.mention(name, Mentioned::Parameter(index));
        let term: Term = self.held_parameter(index)?;
        self.input(term, &self.parameters[index].ty.clone(), name.span)
    }

    /// Notes the read of a stored value, which must be of a type that formulas know.
    fn input(&mut self, term: Term, ty: &Type, span: Span) -> Built<Term> {
        match ty {
            Type::Scalar(scalar) => {
                self.notes.inputs.push(InputUse {
                    node: term.node,
                    span,
                    scalar: *scalar,
                    takes_range: true,
                });
            }
            Type::Other(name) => {
                let message: String =
                    format!("a formula cannot read `{}`, which is a `{name}`", self.text(span));
                return self.fail(Diagnostic::error(span, message).note(
                    "formulas read `i8` to `i64`, `u8` to `u64`, `f32`, `f64`, `bool`, `Decimal`, arrays of \
                     these by value, enums, and references to sheets",
                ));
            }
            _ => {}
        }
        Ok(term)
    }

    /// One end of a range on a value of type `scalar`.
    pub fn bound(&mut self, expr: &Expr, scalar: Scalar) -> Built<NodeId> {
        let term: Term = match scalar {
            Scalar::Int(_) => self.whole_number(expr, &format!("a bound of an `{scalar}`"))?,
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
        match bound.map(|bound| self.graph.constant(bound).cloned()) {
            None => Ok(Limit::Open),
            Some(Some(value)) => Ok(Limit::Constant(value)),
            Some(None) => self.not_worked_out(span),
        }
    }

    fn not_worked_out<T>(&mut self, span: Span) -> Built<T> {
        let message: String = format!("`{}` cannot be worked out at compile time", self.text(span));
        self.fail(
            Diagnostic::error(span, message)
                .note("it must be made of constants, with no zero divisor"),
        )
    }

    /// Refuses a constant that `scalar` cannot hold.
    fn fits(&mut self, term: &Term, scalar: Scalar) -> Built<()> {
        if let (Some(value), Some([lo, hi])) =
            (self.graph.exact_constant(term.node), scalar.limits())
        {
            let all: Interval = Interval::between(lo, hi);
            if !all.contains(value) {
                let message: String =
                    format!("{value} does not fit in `{scalar}`, whose values are {all}");
                return self.fail(Diagnostic::error(term.span, message));
            }
        }
        Ok(())
    }

    /// The type that a range on `ty` bounds.
    pub fn ranged_type(&mut self, range: &Range, ty: &Type) -> Built<Scalar> {
        match ty.element() {
            Some(scalar) if scalar != Scalar::Bool => Ok(scalar),
            _ => self.fail(
                Diagnostic::error(
                    range.span,
                    format!("only a number takes a range, and this is a `{ty}`"),
                )
                .note("type aliases are not followed"),
            ),
        }
    }

    pub fn bounds(&mut self, range: &Range, ty: &Type) -> Built<[Option<NodeId>; 2]> {
        let scalar: Scalar = self.ranged_type(range, ty)?;
        let [lo, hi]: [Built<Option<NodeId>>; 2] = [&range.lo, &range.hi]
            .map(|end| end.as_ref().map(|end| self.bound(end, scalar)).transpose());
        self.uncrossed([lo?, hi?], range.span)
    }

    pub fn uncrossed(
        &mut self,
        bounds: [Option<NodeId>; 2],
        span: Span,
    ) -> Built<[Option<NodeId>; 2]> {
        let [Some(lo), Some(hi)] = bounds else { return Ok(bounds) };
        let crossed: NodeId = self.graph.compare(lo, Relation::Greater, hi);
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

    fn hold(
        &mut self,
        stored: NodeId,
        ty: &Type,
        [lo, hi]: [Option<NodeId>; 2],
        span: Span,
    ) -> Term {
        let Type::Scalar(scalar) = *ty else {
            return Term {
                node: stored,
                kind: Kind::Opaque,
                span,
                shape: Shape::Array(ty.clone(), [lo, hi]),
            };
        };
        let moves = |bound: &NodeId| -> bool { self.graph.constant(*bound).is_none() };
        let shape: Shape = hi.filter(moves).map_or(Shape::Plain, Shape::Pool);
        let may_leave_type: bool = lo.iter().chain(&hi).any(moves);
        let held: NodeId = self.graph.clamp(stored, lo, hi);
        let node: NodeId = if may_leave_type { self.graph.saturate(held, scalar) } else { held };
        Term { node, kind: scalar.kind(), span, shape }
    }

    pub(super) fn own_sheet(&mut self, span: Span) -> Term {
        Term::typed(
            self.graph.add(Op::Parameter(0), &[], Kind::Opaque),
            &self.parameters[0].ty,
            span,
        )
    }

    /// `stored`, held to `limits`. Computed ones come from the sheet `owner`.
    pub(super) fn within_limits(
        &mut self,
        stored: NodeId,
        ty: &Type,
        limits: &[Limit; 2],
        owner: Option<NodeId>,
        span: Span,
    ) -> Built<Term> {
        let kind: Kind = ty.element().map_or(Kind::Whole, Scalar::kind);
        let [lo, hi]: [Built<Option<NodeId>>; 2] = limits.each_ref().map(|limit| match limit {
            Limit::Open => Ok(None),
            Limit::Constant(value) => Ok(Some(self.graph.value(value.clone(), kind))),
            Limit::Computed(bound) => Ok(Some(self.invoke(bound, owner.as_slice(), span))),
            Limit::Lost => Err(Reported),
        });
        Ok(match [lo?, hi?] {
            [None, None] => Term::typed(stored, ty, span),
            bounds => self.hold(stored, ty, bounds, span),
        })
    }

    /// The second parameter, held to the range of one of the sheet's fields.
    pub fn hold_as_field(&mut self, field: &Field, scalar: Scalar, span: Span) -> Built<NodeId> {
        let owner: NodeId = self.own_sheet(span).node;
        let value: NodeId = self.graph.add(Op::Parameter(1), &[], scalar.kind());
        Ok(self.within_limits(value, &Type::Scalar(scalar), &field.limits, Some(owner), span)?.node)
    }

    pub(super) fn read_member(
        &mut self,
        owner: &Term,
        sheet: SheetId,
        member: SheetMember,
        name: &Name,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<Term> {
        let index: usize = match member {
            SheetMember::Stat(stat) => {
                self.mention(name, Mentioned::Stat(sheet));
                return self.call(&stat, name, Some(owner), arguments, span);
            }
            SheetMember::Field(index) => index,
        };
        if arguments.is_some() {
            return self.not_a_function(name);
        }
        if let Op::Parameter(parameter) = self.graph[owner.node].op {
            self.mention(name, Mentioned::Field(parameter));
        }
        self.program.sheets[sheet].fields[index].is_read = true;
        let field: Field = self.program.sheets[sheet].fields[index].clone();
        let stored: NodeId = match field.access {
            Some(access) => self.foreign(access, &[owner.node], name.span),
            None => self.graph.add(
                Op::Member(Member::Field(sheet, index)),
                &[owner.node],
                field.ty.kind(),
            ),
        };
        let term: Term =
            self.within_limits(stored, &field.ty, &field.limits, Some(owner.node), span)?;
        self.input(term, &field.ty, span)
    }

    pub(super) fn member(
        &mut self,
        owner: &Expr,
        name: &Name,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<Term> {
        if let ExprKind::Call(set_name, set_arguments) = &owner.bare().kind
            && let Some(set) = self.set_named(set_name)?
        {
            return self.ask_set(set, set_name, set_arguments, name, arguments.unwrap_or_default());
        }
        let owner: Term = self.term(owner)?;
        let Shape::Opaque(Type::Sheet(Some(sheet), rust)) = &owner.shape else {
            return self.not_a_sheet(&owner, name, arguments.is_some());
        };
        let members: &Names<SheetMember> = &self.program.sheets[*sheet].members;
        let spelling: Option<Rc<str>> = match members.get(&name.text) {
            None if name.in_string => self.only_fit(name, members.like(&name.text).to_vec())?,
            _ => Some(name.text.clone()),
        };
        let members: &Names<SheetMember> = &self.program.sheets[*sheet].members;
        if let Some(member) = spelling.and_then(|spelling| members.get(&spelling)) {
            return self.read_member(&owner, *sheet, member.clone(), name, arguments, span);
        }
        if matches!(self.program.symbols.get(&name.text), Some(Symbol::Lost)) {
            return Err(Reported);
        }
        let message: String = format!("`{}` has no field or stat named `{}`", rust.name, name.text);
        let error: Diagnostic = Diagnostic::error(name.span, message)
            .suggest(&name.text, members.all().map(|member| &**member));
        self.unknown(name, error)
    }

    fn not_a_sheet(&mut self, owner: &Term, name: &Name, is_called: bool) -> Built<Term> {
        let text: String = self.text(owner.span);
        let error: Diagnostic = Diagnostic::error(
            name.span,
            format!("`{text}` is {}, and has no `{}`", owner.describe(), name.text),
        );
        let (key, error): (Rc<str>, Diagnostic) = match &owner.shape {
            Shape::Opaque(Type::Sheet(_, rust)) => (
                rust.name.clone(),
                Diagnostic::error(
                    owner.span,
                    format!("this block does not know the sheet `{}`", rust.name),
                )
                .help(format!(
                    "add `use {};` inside the block, with its path if it needs one",
                    rust.name
                )),
            ),
            Shape::Opaque(ty) => (
                text.as_str().into(),
                error.help(format!("take a sheet as a parameter, by reference: `{text}: &{ty}`")),
            ),
            _ if is_called && super::is_built_in(&name.text) => {
                return self.fail(
                    error.help(format!("write it as a function: `{}({text}, …)`", name.text)),
                );
            }
            _ => return self.fail(error),
        };
        self.unknown(&Name { text: key, ..name.clone() }, error)
    }

    pub(super) fn element(&mut self, array: &Expr, index: &Expr, span: Span) -> Built<Term> {
        let (array, index): (Built<Term>, Built<Term>) =
            (self.term(array), self.whole_number(index, "an index"));
        let array: Term = array?;
        let Shape::Array(Type::Array(scalar, _), bounds) = array.shape else {
            let message: String =
                format!("`{}` is {}, not an array", self.text(array.span), array.describe());
            return self.fail(Diagnostic::error(array.span, message));
        };
        let item: Term = self.item(array.node, index?.node, scalar, bounds, span);
        self.input(item, &Type::Scalar(scalar), span)
    }

    fn item(
        &mut self,
        array: NodeId,
        index: NodeId,
        scalar: Scalar,
        bounds: [Option<NodeId>; 2],
        span: Span,
    ) -> Term {
        let stored: NodeId = self.graph.add(Op::Element(scalar), &[array, index], scalar.kind());
        self.hold(stored, &Type::Scalar(scalar), bounds, span)
    }

    /// A whole array with each item held, for a rule that does not know this one's range.
    pub(super) fn held_array(
        &mut self,
        array: &Term,
        scalar: Scalar,
        bounds: [Option<NodeId>; 2],
    ) -> NodeId {
        if bounds == [None, None] {
            return array.node;
        }
        let counter: NodeId = self.graph.counter(&[]);
        let item: Term = self.item(array.node, counter, scalar, bounds, array.span);
        self.graph.add(Op::Map(scalar), &[counter, item.node, array.node], Kind::Opaque)
    }

    /// A number that is known now, as a value of type `scalar`.
    pub fn constant_of(&mut self, expr: &Expr, scalar: Scalar) -> Built<Value> {
        let term: &Term = &match scalar {
            Scalar::Bool => Term::plain(self.condition(expr)?, Kind::Bool, expr.span),
            _ => self.number(expr)?,
        };
        let exact: Option<&Ratio> = self.graph.exact_constant(term.node);
        if matches!(scalar, Scalar::Int(_)) && exact.is_some_and(|value| !value.is_whole()) {
            self.as_whole(term.clone(), &format!("a value of type `{scalar}`"))?;
        }
        self.fits(term, scalar)?;
        let stored: NodeId = self.graph.store(term.node, scalar, None);
        self.graph.constant(stored).cloned().map_or_else(|| self.not_worked_out(expr.span), Ok)
    }
}
