use proc_macro2::TokenTree;

use super::{compile_with, leaves, messages};

const MANIFEST: (&str, &[u8]) =
    ("Cargo.toml", b"[package.metadata.statblock]\ntuning = \"tuned.toml\"\n");

/// The body of the first kernel, with its locals numbered in order.
fn kernel(files: &[(&str, &[u8])], items: &str) -> String {
    let output = compile_with(files, items);
    assert_eq!(messages(output.clone()), [""; 0]);
    let leaves = leaves(output);
    let start = leaves
        .windows(2)
        .position(|pair| pair[0].to_string() == "fn" && pair[1].to_string() == "__kernel0")
        .unwrap();
    let body = leaves[start..]
        .iter()
        .find(|tree| matches!(tree, TokenTree::Group(_)) && tree.to_string().starts_with('{'))
        .unwrap();
    let mut locals = Vec::new();
    let renamed = |word: &str| match word.starts_with("__v") {
        false => word.to_owned(),
        true => format!(
            "v{}",
            locals.iter().position(|known| known == word).unwrap_or_else(|| {
                locals.push(word.to_owned());
                locals.len() - 1
            })
        ),
    };
    body.to_string()
        .replace('(', "( ")
        .replace(')', " )")
        .split(' ')
        .map(renamed)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn without_the_feature_the_code_is_that_of_a_literal() {
    let cases = [
        ("Decimal in 1..=5", "1.5", "(x: i32 in 0..=999) -> i32 = x * T"),
        (
            "Decimal in 0..=1",
            "0.15",
            "(x: i32) -> i32 { base x; when x > 9 => add_percent 100% * T; }",
        ),
        ("i32 in 1..=100", "7", "(x: u16) -> i32 = x / T + min(x, T)"),
        ("f64", "0.1", "(x: f64) -> f64 = max(x * T, T)"),
        ("bool", "true", "(x: i32) -> i32 = if T { x } else { -x }"),
    ];
    for (ty, value, rule) in cases {
        let literal = format!("#[allow(statblock::always_true)] fn f{};", rule.replace('T', value));
        assert_eq!(
            kernel(&[], &format!("tunable T: {ty} = {value}; fn f{rule};")),
            kernel(&[], &literal)
        );
    }
}

#[test]
fn a_baked_value_is_a_literal_too() {
    let files = [MANIFEST, ("tuned.toml", b"# Settled.\nT = \"250%\"\nELSEWHERE = 1\n")];
    let rule = "fn f(x: u8) -> i32 = x * T;";
    assert_eq!(
        kernel(&files, &format!("tunable T: Decimal in 1..=5 = 1.5; {rule}")),
        kernel(&[], &rule.replace('T', "2.5"))
    );
}

#[test]
fn a_fault_in_the_baked_file_has_its_place() {
    let cases = [
        (
            "\nCRIT = 9",
            "tuned.toml, line 2, column 8: 9 is outside the range of `CRIT`, which is `1..=5`",
        ),
        (
            "CRIT = 1.2345678",
            "tuned.toml, line 1, column 8: `CRIT` takes a number with at most six decimal places, not 1.2345678",
        ),
        (
            "CRIT = true",
            "tuned.toml, line 1, column 8: `CRIT` takes a number with at most six decimal places, not true",
        ),
        (
            "CRIT = inf",
            "tuned.toml, line 1, column 8: `CRIT` must be a finite number, a percentage such as \"15%\", true or false",
        ),
        ("CRIT = \"1,5\"", "tuned.toml, line 1, column 8: `CRIT` must be a finite number"),
        ("CRIT = 2\nCRIT = 3", "tuned.toml, line 2, column 1: duplicate key"),
        ("CRIT = 2.", "tuned.toml, line 1, column "),
        (
            "version = 2\nCRIT = 2",
            "tuned.toml, line 1, column 11: this release reads version 1 of tuning files",
        ),
        (
            "CRITS = 2",
            "tuned.toml does not set `CRIT`, so it stays at 1.5\nhelp: the file has `CRITS`: is that its old name?",
        ),
    ];
    let said = |files: &[(&str, &[u8])]| {
        messages(compile_with(files, "tunable CRIT: Decimal in 1..=5 = 1.5;"))
    };
    for (file, expected) in cases {
        let said = said(&[MANIFEST, ("tuned.toml", file.as_bytes())]);
        assert!(said.len() == 1 && said[0].contains(expected), "{said:?}");
    }
    assert!(said(&[MANIFEST])[0].starts_with("tuned.toml: there is no such file"));
    let misspelled =
        said(&[("Cargo.toml", b"[package.metadata.statblock]\ntunning = \"tuned.toml\"\n")]);
    assert_eq!(
        misspelled,
        [
            "Cargo.toml, line 2, column 1: statblock's settings are `tuning = \"path/to/file.toml\"` and `strict = true`"
        ]
    );
}
