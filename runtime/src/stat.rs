//! Access to fields and stats by id.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::mem::discriminant;
use core::str::FromStr;

use crate::decimal::Decimal;
use crate::key::{ByKey, Key, KeyTable, ParseKeyError};
use crate::name::{Name, find, nearest};
use crate::number::Number;
use crate::value::{Repr, Value};

/// The ids of a sheet's fields and stats, such as `HeroStat`. [`stat!`](crate::stat) generates the
/// enum.
///
/// As text, an id is its name, and an item of an array is written like `runes[1]`.
///
/// ```
/// use statblock::Stat;
///
/// statblock::stat! { pub struct Hero { pub level: i32, pub runes: [u8; 2] } }
///
/// assert!(HeroStat::all().map(|id| id.to_string()).eq(["level", "runes[0]", "runes[1]"]));
/// assert_eq!("runes[1]".parse(), Ok(HeroStat::Runes(1)));
/// ```
pub trait Stat:
    Copy + Eq + Hash + Debug + Display + FromStr<Err = StatError> + Send + Sync + Ids
{
    /// Returns every id: the fields, and then the stats.
    fn all() -> impl Iterator<Item = Self> + Clone {
        Self::FIRSTS.iter().flat_map(|&first| {
            (0..first.item().map_or(1, |(_, len)| len)).map(move |index| first.with_index(index))
        })
    }

    /// Returns the name of the field or stat.
    fn name(self) -> &'static str {
        let is_match = |(first, _): &(&Self, &str)| discriminant(*first) == discriminant(&self);
        Self::FIRSTS.iter().zip(Self::NAMES.split(' ')).find(is_match).map_or("", |(_, name)| name)
    }
}

#[doc(hidden)]
pub trait Ids: Sized + 'static {
    /// Each variant, with an index of 0 where it has one.
    const FIRSTS: &'static [Self];
    /// The names of the variants, separated by spaces.
    const NAMES: &'static str;

    /// Returns the index and the array's length, if the id is an item of an array.
    fn item(self) -> Option<(usize, usize)> {
        None
    }

    fn with_index(self, _index: usize) -> Self {
        self
    }

    /// Returns the keys of its items, if it is a `Per`.
    fn keys(self) -> Option<&'static KeyTable> {
        None
    }
}

