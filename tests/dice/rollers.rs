//! The sources of faces, good and bad.

#[path = "../portable/src/dice.rs"]
mod portable;

use statblock::{Dice, Replay, Roller, Uniform};

use crate::cases::attack;
use crate::counting::allocations;

/// The fixture was worked out in Python from the manual's method and order of draws.
#[test]
fn a_seed_gives_the_rolls_that_it_always_has() {
    let pinned = include_str!("../fixtures/rolls-1.txt").split_whitespace();
    assert_eq!(
        Vec::from(portable::sequence(1)),
        Vec::from_iter(pinned.map(|roll| roll.parse::<i64>().unwrap()))
    );
}

#[test]
fn uniform_takes_another_number_in_place_of_a_biased_one() {
    // 2^64 mod 6 is 4. The first two numbers leave 0 and 2 in the low bits, and the third leaves 4.
    let mut numbers = [0, u64::MAX / 6 + 1, (u64::MAX / 6 + 1) * 2, u64::MAX].into_iter();
    let mut rng = Uniform::new(|| numbers.next().unwrap());
    assert_eq!((rng.roll(6), rng.roll(6)), (3, 6));
}

#[test]
fn uniform_does_not_hang_on_a_stuck_generator() {
    let mut taken = 0;
    let mut rng = Uniform::new(|| {
        taken += 1;
        0
    });
    assert_eq!((rng.roll(6), taken), (1, 16));
}

#[test]
fn a_replay_says_which_die_it_lacked() {
    let mut table = Replay::new([4, 20]);
    assert_eq!(attack(&mut table, 7, 15), 1 + 4 + 1);
    assert_eq!((table.used(), table.wanted()), (2, Some(8)));
}

struct Always(u32);

impl Roller for Always {
    fn roll(&mut self, _: u32) -> u32 {
        self.0
    }
}

#[test]
fn a_face_is_held_to_its_die() {
    assert_eq!(attack(&mut Always(0), 20, 1), 0);
    assert_eq!(attack(&mut Always(u32::MAX), 7, 15), 20);
    // Two dice of three sixes, and two dice that count.
    assert_eq!(portable::options(&mut Always(u32::MAX), 7, 6, 2), 36 + 2);
    assert_eq!("3d6-4dF".parse::<Dice>().unwrap().roll(&mut Always(0)), 3 + 4);
}

#[test]
fn a_roller_may_be_a_trait_object() {
    let mut rng: &mut dyn Roller = &mut Always(8);
    assert_eq!(attack(&mut rng, 7, 15), 12);
}

#[test]
fn rolling_and_explaining_do_not_allocate() {
    let mut rng =
        Replay::new((0..).map(|turn: u32| turn.wrapping_mul(2_654_435_761) >> (turn % 32)));
    let rolls = || {
        for option in -3..14 {
            let dice: Dice = "1000d6kh500+2".parse().unwrap();
            assert!(portable::spoils(&mut rng, dice) < 2_000_004_000);
            let explanation = portable::options::explain(&mut rng, 30, 20, option);
            assert!(explanation.lines().flat_map(|line| line.faces()).count() >= 60);
        }
    };
    assert_eq!(allocations(rolls), 0);
}

#[test]
fn a_batch_draws_as_its_calls_would() {
    let (mut out, mut table) = ([0; 3], Replay::new([3, 9, 5, 1, 1, 20, 2, 8, 8]));
    attack::batch(&mut table, &[7, 7, 0], &[15, 15, 30], &mut out).unwrap();
    assert_eq!((out, table.used(), table.wanted()), ([9, 0, 20], 9, None));
}
