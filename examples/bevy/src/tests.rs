use super::*;

fn with_soldiers<const N: usize>(levels: [i32; N]) -> (App, [Entity; N]) {
    let mut app = headless();
    let entities =
        levels.map(|level| app.world_mut().spawn(Soldier { level, ..Soldier::default() }).id());
    app.update();
    (app, entities)
}

fn attack(app: &App, entity: Entity) -> i32 {
    app.world().get::<Stats>(entity).unwrap().attack
}

#[test]
fn an_upgrade_reaches_every_soldier_until_it_runs_out() {
    let (mut app, soldiers) = with_soldiers([1, 10]);
    app.world_mut().resource_mut::<Army>().upgrades.add(steel().with_duration(2)).unwrap();
    app.update();
    assert_eq!(soldiers.map(|entity| attack(&app, entity)), [18, 56]); // (40 + 5) × 1.25
    app.update();
    assert_eq!(soldiers.map(|entity| attack(&app, entity)), [13, 50]);
}

#[test]
fn a_buff_ends_on_its_last_fixed_tick() {
    let (mut app, [entity]) = with_soldiers([2]);
    soldier(&mut app, entity).buffs.add(rage()).unwrap();
    let seen = [(); 4].map(|()| {
        app.update();
        attack(&app, entity)
    });
    assert_eq!(seen, [24, 24, 16, 16]);
}

#[test]
fn stats_are_worked_out_only_after_a_change() {
    let (mut app, [entity]) = with_soldiers([1]);
    soldier(&mut app, entity).buffs.add(rage().with_duration(100)).unwrap();
    app.update();
    // A refresh would overwrite this.
    app.world_mut().get_mut::<Stats>(entity).unwrap().attack = -1;
    app.update();
    assert_eq!(attack(&app, entity), -1);
    soldier(&mut app, entity).level = 2;
    app.update();
    assert_eq!(attack(&app, entity), 24);
}

#[test]
fn each_rank_is_announced_once() {
    #[derive(Resource, Default)]
    struct Heard(Vec<(Entity, &'static str)>);

    let mut app = headless();
    app.init_resource::<Heard>().add_observer(
        |reached: On<RankReached>, mut heard: ResMut<Heard>| {
            heard.0.push((reached.entity, reached.label));
        },
    );
    let [recruit, veteran] =
        [1, 12].map(|level| app.world_mut().spawn(Soldier { level, ..Soldier::default() }).id());
    app.update();
    for (entity, level) in [(recruit, 9), (recruit, 10), (recruit, 11), (veteran, 20)] {
        soldier(&mut app, entity).level = level;
        app.update();
    }
    assert_eq!(app.world().resource::<Heard>().0, [(recruit, "veteran"), (veteran, "champion")]);
}
