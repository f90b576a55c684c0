use statblock::prelude::*;

mod bestiary {
    statblock::stat! {
        pub struct Monster { secret: i32 }
        impl Monster { fn cunning(&self) -> i32 = secret; }
    }
}

fn cost(level: u8) -> f64 { level.into() }
fn price(level: i32) -> f32 { level as f32 }
fn slow(level: i32) -> i32 { level }
const CAP: u8 = 5;

stat! {
    use bestiary::Monster;
    extern fn cost(i32) -> f64;
    extern fn price(i32) -> f64;
    extern const fn slow(i32) -> i32;
    extern const CAP: i32;
    extern fn missing(i32) -> i32;

    fn uses(x: i32) -> f64 = cost(x) + cost(x + 1) + price(x) + slow(x) + CAP + missing(x);
    fn field(monster: &bestiary::Monster) -> i32 = monster.secret;
    fn method(monster: &bestiary::Monster) -> i32 = monster.cunning;
}

breakpoint! { fn growth(owned: i32) { every 25 of owned => multiplier 1.1; } }

fn exact_base() -> i32 { growth(50).apply(100) }

fn main() {}
