//! A save outlives changes to the rows.

use statblock::{Key, Per};

macro_rules! game {
    ($module:ident, $($source:tt)*) => {
        mod $module {
            use statblock::{Per, prelude::*};

            stat! {
                pub table Relic { pub power: i32 } = csv($($source)*);

                #[derive(serde::Serialize, serde::Deserialize)]
                pub struct Hero {
                    pub held: Option<Relic>,
                    pub owned: Per<Relic, i32> in 1..=9 = 3,
                    pub modifiers: Modifiers<HeroGroup, 4>,
                }

                impl Hero {
                    group boost[Relic]: i32 = sum;
                    pub fn might(&self) -> i32 = match held { Some(relic) => relic.power * owned[relic] + boost[relic], None => 0 };
                }
            }
        }
    };
}

game!(before, "tests/data/files/relics_before.csv", key: "id");
game!(after, "tests/data/files/relics_after.csv", key: "id", aliases: "was");

fn saved() -> before::Hero {
    let mut hero = before::Hero {
        held: Some(before::Relic::Bone),
        owned: Per::from_fn(|relic: before::Relic| 5 + relic.index() as i32),
        ..Default::default()
    };
    hero.modifiers
        .add(statblock::Modifier::new(before::HeroGroup::Boost(before::Relic::Bone), 100))
        .unwrap();
    hero
}

#[test]
fn a_save_means_the_same_after_rows_are_added_moved_and_renamed() {
    let loaded: [after::Hero; 4] = [
        serde_json::from_str(&serde_json::to_string(&saved()).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&saved()).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&saved()).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&saved()).unwrap()).unwrap(),
    ];
    for hero in loaded {
        assert_eq!(
            (hero.held, hero.might(), saved().might()),
            (Some(after::Relic::OldBone), 105, 105)
        );
        assert_eq!(Vec::from_iter(hero.owned.values().copied()), [3, 6, 5]);
    }
}

#[test]
fn the_first_format_keeps_opening() {
    let text = include_str!("../fixtures/keys-1.json");
    assert_eq!(serde_json::from_str::<after::Hero>(text).unwrap().might(), 105);
    assert_eq!(
        serde_json::to_value(saved()).unwrap(),
        serde_json::from_str::<serde_json::Value>(text).unwrap()
    );
    let bytes = include_bytes!("../fixtures/keys-1.postcard");
    assert_eq!(postcard::from_bytes::<after::Hero>(bytes).unwrap().might(), 105);
}

#[test]
fn a_key_that_is_unknown_or_repeated_is_named() {
    let error =
        |text| serde_json::from_str::<Per<after::Relic, i32>>(text).unwrap_err().to_string();
    assert!(
        error(r#"{ "ashe": 1 }"#).starts_with("`Relic` has no key \"ashe\"; the nearest is `ash`")
    );
    assert!(
        error(r#"{ "bone": 1, "old-bone": 2 }"#).starts_with("the key `old-bone` has two values")
    );
}

#[test]
fn the_fingerprint_follows_the_data() {
    macro_rules! fingerprint {
        ($($rows:tt)*) => {{
            statblock::stat! { table Ore { name: &'static str, value: i32, fn sold(x: i32) -> i32 } = { $($rows)* }; }
            Ore::fingerprint()
        }};
    }
    let first =
        fingerprint!(Tin { name: "a", value: 1, sold: x }, Gold { name: "b", value: 2, sold: x });
    assert_eq!(
        first,
        fingerprint!(
            Tin { name: "renamed", sold: x, value: 1 },
            Gold { name: "b", value: 2, sold: x }
        )
    );
    assert_ne!(
        first,
        fingerprint!(Tin { name: "a", value: 3, sold: x }, Gold { name: "b", value: 2, sold: x })
    );
    assert_ne!(
        first,
        fingerprint!(
            Tin { name: "a", value: 1, sold: x + 1 },
            Gold { name: "b", value: 2, sold: x }
        )
    );
    assert_ne!(
        first,
        fingerprint!(Gold { name: "b", value: 2, sold: x }, Tin { name: "a", value: 1, sold: x })
    );
}
