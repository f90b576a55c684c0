//! What a few small blocks expand to, so that a review can see what a change does to generated code.
//!
//! After `UPDATE_EXPECT=1 cargo test -p statblock-macros expansions`, read the diff.

use proc_macro2::{Group, Ident, Literal, TokenStream, TokenTree};
use quote::quote;

/// Replaces what depends on the compiler's version or on where it runs, and leaves out signatures.
fn steady(tokens: TokenStream) -> TokenStream {
    let tree = |tree: TokenTree| -> TokenTree {
        let text = tree.to_string();
        match (&tree, text.rsplit_once('_')) {
            (TokenTree::Group(group), _) => {
                Group::new(group.delimiter(), steady(group.stream())).into()
            }
            (TokenTree::Ident(name), Some((stem, hash)))
                if stem.starts_with("__statblock") && hash.len() > 12 =>
            {
                Ident::new(&format!("{stem}_HASH"), name.span()).into()
            }
            (TokenTree::Literal(_), _) if text.matches(",0,").count() > 1 => {
                Literal::string("a signature").into()
            }
            _ => tree,
        }
    };
    tokens.into_iter().map(tree).collect()
}

fn check(name: &str, kind: TokenStream, items: &str) {
    let tokens: TokenStream = items.parse().unwrap();
    let output =
        crate::driver::compile(quote!(statblock #kind () [] { #tokens }), Default::default());
    let code = prettyplease::unparse(&syn::parse2(steady(output)).unwrap());
    let code = code.replace("::core::primitive::", "").replace("statblock::__private::", "");
    let path = format!("{}/src/driver/tests/expansions/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    expect_test::expect_file![path].assert_eq(&format!("// {kind}! {{ {items} }}\n\n{code}"));
}

#[test]
fn a_formula_with_a_fraction() {
    check("fraction", quote!(stat), "fn boosted(hit: i32 in 0..=1000) -> i32 = hit * 1.15;");
}

#[test]
fn a_pipeline() {
    let items = "fn damage(level: i32 in 1..=60) -> i32 { base level * 2; when level >= 20 => multiplier 1.5; }";
    check("pipeline", quote!(stat), items);
}

#[test]
fn a_power_that_is_computed_at_compile_time() {
    check("power", quote!(progression), "fn price(owned: i32 in 0..=4) -> i32 = 10 * 1.5 ^ owned;");
}

#[test]
fn the_stub_of_a_rule_with_an_error() {
    check("stub", quote!(stat), "fn damage(level: i32) -> i32 = levle * 2;");
}
