//! Rules and stats that roll, over HTTP.

use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use statblock::{Dice, Roller, prelude::*};
use statblock_workbench::Workbench;

use crate::client::request;

fn dawdle(x: i32) -> i32 {
    std::thread::sleep(Duration::from_millis(20));
    x
}

stat! {
    use crate::TAX;

    extern fn dawdle(i32) -> i32;

    table Loot { weight: u32 } = { Gold { weight: 80 }, Ruby { weight: 5 }, Amulet { weight: 15 } };
    table Weapon { damage: Dice } = { Dagger { damage: 1d4 }, Maul { damage: 2d6 + 1 } };

    #[derive(Clone)]
    struct Thief {
        level: i32 in 1..=20 = 4,
        blade: Dice = 1d6 + 2,
        modifiers: Modifiers<ThiefGroup, 2>,
    }

    impl Thief {
        fn stealth(&self) -> i32 = level * 2;
        fn usual(&self) -> Decimal = average(blade);
        fn stab(&self, rng: &mut impl Roller) -> i32 {
            require 1d20 + level > 10;
            base roll(blade);
            trained: when level >= 5 => flat 2d6;
            lucky: when 1d6 + level > 12 => flat 6;
            modifiable;
        }
        fn hides(&self, rng: &mut impl Roller) -> bool = 1d20 + stealth >= 20;
    }

    fn attack(rng: &mut impl Roller, bonus: i32 in -5..=20, armor_class: i32 in 1..=30) -> i32 {
        let natural = 2d20kh1;
        require natural == 20 || natural > 1 && natural + bonus >= armor_class;
        base 1d8 + 4;
        when natural == 20 => flat 1d8;
    }

    fn total(rng: &mut impl Roller, pool: Dice) -> i32 = roll(pool);
    fn ability(bonus: i32, rng: &mut impl Roller) -> i32 = 4d6kh3 + bonus;
    fn wild(rng: &mut impl Roller) -> i32 = dice(40, 2, reroll_once: 1) + dice(40, 2, explode: 1);
    fn swing(rng: &mut impl Roller, weapon: Weapon) -> i32 = roll(weapon.damage);
    fn loot(rng: &mut impl Roller, luck: u32 in 0..=100) -> Loot =
        pick(e in Loot, e.weight + if e == Ruby { luck } else { 0 });
    fn find(rng: &mut impl Roller) -> Option<i32> = if chance(25%) { Some(1d4) } else { None };
    fn share(rng: &mut impl Roller) -> Decimal = between(1, 5000) * 0.001;
    fn growth(rng: &mut impl Roller, rate: f64) -> f64 = rate ^ 1d20;
    fn idle(rng: &mut impl Roller, x: i32) -> i32 = x + 1;
    fn vast(rng: &mut impl Roller, huge: bool) -> i32 = between(1, if huge { 1000000000 } else { 3 });
    fn slow(rng: &mut impl Roller, x: i32 in 0..=1000) -> i32 = dawdle(x) + 1d2;

    fn tuned(rng: &mut impl Roller) -> Decimal = 1d6 + TAX;
}

fn serve(workbench: fn() -> Workbench) -> u16 {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let server = workbench().bind(0).unwrap();
        sender.send(server.url()).unwrap();
        server.run().unwrap();
    });
    receiver.recv().unwrap().rsplit(':').next().unwrap().trim_end_matches('/').parse().unwrap()
}

pub static PORT: LazyLock<u16> = LazyLock::new(|| {
    serve(|| {
        Workbench::new()
            .sheet(Thief::default())
            .rule::<attack>()
            .rule::<total>()
            .rule::<ability>()
            .rule::<wild>()
            .rule::<swing>()
            .rule::<loot>()
            .rule::<find>()
            .rule::<share>()
            .rule::<growth>()
            .rule::<idle>()
            .rule::<vast>()
            .rule::<tuned>()
    })
});

/// Each caller gets a server of its own, since this rule keeps one busy.
pub fn slow_port() -> u16 {
    serve(|| Workbench::new().rule::<slow>())
}

fn post(port: u16, route: &str, question: &Value) -> String {
    let (status, body) = request(port, "POST", &format!("/api/{route}"), &question.to_string());
    assert_eq!(status, 200, "{body}");
    body
}

