use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use statblock::{Keep, prelude::*};
use statblock_bevy::{Gear, ModifierAsset, SheetPlugin};

use crate::support::{Folder, app, attack, hero, until, was_logged};
use crate::{Hero, HeroGroup, attack_bonus};

pub fn app_with(folder: &Folder) -> App {
    app((folder.watched(), SheetPlugin::<Hero>::new().keeping(Keep::Share).with_assets()))
}

pub(crate) fn load(app: &App, path: &'static str) -> Handle<ModifierAsset<Hero>> {
    app.world().resource::<AssetServer>().load(path)
}

fn made(app: &mut App, modifier: Modifier<HeroGroup>) -> Handle<ModifierAsset<Hero>> {
    app.world_mut().resource_mut::<Assets<ModifierAsset<Hero>>>().add(modifier)
}

fn gear(app: &mut App, entity: Entity) -> Mut<'_, Gear<Hero>> {
    app.world_mut().get_mut(entity).unwrap()
}

#[test]
fn saving_a_file_changes_all_who_wear_it_and_a_bad_one_changes_nothing() {
    let axe = |amount: &str| format!("source = 'axe'\ngroup = 'attack.flat'\namount = {amount}\n");
    let folder = Folder::with(&[("axe.toml", &axe("7"))]);
    let mut app = app_with(&folder);
    let handle = load(&app, "axe.toml");
    let [one, two] = [1, 2].map(|count| {
        app.world_mut().spawn((Hero::default(), Gear::new(vec![handle.clone(); count]))).id()
    });
    let attacks = |app: &App| [one, two].map(|entity| attack(app, entity));
    until(&mut app, |app| attacks(app) == [17, 24]);

    folder.save("axe.toml", &axe("9"));
    until(&mut app, |app| attacks(app) == [19, 28]);

    folder.save("axe.toml", &axe("'lots'"));
    until(&mut app, |_| was_logged(&["axe.toml", "line 3", "lots"]));
    (0..3).for_each(|_| app.update());
    assert_eq!(attacks(&app), [19, 28]);

    folder.save("axe.toml", &axe("1"));
    until(&mut app, |app| attacks(app) == [11, 12]);
}

#[test]
fn the_store_follows_the_list_and_keeps_what_the_game_has_put_there() {
    let mut app = app_with(&Folder::with(&[]));
    let [ring, belt] = [attack_bonus(1), Modifier::new(HeroGroup::MaxHealth(Step::Flat), 100)]
        .map(|modifier| made(&mut app, modifier));
    let entity =
        app.world_mut().spawn((Hero { health: 50, ..Hero::default() }, Gear::new([ring]))).id();
    hero(&mut app, entity).modifiers.add(attack_bonus(20)).unwrap();
    let state = |app: &mut App| {
        app.update();
        (attack(app, entity), hero(app, entity).health, hero(app, entity).modifiers.len())
    };
    assert_eq!(state(&mut app), (31, 50, 2));

    let worn_ring = hero(&mut app, entity).modifiers.iter().last().unwrap().handle();
    hero(&mut app, entity).modifiers.set_level(worn_ring, 3);
    gear(&mut app, entity).push(belt);
    assert_eq!(state(&mut app), (31, 100, 3));
    assert_eq!(hero(&mut app, entity).modifiers.get(worn_ring).unwrap().level(), 3);

    gear(&mut app, entity).remove(0);
    assert_eq!(state(&mut app), (30, 100, 2));
    app.world_mut().entity_mut(entity).remove::<Gear<Hero>>();
    assert_eq!(state(&mut app), (30, 50, 1));
}

#[test]
fn a_new_sheet_gets_the_gear_and_loses_nothing_of_its_own() {
    let mut app = app_with(&Folder::with(&[]));
    let ring = made(&mut app, attack_bonus(1));
    let entity = app.world_mut().spawn((Hero::default(), Gear::new([ring]))).id();
    app.update();
    // This gets the handle that the ring had.
    let mut reborn = Hero::default();
    reborn.modifiers.add(attack_bonus(20)).unwrap();
    app.world_mut().entity_mut(entity).insert(reborn);
    app.update();
    assert_eq!(attack(&app, entity), 31);
    gear(&mut app, entity).clear();
    app.update();
    assert_eq!(attack(&app, entity), 30);
}

#[test]
fn a_piece_that_does_not_fit_is_logged() {
    let folder = Folder::with(&[("bead.json", r#"{ "group": "attack.flat", "amount": 1 }"#)]);
    let mut app = app_with(&folder);
    let beads = Gear::new(vec![load(&app, "bead.json"); 9]);
    let entity = app.world_mut().spawn((Hero::default(), beads)).id();
    until(&mut app, |app| attack(app, entity) == 18);
    assert!(was_logged(&["bead.json cannot be added to a `Hero`"]));
}

#[test]
fn a_changed_file_keeps_the_level_that_the_game_set_and_one_too_large_changes_nothing() {
    let sword = |amounts: &str| format!("group = 'attack.flat'\namounts = [{amounts}]\n");
    let folder = Folder::with(&[("sword.toml", &sword("1, 2"))]);
    let mut app = app_with(&folder);
    let swords = Gear::new([load(&app, "sword.toml")]);
    let entity = app.world_mut().spawn((Hero::default(), swords)).id();
    until(&mut app, |app| attack(app, entity) == 11);
    let worn = hero(&mut app, entity).modifiers.iter().next().unwrap().handle();
    hero(&mut app, entity).modifiers.set_level(worn, 2);

    folder.save("sword.toml", &sword("5, 7"));
    until(&mut app, |app| attack(app, entity) == 17);

    // The store has room for eight amounts.
    folder.save("sword.toml", &sword("1, 2, 3, 4, 5, 6, 7, 8, 9"));
    until(&mut app, |_| was_logged(&["sword.toml cannot be added to a `Hero`"]));
    assert_eq!(attack(&app, entity), 17);

    folder.save("sword.toml", &sword("20, 30"));
    until(&mut app, |app| attack(app, entity) == 40);
}
