//! One definition of an attack both rolls in the game and gives the designer its odds.

use statblock::prelude::*;
use statblock::{Dice, Key, Odds, OddsError, Replay, Roller};

stat! {
    #![strict]

    table Weapon {
        damage: Dice,
        /// The lowest natural roll that threatens a critical hit.
        threat: i32,
        multiplier: i32,
        hands: i32,
    } = csv("examples/d20/weapons.csv", key: "Name");

    /// A natural 1 always misses, and a natural 20 always hits.
    fn hits(natural: i32, bonus: i32, armor_class: i32) -> bool =
        natural == 20 || natural > 1 && natural + bonus >= armor_class;

    struct Fighter {
        weapon: Weapon = Longsword,
        level: i32 in 1..=20 = 6,
        strength: i32 in -5..=10 = 4,
    }

    impl Fighter {
        fn blow(&self, rng: &mut impl Roller) -> i32 {
            base roll(weapon.damage) + strength;
            when weapon.hands == 2 && strength > 0 => flat strength * 50%;
            clamp 1..;
        }

        /// A threat that a second roll confirms is a critical hit, and rolls its damage several times.
        fn attack(&self, rng: &mut impl Roller, bonus: i32, armor_class: i32) -> i32 {
            let natural = 1d20;
            require hits(natural, bonus, armor_class);
            let is_critical = natural >= weapon.threat && hits(1d20, bonus, armor_class);
            base blow(rng);
            when is_critical => flat sum(_ in 1..weapon.multiplier, blow(rng));
        }

        /// Every five levels give another attack, at 5 less than the one before.
        fn round(&self, rng: &mut impl Roller, armor_class: i32) -> i32 =
            sum(earlier in 0..div_ceil(level, 5), attack(rng, level + strength - 5 * earlier, armor_class));
    }
}

pub fn show_damage_per_round() -> Result<(), OddsError> {
    let armor_classes = [10, 13, 16, 19, 22, 25, 28, 31];
    println!("Mean damage per round at level 6, against each armour class");
    println!("{:<27}{}", "", armor_classes.map(|class| format!("{class:>7}")).concat());
    for &weapon in Weapon::ALL {
        let fighter = Fighter { weapon, ..Fighter::default() };
        print!("{weapon:<19}{:<8}", weapon.damage());
        for armor_class in armor_classes {
            print!("{:>7.2}", Odds::of(|rng| fighter.round(rng, armor_class))?.mean());
        }
        println!();
    }
    Ok(())
}

pub fn show_one_attack() {
    println!("A player rolls real dice, and gets 19, 12, 7 and 3:");
    let mut table = Replay::new([19, 12, 7, 3]);
    println!("{}", Fighter::default().explaining().attack(&mut table, 10, 19));
}