fn ask(route: &str, question: &Value) -> Value {
    post(*PORT, route, question).parse().unwrap()
}

/// Returns a question about a rule, with the values of each build.
fn about(rule: &str, builds: &[Value]) -> Value {
    let builds = Value::from_iter(builds.iter().map(|values| json!({ "values": values })));
    json!({ "subject": rule, "stat": rule, "builds": builds })
}

fn with(mut question: Value, field: &str, value: impl Into<Value>) -> Value {
    question[field] = value.into();
    question
}

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

fn number(figure: &Value) -> f64 {
    figure.as_f64().unwrap_or_else(|| figure.as_str().unwrap().parse().unwrap())
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64) {
    assert!(
        (number(figure) - expected).abs() <= expected.abs() * 1e-10,
        "{figure} is not {expected}"
    );
}

fn row<'a>(odds: &'a Value, from: &str) -> &'a Value {
    odds["rows"].as_array().unwrap().iter().find(|row| row["from"] == from).unwrap()
}

#[test]
fn a_roller_is_no_input_and_dice_are_text() {
    let subjects = ask("subjects", &json!({}));
    let [thief, attack, total] = [0, 1, 2].map(|position| &subjects[position]);
    assert_eq!(column(&thief["inputs"], "start"), json!(["4", "1d6+2"]));
    assert_eq!(
        column(&thief["outputs"], "measure"),
        json!([null, null, { "kind": "mean" }, { "kind": "chance" }])
    );
    assert_eq!(column(&attack["inputs"], "key"), json!(["bonus", "armor_class"]));
    assert_eq!(attack["reads"], json!([["attack", ["bonus", "armor_class"]]]));
    assert_eq!(total["inputs"][0]["control"]["kind"], "text");
    for output in subjects.as_array().unwrap().iter().flat_map(|each| each["outputs"].as_array()) {
        assert!(output.iter().all(|each| each["problem"].is_null() && each["unseen"] == json!([])));
    }
    assert_eq!(ask("values", &about("idle", &[json!({ "x": "4" })]))[0]["values"], json!(["5"]));
}

#[test]
fn the_value_is_the_mean_or_the_chances() {
    let value = |rule, values| ask("values", &about(rule, &[values]))[0]["values"][0].clone();
    assert_eq!(value("attack", json!({ "bonus": "7", "armor_class": "15" })), "7.8975");
    assert_near(&value("total", json!({ "pool": "4d6kh3" })), 15869.0 / 1296.0);
    assert_eq!(value("total", json!({ "pool": "100d6" })), "350");
    assert_eq!(value("total", json!({ "pool": "7dF" })), "0");
    assert_eq!(value("swing", json!({ "weapon": "Maul" })), "8");
    assert_eq!(
        value("loot", json!({ "luck": "100" }))["likeliest"],
        json!([["Ruby", "0.525"], ["Gold", "0.4"], ["Amulet", "0.075"]])
    );
    assert_eq!(
        value("find", json!({}))["likeliest"],
        json!([["(none)", "0.75"], ["(some)", "0.25"]])
    );
}

#[test]
fn a_stat_follows_its_dice_and_its_modifiers() {
    let poison = json!({ "": [{ "group": "stab.flat", "amount": 10 }] });
    let values =
        |builds| column(&ask("values", &json!({ "subject": "Thief", "builds": builds })), "values");
    // At level 4, a stab needs 7 or more, and hiding needs 12 or more.
    assert_eq!(
        values(json!([{}, { "values": { "blade": "2W6 + 3" } }])),
        json!([["8", "5.5", "3.85", "0.45"], ["8", "10", "7", "0.45"]])
    );
    assert_eq!(values(json!([{ "modifiers": poison }]))[0][2], "10.85");
}

#[test]
fn known_odds_are_forgotten_when_a_tunable_changes() {
    let mean = || ask("values", &about("tuned", &[json!({})]))[0]["values"][0].clone();
    let _turn = crate::TUNING.lock();
    for (tax, expected) in [("0.5", "4"), ("0.1", "3.6")] {
        ask("tunables", &json!({ "set": ["TAX", tax] }));
        assert_eq!(mean(), expected);
    }
}

