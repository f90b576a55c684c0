//! Entries that scale with a value of the sheet.

use statblock::prelude::*;
use statblock::{Keep, Per, Totals};

use crate::{dec, refusal};

stat! {
    #[derive(Clone, Default)]
    pub struct Hero {
        pub health: i32 in 0..=max_health,
        pub modifiers: Modifiers<HeroGroup, 16>,
    }

    impl Hero {
        readable dexterity, strength, low_life;

        pub fn max_health(&self) -> i32 { base 50 + strength; modifiable; }
        pub fn low_life(&self) -> bool = health <= 35%;
        pub fn dexterity(&self) -> i32 { base 40; modifiable; }
        pub fn strength(&self) -> i32 { base 25; modifiable; }
        pub fn damage(&self) -> i32 { base 100; modifiable; }
    }
}

#[test]
fn a_chain_of_scaling_and_a_condition_follow_the_fields() -> Result<(), statblock::ModifierError> {
    let mut hero = Hero::default();
    hero.modifiers
        .add(Modifier::new(HeroGroup::Damage(Step::Flat), 2).per(HeroStat::Strength, 10))?;
    hero.modifiers
        .add(Modifier::new(HeroGroup::Strength(Step::Flat), 1).per(HeroStat::Dexterity, 8))?;
    assert_eq!((hero.strength(), hero.damage()), (30, 106));
    hero.modifiers
        .add(Modifier::new(HeroGroup::Damage(Step::Multiplier), 1.5).when(HeroStat::LowLife))?;
    assert_eq!((hero.damage(), hero.derived().damage), (159, 159));
    assert_eq!(hero.explain(HeroStat::Damage).value(), 159);
    hero.health = 80;
    assert_eq!(hero.damage(), 106);
    assert_eq!(hero.modifiers.total(HeroGroup::Damage(Step::Flat)), 0);
    assert_eq!(hero.total_of(HeroGroup::Damage(Step::Flat)), 6);
    Ok(())
}

#[test]
fn a_read_that_could_cycle_is_refused_with_what_the_group_may_read() {
    let mut hero = Hero::default();
    let flat = |group: fn(Step) -> HeroGroup| Modifier::new(group(Step::Flat), 1);
    for (modifier, message) in [
        (
            flat(HeroGroup::Dexterity).per(HeroStat::Strength, 1),
            "`dexterity.flat` cannot read `strength`: it may read nothing; `dexterity` depends on this group, so list `strength` before `dexterity` in `readable`",
        ),
        (flat(HeroGroup::Strength).when(HeroStat::LowLife), "it may read `dexterity`;"),
        (
            flat(HeroGroup::Strength).times(HeroStat::Strength),
            "`strength` depends on this group, so use another group",
        ),
        (
            flat(HeroGroup::MaxHealth).unless(HeroStat::LowLife),
            "it may read `dexterity` and `strength`",
        ),
        // A condition is for every entry, whichever comes first.
        (
            flat(HeroGroup::Damage).when(HeroStat::LowLife).and(HeroGroup::Strength(Step::Flat), 1),
            "`strength.flat` cannot read",
        ),
        (flat(HeroGroup::Damage).per(HeroStat::Health, 1), "\"health\" is not readable"),
        (
            flat(HeroGroup::Damage).per(HeroStat::Strength, 0),
            "the step of `strength` must be a number above 0, not 0",
        ),
        (flat(HeroGroup::Damage).per(HeroStat::Strength, f64::NAN), "must be a number above 0"),
        (
            flat(HeroGroup::Damage).per(HeroStat::Strength, "10%"),
            "would not be a share of its maximum",
        ),
        (flat(HeroGroup::Damage).per(HeroStat::LowLife, 1), "`low_life` is not a number"),
        (flat(HeroGroup::Damage).when(HeroStat::Strength), "a condition on it needs a bound"),
        (flat(HeroGroup::Damage).when_at_least(HeroStat::LowLife, 1), "`low_life` is not a number"),
        (flat(HeroGroup::Damage).up_to(3), "`up_to` is for an entry that scales"),
        (
            flat(HeroGroup::Damage).per(HeroStat::Strength, 1).up_to(1.5),
            "the limit on `strength` cannot be 1.5",
        ),
        (
            flat(HeroGroup::Damage).per(HeroStat::Strength, 1).compounding(),
            "only a multiplier or a product can compound",
        ),
        (
            flat(HeroGroup::Damage).per(HeroStat::Strength, 1).times(HeroStat::Dexterity),
            "one `per` or one `times`",
        ),
        (Modifier::empty().per(HeroStat::Strength, 1), "`per` is for an entry of a group"),
        (flat(HeroGroup::Damage).when_any([]), "is not a condition"),
    ] {
        let refusal = refusal(hero.modifiers.add(&modifier));
        assert!(refusal.contains(message), "{refusal}");
        assert_eq!(hero.modifiers, Modifiers::new());
    }
}

