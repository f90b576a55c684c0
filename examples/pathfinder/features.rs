//! Class features in the style of Pathfinder, which between them use every curve.

use statblock::prelude::*;

progression! {
    #![strict]

    /// Rogue: one d6 at first level, and another every odd level.
    pub const fn sneak_dice(level: i32 in 1..=20) -> i32 = one_plus_div2(level);

    /// Rogue: +1 against traps every third level.
    pub fn trap_sense(level: i32 in 1..=20) -> i32 = div_step(level, divisor: 3);

    /// Bard: half the level on knowledge checks, and at least 1.
    pub fn bardic_knowledge(level: i32 in 1..=20) -> i32 = max(div2(level), 1);

    /// Barbarian: two rounds a level, two more to start, and the Constitution modifier.
    pub fn rage_rounds(level: i32 in 1..=20, constitution: i32 in -5..=10) -> i32 =
        bonus_value(level, 2 + constitution, double: true);

    /// Barbarian: damage reduction from seventh level, and more every third level after.
    pub fn damage_reduction(level: i32 in 1..=20) -> i32 =
        start_plus_div_step(level, 3, start: 7, delay_start: true);

    /// Paladin: the first smite against a dragon deals twice the level.
    pub fn smite(level: i32 in 1..=20) -> i32 = multiply_by(level, 2);

    /// Inquisitor: a judgement that starts at +1 and gains 2 every eighth level.
    pub fn judgement(level: i32 in 1..=20) -> i32 = start_plus_double_div_step(level, 8);

    /// An empowered spell is half as strong again.
    pub fn empowered(level: i32 in 1..=20) -> i32 = half_more(min(level, 10));

    /// Cleric: three quarters of the level.
    pub fn base_attack(level: i32 in 1..=20) -> i32 = linear(level, 0.75, 0);

    /// Fighter: attacks in a full round.
    pub fn attacks(level: i32 in 1..=20) -> i32 = custom(level, [5 => 1, 10 => 2, 15 => 3, 20 => 4]);

    /// Monk: extra speed, in feet.
    pub fn fast_movement(level: i32 in 1..=20) -> i32 =
        thresholds(level, [3 => 10, 6 => 20, 9 => 30, 12 => 40, 15 => 50, 18 => 60]);

    /// Wizard: first-level spells a day, which stop growing at seventh level.
    pub fn first_level_spells(level: i32 in 1..=20) -> i32 = lookup(level - 1, [1, 2, 2, 3, 3, 3, 4]);

    /// A house rule for treasure, in gold.
    pub fn wealth(level: i32 in 1..=20) -> i32 =
        interpolate(level, [1 => 150, 5 => 10_500, 10 => 62_000, 20 => 880_000]);
}
