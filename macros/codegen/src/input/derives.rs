//! Looks into the attributes that pass through, for the traits that they derive.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use statblock_compiler::limits::NESTING;

use super::attributes::comma_separated;

/// The first word of what an attribute holds, and the items of its list.
fn parts(inside: &TokenStream) -> (String, Vec<TokenStream>) {
    let mut trees = inside.clone().into_iter();
    let name = trees.next().map(|name| name.to_string()).unwrap_or_default();
    match trees.next() {
        Some(TokenTree::Group(list)) => (name, comma_separated(&list.stream())),
        Some(TokenTree::Punct(mark)) if mark.as_char() == ':' => Default::default(),
        _ => (name, Vec::new()),
    }
}

fn inside(attribute: &TokenStream) -> TokenStream {
    match attribute.clone().into_iter().last() {
        Some(TokenTree::Group(body)) => body.stream(),
        _ => TokenStream::new(),
    }
}

/// Each attribute that is not a `cfg_attr`, with the predicates that it is under.
fn conditional(attributes: &[TokenStream]) -> Vec<(Vec<TokenStream>, TokenStream)> {
    let mut pending =
        Vec::from_iter(attributes.iter().rev().map(|attribute| (Vec::new(), inside(attribute))));
    let mut found = Vec::new();
    while let Some((predicates, attribute)) = pending.pop() {
        match parts(&attribute) {
            (name, items)
                if name == "cfg_attr" && !items.is_empty() && predicates.len() < NESTING =>
            {
                let predicates = [&predicates, &items[..1]].concat();
                pending.extend(
                    items[1..].iter().rev().map(|inner| (predicates.clone(), inner.clone())),
                );
            }
            _ => found.push((predicates, attribute)),
        }
    }
    found
}

fn is_among(names: &[&str], path: &TokenStream) -> bool {
    path.clone().into_iter().last().is_some_and(|last| names.contains(&&*last.to_string()))
}

/// The `cfg` predicate under which the attributes derive any of these traits, if they ever do.
pub fn derived_when(attributes: &[TokenStream], traits: &[&str]) -> Option<TokenStream> {
    let derives = |(predicates, attribute): (Vec<TokenStream>, TokenStream)| {
        let (name, items) = parts(&attribute);
        (name == "derive" && items.iter().any(|item| is_among(traits, item)))
            .then(|| quote!(all(#(#predicates),*)))
    };
    let cases = Vec::from_iter(conditional(attributes).into_iter().filter_map(derives));
    (!cases.is_empty()).then(|| quote!(any(#(#cases),*)))
}

/// Whether there is a `#[name(…)]` with an item that starts with one of these words.
pub fn has_attribute_with(attributes: &[TokenStream], name: &str, words: &[&str]) -> bool {
    conditional(attributes).iter().map(|(_, attribute)| parts(attribute)).any(|(own, items)| {
        own == name && items.iter().any(|item| words.contains(&&*parts(item).0))
    })
}

pub fn without_attributes(attributes: &[TokenStream], names: &[&str]) -> Vec<TokenStream> {
    attributes
        .iter()
        .filter(|attribute| !names.contains(&&*parts(&inside(attribute)).0))
        .cloned()
        .collect()
}

/// The attributes, with these traits taken out of every `derive`.
pub fn without_derives(attributes: &[TokenStream], traits: &[&str]) -> TokenStream {
    let kept = |(predicates, attribute): (Vec<TokenStream>, TokenStream)| {
        let (name, mut items) = parts(&attribute);
        items.retain(|item| !is_among(traits, item));
        let attribute = if name == "derive" { quote!(derive(#(#items),*)) } else { attribute };
        if predicates.is_empty() {
            quote!(#[#attribute])
        } else {
            quote!(#[cfg_attr(all(#(#predicates),*), #attribute)])
        }
    };
    conditional(attributes).into_iter().map(kept).collect()
}
