use statblock::prelude::*;

progression! {
    /// One die at first level, and another every second level.
    pub const fn sneak_dice(level: i32 in 0..=100) -> i32 = div_ceil(level, 2);
}

breakpoint! {
    pub fn tiers(level: i32) {
        veteran: when level >= 20 => multiplier 1.25;
        legend:  when level >= 60 => multiplier 2.2, post_flat 200;
    }
}

stat! {
    use {sneak_dice, tiers};

    pub struct Hero {
        pub level: i32 in 1..=100 = 1,
        pub strength: i32 in 0..=200 = 10,
        pub health: i32 in 0..=max_health = max_health,
    }

    impl Hero {
        pub fn max_health(&self) -> i32 = "Level × 15 + Strength / 2";

        pub fn damage(&self) -> i32 {
            base strength * 1.5 + sneak_dice(level);
            every 5 of strength => flat 10;
            when health <= 25% => add_percent 25%;
            apply tiers(level);
        }
    }
}

fn main() {
    let hero = Hero { level: 20, health: 70, ..Hero::default() };
    println!("health {} of {}", hero.health, hero.max_health()); // 70 of 305
    println!("damage {}", hero.damage()); // (15 + 10 + 20) × 1.25 × 1.25, rounded once: 70
    println!("\n{}", hero.explain(HeroStat::Damage));
}
