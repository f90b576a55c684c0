//! What format version 2 adds to definitions and saves, and lenient loading.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use statblock::prelude::*;
use statblock::{Attempt, Condition, Lenient};

use crate::refusal;

const JSON: &str = include_str!("../fixtures/modifier-2.json");
const POSTCARD: &[u8] = include_bytes!("../fixtures/modifier-2.postcard");
const SAVED_JSON: &str = include_str!("../fixtures/save-2.json");
const SAVED_POSTCARD: &[u8] = include_bytes!("../fixtures/save-2.postcard");

stat! {
    pub enum Class { Warrior, Mage }

    #[derived(Serialize, Deserialize, Eq, Clone, serde(rename_all = "UPPERCASE"))]
    pub struct Hero { level: i32 = 12, class: Class = Mage, moving: bool, modifiers: Modifiers<HeroGroup, 8> }

    impl Hero {
        readable level, class, moving;
        group armor: i32 = sum;
        pub fn damage(&self) -> i32 { base 100; modifiable; }
    }

    /// The same game without the mod that brought `damage`.
    struct Unmodded { modifiers: Modifiers<UnmoddedGroup, 8> }
    impl Unmodded { group armor: i32 = sum; }
}

type Store = Modifiers<HeroGroup, 8>;

fn venom() -> Modifier<HeroGroup> {
    let level = HeroStat::Level;
    Modifier::new(HeroGroup::Damage(Step::Flat), 2)
        .per(level, 5)
        .up_to(3)
        .entry_when(Condition::is(HeroStat::Class, Class::Mage))
        .and(HeroGroup::Damage(Step::Multiplier), 1.1)
        .per(level, 6)
        .compounding()
        .and(HeroGroup::Armor, "50%")
        .with_type("luck")
        .times(level)
        .up_to(10)
        .with_pulse_by_level("harm", ["4", "6.5"])
        .when_any([Condition::fails(HeroStat::Moving), Condition::at_least(level, 10)])
        .with_name("venom")
        .with_title("Venom of the Glorious and Eternal Leviathan")
        .with_level(2)
        .with_duration(90)
        .with_period(15)
        .extending(200)
}

/// What the saved fixtures hold.
fn store() -> Store {
    let mut store = Store::new();
    for modifier in [Modifier::new(HeroGroup::Armor, 1), venom(), venom()] {
        store.add(modifier).unwrap();
    }
    store.tick(20);
    store
}

fn json(text: &str) -> serde_json::Result<Modifier<HeroGroup>> {
    serde_json::from_str(text)
}

#[test]
fn format_version_2_opens() {
    assert_eq!(json(JSON).unwrap(), venom());
    assert_eq!(toml::from_str(include_str!("../fixtures/modifier-2.toml")), Ok(venom()));
    assert_eq!(ron::from_str(include_str!("../fixtures/modifier-2.ron")), Ok(venom()));
    assert_eq!(postcard::from_bytes(POSTCARD), Ok(venom()));
    for loaded in [
        serde_json::from_str::<Store>(SAVED_JSON).unwrap(),
        postcard::from_bytes(SAVED_POSTCARD).unwrap(),
    ] {
        assert_eq!(
            (&loaded, loaded.next_event(), loaded.next_expiry()),
            (&store(), Some(10), Some(160))
        );
        // (100 + 2 × 2) × 1.1² is 125.84.
        assert_eq!(Hero { modifiers: loaded, ..Hero::default() }.damage(), 125);
    }
}

#[test]
fn what_is_written_is_what_the_fixtures_hold() {
    let value = |text: &str| text.parse::<serde_json::Value>().unwrap();
    assert_eq!(serde_json::to_value(venom()).unwrap(), value(JSON));
    assert_eq!(serde_json::to_value(store()).unwrap(), value(SAVED_JSON));
    assert_eq!(postcard::to_allocvec(&venom()).unwrap(), POSTCARD);
    assert_eq!(postcard::to_allocvec(&store()).unwrap(), SAVED_POSTCARD);
}

