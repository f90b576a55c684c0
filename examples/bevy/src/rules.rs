//! The game's rules. A sheet is a plain struct, so it derives `Component`.

use bevy_ecs::prelude::*;
use statblock::prelude::*;

breakpoint! {
    pub fn ranks(level: i32) {
        veteran: when level >= 10 => multiplier 1.25;
        champion: when level >= 20 => post_flat 10;
    }
}

stat! {
    use ranks;

    tunable HALVING_ARMOR: i32 in 1..=1000 = 100;

    pub table Weapon {
        tunable damage: i32 in 1..=999,
        /// The ticks from one blow to the next.
        tunable delay: u32 in 1..=64,
    } = csv("assets/weapons.csv", key: "id", default: "sword");

    #[derive(Component)]
    pub struct Soldier {
        pub level: i32 in 1..=30 = 1,
        pub weapon: Weapon,
        pub health: i32 in 0..=max_health = max_health,
        pub modifiers: Modifiers<SoldierGroup, 8>,
    }

    impl Soldier {
        pub fn max_health(&self) -> i32 { base 80 + level * 20; modifiable; }
        pub fn attack(&self) -> i32 { base weapon.damage + level; apply ranks(level); modifiable; }
        pub fn armor(&self) -> i32 { base level; modifiable; }
        pub fn delay(&self) -> u32 = weapon.delay;
    }

    pub fn mitigated(hit: i32, armor: i32 in 0..) -> i32 =
        hit * ratio(HALVING_ARMOR, HALVING_ARMOR + armor);
}
