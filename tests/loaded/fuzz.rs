//! Cuts and mixes sound texts at random. Each must load or be refused, and what loads must run.
//!
//! ```sh
//! STATBLOCK_TEXTS=1000000 STATBLOCK_SEED=7 cargo test --release --test loaded fuzz -- --nocapture
//! ```

use std::panic::catch_unwind;

use fastrand::Rng;
use statblock::Replay;
use statblock_formula::AnyRoller;

use crate::game::*;
use crate::untrusted::{exercise, on_a_small_stack};

const FORMULAS: [&str; 12] = [
    "Strength × 1.5 + Level * 2 - 10% of MaxHealth",
    "if health <= 25% and not shield.is_some() { damage ^ 2 } else { ratio(level, 3) }",
    "sum(item in bag, item.worth) + match charm { Some(item) => item.weight, None => 0 }",
    "best(sockets) + resisted(resistance) + total(kills) + or_nine(shield) + spellcraft(class)",
    "armor('melee', tags, Element::Ice, level) + ward[weapon.element.unwrap_or(Ice)]",
    "swing(rng) + 4d6kh3 + roll(weapon.dice) + pick(w in Weapon, w.damage).bonus(between(1, level))",
    "let x = sqrt(speed); let y = lookup(level, [1, 2.5, 3]); round(x * y, to: 0.5)",
    "max(e in Element, resistance[e]) + count(k in kills, k > 4) + sum(r in weapon.runes, r)",
    "match level { ..=5 => 1, 6 | 7 => 2, _ => interpolate(level, [8 => 3, 60 => 99.5]) }",
    "{ base level; every 5 of strength above 10 up_to 3 times => flat 2; clamp 1..=CAP; }",
    "{ require level > 3; first { when level >= 50 => multiplier RATE; when chance(5%) => override 1; } }",
    "{ base against(self, 2); apply veteran(self); then round floor; add_percent 15%; modifiable; }",
];

const ODD_WORDS: [&str; 40] = [
    "0",
    "-1",
    "1e400",
    "255",
    "9223372036854775807",
    "0.000001",
    "i64::MIN",
    "1000d1000",
    "self",
    "Self",
    "r#if",
    "_",
    "None",
    "true",
    "\"",
    "'",
    "\"x\"",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "..",
    "..=",
    "=>",
    "::",
    "#",
    "&",
    "%",
    "é",
    "\u{0}",
    "\n",
    "//",
    "/*",
    "///",
    "fn",
    "impl",
    "'static",
    "u64",
];

/// Words, runs of spaces, and single other characters.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let starts =
        text.char_indices().filter(|&(at, own)| !(is_word(own) && text[..at].ends_with(is_word)));
    let starts = Vec::from_iter(starts.map(|(at, _)| at).chain([text.len()]));
    starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

fn mutated(rng: &mut Rng, texts: &[&str]) -> String {
    let [mut own, other] = [(); 2].map(|()| pieces(texts[rng.usize(..texts.len())]));
    for _ in 0..rng.usize(1..=3) {
        let (at, from) = (rng.usize(..own.len()), rng.usize(..other.len()));
        let is_like = |piece: &&&str| {
            piece.starts_with(char::is_alphabetic) == own[at].starts_with(char::is_alphabetic)
        };
        match rng.u8(..8) {
            0 if own.len() > 1 => _ = own.remove(at),
            1 => own.insert(at, ODD_WORDS[rng.usize(..ODD_WORDS.len())]),
            2 => own[at] = ODD_WORDS[rng.usize(..ODD_WORDS.len())],
            3 => _ = own.splice(at..at, other[from..].iter().copied().take(rng.usize(1..12))),
            _ => {
                own[at] = other[from..]
                    .iter()
                    .filter(|piece| piece.trim() != "")
                    .find(is_like)
                    .unwrap_or(&"")
            }
        }
    }
    own.concat()
}

#[test]
fn no_text_panics() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (count, rng) =
        (setting("STATBLOCK_TEXTS", 3_000), &mut Rng::with_seed(setting("STATBLOCK_SEED", 1)));
    let signature = library()
        .signature::<(Hero, AnyRoller), i64>(["self", "rng"])
        .unwrap()
        .named("damage")
        .unwrap();
    let lines =
        [crate::cases::TEXT, crate::instructions::TEXT].map(|text| text.split("fn ").skip(1));
    let rules = Vec::from_iter(
        lines
            .into_iter()
            .flatten()
            .map(|rule| format!("fn {}", rule.trim_end().trim_end_matches("#[exact_division]"))),
    );
    let mods = std::iter::repeat_n(crate::rules::MOD.replace("1.15", "2"), 20);
    let rules = Vec::from_iter(rules.into_iter().chain(mods));
    let rules = Vec::from_iter(rules.iter().map(String::as_str));
    let run = |text: &str| {
        let (formula, hero, faces) =
            (signature.parse(text).ok()?, hero(), || Replay::new((1..7).cycle()));
        let (value, explanation) = (
            formula.eval((&hero, &mut faces())),
            formula.explain((&hero, &mut faces())).to_string(),
        );
        assert!(explanation.starts_with(&format!("damage = {value}")));
        Some(())
    };
    on_a_small_stack(|| {
        FORMULAS.iter().for_each(|text| _ = signature.parse(text).unwrap());
        let mut loaded = 0;
        for number in 0..count {
            let text = mutated(rng, if number % 2 == 0 { &FORMULAS } else { &rules });
            let outcome = catch_unwind(std::panic::AssertUnwindSafe(|| match number % 2 {
                0 => run(&text).is_some(),
                _ => exercise(&text).is_none(),
            }));
            loaded += u64::from(outcome.unwrap_or_else(|_| panic!("this panicked: {text}")));
        }
        println!("{loaded} of {count} texts loaded");
        assert!(loaded * 50 > count, "too few of the texts get as far as the interpreter");
    });
}
