//! The faults that games have shipped, as far as they concern modifiers.

use statblock::Keep;
use statblock::prelude::*;

use crate::refusal;

progression! { fn falloff(rank: i32) -> f64 = exp(-((rank / 2.67) ^ 2)); }

stat! {
    use falloff;

    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Hero {
        strength: i32 = 20,
        base_health: i32 = 10,
        health: i32 in 0..=max_health = max_health,
        modifiers: Modifiers<HeroGroup, 8>,
    }

    impl Hero {
        group armor: i32 = sum;
        group tracking: f64 = rank(falloff);

        fn speed(&self) -> f32 { base 1.0; modifiable; }
        fn damage(&self) -> i32 { base 100; modifiable; }
        fn might(&self) -> i32 { base strength; modifiable; }
        fn max_health(&self) -> i32 { base base_health; modifiable; }
        fn current_health(&self) -> i32 = health;
        fn armor_class(&self) -> i32 = armor;
        fn turret(&self) -> f64 = 93.75 * tracking;
    }
}

use HeroGroup::*;

#[test]
fn a_buff_leaves_no_residue() {
    let mut hero = Hero::default();
    let buff = hero.modifiers.add(Modifier::new(Speed(Step::Flat), 0.05)).unwrap();
    assert_eq!(hero.speed(), 1.05);
    hero.modifiers.remove(buff);
    assert_eq!(hero.speed().to_bits(), 1_f32.to_bits());
}

#[test]
fn equip_order_does_not_matter() {
    let (flat, percent) =
        (Modifier::new(Damage(Step::Flat), 20), Modifier::new(Damage(Step::AddPercent), "50%"));
    for [first, second] in [[&flat, &percent], [&percent, &flat]] {
        assert_eq!(Hero::default().trying(first).unwrap().trying(second).unwrap().damage(), 180);
    }
}

#[test]
fn a_disabled_bonus_hides_no_active_one() {
    let mut hero = Hero::default();
    let [four, _] = [4, 2]
        .map(|bonus| hero.modifiers.add(Modifier::new(Armor, bonus).with_type("morale")).unwrap());
    assert_eq!(hero.armor_class(), 4);
    hero.modifiers.set_enabled(four, false);
    assert_eq!(hero.armor_class(), 2);
    hero.modifiers.set_enabled(four, true);
    assert_eq!(hero.armor_class(), 4);
}

#[test]
fn a_second_stack_replaces_the_first_total() {
    let mut hero = Hero::default();
    let frenzy = Modifier::new(Damage(Step::AddPercent), "18%").with_name("frenzy").stacking(5);
    assert_eq!(hero.modifiers.add(&frenzy), hero.modifiers.add(&frenzy));
    assert_eq!(hero.damage(), 136);
}

#[test]
fn a_penalty_is_not_applied_again_on_each_load() {
    let mut hero = Hero::default();
    let curse = hero.modifiers.add(Modifier::new(Might(Step::Flat), -5)).unwrap();
    for _ in 0..3 {
        hero = serde_json::from_str(&serde_json::to_string(&hero).unwrap()).unwrap();
        assert_eq!(hero.might(), 15);
    }
    assert!(hero.modifiers.remove(curse));
    assert_eq!(hero.might(), 20);
}

#[test]
fn health_is_not_held_to_the_old_maximum() {
    let heal_then_grow = |hero: &mut Hero| {
        hero.health = 20;
        hero.modifiers.add(Modifier::new(MaxHealth(Step::Flat), 10)).unwrap();
    };
    let [mut plain, mut kept] = [Hero::default(), Hero::default()];
    heal_then_grow(&mut plain);
    kept.keeping(Keep::Value, heal_then_grow);
    for hero in [plain, kept] {
        assert_eq!((hero.current_health(), hero.max_health()), (20, 20));
    }
}

#[test]
fn infinity_and_nan_are_refused_by_name() {
    let mut hero = Hero::default();
    for (amount, shown) in [(f64::INFINITY, "inf"), (f64::NEG_INFINITY, "-inf"), (f64::NAN, "NaN")]
    {
        for group in [Speed(Step::Flat), Damage(Step::Multiplier), Armor] {
            let message = refusal(hero.modifiers.add(Modifier::new(group, amount)));
            assert_eq!(message, format!("the amount {shown} for `{group}` is not finite"));
        }
    }
    assert!(hero.modifiers.is_empty());
}

#[test]
fn ranked_stacking() {
    let modules = Modifier::new(Tracking, "60%").and(Tracking, "33.75%").and(Tracking, 0.6);
    assert_eq!(format!("{:.2}", Hero::default().trying(modules).unwrap().turret()), "272.17");
}
