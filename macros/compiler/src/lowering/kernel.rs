//! Chooses how a def is compiled: directly, behind a guard, or as a table.

use index_vec::IndexVec;

use super::builder::Builder;
use super::carry::carried_loop;
use super::code::{Instruction, Kernel, Operation, Repr, ValueId};
use super::nodes::{Environment, Lowering};
use super::schedule::{guards_first, live, schedule};
use super::sharing::Sharing;
use super::states::find_states;
use super::tabulate::Domain;
use crate::analysis::Analysis;
use crate::diagnostic::Diagnostic;
use crate::limits::{COMPILE_TIME_STEPS, ROWS};
use crate::model::{Def, DefId, IntType, Kind, NodeId, Program, Role, Stop};
use crate::number::Range;
use crate::syntax::Source;

/// Guards to try, loosest first: each admits values up to this many bits.
const GUARD_BITS: [u64; 5] = [31, 26, 20, 15, 12];
/// A progression that costs this much to compute is better read from a table…
const WORTH_A_TABLE: usize = 40;
/// …if the table is no longer than this, and quick to fill.
const ROWS_FOR_SPEED: usize = 4096;
const STEPS_FOR_SPEED: u64 = COMPILE_TIME_STEPS / 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    Machine,
    Double,
    Wide,
    TooWide,
}

fn width(instruction: &Instruction) -> Width {
    let of = |repr| match repr {
        Repr::Int(IntType::I128) => Width::Double,
        Repr::Wide => Width::Wide,
        Repr::TooWide => Width::TooWide,
        _ => Width::Machine,
    };
    of(instruction.working).max(of(instruction.repr))
}

/// One way to lower a def.
pub struct Attempt {
    builder: Builder,
    result: ValueId,
    live: Vec<ValueId>,
}

impl Attempt {
    pub fn new(builder: Builder, result: ValueId) -> Self {
        Self { live: live(&builder.values, result), builder, result }
    }

    fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.live.iter().map(|&value| &self.builder.values[value])
    }

    pub fn too_wide_nodes(&self) -> impl Iterator<Item = NodeId> {
        let is_too_wide = |value: &&ValueId| width(&self.builder.values[**value]) == Width::TooWide;
        self.live.iter().filter(is_too_wide).filter_map(|&value| self.builder.origins[value])
    }

    /// The width of its arithmetic. Testing and converting a wide input are cheap.
    fn width(&self) -> Width {
        let is_cheap = |instruction| {
            width(instruction) == Width::Double
                && matches!(
                    instruction.operation,
                    Operation::Input(_)
                        | Operation::Cast
                        | Operation::Compare(_)
                        | Operation::Constant(_)
                )
        };
        self.instructions()
            .filter(|instruction| !is_cheap(instruction))
            .map(width)
            .max()
            .unwrap_or(Width::Machine)
    }
}

pub struct Job<'a> {
    pub program: &'a Program,
    pub analysis: &'a Analysis,
    pub kernels: &'a IndexVec<DefId, Option<Kernel>>,
    pub id: DefId,
}

