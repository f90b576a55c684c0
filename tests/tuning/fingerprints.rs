use std::collections::HashSet;

use statblock::prelude::*;

use crate::{critical, fresh};

/// The fingerprint of a sheet whose parts are given.
macro_rules! hero {
    ($cap:literal, {$($set:tt)*}, {$($fields:tt)*}, {$($stats:tt)*}) => {{
        const CAP: i32 = $cap;
        breakpoint! { fn tiers(level: i32) { $($set)* } }
        stat! { use tiers; extern const CAP: i32; struct Hero { $($fields)* } impl Hero { $($stats)* } }
        Hero::fingerprint()
    }};
}

#[test]
fn comments_layout_and_order_are_ignored() {
    let plain = hero!(9, { flat level; }, { level: i32 in 1..=9 }, {
        fn a(&self) -> i32 = level * 1.5 + 1000;
        fn b(&self) -> i32 { apply tiers(level); }
    });
    let other = hero!(9, { flat level }, { /** Docs. */ pub level: i32 in 1..=9, }, {
        // A comment.
        #[inline]
        pub(crate) fn b(&self) -> i32 { apply tiers(level,) }
        fn a(&self) -> i32 = "level × 1.50
            + 1_000";
    });
    assert_eq!(plain, other);
}

#[test]
fn any_number_changes_it() {
    let all = [
        hero!(9, { when level > 1 => flat 2; }, { level: i32 in 1..=9 = 3 }, { fn a(&self) -> i32 = level / 2; }),
        hero!(8, { when level > 1 => flat 2; }, { level: i32 in 1..=9 = 3 }, { fn a(&self) -> i32 = level / 2; }),
        hero!(9, { when level > 2 => flat 2; }, { level: i32 in 1..=9 = 3 }, { fn a(&self) -> i32 = level / 2; }),
        hero!(9, { when level > 1 => flat 2; }, { level: i32 in 1..=8 = 3 }, { fn a(&self) -> i32 = level / 2; }),
        hero!(9, { when level > 1 => flat 2; }, { level: i32 in 1..=9 = 4 }, { fn a(&self) -> i32 = level / 2; }),
        hero!(9, { when level > 1 => flat 2; }, { level: i32 in 1..=9 = 3 }, { fn a(&self) -> i32 = "level / 3"; }),
        hero!(9, { when level > 1 => flat 2; }, { level: i32 in 1..=9 = 3 }, { fn a(&self) -> i32 = level / 2.0; }),
    ];
    assert_eq!(HashSet::from(all).len(), all.len());
    assert_eq!(all[0].and(all[1]).and(all[2]), all[2].and(all[1]).and(all[0]));
    assert_ne!(all[0].and(all[1]), all[0].and(all[2]));
}

#[test]
fn it_follows_tunables_through_imports() {
    stat! { use critical; fn twice(hit: i32) -> i32 = 2 * critical(hit); }
    let _turn = fresh();
    let before = twice::fingerprint();
    statblock::tuning::set("CRIT", 1.500001).unwrap();
    assert_ne!(twice::fingerprint(), before);
    statblock::tuning::set("CRIT", 1.5).unwrap();
    assert_eq!(twice::fingerprint(), before);
}

#[test]
fn it_knows_which_rule_an_import_names() {
    stat! { fn easy(x: i32) -> i32 = x + 1; fn hard(x: i32) -> i32 = x + 2; }
    macro_rules! using {
        ($rule:ident) => {{
            stat! { use $rule as chosen; fn f(x: i32) -> i32 = chosen(x); }
            f::fingerprint()
        }};
    }
    assert_eq!(using!(easy), using!(easy));
    assert_ne!(using!(easy), using!(hard));
}

/// Replays store fingerprints, so these may never change.
#[test]
fn they_are_the_stored_ones() {
    let now = hero!(9, { veteran: when level > 1 => add_percent 15%; }, { level: i32 in 1..=9 = 3 }, {
        fn a(&self) -> i32 { base "thresholds(level, [1 => 2.5]) × CAP"; apply tiers(level); }
    });
    use crate::{ARMOR_CAP, CRIT, DROP_RATE, GRAVITY, HARD};
    stat! {
        use CRIT; use ARMOR_CAP; use DROP_RATE; use GRAVITY; use HARD;
        fn tuned(x: f64) -> f64 = if HARD { x * CRIT * ARMOR_CAP } else { float(DROP_RATE) * GRAVITY };
    }
    stat! { fn slots(level: i32) -> i32 = custom(level, csv("tests/spreadsheets/slots.csv", key: "level", value: "1st")); }
    let _turn = fresh();
    let all = [now, tuned::fingerprint(), slots::fingerprint(), now.and(slots::fingerprint())];
    assert_eq!(
        all.map(|each| each.to_string()).join("\n"),
        include_str!("../fixtures/fingerprint-1.txt").trim()
    );
}
