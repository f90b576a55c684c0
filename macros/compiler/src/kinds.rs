//! Kind checking: what sort of value a formula is, and the errors where another sort is needed.
//!
//! A kind is coarser than a type: every integer type is `Whole`, since arithmetic on them is exact.

use crate::diagnostic::{Diagnostic, Span};
use crate::model::{IntType, KeyType, Kind, ListForm, NodeId, RustType, Scalar, SheetId, Type};
use crate::syntax::{Range, Source};

/// A formula that has been elaborated.
#[derive(Clone)]
pub struct Term {
    pub node: NodeId,
    /// The kind that the language gives it: `2.0` is a fraction.
    pub kind: Kind,
    pub span: Span,
    pub shape: Shape,
    /// A whole quotient in it that may have dropped a fraction, which more than adding would magnify.
    pub dropped: Option<Quotient>,
}

/// What the place of a formula says of it, which gives a meaning to `Fire` and to `None`.
#[derive(Clone, Copy, Default)]
pub struct Expected {
    pub key: Option<KeyType>,
    pub is_optional: bool,
    /// Whether `2d6 + 3` stands for those dice, and not for a roll of them.
    pub is_dice: bool,
}

impl Expected {
    pub fn of(ty: &Type) -> Self {
        Self {
            key: ty.element().and_then(Scalar::key),
            is_optional: matches!(ty, Type::Optional(_)),
            is_dice: ty.is_dice(),
        }
    }

    pub fn key(key: Option<KeyType>) -> Self {
        Self { key, is_optional: false, is_dice: false }
    }

    pub fn like(term: &Term) -> Self {
        match &term.shape {
            Shape::Optional(held) => {
                Self { is_optional: true, ..Self::key(held.as_ref().and_then(|held| held.key())) }
            }
            _ => Self::key(term.key()),
        }
    }
}

/// `a / b` on whole numbers.
#[derive(Clone, Copy)]
pub struct Quotient {
    pub a: Span,
    pub b: Span,
    /// Its value with the fraction.
    pub exact: NodeId,
}

/// What the checks need to know of how a term was written.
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
    /// `ln(x)` or the like, with the span of `x`.
    Logarithm(Span),
    /// `ln(a) / ln(b)`, with the spans of `a` and `b`.
    RatioOfLogarithms(Span, Span),
    /// A value whose upper bound moves, with where this block writes that bound.
    Pool(NodeId, Option<Span>),
    /// A variant of an enum that the compiler knows. Its node is the variant's position.
    Key(KeyType),
    /// An `Option`, with what it holds unless it is a plain `None`. Its node is whether it holds that.
    Optional(Option<Box<Term>>),
    /// A group that still needs its key, by its position among the rule's reads of such groups.
    KeyedGroup(usize),
    /// A sheet, or an enum from outside.
    Opaque(Type),
    /// An array or a list as it is stored, with the bounds that its items are read within.
    Array(Type, [Option<NodeId>; 2]),
}

impl Term {
    pub fn plain(node: NodeId, kind: Kind, span: Span) -> Self {
        Self::shaped(node, kind, span, Shape::Plain)
    }

    pub fn shaped(node: NodeId, kind: Kind, span: Span, shape: Shape) -> Self {
        Self { node, kind, span, shape, dropped: None }
    }

