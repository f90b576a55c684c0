//! The core operations.

use std::rc::Rc;

use crate::model::ids::{DefId, ForeignId, NodeId, SheetId};
use crate::model::types::{IntType, Kind, Scalar};
use crate::number::{Relation, Rounding, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Member {
    Field(SheetId, usize),
    /// A def that takes only `&self`.
    Stat(DefId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Math {
    Sqrt,
    Cbrt,
    Exp,
    Ln,
    Log2,
    Log10,
}

impl Math {
    pub const ALL: [Self; 6] =
        [Self::Sqrt, Self::Cbrt, Self::Exp, Self::Ln, Self::Log2, Self::Log10];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sqrt => "sqrt",
            Self::Cbrt => "cbrt",
            Self::Exp => "exp",
            Self::Ln => "ln",
            Self::Log2 => "log2",
            Self::Log10 => "log10",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Product,
    /// These three have a meaning only where there is a term.
    Min,
    Max,
    Last,
}

/// The operands of arithmetic are all exact, or all floats of one precision.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Const(Value),
    Parameter(usize),
    /// A member of a sheet that this block declares, as it is stored.
    Member(Member),
    /// Its operands are the condition under which it is reached, then its arguments.
    Call(DefId),
    /// Its operands are as for `Call`.
    Foreign(ForeignId),
    /// Its operands are an array, and an index that is clamped to its ends.
    Element(Scalar),
    Neg,
    Add,
    Sub,
    Mul,
    /// Divides without truncating.
    Div,
    /// What is left after a quotient that is rounded this way: `Trunc` or `Floor`.
    Rem(Rounding),
    Pow,
    Min,
    Max,
    Abs,
    Isqrt,
    /// The whole root of its first operand, whose degree is the second.
    Iroot,
    /// The whole logarithm of its first operand, whose base is the second.
    Ilog,
    /// Its operands are a float power, its base, and the numerator and denominator of its exponent.
    /// It is that power, made exact if the base has a whole root.
    WholePower,
    Round(Rounding),
    /// Converts to the nearest float of the node's precision.
    ToFloat,
    /// Rounds toward zero and saturates, with NaN as 0.
    FloatToInt(IntType),
    FloatToDecimal(Rounding),
    Math(Math),
    Compare(Relation),
    Not,
    /// Its operands are a condition and two values.
    Select,
    /// Its operands are a position, and then a value of the def's type for each position.
    Switch,
    /// Its first operand, which is only used where it has this relation to the second.
    Assume(Relation),
    /// How many of these ascending keys are at most its operand.
    Rank(Rc<[Value]>),
    /// The value at its operand, which is within the table.
    Lookup(Rc<[Value]>),
    /// Counts from 0 to below its operand; without one, through an array. The number is unique.
    Counter(usize),
    /// Its operands are a counter, and the term for each of its values.
    Fold(Fold),
    /// Its operands are a counter, the item for each of its values, and the array that it counts through.
    Map(Scalar),
    /// The roller, for one [`Roll`](crate::model::Roll). Its operands are the roller, then the counter of each
    /// loop around it. The number is unique, so that no two rolls are ever one node.
    Lend(usize),
    /// A value of a counter, at random. Its operands are the counter, the weight of each of its values, the
    /// condition under which it is reached, and a lent roller.
    Pick,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    pub operands: Vec<NodeId>,
    /// `Whole` for any exact value that is known to be whole, whatever the formula's kind.
    pub kind: Kind,
}
