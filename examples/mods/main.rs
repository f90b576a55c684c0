//! An idle game whose generators are mods: each is a file of rules, loaded when the game starts.
//!
//! Give it another folder to try your own: `cargo run --example mods -- my/generators`.

use std::error::Error;
use std::fs;
use std::path::Path;

use statblock::prelude::*;
use statblock_formula::{Function, Library};

breakpoint! {
    /// The game's own bonuses, which a mod may apply.
    pub fn milestones(units: i32) {
        milestone: every 25 of units => multiplier 2;
    }
}

stat! {
    pub enum Season { #[default] Spring, Summer, Autumn, Winter }

    pub struct Player {
        pub season: Season,
        pub prestige: i32 in 0..=100 = 5,
    }

    impl Player {
        pub fn profit(&self) -> Decimal = 1 + prestige * 2%;
    }
}

struct Generator {
    name: String,
    units: i32,
    /// The price of one more, given how many are owned.
    cost: Function<i32, f64>,
    /// What so many earn in a second.
    payout: Function<(i32, Player), Decimal>,
}

fn load(library: &Library, path: &Path) -> Result<Generator, Box<dyn Error>> {
    let rules = library.rules(&fs::read_to_string(path)?)?;
    for warning in rules.warnings() {
        println!("{}, {warning}\n", file_name(path));
    }
    let rule = |name| rules.get(name).ok_or(format!("it has no rule named `{name}`"));
    Ok(Generator {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        units: 0,
        cost: rule("cost")?.typed()?,
        payout: rule("payout")?.typed()?,
    })
}

fn file_name(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}

/// A broken mod is reported and left out, and the game goes on with the others.
fn load_all(folder: &Path) -> Result<Vec<Generator>, Box<dyn Error>> {
    let library = Library::new().lend::<Player>().lend::<milestones>();
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rules"));
    paths.sort();
    let loaded = paths.iter().filter_map(|path| {
        load(&library, path)
            .map_err(|error| println!("{} is left out: {error}\n", file_name(path)))
            .ok()
    });
    Ok(loaded.collect())
}

fn income(generators: &[Generator], player: &Player) -> f64 {
    generators
        .iter()
        .map(|generator| generator.payout.eval((generator.units, player)).to_f64())
        .sum()
}

/// Buys the cheapest unit for as long as there is money. A mod could make them free, hence the cap.
fn shop(generators: &mut [Generator], funds: &mut f64) {
    const MOST_UNITS: i32 = 500;
    loop {
        let on_sale = generators.iter_mut().filter(|generator| generator.units < MOST_UNITS);
        let offers = on_sale.map(|generator| (generator.cost.eval(generator.units), generator));
        let affordable = offers.filter(|(cost, _)| cost <= funds);
        let Some((cost, generator)) = affordable.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        *funds -= cost;
        generator.units += 1;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    const SECONDS_IN_A_SEASON: f64 = 600.0;
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/mods/generators");
    let mut generators = load_all(Path::new(&std::env::args_os().nth(1).unwrap_or(own.into())))?;
    let (mut player, mut funds) = (Player::default(), 50.0);

    let names = String::from_iter(generators.iter().map(|each| format!("{:>10}", each.name)));
    println!("{:8}{names}{:>12}", "", "a second");
    for season in [Season::Spring, Season::Summer, Season::Autumn, Season::Winter] {
        player.season = season;
        shop(&mut generators, &mut funds);
        let income = income(&generators, &player);
        let units = String::from_iter(generators.iter().map(|each| format!("{:>10}", each.units)));
        println!("{:8}{units}{income:>12.1}", format!("{season:?}"));
        funds += income * SECONDS_IN_A_SEASON;
    }
    if let Some(first) = generators.first() {
        println!("\n{}\n{}", first.name, first.payout.explain((first.units, &player)).tooltip());
    }
    Ok(())
}
