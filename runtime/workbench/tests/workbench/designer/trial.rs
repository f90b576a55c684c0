//! Typing a formula to try beside a stat.

use super::Desk;

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_typed_formula_is_plotted_beside_the_stat_and_kept_in_the_link() {
    let desk = Desk::open("subject=Hero&stat=max_mana&axis=intelligence&view=table");
    desk.shows(".sweep tbody tr:nth-child(10)", "1060");
    let curves =
        |count| desk.browser.wait_for("document.querySelectorAll('#plot .curve').length", count);

    desk.retype("#trial", "25 + inteligence * LAST_STAND");
    desk.mentions("#trial-note", "did you mean `intelligence`?");
    desk.has("#trial", "ariaInvalid", "true");
    curves("1");

    desk.retype("#trial", "25 + intelligence * LAST_STAND");
    desk.shows(".sweep tbody tr:nth-child(10) td:nth-child(3)", "50");
    desk.shows("#trial-note", "");
    curves("2");

    // The link follows a moment later, and has the typo until then.
    let is_linked = "location.hash.includes('intelligence+*+LAST_STAND')";
    desk.browser.wait_for(is_linked, "true");
    desk.browser.post("/refresh", serde_json::json!({}));
    desk.has("#trial", "value", "25 + intelligence * LAST_STAND");
    desk.shows(".sweep thead th:nth-child(3)", "formula");
    desk.click("#compare");
    curves("4");

    desk.retype("#trial", "");
    curves("2");
}
