//! Periods, `advance`, and the ways to cast again that combine two casts.

use statblock::prelude::*;

use crate::{dec, refusal};

stat! {
    #[derive(Default)]
    struct Hero { modifiers: Modifiers<HeroGroup, 4> }
    impl Hero { group power: i32 = sum; }
}

type Store = Modifiers<HeroGroup, 4>;

fn poison(period: u64, duration: u64) -> Modifier<HeroGroup> {
    Modifier::empty().with_period(period).with_duration(duration).with_name("poison")
}

fn pulses(store: &mut Store, ticks: u64) -> u64 {
    let mut pulses = 0;
    store.advance(ticks, |event| pulses += event.pulses());
    pulses
}

#[test]
fn the_last_pulse_is_neither_lost_nor_doubled() {
    for ticks in [1, 7, 1_000, u64::MAX] {
        let mut store = Hero::default().modifiers;
        store.add(poison(15, 90)).unwrap();
        assert_eq!((0..100).map(|_| pulses(&mut store, ticks)).sum::<u64>(), 6);
        assert!(store.is_empty());
    }
}

#[test]
fn refreshing_does_not_starve_the_pulse() {
    let mut store = Store::new();
    let refresh_and_wait = |_| {
        store.add(poison(10, 30).refreshing()).unwrap();
        pulses(&mut store, 9)
    };
    assert_eq!((0..10).map(refresh_and_wait).sum::<u64>(), 9);
}

#[test]
fn each_modifier_is_reported_once_in_order_of_handle() {
    let mut store = Store::new();
    let handles = [
        poison(50, 60),
        Modifier::new(HeroGroup::Power, 1).with_duration(5),
        Modifier::empty().with_period(1),
        poison(200, 300),
    ]
    .map(|modifier| store.add(modifier).unwrap());
    let mut events = Vec::new();
    assert_eq!(
        store.advance(100, |event| events.push((event.handle(), event.pulses(), event.expired()))),
        2
    );
    assert_eq!(events, [(handles[0], 1, true), (handles[1], 0, true), (handles[2], 100, false)]);
    assert_eq!(pulses(&mut store, 0), 0);
    assert_eq!(pulses(&mut store, u64::MAX - 1), u64::MAX);
}

#[test]
fn a_modifier_that_is_off_passes_its_pulses_by() {
    let mut store = Store::new();
    let handle = store.add(poison(10, 100)).unwrap();
    store.set_enabled(handle, false);
    assert_eq!((store.next_event(), pulses(&mut store, 25)), (Some(100), 0));
    store.set_enabled(handle, true);
    assert_eq!((store.next_event(), pulses(&mut store, 5)), (Some(5), 1));
    store.set_level(handle, 0);
    assert_eq!(pulses(&mut store, 30), 0);
}

#[test]
fn a_pulse_carries_its_amounts_by_level_and_times_its_stacks() {
    let venom = poison(10, 30)
        .with_pulse_by_level("damage", [4, 7])
        .with_pulse("drain", 0.1)
        .with_level(2)
        .stacking(5);
    let mut store = Store::new();
    store.add(&venom).and(store.add(&venom)).unwrap();
    let mut carried = Vec::new();
    store.advance(30, |event| {
        carried.extend([
            event.amount("damage"),
            event.total("damage"),
            event.total("drain"),
            event.total("other"),
        ])
    });
    assert_eq!(carried, [dec("14"), dec("42"), dec("0.6"), dec("0")]);
    assert!(
        refusal(venom.clone().with_pulse("drain", 1).check())
            .contains("already carries an amount named \"drain\"")
    );
    assert!(refusal(venom.with_pulse("heat", f64::NAN).check()).contains("a finite number"));
    assert!(
        refusal(Modifier::<HeroGroup>::empty().check()).contains("needs an entry, or a period")
    );
}

#[test]
fn keeping_the_best_takes_the_higher_level_and_the_longer_time() {
    let blessing = |level, ticks| {
        Modifier::by_level(HeroGroup::Power, [1, 5, 9])
            .with_name("blessing")
            .with_level(level)
            .with_duration(ticks)
            .keeping_best()
    };
    let mut store = Store::new();
    let handle = store.add(blessing(2, 100)).unwrap();
    store.tick(30);
    for (again, power, left) in [(blessing(3, 10), 9, 70), (blessing(1, 80), 9, 80)] {
        assert_eq!(store.add(again), Ok(handle));
        assert_eq!(
            (store.total(HeroGroup::Power), store.next_expiry()),
            (power.into(), Some(left))
        );
    }
}

#[test]
fn extending_adds_the_durations_up_to_the_limit() {
    let mut store = Store::new();
    let left = [40, 40, 40]
        .map(|ticks| store.add(poison(7, ticks).extending(100)).map(|_| store.next_expiry()));
    assert_eq!(left, [40, 80, 100].map(|left| Ok(Some(left))));
    assert_eq!((store.len(), pulses(&mut store, 500)), (1, 14));
}
