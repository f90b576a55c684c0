//! Works out odds within a request's share of time, and remembers them for the next request.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::{Duration, Instant};

use statblock::tuning;

use crate::measure::{Measure, Outcome};
use crate::scene::Scene;
use crate::subject::Output;

const MOST_FIGURES: usize = 1 << 20;
/// Whole distributions can be large, so only those of the last few builds are kept.
const MOST_DISTRIBUTIONS: usize = 4;

pub const OUT_OF_TIME: &str = "its odds were not worked out in time";

/// What was worked out, or the reason why it cannot be.
pub type Worked<T> = Result<Rc<[T]>, String>;

/// The odds that are known, by a hash of the stat and the build.
#[derive(Default)]
pub struct Memory {
    hasher: RandomState,
    /// The generation of the tunables that they were worked out with.
    tunables: u64,
    figures: HashMap<u64, Worked<f64>>,
    figure_count: usize,
    distributions: VecDeque<(u64, Worked<Outcome>)>,
}

impl Memory {
    fn follow_tunables(&mut self) {
        let tunables = tuning::generation();
        if tunables != self.tunables {
            *self = Self { tunables, ..Self::default() };
        }
    }

    fn key(&self, scene: &Scene<'_>, output: &Output) -> u64 {
        self.hasher.hash_one((&scene.subject.name, output.name, &scene.texts, &scene.modifiers))
    }

    fn keep_figures(&mut self, key: u64, figures: Worked<f64>) {
        if self.figure_count > MOST_FIGURES {
            (self.figures, self.figure_count) = Default::default();
        }
        self.figure_count += figures.as_ref().map_or(1, |figures| figures.len());
        self.figures.insert(key, figures);
    }
}

/// The odds of one request. The server has one thread, and a calculation cannot be interrupted, so
/// none is started once the time is spent.
pub struct Oddsmaker<'a> {
    memory: &'a mut Memory,
    time_left: Duration,
}

impl<'a> Oddsmaker<'a> {
    pub fn new(memory: &'a mut Memory, time_left: Duration) -> Self {
        memory.follow_tunables();
        Self { memory, time_left }
    }

    fn work_out(
        &mut self,
        scene: &Scene<'_>,
        output: &Output,
        measure: &Measure,
    ) -> Worked<Outcome> {
        let start = Instant::now();
        let outcomes = scene.odds(output).map(Rc::<[Outcome]>::from);
        let figures = outcomes.clone().map(|outcomes| measure.figures(&outcomes).into());
        self.memory.keep_figures(self.memory.key(scene, output), figures);
        self.time_left = self.time_left.saturating_sub(start.elapsed());
        outcomes
    }

    /// Returns the figures of a stat that rolls, or `None` if there is no time left for them.
    pub fn figures(
        &mut self,
        scene: &Scene<'_>,
        output: &Output,
        measure: &Measure,
    ) -> Option<Worked<f64>> {
        let key = self.memory.key(scene, output);
        if !self.memory.figures.contains_key(&key) && !self.time_left.is_zero() {
            _ = self.work_out(scene, output, measure);
        }
        self.memory.figures.get(&key).cloned()
    }

    /// Returns each result with its chance, even if the time is spent. It is for the chosen stat.
    pub fn outcomes(&mut self, scene: &Scene<'_>, output: &Output) -> Worked<Outcome> {
        let measure = output.measure.as_ref();
        let measure = measure.ok_or_else(|| format!("`{}` does not roll", output.name))?;
        let key = self.memory.key(scene, output);
        if let Some(Err(reason)) = self.memory.figures.get(&key) {
            return Err(reason.clone());
        }
        let known = self.memory.distributions.iter().position(|(known, _)| *known == key);
        let outcomes = match known.and_then(|known| self.memory.distributions.remove(known)) {
            Some((_, outcomes)) => outcomes,
            None => self.work_out(scene, output, measure),
        };
        self.memory.distributions.push_front((key, outcomes.clone()));
        self.memory.distributions.truncate(MOST_DISTRIBUTIONS);
        outcomes
    }
}

impl Drop for Oddsmaker<'_> {
    /// The tuning file may have been loaded again in the middle of the request.
    fn drop(&mut self) {
        self.memory.follow_tunables();
    }
}
