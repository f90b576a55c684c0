//! A rule that reads large tables, beside the same by hand.

mod by_hand;
mod rules;

use std::hint::black_box;

use fastrand::Rng;
use rules::{Strike, StrikeColumns, StrikeDerivedColumns};
use statblock::{Key, Sheet};

use crate::harness::{BATCH, Harness};
use crate::inputs::many;

fn any<K: Key>(rng: &mut Rng) -> K {
    K::ALL[rng.usize(..K::ALL.len())]
}

fn strike(rng: &mut Rng) -> Strike {
    Strike {
        species: any(rng),
        nature: any(rng),
        item: any(rng),
        burned: rng.u8(..8) == 0,
        level: rng.i32(1..=100),
        iv: rng.i32(0..=31),
        ev: rng.i32(0..=252),
        stage: rng.i32(-6..=6),
        foe: any(rng),
        foe_nature: any(rng),
        foe_item: any(rng),
        foe_level: rng.i32(1..=100),
        foe_iv: rng.i32(0..=31),
        foe_ev: rng.i32(0..=252),
        foe_stage: rng.i32(-6..=6),
        used: any(rng),
        weather: any(rng),
        crit: rng.u8(..24) == 0,
        roll: rng.i32(85..=100),
    }
}

pub fn measure(harness: &mut Harness) {
    let strikes = many(strike);
    assert!(strikes.iter().all(|strike| strike.damage() == by_hand::damage(strike)));
    harness.time_calls("battle", "varied calls by hand", &strikes, &by_hand::damage);
    harness.time_calls("battle", "varied calls", &strikes, &Strike::damage);
    // The baseline leaves early where the defender is immune.
    let hit = strikes.iter().find(|strike| strike.damage() > 0).expect("a strike that hurts");
    harness.time_steady("battle", "steady calls by hand", hit, &by_hand::damage);
    harness.time_steady("battle", "steady calls", hit, &Strike::damage);

    let mut out = vec![0; BATCH];
    harness.time("battle", "a plain loop", |batch| {
        let rows = black_box(&mut out).iter_mut().zip(&strikes[batch]);
        rows.for_each(|(out, strike)| *out = by_hand::damage(strike));
    });
    macro_rules! columns {
        ($($field:ident)*) => {
            StrikeColumns { $($field: &Vec::from_iter(strikes[..BATCH].iter().map(|strike| strike.$field))),* }
        };
    }
    let columns = columns!(
        species nature item burned level iv ev stage foe foe_nature foe_item foe_level foe_iv foe_ev foe_stage
        used weather crit roll
    );
    let mut in_columns = || {
        let out = StrikeDerivedColumns { damage: black_box(&mut out) };
        Strike::derive_columns(columns, out).unwrap();
    };
    harness.time("battle", "4,096 in columns", |_| in_columns());
    in_columns();
    assert!(out.into_iter().eq(strikes[..BATCH].iter().map(by_hand::damage)));
}
