//! Batches: the same results as calls, on every dispatch path, with no allocation.

#[path = "support/counting.rs"]
mod counting;

use std::hint::black_box;

use counting::allocations;
use statblock::__private::{Path, best_path, limit_path};
use statblock::prelude::*;

#[derive(Clone, Copy)]
enum Class {
    Rogue,
    Mage,
}

breakpoint! { fn tiers(level: i32) { veteran: when level >= 20 => multiplier 1.25; } }

stat! {
    use tiers;

    struct Unit {
        name: String,
        level: i32 in 1..=100,
        health: i32 in 0..=max_health,
        gold: i64,
        speed: f32,
        class: Class,
        runes: [u8; 2],
        unread: u8,
    }

    impl Unit {
        fn max_health(&self) -> i32 = level * 15 + runes[1];
        pub fn damage(&self) -> i32 {
            base level * 1.5;
            when health <= 25% || class == Mage => add_percent 15%;
            apply tiers(level);
        }
        pub fn interest(&self) -> Decimal = ratio(gold * gold * gold, abs(gold) * damage + 1) * 0.001;
        pub fn pace(&self) -> f32 = speed * 1.1 + sqrt(level) + exp(min(speed, 3));
    }

    struct Plain { level: i32 in 1..=100, armor: i32 in 0..=900 }

    impl Plain {
        fn reach(&self) -> i32 = level * 7 / 2;
        pub fn share(&self) -> i32 = reach * 100 / (100 + armor);
        pub fn is_tall(&self) -> bool = reach > 200;
    }

    fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
    fn against(hit: i32, target: &Unit, scale: f64) -> f64 = (hit - target.damage) * scale + 0.1;
}

fn units(count: usize) -> Vec<Unit> {
    let mut rng = fastrand::Rng::with_seed(5);
    let unit = |_| Unit {
        name: String::new(),
        level: rng.i32(-5..110),
        health: rng.i32(-5..1600),
        gold: rng.i64(..) >> rng.u32(..64),
        speed: rng.f32() * 9.0,
        class: if rng.bool() { Class::Mage } else { Class::Rogue },
        runes: [rng.u8(..), rng.u8(..)],
        unread: 0,
    };
    (0..count).map(unit).collect()
}

