use serde_json::json;

use super::Desk;
use crate::browser::ENTER;
use crate::client::request;

const BOX: &str = "#tunable-LAST_STAND";

/// A hero with little health, whose melee has the tunable as a multiplier.
fn last_stand() -> Desk {
    let desk = Desk::open(r#"subject=Hero&stat=melee&a={"values":{"health":"1"}}"#);
    desk.has(BOX, "value", "2.5");
    desk
}

fn factor_is(desk: &Desk, factor: &str) {
    desk.has(BOX, "value", factor);
    desk.mentions("#breakdown", &format!("multiplier LAST_STAND×{factor}"));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_slip_of_the_keyboard_is_never_saved() {
    let desk = last_stand();
    for slip in ["1,5", "25", ""] {
        desk.retype(BOX, slip);
        desk.browser.click_slowly(".saving button");
        desk.shows("#tunables .refusal", "Nothing was saved: correct LAST_STAND first");
        desk.has(BOX, "ariaInvalid", "true");
        desk.mentions("#tunable-LAST_STAND-note", "2.5 is used");
        desk.shows(".saving small", "not saved");
        desk.mentions("#breakdown", "multiplier LAST_STAND×2.5");
        assert_eq!(desk.file(), "LAST_STAND = 2.5\n");
    }
    desk.retype(BOX, "150%");
    desk.browser.click_slowly(".saving button");
    desk.mentions(".saving small", "saved to");
    factor_is(&desk, "1.5");
    assert_eq!(desk.file(), "LAST_STAND = 1.5\n");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_change_from_elsewhere_is_shown_and_can_be_put_back() {
    let mut desk = last_stand();
    let port = desk.port().parse().unwrap();
    type Change<'a> = &'a dyn Fn(&mut Desk);
    let elsewhere: [(Change<'_>, &str); 3] = [
        (&|desk| desk.edit_file("LAST_STAND = 1.25\n"), "1.25"),
        (&|_| _ = request(port, "POST", "/api/tunables", r#"{"set":["LAST_STAND","2"]}"#), "2"),
        (
            &|desk| {
                desk.stop();
                desk.mentions("#error", "not running");
                desk.has("body", "className", "stale");
                desk.start_again();
            },
            "1.25",
        ),
    ];
    desk.retype(BOX, &format!("2.75{ENTER}"));
    for (change, value) in elsewhere {
        factor_is(&desk, "2.75");
        change(&mut desk);
        factor_is(&desk, value);
        desk.mentions(".replaced", "LAST_STAND = 2.75");
        desk.click(".replaced button");
    }
    desk.click(".saving button");
    desk.mentions(".saving small", "saved to");
    assert_eq!(desk.file(), "LAST_STAND = 2.75\n");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_save_of_a_value_that_is_not_on_the_screen_is_a_conflict() {
    let desk = last_stand();
    // The other tab's change and the click come between two of the page's questions.
    desk.browser.read(
        r#"(() => {
            const other = new XMLHttpRequest();
            other.open("POST", "api/tunables", false);
            other.send('{"set":["LAST_STAND","2"]}');
            const fetch = window.fetch;
            window.fetch = (url, request) => {
                if (request.body === "{}") return Promise.reject();
                window.fetch = fetch;
                return fetch(url, request);
            };
            document.querySelector(".saving button").click();
        })()"#,
    );
    desk.mentions("#tunables .refusal", "`LAST_STAND` is no longer 2.5");
    factor_is(&desk, "2");
    assert_eq!(desk.file(), "LAST_STAND = 2.5\n");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_page_follows_the_file_and_knows_what_is_not_in_it() {
    let desk = last_stand();
    desk.edit_file("LAST_STAND = 1.1\n");
    factor_is(&desk, "1.1");
    desk.shows(".replaced", "");

    desk.retype(BOX, &format!("3{ENTER}"));
    factor_is(&desk, "3");
    desk.browser.post("/refresh", json!({}));
    desk.shows(".saving small", "not saved");
    desk.shows("#tunable-LAST_STAND-note", "the file has 1.1");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_reload_keeps_the_offer_and_a_deleted_file_is_not_saved() {
    let desk = last_stand();
    desk.retype(BOX, &format!("2.75{ENTER}"));
    factor_is(&desk, "2.75");
    desk.edit_file("LAST_STAND = 1.25\n");
    desk.mentions(".replaced", "LAST_STAND = 2.75");
    desk.browser.post("/refresh", json!({}));
    factor_is(&desk, "1.25");
    desk.click(".replaced button");
    factor_is(&desk, "2.75");

    desk.click(".saving button");
    desk.mentions(".saving small", "saved to");
    std::fs::remove_file(Desk::file_in(&desk.folder)).unwrap();
    desk.shows(".saving small", "not saved");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_page_reloads_when_a_restart_brings_other_rules() {
    let mut desk = last_stand();
    // The example cannot change its rules, so the page is told of one fewer.
    desk.browser.read(
        "(real => window.fetch = async (url, ...rest) => {
            const answer = await real(url, ...rest);
            return url.endsWith('subjects') ? Response.json((await answer.json()).slice(1)) : answer;
        })(window.fetch.bind(window)) && (window.isOldPage = true)",
    );
    desk.stop();
    desk.start_again();
    desk.browser.wait_for("'isOldPage' in window", "false");
    factor_is(&desk, "2.5");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_link_carries_the_tunables_to_another_workbench() {
    let link = {
        let desk = last_stand();
        desk.retype(BOX, &format!("1.25{ENTER}"));
        desk.browser.wait_for("location.hash.includes('tunable.LAST_STAND=1.25')", "true");
        desk.browser.read("location.hash")
    };
    let desk = Desk::open(&format!("{}&tunable.GONE=1", &link[1..]));
    factor_is(&desk, "1.25");
    desk.shows("#tunables .refusal", "The link also sets GONE, which the rules do not have.");
    desk.mentions(".replaced", "The link has replaced: LAST_STAND = 2.5.");
    assert_eq!(desk.file(), "LAST_STAND = 2.5\n");
    desk.click(".replaced button");
    factor_is(&desk, "2.5");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn going_back_leaves_the_tunables_alone() {
    let desk = last_stand();
    desk.browser.wait_for("location.hash.includes('tunable.LAST_STAND=2.5')", "true");
    desk.click("#compare");
    desk.edit_file("LAST_STAND = 3\n");
    factor_is(&desk, "3");
    desk.browser.post("/back", json!({}));
    desk.has("#builds", "hidden", "true");
    desk.browser.post("/refresh", json!({}));
    desk.browser.wait_for("location.hash.includes('tunable.LAST_STAND=3')", "true");
    factor_is(&desk, "3");
}
