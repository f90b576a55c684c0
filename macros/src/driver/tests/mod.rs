//! The compiler without rustc: for what needs many runs, or files of its own.

mod expansions;
mod robustness;
mod spreadsheets;
mod tables;
mod tunables;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

/// Compiles a `stat!` block, without features, in a crate that has these files.
fn compile_with(files: &[(&str, &[u8])], items: &str) -> TokenStream {
    let root = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(root.path().join(name), bytes).unwrap());
    let items: TokenStream = items.parse().unwrap();
    super::compile(quote!(runtime stat () [] { #items }), root.path().into())
}

fn leaves(trees: impl IntoIterator<Item = TokenTree>) -> Vec<TokenTree> {
    let flatten = |tree| match &tree {
        TokenTree::Group(group) => [vec![tree.clone()], leaves(group.stream())].concat(),
        _ => vec![tree],
    };
    trees.into_iter().flat_map(flatten).collect()
}

/// Its errors and warnings.
fn messages(output: TokenStream) -> Vec<String> {
    let leaves = leaves(output);
    let starts = (0..leaves.len()).filter(|&at| matches!(&leaves[at], TokenTree::Ident(word) if word == "compile_error" || word == "deprecated"));
    let text = |tree: &TokenTree| match tree {
        TokenTree::Literal(literal) => {
            Some(litrs::StringLit::parse(literal.to_string()).ok()?.value().to_owned())
        }
        _ => None,
    };
    starts.filter_map(|at| leaves[at..].iter().find_map(text)).collect()
}
