//! Formulas in a game's data files.

use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};
use statblock_formula::{Formula, Rules};

use crate::game::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Skill {
    power: Formula<Hero, i32>,
}

#[test]
fn a_formula_is_saved_as_its_text_in_every_format() {
    let skill = Skill { power: "{ base Level × 2; // \"twice\"\n }".parse().unwrap() };
    assert_eq!(
        serde_json::to_string(&skill).unwrap(),
        r#"{"power":"{ base Level × 2; // \"twice\"\n }"}"#
    );
    let loaded: [Skill; 5] = [
        serde_json::from_slice(&serde_json::to_vec(&skill).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&skill).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&skill).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&skill).unwrap()).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(&skill).unwrap()).unwrap(),
    ];
    assert!(loaded.iter().all(|own| *own == skill && own.power.eval(&hero()) == 40));
}

#[test]
fn a_formula_that_is_a_number_needs_no_quotes() {
    for (written, expected) in [("25", 25), ("-3", -3), ("2.5", 2), ("1e3", 1000)] {
        let table = format!("power\n{written}\n");
        let skills: [Skill; 3] = [
            serde_json::from_str(&format!("{{\"power\": {written}}}")).unwrap(),
            toml::from_str(&format!("power = {written}")).unwrap(),
            csv::Reader::from_reader(table.as_bytes()).deserialize().next().unwrap().unwrap(),
        ];
        assert_eq!(skills.map(|skill| skill.power.eval(&hero())), [expected; 3]);
    }
}

#[test]
fn a_mistake_is_the_formats_error() {
    let error = toml::from_str::<Skill>("\npower = 'levl'").unwrap_err().to_string();
    assert!(error.contains("at line 2") && error.contains("did you mean `level`?"), "{error}");
    let error = serde_json::from_str::<Skill>(r#"{"power": []}"#).unwrap_err().to_string();
    assert!(error.contains("expected the text of a formula"), "{error}");
}

#[test]
fn a_signature_and_a_library_are_seeds() {
    let json = serde_json::Deserializer::from_str;
    let signature = library().signature::<(i32, i32), i32>(["hit", "armor"]).unwrap();
    let formula = signature.deserialize(&mut json(r#""mitigated(hit, armor)""#)).unwrap();
    assert_eq!(formula.eval((90, 50)), 60);

    let text = r#""fn cap() -> i32 = CAP;""#;
    let rules = library().deserialize(&mut json(text)).unwrap();
    assert_eq!(rules.get("cap").unwrap().call(&[]).unwrap(), 75);
    assert_eq!(serde_json::to_string(&rules).unwrap(), text);
    assert!(
        serde_json::from_str::<Rules>(text).unwrap_err().to_string().contains("cannot find `CAP`")
    );
}
