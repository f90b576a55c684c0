use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_reflect::{GetPath, PartialReflect};
use bevy_world_serialization::DynamicWorldBuilder;
use bevy_world_serialization::serde::WorldDeserializer;
use serde::de::DeserializeSeed;
use statblock::Decimal;
use statblock_bevy::Gear;

use crate::gear::{app_with, load};
use crate::support::{Folder, attack, hero, until};
use crate::{Element, Hero, attack_bonus};

fn axe(amount: i32) -> String {
    format!(r#"{{ "group": "attack.flat", "amount": {amount} }}"#)
}

fn veteran() -> Hero {
    let (luck, bite) = ("0.15".parse().unwrap(), "2d6+1".parse().unwrap());
    let mut hero = Hero { level: 3, luck, bite, element: Element::Ice, ..Hero::default() };
    hero.resist[Element::Ice] = 40;
    hero.modifiers.add(attack_bonus(100).with_duration(1_000_000)).unwrap();
    hero
}

fn opened(folder: &Folder, text: &str) -> (App, Entity) {
    let mut app = app_with(folder);
    app.register_type::<Hero>();
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let mut server = app.world().resource::<AssetServer>().clone();
    let scene = WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut server }
        .deserialize(&mut ron::Deserializer::from_str(text).unwrap())
        .unwrap();
    let mut entities = EntityHashMap::default();
    scene.write_to_world(app.world_mut(), &mut entities).unwrap();
    (app, *entities.values().next().unwrap())
}

#[test]
fn a_scene_brings_back_a_sheet_with_its_buffs_and_its_gear_once() {
    let folder = Folder::with(&[("axe.json", &axe(7))]);
    let mut app = app_with(&folder);
    app.register_type::<Hero>();
    let gear = Gear::new([load(&app, "axe.json")]);
    let entity = app.world_mut().spawn((veteran(), gear)).id();
    until(&mut app, |app| attack(app, entity) == 137);
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let scene = DynamicWorldBuilder::from_world(app.world(), &registry.read())
        .extract_entity(entity)
        .build();
    let text = scene.serialize(&registry.read()).unwrap();

    let (mut later, loaded) = opened(&folder, &text);
    assert_eq!(*hero(&mut later, loaded), *hero(&mut app, entity));
    assert_eq!(attack(&later, loaded), 137);
    let asset = load(&later, "axe.json");
    until(&mut later, |app| app.world().resource::<AssetServer>().is_loaded(&asset));
    (0..3).for_each(|_| later.update());
    assert_eq!((attack(&later, loaded), hero(&mut later, loaded).modifiers.len()), (137, 2));
}

#[test]
fn a_scene_of_the_first_release_opens_and_takes_the_gear_as_it_is_now() {
    let folder = Folder::with(&[("axe.json", &axe(9))]);
    let (mut app, entity) = opened(&folder, include_str!("first_release.scn.ron"));
    assert_eq!(attack(&app, entity), 137);
    until(&mut app, |app| attack(app, entity) == 139);
    let hero = hero(&mut app, entity).clone();
    assert_eq!(Hero { modifiers: veteran().modifiers, ..hero }, veteran());
}

#[test]
fn an_inspector_reaches_each_field() {
    let mut hero = veteran();
    *hero.path_mut::<i32>("level").unwrap() = 5;
    hero.reflect_path_mut("luck").unwrap().apply(&Decimal::from(2));
    assert_eq!((hero.attack(), hero.luck), (150, Decimal::from(2)));
    let mut copy = Hero::default();
    copy.apply(&hero);
    assert_eq!((copy.reflect_partial_eq(&hero), &copy), (Some(true), &hero));
}
