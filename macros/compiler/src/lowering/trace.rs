//! A second function for each rule, which computes the values that its explanation shows.
//!
//! Speed matters little here, so it has no guard and no table. A value that is too wide to compute
//! is left out.

use std::collections::HashMap;

use index_vec::IndexVec;

use super::builder::Builder;
use super::code::{Kernel, Operation, Repr, ValueId};
use super::effects::Effects;
use super::kernel::{Attempt, Job};
use super::nodes::{Environment, LoweredNode, Lowering};
use super::openings::Opening;
use super::sharing::Sharing;
use crate::model::{
    Access, ForeignId, Form, IntType, Kind, Line, MILLION, NodeId, Op, Program, Scalar,
};
use crate::number::{Int, Ratio, Value};

pub struct Trace {
    pub kernel: Kernel,
    /// Whether the kernel's result is the rule's. So the user's own Rust need not run a second time.
    pub has_result: bool,
    /// The cells from position 1, since cell 0 is the rule's result.
    pub cells: Vec<Cell>,
    pub shown: HashMap<NodeId, Shown>,
    /// The arguments of each read of a group, by its node.
    pub group_reads: Vec<(NodeId, ForeignId, Vec<ValueId>)>,
    pub openings: Vec<Opening>,
    /// The position among those of each call that can be opened.
    pub opened: HashMap<NodeId, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cell {
    Plain(ValueId),
    /// A numerator and a denominator, with a type that holds both.
    Ratio(ValueId, ValueId, Repr),
    Variant(ValueId),
    /// A key or an `Option`, whose type is that of this operation's parameter.
    Typed(ValueId, ForeignId),
}

#[derive(Clone)]
pub enum Shown {
    Cell(usize),
    Constant(Value),
}

impl Trace {
    /// Where the sources of each read start among a recording's, then those of each opening, and then
    /// how many there are in all.
    pub fn source_positions(&self, program: &Program) -> Vec<usize> {
        let mut positions = vec![0];
        for (_, foreign, _) in &self.group_reads {
            let Form::Total(read) = &program.foreigns[*foreign].form else { continue };
            positions.push(
                positions[positions.len() - 1]
                    + read.views()
                    + read.tags.len()
                    + read.readings.len() * read.views_each(),
            );
        }
        for opening in &self.openings {
            positions.push(positions[positions.len() - 1] + opening.sources());
        }
        positions
    }
}

impl Cell {
    fn values(self) -> [ValueId; 2] {
        match self {
            Self::Plain(value) | Self::Variant(value) | Self::Typed(value, _) => [value; 2],
            Self::Ratio(top, bottom, _) => [top, bottom],
        }
    }
}

impl Lowering<'_, '_> {
    /// `Err` for a constant that can be written in the script.
    fn cell(&mut self, node: NodeId) -> Result<Cell, Value> {
        let exact = match self.lowered[node].clone() {
            LoweredNode::Exact(exact) => exact,
            _ => {
                let value = self.plain(node);
                return match (self.builder.truth(value), self.def.graph[node].kind) {
                    (Some(truth), _) => Err(Value::Bool(truth)),
                    (_, Kind::Opaque)
                        if let Op::Foreign(id) = self.def.graph[node].op
                            && let Form::Access(Access::Opaque) =
                                self.environment.program.foreigns[id].form =>
                    {
                        Ok(Cell::Typed(value, id))
                    }
                    (_, Kind::Opaque) => Ok(Cell::Variant(value)),
                    _ => Ok(Cell::Plain(value)),
                };
            }
        };
        let is_short = |constant: &Ratio| (constant * &MILLION).is_whole() && constant.bits() < 40;
        if let Some(constant) = self.builder.as_constant(&exact).filter(is_short) {
            return Err(Value::Exact(constant));
        }
        let (top, bottom) = self.builder.fraction(&exact);
        let is_whole = self.builder.constant(bottom).is_some_and(Int::is_one);
        let both =
            self.builder.bounds(top).hull(self.builder.bounds(bottom)).repr_among(&[IntType::I128]);
        Ok(match self.builder.values[top].repr {
            Repr::Int(_) if is_whole => Cell::Plain(top),
            _ => Cell::Ratio(top, bottom, both),
        })
    }
}

/// Whether each value rests on one that is too wide.
fn too_wide(builder: &Builder) -> IndexVec<ValueId, bool> {
    let mut is_too_wide = IndexVec::new();
    for instruction in &builder.values {
        let inherits = instruction.operands.iter().any(|&operand| is_too_wide[operand]);
        is_too_wide
            .push(inherits || [instruction.working, instruction.repr].contains(&Repr::TooWide));
    }
    is_too_wide
}

impl Job<'_> {
    /// `None` for a def that the user did not write, or that has an error.
    pub fn trace(&self) -> Option<Trace> {
        let Self { program, analysis, kernels, id } = *self;
        let (def, own) = (&program.defs[id], kernels[id].as_ref()?);
        let root = def.rule().and(def.root)?;
        let lines = &def.notes.script.lines;
        let confined = Effects::of(def).confined(def);
        let is_free = |node: &NodeId| !confined[*node];
        let nodes = Vec::from_iter(lines.iter().flat_map(Line::nodes).filter(is_free));
        let mut totals =
            Vec::from_iter(lines.iter().filter_map(|line| Some(line.read?.0)).filter(is_free));
        totals.sort_unstable();
        totals.dedup();
        let arguments = totals.iter().flat_map(|&total| &def.graph[total].operands);
        let calls = Vec::from_iter(lines.iter().filter_map(|line| line.call).filter(is_free));
        let arguments = arguments.chain(calls.iter().flat_map(|&call| &def.graph[call].operands));
        let roots = nodes.iter().chain(arguments).chain([&root]).copied().collect::<Vec<_>>();

        let sharing = Sharing::plan(program, kernels, id);
        let mut environment = Environment { program, analysis, kernels, guard_bits: None, sharing };
        let mut builder = Builder::of(program);
        let mut lowering = Lowering::of_nodes(&mut builder, &mut environment, id, None, &roots)?;
        let cells = nodes.iter().map(|&node| lowering.cell(node)).collect::<Vec<_>>();
        let result = lowering.in_type(root, &def.result);
        // Cell 0 shows a key by its name, so a number with the same value needs a cell of its own.
        let result_cell = lowering
            .cell(root)
            .ok()
            .filter(|_| def.result.scalar().and_then(Scalar::key).is_none());
        let mut reading = |total| {
            let Op::Foreign(foreign) = def.graph[total].op else { return None };
            let typed =
                def.graph[total].operands[1..].iter().zip(&program.foreigns[foreign].parameters);
            Some((
                total,
                foreign,
                typed.map(|(&argument, ty)| lowering.in_type(argument, ty)).collect::<Vec<_>>(),
            ))
        };
        let mut group_reads = totals.into_iter().filter_map(&mut reading).collect::<Vec<_>>();
        let found = Vec::from_iter(
            calls.into_iter().filter_map(|call| Some((call, lowering.opening(call)?))),
        );

        let effects = lowering.effects.within(None);
        let is_too_wide = too_wide(&builder);
        let fit = |values: &[ValueId]| !values.iter().any(|&value| is_too_wide[value]);
        group_reads.retain(|(.., arguments)| fit(arguments));
        let (mut openings, mut opened) = (Vec::new(), HashMap::new());
        for (call, opening) in found.into_iter().filter(|(_, opening)| fit(&opening.values())) {
            let position =
                openings.iter().position(|known| *known == opening).unwrap_or(openings.len());
            openings.extend((position == openings.len()).then_some(opening));
            opened.insert(call, position);
        }
        let mut positions =
            result_cell.map(|cell| (cell, 0)).into_iter().collect::<HashMap<_, _>>();
        let (mut kept, mut shown): (Vec<Cell>, HashMap<NodeId, Shown>) = Default::default();
        for (node, cell) in nodes.into_iter().zip(cells) {
            match cell {
                Err(constant) => shown.insert(node, Shown::Constant(constant)),
                Ok(cell) if Some(cell) != result_cell && !fit(&cell.values()) => None,
                Ok(cell) => {
                    let position = *positions.entry(cell).or_insert_with(|| {
                        kept.push(cell);
                        kept.len()
                    });
                    shown.insert(node, Shown::Cell(position))
                }
            };
        }

        let has_result = def.calls_extern && fit(&[result]);
        let mut operands = vec![if has_result { result } else { builder.flag(true) }];
        operands.extend(kept.iter().flat_map(|cell| cell.values()));
        operands.extend(group_reads.iter().flat_map(|(.., arguments)| arguments));
        operands.extend(effects.iter().filter(|_| fit(&effects)));
        operands.extend(openings.iter().flat_map(Opening::values));
        let all = builder.other(Operation::Sequence, &operands, Repr::Other, Repr::Other);
        let mut kernel = self.finish(Attempt::new(builder, all), None);
        let inputs = &mut kernel.inputs;
        inputs.extend(own.inputs.iter().filter(|_| !has_result));
        inputs.sort();
        inputs.dedup();
        Some(Trace { kernel, has_result, cells: kept, shown, group_reads, openings, opened })
    }
}
