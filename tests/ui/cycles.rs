use statblock::prelude::*;

stat! {
    struct Hero {
        health: i32 in 0..=max_health,
        first: i32 = second + 1,
        second: i32 = doubled,
    }

    impl Hero {
        fn own(&self) -> i32 = own + 1;
        fn a(&self) -> i32 = b;
        fn b(&self) -> i32 = through(self);
        fn max_health(&self) -> i32 = health * 2;
        fn doubled(&self) -> i32 = first * 2;
        fn bystander(&self) -> i32 = 100 / a;
    }

    fn through(hero: &Hero) -> i32 = hero.a;
    fn parameters(x: i32 in 0..=y, y: i32 in 0..=x) -> i32 = x;
}

breakpoint! {
    fn ping(x: i32) { apply pong(x); }
    fn pong(x: i32) { apply ping(x); }
}

fn main() {}
