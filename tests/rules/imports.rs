//! `use` and `extern`.

use statblock::prelude::*;

use crate::{dec, table};

mod bestiary {
    #[derive(Clone, Copy)]
    pub enum Kind {
        Beast,
        Undead,
    }

    statblock::stat! {
        pub struct Monster {
            pub kind: Kind,
            pub level: i32 in 1..=20,
            pub health: i32 in 0..=max_health,
        }
        impl Monster {
            fn max_health(&self) -> i32 = level * 8;
            pub fn armor(&self) -> i32 = level + 4;
            pub fn dodge(&self, against: i32) -> statblock::Decimal = ratio(level, level + max(against, 0));
        }
        pub fn smite(kind: Kind) -> i32 = if kind == Undead { 2 } else { 1 };
    }

    pub mod nested {
        statblock::progression! {
            pub(crate) fn xp(level: i32 in 1..=20) -> i32 = level * level;
            pub fn gold(level: i32 in 1..=20) -> i32 = level * 3;
        }
    }
}

use bestiary::nested::*;
use bestiary::{Kind, Monster};

stat! {
    use bestiary::{Monster, smite, nested::xp as experience};
    use gold;
    use self::declared_later;

    // An imported result keeps its range, so it is known not to be zero.
    fn share(level: i32) -> i32 = 1200 / experience(level) + 1200 / gold(level: level) + declared_later;

    fn strike(power: i32, target: &Monster) -> Decimal {
        base power * (1 - target.dodge(5)) / target.armor;
        when target.health <= 50% => multiplier 2;
        when target.kind == Undead => multiplier smite(target.kind) + smite(Beast);
    }
}

stat! { fn declared_later() -> i32 = 1; }

#[test]
fn rules_come_from_any_module_with_their_ranges() {
    table!(share: 2 => 501; 0 => 1601);
    assert_eq!(xp(3), 9);
}

#[test]
fn an_imported_sheet_keeps_its_pools_and_enums() {
    let monster = |kind, health| Monster { kind, level: 20, health };
    assert_eq!(strike(120, &monster(Kind::Beast, 81)), dec("1"));
    assert_eq!(strike(120, &monster(Kind::Beast, 80)), dec("2"));
    assert_eq!(strike(120, &monster(Kind::Undead, -5)), dec("6"));
}

#[test]
fn an_import_adds_no_name_to_the_module() {
    fn smite() -> i32 {
        9
    }
    stat! { use bestiary::smite; fn holy() -> i32 = smite(Undead); }
    assert_eq!((holy(), smite()), (2, 9));
}

#[test]
fn externs_are_held_to_their_ranges_and_run_only_where_reached() {
    mod tuning {
        pub const CAP: i32 = 500;
        pub const STEPS: [i32; 2] = [3, 4];
    }
    const BOSS: Kind = Kind::Undead;
    fn cost(level: i32) -> f64 {
        assert!(level > 0);
        f64::from(level) - 2.5
    }
    stat! {
        extern const tuning::CAP: i32 in 1..=100;
        extern const tuning::STEPS: [i32; 2];
        extern const BOSS: Kind;
        extern fn cost(level: i32) -> f64 in 0..;

        fn capped(x: i32, kind: Kind) -> i32 = x / CAP + STEPS[1] + int(kind == BOSS);
        fn wrapped(level: i32) -> f64 = cost(level);
        fn guarded(level: i32) -> f64 = if level > 0 { wrapped(level) } else { -1 };
        fn short_circuit(level: i32) -> bool = level > 0 && cost(level) > 1 || level > 1 && cost(level) > 0;
        fn required(level: i32) -> f64 { base cost(level); require level > 0; }
    }
    table!(capped: 1000, Kind::Beast => 14; 0, Kind::Undead => 5);
    table!(guarded: 0 => -1.0; 1 => 0.0; 4 => 1.5);
    table!(short_circuit: 0 => false; 3 => true);
    table!(required: 0 => 0.0; 3 => 0.5);
}
