//! The first sheet has a title, an empty first column, an empty row, and cells that the spreadsheet computes.

use statblock::{Key, prelude::*};

use crate::dec;

stat! {
    pub table Weapon {
        pub name: &'static str,
        pub damage: i32,
        pub crit: Decimal,
        pub two_handed: bool,
        pub fn bonus(strength: i32) -> i32,
    } = xlsx("tests/data/files/armory.xlsx", sheet: "Weapons", key: "id");

    pub fn price(weapon: Weapon, tier: i32 in 1..=2) -> Decimal = xlsx("tests/data/files/armory.xlsx", sheet: "price_chart", key: "weapon");
}

#[test]
fn a_table_has_the_values_that_were_last_computed() {
    let row =
        |each: &Weapon| (each.name(), each.damage(), each.crit(), each.two_handed(), each.bonus(9));
    assert_eq!(
        Vec::from_iter(Weapon::ALL.iter().map(row)),
        [("Dägger", 4, dec("12.5%"), false, 2), ("Great axe", 12, dec("0.3"), true, 7)]
    );
}

#[test]
fn a_sheet_can_be_a_rule() {
    assert_eq!((price(Weapon::Dagger, 2), price(Weapon::GreatAxe, 1)), (dec("1500.5"), dec("30")));
}
