//! Turns the compiler's lowered code into the interpreter's.

mod arithmetic;
mod assembler;
mod control;
mod dice;
mod foreign;
mod groups;
mod registers;
mod routine;
mod selection;
mod trace;
mod values;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use statblock::__private::lent::{Lent, Member};
use statblock_compiler::analysis::Analysis;
use statblock_compiler::describe::Describer;
use statblock_compiler::lowering::{Input, Kernel, Lowered, Operation, Table};
use statblock_compiler::model::{Datum, DefId, DiceForm, EnumId, ForeignId, Form, Program, Type};
use statblock_compiler::{Budget, Compiled, Diagnostic, Parsed};

pub use groups::Read;

use crate::explain::{Opened, Trace};
use crate::limits::Limits;
use crate::machine::{Code, Constant, Entry, MOST_OBJECTS, MOST_WORDS, Op, Place};
use crate::module::{Loaded, Module, Preload};
use crate::types::Keys;
use assembler::{Assembler, Class, Life, Operand, Register, ZERO};
use registers::{Allocated, Size};
use routine::Routine;
use values::{Held, Origin};

pub type Translated<T> = Result<T, Diagnostic>;

/// What the limit on a call's work counts for a list of the game's, and for a call of compiled code.
const ITEMS_OF_A_LIST: u64 = 64;
const LENT_CALL: u64 = 16;

/// What translating one statement costs of the budget for compiling.
const STEPS_PER_STATEMENT: u64 = 16;

struct Subroutine {
    start: usize,
    inputs: Vec<Place<u16>>,
    /// It holds the address to return to.
    link: u16,
    result: Place<u16>,
    /// The registers that it and its own subroutines take.
    height: Size,
    work: u64,
    lends: Vec<usize>,
}

/// What all the routines of one text have in common.
pub struct Shared<'c> {
    pub parsed: &'c Parsed,
    pub program: &'c Program,
    analysis: &'c Analysis,
    lowered: &'c Lowered,
    /// The item of each import.
    pub lent: &'c [&'static Lent],
    budget: &'c Budget,
    subroutines: HashMap<DefId, Rc<Subroutine>>,
    tables: HashMap<*const Table, Vec<u64>>,
    constants: Vec<Constant>,
    columns: HashMap<ForeignId, usize>,
    pub keys: HashMap<EnumId, Keys>,
    openings: Vec<(Opened, Option<usize>)>,
    /// The steps of the costliest `Dice` that the text spells out.
    most_dice: u64,
    /// For the entry point that is being translated, the object and the words of each input.
    inputs: Vec<(Register, Vec<Register>)>,
}