/// Saves `value` in each format, and loads it as a `T`.
fn through_every_format<T: DeserializeOwned>(value: &impl Serialize) -> [T; 8] {
    let (mut cbor, config) = (Vec::new(), bincode::config::standard());
    ciborium::into_writer(value, &mut cbor).unwrap();
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(value).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        serde_norway::from_str(&serde_norway::to_string(value).unwrap()).unwrap(),
        ciborium::from_reader(&*cbor).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
        bincode::serde::decode_from_slice(
            &bincode::serde::encode_to_vec(value, config).unwrap(),
            config,
        )
        .unwrap()
        .0,
    ]
}

#[test]
fn every_format_keeps_everything() {
    let mut store = store();
    let ward = Modifier::empty().with_period(3).with_name("ward").keeping_best();
    // The second has no duration, so the first comes to last for ever.
    store.add(ward.clone().with_duration(5)).and(store.add(ward)).unwrap();
    through_every_format::<Store>(&store).iter().for_each(|loaded| assert_eq!(*loaded, store));
    let pulses_first = r#"{ "pulses": [{ "next": 2, "handle": 1 }], "held": [{ "handle": 1, "modifier": { "period": 9 } }], "next_handle": 2, "version": 1 }"#;
    assert_eq!(serde_json::from_str::<Store>(pulses_first).unwrap().next_event(), Some(2));
}

#[test]
fn version_1_is_written_again_once_it_is_enough() {
    let mut store = store();
    let version = |store: &Store| postcard::to_allocvec(store).unwrap()[0];
    assert_eq!((version(&store), store.tick(160), version(&store)), (2, 1, 1));
    let armor = || Modifier::new(HeroGroup::Armor, 1).with_name("a");
    for modifier in
        [armor().keeping_best(), armor().with_title("A"), armor().with_source("x".repeat(37))]
    {
        assert_eq!(postcard::to_allocvec(&modifier).unwrap()[0], 2);
    }
}

