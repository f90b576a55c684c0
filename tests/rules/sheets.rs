//! Sheets: defaults, pools, `derived`, `check`, `normalize`, and stats of several sheets.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statblock::prelude::*;

use crate::dec;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Class {
    #[default]
    Rogue,
    Mage,
}

stat! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Hero {
        pub mana: i32 in 0..=max_mana = 50% of health,
        pub health: i32 in 0..=max_health = max_health,
        #[serde(rename = "lvl")]
        level: u8 in 1..=60 = 2 * 2,
        rank: i16 in 3..=9,
        class: Class = Mage,
        luck: Decimal in (0..) = 12.5%,
        speed: f32 in 0..=10 = 1.5,
        weight: f64,
        skills: [i32; 3] in 0..=level = [1, 2, 3],
        resistances: [Decimal; 2] = [0.5; 2],
        name: String = "nobody",
        #[serde(skip)]
        notes: BTreeMap<u8, String> = BTreeMap::<u8, String>::new(),
    }

    impl Hero {
        pub fn max_health(&self) -> i32 = level * 10 + hidden;
        pub(crate) fn max_mana(&self) -> i32 = if class == Mage { 100 } else { 10 };
        fn hidden(&self) -> i32 = self.rank;
        pub fn is_hurt(&self) -> bool = health < 100%;
    }

    impl Hero {
        pub fn dodge(&self, level: i32) -> i32 = self.level - level + max_health();
        pub fn duel(&self, other: &Self) -> i32 = dodge(other.level) - other.dodge(level) + int(class == other.class);
        /// Named like a method of `Sheet`.
        pub fn check(&self) -> Decimal = luck * skills[2];
    }

    struct Empty {}
}

#[test]
fn defaults_may_name_stats_and_each_other() {
    let expected = Hero {
        mana: 21,
        health: 43,
        level: 4,
        rank: 3,
        class: Class::Mage,
        luck: dec("0.125"),
        speed: 1.5,
        weight: 0.0,
        skills: [1, 2, 3],
        resistances: [dec("0.5"); 2],
        name: "nobody".into(),
        notes: BTreeMap::new(),
    };
    assert_eq!(Hero::default(), expected);
    assert_eq!(Sheet::check(&expected), Ok(()));
}

#[test]
fn derived_has_the_stats_that_are_not_private_and_take_only_self() {
    let hero = Hero { health: 42, ..Hero::default() };
    assert_eq!(
        format!("{:?}", hero.derived()),
        "HeroDerived { max_health: 43, max_mana: 100, is_hurt: true, check: 0.375 }"
    );
    assert_eq!(format!("{:?}", Empty {}.derived()), "EmptyDerived");
}

#[test]
fn check_names_the_field_and_normalize_mends_it() {
    let fault = |hero: Hero| Sheet::check(&hero).unwrap_err().to_string();
    assert_eq!(
        fault(Hero { health: 44, ..Hero::default() }),
        "`health` is above its range `0..=max_health`"
    );
    assert_eq!(
        fault(Hero { luck: dec("-1"), ..Hero::default() }),
        "`luck` is below its range `0..`"
    );
    assert_eq!(
        fault(Hero { weight: f64::INFINITY, ..Hero::default() }),
        "`weight` is not a finite number"
    );
    assert_eq!(
        fault(Hero { skills: [0, 5, 0], ..Hero::default() }),
        "`skills[1]` is above its range `0..=level`"
    );

    let mut hero =
        Hero { level: 200, health: 9999, speed: f32::NAN, skills: [-1, 61, 7], ..Hero::default() };
    let (error, stats) = (Sheet::check(&hero).unwrap_err(), hero.derived());
    assert_eq!((error.field(), error.index()), ("health", None));
    hero.normalize();
    assert_eq!((hero.level, hero.health, hero.speed, hero.skills), (60, 603, 0.0, [0, 60, 7]));
    assert_eq!((Sheet::check(&hero), hero.derived()), (Ok(()), stats));
}

#[test]
fn stats_take_parameters_and_other_sheets() {
    let (young, old) =
        (Hero::default(), Hero { level: 10, class: Class::Rogue, ..Hero::default() });
    assert_eq!((young.dodge(1), young.duel(&old), young.duel(&young)), (46, 37 - 109, 1));
}

#[test]
fn serde_attributes_pass_through() {
    let json = serde_json::to_string(&Hero::default()).unwrap();
    assert_eq!(
        json,
        r#"{"mana":21,"health":43,"lvl":4,"rank":3,"class":"Mage","luck":"0.125","speed":1.5,"weight":0.0,"skills":[1,2,3],"resistances":["0.5","0.5"],"name":"nobody"}"#
    );
    assert_eq!(serde_json::from_str::<Hero>(&json).unwrap(), Hero::default());
}

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

fn counted(x: i32) -> i32 {
    CALLS.set(CALLS.get() + 1);
    x
}

#[test]
fn one_call_works_out_each_stat_that_it_needs_once() {
    stat! {
        extern fn counted(i32) -> i32;
        struct Diamond { x: i32 }
        impl Diamond {
            fn root(&self) -> i32 = counted(x);
            pub fn left(&self) -> i32 = root + 1;
            pub fn right(&self) -> i32 = scaled(2) + through(self);
            fn scaled(&self, by: i32) -> i32 = root * by;
            pub fn top(&self) -> i32 = left + right;
            pub fn apart(&self) -> i32 = x;
        }
        fn through(sheet: &Diamond) -> i32 = sheet.root + sheet.left;
    }
    let calls = |run: &dyn Fn(&Diamond) -> i32| (run(&Diamond { x: 10 }), CALLS.replace(0));
    assert_eq!(calls(&Diamond::top), (52, 1));
    assert_eq!(calls(&|sheet| sheet.derived().top), (52, 1));
    assert_eq!(calls(&through), (21, 1));
    assert_eq!(calls(&Diamond::apart), (10, 0));
}
