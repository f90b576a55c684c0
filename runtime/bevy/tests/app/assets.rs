use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use statblock_bevy::{FormulaAsset, FormulaPlugin, ModifierAsset, RulesAsset, RulesPlugin};
use statblock_formula::Library;

use crate::gear::{app_with, load};
use crate::support::{Folder, app, until, was_logged};
use crate::{Hero, attack_bonus, ranks};

fn asset<'a, A: Asset>(app: &'a App, handle: &Handle<A>) -> Option<&'a A> {
    app.world().resource::<Assets<A>>().get(handle)
}

#[test]
fn a_modifier_reads_alike_in_each_format_as_windows_saves_it() {
    let files = [
        ("a.ron", "\u{feff}// A ring\r\n(group: \"attack.flat\", amount: 2)\r\n"),
        ("b.JSON", "\u{feff}{ \"group\": \"Attack.Flat\",\r\n\"amount\": 2 }\r\n"),
        ("c.modifier.toml", "\u{feff}group = 'attack.flat'\r\namount = 2\r\n"),
    ];
    let folder = Folder::with(&files);
    let mut app = app_with(&folder);
    for (name, _) in files {
        let handle = load(&app, name);
        until(&mut app, |app| asset(app, &handle).is_some());
        assert_eq!(**asset(&app, &handle).unwrap(), attack_bonus(2));
    }
}

#[test]
fn a_folder_loads_by_its_files_extensions() {
    let folder =
        Folder::with(&[("ring.modifier.json", r#"{ "group": "attack.flat", "amount": 2 }"#)]);
    let mut app = app_with(&folder);
    let _all = app.world().resource::<AssetServer>().load_folder("");
    until(&mut app, |app| app.world().resource::<Assets<ModifierAsset<Hero>>>().len() == 1);
}

#[test]
fn a_bad_modifier_is_logged_with_its_line() {
    let files = [
        ("typo.ron", "(\n  amount: 2,\n  group: \"atack.flat\",\n)\n", ["line 3", "`attack.flat`"]),
        (
            "typo.json",
            "{\n\"group\": \"atack.flat\",\n\"amount\": 2 }",
            ["line 2", "`attack.flat`"],
        ),
        ("typo.toml", "amount = 2\ngroup = 'atack.flat'\n", ["line 2", "`attack.flat`"]),
        ("typo.yaml", "amount: 2", ["must end in", "`.toml`"]),
    ];
    let folder = Folder::with(&files.map(|(name, text, _)| (name, text)));
    let mut app = app_with(&folder);
    for (name, _, [line, cause]) in files {
        let _handle = load(&app, name);
        until(&mut app, |_| was_logged(&[name, line, cause]));
    }
}

#[test]
fn a_formula_follows_its_file() {
    let folder = Folder::with(&[("smite.formula", "Attack * Rank + 1\n")]);
    let signature = Library::new().signature::<(Hero, u8), i32>(["self", "rank in 1..=5"]).unwrap();
    let mut app = app((folder.watched(), FormulaPlugin::new(signature)));
    let smite: Handle<FormulaAsset<(Hero, u8), i32>> =
        app.world().resource::<AssetServer>().load("smite.formula");
    let hit = |app: &App| asset(app, &smite).map(|formula| formula.eval((&Hero::default(), 3)));
    until(&mut app, |app| hit(app) == Some(31));

    folder.save("smite.formula", "{\n  base attack;\n  flat rnak;\n}\n");
    until(&mut app, |_| was_logged(&["smite.formula", "line 3", "rnak"]));
    app.update();
    assert_eq!(hit(&app), Some(31));

    folder.save("smite.formula", "{ base attack; when rank > 9 => flat 1; }");
    until(&mut app, |app| hit(app) == Some(10));
    assert!(was_logged(&["smite.formula", "rank > 9"]));
}

#[test]
fn rules_follow_their_file() {
    let text =
        |base| format!("fn pay(level: i32) -> i32 {{\n base {base};\n apply ranks(level);\n}}");
    let folder = Folder::with(&[("pay.rules", &text("100"))]);
    let mut app = app((folder.watched(), RulesPlugin::new(Library::new().lend::<ranks>())));
    let rules: Handle<RulesAsset> = app.world().resource::<AssetServer>().load("pay.rules");
    let pay = |app: &App| asset(app, &rules)?.get("pay")?.call(&[20.into()]).ok();
    until(&mut app, |app| pay(app) == Some(106.into()));

    folder.save("pay.rules", &text("100 / level"));
    until(&mut app, |_| was_logged(&["pay.rules", "line 2", "may be zero"]));
    app.update();
    assert_eq!(pay(&app), Some(106.into()));

    folder.save("pay.rules", &text("200"));
    until(&mut app, |app| pay(app) == Some(206.into()));
}
