//! A headless fight of 10,000 soldiers, with gear and a poison from asset files.
//!
//! With `--features live` they fight again and again, and each file in `assets` can be edited meanwhile.

mod fight;
mod rules;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use fight::{Armory, Foe, Tally, start_duel};
use rules::Soldier;

const DUELS: i32 = 5_000;
/// A fight that no one can win ends after a minute of game time.
const LONGEST: u32 = 60 * 64;

/// Returns the game with its files loaded. Each frame then takes this many ticks, however fast it runs.
fn headless(ticks_a_frame: u32) -> Result<App> {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), TimePlugin, fight::plugin));
    let server = app.world().resource::<AssetServer>().clone();
    for asset in app.world().resource::<Armory>().clone().all() {
        while !server.is_loaded(asset) {
            if server.load_state(asset).is_failed() {
                return Err("an asset cannot be loaded".into());
            }
            app.update();
        }
    }
    let frame = Time::<Fixed>::default().timestep() * ticks_a_frame;
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    Ok(app)
}

fn fight(app: &mut App, duels: impl Iterator<Item = [i32; 2]>) -> Tally {
    let world = app.world_mut();
    let survivors = Vec::from_iter(world.query_filtered::<Entity, With<Soldier>>().iter(world));
    survivors.into_iter().for_each(|entity| _ = world.despawn(entity));
    duels.for_each(|levels| _ = start_duel(world, levels));
    world.insert_resource(Tally::default());

    let mut fighters = world.query::<&Foe>();
    while fighters.iter(app.world()).len() > 0 && app.world().resource::<Tally>().ticks < LONGEST {
        app.update();
    }
    std::mem::take(&mut app.world_mut().resource_mut::<Tally>())
}

fn main() -> Result {
    simple_logger::init_with_level(log::Level::Info)?;
    let mut app = headless(1)?;
    loop {
        let tally = fight(&mut app, (0..DUELS).map(|duel| [1 + duel % 25, 1 + duel / 25 % 25]));
        println!("After {} ticks:", tally.ticks);
        println!("  knights won {} duels, and rogues {}", tally.knights_won, tally.rogues_won);
        println!("  venom dealt {} damage", tally.venom_damage);
        println!("  {} soldiers reached a new rank", tally.promotions);
        if !cfg!(feature = "live") {
            return Ok(());
        }
        std::thread::sleep(Duration::from_secs(1));
    }
}
