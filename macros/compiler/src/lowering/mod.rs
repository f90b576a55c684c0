//! The fourth stage: plain integer and float operations, each with a width.
//! Every speed trick lives here.

mod builder;
mod carry;
mod code;
mod division;
mod effects;
mod exact;
mod extremes;
mod floats;
mod kernel;
mod loops;
mod nodes;
mod openings;
mod outside;
mod plan;
mod powers;
mod refusal;
mod schedule;
mod sharing;
mod states;
mod tables;
mod tabulate;
mod trace;

pub use code::*;
pub use openings::{Argument, Callee, Opening};
pub use plan::{
    BoundedInput, Layout, Preparation, STATS_TOGETHER, bounded_inputs, only_for_modifiers,
    stats_read,
};
pub use trace::{Cell, Shown, Trace};

use index_vec::IndexVec;

use crate::analysis::Analysis;
use crate::diagnostic::Diagnostic;
use crate::model::{DefId, Program, SheetId};
use crate::syntax::Source;

pub struct Lowered {
    /// A def with an error has a kernel that gives zero, if its type has a zero.
    pub kernels: IndexVec<DefId, Option<Kernel>>,
    /// The stats to compute before each kernel can run.
    pub preparations: IndexVec<DefId, Vec<Preparation>>,
    /// Only a def that the user wrote, and that has no error, has a trace.
    pub traces: IndexVec<DefId, Option<Trace>>,
    pub layouts: IndexVec<SheetId, Layout>,
}

impl Lowered {
    /// What these stats clamp of the sheet that is this parameter.
    pub fn members_clamped(
        &self,
        parameter: usize,
        stats: &[DefId],
    ) -> impl Iterator<Item = Input> {
        stats.iter().flat_map(|&stat| self.clamped(stat)).filter_map(move |input| match *input {
            Input::Member(_, member) => Some(Input::Member(parameter, member)),
            Input::Parameter(_) => None,
        })
    }

    pub fn clamped(&self, def: DefId) -> &[Input] {
        self.kernels[def].as_ref().map_or(&[], |kernel| &kernel.clamped)
    }

    pub fn inputs(&self, def: DefId) -> &[Input] {
        self.kernels[def].as_ref().map_or(&[], |kernel| &kernel.inputs)
    }
}

/// Lowers every def. `source` is only for the text of messages.
pub(crate) fn kernels(
    program: &Program,
    analysis: &Analysis,
    source: &Source,
) -> (IndexVec<DefId, Option<Kernel>>, Vec<Diagnostic>) {
    let mut kernels = program.defs.iter().map(|_| None).collect();
    let mut diagnostics = Vec::new();
    for &id in &program.order {
        let def = kernel::Job { program, analysis, kernels: &kernels, id };
        kernels[id] = def.kernel(source).unwrap_or_else(|error| {
            diagnostics.push(error);
            def.stub()
        });
    }
    (kernels, diagnostics)
}

/// Adds what goes around the kernels.
pub(crate) fn complete(
    program: &Program,
    analysis: &Analysis,
    kernels: IndexVec<DefId, Option<Kernel>>,
    explains: bool,
) -> Lowered {
    let trace =
        |id| explains.then(|| kernel::Job { program, analysis, kernels: &kernels, id }.trace())?;
    let traces = kernels.indices().map(trace).collect();
    let (preparations, layouts) = plan::plan(program, &kernels);
    Lowered { kernels, preparations, traces, layouts }
}
