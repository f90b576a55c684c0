//! Compares a game's answers with the oracle's, reports what differs, and counts what ran.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;

use crate::case::{Case, Expected};
use crate::game::Refusal;
use crate::lines;
use crate::odds::OddsCounts;
use crate::types::{Cell, NOTHING};

/// Limits in the manual that the generator meets too seldom to steer around.
const LIMITS: [&str; 2] = ["a set cannot go over", "without their range"];

#[derive(Default)]
pub struct Tally {
    pub seed: u64,
    /// Where the source of a module that fails is kept.
    pub folder: PathBuf,
    pub failures: usize,
    /// Refusals that the manual allows.
    pub excused: usize,
    pub constructs: BTreeSet<String>,
    /// Rules and comparisons, for each profile.
    pub counts: BTreeMap<String, (usize, usize)>,
    /// Rules that take a roller, and the calls whose dice were compared, in all profiles.
    pub rolling: (usize, usize),
    pub odds: OddsCounts,
}

impl Tally {
    pub fn fail(&mut self, report: &str) {
        self.failures += 1;
        println!("FAILED with STATBLOCK_SEED={}: {report}\n", self.seed);
    }

    pub fn fail_in(&mut self, case: &Case, report: &str) {
        let kept = self.folder.join(format!("{}.rs", case.name));
        fs::write(&kept, case.source()).unwrap();
        self.fail(&format!("{report}\n  source:   {}", kept.display()));
    }

    /// Adds the counts of another thread.
    pub fn merge(mut self, other: Self) -> Self {
        self.failures += other.failures;
        self.excused += other.excused;
        self.constructs.extend(other.constructs);
        for (profile, (rules, comparisons)) in other.counts {
            let counts = self.counts.entry(profile).or_default();
            *counts = (counts.0 + rules, counts.1 + comparisons);
        }
        self
    }

    pub fn refused(&mut self, case: &Case, Refusal { line, message, .. }: &Refusal) {
        // Tiers compare shares as if the pool's bound were positive, which the generator ignores.
        let is_share = |text: &str| text.trim_end_matches(')').ends_with('%');
        let is_tier =
            message.contains("this tier is never reached") && message.split('`').any(is_share);
        // The generator's estimate of a width is too low about once in a million rules.
        let is_wide = case.is_text && message.contains("past the limit of 512 bits");
        if is_tier || is_wide || LIMITS.iter().any(|limit| message.contains(limit)) {
            self.excused += 1;
            return;
        }
        let source = case.source();
        let rule = source.lines().nth(line - 1).unwrap_or_default().trim();
        self.fail_in(case, &format!("{message}\n  rule:     {rule}"));
    }

    pub fn compare(&mut self, cases: &[Case], profile: &str, output: &str) {
        let mut answers: HashMap<_, Vec<(&str, Vec<Cell>)>> = HashMap::new();
        let (explanations, results): (Vec<_>, Vec<_>) =
            output.lines().partition(|line| line.starts_with("lines\t"));
        let explanations = lines::parse(explanations);
        for line in results {
            let mut words = line.split(' ');
            let [rule, question, entry] = [(); 3].map(|()| words.next().unwrap());
            let cells = words.map(|cell| cell.parse().unwrap()).collect();
            answers.entry((rule, question)).or_default().push((entry, cells));
        }
        for case in cases {
            self.constructs.extend(case.constructs.iter().cloned());
            let mut comparisons = 0;
            for expected in &case.expected {
                let entries = &answers[&(expected.rule.as_str(), expected.question.as_str())];
                for (entry, cells) in entries {
                    self.constructs.insert(entry.split('/').next().unwrap().into());
                    comparisons += cells.len();
                }
                let what = format!("a mismatch of `{}`", expected.question);
                let mut reports = vec![(what.as_str(), mismatch(expected, entries))];
                let other_lines = lines::mismatch(expected, &explanations, &mut self.constructs);
                reports.push(("another explanation", other_lines));
                if !expected.draws.is_empty() {
                    let asked = &answers[&(expected.rule.as_str(), "dice")];
                    self.rolling.0 += 1;
                    self.rolling.1 += asked.len() * expected.rows.len();
                    reports.push(("other dice", other_dice(expected, asked)));
                }
                if let Some(entries) = answers.get(&(expected.rule.as_str(), "odds")) {
                    self.constructs.insert("odds".into());
                    reports.push(("other odds", self.odds.mismatch(expected, entries)));
                }
                for (what, report) in reports {
                    if let Some(report) = report {
                        let rule = declaration(case, &expected.rule);
                        self.fail_in(
                            case,
                            &format!("{what} in {profile}\n  rule:     {rule}\n{report}"),
                        );
                    }
                }
            }
            let counts = self.counts.entry(profile.into()).or_default();
            *counts = (counts.0 + case.rule_count, counts.1 + comparisons);
        }
    }
}

