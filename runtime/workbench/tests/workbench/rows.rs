//! The page of a table, and the modifiers that read their sheet.

use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use statblock::prelude::*;
use statblock::{Dice, Roller};
use statblock_workbench::Workbench;

use crate::browser::{Browser, ENTER};
use crate::client::request;

stat! {
    enum Element { Fire, Ice }

    table Weapon {
        name: &'static str,
        damage: i32,
        bite: Dice,
        elements: &'static [Element],
        reach: Option<Decimal>,
        fn bonus(strength: i32 in 1..=99) -> i32,
    } = {
        Dagger { name: "=dirk()", damage: 4, bite: 1d4, reach: 0.5, bonus: strength / 4 },
        Maul { name: "<b>Maul</b>", damage: 100, bite: 2d6 + 1, elements: [Fire, Ice], bonus: strength },
        Pike { name: "pike, long", damage: 9, bite: 1d10, reach: 3, bonus: 0 },
    };

    impl Weapon { fn swing(self, rng: &mut impl Roller) -> i32 = roll(bite) + damage; }

    fn damage(armor: i32 in 0..=50, weapon: Weapon) -> i32 = max(weapon.damage - armor, 1);

    #[derive(Clone)]
    struct Knight {
        level: i32 in 1..=60 = 7,
        is_mounted: bool,
        weapon: Option<Weapon>,
        modifiers: Modifiers<KnightGroup, 8>,
    }

    impl Knight {
        readable level, is_mounted;

        fn attack(&self) -> i32 { base match weapon { Some(held) => held.damage, None => 1 }; modifiable; }
        fn charge(&self) -> i32 = attack * level;
        fn health(&self) -> i32 = level * 10;
    }

    table Drink { tunable price: i32 in 0..=99 } = csv("tests/workbench/drinks.csv", key: "id");
    impl Drink { fn round(self) -> i32 = price * 6; }
}

static PORT: LazyLock<u16> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let tables = Workbench::new().table::<Weapon>().table::<Drink>().table::<Element>();
        let server = tables.sheet(Knight::default()).rule::<damage>().bind(0).unwrap();
        sender.send(server.url()).unwrap();
        server.run().unwrap();
    });
    receiver.recv().unwrap().trim_end_matches('/').rsplit(':').next().unwrap().parse().unwrap()
});

fn answer(route: &str, subject: &str, values: Value, order: Value) -> (u16, String) {
    let question = json!({ "subject": subject, "builds": [{ "values": values }], "order": order });
    request(*PORT, "POST", &format!("/api/{route}"), &question.to_string())
}

fn opened(hash: &str) -> Browser {
    let browser = Browser::start();
    browser.open(&format!("http://127.0.0.1:{}/#{hash}", *PORT));
    browser
}

#[test]
fn an_export_has_the_data_and_every_stat_that_reads_a_row() {
    let values = json!({ "strength": "30", "armor": "5", "Knight.level": "2" });
    let expected = "\u{feff}\
        key,name,damage,bite,elements,reach,bonus,mean swing,Knight.attack,Knight.charge,damage\n\
        Dagger,'=dirk(),4,1d4,,0.5,7,6.5,4,8,1\n\
        Maul,<b>Maul</b>,100,2d6+1,Fire; Ice,,30,108,100,200,95\n\
        Pike,\"pike, long\",9,1d10,,3,0,14.5,9,18,4\n";
    assert_eq!(answer("csv", "Weapon", values, Value::Null), (200, expected.into()));
    assert_eq!(answer("csv", "Element", json!({}), Value::Null).1, "\u{feff}key\nFire\nIce\n");
}

#[test]
fn rows_sort_by_what_their_cells_mean() {
    let keys = |column, is_descending| {
        let order = json!({ "column": column, "is_descending": is_descending });
        let answer: Value = answer("rows", "Weapon", json!({}), order).1.parse().unwrap();
        let rows = answer["rows"].as_array().unwrap().iter();
        Vec::from_iter(rows.map(|row| row[0].as_str().unwrap())).join(" ")
    };
    assert_eq!(keys(2, false), "Dagger Pike Maul"); // 4, 9 and 100
    assert_eq!(keys(3, true), "Maul Pike Dagger"); // The means are 8, 5.5 and 2.5.
    assert_eq!([keys(5, false), keys(5, true)], ["Dagger Pike Maul", "Pike Dagger Maul"]);
    assert_eq!(keys(0, true), "Pike Maul Dagger");

    let far = json!({ "column": 11, "is_descending": false });
    assert_eq!(answer("rows", "Weapon", json!({}), far).1, "there is no such column to sort by");
    assert_eq!(answer("rows", "Knight", json!({}), Value::Null).1, "`Knight` is not a table");
}

