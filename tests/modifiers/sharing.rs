//! Shared stores, tags and types.

use statblock::Tags;
use statblock::prelude::*;

use crate::{dec, refusal};

mod command {
    statblock::stat! {
        #[derive(Default)]
        pub(super) struct Army { upgrades: statblock::Modifiers<ArmyGroup, 16> }

        impl Army {
            group attack: Decimal = steps;
            group armor: i32 = sum;
            group growth: Decimal = product;
        }
    }

    impl Army {
        pub(super) fn with(mut self, upgrade: statblock::Modifier<ArmyGroup>) -> Self {
            self.upgrades.add(upgrade).unwrap();
            self
        }
    }
}

use command::{Army, ArmyGroup};

breakpoint! {
    use Army;
    fn formation(army: &Army, rank: i32) { shielded: when army.armor("front") > rank => flat army.armor; }
}

stat! {
    use {Army, formation};

    #[derive(Clone, Default)]
    struct Knight { id: u64, modifiers: Modifiers<KnightGroup, 8> }

    impl Knight {
        group armor: i32 = sum;
        group growth: Decimal = product;

        fn attack(&self, army: &Army, tags: Tags) -> i32 { base 100; modifiable(army, tags, id, "knight"); }
        fn defence(&self, army: &Army) -> i32 = armor(army);
        fn grown(&self, army: &Army) -> Decimal = growth(army);
    }

    struct Archer { rank: i32 }

    impl Archer {
        fn attack(&self, army: &Army) -> i32 { base rank; modifiable(army, "archer"); apply formation(army, rank); }
    }

    fn attack(rank: i32, army: &Army) -> i32 { base rank; modifiable(army); }
}

#[test]
fn one_upgrade_reaches_units_of_several_kinds_with_their_own_modifiers() {
    let knight = Knight::default()
        .trying(Modifier::new(KnightGroup::Attack(Step::AddPercent), "10%"))
        .unwrap();
    let army = Army::default().with(Modifier::new(ArmyGroup::Attack(Step::AddPercent), "50%"));
    assert_eq!((knight.attack(&army, Tags::NONE), Archer { rank: 10 }.attack(&army)), (160, 15));

    let army = army.with(Modifier::new(ArmyGroup::Attack(Step::Flat), 10).with_target("archer"));
    assert_eq!((knight.attack(&army, Tags::NONE), Archer { rank: 10 }.attack(&army)), (160, 30));

    let (ranks, mut out) = (vec![10; 10_000], vec![0; 10_000]);
    attack::batch(&ranks, &army, &mut out).unwrap();
    assert!(out.iter().all(|&attack| attack == 15));
}

#[test]
fn a_target_may_be_an_id() {
    let army = Army::default().with(
        Modifier::new(ArmyGroup::Attack(Step::Override), 1)
            .with_target(u64::MAX)
            .with_target("007"),
    );
    let attack = |id| Knight { id, ..Knight::default() }.attack(&army, Tags::NONE);
    assert_eq!((attack(u64::MAX), attack(7)), (1, 100));
}

#[test]
fn an_entry_needs_all_its_tags() {
    let increased = KnightGroup::Attack(Step::AddPercent);
    let item = Modifier::new(increased, "40%")
        .with_tag("melee")
        .with_tag("fire")
        .and(increased, "5%")
        .with_tag("fire")
        .and(increased, "1%");
    let knight = Knight::default().trying(item).unwrap();
    let hit = |tags| knight.attack(&Army::default(), Tags::of(tags));
    assert_eq!(
        [hit(&[]), hit(&["melee"]), hit(&["fire"]), hit(&["fire", "area", "melee"])],
        [101, 101, 106, 146]
    );
}

#[test]
fn types_compete_across_stores() {
    let typed =
        |amount, bonus_type| Modifier::new(KnightGroup::Armor, amount).with_type(bonus_type);
    let mut knight = Knight::default();
    for modifier in [
        typed(2, "morale"),
        typed(2, "morale"),
        typed(-1, "morale"),
        typed(-3, "morale"),
        typed(4, "luck"),
    ] {
        knight.modifiers.add(modifier).unwrap();
    }
    knight
        .modifiers
        .add(Modifier::new(KnightGroup::Armor, 10).and(KnightGroup::Armor, 10))
        .unwrap();
    assert_eq!(knight.defence(&Army::default()), 2 - 3 + 4 + 20);
    let banner = Modifier::new(ArmyGroup::Armor, 5)
        .with_type("morale")
        .and(ArmyGroup::Armor, 4)
        .with_type("luck");
    assert_eq!(knight.defence(&Army::default().with(banner)), 5 - 3 + 4 + 20);
}

#[test]
fn a_product_across_stores_is_rounded_once() {
    let knight = Knight::default()
        .trying(Modifier::new(KnightGroup::Growth, 0.001).and(KnightGroup::Growth, 0.0001));
    assert_eq!(
        knight.unwrap().grown(&Army::default().with(Modifier::new(ArmyGroup::Growth, 1000))),
        dec("0.0001")
    );
}

#[test]
fn a_set_reads_groups() {
    let army = Army::default()
        .with(Modifier::new(ArmyGroup::Armor, 2).and(ArmyGroup::Armor, 3).with_tag("front"));
    assert_eq!([4, 5].map(|rank| Archer { rank }.attack(&army)), [6, 5]);
    assert!(formation(&army, 4).is_active("shielded"));
}

#[test]
fn tags_are_a_bounded_set() {
    let tags = Tags::of(&["a", "b", "a"]);
    assert!(
        tags.iter().eq(["a", "b"]) && tags == Tags::of(&["b", "a"]) && tags != Tags::of(&["a"])
    );
    assert_eq!(
        serde_json::from_str::<Tags>(r#"["b", 7]"#).unwrap(),
        Tags::NONE.with(7).unwrap().with("b").unwrap()
    );
    let full = (10..42).try_fold(Tags::NONE, |tags, name| tags.with(name * 10)).unwrap();
    assert_eq!((full.iter().count(), full.with(100)), (32, Ok(full)));
    assert_eq!(refusal(full.with("x")), "these tags take more than 128 bytes");
    assert_eq!(refusal(tags.with("")), "a name cannot be empty");
}

#[test]
fn a_set_that_reads_a_group_by_an_integer_tag_can_be_imported() {
    stat! {
        #[derive(Default)]
        struct Town { upgrades: Modifiers<TownGroup, 2> }
        impl Town { group output: i32 = sum; }
    }
    breakpoint! { use Town; fn upgraded(town: &Town, building: i32) { flat town.output(building); } }
    stat! {
        use {Town, upgraded};
        fn made(town: &Town, building: i32) -> i32 { base 1; apply upgraded(town, building); }
    }

    let mut town = Town::default();
    town.upgrades.add(Modifier::new(TownGroup::Output, 10).with_tag(-3)).unwrap();
    assert_eq!([made(&town, -3), made(&town, 3)], [11, 1]);
}