impl Job<'_> {
    pub fn def(&self) -> &Def {
        &self.program.defs[self.id]
    }

    /// Gives zero, so that a def with an error still has its real signature.
    pub fn stub(&self) -> Option<Kernel> {
        let mut builder = Builder::default();
        let zero = builder.zero(&self.def().result)?;
        Some(Kernel { is_direct: false, ..self.finish(Attempt::new(builder, zero), None) })
    }

    pub fn kernel(&self, source: &Source) -> Result<Option<Kernel>, Diagnostic> {
        let def = self.def();
        let Some(ranges) =
            self.analysis.ranges(self.id).filter(|_| !matches!(def.role, Role::SetBody))
        else {
            return Ok(self.stub());
        };
        let Self { program, analysis, kernels, id } = *self;
        let sharing = Sharing::plan(program, kernels, id);
        let attempt = |guard_bits| {
            let mut environment =
                Environment { program, analysis, kernels, guard_bits, sharing: sharing.clone() };
            let mut builder = Builder::of(program);
            let result = Lowering::run(&mut builder, &mut environment, id, None);
            let result = result.unwrap_or_else(|| builder.too_wide());
            Attempt::new(builder, result)
        };
        let whole = attempt(None);
        let table = self.table(&whole, ranges);
        match (table, whole.width()) {
            (Some(Ok(table)), _) => {
                Ok(Some(Kernel { is_direct: false, ..self.finish(table, None) }))
            }
            (_, Width::Machine) => Ok(Some(self.direct(whole, None))),
            // A set need not suit every type of base. Using it on such a one is the error.
            (_, Width::TooWide) if self.is_apply() => Ok(None),
            (table, Width::TooWide) => {
                Err(self.too_wide(&whole, ranges, table.and_then(Result::err), source))
            }
            (_, width) => {
                let tightest = attempt(GUARD_BITS.last().copied());
                let best = tightest.width();
                if best >= width {
                    return Ok(Some(self.direct(whole, None)));
                }
                let mut looser =
                    GUARD_BITS[..GUARD_BITS.len() - 1].iter().map(|&bits| attempt(Some(bits)));
                let narrow = looser.find(|attempt| attempt.width() <= best).unwrap_or(tightest);
                Ok(Some(self.direct(narrow, Some(whole))))
            }
        }
    }

    fn direct(&self, narrow: Attempt, wide: Option<Attempt>) -> Kernel {
        let mut kernel = self.finish(narrow, wide);
        if self.def().roller().is_some() && !self.program.is_loaded {
            for code in [&mut kernel.code].into_iter().chain(&mut kernel.wide) {
                find_states(self.program, code);
            }
        }
        kernel
    }

    fn is_apply(&self) -> bool {
        let Role::SetPart(set) = self.def().role else { return false };
        self.program.sets[set]
            .local
            .iter()
            .flat_map(|local| &local.applies)
            .any(|(_, def)| *def == self.id)
    }

    fn table(
        &self,
        direct: &Attempt,
        ranges: &IndexVec<NodeId, Range>,
    ) -> Option<Result<Attempt, Stop>> {
        let def = self.def();
        let cost: usize = direct
            .instructions()
            .map(|instruction| self.cost(instruction, &direct.builder.values))
            .sum();
        // Loaded text has no `progression!`, so any of its rules may go as far as one.
        let is_progression = matches!(def.role, Role::Progression(_));
        let (most_rows, steps) = match direct.width() {
            _ if !(is_progression || self.program.is_loaded)
                || def.result.kind() == Kind::CUSTOM
                || def.result.scalar()?.key().is_some() =>
            {
                return None;
            }
            Width::TooWide => (ROWS, COMPILE_TIME_STEPS),
            _ if is_progression && cost >= WORTH_A_TABLE => (ROWS_FOR_SPEED, STEPS_FOR_SPEED),
            _ => return None,
        };
        let domain = Domain::of(def, ranges).filter(|domain| domain.rows <= most_rows)?;
        Some(
            domain
                .tabulate(self.program, self.id, def.result.scalar()?, steps)
                .map(|(builder, result)| Attempt::new(builder, result)),
        )
    }

    fn cost(&self, instruction: &Instruction, values: &IndexVec<ValueId, Instruction>) -> usize {
        match instruction.operation {
            Operation::Call(callee) => {
                self.kernels[callee].as_ref().map_or(0, |kernel| kernel.heaviest)
            }
            _ => instruction.cost(values),
        }
    }

    fn is_plain(&self, instruction: &Instruction, values: &IndexVec<ValueId, Instruction>) -> bool {
        const CHEAP: usize = 4;
        match instruction.operation {
            Operation::Call(callee) => {
                self.kernels[callee].as_ref().is_some_and(|kernel| kernel.is_plain)
            }
            Operation::Table(_)
            | Operation::Element
            | Operation::Member(_)
            | Operation::Reach(_)
            | Operation::Foreign(_) => false,
            _ => width(instruction) == Width::Machine && instruction.cost(values) <= CHEAP,
        }
    }

    pub fn finish(&self, narrow: Attempt, wide: Option<Attempt>) -> Kernel {
        let mut inputs = Vec::new();
        for instruction in narrow.instructions().chain(wide.iter().flat_map(Attempt::instructions))
        {
            if let Operation::Input(input) = instruction.operation {
                inputs.push(input);
            }
        }
        inputs.sort();
        inputs.dedup();
        let choices =
            narrow.instructions().filter(|instruction| instruction.operation == Operation::Select);
        let clamped = choices
            .flat_map(|choice| &choice.operands)
            .filter_map(|&operand| match narrow.builder.values[operand].operation {
                Operation::Input(input) => Some(input),
                _ => None,
            })
            .collect::<Vec<_>>();
        let size = |instruction: &Instruction| match instruction.operation {
            Operation::Call(callee) => {
                self.kernels[callee]
                    .iter()
                    .filter(|kernel| kernel.is_always_inlined())
                    .map(|kernel| kernel.weight)
                    .sum::<usize>()
                    + 1
            }
            _ => instruction.cost(&narrow.builder.values).min(1),
        };
        let weight: usize = narrow.instructions().map(size).sum();
        let heaviest = narrow
            .instructions()
            .map(|instruction| self.cost(instruction, &narrow.builder.values))
            .max()
            .unwrap_or(0);
        let is_plain = wide.is_none()
            && narrow
                .instructions()
                .all(|instruction| self.is_plain(instruction, &narrow.builder.values));
        let divides = |instruction: &Instruction| match instruction.operation {
            Operation::Call(callee) => {
                self.kernels[callee].as_ref().is_some_and(|kernel| kernel.divides_in_lanes)
            }
            ref other => matches!(other, Operation::DivInLanes(_)),
        };
        let divides_in_lanes = narrow.instructions().any(divides);
        let code = |attempt: Attempt| {
            schedule(attempt.builder.values, attempt.result, |instruction, values| {
                self.cost(instruction, values)
            })
        };
        let (def, mut own) = (self.def(), code(narrow));
        // The user's own Rust must run as often as it is written, and in that order.
        if !def.calls_extern && wide.is_some() {
            guards_first(&mut own);
        }
        let is_searched = !def.calls_extern && matches!(def.role, Role::Progression(_));
        Kernel {
            divides_in_lanes,
            carried: is_searched.then(|| carried_loop(&own, &own.body)).flatten(),
            inputs,
            clamped,
            is_direct: true,
            weight,
            heaviest,
            is_plain,
            code: own,
            wide: wide.map(code),
        }
    }
}
