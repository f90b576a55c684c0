#![deny(deprecated)]

use statblock::prelude::*;

#[derive(Clone, Copy)]
enum Class { Rogue, Mage }

stat! {
    fn impossible(level: i32 in 1..=80) -> i32 { when level >= 100 => flat 1; }
    fn impossible_part(level: i32 in 1..=80, x: i32) -> i32 = if x > 0 || level > 80 { 1 } else { 0 };
    fn impossible_float(speed: f32 in 0..=10) -> i32 { when speed > 20 => flat 1; }
    fn impossible_here(level: i32) -> i32 { require level >= 50; when level < 10 => flat 1; }
    fn hidden_arm(x: i32) -> i32 = match x { 0.. => 1, 5 => 2, _ => 3 };
    fn repeated_variant(class: Class) -> i32 = match class { Rogue | Mage => 1, Mage => 2 };
    fn always(level: i32 in 1..=80) -> i32 { when level >= 1 => flat 1; }
    fn contradiction(x: i32) -> i32 { when x >= 40 && x < 30 => flat 1; }
    fn two_classes(class: Class) -> i32 { when class == Rogue && class == Mage => flat 1; }

    fn cancelling(x: i32) -> i32 { when x > 5 => add_percent 10%, sub_percent 10%; }
    fn cancelling_apart(x: i32) -> i32 { when x > 5 => multiplier 2; when x > 5 => multiplier 0.5; }

    fn constant(x: i32) -> i32 = x * (3 / 4);
    fn always_zero(level: i32 in 1..=20) -> i32 = "Level / 100 × 50";
    fn as_float(health: i32, cap: i32 in 1..) -> f32 = health / cap;
    fn as_multiplier(level: i32) -> i32 { base 10; multiplier level / 10; }

    fn past_forty(level: i32 in 1..=60) -> i32 = linear(level, 2, 1);

    #[allow(statblock::impossible_condition, unused, statblock::whole_quotient)]
    fn allowed(level: i32 in 1..=80) -> i32 { when level >= 100 => flat 3 / 4; }
}

fn main() {}
