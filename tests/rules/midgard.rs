//! Midgard's derived values, with the figures of the bamort character manager.

#[path = "../../examples/midgard/character.rs"]
mod character;

use character::{Character, Class, Race, attribute_bonus, defence_at, zaubern_at};
use statblock::prelude::*;

use crate::table;

fn character(race: Race, class: Class, [st, gs, gw, ko, r#in, zt]: [i32; 6]) -> Character {
    Character { race, class, st, gs, gw, ko, r#in, zt, ..Character::default() }.at_grade(1)
}

#[test]
fn three_characters() {
    for (race, class, attributes, bonuses, raufen) in [
        (Race::Mensch, Class::Fighter, [70, 60, 65, 75, 50, 30], [10, 2, 0, 0, 0, 1, 0], 6),
        (Race::Elf, Class::Caster, [45, 70, 80, 60, 90, 85], [8, 1, 0, 0, 1, 4, 4], 6),
        (Race::Zwerg, Class::Fighter, [85, 45, 50, 90, 40, 20], [13, 2, 0, 0, -1, 4, 3], 7),
    ] {
        let character = character(race, class, attributes);
        let d = character.derived();
        let found = [
            d.ausdauer_bonus,
            d.schaden_bonus,
            d.angriff_bonus,
            d.abwehr_bonus,
            d.zauber_bonus,
            d.körper_bonus,
            d.geist_bonus,
        ];
        assert_eq!((found, character.raufen), (bonuses, raufen), "{race:?}");
    }
}

#[test]
fn small_folk_resist_best() {
    for race in [Race::Gnom, Race::Halbling] {
        let character = character(race, Class::Fighter, [1; 6]);
        assert_eq!((character.körper_bonus(), character.geist_bonus()), (5, 4));
    }
}

#[test]
fn totals_rise_with_the_grade() {
    for (grade, totals) in [
        (1, [11, 12, 11, 11]),
        (5, [13, 14, 13, 13]),
        (10, [14, 15, 14, 16]),
        (20, [16, 17, 16, 18]),
    ] {
        let c = Character::default().at_grade(grade);
        assert_eq!(
            [c.abwehr(), c.resistenz_körper(), c.resistenz_geist(), c.zaubern()],
            totals,
            "{grade}"
        );
    }
}

#[test]
fn tables_change_at_their_keys() {
    table!(attribute_bonus: 1 => -2; 5 => -2; 6 => -1; 20 => -1; 21 => 0; 80 => 0; 81 => 1; 95 => 1; 96 => 2; 100 => 2);
    let defence: (fn(i32) -> i32, _) = (defence_at, [2, 5, 10, 15, 20, 25, 30]);
    for (rule, grades) in [defence, (zaubern_at, [2, 4, 6, 8, 10, 15, 20])] {
        for (grade, value) in grades.into_iter().zip(12..) {
            assert_eq!((rule(grade - 1), rule(grade)), (value - 1, value));
        }
    }
}

#[test]
fn the_second_attribute_table() {
    stat! {
        fn bonus(score: i32) -> i32 = custom(score, [5 => -5, 20 => -1, 40 => 0, 60 => 1, 80 => 2, 95 => 3, 100 => 4]);
        struct Fighter { st: i32, gs: i32, gw: i32, ko: i32, r#in: i32, zt: i32 }
        impl Fighter {
            fn ausdauer(&self) -> i32 = ko / 10 + st / 20;
            fn schaden(&self) -> i32 = st / 20 + gs / 30 - 3;
            fn angriff(&self) -> i32 = bonus(gs);
            fn abwehr(&self) -> i32 = bonus(gw);
            fn zauber(&self) -> i32 = bonus(zt);
            fn körper(&self) -> i32 = bonus(ko) + 1;
            fn geist(&self) -> i32 = bonus(r#in);
        }
    }
    let f = Fighter { st: 85, gs: 70, gw: 65, ko: 75, r#in: 50, zt: 30 };
    assert_eq!(
        [f.ausdauer(), f.schaden(), f.angriff(), f.abwehr(), f.zauber(), f.körper(), f.geist()],
        [11, 3, 2, 2, 0, 3, 1]
    );
}

#[test]
fn a_save_holds_the_stored_values_and_nothing_else() {
    let saved = character(Race::Zwerg, Class::Fighter, [85, 45, 50, 90, 40, 20]).at_grade(5);
    let json = serde_json::to_value(&saved).unwrap();
    assert_eq!(
        json,
        serde_json::json!({
            "name": "", "race": "Zwerg", "class": "Fighter", "grade": 5,
            "st": 85, "gs": 45, "gw": 50, "ko": 90, "in": 40, "zt": 20,
            "abwehr_base": 13, "zaubern_base": 13, "raufen": 7, "körper_base": 13, "geist_base": 13,
        })
    );
    let loaded: Character = serde_json::from_value(json).unwrap();
    assert_eq!((loaded.resistenz_körper(), &loaded), (17, &saved));
}
