//! `Per`, and the groups and stats that have a total for each key.

use statblock::{Group, Per, prelude::*};

use crate::{dec, lines};

stat! {
    pub enum Element { Fire, #[alias = "Frost"] Ice, DarkMagic }

    #[derive(Clone)]
    pub struct Hero {
        pub learned: Per<Element, i32> in 0..=cap = 1,
        pub cap: i32 = 10,
        pub modifiers: Modifiers<HeroGroup, 8>,
    }

    impl Hero {
        group armor: i32 = sum;
        group ward[Element]: i32 = sum;
        group best[Element]: i32 = max from 0;

        pub fn resist(&self, element: Element) -> Decimal { base learned[element] * 1%; modifiable[element]; }
        pub fn warded(&self, element: Element) -> i32 = ward[element] + best[element] + armor;
        pub fn shielded(&self, ally: &Hero) -> i32 = ward[Ice](ally, "spell");
        pub fn known(&self) -> i32 = most(learned) + sum(value in learned, value);
    }

    pub fn most(values: Per<Element, i32>) -> i32 = max(e in Element, values[e]);
    pub fn resist(hero: &Hero, element: Element) -> i32 { base 100; modifiable[element](hero); }
}

#[test]
fn a_per_has_a_range_and_a_default_for_each_value() {
    let mut hero = Hero::default();
    assert_eq!(hero.known(), 4);
    hero.learned[Element::Ice] = 50;
    assert_eq!((hero.known(), hero.resist(Element::Ice)), (22, dec("0.1")));
    assert_eq!(format!("{:?}", hero.learned), "{Fire: 1, Ice: 50, DarkMagic: 1}");

    hero.normalize();
    hero.keeping(statblock::Keep::Share, |hero| hero.cap = 20);
    assert_eq!(Vec::from_iter(hero.learned.values().copied()), [2, 20, 2]);
}

#[test]
fn each_key_has_its_own_total() {
    let mut hero = Hero::default();
    hero.modifiers.add(Modifier::new(HeroGroup::Ward(Element::Ice), 5)).unwrap();
    hero.modifiers.add(Modifier::new(HeroGroup::Best(Element::Fire), 30)).unwrap();
    hero.modifiers.add(Modifier::new(HeroGroup::Armor, 100)).unwrap();
    hero.modifiers.add(Modifier::new(HeroGroup::Resist(Element::Fire, Step::Flat), 0.25)).unwrap();
    assert_eq!(
        [Element::Fire, Element::Ice, Element::DarkMagic].map(|element| hero.warded(element)),
        [130, 105, 100]
    );
    assert_eq!((hero.resist(Element::Fire), hero.resist(Element::Ice)), (dec("0.26"), dec("0.01")));

    let mut ally = Hero::default();
    ally.modifiers.add(Modifier::new(HeroGroup::WardAll, 2).with_tag("spell")).unwrap();
    ally.modifiers.add(Modifier::new(HeroGroup::ResistAll(Step::Multiplier), 2)).unwrap();
    assert_eq!((hero.shielded(&ally), resist(&ally, Element::Ice)), (7, 200));
}

#[test]
fn an_entry_for_every_key_stacks_by_type_with_those_for_one() {
    let mut hero = Hero::default();
    hero.modifiers
        .add(Modifier::new(HeroGroup::WardAll, 2).with_type("luck").with_source("amulet"))
        .unwrap();
    hero.modifiers
        .add(Modifier::new(HeroGroup::Ward(Element::Fire), 3).with_type("luck").with_source("ring"))
        .unwrap();
    hero.modifiers.add(Modifier::new(HeroGroup::Ward(Element::Ice), 1)).unwrap();
    assert_eq!(
        [Element::Fire, Element::Ice, Element::DarkMagic].map(|element| hero.warded(element)),
        [3, 3, 2]
    );
    assert_eq!(hero.modifiers.total(HeroGroup::Ward(Element::Ice)), 3);
    let why = lines(&hero.explaining().warded(Element::Fire));
    assert_eq!(
        why[..4],
        ["ward[element] = 3", "ring (luck) = 3", "amulet (luck) = 2", "element = Fire"]
    );
}

#[test]
fn a_file_names_the_key() {
    let groups = [
        HeroGroup::Ward(Element::DarkMagic),
        HeroGroup::WardAll,
        HeroGroup::Resist(Element::Fire, Step::Flat),
        HeroGroup::ResistAll(Step::Override),
    ];
    assert_eq!(
        groups.map(|group| group.to_string()),
        ["ward.dark_magic", "ward.*", "resist.fire.flat", "resist.*.override"]
    );
    assert!(HeroGroup::ALL.iter().all(|group| group.to_string().parse() == Ok(*group)));
    assert_eq!(HeroGroup::ALL.len(), 1 + 4 + 4 + 4 * 6);
    assert_eq!("Ward.Frost".parse(), Ok(HeroGroup::Ward(Element::Ice)));
    assert!("ward.fier".parse::<HeroGroup>().unwrap_err().to_string().contains("`ward.fire`"));
}

#[test]
fn a_default_of_a_per_or_an_option_may_read_the_sheet() {
    stat! {
        enum Orb { Red, Blue }
        #[derive(serde::Deserialize)]
        struct Mage {
            charges: Per<Orb, i32> in 0..=most = most,
            level: i32 = 5,
            ward: Option<i32> in 0..=99 = Some(level + 1),
        }
        impl Mage { fn most(&self) -> i32 = level * 2; }
    }
    let mage = Mage::default();
    assert_eq!((mage.charges, mage.ward), (Per::splat(10), Some(6)));
    let saved = r#"{ "charges": { "Red": 1 }, "level": 7, "ward": null }"#;
    let mage: Mage = serde_json::from_str(saved).unwrap();
    assert_eq!((mage.charges[Orb::Red], mage.charges[Orb::Blue]), (1, 10));
}
