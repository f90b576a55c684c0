//! Repeats a benchmark in fresh processes, and prints the median and the range of each figure.
//!
//! Where the allocator and the loader put things moves a figure more than anything within one process.

use std::env;
use std::process::{Command, Stdio};

const IS_A_RUN: &str = "STATBLOCK_IS_A_RUN";
const MARK: &str = "timed";

/// A workload, a case, and the time for one entity in nanoseconds.
type Time = (String, String, f64);

pub struct Runs(Vec<Vec<Time>>);

pub fn report(workload: &str, case: &str, nanoseconds: f64) {
    println!("{MARK}\t{workload}\t{case}\t{nanoseconds}");
}

fn one_run() -> Vec<Time> {
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.args(env::args().skip(1)).env(IS_A_RUN, "1").stderr(Stdio::inherit());
    let output = output.output().unwrap();
    assert!(output.status.success());
    let time = |line: &str| match Vec::from_iter(line.split('\t'))[..] {
        [MARK, workload, case, time] => Some((workload.into(), case.into(), time.parse().ok()?)),
        _ => None,
    };
    String::from_utf8_lossy(&output.stdout).lines().filter_map(time).collect()
}

/// The median, the least and the greatest.
fn spread(figures: impl Iterator<Item = f64>) -> Option<[f64; 3]> {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    Some([*figures.get(figures.len() / 2)?, figures[0], *figures.last()?])
}

impl Runs {
    /// Returns `None` in each run's own process, and under `cargo test`, which only checks the answers.
    pub fn of(measure: impl FnOnce()) -> Option<Self> {
        if env::var_os(IS_A_RUN).is_some() || env::args().all(|argument| argument != "--bench") {
            measure();
            return None;
        }
        let count = env::var("STATBLOCK_RUNS").map_or(5, |count| count.parse().unwrap());
        Some(Self((0..count).map(|_| one_run()).collect()))
    }

    fn times<'a>(&'a self, workload: &'a str, case: &'a str) -> impl Iterator<Item = f64> + 'a {
        let own =
            self.0.iter().flatten().filter(move |(of, timed, _)| of == workload && timed == case);
        own.map(|(.., time)| *time)
    }

    fn workloads<'a>(&'a self, case: &'a str) -> impl Iterator<Item = &'a str> {
        self.0[0]
            .iter()
            .filter(move |(_, timed, _)| timed == case)
            .map(|(workload, ..)| &**workload)
    }

    /// Each row is statblock's case, and the one that it is compared with in the same run.
    pub fn print_ratios(&self, rows: &[[&str; 2]]) {
        println!(
            "{:<12}{:<34}{:<36}{:>8}  {:<16}ns for an entity",
            "workload", "statblock", "against", "speed", "range"
        );
        for [case, other] in rows {
            for workload in self.workloads(case) {
                let [ours, theirs] = [case, other].map(|case| self.times(workload, case));
                let ratios = theirs.zip(ours).map(|(theirs, ours)| theirs / ours);
                let Some([ratio, least, most]) = spread(ratios) else { continue };
                let [ours, theirs] =
                    [case, other].map(|case| spread(self.times(workload, case)).unwrap()[0]);
                let range = format!("{least:.2}–{most:.2}");
                println!(
                    "{workload:<12}{case:<34}{other:<36}{ratio:>7.2}×  {range:<16}{ours:.2} against {theirs:.2}"
                );
            }
        }
    }

    /// For the cases whose target is a time.
    pub fn print_times(&self, cases: &[&str]) {
        for case in cases {
            for workload in self.workloads(case) {
                let [median, least, most] =
                    spread(self.times(workload, case)).unwrap().map(|time| time / 1e3);
                println!("{workload:<12}{case:<34}{median:.1} µs, {least:.1}–{most:.1}");
            }
        }
    }
}
