//! A module whose own types have the names of all of Rust's primitives.

#![allow(non_camel_case_types, dead_code)]

use core::primitive as p;

use statblock::prelude::*;
use statblock::{Keep, Tags};

macro_rules! shadow {
    ($($name:ident)*) => { $(struct $name;)* };
}

shadow!(bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

#[derive(Clone, Copy, Default)]
enum Class {
    #[default]
    Rogue,
    Mage,
}

progression! {
    fn xp(level: p::u8 in 1..=60) -> p::i64 = 10 * 1.15 ^ level;
    fn slots(level: p::i32 in 1..=20) -> p::i16 =
        thresholds(level, csv("tests/spreadsheets/slots.csv", key: "level", value: "1st"));
}

breakpoint! {
    fn tiers(level: p::i32) { veteran: when level >= 2 => multiplier 2; every 5 of level => flat 1; }
}

macro_rules! sheets {
    ($($filler:ident)*) => {
        stat! {
            use tiers;
            tunable SHADOWED_RATE: p::f32 in 0..=9 = 2;

            #[derive(Clone)]
            struct Hero {
                class: Class,
                is_awake: p::bool = true,
                level: p::i32 in 1..=9 = 2,
                health: p::u64 in 0..=damage = 5,
                runes: [p::i8; 2] in 0..=3 = [1, 2],
                modifiers: Modifiers<HeroGroup, 4>,
            }

            impl Hero {
                group luck: p::f32 = sum;
                group gold: p::f64 = product;
                group armor: p::u32 = sum;
                pub fn damage(&self) -> p::i32 { base 10 + runes[1] + armor; apply tiers(level); modifiable; }
                pub fn fortune(&self) -> p::f64 = min(luck(7) + gold, 1e999) * SHADOWED_RATE + sqrt(4.0);
                pub fn likes(&self, other: Class, tags: Tags) -> p::bool = class == other && armor(tags) == 0;
                pub fn total(&self) -> Decimal = doubled(runes) / 4.0;
            }

            struct Large { x: p::i64 }
            impl Large {
                $(pub fn $filler(&self) -> p::f64 = x * 0.5;)*
                pub fn wide(&self) -> Decimal = ratio(x * x * x, abs(x * x) + 1.5);
            }

            fn doubled(runes: [p::i8; 2]) -> p::i32 = sum(n in 0..2, runes[n] * 2);
        }
    };
}

sheets!(a b c d e f g h i j k l m n o q r s t u v w y z aa ab ac ad ae af ag ah ai);

#[test]
fn generated_code_does_not_use_them() {
    let mut hero = Hero::default();
    hero.keeping(Keep::Value, |hero| hero.level = 5);
    assert_eq!((hero.damage(), hero.fortune(), hero.total()), (26, 4.0, crate::dec("1.5")));
    assert!(hero.likes(Class::Rogue, Tags::NONE));
    assert_eq!((xp(1), xp::first_reaching(13)), (11, Some(2)));
    assert_eq!((Large { x: 1 }.derived().ai, Large { x: 0 }.wide()), (0.5, Decimal::ZERO));
}
