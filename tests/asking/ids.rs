use statblock::prelude::*;
use statblock::{Keep, Stat, Value};

use crate::game::{Class, HeroStat, veteran};

#[test]
fn ids_are_the_fields_and_the_derived_stats() {
    let names: Vec<String> = HeroStat::all().map(|stat| stat.to_string()).collect();
    let expected = "level strength health class runes[0] runes[1] luck speed is_flying \
        max_health damage armor_class reach chance is_hurt";
    assert_eq!(names.join(" "), expected);
    assert!(HeroStat::all().all(|stat| stat.to_string().parse() == Ok(stat)));
    assert_eq!("MaxHealth".parse(), Ok(HeroStat::MaxHealth));
    assert_eq!(serde_json::to_string(&HeroStat::Runes(1)).unwrap(), r#""runes[1]""#);
}

#[test]
fn a_bad_name_says_why() {
    let error = |text: &str| text.parse::<HeroStat>().unwrap_err().to_string();
    assert_eq!(
        error("damge"),
        r#"there is no field or stat named "damge"; the nearest is `damage`"#
    );
    assert_eq!(error("runes[2]"), "`runes` has 2 items, from `runes[0]`");
}

#[test]
fn set_stores_without_clamping() {
    let mut hero = veteran();
    hero.set(HeroStat::Level, 500).unwrap();
    hero.set(HeroStat::Class, "Berserker").unwrap();
    hero.set(HeroStat::Runes(1), 200).unwrap();
    hero.set(HeroStat::Luck, 1.15).unwrap();
    hero.set(HeroStat::Speed, 2).unwrap();
    hero.set(HeroStat::IsFlying, true).unwrap();
    assert_eq!((hero.level, hero.class, hero.runes), (500, Class::Berserker, [0, 200]));
    assert_eq!((hero.luck.millionths(), hero.speed, hero.is_flying), (1_150_000, 2.0, true));
    assert_eq!(hero.get(HeroStat::Level), 500);
    assert_eq!(hero.get(HeroStat::MaxHealth), 1505);
    assert_eq!(hero.get(HeroStat::Class), "Berserker");
    assert_eq!(hero.get(HeroStat::Runes(9)), 200);
}

#[test]
fn a_refused_set_says_why_and_changes_nothing() {
    let cases: [(HeroStat, Value, &str); 9] = [
        (HeroStat::Damage, 5.into(), "`damage` is derived, so it cannot be set"),
        (HeroStat::Level, 1.5.into(), "`level` takes a whole number, not 1.5"),
        (HeroStat::Level, true.into(), "`level` takes a whole number, not true"),
        (HeroStat::Runes(0), 256.into(), "256 does not fit in `runes`, whose type is `u8`"),
        (HeroStat::Runes(2), 1.into(), "`runes` has 2 items, from `runes[0]`"),
        (HeroStat::IsFlying, 1.into(), "`is_flying` takes true or false, not 1"),
        (HeroStat::Speed, "fast".into(), r#"`speed` takes a number, not "fast""#),
        (HeroStat::Luck, f64::NAN.into(), "NaN does not fit in `luck`, whose type is `Decimal`"),
        (HeroStat::Class, "Mage".into(), r#""Mage" is not a variant that `class` takes"#),
    ];
    let mut hero = veteran();
    for (stat, value, message) in cases {
        assert_eq!(hero.set(stat, value).unwrap_err().to_string(), message);
        assert!(HeroStat::all().all(|stat| hero.get(stat) == veteran().get(stat)));
    }
}

#[test]
fn an_enum_needs_no_traits_but_copy() {
    #[derive(Clone, Copy)]
    enum Mood {
        Calm,
    }
    stat! {
        struct Pet { mood: Mood }
        impl Pet { pub(crate) fn is_calm(&self) -> bool = mood == Calm; }
    }
    let mut pet = Pet { mood: Mood::Calm };
    assert_eq!(pet.get(PetStat::Mood), "?");
    let error = pet.set(PetStat::Mood, "Calm").unwrap_err().to_string();
    assert_eq!(error, "`mood` can only be set by id if its type implements `FromStr`");
    assert_eq!(
        crate::text(&pet.explain(PetStat::IsCalm), statblock::LineKind::Formula).unwrap(),
        "mood == Calm"
    );
}

#[test]
fn names_that_share_a_variant_stay_apart() {
    stat! { struct Odd { tier_1: i32, tier1: i32, r#in: i32, self_: i32 } }
    let odd = Odd { tier_1: 1, tier1: 2, r#in: 3, self_: 4 };
    assert_eq!(
        [OddStat::Tier1, OddStat::tier1, OddStat::In, OddStat::self_].map(|stat| odd.get(stat)),
        [1, 2, 3, 4]
    );
}

#[test]
fn each_pool_can_keep_something_else() {
    stat! { struct Mage { cap: i32, health: i32 in 0..=cap, mana: i32 in 0..=cap } }
    let mut mage = Mage { cap: 40, health: 30, mana: 30 };
    mage.keeping_each(
        |pool| if pool == MageStat::Mana { Keep::Share } else { Keep::Missing },
        |mage| mage.cap = 80,
    );
    assert_eq!((mage.health, mage.mana), (70, 60));
}
