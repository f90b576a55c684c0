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