stat! {
    pub enum Element { Fire, Ice }

    #[derive(Clone)]
    pub struct Exile {
        pub level: i32 = 12,
        pub life: i32 = 999,
        pub charges: u8 = 3,
        pub a: i32 = 1,
        pub luckiness: f64 = 0.75,
        pub offhand: Option<i32>,
        pub attunement: Per<Element, i32>,
        pub modifiers: Modifiers<ExileGroup>,
    }

    impl Exile {
        // The fields come last, and can still be read from every group.
        readable resist, b, c, level, life, charges, a, luckiness, offhand, attunement;

        group armor: i32 = sum;
        group luck: i32 = sum;
        group doubling: i64 = product from 100;
        group speed: f64 = sum;
        group growth: f64 = product;
        group floor: i32 = max from 0;

        pub fn resist(&self, element: Element) -> i32 { base 70; modifiable[element]; }
        pub fn mana(&self) -> i32 { base 0; modifiable; }
        fn b(&self) -> i32 { base 0; modifiable; }
        fn c(&self) -> i32 { base 0; modifiable; }
        pub fn d(&self) -> i32 { base 0; modifiable; }
        pub fn damage(&self) -> i32 { base 100; modifiable; }
        pub fn defence(&self) -> i32 = armor;
        pub fn fortune(&self) -> i32 = luck;
    }
}

use ExileGroup::{Armor, Damage, Doubling, Floor, Growth, Luck, Speed};
use ExileStat::{Charges, Level, Life};

fn exile(modifiers: impl IntoIterator<Item = Modifier<ExileGroup>>) -> Exile {
    let mut exile = Exile::default();
    modifiers.into_iter().for_each(|modifier| _ = exile.modifiers.add(modifier).unwrap());
    exile
}

#[test]
fn a_bonus_sees_a_source_that_another_modifier_raises_in_either_order() {
    let mana =
        Modifier::new(ExileGroup::Mana(Step::Flat), 1).per(ExileStat::Resist(Element::Fire), 2);
    let resist = Modifier::new(ExileGroup::Resist(Element::Fire, Step::Flat), 20);
    assert_eq!(exile([mana.clone(), resist.clone()]).mana(), 45);
    let exile = exile([resist, mana]);
    assert_eq!(exile.mana(), 45);
    assert_eq!(exile.get(ExileStat::Resist(Element::Fire)), 90);
}

#[test]
fn a_diamond_is_never_stale() {
    let each =
        |group: fn(Step) -> ExileGroup, stat| Modifier::new(group(Step::Flat), 1).per(stat, 1);
    let mut exile = exile([
        each(ExileGroup::D, ExileStat::B),
        each(ExileGroup::D, ExileStat::C),
        each(ExileGroup::B, ExileStat::A),
        each(ExileGroup::C, ExileStat::A),
    ]);
    assert_eq!(exile.d(), 2);
    exile.a = 5;
    assert_eq!((exile.d(), exile.derived().d), (10, 10));
}

#[test]
fn times_has_no_steps_and_a_whole_group_truncates_once() {
    assert_eq!(exile([Modifier::new(Armor, "5%").times(Life)]).defence(), 49);
    assert_eq!(exile([Modifier::new(Armor, 50).per(Life, 1000)]).defence(), 0);
    let mut both = exile(["7%", "9%"].map(|share| Modifier::new(Armor, share).times(Life)));
    both.life = 152;
    assert_eq!(both.defence(), 24);
    both.life = -152;
    assert_eq!(both.defence(), -24);
    assert_eq!(exile([Modifier::new(Armor, 0.5).times(Life).up_to(100)]).defence(), 50);
    for unscaled in [
        Modifier::new(Armor, "5%").per(Life, 1),
        Modifier::new(Armor, 0.5).and(Luck, 1).times(Life),
    ] {
        assert!(refusal(unscaled.check()).contains("`armor` takes whole numbers"));
    }
}

