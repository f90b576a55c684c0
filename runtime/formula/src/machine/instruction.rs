//! The instructions, and what each of those that compute a word gives.
//!
//! None can fail, whatever its operands, since both arms of a choice are usually computed.

use std::hint::select_unpredictable as select;

use statblock::__private::{max_f64, min_f64};

/// `a`, `b` and `c` name the registers that it reads, and `k` to `n` are constants.
#[derive(Clone, Copy)]
pub struct Instruction<Register = u16> {
    pub op: Op,
    pub to: Register,
    pub reads: [Register; 3],
    pub constants: [u64; 4],
}

pub type Apply = fn(u64, u64) -> u64;

/// What instructions refer to by position.
#[derive(Default)]
pub struct Pool {
    pub tables: Vec<u64>,
    pub functions: Vec<Apply>,
}

impl Pool {
    #[inline(always)]
    pub fn item(&self, position: u64) -> u64 {
        self.tables.get(position as usize).copied().unwrap_or(0)
    }

    pub fn rank(&self, start: u64, length: u64, is_reached: impl FnMut(&u64) -> bool) -> u64 {
        let keys = self.tables.get(start as usize..(start + length) as usize);
        keys.unwrap_or_default().partition_point(is_reached) as u64
    }
}

/// Any comparison with a constant: whether `a` is one of the `span + 1` words from `first` on, which
/// may wrap around.
#[inline(always)]
pub fn within(a: u64, first: u64, span: u64) -> bool {
    a.wrapping_sub(first) <= span
}

#[inline(always)]
fn clamp(a: u64, lo: u64, hi: u64) -> u64 {
    (a as i64).max(lo as i64).min(hi as i64) as u64
}

#[inline(always)]
fn product(a: u64, b: u64) -> u64 {
    (i64::from(a as i32) * i64::from(b as i32)) as u64
}

#[inline(always)]
fn scaled(a: u64, factor: u64, shift: u64) -> u64 {
    ((a & 0xffff_ffff) * (factor & 0xffff_ffff)) >> (shift & 63)
}

#[inline(always)]
fn double(word: u64) -> f64 {
    f64::from_bits(word)
}

#[inline(always)]
fn single(word: u64) -> f32 {
    f32::from_bits(word as u32)
}

/// Supplies the operands of an instruction to its arithmetic, for one row or for many.
pub trait Registers {
    fn compute(&mut self, instruction: &Instruction, arithmetic: impl Fn(u64, u64, u64) -> u64);
}

