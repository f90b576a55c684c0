//! The two sheets, and the keyed groups of the second.

use std::rc::Rc;

use super::Generator;
use crate::data::{Group, MODIFIERS, TARGETS};
use crate::input::{Input, Shape};
use crate::tree::{Body, Formula, Node, Role, Sheet, Statement, read};
use crate::types::Type;
use crate::value::Kind;

const STEPS: [(&str, &str); 6] = [
    ("flat", "sum"),
    ("add_percent", "sum"),
    ("sub_percent", "sum"),
    ("multiplier", "product"),
    ("post_flat", "sum"),
    ("override", "max"),
];

impl Generator<'_> {
    /// Fields come between stats, so that a bound can name a stat without making a cycle.
    pub(super) fn sheets(&mut self, is_large: bool) {
        self.open("stat");
        for _ in 0..2 {
            self.add_fields(2);
            self.derived_stat();
        }
        self.rule(Role::Stat, true);
        self.item = Some(self.finish_sheet("Item"));
        // The hero then has something to pass its items to.
        self.begin(Role::Free, false);
        let items = self.input_of(Type::Item, false, 50);
        self.scope.params.push(items);
        self.finish_rule(None);

        if self.chance(50) {
            self.open("stat");
        }
        self.maybe(50, |this| this.enumeration("Stance", crate::data::Source::Enum));
        self.add_fields(3);
        for ty in [Type::Item, self.pick(&[Type::Signed(32), Type::Decimal])] {
            let field = self.input_of(ty, true, 85);
            self.fields.push(field);
        }
        let modified = self.maybe(70, Self::store);
        for round in 0..3 {
            self.add_fields(2);
            for _ in 0..if is_large { 11 } else { self.rng.usize(1..=3) } {
                self.derived_stat();
            }
            match modified {
                Some(result) if round == 1 => self.modifiable_stat(result),
                _ => {
                    let role = self.pick(&[Role::Stat, Role::Stat, Role::Free]);
                    self.rule(role, true)
                }
            }
        }
    }

    pub(super) fn finish_sheet(&mut self, name: &'static str) -> Sheet {
        let stats: Vec<_> = self.rules.extract_if(.., |rule| rule.role == Role::Stat).collect();
        let (fields, groups) = (std::mem::take(&mut self.fields), std::mem::take(&mut self.groups));
        Sheet { name, block: stats[0].block, fields, groups, stats }
    }

    fn add_fields(&mut self, count: usize) {
        for _ in 0..count {
            self.begin(Role::Stat, true);
            let field = self.input(true);
            self.fields.push(field);
        }
    }

    fn derived_stat(&mut self) {
        self.begin(Role::Stat, true);
        self.finish_rule(None);
    }

    /// Adds a store and its groups, and returns the type of the `modifiable` stat.
    fn store(&mut self) -> Type {
        let types = [
            Type::Signed(32),
            Type::Signed(32),
            Type::Signed(64),
            Type::Decimal,
            Type::F32,
            Type::F64,
        ];
        let (keys, result) = (self.any_enum(), self.pick(&types));
        for (index, name) in ["ward", "aura"].into_iter().enumerate() {
            let ty = self.pick(&types);
            let second = if ty.kind() == Kind::Whole { "sum" } else { "product" };
            let fold = self.pick(&["sum", "sum", second, second, "max", "min"]);
            let start = ["max", "min"].contains(&fold).then(|| self.rng.i128(-2..=2));
            self.groups.push(Rc::new(Group {
                name: name.into(),
                step: None,
                keys,
                ty,
                fold,
                start,
                index,
            }));
        }
        let ty = if result.kind().is_float() { result } else { Type::Decimal };
        for (step, fold) in STEPS {
            let (name, index) = (format!("resist{}", self.number), self.groups.len());
            self.groups.push(Rc::new(Group {
                name,
                step: Some(step),
                keys,
                ty,
                fold,
                start: None,
                index,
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

    fn modifiable_stat(&mut self, result: Type) {
        self.begin(Role::Stat, true);
        self.offer_roller();
        (self.scope.is_modifiable, self.scope.returns_float) = (true, result.kind().is_float());
        let key = self.unranged(Type::Enum(self.groups[0].keys), false);
        self.scope.params.push(Rc::new(key));
        let body = Body::Pipeline(self.pipeline(result));
        self.finish_rule(Some((result, body)));
    }

    fn total_at(&self, group: &Rc<Group>, key: Formula) -> Formula {
        let store = self.fields.iter().find(|field| field.ty == Type::Store).unwrap();
        Node::Total(read(store), group.clone(), key).of_kind(group.ty.kind())
    }

    pub(super) fn modifiable(&self) -> Statement {
        let key = read(&self.scope.params[0]);
        let total = |group: &Rc<Group>| Some((group.step?, self.total_at(group, key.clone())));
        Statement::Modifiable(key.clone(), self.groups.iter().filter_map(total).collect())
    }

    pub(super) fn total(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let groups = self
            .groups
            .clone()
            .into_iter()
            .filter(|group| group.step.is_none() && group.ty.kind() == kind);
        let group = self.pick_any(groups).filter(|_| self.scope.takes_sheet)?;
        let key = self.formula(Kind::Enum(group.keys), depth);
        Some(self.total_at(&group, key))
    }
}
