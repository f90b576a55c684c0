//! Blocks with `let`, and constants.

use super::Generator;
use crate::tree::{Body, Formula, Node, Role, THIS, arithmetic};
use crate::types::Type;
use crate::value::Kind;

impl Generator<'_> {
    pub(super) fn block_formula(&mut self, kind: Kind, depth: u32) -> Formula {
        let outer = (self.scope.lets.clone(), self.scope.hidden.clone());
        let lets: Vec<_> = (0..self.rng.usize(1..=3)).map(|_| self.local(kind, depth)).collect();
        let mut result = self.formula(kind, depth);
        let last = &lets[lets.len() - 1];
        if last.kind <= kind && kind < Kind::Bool && self.chance(60) {
            result = arithmetic(result, self.pick(&["+", "-"]), last.clone());
        }
        (self.scope.lets, self.scope.hidden) = outer;
        Node::Block(lets, result).of_kind(kind)
    }

    /// A block that starts by naming some rolls.
    pub(super) fn after_rolls(&mut self, kind: Kind, depth: u32) -> Formula {
        let outer = self.scope.lets.len();
        let lets = self.opening_rolls();
        let mut result = self.formula(kind, depth);
        self.scope.lets.truncate(outer);
        for local in &lets {
            if local.kind <= kind && kind < Kind::Bool && self.chance(50) {
                result = arithmetic(result, self.pick(&["+", "-"]), local.clone());
            }
        }
        Node::Block(lets, result).of_kind(kind)
    }

    pub(super) fn opening_rolls(&mut self) -> Vec<Formula> {
        let mut lets = Vec::new();
        for _ in 0..self.rng.usize(1..=2) {
            let roll = self.opening_roll();
            lets.push(Node::Let(self.name("local"), roll.clone()).of_kind(roll.kind));
            self.scope.lets.extend(lets.last().cloned());
        }
        lets
    }

    fn local(&mut self, wanted: Kind, depth: u32) -> Formula {
        let kind = match self.rng.u8(..10) {
            0 => Kind::Bool,
            1 => Kind::Enum(self.any_enum()),
            2..=5 => wanted,
            _ => self.number_kind(),
        };
        let formula = self.formula(kind, depth.min(1));
        let name = self.maybe(50, Self::shadow).flatten().unwrap_or_else(|| self.name("local"));
        let local = Node::Let(name, formula).of_kind(kind);
        self.scope.lets.push(local.clone());
        local
    }

    /// Hides a name. An `f32` stays, as nothing else can make one, and so does a proven divisor.
    fn shadow(&mut self) -> Option<String> {
        let is_free = |name: &&str| {
            *name != THIS && self.scope.nonzero.iter().all(|known| known.name() != Some(name))
        };
        let names = self.names().into_iter().filter(|name| name.kind != Kind::Single);
        let names: Vec<_> =
            names.filter_map(|name| name.name().filter(is_free).map(String::from)).collect();
        let name = self.pick_any(names)?;
        self.scope.lets.retain(|other| other.name() != Some(&name));
        self.scope.hidden.push(name.clone());
        Some(name)
    }

    /// The manual does not say what becomes of a value that its type cannot hold, so none is made.
    pub(super) fn constant(&mut self) {
        loop {
            self.begin(Role::Constant, false);
            self.scope.is_const = true;
            let (integer, keys) = (self.pick(&Type::INTEGERS), Type::Enum(self.any_enum()));
            let ty = self.pick(&[integer, integer, Type::Decimal, Type::F64, Type::Bool, keys]);
            self.scope.returns_float = ty == Type::F64;
            let formula = self.formula(ty.kind(), 2);
            let value = self.sample(|frame| frame.value(&formula));
            if ty.converted(&value).compare(&value).is_some_and(|order| order.is_eq())
                && value.to_f64().is_finite()
            {
                return self.finish_rule(Some((ty, Body::Formula(formula))));
            }
        }
    }
}
