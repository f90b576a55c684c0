use statblock::prelude::*;

use crate::dec;

stat! {
    pub enum Type { Grass, Fire, Ice }
    pub enum Species { Bulb, Char, Ghost }
    pub enum Class { Bard, Wizard }

    pub const fn type_of(species: Species, slot: i32 in 1..=2) -> Option<Type> =
        csv("tests/data/files/types.csv", keys: ["pokemon", "slot"], value: "type");
    pub fn slot_of(species: Species, of: Type) -> i32 =
        csv("tests/data/files/types.csv", keys: ["pokemon", "type"], value: "slot", missing: -1);
    pub fn slots(class: Class, level: i32 in 1..=3) -> u8 = csv("tests/data/files/slots.csv", key: "class", empty: 0);
    pub fn gold(floor: i32, depth: u64, boss: bool) -> Decimal =
        csv("tests/data/files/drops.csv", keys: ["floor", "depth", "boss"], value: "gold", missing: floor * 0.5);
    pub fn second(generator: Generator) -> f64 = json("tests/data/files/generators.json", key: "id", value: "cost.growth");
    pub enum Generator { Mine, Bank }

    impl Class {
        pub fn spells(self, level: i32) -> Option<i32> = csv("tests/data/files/slots.csv", key: "class");
    }
}

#[test]
fn the_long_form_takes_rows_in_any_order() {
    let of = |species| [1, 2, 3].map(|slot| type_of(species, slot));
    assert_eq!(of(Species::Bulb), [Some(Type::Grass), Some(Type::Ice), Some(Type::Ice)]);
    // Its third slot is outside the range, so that row is left out.
    assert_eq!(
        (of(Species::Char), of(Species::Ghost)),
        ([Some(Type::Fire), None, None], [None; 3])
    );
    assert_eq!(
        [Type::Grass, Type::Fire, Type::Ice].map(|of| slot_of(Species::Char, of)),
        [-1, 1, 3]
    );
}

#[test]
fn in_the_wide_form_the_last_parameter_picks_the_column() {
    assert_eq!(
        [Class::Wizard, Class::Bard].map(|class| [1, 2, 3].map(|level| slots(class, level))),
        [[4, 2, 0], [3, 0, 0]]
    );
    assert_eq!(
        [0, 1, 2, 3, 4].map(|level| Class::Wizard.spells(level)),
        [None, Some(4), Some(2), None, None]
    );
}

#[test]
fn keys_may_be_far_apart() {
    assert_eq!((gold(1, 1_000_000, false), gold(-7, 3, true)), (dec("5"), dec("2.5")));
    assert_eq!(
        [gold(1, 1_000_000, true), gold(-7, 2, true), gold(i32::MIN, u64::MAX, false)],
        ["0.5", "-3.5", "-1073741824"].map(dec)
    );
    assert_eq!((second(Generator::Mine), second(Generator::Bank)), (1.07, 1.15));
}

#[test]
fn a_column_of_marks_leaves_an_empty_cell_to_missing() {
    stat! {
        fn plain(level: i32 in 1..=2) -> bool = csv("tests/data/files/marks.csv", key: "level", value: "feat");
        fn filled(level: i32) -> bool = csv("tests/data/files/marks.csv", key: "level", value: "feat", missing: true);
    }
    assert_eq!(([1, 2].map(plain), [1, 2, 3].map(filled)), ([true, false], [true; 3]));
}

#[test]
fn a_header_may_start_with_its_parameter_s_name() {
    stat! {
        fn none(level: i32, slot: i32 in 1..=2) -> Option<i32> = csv("tests/data/files/circles.csv", key: "level", missing: None);
        fn some(level: i32, slot: i32 in 1..=2) -> Option<i32> = csv("tests/data/files/circles.csv", key: "level", missing: Some(level));
    }
    assert_eq!([none(1, 1), none(1, 9), some(1, 1), some(7, 1)], [Some(4), None, Some(4), Some(7)]);
    let explanation = some::explain(7, 9).to_string();
    assert_eq!(explanation.matches("  level ").count(), 1, "{explanation}");
    assert!(explanation.contains("from 9") && explanation.contains("or else"), "{explanation}");
}

#[test]
fn a_negative_column_does_not_stand_in_for_its_opposite() {
    statblock::stat! {
        fn shift(level: i32, by: i32) -> Option<i32> = json("tests/data/files/signed.json", key: "level");
    }
    assert_eq!(
        [shift(1, -2), shift(1, 2), shift(2, -2), shift(2, 2)],
        [Some(10), Some(20), Some(30), None]
    );
}
