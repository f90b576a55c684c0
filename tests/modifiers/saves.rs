use serde::{Deserialize, Serialize};
use statblock::prelude::*;

use crate::refusal;

const JSON: &str = include_str!("../fixtures/save-1.json");
const POSTCARD: &[u8] = include_bytes!("../fixtures/save-1.postcard");

stat! {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Hero { level: i32, modifiers: Modifiers<HeroGroup, 8> }

    impl Hero {
        group armor: i32 = sum;
        group luck: f64 = sum;
        pub fn damage(&self) -> i32 { base 100; modifiable("fire"); }
    }

    /// The same game, some patches later.
    #[derive(Debug, Deserialize)]
    struct Patched { level: i32, modifiers: Modifiers<PatchedGroup> }

    impl Patched {
        fn speed(&self) -> f32 { base level; modifiable; }
        #[alias = "harm"]
        #[alias = "damage"]
        fn attack(&self) -> i32 { base 100; modifiable("fire"); }
        group luck: Decimal = sum;
        group wisdom: i32 = max from 0;
        #[alias = "armor"]
        group defence: i32 = sum;
    }
}

/// What the fixtures hold.
fn hero() -> Hero {
    use HeroGroup::*;
    let mut store = Modifiers::new();
    let buckler =
        Modifier::by_level(Armor, [2, 4]).with_type("shield").and(Luck, 0.1).with_source("buckler");
    let frenzy = Modifier::new(Damage(Step::AddPercent), "18%")
        .with_tag("fire")
        .with_name("frenzy")
        .with_duration(600)
        .stacking(3);
    let curse = Modifier::new(Armor, -1).with_target("undead");
    let handles =
        [&buckler, &curse, &frenzy, &frenzy, &curse].map(|modifier| store.add(modifier).unwrap());
    store.set_level(handles[0], 2);
    store.remove(handles[1]);
    store.set_enabled(handles[4], false);
    store.tick(150);
    Hero { level: 12, modifiers: store }
}

#[test]
fn format_version_1_opens() {
    for loaded in
        [serde_json::from_str::<Hero>(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
    {
        assert_eq!(loaded, hero());
        assert_eq!((loaded.damage(), loaded.modifiers.next_expiry()), (136, Some(450)));
    }
}

#[test]
fn a_save_holds_what_the_fixtures_do_and_no_total() {
    assert_eq!(serde_json::to_value(hero()).unwrap(), JSON.parse::<serde_json::Value>().unwrap());
    assert_eq!(postcard::to_allocvec(&hero()).unwrap(), POSTCARD);
    assert_eq!(toml::from_str(&toml::to_string(&hero()).unwrap()), Ok(hero()));
    assert_eq!(ron::from_str(&ron::to_string(&hero()).unwrap()), Ok(hero()));
    // A `Value` has its keys in another order.
    assert_eq!(serde_json::from_value::<Hero>(JSON.parse().unwrap()).unwrap(), hero());
}

#[test]
fn a_save_opens_after_groups_are_added_reordered_and_renamed() {
    for loaded in
        [serde_json::from_str::<Patched>(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
    {
        assert_eq!((loaded.attack(), loaded.speed()), (136, 12.0));
        assert_eq!(
            [PatchedGroup::Defence, PatchedGroup::Luck].map(|group| loaded.modifiers.total(group)),
            [4.0, 0.1]
        );
    }
}

/// There, serde reads a binary format as if it were text.
#[test]
fn a_binary_save_opens_inside_a_flattened_struct() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Save {
        #[serde(flatten)]
        inner: Inner,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Inner {
        gold: Decimal,
        hero: Hero,
    }

    let (save, mut bytes) =
        (Save { inner: Inner { gold: crate::dec("1.5"), hero: hero() } }, Vec::new());
    ciborium::into_writer(&save, &mut bytes).unwrap();
    assert_eq!(ciborium::from_reader::<Save, _>(&*bytes).unwrap(), save);
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    for (from, to, message) in [
        (r#""version": 1"#, r#""version": 2"#, "format version 2"),
        (r#""version": 1,"#, "", "missing field `version`"),
        (r#""next_handle": 5"#, r#""next_handle": 4"#, "`next_handle` is not above"),
        (
            r#""handle": 4"#,
            r#""handle": 3"#,
            "modifier 3 has a handle that is not above the one before",
        ),
        (r#""stacks": 2"#, r#""stacks": 4"#, "modifier 3 has `stacks` outside"),
        (r#""remaining": 450,"#, "", "modifier 3 needs both `duration` and `remaining`"),
        (r#""luck""#, r#""lucky""#, "the nearest is `luck`"),
        ("[2, 4]", "[1, 2, 3, 4, 5, 6]", "the store is full"),
    ] {
        let refusal = refusal(serde_json::from_str::<Hero>(&JSON.replace(from, to)));
        assert!(refusal.contains(message), "{to}: {refusal}");
    }
}

#[test]
fn no_cut_or_changed_byte_panics() {
    for position in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<Hero>(&POSTCARD[..position]).is_err());
        for byte in [0, 1, 0x7f, 0xff] {
            let mut bytes = POSTCARD.to_vec();
            bytes[position] = byte;
            if let Ok(loaded) = postcard::from_bytes::<Hero>(&bytes) {
                assert_eq!(
                    postcard::from_bytes(&postcard::to_allocvec(&loaded).unwrap()),
                    Ok(loaded)
                );
            }
        }
    }
}

#[test]
fn saved_ids_keep_opening() {
    type Ids =
        (HeroStat, HeroStat, HeroGroup, HeroGroup, statblock::Tags, statblock::Handle<HeroGroup>);
    let json = include_str!("../fixtures/ids-1.json").trim();
    let ids: Ids = serde_json::from_str(json).unwrap();
    assert_eq!((ids.0, ids.1), (HeroStat::Level, HeroStat::Damage));
    assert_eq!((ids.2, ids.3), (HeroGroup::Armor, HeroGroup::Damage(Step::AddPercent)));
    assert!(ids.0 < ids.1 && HeroGroup::Damage(Step::Flat) < ids.3);
    assert_eq!(serde_json::to_string(&ids).unwrap(), json);
}
