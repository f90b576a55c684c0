//! Rules that roll.

use statblock::prelude::*;
use statblock::{Dice, Roller, Uniform};

stat! {
    table Chest { weight: u32, coins: Dice } = {
        Wood { weight: 5, coins: 1d6 },
        Gold { weight: 1, coins: 4d6kh3 + 10 },
        Iron { weight: 3, coins: 2d8 - 1d4 },
    };

    pub fn options(rng: &mut impl Roller, count: i32 in -1..=30, sides: i32 in 3..=1000, option: i32 in -2..=12) -> i32 =
        dice(count, sides, keep_highest: option, reroll_once: option, explode: 2)
            + dice(count, sides, keep_lowest: option, reroll: 2, at_least: option, count_from: 3);

    pub fn spoils(rng: &mut impl Roller, extra: Dice) -> i64 {
        let chest = pick(chest in Chest, chest.weight);
        base roll(chest.coins) + roll(extra) + 4dF;
        when chance(30%) => flat between(-2_000_000_000, 2_000_000_000);
    }

    fn bursts(rng: &mut impl Roller) -> i64 = dice(5, 4, reroll_once: 1, explode: 2, keep_highest: 2);
}

/// Returns what some rules roll from a SplitMix64 generator with this seed.
pub fn sequence(mut seed: u64) -> [i64; 60] {
    let mut rng = Uniform::new(|| {
        seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    });
    core::array::from_fn(|turn| match turn % 3 {
        0 => spoils(&mut rng, Chest::Wood.coins()),
        1 => bursts(&mut rng),
        _ => options(&mut rng, 7, 6, 2).into(),
    })
}
