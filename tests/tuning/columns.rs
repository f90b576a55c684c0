//! Tunable columns, and the reloading of their tables' files.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{MutexGuard, mpsc};
use std::time::Duration;

use statblock::prelude::*;
use statblock::tuning::{generation, load, load_bytes, table_files, watch};
use statblock::{Key, pin_tunables};

const WEAPONS: &str = include_str!("tables/weapons.csv");

stat! {
    enum Element { Fire, Ice }

    table Weapon {
        name: &'static str,
        element: Element,
        weight: Decimal,
        fn bonus(level: i32 in 0..=20) -> i32,
        tunable crit: Decimal in 0..=1 = 5%,
        tunable reach: f32,
        tunable silent: bool,
        pub tunable damage: i32 in 1..=999,
    } = csv("tests/tuning/tables/weapons.csv", key: "id");

    table Armor { tunable soak: u64, tunable penalty: i8 = 0 } = json("tests/tuning/tables/armor.json");
    table Sword { tunable price: i32 } = csv("tests/tuning/tables/swords/prices.csv", key: "id");
    table Bow { tunable price: i32 } = csv("tests/tuning/tables/bows/prices.csv", key: "id");

    fn gap() -> i32 = Weapon::Maul.damage - Weapon::Dagger.damage;
}

stat! {
    use Weapon;

    /// A second view of the same file.
    table Price { #[column = "damage"] tunable gold: u8 in 0..=200 } =
        csv("tests/tuning/../tuning/tables/weapons.csv", key: "id");

    fn hits(weapon: Weapon, health: i32) -> i32 = div_ceil(health, weapon.damage);

    struct Fighter { weapon: Weapon = Weapon::FlameSword }
    impl Fighter {
        pub(crate) fn average(&self) -> Decimal = weapon.damage * (1 + weapon.crit);
    }
}

fn fresh() -> MutexGuard<'static, ()> {
    let turn = crate::fresh();
    table_files().for_each(|file| load(file).unwrap());
    turn
}

fn damages() -> Vec<i32> {
    Weapon::ALL.iter().map(|weapon| weapon.damage()).collect()
}

fn refusal(text: &str) -> String {
    let before = (generation(), hits::fingerprint());
    let error = load_bytes("weapons.csv", text).unwrap_err();
    assert_eq!((generation(), hits::fingerprint()), before);
    error.to_string()
}

#[test]
fn every_reader_follows_a_reload() {
    let _turn = fresh();
    let fighter = Fighter::default();
    let all = || {
        let explained = fighter.explain(FighterStat::Average).value().to_string();
        (gap(), hits(Weapon::FlameSword, 100), Weapon::FlameSword.bonus(3), explained)
    };
    assert_eq!(all(), (116, 9, 36, "12.6".into()));

    let before = generation();
    let edited = WEAPONS.replace(",,1.25,,12", ",50%,2.5,x,30").replace("x,4", ",7");
    load_bytes("weapons.csv", edited).unwrap();
    assert!(generation() > before);
    assert_eq!(all(), (113, 4, 90, "45".into()));
    assert_eq!(fighter.derived().average, Decimal::from(45));
    assert_eq!((Weapon::FlameSword.reach(), Price::FlameSword.gold()), (2.5, 30));
    assert_eq!(Vec::from_iter(Weapon::ALL.iter().map(|each| each.silent())), [false, true, false]);
}

#[test]
fn the_ends_of_each_type_survive() {
    let _turn = fresh();
    let edited =
        r#"{ "robe": { "soak": 18446744073709551615, "penalty": -128 }, "plate": { "soak": 0 } }"#;
    load_bytes("armor.json", edited).unwrap();
    assert_eq!((Armor::Robe.soak(), Armor::Robe.penalty()), (u64::MAX, i8::MIN));
    assert_eq!((Armor::Plate.soak(), Armor::Plate.penalty()), (0, 0));
}

#[test]
fn a_file_that_is_sorted_and_saved_in_another_style_changes_only_what_was_edited() {
    let (_turn, compiled) = (fresh(), hits::fingerprint());
    let saved = "Waffen;;;\r\n\
        Damage;id;Name;Element;Weight;Bonus;Crit;Reach;Silent;Notes\r\n\
        120;maul;Maul;fire;6,00;3,0;2,5 %;1,5;FALSE;schwer\r\n\
        4;dagger;Dagger;ice;0,50;Level / 2;10 %;0,8;TRUE;\r\n\
        12;flame-sword;Sword, flaming;fire;1,50;Damage * Level;5 %;1,25;FALSE;\r\n";
    let utf_16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    load_bytes("weapons.csv", utf_16(saved)).unwrap();
    assert_eq!(hits::fingerprint(), compiled);
    load_bytes("weapons.csv", utf_16(&saved.replace("120;", "150;"))).unwrap();
    assert_eq!(damages(), [4, 12, 150]);
    assert_ne!(hits::fingerprint(), compiled);
}

#[test]
fn a_mistake_names_its_line_and_changes_nothing() {
    let _turn = fresh();
    let edited = WEAPONS.replace("x,4", "x,5");
    assert_eq!(
        refusal(&edited.replace(",120", ",twelve")),
        "weapons.csv, line 4: `twelve` under `Damage` is not a number"
    );
    assert_eq!(
        refusal(&edited.replace(",12\n", ",0\n")),
        "weapons.csv, line 3: `0` under `Damage` is outside the column's range `1..=999`"
    );
    // The first table would take this, and the second would not.
    assert_eq!(
        refusal(&edited.replace(",120", ",201")),
        "weapons.csv, line 4: `201` under `Damage` is outside the column's range `0..=200`"
    );
    assert!(refusal(&edited.replace("2.5%", "0.5")).contains("line 4: `0.5` has no `%`"));
    assert!(refusal(&edited.replace("Reach", "Length")).contains("`reach`"));
    assert!(refusal("").starts_with("weapons.csv: "));
    assert_eq!(damages(), [4, 12, 120]);
}

