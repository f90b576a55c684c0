//! Explanations that open, their short form, and modifiers in a player's words.

use statblock::prelude::*;
use statblock::{Comparison, Condition, Explanation, Line, LineKind, Status, Tags};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stance {
    #[default]
    Calm,
    Wild,
}

mod elsewhere {
    statblock::stat! {
        pub enum Class { Warrior, Mage }
        impl Class { pub fn dice(self, level: i32) -> i32 = level * if self == Warrior { 10 } else { 6 }; }

        pub struct Guild { pub rank: i32 = 3 }
        impl Guild {
            pub fn fame(&self) -> i32 = rank * rank;
            pub fn aid(&self, level: i32) -> i32 = fame + level;
        }

        pub fn halved(x: i32) -> i32 = x / 2;
    }
}

use elsewhere::{Class, Guild};

stat! {
    use elsewhere::{Class, Guild, halved};

    const SCALE: i32 = 2;
    tunable HANDICAP: i32 in 0..=9 = 1;

    pub struct Hero {
        pub class: Class = Warrior,
        pub level: i32 = 12,
        pub stance: Stance,
        pub moving: bool,
        #[shown(name = "Life")]
        pub health: i32 in 0..=max_health = 20,
        pub modifiers: Modifiers<HeroGroup, 16>,
    }

    impl Hero {
        readable class, level, moving, strength, max_health, low_life;

        group armor: i32 = sum;
        group ward: i32 = max from 0;
        #[shown(percent, name = "fire resistance")]
        group fire: Decimal = sum;

        fn strength(&self) -> i32 { base 25; modifiable; }
        pub fn max_health(&self) -> i32 { base 50 + strength; modifiable; }
        pub fn low_life(&self) -> bool = health <= 35%;

        #[shown(name = "Damage")]
        pub fn damage(&self) -> i32 {
            base 100;
            flat strength;
            /// Veteran
            when level >= 10 => add_percent 10%;
            legend: when level >= 60 => multiplier 2;
            flat 0;
            modifiable;
        }

        #[shown(percent, places = 1, name = "Critical chance")]
        pub fn crit(&self) -> Decimal { base 5%; flat level * 0.125%; modifiable; }

        pub fn defence(&self) -> i32 = SCALE * HANDICAP + armor + ward + if moving { level } else { strength };

        pub fn everything(&self, guild: &Guild, hit: Tags) -> i32 =
            halved(max_health) + guild.fame + guild.aid(level) + class.dice(3) + tagged(hit) + temper(stance);

        fn tagged(&self, hit: Tags) -> i32 = armor(hit);
    }

    pub fn temper(stance: Stance) -> i32 = if stance == Stance::Wild { 5 } else { 1 };
}

fn hero() -> Hero {
    let mut hero = Hero::default();
    for modifier in [
        Modifier::new(HeroGroup::Strength(Step::Flat), 5).with_source("belt"),
        Modifier::new(HeroGroup::Damage(Step::Flat), 2)
            .per(HeroStat::Strength, 10)
            .with_title("Ring of Might")
            .with_source("ring"),
        Modifier::new(HeroGroup::Damage(Step::Multiplier), 1.5)
            .when(HeroStat::LowLife)
            .with_name("fury"),
        Modifier::new(HeroGroup::Damage(Step::AddPercent), "50%")
            .when(HeroStat::Moving)
            .with_name("charge"),
        Modifier::new(HeroGroup::Armor, "10%").times(HeroStat::MaxHealth).with_title("Iron Skin"),
    ] {
        hero.modifiers.add(modifier).unwrap();
    }
    hero
}

fn line<'a>(explanation: &'a Explanation, key: &str) -> Line<'a> {
    explanation.lines().find(|line| line.key() == key).unwrap()
}

#[test]
fn a_tooltip_has_only_what_changed_the_result() {
    // (100 + 30 + 6) × 1.1 × 1.5 is 224.4.
    let expected = "\
Damage: 224
  base            100
  strength        +30
  Ring of Might    +6  +2 damage per 10 strength; strength is 30
  Veteran        +10%
  fury           ×1.5  while low life
  rounded         224";
    assert_eq!(
        hero().explain(HeroStat::Damage).tooltip().to_string(),
        expected.replace(" damage", " Damage")
    );
}

