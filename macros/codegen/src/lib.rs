//! The Rust side of the `statblock` crate's macros. Depend on that crate, not on this one.
//!
//! `input` turns Rust's tokens into the compiler's, `statblock-compiler` compiles them, and `emit`
//! writes the result as Rust. This is not in the macro crate, because Cargo can start on a library
//! before the compiler's own machine code is done, which shortens a clean build.

extern crate proc_macro;

mod emit;
mod input;

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use proc_macro2::TokenStream;
use quote::quote;
use statblock_compiler::Settings;
use statblock_compiler::model::BackEnd;
use statblock_compiler::syntax::Block;

use emit::Emitter;
use input::{Invocation, UserCode};

/// The crate that a block is in.
#[derive(Default, Hash)]
pub struct Crate {
    /// The folder of its manifest, which the paths of files start from.
    pub root: PathBuf,
    /// Its names as a crate and as a binary, which tell it from the others of its package.
    pub names: [OsString; 2],
}

impl<Folder: Into<PathBuf>> From<Folder> for Crate {
    fn from(root: Folder) -> Self {
        Self { root: root.into(), ..Self::default() }
    }
}

/// Expands one invocation of the macro.
pub fn compile(input: TokenStream, invoker: Crate) -> TokenStream {
    let Some(invocation) = Invocation::read(input) else {
        return quote!(::core::compile_error! { "use `stat!`, `progression!` or `breakpoint!`" });
    };
    let (mut parsed, host) = input::parse(&invocation);

    // Only rustc can settle a `cfg` or find an import, and it invokes the macro again with the answer.
    if let Some(predicate) = host.unanswered_cfg() {
        return emit::ask_cfg(&invocation, &predicate);
    }
    if invocation.signatures.is_empty() && !parsed.block.imports.is_empty() {
        return emit::ask_imports(&invocation, &UserCode::new(&parsed.source, host), &parsed.block);
    }

    let is_tuning = invocation.has_feature("tuning");
    let compiled = parsed.compile(&Settings {
        kind: invocation.kind,
        imports: &invocation.signatures,
        root: Some(&invoker.root),
        tunables_change: is_tuning,
        back_end: BackEnd::Rust,
        explains: true,
    });
    let (block, source) = (&parsed.block, &parsed.source);
    let user = &UserCode::new(source, host);
    let emitter = Emitter {
        parsed: &parsed,
        block,
        source,
        user,
        compiled: &compiled,
        program: &compiled.program,
        lowered: &compiled.lowered,
        runtime: &invocation.runtime,
        unique: hash_of(block, ()),
        identity: hash_of(block, &invoker),
        is_tuning,
        is_lending: invocation.has_feature("lending"),
        is_dynamic: invocation.has_feature("dynamic"),
        is_sound: compiled.diagnostics.iter().all(|diagnostic| diagnostic.lint.is_some()),
    };
    let reports = compiled.diagnostics.iter().map(|diagnostic| emitter.report(diagnostic));
    reports.chain([emitter.items()]).collect()
}

/// Two expansions of one `macro_rules!` share a line and column, but their spans print differently.
fn hash_of(block: &Block, surroundings: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    surroundings.hash(&mut hasher);
    format!("{:?}", proc_macro2::Span::call_site()).hash(&mut hasher);
    block.item_names().for_each(|name| name.hash(&mut hasher));
    hasher.finish()
}