fn declaration<'a>(case: &'a Case, rule: &'a str) -> &'a str {
    let sheet = rule.rsplit("::").next().unwrap();
    let headings = [format!("fn {rule}("), format!(" {rule}:"), format!("struct {sheet} ")];
    let declares = |line: &&str| headings.iter().any(|heading| line.contains(heading));
    case.rules.lines().find(declares).unwrap_or(rule).trim()
}

fn faces(expected: &Expected, row: usize) -> String {
    let draws = expected.draws.get(row).into_iter().flatten();
    draws.map(|draw| format!(", d{} gives {}", draw.sides, draw.answer)).collect()
}

/// Describes the first row that asks for other dice than the oracle did. A −1 ends each row.
fn other_dice(expected: &Expected, entries: &[(&str, Vec<Cell>)]) -> Option<String> {
    entries.iter().find_map(|(entry, cells)| {
        let mut found = cells.split(|cell| *cell == -1);
        expected.draws.iter().enumerate().find_map(|(row, draws)| {
            let (wanted, found) =
                (Vec::from_iter(draws.iter().map(|draw| Cell::from(draw.sides))), found.next());
            (found != Some(&wanted)).then(|| {
                format!(
                    "  inputs:   {}{}\n  expected: {wanted:?}\n  found:    {found:?}\n  entry:    {entry}",
                    expected.inputs_at(row),
                    faces(expected, row),
                )
            })
        })
    })
}

/// Describes the wrong row with the smallest inputs.
fn mismatch(expected: &Expected, entries: &[(&str, Vec<Cell>)]) -> Option<String> {
    let Expected { ty, rows, cells, .. } = expected;
    if let Some((entry, found)) = entries.iter().find(|entry| entry.1.len() > rows.len()) {
        return Some(format!("  {entry} gave {} answers for {} rows", found.len(), rows.len()));
    }
    let wrong_at =
        |row: usize| entries.iter().filter(move |entry| entry.1.get(row) != Some(&cells[row]));
    let wrong: Vec<_> = (0..rows.len()).filter(|&row| wrong_at(row).next().is_some()).collect();
    let row =
        *wrong.iter().min_by_key(|&&row| rows[row].iter().map(|cell| cell.abs()).sum::<Cell>())?;

    let show = |cell: Option<&Cell>| match cell {
        None => "a panic".into(),
        Some(&NOTHING) => "nothing".into(),
        Some(&cell) if cell == NOTHING + 1 => "a value of another type".into(),
        Some(cell) => ty.show(*cell),
    };
    Some(format!(
        "  inputs:   {}{}\n  expected: {}\n  found:    {}\n  entries:  {} (wrong in {} of {} rows)",
        expected.inputs_at(row),
        faces(expected, row),
        show(cells.get(row)),
        show(wrong_at(row).next()?.1.get(row)),
        wrong_at(row).map(|entry| entry.0).collect::<Vec<_>>().join(", "),
        wrong.len(),
        rows.len(),
    ))
}
