//! One table of values through every serde format that the manual lists.
//!
//! `.ci/run` runs this again with serde_json's `arbitrary_precision` feature.

#![deny(warnings)]

mod as_written;
mod csv_rows;
mod round_trips;

use statblock::prelude::*;

stat! {
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Hero { level: i32, modifiers: Modifiers<HeroGroup> }

    impl Hero {
        group armor: i32 = sum;
        group gold: Decimal = sum;
        group profit: f64 = product;
        pub fn damage(&self) -> i32 { base 100; modifiable; }
    }
}

type Item = Modifier<HeroGroup>;

fn dec(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, impl ToString>, cause: &str) {
    let message = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(message.contains(cause), "{message}");
}
