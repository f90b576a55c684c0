//! Formulas of a given kind.

use super::Generator;
use crate::input::{Input, Shape};
use crate::tree::{Formula, Node, Role, Rule, Series, arithmetic, flag, function, read, whole};
use crate::types::{CLASS, Enum};
use crate::value::{Kind, Value};

impl Generator<'_> {
    pub(super) fn exact_kind(&mut self) -> Kind {
        self.pick(&[Kind::Whole, Kind::Whole, Kind::Fraction])
    }

    /// Nothing makes an `f32` but an input.
    pub(super) fn float_kind(&mut self) -> Kind {
        let has_single =
            self.inputs().iter().any(|input| input.ty.kind() == Kind::Single && input.is_plain());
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
                Kind::Enum(keys) if keys == CLASS => Some(self.leaf(kind)),
                _ if self.scope.roller.is_some() && self.chance(22) => self.rolled(kind, depth),
                _ if self.rival().is_some() && self.chance(20) => self
                    .of_rival(&|other, form| (other, form) == (kind, (Shape::One, false)), depth),
                _ if self.scope.takes_sheet && self.chance(8) => {
                    self.total(kind, depth.saturating_sub(1))
                }
                _ if depth == 0 => Some(self.leaf(kind)),
                Kind::Fraction if self.chance(3) => self.average(depth - 1),
                _ if self.chance(6) => Some(self.block_formula(kind, depth - 1)),
                _ if self.scope.role != Role::Constant && self.chance(25) => {
                    self.collected(kind, depth - 1)
                }
                Kind::Enum(_) => self.keyed(kind, depth - 1),
                Kind::Bool => self.boolean(depth - 1),
                _ => self.number(kind, depth - 1),
            };
            if let Some(formula) = made.filter(|formula| formula.size.fits()) {
                return formula;
            }
        }
    }

    pub(super) fn input_read(&mut self, kind: Kind) -> Option<Formula> {
        let inputs =
            self.inputs().into_iter().filter(|input| input.ty.kind() == kind && !input.is_optional);
        let input = self
            .pick_any(inputs.filter(|input| matches!(input.shape, Shape::One | Shape::Array(_))))?;
        let Shape::Array(length) = input.shape else { return Some(read(&input)) };
        let index = match self.chance(50) {
            true => whole(self.rng.i128(0..length as i128)),
            false => self.plain_name(Kind::Whole).unwrap_or_else(|| whole(0)),
        };
        Some(Node::Index(read(&input), index).of_kind(kind))
    }

    pub(super) fn plain_name(&mut self, kind: Kind) -> Option<Formula> {
        let plain = self.inputs().into_iter().filter(|input| input.is_plain());
        self.pick_any(plain.map(|input| read(&input)).filter(|name| name.kind == kind))
    }

    fn leaf(&mut self, kind: Kind) -> Formula {
        let is_constant = self.scope.role == Role::Constant;
        // Odds are hardest where later rolls and conditions read earlier ones.
        let routes = if self.rolls_small() && self.chance(50) { 20 } else { 50 };
        let special = match self.rng.u8(..routes) {
            0..=19 if !is_constant => {
                let names = self.scope.lets.clone().into_iter().filter(|name| name.kind == kind);
                self.pick_any(names.filter(|name| name.form() == (Shape::One, false)))
            }
            0..=21 => self.rule_call(kind, 0, |rule| rule.role == Role::Constant),
            _ if is_constant => None,
            22..=31 => self.rule_call(kind, 0, Rule::is_derived),
            32 if kind == Kind::Whole && !self.is_text => Some(Node::ExternConst.of_kind(kind)),
            33..=41 => self.source(&|other, form| other == kind && form == (Shape::One, false), 0),
            42..=45 => self.tunable(kind, |_| true),
            _ => None,
        };
        special.or_else(|| self.input_read(kind)).unwrap_or_else(|| match kind {
            Kind::Whole => self.literal(kind),
            Kind::Fraction => arithmetic(self.leaf(Kind::Whole), "*", self.literal(kind)),
            Kind::Bool if self.chance(10) => flag(self.rng.bool()),
            Kind::Bool => self.comparison(0),
            Kind::Enum(keys) => self.variant(keys),
            _ => {
                let exact = self.exact_kind();
                function("float", kind, [self.leaf(exact)])
            }
        })
    }

    pub(super) fn variant(&mut self, keys: &'static Enum) -> Formula {
        let index = self.rng.usize(..keys.variants.len());
        Node::Literal(keys.variants[index].into(), Value::whole(index)).of_kind(Kind::Enum(keys))
    }

    /// Under `#[exact_division]`, only `trunc` makes a quotient whole.
    pub(super) fn divided(&mut self, top: Formula, bottom: Formula, kind: Kind) -> Formula {
        let quotient = Node::Binary("/", top, bottom);
        match kind {
            Kind::Whole if self.scope.divides_exactly => {
                function("trunc", kind, [quotient.of_kind(Kind::Fraction)])
            }
            _ => quotient.of_kind(kind),
        }
    }

    fn number(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        Some(match self.rng.u8(..108) {
            0..=23 => {
                let [left, right] = self.operands(kind, 2, depth).try_into().ok()?;
                arithmetic(left, self.pick(&["+", "-", "*", "*"]), right)
            }
            24..=33 => {
                let is_remainder = self.chance(if kind == Kind::Whole { 30 } else { 15 });
                let kinds = match kind {
                    Kind::Fraction if self.scope.divides_exactly && !is_remainder => {
                        vec![Kind::Whole, self.exact_kind()]
                    }
                    _ => self.kinds_mixing_to(kind, 2),
                };
                let (top, bottom) = (self.formula(kinds[0], depth), self.divisor(kinds[1], depth));
                if is_remainder {
                    arithmetic(top, "%", bottom)
                } else {
                    self.divided(top, bottom, kind)
                }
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
            87..=90 => self.stepped(kind, depth),
            91..=94 => self.root(kind, depth)?,
            _ if kind == Kind::Whole => self.whole_function(depth)?,
            _ if kind == Kind::Fraction => self.fraction_function(depth),
            _ => self.float_function(kind, depth)?,
        })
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
        let inputs = self.inputs().into_iter().filter(|input| input.is_plain() && !input.is_pool());
        names.extend(inputs.filter(|input| input.excludes_zero()).map(|input| read(&input)));
        names.extend(self.tunable(kind, Input::excludes_zero));
        names.extend(self.maybe(30, |this| this.nonzero_column(kind)).flatten());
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

    pub(super) fn series(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        // A set may not sum fractions over a sheet.
        if self.scope.role == Role::Set && self.scope.takes_sheet {
            return None;
        }
        let function = self.pick(&["sum", "sum", "product"]);
        let most =
            if function == "sum" && kind == Kind::Whole && !self.rolls_small() { 20 } else { 4 };
        let from = if self.chance(70) { whole(self.rng.i128(-1..=1)) } else { self.small(-2, 2) };
        let to = if self.chance(35) { whole(self.rng.i128(2..=most)) } else { self.small(0, most) };
        let series_depth = self.scope.series_depth;
        let counter = Node::Counter(series_depth).of_kind(Kind::Whole);
        let mut term = self.naming(&counter, |this| this.formula(kind, depth));
        if self.chance(50) {
            term = arithmetic(term, self.pick(&["+", "*"]), counter);
        }
        let series =
            Series { function, depth: series_depth, from, to, is_inclusive: self.rng.bool(), term };
        Some(Node::Series(series).of_kind(kind))
    }
}
