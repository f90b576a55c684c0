//! A formula that is typed beside a stat.

use std::sync::{LazyLock, mpsc};

use serde_json::{Value, json};
use statblock::prelude::*;
use statblock::{Roller, Tags};
use statblock_workbench::Workbench;

use crate::client::request;

breakpoint! {
    fn tiers(level: i32) { when level >= 3 => multiplier 2; }
}

stat! {
    use tiers;

    pub enum Rank { #[default] Page, Knight }

    const EDGE: i32 = 7;

    #[derive(Clone)]
    pub struct Squire { pub level: i32 in 1..=4 = 2, pub modifiers: Modifiers<SquireGroup, 2> }

    #[derive(Clone)]
    pub struct Dummy { pub armor: i32 in 0..=2 = 1 }

    impl Squire {
        pub fn blow(&self, dummy: &Dummy, tags: Tags, foes: i32 in 1..=3) -> i32 {
            base level * 10 / foes - dummy.armor;
            modifiable(tags);
        }
        pub fn rank(&self) -> Rank = if level > 3 { Knight } else { Page };
        pub fn swing(&self, rng: &mut impl Roller) -> i32 = 1d6 + level;
    }

    fn toll(miles: u8 in 1..=3, rank: Rank) -> i32 = if rank == Knight { 0 } else { miles };
}

static PORT: LazyLock<u16> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let sheets = Workbench::new().sheet(Squire::default()).sheet(Dummy::default());
        let server = sheets.rule::<toll>().bind(0).unwrap();
        sender.send(server.url()).unwrap();
        server.run().unwrap();
    });
    receiver.recv().unwrap().rsplit(':').next().unwrap().trim_end_matches('/').parse().unwrap()
});

fn ask(
    route: &str,
    [subject, stat, input]: [&str; 3],
    builds: Value,
    formula: &str,
) -> (u16, String) {
    let question = json!({ "subject": subject, "stat": stat, "input": input, "builds": builds, "formula": formula });
    request(*PORT, "POST", &format!("/api/{route}"), &question.to_string())
}

fn sweep(place: [&str; 3], builds: Value, formula: &str) -> Value {
    let (status, body) = ask("sweep", place, builds, formula);
    assert_eq!(status, 200, "{body}");
    body.parse().unwrap()
}

/// The formula's values in each build.
fn tried(place: [&str; 3], builds: Value, formula: &str) -> Vec<String> {
    let sweep = sweep(place, builds, formula);
    assert_eq!(sweep["formula_error"], Value::Null);
    let values = |points: &Value| {
        let points = points.as_array().unwrap().iter();
        Vec::from_iter(points.map(|point| point["value"].as_str().unwrap())).join(" ")
    };
    sweep["trial"].as_array().unwrap().iter().map(values).collect()
}

/// It starts against three foes, and an armour of 1.
const BLOW: [&str; 3] = ["Squire", "blow", "level"];

#[test]
fn it_has_the_stats_type_and_parameters_and_the_items_of_its_block() {
    let builds = json!([{ "values": { "with.foes": "1" } }, { "values": { "with.foes": "99", "with.dummy.armor": "2" } }]);
    assert_eq!(
        tried(BLOW, builds, "Level × 1.5 + 6 / foes - dummy.armor"),
        ["6 8 9 11", "1 3 4 6"]
    );
    assert_eq!(tried(BLOW, json!([{}]), "{ base EDGE; apply tiers(level); }"), ["7 7 14 14"]);
    assert_eq!(tried(["Squire", "blow", "with.foes"], json!([{}]), "toll(foes, rank)"), ["1 2 3"]);
    let rank = "if level > 1 { Knight } else { Page }";
    assert_eq!(
        tried(["Squire", "rank", "level"], json!([{}]), rank),
        ["Page Knight Knight Knight"]
    );
    let one_mile = json!([{ "values": { "miles": "1" } }]);
    assert_eq!(tried(["toll", "toll", "rank"], one_mile, "miles + int(rank == Knight)"), ["1 2"]);
}

#[test]
fn a_pipeline_reads_the_stats_modifiers() {
    let torch = json!({ "group": "blow.flat", "amount": 100, "tags": ["fire"] });
    let build = |tags| json!({ "values": { "with.tags": tags }, "modifiers": { "": [torch] } });
    let found =
        tried(BLOW, json!([build("fire"), build("ice")]), "{ base level; modifiable(tags); }");
    assert_eq!(found, ["101 102 103 104", "1 2 3 4"]);
}

#[test]
fn beside_a_mean_it_keeps_its_fraction() {
    let found = tried(["Squire", "swing", "level"], json!([{}]), "average(1d8) + level");
    assert_eq!(found, ["5.5 6.5 7.5 8.5"]);
}

#[test]
fn a_mistake_is_reported_and_the_stat_is_still_drawn() {
    let found = sweep(BLOW, json!([{}]), "2 * levl");
    assert!(
        found["formula_error"]
            .as_str()
            .unwrap()
            .starts_with("line 1, column 5: cannot find `levl`")
    );
    assert_eq!((&found["trial"], &found["points"][0][3]["value"]), (&json!([]), &json!("12")));

    let found = sweep(BLOW, json!([{}]), "{ base 1; when level > 4 => flat 1; }");
    assert!(found["formula_warnings"][0].as_str().unwrap().contains("warning: `level > 4`"));

    let found = sweep(BLOW, json!([{}]), "sum(n in 0..level * 10000, n % 7)");
    assert!(found["formula_error"].as_str().unwrap().contains("limit of 10000 steps"));
}

#[test]
fn the_export_has_a_column_for_it() {
    let (_, file) = ask("csv", BLOW, json!([{}]), "level - 2");
    assert_eq!(file, "\u{feff}level,blow,formula,breakpoints\n1,2,-1,\n2,5,0,\n3,9,1,\n4,12,2,\n");
    let (status, error) = ask("csv", BLOW, json!([{}]), "levl");
    assert_eq!(
        (status, &*error),
        (400, "the formula has a mistake: cannot find `levl` in this rule")
    );
}
