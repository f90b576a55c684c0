//! The items of a block: declarations first, then every body, then their order.

mod builder;
mod column_access;
mod columns;
mod constants;
mod declare;
mod defaults;
mod enums;
mod externs;
mod fields;
mod formula_columns;
mod groups;
mod imported_types;
mod imports;
mod order;
mod permissions;
mod readable;
mod set_value;
mod sets;
mod tunables;

pub use groups::variant_name;
pub use imports::value as decoded_value;
pub use tunables::tunable_ends;

use std::collections::HashMap;

use super::builtins::built_ins;
use super::data::Tables;
use crate::diagnostic::{Diagnostic, Span};
use crate::files::Files;
use crate::model::Program;
use crate::syntax::{BlockKind, Parsed};
use builder::Builder;
use permissions::{Permissions, permissions};

pub fn elaborate(
    parsed: &Parsed,
    kind: BlockKind,
    signatures: &[String],
    mut files: Files,
    tables: &Tables,
) -> (Program, Vec<Diagnostic>) {
    let mut run = |permitted: &Permissions| {
        elaborate_with(parsed, kind, signatures, &mut files, tables, permitted)
    };
    if parsed.block.impls.iter().all(|item| item.readable.is_empty()) {
        return run(&Permissions::new());
    }
    // What a group may read depends on what every stat reads, and is then part of each stat that reads it.
    let (plain, _) = run(&Permissions::new());
    run(&permissions(&plain))
}

fn elaborate_with(
    parsed: &Parsed,
    kind: BlockKind,
    signatures: &[String],
    files: &mut Files,
    tables: &Tables,
    permissions: &Permissions,
) -> (Program, Vec<Diagnostic>) {
    let Parsed { source, block, .. } = parsed;
    let (is_formula, budget) = (kind == BlockKind::Formula, parsed.budget.clone());
    let is_loaded = is_formula || kind == BlockKind::Loaded;
    let digests = if is_loaded { Vec::new() } else { source.digests(block) };
    let program = Program { digests, is_loaded, is_formula, budget, ..Program::default() };
    let built_ins = &Vec::from_iter(built_ins().map(|function| function.name));
    let mut builder = Builder {
        program,
        files,
        parsed,
        source,
        block,
        built_ins,
        tables,
        cell_formulas: HashMap::new(),
        diagnostics: Vec::new(),
    };
    builder.declare(kind, signatures);
    builder.permit(permissions);
    builder.bound_fields();
    builder.build_sets();
    builder.program.defs.indices().for_each(|def| builder.build_rule(def));
    builder.build_readings();
    builder.build_weights();
    builder.build_defaults();
    builder.order_defs();
    builder.refuse_tuned_weights();
    builder.diagnostics.extend(
        builder
            .files
            .settings_error
            .clone()
            .map(|(path, error)| error.diagnostic(&path, Span::default())),
    );
    builder.program.files_read = builder.files.opened.clone();
    (builder.program, builder.diagnostics)
}
