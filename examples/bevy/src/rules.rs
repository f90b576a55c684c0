//! The game's rules. A sheet is a plain struct, so it derives `Component` or `Resource`.

use bevy_ecs::prelude::*;
use statblock::prelude::*;

breakpoint! {
    pub fn ranks(level: i32) {
        veteran: when level >= 10 => multiplier 1.25;
        champion: when level >= 20 => post_flat 50;
    }
}

stat! {
    use ranks;

    /// Upgrades that every soldier shares.
    #[derive(Resource, Default)]
    pub struct Army {
        pub upgrades: Modifiers<ArmyGroup, 16>,
    }

    impl Army {
        group attack: Decimal = steps;
    }

    #[derive(Component)]
    pub struct Soldier {
        pub level: i32 in 1..=30 = 1,
        pub buffs: Modifiers<SoldierGroup, 8>,
    }

    impl Soldier {
        pub fn max_health(&self) -> i32 { base 80 + level * 20; modifiable; }

        pub fn attack(&self, army: &Army) -> i32 {
            base 10 + level * 3;
            apply ranks(level);
            modifiable(army);
        }
    }
}