#[test]
fn a_tooltip_opens_as_deep_as_it_is_asked() {
    let expected = "\
max health: 80
  base         80
    strength   30
      base     25
      belt     +5";
    let (hero, tidy) = (hero(), |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let explanation = hero.explain(HeroStat::MaxHealth);
    assert_eq!(tidy(&explanation.tooltip().opened(usize::MAX).to_string()), tidy(expected));
    let mut depths = Vec::new();
    explanation.tooltip().opened(1).for_each(|row| depths.push(row.depth()));
    explanation.tooltip().for_each(|row| depths.push(row.depth()));
    assert_eq!(depths, [0, 1, 2, 2, 0, 1]);
}

#[test]
fn a_formula_lists_its_inputs_without_constants_empty_groups_or_arms_not_taken() {
    let expected = "\
defence: 40
  armor         8
    Iron Skin  +8  10% of max health as armor; max health is 80
  moving       no
  strength     30";
    assert_eq!(hero().explain(HeroStat::Defence).tooltip().to_string(), expected);
}

#[test]
fn an_override_hides_what_came_before_it() {
    let mut hero = hero();
    hero.modifiers
        .add(Modifier::new(HeroGroup::Damage(Step::Override), 1).with_title("Curse"))
        .unwrap();
    assert_eq!(hero.explain(HeroStat::Damage).tooltip().to_string(), "Damage: 1\n  Curse  1");
}

#[test]
fn a_stat_is_shown_as_it_asks() {
    let mut hero = hero();
    hero.level = 13;
    let keen = Modifier::new(HeroGroup::Crit(Step::Flat), 0.02);
    assert_eq!(keen.to_string(), "+2% Critical chance");
    hero.modifiers.add(keen.with_name("keen")).unwrap();
    let expected = "\
Critical chance: 8.6%
  base          5%
  bonus    +1.625%
    level       13
  keen         +2%";
    assert_eq!(hero.explain(HeroStat::Crit).tooltip().to_string(), expected);
}

#[test]
fn every_kind_of_call_opens_into_its_own_explanation() {
    let (mut hero, guild) = (hero(), Guild::default());
    hero.stance = Stance::Wild;
    hero.modifiers.add(Modifier::new(HeroGroup::Armor, 100).with_tag("fire")).unwrap();
    let explanation = hero.explaining().everything(&guild, Tags::of(&["fire"]));
    let opened = explanation.lines().filter_map(|line| {
        line.open(|inner| {
            (inner.info().name(), inner.value().to_i64(), line.value() == Some(inner.value()))
        })
    });
    let expected = [
        ("halved", 40),
        ("max_health", 80),
        ("fame", 9),
        ("aid", 21),
        ("dice", 30),
        ("tagged", 108),
        ("temper", 5),
    ];
    assert_eq!(opened.collect::<Vec<_>>(), expected.map(|(name, value)| (name, value, true)));
    assert!(!line(&explanation, "level").can_open());

    let rank = line(&explanation, "guild.aid")
        .open(|aid| line(aid, "fame").open(|fame| line(fame, "rank").value()));
    assert_eq!(rank, Some(Some(Some(3.into()))));
}

#[test]
fn a_sheet_that_cannot_cross_threads_is_explained_but_not_opened() {
    stat! {
        struct Local { level: i32, cache: std::cell::Cell<u8> }
        impl Local {
            fn doubled(&self) -> i32 = level * 2;
            fn quadrupled(&self) -> i32 = doubled * 2;
        }
    }
    let local = Local { level: 2, cache: 0.into() };
    let explanation = local.explaining().quadrupled();
    assert!(
        explanation.value() == 8 + local.cache.get() && !line(&explanation, "doubled").can_open()
    );
}

#[test]
fn a_modifier_says_what_it_read_whether_or_not_it_counts() {
    let hero = hero();
    let explanation = hero.explain(HeroStat::Damage);
    let (ring, charge) = (line(&explanation, "ring"), line(&explanation, "charge"));
    assert_eq!(
        (ring.kind(), ring.value(), ring.caption()),
        (LineKind::Modifier, Some(6.into()), Some("Ring of Might"))
    );
    assert_eq!(ring.readings().collect::<Vec<_>>(), [("strength", 30.into())]);
    assert_eq!(
        (charge.status(), charge.readings().next()),
        (Status::Unmet, Some(("moving", false.into())))
    );
    assert!(explanation.to_string().contains("does not count: while moving"), "{explanation}");
}

#[test]
fn a_modifier_prints_itself_for_a_player() {
    use HeroGroup::{Armor, Fire, MaxHealth, Strength, Ward};
    let (level, moving) = (HeroStat::Level, HeroStat::Moving);
    for (modifier, words) in [
        (Modifier::new(Armor, 2).per(HeroStat::Strength, 10), "+2 armor per 10 strength"),
        (
            Modifier::new(Armor, -1).per(level, 1).up_to(5).with_type("luck"),
            "-1 armor per level, up to 5 times (luck)",
        ),
        (Modifier::new(Fire, 0.3).and(Ward, 4), "+30% fire resistance; ward is at least 4"),
        (
            Modifier::new(MaxHealth(Step::SubPercent), "5%").unless(moving),
            "-5% max health while not moving",
        ),
        (
            Modifier::new(MaxHealth(Step::Override), 1).when_is(HeroStat::Class, Class::Mage),
            "max health is 1 while class is mage",
        ),
        (
            Modifier::new(Strength(Step::PostFlat), 3)
                .with_tag("melee")
                .with_target("orc")
                .with_target("elf"),
            "+3 final melee strength for orc or elf",
        ),
        (
            Modifier::new(Strength(Step::Multiplier), 1.1).per(level, 5).compounding(),
            "×1.1 strength per 5 level, compounding",
        ),
        (
            Modifier::new(Armor, 1)
                .when(moving)
                .when_any([Condition::at_most(level, 3), Condition::holds(HeroStat::LowLife)]),
            "+1 armor while moving and either level is at most 3 or low life",
        ),
        (
            Modifier::empty()
                .with_period(10)
                .with_pulse_by_level("chaos_damage", [4, 6])
                .with_level(2),
            "6 chaos damage every 10 ticks",
        ),
    ] {
        assert_eq!((modifier.check(), modifier.to_string()), (Ok(()), words.into()));
    }
    assert_eq!(format!("{:#}", Modifier::new(Armor, 1).and(Armor, 2)), "+1 armor\n+2 armor");
}

#[test]
fn a_game_can_translate_a_modifier_from_its_parts() {
    let modifier = Modifier::new(HeroGroup::Armor, 2)
        .per(HeroStat::Strength, 10)
        .up_to(4)
        .when_at_least(HeroStat::Level, 10);
    let entry = modifier.entries().next().unwrap();
    let (scaling, condition) =
        (entry.scaling().unwrap(), modifier.conditions().flatten().next().unwrap());
    assert_eq!(
        (scaling.subject(), scaling.each(), scaling.up_to()),
        ("strength", Some(10.into()), Some(4.into()))
    );
    assert_eq!(
        (condition.subject(), condition.comparison(), condition.bound()),
        ("level", Comparison::AtLeast, Some(10.into()))
    );
}
