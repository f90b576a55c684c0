//! Coming and going: handles, sources, durations, stacks and a full store.

use statblock::prelude::*;

use crate::refusal;

stat! {
    #[derive(Clone, Default)]
    struct Hero { modifiers: Modifiers<HeroGroup, 4> }

    impl Hero {
        group power: i32 = sum;
        group growth: i32 = product;
    }
}

use HeroGroup::*;

type Store = Modifiers<HeroGroup, 4>;

fn power(amount: i32) -> Modifier<HeroGroup> {
    Modifier::new(Power, amount)
}

#[test]
fn a_stale_handle_changes_nothing() {
    let mut store = Store::new();
    let stale = store.add(power(1)).unwrap();
    store.remove(stale);
    assert_ne!(store.add(power(2)), Ok(stale));
    assert!(!store.remove(stale) && !store.set_level(stale, 0) && !store.set_enabled(stale, false));
    assert!(store.get(stale).is_none() && store.total(Power) == 2);
}

#[test]
fn removal_by_source_and_by_test() {
    let mut store = Store::new();
    for modifier in [
        power(1).with_source("sword"),
        power(2).with_source(77),
        power(4).with_source("sword"),
        power(8).with_duration(3),
    ] {
        store.add(modifier).unwrap();
    }
    assert_eq!((store.remove_source("swor"), store.remove_source("sword".repeat(20))), (0, 0));
    assert!(store.remove_source("sword") == 2 && store.total(Power) == 10);
    assert!(store.retain(|held| held.remaining().is_none()) == 1 && store.total(Power) == 2);
    assert!(store.remove_source(77) == 1 && store.is_empty());
}

#[test]
fn time_can_jump_from_expiry_to_expiry() {
    let mut store = Store::new();
    let [_, short, ..] = [
        power(1),
        power(2).with_duration(5),
        power(4).with_duration(u64::MAX),
        power(8).with_duration(5),
    ]
    .map(|modifier| store.add(modifier).unwrap());
    store.set_enabled(short, false);
    assert_eq!((store.tick(0), store.tick(4), store.next_expiry()), (0, 0, Some(1)));
    assert_eq!(store.total(Power), 13);
    assert_eq!((store.tick(1), store.next_expiry()), (2, Some(u64::MAX - 5)));
    assert_eq!((store.tick(u64::MAX), store.next_expiry()), (1, None));
    assert_eq!(store.total(Power), 1);
}

#[test]
fn applying_again_stacks_refreshes_or_replaces() {
    let mut store = Store::new();
    let poison = power(-2).and(Growth, 3).with_name("poison").with_duration(10).stacking(3);
    let first = store.add(&poison).unwrap();
    for (stacks, growth) in [(2, 9), (3, 27), (3, 27)] {
        store.tick(9);
        assert_eq!(store.add(&poison), Ok(first));
        let held = store.find("poison").unwrap();
        assert_eq!((held.stacks(), held.remaining()), (stacks, Some(10)));
        assert_eq!([store.total(Power), store.total(Growth)], [-2 * i32::from(stacks), growth]);
    }
    assert_eq!(store.tick(10), 1);

    let haste = store.add(power(1).with_name("haste").with_duration(3).refreshing()).unwrap();
    assert_eq!(store.add(power(5).with_name("haste").with_duration(7).refreshing()), Ok(haste));
    assert!(store.total(Power) == 1 && store.next_expiry() == Some(3));

    assert_ne!(store.add(power(9).with_name("haste").replacing()), Ok(haste));
    assert!(store.total(Power) == 9 && store.len() == 1 && store.next_expiry().is_none());
}

#[test]
fn a_refresh_changes_no_terms_and_leaves_a_permanent_namesake_alone() {
    let mut store = Store::new();
    store.add(power(10).with_name("haste")).unwrap();
    let potion = power(2).with_name("haste").with_duration(3);
    let stacked = store.add(potion.clone().stacking(5)).unwrap();
    assert_eq!(store.add(potion.refreshing()), Ok(stacked));
    assert_eq!(
        store.get(stacked).map(|held| (held.stacks(), held.max_stacks(), held.duration())),
        Some((2, 5, Some(3)))
    );
    assert!(store.remove_stack(stacked) && store.total(Power) == 12);
    assert!(
        store.remove_stack(stacked) && !store.remove_stack(stacked) && store.total(Power) == 10
    );
}

#[test]
fn a_refused_change_leaves_the_store_as_it_was() {
    let mut store = Store::new();
    store.add(power(1).and(Power, 2).with_name("old")).unwrap();
    store.add(power(4)).unwrap();
    let before = store.clone();
    let many_names = (0..16).fold(power(1), |modifier, tag| modifier.with_tag(tag));
    for (modifier, is_full, message) in [
        (power(1).and(Growth, 2), true, "the store is full: its room is 4"),
        (Modifier::by_level(Power, 1..=4).with_name("old").replacing(), true, "the store is full"),
        (many_names, true, "room for 16 names"),
        (power(1).and(Growth, 0.5).with_name("old").replacing(), false, "whole numbers, not 0.5"),
        (power(1).with_source("é".repeat(19)), false, "é…\" is longer than 36 bytes"),
        (power(1).stacking(2), false, "needs a name"),
        (power(1).with_name("old").stacking(0), false, "at least 1"),
        (power(1).with_duration(0), false, "at least 1 tick"),
        (Modifier::by_level(Power, 0..0), false, "the entry for `power` has no amount"),
        (Modifier::by_level(Power, 0..), false, "at most 65535 amounts"),
    ] {
        assert_eq!(store.add(&modifier).unwrap_err().is_full(), is_full, "{message}");
        assert!(refusal(store.add(&modifier)).contains(message), "{message}");
        assert!(store == before && store.total(Power) == 7 && store.total(Growth) == 1);
    }
    // What it replaces makes room.
    store.add(Modifier::by_level(Power, 10..13).with_name("old").replacing()).unwrap();
    assert_eq!(store.total(Power), 14);
}

#[test]
fn a_store_without_a_size_grows() {
    let mut store = Modifiers::<HeroGroup>::new();
    let handles: Vec<_> =
        (1..=1000).map(|amount| store.add(power(amount).with_source(amount)).unwrap()).collect();
    let card = store.add(Modifier::by_level(Growth, 1..=500).with_level(321)).unwrap();
    assert_eq!([store.total(Power), store.total(Growth)], [500_500, 321]);
    assert!(handles.iter().chain([&card]).all(|&handle| store.remove(handle)));
    assert!(store.is_empty() && store.total(Power) == 0);
}

#[test]
fn trying_an_item_changes_only_the_copy() {
    let hero = Hero::default().trying(power(3).with_name("hand").replacing()).unwrap();
    let other = hero.trying(power(5).with_name("hand").replacing()).unwrap();
    assert_eq!([hero, other].map(|hero| hero.modifiers.total(Power)), [3, 5]);
}

#[test]
fn a_held_modifier_describes_itself() {
    let ring = Modifier::by_level(Power, [1, 2])
        .with_type("luck")
        .with_tag("night")
        .and(Growth, 3)
        .with_name("ring")
        .with_source("finger")
        .with_level(2);
    let mut store = Store::new();
    let handle = store.add(&ring).unwrap();
    let held = store.get(handle).unwrap();
    assert_eq!(
        (held.name(), held.source(), held.level(), held.is_enabled()),
        (Some("ring"), Some("finger"), 2, true)
    );
    assert_eq!(
        format!("{:?}", held.entries().collect::<Vec<_>>()),
        "[power 2 (luck) #night, growth 3]"
    );
    assert_eq!(held.to_modifier(), ring);
}
