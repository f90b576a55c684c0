//! Rules that reach each kind of arithmetic that the compiler emits.

use statblock::prelude::*;

progression! {
    pub fn price(owned: i32 in 0..=900) -> u64 = 10 * 1.07 ^ owned;
    pub fn weight(rank: i32 in 0..=20) -> f64 = exp(0 - float(rank) ^ 2 / 7.1289);
    pub fn experience(level: i32 in 1..=1_000_000) -> i64 = 6 * level ^ 3 / 5 + 100 * level;
}

breakpoint! {
    pub fn tiers(level: i32) {
        veteran: when level >= 20 => multiplier 1.25;
        ranks: every 10 of level up_to 12 times => multiplier 1.05, flat 2;
    }
}

stat! {
    use {experience, price, tiers, weight};

    pub fn narrow(a: i32 in -900..=900, b: i32 in 1..=70) -> i32 = a * 1.15 + a / b + mod_floor(a, 7) + round_even(ratio(a, 4));
    pub fn wide(a: i64, b: i64) -> i64 = if b != 0 { a ^ 3 / b / b + isqrt(a * b) + a % b } else { 0 };
    pub fn money(a: i64, b: Decimal) -> Decimal = b * b * ratio(a, abs(a) + 3);
    pub fn nearest(a: i64, b: i64) -> f64 = ratio(a * a * 1.1, abs(b) + 1);
    pub fn nearest_single(a: i64, b: i64) -> f32 = ratio(a, abs(b) + 3);
    pub fn series(a: i32 in 0..=40, b: i32) -> i64 = sum(n in 0..a, price(n) * b) + product(n in 1..=a, 1 + n * 1%);
    pub fn compound(a: i32 in -9..=30, b: i32) -> Decimal = b * 1.5 ^ a;
    pub fn curves(a: i32, b: i32) -> i64 = interpolate(a, [1 => 10, 50 => 400, 99 => 7]) + linear(b, 1.5, 2) + experience(a)
        + thresholds(b, [1 => 2, 4 => 3, 9 => 5, 70 => 7, 500 => 11, 900 => 13, 4000 => 17, 9000 => 19, 70000 => 23, 900000 => 29]);

    pub fn exponential(x: f64, y: f64) -> f64 = exp(x) + y;
    pub fn logarithms(x: f64, y: f64) -> f64 = ln(abs(x)) + log2(abs(y)) * log10(abs(x));
    pub fn power(x: f64, y: f64) -> f64 = abs(x) ^ y;
    pub fn roots(x: f64, y: f64) -> f64 = sqrt(abs(x)) * cbrt(y) + x * y + x % y;
    pub fn extremes(x: f64, y: f64) -> f64 = min(x, y) + max(round(x), floor(y), round_even(x));
    pub fn to_whole(x: f64, y: f64) -> i32 = x * y;
    pub fn to_decimal(x: f64, y: f64) -> Decimal = x / y;
    pub fn single(x: f32, y: f32) -> f32 = exp(x) * ln(abs(y)) + abs(x) ^ y + cbrt(y) + x * y;
    pub fn growth(owned: i32, cost: f64) -> f64 = cost * 1.15 ^ owned;

    #[derive(Default)]
    pub struct Army { pub upgrades: Modifiers<ArmyGroup, 4> }

    impl Army {
        group damage: Decimal = steps;
    }

    #[derive(Default)]
    pub struct Hero {
        pub level: i32 in 1..=100,
        pub health: i32 in 0..=max_health,
        pub runes: [u8; 3],
        pub modifiers: Modifiers<HeroGroup, 16>,
    }

    impl Hero {
        group haste: f64 = rank(weight);
        group luck: Decimal = product;

        pub fn max_health(&self) -> i32 { base level * 15 + runes[level / 40]; modifiable; }
        pub fn speed(&self) -> f32 = 1.1 * haste * luck;

        pub fn damage(&self, army: &Army) -> i32 {
            base level * 1.5;
            when health <= 25% => add_percent 25%;
            apply tiers(level);
            modifiable(army, "melee");
        }
    }
}
