//! The operations of lowered code on numbers. Each calls the function that emitted code would.

use statblock::__private::{self as runtime, Wide};
use statblock_compiler::lowering::{Helper, Operation, Repr};
use statblock_compiler::model::{IntType, Math};
use statblock_compiler::number::{Precision, Relation, Rounding};

use super::assembler::{Assembler, Operand};
use super::values::{DOUBLE, Held, I128, SINGLE, U64};
use crate::machine::{Apply, Op, Operands, Produced};

/// About how many steps a function of `libm` takes, and an operation on the widest integers.
const LIBRARY: u64 = 16;
const WIDE: u64 = 128;

const I64: Repr = Repr::Int(IntType::I64);

pub type Compute = for<'a> fn(Operands<'a, '_>) -> Produced<'a>;

fn double(word: u64) -> f64 {
    f64::from_bits(word)
}

fn single(word: u64) -> f32 {
    f32::from_bits(word as u32)
}

/// Chooses between a function of `f32`s and one of `f64`s.
macro_rules! floats {
    ($is_single:expr, $single:ident, $double:ident, $($operand:ident)+) => {
        if $is_single {
            |a, b| {
                let [$($operand,)+ ..] = [a, b].map(single);
                runtime::$single($($operand),+).to_bits().into()
            }
        } else {
            |a, b| {
                let [$($operand,)+ ..] = [a, b].map(double);
                runtime::$double($($operand),+).to_bits()
            }
        }
    };
}

fn float_function(helper: Helper, is_single: bool) -> Option<Apply> {
    Some(match helper {
        Helper::Math(Math::Sqrt) => floats!(is_single, sqrt_f32, sqrt_f64, x),
        Helper::Math(Math::Cbrt) => floats!(is_single, cbrt_f32, cbrt_f64, x),
        Helper::Math(Math::Exp) => floats!(is_single, exp_f32, exp_f64, x),
        Helper::Math(Math::Ln) => floats!(is_single, ln_f32, ln_f64, x),
        Helper::Math(Math::Log2) => floats!(is_single, log2_f32, log2_f64, x),
        Helper::Math(Math::Log10) => floats!(is_single, log10_f32, log10_f64, x),
        Helper::Round(Rounding::Trunc) => floats!(is_single, trunc_f32, trunc_f64, x),
        Helper::Round(Rounding::Floor) => floats!(is_single, floor_f32, floor_f64, x),
        Helper::Round(Rounding::Ceil) => floats!(is_single, ceil_f32, ceil_f64, x),
        Helper::Round(Rounding::Nearest) => floats!(is_single, nearest_f32, nearest_f64, x),
        Helper::Round(Rounding::HalfDown) => floats!(is_single, halfdown_f32, halfdown_f64, x),
        Helper::Round(Rounding::Even) => floats!(is_single, even_f32, even_f64, x),
        Helper::Pow => floats!(is_single, pow_f32, pow_f64, x y),
        Helper::Min => floats!(is_single, min_f32, min_f64, x y),
        Helper::Max => floats!(is_single, max_f32, max_f64, x y),
        _ => return None,
    })
}

fn to_millionths(rounding: Rounding) -> Apply {
    macro_rules! each {
        ($($name:ident)*) => {
            match rounding {$(
                Rounding::$name => |a, _| runtime::float_to_millionths(double(a), runtime::Rounding::$name) as u64,
            )*}
        };
    }
    each!(Trunc Floor Ceil Nearest HalfDown Even)
}

/// An operation on integers of several words, which `$read` reads.
macro_rules! long {
    ($operation:expr, $read:ident, $zero:expr, $iroot:ident, $ilog:ident, $to_f32:ident, $to_f64:ident) => {{
        let compute: Compute = match $operation {
            Operation::Add => |x| x.$read(0).wrapping_add(x.$read(1)).into(),
            Operation::Sub => |x| x.$read(0).wrapping_sub(x.$read(1)).into(),
            Operation::Mul => |x| x.$read(0).wrapping_mul(x.$read(1)).into(),
            Operation::Div => |x| x.$read(0).checked_div(x.$read(1)).unwrap_or($zero).into(),
            Operation::DivFloor => {
                |x| x.$read(0).checked_div_euclid(x.$read(1)).unwrap_or($zero).into()
            }
            Operation::IntPow => |x| x.$read(0).wrapping_pow(x.word(1) as u32).into(),
            Operation::Isqrt => |x| x.$read(0).checked_isqrt().unwrap_or($zero).into(),
            Operation::Helper(Helper::Iroot) => |x| runtime::$iroot(x.$read(0), x.$read(1)).into(),
            Operation::Helper(Helper::Ilog) => |x| runtime::$ilog(x.$read(0), x.$read(1)).into(),
            Operation::Helper(Helper::Quotient(Precision::Single)) => {
                |x| u64::from(runtime::$to_f32(x.$read(0), x.$read(1)).to_bits()).into()
            }
            Operation::Helper(Helper::Quotient(_)) => {
                |x| runtime::$to_f64(x.$read(0), x.$read(1)).to_bits().into()
            }
            _ => return None,
        };
        compute
    }};
}

