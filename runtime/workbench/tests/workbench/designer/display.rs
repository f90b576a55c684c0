use serde_json::json;

use super::Desk;
use crate::browser::ENTER;

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn everything_can_be_reached_in_a_small_window() {
    let desk = Desk::open("subject=hit&view=thresholds");
    desk.browser.post("/window/rect", json!({ "width": 1024, "height": 700 }));
    let fits = |selector: &str| {
        let wide = format!("[...document.querySelectorAll({selector:?})]");
        desk.browser.wait_for(
            &format!("{wide}.some((each) => each.scrollWidth > each.clientWidth)"),
            "false",
        );
    };
    desk.click("#subject [value=Hero]");
    desk.click("#compare");
    desk.mentions(".thresholds caption", "Build B");
    fits("html, #view, main > section, #stats .values");

    desk.click("summary");
    desk.retype("[name=amount]", &format!("lots{ENTER}"));
    desk.mentions("#inputs .refusal", "lots");
    desk.has("#inputs .refusal", "getBoundingClientRect().bottom <= innerHeight", "true");

    desk.click("#subject [value=Generator]");
    desk.retype("#input-base_payout", &format!("123456789012.5{ENTER}"));
    desk.shows("#why-title", "payout = 1234567890125");
    fits("html, #view, main > section, #stats .values, #input-base_payout");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn each_subject_opens_on_a_plot_that_moves() {
    let desk = Desk::open("");
    let subjects = desk
        .browser
        .read("[...document.querySelectorAll('#subject :not([label=Tables]) > option')].map((each) => each.value)");
    // These two have no stats.
    for subject in subjects.split(',').filter(|subject| !["Monster", "Player"].contains(subject)) {
        desk.browser.open(&format!("{}#subject={subject}&view=table", desk.url));
        let values = "[...document.querySelectorAll('.sweep td:nth-child(2)')].map((cell) => cell.textContent)";
        desk.browser
            .wait_for(&format!("new Set({values}).size > 1 || '{subject} is flat'"), "true");
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_large_float_has_no_false_digits() {
    let desk = Desk::open("subject=bulk_cost&axis=count&view=table");
    // 10 × 1.07^10 × (1.07^500 − 1) / 0.07
    desk.shows(".sweep tr:nth-child(501) td:nth-child(2)", "1.382384e17");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_stat_of_another_sheet_opens_and_is_named_as_unsearched() {
    let desk = Desk::open("subject=hit&view=thresholds");
    desk.mentions("#view", "does not see steps inside attacker.melee, nor inside attacker.spell");
    desk.click("#views label:last-child");
    desk.mentions(".graph", "attacker.strength");
    let nodes = "[...document.querySelectorAll('.node.stat')]";
    desk.browser.read(&format!(
        "{nodes}.find((node) => node.lastChild.textContent === 'attacker.melee').id = 'it'"
    ));
    desk.click("#it");
    desk.has("#subject", "value", "Hero");
    desk.shows(".graph .chosen text", "melee");
}
