//! Declared types, and the kinds of value that formulas compute with.

use std::fmt;
use std::rc::Rc;

use super::ids::{EnumId, SheetId};
use crate::diagnostic::Span;
use crate::number::{FloatRange, Int, Interval, Precision, Range, Ratio, Rounding, Value};
use crate::syntax::ImportId;

pub const MILLION: Ratio = Ratio::whole(1_000_000);

/// What a `Decimal` stores for this value.
pub fn millionths(value: &Ratio) -> Int {
    (value * &MILLION).round(Rounding::Trunc)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    pub signed: bool,
    pub bits: u32,
}

impl IntType {
    pub const I32: Self = Self { signed: true, bits: 32 };
    pub const U32: Self = Self { signed: false, bits: 32 };
    pub const I64: Self = Self { signed: true, bits: 64 };
    pub const U64: Self = Self { signed: false, bits: 64 };
    /// No user can declare this type.
    pub const I128: Self = Self { signed: true, bits: 128 };

    pub fn min(self) -> Int {
        Int::Small(if self.signed { i128::MIN >> (128 - self.bits) } else { 0 })
    }

    pub fn max(self) -> Int {
        Int::Small(i128::MAX >> (127 + u32::from(self.signed)).saturating_sub(self.bits))
    }
}

impl fmt::Display for IntType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.signed { 'i' } else { 'u' }, self.bits)
    }
}

/// An enum whose variants the compiler knows. A graph holds one as the position of its variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyType {
    pub id: EnumId,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Int(IntType),
    Decimal,
    Float(Precision),
    Bool,
    Key(KeyType),
}

impl Scalar {
    pub const F64: Self = Self::Float(Precision::Double);
    pub const CUSTOM: Self = Self::Float(Precision::Custom);

    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Decimal" => Self::Decimal,
            "f32" => Self::Float(Precision::Single),
            "f64" => Self::F64,
            "bool" => Self::Bool,
            "i8" | "i16" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64" => {
                Self::Int(IntType { signed: name.starts_with('i'), bits: name[1..].parse().ok()? })
            }
            _ => return None,
        })
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Int(_) | Self::Key(_) => Kind::Whole,
            Self::Decimal => Kind::Fraction,
            Self::Float(precision) => Kind::Float(precision),
            Self::Bool => Kind::Bool,
        }
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Bool | Self::Key(_))
    }

    pub fn key(self) -> Option<KeyType> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }

    pub fn zero(self) -> Value {
        match self {
            Self::Int(_) | Self::Decimal | Self::Key(_) => Value::Exact(Ratio::ZERO),
            Self::Float(_) => Value::Float(0.0),
            Self::Bool => Value::Bool(false),
        }
    }

    /// The least and greatest values of an exact type.
    pub fn limits(self) -> Option<[Ratio; 2]> {
        match self {
            Self::Int(int) => Some([int.min().into(), int.max().into()]),
            Self::Decimal => Some(
                [IntType::I64.min(), IntType::I64.max()].map(|end| &Ratio::from(end) / &MILLION),
            ),
            Self::Key(key) => Some([Ratio::ZERO, Ratio::whole(key.count as i128 - 1)]),
            Self::Float(_) | Self::Bool => None,
        }
    }

    pub fn range(self) -> Range {
        match (self, self.limits()) {
            (_, Some([lo, hi])) => Range::Exact(Interval::between(lo, hi)),
            (Self::Bool, _) => Range::of_truth(None),
            _ => Range::Float(FloatRange::ALL),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) => int.fmt(f),
            Self::Decimal => f.write_str("Decimal"),
            Self::Float(precision) => f.write_str(precision.name()),
            Self::Bool => f.write_str("bool"),
            Self::Key(_) => f.write_str("enum"),
        }
    }
}

/// Numbers are in order: mixing two gives the later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Whole,
    Fraction,
    Float(Precision),
    Bool,
    /// An enum, an array or a sheet.
    Opaque,
}

impl Kind {
    pub const F64: Self = Self::Float(Precision::Double);
    pub const CUSTOM: Self = Self::Float(Precision::Custom);

