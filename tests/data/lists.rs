use statblock::{Per, prelude::*};

use crate::dec;

stat! {
    pub enum Slot { Head, Hand }

    #[derive(Clone, Copy)]
    pub struct Item { pub weight: i32 in 0..=100 = 1, pub cursed: bool, pub gem: Option<i32> }
    impl Item {
        pub fn burden(&self) -> i32 = if cursed { weight * 2 } else { weight };
        pub fn strain(&self, owner: &Hero) -> i32 = burden - owner.strength;
    }

    #[derive(Clone)]
    pub struct Hero {
        pub strength: i32 = 5,
        pub weapon: Item,
        pub shield: Option<Item>,
        pub items: Vec<Item>,
        pub rings: [Item; 2],
        pub worn: Per<Slot, Option<Item>>,
        pub rolls: Vec<i32> in 1..=6,
        pub unread: Vec<Item>,
    }

    impl Hero {
        pub fn load(&self) -> i64 = weapon.burden + sum(item in items, item.burden) + rings[1].weight;
        pub fn curses(&self) -> i32 = count(item in items, item.cursed);
        pub fn is_doomed(&self) -> bool = any(item in items, item.cursed) && all(ring in rings, ring.cursed);
        pub fn lightest(&self) -> i32 = min(item in items, item.weight, empty: -1);
        pub fn worst_strain(&self) -> i32 = max(item in items, item.strain(self), empty: 0);
        pub fn block(&self) -> i32 = match shield { Some(held) => 100 / (held.weight + 1), None => 0 };
        pub fn shield_gem(&self) -> Option<i32> = match shield { Some(held) => held.gem, None => None };
        pub fn is_open(&self) -> bool = shield == None;
        pub fn armor(&self) -> i32 = sum(slot in Slot, match worn[slot] { Some(item) => weight_of(item), None => 0 });
        pub fn rolled(&self) -> i32 = sum(roll in rolls, roll) + rolls.len();
        pub fn best_ratio(&self) -> Decimal = max(roll in rolls, ratio(7, roll), empty: 0);
        pub fn carried(&self) -> i32 = heaviest(items) + heaviest(rings);
    }

    pub fn weight_of(item: &Item) -> i32 = item.weight;
    pub fn heaviest(items: &[Item]) -> i32 = max(item in items, item.weight, empty: 0);
    pub const fn total(values: &[i64]) -> i64 = sum(value in values, value);
    pub fn mean(values: &[f64]) -> f64 = sum(value in values, value) / max(count(value in values), 1);
    pub fn coldest(values: [f32; 3]) -> f32 = min(value in values, value);
    pub fn threat(target: Option<&Hero>) -> i32 = match target { Some(hero) => hero.strength, None => 0 };
}

fn item(weight: i32, cursed: bool) -> Item {
    Item { weight, cursed, gem: None }
}

fn loaded() -> Hero {
    Hero {
        weapon: item(7, true),
        shield: Some(Item { gem: Some(3), ..item(9, false) }),
        items: vec![item(10, false), item(500, true), item(3, true)],
        rings: [item(1, true), item(2, true)],
        worn: Per::from_fn(|slot| (slot == Slot::Hand).then(|| item(4, false))),
        rolls: vec![2, 0, 9],
        ..Hero::default()
    }
}

#[test]
fn formulas_go_over_lists_of_sheets() {
    let hero = loaded();
    assert_eq!((hero.load(), hero.curses(), hero.is_doomed()), (14 + 216 + 2, 2, true));
    assert_eq!(
        (hero.lightest(), hero.worst_strain(), hero.armor(), hero.carried()),
        (3, 195, 4, 102)
    );
    assert_eq!((hero.rolled(), hero.best_ratio()), (12, dec("7")));
    assert_eq!((hero.block(), hero.shield_gem(), hero.is_open()), (10, Some(3), false));
    assert_eq!((threat(Some(&hero)), threat(None)), (5, 0));
}

#[test]
fn empty_ones_give_what_the_formula_says() {
    let stats = Hero::default().derived();
    assert_eq!(
        (stats.load, stats.curses, stats.is_doomed, stats.lightest, stats.worst_strain),
        (2, 0, false, -1, 0)
    );
    assert_eq!((stats.block, stats.shield_gem, stats.is_open, stats.armor), (0, None, true, 0));
}

#[test]
fn totals_are_exact_at_any_length() {
    let values = [vec![i64::MAX; 100_000], vec![i64::MIN + 1; 100_000], vec![42]].concat();
    assert_eq!((total(&values), total(&values[..2]), total(&[])), (42, i64::MAX, 0));
    assert_eq!((mean(&[1.0, 2.5]), mean(&[]), coldest([3.0, -1.5, 2.0])), (1.75, 0.0, -1.5));
}

#[test]
fn check_and_normalize_reach_inside_what_formulas_read() {
    let mut hero = Hero { unread: vec![item(-1, false)], ..loaded() };
    assert_eq!(hero.check().unwrap_err().field(), "weight");
    hero.normalize();
    assert_eq!(
        (hero.items[1].weight, &hero.rolls[..], hero.unread[0].weight),
        (100, &[2, 1, 6][..], -1)
    );
    assert_eq!(hero.check(), Ok(()));
}

#[test]
fn they_are_explained_and_have_columns() {
    let hero = loaded();
    assert!(crate::lines(&hero.explaining().load()).contains(&"weapon.burden = 14".to_owned()));
    assert_eq!(Hero::default().explaining().block().value(), 0);

    let (sheets, mut curses) = ([hero, Hero::default()], [0; 2]);
    macro_rules! columns {
        ($($field:ident)*) => { HeroColumns { $($field: &sheets.each_ref().map(|hero| hero.$field.to_owned())),* } };
    }
    let out = HeroDerivedColumns { curses: &mut curses, ..Default::default() };
    Hero::derive_columns(columns!(strength weapon shield items rings worn rolls), out).unwrap();
    assert_eq!(curses, [2, 0]);
}

#[test]
fn a_sheet_that_is_handed_to_rust_is_a_plain_value() {
    fn appraised(gem: Gem) -> i32 {
        gem.size * 2
    }
    stat! {
        extern fn appraised(Gem) -> i32;
        #[derive(Clone, Copy, Debug)]
        struct Gem { size: i32 in 0..=5 }
        struct Ring { gem: Gem }
        impl Ring { fn price(&self) -> i32 = appraised(gem); }
    }
    let ring = Ring { gem: Gem { size: 9 } };
    assert_eq!(
        (ring.price(), ring.check(), ring.get(RingStat::Gem)),
        (18, Ok(()), "Gem { size: 9 }".into())
    );
}

#[test]
fn a_set_keeps_a_total_that_is_wider_than_any_type() {
    breakpoint! {
        fn hoard(piles: &[i64]) { flat sum(pile in piles, pile * pile * pile) % 1_000; }
    }
    // 9,223,372,036,854,775,807 ends in 807, and 807³ is 525,557,943.
    assert_eq!(hoard(&[i64::MAX, 2]).apply(0), 943 + 8);
    assert_eq!(hoard(&[-i64::MAX]).apply(0), -943);
}

#[test]
fn an_array_of_numbers_has_a_length() {
    const SLOTS: usize = 5;
    stat! {
        fn mean(rolls: [i32; 4]) -> i32 = sum(roll in rolls, roll) / rolls.len();
        fn room(slots: [u8; SLOTS]) -> i32 = if slots.is_empty() { -1 } else { slots.len() };
    }
    assert_eq!((mean([1, 2, 3, 6]), room([0; SLOTS])), (3, 5));
}
