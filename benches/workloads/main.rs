//! Each workload beside its hand-written baseline. Answers are checked first.

mod attack;
mod baselines;
mod battle;
mod buy_max;
mod harness;
mod inputs;
mod modifiers;
mod rules;
mod runs;
mod sheets;

use std::hint::black_box;

use harness::{BATCH, Harness};
use inputs::many;
use rules::{Character, Fighter, UnrangedCharacter, UnrangedFighter};
use runs::Runs;
use sheets::Workload;
use statblock::prelude::*;

fn payout(harness: &mut Harness) {
    let inputs = many(|rng| [(); 3].map(|()| rng.f64() * 100.0));
    let ours = |&[base, g1, g2]: &[f64; 3]| rules::payout(base, g1, g2);
    let by_hand = |&[base, g1, g2]: &[f64; 3]| baselines::payout(base, g1, g2);
    assert!(inputs.iter().all(|input| ours(input).to_bits() == by_hand(input).to_bits()));
    harness.time_calls("payout", "varied calls by hand", &inputs, &by_hand);
    harness.time_calls("payout", "varied calls", &inputs, &ours);
    harness.time_steady("payout", "steady calls by hand", &inputs[0], &by_hand);
    harness.time_steady("payout", "steady calls", &inputs[0], &ours);
}

fn unranged(harness: &mut Harness, fighters: &[Fighter], characters: &[Character]) {
    let fighter =
        |&Fighter { strength, level, sword, intelligence, max_health, health }: &Fighter| {
            UnrangedFighter { strength, level, sword, intelligence, max_health, health }
        };
    let character = |&Character { st, gs, gw, ko, iq, zt, level }: &Character| UnrangedCharacter {
        st,
        gs,
        gw,
        ko,
        iq,
        zt,
        level,
    };
    assert!(fighters.iter().all(|each| fighter(each).damage() == each.damage()));
    assert!(characters.iter().all(|each| character(each).derived().power == each.by_hand()[9]));
    harness
        .time_calls("damage", "varied calls, no ranges", fighters, &|each| fighter(each).derived());
    harness.time_calls("sheet", "varied calls, no ranges", characters, &|each| {
        character(each).derived()
    });
}

fn pace(harness: &mut Harness) {
    let inputs: Vec<(f32, i32, bool)> =
        many(|rng| (rng.f32() * 10.0, rng.i32(0..=200), rng.bool()));
    let ours = |&(speed, load, is_hasted): &(f32, i32, bool)| -> f32 {
        rules::pace(speed, load, is_hasted)
    };
    let by_hand = |&(speed, load, is_hasted): &(f32, i32, bool)| -> f32 {
        baselines::pace(speed, load, is_hasted)
    };
    assert!(inputs.iter().all(|input| ours(input) == by_hand(input)));
    harness.time_calls("pace", "varied calls by hand", &inputs, &by_hand);
    harness.time_calls("pace", "varied calls", &inputs, &ours);
    harness.time_steady("pace", "steady calls by hand", &inputs[0], &by_hand);
    harness.time_steady("pace", "steady calls", &inputs[0], &ours);
    let mut out = vec![0.0; BATCH];
    harness.time("pace", "a plain loop", |batch| {
        black_box(&mut out)
            .iter_mut()
            .zip(&inputs[batch])
            .for_each(|(out, input)| *out = by_hand(input));
    });
    let (speeds, loads, hastes): (Vec<f32>, Vec<i32>, Vec<bool>) =
        inputs[..BATCH].iter().copied().collect();
    let mut in_columns =
        || rules::pace::batch(&speeds, &loads, &hastes, black_box(&mut out)).unwrap();
    harness.time("pace", "4,096 in columns", |_| in_columns());
    in_columns();
    assert!(out.into_iter().eq(inputs[..BATCH].iter().map(ours)));
}

fn measure() {
    let harness = &mut Harness::from_arguments();
    let fighters = many(inputs::fighter);
    let characters = many(inputs::character);
    payout(harness);
    sheets::measure(harness, "damage", &fighters);
    sheets::measure_growth(harness, "damage", &fighters);
    sheets::measure(harness, "sheet", &characters);
    unranged(harness, &fighters, &characters);
    modifiers::measure(harness, &fighters);
    sheets::measure(harness, "wound", &many(inputs::duellist));
    pace(harness);
    attack::measure(harness);
    sheets::measure(harness, "price", &many(inputs::customer));
    sheets::measure(harness, "shot", &many(inputs::archer));
    battle::measure(harness);
    buy_max::measure(harness);
}

fn main() {
    let Some(runs) = Runs::of(measure) else { return };
    let rows = [
        ["varied calls", "varied calls by hand"],
        ["steady calls", "steady calls by hand"],
        ["4,096 in columns", "a plain loop"],
        ["4,096 in columns", "4,096 in columns by hand"],
        ["4,096 in columns", "only moving 4,096"],
        ["4,096 structs", "a plain loop"],
        ["1,000,000 in columns", "only moving 1,000,000"],
        ["varied calls, no ranges", "varied calls by hand"],
        ["10,000,000 in columns", "3,000,000 in columns"],
        ["10,000,000 on all threads", "10,000,000 in columns"],
    ];
    runs.print_ratios(&[&rows[..], &modifiers::ROWS].concat());
    runs.print_times(&buy_max::CASES);
}
