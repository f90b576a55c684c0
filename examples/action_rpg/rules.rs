//! The rules of an action RPG.

use statblock::Tags;
use statblock::prelude::*;

breakpoint! {
    #![strict]

    /// Only the highest tier counts.
    pub fn sword_mastery(skill: i32 in 0..=100) {
        first {
            master: when skill >= 75 => multiplier 1.6, post_flat 30;
            adept: when skill >= 50 => multiplier 1.3;
            trained: when skill >= 25 => add_percent 15%;
        }
        whirlwind: when skill >= 60;
    }
}

stat! {
    #![strict]
    use sword_mastery;

    pub enum Class { #[default] Warrior, Mage }

    /// What a last stand multiplies melee damage by.
    tunable LAST_STAND: Decimal in 1..=3 = 1.8;

    /// A warrior or a mage, with gear.
    #[derive(Clone, Debug)]
    pub struct Hero {
        pub class: Class,
        pub level: i32 in 1..=80 = 1,
        pub strength: i32 in 1..=100 = 10,
        pub intelligence: i32 in 1..=100 = 10,
        pub sword: i32 in 0..=100 = 0,
        pub health: i32 in 0..=max_health = max_health,
        pub mana: i32 in 0..=max_mana = max_mana,
        pub modifiers: Modifiers<HeroGroup, 8>,
    }

    impl Hero {
        pub fn max_health(&self) -> i32 {
            base level * 18;
            every 3 of strength => flat 15;
            when level >= 25 => multiplier 1.5;
            modifiable;
        }

        pub fn max_mana(&self) -> i32 = "20 + Intelligence × 4";

        pub fn melee(&self, enemies: i32, tags: Tags) -> i32 {
            base strength * 1.5 + level;
            brute: when strength >= 35 && intelligence < 20 => multiplier 1.6;
            last_stand: when health <= 25% && (mana <= 10% || enemies >= 3) => multiplier LAST_STAND, flat 50;
            apply sword_mastery(sword);
            modifiable(tags);
        }

        pub fn spell(&self) -> i32 {
            require class == Mage;
            base intelligence * 2;
            every 20 of intelligence => add_percent 8%;
        }
    }

    #[derive(Clone)]
    pub struct Monster {
        pub armor: i32 in 0..=500,
        pub fire_resistance: Decimal in 0..=75%,
    }

    /// One blow of each kind. A hit always does some harm.
    pub fn hit(attacker: &Hero, defender: &Monster, enemies: i32, tags: Tags) -> i32 {
        base attacker.melee(enemies, tags) * ratio(100, 100 + defender.armor);
        flat attacker.spell * (1 - defender.fire_resistance);
        round nearest;
        clamp 1..;
    }
}
