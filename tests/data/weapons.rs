//! A table, a chart and a sheet that use each other.

use statblock::{Key, Per, Stat, Value, prelude::*};

use crate::{dec, lines};

stat! {
    pub enum Element { Physical, Fire, Ice }

    /// What a hero holds.
    pub table Weapon {
        pub name: &'static str,
        pub damage: i32,
        pub element: Element,
        pub crit: Decimal = 5%,
        #[column = "Upgrades to"]
        pub upgrade: Option<Weapon>,
        pub fn bonus(strength: i32 in 1..=99) -> i32,
    } = csv("tests/data/files/weapons.csv", key: "id");

    pub fn affinity(attack: Element, target: Element) -> Decimal = csv("tests/data/files/chart.csv", key: "attack");

    pub struct Hero {
        pub strength: i32 in 1..=99 = 10,
        pub weapon: Weapon = Weapon::Dagger,
        pub resistance: Per<Element, Decimal> in 0..=75%,
    }

    impl Hero {
        pub fn element(&self) -> Element = weapon.element;
        pub fn strike(&self, target: &Hero) -> i32 = (weapon.damage + weapon.bonus(strength))
            * affinity(element, target.element) * (1 - target.resistance[element]);
        pub fn next_damage(&self) -> Option<i32> = match weapon.upgrade { Some(next) => Some(next.damage), None => None };
    }
}

fn flaming() -> Hero {
    Hero { weapon: Weapon::FlameSword, ..Hero::default() }
}

#[test]
fn columns_are_const_methods() {
    const DAMAGE: i32 = Weapon::FlameSword.damage();
    assert_eq!((DAMAGE, Weapon::FlameSword.name(), Weapon::ALL.len()), (12, "Sword, flaming", 2));
    assert_eq!((Weapon::Dagger.crit(), Weapon::FlameSword.crit()), (dec("0.1"), dec("0.05")));
    assert_eq!(
        (Weapon::Dagger.upgrade(), Weapon::Dagger.element()),
        (Some(Weapon::FlameSword), Element::Physical)
    );
    assert_eq!("flame-sword".parse::<Weapon>().unwrap().upgrade(), None);
    assert_eq!(
        (Weapon::Dagger.bonus(11), Weapon::FlameSword.bonus(11), Weapon::FlameSword.bonus(500)),
        (2, 17, 105)
    );
}

#[test]
fn rules_read_them() {
    let mut target = flaming();
    assert_eq!((Hero::default().strike(&target), flaming().strike(&target)), (6, 14));
    target.resistance[Element::Fire] = dec("0.9");
    assert_eq!(flaming().strike(&target), 3); // 28 × 0.5 × 0.25
    let derived = Hero::default().derived();
    assert_eq!(
        (derived.element, derived.next_damage, flaming().next_damage()),
        (Element::Physical, Some(12), None)
    );
}

#[test]
fn ids_reach_keys_and_each_value_of_a_per() {
    let (mut hero, fire) = (Hero::default(), HeroStat::Resistance(Element::Fire));
    hero.set(HeroStat::Weapon, "flame-sword").unwrap();
    hero.set(fire, dec("0.8")).unwrap();
    assert_eq!(
        (hero.get(HeroStat::Element), hero.get(fire)),
        (Element::Fire.into(), dec("0.8").into())
    );
    assert_eq!(hero.get(HeroStat::NextDamage), Value::NONE);
    assert_eq!(
        hero.check().unwrap_err().to_string(),
        "`resistance[Fire]` is above its range `0..=75%`"
    );
    hero.normalize();
    assert_eq!(hero.resistance[Element::Fire], dec("0.75"));
    assert_eq!(
        hero.set(HeroStat::Weapon, "spoon").unwrap_err().to_string(),
        "\"spoon\" is not a variant that `weapon` takes"
    );

    let all = Vec::from_iter(HeroStat::all().map(|id| id.to_string()));
    assert_eq!(
        all,
        [
            "strength",
            "weapon",
            "resistance[Physical]",
            "resistance[Fire]",
            "resistance[Ice]",
            "element",
            "next_damage"
        ]
    );
    assert_eq!(["resistance[Fire]", "resistance.fire"].map(str::parse), [Ok(fire); 2]);
}

#[test]
fn explanations_name_keys_and_show_a_cell_s_formula() {
    let (hero, target) = (flaming(), Hero::default());
    let why = lines(&hero.explaining().strike(&target));
    for line in [
        "weapon = flame-sword",
        "weapon.bonus(strength) = 16",
        "target.element = Physical",
        "(12 + 16) * 1 * (1 - 0) = 28",
    ] {
        assert!(why.iter().any(|own| own == line), "{line} in {why:?}");
    }
    assert_eq!(
        lines(&Weapon::FlameSword.explaining().bonus(3)),
        ["self = flame-sword", "strength = 3", "damage / 2 + Strength = 9"]
    );
    assert_eq!(
        lines(&affinity::explain(Element::Fire, Element::Ice)),
        ["attack = Fire", "target = Ice", "from tests/data/files/chart.csv = 2"]
    );
}

#[test]
fn a_table_describes_itself() {
    assert_eq!((Weapon::INFO.name(), Weapon::INFO.docs()), ("Weapon", "What a hero holds."));
    let columns =
        Vec::from_iter(Weapon::INFO.columns().map(|column| (column.name(), column.type_name())));
    assert_eq!(columns[..3], [("name", "&'static str"), ("damage", "i32"), ("element", "Element")]);
    let damage = Weapon::INFO.columns().nth(1).unwrap();
    assert_eq!((damage.min().unwrap(), damage.max().unwrap()), (4.into(), 12.into()));
    assert_eq!(Vec::from_iter(Weapon::INFO.rules().map(|rule| rule.name())), ["bonus"]);
    assert_eq!(Weapon::fingerprint(), Hero::fingerprint());
}

#[test]
fn batches_take_and_give_keys() {
    let mut out = [Decimal::ZERO; 2];
    affinity::batch(&[Element::Fire, Element::Ice], &[Element::Fire; 2], &mut out).unwrap();
    assert_eq!(out, [dec("0.5"), dec("2")]);

    let (mut element, mut next_damage) = ([Element::Ice; 2], [None; 2]);
    let columns = HeroColumns { weapon: Weapon::ALL, ..Default::default() };
    Hero::derive_columns(
        columns,
        HeroDerivedColumns { element: &mut element, next_damage: &mut next_damage },
    )
    .unwrap();
    assert_eq!((element, next_damage), ([Element::Physical, Element::Fire], [Some(12), None]));
}
