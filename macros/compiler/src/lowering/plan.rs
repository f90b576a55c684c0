//! Plans which of a sheet's stats each entry point computes, so that each is computed once.
//!
//! An entry point lists the stats that it needs. Along a chain of thousands those lists would make
//! the expansion quadratic, so past a length it asks the sheet's one worksheet for them instead.

use std::collections::{BTreeSet, HashMap};

use index_vec::IndexVec;

use super::code::{Input, Kernel};
use crate::model::{
    Def, DefId, IntType, Limit, Member, Parameter, Program, Role, Scalar, SheetId, Type,
};
use crate::number::Int;

/// Lines that a block may spend on lists, shared among its defs.
const LINE_BUDGET: usize = 16_384;
const LIST_LENGTHS: std::ops::RangeInclusive<usize> = 8..=128;
const LIGHT_SHEET: usize = 1000;
/// Stats in one function. rustc's time for a function grows much faster than its length.
pub const STATS_TOGETHER: usize = 32;

/// The stats of one sheet parameter that a kernel needs.
pub struct Preparation {
    pub parameter: usize,
    pub sheet: SheetId,
    /// All the stats that it needs, in order. With a worksheet, it is just those that the kernel reads.
    pub stats: Vec<DefId>,
    pub uses_worksheet: bool,
}

/// An integer input with two constant bounds, which a single call may clamp to them before any kernel does.
pub struct BoundedInput {
    pub input: Input,
    pub int: IntType,
    pub ends: [Int; 2],
}

/// Picks the inputs that have constant bounds. `inputs` are read by `def` or by the stats of its sheets.
pub fn bounded_inputs(
    program: &Program,
    def: Option<&Def>,
    inputs: impl Iterator<Item = Input>,
) -> Vec<BoundedInput> {
    let bounded = |input| {
        let (ty, [lo, hi]) = match input {
            Input::Member(_, Member::Field(sheet, position)) => {
                let field = &program.sheets[sheet].fields[position];
                (
                    &field.ty,
                    field.limits.each_ref().map(|limit| {
                        if let Limit::Constant(end) = limit { Some(end) } else { None }
                    }),
                )
            }
            Input::Parameter(index) => {
                let def = def?;
                (
                    &def.parameters[index].ty,
                    def.notes.bounds.get(&index)?.map(|end| def.graph.constant(end?)),
                )
            }
            Input::Member(_, Member::Stat(_)) => return None,
        };
        let Some(Scalar::Int(int)) = ty.scalar() else { return None };
        Some(BoundedInput {
            input,
            int,
            ends: [lo?.exact()?, hi?.exact()?].map(|end| end.numerator().clone()),
        })
    };
    inputs.collect::<BTreeSet<Input>>().into_iter().filter_map(bounded).collect()
}

/// A sheet's defs that take only `&self`.
#[derive(Default)]
pub struct Layout {
    /// The defs, in dependency order.
    pub slots: Vec<DefId>,
    pub slot_of: HashMap<DefId, usize>,
    /// The sorted pairs of a reader's slot and a slot that it reads.
    pub edges: Vec<[usize; 2]>,
    /// The stats of `derived()`, in the order written.
    pub outputs: Vec<DefId>,
    /// The outputs and all that they need, in dependency order.
    pub for_outputs: Vec<DefId>,
    /// Whether all of those together are small enough to inline into a batch.
    pub is_light: bool,
    /// Whether they are also so plain that one loop over columns can compute them all on vectors.
    pub is_plain: bool,
    /// Whether those are too many for one function.
    pub is_large: bool,
    pub has_worksheet: bool,
    /// A `const` entry point needs a worksheet that leaves the other stats out.
    pub has_const_worksheet: bool,
}

pub fn stats_read(kernel: Option<&Kernel>, parameter: usize) -> impl Iterator<Item = DefId> {
    kernel.into_iter().flat_map(|kernel| &kernel.inputs).filter_map(move |input| match *input {
        Input::Member(of, Member::Stat(stat)) if of == parameter => Some(stat),
        _ => None,
    })
}

/// For each of `stats` that only modifiers need, a bit for each readable value that it goes into, at its
/// position modulo 64. It need not be computed unless the store reads one of those.
///
/// `stats` are `wanted` and all that they need, in order. A reading itself costs next to nothing.
pub fn only_for_modifiers(
    program: &Program,
    kernels: &IndexVec<DefId, Option<Kernel>>,
    wanted: impl Iterator<Item = DefId>,
    stats: &[DefId],
) -> HashMap<DefId, u64> {
    let mut needs = wanted.map(|stat| (stat, None)).collect::<HashMap<DefId, Option<u64>>>();
    for &stat in stats.iter().rev() {
        let own = match program.defs[stat].role {
            Role::Reading(_, position) => needs.remove(&stat).and(Some(Some(1 << (position % 64)))),
            _ => needs.get(&stat).copied(),
        };
        for read in stats_read(kernels[stat].as_ref(), 0) {
            let need = needs.entry(read).or_insert(Some(0));
            *need = need.zip(own.flatten()).map(|(known, more)| known | more);
        }
    }
    needs.into_iter().filter_map(|(stat, need)| Some((stat, need?))).collect()
}

