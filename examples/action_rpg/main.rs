//! An action RPG: thresholds, steps, tiers, a fight, and then a whole build from one file.

mod exile;
mod rules;

use std::collections::HashMap;
use std::error::Error;

use rules::{Class, Hero, HeroGroup, Monster, hit, sword_mastery};
use statblock::prelude::*;
use statblock::{Keep, Tags};

const PLAIN: Tags = Tags::NONE;
const FIERY: Tags = Tags::of(&["fire"]);

fn rested(hero: Hero) -> Hero {
    Hero { health: hero.max_health(), mana: hero.max_mana(), ..hero }
}

fn equip(mut hero: Hero) -> Result<(), Box<dyn Error>> {
    let gear: HashMap<String, Modifier<HeroGroup>> = ron::from_str(include_str!("gear.ron"))?;
    let show = |event: &str, hero: &Hero| {
        let health = format!("{}/{}", hero.health, hero.max_health());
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
    let warrior = rested(Hero { level: 30, strength: 40, sword: 55, ..Hero::default() });
    let wounded = Hero { health: 200, ..warrior.clone() };
    let mage = rested(Hero { class: Class::Mage, level: 30, intelligence: 65, ..Hero::default() });
    let troll = Monster { armor: 50, fire_resistance: Decimal::from_millionths(250_000) };

    println!(
        "{:<18}{:>12}{:>8}{:>8}{:>10}",
        "against 3 trolls", "health", "melee", "spell", "one hit"
    );
    for (name, hero) in [("warrior", &warrior), ("wounded warrior", &wounded), ("mage", &mage)] {
        let health = format!("{}/{}", hero.health, hero.max_health());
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
    equip(warrior)?;
    exile::play()
}
