//! How long games take to build in debug. It writes crates under the target folder, and runs Cargo on them.

mod game;

use std::fmt::Write;
use std::fs;
use std::process::Stdio;

use game::{Game, STATBLOCK};

const SERDE: &str = "serde = { version = '1', features = ['derive'] }";
const QUICKSTART: &str = include_str!("../examples/quickstart.rs");
const SAVED: &str = "#[derive(serde::Serialize, serde::Deserialize)] pub struct Saved { level: i32, strength: i32, health: i32 }";

impl Game {
    /// The best of three, in seconds.
    fn clean_build(&self, source: &str) -> f64 {
        let round = |_| {
            _ = fs::remove_dir_all(self.0.join("target"));
            self.build(source).0
        };
        (0..3).map(round).fold(f64::INFINITY, f64::min)
    }

    fn expansion_bytes(&self) -> usize {
        let mut command = self.cargo(&[
            "rustc",
            "--offline",
            "--target-dir",
            "expanded",
            "--profile",
            "check",
            "--",
            "-Zunpretty=expanded",
        ]);
        let output = command.env("RUSTC_BOOTSTRAP", "1").stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success());
        output.stdout.iter().filter(|byte| !byte.is_ascii_whitespace()).count()
    }
}

/// Each stat reads the one before it, and one in five is a pipeline. Each sheet has a block, and reads the one before it.
fn rules(stats: usize, each_sheet: usize, edit: usize) -> String {
    let mut source = String::from("use statblock::prelude::*;\n");
    let mut uses = String::new();
    for sheet in 0..stats / each_sheet {
        let (last, earlier) = (each_sheet - 1, sheet.saturating_sub(1));
        let import = format!(
            "use Sheet{earlier}; pub fn link{sheet}(before: &Sheet{earlier}, own: &Sheet{sheet}) -> i32 = before.s{last} + own.s0;"
        );
        writeln!(source, "stat! {{ {}", if sheet > 0 { &import } else { "" }).unwrap();
        writeln!(source, "pub struct Sheet{sheet} {{ pub level: i32 in 1..=100 = 1, pub strength: i32 in 0..=200 }}").unwrap();
        writeln!(source, "impl Sheet{sheet} {{ pub fn s0(&self) -> i32 = level;").unwrap();
        for stat in 1..each_sheet {
            let before = stat - 1;
            let size = stat % 37 + 2 + if sheet == 0 && stat == each_sheet / 2 { edit } else { 0 };
            let body = match stat % 5 {
                0 => format!(
                    "{{ base s{before} * 1.5; when level >= {size} => add_percent 15%; clamp 0..=999; }}"
                ),
                _ => format!("= s{before} / 2 + strength * {size};"),
            };
            writeln!(source, "pub fn s{stat}(&self) -> i32 {body}").unwrap();
        }
        source.push_str("} }\n");
        writeln!(uses, "println!(\"{{}}\", Sheet{sheet}::default().s{last}());").unwrap();
    }
    format!("{source}fn main() {{ {uses} }}")
}

fn main() {
    let game = Game::new("game", STATBLOCK);
    let with_serde = Game::new("with_serde", SERDE);
    let with_both = Game::new("with_both", &format!("{SERDE}\n{STATBLOCK}"));
    for game in [&game, &with_both] {
        fs::create_dir(game.0.join("examples")).unwrap();
        game.write("examples/weapons.csv", include_str!("../examples/weapons.csv"));
    }
    let theirs = with_serde.clean_build(&format!("{SAVED} fn main() {{}}"));
    let ours = game.clean_build(QUICKSTART);
    let added = with_both.clean_build(&format!("{QUICKSTART} {SAVED}")) - theirs;
    println!(
        "A clean build: {ours:.1} s, which is {:.2}× the {theirs:.1} s with serde's derive",
        ours / theirs
    );
    println!("Added to that crate: {added:.1} s, which is {:.2}× its own time\n", added / theirs);

    println!(
        "{:>6}{:>8}{:>10}{:>16}{:>10}{:>16}",
        "stats", "sheets", "build, s", "one edit, s", "MB", "expansion, KB"
    );
    for is_one_sheet in [true, false] {
        for stats in [50, 500, 5000] {
            let each_sheet = if is_one_sheet { stats } else { 25 };
            game.forget_increments();
            let (seconds, memory) = game.build(&rules(stats, each_sheet, 0));
            let (again, _) = game.build(&rules(stats, each_sheet, 1));
            let (sheets, size) = (stats / each_sheet, game.expansion_bytes() / 1000);
            println!("{stats:>6}{sheets:>8}{seconds:>10.1}{again:>16.1}{memory:>10}{size:>16}");
        }
    }

    let table =
        (0..50_000_u64).map(|level| format!("{level},{}\n", level * level / 7)).collect::<String>();
    game.write("xp.csv", &format!("level,xp\n{table}"));
    let rule = r#"statblock::stat! { fn xp(level: i32) -> i64 = thresholds(level, csv("xp.csv", key: "level", value: "xp")); }"#;
    println!(
        "\nA table of 50,000 rows: {:.1} s",
        game.build(&format!("{rule} fn main() {{ assert_eq!(xp(7), 7); }}")).0
    );
}