#[test]
fn two_builds_share_the_rows_of_a_distribution() {
    let odds =
        ask("odds", &about("total", &[json!({ "pool": "2d20kh1" }), json!({ "pool": "8d6" })]));
    assert_eq!(column(&odds["builds"], "mean"), json!(["13.825", "28"]));
    assert_eq!(column(&odds["builds"], "min"), json!(["1", "8"]));
    assert_eq!(column(&odds["builds"], "max"), json!(["20", "48"]));
    assert_near(&odds["builds"][1]["deviation"], (8.0 * 35.0 / 12.0_f64).sqrt());
    assert_eq!(odds["rows"].as_array().unwrap().len(), 48);
    assert_near(&row(&odds, "11")["at_least"][0], 0.75);
    assert_near(&row(&odds, "28")["chance"][1], 7553.0 / 93312.0);
    assert_near(&row(&odds, "28")["at_least"][0], 0.0);

    let odds = ask("odds", &about("attack", &[json!({ "bonus": "7", "armor_class": "15" })]));
    assert_near(&row(&odds, "0")["chance"][0], 49.0 / 400.0);
    assert_near(&row(&odds, "20")["chance"][0], 39.0 / 25600.0);
    assert_near(&row(&odds, "13")["at_least"][0], 351.0 / 6400.0);
}

#[test]
fn results_without_a_mean_keep_their_order() {
    let odds = ask("odds", &about("loot", &[json!({ "luck": "0" }), json!({ "luck": "100" })]));
    assert_eq!(column(&odds["rows"], "from"), json!(["Gold", "Ruby", "Amulet"]));
    assert_eq!(column(&odds["builds"], "mean"), json!([null, null]));
    assert_near(&row(&odds, "Ruby")["at_least"][0], 0.2);

    let odds = ask("odds", &about("find", &[json!({})]));
    assert_eq!(column(&odds["rows"], "from"), json!(["(none)", "1", "2", "3", "4"]));
    assert_near(&row(&odds, "3")["at_least"][0], 0.125);
}

#[test]
fn many_results_are_grouped_and_no_chance_is_lost() {
    // Each of the 5,000 thousandths is as likely as the next.
    let odds = ask("odds", &about("share", &[json!({})]));
    assert_eq!((&odds["builds"][0]["count"], &odds["width"]), (&json!(5000), &json!(0.1)));
    assert_eq!(row(&odds, "0.3")["to"], "0.399");
    assert_near(&row(&odds, "0.3")["chance"][0], 100.0 / 5000.0);
    assert_near(&row(&odds, "0.3")["at_least"][0], 4701.0 / 5000.0);

    // The unlikely ends are one row each, so that the rest are not wasted on them.
    let odds = ask("odds", &about("total", &[json!({ "pool": "100d6" })]));
    let rows = odds["rows"].as_array().unwrap();
    assert_eq!((&rows[0]["from"], &rows[rows.len() - 1]["to"]), (&json!("100"), &json!("600")));
    assert!(rows.len() <= 84 && number(&rows[0]["to"]) > 250.0);
    assert_near(&rows.iter().map(|row| number(&row["chance"][0])).sum::<f64>().into(), 1.0);
}

#[test]
fn a_sample_roll_follows_the_seed_and_not_the_inputs() {
    let roll = |seed: u64, bonus: &str| {
        let question = with(about("ability", &[json!({ "bonus": bonus })]), "seed", seed);
        let answer = ask("values", &question)[0].take();
        let faces = answer["lines"][0]["faces"].as_array().unwrap().clone();
        let (dropped, kept): (Vec<_>, Vec<_>) =
            faces.iter().partition(|face| face["is_dropped"] == true);
        assert_eq!((dropped.len(), kept.len()), (1, 3));
        let kept = kept.iter().map(|face| number(&face["value"]));
        assert!(kept.clone().all(|face| face >= number(&dropped[0]["value"])));
        assert_near(&answer["total"], kept.sum::<f64>() + number(&bonus.into()));
        assert_near(&answer["values"][0], 15869.0 / 1296.0 + number(&bonus.into()));
        faces
    };
    assert_eq!(roll(1, "0"), roll(1, "5"));
    assert!((2..10).any(|seed| roll(seed, "0") != roll(1, "0")));
}

