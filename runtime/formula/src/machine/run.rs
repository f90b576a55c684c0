//! Runs code for one row.

use std::sync::Arc;

use statblock::__private::lent::Datum;
use statblock::Roller;

use super::Code;
use super::instruction::{Instruction, Op, Pool, Registers, within};

/// Clearing the frame is much of a short call, so such a call has a small one.
pub const SMALL_WORDS: usize = 16;

/// The largest frame, which takes 44 KiB of the stack.
pub const MOST_WORDS: usize = 4096;
pub const MOST_OBJECTS: usize = 512;

/// Where a call starts, and the registers that it needs.
#[derive(Clone, Copy)]
pub struct Entry {
    pub start: usize,
    pub words: usize,
    pub objects: usize,
}

/// All of a call but its words. The first objects are its inputs.
pub struct Frame<'a, 'f> {
    pub objects: &'f mut [Datum<'a>],
    pub roller: &'f mut dyn Roller,
}

/// `N` is a power of two, so the remainder is a mask that spares a check of bounds.
impl<const N: usize> Registers for [u64; N] {
    #[inline(always)]
    fn compute(&mut self, instruction: &Instruction, arithmetic: impl Fn(u64, u64, u64) -> u64) {
        let [a, b, c] = instruction.reads;
        let read = |register: u16| self[usize::from(register) % N];
        self[usize::from(instruction.to) % N] = arithmetic(read(a), read(b), read(c));
    }
}

pub fn member(objects: &[Datum<'_>], input: u64, position: u64) -> u64 {
    match objects.get(input as usize) {
        Some(Datum::Sheet(sheet)) => sheet.member(position as usize).word(),
        _ => 0,
    }
}

/// Code that is all arithmetic, as most formulas are. It needs no objects, and no instruction to end it.
#[derive(Clone)]
pub struct Straight {
    instructions: Arc<[Instruction]>,
    result: [u16; 2],
}

impl Straight {
    pub fn of(code: &Code, start: usize) -> Option<Self> {
        let rest = code.instructions.get(start..)?;
        let end = rest.iter().position(|instruction| !instruction.op.is_arithmetic())?;
        let Instruction { op: Op::Finish, reads: [word, is_some, _], .. } = rest[end] else {
            return None;
        };
        Some(Self { instructions: rest[..end].into(), result: [word, is_some] })
    }

    #[inline(always)]
    pub fn run(&self, pool: &Pool, words: &mut [u64; SMALL_WORDS]) -> (u64, u64) {
        compute_all(&self.instructions, pool, words);
        self.result.map(|register| words[usize::from(register) % SMALL_WORDS]).into()
    }
}

#[inline(never)]
fn compute_all(instructions: &[Instruction], pool: &Pool, words: &mut [u64; SMALL_WORDS]) {
    for instruction in instructions {
        instruction.compute(pool, words);
    }
}

/// Returns the operands of the `Finish` that it comes to.
#[inline(always)]
pub fn run<'a, const N: usize>(
    code: &'a Code,
    start: usize,
    words: &mut [u64; N],
    frame: &mut Frame<'a, '_>,
) -> (u64, u64) {
    let from =
        |position: u64| code.instructions.get(position as usize..).unwrap_or_default().iter();
    let mut rest = from(start as u64);
    while let Some(instruction) = rest.next() {
        if instruction.compute(&code.pool, words) {
            continue;
        }
        let [k, l, m, _] = instruction.constants;
        let read = |operand: usize| words[usize::from(instruction.reads[operand]) % N];
        match instruction.op {
            Op::Finish => return (read(0), read(1)),
            Op::Member => words[usize::from(instruction.to) % N] = member(frame.objects, k, l),
            Op::Jump => rest = from(m),
            Op::JumpWithin if within(read(0), k, l) => rest = from(m),
            Op::JumpTo => rest = from(read(0)),
            Op::General if let Some(general) = code.generals.get(k as usize) => {
                general.run(code, words, frame);
            }
            _ => {}
        }
    }
    (0, 0)
}
