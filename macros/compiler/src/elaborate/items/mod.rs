//! The items of a block: declarations first, then every body, then their order.

mod builder;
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
mod set_value;
mod sets;
mod tunables;

pub use groups::variant_name;
pub use tunables::tunable_ends;

use std::collections::HashMap;

use super::builtins::built_ins;
use super::data::Tables;
use crate::diagnostic::{Diagnostic, Span};
use crate::files::Files;
use crate::model::Program;
use crate::syntax::{BlockKind, Parsed};
use builder::Builder;

pub fn elaborate(
    parsed: &Parsed,
    kind: BlockKind,
    signatures: &[String],
    files: Files,
    tables: &Tables,
) -> (Program, Vec<Diagnostic>) {
    let Parsed { source, block, .. } = parsed;
    let program = Program { digests: source.digests(block), ..Program::default() };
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
    builder.bound_fields();
    builder.build_sets();
    builder.program.defs.indices().for_each(|def| builder.build_rule(def));
    builder.build_weights();
    builder.build_defaults();
    builder.order_defs();
    builder.refuse_tuned_weights();
    builder.diagnostics.extend(
        builder
            .files
            .settings_error
            .take()
            .map(|(path, error)| error.diagnostic(&path, Span::default())),
    );
    builder.program.files_read = builder.files.opened;
    (builder.program, builder.diagnostics)
}
