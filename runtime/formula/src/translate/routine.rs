//! Translates the statements of one kernel, and those of the small kernels that it calls.

use std::rc::Rc;

use statblock_compiler::limits::ROWS;
use statblock_compiler::lowering::{
    self, Constant, Input, Instruction, Kernel, Operation, Repr, Statement, Table, ValueId,
};
use statblock_compiler::model::{DefId, IntType, Type};

use super::arithmetic::natural_repr;
use super::assembler::{Assembler, Label, Life, ONE, Operand, Register, ZERO};
use super::registers::Size;
use super::values::{DOUBLE, Held, I128, Origin, SINGLE, constant, constant_words, width};
use super::{Shared, Translated};
use crate::machine::{Op, Place};

/// A callee with no more instructions than this is written into its caller…
const MOST_INLINED: usize = 48;
/// …down to this many levels, while the routine is shorter than this.
const INLINED_LEVELS: usize = 3;
const INLINED_STEPS: usize = 2048;

/// One routine, while it is translated.
pub struct Routine<'r, 'c> {
    pub out: Assembler<'r>,
    pub shared: &'r mut Shared<'c>,
    /// The registers at the end of the frame that its subroutines take.
    pub height: Size,
    /// The positions of its inputs that must be the game's own lists.
    pub lends: Vec<usize>,
    /// Whether it is an entry point, whose first objects are its inputs.
    pub is_entry: bool,
    /// Whether to tell the roller of each roll, for an explanation.
    pub tells_of_rolls: bool,
    pub depth: usize,
}

/// The code of one kernel, and the values that it has so far.
pub struct Body<'c> {
    pub def: DefId,
    pub kernel: &'c Kernel,
    pub code: &'c lowering::Code,
    inputs: Vec<Held>,
    values: Vec<Option<Held>>,
    cold_path: Option<Label>,
}

impl<'c> Body<'c> {
    pub fn new(def: DefId, kernel: &'c Kernel, code: &'c lowering::Code, inputs: &[Held]) -> Self {
        let values = vec![None; code.values.len()];
        Self { def, kernel, code, inputs: inputs.to_vec(), values, cold_path: None }
    }

    pub fn set(&mut self, value: ValueId, held: Held) {
        self.values[value.index()] = Some(held);
    }

    pub fn repr(&self, value: ValueId) -> Repr {
        self.code.values[value].repr
    }

    pub fn plain(&self, value: ValueId) -> Held {
        let Instruction { operation, repr, .. } = &self.code.values[value];
        let held = match operation {
            Operation::Constant(own) => Some(constant(own, *repr)),
            Operation::Input(input) => self.input(*input),
            _ => self.values[value.index()].clone(),
        };
        held.unwrap_or(ZERO.into())
    }

    pub fn input(&self, input: Input) -> Option<Held> {
        self.inputs.get(self.kernel.inputs.binary_search(&input).ok()?).cloned()
    }
}

