//! Fields and parameters, with their ranges, and literals.

use std::rc::Rc;

use super::Generator;
use crate::exact::Exact;
use crate::input::{Input, MOST_ITEMS, Shape, width};
use crate::rows::magnitude;
use crate::tree::{Formula, Node, Role, arithmetic, fraction, percent, read, whole};
use crate::types::{CLASS, Type};
use crate::value::{Kind, Value};

const PARAMS: [&str; 4] = ["level", "hit_dice", "base", "first"];
const FIELDS: [&str; 13] = [
    "strength", "max_mana", "luck", "rank", "speed", "gold", "health", "mana", "focus", "grit",
    "karma", "poise", "wits",
];
const ITEM_FIELDS: [&str; 4] = ["weight", "charges", "gem_size", "wear"];

impl Generator<'_> {
    pub(super) fn inputs(&self) -> Vec<Rc<Input>> {
        let fields = if self.scope.takes_sheet { &self.fields[..] } else { &[] };
        let is_visible =
            |input: &&Rc<Input>| !self.scope.hidden.iter().any(|name| name == input.name);
        fields.iter().chain(&self.scope.params).filter(is_visible).cloned().collect()
    }

    /// The next field or parameter, with no range.
    pub(super) fn unranged(&self, ty: Type, is_field: bool) -> Input {
        let (names, earlier) = match is_field {
            true if self.item.is_none() => (&ITEM_FIELDS[..], &self.fields),
            true => (&FIELDS[..], &self.fields),
            false => (&PARAMS[..], &self.scope.params),
        };
        let (name, at) = (names[earlier.len()], width(earlier));
        Input { name, ty, is_field, at, ..Input::default() }
    }

    pub(super) fn input(&mut self, is_field: bool) -> Rc<Input> {
        // The first is always a plain integer, so that there is one to read.
        let is_first = self.inputs().is_empty();
        let ty = match self.rng.u8(..if is_first { 11 } else { 30 }) {
            0..=3 => Type::Signed(32),
            4..=10 => self.pick(&Type::INTEGERS),
            11..=14 => Type::Decimal,
            15..=18 => self.pick(&[Type::F32, Type::F64]),
            19 => Type::Bool,
            20 | 21 if !self.is_text => Type::Enum(CLASS),
            22..=24
                if self.item.is_some() && self.scope.role != Role::Set && !self.scope.is_const =>
            {
                Type::Item
            }
            28.. if !self.scope.is_const => Type::Dice,
            _ => Type::Enum(self.any_enum()),
        };
        self.input_of(ty, is_field, if is_first { 0 } else { 35 })
    }

    pub(super) fn input_of(
        &mut self,
        ty: Type,
        is_field: bool,
        collection_percent: u8,
    ) -> Rc<Input> {
        let mut input = self.unranged(ty, is_field);
        if ![Type::Enum(CLASS), Type::Dice].contains(&ty) && self.chance(collection_percent) {
            self.give_shape(&mut input);
        }
        if let (Type::Item, Some(item)) = (ty, &self.item) {
            input.parts = item.fields.clone();
        }
        if ty.kind() < Kind::Bool && self.rolls_small() && self.chance(70) {
            // A large input would swamp the dice.
            input.low = Some(whole(self.rng.i128(ty.ends().0.max(-3)..=1)));
            input.high = Some(whole(self.rng.i128(2..=6)));
        } else if ty.kind() < Kind::Bool && self.chance(65) {
            self.give_range(&mut input);
        }
        if self.chance(if is_field && input.is_plain() { 35 } else { 15 }) {
            self.give_moving_bound(&mut input);
        }
        Rc::new(input)
    }

    fn give_shape(&mut self, input: &mut Input) {
        input.shape = match self.rng.u8(..10) {
            _ if input.ty == Type::Item && !input.is_field => Shape::Slice,
            0..=2 => Shape::One,
            3 | 4 => Shape::Array(self.rng.usize(1..=MOST_ITEMS)),
            5 | 6 => Shape::Per(self.any_enum()),
            _ if input.is_field => Shape::Vec,
            _ => Shape::Slice,
        };
        input.is_optional = input.shape == Shape::One || self.chance(20);
    }

    pub(super) fn give_range(&mut self, input: &mut Input) {
        let (least, most) = input.ty.ends();
        let bits = if input.ty.kind() == Kind::Whole { most.ilog2() + 1 } else { 40 };
        let bits = self.pick(&[7, 7, 16, 32, 64]).min(bits);
        let high = magnitude(self.rng, bits).max(2);
        let mut ends = match self.rng.u8(..8) {
            0..=3 => [self.rng.i128(0..=1), high],
            4 => [magnitude(self.rng, bits), high],
            5 if least < 0 => [-high, -magnitude(self.rng, bits)],
            _ => [-magnitude(self.rng, bits), high],
        };
        ends.sort_unstable();
        let places = if input.ty.kind() == Kind::Whole { 0 } else { self.pick(&[0, 0, 1, 2]) };
        let [low, high] = ends.map(|end| {
            if places == 0 { whole(end.clamp(least, most)) } else { fraction(end, places) }
        });
        (input.low, input.high) = match self.rng.u8(..8) {
            0 => (Some(low), None),
            1 => (None, Some(high)),
            _ => (Some(low), Some(high)),
        };
    }

    fn give_moving_bound(&mut self, input: &mut Input) {
        let kind = input.ty.kind();
        let stats = self.rules.iter().filter(|rule| input.is_field && rule.is_derived());
        let stats: Vec<_> =
            stats.filter(|stat| stat.result.kind() == kind && !stat.is_optional).cloned().collect();
        let siblings = if input.is_field { &self.fields } else { &self.scope.params };
        let siblings = siblings.iter().filter(|other| other.is_plain()).map(read);
        let mut bounds: Vec<_> = siblings.filter(|other| other.kind == kind).collect();
        bounds
            .extend(stats.iter().map(|stat| Node::Call(self.call(stat, 0).unwrap()).of_kind(kind)));
        let Some(mut bound) = self.pick_any(bounds).filter(|_| kind < Kind::Bool) else { return };
        if self.chance(25) {
            bound = arithmetic(bound, self.pick(&["+", "*"]), whole(self.rng.i128(2..=15)));
        }
        *if self.chance(85) { &mut input.high } else { &mut input.low } = Some(bound);
    }

    /// The first parameter of a progression.
    pub(super) fn domain(&mut self) -> Rc<Input> {
        if self.chance(40) {
            return self.input(false);
        }
        let ty = self.pick(&Type::INTEGERS);
        let low = self.pick(&[0, 1, 1, -9]).max(ty.ends().0);
        let high = low + self.rng.i128(1..=100);
        Rc::new(Input {
            low: Some(whole(low)),
            high: Some(whole(high)),
            ..self.unranged(ty, false)
        })
    }

    pub(super) fn positive(&mut self) -> i128 {
        match self.rng.u8(..10) {
            0..=8 if self.rolls_small() => self.rng.i128(1..=5),
            0..=5 => self.rng.i128(1..=12),
            6 | 7 => self.pick(&[16, 25, 60, 100, 255, 1000, 1_000_000]),
            8 => magnitude(self.rng, 32).max(1),
            _ => magnitude(self.rng, 66).max(1),
        }
    }

    pub(super) fn nonzero_literal(&mut self, kind: Kind) -> Formula {
        let sign = if self.chance(18) { -1 } else { 1 };
        match (kind, self.rng.u8(..10)) {
            (Kind::Whole, _) => whole(sign * self.positive()),
            (_, 0..=5) => fraction(sign * self.rng.i128(1..=250), self.rng.u32(1..=2)),
            (_, 6) => {
                let (digit, power) = (self.rng.i32(1..=9), self.rng.i32(-4..=6));
                let value = Exact::whole(digit) * Exact::whole(10).pow(power);
                Node::Literal(format!("{digit}e{power}"), Value::Exact(value))
                    .of_kind(Kind::Fraction)
            }
            _ => fraction(sign * self.positive(), self.rng.u32(1..=7)),
        }
    }

    pub(super) fn literal(&mut self, kind: Kind) -> Formula {
        match self.rng.u8(..25) {
            0 if kind == Kind::Whole => whole(0),
            1 if kind == Kind::Whole => {
                let ty = self.pick(&Type::INTEGERS);
                let (name, end) = self.pick(&[("MIN", ty.ends().0), ("MAX", ty.ends().1)]);
                Node::Literal(format!("{ty}::{name}"), Value::whole(end)).of_kind(kind)
            }
            _ => self.nonzero_literal(kind),
        }
    }

    pub(super) fn percentage(&mut self) -> Formula {
        percent(self.pick(&[10, 10, 50, 5]) * self.rng.i128(1..=25))
    }
}