/// The error for an unknown id, or for a value that [`Sheet::set`](crate::Sheet::set) cannot store.
/// Nothing was changed.
///
/// ```
/// use statblock::Sheet;
///
/// statblock::stat! { pub struct Hero { pub level: u8 } }
///
/// let error = Hero { level: 1 }.set(HeroStat::Level, 300).unwrap_err();
/// assert_eq!(error.to_string(), "300 does not fit in `level`, whose type is `u8`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatError(StatErrorKind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum StatErrorKind {
    Unknown(Name, Option<&'static str>),
    Derived(&'static str),
    /// The index is missing or invalid. The number is the array's length.
    NoItem(&'static str, usize),
    NoKey(ParseKeyError),
    Refused(&'static str, Value, ConversionError),
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConversionError {
    /// The value is of another kind. The text says what the field takes.
    Kind(&'static str),
    /// The value does not fit in the field's type, which the text names.
    Range(&'static str),
    NoVariant,
    NoParser,
}

impl Display for StatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            StatErrorKind::Unknown(name, nearest) => {
                write!(f, "there is no field or stat named {name:?}")?;
                nearest.map_or(Ok(()), |nearest| write!(f, "; the nearest is `{nearest}`"))
            }
            StatErrorKind::NoKey(error) => Display::fmt(&error, f),
            StatErrorKind::Derived(name) => write!(f, "`{name}` is derived, so it cannot be set"),
            StatErrorKind::NoItem(name, len) => {
                write!(f, "`{name}` has {len} items, from `{name}[0]`")
            }
            StatErrorKind::Refused(name, value, reason) => match reason {
                ConversionError::Kind(kind) => write!(f, "`{name}` takes {kind}, not {value:?}"),
                ConversionError::Range(ty) => {
                    write!(f, "{value} does not fit in `{name}`, whose type is `{ty}`")
                }
                ConversionError::NoVariant => {
                    write!(f, "{value:?} is not a variant that `{name}` takes")
                }
                ConversionError::NoParser => {
                    write!(f, "`{name}` can only be set by id if its type implements `FromStr`")
                }
            },
        }
    }
}

impl core::error::Error for StatError {}

#[doc(hidden)]
pub fn parse_stat<S: Stat>(text: &str) -> Result<S, StatError> {
    let (name, index) = text
        .trim()
        .strip_suffix(']')
        .and_then(|rest| rest.split_once('['))
        .or_else(|| {
            text.trim().split_once('.').filter(|(name, _)| {
                find(name, S::NAMES.split(' ').zip(S::FIRSTS)).is_some_and(|id| id.keys().is_some())
            })
        })
        .map_or((text.trim(), None), |(name, index)| (name, Some(index)));
    let names = S::NAMES.split(' ').zip(S::FIRSTS);
    let suggestion = || nearest(name, S::NAMES.split(' '));
    let unknown = || StatError(StatErrorKind::Unknown(Name::abridged(text), suggestion()));
    let first = *find(name, names).ok_or_else(unknown)?;
    if let Some(keys) = first.keys() {
        let position = keys
            .find(index.unwrap_or_default())
            .map_err(|error| StatError(StatErrorKind::NoKey(error)))?;
        return Ok(first.with_index(position));
    }
    match (first.item(), index.map(str::parse)) {
        (None, None) => Ok(first),
        (None, Some(_)) => Err(unknown()),
        (Some((_, len)), Some(Ok(index))) if index < len => Ok(first.with_index(index)),
        (Some((_, len)), _) => Err(StatError(StatErrorKind::NoItem(first.name(), len))),
    }
}

#[doc(hidden)]
pub fn write_stat<S: Stat>(stat: &S, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match stat.item() {
        Some((index, _)) if let Some(keys) = stat.keys() => {
            write!(f, "{}[{}]", stat.name(), keys.key(index))
        }
        Some((index, _)) => write!(f, "{}[{index}]", stat.name()),
        None => f.pad(stat.name()),
    }
}

#[doc(hidden)]
pub fn derived_error(stat: impl Stat) -> StatError {
    StatError(StatErrorKind::Derived(stat.name()))
}

/// Writes `converted` to a field, or to the item of an array if there is one.
#[doc(hidden)]
pub fn set_field<T>(
    stat: impl Stat,
    value: Value,
    converted: Result<T, ConversionError>,
    place: Option<&mut T>,
) -> Result<(), StatError> {
    let no_item =
        || StatError(StatErrorKind::NoItem(stat.name(), stat.item().map_or(0, |(_, len)| len)));
    *place.ok_or_else(no_item)? = converted
        .map_err(|reason| StatError(StatErrorKind::Refused(stat.name(), value, reason)))?;
    Ok(())
}

#[doc(hidden)]
pub trait FromValue: Sized {
    fn from_value(value: Value) -> Result<Self, ConversionError>;
}

impl<K: Key> FromValue for K {
    fn from_value(value: Value) -> Result<Self, ConversionError> {
        let key = value.as_text().ok_or(ConversionError::Kind("the key of a variant"))?;
        key.parse().map(|ByKey(key)| key).map_err(|_| ConversionError::NoVariant)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Result<Self, ConversionError> {
        if value.is_none() { Ok(None) } else { T::from_value(value).map(Some) }
    }
}

fn as_number(value: Value) -> Result<Value, ConversionError> {
    if matches!(value.0, Repr::Bool(_) | Repr::Text(_) | Repr::Key(_) | Repr::Absent) {
        Err(ConversionError::Kind("a number"))
    } else {
        Ok(value)
    }
}

macro_rules! from_value {
    ($($($ty:ident)+ = |$value:ident| $converted:expr;)*) => {$($(
        impl FromValue for $ty {
            fn from_value($value: Value) -> Result<Self, ConversionError> {
                $converted.ok_or(ConversionError::Range(stringify!($ty)))
            }
        }
    )+)*};
}

from_value! {
    i8 i16 i32 i64 u8 u16 u32 u64 = |value| value.as_integer().ok_or(ConversionError::Kind("a whole number"))?.try_into().ok();
    f32 f64 = |value| Some(as_number(value)?.to_f64() as Self).filter(|float| float.is_finite() || !value.is_finite());
    Decimal = |value| value.as_decimal().or(Decimal::from_f64(as_number(value)?.to_f64()));
    bool = |value| Some(value.as_bool().ok_or(ConversionError::Kind("true or false"))?);
}

#[doc(hidden)]
pub fn number_from_value<T: Number>(value: Value) -> Result<T, ConversionError> {
    Ok(match as_number(value)?.0 {
        Repr::Scientific(large) => large.to_number(),
        _ => T::from_f64(value.to_f64()),
    })
}
