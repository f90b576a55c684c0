//! Drops the instructions that nothing reads, numbers the registers, and adds a routine to the code.

use super::assembler::{Assembler, Class, Life, Register, Step};
use crate::machine::{General, Instruction, Op, Place};

/// So many words, and so many objects.
pub type Size = [usize; 2];

/// A routine whose registers are numbered from 0 in each class.
pub struct Allocated {
    steps: Vec<Step>,
    registers: Vec<(Class, Life)>,
    numbers: Vec<usize>,
    labels: usize,
    jump_tables: Vec<std::ops::Range<usize>>,
    pub size: Size,
}

fn registers_of(place: &Place<Register>) -> &[Register] {
    match place {
        Place::Words(registers) => registers,
        Place::Option(registers) => registers,
        Place::Object(register) => std::slice::from_ref(register),
    }
}

impl Step {
    fn each_read(&self, mut visit: impl FnMut(usize)) {
        match self {
            Self::Plain(own) | Self::Labelled(own) => {
                own.reads[..own.op.arity()].iter().for_each(|&read| visit(read as usize));
            }
            Self::General(own) => {
                own.operands.iter().flat_map(registers_of).for_each(|&read| visit(read as usize));
            }
            _ => {}
        }
    }

    fn writes(&self) -> &[Register] {
        match self {
            Self::Plain(own) | Self::Labelled(own)
                if own.op.is_arithmetic() || own.op == Op::Member =>
            {
                std::slice::from_ref(&own.to)
            }
            Self::General(own) => registers_of(&own.result),
            _ => &[],
        }
    }
}

