use serde_json::{Value, json};

use crate::client::{ask, post};

fn all<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[test]
fn each_subject_lists_its_inputs() {
    let subjects = ask("subjects", json!({}));
    assert_eq!(all(&subjects, "name"), ["Hero", "duel", "sly", "risky", "xp", "taxed"]);
    assert_eq!(
        all(&subjects[0]["inputs"], "key"),
        ["level", "class", "runes[0]", "runes[1]", "focus", "health", "with.tags"]
    );
    assert_eq!(all(&subjects[1]["holders"], "key"), ["a", "b"]);
    assert_eq!(subjects[0]["outputs"][2]["problem"], "give the workbench a `Foe` with `.sheet(…)`");
}

#[test]
fn values_follow_the_build() {
    let torch = json!({ "group": "damage.add_percent", "amount": "20%", "tags": ["fire"], "source": "torch" });
    let build = json!({ "values": { "level": "20", "class": "Mage", "with.tags": "fire, melee" }, "modifiers": { "": [torch] } });
    let answers =
        ask("values", json!({ "subject": "Hero", "stat": "damage", "builds": [{}, build] }));
    assert_eq!(answers[0]["values"], json!(["285", "1100", null]));
    // (100 + 50) × (1 + 20% − 50%) + 2000
    assert_eq!(answers[1]["values"], json!(["450", "2105", null]));
    assert!(all(&answers[1]["lines"], "text").contains(&"torch"));
    assert_eq!(answers[1]["ends"][5], json!([0.0, 450.0]));

    let duel =
        ask("values", json!({ "subject": "duel", "builds": [{ "values": { "b.level": "1" } }] }));
    assert_eq!(duel[0]["values"], json!(["270"]));
}

#[test]
fn thresholds_are_found_along_every_input() {
    let found = ask("thresholds", json!({ "subject": "Hero", "stat": "damage", "builds": [{}] }));
    let row = |each: &Value| {
        let points: Vec<_> = all(&each["points"], "input")
            .into_iter()
            .zip(all(&each["points"], "value"))
            .map(|(x, y)| format!("{x}:{y}"))
            .collect();
        format!(
            "{} {} {}",
            each["label"].as_str().unwrap(),
            each["input"].as_str().unwrap(),
            points.join(" ")
        )
    };
    let expected = [
        // At level 20 the maximum is 450, and 100 is under a quarter of that.
        " level 19:1100 20:2150 21:2150",
        "desperate level 19:1100 20:2150 21:2150",
        "veteran level 19:1100 20:2150 21:2150",
        "unlucky runes[1] 76:1100 77:1099 78:1100",
        "focused focus 0.3337:1100 0.333701:1107 0.333702:1107",
        "desperate health 70:1150 71:1150 72:1100",
    ];
    assert_eq!(found.as_array().unwrap().iter().map(row).collect::<Vec<_>>(), expected);
}

#[test]
fn a_sweep_has_each_build_and_its_marks() {
    let sweep = ask(
        "sweep",
        json!({ "subject": "Hero", "stat": "max_health", "input": "level", "builds": [{}, {}] }),
    );
    let expected: Vec<String> = (1..=60)
        .map(|level| if level < 20 { level * 15 } else { level * 45 / 2 }.to_string())
        .collect();
    assert_eq!(all(&sweep["points"][1], "value"), expected);
    assert_eq!((&sweep["marks"][0][0]["row"], &sweep["is_complete"]), (&json!(19), &json!(true)));
}

#[test]
fn a_table_is_exported_and_text_stays_text() {
    let csv = |subject: &str, input: &str| {
        post("csv", &json!({ "subject": subject, "stat": subject, "input": input, "builds": [{}] }))
            .1
    };
    assert_eq!(csv("xp", "level"), "\u{feff}level,xp,breakpoints\n1,0,\n2,1000,\n3,3000,\n");
    assert_eq!(csv("sly", "kind"), "\u{feff}kind,sly,breakpoints\n\"'=SUM(1, \"\"2\"\")\",-5,\n");
}

#[test]
fn a_bad_build_is_refused_with_its_cause() {
    let flat = json!({ "group": "damage.flat", "amount": 1 });
    let cases = [
        (json!({ "values": { "level": "1.5" } }), "level: 1.5 is not a whole number"),
        (json!({ "values": { "level": "many" } }), "level: \"many\" is not a number"),
        (json!({ "values": { "runes[0]": "256" } }), "runes[0]: 256 does not fit in its type"),
        (json!({ "values": { "class": "Bard" } }), "class: \"Bard\" is not one of its choices"),
        (json!({ "values": { "mana": "1" } }), "`Hero` has no input named \"mana\""),
        (json!({ "modifiers": { "": [{ "group": "damage.flot", "amount": 1 }] } }), "flat"),
        (json!({ "modifiers": { "": [flat, flat, flat] } }), "room"),
        (json!({ "modifiers": { "foe": [] } }), "`Hero` has no sheet named \"foe\""),
    ];
    for (build, cause) in cases {
        let (status, message) = post("values", &json!({ "subject": "Hero", "builds": [build] }));
        assert!(status == 400 && message.contains(cause), "{status} {message}");
    }
}

#[test]
fn tunables_are_loaded_changed_and_saved() {
    let (_turn, path) = (crate::TUNING.lock(), crate::FOLDER.path().join("balance.toml"));
    let taxed =
        || ask("values", json!({ "subject": "taxed", "builds": [{}] }))[0]["values"][0].clone();
    let write_and_wait = |text: &str, is_done: &dyn Fn() -> bool| {
        std::fs::write(&path, text).unwrap();
        assert!(
            (0..600)
                .inspect(|_| std::thread::sleep(std::time::Duration::from_millis(50)))
                .any(|_| is_done()),
            "{text}"
        );
    };
    write_and_wait("TAX = 7 # Too much.\n", &|| !ask("tunables", json!({}))["problem"].is_null());
    assert!(post("tunables", &json!({ "save": true })).1.starts_with("mend the file first"));
    write_and_wait("TAX = 0.2 # A fifth.\n", &|| {
        taxed() == "120" && ask("tunables", json!({}))["problem"].is_null()
    });

    assert_eq!(
        post("tunables", &json!({ "set": ["TAX", "2"] })),
        (400, "2 is outside the range of `TAX`, which is `0..=1`".into())
    );
    let answer = ask("tunables", json!({ "set": ["TAX", "0.25"], "save": true }));
    assert_eq!((all(&answer["inputs"], "start"), taxed()), (vec!["0.25"], "125".into()));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "TAX = 0.25 # A fifth.\n");
}