#[test]
fn a_row_of_csv_can_scale_switch_and_pulse() {
    let rows = "Group,Pulse,Amount,Per,Each,Up to,Compound,When,Period\n\
                damage.multiplier,,1.1,Level,6,2,TRUE,!moving; class != warrior,\n\
                ,harm,4,,,,,,15\n";
    let read = csv::Reader::from_reader(rows.as_bytes())
        .deserialize()
        .collect::<Result<Vec<Modifier<HeroGroup>>, _>>();
    let scaled = Modifier::new(HeroGroup::Damage(Step::Multiplier), 1.1)
        .per(HeroStat::Level, 6)
        .up_to(2)
        .compounding();
    let switched = scaled
        .unless(HeroStat::Moving)
        .when_any([Condition::is_not(HeroStat::Class, Class::Warrior)]);
    assert_eq!(read.unwrap(), [switched, Modifier::empty().with_pulse("harm", 4).with_period(15)]);
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    for (fields, message) in [
        (
            r#""per": "levle""#,
            "\"levle\" is not readable (the nearest is `level`, of `level`, `class` and `moving`)",
        ),
        (r#""per": { "stat": "level", "each": 0 }"#, "must be a number above 0, not 0"),
        (r#""per": { "each": 2 }"#, "missing field `stat`"),
        (r#""per": { "stat": "level", "step": 2 }"#, "unknown field `step`"),
        (r#""per": { "stat": "level", "each": 2 }, "each": 3"#, "duplicate field `each`"),
        (r#""per": "level", "times": "level""#, "one `per` or one `times`"),
        (r#""per": 10"#, "expected the name of a stat in quotes"),
        (r#""each": 10"#, "`each` is the step of `per`"),
        (r#""up_to": 10"#, "needs `per` or `times` first"),
        (r#""per": "asker.level""#, "add `asking(level: …)` to the group"),
        (r#""when": "level""#, "a condition on it needs a bound"),
        (r#""when": "class""#, "needs a variant"),
        (r#""when": "class >= Mage""#, "needs a variant after `==` or `!=`"),
        (r#""when": "class == Maeg""#, "the nearest is `Mage`"),
        (r#""when": "level <= 35%""#, "would not be a share of its maximum"),
        (r#""when": "level = 3""#, "is not a condition such as"),
        (r#""when": "level >= ten""#, "is not a condition such as"),
        (r#""when": "moving ||""#, "is not a condition such as"),
        (r#""when": "moving || level > 1 && level < 9""#, "is not a condition such as"),
        (r#""period": 0"#, "a period is at least 1 tick"),
        (r#""pulse": "harm", "period": 1"#, "but not both"),
        (r#""name": "a", "again": "extend", "duration": 5"#, "goes with `max_duration`"),
        (r#""name": "a", "max_duration": 5"#, "needs a duration"),
        (r#""name": "a", "max_duration": 5, "duration": 6"#, "already past its limit of 5"),
        (r#""again": "best""#, "needs a name"),
    ] {
        let refusal = refusal(json(&format!(r#"{{ "group": "armor", "amount": 1, {fields} }}"#)));
        assert!(refusal.contains(message), "{fields}: {refusal}");
    }
    assert!(refusal(json(r#"{ "pulse": "harm", "amount": 1 }"#)).contains("needs a period"));
    assert!(
        refusal(serde_json::from_str::<Store>(
            &SAVED_JSON.replace(r#""next": 10"#, r#""next": 16"#)
        ))
        .contains("outside 1 to its `period`")
    );
    let both = json(r#"{ "group": "armor", "amount": 1, "when": "level > 1 && moving == false" }"#)
        .unwrap();
    assert_eq!(both.to_string(), "+1 armor while level is above 1 and not moving");
}

#[test]
fn no_cut_or_changed_byte_panics() {
    for position in 0..SAVED_POSTCARD.len() {
        assert!(postcard::from_bytes::<Store>(&SAVED_POSTCARD[..position]).is_err());
        for byte in [0, 1, 0x7f, 0xff] {
            let mut bytes = SAVED_POSTCARD.to_vec();
            bytes[position] = byte;
            if let Ok(Lenient { value: mut modifiers, .. }) =
                postcard::from_bytes::<Lenient<Store>>(&bytes)
            {
                modifiers.tick(1);
                let hero = Hero { modifiers, ..Hero::default() };
                assert_eq!(hero.explain(HeroStat::Damage).value(), hero.damage());
            }
        }
    }
}

#[test]
fn a_lenient_load_keeps_the_rest_and_hands_back_what_it_refuses() {
    for loaded in through_every_format::<Lenient<Modifiers<UnmoddedGroup, 8>>>(&store()) {
        let (kept, [refused]) = (loaded.value, loaded.refused.try_into().unwrap());
        assert_eq!(
            (kept.len(), kept.total(UnmoddedGroup::Armor), kept.next_event()),
            (1, 1.into(), None)
        );
        assert!(
            refused.reason().contains("is not readable")
                || refused.reason().contains("no group named"),
            "{refused}"
        );
        assert_eq!(json(refused.text()).unwrap(), venom());
        assert!(refused.state().unwrap().contains(r#""remaining":160"#));
    }
    // The next load is strict again.
    assert!(serde_json::from_str::<Modifiers<UnmoddedGroup, 8>>(SAVED_JSON).is_err());
    let small = serde_json::from_str::<Lenient<Vec<Modifiers<HeroGroup, 2>>>>(&format!(
        "[{SAVED_JSON}, {SAVED_JSON}]"
    ))
    .unwrap();
    assert!(small.refused.len() == 2 && small.refused[1].reason().contains("the store is full"));
}

#[test]
fn one_bad_definition_does_not_lose_a_file() {
    #[derive(Serialize, Deserialize)]
    struct File<T> {
        items: Vec<T>,
    }
    let file = File { items: vec![venom(), Modifier::new(HeroGroup::Armor, 3)] };
    for File { items } in through_every_format::<File<Attempt<UnmoddedGroup>>>(&file) {
        assert_eq!(json(items[0].0.as_ref().unwrap_err().text()).unwrap(), venom());
        assert_eq!(items[1].0, Ok(Modifier::new(UnmoddedGroup::Armor, 3)));
    }
}

#[test]
fn a_derived_struct_has_the_derives_that_its_sheet_asks_for() {
    let derived = Hero::default().derived();
    assert_eq!(serde_json::to_string(&derived).unwrap(), r#"{"DAMAGE":100}"#);
    assert_eq!(serde_json::from_str::<HeroDerived>(r#"{"DAMAGE":100}"#).unwrap(), derived);
}