impl<'c> Shared<'c> {
    fn kernel(&self, def: DefId) -> Translated<&'c Kernel> {
        self.lowered.kernels[def].as_ref().ok_or_else(|| self.unsupported(def))
    }

    fn unsupported(&self, def: DefId) -> Diagnostic {
        Diagnostic::error(self.program.defs[def].name.span, "this cannot be run from text")
    }

    /// The error is never shown, since a budget that is spent has one of its own.
    fn spend(&self, statements: usize) -> Translated<()> {
        self.budget.spend(STEPS_PER_STATEMENT * statements as u64);
        if self.budget.is_spent() { Err(Diagnostic::error(Default::default(), "")) } else { Ok(()) }
    }

    fn constant(&mut self, constant: Constant) -> usize {
        self.constants.push(constant);
        self.constants.len() - 1
    }

    fn routine<'r>(&'r mut self, code: &'r mut Code, is_entry: bool) -> Routine<'r, 'c> {
        let (out, lends) = (Assembler::new(&mut code.pool), Vec::new());
        Routine {
            out,
            shared: self,
            height: [0; 2],
            lends,
            is_entry,
            tells_of_rolls: false,
            depth: 0,
        }
    }

    /// The registers that a routine and its subroutines take.
    fn frame(&self, def: DefId, own: &Allocated, height: Size) -> Translated<Size> {
        let size = [0, 1].map(|class| own.size[class] + height[class]);
        if size[0] <= MOST_WORDS && size[1] <= MOST_OBJECTS {
            return Ok(size);
        }
        let message = format!(
            "this is past the limit of {MOST_WORDS} numbers or {MOST_OBJECTS} other values at once"
        );
        Err(Diagnostic::error(self.program.defs[def].name.span, message)
            .note("those of the rules that it calls count too"))
    }

    fn subroutine(&mut self, code: &mut Code, def: DefId) -> Translated<Subroutine> {
        let (own, kernel) = (&self.program.defs[def], self.kernel(def)?);
        let mut routine = self.routine(code, false);
        let place = |input: &Input| match *input {
            Input::Parameter(index) => {
                routine.out.place_for(&own.parameters[index].ty, Life::Input)
            }
            Input::Member(..) => Place::Words(Vec::new()),
        };
        let inputs = Vec::from_iter(kernel.inputs.iter().map(place));
        let link = routine.out.register(Class::Word, Life::Reserved);
        let result = routine.out.place_for(&own.result, Life::Reserved);
        let held = Vec::from_iter(
            inputs.iter().zip(0..).map(|(place, at)| Held::at(place, Origin::Caller(at))),
        );
        routine.kernel(def, &held, |out, held| {
            out.store(&result, held);
            out.control(Op::JumpTo, &[Operand::Register(link)], &[]);
        })?;
        let Routine { out, height, lends, .. } = routine;
        let (work, mut allocated) = (out.work, out.allocate());
        let height = self.frame(def, &allocated, height)?;
        let bases = height.map(|count| (count as u16).wrapping_neg());
        Ok(Subroutine {
            start: allocated.append_to(code, bases),
            inputs: inputs.iter().map(|input| allocated.place(input, bases)).collect(),
            link: allocated.physical(link, bases),
            result: allocated.place(&result, bases),
            height,
            work,
            lends: Vec::from_iter(HashSet::<usize>::from_iter(lends)),
        })
    }

    fn preload(&self, ty: &Type) -> Preload {
        match ty {
            Type::Scalar(_) => Preload::Word,
            Type::Optional(_) => Preload::Option,
            _ => Preload::Members(self.lent_type(ty).map_or(0, |lent| {
                lent.members.iter().filter(|(_, member)| matches!(member, Member::Word(_))).count()
            })),
        }
    }

    /// Translates a routine that is given a def's parameters. Returns it with the steps of one call.
    fn entry<T>(
        &mut self,
        code: &mut Code,
        (def, kernel): (DefId, &Kernel),
        translate: impl FnOnce(&mut Routine<'_, 'c>, &[Held]) -> Translated<T>,
    ) -> Translated<(Entry, u64, Allocated, T)> {
        let parameters = &self.program.defs[def].parameters;
        let mut routine = self.routine(code, true);
        let mut given = Vec::new();
        routine.shared.inputs.clear();
        for parameter in parameters {
            let (out, preload) = (&mut routine.out, routine.shared.preload(&parameter.ty));
            let object = out.register(Class::Object, Life::Input);
            let words = Vec::from_iter(
                (0..preload.words()).map(|_| out.register(Class::Word, Life::Input)),
            );
            given.push(match (preload, words.as_slice()) {
                (Preload::Word, &[word]) => Operand::Register(word).into(),
                (Preload::Option, &[held, is_some]) => {
                    Held::Option([held, is_some].map(Operand::Register))
                }
                _ if parameter.ty.is_roller() => Held::Roller,
                _ => Held::Object(object, Origin::Game),
            });
            routine.shared.inputs.push((object, words));
        }
        let input = |input: &Input| match *input {
            Input::Parameter(index) => given[index].clone(),
            Input::Member(..) => ZERO.into(),
        };
        let made = translate(&mut routine, &Vec::from_iter(kernel.inputs.iter().map(input)))?;
        let Routine { out, height, .. } = routine;
        let (work, mut allocated) = (out.work, out.allocate());
        let [words, objects] = self.frame(def, &allocated, height)?;
        Ok((
            Entry { start: allocated.append_to(code, [0; 2]), words, objects },
            work,
            allocated,
            made,
        ))
    }

    fn trace(&mut self, code: &mut Code, def: DefId) -> Translated<Option<(Trace, u64)>> {
        let Some(trace) = &self.lowered.traces[def] else { return Ok(None) };
        let (entry, work, allocated, recorded) =
            self.entry(code, (def, &trace.kernel), |routine, inputs| {
                routine.trace(def, trace, inputs)
            })?;
        let placed = |(kept, operands): (_, Vec<Held>)| {
            (kept, operands.iter().map(|held| allocated.place(&held.registers(), [0; 2])).collect())
        };
        let kept = recorded.into_iter().map(placed).collect();
        Ok(Some((Trace { entry, has_result: trace.has_result, kept }, work)))
    }

    fn rule(
        &mut self,
        code: &mut Code,
        compiled: &Compiled,
        def: DefId,
        limits: &Limits,
    ) -> Translated<Option<Arc<Loaded>>> {
        let own = &self.program.defs[def];
        let Some(rule) = own.rule().map(|rule| &self.parsed.block.rules[rule]) else {
            return Ok(None);
        };
        let (entry, work, ..) = self.entry(code, (def, self.kernel(def)?), |routine, inputs| {
            routine.kernel(def, inputs, |out, held| {
                let words = [0, 1].map(|word| held.words().get(word).copied());
                let word = Operand::Register(out.in_register(words[0].unwrap_or(ZERO)));
                out.control(Op::Finish, &[word, words[1].unwrap_or(word)], &[]);
            })
        })?;
        if work > limits.call_steps {
            let message = format!(
                "one call of this can take more than the limit of {} steps",
                limits.call_steps
            );
            return Err(Diagnostic::error(own.name.span, message)
                .note("each turn of a `sum` or the like counts, and so does each die, and each rule that is called")
                .help("put a lower cap on how many there are, with `min(…)` or a range"));
        }
        // An explanation also computes what the rule itself can do without, so it may be past a limit.
        let trace = self.trace(code, def).ok().flatten();
        let trace = trace.filter(|(_, work)| work / 4 <= limits.call_steps).map(|(trace, _)| trace);
        let signature = match trace {
            Some(_) => Describer::new(self.parsed, compiled).rule(def, rule),
            None => Describer::unexplained(&own.name.text),
        };
        let parameter = |parameter: &statblock_compiler::model::Parameter| {
            let ty = &parameter.ty;
            crate::module::Parameter {
                name: Box::from(&*parameter.name),
                type_name: self.program.type_name(ty).into(),
                declared: self.declared(ty),
                preload: self.preload(ty),
            }
        };
        Ok(Some(Arc::new(Loaded {
            position: def.index(),
            name: Box::from(&*own.name.text),
            is_free: own.receivers() == 0,
            parameters: own.parameters.iter().map(parameter).collect(),
            result: self.typed(&own.result),
            result_name: self.program.type_name(&own.result).into(),
            entry,
            reads_tunable: own.reads_tunable,
            trace,
            signature: signature.into(),
        })))
    }
}

