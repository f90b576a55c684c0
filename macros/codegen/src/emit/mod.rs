//! The back end for Rust, which is given checked input only. It cannot fail, and knows no arithmetic.
//!
//! Generated tokens have the macro's own span, which keeps lints off them without an `allow` that a
//! user's `forbid` would refuse. Every path is absolute, and every local starts with `__`.

mod accesses;
mod cells;
mod column_loops;
mod columns;
mod constants;
mod dice;
mod docs;
mod dynamic;
mod entry;
mod enums;
mod explain;
mod export;
mod fingerprint;
mod foreign;
mod groups;
mod ids;
mod info;
mod instruction;
mod kernel;
mod lent;
mod nesting;
mod openings;
mod pools;
mod queries;
mod report;
mod rule;
mod schema;
mod set;
mod sheet;
mod stored;
mod tokens;
mod tunables;
mod worksheet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use statblock_compiler::lowering::Lowered;
use statblock_compiler::model::{DefId, Program, Role};
use statblock_compiler::syntax::{Block, Enum, Preamble, Rule, Source};
use statblock_compiler::{Compiled, Parsed};

use crate::input::UserCode;
pub use export::{ask_cfg, ask_imports};

pub struct Emitter<'a> {
    pub parsed: &'a Parsed,
    pub block: &'a Block,
    pub source: &'a Source,
    pub user: &'a UserCode<'a>,
    pub compiled: &'a Compiled,
    pub program: &'a Program,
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
    /// Whether to emit what loaded text needs.
    pub is_lending: bool,
    /// Whether to emit what the workbench needs.
    pub is_dynamic: bool,
    /// Whether the block has no error.
    pub is_sound: bool,
}

impl Emitter<'_> {
    pub fn items(&self) -> TokenStream {
        let mut items = self.extern_wrappers();
        items.extend([self.unused_enum_tests(), self.watched_files(), self.block_fingerprint()]);
        items.extend(self.program.tunables.iter().map(|tunable| self.tunable(tunable)));
        items.extend((0..self.program.constants.len()).map(|position| self.constant(position)));
        for (id, known) in self.program.enums.iter_enumerated() {
            items
                .extend(known.declaration.map(|item| self.known_enum(id, &self.block.enums[item])));
        }
        for (id, def) in self.program.defs.iter_enumerated() {
            if let Role::Rule(rule) | Role::Progression(rule) = def.role {
                items.extend(self.rule(id, &self.block.rules[rule]));
            }
        }
        for (id, set) in self.program.sets.iter_enumerated() {
            items.extend(set.local.as_ref().map(|local| self.set(id, local)));
        }
        for (id, sheet) in self.program.sheets.iter_enumerated() {
            items.extend(sheet.declaration.map(|item| self.sheet(id, &self.block.structs[item])));
        }
        if self.uses_deprecated() { allowing_deprecated(items) } else { items }
    }

    /// The rule, progression or stat that a def was made from.
    fn declared(&self, def: DefId) -> Option<&Rule> {
        self.program.defs[def].rule().map(|rule| &self.block.rules[rule])
    }

    /// Whether generated code names anything `#[deprecated]`. An `allow` that is not needed could
    /// meet the user's `forbid`.
    fn uses_deprecated(&self) -> bool {
        let Block { rules, structs, impls, groups, tunables, constants, enums, .. } = self.block;
        let is_deprecated = |preamble: &Preamble| self.user.preamble(preamble).is_deprecated;
        let named = self.program.defs.iter().flat_map(|def| &def.notes.script.dependencies);
        let is_called = |rule: &Rule| {
            named.clone().any(|path| path.rsplit('.').next() == Some(&rule.name.text))
        };
        let stats = impls.iter().flat_map(|item| &item.stats).map(|&stat| &rules[stat].preamble);
        let mut always_named = (structs.iter().map(|item| &item.preamble))
            .chain(structs.iter().flat_map(|item| &item.fields).map(|field| &field.preamble))
            .chain(impls.iter().map(|item| &item.preamble))
            .chain(groups.iter().map(|item| &item.preamble))
            .chain(tunables.iter().map(|item| &item.preamble))
            .chain(constants.iter().map(|item| &item.preamble))
            .chain(enums.iter().flat_map(Enum::preambles))
            .chain(stats.filter(|stat| !stat.is_private));
        always_named.any(is_deprecated)
            || rules.iter().any(|rule| is_deprecated(&rule.preamble) && is_called(rule))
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
