//! Class features in the style of Pathfinder, which between them use every curve.

use statblock::prelude::*;

progression! {
    /// Rogue: one d6 at first level, and another every odd level.
    const fn sneak_dice(level: i32 in 1..=20) -> i32 = one_plus_div2(level);

    /// Rogue: +1 against traps every third level.
    fn trap_sense(level: i32 in 1..=20) -> i32 = div_step(level, divisor: 3);

    /// Bard: half the level on knowledge checks, and at least 1.
    fn bardic_knowledge(level: i32 in 1..=20) -> i32 = max(div2(level), 1);

    /// Barbarian: two rounds a level, two more to start, and the Constitution modifier.
    fn rage_rounds(level: i32 in 1..=20, constitution: i32 in -5..=10) -> i32 =
        bonus_value(level, 2 + constitution, double: true);

    /// Barbarian: damage reduction from seventh level, and more every third level after.
    fn damage_reduction(level: i32 in 1..=20) -> i32 =
        start_plus_div_step(level, 3, start: 7, delay_start: true);

    /// Paladin: the first smite against a dragon deals twice the level.
    fn smite(level: i32 in 1..=20) -> i32 = multiply_by(level, 2);

    /// Inquisitor: a judgement that starts at +1 and gains 2 every eighth level.
    fn judgement(level: i32 in 1..=20) -> i32 = start_plus_double_div_step(level, 8);

    /// An empowered spell is half as strong again.
    fn empowered(level: i32 in 1..=20) -> i32 = half_more(min(level, 10));

    /// Cleric: three quarters of the level.
    fn base_attack(level: i32 in 1..=20) -> i32 = linear(level, 0.75, 0);

    /// Fighter: attacks in a full round.
    fn attacks(level: i32 in 1..=20) -> i32 = custom(level, [5 => 1, 10 => 2, 15 => 3, 20 => 4]);

    /// Monk: extra speed, in feet.
    fn fast_movement(level: i32 in 1..=20) -> i32 =
        thresholds(level, [3 => 10, 6 => 20, 9 => 30, 12 => 40, 15 => 50, 18 => 60]);

    /// Wizard: first-level spells a day, which stop growing at seventh level.
    fn first_level_spells(level: i32 in 1..=20) -> i32 = lookup(level - 1, [1, 2, 2, 3, 3, 3, 4]);

    /// A house rule for treasure, in gold.
    fn wealth(level: i32 in 1..=20) -> i32 =
        interpolate(level, [1 => 150, 5 => 10_500, 10 => 62_000, 20 => 880_000]);
}

/// A feature's name, and its value at a level.
type Feature = (&'static str, fn(i32) -> i32);

/// A `const` rule works wherever Rust needs a constant.
const MOST_SNEAK_DICE: i32 = sneak_dice(20);

fn main() {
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
    println!("\nA rogue never rolls more than {MOST_SNEAK_DICE} sneak attack dice.");
}
