//! Built-in functions and powers.

use super::Generator;
use crate::exact::Exact;
use crate::tree::{Formula, Node, Role, arithmetic, fraction, function, whole};
use crate::value::{Kind, Value};

const ROUNDINGS: [&str; 6] = ["floor", "ceil", "trunc", "round", "round_even", "round_half_down"];

impl Generator<'_> {
    pub(super) fn whole_function(&mut self, depth: u32) -> Option<Formula> {
        let kind = Kind::Whole;
        Some(match self.rng.u8(..14) {
            0..=4 => function(self.pick(&ROUNDINGS), kind, [self.formula(Kind::Fraction, depth)]),
            5..=8 => {
                let name = self.pick(&["div_floor", "div_ceil", "mod_floor"]);
                function(name, kind, [self.formula(kind, depth), self.divisor(kind, depth)])
            }
            9 => function("isqrt", kind, [self.formula(kind, depth)]),
            10 if self.scope.role != Role::Constant && !self.is_text => {
                function("twist", kind, [self.formula(kind, depth)])
            }
            11 => self.asked("times", depth)?,
            _ => {
                let float = self.float_kind();
                let from = self.pick(&[float, Kind::Fraction, Kind::Bool]);
                function("int", kind, [self.formula(from, depth)])
            }
        })
    }

    pub(super) fn fraction_function(&mut self, depth: u32) -> Formula {
        let (top, bottom) = (self.exact_kind(), self.exact_kind());
        let amount = self.formula(top, depth);
        match self.chance(25) {
            true => arithmetic(self.percentage(), "of", amount),
            false => function("ratio", Kind::Fraction, [amount, self.divisor(bottom, depth)]),
        }
    }

    pub(super) fn float_function(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let from = if kind == Kind::Double && self.chance(40) { self.exact_kind() } else { kind };
        let name = match self.rng.u8(..10) {
            0..=2 if from == kind => self.pick(&ROUNDINGS),
            3 if kind == Kind::Double => {
                let from = self.number_kind();
                return Some(function("float", kind, [self.formula(from, depth)]));
            }
            _ if self.scope.is_const => return None,
            _ => self.pick(&["sqrt", "cbrt", "exp", "ln", "log2", "log10"]),
        };
        Some(function(name, kind, [self.formula(from, depth)]))
    }

    fn varying_exponent(&mut self) -> Option<Formula> {
        let (name, most) = (self.plain_name(Kind::Whole)?, self.rng.i128(2..=9));
        let exponent = function("mod_floor", Kind::Whole, [name, whole(most)]);
        self.varies(&exponent)
            .then(|| function("clamp", Kind::Whole, [exponent, whole(0), whole(most)]))
    }

    pub(super) fn power(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        // In a set, the kind of a varying power depends on the rule that applies it.
        let varies = self.scope.role != Role::Set && self.chance(40);
        let (base, exponent) = match kind {
            _ if kind.is_float() && self.scope.is_const => return None,
            Kind::Double if varies && self.scope.returns_float => {
                (fraction(self.rng.i128(50..=250), 2), self.varying_exponent()?)
            }
            Kind::Double if self.chance(40) => {
                let base = self.exact_kind();
                (self.formula(base, depth), fraction(self.rng.i128(-15..=25), 1))
            }
            Kind::Single | Kind::Double => {
                let exponent = match self.rng.u8(..3) {
                    0 => whole(self.rng.i128(-2..=4)),
                    1 => fraction(self.rng.i128(-15..=25), 1),
                    _ => self.formula(kind, 0),
                };
                (self.formula(kind, depth), exponent)
            }
            _ if varies && !self.scope.returns_float => {
                (self.operand(kind, depth), self.small(0, 5))
            }
            Kind::Fraction if self.chance(30) => {
                (self.divisor(kind, depth), whole(self.rng.i128(-3..0)))
            }
            _ => (self.formula(kind, depth), whole(self.rng.i128(0..=4))),
        };
        Some(Node::Binary("^", base, exponent).of_kind(kind))
    }

    pub(super) fn stepped(&mut self, kind: Kind, depth: u32) -> Formula {
        let name = self.pick(&ROUNDINGS);
        // The manual does not give the float operations, so these are ones that lose nothing.
        if kind.is_float() {
            let x = function("clamp", kind, [self.formula(kind, depth), whole(-9999), whole(9999)]);
            let step = self.pick(&[whole(1), fraction(5, 1), fraction(25, 2)]);
            return Node::Stepped(name, x, step).of_kind(kind);
        }
        let kinds = [self.pick(&[Kind::Whole, Kind::Fraction]), kind];
        // A whole quotient may not be rounded.
        let x = self.formula(kinds[0], if kinds[0] == Kind::Whole { 0 } else { depth });
        let step = match self.divisor(kinds[1], 0) {
            step if matches!(step.node, Node::Read(_)) && self.varies(&step) => step,
            step if self.chance(30) => function("abs", step.kind, [step]),
            _ if kinds[1] == Kind::Whole => whole(self.positive()),
            _ => fraction(self.rng.i128(1..=50), self.rng.u32(1..=3)),
        };
        Node::Stepped(name, x, step).of_kind(kind)
    }

    pub(super) fn root(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let raised = |base: &Formula, exponent| arithmetic(base.clone(), "^", exponent);
        if kind == Kind::Whole {
            let (name, least, most) = self.pick(&[("iroot", 1, 7), ("ilog", 2, 12)]);
            let other = match self.rng.u8(..4) {
                0 => self.small(least, 70),
                _ => whole(self.rng.i128(least..=most)),
            };
            return Some(function(name, kind, [self.formula(kind, depth), other]));
        }
        if kind != Kind::Double || self.scope.is_const {
            return None;
        }
        // The base is written twice, and must have one value.
        let (degree, base) = (self.rng.i128(2..=7), self.without_roller(|this| this.small(2, 400)));
        let made = match self.rng.u8(..5) {
            0 | 1 => {
                let top = self.rng.i128(1..=5);
                let value = Value::Exact(Exact::ratio(top, degree));
                let exponent =
                    Node::Literal(format!("ratio({top}, {degree})"), value).of_kind(Kind::Fraction);
                Node::Binary("^", raised(&base, whole(degree)), exponent)
            }
            2 if !self.scope.returns_float && self.scope.role != Role::Set => {
                let base = whole(self.rng.i128(2..=12));
                Node::Function("log", vec![raised(&base, self.small(0, 20)), base])
            }
            3 => {
                let base = fraction(self.pick(&[1, 5, 15, 25, 100]), 1);
                Node::Function(
                    "log",
                    vec![raised(&base, whole(degree * self.pick(&[1, -1]))), base],
                )
            }
            _ => Node::Function("log", vec![raised(&base, whole(degree)), base]),
        };
        Some(made.of_kind(kind))
    }
}
