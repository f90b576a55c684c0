use std::collections::HashSet;
use std::sync::Mutex;
use std::thread::ThreadId;

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use statblock::prelude::*;
use statblock_bevy::{Derived, SheetPlugin, StatblockSystems};

use crate::support::{app, attack, hero};
use crate::{Hero, attack_bonus, tuning};

#[test]
fn it_comes_and_goes_with_its_sheet() {
    let mut app = app(SheetPlugin::<Hero>::new());
    let entity = app.world_mut().spawn(Hero { level: 3, ..Hero::default() }).id();
    assert_eq!(attack(&app, entity), 30);
    app.world_mut().entity_mut(entity).insert(Hero { level: 4, ..Hero::default() });
    assert_eq!(attack(&app, entity), 40);
    app.world_mut().entity_mut(entity).remove::<Hero>();
    assert_eq!(app.world().entity(entity).archetype().component_count(), 0);

    app.world_mut().entity_mut(entity).insert(Hero::default());
    app.world_mut().despawn(entity);
    app.update();
}

#[test]
fn it_is_changed_only_when_a_number_is() {
    #[derive(Resource, Default)]
    struct Seen(Vec<i32>);

    let note = |changed: Query<&Derived<Hero>, Changed<Derived<Hero>>>, mut seen: ResMut<Seen>| {
        seen.0.extend(changed.iter().map(|stats| stats.attack));
    };
    let mut app = app(SheetPlugin::<Hero>::new());
    app.init_resource::<Seen>().add_systems(PostUpdate, note.after(StatblockSystems::Refresh));
    let entity = app.world_mut().spawn(Hero::default()).id();
    app.update();
    hero(&mut app, entity).health -= 1;
    app.update();
    hero(&mut app, entity).modifiers.add(attack_bonus(5)).unwrap();
    app.update();
    app.update();
    assert_eq!(app.world().resource::<Seen>().0, [10, 15]);
}

static COMPUTED: Mutex<Vec<(i32, ThreadId)>> = Mutex::new(Vec::new());

fn noted(id: i32) -> i32 {
    COMPUTED.lock().unwrap().push((id, std::thread::current().id()));
    id
}

stat! {
    extern fn noted(id: i32) -> i32;

    #[derive(Component)]
    struct Probe { id: i32, modifiers: Modifiers<ProbeGroup, 2> }
    impl Probe { pub(crate) fn value(&self) -> i32 { base noted(id); modifiable; } }
}

#[test]
fn each_change_is_computed_once_and_the_work_is_shared_between_threads() {
    let (_turn, mut app) = (tuning::turn(), app(SheetPlugin::<Probe>::new()));
    let probes = (0..20_000).map(|id| {
        let mut probe = Probe { id, modifiers: Modifiers::new() };
        probe.modifiers.add(Modifier::empty().with_period(1)).unwrap();
        probe
    });
    let entities = Vec::from_iter(app.world_mut().spawn_batch(probes));
    let mut frame = |changed: &[Entity]| {
        COMPUTED.lock().unwrap().clear();
        for &entity in changed {
            app.world_mut().get_mut::<Probe>(entity).unwrap().set_changed();
        }
        app.update();
        std::mem::take(&mut *COMPUTED.lock().unwrap())
    };
    frame(&[]);
    assert_eq!(frame(&[]), []);
    assert!(matches!(frame(&entities[7..8])[..], [(7, _)]));

    let mut is_shared = || {
        let computed = frame(&entities);
        assert_eq!(computed.len(), entities.len());
        HashSet::<_>::from_iter(computed.into_iter().map(|(_, thread)| thread)).len() > 1
    };
    assert!((0..200).any(|_| is_shared()));
}

#[test]
fn a_sheet_may_be_a_resource() {
    stat! {
        #[derive(Resource, Default)]
        struct Army { upgrades: Modifiers<ArmyGroup, 2> }
        impl Army { pub(crate) fn morale(&self) -> i32 { base 50; modifiable; } }
    }

    let mut app = app(SheetPlugin::<Army>::new());
    app.init_resource::<Army>();
    let speech = Modifier::new(ArmyGroup::Morale(Step::Flat), 5).with_duration(2);
    app.world_mut().resource_mut::<Army>().upgrades.add(speech).unwrap();
    let mut morale = app.world_mut().query::<&Derived<Army>>();
    let seen = [(); 2].map(|()| {
        app.update();
        morale.single(app.world()).unwrap().morale
    });
    assert_eq!(seen, [55, 50]);
}

#[test]
fn a_disabled_entity_follows_its_changes_and_its_time_stands_still() {
    let mut app = app(SheetPlugin::<Hero>::new());
    let entity = app.world_mut().spawn((Hero::default(), Disabled)).id();
    hero(&mut app, entity).modifiers.add(attack_bonus(5).with_duration(1)).unwrap();
    (0..3).for_each(|_| app.update());
    assert_eq!(attack(&app, entity), 15);
    app.world_mut().entity_mut(entity).remove::<Disabled>();
    app.update();
    assert_eq!(attack(&app, entity), 10);
}
