use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use statblock::{Keep, prelude::*};
use statblock_bevy::{Derived, Expired, Pulsed, SheetPlugin, StatblockSystems};

use crate::support::{app, attack, hero, messages, set_frame_rate};
use crate::{Hero, HeroGroup, attack_bonus, tuning};

/// What a fixed system has seen in each tick.
#[derive(Resource, Default)]
struct Seen(Vec<String>);

fn watch(
    stats: Single<&Derived<Hero>>,
    mut pulses: MessageReader<Pulsed<Hero>>,
    mut expiries: MessageReader<Expired<Hero>>,
    mut seen: ResMut<Seen>,
) {
    let pulses = pulses.read().map(|pulse| format!(" -{}", pulse.amount("damage")));
    let expiries = expiries.read().map(|expiry| format!(" no {}", expiry.name().unwrap()));
    seen.0.push([stats.attack.to_string()].into_iter().chain(pulses).chain(expiries).collect());
}

/// The first eight ticks of a game in which a fixed system casts a modifier in these ticks.
fn ticks(frame_rate: u32, modifier: Modifier<HeroGroup>, casts: &'static [usize]) -> Vec<String> {
    let cast = move |mut hero: Single<&mut Hero>, mut tick: Local<usize>| {
        *tick += 1;
        if casts.contains(&tick) {
            hero.modifiers.add(&modifier).unwrap();
        }
    };
    let mut app = app(SheetPlugin::<Hero>::new());
    set_frame_rate(&mut app, frame_rate);
    app.init_resource::<Seen>().add_systems(FixedUpdate, (cast, watch));
    app.world_mut().spawn(Hero::default());
    while app.world().resource::<Seen>().0.len() < 8 {
        app.update();
    }
    app.world().resource::<Seen>().0[..8].to_vec()
}

const FRAME_RATES: [u32; 6] = [8, 16, 50, 64, 144, 1000];

#[test]
fn a_buff_of_three_ticks_is_seen_for_three_at_any_frame_rate() {
    for frame_rate in FRAME_RATES {
        let rage = attack_bonus(5).with_duration(3).with_name("rage");
        let expected = ["10", "10", "15", "15", "15", "10 no rage", "10", "10"];
        assert_eq!(ticks(frame_rate, rage, &[2]), expected, "{frame_rate}");
    }
}

#[test]
fn so_is_one_that_is_added_between_ticks() {
    for frame_rate in FRAME_RATES {
        let mut app = app(SheetPlugin::<Hero>::new());
        set_frame_rate(&mut app, frame_rate);
        app.init_resource::<Seen>().add_systems(FixedUpdate, watch);
        let entity = app.world_mut().spawn(Hero::default()).id();
        let rage = attack_bonus(5).with_duration(3).with_name("rage");
        hero(&mut app, entity).modifiers.add(rage).unwrap();
        (0..frame_rate / 8).for_each(|_| app.update());
        let seen = &app.world().resource::<Seen>().0;
        assert_eq!(seen[..5], ["15", "15", "15", "10 no rage", "10"], "{frame_rate}");
    }
}

#[test]
fn a_poison_stacks_and_pulses_alike_at_any_frame_rate() {
    let poison = Modifier::empty().with_period(2).with_duration(4).with_pulse("damage", 3);
    let poison = poison.with_name("poison").stacking(5);
    for frame_rate in FRAME_RATES {
        let expected = ["10", "10", "10 -3", "10", "10 -6", "10", "10 -6", "10 no poison"];
        assert_eq!(ticks(frame_rate, poison.clone(), &[1, 3]), expected, "{frame_rate}");
    }
}

#[test]
fn an_aura_that_is_cast_in_every_tick_never_lapses() {
    let aura = attack_bonus(5).with_duration(1).with_name("aura").refreshing();
    assert_eq!(
        ticks(64, aura, &[1, 2, 3]),
        ["10", "15", "15", "15", "10 no aura", "10", "10", "10"]
    );
}

