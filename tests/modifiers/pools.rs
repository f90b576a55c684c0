use statblock::Keep;
use statblock::prelude::*;

use crate::dec;

stat! {
    #[derive(Clone)]
    struct Hero {
        size: i32 = 40,
        // Its maximum reads a pool that is declared later.
        shield: i32 in 0..=health = 15,
        health: i32 in 0..=size = 30,
        mana: f64 in 0..=size = 10,
        fuel: Decimal in 0..=size = 0.5,
        limbs: [u8; 2] in 0..=size = [40, 1],
        gold: i32 in 0..=99 = 7,
    }
}

fn resized(keep: Keep, size: i32) -> Hero {
    let mut hero = Hero::default();
    assert_eq!(hero.keeping(keep, |hero| std::mem::replace(&mut hero.size, size)), 40);
    hero
}

#[test]
fn a_larger_maximum_keeps_what_the_game_chooses() {
    let pools =
        |hero: Hero| (hero.health, hero.shield, hero.mana, hero.fuel, hero.limbs, hero.gold);
    assert_eq!(pools(resized(Keep::Value, 80)), (30, 15, 10.0, dec("0.5"), [40, 1], 7));
    assert_eq!(pools(resized(Keep::Share, 80)), (60, 30, 20.0, dec("1"), [80, 2], 7));
    assert_eq!(pools(resized(Keep::Missing, 80)), (70, 55, 50.0, dec("40.5"), [80, 41], 7));
    assert_eq!(resized(Keep::Share, 4000).limbs, [255, 100]);
}

#[test]
fn a_smaller_maximum_holds_the_value_and_a_share_never_rounds_to_nothing() {
    assert_eq!(
        [Keep::Value, Keep::Share, Keep::Missing].map(|keep| resized(keep, 6).health),
        [6, 5, 0]
    );
    assert_eq!((resized(Keep::Share, 6).limbs, resized(Keep::Share, 0).limbs), ([6, 1], [0, 0]));
}

#[test]
fn a_pool_with_no_room_counts_as_full_and_an_empty_one_stays_empty() {
    let mut hero = resized(Keep::Share, 0);
    hero.keeping(Keep::Share, |hero| hero.size = 10);
    assert_eq!((hero.health, hero.mana), (10, 10.0));
    hero.health = 0;
    hero.keeping(Keep::Share, |hero| hero.size = 50);
    assert_eq!(hero.health, 0);
}