    pub fn typed(node: NodeId, ty: &Type, span: Span) -> Self {
        let shape = match ty {
            &Type::Scalar(Scalar::Key(key)) => {
                return Self::shaped(node, Kind::Opaque, span, Shape::Key(key));
            }
            Type::Scalar(_) => Shape::Plain,
            Type::Array(..) | Type::List(_) => Shape::Array(ty.clone(), [None, None]),
            _ => Shape::Opaque(ty.clone()),
        };
        Self::shaped(node, ty.kind(), span, shape)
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

    pub fn key(&self) -> Option<KeyType> {
        if let Shape::Key(key) = self.shape { Some(key) } else { None }
    }

    pub fn sheet(&self) -> Option<(Option<SheetId>, &RustType)> {
        match &self.shape {
            Shape::Opaque(Type::Sheet(id, rust) | Type::Nested(id, rust)) => Some((*id, rust)),
            _ => None,
        }
    }

    /// A type that holds it, near enough to show it.
    pub fn scalar(&self) -> Option<Scalar> {
        Some(match self.kind {
            Kind::Whole => Scalar::Int(IntType::I128),
            Kind::Fraction => Scalar::Decimal,
            Kind::Float(precision) => Scalar::Float(precision),
            Kind::Bool => Scalar::Bool,
            Kind::Opaque => Scalar::Key(self.key()?),
        })
    }

    pub fn is_dice(&self) -> bool {
        matches!(&self.shape, Shape::Opaque(ty) if ty.is_dice())
    }

    pub fn is_optional(&self) -> bool {
        matches!(self.shape, Shape::Optional(_))
    }

    /// What it is, to follow "is".
    pub fn describe(&self) -> String {
        match (&self.shape, self.kind) {
            _ if self.sheet().is_some() => "a sheet".into(),
            (Shape::Key(_), _) => "a variant of an enum".into(),
            (Shape::Optional(_), _) => "an `Option`".into(),
            (Shape::KeyedGroup(_), _) => "a group with a total for each key".into(),
            (Shape::Array(Type::List(list), _), _) => format!("a `{}`", list.name),
            (Shape::Opaque(ty), _) => format!("a `{ty}`"),
            (Shape::Array(..), _) => "an array".into(),
            (Shape::Percentage { .. }, _) => "a percentage".into(),
            (_, Kind::Whole) => "a whole number".into(),
            (_, Kind::Fraction) => "a fraction".into(),
            (_, Kind::Float(_)) => "a float".into(),
            (_, Kind::Bool | Kind::Opaque) => "a bool".into(),
        }
    }

    pub fn expect_number(self, source: &Source) -> Result<Self, Diagnostic> {
        if self.kind.is_number() {
            return Ok(self);
        }
        let text = source.excerpt(self.span);
        let message = format!("expected a number, but `{text}` is {}", self.describe());
        Err(Diagnostic::error(self.span, message).help(match &self.shape {
            Shape::Key(_) => format!("read one of its columns, or write `match {text} {{ … }}`"),
            Shape::Optional(_) => format!("say what it is when empty, as in `{text}.unwrap_or(0)`"),
            Shape::KeyedGroup(_) => format!("give the key, as in `{text}[key]`"),
            Shape::Array(Type::List(list), _) => match list.form {
                ListForm::Per(_) => format!("read one value, as in `{text}[key]`"),
                ListForm::Option => {
                    format!("write `match {text} {{ Some(item) => …, None => … }}`")
                }
                _ => format!("go over its items, as in `sum(item in {text}, …)`"),
            },
            Shape::Array(..) => format!("read one item, as in `{text}[0]`"),
            Shape::Opaque(Type::Sheet(..) | Type::Nested(..)) => {
                format!("read one of its fields or stats, as in `{text}.level`")
            }
            Shape::Opaque(Type::Roller) => "write dice such as `1d20`, which use it".into(),
            Shape::Opaque(ty) if ty.is_dice() => format!("write `roll({text})`, or `average({text})` for its mean"),
            Shape::Opaque(ty) => format!("if `{ty}` is an enum, use `match {text} {{ … }}`; if it is an alias, write the number type itself"),
            _ => format!("write `int({text})` for 0 or 1, or `if {text} {{ … }} else {{ … }}`"),
        }))
    }

    /// `role` says what needs it to be whole.
    pub fn expect_whole(self, source: &Source, role: &str) -> Result<Self, Diagnostic> {
        let term = self.expect_number(source)?;
        if term.kind == Kind::Whole {
            return Ok(term);
        }
        let text = source.excerpt(term.span);
        let message = format!("{role} must be a whole number, but `{text}` is {}", term.describe());
        Err(Diagnostic::error(term.span, message).help(if term.kind.is_float() {
            format!("say how to round it: `int({text})` goes toward zero")
        } else {
            format!("say how to round it: `floor({text})`, `ceil({text})` or `round({text})`")
        }))
    }

    pub fn expect_condition(self, source: &Source) -> Result<NodeId, Diagnostic> {
        if self.kind == Kind::Bool {
            return Ok(self.node);
        }
        let text = source.excerpt(self.span);
        let message = format!("expected a condition, but `{text}` is {}", self.describe());
        let example = if self.is_enum() || self.key().is_some() {
            "== Variant"
        } else if self.is_optional() {
            "!= None"
        } else {
            "> 0"
        };
        Err(Diagnostic::error(self.span, message)
            .help(format!("compare it, as in `{text} {example}`")))
    }
}
