use statblock::prelude::*;

stat! {
    fn out_of_order(x: i32) -> i32 = custom(x, [5 => 1, 20 => 2, 10 => 3]);
    fn repeated(x: i32) -> i32 = thresholds(x, [5 => 1, 5 => 2]);
    fn empty(x: i32) -> i32 = lookup(x, []);
    fn no_key(x: i32) -> i32 = interpolate(x, [1 => 10, 400]);
    fn keyed(x: i32) -> i32 = lookup(x, [0 => 4]);
    fn variable_key(x: i32, y: i32) -> i32 = custom(x, [y => 1]);
    fn float_key(x: f64) -> i32 = custom(x, [sqrt(2) => 1]);
    fn share_key(health: i32 in 0..=cap, cap: i32) -> i32 = custom(health, [25% => 1, 100% => 2]);
    fn not_a_table(x: i32) -> i32 = lookup(x, 4);
    fn alone(x: i32) -> i32 = x + [1, 2];
    fn variable_flag(x: i32, twice: bool) -> i32 = bonus_value(x, 1, double: twice);
}

fn main() {}
