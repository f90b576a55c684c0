//! Times contenders side by side, and prints each one's speed over another's.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};

/// Entities in one timed pass.
pub const BATCH: usize = 4096;
/// A branch predictor memorises one replayed batch, so varied input walks through this many.
pub const VARIED: usize = 64 * BATCH;

const ROUNDS: usize = 5;

pub struct Harness {
    criterion: Criterion,
    /// Each benchmark's workload, its case, and its time for an entity in nanoseconds.
    pub times: Vec<(String, String, f64)>,
}

impl Harness {
    pub fn from_arguments() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(250))
            .sample_size(20)
            .nresamples(1001)
            .configure_from_args();
        Self { criterion, times: Vec::new() }
    }

    /// Other work on the machine comes and goes, and only adds time. So each case keeps its best round.
    pub fn in_rounds(&mut self, mut round: impl FnMut(&mut Self)) {
        round(self);
        if !self.times.is_empty() {
            (1..ROUNDS).for_each(|_| round(self));
        }
    }

    /// `pass` handles this many entities.
    pub fn time_each(
        &mut self,
        workload: &str,
        case: &str,
        entities: usize,
        mut pass: impl FnMut(),
    ) {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(workload);
        group.throughput(Throughput::Elements(entities as u64)).bench_function(case, |bencher| {
            bencher.iter_custom(|passes| {
                let began = Instant::now();
                (0..passes).for_each(|_| pass());
                let elapsed = began.elapsed();
                samples.push(elapsed.as_secs_f64() * 1e9 / (passes as f64 * entities as f64));
                elapsed
            });
        });
        group.finish();
        samples.sort_by(f64::total_cmp);
        // `cargo test` runs each benchmark once, which measures nothing.
        if samples.len() > 1 {
            let median = samples[samples.len() / 2];
            match self.times.iter_mut().find(|(of, timed, _)| of == workload && timed == case) {
                Some((.., best)) => *best = best.min(median),
                None => self.times.push((workload.into(), case.into(), median)),
            }
        }
    }

    /// `pass` handles the entities at the positions that it is given, the next batch each time.
    pub fn time(&mut self, workload: &str, case: &str, mut pass: impl FnMut(Range<usize>)) {
        let mut start = 0;
        self.time_each(workload, case, BATCH, || {
            pass(start..start + BATCH);
            start = (start + BATCH) % VARIED;
        });
    }

    /// One call that is not inlined for each entity.
    pub fn time_calls<In, Out>(
        &mut self,
        workload: &str,
        case: &str,
        inputs: &[In],
        call: &dyn Fn(&In) -> Out,
    ) {
        let call = black_box(call);
        self.time(workload, case, |batch| {
            for input in &inputs[batch] {
                black_box(&call(input));
            }
        });
    }

    /// The same, on one entity over and over.
    pub fn time_steady<In, Out>(
        &mut self,
        workload: &str,
        case: &str,
        input: &In,
        call: &dyn Fn(&In) -> Out,
    ) {
        let call = black_box(call);
        self.time(workload, case, |batch| batch.for_each(|_| _ = black_box(&call(input))));
    }

    /// Each row is statblock's case, and the one that it is compared with.
    pub fn print_ratios(&self, rows: &[[&str; 2]]) {
        println!(
            "\n{:<10}{:<34}{:<34}{:>8}  ns for an entity",
            "workload", "statblock", "against", "speed"
        );
        for [case, other] in rows {
            for (workload, _, ours) in self.times.iter().filter(|(_, timed, _)| timed == case) {
                let theirs =
                    self.times.iter().filter(|(of, timed, _)| of == workload && timed == other);
                for (.., theirs) in theirs {
                    println!(
                        "{workload:<10}{case:<34}{other:<34}{:>7.2}×  {ours:.2} against {theirs:.2}",
                        theirs / ours
                    );
                }
            }
        }
    }
}
