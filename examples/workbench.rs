//! Opens the workbench on the example games. An argument gives another port.

#[path = "action_rpg/rules.rs"]
pub mod action_rpg;
#[path = "idle/rules.rs"]
pub mod idle;
#[path = "midgard/character.rs"]
pub mod midgard;
#[path = "pathfinder/features.rs"]
pub mod pathfinder;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::IsTerminal;
use std::process::ExitCode;

use action_rpg::{Class, Hero, HeroGroup, Monster};
use idle::{Generator, Player, PlayerGroup};
use midgard::{Character, Race};
use statblock::prelude::*;
use statblock_workbench::Workbench;

#[derive(serde::Deserialize)]
struct IdleData {
    generators: Vec<Generator>,
    cards: Vec<Modifier<PlayerGroup>>,
}

fn workbench() -> Result<Workbench, Box<dyn Error>> {
    let gear: BTreeMap<String, Modifier<HeroGroup>> =
        ron::from_str(include_str!("action_rpg/gear.ron"))?;
    let idle: IdleData = toml::from_str(include_str!("idle/game.toml"))?;
    let mut hero = Hero { level: 30, strength: 40, sword: 55, health: 600, ..Hero::default() };
    hero.modifiers.add(&gear["sword"])?;

    let mut workbench = Workbench::new()
        .tuning_file("examples/action_rpg/balance.toml")
        .sheet(hero)
        .sheet(Monster { armor: 50, fire_resistance: "25%".parse()? })
        .choices([Class::Warrior, Class::Mage])
        .rule::<action_rpg::hit>()
        .sheet(Character::default())
        .choices([Race::Mensch, Race::Elf, Race::Zwerg, Race::Gnom, Race::Halbling])
        .choices([midgard::Class::Fighter, midgard::Class::Caster])
        .sheet(Generator { units: 10, ..idle.generators[0].clone() })
        .sheet(Player::default())
        .rule::<idle::bulk_cost>()
        .rule::<pathfinder::sneak_dice>()
        .rule::<pathfinder::rage_rounds>()
        .rule::<pathfinder::wealth>();
    for (name, item) in &gear {
        workbench = workbench.modifier(name, item);
    }
    for card in &idle.cards {
        workbench = workbench.modifier(card.name().or(card.source()).unwrap_or("card"), card);
    }
    Ok(workbench)
}

fn serve() -> Result<(), Box<dyn Error>> {
    let port = std::env::args().nth(1);
    let port = port
        .map_or(Ok(7420), |port| port.parse())
        .map_err(|_| "the port must be a number up to 65535")?;
    let server = workbench()?.bind(port)?;
    println!("The workbench is at {}", server.url());
    if std::io::stdout().is_terminal() {
        // The address is printed, so a machine with no browser loses nothing.
        _ = open::that_detached(server.url());
    }
    Ok(server.run()?)
}

fn main() -> ExitCode {
    serve().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
