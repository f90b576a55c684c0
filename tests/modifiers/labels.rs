//! Checked tags, bonus types that add up, long names, and doubts.

use statblock::prelude::*;
use statblock::{Group, Tags};

use crate::refusal;

stat! {
    enum Element { Fire, #[alias = "frost"] Ice }
    enum Delivery { Melee, DamageOverTime }

    #[derive(Default)]
    struct Hero { modifiers: Modifiers<HeroGroup, 8> }

    impl Hero {
        tags Element, Delivery;
        additive dodge, "natural armor";

        group armor: i32 = sum;
        group power: i32 = sum;
        fn by_variant(&self, element: Element) -> i32 = power(element, Delivery::DamageOverTime);
        fn by_text(&self, tags: Tags) -> i32 = power(tags);
    }

    #[derive(Default)]
    struct Plain { modifiers: Modifiers<PlainGroup> }

    impl Plain {
        group armor: i32 = sum;
        group floor: i32 = max from 0;
        group ward: i32 = sum;
        fn damage(&self) -> i32 { base 100; modifiable("fire", "melee"); }
        fn warded(&self, element: Element) -> i32 = ward(element);
    }
}

#[test]
fn a_declared_tag_matches_however_it_is_spelled_and_any_other_is_refused() {
    let mut hero = Hero::default();
    let power = |amount| Modifier::new(HeroGroup::Power, amount);
    for modifier in [
        power(1).with_tag("fire"),
        power(10).with_tag("frost").with_tag("damage over time"),
        power(100).with_target(Element::Ice),
    ] {
        hero.modifiers.add(modifier).unwrap();
    }
    assert_eq!([Element::Fire, Element::Ice].map(|element| hero.by_variant(element)), [1, 110]);
    assert_eq!(hero.by_text(Tags::of(&["FIRE", "ice"])), 101);
    assert_eq!(power(1).with_tag("fire"), power(1).with_tag(Element::Fire));
    let loaded = serde_json::from_str::<Modifier<HeroGroup>>(
        r#"{ "group": "power", "amount": 1, "tags": ["fier"] }"#,
    );
    assert!(refusal(loaded).contains("there is no tag named \"fier\"; the nearest is `Fire`"));
}

#[test]
fn a_variant_is_a_tag_on_a_sheet_that_declares_none() {
    let mut plain = Plain::default();
    plain.modifiers.add(Modifier::new(PlainGroup::Ward, 3).with_tag("fire")).unwrap();
    // Text is still matched exactly.
    plain.modifiers.add(Modifier::new(PlainGroup::Damage(Step::Flat), 3).with_tag("Fire")).unwrap();
    assert_eq!(
        (plain.warded(Element::Fire), plain.warded(Element::Ice), plain.damage()),
        (3, 0, 100)
    );
}

#[test]
fn dodge_bonuses_add_up_and_others_do_not() {
    let mut hero = Hero::default();
    for (amount, bonus_type) in [
        (1, "dodge"),
        (2, "Dodge"),
        (10, "natural armor"),
        (10, "natural armor"),
        (100, "luck"),
        (200, "luck"),
    ] {
        hero.modifiers.add(Modifier::new(HeroGroup::Armor, amount).with_type(bonus_type)).unwrap();
    }
    assert_eq!(hero.modifiers.total(HeroGroup::Armor), 223);
}

#[test]
fn a_long_name_fits_a_store_that_grows_and_a_long_title_fits_any() {
    let name = "Glorious Plate of the Eternal Leviathan";
    let longer = name.repeat(100);
    let mut plain = Plain::default();
    plain
        .modifiers
        .add(Modifier::new(PlainGroup::Armor, 1).with_name(name).with_source(&longer))
        .unwrap();
    assert_eq!(plain.modifiers.find(name).unwrap().source(), Some(&*longer));
    assert_eq!(
        (plain.modifiers.remove_source(name), plain.modifiers.remove_source(&longer)),
        (0, 1)
    );
    assert!(
        refusal(Modifier::new(PlainGroup::Armor, 1).with_name("x".repeat(65_536)).check())
            .contains("longer than 65535 bytes")
    );

    let (mut hero, armor) = (Hero::default(), Modifier::new(HeroGroup::Armor, 1));
    assert!(
        refusal(hero.modifiers.add(armor.clone().with_name(name)))
            .contains("make it the modifier's title, or use a store that grows")
    );
    let handle = hero.modifiers.add(armor.clone().with_title(name).with_source("body")).unwrap();
    assert_eq!(hero.modifiers.get(handle).unwrap().title(), Some(name));
    assert!(hero.modifiers.add(armor.with_title(longer)).unwrap_err().is_full());
}

fn doubts<G: Group>(modifier: Modifier<G>) -> Vec<String> {
    modifier.check().unwrap();
    modifier.doubts().map(|doubt| doubt.to_string()).collect()
}

#[test]
fn a_definition_tells_its_doubts() {
    use PlainGroup::{Armor, Damage, Floor, Ward};
    for (modifier, doubt) in [
        (
            Modifier::new(Damage(Step::AddPercent), 15.0),
            r#"15.0 for `damage.add_percent` means 1500%; write "15%" or "1500%""#,
        ),
        (
            Modifier::new(Armor, 1).with_tag("fire"),
            r#"no formula of its block reads `armor` with tags, so what needs "fire" never counts there"#,
        ),
        (
            Modifier::new(Damage(Step::Flat), 1).with_tag("fier"),
            r#"no formula of its block reads `damage.flat` with "fier"; the nearest is "fire""#,
        ),
        (
            Modifier::new(Ward, 1).with_target("icy"),
            r#"no formula of its block reads `ward` with "icy"; the nearest is "Ice""#,
        ),
        (
            Modifier::new(Floor, 1).with_type("luck"),
            r#"only one amount of `floor` counts anyway, so the type "luck" makes no difference"#,
        ),
        (
            Modifier::empty().with_period(10).with_duration(9),
            "it lasts 9 ticks, so with a period of 10 it never pulses",
        ),
    ] {
        assert_eq!(doubts(modifier), [doubt]);
    }
    let sound = Modifier::new(Damage(Step::AddPercent), 0.15)
        .with_tag("melee")
        .and(Damage(Step::AddPercent), "1500%")
        .and(Ward, 1)
        .with_tag("ice");
    assert_eq!(
        [doubts(sound), doubts(Modifier::new(HeroGroup::Power, 1).with_tag("melee"))].concat(),
        [""; 0]
    );
}
