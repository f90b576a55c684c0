//! The workbench, over HTTP and in a browser.

mod answers;
mod browser;
mod client;
mod designer;
mod dice;
mod keys;
mod limits;
mod odds_page;
mod refusals;
mod rows;
mod trial;

use std::sync::{LazyLock, mpsc};

use statblock::Tags;
use statblock::prelude::*;
use statblock_workbench::Workbench;

#[derive(Clone, Copy, Debug, Default)]
enum Class {
    #[default]
    Warrior,
    Mage,
}

/// Its text is what a spreadsheet would run.
#[derive(Clone, Copy)]
enum Sly {
    Sum,
}

impl std::fmt::Debug for Sly {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("=SUM(1, \"2\")")
    }
}

fn fragile(x: i32) -> i32 {
    assert!(x != 13, "unlucky");
    x
}

stat! {
    extern fn fragile(i32) -> i32;

    /// <img src=x onerror="document.title = 'run'">
    #[derive(Clone)]
    struct Hero {
        level: i32 in 1..=60 = 19,
        class: Class,
        runes: [u8; 2],
        focus: Decimal in 0..=1,
        health: i32 in 0..=max_health = 100,
        modifiers: Modifiers<HeroGroup, 2>,
    }

    impl Hero {
        /// <b>Bold</b>
        fn max_health(&self) -> i32 { base level * 15; veteran: when level >= 20 => multiplier 1.5; }

        fn damage(&self, tags: Tags) -> i32 {
            base 100;
            desperate: when health <= 25% => flat 50;
            unlucky: when runes[1] == 77 => flat -1;
            focused: when focus > 0.3337 => flat 7;
            every 10 of level => post_flat 1000;
            when class == Mage => sub_percent 50%;
            modifiable(tags);
        }

        fn against(&self, foe: &Foe) -> i32 = level - foe.level;
    }

    struct Foe { level: i32 }

    fn duel(a: &Hero, b: &Hero) -> i32 = a.max_health - b.max_health;
    fn sly(kind: Sly) -> i32 = if kind == Sum { -5 } else { 0 };
    tunable TAX: Decimal in 0..=1 = 10%;
    fn taxed(price: i32) -> i32 = price * 10 * (1 + TAX);
    fn risky(x: i32) -> i32 = fragile(x);
}

progression! {
    fn xp(level: i32 in 1..=3) -> i32 = 500 * level * (level - 1);
}

static FOLDER: LazyLock<tempfile::TempDir> =
    LazyLock::new(|| tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());

/// The tests that change the tunable take turns.
static TUNING: std::sync::Mutex<()> = std::sync::Mutex::new(());

/// One server for all the tests.
static PORT: LazyLock<u16> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let server = Workbench::new()
            .sheet(Hero::default())
            .choices([Class::Warrior, Class::Mage])
            .choices([Sly::Sum])
            .modifier("<i>sword</i>", &Modifier::new(HeroGroup::Damage(Step::Flat), 12))
            .rule::<duel>()
            .rule::<sly>()
            .rule::<risky>()
            .rule::<xp>()
            .rule::<taxed>()
            .tuning_file(FOLDER.path().join("balance.toml"))
            .bind(0)
            .unwrap();
        sender.send(server.url()).unwrap();
        server.run().unwrap();
    });
    let url = receiver.recv().unwrap();
    url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/').parse().unwrap()
});
