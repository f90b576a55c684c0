use statblock::prelude::*;

stat! {
    fn hidden(level: i32) -> i32 {
        first {
            when level >= 20 => multiplier 1.25;
            when level >= 40 => multiplier 1.6;
        }
    }
    fn hidden_share(health: i32 in 0..=cap, cap: i32) -> i32 {
        first { when health <= 50% => flat 1; when health <= 25% => flat 2; }
    }
    fn hidden_together(x: i32) -> i32 {
        first { when x < 0 => flat 1; when x >= 0 => flat 2; when x != 5 => flat 3; }
    }
    fn stored(a: i32, b: i32) -> i32 { add_to a; subtract_from b; when a > 0 => add_to b; }
    fn rounding(x: i32) -> i32 { round floor; round ceil; }
    fn unknown_rounding(x: i32) -> i32 { round up; }
    fn float_rounding(x: i32) -> f32 { base x; round floor; }
    fn labels(x: i32) -> i32 { big: when x > 5 => flat 1; big: when x > 9 => flat 1; }
    fn no_effect(x: i32) -> i32 { when x > 5; }
    fn typo(x: i32) -> i32 { bsae x; when x > 1 => multiply 2; when x > 2 => require x > 3; }
    fn steps(x: i32) -> i32 { every 0 of x => flat 1; every 5 of x up_to -1 times => flat 1; every 2 * 3 of x => flat 1; }
    fn plain_rust(x: i32) -> i32 { x * 2 }
    fn rust_habits(x: i32) -> i32 { let y: i32 = x; if y > 0 { flat 1 }; apply rules::tiers(y); }
}

breakpoint! {
    fn set(x: i32) { base x; when x > 0 => override 1; require x > 0; }
    fn formula(x: i32) = x + 1;
    fn with_result(x: i32) -> i32 { flat x; }
}

stat! { struct Hero { shares: [Decimal; 2] } }

breakpoint! {
    use Hero;
    fn summed(hero: &Hero) { flat sum(i in 0..2, hero.shares[i]); }
}

fn main() {}
