//! Times contenders side by side.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};

use crate::runs::report;

/// Entities in one timed pass.
pub const BATCH: usize = 4096;
/// A branch predictor memorises one replayed batch, so varied input walks through this many.
pub const VARIED: usize = 64 * BATCH;

pub struct Harness {
    criterion: Criterion,
}

impl Harness {
    pub fn from_arguments() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(40))
            .measurement_time(Duration::from_millis(160))
            .sample_size(20)
            .nresamples(1001)
            .configure_from_args();
        Self { criterion }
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
            report(workload, case, samples[samples.len() / 2]);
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
}
