//! The two sheets.

use super::Generator;
use crate::tree::{Role, Sheet};
use crate::types::Type;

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
            self.add_field(field);
        }
        let modified = self.maybe(70, Self::store);
        let is_shared = self.chance(40);
        for round in 0..3 {
            self.add_fields(2);
            for _ in 0..if is_large { 11 } else { self.rng.usize(1..=3) } {
                self.derived_stat();
            }
            match modified {
                Some(result) if round == 1 && !is_shared => self.modifiable_stat(result),
                _ => {
                    let role = self.pick(&[Role::Stat, Role::Stat, Role::Free]);
                    self.rule(role, true)
                }
            }
        }
        self.has_all_fields = true;
        match modified {
            Some(result) if is_shared => self.modifiable_stat(result),
            _ => self.rule(Role::Stat, true),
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
            self.add_field(field);
        }
    }

    fn derived_stat(&mut self) {
        self.begin(Role::Stat, true);
        self.finish_rule(None);
    }
}
