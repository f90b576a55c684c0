//! A whole character: six attributes and 20 stats under 200 entries, of which 40 scale or switch.

use std::hint::black_box;

use bevy::ecs::system::SystemState;
use bevy::prelude::{App, Entity};
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin, ReduceFn};
use fastrand::Rng;
use statblock::prelude::*;

use crate::harness::Harness;
use crate::inputs::many;

macro_rules! exile {
    ($($attribute:ident)*; $($stat:ident)*) => {
        const ATTRIBUTES: [&str; 6] = [$(stringify!($attribute)),*];
        const STATS: [&str; 20] = [$(stringify!($stat)),*];

        stat! {
            struct Exile {
                points: [i32; 6] in 0..=1000,
                moving: bool,
                modifiers: Modifiers<ExileGroup>,
            }

            impl Exile {
                readable $($attribute,)* moving;

                pub fn strength(&self) -> i32 { base points[0]; modifiable; }
                pub fn dexterity(&self) -> i32 { base points[1]; modifiable; }
                pub fn vitality(&self) -> i32 { base points[2]; modifiable; }
                pub fn intellect(&self) -> i32 { base points[3]; modifiable; }
                pub fn spirit(&self) -> i32 { base points[4]; modifiable; }
                pub fn luck(&self) -> i32 { base points[5]; modifiable; }
                $(pub fn $stat(&self) -> i32 { base 100; modifiable; })*
            }
        }
    };
}

exile! {
    strength dexterity vitality intellect spirit luck;
    damage life mana armor evasion shield accuracy speed haste crit
    block dodge reach regen leech thorns fire cold shock chaos
}

#[derive(Clone, Copy)]
enum Reads {
    Nothing,
    Each(&'static str),
    AtLeast(&'static str),
    Moving,
}

/// Each attribute has flat bonuses. Each stat has seven plain entries, one that scales and one that switches.
fn entries() -> Vec<(&'static str, Step, f64, Reads)> {
    let steps = [Step::Flat, Step::AddPercent, Step::Multiplier];
    let mut entries = Vec::new();
    for (position, stat) in STATS.into_iter().enumerate() {
        entries.push((ATTRIBUTES[position % 6], Step::Flat, 5.0, Reads::Nothing));
        let switch = [Reads::Moving, Reads::AtLeast(ATTRIBUTES[position / 2 % 6])][position % 2];
        let plain = [0, 0, 0, 1, 1, 1, 2].map(|step| (step, Reads::Nothing));
        let reading =
            [(position % 2, Reads::Each(ATTRIBUTES[position % 6])), (position % 3, switch)];
        for (size, (step, reads)) in (1..).zip(plain.into_iter().chain(reading)) {
            let size = if matches!(reads, Reads::Each(_)) { 0.2 } else { f64::from(size) };
            let amount = [size, size / 100.0, 1.0 + size / 100.0][step];
            entries.push((stat, steps[step], amount, reads));
        }
    }
    entries
}

fn exile() -> Exile {
    let mut exile = Exile { points: [50; 6], moving: true, modifiers: Modifiers::new() };
    for (stat, step, amount, reads) in entries() {
        let group = format!("{stat}.{}", step.name()).parse().unwrap();
        let modifier = Modifier::<ExileGroup>::new(group, amount);
        let id = |name: &str| name.parse::<ExileStat>().unwrap();
        let modifier = match reads {
            Reads::Nothing => modifier,
            Reads::Each(name) => modifier.per(id(name), 1),
            Reads::AtLeast(name) => modifier.when_at_least(id(name), 100),
            Reads::Moving => modifier.when(ExileStat::Moving),
        };
        exile.modifiers.add(modifier).unwrap();
    }
    assert_eq!(exile.modifiers.len(), 200);
    exile
}

/// Gives bevy_gauge the same entries. Its points are attributes of their own, which `set_base` replaces.
fn equip(attributes: &mut AttributesMut<'_, '_>, entity: Entity) {
    let parts = [
        ("flat", ReduceFn::Sum),
        ("add_percent", ReduceFn::Sum),
        ("multiplier", ReduceFn::Product),
    ];
    attributes.set_base(entity, "moving", 1.0);
    for name in ATTRIBUTES {
        attributes.set_base(entity, &format!("{name}_points"), 50.0);
        attributes.add_expr_modifier(entity, name, &format!("{name}_points")).unwrap();
    }
    for name in STATS {
        let formula = "(100 + flat) * (1 + add_percent) * multiplier";
        attributes.complex_attribute(entity, name, &parts, formula).unwrap();
    }
    for (stat, step, amount, reads) in entries() {
        let node =
            if STATS.contains(&stat) { format!("{stat}.{}", step.name()) } else { stat.into() };
        let amount = amount - f64::from(step == Step::Multiplier);
        let count = match reads {
            Reads::Nothing => {
                attributes.add_modifier(entity, &node, amount as f32);
                continue;
            }
            Reads::Each(name) => name.into(),
            Reads::AtLeast(name) => format!("({name} >= 100)"),
            Reads::Moving => "moving".into(),
        };
        attributes.add_expr_modifier(entity, &node, &format!("{amount:.6} * {count}")).unwrap();
    }
}

pub fn measure(harness: &mut Harness) {
    let (mut exile, mut app) = (exile(), App::new());
    app.add_plugins(AttributesPlugin);
    let entity = app.world_mut().spawn(Attributes::new()).id();
    let mut state: SystemState<AttributesMut<'_, '_>> = SystemState::new(app.world_mut());
    let mut attributes = state.get_mut(app.world_mut()).unwrap();
    equip(&mut attributes, entity);

    let points = many(|rng: &mut Rng| rng.i32(0..=200));
    for &strength in &points[..100] {
        exile.points[0] = strength;
        attributes.set_base(entity, "strength_points", strength as f32);
        for stat in STATS {
            let (ours, theirs) = (exile.get(stat.parse().unwrap()), attributes.value(entity, stat));
            assert!(
                (ours.to_f64() - f64::from(theirs)).abs() < 1.01,
                "{stat}: {ours} and {theirs}"
            );
        }
    }

    harness.time("build", "a change and a read", |batch| {
        let read = black_box(Exile::damage);
        for &strength in &points[batch] {
            exile.points[0] = strength;
            black_box(read(black_box(&exile)));
        }
    });
    harness.time("build", "a change and derived()", |batch| {
        for &strength in &points[batch] {
            exile.points[0] = strength;
            black_box(black_box(&exile).derived());
        }
    });
    // It brings every dependent stat up to date at the change, so reading more would add only look-ups.
    harness.time("build", "bevy_gauge, a change and a read", |batch| {
        for &strength in &points[batch] {
            attributes.set_base(entity, "strength_points", strength as f32);
            black_box(attributes.value(entity, "damage"));
        }
    });
}
