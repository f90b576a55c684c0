//! The sheets under test. `layout` and `totals` describe the same ones for the model.

use statblock::prelude::*;
use statblock::{Per, Tags};

use super::{ARMY_CAPACITY, HERO_CAPACITY};
use crate::spelling::{Class, Vocabulary};

stat! {
    use Class;

    pub enum Element { Fire, Ice }
    pub enum Delivery { Melee, Spell }

    fn fading(rank: i32 in 0..) -> f64 = 1 / float(rank + 1);

    #[derive(Clone, Debug, Default)]
    pub struct Army {
        pub banners: i32,
        pub at_war: bool,
        pub modifiers: Modifiers<ArmyGroup, ARMY_CAPACITY>,
    }

    impl Army {
        readable banners, rally, at_war;
        additive luck;

        group might: i32 = sum asking(level: i32);
        group ward[Element]: i32 = sum;
        group attack: Decimal = steps asking(level: i32, moving: bool, dexterity: i32);
        group whole_sum: i32 = sum asking(level: i32);
        group whole_product: i32 = product asking(level: i32);
        group whole_max: i32 = max from 0;
        group whole_min: i32 = min from 3;
        group whole_rank_sum: i32 = rank_sum(fading) asking(level: i32);
        group exact_sum: Decimal = sum from 2 asking(level: i32);
        group exact_product: Decimal = product asking(level: i32);
        group exact_max: Decimal = max from 0;
        group exact_min: Decimal = min from 3;
        group exact_rank: Decimal = rank(fading);
        group exact_rank_sum: Decimal = rank_sum(fading) asking(level: i32);
        group float_sum: f64 = sum asking(level: i32);
        group float_product: f64 = product asking(level: i32);
        group float_max: f64 = max from 0;
        group float_min: f64 = min from 3;
        group float_rank: f64 = rank(fading);
        group float_rank_sum: f64 = rank_sum(fading) asking(level: i32);

        pub fn rally(&self) -> i32 = banners + might;
    }

    #[derive(Clone, Debug)]
    pub struct Hero {
        pub level: i32 in 1..=20 = 1,
        pub moving: bool,
        pub luck: Decimal,
        pub heat: f64,
        pub pace: f32,
        pub class: Class = Class::Mage,
        pub charges: Option<i32>,
        pub blessed: Option<bool>,
        pub disguise: Option<Class>,
        pub affinity: Per<Element, i32>,
        pub health: i32 in 0..=max_health,
        pub modifiers: Modifiers<HeroGroup, HERO_CAPACITY>,
    }

    impl Hero {
        readable level, moving, dexterity, luck, resist, focus, strength(army), low_life,
            heat, pace, class, charges, blessed, disguise, affinity, veteran;
        tags Element, Delivery;
        additive dodge;

        group ward[Element]: i32 = sum;
        group whole_sum: i32 = sum;
        group whole_product: i32 = product;
        group whole_max: i32 = max from 0;
        group whole_min: i32 = min from 3;
        group whole_rank_sum: i32 = rank_sum(fading);
        group exact_sum: Decimal in ..=6 = sum from 2;
        group exact_product: Decimal = product;
        group exact_max: Decimal = max from 0;
        group exact_min: Decimal = min from 3;
        group exact_rank: Decimal = rank(fading);
        group exact_rank_sum: Decimal = rank_sum(fading);
        group float_sum: f64 = sum;
        group float_product: f64 = product;
        group float_max: f64 = max from 0;
        group float_min: f64 = min from 3;
        group float_rank: f64 = rank(fading);
        group float_rank_sum: f64 = rank_sum(fading);

        pub fn veteran(&self) -> bool = level >= 10;
        pub fn dexterity(&self) -> i32 { base 8; modifiable; clamp -50..=50; }
        pub fn resist(&self, element: Element) -> Decimal {
            base ward[element];
            modifiable[element];
            clamp -50..=50;
        }
        pub fn focus(&self) -> f64 { base 2.5; modifiable; clamp -50..=50; }
        pub fn strength(&self, army: &Army) -> i32 {
            base 5 + army.might;
            modifiable;
            clamp -50..=50;
        }
        pub fn max_health(&self) -> i32 { base 30 + dexterity; modifiable; clamp 0..=500; }
        pub fn low_life(&self) -> bool = health <= 35%;
        pub fn damage(&self) -> Decimal { base 100; modifiable; }
        pub fn attack(&self, army: &Army, element: Element, id: i32, hit: Tags) -> i32 {
            base 1000;
            modifiable(army, element, Delivery::Spell, "melee", id, hit);
        }
        pub fn warding(&self, element: Element, army: &Army, hit: Tags) -> i32 =
            ward[element](army, hit);
        pub fn whole(&self, i: u8, army: &Army, hit: Tags) -> i32 = lookup(i, [
            whole_sum(army, hit), whole_product(army, hit), whole_max(army, hit),
            whole_min(army, hit), whole_rank_sum(army, hit)
        ]);
        pub fn exact(&self, i: u8, army: &Army, hit: Tags) -> Decimal = lookup(i, [
            exact_sum(army, hit), exact_product(army, hit), exact_max(army, hit),
            exact_min(army, hit), exact_rank(army, hit), exact_rank_sum(army, hit)
        ]);
        pub fn inexact(&self, i: u8, army: &Army, hit: Tags) -> f64 = lookup(i, [
            float_sum(army, hit), float_product(army, hit), float_max(army, hit),
            float_min(army, hit), float_rank(army, hit), float_rank_sum(army, hit)
        ]);
    }
}

impl Vocabulary for HeroGroup {
    type Stat = HeroStat;

    fn stat(name: &str) -> HeroStat {
        match name {
            "resist.fire" => HeroStat::Resist(Element::Fire),
            "resist.ice" => HeroStat::Resist(Element::Ice),
            "affinity.fire" => HeroStat::Affinity(Element::Fire),
            "affinity.ice" => HeroStat::Affinity(Element::Ice),
            _ => name.parse().unwrap(),
        }
    }
}

impl Vocabulary for ArmyGroup {
    type Stat = ArmyStat;

    fn stat(name: &str) -> ArmyStat {
        name.parse().unwrap()
    }
}
