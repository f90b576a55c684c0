//! Breakpoints in an action RPG: thresholds, steps, tiers, a fight, and gear from a file.

use std::collections::HashMap;
use std::error::Error;

use statblock::prelude::*;
use statblock::{Keep, Tags};

const PLAIN: Tags = Tags::NONE;
const FIERY: Tags = Tags::of(&["fire"]);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Class {
    #[default]
    Warrior,
    Mage,
}

breakpoint! {
    /// Only the highest tier counts.
    fn sword_mastery(skill: i32 in 0..=100) {
        first {
            master: when skill >= 75 => multiplier 1.6, post_flat 30;
            adept: when skill >= 50 => multiplier 1.3;
            trained: when skill >= 25 => add_percent 15%;
        }
        whirlwind: when skill >= 60;
    }
}

stat! {
    use sword_mastery;

    #[derive(Clone, Debug)]
    struct Hero {
        class: Class,
        level: i32 in 1..=80 = 1,
        strength: i32 in 1..=100 = 10,
        intelligence: i32 in 1..=100 = 10,
        sword: i32 in 0..=100 = 0,
        health: i32 in 0..=max_health = max_health,
        mana: i32 in 0..=max_mana = max_mana,
        modifiers: Modifiers<HeroGroup, 8>,
    }

    impl Hero {
        fn max_health(&self) -> i32 {
            base level * 18;
            every 3 of strength => flat 15;
            when level >= 25 => multiplier 1.5;
            modifiable;
        }

        fn max_mana(&self) -> i32 = "20 + Intelligence × 4";

        fn melee(&self, enemies: i32, tags: Tags) -> i32 {
            base strength * 1.5 + level;
            brute: when strength >= 35 && intelligence < 20 => multiplier 1.6;
            last_stand: when health <= 25% && (mana <= 10% || enemies >= 3) => multiplier 1.8, flat 50;
            apply sword_mastery(sword);
            modifiable(tags);
        }

        fn spell(&self) -> i32 {
            require class == Mage;
            base intelligence * 2;
            every 20 of intelligence => add_percent 8%;
        }
    }

    struct Monster {
        armor: i32 in 0..=500,
        fire_resistance: Decimal in 0..=75%,
    }

    /// One blow of each kind. A hit always does some harm.
    fn hit(attacker: &Hero, defender: &Monster, enemies: i32, tags: Tags) -> i32 {
        base attacker.melee(enemies, tags) * ratio(100, 100 + defender.armor);
        flat attacker.spell * (1 - defender.fire_resistance);
        round nearest;
        clamp 1..;
    }
}

fn rested(hero: Hero) -> Hero {
    Hero { health: hero.max_health(), mana: hero.max_mana(), ..hero }
}

fn equip(mut hero: Hero) -> Result<(), Box<dyn Error>> {
    let gear: HashMap<String, Modifier<HeroGroup>> = ron::from_str(include_str!("gear.ron"))?;
    let show = |event: &str, hero: &Hero| {
        let health: String = format!("{}/{}", hero.health, hero.max_health());
        println!("{event:<18}{health:>12}{:>8}{:>8}", hero.melee(1, PLAIN), hero.melee(1, FIERY));
    };
    println!("\n{:<18}{:>12}{:>8}{:>8}", "gear", "health", "melee", "fiery");
    show("nothing", &hero);
    for item in ["sword", "belt", "frenzy", "frenzy"] {
        hero.keeping(Keep::Share, |hero| hero.modifiers.add(&gear[item]))?;
        show(&format!("+ {item}"), &hero);
    }
    hero.modifiers.tick(240);
    show("frenzy ends", &hero);
    hero.modifiers.remove_source("sword");
    show("- sword", &hero);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let warrior: Hero = rested(Hero { level: 30, strength: 40, sword: 55, ..Hero::default() });
    let wounded: Hero = Hero { health: 200, ..warrior.clone() };
    let mage: Hero =
        rested(Hero { class: Class::Mage, level: 30, intelligence: 65, ..Hero::default() });
    let troll: Monster = Monster { armor: 50, fire_resistance: Decimal::from_millionths(250_000) };

    println!(
        "{:<18}{:>12}{:>8}{:>8}{:>10}",
        "against 3 trolls", "health", "melee", "spell", "one hit"
    );
    for (name, hero) in [("warrior", &warrior), ("wounded warrior", &wounded), ("mage", &mage)] {
        let health: String = format!("{}/{}", hero.health, hero.max_health());
        println!(
            "{name:<18}{health:>12}{:>8}{:>8}{:>10}",
            hero.melee(3, PLAIN),
            hero.spell(),
            hit(hero, &troll, 3, PLAIN)
        );
    }

    println!("\nsword training, on a base of 100");
    for skill in 1..=100 {
        let (before, now) = (sword_mastery(skill - 1), sword_mastery(skill));
        for label in now.rose_since(before) {
            println!("  at {skill}: {label} ({} → {})", before.apply(100), now.apply(100));
        }
    }
    equip(warrior)
}
