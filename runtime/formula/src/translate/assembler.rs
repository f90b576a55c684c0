//! Collects the instructions of one routine, over as many registers as it likes.

use std::collections::HashSet;

use statblock::Roller;

use crate::machine::{Apply, General, Instruction, Op, Operands, Place, Pool, Produced};

pub type Register = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    Constant(u64),
}

pub const ZERO: Operand = Operand::Constant(0);
pub const ONE: Operand = Operand::Constant(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Word,
    Object,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    /// It is free again after its last use.
    Temporary,
    /// It has its value when the routine starts. Such registers are numbered in order.
    Input,
    /// It is never used for anything else. Such registers follow the inputs, in order.
    Reserved,
    /// It is this register of a subroutine.
    Fixed(u16),
}

#[derive(Clone, Copy)]
pub struct Label(pub usize);

pub enum Step {
    Plain(Instruction<Register>),
    General(General<Register>),
    Label(Label),
    /// Its `m` is a label, or for a `Constant` its `k`.
    Labelled(Instruction<Register>),
    LoopStart,
    LoopEnd,
}

pub struct Assembler<'p> {
    pub pool: &'p mut Pool,
    pub steps: Vec<Step>,
    pub registers: Vec<(Class, Life)>,
    /// The instruction that gives each register its only value.
    definitions: Vec<Option<Instruction<Register>>>,
    /// The registers whose only value is an `i32`.
    pub narrow: HashSet<Register>,
    pub labels: usize,
    /// The items of the pool's tables that are labels.
    pub jump_tables: Vec<std::ops::Range<usize>>,
    /// How many times the next instruction may run in one call, and the steps of all so far.
    pub repeats: u64,
    pub work: u64,
}

fn padded<T: Copy + Default, const N: usize>(items: &[T]) -> [T; N] {
    std::array::from_fn(|position| items.get(position).copied().unwrap_or_default())
}

impl<'p> Assembler<'p> {
    pub fn new(pool: &'p mut Pool) -> Self {
        let (steps, registers, definitions, narrow, jump_tables) = Default::default();
        Self {
            pool,
            steps,
            registers,
            definitions,
            narrow,
            labels: 0,
            jump_tables,
            repeats: 1,
            work: 0,
        }
    }

    pub fn register(&mut self, class: Class, life: Life) -> Register {
        self.registers.push((class, life));
        self.definitions.push(None);
        self.registers.len() as Register - 1
    }

    pub fn temporary(&mut self) -> Register {
        self.register(Class::Word, Life::Temporary)
    }

    pub fn spend(&mut self, steps: u64) {
        self.work = self.work.saturating_add(steps.saturating_mul(self.repeats));
    }

    /// Returns the operation behind an operand, with what it reads and its constants.
    pub fn definition(&self, operand: Operand) -> Option<(Op, [Operand; 3], [u64; 4])> {
        let Operand::Register(register) = operand else { return None };
        let Instruction { op, reads, constants, .. } = self.definitions[register as usize]?;
        Some((op, reads.map(Operand::Register), constants))
    }

    pub fn in_register(&mut self, operand: Operand) -> Register {
        match operand {
            Operand::Register(register) => register,
            Operand::Constant(_) => {
                let register = self.temporary();
                self.assign(register, operand);
                register
            }
        }
    }

    fn instruction(
        &mut self,
        op: Op,
        reads: &[Operand],
        constants: &[u64],
    ) -> Instruction<Register> {
        let mut registers = [0; 3];
        registers.iter_mut().zip(reads).for_each(|(own, &read)| *own = self.in_register(read));
        self.spend(1);
        Instruction { op, to: 0, reads: registers, constants: padded(constants) }
    }

    /// Adds an instruction that writes no register.
    pub fn control(&mut self, op: Op, reads: &[Operand], constants: &[u64]) {
        let instruction = self.instruction(op, reads, constants);
        self.steps.push(Step::Plain(instruction));
    }

    /// Adds an instruction that gives a word, or works that word out if its operands are constants.
    pub fn add(&mut self, op: Op, reads: &[Operand], constants: &[u64]) -> Operand {
        let mut known = [0; 4];
        let is_known = |(word, read): (&mut u64, &Operand)| matches!(read, Operand::Constant(own) if { *word = *own; true });
        let folded = Instruction { op, to: 3, reads: [0, 1, 2], constants: padded(constants) };
        if known.iter_mut().zip(reads).all(is_known) && folded.compute(self.pool, &mut known) {
            return Operand::Constant(known[3]);
        }
        let instruction = self.instruction(op, reads, constants);
        let instruction = Instruction { to: self.temporary(), ..instruction };
        self.definitions[instruction.to as usize] = Some(instruction);
        self.steps.push(Step::Plain(instruction));
        Operand::Register(instruction.to)
    }

    /// `steps` is about how long the function takes.
    pub fn apply(&mut self, steps: u64, reads: &[Operand], function: Apply) -> Operand {
        self.spend(steps);
        self.pool.functions.push(function);
        let reads = [reads[0], reads[reads.len() - 1]];
        self.add(Op::Apply, &reads, &[self.pool.functions.len() as u64 - 1])
    }

    /// Writes a register that has several values in turn.
    pub fn assign(&mut self, to: Register, value: Operand) {
        let instruction = match value {
            Operand::Constant(word) => self.instruction(Op::Constant, &[], &[word]),
            Operand::Register(_) => self.instruction(Op::Move, &[value], &[]),
        };
        self.steps.push(Step::Plain(Instruction { to, ..instruction }));
    }

    pub fn general(
        &mut self,
        steps: u64,
        operands: Vec<Place<Register>>,
        result: Place<Register>,
        work: impl for<'a> Fn(Operands<'a, '_>, &mut dyn Roller) -> Produced<'a> + Send + Sync + 'static,
    ) {
        self.spend(steps);
        self.steps.push(Step::General(General { work: Box::new(work), operands, result }));
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.steps.push(Step::Label(label));
    }

    pub fn jump(&mut self, label: Label) {
        let instruction = self.instruction(Op::Jump, &[], &[0, 0, label.0 as u64]);
        self.steps.push(Step::Labelled(instruction));
    }

    pub fn jump_unless(&mut self, condition: Operand, label: Label) {
        let (subject, [first, span]) = self.test(condition).negated();
        let instruction =
            self.instruction(Op::JumpWithin, &[subject], &[first, span, label.0 as u64]);
        self.steps.push(Step::Labelled(instruction));
    }

    /// Goes to the label at a position, or to the last.
    pub fn jump_among(&mut self, position: Operand, labels: &[Label]) {
        let start = self.pool.tables.len();
        self.pool.tables.extend(labels.iter().map(|label| label.0 as u64));
        self.jump_tables.push(start..self.pool.tables.len());
        // It must not be folded, since the table does not hold its addresses yet.
        let position = Operand::Register(self.in_register(position));
        let address = self.add(Op::Table, &[position], &[start as u64, 0, labels.len() as u64 - 1]);
        self.control(Op::JumpTo, &[address], &[]);
    }

    /// Runs the subroutine at `start`, which returns through the register `link`.
    pub fn call(&mut self, start: usize, link: Register) {
        let back = self.label();
        let address = self.instruction(Op::Constant, &[], &[back.0 as u64]);
        self.steps.push(Step::Labelled(Instruction { to: link, ..address }));
        self.control(Op::Jump, &[], &[0, 0, start as u64]);
        self.place(back);
    }
}
