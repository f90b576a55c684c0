//! Follows each help line: a mistake must give one message, which offers the fix, and the fixed
//! program must compile without a warning and give the right value. `cases.txt` has the cases.

use std::collections::HashMap;

use serde_json::Value;

use crate::scratch::Workspace;

/// What the cases may use from outside their block.
const SURROUNDINGS: &str = "
    #![allow(dead_code, unused_imports, unused_macros)]
    use statblock::prelude::*;
    #[derive(Clone, Copy)] enum Class { Rogue, Mage, Priest }
    const CAP: i32 = 50;
    fn twice(a: i32, b: i32) -> i32 { 2 * (a + b) }
    mod plain { pub const CAP: i32 = 60; pub fn half(x: i32) -> i32 { x / 2 } }
    mod rules {
        statblock::stat! { pub(crate) fn xp(x: i32) -> i32 = x * 100; pub(crate) struct Foe { pub hp: i32 } }
        statblock::breakpoint! { pub(crate) fn tiers(x: i32) { flat x; } }
    }
    use rules::{Foe, tiers, xp};
";

/// A block with a mistake. Each `«old»` in it is a place that the fixes change.
struct Case {
    block: &'static str,
    /// Ordinary Rust beside the block.
    beside: String,
    fixes: Vec<Fix>,
}

struct Fix {
    /// The new text of each place. The message must quote each of them that is not empty.
    texts: Vec<&'static str>,
    /// A Rust condition that holds once it is applied.
    check: &'static str,
}

fn cases() -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for line in include_str!("cases.txt").lines().filter(|line| !line.starts_with("# ")) {
        if let Some(fix) = line.strip_prefix("  → ") {
            let (texts, check) = fix.split_once(" ⊢ ").unwrap();
            let texts = texts.split('¦').map(str::trim).collect();
            cases.last_mut().unwrap().fixes.push(Fix { texts, check });
        } else if let Some(rust) = line.strip_prefix("  + ") {
            cases.last_mut().unwrap().beside += rust;
        } else if !line.is_empty() {
            cases.push(Case { block: line, beside: String::new(), fixes: Vec::new() });
        }
    }
    cases
}

impl Case {
    /// The block and what is beside it, on one line.
    fn source(&self, fix: Option<&Fix>) -> String {
        let parts = self.block.split(['«', '»']).enumerate().map(|(position, part)| match fix {
            Some(fix) if position % 2 == 1 => fix.texts[position / 2],
            _ => part,
        });
        format!("use super::*; stat! {{ {} }} {}", String::from_iter(parts), self.beside)
    }
}

/// Builds these modules, and gives the messages about each.
fn messages(workspace: &Workspace, modules: &[String], main: &str) -> Vec<Vec<String>> {
    let lines = modules.iter().enumerate().map(|(n, items)| format!("\nmod m{n} {{ {items} }}"));
    let source = SURROUNDINGS.replace('\n', " ") + &String::from_iter(lines) + "\n" + main;
    workspace.add_crate("help", "", "main.rs", &source);
    let output = workspace.cargo(&["build", "--message-format=json"]);
    let mut by_line: HashMap<u64, Vec<String>> = HashMap::new();
    for report in String::from_utf8(output.stdout).unwrap().lines() {
        let message = &report.parse::<Value>().unwrap()["message"];
        let mut span = &message["spans"][0];
        while span["expansion"].is_object() {
            span = &span["expansion"]["span"];
        }
        if let Some(line) = span["line_start"].as_u64() {
            by_line.entry(line).or_default().push(message["message"].as_str().unwrap().into());
        }
    }
    let found = (2..).take(modules.len()).map(|line| by_line.remove(&line).unwrap_or_default());
    let found = found.collect();
    assert_eq!(by_line, HashMap::new());
    found
}

#[test]
fn every_suggested_fix_compiles_and_is_right() {
    let (workspace, cases) = (Workspace::new("help", ""), cases());
    let mut faults = Vec::new();

    let broken = Vec::from_iter(cases.iter().map(|case| case.source(None)));
    for (case, said) in cases.iter().zip(messages(&workspace, &broken, "fn main() {}")) {
        let mut texts = case.fixes.iter().flat_map(|fix| &fix.texts);
        let is_offered = |text: &&str| text.is_empty() || said[0].contains(&format!("`{text}`"));
        if said.len() != 1 || case.fixes.is_empty() || !texts.all(is_offered) {
            faults.push(format!("{}\n{}", case.block, said.join("\n")));
        }
    }

    let fixes = cases.iter().flat_map(|case| case.fixes.iter().map(move |fix| (case, fix)));
    let fixed = Vec::from_iter(fixes.map(|(case, fix)| {
        format!("{} pub fn holds() -> bool {{ {} }}", case.source(Some(fix)), fix.check)
    }));
    let calls = String::from_iter((0..fixed.len()).map(|n| format!("m{n}::holds, ")));
    let main = format!("fn main() {{ for holds in [{calls}] {{ println!(\"{{}}\", holds()); }} }}");
    for (source, said) in fixed.iter().zip(messages(&workspace, &fixed, &main)) {
        faults.extend(said.iter().map(|message| format!("{source}\n{message}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));

    let printed = workspace.run("help");
    assert_eq!(printed.lines().count(), fixed.len());
    let wrong = fixed.iter().zip(printed.lines()).filter(|(_, holds)| *holds != "true");
    assert_eq!(Vec::from_iter(wrong), []);
}
