//! Run alone, this crate has no `tuning` feature. With the rest of the workspace, it has.

use statblock_downstream::tuned::*;

#[test]
fn baked_values_give_the_same_results_either_way() {
    // 1000 × 1.75⁵ is 16413.08….
    assert_eq!([price(0), price(5)], [1000, 16413]);
    assert_eq!([raging(10), raging(-1000), raging(i32::MAX)], [1767, 0, i32::MAX]);
    assert_eq!((slowed(3.0), rank(7), STEP.get()), (3.0 * 0.1, -1, 0));
    assert_eq!(price::last_within(3062), Some(2));
}

#[test]
fn a_fingerprint_never_changes() {
    rules_engine::stat! { fn double(x: i32) -> i32 = x * 2; }
    // FNV-1a over the tokens, worked out apart from the compiler.
    assert_eq!(double::fingerprint().to_string(), "af3dc4a2538164a4");
}

#[test]
fn a_fingerprint_has_the_baked_value_and_not_the_declared_one() {
    mod stale {
        rules_engine::stat! { pub(crate) tunable STEP: u8 = 3; pub(crate) fn step() -> u8 = STEP; }
    }
    rules_engine::stat! { tunable STEP: u8 = 0; fn step() -> u8 = STEP; }
    assert_eq!(stale::step::fingerprint(), step::fingerprint());
}

#[test]
fn tunable_columns_give_the_same_results_either_way() {
    let _pinned = rules_engine::pin_tunables();
    assert_eq!(
        [hits(Gear::Dagger, 44), hits(Gear::Maul, 246)],
        [10, 2].map(rules_engine::Decimal::from)
    );
    assert_eq!([nearest(Gear::Dagger), nearest(Gear::Maul)], [0.8, 15.0]);
    // Replays keep this, so it may never change.
    assert_eq!(hits::fingerprint().to_string(), "5f710e67719c63e4");
}
