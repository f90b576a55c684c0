//! Rules for another crate to import, written under every lint that a game might turn on.
//!
//! The macros also work in a doctest, and through this crate's re-export:
//!
//! ```
//! statblock_downstream::engine::stat! {
//!     use statblock_downstream::xp;
//!     fn to_next(level: i32) -> i64 = xp(level + 1) - xp(level);
//! }
//! assert_eq!(to_next(2), 50);
//! ```

#![no_std]
#![forbid(unsafe_code, non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![forbid(dead_code, unused_imports, unused_macros, unused_mut, unused_parens, unused_variables)]
#![deny(warnings, missing_docs, unreachable_pub, unused_qualifications, unused_results)]
#![deny(
    trivial_casts,
    trivial_numeric_casts,
    single_use_lifetimes,
    unused_lifetimes,
    let_underscore
)]
#![deny(clippy::pedantic, clippy::nursery)]

pub mod dice;
pub mod loot;
pub mod scaled;
pub mod tuned;

pub use rules_engine as engine;
use rules_engine::prelude::*;

/// What a monster is.
#[derive(Clone, Copy, Debug, Default)]
pub enum Kind {
    /// Alive.
    #[default]
    Beast,
    /// Not alive.
    Undead,
}

const BOSS_BONUS: i32 = 7;

const fn halved(value: i32) -> i32 {
    value / 2
}

progression! {
    /// Experience for a level.
    pub const fn xp(level: i32 in 1..=60) -> i64 = 10 * level ^ 2;
    /// Worked out at compile time.
    pub fn price(owned: u16 in 0..=300) -> f32 = 10 * 1.07 ^ owned;
    fn never_used(level: u8) -> u8 = level;
}

breakpoint! {
    extern const BOSS_BONUS: i32 in 0..=10;
    extern const fn halved(i32) -> i32;

    /// Reads names that are private to this crate.
    pub const fn ranks(level: i32, kind: Kind) {
        elite: when level >= 10 => multiplier 1.5;
        boss: when level >= 20 && kind == Undead => flat BOSS_BONUS + halved(level);
    }
}

stat! {
    use {price, ranks, xp};

    /// A sheet with one of everything.
    #[derive(Clone, Debug)]
    pub struct Monster {
        /// Its kind.
        pub kind: Kind,
        /// Its level.
        pub level: i32 in 1..=60 = 1,
        /// Its health.
        pub health: i32 in 0..=max_health = max_health,
        /// Its resistances.
        pub wards: [f32; 2] in 0..=1 = [0.5; 2],
        /// Its treasure.
        pub gold: Decimal,
        /// Its curses and blessings.
        pub modifiers: Modifiers<MonsterGroup, 4>,
    }

    impl Monster {
        /// Its natural armour.
        group armor: i32 = sum;
        group evasion: f64 = rank(price);

        /// How hard it hits.
        pub fn damage(&self, pack: &Self) -> i32 { base level + armor("spiked"); modifiable(pack); }
        const fn max_health(&self) -> i32 { base level * 10; apply ranks(level, kind); }
        /// What defeating it is worth.
        pub fn bounty(&self) -> Decimal = gold * gold * gold + xp(level) / 3 + sum(n in 0..level, n);
        /// How much of a spell gets through.
        pub fn exposure(&self, school: u8) -> f64 = if wards[school] == 1 { 0 } else { sqrt(level) };
    }

    /// More inputs than clippy likes a function to have.
    #[derive(Clone, Copy, Debug)]
    pub struct Crowd { a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8, h: u8 }

    impl Crowd {
        /// Everyone.
        pub fn size(&self) -> u32 = a + b + c + d + e + f + g + h;
    }

    /// A fight.
    pub fn blows(hit: i32 in 1.., target: &Monster, ignored: u8) -> i32 = div_ceil(target.health, hit);
}

/// Declares a rule in the caller's crate, whatever that calls statblock.
#[macro_export]
macro_rules! scaled_rule {
    ($name:ident, $factor:expr) => {
        $crate::engine::stat! { fn $name(x: i32) -> i32 = x * $factor; }
    };
}
