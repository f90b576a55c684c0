//! The numbers by which a set's signature names kinds and operations.

use super::ops::{Fold, Math, Op};
use crate::model::types::Kind;
use crate::number::{Precision, Relation, Rounding};

pub const KINDS: [Kind; 7] = [
    Kind::Whole,
    Kind::Fraction,
    Kind::Float(Precision::Single),
    Kind::F64,
    Kind::CUSTOM,
    Kind::Bool,
    Kind::Opaque,
];

/// The operations that hold no data beyond a choice from a short list.
pub fn plain_ops() -> Vec<Op> {
    use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    use Rounding::{Ceil, Even, Floor, HalfDown, Nearest, Trunc};
    let mut ops = vec![Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Min, Op::Max, Op::Select, Op::Not];
    ops.extend(
        [Less, AtMost, Equal, Unequal, AtLeast, Greater]
            .into_iter()
            .flat_map(|each| [Op::Compare(each), Op::Assume(each)]),
    );
    ops.extend(
        [Trunc, Floor, Ceil, Nearest, Even, HalfDown]
            .into_iter()
            .flat_map(|each| [Op::Round(each), Op::Rem(each), Op::FloatToDecimal(each)]),
    );
    ops.extend([
        Op::Neg,
        Op::Pow,
        Op::Abs,
        Op::Isqrt,
        Op::Iroot,
        Op::Ilog,
        Op::WholePower,
        Op::ToFloat,
        Op::Fold(Fold::Sum),
        Op::Fold(Fold::Product),
        Op::Fold(Fold::Min),
        Op::Fold(Fold::Max),
        Op::Fold(Fold::Last),
    ]);
    ops.extend(Math::ALL.map(Op::Math));
    ops
}