impl Assembler<'_> {
    /// A register that is written several times is read before its last write, so it counts as read
    /// if it is so anywhere.
    fn drop_unread(&mut self) {
        let mut reads = vec![0_u32; self.registers.len()];
        self.steps.iter().for_each(|step| step.each_read(|read| reads[read] += 1));
        let mut is_kept = vec![true; self.steps.len()];
        for (step, is_kept) in self.steps.iter().zip(&mut is_kept).rev() {
            if let (Step::Plain(_), &[to]) = (step, step.writes())
                && reads[to as usize] == 0
                && self.registers[to as usize].1 == Life::Temporary
            {
                *is_kept = false;
                step.each_read(|read| reads[read] -= 1);
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.steps.retain(|_| is_kept.next() == Some(true));
    }

    /// The step after which each register is free. One that is set before a loop lasts to its end.
    fn last_uses(&self) -> Vec<Option<usize>> {
        let (mut ends, mut open) = (vec![0; self.steps.len()], Vec::new());
        for (position, step) in self.steps.iter().enumerate() {
            match step {
                Step::LoopStart => open.push(position),
                Step::LoopEnd => open.pop().into_iter().for_each(|start| ends[start] = position),
                _ => {}
            }
        }
        let is_input = |(_, life): &(Class, Life)| (*life == Life::Input).then_some(0);
        let mut firsts = Vec::from_iter(self.registers.iter().map(is_input));
        let mut lasts = vec![None; self.registers.len()];
        for (position, step) in self.steps.iter().enumerate() {
            match step {
                Step::LoopStart => open.push(position),
                Step::LoopEnd => _ = open.pop(),
                _ => {}
            }
            let mut visit = |register: usize| {
                let first = *firsts[register].get_or_insert(position);
                let outer = open.iter().find(|&&start| start >= first);
                lasts[register] =
                    lasts[register].max(Some(outer.map_or(position, |&start| ends[start])));
            };
            step.each_read(&mut visit);
            step.writes().iter().for_each(|&to| visit(to as usize));
        }
        lasts
    }

    pub fn allocate(mut self) -> Allocated {
        self.drop_unread();
        self.narrow_products();
        let lasts = self.last_uses();
        let (mut numbers, mut size) = (vec![usize::MAX; self.registers.len()], [0; 2]);
        let mut next = |class: Class| {
            size[class as usize] += 1;
            size[class as usize] - 1
        };
        for wanted in [Life::Input, Life::Reserved] {
            let all = self.registers.iter().zip(&mut numbers);
            all.filter(|((_, life), _)| *life == wanted)
                .for_each(|((class, _), number)| *number = next(*class));
        }
        // An input that is an object keeps its register, where `Member` looks for it.
        let mut freed = Vec::from_iter((0..lasts.len()).filter(|&register| {
            matches!(self.registers[register], (_, Life::Temporary) | (Class::Word, Life::Input))
        }));
        freed.sort_by_key(|&register| lasts[register]);
        let (mut freed, mut free) = (freed.into_iter().peekable(), [Vec::new(), Vec::new()]);
        for (position, step) in self.steps.iter().enumerate() {
            // An instruction reads all its operands before it writes, so its result can take their place.
            while let Some(register) = freed.next_if(|&register| {
                lasts[register] < Some(position)
                    || lasts[register] == Some(position)
                        && !step.writes().contains(&(register as Register))
            }) {
                let number = Some(numbers[register]).filter(|&number| number != usize::MAX);
                free[self.registers[register].0 as usize].extend(number);
            }
            for &to in step.writes() {
                if let ((class, Life::Temporary), usize::MAX) =
                    (self.registers[to as usize], numbers[to as usize])
                {
                    numbers[to as usize] =
                        free[class as usize].pop().unwrap_or_else(|| next(class));
                }
            }
        }
        let Self { steps, registers, labels, jump_tables, .. } = self;
        Allocated { steps, registers, numbers, labels, jump_tables, size }
    }
}

impl Allocated {
    /// Returns the register in the frame, if the routine's own start at `bases`.
    pub fn physical(&self, register: Register, bases: [u16; 2]) -> u16 {
        match self.registers.get(register as usize) {
            Some((_, Life::Fixed(fixed))) => *fixed,
            Some((class, _)) => {
                bases[*class as usize].wrapping_add(self.numbers[register as usize] as u16)
            }
            None => 0,
        }
    }

    pub fn place(&self, place: &Place<Register>, bases: [u16; 2]) -> Place<u16> {
        let physical = |register| self.physical(register, bases);
        match place {
            Place::Words(registers) => {
                Place::Words(registers.iter().copied().map(physical).collect())
            }
            Place::Option(registers) => Place::Option(registers.map(physical)),
            Place::Object(register) => Place::Object(physical(*register)),
        }
    }

    /// Returns where it starts.
    pub fn append_to(&mut self, code: &mut crate::machine::Code, bases: [u16; 2]) -> usize {
        let (start, steps) = (code.instructions.len(), std::mem::take(&mut self.steps));
        let (mut addresses, mut next) = (vec![0; self.labels], start as u64);
        for step in &steps {
            match step {
                Step::Label(label) => addresses[label.0] = next,
                Step::LoopStart | Step::LoopEnd => {}
                _ => next += 1,
            }
        }
        for item in self.jump_tables.iter().cloned().flatten() {
            code.pool.tables[item] = addresses[code.pool.tables[item] as usize];
        }
        for step in steps {
            let Instruction { op, to, reads, constants } = match step {
                Step::Plain(instruction) => instruction,
                Step::Labelled(mut instruction) => {
                    let label = &mut instruction.constants
                        [if instruction.op == Op::Constant { 0 } else { 2 }];
                    *label = addresses[*label as usize];
                    instruction
                }
                Step::General(General { work, operands, result }) => {
                    let operands = operands.iter().map(|place| self.place(place, bases)).collect();
                    code.generals.push(General {
                        work,
                        operands,
                        result: self.place(&result, bases),
                    });
                    let constants = [code.generals.len() as u64 - 1, 0, 0, 0];
                    Instruction { op: Op::General, to: 0, reads: [0; 3], constants }
                }
                Step::Label(_) | Step::LoopStart | Step::LoopEnd => continue,
            };
            let physical = |register| self.physical(register, bases);
            code.instructions.push(Instruction {
                op,
                to: physical(to),
                reads: reads.map(physical),
                constants,
            });
        }
        start
    }
}
