//! statblock beside other ways to run a rule. Answers are checked first.

#[path = "../workloads/baselines.rs"]
pub mod baselines;
mod character_build;
mod frames;
#[path = "../workloads/harness.rs"]
pub mod harness;
#[path = "../workloads/inputs.rs"]
pub mod inputs;
mod interpreters;
mod loaded;
#[path = "../workloads/rules.rs"]
pub mod rules;
#[path = "../workloads/runs.rs"]
pub mod runs;
mod scripts;
mod stat_systems;

use std::cell::RefCell;
use std::hint::black_box;

use game_stat::prelude::StatModifier;
use harness::{BATCH, Harness};
use rules::{Buffed, BuffedGroup, Fighter};
use stat_systems::{GameStat, Gauge};
use statblock::{Modifier, Step};

type Damage = scripts::Call<Fighter, i32>;

fn stat_systems(count: usize) -> [(&'static str, Damage); 2] {
    let (lists, gauge): (GameStat, RefCell<Gauge>) =
        (GameStat::with(count), Gauge::with(count).into());
    [
        ("game_stat", Box::new(move |fighter| lists.damage(fighter))),
        ("bevy_gauge", Box::new(move |fighter| gauge.borrow_mut().damage(fighter))),
    ]
}

fn compare(
    harness: &mut Harness,
    workload: &str,
    fighters: &[Fighter],
    ours: &dyn Fn(&Fighter) -> i32,
    peers: &[(&str, Damage)],
) {
    harness.time_calls(workload, "a call", fighters, ours);
    for (name, theirs) in peers {
        // Their floats may fall on either side of a whole number.
        assert!(
            fighters[..BATCH].iter().all(|fighter| (ours(fighter) - theirs(fighter)).abs() <= 1),
            "{name}"
        );
        harness.time_calls(workload, name, fighters, theirs);
    }
}

fn changes(harness: &mut Harness, workload: &str, mut buffed: Buffed, count: usize) {
    for (name, step, theirs) in [
        ("flat", Step::Flat, StatModifier::Flat(1.25)),
        ("multiplier", Step::Multiplier, StatModifier::PercentMultiply(1.25)),
    ] {
        let ours = Modifier::new(BuffedGroup::Damage(step), 1.25);
        harness.time(workload, &format!("add and remove a {name}"), |batch| {
            for _ in batch {
                let handle = black_box(&mut buffed).modifiers.add(black_box(&ours)).unwrap();
                assert!(black_box(&mut buffed).modifiers.remove(handle));
            }
        });
        let mut lists = GameStat::with(count);
        let stat = &mut lists.lists[0];
        // Dropping the handle is the removal, and it takes effect at the next use.
        harness.time(workload, &format!("game_stat, a {name}"), |batch| {
            batch.for_each(|_| drop(black_box(&mut *stat).add_modifier(black_box(theirs))))
        });
    }
    let mut gauge = Gauge::with(count);
    harness.time(workload, "bevy_gauge, a flat", |batch| gauge.add_and_remove(batch.len()));
}

fn measure() {
    let (harness, fighters) = (&mut Harness::from_arguments(), inputs::many(inputs::fighter));
    let mut peers: Vec<(&str, Damage)> = Vec::from_iter(scripts::damage());
    peers.push(("evalexpr", scripts::damage_in_evalexpr()));
    peers.extend(stat_systems(0));
    compare(harness, "damage", &fighters, &Fighter::damage, &peers);
    for count in [8, 32] {
        let (workload, buffed): (String, RefCell<Buffed>) =
            (format!("buffed {count}"), inputs::buffed(&fighters[0], count).into());
        let ours = |fighter: &Fighter| -> i32 {
            let buffed: &mut Buffed = &mut buffed.borrow_mut();
            inputs::become_like!(buffed, fighter);
            buffed.damage()
        };
        compare(harness, &workload, &fighters, &ours, &stat_systems(count));
        changes(harness, &workload, buffed.into_inner(), count);
    }
    character_build::measure(harness);
    loaded::measure(harness, &fighters);
    frames::measure(harness);
}

fn main() {
    let Some(runs) = runs::Runs::of(measure) else { return };
    let peers = ["LuaJIT", "fasteval", "exmex", "rhai", "evalexpr", "game_stat", "bevy_gauge"];
    let mut rows = Vec::from(peers.map(|name| ["a call", name]));
    rows.extend([
        ["add and remove a flat", "game_stat, a flat"],
        ["add and remove a multiplier", "game_stat, a multiplier"],
        ["add and remove a flat", "bevy_gauge, a flat"],
        ["a change and a read", "bevy_gauge, a change and a read"],
        ["a change and derived()", "bevy_gauge, a change and a read"],
    ]);
    rows.extend(loaded::ROWS.into_iter().chain(frames::ROWS));
    runs.print_ratios(&rows);
    runs.print_times(&["parsing"]);
}
