//! Writes cases into a crate that uses statblock as a game would, builds it and runs it.

pub mod lines;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;

use crate::case::Case;
use crate::dice::{NOTATIONS, Notation};
use crate::lines::STRIDE;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Tunable columns then give what was read at run time, and not what was compiled.
const LOAD_TABLES: &str = "    #[cfg(feature = \"loaded\")]
    statblock::tuning::table_files().for_each(|file| statblock::tuning::load(file).unwrap());
";

pub struct Game {
    name: String,
    pub folder: PathBuf,
    /// Shared by all seeds, so that the compiler is built once.
    target: PathBuf,
}

/// The module that the compiler refused, the line, and the message.
pub struct Refusal {
    pub module: String,
    pub line: usize,
    pub message: String,
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let (home, name) =
            (Path::new(env!("CARGO_TARGET_TMPDIR")).join("differential"), format!("seed-{seed}"));
        let folder = home.join(&name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n\
             [dependencies]\nstatblock = {{ path = '{ROOT}/runtime' }}\n\
             statblock-formula = {{ path = '{ROOT}/runtime/formula', optional = true }}\n\
             [features]\nloaded = ['dep:statblock-formula', 'statblock/tuning']\n\
             [profile.dev]\ndebug = false\nincremental = false\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self { name, folder, target: home.join("target") }
    }

    pub fn write(&self, cases: &[Case]) {
        let sources = self.folder.join("src");
        _ = fs::remove_dir_all(&sources);
        fs::create_dir(&sources).unwrap();
        let (mut modules, mut runs, mut data) = (String::new(), String::new(), String::new());
        for case in cases {
            fs::write(sources.join(format!("{}.rs", case.name)), case.source()).unwrap();
            for (name, text) in &case.files {
                fs::write(self.folder.join(name), text).unwrap();
            }
            modules += &format!("mod {};\n", case.name);
            runs += &format!("    {}::run();\n", case.name);
            data += &case.data;
        }
        let rng = &mut Rng::with_seed(0);
        let notations = Vec::from_iter((0..NOTATIONS).map(|cell| Notation::of(cell).loosely(rng)));
        let main = format!(
            "#![allow(warnings)]\n#[macro_use]\nmod driver;\nmod faces;\nmod fields;\nmod lines;\n#[cfg(feature = \"loaded\")]\nmod loaded;\nmod rollers;\n{modules}\
             const STRIDE: usize = {STRIDE};\n\
             const NOTATIONS: &[&str] = &{notations:?};\nfn main() {{\n{LOAD_TABLES}{runs}}}\n"
        );
        fs::write(sources.join("main.rs"), main).unwrap();
        fs::write(sources.join("driver.rs"), include_str!("driver.rs")).unwrap();
        fs::write(sources.join("fields.rs"), include_str!("fields.rs")).unwrap();
        fs::write(sources.join("lines.rs"), include_str!("lines.rs")).unwrap();
        fs::write(sources.join("loaded.rs"), include_str!("loaded.rs")).unwrap();
        fs::write(sources.join("rollers.rs"), include_str!("rollers.rs")).unwrap();
        fs::write(sources.join("faces.rs"), include_str!("../../support/faces.rs")).unwrap();
        fs::write(self.folder.join("rows.txt"), data).unwrap();
    }

    pub fn build(&self, profile: &str) -> Vec<Refusal> {
        let output = Command::new(env!("CARGO"))
            .current_dir(&self.folder)
            .args(["build", "--offline", "--quiet", "--message-format=short", "--target-dir"])
            .arg(&self.target)
            // One build lends its items and is tunable, and the other is not, since the macros then emit other code.
            .arg(if profile == "release" { "--release" } else { "--features=loaded" })
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        let refusal = |text: &str| {
            let (module, rest) = text.get("src/".len()..)?.split_once(".rs:")?;
            let (line, message) =
                (rest.split(':').next()?.parse().ok()?, rest.split_once(": error")?.1);
            module.starts_with("module_").then(|| Refusal {
                module: module.into(),
                line,
                message: format!("error{message}"),
            })
        };
        let refusals: Vec<_> = errors.lines().filter_map(refusal).collect();
        assert!(
            output.status.success() || !refusals.is_empty(),
            "the game did not build:\n{errors}"
        );
        refusals
    }

    /// What it printed, and the messages of any panics.
    pub fn run(&self, profile: &str) -> (String, String) {
        let rows = File::open(self.folder.join("rows.txt")).unwrap();
        let output = Command::new(self.target.join(profile).join(&self.name))
            .env("RUST_BACKTRACE", "0")
            .stdin(rows)
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "the game stopped in {profile}:\n{errors}");
        (String::from_utf8(output.stdout).unwrap(), errors.into())
    }
}
