//! Finds where breakpoints start and stop holding, by asking the rule to explain itself along an
//! axis.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::Serialize;
use statblock::{Line, LineKind, Status};

use crate::axis::{Axis, Point};
use crate::input::Input;
use crate::odds::Oddsmaker;
use crate::scene::Scene;
use crate::subject::{Argument, Output, Subject};

const FIRST_SAMPLES: i64 = 24;
/// An `every` can change a million times along one axis.
const MAX_CHANGES: usize = 120;
/// A stat may roll so many dice that even explaining it is slow.
const TIME_FOR_ROLLS: Duration = Duration::from_secs(2);

/// The number of times that each breakpoint holds, by its stat, label and text. It is `None`
/// where that depends on the dice.
type Counts = BTreeMap<(&'static str, String, String), Option<u32>>;

/// A tick where a breakpoint holds more times than it does beside it.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossing {
    #[serde(skip)]
    pub tick: i64,
    pub stat: &'static str,
    pub label: String,
    pub text: String,
}

#[derive(Serialize)]
pub struct Threshold<'a> {
    #[serde(flatten)]
    change: Crossing,
    input: &'a str,
    /// The points just below, at and just above the threshold, where the input's type goes that
    /// far.
    points: [Option<Point>; 3],
}

/// Returns the stat and those that it reads, where they have a breakpoint or a requirement.
fn watched<'a>(subject: &'a Subject, output: &Output) -> Vec<&'a Output> {
    let dependencies = subject.dependencies(output.name);
    let may_change = |each: &Output| {
        each.callable.info.breakpoints().next().is_some() || each.formula.contains("require")
    };
    subject
        .outputs
        .iter()
        .filter(|each| {
            each.problem.is_none() && dependencies.contains(&each.name) && may_change(each)
        })
        .collect()
}

fn counts(scene: &Scene<'_>, watched: &[&Output]) -> Result<Counts, String> {
    let mut all = Counts::new();
    for output in watched {
        let is_test = |line: &Line<'_>| {
            // A tier that gives way to another has not met a threshold of its own.
            matches!(line.kind(), LineKind::Breakpoint | LineKind::Requirement)
                && line.status() != Status::Beaten
        };
        let samples = scene.explain_varied(output, |explanation| {
            let key = |line: &Line<'_>| (output.name, line.key().into(), line.text().to_string());
            let tests = explanation.lines().filter(is_test);
            Counts::from_iter(tests.map(|line| (key(&line), Some(line.times()))))
        })?;
        for (key, times) in samples.into_iter().flatten() {
            all.entry(key).or_insert(times).take_if(|known| Some(*known) != times);
        }
    }
    Ok(all)
}

/// Returns the crossings in order along the axis. Where there are too many, those nearest to the
/// input's value are kept.
pub fn changes(
    scene: &mut Scene<'_>,
    output: &Output,
    axis: &Axis<'_>,
) -> Result<Vec<Crossing>, String> {
    let watched = watched(scene.subject, output);
    if watched.is_empty() || !axis.is_number() {
        return Ok(Vec::new());
    }
    let now = axis.tick(scene.texts[axis.input].parse().unwrap_or_default());
    // A condition such as `level == 13` holds at one tick only, so each number that is written is
    // tried.
    let words = watched.iter().flat_map(|each| {
        each.formula.split(|letter: char| !letter.is_ascii_digit() && letter != '.')
    });
    let in_sets = watched
        .iter()
        .flat_map(|each| each.callable.info.breakpoints())
        .flat_map(|each| each.condition().split([' ', '(', ')']));
    let written = words
        .chain(in_sets)
        .filter_map(|word| word.parse::<f64>().ok())
        .flat_map(|number| [number, -number]);
    let ticks = written.map(|number| axis.tick(number));
    let mut ticks = Vec::from_iter(ticks.filter(|tick| (axis.lo..axis.hi).contains(tick)));
    ticks.extend(axis.samples(FIRST_SAMPLES));
    ticks.sort_unstable();
    ticks.dedup();

    let start = Instant::now();
    let has_time = || output.measure.is_none() || start.elapsed() < TIME_FOR_ROLLS;
    let mut look = |tick| axis.at(scene, tick, |scene| Ok((tick, counts(scene, &watched)?)));
    let looks = ticks.into_iter().take_while(|_| has_time()).map(&mut look);
    let looks = looks.collect::<Result<Vec<_>, _>>()?;
    let mut gaps = looks.array_windows().cloned().collect::<Vec<_>>();
    let mut found = Vec::new();
    loop {
        gaps.retain(|[(_, before), (_, after)]| before != after);
        gaps.sort_by_key(|[(lo, _), (hi, _)]| std::cmp::Reverse((lo - now).max(now - hi)));
        let Some([low, high]) = gaps.pop().filter(|_| found.len() < MAX_CHANGES && has_time())
        else {
            break;
        };
        if high.0 - low.0 > 1 {
            let middle = look(low.0 + (high.0 - low.0) / 2)?;
            gaps.extend([[low, middle.clone()], [middle, high]]);
            continue;
        }
        for (key, before) in &low.1 {
            let both = before.zip(high.1.get(key).copied().flatten());
            let Some((before, after)) = both.filter(|(before, after)| before != after) else {
                continue;
            };
            let (stat, label, text) = key.clone();
            let tick = if after > before { high.0 } else { low.0 };
            found.push(Crossing { stat, label, text, tick });
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

/// Returns whether the stat can depend on an input.
fn feeds(subject: &Subject, dependencies: &[&str], position: usize, input: &Input) -> bool {
    let readers = subject.outputs.iter().filter(|output| dependencies.contains(&output.name));
    readers.flat_map(|output| &output.arguments).any(|argument| match argument {
        Argument::Inputs(inputs) => inputs.contains(&position),
        Argument::Roller => false,
        Argument::Holder(holder) => {
            input.holder == Some(*holder)
                && (!subject.holders[*holder].key.is_empty() || dependencies.contains(&input.name))
        }
    })
}

/// Returns the thresholds along every input. Of the many steps of an `every`, only the next is
/// listed.
pub fn thresholds<'a>(
    scene: &mut Scene<'a>,
    output: &Output,
    figure: usize,
    oddsmaker: &mut Oddsmaker<'_>,
) -> Result<Vec<Threshold<'a>>, String> {
    let subject = scene.subject;
    let dependencies = subject.dependencies(output.name);
    let mut all = Vec::new();
    for (position, input) in subject.inputs.iter().enumerate() {
        if !feeds(subject, &dependencies, position, input) {
            continue;
        }
        let Ok(mut axis) = Axis::new(std::slice::from_ref(scene), position) else { continue };
        axis.figure = figure;
        let now = axis.tick(scene.texts[position].parse().unwrap_or_default());
        let found = changes(scene, output, &axis)?;
        let is_listed = |change: &Crossing| {
            let is_same =
                |other: &&Crossing| (other.stat, &other.text) == (change.stat, &change.text);
            let same = Vec::from_iter(found.iter().filter(is_same).map(|other| other.tick));
            same.len() <= 2
                || same.iter().find(|&&tick| tick > now).or(same.last()) == Some(&change.tick)
        };
        let listed = found.iter().map(is_listed).collect::<Vec<_>>();
        for (change, _) in found.into_iter().zip(listed).filter(|(_, is_listed)| *is_listed) {
            let points = [-1, 0, 1]
                .map(|offset| axis.point(scene, output, change.tick + offset, oddsmaker).ok());
            all.push(Threshold { change, input: &input.key, points });
        }
    }
    Ok(all)
}