#[test]
fn what_is_compiled_in_needs_a_rebuild() {
    let _turn = fresh();
    let added = refusal(&format!("{WEAPONS}pike,Pike,ice,2,1,,3,,9\n"));
    assert!(added.starts_with("weapons.csv, line 5: `pike` is a new row of `"), "{added}");
    assert!(added.ends_with("`, which needs a rebuild"), "{added}");
    let removed = refusal(&WEAPONS.replace("dagger,Dagger,ice,0.5,Level / 2,10%,0.8,x,4\n", ""));
    assert!(removed.starts_with("weapons.csv: the row `dagger` of `"), "{removed}");
    assert!(removed.ends_with("` is missing, which needs a rebuild"), "{removed}");
    for (old, new, heading) in [
        ("ice", "fire", "Element"),
        ("0.5", "0.6", "Weight"),
        ("Level / 2", "Level / 3", "Bonus"),
        ("Dagger", "Dirk", "Name"),
    ] {
        assert_eq!(
            refusal(&WEAPONS.replacen(&format!(",{old},"), &format!(",{new},"), 1)),
            format!(
                "weapons.csv, line 2: `{new}` under `{heading}` was `{old}`, and that column is not tunable, so this needs a rebuild"
            )
        );
    }
}

#[test]
fn no_part_of_a_file_is_taken_for_the_whole() {
    let _turn = fresh();
    for end in 0..WEAPONS.trim_end().len() {
        assert!(load_bytes("weapons.csv", &WEAPONS[..end]).is_err(), "{end}");
    }
    let cut = WEAPONS.strip_suffix("0\n").unwrap();
    assert!(refusal(cut).contains("looks half written"));
    load_bytes("weapons.csv", format!("{cut}\n")).unwrap();
    assert_eq!(Weapon::Maul.damage(), 12);
}

#[test]
fn a_path_need_only_tell_one_file_from_the_others() {
    let _turn = fresh();
    let names = table_files().map(|file| file.ends_with("tuning/tables/weapons.csv"));
    assert_eq!(Vec::from_iter(names), [false, false, false, true]);

    load_bytes("/games/mine/bows/prices.csv", "id,price\nshort,25\n").unwrap();
    assert_eq!((Sword::Short.price(), Bow::Short.price()), (10, 25));
    let error = |path| load_bytes(path, "id,price\nshort,1\n").unwrap_err().to_string();
    assert!(error("prices.csv").ends_with("prices.csv; give more of its path"));
    assert_eq!(
        error("costs.csv"),
        "costs.csv: no table with a tunable column is compiled from a file of this name"
    );
}

#[test]
fn saving_the_file_changes_the_running_game() {
    let (_turn, folder) = (fresh(), tempfile::tempdir().unwrap());
    let path = folder.path().join("weapons.csv");
    fs::write(&path, WEAPONS).unwrap();
    let (sender, reports) = mpsc::channel();
    let _watcher = watch(&path, move |report| sender.send(report).unwrap());
    assert_eq!(reports.recv(), Ok(Ok(())));
    let save = |text: String| {
        fs::write(folder.path().join("new"), text).unwrap();
        fs::rename(folder.path().join("new"), &path).unwrap();
        reports.recv_timeout(Duration::from_secs(60)).unwrap()
    };
    assert_eq!((save(WEAPONS.replace("x,4", "x,6")), damages()), (Ok(()), vec![6, 12, 120]));
    assert_eq!(save(WEAPONS.replace("x,4", "x,-6")).unwrap_err().line(), Some(2));
    assert_eq!(damages(), [6, 12, 120]);
}

#[test]
fn a_pinned_thread_may_wait_for_another_while_a_load_waits_for_it() {
    let (_turn, is_done) = (fresh(), &AtomicBool::new(false));
    let mixed = std::thread::scope(|scope| {
        let reader = scope.spawn(|| {
            let is_mixed = || {
                let (_pinned, light) = (pin_tunables(), Weapon::Dagger.damage());
                let (heavy, gap) =
                    std::thread::spawn(|| (Weapon::Maul.damage(), gap())).join().unwrap();
                (heavy - light, gap) != (116, 116)
            };
            let rounds = std::iter::repeat_with(is_mixed);
            rounds.take_while(|_| !is_done.load(Ordering::Relaxed)).filter(|&mixed| mixed).count()
        });
        for rise in 0..50 {
            let text = WEAPONS.replace("x,4", &format!("x,{}", 4 + rise));
            load_bytes("weapons.csv", text.replace(",120", &format!(",{}", 120 + rise))).unwrap();
        }
        is_done.store(true, Ordering::Relaxed);
        reader.join().unwrap()
    });
    assert_eq!(mixed, 0);
}

#[test]
fn pins_may_end_in_any_order() {
    let _turn = fresh();
    let (first, second) = (pin_tunables(), pin_tunables());
    drop(first);
    assert!(load_bytes("weapons.csv", WEAPONS).is_err());
    drop(second);
    assert_eq!(load_bytes("weapons.csv", WEAPONS), Ok(()));
}

#[test]
fn reflection_gives_the_range_that_rules_rely_on() {
    let damage = Weapon::INFO.columns().last().unwrap();
    assert_eq!((damage.min(), damage.max()), (Some(1.into()), Some(999.into())));
}
