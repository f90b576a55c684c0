//! The third stage: the range of every value, and the errors and warnings that follow from ranges.

mod advice;
mod checks;
mod conditions;
mod dice;
mod ranges;
mod solver;
mod trends;

pub(crate) use advice::narrowing_advice;
pub use trends::Trend;

use index_vec::{IndexVec, index_vec};

use crate::diagnostic::Diagnostic;
use crate::model::{Def, DefId, NodeId, Op, Program, Role};
use crate::number::Range;
use crate::syntax::Source;

pub struct Analysis {
    /// The range of each node of each def. It is `None` if the def, or something it uses, has an error.
    ranges: IndexVec<DefId, Option<IndexVec<NodeId, Range>>>,
    results: IndexVec<DefId, Option<Range>>,
    trends: trends::Trends,
    /// Whether tunables are taken as the constants that they are without the `tuning` feature.
    pub fixes_tunables: bool,
    /// Whether a fold of floats is known not to give NaN where it cannot. Only trends may know that,
    /// since it would make conditions certain, and so bring new warnings to old programs.
    knows_folds: bool,
}

impl Analysis {
    fn new(program: &Program) -> Self {
        let count = program.defs.len();
        Self {
            ranges: index_vec![None; count],
            results: index_vec![None; count],
            trends: trends::Trends::new(),
            fixes_tunables: false,
            knows_folds: false,
        }
    }

    /// The narrower ranges that hold while tunables are constants. They decide no error.
    pub fn with_tunables_fixed(&self, program: &Program) -> Self {
        let fixed = Self { fixes_tunables: true, ..Self::new(program) };
        self.again(program, fixed, |def| def.reads_tunable)
    }

    fn for_trends(&self, program: &Program) -> Self {
        let sharper = Self { knows_folds: true, ..Self::new(program) };
        self.again(program, sharper, |def| matches!(def.role, Role::Progression(_) | Role::Rule(_)))
    }

    /// Fills in another analysis, which has the same ranges but for the defs that `differs` picks.
    fn again(&self, program: &Program, mut other: Self, differs: fn(&Def) -> bool) -> Self {
        for &id in program.order.iter().filter(|&&id| self.ranges[id].is_some()) {
            let def = &program.defs[id];
            let ranges = if differs(def) {
                Some(ranges::of_def(program, &other, def).ranges)
            } else {
                self.ranges[id].clone()
            };
            other.results[id] =
                ranges.as_ref().zip(def.root).map(|(ranges, root)| ranges[root].clone());
            other.ranges[id] = ranges;
        }
        other
    }

    pub fn ranges(&self, def: DefId) -> Option<&IndexVec<NodeId, Range>> {
        self.ranges[def].as_ref()
    }

    /// How a progression moves with its first parameter.
    pub fn trend(&self, def: DefId) -> Trend {
        self.trends.get(&def).and_then(|trends| trends.first().copied()).unwrap_or(Trend::Unknown)
    }

    pub fn result(&self, def: DefId) -> Option<&Range> {
        self.results[def].as_ref()
    }
}

pub(crate) fn analyse(program: &Program, source: &Source) -> (Analysis, Vec<Diagnostic>) {
    let mut analysis = Analysis::new(program);
    let mut diagnostics = Vec::new();
    for &id in &program.order {
        let def = &program.defs[id];
        let facts = ranges::of_def(program, &analysis, def);
        let mut found = checks::run(program, def, &facts, source);
        let has_errors = found.iter().any(|diagnostic| diagnostic.lint.is_none());
        match def.root.filter(|_| !has_errors && !facts.doubtful.contains(&true)) {
            Some(root) => {
                analysis.results[id] = Some(facts.ranges[root].clone());
                analysis.ranges[id] = Some(facts.ranges);
            }
            None => found.retain(|diagnostic| diagnostic.lint.is_none()),
        }
        found.retain(|diagnostic| diagnostic.lint.is_none_or(|lint| !def.allowed.contains(&lint)));
        diagnostics.extend(found);
    }
    if program.defs.iter().any(|def| def.domain().is_some() || def.promised_trend.is_some()) {
        let folds_floats = |def: &Def| {
            def.graph
                .nodes()
                .iter()
                .any(|node| matches!(node.op, Op::Fold(_)) && node.kind.is_float())
        };
        let sharper = program.defs.iter().any(folds_floats).then(|| analysis.for_trends(program));
        analysis.trends =
            trends::of_rules(program, sharper.as_ref().unwrap_or(&analysis), &mut diagnostics);
    }
    (analysis, diagnostics)
}
