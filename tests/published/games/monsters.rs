//! The monsters of D&D 5e as one table. It prints each cell that departs from the rule.

use statblock::{Key, prelude::*};

stat! {
    #![strict]

    table Monster {
        cr: Decimal,
        hit_dice: i32,
        hit_die: i32,
        con: i32,
        prof_bonus: i32,
        hit_points: i32,
    } = csv("dnd5e_monsters.csv", key: "monster");

    #[exact_division]
    impl Monster {
        fn proficiency(self) -> i32 = 2 + floor((max(1, ceil(cr)) - 1) / 4);
        fn average_hit_points(self) -> i32 = max(1, floor(hit_dice * (hit_die + 1) / 2) + hit_dice * floor((con - 10) / 2));
    }
}

fn main() {
    println!("{} monsters", Monster::ALL.len());
    for monster in Monster::ALL {
        if monster.proficiency() != monster.prof_bonus() {
            println!("{monster} prof_bonus");
        }
        if monster.average_hit_points() != monster.hit_points() {
            println!("{monster} hit_points");
        }
    }
}
