//! Rules whose tunables are baked in from `balance.toml`.

use rules_engine::prelude::*;

progression! {
    /// What rage multiplies a hit by.
    pub tunable RAGE: Decimal in 1..=5 = 1.5;
    /// The share of speed that is kept.
    pub tunable DRAG: f32 in 0..=1 = 1;
    /// Levels for each rank.
    pub tunable STEP: u8 in 0..=9 = 3;

    /// A price that grows.
    pub fn price(owned: i32 in 0..=5) -> i64 = 1000 * RAGE ^ owned;
    /// No ranks at all if the step is 0.
    pub fn rank(level: i32) -> i32 = if STEP != 0 { level / STEP } else { -1 };
}

stat! {
    use {price, DRAG, RAGE};

    /// A hit in a rage.
    pub fn raging(hit: i32) -> i32 = hit * RAGE + price(1);
    /// What is left of a speed.
    pub fn slowed(speed: f32) -> f32 = speed * DRAG;
}

stat! {
    /// Things to hit with.
    pub table Gear {
        /// What a hit takes off.
        pub tunable damage: i32 in 1..=999,
        /// The chance of double damage.
        pub tunable crit: Decimal in 0..=1,
        /// How far it hits.
        pub tunable reach: f32,
        /// Whether it goes unheard.
        pub tunable silent: bool,
    } = csv("gear.csv", key: "id");

    /// The hits that a kill takes on average.
    pub fn hits(gear: Gear, health: i32) -> Decimal = ratio(health, gear.damage * (1 + gear.crit));
    /// How near a guard may be.
    pub fn nearest(gear: Gear) -> f32 = if gear.silent { gear.reach } else { Gear::Maul.reach * 10 };
}
