//! Saves a `Per` as a map by key.

use core::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::adapters::parse_text;
use crate::key::{ByKey, Key};
use crate::per::Per;

impl<K: Key, T: Serialize> Serialize for Per<K, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key.key(), value)))
    }
}

/// A key that the save lacks has `T`'s default. As a sheet's field, it has the field's.
impl<'de, K: Key, T: Deserialize<'de> + Default> Deserialize<'de> for Per<K, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_per(deserializer, Self::default())
    }
}

impl<'de, K: Key> Deserialize<'de> for ByKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_text(deserializer)
    }
}

/// Reads a map over the values of `start`.
pub fn load_per<'de, K: Key, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    start: Per<K, T>,
) -> Result<Per<K, T>, D::Error> {
    deserializer.deserialize_map(Loader(start))
}

struct Loader<K: Key, T>(Per<K, T>);

impl<'de, K: Key, T: Deserialize<'de>> Visitor<'de> for Loader<K, T> {
    type Value = Per<K, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map with a value for each `{}`", K::TABLE.name)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Per<K, T>, A::Error> {
        let mut is_read = Per::<K, bool>::default();
        while let Some(ByKey(key)) = map.next_key()? {
            // An old key and its new one may both be there, and neither value should be lost unseen.
            if core::mem::replace(&mut is_read[key], true) {
                return Err(A::Error::custom(format_args!(
                    "the key `{}` has two values",
                    K::key(key)
                )));
            }
            self.0[key] = map.next_value()?;
        }
        Ok(self.0)
    }
}
