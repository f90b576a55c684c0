//! Where a tunable's value is kept, and what it can be.

use core::str::FromStr;
use core::sync::atomic::{AtomicU64, Ordering};
use std::format;
use std::string::{String, ToString};

use crate::reflect::input_info;
use crate::{Decimal, InputInfo, Value};

/// A tunable's type, with its least, starting and greatest values.
#[derive(Clone, Copy)]
pub enum Scale {
    Whole([i128; 3]),
    Millionths([i128; 3]),
    Flag([i128; 3]),
    Single([f64; 3]),
    Double([f64; 3]),
}

pub struct Dial {
    pub(super) info: InputInfo,
    scale: Scale,
    /// An integer's low bits, or those of an `f64`.
    bits: AtomicU64,
}

/// The linker gathers every tunable in the program here.
#[linkme::distributed_slice]
pub static DIALS: [&'static Dial];

impl Scale {
    const fn start(self) -> u64 {
        match self {
            Self::Whole([_, start, _])
            | Self::Millionths([_, start, _])
            | Self::Flag([_, start, _]) => start as u64,
            Self::Single([_, start, _]) | Self::Double([_, start, _]) => start.to_bits(),
        }
    }
}

/// A number or a percentage, as its digits with their sign, times a power of ten.
struct Written {
    digits: String,
    exponent: i64,
}

impl Written {
    fn read(text: &str) -> Option<Self> {
        let (number, shift): (&str, i64) =
            text.strip_suffix('%').map_or((text, 0), |number| (number.trim_end(), 2));
        let (mantissa, exponent): (&str, &str) =
            number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let (whole, places): (&str, &str) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent: i64 = i64::from(exponent.parse::<i16>().ok()?) - shift - places.len() as i64;
        let size: String = format!("{}{places}", whole.strip_prefix(['+', '-']).unwrap_or(whole));
        let is_number: bool = !size.is_empty() && size.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| Self { digits: format!("{whole}{places}"), exponent })
    }

    /// As a whole count of such decimal places. One too large for any range saturates.
    fn count(&self, places: i64) -> Option<i128> {
        let significant: &str = self.digits.trim_end_matches('0');
        if !significant.ends_with(|digit: char| digit.is_ascii_digit()) {
            return Some(0);
        }
        let zeros: u32 = (self.exponent + places + (self.digits.len() - significant.len()) as i64)
            .try_into()
            .ok()?;
        Some(significant.parse().unwrap_or(i128::MAX).saturating_mul(10_i128.saturating_pow(zeros)))
    }

    fn nearest<T: FromStr>(&self) -> Option<T> {
        format!("{}e{}", self.digits, self.exponent).parse().ok()
    }
}

impl Dial {
    pub const fn new(info: &'static str, scale: Scale) -> Self {
        Self { info: input_info(info), scale, bits: AtomicU64::new(scale.start()) }
    }

    /// The lock in `pin` orders this with a change.
    #[inline]
    pub(crate) fn bits(&self) -> u64 {
        self.bits.load(Ordering::Relaxed)
    }

    /// With `None`, it goes back to its start.
    pub(super) fn store(&self, bits: Option<u64>) {
        self.bits.store(bits.unwrap_or(self.scale.start()), Ordering::Relaxed);
    }

    pub(super) fn value(&self) -> Value {
        let bits: u64 = self.bits();
        match self.scale {
            Scale::Whole([..0, _, _]) => i64::from_dial(bits).into(),
            Scale::Whole(_) => bits.into(),
            Scale::Millionths(_) => Decimal::from_dial(bits).into(),
            Scale::Flag(_) => bool::from_dial(bits).into(),
            Scale::Single(_) => f32::from_dial(bits).into(),
            Scale::Double(_) => f64::from_dial(bits).into(),
        }
    }

    /// The bits for a value as it is written, exactly as the compiler would read it.
    pub(super) fn read(&self, text: &str) -> Result<u64, String> {
        let (name, text): (&str, &str) = (self.info.name(), text.trim());
        let written: Option<Written> = Written::read(text);
        let exact = |count: Option<i128>, [lo, _, hi]: [i128; 3]| -> Option<Option<u64>> {
            count.map(|count| (lo..=hi).contains(&count).then_some(count as u64))
        };
        let inexact = |float: Option<f64>, [lo, _, hi]: [f64; 3]| -> Option<Option<u64>> {
            float.map(|float| (lo..=hi).contains(&float).then_some((float + 0.0).to_bits()))
        };
        let (kind, bits): (&str, Option<Option<u64>>) = match self.scale {
            Scale::Flag(ends) => {
                ("true or false", exact(text.parse::<bool>().ok().map(i128::from), ends))
            }
            Scale::Whole(ends) => {
                ("a whole number", exact(written.and_then(|number| number.count(0)), ends))
            }
            Scale::Millionths(ends) => (
                "a number with at most six decimal places",
                exact(written.and_then(|number| number.count(6)), ends),
            ),
            Scale::Single(ends) => (
                "a number",
                inexact(written.and_then(|number| number.nearest::<f32>()).map(f64::from), ends),
            ),
            Scale::Double(ends) => {
                ("a number", inexact(written.and_then(|number| number.nearest()), ends))
            }
        };
        let range: String = self.info.range().unwrap_or(self.info.type_name()).to_string();
        bits.ok_or_else(|| format!("`{name}` takes {kind}, not {text}"))?
            .ok_or_else(|| format!("{text} is outside the range of `{name}`, which is `{range}`"))
    }
}

pub trait Dialled {
    fn from_dial(bits: u64) -> Self;
}

macro_rules! dialled {
    ($($($ty:ty)+ = |$bits:ident| $value:expr;)*) => {$($(
        impl Dialled for $ty {
            #[inline]
            fn from_dial($bits: u64) -> Self {
                $value
            }
        }
    )+)*};
}

dialled! {
    i8 i16 i32 i64 u8 u16 u32 u64 = |bits| bits as Self;
    f32 f64 = |bits| f64::from_bits(bits) as Self;
    Decimal = |bits| Self::from_millionths(bits as i64);
    bool = |bits| bits != 0;
}
