//! Prints a stat again whenever its tuning file is saved. An argument names another file.

use statblock::prelude::*;
use statblock::tuning;

stat! {
    #![strict]

    /// What a critical hit multiplies damage by.
    tunable CRIT: Decimal in 1..=5 = 1.5;
    tunable CRIT_CHANCE: Decimal in 0..=1 = 5%;
    tunable DAMAGE_PER_LEVEL: i32 in 0..=10 = 2;

    fn average_damage(level: i32 in 1..=30) -> Decimal {
        base thresholds(level, csv("examples/tuning/weapons.csv", key: "level", value: "damage"));
        flat level * DAMAGE_PER_LEVEL;
        multiplier 1 + CRIT_CHANCE * (CRIT - 1);
    }
}

fn main() -> std::io::Result<()> {
    let path = std::env::args().nth(1).unwrap_or("examples/tuning/balance.toml".into());
    println!("Edit {path} and save it. Press Enter to stop.\n");
    let _watcher = tuning::watch(path, |loaded| {
        if let Err(error) = loaded {
            println!("{error}\nThe old values stay.");
        }
        let damage = [1, 12, 30].map(average_damage);
        println!(
            "average damage at levels 1, 12 and 30: {damage:?} (rules {})",
            average_damage::fingerprint()
        );
    });
    std::io::stdin().read_line(&mut String::new()).map(drop)
}
