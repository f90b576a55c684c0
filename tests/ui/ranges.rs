use statblock::prelude::*;

stat! {
    #[derive(Default)]
    struct Hero {
        crossed: i32 in 100..=1,
        level: i32 in 1..=100 = 0,
        half_open: i32 in 0..10,
        open: i32 in 0.. = 5,
        byte: u8 in 0..=300,
        fraction: i32 in 0..=1.5,
        whole: i32 = 2.5,
        flag: bool in 0..=1,
        skills: [i32; 2] in 0..=5 = [1, 9],
        nothing: i32 = 1 / 0,
    }

    fn clamped(x: i32) -> i32 = clamp(x, 10, 1);
    fn statement(x: i32) -> i32 { base x; clamp 9..=0; }
    fn curve(x: i32) -> i32 = linear(x, 1, 0, min: 12, max: 4);
    fn result(x: i32) -> i32 in 0..=9 = x;
    fn parameter(x: i32 = 5) -> i32 = x;
}

fn main() {}
