//! The output of lowering.
//!
//! Every operation gives some value for any operands, and none panics. So both arms of a choice can
//! be computed without a branch, even though the arm that is not taken may be outside its ranges.

use std::collections::HashMap;
use std::rc::Rc;

use index_vec::IndexVec;

use crate::model::{DefId, ForeignId, IntType, KeyType, Math, Member, Scalar};
use crate::number::{Int, Precision, Relation, Rounding};

crate::ids::define_id!(ValueId);

/// The function behind a def. It takes values, never a sheet of this block.
pub struct Kernel {
    pub inputs: Vec<Input>,
    /// The inputs that it clamps to their ranges. One that is only compared with constants needs no clamp.
    pub clamped: Vec<Input>,
    pub code: Code,
    /// The cold path, for inputs that a guard in `code` turns away.
    pub wide: Option<Code>,
    /// Whether it was lowered from its def's graph, not made a table or a stub.
    pub is_direct: bool,
    /// Its size with all that is inlined into it.
    pub weight: usize,
    /// The cost of its costliest instruction.
    pub heaviest: usize,
    /// Whether it is all plain arithmetic on machine words, which a loop does on vectors.
    pub is_plain: bool,
    /// Whether it or a callee has a [`Operation::DivInLanes`], and so must be told where it runs.
    pub divides_in_lanes: bool,
    /// A progression's loop whose turns are the same for any first parameter, which only sets their count.
    /// A search can then carry its totals from one input to the next.
    pub carried: Option<ValueId>,
}

