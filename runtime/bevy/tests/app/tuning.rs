use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statblock::prelude::*;
use statblock_bevy::{Derived, Rose, SheetPlugin, TuningPlugin};

use crate::ranks;
use crate::support::{Folder, app, messages, until, was_logged};

stat! {
    tunable AIM: Decimal in 1..=5 = 1;
    table Launcher { tunable damage: i32 in 0..=999 } = csv("tests/app/launchers.csv", key: "id");

    #[derive(Component)]
    struct Archer { launcher: Launcher = Launcher::Bow }
    impl Archer { pub(crate) fn shot(&self) -> i32 = launcher.damage * AIM; }
}

/// A change of tunables marks every sheet of every app, so the tests that would notice take turns.
pub fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn saving_a_spreadsheet_or_the_tuning_file_changes_the_running_game() {
    let _turn = turn();
    let table = |bow: &str| format!("id,damage\nsling,4\nbow,{bow}\n");
    let folder = Folder::with(&[("balance.toml", "AIM = 1\n"), ("launchers.csv", &table("8"))]);
    let mut app = app((
        folder.watched(),
        SheetPlugin::<Archer>::new().with_breakpoints(|archer| ranks(archer.shot())),
        TuningPlugin::new(["balance.toml", "launchers.csv"]),
    ));
    let archer = app.world_mut().spawn(Archer::default()).id();
    let shot = |app: &App| app.world().get::<Derived<Archer>>(archer).unwrap().shot;
    until(&mut app, |app| shot(app) == 8);

    folder.save("balance.toml", "AIM = 1.5\n");
    until(&mut app, |app| shot(app) == 12);
    assert_eq!(messages::<Rose<ranks>>(&mut app)[0].label, "veteran");
    folder.save("launchers.csv", &table("20"));
    until(&mut app, |app| shot(app) == 30);

    for (name, text, logged) in [
        ("launchers.csv", table("1000"), "launchers.csv, line 3: `1000` under `damage` is outside"),
        ("launchers.csv", table("1\nspear,5"), "launchers.csv, line 4: `spear` is a new row"),
        ("balance.toml", "# Harder\nAIM = 6\n".into(), "balance.toml, line 2: 6 is outside"),
    ] {
        folder.save(name, &text);
        until(&mut app, |_| was_logged(&[logged]));
        assert_eq!(shot(&app), 30);
    }

    // The workbench changes tunables like this, from its own thread.
    std::thread::spawn(|| statblock::tuning::set("AIM", 2).unwrap()).join().unwrap();
    app.update();
    assert_eq!(shot(&app), 40);
}
