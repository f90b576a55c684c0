//! The fields of each record, in the order of the binary formats.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::record::optional;
use crate::formats::quirks::is_csv;

/// A format version that this build reads.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    #[default]
    First = 1,
    Second,
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match optional::<u32, D>(deserializer)? {
            Some(1) => Ok(Self::First),
            Some(2) => Ok(Self::Second),
            None if is_csv::<D::Error>() => Ok(Self::First),
            None => Err(Error::custom("the format version must be a number")),
            Some(other) => Err(Error::custom(format_args!(
                "these modifiers are in format version {other}, and this build reads versions 1 and 2"
            ))),
        }
    }
}

pub struct Layout {
    pub name: &'static str,
    pub fields: &'static [&'static str],
    /// How many of the fields a binary format has in each version. The rest are only for text.
    pub in_binary: [usize; 2],
}

impl Layout {
    pub fn binary_fields(&self, version: Version) -> usize {
        self.in_binary[version as usize - 1]
    }
}

pub const STORE: Layout = Layout {
    name: "Modifiers",
    fields: &["version", "next_handle", "held", "pulses"],
    in_binary: [3, 4],
};

pub const HELD: Layout = Layout {
    name: "Held",
    fields: &["handle", "remaining", "stacks", "enabled", "modifier"],
    in_binary: [5, 5],
};

pub const PULSE: Layout = Layout { name: "Pulse", fields: &["handle", "next"], in_binary: [2, 2] };

/// The last fields are those of a lone entry. `flatten` would need an allocator, and would hide
/// unknown fields.
#[rustfmt::skip]
pub const MODIFIER: Layout = Layout {
    name: "Modifier",
    fields: &[
        "version", "name", "source", "targets", "entries", "level", "duration", "again", "max_stacks",
        "title", "when", "period", "max_duration",
        "group", "amounts", "type", "tags", "pulse", "per", "each", "up_to", "compound", "times", "amount",
    ],
    in_binary: [9, 13],
};

#[rustfmt::skip]
pub const ENTRY: Layout = Layout {
    name: "Entry",
    fields: &[
        "group", "amounts", "type", "tags",
        "pulse", "per", "each", "up_to", "compound", "times", "when",
        "amount",
    ],
    in_binary: [4, 11],
};

/// What `per` or `times` holds in text, where it is more than a name.
pub const SCALING: Layout =
    Layout { name: "Per", fields: &["stat", "each", "up_to", "compound"], in_binary: [4, 4] };
