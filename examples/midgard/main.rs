//! Stored and derived values: a character gains a grade, is saved, and is loaded again.

mod character;

use std::error::Error;

use character::{Character, Class, Race};
use statblock::Sheet;

fn show(character: &Character) {
    let stats = character.derived();
    println!("{:?} {:?}, grade {}", character.race, character.class, character.grade);
    println!(
        "  Ausdauer {:+}, Schaden {:+}, Angriff {:+}, Raufen {}",
        stats.ausdauer_bonus, stats.schaden_bonus, stats.angriff_bonus, character.raufen
    );
    for (name, base, bonus, total) in [
        ("Abwehr", character.abwehr_base, stats.abwehr_bonus, stats.abwehr),
        ("Zaubern", character.zaubern_base, stats.zauber_bonus, stats.zaubern),
        ("Resistenz Körper", character.körper_base, stats.körper_bonus, stats.resistenz_körper),
        ("Resistenz Geist", character.geist_base, stats.geist_bonus, stats.resistenz_geist),
    ] {
        println!("  {name:<17} {base} {bonus:+} = {total}");
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let novice = Character {
        name: "the dwarf".into(),
        race: Race::Zwerg,
        class: Class::Fighter,
        st: 85,
        gs: 45,
        gw: 50,
        ko: 90,
        r#in: 40,
        zt: 20,
        ..Character::default()
    }
    .at_grade(1);
    show(&novice);

    let promoted = novice.at_grade(2);
    show(&promoted);

    let path = std::env::temp_dir().join(format!("midgard-{}.json", std::process::id()));
    std::fs::write(&path, serde_json::to_string(&promoted)?)?;
    let saved = std::fs::read_to_string(&path)?;
    std::fs::remove_file(&path)?;
    println!("\nThe save holds no bonus:\n{saved}\n");

    let loaded: Character = serde_json::from_str(&saved)?;
    loaded.check()?;
    assert_eq!(loaded.derived(), promoted.derived());
    println!("Loaded, with every bonus worked out again:");
    show(&loaded);
    Ok(())
}