#[test]
fn only_an_expiry_marks_a_sheet_as_changed() {
    let (_turn, mut app) = (tuning::turn(), app(SheetPlugin::<Hero>::new()));
    let entity = app.world_mut().spawn(Hero::default()).id();
    // The sheet is first found to be idle.
    (0..2).for_each(|_| app.update());
    hero(&mut app, entity).modifiers.add(attack_bonus(5).with_duration(4).with_period(1)).unwrap();
    let last_changed =
        |app: &App| app.world().entity(entity).get_ref::<Hero>().unwrap().last_changed();
    let changes = [(); 6].map(|()| {
        let before = last_changed(&app);
        app.update();
        last_changed(&app) != before
    });
    assert_eq!(changes, [false, false, false, true, false, false]);
}

#[test]
fn messages_describe_their_modifiers_and_come_in_the_order_of_the_entities() {
    let mut app = app(SheetPlugin::<Hero>::new());
    let burn =
        Modifier::empty().with_period(1).with_duration(1).with_pulse_by_level("heat", [2, 7]);
    let mut burning = Hero::default();
    let handle =
        burning.modifiers.add(burn.with_name("burn").with_source("imp").with_level(2)).unwrap();
    let entities = Vec::from_iter(app.world_mut().spawn_batch(vec![burning; 5_000]));
    app.update();

    let (pulses, expiries) =
        (messages::<Pulsed<Hero>>(&mut app), messages::<Expired<Hero>>(&mut app));
    assert!(pulses.iter().map(|pulse| &pulse.entity).eq(&entities));
    assert!(expiries.iter().map(|expiry| &expiry.entity).eq(&entities));
    let (pulse, expiry) = (&pulses[0], &expiries[0]);
    assert_eq!((pulse.amount("heat"), pulse.amount("cold")), (7.into(), 0.into()));
    assert_eq!((pulse.handle(), pulse.name(), pulse.level()), (handle, Some("burn"), 2));
    assert_eq!((expiry.handle(), expiry.source(), expiry.stacks()), (handle, Some("imp"), 1));
}

#[test]
fn pools_move_with_an_expiry_if_the_game_asks() {
    let health = |plugin| {
        let mut app = app(plugin);
        let mut giant = Hero { health: 150, ..Hero::default() };
        let growth = Modifier::new(HeroGroup::MaxHealth(Step::Flat), 100).with_duration(1);
        giant.modifiers.add(growth).unwrap();
        let entity = app.world_mut().spawn(giant).id();
        app.update();
        hero(&mut app, entity).health
    };
    let plugin = SheetPlugin::<Hero>::new;
    assert_eq!([plugin(), plugin().keeping(Keep::Share)].map(health), [150, 75]);
}

#[test]
fn a_tick_may_be_a_turn() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Turn;

    let mut app = app(SheetPlugin::<Hero>::new().ticking_in(Turn));
    let watch = watch.after(StatblockSystems::StartTick).before(StatblockSystems::EndTick);
    app.init_resource::<Seen>().add_systems(Turn, watch);
    let entity = app.world_mut().spawn(Hero::default()).id();
    hero(&mut app, entity)
        .modifiers
        .add(attack_bonus(5).with_duration(2).with_name("rage"))
        .unwrap();
    (0..10).for_each(|_| app.update());
    assert_eq!(attack(&app, entity), 15);
    (0..3).for_each(|_| app.world_mut().run_schedule(Turn));
    assert_eq!(app.world().resource::<Seen>().0, ["15", "15", "10 no rage"]);
}

#[test]
fn a_store_that_is_saved_in_a_modifiers_last_tick_loads() {
    let save = |hero: Single<&Hero>, mut seen: ResMut<Seen>| {
        seen.0.push(serde_json::to_string(&hero.modifiers).unwrap());
    };
    let mut app = app(SheetPlugin::<Hero>::new());
    app.init_resource::<Seen>().add_systems(FixedUpdate, save);
    let entity = app.world_mut().spawn(Hero::default()).id();
    hero(&mut app, entity).modifiers.add(attack_bonus(5).with_duration(1)).unwrap();
    app.update();
    let loaded: Modifiers<HeroGroup, 8> =
        serde_json::from_str(&app.world().resource::<Seen>().0[0]).unwrap();
    assert_eq!(loaded.next_expiry(), Some(1));
}
