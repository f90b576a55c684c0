//! Another block uses the enums, tables and sheets of the first.

use statblock::prelude::*;

use crate::dec;
use crate::lists::{self, Item};
use crate::weapons::{self, Element, Hero, Weapon};

stat! {
    use weapons::{Element, Hero, Weapon, affinity};

    pub table Ammo { pub fits: Weapon, pub fn harm(hero: &Hero) -> i32 } = { Oil { fits: FlameSword, harm: fits.damage + hero.strength } };

    pub fn per_damage(weapon: Weapon) -> i32 = 120 / weapon.damage + weapon.bonus(8);
    pub fn upgraded(hero: &Hero) -> Weapon = hero.weapon.upgrade.unwrap_or(hero.weapon);
    pub fn burn(hero: &Hero) -> Decimal = affinity(Fire, hero.element) * (1 - hero.resistance[Fire]);
    pub fn is_hot(element: Element) -> bool = match element { Fire => true, Physical | Ice => false };
}

// This one knows the rules, but not the enums that they mention.
stat! {
    use weapons::{Hero, affinity};
    use per_damage;

    pub fn chill(hero: &Hero) -> Decimal = affinity(Ice, hero.element) + int(hero.weapon == Dagger) + per_damage(hero.weapon);
}

stat! {
    use lists::{Hero as Porter, Item, heaviest};

    pub struct Cart { pub cargo: Vec<Item>, pub spare: Option<Item> }
    impl Cart {
        pub fn load(&self) -> i32 = sum(item in cargo, item.burden) + heaviest(cargo) + match spare { Some(item) => item.weight, None => 0 };
    }
    pub fn packed(porter: &Porter) -> i32 = porter.weapon.burden + sum(item in porter.items, item.weight) + porter.shield_gem.unwrap_or(0);
}
use lists::Hero as Porter;

breakpoint! {
    use weapons::{Element, Hero, Weapon};

    pub fn mastery(hero: &Hero, bonus: Option<i32>) {
        hot: when hero.weapon.element == Fire => flat hero.weapon.damage + bonus.unwrap_or(1);
        when hero.resistance[hero.element] > 0 => multiplier 2;
    }
}

stat! {
    use {mastery, weapons::Hero};
    pub fn mastered(hero: &Hero) -> i32 { base 10; apply mastery(hero, Some(3)); }
}

#[test]
fn an_imported_table_has_its_columns_and_ranges() {
    assert_eq!((per_damage(Weapon::Dagger), per_damage(Weapon::FlameSword)), (32, 24));
    assert_eq!(
        (upgraded(&Hero::default()), burn(&Hero::default())),
        (Weapon::FlameSword, dec("1"))
    );
    assert_eq!((is_hot(Element::Fire), Ammo::Oil.harm(&Hero::default())), (true, 22));
}

#[test]
fn an_enum_that_is_not_imported_is_one_from_outside() {
    assert_eq!(chill(&Hero::default()), dec("34"));
    assert_eq!(chill(&Hero { weapon: Weapon::FlameSword, ..Hero::default() }), dec("26"));
}

#[test]
fn imported_sheets_are_stored_and_listed() {
    let item = Item { weight: 500, cursed: true, gem: None };
    assert_eq!(Cart { cargo: vec![item; 2], spare: Some(item) }.load(), 600);
    assert_eq!(packed(&Porter { items: vec![item], ..Porter::default() }), 101);
}

#[test]
fn sets_read_keys_and_options() {
    let mut hero = Hero { weapon: Weapon::FlameSword, ..Hero::default() };
    assert_eq!((mastery(&hero, None).apply(10), mastery(&hero, None).is_active("hot")), (23, true));
    hero.resistance[Element::Fire] = dec("0.1");
    assert_eq!(mastered(&hero), 50);
}

#[test]
fn an_imported_array_keeps_its_length() {
    stat! { struct Party { levels: [i32; 3] } }
    stat! {
        use Party;
        fn weakest(party: &Party) -> i32 = min(level in party.levels, level);
    }
    assert_eq!(weakest(&Party { levels: [7, 4, 9] }), 4);
}
