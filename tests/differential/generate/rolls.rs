//! Rollers, rolls, and formulas that read a `Dice`.

use super::Generator;
use crate::dice::{NOTATIONS, Notation, Pool};
use crate::input::Shape;
use crate::rows::magnitude;
use crate::tree::{
    Effect, Formula, Node, Role, Roll, Roller, Series, Table, arithmetic, fraction, function,
    percent, test, whole,
};
use crate::types::Enum;
use crate::value::{Kind, Value};

const MOST_SIDES: i128 = u32::MAX as i128;

impl Generator<'_> {
    pub(super) fn offer_roller(&mut self) {
        let may_roll =
            !self.scope.is_const && !matches!(self.scope.role, Role::Set | Role::Progression);
        // Few stats have parameters, and only those may roll.
        let tries = if self.scope.role == Role::Stat { 2 } else { 1 };
        if may_roll && (0..tries).any(|_| self.chance(crate::rolling_percent())) {
            self.scope.roller = Some(self.pick(&[Roller::Small, Roller::Any]));
        }
    }

    pub(super) fn without_roller<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let roller = self.scope.roller.take();
        let made = make(self);
        self.scope.roller = roller;
        made
    }

    pub(super) fn rolls_small(&self) -> bool {
        self.scope.roller == Some(Roller::Small)
    }

    /// A roll, a call that rolls, or a loop whose terms do.
    pub(super) fn rolled(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let inner = depth.saturating_sub(1);
        if depth > 0 && self.chance(25) {
            return self.rule_call(kind, inner, |rule| rule.roller.is_some());
        }
        let roll = match kind {
            _ if depth > 1 && kind < Kind::Bool && self.chance(20) => {
                return if self.chance(50) {
                    self.series(kind, inner)
                } else {
                    self.fold(kind, inner)
                };
            }
            Kind::Whole => match self.rng.u8(..if depth == 0 { 5 } else { 16 }) {
                0..=3 => Roll::Literal(self.pool()),
                4 => Roll::Value(self.stored_dice(inner)?),
                5 => return self.guarded_dice(inner),
                6 | 7 => self.between(inner),
                8..=10 => return self.roll_as_operand(inner),
                _ => self.dice(inner),
            },
            Kind::Bool => Roll::Chance(self.share(depth)),
            Kind::Enum(keys) if depth > 0 => self.weighted(keys, inner),
            _ => return None,
        };
        Some(Node::Roll(roll).of_kind(kind))
    }

    /// Something to keep in a `let`, so that later rolls and conditions depend on it.
    pub(super) fn opening_roll(&mut self) -> Formula {
        if let Some(call) = self.maybe(35, Self::rolling_call).flatten() {
            return call;
        }
        if self.scope.series_depth < 2 && self.chance(15) {
            return self.rolling_series();
        }
        let keys = Kind::Enum(self.any_enum());
        let kind =
            self.pick(&[Kind::Whole, Kind::Whole, Kind::Whole, Kind::Whole, Kind::Bool, keys]);
        self.sure_roll(kind, 1)
    }

    /// A short loop whose every term names rolls of its own.
    fn rolling_series(&mut self) -> Formula {
        let (depth, to) = (self.scope.series_depth, self.within(0, 2, 0));
        let counter = Node::Counter(depth).of_kind(Kind::Whole);
        let term = self.naming(&counter, |this| this.after_rolls(Kind::Whole, 1));
        let function = self.pick(&["sum", "sum", "product"]);
        let series = Series { function, depth, from: whole(1), to, is_inclusive: true, term };
        let series = Node::Series(series).of_kind(Kind::Whole);
        if series.size.fits() { series } else { self.sure_roll(Kind::Whole, 0) }
    }

    /// Of any kind, and often of a rule in the same block.
    fn rolling_call(&mut self) -> Option<Formula> {
        let first_block = if self.chance(50) { self.blocks.len() - 1 } else { 0 };
        let rule = self.callable(|rule| {
            rule.roller.is_some()
                && rule.block >= first_block
                && !rule.is_optional
                && rule.result.kind() != Kind::Single
        })?;
        Some(Node::Call(self.call(&rule, 1)?).of_kind(rule.result.kind()))
    }

    pub(super) fn sure_roll(&mut self, kind: Kind, depth: u32) -> Formula {
        loop {
            if let Some(roll) = self.rolled(kind, depth).filter(|roll| roll.size.fits()) {
                return roll;
            }
        }
    }

    /// Any effect but `base`, each as likely, with a roll for its amount.
    pub(super) fn rolled_effect(&mut self, is_step: bool) -> Effect {
        let depth = self.pick(&[0, 0, 1]);
        let roll = self.sure_roll(Kind::Whole, depth);
        // A multiplier that compounds has limits of its own.
        let steps =
            ["flat", "add_percent", "sub_percent", "post_flat", "multiplier", "override", "clamp"];
        match self.pick(&steps[..if is_step { 4 } else { 7 }]) {
            "clamp" => {
                let high = self.maybe(50, |this| this.sure_roll(Kind::Whole, 0));
                Effect::Clamp(Some(roll), high.map(|high| arithmetic(high, "+", whole(4))))
            }
            step if step.ends_with("percent") => {
                Effect::Amount(step, arithmetic(roll, "*", self.percentage()))
            }
            step => Effect::Amount(step, roll),
        }
    }

    /// Rolls that draw though they may go unused, or that meet a very large number.
    fn roll_as_operand(&mut self, depth: u32) -> Option<Formula> {
        let (kind, roll) = (Kind::Whole, self.sure_roll(Kind::Whole, depth));
        Some(match self.rng.u8(..3) {
            0 => {
                let held =
                    self.source(&|other, form| other == kind && form == (Shape::One, true), 0)?;
                Node::Method(held, "unwrap_or", Some(roll)).of_kind(kind)
            }
            1 => {
                let values = [roll, self.formula(kind, 0), self.sure_roll(kind, 0)];
                let rows = (0..).map(whole).zip(values).collect();
                let x = self.within(0, 2, 0);
                Node::Table(Table { curve: "lookup", x, rows, below: None }).of_kind(kind)
            }
            _ => {
                let [first, second] = [(); 2].map(|()| whole(self.rng.i128(1 << 64..1 << 70)));
                let wide = arithmetic(arithmetic(roll, "*", first), "*", second);
                let sum = arithmetic(wide, "+", self.formula(kind, depth));
                function("mod_floor", kind, [sum, whole(self.rng.i128(3..=11))])
            }
        })
    }

    pub(super) fn stored_dice(&mut self, depth: u32) -> Option<Formula> {
        self.source(&|kind, form| kind == Kind::Dice && form == (Shape::One, false), depth)
    }

    pub(super) fn average(&mut self, depth: u32) -> Option<Formula> {
        let dice = match self.stored_dice(depth) {
            _ if self.scope.is_const => return None,
            Some(dice) if self.chance(70) => dice,
            _ => {
                let cell = self.rng.i128(0..NOTATIONS);
                Node::Literal(Notation::of(cell).to_string(), Value::whole(cell))
                    .of_kind(Kind::Dice)
            }
        };
        Some(Node::Average(dice).of_kind(Kind::Fraction))
    }

    /// A number that comes from the `Dice`, if the rule may have one.
    pub(super) fn about_dice(&mut self, dice: &Formula, kind: Kind) -> Option<Formula> {
        if self.scope.roller.is_some() && !matches!(kind, Kind::Enum(_)) {
            return Some(Node::Roll(Roll::Value(dice.clone())).of_kind(Kind::Whole));
        }
        let is_wide_enough = (Kind::Fraction..=Kind::Bool).contains(&kind);
        (is_wide_enough && !self.scope.is_const)
            .then(|| Node::Average(dice.clone()).of_kind(Kind::Fraction))
    }

    fn most_sides(&mut self) -> i128 {
        match self.rng.u8(..10) {
            _ if self.rolls_small() => self.pick(&[1, 2, 2, 2, 3, 3, 3, 4, 4, 6]),
            0 => MOST_SIDES,
            1 => magnitude(self.rng, 31).max(1),
            _ => self.pick(&[1, 2, 3, 4, 6, 6, 8, 20, 100, 256]),
        }
    }

    fn most_dice(&mut self) -> i128 {
        match self.rng.u8(..30) {
            _ if self.rolls_small() => self.pick(&[1, 1, 1, 2, 2, 3]),
            // An explanation keeps fewer faces than this.
            0 if self.scope.series_depth == 0 => 270,
            1 | 2 => self.rng.i128(7..=40),
            _ => self.rng.i128(1..=6),
        }
    }

    fn pool(&mut self) -> Pool {
        let (count, sides) = (self.most_dice(), self.most_sides());
        Pool::random(self.rng, count, sides)
    }

    /// A whole formula whose range proves that it lies between these.
    fn within(&mut self, low: i128, high: i128, depth: u32) -> Formula {
        let span = high - low + 1;
        let from_low = |offset| if low == 0 { offset } else { arithmetic(offset, "+", whole(low)) };
        match self.rng.u8(..10) {
            0..=2 => whole(high),
            3 => whole(self.rng.i128(low..=high)),
            4 if low <= 1 && high >= 1 && self.scope.roller.is_some() => {
                let pool = Pool { count: 1, sides: Some(high), choice: None };
                Node::Roll(Roll::Literal(pool)).of_kind(Kind::Whole)
            }
            4..=6 => {
                let any = self.formula(Kind::Whole, depth);
                from_low(function("mod_floor", Kind::Whole, [any, whole(span)]))
            }
            _ => {
                let any = self.formula(Kind::Whole, depth);
                function("clamp", Kind::Whole, [any, whole(low), whole(high)])
            }
        }
    }

    fn dice(&mut self, depth: u32) -> Roll {
        let (most_dice, most) = (self.most_dice(), self.most_sides());
        let least = self.pick(&[1, 2, most]).min(most);
        let count = match self.chance(12) {
            true => {
                function("min", Kind::Whole, [self.formula(Kind::Whole, depth), whole(most_dice)])
            }
            false => self.within(-1, most_dice, depth),
        };
        let sides = self.within(least, most, depth);
        let names = [
            self.pick(&["keep_highest", "keep_lowest"]),
            self.pick(&["reroll", "reroll_once"]),
            "at_least",
            "explode",
            "count_from",
        ];
        let mut options = Vec::new();
        for name in names {
            let high = match name {
                _ if self.chance(68) => continue,
                "reroll" => least - 1,
                "explode" if self.rolls_small() => 2,
                "explode" => 3,
                "keep_highest" | "keep_lowest" => most_dice + 1,
                _ => (most + 1).min(MOST_SIDES),
            };
            let needs_no_bound = !["reroll", "explode", "at_least"].contains(&name);
            let option = match self.rng.u8(..10) {
                0 if needs_no_bound => self.formula(Kind::Whole, depth),
                0..=4 => whole(self.rng.i128(high.min(1)..=high)),
                _ => self.within(-1, high, 0),
            };
            options.push((name, option));
        }
        self.rng.shuffle(&mut options);
        Roll::Dice(count, sides, options)
    }

    /// Only the condition around it proves that the die has sides.
    fn guarded_dice(&mut self, depth: u32) -> Option<Formula> {
        let (name, most) = (self.plain_name(Kind::Whole)?, self.most_sides());
        let guard =
            test(test(name.clone(), ">=", whole(1)), "&&", test(name.clone(), "<=", whole(most)));
        let roll = match self.chance(50) {
            true => Roll::Dice(self.within(0, 2, depth), name, Vec::new()),
            false => Roll::Between(name, whole(most)),
        };
        let roll = Node::Roll(roll).of_kind(Kind::Whole);
        Some(Node::If(guard, roll, self.operand(Kind::Whole, depth)).of_kind(Kind::Whole))
    }

    fn between(&mut self, depth: u32) -> Roll {
        let names = self.names().into_iter();
        let wholes =
            names.filter(|name| name.kind == Kind::Whole && name.form() == (Shape::One, false));
        if let Some(name) =
            self.pick_any(wholes).filter(|name| name.size.magnitude() < 20.0 && self.rng.bool())
        {
            let most = self.most_sides().min(1000) - 1;
            return Roll::Between(name.clone(), arithmetic(name, "+", self.within(0, most, depth)));
        }
        let low = match self.chance(25) {
            true => magnitude(self.rng, 66) * self.pick(&[1, -1]),
            false => self.rng.i128(-5..=5),
        };
        let high = low + self.most_sides() - 1;
        let middle = self.rng.i128(low..=high);
        Roll::Between(self.within(low, middle, depth), self.within(middle, high, depth))
    }

    fn share(&mut self, depth: u32) -> Formula {
        let inner = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 4 } else { 10 }) {
            0..=5 if self.rolls_small() => percent(250 * self.pick(&[0, 1, 1, 2, 2, 3, 3, 4])),
            _ if self.rolls_small() => {
                let quarters = function(
                    "mod_floor",
                    Kind::Whole,
                    [self.formula(Kind::Whole, inner), whole(7)],
                );
                arithmetic(arithmetic(quarters, "-", whole(1)), "*", percent(250))
            }
            0..=2 => percent(self.rng.i128(0..=1000)),
            3 => fraction(self.rng.i128(0..=2_000_000) * 5, 7),
            4..=6 => {
                let [top, bottom] = [(-1, 9), (1, 9)].map(|(low, high)| self.small(low, high));
                function("ratio", Kind::Fraction, [top, bottom])
            }
            _ => {
                let kind = self.number_kind();
                arithmetic(self.formula(kind, inner), "*", percent(10))
            }
        }
    }

    fn weighted(&mut self, keys: &'static Enum, depth: u32) -> Roll {
        let (kind, most) = (Kind::Enum(keys), self.most_sides().min(MOST_SIDES / 8));
        let most = if self.rolls_small() { most.min(2) } else { most };
        let item_depth = self.scope.series_depth;
        let item = Node::Item(item_depth, Node::Variants(keys).of_kind(kind)).of_kind(kind);
        let any = self.without_roller(|this| {
            this.naming(&item, |this| this.about(&item, Kind::Whole, depth))
        });
        let weight = match self.chance(50) {
            true => function("clamp", Kind::Whole, [any, whole(1), whole(most)]),
            // One variant is sure to have some weight, so the others may have none.
            false => {
                let others = function("mod_floor", Kind::Whole, [any, whole(most + 1)]);
                Node::If(test(item, "==", self.variant(keys)), whole(most), others)
                    .of_kind(Kind::Whole)
            }
        };
        Roll::Pick(keys, item_depth, weight)
    }
}
