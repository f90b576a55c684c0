use statblock::prelude::*;

stat! {
    fn typed(x: i32) -> i32 = { let y: i32 = x; y };
    fn no_value(x: i32) -> i32 = { let y = x; y; };
    fn out_of_reach(x: i32) -> i32 = { let y = x; y } + y;

    fn late_base(x: i32) -> i32 { base x; then; base 2; }
    fn early_stored(x: i32) -> i32 { add_to x; then; flat 1; }
    fn early_round(x: i32) -> i32 { base x; round floor; then; }
    fn unknown_mode(x: i32) -> i32 { base x; then round upward; }
    fn read_too_soon(x: i32) -> i32 { base raw; raw: then; }
    fn stored_stage(x: i32) -> i32 { base x; require x > 0; raw: then; add_to raw; }
    fn relies_on_later(x: i32) -> i32 { base 60 / x; then; require x > 0; }

    fn places(x: Decimal) -> Decimal = round(x, 2);
    fn no_step(x: Decimal) -> Decimal = floor(x, to: 0);
    fn any_step(x: Decimal, step: i32) -> Decimal = floor(x, to: step);
    fn degree(x: i32, n: i32) -> i32 = iroot(x, n);
    fn base_of_one(x: i32) -> i32 = ilog(x, 1);
    fn root_of_fraction(x: Decimal) -> i32 = iroot(x, 3);
}

breakpoint! {
    fn staged(x: i32) { flat x; then; }
}

stat! {
    const NAME: &str = "x";
    const UNTYPED = 3;
    const A: i32 = B + 1;
    const B: i32 = A;
    const BIG: u8 = 256;
    const HALF: i32 = 0.5;
    tunable RATE: i32 = 1;
    const TUNED: i32 = RATE;
    const HEAVY: i32 = Ore::Tin.weight;
    table Ore { weight: i32 } = { Tin { weight: 1 } };
    #![strict]
}

fn main() {}
