//! A call, `get`, an explanation and each batch give the same value.

use statblock::prelude::*;
use statblock::{Explanation, LineKind, Value};

use crate::game::{Class, Hero, HeroColumns, HeroDerivedColumns, HeroGroup, HeroStat, mitigated};

fn edgy(random: &mut fastrand::Rng, usual: std::ops::RangeInclusive<i32>) -> i32 {
    if random.u8(..8) == 0 {
        [i32::MIN, -1, 0, i32::MAX][random.usize(..4)]
    } else {
        random.i32(usual)
    }
}

fn any_hero(random: &mut fastrand::Rng) -> Hero {
    let mut hero = Hero {
        level: edgy(random, -5..=110),
        strength: edgy(random, -5..=210),
        health: edgy(random, -5..=900),
        class: [Class::Rogue, Class::Berserker][random.usize(..2)],
        runes: [random.u8(..), random.u8(..12)],
        luck: Decimal::from_millionths(random.i64(..) >> random.u32(..64)),
        speed: random.f32() * 9.0,
        is_flying: random.bool(),
        ..Hero::default()
    };
    for _ in 0..random.u8(..6) {
        let group = [HeroGroup::Armor, HeroGroup::Aura][random.usize(..2)];
        hero.modifiers.add(Modifier::new(group, random.i32(-20..20))).unwrap();
    }
    hero
}

/// The value that the lines lead to, which is worked out apart from `value()`.
fn last_shown(explanation: &Explanation) -> Value {
    let lines: Vec<_> = explanation.lines().collect();
    let is_last = |kind| matches!(kind, LineKind::Formula | LineKind::Step);
    let reached = lines.iter().rfind(|line| is_last(line.kind())).unwrap().value().unwrap();
    match lines
        .last()
        .filter(|line| matches!(line.kind(), LineKind::Rounding | LineKind::Saturation))
    {
        Some(line) if line.kind() == LineKind::Rounding => {
            assert!(
                (reached.to_f64() - line.value().unwrap().to_f64()).abs() < 1.0,
                "{explanation}"
            );
            line.value().unwrap()
        }
        Some(line) => line.value().unwrap(),
        None => reached,
    }
}

#[test]
fn on_a_sheet() {
    let mut random = fastrand::Rng::with_seed(5);
    let heroes: Vec<Hero> = (0..2000).map(|_| any_hero(&mut random)).collect();
    let mut derived = vec![Default::default(); heroes.len()];
    Hero::derive_batch(&heroes, &mut derived).unwrap();
    macro_rules! columns {
        ($($field:ident)*) => { HeroColumns { $($field: &heroes.iter().map(|hero| hero.$field).collect::<Vec<_>>(),)* modifiers: &heroes.iter().map(|hero| hero.modifiers.clone()).collect::<Vec<_>>() } };
    }
    macro_rules! agree {
        ($($stat:ident $id:ident),*) => {$(
            let mut column = vec![Default::default(); heroes.len()];
            let out = HeroDerivedColumns { $stat: &mut column, ..Default::default() };
            Hero::derive_columns(columns!(level strength health class runes luck speed is_flying), out).unwrap();
            for ((hero, derived), in_column) in heroes.iter().zip(&derived).zip(column) {
                let explanation = hero.explain(HeroStat::$id);
                let values = [hero.get(HeroStat::$id), explanation.value(), last_shown(&explanation), derived.$stat.into(), in_column.into()];
                assert_eq!(values, [hero.$stat(); 5], "{explanation}");
            }
        )*};
    }
    agree!(max_health MaxHealth, damage Damage, armor_class ArmorClass, reach Reach, chance Chance, is_hurt IsHurt);
}

#[test]
fn on_a_free_rule() {
    let mut random = fastrand::Rng::with_seed(6);
    let [hits, armors]: [Vec<i32>; 2] =
        [(); 2].map(|()| (0..2000).map(|_| edgy(&mut random, -500..=500)).collect());
    let mut out = vec![0; hits.len()];
    mitigated::batch(&hits, &armors, &mut out).unwrap();
    for ((hit, armor), batched) in hits.into_iter().zip(armors).zip(out) {
        let explanation = mitigated::explain(hit, armor);
        let exact = i64::from(hit) * 100 / (100 + i64::from(armor.max(0)));
        assert_eq!(
            [
                explanation.value(),
                last_shown(&explanation),
                batched.into(),
                mitigated(hit, armor).into()
            ],
            [exact; 4]
        );
    }
}
