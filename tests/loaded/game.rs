//! The compiled game that the tests load text into.

use std::cell::Cell;

use statblock::prelude::*;
use statblock::{Dice, Per, Roller, Tags};
use statblock_formula::Library;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Class {
    #[default]
    Knight,
    Mage,
}

stat! {
    pub enum Element { #[default] Physical, Fire, Ice }

    pub table Weapon {
        pub damage: i32,
        pub dice: Dice,
        pub element: Option<Element>,
        pub runes: &'static [i32],
        cost: i32,
        pub fn bonus(strength: i32 in 0..=100) -> i32,
    } = {
        #[default]
        Dagger { damage: 4, dice: 1d4, runes: [1, 2], cost: 3, bonus: strength / 4 },
        Brand { damage: 9, dice: 2d6 + 1, element: Fire, runes: [5], cost: 70, bonus: strength * 2 },
    };

    #[derive(Clone)]
    pub struct Item { pub weight: i32 in 0..=50 = 1, pub value: Decimal, secret: i32 }

    impl Item {
        pub fn worth(&self) -> Decimal = value / (weight + 1);
    }

    #[derive(Clone, Default)]
    pub struct Army { pub modifiers: Modifiers<ArmyGroup, 4> }

    impl Army {
        group armor: i32 = sum;
    }

    #[derive(Clone)]
    pub struct Hero {
        pub strength: i32 in 0..=100 = 10,
        pub level: i32 in 1..=60 = 20,
        pub health: i32 in 0..=max_health = max_health,
        pub speed: f32 = 1.5,
        pub weapon: Weapon,
        pub shield: Option<i32> in 0..=5,
        pub sockets: [i32; 3] in 0..=9,
        pub resistance: Per<Element, i32> in -50..=75,
        pub bag: Vec<Item>,
        pub charm: Option<Item>,
        pub kills: Vec<i32>,
        pub class: Class,
        pub tags: Tags,
        pub modifiers: Modifiers<HeroGroup, 8>,
    }

    impl Hero {
        readable strength, level;

        group armor: i32 = sum;
        group ward[Element]: i32 = sum;

        pub fn max_health(&self) -> i32 = 50 + level * 5;
        pub fn damage(&self) -> i32 { base strength + weapon.damage; modifiable; }
        pub fn against(&self, other: &Hero, times: u8) -> i32 = (damage - other.armor) * times;
        pub fn swing(&self, rng: &mut impl Roller) -> i32 = roll(weapon.dice) + strength / 5;
        fn hidden(&self) -> i32 = level;
    }

    pub const CAP: i32 = 75;
    pub tunable RATE: Decimal in 0..=5 = 1.5;

    pub fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
    pub fn spellcraft(class: Class) -> i32 = if class == Mage { 5 } else { 0 };
    pub fn best(sockets: [i32; 3]) -> i32 = max(s in sockets, s);
    pub fn total(values: &[i32]) -> i64 = sum(v in values, v);
    pub fn resisted(resistance: Per<Element, i32>) -> i32 = resistance[Fire];
    pub fn or_nine(shield: Option<i32>) -> i32 = shield.unwrap_or(9);

    pub struct Ledger { pub gold: i64, pub reads: Cell<u32> }

    impl Ledger {
        pub fn tithe(&self) -> i64 = gold / 10;
    }
}

breakpoint! {
    use Hero;

    pub fn veteran(hero: &Hero) {
        seasoned: when hero.level >= 20 => multiplier 1.25;
        every 5 of hero.strength => flat 1;
    }
}

pub fn library() -> Library {
    let rules =
        Library::new().lend::<mitigated>().lend::<spellcraft>().lend::<best>().lend::<total>();
    rules
        .lend::<resisted>()
        .lend::<or_nine>()
        .lend::<veteran>()
        .lend::<CAP>()
        .lend::<RATE>()
        .lend::<Army>()
}

/// Some of its values are outside their ranges.
pub fn hero() -> Hero {
    Hero {
        weapon: Weapon::Brand,
        health: 30,
        shield: Some(8),
        sockets: [3, 99, -4],
        resistance: Per::from_fn(|element| if element == Element::Fire { 200 } else { 10 }),
        bag: vec![
            Item { weight: 3, value: 10.into(), secret: 1 },
            Item { weight: 70, value: 102.into(), secret: 2 },
        ],
        charm: Some(Item { weight: 1, value: 5.into(), secret: 3 }),
        kills: vec![4, 5, 6],
        class: Class::Mage,
        ..Hero::default()
    }
}
