//! Enums, tables, options and keyed values need no set-up.

use serde_json::json;

use super::Desk;
use crate::browser::ENTER;

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_table_is_a_list_to_choose_from() {
    let desk = Desk::open("subject=Creature&stat=attack");
    desk.shows("#why-title", "attack = 28"); // 58 × 20 / 50 + 5
    desk.has("#input-species", "length", "5");
    desk.click("#input-species [value=pyrebear]");
    desk.shows("#why-title", "attack = 43");
    desk.mentions("#breakdown", "pyrebear");

    desk.browser.open(&format!("{}#subject=Creature&stat=evolved", desk.url));
    desk.retype("#input-level", &format!("30{ENTER}"));
    desk.shows("#why-title", "evolved = pyrebear");
    desk.browser.act("#compare", "click", json!({}));
    desk.has("#error", "textContent", "");
}
