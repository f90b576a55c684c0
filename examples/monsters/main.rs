//! A monster battle, whose species, moves and type chart come from a designer's spreadsheets.

mod rules;

use rules::{Creature, Move, Species, Weather, damage};
use statblock::{Key, LineKind, Status, Step};

fn fresh(species: Species, level: i32) -> Creature {
    let creature = Creature { species, level, ..Creature::default() };
    Creature { health: creature.max_health(), ..creature }
}

/// The effects that apply, under the captions that the rule gives them.
fn tooltip(user: &Creature, target: &Creature, used: Move, weather: Weather) {
    let why = damage::explain(user, target, used, weather);
    println!("\n{} on {} in {weather}: {}", used.name(), target.species.name(), why.value());
    for line in why.lines() {
        match (line.kind(), line.status(), line.caption(), line.value()) {
            (LineKind::Effect, Status::Applies, Some(caption), Some(value)) => {
                let sign = if line.step() == Some(Step::Multiplier) { '×' } else { ' ' };
                println!("  {caption:<28}{sign}{value:.1}");
            }
            (LineKind::Requirement, Status::Unmet, Some(caption), _) => println!("  {caption}"),
            _ => {}
        }
    }
}

fn main() {
    println!("The best move of each species against each, at level 30:");
    let all = Vec::from_iter(Species::ALL.iter().map(|&species| fresh(species, 30)));
    let header =
        String::from_iter(all.iter().map(|target| format!("{:>16}", target.species.name())));
    println!("{:<10}{header}", "");
    for user in &all {
        let best = |target| {
            let hits = user
                .species
                .moves()
                .iter()
                .map(|&used| (damage(user, target, used, Weather::Clear), used));
            hits.max().map(|(hit, used)| format!("{:>12}{hit:>4}", used.name()))
        };
        println!("{:<10}{}", user.species.name(), String::from_iter(all.iter().filter_map(best)));
    }

    let cub = fresh("cindercub".parse().unwrap(), 30);
    tooltip(
        &fresh(Species::Puddlet, 30),
        &fresh(Species::Pyrebear, 30),
        Move::SplashJet,
        Weather::Rain,
    );
    tooltip(&cub, &fresh(Species::Wisp, 30), Move::Nip, Weather::Rain);
    println!("\n{} evolves to {}", cub.species.name(), cub.evolved().name());
}
