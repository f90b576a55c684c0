//! Numbers in the form in which they were written.

use crate::decimal::Decimal;
use crate::name::Name;
use crate::scientific::Scientific;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal {
    Whole(i64),
    Exact(Decimal),
    Percentage(Decimal),
    Float(f64),
    /// A percentage with more places than a `Decimal` has.
    FloatPercentage(f64),
    /// The parts of a [`Scientific`], which pack tighter here.
    Large(f64, i32),
    Unreadable,
}

impl Literal {
    pub fn large(Scientific { mantissa, exponent }: Scientific) -> Self {
        Self::Large(mantissa, exponent)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (number, is_percentage) =
            text.strip_suffix('%').map_or((text, false), |number| (number.trim_end(), true));
        let (sign, size) = match number.strip_prefix('−') {
            Some(size) if !size.starts_with(['+', '-']) => (-1, size),
            _ => (1, number),
        };
        let float = f64::from(sign) * size.parse::<f64>().ok()?;
        if is_percentage {
            let joined = Name::new(format_args!("{number}%")).unwrap_or(Name::EMPTY);
            let exact = joined.as_str().parse().ok();
            return Some(exact.map_or(Self::FloatPercentage(float / 100.0), Self::Percentage));
        }
        let whole =
            size.parse::<i128>().ok().and_then(|size| (size * i128::from(sign)).try_into().ok());
        let large = || {
            let (mantissa, exponent) = size.split_once(['e', 'E'])?;
            let mantissa = f64::from(sign) * mantissa.parse::<f64>().ok()?;
            Scientific::new(mantissa, exponent.parse().ok()?).map(Self::large)
        };
        // A `Decimal` has only one zero.
        let is_minus_zero = float == 0.0 && float.is_sign_negative();
        whole
            .map(Self::Whole)
            .or_else(|| number.parse().ok().filter(|_| !is_minus_zero).map(Self::Exact))
            .or_else(|| (float == 0.0 || float.is_infinite()).then(large).flatten())
            .or(Some(Self::Float(float)))
    }
}
