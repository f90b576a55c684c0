//! The tables of functions and curves in docs/language.md.

use std::cmp::Ordering;

use super::Frame;
use crate::exact::Rounding;
use crate::tree::{Formula, Term};
use crate::types::Type;
use crate::value::Value;

fn rounding(function: &str) -> Option<Rounding> {
    Some(match function {
        "floor" => Rounding::Floor,
        "ceil" => Rounding::Ceil,
        "trunc" => Rounding::TowardZero,
        "round" => Rounding::Nearest,
        "round_even" => Rounding::Even,
        "round_half_down" => Rounding::HalfDown,
        _ => return None,
    })
}

impl Frame<'_> {
    pub(super) fn stepped(&mut self, term: &Term, name: &str, x: &Term, step: &Term) -> Value {
        let (x, step) = (self.value(x), self.value(step));
        let step = step.clone().max(-step);
        self.round(term, x / step.clone(), rounding(name).unwrap()) * step
    }

    pub(super) fn function(&mut self, term: &Term, name: &str, arguments: &[Formula]) -> Value {
        let values: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
        let (x, zero) = (values[0].clone(), Value::whole(0));
        let quotient = || values[0].clone() / values[1].clone();
        let inexact = |single: fn(f32) -> f32, double: fn(f64) -> f64| match values[0] {
            Value::Single(float) => Value::Single(single(float)),
            _ => Value::Double(double(values[0].to_f64())),
        };
        match name {
            _ if let Some(rounding) = rounding(name) => self.round(term, x, rounding),
            "div_floor" => self.round(term, quotient(), Rounding::Floor),
            "div_ceil" => self.round(term, quotient(), Rounding::Ceil),
            "mod_floor" => x - self.round(term, quotient(), Rounding::Floor) * values[1].clone(),
            "isqrt" => {
                let root = x.max(zero).to_exact().rounded(Rounding::Floor).sqrt();
                self.round(term, Value::whole(root), Rounding::Floor)
            }
            "iroot" => {
                let degree = values[1].to_i128() as u32;
                let x = if degree.is_multiple_of(2) { x.max(zero) } else { x };
                let root = x.to_exact().rounded(Rounding::Floor).nth_root(degree);
                self.round(term, Value::whole(root), Rounding::Floor)
            }
            "ilog" => {
                let base = || values[1].clone();
                let powers =
                    std::iter::successors(Some(base()), |power| Some(power.clone() * base()));
                let count =
                    powers.take_while(|power| power.compare(&x) != Some(Ordering::Greater)).count();
                self.round(term, Value::whole(count), Rounding::Floor)
            }
            // It is only generated where its true result is whole.
            "log" => {
                let is_result =
                    |power: &i32| values[1].to_exact().pow(*power).compare(&x.to_exact()).is_eq();
                Value::whole((-9..=20).find(is_result).unwrap())
            }
            "ratio" => quotient(),
            "float" => Value::Double(x.to_f64()),
            "int" if x.kind().is_float() => Type::Signed(64).converted(&x),
            "int" => self.round(term, x, Rounding::TowardZero),
            "abs" => x.clone().max(-x),
            "sign" => match self.order(term, 0, &x, &zero) {
                Some(Ordering::Equal) | None => x,
                Some(order) => Value::whole(order as i8),
            },
            "min" | "max" | "clamp" => {
                for (index, other) in values.iter().enumerate().skip(1) {
                    self.order(term, index, &x, other);
                }
                let mut values = values.into_iter().map(|value| value.meeting(term.kind));
                match name {
                    "min" => values.reduce(Value::min).unwrap(),
                    "max" => values.reduce(Value::max).unwrap(),
                    _ => values.next().unwrap().held(values.next(), values.next()),
                }
            }
            "sqrt" => inexact(libm::sqrtf, libm::sqrt),
            "cbrt" => inexact(libm::cbrtf, libm::cbrt),
            "exp" => inexact(libm::expf, libm::exp),
            "ln" => inexact(libm::logf, libm::log),
            "log2" => inexact(libm::log2f, libm::log2),
            "log10" => inexact(libm::log10f, libm::log10),
            // The game's `extern fn`, held to its range.
            "twist" => Value::whole((Type::Signed(32).cell(&x, None) ^ 0x55).clamp(-1000, 1000)),
            _ => unreachable!("{name}"),
        }
    }

    pub(super) fn curve(
        &mut self,
        term: &Term,
        name: &str,
        arguments: &[(&str, Formula)],
    ) -> Value {
        let values: Vec<_> = arguments.iter().map(|(key, part)| (*key, self.value(part))).collect();
        let given = |key| values.iter().find(|given| given.0 == key).map(|given| given.1.clone());
        let or = |key, default: i32| given(key).unwrap_or(Value::whole(default));
        let get = |key| given(key).unwrap();
        let [zero, one, two] = [0, 1, 2].map(Value::whole);
        let mut is_below = |start| self.order(term, 1, &get("x"), &start) == Some(Ordering::Less);
        match name {
            "linear" if is_below(or("start", 1)) => return or("before_start", 0),
            "start_plus_div_step" if is_below(or("start", 0)) && or("delay_start", 0).is_true() => {
                return zero;
            }
            _ => {}
        }
        let x = get("x");
        if name == "linear" {
            self.order(term, 2, &x, &or("max_base", 40));
        }
        let mut inward = |value| self.round(term, value, Rounding::TowardZero);
        match name {
            "bonus_value" if or("double", 0).is_true() => two * x + get("bonus"),
            "bonus_value" => x + get("bonus"),
            "div2" => inward(x / two) + or("bonus", 0),
            "div_step" => inward(x / get("divisor")),
            "half_more" => x.clone() + inward(x / two),
            "multiply_by" => x * get("multiplier"),
            "one_plus_div2" => one.clone() + inward((x - one) / two),
            "start_plus_div_step" => one + inward((x - or("start", 0)) / get("divisor")).max(zero),
            "start_plus_double_div_step" => {
                one + two * inward((x - or("start", 0)) / get("divisor")).max(zero)
            }
            "linear" => inward(get("a") * x.min(or("max_base", 40)) + get("b"))
                .held(given("min"), given("max")),
            _ => unreachable!("{name}"),
        }
    }
}
