//! The hero's store, its groups, and the formulas that read them.

use std::rc::Rc;

use super::Generator;
use crate::data::{Group, MODIFIERS, TARGETS};
use crate::input::{Input, Shape};
use crate::tree::{
    Body, Formula, Node, Role, Rule, Statement, Total, arithmetic, function, own_sheet, read, whole,
};
use crate::types::{Enum, Type};
use crate::value::Kind;

const STEPS: [(&str, &str); 6] = [
    ("flat", "sum"),
    ("add_percent", "sum"),
    ("sub_percent", "sum"),
    ("multiplier", "product"),
    ("post_flat", "sum"),
    ("override", "max"),
];

const TYPES: [Type; 7] = [
    Type::Signed(32),
    Type::Signed(32),
    Type::Signed(64),
    Type::Decimal,
    Type::Decimal,
    Type::F32,
    Type::F64,
];

impl Generator<'_> {
    /// Adds a store and its groups, and returns the type of the `modifiable` stat.
    pub(super) fn store(&mut self) -> Type {
        let (keys, result) = (self.any_enum(), self.pick(&TYPES));
        for name in ["ward", "aura"] {
            let keys = self.maybe(40, |_| keys);
            self.group(name, keys);
        }
        let ty = if result.kind().is_float() { result } else { Type::Decimal };
        let step_keys = self.maybe(50, |_| keys);
        for (step, fold) in STEPS {
            self.groups.push(Rc::new(Group {
                name: format!("resist{}", self.number),
                step: Some(step),
                keys: step_keys,
                ty,
                fold,
                index: self.groups.len(),
                ..Group::default()
            }));
        }
        let part = |count| Rc::new(Input { ty: Type::Choice(count), ..Input::default() });
        let parts = [TARGETS.len(), keys.variants.len() + 1, 250, 3].map(part).into();
        let store = Input {
            name: "modifiers",
            shape: Shape::Array(MODIFIERS),
            parts,
            ..self.unranged(Type::Store, true)
        };
        self.fields.push(Rc::new(store));
        result
    }

    /// The manual does not say where a starting value, or a penalty among ranked bonuses, comes in
    /// the order of floats, so only exact groups have those.
    fn group(&mut self, name: &str, keys: Option<&'static Enum>) {
        let fold = self.pick(&["sum", "sum", "product", "max", "min", "rank", "rank_sum"]);
        let ty = match fold {
            "product" => self.pick(&TYPES[4..]),
            "rank" => Type::Decimal,
            "rank_sum" => self.pick(&TYPES[..5]),
            _ => self.pick(&TYPES),
        };
        let has_start = ["max", "min"].contains(&fold) || ty.kind().is_exact() && self.chance(30);
        let start = has_start.then(|| self.rng.i128(-2..=2));
        let weight = fold.starts_with("rank").then(|| self.weight());
        let reach = if ty.kind() == Kind::Whole { 120 } else { 2 };
        let low = self.maybe(20, |this| whole(this.rng.i128(-reach..=0)));
        let high = self.maybe(20, |this| whole(this.rng.i128(1..=reach)));
        let (name, step, index) = (name.into(), None, self.groups.len());
        let group = Group { name, step, keys, ty, fold, weight, start, low, high, index };
        self.groups.push(Rc::new(group));
    }

    fn weight(&mut self) -> Rc<Rule> {
        self.begin(Role::Free, false);
        let rank = Rc::new(Input { low: Some(whole(0)), ..self.unranged(Type::Signed(32), false) });
        let [top, bottom] = [(); 2].map(|()| whole(self.rng.i128(1..=7)));
        let share = function("ratio", Kind::Fraction, [top, arithmetic(read(&rank), "+", bottom)]);
        self.scope.params.push(rank);
        let result = self.pick(&[Type::Decimal, Type::F64]);
        self.finish_rule(Some((result, Body::Formula(share))));
        self.rules[self.rules.len() - 1].clone()
    }

    pub(super) fn modifiable_stat(&mut self, result: Type) {
        self.begin(Role::Stat, true);
        self.offer_roller();
        (self.scope.is_modifiable, self.scope.returns_float) = (true, result.kind().is_float());
        if let Some(keys) = self.groups[self.groups.len() - 1].keys {
            self.scope.params.push(Rc::new(self.unranged(Type::Enum(keys), false)));
        }
        self.offer_rival(100);
        let body = Body::Pipeline(self.pipeline(result));
        self.finish_rule(Some((result, body)));
    }

    fn total_of(&self, sheets: &[Formula], group: &Rc<Group>, key: Option<Formula>) -> Formula {
        let store = self.fields.iter().find(|field| field.ty == Type::Store).unwrap().clone();
        Node::Total(Total { store, sheets: sheets.into(), group: group.clone(), key })
            .of_kind(group.ty.kind())
    }

    pub(super) fn modifiable(&self) -> Statement {
        let sheets = Vec::from_iter([own_sheet()].into_iter().chain(self.rival()));
        let total = |group: &Rc<Group>| {
            let step = group.step?;
            let key = group.keys.map(|_| read(&self.scope.params[0]));
            Some((step, self.total_of(&sheets, group, key)))
        };
        Statement::Modifiable(self.groups.iter().filter_map(total).collect())
    }

    pub(super) fn total(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let groups = self
            .groups
            .clone()
            .into_iter()
            .filter(|group| group.step.is_none() && group.ty.kind() == kind);
        let group = self.pick_any(groups).filter(|_| self.scope.takes_sheet)?;
        let key = group.keys.map(|keys| self.formula(Kind::Enum(keys), depth));
        let sheets = match (self.rival(), self.rng.u8(..5)) {
            (Some(rival), 0..=2) if self.scope.role == Role::Stat => vec![own_sheet(), rival],
            (Some(rival), 1..) => vec![rival],
            _ => vec![own_sheet()],
        };
        Some(self.total_of(&sheets, &group, key))
    }
}
