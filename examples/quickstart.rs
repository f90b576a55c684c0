use statblock::prelude::*;

stat! {
    #![strict]
    use tiers;

    pub enum Element { Physical, Fire }

    pub table Weapon {
        pub name: &'static str,
        pub damage: i32,
        pub element: Element,
        pub fn bonus(strength: i32) -> i32,
    } = csv("examples/weapons.csv", key: "id");

    pub struct Hero {
        pub level: i32 in 1..=100 = 1,
        pub strength: i32 in 0..=200 = 10,
        pub weapon: Weapon = FlameSword,
        pub health: i32 in 0..=max_health = max_health,
    }

    impl Hero {
        pub fn max_health(&self) -> i32 = "Level × 15 + Strength / 2";

        pub fn damage(&self) -> i32 {
            base weapon.damage + weapon.bonus(strength);
            every 5 of strength => flat 10;
            when health <= 25% && weapon.element == Fire => add_percent 15%;
            apply tiers(level);
        }
    }
}

breakpoint! {
    pub fn tiers(level: i32) {
        veteran: when level >= 20 => multiplier 1.25;
        legend:  when level >= 60 => multiplier 2.2, post_flat 200;
    }
}

progression! {
    pub const fn xp_for(level: i32 in 1..=100) -> i32 = 50 * (level - 1) ^ 2;
}

fn main() {
    let level = xp_for::last_within(19_000).unwrap(); // 20
    let hero = Hero { level, health: 70, ..Hero::default() };
    println!("{}, health {} of {}", hero.weapon.name(), hero.health, hero.max_health()); // 70 of 305
    println!("damage {}", hero.damage()); // (12 + 16 + 20) × 1.15 × 1.25 is exactly 69
    println!("\n{}", hero.explain(HeroStat::Damage));
}
