//! Runs the stages that follow parsing, in order.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use index_vec::IndexVec;

use crate::analysis::{self, Analysis};
use crate::diagnostic::{Diagnostic, Lint};
use crate::elaborate::{elaborate, load_tables};
use crate::files::Files;
use crate::limits::FILE_ERRORS;
use crate::lowering::{self, Kernel, Lowered};
use crate::model::{BackEnd, DefId, Program};
use crate::syntax::{BlockKind, Parsed, Source};

/// What a front end knows about a block, beside its tokens.
pub struct Settings<'a> {
    pub kind: BlockKind,
    /// The signature of each imported item, in the order of the block's imports.
    pub imports: &'a [String],
    /// The folder that the paths of designers' files start from. Without one, no file is read.
    pub root: Option<&'a Path>,
    /// Whether tunables can change at run time. If not, they are folded like other constants.
    pub tunables_change: bool,
    pub back_end: BackEnd,
    /// Whether to lower what explanations need.
    pub explains: bool,
}

/// A compiled block. It is complete even after errors, since a rule that fails gets a stub.
pub struct Compiled {
    pub program: Program,
    /// The ranges that hold for every value of every tunable.
    pub analysis: Analysis,
    /// The ranges while tunables keep their values, if the block reads any.
    pub(crate) fixed_analysis: Option<Analysis>,
    pub lowered: Lowered,
    /// The errors and warnings, in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
}

impl Parsed {
    /// The formulas in the cells of tables are added to the source.
    pub fn compile(&mut self, settings: &Settings<'_>) -> Compiled {
        let mut files = Files::new(settings.root.map(Into::into));
        let tables = load_tables(self, &mut files);
        let Self { source, errors, .. } = &*self;
        let (mut program, model_errors) =
            elaborate(self, settings.kind, settings.imports, files, &tables);
        program.back_end = settings.back_end;
        let (analysis, range_errors) = analysis::analyse(&program, source);
        let (kernels, lowering_errors) = lowering::kernels(&program, &analysis, source);

        let reads_tunable = program.defs.iter().any(|def| def.reads_tunable);
        let fixed_analysis =
            (reads_tunable && !program.is_loaded).then(|| analysis.with_tunables_fixed(&program));
        let folded = fixed_analysis.as_ref().filter(|_| !settings.tunables_change);
        let lowered = match folded.and_then(|fixed| specialised(&program, fixed, &kernels, source))
        {
            Some(kernels) => lowering::complete(
                &program,
                folded.unwrap_or(&analysis),
                kernels,
                settings.explains,
            ),
            None => lowering::complete(&program, &analysis, kernels, settings.explains),
        };

        let mut diagnostics =
            [errors.clone(), model_errors, range_errors, lowering_errors].concat();
        diagnostics.sort_by_key(|diagnostic| source.written_order(diagnostic.span));
        let mut seen = HashSet::new();
        diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
        // A quotient that goes wrong in several ways has one fix.
        let mut quotients = HashSet::new();
        diagnostics
            .retain(|each| each.lint != Some(Lint::WholeQuotient) || quotients.insert(each.span));
        let diagnostics = placed_in_files(diagnostics, source);
        Compiled { program, analysis, fixed_analysis, lowered, diagnostics }
    }
}

/// Starts each message about a formula cell with its place, and leaves out what nobody would read.
fn placed_in_files(diagnostics: Vec<Diagnostic>, source: &Source) -> Vec<Diagnostic> {
    let mut counts = HashMap::new();
    let place = |diagnostic: Diagnostic| {
        let Some(cell) = source.cell(diagnostic.span) else { return Some(diagnostic) };
        let count: &mut usize = counts.entry((&cell.file, diagnostic.lint.is_some())).or_default();
        *count += 1;
        match (*count).cmp(&(FILE_ERRORS + 1)) {
            Ordering::Less => Some(Diagnostic {
                message: format!("{cell}: {}", diagnostic.message),
                ..diagnostic
            }),
            Ordering::Equal => {
                let message = format!("{cell}: {}", diagnostic.message);
                Some(
                    Diagnostic { message, ..diagnostic }
                        .note("no more like this are shown of this file's formulas"),
                )
            }
            Ordering::Greater => None,
        }
    };
    diagnostics.into_iter().filter_map(place).collect()
}

/// Lowers again with each tunable as a constant. A program must be valid for any value of a tunable,
/// so this gives `None` if it would change which defs have kernels.
fn specialised(
    program: &Program,
    fixed: &Analysis,
    general: &IndexVec<DefId, Option<Kernel>>,
    source: &Source,
) -> Option<IndexVec<DefId, Option<Kernel>>> {
    let (kernels, errors) = lowering::kernels(program, fixed, source);
    let both = kernels.into_iter().zip(general);
    let kernels = both
        .map(|(special, general)| if general.is_some() { special.map(Some) } else { Some(None) });
    kernels.collect::<Option<_>>().filter(|_| errors.is_empty())
}
