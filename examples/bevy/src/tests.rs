use statblock_bevy::Derived;

use super::*;

#[test]
fn soldiers_start_with_their_gear_and_at_full_health() {
    let mut app = headless(1).unwrap();
    let soldiers = start_duel(app.world_mut(), [10, 3]);
    app.update();
    let seen = soldiers.map(|entity| {
        let stats = app.world().get::<Derived<Soldier>>(entity).unwrap();
        (app.world().get::<Soldier>(entity).unwrap().health, stats.attack, stats.armor)
    });
    // 280 × 1.1 and (22 + 10) × 1.25 for the knight, and (7 + 3) × 1.15 for the rogue.
    assert_eq!(seen, [(308, 40, 70), (140, 11, 13)]);
}

#[test]
fn the_fight_goes_the_same_way_at_any_frame_rate() {
    let outcome = |ticks_a_frame| {
        let duels = (1..=20).map(|level| [level, 21 - level]);
        let tally = fight(&mut headless(ticks_a_frame).unwrap(), duels);
        [
            tally.knights_won.into(),
            tally.rogues_won.into(),
            tally.venom_damage,
            tally.promotions as i64,
        ]
    };
    let slow = outcome(7);
    assert!(slow.iter().all(|&count| count > 0), "{slow:?}");
    assert_eq!(outcome(1), slow);
}
