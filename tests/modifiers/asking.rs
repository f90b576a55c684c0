//! Modifiers that read across sheets, blocks and shapes of call.

use std::cell::Cell;

use statblock::prelude::*;
use statblock::{Asker, Value};

use crate::refusal;

mod armies {
    use statblock::prelude::*;

    stat! {
        pub enum Season { Summer, Winter }
        pub enum Mount { Foot, Horse }

        pub struct Army { banners: i32 = 4, pub season: Season = Winter, pub upgrades: Modifiers<ArmyGroup, 8> }

        impl Army {
            readable banners, season, zeal;

            group might: i32 = sum;
            group attack: Decimal = steps asking(level: i32, mount: Mount);

            fn zeal(&self) -> i32 { base 10; modifiable; }
        }
    }

    breakpoint! {
        use Army;
        pub fn drill(army: &Army) { flat army.might; }
    }
}

use armies::{Army, ArmyGroup, ArmyStat, Mount, Season};

stat! {
    use armies::{Army, Mount, drill};

    pub struct Knight { pub level: u8 = 7, pub mount: Mount = Horse, pub modifiers: Modifiers<KnightGroup, 4> }

    impl Knight {
        readable strength(army), level;

        pub fn strength(&self, army: &Army) -> i32 { base 10; apply drill(army); modifiable; }
        pub fn attack(&self, army: &Army) -> i32 { base 20; modifiable(army); }
        pub fn speed(&self) -> i32 { base 5; modifiable; }
    }

    pub struct Camp { pub knights: Vec<Knight> }
    impl Camp { pub fn speed(&self) -> i32 = sum(knight in knights, knight.speed); }

    pub fn attack(army: &Army) -> i32 { base 20; modifiable(army); }
}

#[test]
fn a_shared_store_reads_its_own_sheet_and_the_one_that_asks() {
    let (mut army, mut knight) = (Army::default(), Knight::default());
    let flat = |amount| Modifier::new(ArmyGroup::Attack(Step::Flat), amount);
    for modifier in [
        Modifier::new(ArmyGroup::Zeal(Step::Flat), 5).times(ArmyStat::Banners),
        flat(1).times(ArmyStat::Zeal).when_is(ArmyStat::Season, Season::Winter),
        flat(100).per(Asker("level"), 1),
        flat(1000).when_is(Asker("mount"), Mount::Horse),
    ] {
        army.upgrades.add(modifier).unwrap();
    }
    assert_eq!(
        (knight.attack(&army), knight.explaining().attack(&army).value()),
        (1750, 1750.into())
    );
    (knight.level, knight.mount) = (2, Mount::Foot);
    // With nobody asking, what needs an asker does not count.
    assert_eq!((knight.attack(&army), attack(&army)), (250, 50));
    army.season = Season::Summer;
    assert_eq!(knight.attack(&army), 220);

    let unasked = Modifier::new(ArmyGroup::Might, 1).times(Asker("level"));
    assert!(refusal(unasked.check()).contains("add `asking(level: …)` to this group too"));
    assert!(
        refusal(flat(1).when_is(ArmyStat::Season, Mount::Foot).check())
            .contains("is not of that variant's enum")
    );
}

#[test]
fn a_listed_stat_takes_the_sheets_of_the_rule_that_reads() {
    let (mut army, mut knight) = (Army::default(), Knight::default());
    army.upgrades.add(Modifier::new(ArmyGroup::Might, 5).per(ArmyStat::Banners, 2)).unwrap();
    knight
        .modifiers
        .add(Modifier::new(KnightGroup::Strength(Step::Flat), 1).times(KnightStat::Level))
        .unwrap();
    knight
        .modifiers
        .add(Modifier::new(KnightGroup::Attack(Step::Flat), 1).per(KnightStat::Strength, 3))
        .unwrap();
    assert_eq!((knight.strength(&army), knight.attack(&army)), (27, 29));
    assert_eq!(knight.get(KnightStat::Strength), Value::NONE);
    let speed = Modifier::new(KnightGroup::Speed(Step::Flat), 1).times(KnightStat::Strength);
    assert!(refusal(speed.check()).contains(
        "`strength` takes other sheets, so a rule that reads this group must take them too"
    ));
}

