//! Rules that are compiled from the published files themselves, in crates of their own.

use std::fs;

use crate::scratch::Workspace;

/// What the game prints, if the tables are at hand.
fn play(name: &str, source: &str, files: &[&str]) -> Option<String> {
    let (tables, workspace) = (crate::tables(name)?, Workspace::new(name, ""));
    let manifest = concat!(
        "csv = '1'\nstatblock-formula.path = '",
        env!("CARGO_MANIFEST_DIR"),
        "/runtime/formula'"
    );
    workspace.add_crate(name, manifest, "main.rs", &format!("#![deny(warnings)]\n{source}"));
    for file in files {
        workspace.write(
            &format!("crates/{name}/{file}"),
            &fs::read_to_string(tables.join(file)).unwrap(),
        );
    }
    Some(workspace.run(name))
}

#[test]
fn pokemon_damage() {
    let files = [
        "pokeapi/damage_cases.csv",
        "pokeapi/move_damage_classes.csv",
        "pokeapi/moves.csv",
        "pokeapi/natures.csv",
        "pokeapi/pokemon.csv",
        "pokeapi/pokemon_stats.csv",
        "pokeapi/pokemon_types.csv",
        "pokeapi/stats.csv",
        "pokeapi/type_efficacy.csv",
        "pokeapi/types.csv",
    ];
    if let Some(agreed) = play("pokemon", include_str!("games/pokemon.rs"), &files) {
        assert_eq!(agreed.trim().parse(), Ok(100 * (16 + 1)));
    }
}

#[test]
fn monsters_as_a_table() {
    if let Some(printed) =
        play("monsters", include_str!("games/monsters.rs"), &["dnd5e_monsters.csv"])
    {
        assert_eq!(printed, "334 monsters\ncult-fanatic hit_points\n");
    }
}
