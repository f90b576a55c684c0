use statblock::prelude::*;

stat! {
    tunable CRIT: Decimal in 1..=5 = 9;
    tunable STEP: i32 in 0..=9 = 3;
    tunable STEP: i32 = 1;
    tunable NAME: String = 1;
    tunable UNSET: i32 in 0..=9;
    tunable HALF: i32 = 0.5;
    tunable version: i32 = 1;

    fn share(x: i32) -> i32 = x / STEP;
    const fn fixed(x: i32) -> i32 = x + STEP;
    fn keyed(x: i32) -> i32 = thresholds(x, [STEP => 1]);
    fn quiet(x: i32) -> i32 = x / CRIT + NAME + UNSET + HALF;
    fn falloff(rank: i32) -> i32 = STEP - rank;

    struct Hero { modifiers: Modifiers<HeroGroup, 4> }

    impl Hero {
        tunable INSIDE: i32 = 1;
        group aim: f64 = rank(falloff);
        fn aimed(&self) -> f64 = aim("a", "b", "c", "d", "e", "f", "g", "h", "i");
    }

    struct Cramped { modifiers: Modifiers<CrampedGroup, 4>= Modifiers::new() }
}

stat! {
    fn missing(x: i32) -> i32 = thresholds(x, csv("tables/xp.csv", key: "level", value: "xp"));
    fn keyless(x: i32) -> i32 = thresholds(x, csv("tables/xp.csv", value: "xp"));
    fn listed(x: i32) -> i32 = lookup(x, csv("tables/xp.csv", key: "level", value: "xp"));
    fn unquoted(x: i32) -> i32 = lookup(x, csv("tables/xp.csv", value: xp));
    fn marked(x: i32) -> i32 = lookup(x, csv("tables/xp.csv", value: "xp", decimal: ";"));
    fn inline(x: i32) -> i32 = grid(x, x, [1 => 2]);
    fn alone(x: i32) -> i32 = x + csv("tables/xp.csv");
}

fn main() {}
