//! Rules and stats that roll, in a browser.

use serde_json::json;

use crate::browser::{Browser, ENTER};
use crate::dice::{PORT, slow_port};

/// Control-A, and then Backspace.
const CLEAR: &str = "\u{e009}a\u{e000}\u{e003}";
const RIGHT: &str = "\u{e014}";

fn open(browser: &Browser, hash: &str) {
    browser.open(&format!("http://127.0.0.1:{}/#{hash}", *PORT));
}

fn count(selector: &str) -> String {
    format!("document.querySelectorAll({selector:?}).length")
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_odds_of_two_builds_are_side_by_side() {
    let browser = Browser::start();
    open(&browser, "subject=total");
    browser.wait_for("text('#why-title')", "mean total = 3.5");
    browser.press("#input-pool", &format!("{CLEAR}2d20kh1"));
    browser.wait_for("text('#why-title')", "mean total = 13.825");
    browser.press("#compare", ENTER);
    browser.press("#input-pool", &format!("{CLEAR}8d6"));
    // The variance is 8 × 35 / 12.
    let overview = "Build B Mean 28 Deviation 4.830459 Min 8 Max 48 Results 41 ";
    browser.wait_for("text('#overview p.build-1')", overview);
    browser.wait_for(&count("#odds .build-0 rect"), "20");
    browser.wait_for(&count("#odds .build-1 rect"), "41");

    browser.press("[name=chart]:checked", RIGHT);
    browser.wait_for(&count("#odds .curve"), "2");
    let label = "document.querySelector('#odds [role=img]').ariaLabel";
    browser.wait_for(label, "The chance of at least each result of total");
    browser.press("[name=chart]:checked", RIGHT);
    // An 11 is 21 in 400 with advantage, and 120 in 6^8 on 8d6. Only 45 of those rolls are lower.
    let cells =
        "[...document.querySelectorAll('#odds tr:nth-child(11) td')].map((td) => td.textContent)";
    browser.wait_for(cells, "11,5.25%,0.007144%,75%,>99.99%");

    browser.wait_for("location.hash.includes('chart=table')", "true");
    browser.open(&browser.read("location.href"));
    browser.wait_for(cells, "11,5.25%,0.007144%,75%,>99.99%");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_sample_roll_shows_its_faces_and_stays_until_it_is_rolled_again() {
    let browser = Browser::start();
    open(&browser, "subject=ability");
    browser.wait_for("text('#why-title')", "mean ability = 22.2446");
    browser.wait_for(&count(".faces li"), "4");
    browser.wait_for("/^[1-6] dropped$/.test(text('.faces .unused'))", "true");
    let faces = browser.read("text('.faces')");
    browser.press("[type=range][aria-label=bonus]", RIGHT);
    browser.wait_for("text('#why-title')", "mean ability = 23.2446");
    assert_eq!(browser.read("text('.faces')"), faces);

    browser.press("#roll", ENTER);
    browser.wait_for(&format!("text('.faces') !== {faces:?}"), "true");
    let kept = "[...document.querySelectorAll('.faces li:not(.unused)')]";
    let total = browser.read(&format!("{kept}.reduce((sum, face) => sum + +face.textContent, 11)"));
    assert_eq!(browser.read("text('#sample-total')"), total);
    assert_eq!(browser.read("text('#why-title')"), "mean ability = 23.2446");
    let faces = browser.read("text('.faces')");
    browser.open(&browser.read("location.href"));
    browser.wait_for("text('.faces')", &faces);

    open(&browser, "subject=wild");
    browser.wait_for("text('#breakdown').includes('1 rolled again')", "true");
    browser.wait_for("text('#breakdown').includes(' extra')", "true");
    open(&browser, r#"subject=total&a={"values":{"pool":"300d2"}}"#);
    browser.wait_for("text('.faces li:nth-child(257)')", "…");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn dice_that_cannot_be_read_stay_as_they_were_typed() {
    let browser = Browser::start();
    open(&browser, "subject=Thief&stat=stab");
    browser.wait_for("text('#why-title')", "mean stab = 3.85");
    browser.wait_for("text('#value-3')", "45%");
    browser.press("#input-blade", &format!("{CLEAR}2d"));
    let reason = "2d".parse::<statblock::Dice>().unwrap_err();
    browser.wait_for("text('#input-blade-note')", &format!("blade: {reason}"));
    browser.wait_for("document.querySelector('#input-blade').ariaInvalid", "true");
    browser.press("#input-blade", "6 + 3");
    browser.wait_for("text('#why-title')", "mean stab = 7");
    assert_eq!(browser.read("document.querySelector('#input-blade').value"), "2d6 + 3");

    open(&browser, "subject=swing");
    browser.act("#input-weapon [value=Maul]", "click", json!({}));
    browser.wait_for("text('#why-title')", "mean swing = 8");
    browser.wait_for("text('#breakdown').includes('2d6+1')", "true");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_variant_has_chances_and_one_of_them_is_plotted() {
    let browser = Browser::start();
    open(&browser, r#"subject=loot&a={"values":{"luck":"0"}}"#);
    browser.wait_for("text('#why-title')", "chances of loot = Gold 80%, Amulet 15%, Ruby 5%");
    browser.wait_for(&count("#odds rect"), "3");
    browser.act("#result [value=Ruby]", "click", json!({}));
    browser.wait_for("text('.sweep th:nth-child(2)')", "chance that loot is Ruby");
    browser.wait_for("text('.sweep tr:nth-child(101) td:nth-child(2)')", "52.5%");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn missing_odds_are_explained() {
    let browser = Browser::start();
    open(&browser, r#"subject=vast&a={"values":{"huge":"true"}}"#);
    let reason = "These rolls can go too many ways for their odds to be worked out.";
    browser.wait_for("text('#overview')", reason);
    browser.wait_for("text('#why-problem')", reason);
    browser.wait_for(&count(".faces li"), "1");
    browser.wait_for("text('#gaps-note').startsWith('Some points are missing')", "true");

    browser.open(&format!("http://127.0.0.1:{}/", slow_port()));
    browser.wait_for("text('#gaps-note').endsWith('of 1001 points.')", "true");
    let rows = browser.read(&count(".sweep tr"));
    browser.press("#more", ENTER);
    browser.wait_for(&format!("{} > {rows}", count(".sweep tr")), "true");
}