impl Layout {
    /// `wanted` and all that they need, in order. `None` if that is more than `most`.
    fn closure(
        &self,
        wanted: &[DefId],
        kernels: &IndexVec<DefId, Option<Kernel>>,
        most: usize,
    ) -> Option<Vec<DefId>> {
        let (mut found, mut pending) = (BTreeSet::new(), wanted.to_vec());
        while let Some(stat) = pending.pop() {
            if found.insert(*self.slot_of.get(&stat)?) {
                pending.extend(stats_read(kernels[stat].as_ref(), 0));
            }
            if found.len() > most {
                return None;
            }
        }
        Some(found.into_iter().map(|slot| self.slots[slot]).collect())
    }
}

fn layouts(
    program: &Program,
    kernels: &IndexVec<DefId, Option<Kernel>>,
) -> IndexVec<SheetId, Layout> {
    let mut layouts =
        program.sheets.iter().map(|_| Layout::default()).collect::<IndexVec<SheetId, _>>();
    for &id in &program.order {
        let def = &program.defs[id];
        if let (
            Role::Stat(sheet, ..) | Role::Bound(sheet, _) | Role::Reading(sheet, _),
            [_],
            Some(kernel),
        ) = (&def.role, def.parameters.as_slice(), &kernels[id])
        {
            let layout = &mut layouts[*sheet];
            let slot = layout.slots.len();
            layout.edges.extend(
                stats_read(Some(kernel), 0)
                    .filter_map(|read| Some([slot, *layout.slot_of.get(&read)?])),
            );
            layout.slots.push(id);
            layout.slot_of.insert(id, slot);
        }
    }
    for (layout, sheet) in layouts.iter_mut().zip(&program.sheets) {
        let is_output = |id: &DefId| -> bool {
            layout.slot_of.contains_key(id) && !program.defs[*id].is_private
        };
        layout.outputs = sheet.stats.iter().copied().filter(is_output).collect();
        layout.for_outputs =
            layout.closure(&layout.outputs, kernels, usize::MAX).unwrap_or_default();
        let is_work = |stat: &&DefId| !matches!(program.defs[**stat].role, Role::Reading(..));
        layout.is_large = layout.for_outputs.iter().filter(is_work).count() > STATS_TOGETHER;
        layout.has_worksheet = layout.is_large;
        layout.is_light = !layout.is_large
            && layout
                .for_outputs
                .iter()
                .flat_map(|&stat| &kernels[stat])
                .map(|kernel| kernel.weight)
                .sum::<usize>()
                <= LIGHT_SHEET;
        layout.is_plain = layout.is_light
            && layout
                .for_outputs
                .iter()
                .flat_map(|&stat| &kernels[stat])
                .all(|kernel| kernel.is_plain);
    }
    layouts
}

pub fn plan(
    program: &Program,
    kernels: &IndexVec<DefId, Option<Kernel>>,
) -> (IndexVec<DefId, Vec<Preparation>>, IndexVec<SheetId, Layout>) {
    let mut layouts = layouts(program, kernels);
    let longest_list =
        (LINE_BUDGET / program.defs.len().max(1)).clamp(*LIST_LENGTHS.start(), *LIST_LENGTHS.end());
    let mut preparations = IndexVec::new();
    for (def, kernel) in program.defs.iter().zip(kernels) {
        let prepare = |(parameter, declared): (usize, &Parameter)| {
            let Type::Sheet(Some(sheet), _) = declared.ty else { return None };
            let layout = &mut layouts[sheet];
            let wanted = Vec::from_iter(stats_read(kernel.as_ref(), parameter));
            let listed = layout.closure(&wanted, kernels, longest_list + wanted.len());
            layout.has_worksheet |= listed.is_none() && !def.is_const;
            layout.has_const_worksheet |= listed.is_none() && def.is_const;
            Some(Preparation {
                parameter,
                sheet,
                uses_worksheet: listed.is_none(),
                stats: listed.unwrap_or(wanted),
            })
        };
        preparations.push(def.parameters.iter().enumerate().filter_map(prepare).collect());
    }
    (preparations, layouts)
}
