//! The storage for a tunable's value, and the values that it may take.

use core::sync::atomic::{AtomicU64, Ordering};
use std::format;
use std::string::String;

use statblock_text::{Kind, Number};

use crate::decimal::Decimal;
use crate::reflect::{InputInfo, input_info};
use crate::value::Value;

/// A tunable's type, with its least, starting and greatest values.
#[derive(Clone, Copy)]
pub enum Domain {
    Whole([i128; 3]),
    Millionths([i128; 3]),
    Flag([i128; 3]),
    Single([f64; 3]),
    Double([f64; 3]),
}

pub struct TunableCell {
    pub(super) info: InputInfo,
    domain: Domain,
    /// The value, as an integer's low bits or as the bits of an `f64`.
    bits: AtomicU64,
}

impl Domain {
    const fn start(self) -> u64 {
        match self {
            Self::Whole([_, start, _])
            | Self::Millionths([_, start, _])
            | Self::Flag([_, start, _]) => start as u64,
            Self::Single([_, start, _]) | Self::Double([_, start, _]) => start.to_bits(),
        }
    }

    fn kind(self) -> Kind {
        match self {
            Self::Whole(_) => Kind::Whole,
            Self::Millionths(_) => Kind::Millionths,
            Self::Flag(_) => Kind::Flag,
            Self::Single(_) => Kind::Single,
            Self::Double(_) => Kind::Double,
        }
    }

    /// Encodes a number, or returns `None` if it is outside the range.
    fn bits(self, number: Number) -> Option<u64> {
        match (self, number) {
            (
                Self::Whole([lo, _, hi]) | Self::Millionths([lo, _, hi]) | Self::Flag([lo, _, hi]),
                Number::Count(count),
            ) => (lo..=hi).contains(&count).then_some(count as u64),
            (Self::Single([lo, _, hi]) | Self::Double([lo, _, hi]), Number::Float(float)) => {
                (lo..=hi).contains(&float).then_some(float.to_bits())
            }
            _ => None,
        }
    }
}

impl TunableCell {
    pub const fn new(info: &'static str, domain: Domain) -> Self {
        Self { info: input_info(info), domain, bits: AtomicU64::new(domain.start()) }
    }

    /// A relaxed load is enough, because the lock in `pin` orders it with any change.
    #[inline]
    pub(crate) fn bits(&self) -> u64 {
        self.bits.load(Ordering::Relaxed)
    }

    /// Stores a value, or with `None` the starting value.
    pub(super) fn store(&self, bits: Option<u64>) {
        self.bits.store(bits.unwrap_or(self.domain.start()), Ordering::Relaxed);
    }

    pub(super) fn value(&self) -> Value {
        self.value_of(Some(self.bits()))
    }

    /// Decodes `bits`, or with `None` returns the starting value.
    pub(super) fn value_of(&self, bits: Option<u64>) -> Value {
        let bits = bits.unwrap_or(self.domain.start());
        match self.domain {
            Domain::Whole([..0, _, _]) => i64::decode(bits).into(),
            Domain::Whole(_) => bits.into(),
            Domain::Millionths(_) => Decimal::decode(bits).into(),
            Domain::Flag(_) => bool::decode(bits).into(),
            Domain::Single(_) => f32::decode(bits).into(),
            Domain::Double(_) => f64::decode(bits).into(),
        }
    }

    /// Parses a value into its bits.
    pub(super) fn read(&self, text: &str) -> Result<u64, String> {
        let (name, range) = (self.info.name(), self.info.range().unwrap_or(self.info.type_name()));
        self.domain.bits(self.domain.kind().read(name, text)?).ok_or_else(|| {
            format!("{} is outside the range of `{name}`, which is `{range}`", text.trim())
        })
    }
}

pub trait Decode {
    fn decode(bits: u64) -> Self;
}

macro_rules! decode {
    ($($($ty:ty)+ = |$bits:ident| $value:expr;)*) => {$($(
        impl Decode for $ty {
            #[inline]
            fn decode($bits: u64) -> Self {
                $value
            }
        }
    )+)*};
}

decode! {
    i8 i16 i32 i64 u8 u16 u32 u64 = |bits| bits as Self;
    f32 f64 = |bits| f64::from_bits(bits) as Self;
    Decimal = |bits| Self::from_millionths(bits as i64);
    bool = |bits| bits != 0;
}
