use serde_json::json;

use super::Desk;
use crate::browser::ENTER;

/// A's `max_mana` is 20 + 10 × 4, and B's is 20 + 30 × 4.
fn two_builds() -> Desk {
    let desk = Desk::open("subject=Hero&stat=max_mana");
    desk.click("#compare");
    desk.retype("#input-intelligence", "30");
    desk.shows("#value-1", "60140");
    desk
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn both_builds_survive_another_subject_back_and_a_reload() {
    let desk = two_builds();
    let leave = || {
        desk.click("#subject [value=sneak_dice]");
        desk.mentions("#why-title", "sneak_dice =");
    };
    leave();
    desk.click("#subject [value=Hero]");
    desk.shows("#value-1", "60140");

    leave();
    desk.browser.post("/back", json!({}));
    desk.shows("#value-1", "60140");

    leave();
    desk.browser.post("/refresh", json!({}));
    desk.click("#subject [value=Hero]");
    desk.shows("#value-1", "60140");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_drop_or_a_reset_can_be_undone() {
    let desk = two_builds();
    desk.click("#compare");
    desk.retype("#input-intelligence", "20");
    desk.shows("#value-1", "100");
    desk.click("#undo");
    desk.shows("#value-1", "100140");

    desk.click("#reset");
    desk.shows("#value-1", "10060");
    desk.browser.post("/back", json!({}));
    desk.shows("#value-1", "100140");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_box_that_cannot_be_read_is_marked_and_no_old_number_passes_for_new() {
    let desk = two_builds();
    for (typed, fault) in [("3x", "\"3x\" is not a number"), ("", "type a number")] {
        desk.retype("#input-strength", typed);
        desk.shows("#error", &format!("Build B, strength: {fault}"));
        desk.has("#input-strength", "ariaInvalid", "true");
        desk.has("body", "className", "stale");
    }
    desk.click("#builds label");
    desk.click("#stats label");
    desk.shows("#why-title", "max_health");
    desk.shows("#plot", "");
    desk.shows("#error", "Build B, strength: type a number");
    desk.has("#input-strength", "ariaInvalid", "false");

    desk.click("#builds label:last-child");
    desk.has("#input-strength", "ariaInvalid", "true");
    desk.retype("#input-strength", "3");
    // (30 × 18 + 15) × 1.5
    desk.shows("#why-title", "max_health = 832");
    desk.has("body", "className", "");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_failure_that_arrives_after_its_box_is_mended_is_dropped() {
    let desk = Desk::open("subject=Hero&stat=max_mana");
    desk.retype("#input-intelligence", "");
    desk.has("body", "className", "stale");
    desk.has("#plot", "ariaBusy", "false");
    // A resize asks for the plot, and its first failure is held back.
    desk.browser.read(
        "(real => window.fetch = async (url, request) => {
            const response = await real(url, request);
            if (url.endsWith('sweep') && !response.ok && !window.release)
                await new Promise((resolve) => window.release = resolve);
            return response;
        })(window.fetch.bind(window)) && dispatchEvent(new Event('resize'))",
    );
    desk.browser.wait_for("!!window.release", "true");
    desk.retype("#input-intelligence", "3");
    desk.shows("#why-title", "max_mana = 32");

    desk.browser.read("!window.release()");
    desk.has("#plot", "ariaBusy", "false");
    desk.has("body", "className", "");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_box_shows_what_the_rules_use() {
    let desk = Desk::open("subject=Hero&stat=max_health");
    desk.retype("#input-level", &format!("999{ENTER}"));
    desk.has("#input-level", "value", "80");
    desk.shows("#input-level-note", "80 is used in place of 999");

    // The maximum is then 18 + 13 × 15.
    desk.retype("#input-level", "1");
    desk.has("#input-health", "value", "213");
    desk.retype("#input-level", "30");
    desk.has("#input-health", "value", "600");

    desk.click("#subject [value=bulk_cost]");
    desk.retype("#input-count", &format!("-5{ENTER}"));
    desk.has("#input-count", "value", "0");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_card_is_added_at_a_level_that_can_be_changed() {
    let desk = Desk::open("subject=Generator&stat=payout");
    desk.shows("#why-title", "payout = 10");
    desk.click(".offers button");
    desk.shows("#why-title", "payout = 20");
    desk.click(".modifiers select [value='3']");
    desk.shows("#why-title", "payout = 80");
    desk.shows(".modifiers b", "lemon press");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_bare_number_for_a_percent_step_is_asked_about() {
    let desk = Desk::open("subject=Hero&stat=max_health");
    desk.shows("#why-title", "max_health = 1102");
    desk.click("summary");
    desk.click("[name=group] [value='max_health.add_percent']");
    desk.retype("[name=amount]", &format!("15.5{ENTER}"));
    desk.mentions("#inputs .refusal", "Is 15.5% meant? Without a sign, 15.5 is 1550%.");
    desk.click("#inputs .refusal button");
    // 735 × 1.155 × 1.5
    desk.shows("#why-title", "max_health = 1273");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_double_click_removes_one_modifier() {
    let flat = r#"{"group":"max_health.flat","amount":2}"#;
    let desk = Desk::open(&format!(
        r#"subject=Hero&stat=max_health&a={{"modifiers":{{"":[{flat},{flat},{flat}]}}}}"#
    ));
    let button = json!({ "using": "css selector", "value": ".modifiers button" });
    let origin = desk.browser.post("/element", button);
    let [down, up] = ["pointerDown", "pointerUp"].map(|kind| json!({ "type": kind, "button": 0 }));
    let steps =
        json!([{ "type": "pointerMove", "origin": origin, "x": 0, "y": 0 }, down, up, down, up]);
    desk.browser.post(
        "/actions",
        json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": steps }] }),
    );
    // (735 + 4) × 1.5
    desk.shows("#why-title", "max_health = 1108");
    desk.has(".modifiers", "children.length", "2");
}
