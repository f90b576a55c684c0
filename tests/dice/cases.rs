//! Known odds, from the Python library icepool 2.1.3, each checked by a second calculation.

use statblock::{Dice, Odds, Roller, prelude::*};

use crate::near;

stat! {
    fn ability(rng: &mut impl Roller) -> i32 = 4d6kh3;
    fn advantage(rng: &mut impl Roller) -> i32 = 2d20kh1;
    fn disadvantage(rng: &mut impl Roller) -> i32 = "2d20kl1";
    fn fireball(rng: &mut impl Roller) -> i32 = 8d6;
    fn great_weapon(rng: &mut impl Roller) -> i32 = dice(2, 6, reroll_once: 2);
    fn exploding(rng: &mut impl Roller) -> i32 = dice(1, 6, explode: 3);
    fn hundred(rng: &mut impl Roller) -> i32 = 100d6;
    fn best_half(rng: &mut impl Roller) -> i32 = 20d6kh10;
    fn one_by_one(rng: &mut impl Roller) -> i32 = sum(i in 0..100, 1d6);

    pub fn attack(rng: &mut impl Roller, bonus: i32 in -5..=20, armor_class: i32 in 1..=30) -> i32 {
        let natural = 2d20kh1;
        require natural == 20 || natural > 1 && natural + bonus >= armor_class;
        base 1d8 + 4;
        when natural == 20 => flat 1d8;
    }
}

#[track_caller]
fn summary(odds: Result<Odds<i32>, statblock::OddsError>, ends: [i32; 2], mean: f64) -> Odds<i32> {
    let odds = odds.unwrap();
    assert_eq!([odds.min(), odds.max()], ends);
    near(odds.mean(), mean);
    near(odds.at_least(ends[0]), 1.0);
    odds
}

#[test]
fn kept_dice() {
    near(summary(ability::odds(), [3, 18], 15869.0 / 1296.0).at_least(15), 25.0 / 108.0);
    near(summary(advantage::odds(), [1, 20], 553.0 / 40.0).at_least(11), 0.75);
    near(summary(disadvantage::odds(), [1, 20], 287.0 / 40.0).at_least(11), 0.25);
    // Only twenty ones give the least.
    near(best_half::odds().unwrap().chance(10), 6_f64.powi(-20));
}

#[test]
fn sums() {
    let odds = summary(fireball::odds(), [8, 48], 28.0);
    near(odds.chance(28), 7553.0 / 93312.0);
    near(odds.deviation(), (8.0 * 35.0 / 12.0_f64).sqrt());
    for odds in [hundred::odds(), one_by_one::odds()] {
        near(summary(odds, [100, 600], 350.0).chance(100), 6_f64.powi(-100));
    }
}

#[test]
fn rerolls_and_explosions() {
    near(summary(great_weapon::odds(), [2, 12], 25.0 / 3.0).at_least(10), 8.0 / 27.0);
    let odds = summary(exploding::odds(), [1, 24], 1813.0 / 432.0);
    assert_eq!(odds.chance(6), 0.0);
    near(odds.chance(24), 1.0 / 1296.0);
}

#[test]
fn percentile_dice() {
    near(summary("d%".parse::<Dice>().unwrap().odds(), [1, 100], 50.5).at_most(35), 0.35);
}

#[test]
fn a_whole_attack() {
    let odds = summary(attack::odds(7, 15), [0, 20], 3159.0 / 400.0);
    near(odds.chance(0), 49.0 / 400.0);
    near(odds.chance(20), 39.0 / 25600.0);
    near(odds.at_least(13), 351.0 / 6400.0);
}
