//! The page in headless Chromium, driven by `chromedriver`, which must be on the path.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::PORT;
use crate::client::request;

const RIGHT: &str = "\u{e014}";
pub const END: &str = "\u{e010}";
pub const ENTER: &str = "\u{e007}";

pub struct Browser {
    driver: Child,
    port: u16,
    session: String,
}

impl Browser {
    pub fn start() -> Self {
        let mut driver = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok()
        });
        let mut browser = Self { port: port.unwrap(), driver, session: "/session".into() };
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-dev-shm-usage",
            "--window-size=1366,900",
        ];
        // Chromium will not start as root with its sandbox.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let options =
            json!({ "goog:chromeOptions": { "args": flags }, "timeouts": { "implicit": 20_000 } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) =
            request(self.port, "POST", &format!("{}{path}", self.session), &body.to_string());
        assert_eq!(status, 200, "{path} {body}: {answer}");
        serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
    }

    fn find(&self, selector: &str) -> Value {
        self.post("/element", json!({ "using": "css selector", "value": selector }))
    }

    /// Holds the button down as a person does, so the page has time to move under the pointer.
    pub fn click_slowly(&self, selector: &str) {
        self.read(&format!(
            "document.querySelector({selector:?}).scrollIntoView({{ block: 'nearest' }})"
        ));
        let steps = json!([
            { "type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0 },
            { "type": "pointerDown", "button": 0 },
            { "type": "pause", "duration": 200 },
            { "type": "pointerUp", "button": 0 },
        ]);
        let mouse = json!({ "type": "pointer", "id": "mouse", "actions": steps });
        self.post("/actions", json!({ "actions": [mouse] }));
    }

    pub fn act(&self, selector: &str, action: &str, body: Value) {
        let found = self.find(selector);
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/{action}"), body);
    }

    pub fn press(&self, selector: &str, keys: &str) {
        self.act(selector, "value", json!({ "text": keys }));
    }

    pub fn read(&self, expression: &str) -> String {
        let script = format!(
            "const text = (selector) => document.querySelector(selector)?.textContent; return String({expression})"
        );
        self.post("/execute/sync", json!({ "script": script, "args": [] })).as_str().unwrap().into()
    }

    pub fn wait_for(&self, expression: &str, expected: &str) {
        let start = Instant::now();
        while self.read(expression) != expected && start.elapsed() < Duration::from_secs(20) {
            std::thread::sleep(Duration::from_millis(50));
        }
        assert_eq!(self.read(expression), expected, "{expression}");
    }

    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": "about:blank" }));
        self.post("/url", json!({ "url": url }));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        request(self.port, "DELETE", &self.session, "");
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_page_works_from_the_keyboard() {
    let browser = Browser::start();
    let home = format!("http://127.0.0.1:{}/", *PORT);
    browser.open(&format!("{home}#subject=Hero&stat=max_health"));
    browser.wait_for("text('#why-title')", "max_health = 285");
    browser.wait_for("text('#breakdown .breakpoint .badge')", "does not hold");
    browser.wait_for("text('#plot .mark text')", "veteran");

    // A slider crosses the threshold.
    browser.press("[type=range][aria-label=level]", RIGHT);
    browser.wait_for("text('#why-title')", "max_health = 450");
    browser.wait_for("text('#breakdown .breakpoint .badge')", "holds");
    browser.wait_for("text('#breakdown .effect ~ .effect')", "veteran: multiplier 1.5×1.5");
    browser.wait_for(
        "text('.thresholds tbody tr')",
        "veteran: when level >= 20level19 → 28520 → 45021 → 472",
    );

    // Docs and labels stay text.
    assert_eq!(
        browser.read("text('#stat-docs') + text('.offers button')"),
        "<b>Bold</b>+ <i>sword</i>"
    );
    assert_eq!(
        browser
            .read("document.querySelectorAll('#subject-docs *, #stat-docs *, .offers i').length"),
        "0"
    );

    // A second build gains a modifier, and one that the store refuses is not kept.
    browser.press("#compare", ENTER);
    browser.press(".offers button", ENTER);
    browser.wait_for("text('#value-1')", "21502162");
    browser.wait_for("document.querySelectorAll('#plot .curve').length", "2");
    browser.press("summary", ENTER);
    browser.press("[name=amount]", &format!("lots{ENTER}"));
    browser.wait_for("text('.refusal').includes('lots')", "true");

    // The link holds it all.
    browser.wait_for("location.hash.includes('damage.flat')", "true");
    browser.open(&browser.read("location.href"));
    browser.wait_for("text('#value-1')", "21502162");
    browser.press(".modifiers button", ENTER);
    browser.wait_for("text('#value-1')", "21502150");
    browser.press("[name=view]:checked", &RIGHT.repeat(2));
    browser.wait_for("text('.graph .chosen text')", "max_health");

    // A tunable's slider goes to its end, and is saved.
    let _turn = crate::TUNING.lock();
    browser.open(&format!("{home}#subject=taxed"));
    browser.press("[type=range][aria-label=TAX]", END);
    browser.wait_for("text('#why-title')", "taxed = 200");
    browser.press(".saving button", ENTER);
    browser.wait_for("text('.saving small').startsWith('saved to')", "true");
    assert!(
        std::fs::read_to_string(crate::FOLDER.path().join("balance.toml"))
            .unwrap()
            .contains("TAX = 1")
    );

    browser.open(&format!("{home}#subject=Hero&stat=gone&a=%7B%22values"));
    browser.wait_for("text('#error')", "This link names what the rules do not have, which was left out: gone, a build that was cut short.");
}
