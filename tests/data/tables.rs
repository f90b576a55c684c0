use statblock::{Key, prelude::*};

use crate::dec;

stat! {
    pub enum Element { Fire, Ice }

    pub table School { pub opposite: School } = csv("tests/data/files/schools.csv", key: "name", id: "id");

    pub table Spell {
        pub school: School,
        pub is_ritual: bool,
        pub mana_cost: u8 in 0..=MOST_MANA,
        pub range: Option<f32>,
        #[split = ";"]
        pub tags: &'static [Element],
        pub dice: &'static [i32],
        pub note: Option<&'static str>,
        pub fn damage(caster: &Caster) -> i32,
        pub fn cost(&self, caster: &Caster) -> i32 = mana_cost + tax(caster.level),
    } = csv("tests/data/files/spells.csv", key: "key", aliases: "was", default: "fire bolt");

    pub table Title = csv("tests/data/files/spells.csv", key: "number", variant: "title");

    const MOST_MANA: u8 = 250;
    fn tax(level: i32) -> i32 = level / 10;
    pub struct Caster { pub level: i32 }

    impl Spell {
        pub fn is_hot(self) -> bool = tags.contains(Fire);
        pub fn highest_die(self) -> i32 = max(die in dice, 60 / die, empty: 0);
        pub fn shares(self) -> Decimal = product(die in dice, 1 + ratio(1, die));
        pub fn opposed(self) -> School = school.opposite;
    }

    pub table Generator {
        #[column = "cost.quantity"]
        pub cost: i64,
        #[column = "cost.growth"]
        pub growth: Decimal,
        #[column = "params.1"]
        pub second: i32,
        pub tags: &'static [Element],
        pub manual: bool = false,
        pub fn payout(count: i32) -> i64,
    } = json("tests/data/files/generators.json", key: "id");

    pub table Ore { pub value: i32 } = json("tests/data/files/ores.json", rows: "ores");

    pub table Armor {
        pub name: &'static str = "?",
        pub weight: i32 in 1..=50,
        pub weak_to: Option<Element>,
        pub resists: &'static [Element],
        #[exact_division]
        pub const fn block(hit: i32) -> i32 = 0,
    } = {
        /// Light.
        #[default]
        Cloth { weight: 1, weak_to: Some(Fire) },
        #[alias = "Mail"]
        Chain { name: "Chain mail", weight: 2 * 10, resists: [Fire, Ice], block: "Hit / 4 * 2" },
        Plate { weight: 45, weak_to: Ice, block: hit - 100 / weight },
    };

    // No weight is zero, so this needs no proof.
    pub fn speed(armor: Armor) -> i32 = 90 / armor.weight;
}

#[test]
fn keys_become_variants() {
    assert_eq!(Spell::ALL, [Spell::FireBolt, Spell::_10thWave, Spell::FrostNova]);
    assert_eq!(
        format!("{0} {0:?} {1}", Spell::FrostNova, Spell::default()),
        "FROST_NOVA FrostNova fire bolt"
    );
    assert_eq!(["ice-nova", "nova", "frost nova"].map(str::parse), [Ok(Spell::FrostNova); 3]);
    assert_eq!((Title::Wave.key(), "3".parse()), ("2", Ok(Title::Nova)));
}

#[test]
fn a_reference_is_a_key_or_an_id() {
    assert_eq!(
        Vec::from_iter(Spell::ALL.iter().map(|spell| spell.school())),
        [School::Evocation, School::Abjuration, School::Abjuration]
    );
    assert_eq!(
        (School::Abjuration.opposite(), Spell::FireBolt.opposed()),
        (School::Evocation, School::Abjuration)
    );
}

#[test]
fn every_kind_of_column() {
    let all = [Spell::FireBolt, Spell::_10thWave, Spell::FrostNova];
    // 2 × 3/2 × 4/3, no factor, and 7/6. A list of any length could not have an exact product.
    assert_eq!(all.map(Spell::shares), ["4", "1", "1.166666"].map(dec));
    assert_eq!(
        (all.map(Spell::is_ritual), all.map(Spell::mana_cost)),
        ([false, true, true], [3, 0, 250])
    );
    assert_eq!(all.map(Spell::range), [Some(12.5), None, Some(0.1)]);
    assert_eq!(all.map(Spell::tags), [&[Element::Fire, Element::Ice][..], &[], &[Element::Ice]]);
    assert_eq!(all.map(Spell::note), [None, Some("Say \"no\"\\"), Some("Brr")]);
    assert_eq!(
        (all.map(Spell::is_hot), all.map(Spell::highest_die)),
        ([true, false, false], [60, 0, 10])
    );
}

#[test]
fn formula_cells_read_sheets_columns_rules_and_each_other() {
    let caster = Caster { level: 21 };
    assert_eq!(
        Vec::from_iter(Spell::ALL.iter().map(|spell| (spell.damage(&caster), spell.cost(&caster)))),
        [(45, 5), (5, 6), (7, 10)]
    );
}

#[test]
fn json_has_lists_of_objects_and_objects_of_objects() {
    let bank = Generator::Bank;
    assert_eq!(
        (bank.cost(), bank.growth(), bank.second(), bank.manual(), bank.payout(4)),
        (1200, dec("1.15"), 4, true, 9)
    );
    assert_eq!(
        (Generator::Mine.tags(), Generator::Mine.manual(), Generator::Mine.payout(4)),
        (&[Element::Fire][..], false, 8)
    );
    assert_eq!((Ore::StarMetal.value(), Ore::StarMetal.key()), (90, "star metal"));
}

#[test]
fn rows_can_be_written_in_the_block() {
    let all = [Armor::default(), "Mail".parse().unwrap(), Armor::Plate];
    assert_eq!((all.map(Armor::name), all.map(speed)), (["?", "Chain mail", "?"], [90, 4, 2]));
    assert_eq!(
        (all.map(Armor::weak_to), Armor::Chain.resists()),
        ([Some(Element::Fire), None, Some(Element::Ice)], Element::ALL)
    );
    assert_eq!(all.map(|armor| armor.block(10)), [0, 5, 7]);
}

#[test]
fn an_arm_may_read_a_column_of_a_block() {
    stat! {
        table Coin { worth: i32 } = { Copper { worth: 1 }, Gold { worth: 100 } };
        fn tip(stars: i32) -> i32 = match stars { 5 => { let coin = Coin::Gold; coin }.worth, _ => 0 };
    }
    assert_eq!([5, 4].map(tip), [100, 0]);
}

#[test]
fn a_formula_column_explains_a_clamped_input() {
    stat! { table Trap { fn harm(depth: i32 in 1..=9) -> i32 } = { Pit { harm: depth * 2 } }; }
    let explanation = Trap::Pit.explaining().harm(200).to_string();
    assert!(explanation.contains("held to its range, from 200"), "{explanation}");
}
