//! Times contenders side by side, and prints each one's speed over its baseline's.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};

/// Entities in one timed pass.
pub const BATCH: usize = 4096;
/// A branch predictor memorises one replayed batch, so varied input walks through this many.
pub const VARIED: usize = 64 * BATCH;

pub struct Harness {
    criterion: Criterion,
    /// Each benchmark's name and its median time for an entity, in nanoseconds.
    medians: Vec<(String, f64)>,
}

impl Harness {
    pub fn new() -> Self {
        let criterion: Criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1))
            .configure_from_args();
        Self { criterion, medians: Vec::new() }
    }

    /// `pass` handles the entities at the positions that it is given, the next batch each time.
    pub fn time(&mut self, workload: &str, case: &str, mut pass: impl FnMut(Range<usize>)) {
        let (mut samples, mut start): (Vec<f64>, usize) = (Vec::new(), 0);
        let mut group = self.criterion.benchmark_group(workload);
        group.throughput(Throughput::Elements(BATCH as u64)).bench_function(case, |bencher| {
            bencher.iter_custom(|passes| {
                let began: Instant = Instant::now();
                for _ in 0..passes {
                    pass(start..start + BATCH);
                    start = (start + BATCH) % VARIED;
                }
                let elapsed: Duration = began.elapsed();
                samples.push(elapsed.as_secs_f64() * 1e9 / (passes as f64 * BATCH as f64));
                elapsed
            });
        });
        group.finish();
        samples.sort_by(f64::total_cmp);
        // `cargo test` runs each benchmark once, which measures nothing.
        if samples.len() > 1 {
            self.medians.push((format!("{workload}/{case}"), samples[samples.len() / 2]));
        }
    }

    /// One call that is not inlined for each entity: different ones, then one over and over.
    pub fn time_calls<In, Out>(
        &mut self,
        workload: &str,
        who: &str,
        inputs: &[In],
        call: fn(&In) -> Out,
    ) {
        let call: fn(&In) -> Out = black_box(call);
        self.time(workload, &format!("varied calls, {who}"), |batch| {
            inputs[batch].iter().for_each(|input| _ = black_box(&call(input)));
        });
        self.time(workload, &format!("steady calls, {who}"), |batch| {
            batch.for_each(|_| _ = black_box(&call(&inputs[0])));
        });
    }

    /// Each row is a case, with statblock's benchmark and its baseline's.
    pub fn print_ratios(&self, workloads: &[&str], rows: &[[&str; 3]]) {
        let median = |workload: &str, case: &str| -> Option<f64> {
            self.medians
                .iter()
                .find(|(name, _)| *name == format!("{workload}/{case}"))
                .map(|(_, time)| *time)
        };
        println!("\nSpeed over the baseline (statblock against baseline, in ns for an entity)");
        for [case, ours, baseline] in rows {
            for workload in workloads {
                if let (Some(ours), Some(baseline)) =
                    (median(workload, ours), median(workload, baseline))
                {
                    println!(
                        "{case:<22}{workload:<8}{:>6.2}×   {ours:.2} against {baseline:.2}",
                        baseline / ours
                    );
                }
            }
        }
    }
}
