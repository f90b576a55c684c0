//! Formulas of a given kind.

use std::rc::Rc;

use super::Generator;
use crate::tree::{
    Call, Formula, Node, Role, Rule, Series, arithmetic, flag, fraction, function, read, whole,
};
use crate::types::VARIANTS;
use crate::value::{Kind, Value};

const ROUNDINGS: [&str; 5] = ["floor", "ceil", "trunc", "round", "round_even"];

impl Generator<'_> {
    pub(super) fn exact_kind(&mut self) -> Kind {
        self.pick(&[Kind::Whole, Kind::Whole, Kind::Fraction])
    }

    /// Nothing makes an `f32` but an input.
    pub(super) fn float_kind(&mut self) -> Kind {
        let has_single = self.inputs().iter().any(|input| input.ty.kind() == Kind::Single);
        if has_single && self.chance(65) { Kind::Single } else { Kind::Double }
    }

    pub(super) fn number_kind(&mut self) -> Kind {
        let has_float = self.inputs().iter().any(|input| input.ty.kind().is_float());
        if self.chance(if has_float { 45 } else { 8 }) {
            self.float_kind()
        } else {
            self.exact_kind()
        }
    }

    /// Kinds that mix to `kind`. They never hold an exact number and both floats, for which the
    /// manual does not say whether the exact one passes through `f32`.
    pub(super) fn kinds_mixing_to(&mut self, kind: Kind, count: usize) -> Vec<Kind> {
        let other = match kind {
            Kind::Fraction => Kind::Whole,
            Kind::Double if self.chance(30) => self.float_kind(),
            Kind::Single | Kind::Double => self.exact_kind(),
            _ => kind,
        };
        let mut kinds: Vec<_> = (1..count).map(|_| self.pick(&[kind, other, other])).collect();
        kinds.insert(self.rng.usize(..count), kind);
        kinds
    }

    pub(super) fn operands(&mut self, kind: Kind, count: usize, depth: u32) -> Vec<Formula> {
        self.kinds_mixing_to(kind, count)
            .into_iter()
            .map(|kind| self.operand(kind, depth))
            .collect()
    }

    pub(super) fn operand(&mut self, kind: Kind, depth: u32) -> Formula {
        match self.rng.u8(..10) {
            0 | 1 if kind.is_exact() => self.literal(kind),
            2 | 3 => self.formula(kind, 0),
            _ => self.formula(kind, depth),
        }
    }

    pub(super) fn formula(&mut self, kind: Kind, depth: u32) -> Formula {
        loop {
            let made = match kind {
                _ if depth == 0 || kind == Kind::Class => Some(self.leaf(kind)),
                Kind::Bool => self.boolean(depth - 1),
                _ => self.number(kind, depth - 1),
            };
            if let Some(formula) = made.filter(|formula| formula.size.fits()) {
                return formula;
            }
        }
    }

    pub(super) fn input_read(&mut self, kind: Kind) -> Option<Formula> {
        let input =
            self.pick_any(self.inputs().into_iter().filter(|input| input.ty.kind() == kind))?;
        let index = input.length.map(|length| match self.chance(50) {
            true => whole(self.rng.i128(0..length as i128)),
            false => self.plain_name(Kind::Whole).unwrap_or_else(|| whole(0)),
        });
        Some(Node::Read(input, index).of_kind(kind))
    }

    pub(super) fn plain_name(&mut self, kind: Kind) -> Option<Formula> {
        let plain = self.inputs().into_iter().filter(|input| input.length.is_none());
        self.pick_any(plain.map(|input| read(&input)).filter(|name| name.kind == kind))
    }

    fn leaf(&mut self, kind: Kind) -> Formula {
        let special = match self.rng.u8(..40) {
            0..=11 => {
                self.pick_any(self.scope.lets.clone().into_iter().filter(|name| name.kind == kind))
            }
            12..=23 if kind == Kind::Whole && self.scope.series_depth > 0 => {
                Some(Node::Counter(self.rng.usize(..self.scope.series_depth)).of_kind(kind))
            }
            24..=35 => self.rule_call(kind, 0, Rule::is_derived),
            36 if kind == Kind::Whole => Some(Node::ExternConst.of_kind(kind)),
            _ => None,
        };
        special.or_else(|| self.input_read(kind)).unwrap_or_else(|| match kind {
            Kind::Whole => self.literal(kind),
            Kind::Fraction => arithmetic(self.leaf(Kind::Whole), "*", self.literal(kind)),
            Kind::Bool if self.chance(10) => flag(self.rng.bool()),
            Kind::Bool => self.comparison(0),
            Kind::Class => self.variant(),
            _ => {
                let exact = self.exact_kind();
                function("float", kind, [self.leaf(exact)])
            }
        })
    }

    pub(super) fn variant(&mut self) -> Formula {
        let index = self.rng.usize(..VARIANTS.len());
        Node::Literal(VARIANTS[index].into(), Value::whole(index)).of_kind(Kind::Class)
    }

    fn number(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        Some(match self.rng.u8(..100) {
            0..=23 => {
                let [left, right] = self.operands(kind, 2, depth).try_into().ok()?;
                arithmetic(left, self.pick(&["+", "-", "*", "*"]), right)
            }
            24..=33 => {
                let kinds = self.kinds_mixing_to(kind, 2);
                let operator =
                    if self.chance(if kind == Kind::Whole { 30 } else { 15 }) { "%" } else { "/" };
                arithmetic(self.formula(kinds[0], depth), operator, self.divisor(kinds[1], depth))
            }
            34..=35 => Node::Unary("-", self.formula(kind, depth)).of_kind(kind),
            36..=39 => self.power(kind, depth)?,
            40..=48 => self.choice(kind, depth),
            49..=52 => self.matching(kind, depth),
            53..=59 => {
                let (name, count) = self.pick(&[("min", 2), ("max", 2), ("min", 3), ("max", 3)]);
                Node::Function(name, self.operands(kind, count, depth)).of_kind(kind)
            }
            60..=61 => {
                let (low, high) = self.bounds(kind, depth);
                function("clamp", kind, [self.formula(kind, depth), low, high])
            }
            62..=63 if kind != Kind::Fraction && self.chance(50) => {
                function("sign", kind, [self.formula(kind, depth)])
            }
            62..=64 => function("abs", kind, [self.formula(kind, depth)]),
            65..=67 => self.series(kind, depth)?,
            68..=73 => self.rule_call(kind, depth, |rule| rule.role != Role::Set)?,
            74..=78 => self.table(kind, depth)?,
            79..=86 => self.curve(kind, depth),
            _ if kind == Kind::Whole => self.whole_function(depth)?,
            _ if kind == Kind::Fraction => self.fraction_function(depth),
            _ => self.float_function(kind, depth)?,
        })
    }

    fn whole_function(&mut self, depth: u32) -> Option<Formula> {
        let kind = Kind::Whole;
        Some(match self.rng.u8(..14) {
            0..=4 => function(self.pick(&ROUNDINGS), kind, [self.formula(Kind::Fraction, depth)]),
            5..=8 => {
                let name = self.pick(&["div_floor", "div_ceil", "mod_floor"]);
                function(name, kind, [self.formula(kind, depth), self.divisor(kind, depth)])
            }
            9 => function("isqrt", kind, [self.formula(kind, depth)]),
            10 => function("twist", kind, [self.formula(kind, depth)]),
            11 => self.asked("times", depth)?,
            _ => {
                let float = self.float_kind();
                let from = self.pick(&[float, Kind::Fraction, Kind::Bool]);
                function("int", kind, [self.formula(from, depth)])
            }
        })
    }

    fn fraction_function(&mut self, depth: u32) -> Formula {
        let (top, bottom) = (self.exact_kind(), self.exact_kind());
        let amount = self.formula(top, depth);
        match self.chance(25) {
            true => arithmetic(self.percentage(), "of", amount),
            false => function("ratio", Kind::Fraction, [amount, self.divisor(bottom, depth)]),
        }
    }

    fn float_function(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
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

    /// A pair for a clamp. Literals are in order, and other bounds may cross.
    pub(super) fn bounds(&mut self, kind: Kind, depth: u32) -> (Formula, Formula) {
        let exact = kind.min(self.exact_kind());
        let (mut low, mut high) = (self.literal(exact), self.literal(exact));
        if low.literal().unwrap().compare(high.literal().unwrap()).unwrap().is_gt() {
            (low, high) = (high, low);
        }
        if let Some(name) = self.input_read(kind).filter(|_| self.rng.u8(..3) == 0) {
            let other = if self.chance(50) { self.formula(kind, depth) } else { low };
            (low, high) = if self.chance(70) { (other, name) } else { (name, other) };
        }
        (low, high)
    }

    /// Provably not zero, if it is exact.
    pub(super) fn divisor(&mut self, kind: Kind, depth: u32) -> Formula {
        if kind.is_float() {
            return self.formula(kind, depth);
        }
        let mut names = self.scope.nonzero.clone();
        let is_beyond =
            |end: Option<&Value>, side: f64| end.is_some_and(|end| end.to_f64() * side > 0.0);
        for input in self.inputs().iter().filter(|input| input.length.is_none() && !input.is_pool())
        {
            let [low, high] = input.literal_bounds();
            if is_beyond(low, 1.0) || is_beyond(high, -1.0) {
                names.push(read(input));
            }
        }
        let name = self.pick_any(names.into_iter().filter(|name| name.kind == kind));
        match (name, self.rng.u8(..10)) {
            (Some(name), 0..=6) => name,
            (_, 0..=3) => self.nonzero_literal(kind),
            (_, 4 | 5 | 7) => function("max", kind, [self.formula(kind, depth), whole(1)]),
            (_, 6 | 8) => function("min", kind, [self.formula(kind, depth), whole(-1)]),
            _ => {
                let size = function("abs", kind, [self.formula(kind, depth)]);
                arithmetic(size, "+", whole(self.positive()))
            }
        }
    }

    pub(super) fn small(&mut self, low: i128, high: i128) -> Formula {
        function("clamp", Kind::Whole, [self.formula(Kind::Whole, 0), whole(low), whole(high)])
    }

    /// Whether it is seen to take two values. The kind of a power depends on whether its exponent is
    /// constant, and the manual does not say how hard the compiler looks.
    pub(super) fn varies(&mut self, formula: &Formula) -> bool {
        let can_sample = self.can_sample(formula);
        let mut draw = || self.sample(|frame| frame.value(formula).to_i128());
        can_sample && (0..8).any(|_| draw() != draw())
    }

    fn varying_exponent(&mut self) -> Option<Formula> {
        let (name, most) = (self.plain_name(Kind::Whole)?, self.rng.i128(2..=9));
        let exponent = function("mod_floor", Kind::Whole, [name, whole(most)]);
        self.varies(&exponent)
            .then(|| function("clamp", Kind::Whole, [exponent, whole(0), whole(most)]))
    }

    fn power(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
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

    fn series(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        // A set may not sum fractions over a sheet.
        if self.scope.role == Role::Set && self.scope.takes_sheet {
            return None;
        }
        let function = self.pick(&["sum", "sum", "product"]);
        let most = if function == "sum" && kind == Kind::Whole { 20 } else { 4 };
        let from = if self.chance(70) { whole(self.rng.i128(-1..=1)) } else { self.small(-2, 2) };
        let to = if self.chance(35) { whole(self.rng.i128(2..=most)) } else { self.small(0, most) };
        let series_depth = self.scope.series_depth;
        self.scope.series_depth += 1;
        let mut term = self.formula(kind, depth);
        self.scope.series_depth -= 1;
        if self.chance(50) {
            let counter = Node::Counter(series_depth).of_kind(Kind::Whole);
            term = arithmetic(term, self.pick(&["+", "*"]), counter);
        }
        let series =
            Series { function, depth: series_depth, from, to, is_inclusive: self.rng.bool(), term };
        Some(Node::Series(series).of_kind(kind))
    }

    pub(super) fn callable(&mut self, suits: impl Fn(&Rule) -> bool) -> Option<Rc<Rule>> {
        let scope = &self.scope;
        let allowed = |rule: &&Rc<Rule>| {
            suits(rule)
                && (rule.is_const || !scope.is_const)
                && (scope.takes_sheet || !rule.takes_sheet)
        };
        let rules: Vec<_> = self.rules.iter().filter(allowed).cloned().collect();
        self.pick_any(rules)
    }

    pub(super) fn rule_call(
        &mut self,
        kind: Kind,
        depth: u32,
        suits: fn(&Rule) -> bool,
    ) -> Option<Formula> {
        let rule = self.callable(|rule| suits(rule) && rule.result.kind() == kind)?;
        Some(Node::Call(self.call(&rule, depth)?).of_kind(kind))
    }

    pub(super) fn call(&mut self, rule: &Rc<Rule>, depth: u32) -> Option<Call> {
        let mut arguments = Vec::new();
        for param in &rule.params {
            let kind = match param.ty.kind() {
                _ if param.length.is_some() => return None,
                Kind::Fraction | Kind::Single | Kind::Double => self.number_kind(),
                kind => kind,
            };
            arguments.push(self.operand(kind, depth));
        }
        Some(Call { rule: rule.clone(), arguments })
    }
}
