use statblock::prelude::*;

stat! {
    fn assigned(x: i32) -> bool = x = 5;
    fn words(x: i32) -> bool = x > 0 and x < 5;
    fn stars(x: i32) -> i32 = x ** 2;
    fn cast(x: i32) -> f64 = x as f64;
    fn suffix(x: i32) -> f32 = x * 1.5f32;
    fn joined(x: i32) -> i32 = 2x;
    fn juxtaposed(x: i32) -> i32 = 2(x + 1);
    fn unfinished(x: i32) -> i32 = x + ;
    fn no_semicolon(x: i32) -> i32 = x
    fn no_body(x: i32) -> i32;
    fn no_result(x: i32) = x;
    fn nested(x: [i32; 2]) -> i32 = x[0][1];
}

fn main() {}
