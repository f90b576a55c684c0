//! The layouts that real games' files have.

use statblock::{Key, prelude::*};

use crate::dec;

stat! {
    pub fn typed(level: i32) -> i32 = thresholds(level, csv("tests/data/files/typed.csv", key: "level", value: "xp"));
    pub fn commented(level: i32) -> i32 = thresholds(level, csv("tests/data/files/sections.csv", key: "level", value: "xp", comment: "#"));
    pub fn skipping(level: i32) -> i32 = lookup(level - 1, csv("tests/data/files/max_level.csv", value: "XP", skip_rows: ["MaxLvl"]));
    pub fn across(level: Decimal) -> i32 = interpolate(level, csv("tests/data/files/curves.csv", key: "---", value: "Health", transposed: true));
    pub fn headless(level: i32 in 1..=2) -> Decimal = csv("tests/data/files/headless.csv", key: "level", value: "xp", columns: ["level", "xp"]);

    pub table Weapon { pub xp: i32 } = csv("tests/data/files/sections.csv", key: "name", comment: "#");
    pub table Level { pub damage: i32 } = csv("tests/data/files/curves.csv", key: "---", transposed: true);
    pub table Attribute { pub name: &'static str } = csv("tests/data/files/attributes.csv", key: "key");
    pub table Channel { pub users: i32 } = csv("tests/data/files/channels.csv", key: "name", comment: "");
}

#[test]
fn curves_take_every_layout() {
    assert_eq!(
        ([1, 2].map(typed), [1, 2, 3].map(commented), [1, 2].map(skipping)),
        ([100, 250], [5, 5, 7], [0, 500])
    );
    assert_eq!((across(dec("2.5")), headless(1), headless(2)), (187, dec("100"), dec("250.5")));
}

#[test]
fn so_do_tables() {
    assert_eq!(Weapon::ALL, [Weapon::Axe, Weapon::Bow]);
    assert_eq!((Weapon::Bow.xp(), Level::_3.damage()), (7, 40));
}

#[test]
fn data_that_looks_like_a_layout_is_kept() {
    assert_eq!((Attribute::Int.name(), Attribute::Str.name()), ("Int", "Strength"));
    assert_eq!((Channel::Trade.users(), Channel::Trade.key()), (40, "#trade"));
}

#[test]
fn the_items_of_lists_show_the_decimal_mark() {
    stat! {
        table Points { shares: &'static [Decimal] } = csv("tests/data/files/ranks.tsv", key: "key");
        table Commas { #[split = "|"] shares: &'static [Decimal] } = csv("tests/data/files/ranks.csv", key: "key");
    }
    let expected = [&[dec("1.5"), dec("0.25")][..], &[dec("6.71")]];
    assert_eq!([Points::Low.shares(), Points::High.shares()], expected);
    assert_eq!([Commas::Low.shares(), Commas::High.shares()], expected);
}

#[test]
fn a_row_of_types_is_told_from_data_where_every_column_is_text() {
    stat! {
        table Ability { short: &'static str } = csv("tests/data/files/abbreviations.csv", key: "id");
        table Potion { name: &'static str } = csv("tests/data/files/potions.csv", key: "id");
    }
    assert_eq!(
        Ability::ALL.iter().map(|row| row.short()).collect::<Vec<_>>(),
        ["STR", "DEX", "INT"]
    );
    assert_eq!(Potion::ALL.iter().map(|row| row.name()).collect::<Vec<_>>(), ["Potion"]);
}

#[test]
fn a_number_in_a_formula_column_has_the_file_s_decimal_mark() {
    stat! {
        table Wand { damage: Decimal, fn price() -> Decimal } = csv("tests/data/files/wands.csv", key: "id");
    }
    assert_eq!(
        [Wand::Oak, Wand::Ash, Wand::Yew, Wand::Elm].map(Wand::price),
        ["1500", "0.25", "4.5", "2.5"].map(dec)
    );
}
