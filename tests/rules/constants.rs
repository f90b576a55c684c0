use statblock::prelude::*;

use crate::{dec, table};

mod limits {
    statblock::stat! {
        pub const VETERAN: i32 = CAP / 2 + 1;
        pub const CAP: i32 = 99;
        pub const LOW: Decimal = 25%;
        pub const ROOT: f64 = sqrt(CAP + 1);
    }
    use statblock::Decimal;
}

stat! {
    use limits::{CAP, LOW, VETERAN as OLD};
    const SLOTS: u32 = 2;

    pub struct Hero {
        pub level: i32 in 1..=CAP = OLD,
        pub health: i32 in 0..=level * 4,
        pub rings: [i32; SLOTS as usize] = [CAP; 2],
    }

    impl Hero {
        pub const fn rank(&self) -> i32 = match level { CAP => 2, OLD.. => 1, _ => 0 };
        pub fn is_low(&self) -> bool = health <= LOW;
    }

    pub fn title(level: i32) -> i32 = "thresholds(Level, [Old => 1, Cap => 2])";
}

progression! {
    use limits::CAP;
    pub fn xp(level: i32 in 1..=CAP) -> i32 = level * level;
}

#[test]
fn they_are_rust_constants() {
    assert_eq!(
        (limits::CAP, limits::VETERAN, limits::LOW, limits::ROOT),
        (99, 50, dec("0.25"), 10.0)
    );
}

#[test]
fn they_are_bounds_defaults_patterns_and_keys() {
    let hero = |level| Hero { level, ..Hero::default() };
    assert_eq!((Hero::default().level, Hero::default().rings), (50, [99, 99]));
    assert_eq!([49, 50, 98, 99, 500].map(|level| hero(level).rank()), [0, 1, 1, 2, 2]);
    table!(title: 49 => 0; 50 => 1; 99 => 2);
    assert_eq!(xp::table().last(), Some((99, 9801)));
}

#[test]
fn a_percentage_stays_a_share_of_a_pool() {
    assert_eq!([50, 51].map(|health| Hero { health, ..Hero::default() }.is_low()), [true, false]);
}

#[test]
fn a_constant_may_be_a_sum() {
    stat! {
        const SQUARES: i32 = sum(n in 1..=10, n * n);
        const HALVINGS: f64 = product(n in 0..3, float(0.5));
        fn held(x: i32 in 0..=SQUARES) -> i32 = x;
    }
    assert_eq!((SQUARES, HALVINGS, held(1_000)), (385, 0.125, 385));
}
