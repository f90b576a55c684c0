//! Loads what it can, and hands back the modifiers that this build refuses.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::layout::{ENTRY, HELD, Layout, MODIFIER, Version};
use super::lists::{Items, read_list};
use super::record::{Fill, Record};
use crate::formats::quirks::is_csv;
use crate::modifiers::group::Group;
use crate::modifiers::modifier::Modifier;

/// A saved value whose stores leave out each modifier that this build refuses, instead of failing.
///
/// ```
/// use statblock::{Lenient, prelude::*};
///
/// stat! {
///     #[derive(serde::Deserialize)]
///     pub struct Hero { pub modifiers: Modifiers<HeroGroup, 4> }
///     impl Hero { group armor: i32 = sum; }
/// }
///
/// let save = r#"{ "modifiers": { "version": 1, "next_handle": 3, "held": [
///     { "handle": 1, "modifier": { "group": "luck", "amount": 1 } },
///     { "handle": 2, "modifier": { "group": "armor", "amount": 2 } }
/// ] } }"#;
/// let loaded: Lenient<Hero> = serde_json::from_str(save)?;
/// assert_eq!(loaded.value.modifiers.total(HeroGroup::Armor), 2);
/// assert!(loaded.refused[0].reason().contains("no group named \"luck\""));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lenient<T> {
    /// What was loaded.
    pub value: T,
    /// The modifiers that were left out, in the order of the save.
    pub refused: Vec<Refused>,
}

/// A modifier that a lenient load left out. `Vec<Attempt<HeroGroup>>` loads definitions in that way.
///
/// ```
/// # statblock::stat! {
/// #     pub struct Hero { pub modifiers: statblock::Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let statblock::Attempt::<HeroGroup>(loaded) = serde_json::from_str(r#"{ "group": "armor" }"#)?;
/// let refused = loaded.unwrap_err();
/// assert_eq!(refused.text(), r#"{"group":"armor"}"#);
/// assert_eq!(refused.reason(), "the entry for `armor` has no amount");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused {
    text: String,
    state: Option<String>,
    reason: String,
}

impl Refused {
    /// Returns its definition as JSON, which a build that knows it can load and add.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the rest of what a store saved about it as JSON, such as its handle and its stacks.
    #[must_use]
    pub fn state(&self) -> Option<&str> {
        self.state.as_deref()
    }

    /// Returns the error that a plain load would have given.
    #[must_use]
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, in {}", self.reason, self.text)
    }
}

impl core::error::Error for Refused {}

/// A definition that loads even if this build refuses it, so that one bad item does not lose a file.
///
/// ```
/// # statblock::stat! {
/// #     pub struct Hero { pub modifiers: statblock::Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let items = r#"[{ "group": "luck", "amount": 1 }, { "group": "armor", "amount": 2 }]"#;
/// let items: Vec<statblock::Attempt<HeroGroup>> = serde_json::from_str(items)?;
/// assert!(items[0].0.is_err() && items[1].0.is_ok());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt<G: Group>(pub Result<Modifier<G>, Refused>);

impl<'de, G: Group> Deserialize<'de> for Attempt<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if is_csv::<D::Error>() {
            return Err(Error::custom(
                "each row of CSV already loads or fails by itself, so read it as a `Modifier`",
            ));
        }
        let saved = unchecked(&MODIFIER, Version::First, deserializer)?;
        let refused = |error: serde_json::Error| Refused {
            text: saved.to_string(),
            state: None,
            reason: error.to_string(),
        };
        Ok(Self(Modifier::deserialize(&saved).map_err(refused)))
    }
}

std::thread_local! {
    /// serde passes no context down to a store, so a lenient load leaves its list here.
    static REFUSED: RefCell<Option<Vec<Refused>>> = const { RefCell::new(None) };
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// Puts back the list of any load around this one, even after a panic.
        struct Restore(Option<Vec<Refused>>);

        impl Drop for Restore {
            fn drop(&mut self) {
                REFUSED.set(self.0.take());
            }
        }

        let _outer = Restore(REFUSED.replace(Some(Vec::new())));
        let value = T::deserialize(deserializer)?;
        Ok(Self { value, refused: REFUSED.take().unwrap_or_default() })
    }
}

pub(super) fn is_on() -> bool {
    REFUSED.try_with(|refused| refused.borrow().is_some()).unwrap_or(false)
}

pub(super) fn read_held<'de, D: Deserializer<'de>>(
    item: D,
    take: &mut dyn FnMut(&Value) -> serde_json::Result<()>,
) -> Result<(), D::Error> {
    let mut saved = unchecked(&HELD, Version::First, item)?;
    if let Err(error) = take(&saved) {
        let definition = saved.as_object_mut().and_then(|fields| fields.remove("modifier"));
        let state = definition.is_some().then(|| saved.to_string());
        let refused = Refused {
            text: definition.unwrap_or(saved).to_string(),
            state,
            reason: error.to_string(),
        };
        REFUSED.with_borrow_mut(|all| all.get_or_insert_default().push(refused));
    }
    Ok(())
}

/// Reads a record without judging it. A binary format must be told the type of each field.
fn unchecked<'de, D: Deserializer<'de>>(
    layout: &'static Layout,
    version: Version,
    record: D,
) -> Result<Value, D::Error> {
    if record.is_human_readable() {
        return Value::deserialize(record);
    }
    let mut fields = Unchecked { layout, version, fields: Map::new() };
    Fill(&mut fields).deserialize(record)?;
    Ok(fields.fields.into())
}

struct Unchecked {
    layout: &'static Layout,
    version: Version,
    fields: Map<String, Value>,
}

impl Record for Unchecked {
    fn layout(&self) -> &'static Layout {
        self.layout
    }

    fn version(&self) -> Version {
        self.version
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        let value: Value = match field {
            "version" => return Version::deserialize(value).map(|version| self.version = version),
            "modifier" => unchecked(&MODIFIER, self.version, value)?,
            "entries" => {
                let mut entries = (self.version, Vec::new());
                read_list(value, &mut entries).map(|()| entries.1.into())?
            }
            "handle" | "remaining" => u64::deserialize(value)?.into(),
            "level" => u32::deserialize(value)?.into(),
            "stacks" | "max_stacks" => u16::deserialize(value)?.into(),
            "enabled" | "compound" => bool::deserialize(value)?.into(),
            "duration" | "period" | "max_duration" => Option::<u64>::deserialize(value)?.into(),
            "targets" | "tags" | "amounts" | "when" => Vec::<String>::deserialize(value)?.into(),
            _ => String::deserialize(value)?.into(),
        };
        let is_empty =
            value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty);
        if !(is_empty || field == "compound" && value == false) {
            self.fields.insert(field.into(), value);
        }
        Ok(())
    }

    fn finish<E: Error>(&mut self, _: &dyn Fn(&str) -> bool) -> Result<(), E> {
        Ok(())
    }
}

impl Items for (Version, Vec<Value>) {
    fn read_item<'de, D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        unchecked(&ENTRY, self.0, item).map(|entry| self.1.push(entry))
    }
}
