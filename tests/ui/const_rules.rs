use statblock::prelude::*;

fn cost(level: i32) -> i32 { level }

breakpoint! { fn tiers(level: i32) { flat level; } }

stat! {
    use tiers;
    extern fn cost(i32) -> i32;

    fn plain(x: i32) -> i32 = x;

    const fn root(x: i32) -> f64 = sqrt(x);
    const fn power(x: i32) -> f64 = 1.15 ^ x;
    const fn steps(x: i32) -> f64 { base 1; every 5 of x => multiplier 1.1; }
    const fn rule(x: i32) -> i32 = plain(x);
    const fn external(x: i32) -> i32 = cost(x);
    const fn set(x: i32) -> i32 { apply tiers(x); }

    struct Hero { health: i32 in 0..=max_health }
    impl Hero {
        fn max_health(&self) -> i32 = 100;
        const fn pool(&self) -> i32 = health;
    }
}

fn main() {}
