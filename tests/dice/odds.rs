//! What `Odds` says, for each kind of result and at its limits.

use statblock::{Dice, Odds, Roller, prelude::*};

use crate::near;

stat! {
    enum Outcome { Miss, Hit, Critical }

    fn outcome(rng: &mut impl Roller) -> Outcome = thresholds(1d20, [11 => Hit, 20 => Critical], below: Miss);
    fn maybe(rng: &mut impl Roller) -> Option<i32> = if 1d4 == 1 { None } else { Some(1d2) };
    fn halved(rng: &mut impl Roller) -> Decimal = 1d4 * 0.5;
    fn rooted(rng: &mut impl Roller) -> f64 = sqrt(float(1d4 - 2));
    fn saturated(rng: &mut impl Roller) -> u8 = 1d4 * 100 - 150;
    fn far(rng: &mut impl Roller) -> i64 = 9_000_000_000_000_000_000 + 1d2;
    fn certain(_rng: &mut impl Roller, x: i32) -> i32 = x + 1;
    fn volley(rng: &mut impl Roller, shots: i32 in 0..=1000) -> i32 = sum(i in 0..shots, if chance(30%) { 1d6 } else { 0 });
    fn best(rng: &mut impl Roller) -> i32 = max(i in 0..50, 1d100);
    fn vast(rng: &mut impl Roller) -> i64 = between(0, 4_000_000_000);
    fn remembered(rng: &mut impl Roller) -> i64 = sum(i in 0..12, 1d20 * 20 ^ i);
}

#[test]
fn results_of_each_type() {
    let odds = outcome::odds().unwrap();
    assert!(odds.iter().map(|(each, _)| each).eq([Outcome::Miss, Outcome::Hit, Outcome::Critical]));
    near(odds.at_least(Outcome::Hit), 0.5);
    near(odds.mean_of(|each| if each == Outcome::Critical { 100.0 } else { 0.0 }), 5.0);

    let odds = maybe::odds().unwrap();
    assert_eq!((odds.min(), odds.max()), (None, Some(2)));
    near(odds.chance(Some(1)), 0.375);

    assert_eq!(halved::odds().unwrap().min().to_string(), "0.5");
    near(halved::odds().unwrap().mean(), 1.25);
    assert!(saturated::odds().unwrap().iter().eq([
        (0, 0.25),
        (50, 0.25),
        (150, 0.25),
        (250, 0.25)
    ]));
    assert!(certain::odds(4).unwrap().iter().eq([(5, 1.0)]));
    near(far::odds().unwrap().deviation(), 0.5);
}

#[test]
fn nan_is_a_result_and_comes_last() {
    let odds = rooted::odds().unwrap();
    assert!(odds.min() == 0.0 && odds.max().is_nan() && odds.mean().is_nan());
    assert_eq!((odds.chance(f64::NAN), odds.at_least(0.0)), (0.25, 0.75));
}

#[test]
fn long_loops_keep_only_their_running_value() {
    let odds = volley::odds(100).unwrap();
    near(odds.mean(), 105.0);
    near(odds.chance(0), 0.7_f64.powi(100));
    near(odds.chance(600), 0.05_f64.powi(100));
    near(
        volley::odds(1000).unwrap().deviation(),
        (1000.0 * (0.3 * 91.0 / 6.0 - 1.05 * 1.05_f64)).sqrt(),
    );
    near(best::odds().unwrap().at_most(90), 0.9_f64.powi(50));
}

#[test]
fn too_much_work_is_an_error() {
    let message = "these rolls can go too many ways for their odds to be worked out";
    assert_eq!(vast::odds().unwrap_err().to_string(), message);
    assert!(remembered::odds().is_err());
    assert!("1000d10000kh500".parse::<Dice>().unwrap().odds().is_err());
}

#[test]
fn plain_rust_around_rules_has_odds_too() {
    let odds = Odds::of(|rng| {
        (0..3).filter(|_| outcome(rng) != Outcome::Miss).count() as u32 + rng.roll(2)
    });
    near(odds.unwrap().chance(5), 1.0 / 16.0);
}

#[test]
fn rolling_until_a_face_comes_up_is_an_error_and_not_a_hang() {
    assert!(Odds::of(|rng| (1..).find(|_| rng.roll(6) == 6)).is_err());
}
