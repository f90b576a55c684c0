//! A crate under the target folder, for timing Cargo on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub const STATBLOCK: &str =
    concat!("statblock = { path = '", env!("CARGO_MANIFEST_DIR"), "/runtime' }");
/// Cargo builds a path dependency incrementally, which is slower, and one from a registry or git not.
const AS_IF_PUBLISHED: &str = "[profile.dev.package.'*']\nincremental = false";

pub struct Game(pub PathBuf);

impl Game {
    pub fn new(name: &str, dependency: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n{AS_IF_PUBLISHED}\n[dependencies]\n{dependency}"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.lock"), folder.join("Cargo.lock"))
            .unwrap();
        Self(folder)
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", "target")
            .arg("--quiet")
            .args(arguments);
        command
    }

    /// Seconds, and on Linux the compiler's most memory in megabytes.
    pub fn build(&self, source: &str) -> (f64, u64) {
        self.write("src/main.rs", source);
        let (start, mut most) = (Instant::now(), 0);
        let mut cargo = self.cargo(&["build", "--offline"]).spawn().unwrap();
        while cargo.try_wait().unwrap().is_none() {
            most = most.max(memory_of_children(cargo.id()));
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(cargo.wait().unwrap().success());
        (start.elapsed().as_secs_f64(), most)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.0.join(file), text).unwrap();
    }

    /// Makes the next build start the game's own crate afresh.
    pub fn forget_increments(&self) {
        _ = fs::remove_dir_all(self.0.join("target/debug/incremental"));
    }
}

fn memory_of_children(parent: u32) -> u64 {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let children = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect::<String>();
    let peak = |child| {
        fs::read_to_string(format!("/proc/{child}/status"))
            .ok()?
            .split_once("VmHWM:")?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    children.split_whitespace().filter_map(peak).max().unwrap_or(0) / 1024
}
