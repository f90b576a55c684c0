//! Opens the workbench on the example games. An argument gives another port.

#[path = "action_rpg/rules.rs"]
pub mod action_rpg;
#[path = "idle/rules.rs"]
pub mod idle;
#[path = "midgard/character.rs"]
pub mod midgard;
#[path = "monsters/rules.rs"]
pub mod monsters;
#[path = "pathfinder/features.rs"]
pub mod pathfinder;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::IsTerminal;
use std::process::ExitCode;

use action_rpg::{Hero, HeroGroup, Monster};
use idle::{Business, Generator, Player, PlayerGroup};
use midgard::Character;
use statblock::prelude::*;
use statblock::{Dice, Roller};
use statblock_workbench::Workbench;

stat! {
    /// The damage of one attack. A natural 20 always hits, and rolls the weapon's dice twice.
    fn attack(
        rng: &mut impl Roller,
        bonus: i32 in -5..=20,
        armor_class: i32 in 1..=30,
        weapon: Dice,
        has_advantage: bool,
    ) -> i32 {
        let natural = if has_advantage { 2d20kh1 } else { 1d20 };
        require natural == 20 || natural > 1 && natural + bonus >= armor_class;
        base roll(weapon);
        critical: when natural == 20 => flat roll(weapon);
    }
}

#[derive(serde::Deserialize)]
struct IdleData {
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
        .rule::<action_rpg::hit>()
        .sheet(Character::default())
        .sheet(Generator { units: 10, ..Generator::new(Business::Lemonade) })
        .sheet(Player::default())
        .rule::<idle::bulk_cost>()
        .rule::<pathfinder::sneak_dice>()
        .rule::<pathfinder::rage_rounds>()
        .rule::<pathfinder::wealth>()
        .sheet(monsters::Creature::default())
        .rule::<monsters::damage>()
        .table::<monsters::Species>()
        .table::<monsters::Move>()
        .rule::<attack>();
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
