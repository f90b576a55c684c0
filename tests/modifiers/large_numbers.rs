//! Numbers past 1e308, in break_eternity's type.

use break_eternity::Decimal as Eternal;
use statblock::prelude::*;
use statblock::{Amount, Keep, Number, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Money(Eternal);

impl Number for Money {
    fn from_f64(value: f64) -> Self {
        Self(value.clamp(f64::MIN, f64::MAX).try_into().unwrap_or_default())
    }
    fn to_f64(self) -> f64 {
        self.0.to_number()
    }
    fn plus(self, other: Self) -> Self {
        Self(self.0.checked_add(&other.0).unwrap_or_default())
    }
    fn times(self, other: Self) -> Self {
        Self(self.0.checked_mul(&other.0).unwrap_or_default())
    }
    fn divided_by(self, divisor: Self) -> Self {
        Self(self.0.checked_div(&divisor.0).unwrap_or_default())
    }
    fn pow(self, exponent: Self) -> Self {
        Self(self.0.checked_pow(&exponent.0).unwrap_or_default())
    }
    fn log10(self) -> Self {
        Self(self.0.checked_log10().unwrap_or_default())
    }
    fn floor(self) -> Self {
        Self(self.0.floor())
    }
}

fn money(text: &str) -> Money {
    Money(text.parse().unwrap())
}

/// The type keeps a logarithm, so it is only this precise.
#[track_caller]
fn assert_near(value: Money, expected: &str) {
    assert!(
        ((value.0 / money(expected).0).to_number() - 1.0).abs() < 1e-9,
        "{} is not {expected}",
        value.0
    );
}

breakpoint! {
    fn milestones(owned: i32 in 0..=100_000) {
        every 25 of owned => multiplier 10;
        when owned >= 50_000 => multiplier float(10) ^ (owned / 100);
    }
}

progression! {
    extern type Money;
    fn price(owned: i32 in 0..=100_000) -> Money = 10 * 1.15 ^ owned;
}

stat! {
    extern type Money;
    use {milestones, price};

    #[derive(Clone)]
    struct Mine {
        owned: i32 in 0..=100_000,
        growth: f64 = 1e200,
        funds: Money in 0..=1e1000 * (1 + owned) = 2.5e400,
        modifiers: Modifiers<MineGroup, 8>,
    }

    impl Mine {
        group profit: Money = product;
        group bonus: Money = sum;
        group luck: f64 = sum;

        pub fn payout(&self) -> Money { base 3 * profit + bonus + luck; apply milestones(owned); modifiable; }
        pub fn squared(&self) -> Money = growth * growth;
        pub fn can_buy(&self) -> bool = funds >= price(owned);
        pub fn prestige(&self) -> i64 = floor(log10(max(funds, 1)));
        pub fn tier(&self) -> u8 = thresholds(funds, [1e3 => 1, 1e400 => 2, 3e400 => 3]);
        pub fn as_float(&self) -> f64 = funds;
    }

    fn mixed(x: Money, i: u8) -> Money = lookup(i, [
        -x, abs(x), ceil(x), trunc(x), round(x), round_even(x), x % 2, sqrt(abs(x)) ^ 2, cbrt(x) ^ 3,
        ln(exp(x)), 2 ^ log2(-x), min(x, 0) - 1, sum(n in 1..=3, x * n), sign(x), x / 0.5,
    ]);
}

#[test]
fn rules_pass_the_range_of_a_float() {
    assert_near(price(10_000), "9.5148848354e607");
    let mine = Mine::default();
    assert_near(mine.squared(), "1e400");
    assert_eq!(
        (mine.can_buy(), mine.prestige(), mine.tier(), mine.as_float()),
        (true, 400, 2, f64::INFINITY)
    );
    assert!(!Mine { owned: 10_000, ..mine.clone() }.can_buy());
    assert_eq!(Mine { funds: money("1e2000"), ..mine.clone() }.derived().prestige, 1000);
    assert_near(Mine { owned: 10_000, ..mine.clone() }.payout(), "3e400");
    assert_near(Mine { owned: 50_000, ..mine }.derived().payout, "3e2500");
}

#[test]
fn every_float_operation_works() {
    let expected =
        [2.5, 2.5, -2.0, -2.0, -3.0, -2.0, -0.5, 2.5, -2.5, -2.5, 2.5, -3.5, -15.0, -1.0, -5.0];
    for (i, expected) in expected.into_iter().enumerate() {
        assert!((mixed(money("-2.5"), i as u8).to_f64() - expected).abs() < 1e-9, "{i}");
    }
}

#[test]
fn small_roots_and_logarithms_are_exact_and_steps_have_no_limit() {
    stat! {
        extern type Money;
        fn doublings(x: Money) -> i32 = floor(log2(x));
        fn side(x: Money) -> i32 = floor(cbrt(x));
        fn tens(x: Money) -> Money { every 10 of x => flat 1; }
    }
    assert!((1..50).all(|n| doublings(Money::from_f64(2_f64.powi(n))) == n
        && side(Money::from_f64(f64::from(n * n * n))) == n));
    assert_near(tens(money("1e400")), "1e399");
}

#[test]
fn groups_and_their_amounts_pass_it_too() {
    let mut mine = Mine::default();
    let modifier = Modifier::new(MineGroup::Profit, 1e300)
        .and(MineGroup::Profit, "20e399")
        .and(MineGroup::Bonus, Amount::from_number(money("4e700")))
        .and(MineGroup::Payout(Step::Multiplier), "5e-400");
    mine.modifiers.add(modifier).unwrap();
    assert_near(mine.payout(), "5e301");
    assert_eq!(format!("{:.3}", mine.modifiers.total(MineGroup::Profit)), "2.000e700");

    let save = serde_json::to_string(&mine.modifiers).unwrap();
    assert!(save.contains(r#""2e400""#) && save.contains(r#""4e700""#), "{save}");
    assert_eq!(
        Mine { modifiers: serde_json::from_str(&save).unwrap(), ..mine.clone() }.payout(),
        mine.payout()
    );
}

#[test]
fn it_can_be_a_pool_and_is_checked() {
    let mut mine = Mine::default();
    mine.keeping(Keep::Share, |mine| mine.owned = 3);
    assert_near(mine.funds, "1e401");
    assert_eq!(
        (mine.check(), Value::from_number(money("-1.5e400")).to_string()),
        (Ok(()), "-1.5e400".into())
    );
    mine.funds = Money(Eternal::inf());
    assert_eq!(mine.check().unwrap_err().to_string(), "`funds` is not a finite number");
}