#[test]
fn more_for_each_charge_adds_up_unless_it_compounds() {
    let more = Modifier::new(Damage(Step::Multiplier), 1.04).per(Charges, 1);
    assert_eq!(exile([more.clone()]).damage(), 112);
    assert_eq!(exile([more.clone()]).total_of(Damage(Step::Multiplier)), dec("1.12"));
    // 1.04³ is 1.124864, and 1.04²⁵⁵ is 22054.2528….
    let mut compounded = exile([more.compounding()]);
    assert_eq!(compounded.total_of(Damage(Step::Multiplier)), dec("1.124864"));
    compounded.charges = 255;
    let exact = num_bigint::BigInt::from(104).pow(255) / num_bigint::BigInt::from(100).pow(254);
    assert_eq!(num_bigint::BigInt::from(compounded.damage()), exact);
    // Less for each charge stops at nothing.
    assert_eq!(exile([Modifier::new(Damage(Step::Multiplier), 0.5).per(Charges, 1)]).damage(), 0);
    assert_eq!(
        exile([Modifier::new(Doubling, 2).per(Charges, 1).compounding()]).total_of(Doubling),
        800
    );
    assert_eq!(
        exile([Modifier::new(Growth, 1.5).per(Charges, 1).compounding()]).total_of(Growth),
        3.375
    );
}

#[test]
fn a_huge_power_saturates_or_vanishes_at_once() {
    let raised = |factor: &str| {
        let mut exile =
            exile([Modifier::new(Damage(Step::Multiplier), factor).per(Life, 1).compounding()]);
        exile.life = i32::MAX;
        exile.damage()
    };
    assert_eq!(
        [raised("1.000001"), raised("0.999999"), raised("1"), raised("-1")],
        [i32::MAX, 0, 100, -100]
    );
}

#[test]
fn scaling_comes_before_typed_stacking() {
    let scaled = Modifier::new(Luck, 1).per(Level, 3).up_to(3).with_type("luck");
    let mut exile = exile([scaled, Modifier::new(Luck, 2).with_type("luck")]);
    assert_eq!(exile.fortune(), 3);
    exile.level = 5;
    assert_eq!(exile.fortune(), 2);
}

#[test]
fn an_entry_with_no_steps_does_not_count() {
    let mut exile = exile([
        Modifier::new(Damage(Step::Override), 7).per(Charges, 2),
        Modifier::new(Floor, 3).per(Level, 5),
    ]);
    assert_eq!((exile.damage(), exile.total_of(Floor)), (7, 6.into()));
    (exile.charges, exile.level) = (1, -20);
    assert_eq!((exile.damage(), exile.total_of(Floor)), (100, 0.into()));
}

#[test]
fn floats_options_and_keyed_fields_are_read() {
    let mut exile = exile([
        Modifier::new(Speed, 2).times(ExileStat::Luckiness),
        Modifier::new(Armor, 1).per(ExileStat::Luckiness, "25%"),
        Modifier::new(Armor, 10).times(ExileStat::Offhand),
        Modifier::new(Armor, 100).times(ExileStat::Attunement(Element::Ice)),
    ]);
    assert_eq!((exile.total_of(Speed), exile.defence()), (1.5.into(), 3));
    (exile.offhand, exile.attunement[Element::Ice], exile.luckiness) = (Some(2), 4, f64::NAN);
    assert_eq!((exile.total_of(Speed), exile.defence()), (0.into(), 420));
}

#[test]
fn levels_and_stacks_multiply_a_scaled_amount() {
    let rage = Modifier::by_level(Armor, [1, 5]).per(Level, 4).with_name("rage").stacking(3);
    let mut exile = exile([rage.clone(), rage]);
    assert_eq!(exile.defence(), 6);
    let handle = exile.modifiers.find("rage").unwrap().handle();
    exile.modifiers.set_level(handle, 2);
    assert_eq!(exile.defence(), 30);
    exile.modifiers.set_enabled(handle, false);
    assert_eq!(exile.defence(), 0);
}

#[test]
fn pools_and_trying_follow_a_scaled_maximum() {
    let mut hero = Hero { health: 75, ..Hero::default() };
    let vigour = Modifier::new(HeroGroup::MaxHealth(Step::Flat), 3).times(HeroStat::Strength);
    assert_eq!(hero.trying(&vigour).unwrap().max_health(), 150);
    hero.keeping(Keep::Share, |hero| hero.modifiers.add(&vigour)).unwrap();
    assert_eq!(hero.health, 150);
}
