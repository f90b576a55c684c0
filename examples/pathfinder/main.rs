//! Prints each class feature at several levels, and rolls a sneak attack.

mod features;
mod sneak_attack;

use features::*;

/// A feature's name, and its value at a level.
type Feature = (&'static str, fn(i32) -> i32);

/// A `const` rule works wherever Rust needs a constant.
const MOST_SNEAK_DICE: i32 = sneak_dice(20);

fn main() -> Result<(), statblock::OddsError> {
    let features: [Feature; 13] = [
        ("sneak attack dice", sneak_dice),
        ("trap sense", trap_sense),
        ("bardic knowledge", bardic_knowledge),
        ("rage rounds (Con +2)", |level| rage_rounds(level, 2)),
        ("damage reduction", damage_reduction),
        ("smite damage", smite),
        ("judgement", judgement),
        ("empowered dice", empowered),
        ("base attack", base_attack),
        ("attacks", attacks),
        ("fast movement", fast_movement),
        ("first-level spells", first_level_spells),
        ("wealth", wealth),
    ];
    let print_row = |(name, at_level): Feature| {
        let cells = [1, 3, 5, 7, 10, 13, 16, 20].map(|level| format!("{:>8}", at_level(level)));
        println!("{name:<22}{}", cells.concat());
    };
    print_row(("level", |level| level));
    features.into_iter().for_each(print_row);
    println!("\nA rogue never rolls more than {MOST_SNEAK_DICE} sneak attack dice.\n");
    sneak_attack::show()
}
