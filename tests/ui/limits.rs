use statblock::prelude::*;

/// Doubles the tokens once for each `+`, and hands them to the macro.
macro_rules! doubled {
    ($then:ident [$($part:tt)*]) => { $then! { $($part)* } };
    ($then:ident [$($part:tt)*] + $($more:tt)*) => { doubled! { $then [$($part)* $($part)*] $($more)* } };
}

macro_rules! negations {
    ($($minus:tt)*) => { stat! { fn nesting(x: i32) -> i32 = $($minus)* x; } };
}
doubled! { negations [-] + + + + + + + + + + + + + + }

macro_rules! rows {
    ($($row:tt)*) => { stat! { fn table(x: i32) -> i32 = lookup(x, [$($row)* 2]); } };
}
doubled! { rows [1,] + + + + + + + + + + + + + + + + }

macro_rules! statements {
    ($($statement:tt)*) => {
        stat! { fn long() -> i32 { $($statement)* flat 2; } }
        breakpoint! { fn full() { $($statement)* } fn twice() { apply full(); apply full(); } }
    };
}
doubled! { statements [flat 1;] + + + + + + + + }

stat! {
    fn brackets(x: i32) -> i32 = "(((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((x)))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))";
}

progression! {
    fn slow(n: i32 in 0..=2000) -> i64 = sum(k in 0..n, 1.07 ^ k);
}

fn main() {}
