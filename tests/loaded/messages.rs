//! What a modder is told. After `UPDATE_EXPECT=1 cargo test --test loaded`, read the diff of `messages.txt`.

use std::fmt::Write;

use statblock::{Value, stat};
use statblock_formula::{Error, Formula, Library, Rules};

use crate::game::*;

const FORMULAS: &[&str] = &[
    "",
    "strenght * 2",
    "level +",
    "(level",
    "=level * 2",
    "level // 2",
    "100 / strength",
    "level > 5",
    "hidden + sum(item in bag, item.secret)",
    "weapon.cost",
    "1d6",
    "if class == Mage { 1 } else { 0 }",
    "against(charm, 1)",
    "sum(item in bag, against(item, 1))",
    "spellcraft(tags)",
    "total(sockets)",
    "level ^ strength",
    "{\n  base level;\n  when levl > 3 => flat 1;\n  flat 1 / strength\n}",
    "{ base 1; } fn other() -> i32 = 2",
    "1; fn other() -> i32 = 2",
    "{ base 1; /* open",
];

const RULES: &[&str] = &[
    "use std::fs;",
    "extern fn abort() -> i32;",
    "struct Cheat { gold: i32 }",
    "tunable X: i32 = 1;",
    "table T { a: i32 } = csv(\"Cargo.toml\", key: \"a\");",
    "fn a(x: u8) -> i32 = csv(\"Cargo.toml\", key: \"a\", value: \"b\");",
    "fn a(x: i33) -> i32 = 1;",
    "fn a(x: Box<i32>) -> i32 = 1;",
    "fn a(x: i32, x: u8) -> i32 = x;",
    "#[stirct] fn a() -> i32 = 1;",
    "fn a(x: i32) -> i32 = \"x +\n   y\";",
    "fn a() = 1;",
    "fn a() -> i32 = b(); fn b() -> i32 = a();",
    "fn a(three: [i32; 4]) -> i32 = best(three);",
    "fn b(v: &[i32]) -> i64 = total(v) + sum(n in 0..9, n ^ 20) % 7; fn a(hero: &Hero) -> i64 = b(hero.sockets);",
    "impl Hero { fn cheat(&self) -> i32 = hidden; }",
    "enum Dice { D6 }",
    "fn a(n: u16) -> i64 = sum(i in 0..n, sum(j in 0..200, i * j % 7));",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Money(f64);

impl statblock::Number for Money {
    fn from_f64(value: f64) -> Self {
        Self(value)
    }
    fn to_f64(self) -> f64 {
        self.0
    }
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
    fn times(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
    fn divided_by(self, divisor: Self) -> Self {
        Self(self.0 / divisor.0)
    }
    fn pow(self, exponent: Self) -> Self {
        Self(self.0.powf(exponent.0))
    }
    fn log10(self) -> Self {
        Self(self.0.log10())
    }
    fn floor(self) -> Self {
        Self(self.0.floor())
    }
}

stat! {
    extern type Money;
    pub struct Vault { pub gold: Money }
}

#[test]
fn each_mistake_has_its_message() {
    let (mut said, signature) =
        (String::new(), library().signature::<Hero, i32>(["self"]).unwrap());
    let mut note = |text: &str, error: Error| writeln!(said, "=== {text}\n{error}\n").unwrap();
    FORMULAS.iter().for_each(|text| note(text, signature.parse(text).unwrap_err()));
    RULES.iter().for_each(|text| note(text, library().rules(text).unwrap_err()));
    note("gold", "gold".parse::<Formula<Vault, f64>>().unwrap_err());
    for inputs in
        [["a b", "c"], ["a in 9..=1", "b"], ["a", "a"], ["a", "self"], ["a in 0..=1, c: i32", "b"]]
    {
        note(&inputs.join(" | "), Library::new().signature::<(i32, i32), i32>(inputs).unwrap_err());
    }
    expect_test::expect_file!["messages.txt"].assert_eq(&said);
}

#[test]
fn a_place_is_counted_in_lines_and_characters() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}// é{end}{end}fn größe(x: i32) -> i32 = \"x × yy\";");
        let error = text.parse::<Rules>().unwrap_err();
        let [message] = error.messages() else { panic!("{error}") };
        assert_eq!((message.line(), message.column(), &text[message.bytes()]), (3, 32, "yy"));
        assert_eq!((message.text(), message.lint()), ("cannot find `yy` in this rule", None));
    }
}

#[test]
fn a_warning_can_be_refused_or_allowed() {
    let text = "fn a(x: u8) -> i32 { base 1; when x > 300 => flat 1; }";
    let rules: Rules = text.parse().unwrap();
    assert_eq!(rules.get("a").unwrap().call(&[Value::from(1)]).unwrap(), 1);
    let refusal = Error::from(rules.warnings()[0].clone()).to_string();
    assert!(refusal.starts_with("line 1, column 35: warning: "), "{refusal}");
    let allowed: Rules =
        format!("#[allow(statblock::impossible_condition)] {text}").parse().unwrap();
    assert!(allowed.warnings().is_empty());
}

#[test]
fn two_lent_items_of_one_name_are_refused() {
    stat! { fn mitigated() -> i32 = 1; }
    let error = library().lend::<mitigated>().rules("").unwrap_err();
    assert_eq!(error.messages()[0].text(), "the game lends two items named `mitigated`");
}

#[test]
fn a_misspelled_item_of_the_library_is_suggested() {
    let error = library().rules("fn f() -> i32 = mitigted(1, 2);").unwrap_err();
    assert!(error.to_string().contains("did you mean `mitigated`?"), "{error}");
}
