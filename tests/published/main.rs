//! Rules against every cell of tables that games have published.
//!
//! `STATBLOCK_TABLES` names the folder of CSV files, which are not ours to distribute. They come from
//! 5e-bits/5e-database, veekun/pokedex, PokeAPI/pokeapi, @smogon/calc, the `oldschool` crate and RuneLite.

mod games;
mod rules;
#[path = "../crates/scratch.rs"]
mod scratch;

use std::collections::HashMap;
use std::fmt::{Debug, Display};
use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use rules::*;
use statblock::Decimal;

struct Row(HashMap<String, String>);

impl Row {
    fn get<T: FromStr<Err: Debug>>(&self, column: &str) -> T {
        self.0[column].parse().unwrap()
    }
}

/// The folder of tables, unless this test is to be skipped.
fn tables(test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("STATBLOCK_TABLES");
    if folder.is_none() {
        let is_required = std::env::var_os("STATBLOCK_REQUIRE_TABLES").is_some();
        assert!(!is_required, "STATBLOCK_REQUIRE_TABLES is set, but STATBLOCK_TABLES is not");
        // The test harness would swallow `eprintln!`.
        let notice = format!("skipped {test}: STATBLOCK_TABLES is not set\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    folder.map(PathBuf::from)
}

/// Checks the cells that `worked_out` gives for each row, and that these alone differ from the file's.
fn check(
    file: &str,
    cells: usize,
    known_errors: &[&str],
    worked_out: impl Fn(&Row) -> Vec<(String, Decimal)>,
) {
    let Some(folder) = tables(file) else { return };
    let mut reader = csv::Reader::from_path(folder.join(file)).unwrap();
    let key = reader.headers().unwrap()[0].to_owned();
    let (mut checked, mut different) = (0, Vec::new());
    for row in reader.deserialize().map(|row| Row(row.unwrap())) {
        for (column, ours) in worked_out(&row) {
            checked += 1;
            if ours != row.get(&column) {
                different.push(format!("{} {column}", row.0[&key]));
            }
        }
    }
    assert_eq!(different, known_errors);
    assert_eq!(checked, cells);
}

fn cell(column: impl Display, value: impl Into<Decimal>) -> (String, Decimal) {
    (column.to_string(), value.into())
}

#[test]
fn class_levels() {
    check("dnd5e_class_levels.csv", 20 * 13, &[], |row| {
        let level = row.get("level");
        vec![
            cell("prof_bonus", proficiency(level)),
            cell("sneak_attack_dice", half_level(level)),
            cell("ki_points", points(level)),
            cell("martial_arts_die", martial_die(level)),
            cell("unarmored_movement", movement(level)),
            cell("rage_count", rages(level)),
            cell("rage_damage", rage_damage(level)),
            cell("brutal_critical_dice", brutal_dice(level)),
            cell("bardic_die", bardic_die(level)),
            cell("sorcery_points", points(level)),
            cell("arcane_recovery", half_level(level)),
            cell("fighter_extra_attacks", extra_attacks(level)),
            cell("destroy_undead_cr", destroy_undead(level)),
        ]
    });
}

#[test]
fn spell_slots() {
    check("dnd5e_spell_slots.csv", 160 * 9, &[], |row| {
        let caster = match row.0["class"].as_str() {
            "paladin" | "ranger" => Caster::Half,
            "warlock" => Caster::Pact,
            _ => Caster::Full,
        };
        (1..=9)
            .map(|slot| cell(format!("slots_{slot}"), slots(caster, row.get("level"), slot)))
            .collect()
    });
}

#[test]
fn monsters() {
    let errors_of_the_source = [
        "black-bear passive_perception",
        "blink-dog passive_perception",
        "cult-fanatic hit_points",
        "half-red-dragon-veteran passive_perception",
        "spider passive_perception",
        "swarm-of-ravens passive_perception",
    ];
    check("dnd5e_monsters.csv", 334 * 3, &errors_of_the_source, |row| {
        let skill = row.0["perception_skill"].parse().ok();
        let monster = Monster {
            challenge: row.get("cr"),
            hit_dice: row.get("hit_dice"),
            hit_die: row.get("hit_die"),
            constitution: row.get("con"),
            wisdom: row.get("wis"),
            has_skill: skill.is_some(),
            perception: skill.unwrap_or(0),
        };
        vec![
            cell("prof_bonus", monster.proficiency_bonus()),
            cell("hit_points", monster.hit_points()),
            cell("passive_perception", monster.passive_perception()),
        ]
    });
}

#[test]
fn monster_saves() {
    check("dnd5e_monster_saves.csv", 321, &[], |row| {
        vec![cell("save", save(row.get("score"), row.get("cr")))]
    });
}

#[test]
fn pokemon_experience() {
    check("pokemon_experience.csv", 600, &[], |row| {
        let curve = match row.0["curve"].as_str() {
            "slow" => slow,
            "medium" => medium,
            "fast" => fast,
            "medium-slow" => medium_slow,
            "slow-then-very-fast" => erratic,
            _ => fluctuating,
        };
        vec![cell("experience", curve(row.get("level")))]
    });
}

#[test]
fn runescape_experience() {
    check("osrs_xp.csv", 100, &[], |row| vec![cell("xp", runescape(row.get("level")))]);
}
