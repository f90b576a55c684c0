//! Which dice a rule asks for, and in what order. Replays rest on this.

use statblock::{Odds, Roller, prelude::*};

use crate::cases::attack;
use crate::faces::enumerated;
use crate::{near, with};

stat! {
    pub table Loot { weight: u32 } =
        { Sword { weight: 1 }, Nothing { weight: 0 }, Gold { weight: 6 }, Arrow { weight: 3 } };

    fn twice(rng: &mut impl Roller) -> i32 = 1d6 - 1d6;
    fn once(rng: &mut impl Roller) -> i32 { let face = 1d6; base face * 10 + face; }
    fn unused(rng: &mut impl Roller) -> i32 { let _lost = 1d4; base 1d6 * 0 + 1d1; }
    fn written_order(rng: &mut impl Roller) -> i32 {
        post_flat 1d4;
        multiplier 1d6;
        base 1d8;
        flat 1d10;
    }
    fn arms(rng: &mut impl Roller, first: bool) -> i32 = if first { 1d4 } else { 1d6 } + 1d8;
    fn both(rng: &mut impl Roller) -> bool = 1d4 > 2 && 1d6 > 3 || 1d8 > 4;
    fn matched(rng: &mut impl Roller, loot: Loot) -> i32 =
        match loot { Sword => 1d4, Gold => 1d6, _ => 0 };
    fn steps(rng: &mut impl Roller, level: i32 in 0..=20) -> i32 { base 0; every 5 of level => flat 1d6; }
    fn terms(rng: &mut impl Roller, count: i32 in 0..=4) -> i32 = sum(i in 1..=count, i * 1d6);
    fn fudge(rng: &mut impl Roller) -> i32 = 4dF;
    fn lowest(rng: &mut impl Roller) -> i32 = 3d6kl2;
    fn no_ones(rng: &mut impl Roller) -> i32 = dice(2, 6, reroll: 2);
    fn again(rng: &mut impl Roller) -> i32 = dice(2, 6, reroll_once: 2);
    fn bursting(rng: &mut impl Roller) -> i32 = dice(2, 6, explode: 2);
    fn floored(rng: &mut impl Roller) -> i32 = dice(3, 6, at_least: 3);
    fn hits(rng: &mut impl Roller, pool: i32 in 0..=12) -> i32 = dice(pool, 10, count_from: 8);
    fn spread(rng: &mut impl Roller, lo: i32 in -9..=9) -> i32 = between(lo, lo + 4);
    fn critical(rng: &mut impl Roller) -> bool = chance(15%);
    fn dropped(rng: &mut impl Roller) -> Loot = pick(loot in Loot, loot.weight);
    fn called(rng: &mut impl Roller) -> i32 = 1d4 + twice(rng) * 10 + once(rng) * 100;
    fn nested(rng: &mut impl Roller) -> i32 = dice(1d3, 1d2 + 2);
}

#[test]
fn each_written_roll_draws_and_a_let_draws_once() {
    assert_eq!(with(&[5, 2], twice), (3, vec![6, 6]));
    assert_eq!(with(&[4], once), (44, vec![6]));
    assert_eq!(with(&[4, 6, 1], unused), (1, vec![4, 6, 1]));
    assert_eq!(with(&[1, 2, 3, 4], written_order), ((3 + 4) * 2 + 1, vec![4, 6, 8, 10]));
    assert_eq!(with(&[2, 1, 3, 3], nested), (6, vec![3, 2, 3, 3]));
}

#[test]
fn what_control_does_not_reach_draws_nothing() {
    assert_eq!(with(&[1, 2], |rng| arms(rng, true)), (3, vec![4, 8]));
    assert_eq!(with(&[1, 2], |rng| arms(rng, false)), (3, vec![6, 8]));
    assert_eq!(with(&[3, 4], both), (true, vec![4, 6]));
    assert_eq!(with(&[2, 4], both), (false, vec![4, 8]));
    assert_eq!(with(&[3, 3, 5], both), (true, vec![4, 6, 8]));
    assert_eq!(with(&[5], |rng| matched(rng, Loot::Gold)), (5, vec![6]));
    assert_eq!(with(&[], |rng| matched(rng, Loot::Arrow)), (0, vec![]));
    assert_eq!(with(&[3, 7], |rng| attack(rng, 7, 15)), (0, vec![20, 20]));
    assert_eq!(with(&[8, 3, 5], |rng| attack(rng, 7, 15)), (9, vec![20, 20, 8]));
    assert_eq!(with(&[1, 20, 5, 6], |rng| attack(rng, 7, 15)), (15, vec![20, 20, 8, 8]));
}

#[test]
fn every_multiplies_one_roll_and_sum_rolls_in_each_term() {
    assert_eq!(with(&[4], |rng| steps(rng, 17)), (12, vec![6]));
    assert_eq!(with(&[4, 1, 2], |rng| terms(rng, 3)), (4 + 2 + 6, vec![6; 3]));
    assert_eq!(with(&[], |rng| terms(rng, 0)), (0, vec![]));
}

#[test]
fn options() {
    assert_eq!(with(&[1, 2, 3, 3], fudge), (1, vec![3; 4]));
    assert_eq!(with(&[5, 6, 2], lowest), (7, vec![6; 3]));
    assert_eq!(with(&[1, 4], no_ones), (3 + 6, vec![4, 4]));
    assert_eq!(with(&[2, 1, 3], again), (1 + 3, vec![6; 3]));
    assert_eq!(with(&[6, 6, 6, 6, 2], bursting), (18 + 8, vec![6; 5]));
    assert_eq!(with(&[1, 3, 5], floored), (11, vec![6; 3]));
    assert_eq!(with(&[7, 8, 10, 1], |rng| hits(rng, 4)), (2, vec![10; 4]));
}

#[test]
fn between_chance_and_pick() {
    assert_eq!(with(&[2], |rng| spread(rng, -3)), (-2, vec![5]));
    assert_eq!(with(&[150_000], critical), (true, vec![1_000_000]));
    assert_eq!(with(&[150_001], critical), (false, vec![1_000_000]));
    let by_key =
        [(1, Loot::Arrow), (3, Loot::Arrow), (4, Loot::Gold), (9, Loot::Gold), (10, Loot::Sword)];
    for (face, loot) in by_key {
        assert_eq!(with(&[face], dropped), (loot, vec![10]));
    }
}

#[test]
fn a_call_draws_where_it_stands() {
    assert_eq!(with(&[3, 6, 1, 2], called), (3 + 50 + 2200, vec![4, 6, 6, 6]));
}

#[test]
fn odds_equal_an_enumeration_of_the_faces() {
    macro_rules! check {
        ($($rule:ident($($argument:expr),*)),*) => {$(
            let odds = $rule::odds($($argument),*).unwrap();
            let expected = enumerated(2_000_000, |rng| $rule(rng $(, $argument)*)).unwrap();
            assert_eq!(odds.iter().len(), expected.len(), stringify!($rule));
            expected.into_iter().for_each(|(result, chance)| near(odds.chance(result), chance));
            assert_eq!(Odds::of(|rng| $rule(rng $(, $argument)*)), Ok(odds));
        )*};
    }
    check!(twice(), once(), unused(), written_order(), arms(true), both(), matched(Loot::Gold));
    check!(steps(17), terms(4), fudge(), lowest(), no_ones(), again(), bursting(), floored());
    check!(hits(4), spread(-3), critical(), dropped(), called(), nested(), attack(7, 15));
}
