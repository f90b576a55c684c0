//! How a stat or a group is shown to a player.

use core::fmt::{self, Display, Write};

use crate::decimal::Decimal;
use crate::value::{Repr, Value};

/// What `#[shown(…)]` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown<S = &'static str> {
    /// It is empty where the name in the source serves.
    pub name: S,
    pub is_percent: bool,
    pub places: Option<u8>,
}

impl<'a> Shown<&'a str> {
    pub const PLAIN: Self = Self { name: "", is_percent: false, places: None };

    pub(crate) fn of(shown: Option<statblock_signature::Shown<&'a str>>) -> Self {
        shown.map_or(Self::PLAIN, |shown| Self {
            name: shown.name.0,
            is_percent: shown.is_percent,
            places: shown.places.map(|places| places as u8),
        })
    }

    /// Prints `max_mana` as `max mana`, and `resist.fire` or `resist[Fire]` as `fire resist`.
    pub(crate) fn label(self, name: &str) -> impl Display {
        fmt::from_fn(move |f| {
            let (name, key) = name.split_once(['.', '[']).unwrap_or((name, ""));
            match key.trim_end_matches(']') {
                "" => {}
                "*" => f.write_str("all ")?,
                key => write!(f, "{} ", words(key))?,
            }
            if self.name.is_empty() { words(name).fmt(f) } else { f.write_str(self.name) }
        })
    }

    pub(crate) fn value(self, value: Value) -> impl Display {
        fmt::from_fn(move |f| {
            match value.0 {
                Repr::Bool(flag) => return f.write_str(if flag { "yes" } else { "no" }),
                Repr::Absent => return f.write_str("none"),
                _ if let Some(key) = value.as_text() => return words(key).fmt(f),
                _ => {}
            }
            let (number, unit) = if self.is_percent { (percent(value), "%") } else { (value, "") };
            match self.places.map(usize::from) {
                Some(places) => write!(f, "{number:.places$}{unit}"),
                None => write!(f, "{}{unit}", Short(number)),
            }
        })
    }
}

/// Prints a name from the source as lower-case words.
pub(crate) fn words(name: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let mut is_after_lower = false;
        for letter in name.chars() {
            if letter.is_uppercase() && is_after_lower {
                f.write_char(' ')?;
            }
            is_after_lower = letter.is_lowercase();
            let letter = if matches!(letter, '_' | '.') { ' ' } else { letter };
            letter.to_lowercase().try_for_each(|lower| f.write_char(lower))?;
        }
        Ok(())
    })
}

pub(crate) fn percent(share: Value) -> Value {
    let exact = share.as_decimal().and_then(|share| share.millionths().checked_mul(100));
    exact.map_or((share.to_f64() * 100.0).into(), |exact| Decimal::from_millionths(exact).into())
}

/// A float of ordinary size, to six places.
pub(crate) struct Short(pub Value);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.0 {
            Repr::Double(float) if (1e-3..1e9).contains(&float.abs()) => {
                Decimal::from_f64(float).unwrap_or_default().fmt(f)
            }
            _ => self.0.fmt(f),
        }
    }
}
