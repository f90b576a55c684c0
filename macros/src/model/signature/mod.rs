//! What an item tells the blocks that import it: its types, ranges and labels, as words.
//!
//! A rule's body stays behind, because its paths would resolve in the wrong place. A set hands over
//! its statements as core operations, so that `apply` is exact and as fast as writing them out.
//! Whatever those reach by name goes through a *link*: a hidden function beside the set.

mod read;
mod write;

pub(super) use read::import;
pub use write::{Export, Exported, export};

use super::{Fold, Kind, Op};
use crate::number::{Precision, Relation, Rounding};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Stands for each space in a text, and starts it, so that any text is one word.
const SPACE: &str = "␣";

/// These are written by their positions.
const KINDS: [Kind; 7] = [
    Kind::Whole,
    Kind::Fraction,
    Kind::Float(Precision::Single),
    Kind::F64,
    Kind::CUSTOM,
    Kind::Bool,
    Kind::Opaque,
];

/// The operations that hold no data beyond a choice from a short list.
fn plain_ops() -> Vec<Op> {
    use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    use Rounding::{Ceil, Even, Floor, Nearest, Trunc};
    let mut ops = vec![Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Min, Op::Max, Op::Select, Op::Not];
    ops.extend(
        [Less, AtMost, Equal, Unequal, AtLeast, Greater]
            .into_iter()
            .flat_map(|each| [Op::Compare(each), Op::Assume(each)]),
    );
    ops.extend(
        [Trunc, Floor, Ceil, Nearest, Even]
            .into_iter()
            .flat_map(|each| [Op::Round(each), Op::Rem(each), Op::FloatToDecimal(each)]),
    );
    ops.extend([
        Op::Neg,
        Op::Pow,
        Op::Abs,
        Op::Isqrt,
        Op::ToFloat,
        Op::Fold(Fold::Sum),
        Op::Fold(Fold::Product),
    ]);
    ops.extend(super::Math::ALL.map(Op::Math));
    ops
}
