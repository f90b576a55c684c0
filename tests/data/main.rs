//! Enums, tables and the other game data, through the public macros.

#![deny(warnings)]

mod enums;
mod file_rules;
mod imports;
mod keyed;
mod large;
mod layouts;
mod lists;
mod options;
mod saves;
mod tables;
mod weapons;
#[cfg(feature = "xlsx")]
mod workbooks;

fn dec(text: &str) -> statblock::Decimal {
    text.parse().unwrap()
}

/// Each line of an explanation as `text = value`.
fn lines(why: &statblock::Explanation<'_>) -> Vec<String> {
    let line = |line: statblock::Line<'_>| match line.value() {
        Some(value) => format!("{} = {value}", line.text()),
        None => line.text().to_string(),
    };
    why.lines().map(line).collect()
}
