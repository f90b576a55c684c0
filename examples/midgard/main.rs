//! Stored and derived values: a character gains a grade, learns skills, is saved, and is loaded again.
//! Then another is rolled up.

mod character;
mod creation;
mod skills;

use std::error::Error;

use character::{Character, Class, Race};
use skills::{Adventurer, Skill};
use statblock::{Sheet, Uniform};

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

fn show_skills(adventurer: &Adventurer) {
    println!("Skills, for {} points", adventurer.points_spent());
    for (skill, learned) in adventurer.learned.iter() {
        let (value, grade) = (adventurer.value(skill), adventurer.grade(skill));
        println!("  {skill:<17} {}, learned {learned:>2}: {value:+3} {grade}", skill.attribute());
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

    let mut adventurer = Adventurer { character: promoted, ..Adventurer::default() };
    adventurer.learned[Skill::Klettern] = 15;
    adventurer.learned[Skill::SchlösserÖffnen] = 10;
    show_skills(&adventurer);

    let path = std::env::temp_dir().join(format!("midgard-{}.json", std::process::id()));
    std::fs::write(&path, serde_json::to_string(&adventurer)?)?;
    let saved = std::fs::read_to_string(&path)?;
    std::fs::remove_file(&path)?;
    println!("\nThe save holds no bonus:\n{saved}\n");

    let loaded: Adventurer = serde_json::from_str(&saved)?;
    loaded.check()?;
    loaded.character.check()?;
    assert_eq!(loaded.derived(), adventurer.derived());
    println!("Loaded, with every bonus worked out again:");
    show(&loaded.character);

    let mut generator = fastrand::Rng::with_seed(1981);
    println!("\nRolling up an elf:");
    show(&creation::roll_up(&mut Uniform::new(|| generator.u64(..)), Race::Elf, Class::Caster)?);
    Ok(())
}
