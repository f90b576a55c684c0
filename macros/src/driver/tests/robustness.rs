//! Whatever it is given, the compiler does not panic, and what it emits parses as Rust.

use fastrand::Rng;
use proc_macro2::{Group, Ident, Literal, TokenStream, TokenTree};
use quote::quote;

use super::leaves;

struct Sample {
    door: Ident,
    items: Vec<TokenTree>,
    signatures: Vec<Literal>,
}

impl Sample {
    fn compile(&self, items: &[TokenTree]) -> TokenStream {
        let (door, signatures) = (&self.door, &self.signatures);
        let input = quote!(runtime #door (tuning dynamic) [] { #(#items)* } #(#signatures)*);
        let output =
            std::panic::catch_unwind(|| crate::driver::compile(input.clone(), Default::default()));
        output.unwrap_or_else(|_| panic!("the compiler panicked on {input}"))
    }
}

fn corpus() -> Vec<Sample> {
    let mut last_signature = None;
    let sample = |text: &str| {
        let mut items: Vec<_> = text.parse::<TokenStream>().unwrap().into_iter().collect();
        let TokenTree::Ident(door) = items.remove(0) else { panic!("no macro name") };
        let signatures =
            last_signature.iter().filter(|_| text.contains("\nuse ")).cloned().collect();
        let sample = Sample { door, items, signatures };
        let output = sample.compile(&sample.items);
        assert!(!output.to_string().contains("compile_error"), "{output}");
        syn::parse2::<syn::File>(output.clone()).unwrap();
        let version = concat!('"', env!("CARGO_PKG_VERSION"), ' ');
        last_signature = leaves(output).into_iter().rev().find_map(|tree| match tree {
            TokenTree::Literal(literal) if literal.to_string().starts_with(version) => {
                Some(literal)
            }
            _ => None,
        });
        sample
    };
    include_str!("corpus.txt").split("-----\n").map(sample).collect()
}

/// Lets `change` replace the token at `position`, counting into groups, and all that follows it there.
fn edited(
    trees: &[TokenTree],
    position: usize,
    change: &mut dyn FnMut(&[TokenTree]) -> Vec<TokenTree>,
) -> Vec<TokenTree> {
    let mut skipped = 0;
    for (index, tree) in trees.iter().enumerate() {
        let size = leaves([tree.clone()]).len();
        let rest = match tree {
            _ if skipped == position => change(&trees[index..]),
            TokenTree::Group(group) if position < skipped + size => {
                let inside: Vec<_> = group.stream().into_iter().collect();
                let inside = edited(&inside, position - skipped - 1, change).into_iter().collect();
                [&[Group::new(group.delimiter(), inside).into()], &trees[index + 1..]].concat()
            }
            _ => {
                skipped += size;
                continue;
            }
        };
        return [&trees[..index], &rest].concat();
    }
    trees.to_vec()
}

#[test]
fn input_cut_at_any_token() {
    for sample in corpus() {
        for position in 0..leaves(sample.items.clone()).len() {
            let cut = edited(&sample.items, position, &mut |_| Vec::new());
            let output = sample.compile(&cut);
            // A cut inside the user's own Rust is passed through, for rustc to report.
            let parses = syn::parse2::<syn::File>(output).is_ok();
            assert!(parses || passes_bad_rust(&cut), "{}", quote!(#(#cut)*));
        }
    }
}

fn passes_bad_rust(items: &[TokenTree]) -> bool {
    let text = quote!(#(#items)*).to_string();
    ["[]", "[u8 ;]", "[u8]", "&)", "[alias =]"].iter().any(|broken| text.contains(broken))
}

#[test]
fn mutated_input() {
    let corpus = corpus();
    let extras: TokenStream = r##"0 1e400 340282366920938463463374607431768211456 0.0 self Self _ r#if 'a' b"" "" "é(" % - ^ .. ::"##.parse().unwrap();
    let pool: Vec<_> = corpus
        .iter()
        .flat_map(|sample| leaves(sample.items.clone()))
        .chain(extras.into_iter().cycle().take(200))
        .collect();
    let mut rng = Rng::with_seed(1);
    let rounds =
        std::env::var("STATBLOCK_MUTATIONS").map_or(1500, |rounds| rounds.parse().unwrap());
    for sample in corpus.iter().cycle().take(rounds) {
        let mut items = sample.items.clone();
        for _ in 0..rng.usize(1..=3) {
            let position = rng.usize(..leaves(items.clone()).len().max(1));
            items = edited(&items, position, &mut |rest| {
                // A token of the same sort often leaves the input valid, and so reaches later stages.
                let is_alike = |other: &&TokenTree| {
                    std::mem::discriminant(*other) == std::mem::discriminant(&rest[0])
                };
                let other = pool[rng.usize(..pool.len())].clone();
                let alike = pool
                    .iter()
                    .cycle()
                    .skip(rng.usize(..pool.len()))
                    .find(is_alike)
                    .unwrap()
                    .clone();
                match rng.u8(..8) {
                    0 => rest[1..].to_vec(),
                    1 => [&[other], rest].concat(),
                    2 => [&[other], &rest[1..]].concat(),
                    _ => [&[alike], &rest[1..]].concat(),
                }
            });
        }
        assert!(items.is_empty() || !sample.compile(&items).is_empty());
    }
}

fn with_formula(formula: &str) -> String {
    crate::driver::compile(
        quote!(runtime stat () [] { fn rule(x: i32, class: Class) -> i32 = #formula; }),
        Default::default(),
    )
    .to_string()
}

#[test]
fn a_string_cut_at_any_character() {
    let formula = "if X ≥ 1e-3 AND NOT class = “Mage” { sum(n in 1..=3, n ** 2) − .5 } else { match x { 0 | 2.. => 10 % of r#x, _ => 0x1f } }";
    assert!(!with_formula(formula).contains("compile_error"));
    for (cut, _) in formula.char_indices().filter(|(cut, _)| *cut != 1 && *cut != 2) {
        assert!(with_formula(&formula[..cut]).contains("compile_error"), "{}", &formula[..cut]);
        with_formula(&formula[cut..]);
    }
}

#[test]
fn a_string_may_have_64_kib() {
    let longest = format!("x{}", " ".repeat(64 * 1024 - 1));
    assert!(!with_formula(&longest).contains("compile_error"));
    assert!(with_formula(&format!("{longest} ")).contains("65537 bytes, past the limit of 64 KiB"));
}

/// The limit on nesting is what keeps every stage within the stack. rustc gives a macro 8 MiB.
#[test]
fn every_way_of_nesting_stops_at_the_limit() {
    std::thread::Builder::new().stack_size(4 << 20).spawn(nest_every_way).unwrap().join().unwrap();
}

fn nest_every_way() {
    for [open, close] in [
        ["(", ")"],
        ["abs(", ")"],
        ["-", ""],
        ["1 ^ ", ""],
        ["if x > 0 { ", " } else { 0 }"],
        ["match x { _ => ", " }"],
        ["sum(n in 0..1, ", ")"],
        ["1 + 2 * (", ")"],
    ] {
        let nested =
            |depth: usize| with_formula(&format!("{}x{}", open.repeat(depth), close.repeat(depth)));
        assert!(!nested(128).contains("limit of 128 levels"), "{open}");
        assert!(
            nested(129).contains("limit of 128 levels")
                && nested(2000).contains("limit of 128 levels"),
            "{open}"
        );
    }
}

#[test]
fn a_rule_s_documentation_shows_its_formula_and_ranges() {
    let output = crate::driver::compile(
        quote!(runtime stat () [] {
            /// Mine.
            fn plain(x: i32 in -1..=9) -> i32 = max(x, -2) * 15% of (x - 1);
            fn steps(x: i32) -> i32 { when x >= 20 && !(x > 30) => multiplier 1.5; clamp ..=9; }
        }),
        Default::default(),
    )
    .to_string();
    assert!(
        output.contains(r"```text\nx in -1..=9\n\n= max(x, -2) * 15% of (x - 1)\n```"),
        "{output}"
    );
    assert!(
        output.contains(r"```text\nwhen x >= 20 && !(x > 30) => multiplier 1.5;\nclamp ..=9;\n```"),
        "{output}"
    );
}
