//! What each operation gives for constant operands. Folding and tabulating both come here.

use super::ops::{Math, Op};
use crate::budget::steps_for_bits;
use crate::limits::COMPILE_TIME_BITS;
use crate::model::types::{IntType, Kind, MILLION};
use crate::number::{Int, Precision, Ratio, Rounding, Value};

/// `None` for a zero divisor, a result that is too large, and what needs more than its operands.
pub fn apply(op: &Op, kind: Kind, operands: &[&Value]) -> Option<Value> {
    Some(match (op, operands) {
        (Op::Compare(relation), [a, b]) => Value::Bool(relation.holds(a.order(b))),
        (Op::Not, [Value::Bool(a)]) => Value::Bool(!a),
        (Op::Rank(keys), [x]) => Int::Small(
            keys.partition_point(|key| key.order(x).is_some_and(|order| order.is_le())) as i128,
        )
        .into(),
        (Op::Lookup(values), [Value::Exact(index)]) => {
            values.get(index.numerator().to_usize()?)?.clone()
        }
        (Op::FloatToInt(int), [Value::Float(a)]) => {
            saturated(*a, &Ratio::ONE, Rounding::Trunc, *int).into()
        }
        (Op::FloatToDecimal(rounding), [Value::Float(a)]) => {
            Value::Exact(&Ratio::from(saturated(*a, &MILLION, *rounding, IntType::I64)) / &MILLION)
        }
        _ if kind == Kind::CUSTOM && !matches!(op, Op::ToFloat | Op::Neg) => return None,
        _ => match (kind, operands) {
            (Kind::Float(precision), [Value::Exact(a)]) if *op == Op::ToFloat => {
                Value::Float(a.to_float(precision))
            }
            (Kind::Float(precision), [Value::Float(a)]) => {
                Value::Float(precision.round(of_float(op, precision, *a)?))
            }
            (Kind::Float(precision), [Value::Float(a), Value::Float(b)]) => {
                Value::Float(precision.round(of_floats(op, precision, *a, *b)?))
            }
            (
                Kind::Float(precision),
                [Value::Float(power), Value::Float(base), Value::Float(top), Value::Float(bottom)],
            ) => {
                Value::Float(precision.round(
                    whole_power(precision, *power, *base, [*top, *bottom]).unwrap_or(*power),
                ))
            }
            (_, [Value::Exact(a)]) => Value::Exact(of_exact(op, a)?),
            (_, [Value::Exact(a), Value::Exact(b)]) => Value::Exact(
                of_exacts(op, a, b).filter(|result| result.bits() <= COMPILE_TIME_BITS)?,
            ),
            _ => return None,
        },
    })
}

/// About how long [`apply`] takes, in small operations.
pub fn steps_for(op: &Op, operands: &[&Value]) -> u64 {
    let size = |index: usize| -> u64 {
        operands.get(index).and_then(|value| value.exact()).map_or(0, Ratio::bits)
    };
    let bits = match (op, operands) {
        (Op::Pow, [_, Value::Exact(exponent)]) => {
            let exponent =
                exponent.numerator().abs().to_usize().map_or(u64::MAX, |small| small as u64);
            size(0).saturating_mul(exponent).min(COMPILE_TIME_BITS)
        }
        (Op::Ilog, _) => return 1 + size(0) * (1 + size(0) / 512),
        _ => size(0).max(size(1)),
    };
    steps_for_bits(bits)
}

fn of_exact(op: &Op, a: &Ratio) -> Option<Ratio> {
    Some(match op {
        Op::Neg => -a,
        Op::Abs => a.abs(),
        Op::Isqrt => a.round(Rounding::Floor).isqrt().into(),
        Op::Round(rounding) => a.round(*rounding).into(),
        _ => return None,
    })
}

fn of_exacts(op: &Op, a: &Ratio, b: &Ratio) -> Option<Ratio> {
    Some(match op {
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::Div if !b.is_zero() => a / b,
        Op::Rem(rounding) if !b.is_zero() => a - &(b * &(a / b).round(*rounding).into()),
        Op::Pow if !(a.is_zero() && b.is_negative()) => {
            a.pow(&b.round(Rounding::Trunc), COMPILE_TIME_BITS)?
        }
        Op::Iroot => a.numerator().iroot(b.numerator()).into(),
        Op::Ilog => a.numerator().ilog(b.numerator()).into(),
        Op::Min => a.min(b).clone(),
        Op::Max => a.max(b).clone(),
        _ => return None,
    })
}

fn of_float(op: &Op, precision: Precision, a: f64) -> Option<f64> {
    Some(match op {
        Op::ToFloat => a,
        Op::Neg => -a,
        Op::Abs => a.abs(),
        Op::Round(Rounding::Trunc) => a.trunc(),
        Op::Round(Rounding::Floor) => a.floor(),
        Op::Round(Rounding::Ceil) => a.ceil(),
        Op::Round(Rounding::HalfDown) if a.fract().abs() == 0.5 => a.trunc(),
        Op::Round(Rounding::Nearest | Rounding::HalfDown) => a.round(),
        Op::Round(Rounding::Even) => a.round_ties_even(),
        Op::Math(function) => math(*function, precision, a),
        _ => return None,
    })
}

/// Through the same library as the runtime, so a folded value has the bits of a computed one.
fn math(function: Math, precision: Precision, a: f64) -> f64 {
    type Pair = (fn(f32) -> f32, fn(f64) -> f64);
    let (single, double): Pair = match function {
        Math::Sqrt => (libm::sqrtf, libm::sqrt),
        Math::Cbrt => (libm::cbrtf, libm::cbrt),
        Math::Exp => (libm::expf, libm::exp),
        Math::Ln => (libm::logf, libm::log),
        Math::Log2 => (libm::log2f, libm::log2),
        Math::Log10 => (libm::log10f, libm::log10),
    };
    match precision {
        Precision::Single => single(a as f32).into(),
        Precision::Double | Precision::Custom => double(a),
    }
}

fn of_floats(op: &Op, precision: Precision, a: f64, b: f64) -> Option<f64> {
    Some(match op {
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::Div => a / b,
        Op::Rem(_) => a % b,
        Op::Pow if precision == Precision::Single => libm::powf(a as f32, b as f32).into(),
        Op::Pow => libm::pow(a, b),
        Op::Min | Op::Max if a.is_nan() => b,
        Op::Min | Op::Max if b.is_nan() => a,
        Op::Min => std::cmp::min_by(a, b, f64::total_cmp),
        Op::Max => std::cmp::max_by(a, b, f64::total_cmp),
        _ => return None,
    })
}

/// The runtime has the same steps, so a folded value has the bits of a computed one.
fn whole_power(
    precision: Precision,
    power: f64,
    base: f64,
    [top, bottom]: [f64; 2],
) -> Option<f64> {
    let leeway = if precision == Precision::Single { 1e-4 } else { 1e-12 };
    let is_near = (power - power.round_ties_even()).abs() <= power * leeway;
    let root = libm::pow(base, top.signum() / bottom).round_ties_even();
    let raised = (root as u128).checked_pow(bottom as u32).filter(|_| is_near)? as f64;
    let is_root = base == precision.round(if top < 0.0 { 1.0 / raised } else { raised });
    is_root.then(|| libm::pow(root, top.abs()))
}

/// `float × scale`, rounded and clamped to `int`, with NaN as 0.
fn saturated(float: f64, scale: &Ratio, rounding: Rounding, int: IntType) -> Int {
    Ratio::from_float(float.clamp(-1e60, 1e60))
        .map_or(Int::ZERO, |exact| (&exact * scale).round(rounding).clamp(int.min(), int.max()))
}
