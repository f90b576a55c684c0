//! The rules that these tests ask about.

use statblock::Tags;
use statblock::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Class {
    #[default]
    Rogue,
    Berserker,
}

impl std::str::FromStr for Class {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        [Self::Rogue, Self::Berserker]
            .into_iter()
            .find(|class| format!("{class:?}") == text)
            .ok_or(())
    }
}

progression! {
    /// One die at first level,
    /// and another every second level.
    pub const fn sneak_dice(level: i32 in 1..=100) -> i32 = one_plus_div2(level);
}

breakpoint! {
    pub fn tiers(level: i32) {
        veteran: when level >= 20 => multiplier 1.25;
        legend:  when level >= 60 => multiplier 2.2, post_flat 200;
    }
}

stat! {
    use {sneak_dice, tiers};

    /// The player.
    #[derive(Clone)]
    pub struct Hero {
        pub name: String,
        /// Rises with <b>experience</b>.
        pub level: i32 in 1..=100 = 1,
        pub strength: i32 in 0..=200 = 10,
        pub health: i32 in 0..=max_health = max_health,
        pub class: Class,
        pub runes: [u8; 2] in ..=9,
        pub luck: Decimal,
        pub speed: f32,
        pub is_flying: bool,
        pub modifiers: Modifiers<HeroGroup, 16>,
    }

    impl Hero {
        /// Worn and natural.
        group armor: i32 in ..=30 = sum;
        group aura: f64 = max from 1;

        pub fn max_health(&self) -> i32 = "Level × 15 + Strength / 2";

        pub fn damage(&self) -> i32 {
            base strength * 1.5 + sneak_dice(level);
            every 5 of strength => flat 10;
            desperate: when health <= 25% => add_percent 25%;
            when class == Class::Berserker && level >= 15 => multiplier 1.4;
            apply tiers(level);
            clamp 0..=999;
        }

        pub fn armor_class(&self) -> i32 = 10 + armor;
        pub fn reach(&self) -> f64 = aura * speed + runes[1];
        pub fn chance(&self) -> Decimal = ratio(luck, 3) + hidden;
        pub fn is_hurt(&self) -> bool = health < 100% && !is_flying;

        pub fn spell(&self, tags: Tags) -> i32 {
            base 100;
            modifiable(tags);
            silenced: when level == 13 => override 0;
        }

        fn hidden(&self) -> i32 = runes[0] * 2;
    }

    pub fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
    pub fn duel(attacker: &Hero, defender: &Hero) -> i32 = mitigated(attacker.damage, defender.armor_class);
}

pub fn veteran() -> Hero {
    Hero { level: 20, health: 70, ..Hero::default() }
}
