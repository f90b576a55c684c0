//! How much room modifiers take, and that the new kinds never allocate.

use std::fmt::Write;
use std::hint::black_box;

use statblock::prelude::*;

use crate::counting::{allocations, bytes_kept};

stat! {
    #[derive(Clone)]
    struct Unit { level: i32 = 9, health: i64, modifiers: Modifiers<UnitGroup, 16> }

    impl Unit {
        readable level, strength;
        group luck: f64 = sum;
        fn strength(&self) -> i32 { base level; modifiable; }
        pub fn damage(&self) -> i32 { base strength + luck; modifiable; }
    }
}

#[test]
fn a_unit_of_inline_room_takes_200_bytes() {
    assert_eq!(
        size_of::<Modifiers<UnitGroup, 32>>() - size_of::<Modifiers<UnitGroup, 16>>(),
        16 * 200
    );
}

#[test]
fn each_unit_of_room_holds_an_amount_and_four_of_the_longest_names() {
    let mut store = Modifiers::<UnitGroup, 3>::new();
    for letter in ["a", "b", "c"] {
        let name = letter.repeat(36);
        let modifier = Modifier::new(UnitGroup::Luck, 0.1)
            .with_type(&name)
            .with_tag(&name)
            .with_name(&name)
            .with_source(&name);
        store.add(modifier.with_duration(u64::MAX).stacking(9)).unwrap();
    }
    assert_eq!(store.find("b".repeat(36)).unwrap().duration(), Some(u64::MAX));
}

#[test]
fn a_buff_that_other_units_hold_takes_at_most_64_bytes() {
    let buffs = Vec::from_iter((0..20).map(|number| {
        let buff = Modifier::new(UnitGroup::Luck, number)
            .and(UnitGroup::Damage(Step::Flat), 1)
            .per(UnitStat::Level, 2);
        buff.with_name(number)
            .with_title("Blessing of the Glorious and Eternal Leviathan")
            .with_duration(600)
    }));
    let mut stores = vec![Modifiers::<UnitGroup>::new(); 101];
    let mut fill = |units: std::ops::Range<usize>| {
        stores[units]
            .iter_mut()
            .for_each(|store| buffs.iter().for_each(|buff| _ = store.add(buff).unwrap()))
    };
    fill(0..1);
    let each = bytes_kept(|| fill(1..101)) / (100 * 20);
    assert!((44..=64).contains(&each), "{each}");
}

struct Nowhere;

impl Write for Nowhere {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        black_box(text);
        Ok(())
    }
}

#[test]
fn scaling_pulsing_and_explaining_do_not_allocate() {
    let work = || {
        let mut unit = Unit::default();
        let poison = Modifier::empty()
            .with_period(3)
            .with_duration(20)
            .with_pulse("damage", 2)
            .with_name("poison")
            .extending(50);
        let might = Modifier::new(UnitGroup::Damage(Step::Multiplier), 1.000001)
            .per(UnitStat::Strength, 0.001)
            .compounding();
        let luck = Modifier::new(UnitGroup::Luck, 0.5)
            .times(UnitStat::Level)
            .with_type("luck")
            .when_at_least(UnitStat::Strength, 3);
        let handles = [&poison, &poison, &might.with_title("Might"), &luck]
            .map(|modifier| unit.modifiers.add(modifier).unwrap());
        write!(
            Nowhere,
            "{} {luck} {:?}",
            unit.explain(UnitStat::Damage).tooltip().opened(9),
            luck.doubts().next()
        )
        .unwrap();
        assert_eq!((unit.damage(), unit.derived().damage), (13, 13));
        unit.modifiers.advance(1 << 40, |event| unit.health -= event.total("damage").to_i64());
        assert_eq!(unit.health, -26);
        let mut buffer = [0; 1024];
        let saved = postcard::to_slice(&unit.modifiers, &mut buffer).unwrap();
        unit.modifiers = postcard::from_bytes(saved).unwrap();
        assert!(unit.modifiers.remove(handles[3]));
    };
    assert_eq!(allocations(work), 0);
}

#[test]
fn a_store_that_has_grown_takes_a_known_buff_without_allocating() {
    let (mut store, buff) = (
        Modifiers::<UnitGroup>::new(),
        Modifier::new(UnitGroup::Luck, 1).with_period(2).with_duration(5),
    );
    let mut cycle = || {
        store.add(&buff).unwrap();
        assert_eq!(store.tick(5), 1);
    };
    assert!(allocations(&mut cycle) > 0);
    assert_eq!(allocations(cycle), 0);
}
