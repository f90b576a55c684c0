//! A rogue's sneak attack, whose number of dice follows a curve.

use statblock::prelude::*;
use statblock::{OddsError, Roller, Uniform};

use crate::features::sneak_dice;

stat! {
    #![strict]
    use sneak_dice;

    /// With the talent Powerful Sneak, a 1 on a sneak attack die counts as a 2.
    fn sneak_attack(rng: &mut impl Roller, level: i32 in 1..=20, least: i32 in 1..=2) -> i32 =
        dice(sneak_dice(level), 6, at_least: least);
}

pub fn show() -> Result<(), OddsError> {
    let mut generator = fastrand::Rng::with_seed(2009);
    let mut rng = Uniform::new(|| generator.u64(..));
    println!("{}\n", sneak_attack::explain(&mut rng, 9, 1));
    for (name, least) in [("A level 9 sneak attack", 1), ("With Powerful Sneak", 2)] {
        let odds = sneak_attack::odds(9, least)?;
        let (least, most, mean) = (odds.min(), odds.max(), odds.mean());
        let percent = 100.0 * odds.at_least(20);
        println!(
            "{name:<24}{least:>2} to {most}, mean {mean:.2}, 20 or more {percent:.1}% of the time"
        );
    }
    Ok(())
}
