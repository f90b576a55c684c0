//! The workbench example in a real browser, used as a designer would. Each test has a program and
//! a tuning file of its own, so that it can restart the one and edit the other.

mod builds;
mod display;
mod tables;
mod trial;
mod tunables;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::browser::Browser;

/// Control-A, and then Backspace.
const CLEAR: &str = "\u{e009}a\u{e000}\u{e003}";

static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--workspace", "--example", "workbench", "--message-format=json"])
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    let reports = built.stdout.lines().map(|line| line.unwrap().parse::<Value>().unwrap());
    reports.filter_map(|report| report["executable"].as_str().map(PathBuf::from)).last().unwrap()
});

struct Desk {
    browser: Browser,
    program: Child,
    url: String,
    folder: tempfile::TempDir,
}

fn serve(folder: &tempfile::TempDir, port: &str) -> (Child, String) {
    let mut command = Command::new(&*EXAMPLE);
    let mut program = command.arg(port).current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
    let greeting =
        BufReader::new(program.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    (program, greeting.rsplit(' ').next().unwrap().into())
}

impl Desk {
    fn open(hash: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("examples/action_rpg")).unwrap();
        std::fs::write(Self::file_in(&folder), "LAST_STAND = 2.5\n").unwrap();
        let (program, url) = serve(&folder, "0");
        let browser = Browser::start();
        browser.open(&format!("{url}#{hash}"));
        browser.wait_for("text('#why-title').includes('=') && !!text('.saving small')", "true");
        Self { browser, program, url, folder }
    }

    fn file_in(folder: &tempfile::TempDir) -> PathBuf {
        folder.path().join("examples/action_rpg/balance.toml")
    }

    fn file(&self) -> String {
        std::fs::read_to_string(Self::file_in(&self.folder)).unwrap()
    }

    fn edit_file(&self, text: &str) {
        std::fs::write(Self::file_in(&self.folder), text).unwrap();
    }

    fn port(&self) -> &str {
        self.url.trim_end_matches('/').rsplit(':').next().unwrap()
    }

    fn stop(&mut self) {
        _ = self.program.kill();
        _ = self.program.wait();
    }

    fn start_again(&mut self) {
        self.program = serve(&self.folder, self.port()).0;
    }

    fn click(&self, selector: &str) {
        self.browser.act(selector, "click", json!({}));
    }

    fn retype(&self, selector: &str, keys: &str) {
        self.browser.press(selector, &format!("{CLEAR}{keys}"));
    }

    #[track_caller]
    fn shows(&self, selector: &str, text: &str) {
        self.browser.wait_for(&format!("text({selector:?})"), text);
    }

    #[track_caller]
    fn mentions(&self, selector: &str, text: &str) {
        let whole = format!("text({selector:?})");
        self.browser.wait_for(&format!("{whole}?.includes({text:?}) || {whole}"), "true");
    }

    #[track_caller]
    fn has(&self, selector: &str, property: &str, value: &str) {
        self.browser.wait_for(&format!("document.querySelector({selector:?})?.{property}"), value);
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.stop();
    }
}
