//! Tests on enums from outside. The compiler never sees their variants, so rustc checks these.

use std::rc::Rc;

use super::options::inside_some;
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context};
use crate::kinds::{Shape, Term};
use crate::model::{
    Access, EnumMember, Foreign, Form, IntType, NodeId, RustType, Scalar, SheetMember, Symbol,
    Type, Variant,
};
use crate::number::{Interval, Range, Ratio, Relation};
use crate::resolve::Resolution;
use crate::syntax::{Expr, ExprKind, Name, is_identifier};

pub enum EnumOperand {
    Variant(Variant),
    Value(Term),
}

impl Context<'_> {
    pub fn can_only_be_variant(&self, expr: &Expr) -> bool {
        match &expr.bare().kind {
            ExprKind::Quoted(_) => true,
            ExprKind::Path(path) => Self::numeric_constant(path).is_none(),
            ExprKind::Name(name) => {
                self.names().value(&name.text).is_none() && self.names().names_like(name).is_empty()
            }
            ExprKind::Call(name, _) => {
                inside_some(expr).is_some() && self.names().lookup(&name.text).is_none()
            }
            _ => false,
        }
    }

    fn names_an_enum(&self, text: &str) -> bool {
        let ty = match self.names().lookup(text) {
            Some(Resolution::Local(term)) => return term.as_ref().map_or(true, Term::is_enum),
            Some(Resolution::Parameter(index)) => &self.parameters[index].ty,
            Some(Resolution::Member(sheet, SheetMember::Field(index))) => {
                &self.program.sheets[sheet].fields[index].ty
            }
            Some(Resolution::Column(table, EnumMember::Column(index))) => {
                &self.program.enums[table].columns[index].ty
            }
            Some(Resolution::Item(Symbol::Constant(constant))) => {
                return matches!(constant.result, Type::Enum(_));
            }
            _ => return false,
        };
        matches!(ty, Type::Enum(_) | Type::Nested(..))
    }

    /// A formula where a value of the enum `rust` is expected.
    pub fn enum_operand(&mut self, expr: &Expr, rust: &RustType) -> Built<EnumOperand> {
        let is_value = |name: &Name| {
            let is_shadowed = self.names().lookup(&name.text).is_some()
                && !name.text.starts_with(char::is_uppercase);
            is_shadowed
                || self.names_an_enum(&name.text)
                || self.names().names_like(name).iter().any(|fit| self.names_an_enum(fit))
        };
        match &expr.bare().kind {
            ExprKind::Name(name) if is_value(name) => self.enum_value(expr),
            ExprKind::Name(_) | ExprKind::Quoted(_) | ExprKind::Path(_) => {
                self.variant(expr, rust).map(EnumOperand::Variant)
            }
            _ => self.enum_value(expr),
        }
    }

    /// Another block may not know an enum that this one does, and then takes it as any other.
    fn enum_value(&mut self, expr: &Expr) -> Built<EnumOperand> {
        let term = self.term(expr)?;
        let Some(key) = term.key() else { return Ok(EnumOperand::Value(self.by_value(term))) };
        let ty = Type::Enum(self.program.enums[key.id].rust.clone());
        let node =
            self.access(Access::Opaque, &[(term.node, Type::Scalar(Scalar::Key(key)))], ty.clone());
        Ok(EnumOperand::Value(Term::typed(node, &ty, term.span)))
    }

    pub fn variant(&mut self, expr: &Expr, rust: &RustType) -> Built<Variant> {
        match &expr.bare().kind {
            ExprKind::Path(path) => Ok(Variant::Path(expr.bare().span, path.last.clone())),
            ExprKind::Name(name) | ExprKind::Quoted(name)
                if is_identifier(&name.text) && &*name.text != "_" =>
            {
                Ok(Variant::Bare(rust.clone(), name.clone()))
            }
            _ => {
                let message =
                    format!("`{}` cannot be a variant of `{}`", self.text(expr.span), rust.name);
                self.fail(
                    Diagnostic::error(expr.span, message)
                        .help("spell the variant exactly as the enum does"),
                )
            }
        }
    }

    fn new_foreign(
        &mut self,
        form: Form,
        arguments: &[&Term],
        result: Type,
        range: Range,
        span: Span,
    ) -> NodeId {
        let type_of = |argument: &&Term| {
            if let Shape::Opaque(ty) = &argument.shape { Some(ty.clone()) } else { None }
        };
        let parameters = arguments.iter().filter_map(type_of).collect::<Vec<_>>();
        self.program.foreigns.push(Foreign::pure(form, parameters, result, Some(range), span));
        let arguments = arguments.iter().map(|argument| argument.node).collect::<Vec<_>>();
        self.foreign(self.program.foreigns.last_idx(), &arguments, span)
    }

    pub fn variant_value(&mut self, variant: Variant, ty: &Type, span: Span) -> NodeId {
        self.new_foreign(Form::Variant(variant), &[], ty.clone(), Range::Opaque, span)
    }

    /// The position of the first arm that `subject` matches.
    pub fn arm_of(&mut self, subject: &Term, arms: Vec<Vec<Option<Variant>>>) -> NodeId {
        let last = Ratio::whole(arms.len().saturating_sub(1) as i128);
        let range = Range::Exact(Interval::between(Ratio::ZERO, last));
        self.new_foreign(
            Form::Arms(arms),
            &[subject],
            Type::Scalar(Scalar::Int(IntType::I32)),
            range,
            subject.span,
        )
    }

    pub fn is_same_variant(&mut self, subject: &Term, other: EnumOperand, span: Span) -> NodeId {
        match other {
            EnumOperand::Value(other) => self.new_foreign(
                Form::SameVariant,
                &[subject, &other],
                Type::Scalar(Scalar::Bool),
                Range::of_truth(None),
                span,
            ),
            EnumOperand::Variant(variant) => {
                let arm = self.arm_of(subject, vec![vec![Some(variant)], vec![None]]);
                let first = self.graph.whole(0);
                self.graph.compare(arm, Relation::Equal, first)
            }
        }
    }
}

impl Foreign {
    /// The variant that this tests for, if it is the test behind `x == Variant`.
    pub fn tested_variant(&self) -> Option<&Rc<str>> {
        match &self.form {
            Form::Arms(arms) => match arms.as_slice() {
                [tested, rest] if matches!(rest.as_slice(), [None]) => match tested.as_slice() {
                    [Some(variant)] => Some(&variant.name().text),
                    _ => None,
                },
                _ => None,
            },
            _ => None,
        }
    }
}
