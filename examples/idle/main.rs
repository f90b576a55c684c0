//! An idle game: generators from a spreadsheet, a collector and a stage, with cards, unit targets and a boost.

mod rules;

use std::error::Error;

use rules::{
    Business, Collector, Generator, GeneratorGroup, Player, PlayerGroup, Stage, bulk_cost,
};
use serde::Deserialize;
use statblock::prelude::*;
use statblock::{Handle, Key, ModifierError};

#[derive(Deserialize)]
struct Data {
    cards: Vec<Modifier<PlayerGroup>>,
    boost: Modifier<PlayerGroup>,
    stages: Vec<StageData>,
}

#[derive(Deserialize)]
struct StageData {
    unit_targets: Vec<UnitTarget>,
}

#[derive(Deserialize)]
struct UnitTarget {
    generator: Business,
    milestones: Vec<i32>,
    modifier: Modifier<GeneratorGroup>,
}

/// Everything that an ascension resets.
struct Run<'a> {
    stage: Stage,
    funds: f64,
    collector: Collector,
    generators: Vec<Generator>,
    /// Each with its handle in its generator's store.
    unit_targets: Vec<(&'a UnitTarget, Handle<GeneratorGroup>)>,
}

impl<'a> Run<'a> {
    fn start(data: &'a Data, stage: usize) -> Result<Self, ModifierError> {
        let mut generators = Vec::from_iter(Business::ALL.iter().copied().map(Generator::new));
        let mut unit_targets = Vec::new();
        for target in &data.stages[stage].unit_targets {
            let generator = &mut generators[target.generator.index()];
            unit_targets
                .push((target, generator.modifiers.add(target.modifier.clone().with_level(0))?));
        }
        Ok(Self {
            stage: Stage { earned: 0.0 },
            funds: 0.0,
            collector: Collector { level: 1 },
            generators,
            unit_targets,
        })
    }

    fn income(&self, player: &Player) -> f64 {
        let generated: f64 =
            self.generators.iter().map(|each| each.payout(player) * each.rate(player)).sum();
        generated + self.collector.payout(player) * self.collector.rate(player)
    }

    /// Nothing changes between expiries, so any time away takes a step for each of them.
    fn wait(&mut self, player: &mut Player, mut seconds: u64) {
        while seconds > 0 {
            let step = player.modifiers.next_expiry().map_or(seconds, |ticks| ticks.min(seconds));
            let gain = self.income(player) * step as f64;
            self.funds += gain;
            self.stage.earned += gain;
            player.modifiers.tick(step);
            seconds -= step;
        }
    }

    /// Splits the funds evenly among the generators.
    fn spend(&mut self, player: &Player) {
        let share = self.funds / self.generators.len() as f64;
        for generator in &mut self.generators {
            let count = bulk_cost::last_within(share, generator, player).unwrap_or(0);
            self.funds -= bulk_cost(count, generator, player);
            generator.units += count;
        }
        for &(target, handle) in &self.unit_targets {
            let generator = &mut self.generators[target.generator.index()];
            let passed = target.milestones.partition_point(|&units| units <= generator.units);
            generator.modifiers.set_level(handle, passed as u32);
        }
    }

    fn show(&self, player: &Player, event: &str) {
        let units = self.generators.iter().map(|generator| generator.units).collect::<Vec<_>>();
        let units = format!("{units:?}");
        println!("{event:<32}{units:>14}{:>14.1}{:>14.0}", self.income(player), self.funds);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let data: Data = toml::from_str(include_str!("game.toml"))?;
    let mut player = Player::default();
    let cards: Vec<Handle<PlayerGroup>> =
        data.cards.iter().map(|card| player.modifiers.add(card)).collect::<Result<_, _>>()?;

    println!("{:<32}{:>14}{:>14}{:>14}", "", "units", "a second", "funds");
    for stage in 0..data.stages.len() {
        let mut run = Run::start(&data, stage)?;
        run.show(&player, &format!("stage {}", stage + 1));
        for minutes in [10, 20] {
            run.wait(&mut player, 600);
            run.spend(&player);
            run.show(&player, &format!("  shopping at {minutes} minutes"));
        }
        for &card in &cards {
            player.modifiers.set_level(card, stage as u32 + 1);
        }
        run.show(&player, &format!("  cards at level {}", stage + 1));
        player.modifiers.add(&data.boost)?;
        run.show(&player, "  coffee, for 10 minutes");
        run.wait(&mut player, 8 * 3600);
        run.show(&player, "  8 hours away");

        let power = run.stage.ascension_power(&player);
        player
            .modifiers
            .add(Modifier::new(PlayerGroup::Profit, 1.0 + power / 50.0).with_source("ascension"))?;
        println!("  ascends with {power} power, each worth 2% more profit");
    }
    Ok(())
}
