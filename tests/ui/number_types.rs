use statblock::Number;

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Money(f64);

impl Number for Money {
    fn from_f64(value: f64) -> Self { Self(value) }
    fn to_f64(self) -> f64 { self.0 }
    fn plus(self, other: Self) -> Self { Self(self.0 + other.0) }
    fn times(self, other: Self) -> Self { Self(self.0 * other.0) }
    fn divided_by(self, divisor: Self) -> Self { Self(self.0 / divisor.0) }
    fn pow(self, exponent: Self) -> Self { Self(self.0.powf(exponent.0)) }
    fn log10(self) -> Self { Self(self.0.log10()) }
    fn floor(self) -> Self { Self(self.0.floor()) }
}

statblock::stat! {
    extern type Money;
    extern type Gems;
    extern type eternity::Decimal;

    fn price(owned: i32) -> Money = 1.15 ^ owned;
    const fn constant(funds: Money) -> bool = funds > 0;
}

statblock::stat! {
    use price;
    fn is_cheap(owned: i32) -> bool = price(owned) < 100;
}

fn main() {}
