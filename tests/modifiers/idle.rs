//! IdleKit's model.

use statblock::Tags;
use statblock::prelude::*;

stat! {
    #[derive(Default)]
    struct Player { modifiers: Modifiers<PlayerGroup, 16> }

    impl Player {
        group modifier_group_id1: f64 = sum;
        group modifier_group_id2: f64 = product;
    }

    #[derive(Default)]
    struct Generator { tags: Tags, base: f64, modifiers: Modifiers<GeneratorGroup, 4> }

    impl Generator {
        group modifier_group_id2: f64 = product;

        fn payout(&self, player: &Player) -> f64 = "base * 4 + ( Player.modifierGroupId1(Tags) * modifierGroupId2(Player, Tags) )";
    }

    fn collector_payout(player: &Player) -> f64 = "10 * player.modifierGroupId2('collector')";
}

use PlayerGroup::{ModifierGroupId1 as Adds, ModifierGroupId2 as Multiplies};

fn generator(name: &str) -> Generator {
    Generator { tags: Tags::of(&[name]), base: 10.0, ..Generator::default() }
}

#[test]
fn the_documented_formula() {
    let mut player = Player::default();
    player.modifiers.add(Modifier::new(Adds, 2).and(Multiplies, 2)).unwrap();
    player.modifiers.add(Modifier::new(Adds, 3).and(Multiplies, 4)).unwrap();
    assert_eq!(generator("mine").payout(&player), 80.0);
}

#[test]
fn a_level_chooses_each_entry_s_amount() {
    let mut player = Player::default();
    let card = Modifier::by_level(Adds, [5, 7, 11]).and_by_level(Multiplies, [2, 3]).with_level(0);
    let card = player.modifiers.add(card).unwrap();
    for (level, totals) in
        [(0, [0, 1]), (1, [5, 2]), (2, [7, 3]), (3, [11, 3]), (u32::MAX, [11, 3]), (0, [0, 1])]
    {
        assert!(player.modifiers.set_level(card, level));
        assert_eq!([Adds, Multiplies].map(|group| player.modifiers.total(group)), totals);
    }
}

#[test]
fn a_modifier_reaches_every_kind_of_thing_or_only_its_targets() {
    let (mut player, mut mine, farm) = (Player::default(), generator("mine"), generator("farm"));
    let payouts = |player: &Player, mine: &Generator| {
        [mine.payout(player), farm.payout(player), collector_payout(player)]
    };
    player.modifiers.add(Modifier::new(Adds, 1).and(Multiplies, 2)).unwrap();
    assert_eq!(payouts(&player, &mine), [42.0, 42.0, 20.0]);

    player
        .modifiers
        .add(Modifier::new(Multiplies, 3).with_target("mine").with_target("collector"))
        .unwrap();
    assert_eq!(payouts(&player, &mine), [46.0, 42.0, 60.0]);

    // A unit target is the generator's own, and a boost is timed.
    mine.modifiers
        .add(Modifier::by_level(GeneratorGroup::ModifierGroupId2, [2, 5]).with_level(2))
        .unwrap();
    player.modifiers.add(Modifier::new(Multiplies, 10).with_duration(60)).unwrap();
    assert_eq!(payouts(&player, &mine), [340.0, 60.0, 600.0]);
    player.modifiers.tick(60);
    assert_eq!(payouts(&player, &mine), [70.0, 42.0, 60.0]);
}