impl Kernel {
    /// A batch only vectorises what is inlined, but forcing a large tree inline could explode.
    pub fn is_always_inlined(&self) -> bool {
        self.weight <= 400
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Input {
    Parameter(usize),
    /// A member of the sheet that is this parameter.
    Member(usize, Member),
}

pub struct Code {
    pub values: IndexVec<ValueId, Instruction>,
    pub body: Vec<Statement>,
    /// The result, in the def's declared type.
    pub result: ValueId,
    /// The state at each `Reach`, and before each of `sums`, if it has one.
    pub states: HashMap<ValueId, State>,
    /// The loops whose odds are a convolution of their terms' odds.
    pub sums: HashMap<ValueId, RolledSum>,
}

pub struct RolledSum {
    /// The first in its body.
    pub reach: ValueId,
    pub total: ValueId,
    /// The instruction that adds `term` to `total`.
    pub addition: ValueId,
    pub term: ValueId,
}

/// The values that the rest of a rule needs of what it has rolled.
pub struct State {
    pub values: Vec<ValueId>,
    /// How many of the first go into the roll or the call that comes next.
    pub arguments: usize,
}

impl Code {
    /// Visits the operations that are scheduled, in no particular order.
    pub fn each_instruction(&self, visit: &mut impl FnMut(&Operation)) {
        let mut pending = self.body.iter().collect::<Vec<_>>();
        while let Some(statement) = pending.pop() {
            visit(&self.values[statement.value].operation);
            pending.extend(statement.blocks.iter().flatten());
        }
    }
}

/// Computes one value. A lazy `Select` or a `Switch` has a block for each arm, and a loop has one for its body.
pub struct Statement {
    pub value: ValueId,
    pub blocks: Vec<Vec<Statement>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repr {
    Bool,
    Int(IntType),
    /// The runtime's integer for the cold path.
    Wide,
    /// An integer too wide even for that. It never reaches finished code.
    TooWide,
    Float(Precision),
    /// A reference to an array.
    Array,
    /// A `Decimal`, an enum or a reference to an imported sheet.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub operation: Operation,
    pub operands: Vec<ValueId>,
    /// The type that numeric operands are cast to, and the operation is done in.
    pub working: Repr,
    /// The type that the result is cast to.
    pub repr: Repr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Bool(bool),
    Int(Int),
    /// The bits of an `f64`.
    Float(u64),
    /// The `None` of an `Option` of this type.
    Absent(Scalar),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub repr: Repr,
    pub items: Vec<Constant>,
}

/// Integer arithmetic wraps, so only its result needs to fit the working type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Input(Input),
    Constant(Constant),
    /// Converts as Rust's `as` does.
    Cast,
    /// Its operands are a condition and a value. Leaves for the cold path unless the condition holds.
    Guard,
    /// Its operands are the result, then values to compute on every path even if nothing reads them.
    /// Rolls are such, and so are guards, since what one admits may have been folded into any constant.
    Sequence,
    ToMillionths,
    FromMillionths,
    /// The position of a variant.
    ToIndex,
    /// The variant at a `u32` position, which is clamped to the last.
    FromIndex(KeyType),
    Add,
    Sub,
    Mul,
    /// Divides, and rounds integers toward zero.
    Div,
    /// Divides by a positive divisor, and rounds down.
    DivFloor,
    /// The same for 32 bits. In a loop that may be vectorised, it goes through floats of this precision.
    DivInLanes(Precision),
    /// The float that has these bits.
    FromBits,
    FloatRem,
    FloatNeg,
    FloatAbs,
    ShiftRight(u32),
    /// The exponent is a `u32`.
    IntPow,
    Isqrt,
    Compare(Relation),
    Not,
    Select,
    /// A `Select` of integers by masking, which the optimiser cannot take for a branch.
    Blend,
    /// Its operands are a `u32` position, and then a value for each position.
    Switch,
    /// A member of the sheet that its operand refers to.
    Member(Member),
    Helper(Helper),
    /// The item at a `u32` index.
    Table(Rc<Table>),
    /// How many of the keys its operand has reached.
    Search(Rc<Table>),
    /// Its operands are an array and a `u32` index.
    Element,
    /// Its operands are the condition under which it may run, then the kernel's inputs.
    Call(DefId),
    /// Its operands are the condition under which it may run, then its arguments.
    Foreign(ForeignId),
    /// A counter or a running total, which its loop declares. The number is unique.
    Variable(usize),
    /// Its operands are a count, a counter, then for each total its variable, first value and next value.
    Loop,
    /// Its operands are a loop and one of its variables.
    Final,
    /// Its operands are an array, a counter, and the new item.
    Map,
    /// Tells the roller that the roll of this number comes next, and stands for the roller there.
    /// Its operands are the roller, then the counter of each loop around it.
    Reach(usize),
    /// Its operands are a count, a counter, the weight of each value of that, the condition under which
    /// it may draw, and a `Reach`.
    Pick,
}

/// A function of the runtime. Those on floats take and give the working type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    Math(Math),
    Round(Rounding),
    Pow,
    WholePower,
    Iroot,
    Ilog,
    Min,
    Max,
    /// The float nearest to a numerator over a denominator.
    Quotient(Precision),
    Millionths(Rounding),
}

impl Instruction {
    /// Roughly in cycles, which is enough to decide what deserves a branch or a table.
    pub fn cost(&self, values: &IndexVec<ValueId, Self>) -> usize {
        let has_constant_divisor =
            || matches!(values[self.operands[1]].operation, Operation::Constant(_));
        match (&self.operation, self.working) {
            (Operation::Input(_) | Operation::Constant(_) | Operation::Variable(_), _) => 0,
            (Operation::Switch, _) => 24,
            (_, Repr::Wide | Repr::TooWide)
            | (Operation::Loop | Operation::Map | Operation::Pick, _) => 200,
            (
                Operation::Cast
                | Operation::ToMillionths
                | Operation::FromMillionths
                | Operation::ToIndex
                | Operation::Final,
                _,
            ) => 0,
            (Operation::Div | Operation::DivFloor, Repr::Int(IntType::I128))
            | (_, Repr::Float(Precision::Custom)) => 60,
            (Operation::Div | Operation::DivFloor, Repr::Int(_)) if !has_constant_divisor() => 25,
            (Operation::Helper(Helper::Round(_) | Helper::Min | Helper::Max), _) => 4,
            (
                Operation::Helper(_)
                | Operation::IntPow
                | Operation::Isqrt
                | Operation::FloatRem
                | Operation::Search(_),
                _,
            ) => 40,
            (
                Operation::Div
                | Operation::DivFloor
                | Operation::DivInLanes(_)
                | Operation::Foreign(_),
                _,
            ) => 4,
            _ => 1,
        }
    }
}