#[test]
fn a_plot_and_an_export_have_the_mean_or_each_chance() {
    let question = with(about("attack", &[json!({ "bonus": "7" })]), "input", "armor_class");
    let sweep = ask("sweep", &question);
    assert_eq!(
        (&sweep["points"][0][14]["value"], &sweep["left_out"]),
        (&json!("7.8975"), &json!(0))
    );
    // Only a natural 20 hits, which is 39 in 400, for 2d8 + 4.
    assert_near(&sweep["points"][0][29]["y"], 39.0 / 400.0 * 13.0);
    let csv = post(*PORT, "csv", &question);
    assert!(csv.starts_with("\u{feff}armor_class,mean attack,breakpoints,note\n"), "{csv}");
    assert!(csv.contains("\n15,7.8975,,\n"), "{csv}");

    let question = with(about("loot", &[json!({})]), "input", "luck");
    let sweep = ask("sweep", &with(question.clone(), "result", "Ruby"));
    assert_eq!(sweep["points"][0][100]["value"], "0.525");
    let csv = post(*PORT, "csv", &question);
    assert!(csv.contains("luck,chance that loot is Gold,chance that loot is Ruby,"), "{csv}");
    assert!(csv.contains("\n0,0.8,0.05,0.15,,\n"), "{csv}");
    let unknown = with(question, "result", "Coal").to_string();
    assert_eq!(
        request(*PORT, "POST", "/api/sweep", &unknown),
        (400, "`loot` has no result named \"Coal\"".into())
    );
}

#[test]
fn a_condition_that_depends_on_a_roll_is_no_threshold() {
    let found = ask("thresholds", &json!({ "subject": "Thief", "stat": "stab", "builds": [{}] }));
    assert_eq!(column(&found, "label"), json!(["trained"]));
    // 70% of 5.5, and then 75% and 80% of 12.5.
    assert_eq!(column(&found[0]["points"], "value"), json!(["3.85", "9.375", "10"]));
}

#[test]
fn dice_that_cannot_be_read_are_a_fault() {
    let faults =
        ask("faults", &about("total", &[json!({ "pool": "2d" }), json!({ "pool": "d%" })]));
    let reason = "2d".parse::<Dice>().unwrap_err();
    assert_eq!(faults, json!([{ "pool": format!("pool: {reason}") }, {}]));
}

#[test]
fn odds_past_the_limit_give_their_reason_and_spare_the_rest() {
    let reason = "these rolls can go too many ways for their odds to be worked out";
    let question = about("vast", &[json!({ "huge": "true" }), json!({})]);
    let answers = ask("values", &question);
    assert_eq!(column(&answers, "values"), json!([[null], ["2"]]));
    assert_eq!(answers[0]["problems"][0], reason);
    assert!(answers[0]["lines"].is_array());
    let odds = ask("odds", &question);
    assert_eq!(column(&odds["builds"], "problem"), json!([reason, null]));
    assert_eq!(column(&odds["rows"], "from"), json!(["1", "2", "3"]));

    let csv = post(*PORT, "csv", &with(about("vast", &[json!({})]), "input", "huge"));
    assert!(csv.ends_with(&format!("\nfalse,2,,\ntrue,,,{reason}\n")), "{csv}");
}

#[test]
fn slow_odds_give_a_coarse_plot_that_each_request_refines() {
    let (port, question) = (slow_port(), with(about("slow", &[json!({})]), "input", "x"));
    let sweep = || {
        let start = Instant::now();
        let sweep = post(port, "sweep", &question).parse::<Value>().unwrap();
        // All 1,001 points would take at least 20 seconds.
        assert!(start.elapsed() < Duration::from_secs(10));
        let points = sweep["points"][0].as_array().unwrap();
        assert_eq!(points.len() as f64 + number(&sweep["left_out"]), 1001.0);
        assert_eq!(
            (&points[0]["value"], &points[points.len() - 1]["value"]),
            (&json!("1.5"), &json!("1001.5"))
        );
        points.len()
    };
    let first = sweep();
    assert!(sweep() > first);
    let csv = post(port, "csv", &question);
    assert!(
        csv.ends_with("more rows were not worked out in time; export again for more\n"),
        "{csv}"
    );
}