impl<'c> Routine<'_, 'c> {
    /// A value, cast to `repr`.
    pub fn operand(&mut self, body: &Body<'c>, value: ValueId, repr: Repr) -> Held {
        match &body.code.values[value].operation {
            Operation::Constant(own @ Constant::Int(_))
                if matches!(repr, Repr::Int(_) | Repr::Wide) =>
            {
                constant(own, repr)
            }
            _ => self.out.cast(body.plain(value), body.repr(value), repr),
        }
    }

    /// Translates a kernel and its cold path, and lets `finish` end each with its result.
    pub fn kernel(
        &mut self,
        def: DefId,
        inputs: &[Held],
        finish: impl Fn(&mut Assembler<'_>, &Held),
    ) -> Translated<()> {
        let kernel = self.shared.kernel(def)?;
        let cold_path = self.out.label();
        for (code, label) in [(Some(&kernel.code), None), (kernel.wide.as_ref(), Some(cold_path))] {
            let Some(code) = code else { break };
            label.into_iter().for_each(|label| self.out.place(label));
            let mut body =
                Body { cold_path: Some(cold_path), ..Body::new(def, kernel, code, inputs) };
            self.block(&mut body, &code.body)?;
            finish(&mut self.out, &body.plain(code.result));
        }
        Ok(())
    }

    pub fn block(&mut self, body: &mut Body<'c>, statements: &[Statement]) -> Translated<()> {
        for statement in statements {
            self.shared.spend(1)?;
            let earlier = self.out.registers.len();
            if let Some(held) = self.statement(body, statement)? {
                // A cast gives its operand's own register, which may be too wide in an arm that is not taken.
                if let (Repr::Int(IntType::I32), &[Operand::Register(register)]) =
                    (body.repr(statement.value), held.words())
                    && register as usize >= earlier
                {
                    self.out.narrow.insert(register);
                }
                body.set(statement.value, held);
            }
        }
        Ok(())
    }

    /// `None` for a value that needs no instruction.
    fn statement(
        &mut self,
        body: &mut Body<'c>,
        statement: &Statement,
    ) -> Translated<Option<Held>> {
        let instruction = &body.code.values[statement.value];
        let Instruction { operation, operands, .. } = instruction;
        Ok(Some(match (operation, operands.as_slice(), statement.blocks.as_slice()) {
            (Operation::Input(_) | Operation::Constant(_) | Operation::Variable(_), ..) => {
                return Ok(None);
            }
            (Operation::Select, _, [_, _]) => self.branch(body, instruction, &statement.blocks)?,
            (Operation::Switch, ..) => self.switch(body, instruction, &statement.blocks)?,
            (Operation::Loop, [count, counter, totals @ ..], [block]) => {
                self.fold(body, [*count, *counter], totals, block)?;
                return Ok(None);
            }
            (Operation::Map, &[array, counter, item], [block]) => {
                self.mapped(body, [array, counter, item], block)?
            }
            (Operation::Pick, &[count, counter, weight, permission, _], [block]) => {
                self.pick(body, [count, counter, weight, permission], block)?
            }
            (Operation::Call(_) | Operation::Foreign(_), [permission, arguments @ ..], _) => {
                self.permitted(body, operation, *permission, arguments)?
            }
            _ => self.expression(body, instruction)?,
        }))
    }

    /// Any instruction that has no blocks and calls nothing.
    #[inline(never)]
    fn expression(&mut self, body: &Body<'c>, instruction: &Instruction) -> Translated<Held> {
        let Instruction { operation, operands, working, repr } = instruction;
        let (held, natural) = match (operation, operands.as_slice()) {
            (Operation::Select | Operation::Blend, &[condition, a, b]) => {
                let (a, b) = (self.operand(body, a, *repr), self.operand(body, b, *repr));
                let (condition, both) =
                    (body.plain(condition).word(), a.words().iter().zip(b.words()));
                return Ok(Held::Words(
                    both.map(|(&a, &b)| self.out.choice(condition, a, b)).collect(),
                ));
            }
            (Operation::Guard, &[condition, value]) => {
                let condition = body.plain(condition).word();
                body.cold_path.into_iter().for_each(|cold| self.out.jump_unless(condition, cold));
                return Ok(self.operand(body, value, *repr));
            }
            (Operation::Final, &[_, value]) | (Operation::Cast, &[value]) => {
                return Ok(self.operand(body, value, *repr));
            }
            (Operation::Sequence, &[value, ..]) => return Ok(body.plain(value)),
            // A `Decimal` is its millionths, and a variant is its position.
            (
                Operation::ToMillionths
                | Operation::FromMillionths
                | Operation::ToIndex
                | Operation::FromIndex(_),
                &[value],
            ) => (body.plain(value).word().into(), Repr::Int(IntType::I64)),
            (Operation::FromBits, &[bits]) => return Ok(body.plain(bits).word().into()),
            (Operation::Table(table), &[row]) => {
                let (row, last) = (body.plain(row).word(), table.items.len() as u64 - 1);
                let starts = self.table(table, table.repr)?;
                let words = starts.into_iter().map(|start| self.out.table_item(row, start, last));
                (Held::Words(words.collect()), *working)
            }
            (Operation::Search(keys), &[x]) => {
                let x = self.operand(body, x, *working);
                (self.search(keys, x, *working)?, Repr::Int(IntType::U32))
            }
            (Operation::Element, &[array, index]) => {
                let (given, item) =
                    ([body.plain(array), body.plain(index)], self.out.words_for(*repr));
                return Ok(self.clamped_item(&given, item));
            }
            (&Operation::Reach(site), _) => {
                if self.tells_of_rolls && self.depth == 0 {
                    self.out.general(1, Vec::new(), Place::Words(Vec::new()), move |_, roller| {
                        roller.__reach(site as u32, None);
                        0_u64.into()
                    });
                }
                return Ok(Held::Roller);
            }
            _ => {
                let cast = |(position, &operand): (usize, &ValueId)| match (operation, position) {
                    (Operation::IntPow, 1) => body.plain(operand).word().into(),
                    _ => self.operand(body, operand, *working),
                };
                let operands = Vec::from_iter(operands.iter().enumerate().map(cast));
                let held = self.out.arithmetic(operation, &operands, *working);
                (
                    held.ok_or_else(|| self.shared.unsupported(body.def))?,
                    natural_repr(operation, *working),
                )
            }
        };
        Ok(self.out.cast(held, natural, *repr))
    }

    /// Where each word of a table's items starts in the pool.
    fn table(&mut self, table: &Rc<Table>, repr: Repr) -> Translated<Vec<u64>> {
        if let Some(starts) = self.shared.tables.get(&Rc::as_ptr(table)) {
            return Ok(starts.clone());
        }
        self.shared.spend(table.items.len() * width(repr) / 8)?;
        let items = Vec::from_iter(table.items.iter().map(|item| constant_words(item, repr)));
        let column = |word: usize| {
            let start = self.out.pool.tables.len() as u64;
            self.out.pool.tables.extend(items.iter().map(|item| item[word]));
            start
        };
        let starts = Vec::from_iter((0..width(repr)).map(column));
        self.shared.tables.insert(Rc::as_ptr(table), starts.clone());
        Ok(starts)
    }

    fn search(&mut self, keys: &Rc<Table>, x: Held, working: Repr) -> Translated<Held> {
        let (starts, length) = (self.table(keys, working)?, keys.items.len() as u64);
        self.out.spend(u64::from(length.ilog2()) * width(working) as u64);
        Ok(match working {
            I128 | Repr::Wide => {
                let (x, rank) = (self.out.place_of(&x), self.out.words_for(Repr::Bool));
                let held = Held::at(&rank, Origin::Game);
                self.out.general(8, vec![x], rank, move |given, _| {
                    // Words compare from the highest down, and only that one has a sign.
                    let order =
                        |word: usize, bits: u64| bits ^ u64::from(word + 1 == starts.len()) << 63;
                    let own = given.wide(0).to_words();
                    let is_reached = |row: u64| {
                        let words = || starts.iter().enumerate().rev();
                        let key = words()
                            .map(|(word, start)| order(word, given.code.pool.item(start + row)));
                        key.le(words().map(|(word, _)| order(word, own[word])))
                    };
                    let halves = (0..u64::BITS - length.leading_zeros()).rev().map(|bit| 1 << bit);
                    halves
                        .fold(0, |rank, half| {
                            if rank + half <= length && is_reached(rank + half - 1) {
                                rank + half
                            } else {
                                rank
                            }
                        })
                        .into()
                });
                held
            }
            SINGLE => {
                let start = self.out.pool.tables.len() as u64;
                self.out
                    .pool
                    .tables
                    .extend(keys.items.iter().flat_map(|key| constant_words(key, DOUBLE)));
                let x = self.out.cast(x, SINGLE, DOUBLE).word();
                self.out.add(Op::DoubleSearch, &[x], &[start, length]).into()
            }
            DOUBLE => self.out.add(Op::DoubleSearch, &[x.word()], &[starts[0], length]).into(),
            _ => self.out.add(Op::Search, &[x.word()], &[starts[0], length]).into(),
        })
    }

    /// A call, which gives zero where its `permission` does not hold.
    fn permitted(
        &mut self,
        body: &Body<'c>,
        operation: &Operation,
        permission: ValueId,
        arguments: &[ValueId],
    ) -> Translated<Held> {
        let (program, permission) = (self.shared.program, body.plain(permission).word());
        let held = Vec::from_iter(arguments.iter().map(|&argument| body.plain(argument)));
        match *operation {
            Operation::Call(def) => {
                self.only_if(permission, &program.defs[def].result, |routine| {
                    routine.call(def, &held)
                })
            }
            Operation::Foreign(id) => {
                self.only_if(permission, &program.foreigns[id].result, |routine| {
                    routine.foreign(body, id, arguments, &held)
                })
            }
            _ => Err(self.shared.unsupported(body.def)),
        }
    }

    pub fn only_if(
        &mut self,
        condition: Operand,
        ty: &Type,
        compute: impl FnOnce(&mut Self) -> Translated<Held>,
    ) -> Translated<Held> {
        if condition == ONE {
            return compute(self);
        }
        let (result, end) = (self.out.place_for(ty, Life::Temporary), self.out.label());
        self.out.store(&result, &ZERO.into());
        self.out.jump_unless(condition, end);
        let held = compute(self)?;
        self.out.store(&result, &held);
        self.out.place(end);
        Ok(Held::at(&result, held.origin()))
    }

    fn call(&mut self, def: DefId, arguments: &[Held]) -> Translated<Held> {
        let kernel = self.shared.kernel(def)?;
        if kernel.wide.is_none()
            && kernel.code.values.len() <= 4 * MOST_INLINED
            && kernel.weight <= MOST_INLINED
            && self.depth < INLINED_LEVELS
            && self.out.steps.len() < INLINED_STEPS
        {
            let mut body = Body::new(def, kernel, &kernel.code, arguments);
            self.depth += 1;
            self.block(&mut body, &kernel.code.body)?;
            self.depth -= 1;
            return Ok(body.plain(kernel.code.result));
        }
        let callee = self.shared.subroutines.get(&def).cloned();
        let callee = callee.ok_or_else(|| self.shared.unsupported(def))?;
        for &position in &callee.lends {
            self.lend(&arguments[position], self.shared.program.defs[def].name.span)?;
        }
        for (input, argument) in callee.inputs.iter().zip(arguments) {
            let input = self.fixed(input);
            self.out.store(&input, argument);
        }
        let link = self.fixed_word(callee.link);
        self.out.call(callee.start, link);
        self.out.spend(callee.work);
        self.height = [0, 1].map(|class| self.height[class].max(callee.height[class]));
        let given = Held::at(&self.fixed(&callee.result), Origin::Game);
        let result = self.out.place_for(&self.shared.program.defs[def].result, Life::Temporary);
        self.out.store(&result, &given);
        Ok(Held::at(&result, Origin::Game))
    }

    fn fixed_word(&mut self, register: u16) -> Register {
        self.out.register(super::assembler::Class::Word, Life::Fixed(register))
    }

    /// A place in a subroutine's registers.
    fn fixed(&mut self, place: &Place<u16>) -> Place<Register> {
        match place {
            Place::Words(words) => {
                Place::Words(words.iter().map(|&word| self.fixed_word(word)).collect())
            }
            Place::Option(words) => Place::Option(words.map(|word| self.fixed_word(word))),
            Place::Object(register) => Place::Object(
                self.out.register(super::assembler::Class::Object, Life::Fixed(*register)),
            ),
        }
    }
}

/// The most turns of a loop whose count is this value.
pub fn most_turns(code: &lowering::Code, count: ValueId) -> u64 {
    let Instruction { operation, operands, .. } = &code.values[count];
    match operation {
        Operation::Select => most_turns(code, operands[2]),
        Operation::Constant(Constant::Int(most)) => match most.to_usize() {
            Some(most @ ..=ROWS) => most as u64,
            _ => super::ITEMS_OF_A_LIST,
        },
        _ => ROWS as u64,
    }
}