/// The type that an operation gives, before it is cast to the instruction's.
pub fn natural_repr(operation: &Operation, working: Repr) -> Repr {
    match operation {
        Operation::Compare(_) | Operation::Not => Repr::Bool,
        Operation::Helper(Helper::Quotient(precision)) => Repr::Float(*precision),
        Operation::Helper(Helper::Millionths(_)) => I64,
        _ => working,
    }
}

impl Assembler<'_> {
    pub fn computed(
        &mut self,
        steps: u64,
        operands: &[Held],
        repr: Repr,
        compute: Compute,
    ) -> Held {
        let (operands, result) = (self.places_of(operands), self.words_for(repr));
        let held = Held::at(&result, super::values::Origin::Game);
        self.general(steps, operands, result, move |given, _| compute(given));
        held
    }

    /// The operands are in the `working` type. `None` for what lowering never asks of that type.
    pub fn arithmetic(
        &mut self,
        operation: &Operation,
        operands: &[Held],
        working: Repr,
    ) -> Option<Held> {
        let words = Vec::from_iter(operands.iter().map(Held::word));
        let (a, b) = (*words.first()?, *words.last()?);
        match working {
            I128 | Repr::Wide => self.on_several_words(operation, operands, working),
            Repr::Float(_) if *operation == Operation::Helper(Helper::WholePower) => {
                let compute: Compute = match working {
                    SINGLE => |x| {
                        let [power, base, top, bottom] = [0, 1, 2, 3].map(|at| single(x.word(at)));
                        u64::from(runtime::whole_power_f32(power, base, top, bottom).to_bits())
                            .into()
                    },
                    _ => |x| {
                        let [power, base, top, bottom] = [0, 1, 2, 3].map(|at| double(x.word(at)));
                        runtime::whole_power_f64(power, base, top, bottom).to_bits().into()
                    },
                };
                Some(self.computed(2 * LIBRARY, operands, working, compute))
            }
            Repr::Float(_) => self.on_floats(operation, a, b, working == SINGLE).map(Held::from),
            _ => self.on_words(operation, a, b, working).map(Held::from),
        }
    }

    fn on_words(
        &mut self,
        operation: &Operation,
        a: Operand,
        b: Operand,
        working: Repr,
    ) -> Option<Operand> {
        Some(match (operation, working) {
            (Operation::Add, _) => self.sum(a, b),
            (Operation::Sub, _) => self.difference(a, b),
            (Operation::Mul, _) => self.product(a, b),
            (Operation::Not, _) => self.not(a),
            (Operation::Compare(relation), _) => self.comparison(a, *relation, b, working != U64),
            (Operation::ShiftRight(shift), Repr::Int(IntType { signed: false, bits })) => {
                self.shifted_without_sign(a, *shift, bits)
            }
            (Operation::ShiftRight(shift), _) => {
                self.add(Op::ShiftRight, &[a], &[(*shift).min(63).into()])
            }
            (Operation::Div | Operation::DivFloor, U64) => {
                self.apply(2, &[a, b], |a, b| a.checked_div(b).unwrap_or(0))
            }
            (Operation::Div, Repr::Int(IntType::I32))
                if let Operand::Constant(divisor @ 1..0x8000_0000) = b =>
            {
                self.signed_quotient(a, divisor as u32)
            }
            (Operation::Div, _) => self.add(Op::Divide, &[a, b], &[]),
            (Operation::DivInLanes(_), Repr::Int(IntType::U32)) => {
                self.add(Op::Divide, &[a, b], &[])
            }
            (Operation::DivFloor | Operation::DivInLanes(_), _) => {
                self.apply(2, &[a, b], |a, b| {
                    (a as i64).checked_div_euclid(b as i64).unwrap_or(0) as u64
                })
            }
            (Operation::IntPow, _) => self.apply(LIBRARY, &[a, b], |a, b| a.wrapping_pow(b as u32)),
            (Operation::Isqrt, _) => {
                self.apply(LIBRARY, &[a], |a, _| (a as i64).checked_isqrt().unwrap_or(0) as u64)
            }
            (Operation::Helper(Helper::Iroot), _) => {
                self.apply(WIDE, &[a, b], |a, b| runtime::iroot_i64(a as i64, b as i64) as u64)
            }
            (Operation::Helper(Helper::Ilog), _) => {
                self.apply(WIDE, &[a, b], |a, b| runtime::ilog_i64(a as i64, b as i64) as u64)
            }
            _ => return None,
        })
    }

    fn on_floats(
        &mut self,
        operation: &Operation,
        a: Operand,
        b: Operand,
        is_single: bool,
    ) -> Option<Operand> {
        let op = match (operation, is_single) {
            (Operation::Compare(relation), true) => {
                let [a, b] = [a, b].map(|float| self.cast(float.into(), SINGLE, DOUBLE).word());
                return self.on_floats(&Operation::Compare(*relation), a, b, false);
            }
            (Operation::Compare(relation @ (Relation::AtLeast | Relation::Greater)), _) => {
                return self.on_floats(&Operation::Compare(relation.mirrored()), b, a, false);
            }
            (Operation::Compare(Relation::Unequal), _) => {
                let is_equal = self.add(Op::DoubleEqual, &[a, b], &[]);
                return Some(self.not(is_equal));
            }
            (Operation::Compare(Relation::Less), _) => Op::DoubleLess,
            (Operation::Compare(Relation::AtMost), _) => Op::DoubleAtMost,
            (Operation::Compare(Relation::Equal), _) => Op::DoubleEqual,
            (Operation::Add, false) => return Some(self.double_sum(a, b)),
            (Operation::Mul, false) => return Some(self.double_product(a, b)),
            (Operation::Sub, false) => Op::DoubleSubtract,
            (Operation::Div, false) => Op::DoubleDivide,
            (Operation::Helper(Helper::Min), false) => Op::DoubleMin,
            (Operation::Helper(Helper::Max), false) => Op::DoubleMax,
            (Operation::Add, true) => Op::SingleAdd,
            (Operation::Sub, true) => Op::SingleSubtract,
            (Operation::Mul, true) => Op::SingleMultiply,
            (Operation::Div, true) => Op::SingleDivide,
            _ => {
                let function: Apply = match (operation, is_single) {
                    (Operation::FloatNeg, true) => |a, _| (-single(a)).to_bits().into(),
                    (Operation::FloatNeg, false) => |a, _| (-double(a)).to_bits(),
                    (Operation::FloatAbs, true) => |a, _| single(a).abs().to_bits().into(),
                    (Operation::FloatAbs, false) => |a, _| double(a).abs().to_bits(),
                    (Operation::FloatRem, true) => |a, b| (single(a) % single(b)).to_bits().into(),
                    (Operation::FloatRem, false) => |a, b| (double(a) % double(b)).to_bits(),
                    (Operation::Helper(Helper::Millionths(rounding)), false) => {
                        to_millionths(*rounding)
                    }
                    (Operation::Helper(helper), _) => float_function(*helper, is_single)?,
                    _ => return None,
                };
                let steps = if *operation == Operation::FloatRem { WIDE } else { LIBRARY };
                return Some(self.apply(steps, &[a, b], function));
            }
        };
        Some(self.add(op, &[a, b], &[]))
    }

    fn on_several_words(
        &mut self,
        operation: &Operation,
        operands: &[Held],
        working: Repr,
    ) -> Option<Held> {
        let is_wide = working == Repr::Wide;
        let steps = match operation {
            Operation::Helper(Helper::Iroot) if is_wide => 4096 * WIDE,
            Operation::Helper(Helper::Iroot | Helper::Ilog)
            | Operation::Isqrt
            | Operation::IntPow => {
                if is_wide {
                    256 * WIDE
                } else {
                    8 * WIDE
                }
            }
            _ if is_wide => WIDE,
            _ => LIBRARY,
        };
        let mut operands = operands.to_vec();
        let compute: Compute = match *operation {
            Operation::Compare(relation) => {
                let order: Compute = match is_wide {
                    true => |x| (x.wide(0).compare(x.wide(1)) as u64).into(),
                    false => |x| (x.whole(0).cmp(&x.whole(1)) as i64 as u64).into(),
                };
                let order = self.computed(steps, &operands, I64, order).word();
                return Some(self.comparison(order, relation, Operand::Constant(0), true).into());
            }
            Operation::ShiftRight(shift) if !is_wide => {
                operands.push(Operand::Constant(shift.min(127).into()).into());
                |x| (x.whole(0) >> x.word(1)).into()
            }
            _ if is_wide => {
                long!(
                    operation,
                    wide,
                    Wide::from_i128(0),
                    iroot_wide,
                    ilog_wide,
                    wide_ratio_to_f32,
                    wide_ratio_to_f64
                )
            }
            _ => long!(operation, whole, 0, iroot_i128, ilog_i128, ratio_to_f32, ratio_to_f64),
        };
        Some(self.computed(steps, &operands, natural_repr(operation, working), compute))
    }
}
