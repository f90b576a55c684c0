//! Shapes that have code of their own in the compiler, and that chance alone seldom makes.

use std::rc::Rc;

use super::Generator;
use super::pipelines::always;
use crate::input::Input;
use crate::rows::magnitude;
use crate::tree::{
    Body, Breakpoint, Effect, Formula, Node, Statement, arithmetic, fraction, function, read, test,
    whole,
};
use crate::types::Type;
use crate::value::Kind;

impl Generator<'_> {
    pub(super) fn stress(&mut self) -> (Type, Body) {
        match self.rng.u8(..3) {
            0 => self.narrow_division(),
            1 => self.wide_product(),
            _ => self.float_with_exact_bonuses(),
        }
    }

    fn param(&mut self, types: &[Type], ranged_percent: u8) -> Formula {
        let ty = self.pick(types);
        let mut input = self.unranged(ty, false);
        self.maybe(ranged_percent, |this| this.give_range(&mut input));
        let input = Rc::new(input);
        self.scope.params.push(input.clone());
        read(&input)
    }

    fn quotient(&mut self, top: Formula, bottom: Formula) -> Formula {
        match self.pick(&["/", "/", "%", "div_floor", "div_ceil", "mod_floor", "ratio"]) {
            "/" => self.divided(top, bottom, Kind::Whole),
            "%" => arithmetic(top, "%", bottom),
            "ratio" => function("ratio", Kind::Fraction, [top, bottom]),
            name => function(name, Kind::Whole, [top, bottom]),
        }
    }

    fn narrow_division(&mut self) -> (Type, Body) {
        let types = [
            Type::Signed(32),
            Type::Signed(32),
            Type::Unsigned(32),
            Type::Signed(16),
            Type::Signed(64),
        ];
        let (top, bottom) = (self.param(&types, 25), self.param(&types, 25));
        let quotient = self.quotient(top, bottom.clone());
        let kind = quotient.kind;
        let guarded = Node::If(test(bottom, "!=", whole(0)), quotient, whole(7)).of_kind(kind);
        (self.pick(&[Type::Signed(64), Type::Signed(32)]), Body::Formula(guarded))
    }

    /// A product that may need 65 to 127 bits, then a constant divisor.
    fn wide_product(&mut self) -> (Type, Body) {
        let is_decimal = self.chance(60);
        let types = if is_decimal { &[Type::Decimal][..] } else { &Type::INTEGERS[2..4] };
        let mut product = self.param(types, 60);
        for _ in 0..self.rng.usize(1..=3) {
            product = arithmetic(product, "*", self.param(types, 70));
        }
        if is_decimal {
            return (
                self.pick(&[Type::Decimal, Type::Decimal, Type::Signed(64)]),
                Body::Formula(product),
            );
        }
        let divisor = whole(magnitude(self.rng, 70).max(3) * self.pick(&[1, 1, -1]));
        (Type::Signed(64), Body::Formula(self.quotient(product, divisor)))
    }

    fn float_with_exact_bonuses(&mut self) -> (Type, Body) {
        self.scope.returns_float = true;
        let floats = [Type::F32, Type::F64];
        let mut statements = vec![always("base", self.param(&floats, 30))];
        self.param(&[Type::Signed(32)], 70);
        self.param(&[Type::Bool], 0);
        for _ in 0..self.rng.usize(1..=7) {
            let step = self.pick(&[
                "flat",
                "add_percent",
                "add_percent",
                "sub_percent",
                "multiplier",
                "post_flat",
            ]);
            let amount = if step.ends_with("percent") {
                self.percentage()
            } else {
                fraction(self.rng.i128(1..=300), 2)
            };
            let (when, effects) = (Some(self.condition()), vec![Effect::Amount(step, amount)]);
            statements.push(Statement::Breakpoint(Breakpoint {
                when,
                effects,
                ..Breakpoint::default()
            }));
        }
        (self.pick(&floats), Body::Pipeline(statements))
    }

    /// Operations on short ranges of any sign, each clamped just inside the values that it takes.
    /// Where range analysis misses an extreme, it drops the clamp.
    pub(super) fn tight_ranges(&mut self) -> (Type, Body) {
        for _ in 0..4 {
            let mut ends = [self.rng.i128(-99..=60), self.rng.i128(-60..=99)];
            ends.sort_unstable();
            let [low, high] = ends.map(|end| Some(whole(end)));
            self.scope.params.push(Rc::new(Input {
                low,
                high,
                ..self.unranged(Type::Signed(32), false)
            }));
        }
        let mut total = whole(0);
        for (left, right) in [(0, 1), (2, 3), (0, 2), (1, 3)] {
            let [left, right] = [left, right].map(|index| read(&self.scope.params[index]));
            let value = match self.pick(&["+", "-", "*", "*", "*", "/", "/", "any"]) {
                "/" => {
                    let divisor = self.divisor(Kind::Whole, 0);
                    self.quotient(left, divisor)
                }
                "any" => self.formula(Kind::Whole, 1),
                operator => arithmetic(left, operator, right),
            };
            let mut seen: Vec<_> = (0..40).map(|_| self.typical_hundredths(&value) / 100).collect();
            seen.sort_unstable();
            let (low, high) = (seen[0] + 1, (seen[39] - 1).max(seen[0] + 1));
            total = arithmetic(
                total,
                "+",
                function("clamp", value.kind, [value, whole(low), whole(high)]),
            );
        }
        (Type::Signed(64), Body::Formula(total))
    }

    /// Constant divisors of a short range, which become a multiplication and a shift.
    pub(super) fn constant_divisions(&mut self) -> (Type, Body) {
        let most = magnitude(self.rng, 12) + 100;
        let [low, high] = [self.pick(&[0, 0, -most]), most].map(|end| Some(whole(end)));
        let top = Rc::new(Input { low, high, ..self.unranged(Type::Signed(32), false) });
        self.scope.params.push(top.clone());
        let mut total = whole(0);
        for _ in 0..4 {
            let divisor = whole(self.rng.i128(3..=60));
            total = arithmetic(total, "+", self.quotient(read(&top), divisor));
        }
        (Type::Signed(64), Body::Formula(total))
    }

    /// Thousands of bits, which only a progression worked out at compile time may need.
    pub(super) fn past_run_time_width(&mut self) -> Option<(Type, Body)> {
        let owned = self.scope.params[0].clone();
        let [low, high] = owned.literal_bounds();
        (low?.to_i128() >= 0 && high?.to_i128() <= 200).then_some(())?;
        let growth = arithmetic(fraction(self.rng.i128(9000..=13_000), 4), "^", read(&owned));
        let price = arithmetic(self.literal(Kind::Fraction), "*", growth);
        Some((self.pick(&[Type::Decimal, Type::Signed(64)]), Body::Formula(price)))
    }
}
