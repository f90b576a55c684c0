//! Tuning from text, which needs no files and no threads.

use statblock::tuning::{load_bytes, load_str};

statblock::stat! {
    tunable EDGE: statblock::Decimal in 1..=5 = 1.5;
    table Gear { tunable damage: i32 in 1..=999 } = csv("../downstream/gear.csv", key: "id");

    fn hit(gear: Gear) -> i32 = gear.damage * EDGE;
}

/// Stops if a change is not followed, or if a bad one is.
pub fn follow() {
    assert_eq!(hit(Gear::Maul), 180);
    load_str("EDGE = 2").unwrap();
    load_bytes("gear.csv", "id,damage\ndagger,4\nmaul,100\n").unwrap();
    assert_eq!(hit(Gear::Maul), 200);
    load_bytes("balance.toml", "EDGE = 3\n").unwrap();
    assert_eq!(load_bytes("balance.toml", "EDGE = 9\n").unwrap_err().line(), Some(1));
    assert_eq!(hit(Gear::Maul), 300);
}
