//! The program that opens the language reference, as written there.

use statblock::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Class { #[default] Rogue, Berserker, Mage }

progression! {
    /// One die at first level and another every second level.
    pub const fn sneak_dice(level: i32 in 1..=100) -> i32 = one_plus_div2(level);
}

breakpoint! {
    pub fn tiers(level: i32) {
        veteran: when level >= 20 => multiplier 1.25;
        legend:  when level >= 60 => multiplier 2.2, post_flat 200;
    }
}

stat! {
    use sneak_dice;
    use tiers;

    #[derive(Clone, Debug)]
    pub struct Hero {
        pub level: i32 in 1..=100 = 1,
        pub strength: i32 in 0..=200 = 10,
        pub health: i32 in 0..=max_health = max_health,
        pub class: Class,
    }

    impl Hero {
        pub fn max_health(&self) -> i32 = "Level × 15 + Strength / 2";

        pub fn damage(&self) -> i32 {
            base strength * 1.5 + sneak_dice(level);
            every 5 of strength => flat 10;
            desperate: when health <= 25% => add_percent 25%;
            when class == Class::Berserker && level >= 15 => multiplier 1.4;
            apply tiers(level);
            clamp 0..=9999;
        }
    }

    pub fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
}

#[test]
fn runs() {
    let hero = Hero { level: 20, health: 70, ..Hero::default() };
    assert_eq!(hero.damage(), 70); // (15 + 10 + 20) × 1.25 × 1.25 = 70.3125
    assert_eq!(mitigated(90, 50), 60);
}
