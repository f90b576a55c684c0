//! Whether time grows as the job does. Each row gives a job at two sizes, and the ratio of their times.

mod game;

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use game::{Game, STATBLOCK};
use statblock::prelude::*;

stat! {
    struct Hero { _modifiers: Modifiers<HeroGroup> }
    impl Hero { group armor: i32 = sum; }
}

/// The best of three, in seconds.
fn timed<T>(mut work: impl FnMut() -> T) -> f64 {
    let round = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..3).map(round).fold(f64::INFINITY, f64::min)
}

fn row(job: &str, sizes: [usize; 2], seconds: impl FnMut(usize) -> f64) {
    let [small, large] = sizes.map(seconds);
    let [few, many] = sizes;
    println!(
        "{job:<34}{few:>7}{:>10.1}{many:>8}{:>10.1}{:>8.1}×",
        small * 1e3,
        large * 1e3,
        large / small
    );
}

fn store(size: usize, types: usize) -> Modifiers<HeroGroup> {
    let mut store = Modifiers::new();
    for n in 0..size {
        let modifier = Modifier::new(HeroGroup::Armor, (n * 7919 % 1000) as i32).with_source(n);
        store.add(if types > 0 { modifier.with_type(n % types) } else { modifier }).unwrap();
    }
    store
}

fn arms(count: usize, arm: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|n| arm(n * 3, n * 7919 % 1000)).collect()
}

fn main() {
    println!("{:<34}{:>7}{:>10}{:>8}{:>10}{:>9}", "job", "size", "ms", "size", "ms", "ratio");
    row("saving a store", [1000, 10_000], |size| {
        let store = store(size, 0);
        timed(|| postcard::to_allocvec(&store).unwrap())
    });
    for (job, types) in [("loading a store", 0), ("loading a store of 20 types", 20)] {
        row(job, [1000, 10_000], |size| {
            let saved = postcard::to_allocvec(&store(size, types)).unwrap();
            timed(|| postcard::from_bytes::<Modifiers<HeroGroup>>(&saved).unwrap())
        });
    }
    row("adding amounts of 20 types", [1000, 2400], |size| timed(|| store(size, 20)));
    row("adding amounts of all types", [1000, 2400], |size| timed(|| store(size, size)));

    let game = Game::new("growth", STATBLOCK);
    game.build("fn main() {}");
    let build = |rules: &str| {
        let source = format!("#![allow(dead_code)] statblock::stat! {{ {rules} }} fn main() {{}}");
        let round = |_| {
            game.forget_increments();
            game.build(&source).0
        };
        (0..3).map(round).fold(f64::INFINITY, f64::min)
    };
    row("building a `match`", [500, 2000], |size| {
        let arms = arms(size, |key, value| format!("{key} => {value},"));
        build(&format!("fn f(x: i32) -> i32 = match x {{ {arms} _ => 0 }};"))
    });
    for relation in ["==", "<"] {
        row(&format!("building `else if x {relation} …`"), [500, 2000], |size| {
            let arms =
                arms(size, |key, value| format!("if x {relation} {key} {{ {value} }} else "));
            build(&format!("fn f(x: i32) -> i32 = {arms} {{ 0 }};"))
        });
    }

    let columns = |cell: &dyn Fn(usize) -> String| (0..20).map(cell).collect::<String>();
    let mut table = format!("level{}\n", columns(&|column| format!(",c{column}")));
    for level in 0..5000 {
        writeln!(table, "{level}{}", columns(&|column| format!(",{}", level * (column + 2))))
            .unwrap();
    }
    game.write("table.csv", &table);
    row("building rules on one CSV file", [1, 20], |size| {
        let rule = |n| {
            format!(
                r#"fn f{n}(x: i32) -> i32 = thresholds(x, csv("table.csv", key: "level", value: "c{n}"));"#
            )
        };
        build(&(0..size).map(rule).collect::<String>())
    });
}
