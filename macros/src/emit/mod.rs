//! The last stage: Rust, from checked input only. It cannot fail, and knows no arithmetic.
//!
//! Generated tokens have the macro's own span, which keeps lints off them without an `allow` that a
//! user's `forbid` would refuse. Every path is absolute, and every local starts with `__`.

mod column_loops;
mod columns;
mod docs;
mod dynamic;
mod entry;
mod explain;
mod export;
mod fingerprint;
mod foreign;
mod groups;
mod ids;
mod info;
mod instruction;
mod kernel;
mod pools;
mod queries;
mod report;
mod rule;
mod set;
mod sheet;
mod stored;
mod tokens;
mod tunables;
mod worksheet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

pub use export::{ask_cfg, ask_imports};
pub use report::report;

use crate::analysis::Analysis;
use crate::lowering::Lowered;
use crate::model::{Program, Role};
use crate::syntax::{Block, Source};

pub struct Emitter<'a> {
    pub block: &'a Block,
    pub source: &'a Source,
    pub program: &'a Program,
    pub analysis: &'a Analysis,
    /// With tunables as constants.
    pub fixed_analysis: &'a Analysis,
    pub lowered: &'a Lowered,
    /// The path of the runtime crate.
    pub runtime: &'a TokenTree,
    /// Tells this expansion's hidden names from those of any other in its crate.
    pub unique: u64,
    /// Tells this block from any other in any crate. It depends on where the crate is built, so
    /// it must stay out of the names and the code that end up in a binary.
    pub identity: u64,
    /// The runtime's `tuning` feature.
    pub is_tuning: bool,
    /// Whether to emit what the workbench needs.
    pub is_dynamic: bool,
}

impl Emitter<'_> {
    pub fn items(&self) -> TokenStream {
        let mut items = self.extern_wrappers();
        items.extend([self.unused_enum_tests(), self.watched_files(), self.block_fingerprint()]);
        items.extend(self.program.tunables.iter().map(|tunable| self.tunable(tunable)));
        items.extend(self.program.defs.iter().enumerate().filter_map(
            |(id, def)| match &def.role {
                Role::Rule(rule) | Role::Progression(rule) => Some(self.rule(id, rule)),
                _ => None,
            },
        ));
        items.extend(
            self.program
                .sets
                .iter()
                .enumerate()
                .filter_map(|(id, set)| Some(self.set(id, set.local.as_ref()?))),
        );
        items.extend(
            self.program
                .sheets
                .iter()
                .enumerate()
                .filter_map(|(id, sheet)| Some(self.sheet(id, sheet.syntax.as_ref()?))),
        );
        if self.uses_deprecated() { allowing_deprecated(items) } else { items }
    }

    /// Whether generated code names anything `#[deprecated]`. It names a rule only where a formula does.
    fn uses_deprecated(&self) -> bool {
        let Block { rules, structs, impls, tunables, .. } = self.block;
        let named = self.program.defs.iter().flat_map(|def| &def.notes.script.dependencies);
        let is_mentioned = |name| named.clone().any(|path| path.rsplit('.').next() == Some(name));
        let stats = impls.iter().flat_map(|item| &item.stats);
        let mut rules = rules.iter().chain(stats.clone());
        // `derived()` and the stat ids name every stat that is not private.
        let shown = stats.map(|stat| &stat.preamble).filter(|preamble| !preamble.is_private);
        let fields = structs.iter().flat_map(|item| &item.fields).map(|field| &field.preamble);
        let groups = impls.iter().flat_map(|item| &item.groups).map(|group| &group.preamble);
        let others = structs
            .iter()
            .map(|item| &item.preamble)
            .chain(impls.iter().map(|item| &item.preamble))
            .chain(tunables.iter().map(|item| &item.preamble));
        fields.chain(groups).chain(shown).chain(others).any(|preamble| preamble.is_deprecated)
            || rules.any(|rule| rule.preamble.is_deprecated && is_mentioned(&rule.name.text))
    }
}

/// Generated code uses every field and stat, and those uses are not the user's to change.
fn allowing_deprecated(items: TokenStream) -> TokenStream {
    let trees = Vec::from_iter(items);
    let is_mark =
        |tree: &TokenTree, mark| matches!(tree, TokenTree::Punct(own) if own.as_char() == mark);
    let is_same_item = |last: &TokenTree, next: &TokenTree| match last {
        TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => is_mark(next, ';'),
        _ => !is_mark(last, ';'),
    };
    let allowed = |item: &[TokenTree]| match item {
        // An attribute on a macro call would itself be warned of.
        [.., bang, TokenTree::Group(_), _] if is_mark(bang, '!') => quote!(#(#item)*),
        _ => quote!(#[allow(deprecated)] #(#item)*),
    };
    trees.chunk_by(is_same_item).flat_map(allowed).collect()
}
