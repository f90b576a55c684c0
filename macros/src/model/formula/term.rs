//! A value in a formula, with what the checks on its spelling need to know.

use crate::diagnostic::Span;
use crate::model::{Kind, NodeId, Type};
use crate::syntax::Range;

#[derive(Clone)]
pub struct Term {
    pub node: NodeId,
    /// The kind that the language gives it: `2.0` is a fraction.
    pub kind: Kind,
    pub span: Span,
    pub shape: Shape,
}

#[derive(Clone)]
pub enum Shape {
    Plain,
    /// A number with no `%`.
    Literal,
    /// `15%`, perhaps by way of a `let` or an `if`.
    Percentage {
        is_bare: bool,
    },
    /// `a / b` on whole numbers, with the spans of `a` and `b`.
    WholeQuotient(Span, Span),
    /// A value whose upper bound moves, with where this block writes that bound.
    Pool(NodeId, Option<Span>),
    /// An enum or a sheet.
    Opaque(Type),
    /// An array as it is stored, with the bounds that its items are read within.
    Array(Type, [Option<NodeId>; 2]),
}

impl Term {
    pub fn plain(node: NodeId, kind: Kind, span: Span) -> Self {
        Self { node, kind, span, shape: Shape::Plain }
    }

    pub fn typed(node: NodeId, ty: &Type, span: Span) -> Self {
        let shape = match ty {
            Type::Scalar(_) => Shape::Plain,
            Type::Array(..) => Shape::Array(ty.clone(), [None, None]),
            _ => Shape::Opaque(ty.clone()),
        };
        Self { node, kind: ty.kind(), span, shape }
    }

    pub fn bounded_by(mut self, range: &Range) -> Self {
        if let Shape::Pool(_, written) = &mut self.shape {
            *written = range.hi.as_ref().map(|hi| hi.span);
        }
        self
    }

    pub fn is_percentage(&self) -> bool {
        matches!(self.shape, Shape::Percentage { .. })
    }

    pub fn is_enum(&self) -> bool {
        matches!(self.shape, Shape::Opaque(Type::Enum(_)))
    }

    /// What it is, to follow "is".
    pub fn describe(&self) -> String {
        match (&self.shape, self.kind) {
            (Shape::Opaque(Type::Sheet(..)), _) => "a sheet".into(),
            (Shape::Opaque(ty), _) => format!("a `{ty}`"),
            (Shape::Array(..), _) => "an array".into(),
            (Shape::Percentage { .. }, _) => "a percentage".into(),
            (_, Kind::Whole) => "a whole number".into(),
            (_, Kind::Fraction) => "a fraction".into(),
            (_, Kind::Float(_)) => "a float".into(),
            (_, Kind::Bool | Kind::Opaque) => "a bool".into(),
        }
    }
}