fn most_dice(program: &Program) -> u64 {
    fn of_cell(cell: &Datum) -> u64 {
        match cell {
            Datum::Dice(dice) => dice::steps_of(dice),
            Datum::List(items) => items.iter().map(of_cell).max().unwrap_or(0),
            _ => 0,
        }
    }
    let columns = program.enums.iter().flat_map(|known| &known.columns);
    let cells = columns.flat_map(|column| &column.data).flat_map(|data| &data.cells).map(of_cell);
    let literals = program.foreigns.iter().filter_map(|foreign| match &foreign.form {
        Form::Dice(DiceForm::Value(dice)) => Some(dice::steps_of(dice)),
        _ => None,
    });
    cells.chain(literals).max().unwrap_or(0)
}

/// `compiled` must have no errors.
pub fn translate(
    parsed: &Parsed,
    compiled: &Compiled,
    lent: &[&'static Lent],
    (limits, budget): (&Limits, &Budget),
) -> Result<Module, Vec<Diagnostic>> {
    let Compiled { program, analysis, lowered, .. } = compiled;
    let (subroutines, tables, constants, columns, keys, openings, inputs) = Default::default();
    let most_dice = most_dice(program);
    let mut shared = Shared {
        parsed,
        program,
        analysis,
        lowered,
        lent,
        budget,
        subroutines,
        tables,
        constants,
        columns,
        keys,
        openings,
        most_dice,
        inputs,
    };
    let mut called = HashSet::new();
    let kernels = lowered
        .kernels
        .iter()
        .flatten()
        .chain(lowered.traces.iter().flatten().map(|trace| &trace.kernel));
    for code in kernels.flat_map(|kernel| kernel.wide.iter().chain([&kernel.code])) {
        code.each_instruction(&mut |operation| {
            if let Operation::Call(def) = operation {
                called.insert(*def);
            }
        });
    }
    let (mut code, mut errors) = (Code::default(), Vec::new());
    for &def in program.order.iter().filter(|def| called.contains(def)) {
        let subroutine = shared.subroutine(&mut code, def).map_err(|error| vec![error])?;
        shared.subroutines.insert(def, Rc::new(subroutine));
    }
    let rule = |def| {
        shared.rule(&mut code, compiled, def, limits).unwrap_or_else(|error| {
            errors.push(error);
            None
        })
    };
    let rules = program.defs.indices().map(rule).collect();
    let constant = |(id, literal): &(_, statblock_compiler::model::Literal)| {
        let name: &statblock_compiler::syntax::Constant = &parsed.block.constants[*id];
        (Box::from(&*name.name.text), shared.value(literal))
    };
    let named_constants = program.constants.iter().map(constant).collect();
    code.constants = shared.constants;
    let module = Module {
        code,
        rules,
        constants: named_constants,
        openings: shared.openings,
        ..Module::default()
    };
    if errors.is_empty() { Ok(module) } else { Err(errors) }
}
