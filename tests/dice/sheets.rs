//! Stats that roll, with modifiers, tunables and imports.

use statblock::{Dice, Odds, Roller, prelude::*};
use statblock_downstream::dice::{Scout, Trap, any_trap};

use crate::faces::enumerated;
use crate::{near, with};

stat! {
    use {Scout, Trap, any_trap};

    tunable CRITICAL: Decimal in 0..=1 = 25%;

    #[derive(Clone)]
    struct Hero {
        strength: i32 in 1..=20 = 10,
        weapon: Dice = "1d8+1",
        modifiers: Modifiers<HeroGroup, 4>,
    }

    impl Hero {
        group extra_dice: i32 = sum;

        pub fn might(&self) -> i32 = strength / 2;

        pub fn damage(&self, rng: &mut impl Roller) -> i32 {
            base roll(weapon) + might + dice(clamp(extra_dice, 0, 4), 4);
            when chance(CRITICAL) => multiplier 1.5;
            modifiable;
        }
    }

    fn duel(rng: &mut impl Roller, a: &Hero, b: &Hero) -> i32 = a.damage(rng) - b.damage(rng);
    fn seen(rng: &mut impl Roller, scout: &Scout) -> bool = scout.spots(rng, any_trap(rng));
    fn sprung(rng: &mut impl Roller) -> i32 { let trap = any_trap(rng); base roll(trap.harm) + trap.hidden(rng); }
}

#[test]
fn a_stat_that_rolls_is_no_part_of_derived() {
    let HeroDerived { might } = Hero::default().derived();
    assert_eq!(might, 5);
}

#[test]
fn a_field_of_dice_is_read_and_set_by_id_as_its_text() {
    let mut hero = Hero::default();
    assert_eq!(hero.get(HeroStat::Weapon).as_text(), Some("1d8+1"));
    hero.set(HeroStat::Weapon, "2W6 + 3").unwrap();
    assert_eq!(hero.weapon.to_string(), "2d6+3");

    let error = hero.set(HeroStat::Weapon, "2x6").unwrap_err();
    assert_eq!(error.to_string(), r#"`weapon` takes dice as text, such as "2d6+1", not "2x6""#);
    assert_eq!(hero.weapon.to_string(), "2d6+3");
}

#[test]
fn odds_follow_modifiers() {
    let mut hero = Hero::default();
    assert_eq!(with(&[4, 250_000], |rng| hero.damage(rng)), (15, vec![8, 1_000_000]));
    // 7 to 14, or half as much again with halves lost: 10, 12, 13, 15, 16, 18, 19, 21.
    near(Odds::of(|rng| hero.damage(rng)).unwrap().mean(), 0.75 * 10.5 + 0.25 * 15.5);

    hero.modifiers.add(Modifier::new(HeroGroup::Damage(Step::Multiplier), 2)).unwrap();
    hero.modifiers.add(Modifier::new(HeroGroup::ExtraDice, 2)).unwrap();
    let odds = Odds::of(|rng| hero.damage(rng)).unwrap();
    assert_eq!((odds.min(), odds.max()), (18, 66));
    near(odds.mean(), 15.5 * 2.0 * 1.125);
    near(duel::odds(&hero, &Hero::default()).unwrap().mean(), 34.875 - 11.75);
}

#[test]
fn rules_from_another_crate_roll_and_have_odds() {
    let scout = Scout { skill: 2, ..Scout::default() };
    assert_eq!(with(&[1, 10, 3], |rng| seen(rng, &scout)), (false, vec![4, 20, 4]));
    // A pit needs an 8, and darts from 9 to 12.
    near(seen::odds(&scout).unwrap().chance(true), 0.75 * 13.0 / 20.0 + 0.25 * 10.5 / 20.0);
    near(any_trap::odds().unwrap().chance(Trap::Darts), 0.25);
    let odds = sprung::odds().unwrap();
    enumerated(1_000, sprung)
        .unwrap()
        .into_iter()
        .for_each(|(harm, chance)| near(odds.chance(harm), chance));
    // Darts: 3 less 1 soaked, 6 of poison, and waves of 7.5.
    assert_eq!(with(&[1, 1, 1, 1, 2, 1, 6], |rng| scout.step(rng)).0, 15);
}

mod namesakes {
    use statblock::prelude::*;

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Dice {
        D6,
        D8,
    }

    stat! {
        pub struct Old { pub die: Dice = Dice::D8, pub chance: i32 = 3, pub d6: i32 = 2 }
        pub fn roll(x: i32) -> i32 = x + 1;
        pub fn average(a: i32, b: i32) -> i32 = (a + b) / 2;
        impl Old { pub fn total(&self) -> i32 = roll(chance) + average(d6, 10) + match die { D6 => 6, D8 => 8 }; }
    }
}

#[test]
fn the_words_for_dice_are_not_reserved() {
    let old = namesakes::Old::default();
    assert_eq!((old.total(), namesakes::Old { die: namesakes::Dice::D6, ..old }.total()), (18, 16));
}
