//! The rules behind three games' published tables.

use statblock::prelude::*;

// Dungeons & Dragons, fifth edition: figures from the SRD 5.1.
progression! {
    pub fn proficiency(level: i32 in 1..=30) -> i32 = 2 + (level - 1) / 4;
    pub fn half_level(level: i32 in 1..=20) -> i32 = one_plus_div2(level);
    pub fn points(level: i32 in 1..=20) -> i32 = linear(level, 1, 0, start: 2);
    pub fn martial_die(level: i32 in 1..=20) -> i32 = 4 + 2 * div_step(level + 1, 6);
    pub fn movement(level: i32 in 1..=20) -> i32 = if level < 2 { 0 } else { 10 + 5 * ((level - 2) / 4) };
    pub fn rages(level: i32 in 1..=20) -> i32 = thresholds(level, [1 => 2, 3 => 3, 6 => 4, 12 => 5, 17 => 6, 20 => 9999]);
    pub fn rage_damage(level: i32 in 1..=20) -> i32 = custom(level, [8 => 2, 15 => 3, 20 => 4]);
    pub fn brutal_dice(level: i32 in 1..=20) -> i32 = start_plus_div_step(level, 4, start: 9, delay_start: true);
    pub fn bardic_die(level: i32 in 1..=20) -> i32 = min(12, 6 + 2 * (level / 5));
    pub fn extra_attacks(level: i32 in 1..=20) -> i32 = thresholds(level, [5 => 1, 11 => 2, 20 => 3]);
    pub fn destroy_undead(level: i32 in 1..=20) -> Decimal = thresholds(level, [5 => 0.5, 8 => 1, 11 => 2, 14 => 3, 17 => 4]);
}

#[derive(Clone, Copy)]
pub enum Caster {
    Full,
    Half,
    Pact,
}

stat! {
    use {half_level, proficiency};

    fn full_slots(level: i32, slot: i32 in 1..=9) -> i32 = match slot {
        1 => thresholds(level, [1 => 2, 2 => 3, 3 => 4]),
        2 => thresholds(level, [3 => 2, 4 => 3]),
        3 => thresholds(level, [5 => 2, 6 => 3]),
        4 => thresholds(level, [7 => 1, 8 => 2, 9 => 3]),
        5 => thresholds(level, [9 => 1, 10 => 2, 18 => 3]),
        6 => thresholds(level, [11 => 1, 19 => 2]),
        7 => thresholds(level, [13 => 1, 20 => 2]),
        8 => int(level >= 15),
        9 => int(level >= 17),
    };

    pub fn slots(caster: Caster, level: i32 in 1..=20, slot: i32 in 1..=9) -> i32 = match caster {
        Full => full_slots(level, slot),
        Half => if level == 1 { 0 } else { full_slots(half_level(level), slot) },
        Pact => int(slot == min(5, half_level(level))) * thresholds(level, [1 => 1, 2 => 2, 11 => 3, 17 => 4]),
    };

    fn modifier(score: i32 in 1..=30) -> i32 = div_floor(score - 10, 2);
    fn for_challenge(challenge: Decimal) -> i32 = proficiency(ceil(challenge));
    pub fn save(score: i32, challenge: Decimal) -> i32 = modifier(score) + for_challenge(challenge);

    pub struct Monster {
        pub challenge: Decimal in 0..=30,
        pub hit_dice: i32 in 1..,
        pub hit_die: i32 in 4..=20,
        pub constitution: i32,
        pub wisdom: i32,
        pub has_skill: bool,
        pub perception: i32,
    }

    impl Monster {
        pub fn proficiency_bonus(&self) -> i32 = for_challenge(challenge);
        pub fn hit_points(&self) -> i32 = max(1, floor(hit_dice * (hit_die + 1) * 0.5) + hit_dice * modifier(constitution));
        pub fn passive_perception(&self) -> i32 = 10 + if has_skill { perception } else { modifier(wisdom) };
    }
}

// Pokémon.
progression! {
    pub fn slow(n: i32 in 1..=100) -> i32 { require n > 1; base 1.25 * n ^ 3; }
    pub fn medium(n: i32 in 1..=100) -> i32 { require n > 1; base n ^ 3; }
    pub fn fast(n: i32 in 1..=100) -> i32 { require n > 1; base 80% of n ^ 3; }
    pub fn medium_slow(n: i32 in 1..=100) -> i32 { require n > 1; base "1.2 × n ^ 3 − 15 × n ^ 2 + 100 × n − 140"; }

    pub fn erratic(n: i32 in 1..=100) -> i32 = n ^ 3 * match n {
        1 => 0,
        2..=50 => ratio(100 - n, 50),
        51..=68 => ratio(150 - n, 100),
        69..=98 => ratio((1911 - 10 * n) / 3, 500),
        _ => ratio(160 - n, 100),
    };

    pub fn fluctuating(n: i32 in 1..=100) -> i32 = ratio(n ^ 3, 50) * match n {
        1 => 0,
        2..=15 => (n + 1) / 3 + 24,
        16..=35 => n + 14,
        _ => n / 2 + 32,
    };
}

// Old School RuneScape.
progression! {
    pub fn runescape(level: i32 in 1..=126) -> i32 = int(sum(n in 1..level, floor(n + 300 * 2 ^ ratio(n, 7)))) / 4;
}
