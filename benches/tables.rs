//! What large tables add to a debug build.

mod game;

use std::fmt::Write;

use game::{Game, STATBLOCK};

/// Each column's type, and its cell for a row and a random number.
type Column = (&'static str, fn(usize, u32) -> String);

const WHOLE: Column = ("i32", |_, random| (random % 10_000).to_string());
const DECIMAL: Column =
    ("Decimal", |_, random| format!("{}.{:02}", random % 50, random / 50 % 100));
const COLUMNS: [(usize, Column); 10] = [
    (8, WHOLE),
    (2, DECIMAL),
    (1, ("Decimal", |_, random| format!("{}%", random % 100))),
    (2, ("f64", DECIMAL.1)),
    (2, ("bool", |_, random| (random % 2).to_string())),
    (1, ("&'static str", |row, _| format!("Item number {row}"))),
    (
        1,
        ("&'static str", |_, random| {
            format!("A line of flavour text, much as {random} others have").replace(',', "")
        }),
    ),
    (1, ("Element", |_, random| ["fire", "ice"][random as usize % 2].into())),
    (1, ("Option<Item>", |row, random| format!("item-{}", random as usize % (row + 1)))),
    (1, ("&'static [Element]", |_, random| ["", "fire", "fire;ice"][random as usize % 3].into())),
];

/// A file, and a game that uses it.
fn data_table(rows: usize) -> (String, String) {
    let columns = || COLUMNS.iter().flat_map(|(count, column)| vec![column; *count]).enumerate();
    let mut random = fastrand::Rng::with_seed(1);
    let mut file = String::from_iter(columns().map(|(number, _)| format!("c{number},"))) + "id\n";
    for row in 0..rows {
        columns().for_each(|(_, (_, cell))| file += &(cell(row, random.u32(..)) + ","));
        writeln!(file, "item-{row}").unwrap();
    }
    let declared =
        String::from_iter(columns().map(|(number, (ty, _))| format!("pub c{number}: {ty},")));
    let rule = "pub fn worth(item: Item, x: i32) -> i32 = item.c0 * item.c8 + x;";
    (file, game(&declared, rule, "worth(item, 3), item.c15()"))
}

/// No two cells have the same formula.
fn formula_table(rows: usize) -> (String, String) {
    let formula = |row: usize| match row % 4 {
        0 => format!("Level * {row} + Power"),
        1 => format!("(Level + {row}) * 1.15 - Power / 2"),
        2 => format!("max(Level * Level - {row}, Power) * (1 + Level * 2%)"),
        _ => format!("if Level > 20 {{ Power * {row} }} else {{ ratio(Level * {row}, 7) }}"),
    };
    let file = (0..rows).map(|row| format!("item-{row},{},\"{}\"\n", row % 90 * 2, formula(row)));
    let declared = "pub power: i32, pub fn damage(level: i32 in 1..=99) -> i32";
    (
        format!("id,power,damage\n{}", String::from_iter(file)),
        game(declared, "", "item.damage(3), item.power()"),
    )
}

fn game(columns: &str, rules: &str, uses: &str) -> String {
    format!(
        r#"use statblock::prelude::*;
        stat! {{ pub enum Element {{ Fire, Ice }} pub table Item {{ {columns} }} = csv("items.csv", key: "id"); {rules} }}
        fn main() {{
            let item: Item = std::env::args().next().unwrap().parse().unwrap();
            println!("{{item:?}} {{}} {{}}", {uses});
        }}"#
    )
}

fn main() {
    let game = Game::new("tables", STATBLOCK);
    // The best of three, in seconds and megabytes.
    let build = |(file, source): (String, String)| {
        game.write("items.csv", &file);
        let round = |_| {
            game.forget_increments();
            game.build(&source)
        };
        (0..3).map(round).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    };
    let (least, _) = build(data_table(2));
    println!("{:<28}{:>10}{:>8}", "", "added, s", "MB");
    let data =
        [2000, 20_000, 65_536].map(|rows| (format!("{rows} rows of 20 columns"), data_table(rows)));
    let formulas =
        [1000, 10_000].map(|rows| (format!("{rows} formula cells"), formula_table(rows)));
    for (name, table) in data.into_iter().chain(formulas) {
        let (seconds, memory) = build(table);
        println!("{name:<28}{:>10.1}{memory:>8}", seconds - least);
    }
}
