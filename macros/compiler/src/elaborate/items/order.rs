//! Dependency order, cycles, and the properties that a def inherits from those it uses.

use index_vec::{Idx, IndexVec, index_vec};

use super::builder::Builder;
use crate::diagnostic::Diagnostic;
use crate::model::{Def, DefId, Initial, Member, Op, Role, SheetId};
use crate::syntax::Name;

pub struct Ordered<Id> {
    /// Each after all that it has an edge to, cycles aside.
    pub order: Vec<Id>,
    /// The cycles, no two of which share a member.
    pub cycles: Vec<Vec<Id>>,
}

/// A depth-first walk with its own stack, since a chain of stats can be thousands long.
pub fn dependency_order<Id: Idx>(edges: &IndexVec<Id, Vec<Id>>) -> Ordered<Id> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Unseen,
        /// It is on the current path, at this depth.
        Open(usize),
        Done,
    }
    let mut visits = index_vec![Visit::Unseen; edges.len()];
    let mut in_cycle = index_vec![false; edges.len()];
    let mut ordered = Ordered { order: Vec::new(), cycles: Vec::new() };
    for start in edges.indices() {
        let mut path = Vec::new();
        let mut next = Some(start);
        loop {
            match next.map(|node| (node, visits[node])) {
                Some((node, Visit::Unseen)) => {
                    visits[node] = Visit::Open(path.len());
                    path.push((node, edges[node].iter()));
                }
                Some((_, Visit::Open(depth)))
                    if !path[depth..].iter().any(|(node, _)| in_cycle[*node]) =>
                {
                    let cycle = path[depth..].iter().map(|(node, _)| *node).collect::<Vec<_>>();
                    cycle.iter().for_each(|&node| in_cycle[node] = true);
                    ordered.cycles.push(cycle);
                }
                Some(_) => {}
                None => {
                    let finished = path.pop().map(|(node, _)| node);
                    finished.into_iter().for_each(|node| visits[node] = Visit::Done);
                    ordered.order.extend(finished);
                }
            }
            let Some((_, rest)) = path.last_mut() else { break };
            next = rest.next().copied();
        }
    }
    ordered
}

impl Def {
    /// The defs that it calls or reads.
    pub fn uses(&self) -> impl Iterator<Item = DefId> {
        let in_body = self.graph.nodes().iter().filter_map(|node| match node.op {
            Op::Call(def) | Op::Member(Member::Stat(def)) => Some(def),
            _ => None,
        });
        in_body.chain(self.parameters.iter().filter_map(|parameter| parameter.result_of))
    }
}

