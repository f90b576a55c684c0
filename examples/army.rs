//! 100,000 units, stored in columns and evaluated on vector instructions, on every thread.
//! Run it with `--release` to see their speed.

use std::time::Instant;

use rayon::prelude::*;
use statblock::BatchError;
use statblock::prelude::*;

const UNITS: usize = 100_000;
/// Rows for one thread at a time.
const CHUNK: usize = 16_384;

stat! {
    #![strict]

    pub struct Unit {
        pub rank: i32 in 1..=10,
        pub strength: i32 in 1..=100,
        pub health: i32 in 0..=max_health,
        pub mounted: bool,
    }

    impl Unit {
        pub fn max_health(&self) -> i32 = 80 + rank * 20 + strength / 2;

        pub fn attack(&self) -> i32 {
            base strength * 1.5 + rank * 4;
            every 25 of strength => add_percent 5%;
            when mounted => multiplier 1.2;
            when health <= 30% => sub_percent 40%;
        }

        pub fn upkeep(&self) -> i32 = thresholds(rank, [1 => 2, 4 => 5, 8 => 12]) + 3 * int(mounted);
    }

    pub fn against_wall(attack: i32 in 0..=1000, wall: i32 in 0..=100) -> i32 = attack * (100 - wall) * 1%;
}

fn total(column: &[i32]) -> i64 {
    column.iter().copied().map(i64::from).sum()
}

fn main() -> Result<(), BatchError> {
    let mut dice = fastrand::Rng::with_seed(7);
    let mut roll = |lo, hi| -> Vec<i32> { (0..UNITS).map(|_| dice.i32(lo..=hi)).collect() };
    let rank = roll(1, 10);
    let strength = roll(1, 100);
    let health = roll(1, 330);
    let walls = roll(0, 60);
    let mounted = roll(1, 5).into_iter().map(|roll| roll == 5).collect::<Vec<_>>();
    let [mut attack, mut upkeep, mut siege] = [(); 3].map(|()| vec![0; UNITS]);

    let started = Instant::now();
    // A batch only borrows slices, so threads share the work with no copy.
    let chunks = attack.par_chunks_mut(CHUNK).zip(upkeep.par_chunks_mut(CHUNK));
    chunks.enumerate().try_for_each(|(chunk, (attack, upkeep))| {
        let rows = chunk * CHUNK..chunk * CHUNK + attack.len();
        let units = UnitColumns {
            rank: &rank[rows.clone()],
            strength: &strength[rows.clone()],
            health: &health[rows.clone()],
            mounted: &mounted[rows],
        };
        Unit::derive_columns(units, UnitDerivedColumns { attack, upkeep, ..Default::default() })
    })?;
    against_wall::batch(&attack, &walls, &mut siege)?;
    let elapsed = started.elapsed();

    println!("{UNITS} units in {elapsed:.1?}");
    println!("  attack in the field  {:>10}", total(&attack));
    println!("  attack on the walls  {:>10}", total(&siege));
    println!("  upkeep               {:>10}", total(&upkeep));

    let first =
        Unit { rank: rank[0], strength: strength[0], health: health[0], mounted: mounted[0] };
    println!(
        "The first unit attacks for {} in its column, and {} by itself.",
        attack[0],
        first.attack()
    );
    Ok(())
}
