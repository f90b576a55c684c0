//! Enums, options and keyed values, with no set-up.

use std::sync::{LazyLock, mpsc};

use serde_json::{Value, json};
use statblock::{Per, prelude::*};
use statblock_workbench::Workbench;

use crate::client::request;

stat! {
    enum Element { None, Fire }

    #[derive(Clone)]
    struct Mage {
        focus: Element = Fire,
        ring: Option<i32> in 1..=5,
        ward: Per<Element, i32> in 0..=9 = 2,
        spells: Vec<i32>,
        modifiers: Modifiers<MageGroup, 2>,
    }

    impl Mage {
        fn power(&self) -> i32 = ward[focus] * 10 + ring.unwrap_or(0) + sum(spell in spells, spell);
        fn chosen(&self) -> Option<Element> = if ward[focus] > 5 { Some(focus) } else { None };
        fn resist(&self, element: Element) -> i32 { base ward[element]; modifiable[element]; }
    }

    fn pick(element: Option<Element>, odds: Per<Element, i32>) -> i32 = match element { Some(e) => odds[e], None => -1 };
}

static PORT: LazyLock<u16> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mage = Mage { spells: vec![100], ..Mage::default() };
        let server = Workbench::new().sheet(mage).rule::<pick>().bind(0).unwrap();
        sender.send(server.url()).unwrap();
        server.run().unwrap();
    });
    receiver.recv().unwrap().rsplit(':').next().unwrap().trim_end_matches('/').parse().unwrap()
});

fn ask(route: &str, question: Value) -> Value {
    let (_, body) = request(*PORT, "POST", &format!("/api/{route}"), &question.to_string());
    serde_json::from_str(&body).unwrap()
}

#[test]
fn an_enum_is_a_list_and_a_per_has_an_input_for_each_key() {
    let subjects = ask("subjects", json!({}));
    let inputs = |subject: usize| {
        let all = subjects[subject]["inputs"].as_array().unwrap().iter();
        Value::from_iter(
            all.map(|input| json!([input["key"], input["start"], input["control"]["options"]])),
        )
    };
    let elements = json!(["None", "Fire"]);
    assert_eq!(
        inputs(0),
        json!([
            ["focus", "Fire", elements],
            ["ring", "", null],
            ["ward[None]", "2", null],
            ["ward[Fire]", "2", null],
            ["with.element", "None", elements]
        ])
    );
    assert_eq!(inputs(1)[0], json!(["element", "(none)", ["(none)", "None", "Fire"]]));
}

#[test]
fn values_follow_the_choices() {
    let build = json!({
        "values": { "focus": "None", "ring": "3", "ward[None]": "7", "with.element": "Fire" },
        "modifiers": { "": [{ "group": "resist.*.flat", "amount": 40 }] },
    });
    let answers = ask("values", json!({ "subject": "Mage", "builds": [{}, build] }));
    assert_eq!(answers[0]["values"], json!(["120", "(none)", "2"]));
    assert_eq!(answers[1]["values"], json!(["173", "None", "42"]));

    let picked = |element| {
        let values = json!({ "element": element, "odds[None]": "4" });
        ask("values", json!({ "subject": "pick", "builds": [{ "values": values }] }))[0]["values"]
            [0]
        .clone()
    };
    assert_eq!(["(none)", "None"].map(picked), ["-1", "4"]);
}

#[test]
fn a_stat_is_swept_over_the_keys_or_an_option() {
    let sweep = |input| {
        let sweep = ask(
            "sweep",
            json!({ "subject": "Mage", "stat": "power", "input": input, "builds": [{ "values": { "ward[None]": "9" } }] }),
        );
        let points = sweep["points"][0].as_array().unwrap().iter();
        Value::from_iter(points.map(|point| json!([point["input"], point["value"]])))
    };
    assert_eq!(sweep("focus"), json!([["None", "190"], ["Fire", "120"]]));
    assert_eq!(sweep("ring")[4], json!(["5", "125"]));
}
