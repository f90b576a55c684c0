//! The workloads as statblock rules.

use statblock::prelude::*;

/// The damage rule, on a sheet with these fields. Then come its way to say "a quarter", any parameter,
/// and any further statements.
macro_rules! damage {
    (
        $(#[$attribute:meta])* $sheet:ident { $($fields:tt)* } [$($quarter:tt)*]
        $(use $import:ident ($($parameter:tt)*))? $(; $($statements:tt)*)?
    ) => {
        stat! {
            $(use $import;)?

            $(#[$attribute])*
            pub struct $sheet { $($fields)* }

            impl $sheet {
                pub fn damage(&self $(, $($parameter)*)?) -> i32 {
                    base strength * 1.5 + level * 2;
                    every 5 of strength => flat 10;
                    when sword >= 25 => add_percent 15%;
                    when health <= $($quarter)* => add_percent 25%;
                    when level >= 20 => multiplier 1.5;
                    when strength >= 35 && intelligence < 20 => multiplier 1.6;
                    when level >= 60 => post_flat 50;
                    clamp 0..=9999;
                    $($($statements)*)?
                }
            }
        }
    };
}

damage! {
    #[derive(Clone, Copy)]
    Fighter {
        pub strength: i32 in 1..=70,
        pub level: i32 in 1..=80,
        pub sword: i32 in 0..=50,
        pub intelligence: i32 in 1..=40,
        pub max_health: i32 in 50..=1000,
        pub health: i32 in 0..=max_health,
    }
    [25%]
}

damage! {
    #[derive(Clone, Copy)]
    UnrangedFighter {
        pub strength: i32, pub level: i32, pub sword: i32,
        pub intelligence: i32, pub max_health: i32, pub health: i32,
    }
    [25% of max_health]
}

damage! {
    #[derive(Clone)]
    Buffed {
        pub strength: i32 in 1..=70,
        pub level: i32 in 1..=80,
        pub sword: i32 in 0..=50,
        pub intelligence: i32 in 1..=40,
        pub max_health: i32 in 50..=1000,
        pub health: i32 in 0..=max_health,
        pub modifiers: Modifiers<BuffedGroup, 33>,
    }
    [25%];
    modifiable;
}

stat! {
    pub enum Weapon { Sword, Bow }

    #[derive(Default)]
    pub struct Army { pub upgrades: Modifiers<ArmyGroup, 8> }
    impl Army { group damage: Decimal = steps; }
}

damage! {
    #[derive(Default)]
    Tagged {
        pub strength: i32 in 1..=70,
        pub level: i32 in 1..=80,
        pub sword: i32 in 0..=50,
        pub intelligence: i32 in 1..=40,
        pub max_health: i32 in 50..=1000,
        pub health: i32 in 0..=max_health,
        pub modifiers: Modifiers<TaggedGroup, 33>,
    }
    [25%] use Weapon (weapon: Weapon);
    modifiable(weapon);
}

damage! {
    #[derive(Default)]
    Led {
        pub strength: i32 in 1..=70,
        pub level: i32 in 1..=80,
        pub sword: i32 in 0..=50,
        pub intelligence: i32 in 1..=40,
        pub max_health: i32 in 50..=1000,
        pub health: i32 in 0..=max_health,
        pub modifiers: Modifiers<LedGroup, 33>,
    }
    [25%] use Army (army: &Army);
    modifiable(army);
}

/// The ten stats, on a sheet with these fields.
macro_rules! sheet {
    ($sheet:ident { $($fields:tt)* }) => {
        stat! {
            use band;

            #[derive(Clone, Copy)]
            pub struct $sheet { $($fields)* }

            impl $sheet {
                pub fn stamina(&self) -> i32 = ko / 10 + st / 20;
                pub fn harm(&self) -> i32 = st / 20 + gs / 30 - 3;
                pub fn attack(&self) -> i32 = band(gs);
                pub fn guard(&self) -> i32 = band(gw);
                pub fn spell(&self) -> i32 = band(zt);
                pub fn rank(&self) -> i32 = start_plus_div_step(level, 4, 3);
                pub fn tier(&self) -> i32 = custom(level, [5 => 1, 10 => 2, 13 => 4, 18 => 6]);
                pub fn points(&self) -> i32 = stamina * rank + level * 3 + ko / 4;
                pub fn brawl(&self) -> i32 = (st + gw) / 20 + attack + tier;
                pub fn power(&self) -> i32 = (harm + brawl) * points / 7 + (guard + spell) * rank + iq / 25;
            }
        }
    };
}

sheet! {
    Character {
        pub st: i32 in 1..=100,
        pub gs: i32 in 1..=100,
        pub gw: i32 in 1..=100,
        pub ko: i32 in 1..=100,
        pub iq: i32 in 1..=100,
        pub zt: i32 in 1..=100,
        pub level: i32 in 1..=30,
    }
}

sheet! {
    UnrangedCharacter { pub st: i32, pub gs: i32, pub gw: i32, pub ko: i32, pub iq: i32, pub zt: i32, pub level: i32 }
}

stat! {
    pub fn payout(base: f64, g1: f64, g2: f64) -> f64 = "base * 4 + (g1 * g2)";

    fn band(x: i32) -> i32 = custom(x, [5 => -2, 20 => -1, 80 => 0, 95 => 1, 100 => 2]);
}

// A division by a variable, and a float pipeline.
stat! {
    #[derive(Clone, Copy)]
    pub struct Duellist {
        pub hit: i32 in 0..=5000,
        pub armor: i32 in 0..=800,
        pub resistance: i32 in -50..=100,
        pub level: i32 in 1..=60,
    }

    impl Duellist {
        pub fn wound(&self) -> i32 {
            base hit * ratio(100, 100 + armor);
            sub_percent min(resistance, 75) * 1%;
            first {
                when level >= 50 => post_flat -30;
                when level >= 25 => post_flat -12;
                when level >= 10 => post_flat -4;
            }
            clamp 1..;
        }
    }

    pub fn pace(speed: f32, load: i32 in 0..=200, is_hasted: bool) -> f32 {
        base speed;
        when load > 120 => sub_percent 30%;
        when load < 40 => add_percent 10%;
        when is_hasted => multiplier 1.5;
        clamp 1..=12;
    }
}

// Two rules that the compiler was not tuned on.
stat! {
    #[derive(Clone, Copy)]
    pub struct Customer {
        pub list_price: i32 in 1..=50_000,
        pub standing: i32 in -100..=100,
        pub quantity: i32 in 1..=99,
        pub charm: i32 in 1..=30,
    }

    impl Customer {
        pub fn price(&self) -> i32 {
            base list_price;
            sub_percent thresholds(quantity, [10 => 5%, 50 => 12%]);
            every 4 of charm above 10 up_to 3 times => sub_percent 2%;
            when standing < 0 => multiplier 1.25;
            when standing >= 75 => multiplier 0.9;
            clamp 1..;
        }
    }

    #[derive(Clone, Copy)]
    pub struct Archer {
        pub aim: i32 in 0..=100,
        pub distance: i32 in 0..=120,
        pub cover: i32 in 0..=3,
        pub fatigue: i32 in 0..=10,
    }

    impl Archer {
        fn falloff(&self) -> i32 = match distance { ..=15 => 0, 16..=60 => (distance - 15) / 3, _ => distance - 45 };
        pub fn chance(&self) -> i32 = clamp(40 + aim * 3 / 5 - falloff - lookup(cover, [0, 10, 25, 60]), 5, 95);
        pub fn critical(&self) -> i32 = if fatigue > 6 { 0 } else { chance * (10 - fatigue) / 40 };
    }
}
