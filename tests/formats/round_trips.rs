use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statblock::prelude::*;
use statblock::{Amount, Tags};

use crate::HeroGroup::*;
use crate::{Hero, HeroStat, Item, assert_refused, dec};

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    Toml,
    Ron,
    Yaml,
    Cbor,
    MessagePack { is_named: bool, is_readable: bool },
    Bincode,
    Postcard,
}

const SELF_DESCRIBING: [Format; 9] = [
    Format::Json,
    Format::Toml,
    Format::Ron,
    Format::Yaml,
    Format::Cbor,
    Format::MessagePack { is_named: false, is_readable: false },
    Format::MessagePack { is_named: false, is_readable: true },
    Format::MessagePack { is_named: true, is_readable: false },
    Format::MessagePack { is_named: true, is_readable: true },
];

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

impl Format {
    fn there_and_back<T: Serialize + DeserializeOwned>(self, value: &T) -> Outcome<T> {
        let mut bytes = Vec::new();
        Ok(match self {
            Self::Json => serde_json::from_str(&serde_json::to_string(value)?)?,
            Self::Toml => toml::from_str(&toml::to_string(value)?)?,
            Self::Ron => ron::from_str(&ron::to_string(value)?)?,
            Self::Yaml => serde_norway::from_str(&serde_norway::to_string(value)?)?,
            Self::Cbor => {
                ciborium::into_writer(value, &mut bytes)?;
                ciborium::from_reader(&*bytes)?
            }
            Self::MessagePack { is_named, is_readable } => {
                let mut writer = rmp_serde::Serializer::new(&mut bytes);
                match (is_named, is_readable) {
                    (false, false) => value.serialize(&mut writer),
                    (false, true) => value.serialize(&mut writer.with_human_readable()),
                    (true, false) => value.serialize(&mut writer.with_struct_map()),
                    (true, true) => {
                        value.serialize(&mut writer.with_struct_map().with_human_readable())
                    }
                }?;
                let mut reader = rmp_serde::Deserializer::new(&*bytes);
                match is_readable {
                    true => T::deserialize(&mut reader.with_human_readable()),
                    false => T::deserialize(&mut reader),
                }?
            }
            Self::Bincode => {
                let config = bincode::config::standard();
                bincode::serde::encode_into_std_write(value, &mut bytes, config)?;
                bincode::serde::decode_from_slice(&bytes, config)?.0
            }
            Self::Postcard => postcard::from_bytes(&postcard::to_allocvec(value)?)?,
        })
    }

    #[track_caller]
    fn keeps<T: Serialize + DeserializeOwned + PartialEq + Debug>(self, value: T) {
        // TOML has only tables at its top.
        let value = Field { value };
        match self.there_and_back(&value) {
            Ok(back) => assert_eq!(back, value, "{self:?}"),
            Err(error) => panic!("{self:?} lost {value:?}: {error}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Field<T> {
    value: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flattened<T> {
    id: u32,
    #[serde(flatten)]
    rest: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum External<T> {
    Some(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Internal<T> {
    Item(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "data")]
enum Adjacent<T> {
    Item(T),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Flag(bool),
    Item(T),
}

/// Checks a struct alone, and inside each kind of type that serde can derive.
fn survives<T: Clone + Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    for format in SELF_DESCRIBING.into_iter().chain([Format::Bincode, Format::Postcard]) {
        format.keeps(value.clone());
        format.keeps(External::Some(vec![value.clone(), value.clone()]));
    }
    for format in SELF_DESCRIBING {
        format.keeps(Flattened { id: 1, rest: value.clone() });
        format.keeps(Internal::Item(value.clone()));
        format.keeps(Adjacent::Item(value.clone()));
        format.keeps(Untagged::Item(value.clone()));
    }
}

fn items() -> Vec<Item> {
    vec![
        Modifier::new(Armor, 2),
        Modifier::new(Armor, i64::MIN).with_source("007").with_level(0),
        Modifier::new(Gold, dec("9000000000000.000001")).with_name("true").replacing(),
        Modifier::new(Profit, -0.0).with_type("null").with_duration(u32::MAX.into()),
        Modifier::by_level(Profit, [0.1 + 0.2, 1e300, 5e-324]).with_name("1.50").refreshing(),
        Modifier::new(Damage(Step::AddPercent), "12.5%")
            .with_tag("fire")
            .with_tag("None")
            .and(Armor, -1)
            .with_type("größe")
            .with_target(7)
            .with_target("~")
            .with_name("a \"quoted\", name")
            .with_duration(600)
            .stacking(3),
    ]
}

#[test]
fn modifiers_come_back_the_same() {
    items().into_iter().for_each(survives);
}

#[test]
fn stores_come_back_the_same() {
    let mut hero = Hero::default();
    survives(hero.modifiers.clone());
    for item in items().iter().chain(&items()) {
        let handle = hero.modifiers.add(item).unwrap();
        hero.modifiers.set_enabled(handle, item.level() != 0);
        hero.modifiers.tick(10);
    }
    survives(hero.modifiers.clone());
    survives(hero);
}

#[test]
fn small_values_come_back_the_same() {
    for value in [Decimal::ZERO, Decimal::MIN, dec("9000000000000.000001"), dec("-0.000001")] {
        survives(Field { value });
    }
    for value in ["5", "1.15", "15%", "-0.0", "1.5e400", "9007199254740993"] {
        survives(Field { value: Amount::from(value) });
    }
    survives(Field { value: Tags::of(&["fire", "007", "no"]) });
    survives(Field { value: (HeroStat::Level, Damage(Step::Flat)) });
    survives(Field { value: Hero::default().modifiers.add(&items()[0]).unwrap() });
}

#[test]
fn a_binary_record_that_lacks_a_field_is_refused() {
    let without_its_end = (1, "", "", [""; 0], [("armor", ["2"], "", [""; 0])], 1);
    let bytes = rmp_serde::to_vec(&without_its_end).unwrap();
    assert_refused(rmp_serde::from_slice::<Item>(&bytes), "invalid length 6");
}

/// The manual says that it cannot read these, since it must be told each type beforehand.
#[test]
fn serde_json_core_refuses_what_may_be_a_number_or_text() {
    let mut buffer = [0; 256];
    let length = serde_json_core::to_slice(&items()[0], &mut buffer).unwrap();
    assert_eq!(serde_json::from_slice::<Item>(&buffer[..length]).unwrap(), items()[0]);
    let error = serde_json_core::from_slice::<Item>(&buffer[..length]).unwrap_err();
    assert_eq!(error, serde_json_core::de::Error::AnyIsUnsupported);
}
