//! Breakpoint sets, applied in pipelines and called as functions.

use statblock::Step;
use statblock::prelude::*;

use crate::dec;

breakpoint! {
    fn tiers(level: i32 in 1..=100) {
        let share = ratio(level, 300);
        veteran: when level >= 20 => multiplier 1.25;
        legend: when level >= 60 => multiplier 2.2, post_flat 200;
        flight: when level >= 40;
        ranks: every 30 of level => flat 3, add_percent share;
        sub_percent 5%;
    }

    fn doubled(level: i32) { apply tiers(level); apply tiers(level); }
    fn growth(owned: i32) { doubling: every 25 of owned => multiplier 2; }
    fn float_amounts(a: f64, b: f64) { flat a; flat b; }
    const fn bonus(armed: bool) { armed: when armed => flat 5; }
}

stat! {
    use {bonus, float_amounts, growth, tiers};

    fn applied(base: i32, level: i32) -> Decimal { flat 1; apply tiers(level); base base; add_percent 10%; }
    fn written(base: i32, level: i32 in 1..=100) -> Decimal {
        flat 1;
        when level >= 20 => multiplier 1.25;
        when level >= 60 => multiplier 2.2, post_flat 200;
        every 30 of level => flat 3, add_percent ratio(level, 300);
        sub_percent 5%;
        base base;
        add_percent 10%;
    }

    fn whole(base: i64, level: i32) -> i64 { base base; apply tiers(level); }
    fn decimal(base: Decimal, level: i32) -> Decimal { base base; apply tiers(level); }
    fn float(base: f32, level: i32) -> f32 { base base; apply tiers(level); }

    fn few(owned: i32 in 0..=100) -> i32 { base 3; apply growth(owned); }
    fn many(owned: i32) -> f64 { base 3; apply growth(owned); }
    fn in_order(x: f64) -> f64 { flat x; apply float_amounts(1, 1); }
    const fn armed_attack() -> i32 { base 1; apply bonus(true); }
    fn asked(level: i32) -> i32 = tiers(level).times("ranks") + 10 * int(tiers(level).is_active("flight"));
}

#[test]
fn apply_gives_exactly_the_written_statements() {
    for level in -5..110 {
        for base in [0, 7, -13, i32::MAX] {
            assert_eq!(applied(base, level), written(base, level), "{base} {level}");
        }
    }
    // (100 + 1 + 6) × (1 + 2 × 0.2 + 0.1 − 0.05) × 1.25 × 2.2 + 200
    assert_eq!(applied(100, 60), dec("626.6625"));
    assert_eq!(in_order(1e16), 1e16);
    assert_eq!(const { armed_attack() }, 6);
}

#[test]
fn the_rule_that_applies_a_set_decides_its_arithmetic() {
    assert_eq!((few(100), many(250), growth(250).apply(3.0)), (48, 3072.0, 3072.0));
}

#[test]
fn the_value_agrees_with_the_statement() {
    for level in 0..=101 {
        let set = tiers(level);
        for base in [0, 7, -13, i64::MAX] {
            assert_eq!(set.apply(base), whole(base, level));
            assert_eq!(
                set.apply(Decimal::from_millionths(base)),
                decimal(Decimal::from_millionths(base), level)
            );
            assert_eq!(set.apply(base as f32).to_bits(), float(base as f32, level).to_bits());
        }
    }
    assert_eq!(tiers(60).apply(100_u8), 255);
}

#[test]
fn labels_and_totals() {
    let set = tiers(60);
    assert_eq!(tiers::LABELS, ["veteran", "legend", "flight", "ranks"]);
    assert!(
        set.is_active("legend")
            && set.is_active("flight")
            && !tiers(59).is_active("legend")
            && !set.is_active("no such")
    );
    assert_eq!((set.times("ranks"), set.times("legend"), doubled(60).times("ranks")), (2, 1, 4));
    let steps = [Step::Flat, Step::AddPercent, Step::SubPercent, Step::Multiplier, Step::PostFlat];
    assert_eq!(steps.map(|step| set.total(step)), [6.0, 0.4, 0.05, 2.75, 200.0]);
    assert_eq!(
        format!("{:?}", tiers(30)),
        "tiers { veteran: 1, legend: 0, flight: 0, ranks: 1, .. }"
    );
    assert_eq!((asked(39), asked(90)), (1, 13));
    assert!(const { bonus(true) }.is_active("armed"));
}

#[test]
fn changes_since_an_earlier_value() {
    let (before, now) = (tiers(35), tiers(60));
    assert!(now.rose_since(before).eq(["legend", "flight", "ranks"]));
    assert!(before.lapsed_since(now).eq(["legend", "flight", "ranks"]));
    assert_eq!(now.lapsed_since(before).chain(now.rose_since(now)).count(), 0);
}

mod party {
    #[derive(Clone, Copy)]
    pub enum Class {
        Rogue,
        Mage,
    }

    statblock::stat! {
        pub struct Hero { pub class: Class, pub health: i32 in 0..=cap, pub runes: [i32; 3] in 0..=5 }
        impl Hero { pub fn cap(&self) -> i32 = 200; }
    }
}

mod auras {
    use super::party::Class;

    const DEFIANCE: i32 = 50;

    fn tithe(x: i32) -> i32 {
        x / 10
    }

    statblock::breakpoint! {
        use super::party::Hero;
        extern const DEFIANCE: i32;
        extern fn tithe(i32) -> i32;

        pub fn aura(hero: &super::party::Hero, favoured: Class) {
            low: when hero.health <= 25% => flat DEFIANCE;
            arcane: when hero.class == Mage => flat sum(i in 0..3, hero.runes[i]);
            favoured: when hero.class == favoured => post_flat tithe(hero.cap) + hero.runes[0];
        }
    }
}

#[test]
fn a_set_reads_sheets_and_its_own_module_wherever_it_is_applied() {
    use party::{Class, Hero};
    stat! {
        use {auras::aura, party::Hero};
        fn power(hero: &Hero) -> i32 { base 1000; apply aura(hero, Mage); }
    }
    let mut hero = Hero { class: Class::Mage, health: 50, runes: [1, 2, 99] };
    let before = auras::aura(&hero, Class::Mage);
    assert_eq!((power(&hero), before.apply(1000)), (1079, 1079));

    (hero.class, hero.health) = (Class::Rogue, 51);
    assert_eq!((power(&hero), before.apply(1000)), (1000, 1079));
    assert!(auras::aura(&hero, Class::Rogue).lapsed_since(before).eq(["low", "arcane"]));
}
