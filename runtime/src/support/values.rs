//! Conversions from the numbers of generated code to the values that an explanation shows.

use crate::decimal::Decimal;
use crate::math::quotient::{ratio_to_f64, wide_ratio_to_f64};
use crate::math::wide::Wide;
use crate::value::Value;

/// This is not generic, which saves rustc a search for each whole number that is shown.
#[inline]
pub fn whole_value(whole: i128) -> Value {
    whole.into()
}

#[inline]
pub fn plain_value(value: impl Into<Value>) -> Value {
    value.into()
}

/// Returns the ratio exactly if it is whole or has at most six places, and otherwise the nearest
/// float.
pub fn ratio_value(top: i128, bottom: i128) -> Value {
    let exact = |top: i128| top.checked_div(bottom).filter(|quotient| quotient * bottom == top);
    match top.checked_mul(1_000_000) {
        _ if let Some(whole) = exact(top) => whole.into(),
        None => wide_ratio_value(Wide::from_i128(top), Wide::from_i128(bottom)),
        Some(scaled) => {
            exact(scaled).and_then(as_decimal).unwrap_or_else(|| ratio_to_f64(top, bottom).into())
        }
    }
}

pub fn wide_ratio_value(top: Wide, bottom: Wide) -> Value {
    let exact = |top: Wide| {
        let quotient = top.checked_div(bottom)?.to_i128();
        let fits = wide_ratio_to_f64(top, bottom).abs() < 1e38;
        (fits && Wide::from_i128(quotient).wrapping_mul(bottom).compare(top) == 0)
            .then_some(quotient)
    };
    let decimal = || exact(top.wrapping_mul(Wide::from_i128(1_000_000))).and_then(as_decimal);
    let exact_value = exact(top).map(Value::from).or_else(decimal);
    exact_value.unwrap_or_else(|| wide_ratio_to_f64(top, bottom).into())
}

fn as_decimal(millionths: i128) -> Option<Value> {
    Some(Decimal::from_millionths(millionths.try_into().ok()?).into())
}
