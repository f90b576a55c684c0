//! Duels between knights and rogues, on the fixed timestep.

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use statblock::{Keep, pin_tunables, prelude::*};
use statblock_bevy::{Derived, Gear, ModifierAsset, Pulsed, Rose, SheetPlugin, TuningPlugin};

use crate::rules::{Soldier, Weapon, mitigated, ranks};

#[derive(Resource, Clone)]
pub struct Armory {
    plate: Handle<ModifierAsset<Soldier>>,
    cloak: Handle<ModifierAsset<Soldier>>,
    venom: Handle<ModifierAsset<Soldier>>,
}

/// A soldier has this until the duel is over.
#[derive(Component)]
pub struct Foe(Entity);

#[derive(Resource, Default)]
pub struct Tally {
    pub ticks: u32,
    pub knights_won: u32,
    pub rogues_won: u32,
    pub venom_damage: i64,
    pub promotions: usize,
}

pub fn plugin(app: &mut App) {
    let soldiers = SheetPlugin::<Soldier>::new()
        .keeping(Keep::Share)
        .with_breakpoints(|soldier| ranks(soldier.level))
        .with_assets();
    app.add_plugins((soldiers, TuningPlugin::new(["balance.toml", "weapons.csv"])))
        .init_resource::<Armory>()
        .init_resource::<Tally>()
        .add_systems(FixedUpdate, (suffer_venom, take_blows, end_duels).chain())
        .add_systems(Update, count_promotions);
}

impl FromWorld for Armory {
    fn from_world(world: &mut World) -> Self {
        let load = |name| world.resource::<AssetServer>().load(name);
        Self {
            plate: load("plate.modifier.ron"),
            cloak: load("cloak.modifier.toml"),
            venom: load("venom.modifier.json"),
        }
    }
}

impl Armory {
    pub fn all(&self) -> [&Handle<ModifierAsset<Soldier>>; 3] {
        [&self.plate, &self.cloak, &self.venom]
    }
}

/// Spawns a knight and a rogue of these levels.
pub fn start_duel(world: &mut World, [knight, rogue]: [i32; 2]) -> [Entity; 2] {
    let Armory { plate, cloak, .. } = world.resource::<Armory>().clone();
    let mut spawn = |level, weapon, gear| {
        let mut soldier = Soldier { level, weapon, ..Soldier::default() };
        soldier.health = soldier.max_health();
        world.spawn((soldier, Gear::new([gear]))).id()
    };
    let [knight, rogue] =
        [spawn(knight, Weapon::Sword, plate), spawn(rogue, Weapon::Dagger, cloak)];
    world.entity_mut(knight).insert(Foe(rogue));
    world.entity_mut(rogue).insert(Foe(knight));
    [knight, rogue]
}

fn suffer_venom(
    mut pulses: MessageReader<Pulsed<Soldier>>,
    mut fighters: Query<&mut Soldier, With<Foe>>,
    mut tally: ResMut<Tally>,
) {
    for pulse in pulses.read() {
        if let Ok(mut soldier) = fighters.get_mut(pulse.entity) {
            let damage = pulse.amount("damage").to_i64();
            soldier.health -= damage as i32;
            tally.venom_damage += damage;
        }
    }
}

fn take_blows(
    mut fighters: Query<(&mut Soldier, &Derived<Soldier>, &Foe)>,
    foes: Query<&Derived<Soldier>>,
    armory: Res<Armory>,
    assets: Res<Assets<ModifierAsset<Soldier>>>,
    mut tally: ResMut<Tally>,
) {
    tally.ticks += 1;
    let (tick, venom) = (tally.ticks, assets.get(&armory.venom));
    // With live tuning, each batch takes the tunables' lock once, and not for every blow.
    fighters.par_iter_mut().for_each_init(pin_tunables, |_, (mut soldier, own, foe)| {
        let Some(foe) = foes.get(foe.0).ok().filter(|foe| tick % foe.delay == 0) else { return };
        soldier.health -= mitigated(foe.attack, own.armor);
        if let Some(venom) = venom.filter(|_| soldier.weapon == Weapon::Sword)
            && let Err(error) = soldier.modifiers.add(venom)
        {
            log::error!("the venom does not take: {error}");
        }
    });
}

/// The winner gains a level.
fn end_duels(
    mut commands: Commands,
    mut fighters: Query<(Entity, &mut Soldier, &Foe)>,
    mut tally: ResMut<Tally>,
) {
    let fallen = fighters.iter().filter(|(_, soldier, _)| soldier.health <= 0);
    for (loser, foe) in Vec::from_iter(fallen.map(|(entity, _, foe)| (entity, foe.0))) {
        commands.entity(loser).despawn();
        if let Ok((_, mut winner, _)) = fighters.get_mut(foe)
            && winner.health > 0
        {
            commands.entity(foe).remove::<Foe>();
            winner.keeping(Keep::Missing, |winner| winner.level += 1);
            match winner.weapon {
                Weapon::Sword => tally.knights_won += 1,
                Weapon::Dagger => tally.rogues_won += 1,
            }
        }
    }
}

fn count_promotions(mut risen: MessageReader<Rose<ranks>>, mut tally: ResMut<Tally>) {
    tally.promotions += risen.read().count();
}
