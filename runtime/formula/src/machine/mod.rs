//! The interpreter: a flat list of instructions over registers of 64 bits.
//!
//! A register holds a [`Word`](statblock::__private::lent::Word). Lowering has proved that each
//! integer fits its type, so every type of up to 64 bits shares one set of wrapping instructions. A
//! wider integer takes several registers, and whatever is not a number takes an *object* register.
//!
//! Rules cannot recur, so each routine has registers of its own, and there is no stack of calls. An
//! entry point counts its registers from the start of the frame, and a subroutine from the end.

mod constants;
mod general;
mod instruction;
mod lanes;
mod run;

pub use constants::Constant;
pub use general::{General, Operands, Place, Produced, WIDE_WORDS};
pub use instruction::{Apply, Instruction, Op, Pool};
pub use lanes::{LANE_REGISTERS, LANES, Lanes, run_lanes};
pub use run::{Entry, Frame, MOST_OBJECTS, MOST_WORDS, SMALL_WORDS, Straight, run};

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub pool: Pool,
    pub generals: Vec<General>,
    pub constants: Vec<Constant>,
}