    pub fn is_exact(self) -> bool {
        self <= Self::Fraction
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_number(self) -> bool {
        self <= Self::CUSTOM
    }
}

/// A Rust type that the compiler can write down but not look into.
#[derive(Clone, Debug)]
pub struct RustType {
    /// Its name, for messages.
    pub name: Rc<str>,
    pub spelling: Spelling,
}

#[derive(Clone, Debug)]
pub enum Spelling {
    Written(Span),
    /// The path in a `use`.
    Imported(ImportId),
    /// The runtime's `Dice`.
    Dice,
    /// The type at this position among those that an imported item mentions. Only an expression can name it.
    /// An array also has its length, if its own block could see that.
    Mentioned {
        import: ImportId,
        position: usize,
        length: Option<usize>,
    },
}

/// Values that a formula can go over.
#[derive(Clone, Debug)]
pub struct List {
    pub form: ListForm,
    pub item: Type,
    /// Its length, if that is the same for every value of the type and the compiler can see it.
    pub length: Option<usize>,
    pub is_reference: bool,
    /// The whole type, for messages.
    pub name: Rc<str>,
    /// Its spelling, if this block wrote it.
    pub written: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListForm {
    /// An `Option` of anything but a scalar is a list of at most one item.
    Option,
    Array,
    Vec,
    Slice,
    Per(KeyType),
}

#[derive(Clone, Debug)]
pub enum Type {
    Scalar(Scalar),
    Array(Scalar, RustType),
    Optional(Scalar),
    List(Rc<List>),
    /// An enum from outside, or any other type that only rustc knows, such as `Dice`.
    Enum(RustType),
    /// A sheet that is stored in a field or a list, which this block may not have imported.
    Nested(Option<SheetId>, RustType),
    /// A reference to a sheet, which this block may not have imported.
    Sheet(Option<SheetId>, RustType),
    /// A sheet's store of modifiers, with its spelling if this block declares the sheet.
    Store(Option<Span>),
    /// `&mut impl Roller`.
    Roller,
    /// The user's own business, which no formula can read.
    Other(Rc<str>),
}

impl Type {
    /// What tells apart two types that are scalars or `Option`s of them.
    pub fn plain_parts(&self) -> [Option<Scalar>; 2] {
        [self.scalar(), self.element()]
    }

    pub fn kind(&self) -> Kind {
        self.scalar().map_or(Kind::Opaque, Scalar::kind)
    }

    pub fn scalar(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) => Some(*scalar),
            _ => None,
        }
    }

    /// The type that a declared range applies to: its own, or its items'.
    pub fn element(&self) -> Option<Scalar> {
        match self {
            Self::Scalar(scalar) | Self::Array(scalar, _) | Self::Optional(scalar) => Some(*scalar),
            Self::List(list) => list.item.element(),
            _ => None,
        }
    }

    pub fn list(&self) -> Option<&List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The enum, if it is a `Per`.
    pub fn per_key(&self) -> Option<KeyType> {
        if let ListForm::Per(key) = self.list()?.form { Some(key) } else { None }
    }

    /// Whether kernels take it by reference.
    pub fn is_borrowed(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Store(_) | Self::Nested(..))
            || self.list().is_some_and(|list| !list.is_reference)
    }

    /// The range of an `Option` is that of what it holds.
    pub fn range(&self) -> Range {
        match self {
            Self::Scalar(scalar) | Self::Optional(scalar) => scalar.range(),
            _ => Range::Opaque,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => scalar.fmt(f),
            Self::Array(element, _) => write!(f, "[{element}; _]"),
            Self::Optional(scalar) => write!(f, "Option<{scalar}>"),
            Self::List(list) => f.write_str(&list.name),
            Self::Enum(rust) | Self::Nested(_, rust) => f.write_str(&rust.name),
            Self::Sheet(_, rust) => write!(f, "&{}", rust.name),
            Self::Store(_) => f.write_str("Modifiers"),
            Self::Roller => f.write_str("&mut impl Roller"),
            Self::Other(name) => f.write_str(name),
        }
    }
}
