//! Rules over tables, options and lists.

use statblock::{Per, prelude::*};

stat! {
    pub enum Element { Fire, Ice, Storm }

    pub table Weapon {
        pub name: &'static str,
        pub damage: i32,
        pub reach: Option<f32>,
        pub elements: &'static [Element],
        pub fn bonus(level: i32) -> Decimal,
    } = {
        Dagger { name: "Dagger", damage: 4, bonus: level * 1.15 },
        Pike { name: "Pike", damage: -70_000, reach: 2.7, elements: [Ice, Storm], bonus: ratio(level, damage) },
    };

    pub fn slots(level: i32, slot: i32) -> Option<i32> = csv("../spreadsheets/slots.csv", key: "level");

    pub fn whole_roots(a: i64, b: i64) -> i64 = iroot(a * b, 3) + ilog(abs(a), 2 + abs(b)) + round_half_down(ratio(a, 6), to: 5);
    pub fn exact_powers(x: f64, y: f64) -> f64 = log(abs(x), abs(y)) + floor(abs(x)) ^ ratio(1, 3) + round(y, to: 0.01);

    #[derive(Clone, Copy)]
    pub struct Item { pub weapon: Weapon, pub level: i32 in 1..=99 }

    #[derive(Default)]
    pub struct Knight {
        pub held: Option<Item>,
        pub skill: Per<Element, i32> in 0..=50,
        pub modifiers: Modifiers<KnightGroup, 2>,
    }

    impl Knight {
        group ward[Element]: i32 = sum;

        pub fn strike(&self, spares: &[Item]) -> i64 {
            base match held { Some(item) => item.weapon.damage + item.weapon.bonus(item.level), None => 0 };
            then round half_down;
            flat sum(item in spares, sum(e in item.weapon.elements, skill[e] + ward[e]));
            flat max(item in spares, item.weapon.reach.unwrap_or(1) * slots(item.level, 2).unwrap_or(0), empty: 0);
        }
    }
}
