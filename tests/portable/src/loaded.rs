//! Loads the rules of `rules.rs` from their text, and compares them with the compiled ones.

extern crate std;

use std::format;

use statblock::Value;
use statblock_formula::{Library, Limits};

use crate::Mixer;
use crate::rules::*;

/// # Panics
///
/// Panics at the first difference.
pub fn compare() {
    let source = include_str!("rules.rs");
    let text = &source[source.find("pub fn narrow").unwrap()..source.find("#[derive").unwrap()];
    let library = Library::new().lend::<experience>().lend::<price>();
    let rules = library.limits(Limits::new().call_steps(u64::MAX)).rules(text).unwrap();
    let mixer = &mut Mixer(1);
    // It tells −0 from 0, and takes every NaN as one.
    let bits = |value: Value| format!("{value:?}");
    macro_rules! each {
        ($($rule:ident($a:expr, $b:expr))*) => {$(
            let rule = rules.get(stringify!($rule)).unwrap();
            for _ in 0..crate::ROUNDS {
                let (a, b) = ($a, $b);
                let (arguments, expected) = ([a.into(), b.into()], bits($rule(a, b).into()));
                assert_eq!(bits(rule.call(&arguments).unwrap()), expected);
                assert_eq!(bits(rule.explain(&arguments).unwrap().value()), expected);
            }
        )*};
    }
    each! {
        narrow(mixer.whole() as i32, mixer.whole() as i32)
        wide(mixer.whole(), mixer.whole())
        nearest(mixer.whole(), mixer.whole())
        series(mixer.whole() as i32, mixer.whole() as i32)
        compound(mixer.whole() as i32, mixer.whole() as i32)
        curves(mixer.whole() as i32, mixer.whole() as i32)
        logarithms(mixer.float(), mixer.float())
        power(mixer.float(), mixer.float())
        roots(mixer.float(), mixer.float())
        to_decimal(mixer.float(), mixer.float())
        single(mixer.float() as f32, mixer.float() as f32)
    }
}
