//! Whole frames of a Bevy game with 100,000 units.

use std::hint::black_box;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use statblock::{pin_tunables, prelude::*};
use statblock_bevy::{Derived, SheetPlugin};

use crate::harness::Harness;

const UNITS: usize = 100_000;

stat! {
    #[derive(Component)]
    struct Unit {
        strength: i32 in 1..=100 = 10,
        level: i32 in 1..=60 = 20,
        modifiers: Modifiers<UnitGroup, 4>,
    }

    impl Unit {
        pub fn life(&self) -> i32 { base strength * 5 + level * 10; modifiable; }
        pub fn damage(&self) -> i32 { base strength * 2 + level; modifiable; }
        pub fn armor(&self) -> i32 = strength + level * 3;
    }

    tunable TUNED: i32 in 1..=1000 = 100;
    fn tuned(hit: i32 in 0..=9999) -> i32 = hit * TUNED / 128;
    fn fixed(hit: i32 in 0..=9999) -> i32 = hit * 100 / 128;
}

/// The units that change in a frame, which are spread evenly, and the strength that they all get.
fn changes(frame: usize) -> (impl Iterator<Item = usize>, i32) {
    ((frame % 100..UNITS).step_by(100), 11 + (frame % 89) as i32)
}

#[derive(Resource)]
struct Roster(Vec<Entity>);

fn train(roster: Res<Roster>, mut units: Query<&mut Unit>, mut frame: Local<usize>) {
    let (positions, strength) = changes(*frame);
    positions.for_each(|position| units.get_mut(roster.0[position]).unwrap().strength = strength);
    *frame += 1;
}

/// Each of its frames has one fixed tick.
fn game() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, SheetPlugin::<Unit>::new()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep()))
        .add_systems(Update, train);
    let unit = |_| {
        let mut unit = Unit::default();
        unit.modifiers.add(Modifier::new(UnitGroup::Life(Step::Flat), 50)).unwrap();
        unit.modifiers.add(Modifier::new(UnitGroup::Damage(Step::AddPercent), "25%")).unwrap();
        unit
    };
    let roster = Roster(app.world_mut().spawn_batch((0..UNITS).map(unit)).collect());
    let first = roster.0[0];
    app.insert_resource(roster).update();
    let stats = app.world().get::<Derived<Unit>>(first).unwrap();
    assert_eq!([stats.life, stats.damage, stats.armor], FIRST_STATS);
    app
}

/// With a strength of 11: 55 + 200 + 50, (22 + 20) × 1.25, and 11 + 60.
const FIRST_STATS: [i32; 3] = [305, 52, 71];

/// bevy_gauge is a release of Bevy behind, so this has an app of its own.
mod gauge {
    use bevy::app::{App, TaskPoolPlugin, Update};
    use bevy::ecs::prelude::{Entity, Local};
    use bevy::ecs::system::SystemState;
    use bevy::time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
    use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin};

    use super::{FIRST_STATS, UNITS, changes};

    const STATS: [(&str, &str); 3] = [
        ("life", "strength * 5 + level * 10 + life_flat"),
        ("damage", "(strength * 2 + level) * (1 + damage_percent)"),
        ("armor", "strength + level * 3"),
    ];

    pub fn game() -> App {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, AttributesPlugin)).insert_resource(
            TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep()),
        );
        let world = app.world_mut();
        let roster: Vec<Entity> = (0..UNITS).map(|_| world.spawn(Attributes::new()).id()).collect();
        let mut state = SystemState::<AttributesMut<'_, '_>>::new(world);
        let mut attributes = state.get_mut(world).unwrap();
        for &unit in &roster {
            attributes.set_base(unit, "strength", 10.0);
            attributes.set_base(unit, "level", 20.0);
            attributes.add_modifier(unit, "life_flat", 50.0);
            attributes.add_modifier(unit, "damage_percent", 0.25);
            for (name, formula) in STATS {
                attributes.add_expr_modifier(unit, name, formula).unwrap();
            }
        }
        let first = roster[0];
        let train = move |mut attributes: AttributesMut<'_, '_>, mut frame: Local<'_, usize>| {
            let (positions, strength) = changes(*frame);
            positions.for_each(|at| attributes.set_base(roster[at], "strength", strength as f32));
            *frame += 1;
        };
        app.add_systems(Update, train).update();
        let stats = app.world().get::<Attributes>(first).unwrap();
        assert_eq!(STATS.map(|(name, _)| stats.value(name) as i32), FIRST_STATS);
        app
    }
}

#[derive(Component)]
struct Hit(i32, i32);

/// A parallel query that calls a rule for each unit, with the `tuning` feature on.
fn locks(harness: &mut Harness) {
    let mut world = World::new();
    world.spawn_batch((0..UNITS as i32).map(|unit| Hit(unit % 9999, 0)));
    let mut hits = world.query::<&mut Hit>();
    let mut time = |case, is_pinned: bool, rule: fn(i32) -> i32| {
        let (rule, pin) = (black_box(rule), move || is_pinned.then(pin_tunables));
        harness.time_each("tuned", case, UNITS, || {
            hits.par_iter_mut(&mut world).for_each_init(pin, |_, mut hit| hit.1 = rule(hit.0));
        });
    };
    assert_eq!([tuned(640), fixed(640)], [500; 2]);
    time("no tunable", false, fixed);
    time("a lock for each call", false, tuned);
    time("a lock for each batch", true, tuned);
}

pub const ROWS: [[&str; 2]; 3] = [
    ["a frame", "bevy_gauge, a frame"],
    ["a lock for each call", "no tunable"],
    ["a lock for each batch", "no tunable"],
];

pub fn measure(harness: &mut Harness) {
    // Bevy would leave one thread of two for systems, and then nothing contends for a lock.
    bevy_tasks::ComputeTaskPool::get_or_init(bevy_tasks::TaskPool::default);
    let (mut ours, mut theirs) = (game(), gauge::game());
    harness.time_each("1% change", "a frame", 1, || ours.update());
    harness.time_each("1% change", "bevy_gauge, a frame", 1, || theirs.update());
    locks(harness);
}
