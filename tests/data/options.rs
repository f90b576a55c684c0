use statblock::{Per, Value, prelude::*};

use crate::{dec, lines};

stat! {
    pub enum Item { None, Orb }

    pub const fn doubled(x: Option<i32> in 1..=10) -> Option<i64> = match x { Some(v) => Some(v * 2), None => None };
    pub fn shared(x: Option<i32> in 1..) -> i32 = 100 / x.unwrap_or(4);
    pub fn same(a: Option<Decimal>, b: Option<i32>) -> bool = a == b;
    pub fn tested(x: Option<i32>) -> i32 = int(x == None) + 2 * int(Some(3) == x) + 4 * int(x.is_some());
    pub fn held(item: Option<Item>) -> i32 = match item { None => 0, Some(Item::None) => 1, Some(Orb) => 2 };
    pub fn root(x: i32) -> Option<f64> = if x < 0 { None } else { Some(sqrt(x)) };
    pub fn chained(x: i32) -> i64 = doubled(if x > 0 { Some(x) } else { None }).unwrap_or(-1);
    pub fn tier(x: i32) -> Option<Item> = thresholds(x, [5 => Some(Orb)]);

    #[derive(Clone)]
    pub struct Hero {
        pub ring: Option<i32> in 0..=5 = Some(2),
        pub luck: Option<Decimal> = Some(15%),
        pub item: Option<Item> = Some(Orb),
        pub slots: Per<Item, Option<i32>>,
        pub unread: Option<i32> = Some(1 ^ 3),
    }

    impl Hero {
        pub fn power(&self) -> Decimal = ring.unwrap_or(0) + luck.unwrap_or(0) + held(item) + slots[Orb].unwrap_or(0);
    }
}

#[test]
fn a_formula_reads_and_makes_them() {
    assert_eq!([Some(4), Some(50), None].map(doubled), [Some(8), Some(20), None]);
    assert_eq!([Some(10), Some(0), None].map(shared), [10, 100, 25]);
    assert_eq!([None, Some(3), Some(0)].map(tested), [1, 6, 4]);
    assert_eq!([None, Some(Item::None), Some(Item::Orb)].map(held), [0, 1, 2]);
    assert_eq!(
        ([9, -1].map(root), [3, 0].map(chained), [4, 5].map(tier)),
        ([Some(3.0), None], [6, -1], [None, Some(Item::Orb)])
    );
}

#[test]
fn two_are_equal_if_both_are_empty_or_hold_equal_values() {
    let pairs = [
        (None, None),
        (Some(dec("2")), Some(2)),
        (Some(dec("0")), None),
        (None, Some(0)),
        (Some(dec("2.5")), Some(2)),
    ];
    assert_eq!(pairs.map(|(a, b)| same(a, b)), [true, true, false, false, false]);
}

#[test]
fn a_field_has_a_range_a_default_and_an_id() {
    let mut hero = Hero::default();
    assert_eq!((hero.power(), hero.unread), (dec("4.15"), Some(2)));
    hero.set(HeroStat::Ring, 9).unwrap();
    hero.set(HeroStat::Luck, Value::NONE).unwrap();
    hero.set(HeroStat::Slots(Item::Orb), Some(10)).unwrap();
    assert_eq!((hero.power(), hero.check().unwrap_err().field()), (dec("17"), "ring"));
    hero.normalize();
    assert_eq!((hero.ring, hero.get(HeroStat::Luck).is_none()), (Some(5), true));
    assert!("unread".parse::<HeroStat>().is_err());
}

#[test]
fn they_are_explained_and_batched() {
    assert_eq!(lines(&shared::explain(None)), ["x = None", "100 / 4 = 25"]);
    let mut out = [None; 2];
    doubled::batch(&[Some(1), None], &mut out).unwrap();
    assert_eq!(out, [Some(2), None]);
}