fn column(position: usize) -> String {
    format!(
        "[...document.querySelectorAll('#rows tbody tr')].map((row) => row.cells[{position}].textContent)"
    )
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_table_is_sorted_explained_linked_and_exported() {
    let browser = opened("subject=Weapon");
    browser.wait_for(&column(1), "=dirk(),<b>Maul</b>,pike, long");
    browser.wait_for(&column(9), "28,700,63");

    browser.press("#sort-9", ENTER);
    browser.wait_for(&column(0), "Maul,Pike,Dagger");
    browser.wait_for("document.activeElement.parentElement.ariaSort", "descending");
    browser.press("#sort-9", ENTER);
    browser.wait_for(&column(0), "Dagger,Pike,Maul");

    browser.press("[id='input-Knight.level']", &format!("\u{e009}a\u{e000}3{ENTER}"));
    browser.wait_for(&column(9), "12,27,300");
    browser.act("#rows tbody tr:nth-child(2) td:nth-child(10)", "click", json!({}));
    browser.wait_for("text('#why-title')", "Knight.charge = 27");
    browser.wait_for("text('#rows .now .explained')", "27");

    browser.open(&browser.read("location.href"));
    browser.wait_for(&column(9), "12,27,300");
    browser.wait_for("text('#why-title')", "Knight.charge = 27");

    browser.read("URL.createObjectURL = (file) => (file.text().then((text) => (window.exported = text)), '#')");
    browser
        .read("HTMLAnchorElement.prototype.click = function () { window.named = this.download }");
    browser.press("#export-rows", ENTER);
    browser.wait_for("window.exported?.match(/^[A-Z]\\w+/gm)", "Dagger,Pike,Maul");
    assert_eq!(browser.read("window.named + text('#error')"), "Weapon.csv");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_page_follows_a_tunable_column() {
    let browser = opened("subject=Drink");
    browser.wait_for(&column(2), "18");
    // Each server that another test starts loads the table's own file again.
    let start = Instant::now();
    while browser.read(&column(2)) != "30" && start.elapsed() < Duration::from_secs(20) {
        let _turn = crate::TUNING.lock().unwrap();
        statblock::tuning::load_bytes("drinks.csv", "id,price\nale,5\n").unwrap();
        std::thread::sleep(Duration::from_millis(100));
    }
    assert_eq!([1, 2].map(|position| browser.read(&column(position))), ["5", "30"]);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn modifiers_that_scale_switch_and_stack_are_added_in_the_form() {
    let browser = opened("subject=Knight&stat=attack");
    let choose = |name: &str, value: &str| {
        browser.act(&format!("[name={name}] [value='{value}']"), "click", json!({}));
    };
    browser.wait_for("text('#why-title')", "attack = 1");
    browser.press("summary", ENTER);

    choose("scale", "per level");
    browser.press("[name=each]", "2");
    browser.press("[name=up_to]", "5");
    browser.press("[name=when]", "level >= 5, !is_mounted");
    browser.press("[name=amount]", &format!("10 / 20{ENTER}"));
    browser.wait_for("text('#why-title')", "attack = 31"); // Level 7 is 3 steps.
    browser.wait_for(
        "text('.modifiers li div').split('level 0')[0]",
        "modifierattack.flat 10 / 20 per 2 level up to 5when level >= 5 and !is_mounted",
    );
    browser.act(".modifiers select [value='2']", "click", json!({}));
    browser.wait_for("text('#why-title')", "attack = 61");
    browser.act("#input-is_mounted", "click", json!({}));
    browser.wait_for("text('#why-title')", "attack = 1");

    browser.read("document.querySelector('form').reset()");
    choose("scale", "times level");
    browser.press("[name=stacks]", "2");
    browser.press("[name=amount]", "100");
    for (count, attack) in [(2, 701), (3, 1401), (4, 1401)] {
        browser.press("[name=amount]", ENTER);
        browser.wait_for("document.querySelectorAll('.modifiers li').length", &count.to_string());
        browser.wait_for("text('#why-title')", &format!("attack = {attack}"));
    }

    browser.press("[name=when]", &format!("levle > 3{ENTER}"));
    browser.wait_for("text('#inputs .refusal').includes('`level`')", "true");

    let poison = r#"{"period":15,"entries":[{"pulse":"harm","amount":4},{"group":"attack.flat","amount":-1}]}"#;
    browser.press("[name=definition]", poison);
    browser.press(".json button", ENTER);
    browser.wait_for("text('#why-title')", "attack = 1400");
    browser.wait_for(
        "text('.modifiers li:last-child div')",
        "modifiereach pulse: harm 4attack.flat -1pulses every 15",
    );
}
