use std::sync::atomic::{AtomicBool, Ordering};

use statblock::prelude::*;

use crate::fresh;

/// Gives a load the chance to come between two reads.
fn pause() -> i32 {
    std::thread::yield_now();
    0
}

stat! {
    tunable LEFT: i32 in 0..=100 = 0;
    fn left(x: i32) -> i32 = x + LEFT;
}

stat! {
    use left;
    extern fn pause() -> i32;
    tunable RIGHT: i32 in 0..=100 = 100;

    fn both(x: i32) -> i32 = left(x) + pause() + RIGHT;

    struct Scales { x: i32 }
    impl Scales {
        pub(crate) fn a(&self) -> i32 = left(x) + pause();
        pub(crate) fn b(&self) -> i32 = RIGHT;
        pub(crate) fn total(&self) -> i32 = a + b;
    }
}

#[test]
fn no_rule_sees_half_a_load() {
    let (_turn, is_done) = (fresh(), &AtomicBool::new(false));
    let scales = Scales { x: 0 };
    let readers: [&(dyn Fn() -> bool + Sync); 5] = [
        &|| both(0) == 100,
        &|| scales.total() == 100 && scales.explain(ScalesStat::Total).value() == 100,
        &|| matches!(scales.derived(), derived if derived.a + derived.b == 100),
        &|| {
            let mut out = [0; 2000];
            left::batch(&[0; 2000], &mut out).unwrap();
            out.iter().all(|each| *each == out[0])
        },
        &|| {
            let (mut a, mut b) = ([0; 8], [0; 8]);
            Scales::derive_columns(
                ScalesColumns { x: &[0; 8] },
                ScalesDerivedColumns { a: &mut a, b: &mut b, ..Default::default() },
            )
            .unwrap();
            a.iter().zip(b).all(|(a, b)| a + b == 100)
        },
    ];
    let mixed = std::thread::scope(|scope| {
        let count_mixed = |is_whole: &dyn Fn() -> bool| {
            std::iter::repeat_with(is_whole)
                .take_while(|_| !is_done.load(Ordering::Relaxed))
                .filter(|is_whole| !is_whole)
                .count()
        };
        let threads = readers.map(|reader| scope.spawn(move || count_mixed(reader)));
        for round in 0..400 {
            statblock::tuning::load_str(&format!(
                "LEFT = {}\nRIGHT = {}",
                round % 100,
                100 - round % 100
            ))
            .unwrap();
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        is_done.store(true, Ordering::Relaxed);
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(mixed, [0; 5]);
}
