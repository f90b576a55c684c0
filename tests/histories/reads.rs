//! Compares each way of reading the sheets with the model.

use std::collections::BTreeSet;

use fastrand::Rng;
use statblock::prelude::*;
use statblock::{Tags, Totals, Value};

use super::sheets::{Element, HeroStat};
use super::world::World;
use crate::effects;
use crate::generator::{one_in, pick};
use crate::layout::{Kind, leaves};
use crate::model::entries;
use crate::operations::Mirror;
use crate::spelling::Vocabulary;
use crate::tally::note_if;
use crate::totals::{Situation, Source, pipeline, total};
use crate::values::{MILLION, Val, Values, integer, ratio, whole};

/// Checks a rule's call, and at times its explanation, which is much slower.
macro_rules! expect_rule {
    ($world:ident, $rng:ident, $what:expr, $rule:ident $arguments:tt, $expected:expr) => {{
        $world.expect($what, $world.hero.$rule $arguments, $expected);
        if one_in($rng, 4) {
            $world.expect($what, $world.hero.explaining().$rule $arguments.value(), $expected);
        }
    }};
}

impl World {
    #[track_caller]
    pub fn expect(&self, what: &str, actual: impl Into<Value>, expected: &Val) {
        let actual = actual.into();
        let agrees = match expected {
            Val::Bool(wanted) => actual.as_bool() == Some(*wanted),
            Val::Float(wanted) => actual.to_f64() == *wanted,
            // The total of an override that nothing sets is 0.
            Val::None => actual.to_f64() == 0.0,
            _ => actual
                .as_decimal()
                .is_some_and(|number| ratio(number.millionths(), MILLION) == expected.exact()),
        };
        assert!(
            agrees,
            "{what} is {actual}, not {expected:?}, in\n{:?}\n{:?}",
            self.hero, self.army
        );
    }

    pub fn compare(&self, rng: &mut Rng) {
        let (Self { hero, army, .. }, mut values) = (self, self.values());
        self.compare_stats(rng, &values);
        self.compare_shared_reads(rng, &values);

        // A sheet alone has no asker, and no army to work out `strength` with.
        values.extend(
            ["strength", "asker.level", "asker.moving", "asker.dexterity"]
                .map(|name| (name, Val::None)),
        );
        self.compare_totals(rng, &self.own, &values, |group| {
            [hero.modifiers.total(group), hero.total_of(group)]
        });
        self.compare_totals(rng, &self.shared, &values, |group| {
            [army.modifiers.total(group), army.total_of(group)]
        });
    }

    fn compare_stats(&self, rng: &mut Rng, values: &Values) {
        let (Self { hero, army, .. }, derived) = (self, self.hero.derived());
        expect_rule!(self, rng, "dexterity", dexterity(), &values["dexterity"]);
        expect_rule!(self, rng, "resist.fire", resist(Element::Fire), &values["resist.fire"]);
        expect_rule!(self, rng, "resist.ice", resist(Element::Ice), &values["resist.ice"]);
        expect_rule!(self, rng, "focus", focus(), &values["focus"]);
        expect_rule!(self, rng, "strength", strength(army), &values["strength"]);
        expect_rule!(self, rng, "max_health", max_health(), &values["max_health"]);
        expect_rule!(self, rng, "low_life", low_life(), &values["low_life"]);
        expect_rule!(self, rng, "damage", damage(), &values["damage"]);
        self.expect("rally", army.rally(), &values["rally"]);

        let (name, id, derived) = pick(
            rng,
            &[
                ("dexterity", HeroStat::Dexterity, Value::from(derived.dexterity)),
                ("focus", HeroStat::Focus, derived.focus.into()),
                ("max_health", HeroStat::MaxHealth, derived.max_health.into()),
                ("low_life", HeroStat::LowLife, derived.low_life.into()),
                ("damage", HeroStat::Damage, derived.damage.into()),
            ],
        );
        for actual in [derived, hero.get(id), hero.explain(id).value()] {
            self.expect(name, actual, &values[name]);
        }
    }

    /// Reads both stores as one, with random tags.
    fn compare_shared_reads(&self, rng: &mut Rng, values: &Values) {
        let army = &self.army;
        let sources =
            [&self.own, &self.shared].map(|mirror| Source(mirror.side, &mirror.held, Some(values)));
        let words: Vec<_> = ["fire", "melee", "spell", "charge", "orc"]
            .into_iter()
            .filter(|_| rng.bool())
            .collect();
        let (hit, situation) = (Tags::of(&words), Situation { words: &words, variants: &[] });

        let (element, key) = pick(rng, &[(Element::Fire, "fire"), (Element::Ice, "ice")]);
        let ward = format!("ward.{key}");
        let expected = effects::of_total(&sources, &ward, situation);
        expect_rule!(self, rng, &ward, warding(element, army, hit), &expected);

        let (id, target) = pick(rng, &[(7, "7"), (8, "8")]);
        let attack = Situation {
            words: &[&words[..], &["melee", target]].concat(),
            variants: &[key, "spell"],
        };
        let expected = effects::of(&sources, "attack", |sources| {
            pipeline(sources, "attack", attack, whole(1000), Kind::Whole)
        });
        expect_rule!(self, rng, "attack", attack(army, element, id, hit), &expected);

        let in_use: BTreeSet<_> = sources
            .iter()
            .flat_map(|source| entries(source.1))
            .map(|(_, entry)| &entry.group)
            .collect();
        for kind in ["whole", "exact", "float"] {
            for (group, i) in leaves(kind).iter().zip(0..) {
                // Most groups are empty most of the time, which is not worth checking at each step.
                if !in_use.contains(group) && !one_in(rng, 10) {
                    continue;
                }
                let mut expected = effects::of_total(&sources, group, situation);
                // The range is that of the sheet that reads, though the army's group has none.
                if group == "exact_sum" {
                    note_if(expected > whole(6), "range");
                    expected = Val::Exact(expected.exact().min(integer(6)));
                }
                match kind {
                    "whole" => expect_rule!(self, rng, group, whole(i, army, hit), &expected),
                    "exact" => expect_rule!(self, rng, group, exact(i, army, hit), &expected),
                    _ => expect_rule!(self, rng, group, inexact(i, army, hit), &expected),
                }
            }
        }
    }

    /// `read` gives the store's own total, and then the sheet's full one.
    fn compare_totals<G: Vocabulary>(
        &self,
        rng: &mut Rng,
        mirror: &Mirror,
        values: &Values,
        read: impl Fn(G) -> [Value; 2],
    ) {
        let key = pick(rng, &["fire", "ice"]);
        let groups: BTreeSet<_> =
            entries(&mirror.held).map(|(_, entry)| entry.group.replace('*', key)).collect();
        let source = |values| [Source(mirror.side, &mirror.held, values)];
        for group in groups.iter().filter(|_| one_in(rng, 2)) {
            let [bare, full] = read(group.parse().unwrap());
            self.expect(
                &format!("total({group})"),
                bare,
                &total(&source(None), group, Situation::default()),
            );
            let expected = effects::of_total(&source(Some(values)), group, Situation::default());
            self.expect(&format!("total_of({group})"), full, &expected);
        }
    }
}