macro_rules! instructions {
    (
        |$pool:ident, $a:ident $b:ident $c:ident, $k:ident $l:ident $m:ident $n:ident|
        $($(#[$docs:meta])* $op:ident($count:literal) => $value:expr,)*
        ; $($(#[$control_docs:meta])* $control:ident($control_count:literal),)*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Op {
            $($(#[$docs])* $op,)*
            $($(#[$control_docs])* $control,)*
        }

        impl Op {
            pub const ALL: &[Self] = &[$(Self::$op,)* $(Self::$control,)*];

            /// How many registers it reads.
            pub fn arity(self) -> usize {
                match self {
                    $(Self::$op => $count,)*
                    $(Self::$control => $control_count,)*
                }
            }

            /// Whether all that it does is to write a word that its operands decide.
            pub fn is_arithmetic(self) -> bool {
                matches!(self, $(Self::$op)|*)
            }
        }

        impl Instruction {
            /// Returns false, and does nothing, unless it [is arithmetic](Op::is_arithmetic).
            #[inline(always)]
            #[allow(unused_variables)]
            pub fn compute(&self, $pool: &Pool, registers: &mut impl Registers) -> bool {
                match self.op {
                    $(Op::$op => {
                        let [$k, $l, $m, $n] = self.constants;
                        registers.compute(self, #[inline(always)] |$a, $b, $c| u64::from($value));
                    })*
                    $(Op::$control)|* => return false,
                }
                true
            }
        }
    };
}

instructions! {
    |pool, a b c, k l m n|
    Constant(0) => k,
    Move(1) => a,
    Add(2) => a.wrapping_add(b).wrapping_add(k),
    AddThree(3) => a.wrapping_add(b).wrapping_add(c).wrapping_add(k),
    AddConstant(1) => a.wrapping_add(k),
    Subtract(2) => a.wrapping_sub(b),
    Multiply(2) => a.wrapping_mul(b),
    MultiplyAdd(3) => a.wrapping_mul(b).wrapping_add(c),
    Scale(1) => a.wrapping_mul(k).wrapping_add(l),
    ScaleAdd(2) => a.wrapping_mul(k).wrapping_add(b),
    /// These five have factors that are `i32`s, which vectors multiply far more quickly.
    NarrowMultiply(2) => product(a, b),
    NarrowMultiplyAdd(3) => product(a, b).wrapping_add(c),
    NarrowScale(1) => product(a, k).wrapping_add(l),
    NarrowScaleAdd(2) => product(a, k).wrapping_add(b),
    NarrowMultiplySelected(2) => product(b, select(within(a, k, l), m, n)),
    /// Divides by a constant, without a sign.
    ScaleShift(1) => a.wrapping_mul(k) >> (l & 63),
    /// The same for a number of 32 bits.
    NarrowScaleShift(1) => scaled(a, k, l),
    /// The same, once `a` is clamped to `m..=n`.
    Quotient(1) => scaled(clamp(a, m, n), k, l),
    AddQuotient(2) => b.wrapping_add(scaled(clamp(a, m, n), k, l)),
    /// Divides an `i32` by a constant, toward zero.
    SignedQuotient(1) => {
        let sign = (a as i64 >> 63) as u64;
        (scaled((a ^ sign).wrapping_sub(sign), k, l) ^ sign).wrapping_sub(sign)
    },
    ShiftRight(1) => (a as i64 >> (k & 63)) as u64,
    Divide(2) => (a as i64).checked_div(b as i64).unwrap_or(0) as u64,
    Min(2) => (a as i64).min(b as i64) as u64,
    Max(2) => (a as i64).max(b as i64) as u64,
    Clamp(1) => clamp(a, k, l),
    /// Holds a pool to its range.
    ClampTo(2) => clamp(a, k, b),
    AtMost(2) => a as i64 <= b as i64,
    Less(2) => (a as i64) < b as i64,
    Equal(2) => a == b,
    Within(1) => within(a, k, l),
    Select(3) => select(within(a, k, l), b, c),
    SelectOrConstant(2) => select(within(a, k, l), b, m),
    SelectConstant(1) => select(within(a, k, l), m, n),
    AddSelected(2) => b.wrapping_add(select(within(a, k, l), m, n)),
    MultiplySelected(2) => b.wrapping_mul(select(within(a, k, l), m, n)),
    /// Clamps the position to `l..=m`, and counts it from `k`.
    Table(1) => pool.item(clamp(a, l, m).wrapping_add(k)),
    AddTable(2) => b.wrapping_add(pool.item(clamp(a, l, m).wrapping_add(k))),
    Search(1) => pool.rank(k, l, |&key| key as i64 <= a as i64),
    /// Calls one of the pool's functions, for what is rare or slow anyway.
    Apply(2) => pool.functions.get(k as usize).map_or(0, |function| function(a, b)),
    DoubleAdd(2) => (double(a) + double(b)).to_bits(),
    DoubleAddConstant(1) => (double(a) + double(k)).to_bits(),
    DoubleSubtract(2) => (double(a) - double(b)).to_bits(),
    DoubleMultiply(2) => (double(a) * double(b)).to_bits(),
    /// It rounds twice, as the two instructions would.
    DoubleMultiplyAdd(3) => (double(a) * double(b) + double(c)).to_bits(),
    DoubleScale(1) => (double(a) * double(k)).to_bits(),
    DoubleScaleAdd(2) => (double(a) * double(k) + double(b)).to_bits(),
    DoubleDivide(2) => (double(a) / double(b)).to_bits(),
    DoubleMin(2) => min_f64(double(a), double(b)).to_bits(),
    DoubleMax(2) => max_f64(double(a), double(b)).to_bits(),
    DoubleAtMost(2) => double(a) <= double(b),
    DoubleLess(2) => double(a) < double(b),
    DoubleEqual(2) => double(a) == double(b),
    DoubleSearch(1) => pool.rank(k, l, |&key| double(key) <= double(a)),
    SingleAdd(2) => (single(a) + single(b)).to_bits(),
    SingleSubtract(2) => (single(a) - single(b)).to_bits(),
    SingleMultiply(2) => (single(a) * single(b)).to_bits(),
    SingleDivide(2) => (single(a) / single(b)).to_bits(),
    WholeToDouble(1) => (a as i64 as f64).to_bits(),
    WholeToSingle(1) => (a as i64 as f32).to_bits(),
    SingleToDouble(1) => f64::from(single(a)).to_bits(),
    DoubleToSingle(1) => (double(a) as f32).to_bits(),
    DoubleToWhole(1) => clamp(double(a) as i64 as u64, k, l),
    ;
    /// Reads the member at `l` of the sheet that is input `k`.
    Member(0),
    /// Runs the general instruction at `k`.
    General(0),
    /// Goes on at `m`.
    Jump(0),
    JumpWithin(1),
    /// Goes on at the instruction that `a` gives, which returns from a subroutine or chooses an arm.
    JumpTo(1),
    /// Ends with a word, and whether an `Option` holds it.
    Finish(2),
}