/// Runs `work` on the units' columns.
fn with_columns<T>(units: &[Unit], work: impl FnOnce(UnitColumns<'_>) -> T) -> T {
    macro_rules! columns {
        ($($field:ident)*) => {
            work(UnitColumns { $($field: &units.iter().map(|unit| unit.$field).collect::<Vec<_>>(),)* unread: &[] })
        };
    }
    columns!(level health gold speed class runes)
}

fn check_every_batch(count: usize) {
    let units = units(count);
    let expected: Vec<_> =
        units.iter().map(|unit| (unit.damage(), unit.interest(), unit.pace().to_bits())).collect();

    let mut derived = vec![UnitDerived::default(); count];
    assert_eq!(allocations(|| Unit::derive_batch(&units, &mut derived).unwrap()), 0);
    assert!(
        derived
            .iter()
            .map(|d| (d.damage, d.interest, d.pace.to_bits()))
            .eq(expected.iter().copied())
    );

    let (mut damage, mut interest, mut pace) =
        (vec![0; count], vec![Decimal::ZERO; count], vec![0.0; count]);
    let out = UnitDerivedColumns { damage: &mut damage, interest: &mut interest, pace: &mut pace };
    assert_eq!(
        with_columns(&units, |columns| allocations(|| Unit::derive_columns(columns, out).unwrap())),
        0
    );
    assert!(
        (0..count)
            .map(|row| (damage[row], interest[row], pace[row].to_bits()))
            .eq(expected.iter().copied())
    );

    // `interest` needs `damage`, which now has no column.
    let mut alone = vec![Decimal::ZERO; count];
    with_columns(&units, |columns| {
        Unit::derive_columns(
            columns,
            UnitDerivedColumns { interest: &mut alone, ..Default::default() },
        )
    })
    .unwrap();
    assert_eq!(alone, interest);

    let (hits, armors): (Vec<_>, Vec<_>) =
        units.iter().map(|unit| (unit.gold as i32, unit.health)).unzip();
    assert_eq!(allocations(|| mitigated::batch(&hits, &armors, &mut damage).unwrap()), 0);
    assert!((0..count).all(|row| damage[row] == mitigated(hits[row], armors[row])));

    let (target, scales, mut out) = (
        &self::units(1)[0],
        pace.iter().copied().map(f64::from).collect::<Vec<_>>(),
        vec![0.0; count],
    );
    against::batch(&hits, target, &scales, &mut out).unwrap();
    assert!(
        (0..count)
            .all(|row| out[row].to_bits() == against(hits[row], target, scales[row]).to_bits())
    );
}

/// Both stats share one loop, unless one of them is left out.
fn check_plain_columns(count: usize) {
    let (level, armor): (Vec<_>, Vec<_>) =
        units(count).iter().map(|unit| (unit.level, unit.health)).unzip();
    let reach = |row: usize| level[row].clamp(1, 100) * 7 / 2;
    for skips_one in [false, true] {
        let (mut share, mut is_tall) =
            (vec![0; count], vec![false; if skips_one { 0 } else { count }]);
        let out = PlainDerivedColumns { share: &mut share, is_tall: &mut is_tall };
        Plain::derive_columns(PlainColumns { level: &level, armor: &armor }, out).unwrap();
        assert!(
            (0..count).all(|row| share[row] == reach(row) * 100 / (100 + armor[row].clamp(0, 900)))
        );
        assert!(is_tall.iter().enumerate().all(|(row, &is_tall)| is_tall == (reach(row) > 200)));
    }
}

#[test]
fn every_path_agrees_with_single_calls_and_allocates_nothing() {
    for path in [Path::Portable, Path::Avx2, Path::Avx512] {
        limit_path(path);
        if best_path() == path {
            [0, 1, 7, 255, 256, 257, 1000].into_iter().for_each(check_every_batch);
            [0, 1, 67, 65_537].into_iter().for_each(check_plain_columns);
        } else {
            println!("skipped {path:?}, which this processor does not have");
        }
    }
}

#[test]
fn calls_allocate_nothing() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
    let mut units = units(100);
    let calls = || {
        for unit in &mut units {
            black_box((
                unit.derived(),
                unit.check().is_ok(),
                against(1, unit, 2.0),
                &unit.name,
                unit.unread,
            ));
            black_box((
                tiers(unit.level).apply(unit.gold),
                tiers(30).rose_since(tiers(unit.level)).count(),
            ));
            unit.normalize();
        }
    };
    assert_eq!(allocations(calls), 0);
}

#[test]
fn unequal_lengths_are_an_error_and_write_nothing() {
    let mut out = [7; 2];
    let error = mitigated::batch(&[1, 2], &[1], &mut out).unwrap_err();
    assert_eq!(error.to_string(), "`armor` has length 1, but `hit` has length 2");
    assert_eq!((error.column(), error.found(), error.expected()), ("armor", 1, 2));
    assert_eq!(mitigated::batch(&[1], &[1], &mut out).unwrap_err().column(), "out");

    let mut derived = [UnitDerived::default(); 3];
    assert!(Unit::derive_batch(&units(2), &mut derived).is_err());
    assert_eq!(derived, [UnitDerived::default(); 3]);

    with_columns(&units(2), |columns| {
        let mut error = |columns, pace: &mut [f32]| {
            Unit::derive_columns(
                columns,
                UnitDerivedColumns { damage: &mut out, pace, ..Default::default() },
            )
            .unwrap_err()
            .column()
        };
        assert_eq!(error(columns, &mut [0.0]), "pace");
        assert_eq!(error(UnitColumns { gold: &[], ..columns }, &mut []), "gold");
        assert_eq!(error(UnitColumns { unread: &[1], ..columns }, &mut []), "unread");
    });
    assert_eq!(out, [7; 2]);
}

#[test]
fn a_stat_that_the_caller_cannot_see_leaves_its_columns_usable() {
    mod game {
        pub mod rules {
            statblock::stat! {
                pub struct Guard { pub level: i32, pub modifiers: statblock::Modifiers<GuardGroup, 1> }
                impl Guard {
                    pub fn attack(&self) -> i32 = level * 3 + morale;
                    pub(super) fn morale(&self) -> i32 = level + 1;
                }
            }
        }
    }
    use game::rules::*;
    let mut attack = [0];
    let out = GuardDerivedColumns { attack: &mut attack, ..Default::default() };
    Guard::derive_columns(GuardColumns { level: &[2], modifiers: &[] }, out).unwrap();
    assert_eq!(attack, [9]);
}