#[test]
fn sheets_in_a_list_and_in_columns_scale_too() {
    let knights = [3, 9].map(|level| {
        let mut knight = Knight { level, ..Knight::default() };
        knight
            .modifiers
            .add(Modifier::new(KnightGroup::Speed(Step::Flat), 2).times(KnightStat::Level))
            .unwrap();
        knight
    });
    let (mut derived, mut speeds) = ([KnightDerived::default(); 2], [0; 2]);
    Knight::derive_batch(&knights, &mut derived).unwrap();
    let (stores, mut columns, mut out) = (
        knights.each_ref().map(|knight| knight.modifiers.clone()),
        KnightColumns::default(),
        KnightDerivedColumns::default(),
    );
    (columns.level, columns.modifiers, out.speed) = (&[3, 9], &stores, &mut speeds);
    Knight::derive_columns(columns, out).unwrap();
    assert_eq!((derived.map(|derived| derived.speed), speeds), ([11, 23], [11, 23]));
    assert_eq!(Camp { knights: knights.into() }.speed(), 34);
}

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

fn counted(value: i32) -> i32 {
    CALLS.set(CALLS.get() + 1);
    value
}

stat! {
    extern fn counted(i32) -> i32;

    struct Mage { level: i32 = 3, mana: i32 in 0..=max_mana = max_mana, modifiers: Modifiers<MageGroup, 8> }

    impl Mage {
        readable wisdom, insight, mana;

        fn wisdom(&self) -> i32 = counted(level);
        fn insight(&self) -> i32 { base 1; modifiable; }
        pub fn max_mana(&self) -> i32 { base 10; modifiable; }
        pub fn power(&self) -> i32 { base insight; modifiable; }
    }
}

#[test]
fn a_value_is_worked_out_once_in_a_call_and_only_if_a_modifier_reads_it() {
    let mut mage = Mage::default();
    let calls = |mage: &Mage| {
        CALLS.set(0);
        (mage.power(), mage.derived().power, CALLS.get())
    };
    assert_eq!(calls(&mage), (1, 1, 0));
    let groups = [MageGroup::Insight, MageGroup::MaxMana, MageGroup::Power];
    let handles = groups.map(|group| {
        mage.modifiers.add(Modifier::new(group(Step::Flat), 1).times(MageStat::Wisdom)).unwrap()
    });
    mage.modifiers
        .add(Modifier::new(MageGroup::Power(Step::Flat), 10).times(MageStat::Mana))
        .unwrap();
    assert_eq!(calls(&mage), (107, 107, 2));
    handles.into_iter().for_each(|handle| _ = mage.modifiers.remove(handle));
    assert_eq!(calls(&mage), (101, 101, 0));
}

stat! {
    struct Town { mayor_bonus: i32, lord: Lord, modifiers: Modifiers<TownGroup, 4> }
    impl Town { readable fame; group wealth: i32 = sum; fn fame(&self) -> i32 = lord.renown + mayor_bonus; }

    struct Lord { modifiers: Modifiers<LordGroup, 4> }
    impl Lord { readable income(town); group renown: i32 = sum; group greed: i32 = sum;
        fn income(&self, town: &Town) -> i32 = town.wealth;
        fn glory(&self, town: &Town) -> i32 = renown + greed + town.fame;
    }
}

#[test]
fn no_cycle_can_go_through_the_modifiers_of_two_sheets() {
    // Renown per income, with wealth per fame, would be renown per renown.
    assert!(Modifier::new(LordGroup::Greed, 1).times(LordStat::Income).check().is_ok());
    assert!(
        refusal(Modifier::new(LordGroup::Renown, 1).times(LordStat::Income).check())
            .contains("`income` depends on this group")
    );
}

#[test]
fn a_store_from_another_crate_reads_its_private_values_and_the_asker() {
    use statblock_downstream::scaled::{Lair, LairGroup, LairStat};
    stat! {
        use statblock_downstream::scaled::Lair;
        struct Goblin { rank: i32 = 2 }
        impl Goblin { fn guard(&self, lair: &Lair) -> i32 = 1 + lair.cover; }
    }
    let mut lair = Lair::default();
    lair.modifiers.add(Modifier::new(LairGroup::Cover, 10).per(LairStat::Dread, 7)).unwrap();
    lair.modifiers.add(Modifier::new(LairGroup::Cover, 100).times(Asker("rank"))).unwrap();
    assert_eq!((Goblin::default().guard(&lair), lair.defence()), (1 + 40 + 200, 30 + 40));
}