impl Builder<'_> {
    pub(super) fn report_cycle(&mut self, names: &[Name], help: &str) {
        let path = names.iter().map(|name| &*name.text).collect::<Vec<_>>();
        self.diagnostics
            .extend(names.first().map(|first| Diagnostic::cycle(first.span, &path).help(help)));
    }

    /// A def as the user knows it.
    fn shown_name(&self, id: DefId) -> Name {
        let def = &self.program.defs[id];
        let field =
            |sheet: SheetId, position: usize| &self.program.sheets[sheet].fields[position].name;
        let text = match def.role {
            Role::Bound(sheet, position) => format!("the range of {}", field(sheet, position)),
            Role::Default(sheet, position) => format!("the default of {}", field(sheet, position)),
            Role::Reading(sheet, position) => format!(
                "a modifier that reads {}",
                self.program.sheets[sheet].readable[position].name
            ),
            _ => return def.name.clone(),
        };
        Name { text: text.into(), ..def.name.clone() }
    }

    fn break_cycles(&mut self, cycles: Vec<Vec<DefId>>, help: &str) {
        for mut cycle in cycles {
            // Start at the first stat or rule that was written, which is where the user would.
            let place = |at: &usize| {
                let def = &self.program.defs[cycle[*at]];
                (def.rule().is_none(), def.name.span)
            };
            let start = (0..cycle.len()).min_by_key(place);
            cycle.rotate_left(start.unwrap_or(0));
            let names = cycle.iter().map(|&def| self.shown_name(def)).collect::<Vec<_>>();
            self.report_cycle(&names, help);
            cycle.into_iter().for_each(|def| self.program.defs[def].root = None);
        }
    }

    pub(super) fn order_defs(&mut self) {
        let mut edges = self.program.defs.iter().map(|def| def.uses().collect()).collect();
        let Ordered { order, cycles } = dependency_order(&edges);
        self.break_cycles(
            cycles,
            "store one of these as a field, or work it out from something else",
        );
        let mut is_placed = index_vec![false; edges.len()];
        for &id in &order {
            // It is in a second cycle that overlaps one already reported.
            if edges[id].iter().any(|&used| !is_placed[used]) {
                self.program.defs[id].root = None;
            }
            is_placed[id] = true;
            self.inherit(id, &edges[id]);
        }
        self.program.order = order;
        self.order_defaults(&mut edges);
    }

    fn inherit(&mut self, id: DefId, used: &[DefId]) {
        let defs = &self.program.defs;
        let (mut calls_extern, mut non_const_range) = (defs[id].roller().is_some(), None);
        let mut reads_tunable = used.iter().any(|&other| defs[other].reads_tunable);
        for node in defs[id].graph.nodes() {
            if let Op::Foreign(foreign) = node.op {
                calls_extern |= self.program.foreigns[foreign].calls_extern;
                reads_tunable |= self.program.foreigns[foreign].fixed_range.is_some();
                if !self.program.foreigns[foreign].is_const && defs[id].root.is_some() {
                    non_const_range = Some("an imported pool");
                }
            }
        }
        calls_extern |= used.iter().any(|&other| defs[other].calls_extern);
        for other in used
            .iter()
            .map(|&other| &defs[other])
            .filter(|other| !other.is_const && other.root.is_some())
        {
            if let Role::Bound(sheet, position) = other.role {
                non_const_range = Some(&self.program.sheets[sheet].fields[position].name);
            }
        }
        let error =
            non_const_range.filter(|_| defs[id].is_const && defs[id].root.is_some()).map(|pool| {
                let pool = if pool.contains(' ') { pool.into() } else { format!("`{pool}`") };
                Diagnostic::error(
                    defs[id].name.span,
                    format!("a `const` rule cannot read {pool}, whose range is not `const`"),
                )
                .help("make the stats in that range `const`, or remove `const` from this rule")
            });
        let def = &mut self.program.defs[id];
        def.calls_extern = calls_extern;
        if let Some(error) = error {
            if def.rule().is_some() || matches!(def.role, Role::SetBody | Role::Cell(_)) {
                def.root = None;
                self.diagnostics.push(error);
            } else {
                def.is_const = false;
            }
        }
        // A `const` rule that reads one has an error, and its stub must still be `const`.
        def.reads_tunable = reads_tunable && !def.is_const;
    }

    /// A default that reads a field, however indirectly, comes after that field's default.
    fn order_defaults(&mut self, edges: &mut IndexVec<DefId, Vec<DefId>>) {
        for (def, edges) in self.program.defs.iter().zip(edges.iter_mut()) {
            if def.root.is_none() {
                edges.clear();
                continue;
            }
            // A new sheet has no modifiers yet, so nothing is read for them.
            edges.retain(|&used| !matches!(self.program.defs[used].role, Role::Reading(..)));
            for node in def.graph.nodes() {
                if let Op::Member(Member::Field(sheet, position)) = node.op
                    && let Initial::Computed(default) =
                        self.program.sheets[sheet].fields[position].default
                {
                    edges.push(default);
                }
            }
        }
        let Ordered { order, mut cycles } = dependency_order(edges);
        let is_default = |def: &DefId| matches!(self.program.defs[*def].role, Role::Default(..));
        cycles.iter_mut().for_each(|cycle| cycle.retain(is_default));
        self.break_cycles(
            cycles,
            "give one of these fields a default that does not read the others",
        );
        for id in order {
            if let Role::Default(sheet, _) = self.program.defs[id].role {
                self.program.sheets[sheet]
                    .computed_defaults
                    .iter_mut()
                    .for_each(|defaults| defaults.push(id));
            }
        }
    }
}
