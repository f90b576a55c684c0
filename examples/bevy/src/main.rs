//! A headless Bevy game: sheets as components, a shared upgrade as a resource, buffs that run out on the
//! fixed tick, and an event for each breakpoint reached.

mod plugin;
mod rules;
#[cfg(test)]
mod tests;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use plugin::{RankReached, Stats, plugin};
use rules::{Army, ArmyGroup, Soldier, SoldierGroup};
use statblock::ModifierError;
use statblock::prelude::*;

/// After this, each `update` takes one fixed tick, however quickly it runs.
fn headless() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep()));
    app.update();
    app
}

fn rage() -> Modifier<SoldierGroup> {
    Modifier::new(SoldierGroup::Attack(Step::AddPercent), "50%").with_duration(3)
}

fn steel() -> Modifier<ArmyGroup> {
    Modifier::new(ArmyGroup::Attack(Step::Flat), 5)
}

fn soldier(app: &mut App, entity: Entity) -> Mut<'_, Soldier> {
    app.world_mut().get_mut(entity).expect("the entity is a soldier")
}

fn report(changed: Query<&Stats, Changed<Stats>>) {
    for stats in changed {
        println!("  attack {}, health {}", stats.attack, stats.own.max_health);
    }
}

fn main() -> Result<(), ModifierError> {
    let mut app = headless();
    app.add_systems(Last, report)
        .add_observer(|reached: On<RankReached>| println!("  now a {}", reached.label));
    let recruit = app.world_mut().spawn(Soldier::default()).id();
    for tick in 1..=8 {
        match tick {
            1 => println!("Tick {tick}: a recruit joins"),
            2 => {
                println!("Tick {tick}: the army gets steel");
                app.world_mut().resource_mut::<Army>().upgrades.add(steel())?;
            }
            3 => {
                println!("Tick {tick}: the recruit rages");
                soldier(&mut app, recruit).buffs.add(rage())?;
            }
            7 => {
                println!("Tick {tick}: the recruit gets to level 10");
                soldier(&mut app, recruit).level = 10;
            }
            _ => println!("Tick {tick}"),
        }
        app.update();
    }
    Ok(())
}
