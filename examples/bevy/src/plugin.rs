//! All the glue between the rules and Bevy.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statblock::Sheet;

use crate::rules::{Army, Soldier, SoldierDerived, ranks};

/// What the rest of the game reads. It changes only when one of its numbers does.
#[derive(Component, Default, PartialEq)]
pub struct Stats {
    pub own: SoldierDerived,
    pub attack: i32,
}

/// The breakpoints that held when the soldier was last looked at.
#[derive(Component, Default)]
struct LastRanks(Option<ranks>);

#[derive(EntityEvent)]
pub struct RankReached {
    pub entity: Entity,
    pub label: &'static str,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Army>()
        .register_required_components::<Soldier, Stats>()
        .register_required_components::<Soldier, LastRanks>()
        .add_systems(FixedUpdate, expire_modifiers)
        .add_systems(PostUpdate, (refresh_stats, announce_ranks).chain());
}

/// Time passing changes no total, so a sheet only counts as changed when a modifier expires.
fn expire_modifiers(mut army: ResMut<Army>, soldiers: Query<&mut Soldier>) {
    if army.bypass_change_detection().upgrades.tick(1) > 0 {
        army.set_changed();
    }
    for mut soldier in soldiers {
        if soldier.bypass_change_detection().buffs.tick(1) > 0 {
            soldier.set_changed();
        }
    }
}

fn refresh_stats(army: Res<Army>, soldiers: Query<(Ref<Soldier>, &mut Stats)>) {
    for (soldier, mut stats) in soldiers {
        if soldier.is_changed() || army.is_changed() {
            stats.set_if_neq(Stats { own: soldier.derived(), attack: soldier.attack(&army) });
        }
    }
}

/// A soldier who is spawned with a rank has not just reached it.
fn announce_ranks(
    mut commands: Commands,
    soldiers: Query<(Entity, &Soldier, &mut LastRanks), Changed<Soldier>>,
) {
    for (entity, soldier, mut last) in soldiers {
        let now = ranks(soldier.level);
        for label in now.rose_since(last.0.replace(now).unwrap_or(now)) {
            commands.trigger(RankReached { entity, label });
        }
    }
}
