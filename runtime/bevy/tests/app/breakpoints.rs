use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statblock_bevy::{Lapsed, Rose, SheetPlugin};

use crate::support::{app, hero, messages, set_frame_rate};
use crate::{Hero, attack_bonus, ranks};

fn news<Set: Send + Sync + 'static>(app: &mut App) -> Vec<String> {
    let rose = messages::<Rose<Set>>(app).into_iter();
    let lapsed = messages::<Lapsed<Set>>(app).into_iter();
    rose.map(|rose| format!("{} {} up to {}", rose.label, rose.before, rose.times))
        .chain(
            lapsed.map(|lapsed| {
                format!("{} {} down to {}", lapsed.label, lapsed.before, lapsed.times)
            }),
        )
        .collect()
}

#[test]
fn each_rise_and_lapse_is_told_once_and_a_spawn_is_quiet() {
    let mut app = app(SheetPlugin::<Hero>::new().with_breakpoints(|hero| ranks(hero.level)));
    let entity = app.world_mut().spawn(Hero { level: 12, ..Hero::default() }).id();
    let mut at_level = |level| {
        hero(&mut app, entity).level = level;
        app.update();
        news::<ranks>(&mut app)
    };
    // This is the frame of the spawn.
    assert_eq!(at_level(45), ["star 0 up to 2"]);
    assert_eq!(at_level(46), [""; 0]);
    assert_eq!(at_level(20), ["star 2 down to 1"]);
    assert_eq!(at_level(9), ["veteran 1 down to 0", "star 1 down to 0"]);
}

#[test]
fn one_that_holds_for_a_tick_is_told_even_if_no_frame_shows_it() {
    let plugin = SheetPlugin::<Hero>::new().with_breakpoints(|hero| ranks(hero.attack() - 10));
    let mut app = app(plugin);
    set_frame_rate(&mut app, 8);
    let entity = app.world_mut().spawn(Hero::default()).id();
    hero(&mut app, entity).modifiers.add(attack_bonus(10).with_duration(1)).unwrap();
    app.update();
    assert_eq!(app.world().resource::<Messages<Rose<ranks>>>().len(), 1);
    assert_eq!(news::<ranks>(&mut app), ["veteran 0 up to 1", "veteran 1 down to 0"]);
}
