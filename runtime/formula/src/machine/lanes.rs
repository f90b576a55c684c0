//! Runs code for many rows at once, so that the cost of each instruction is shared, and it vectorises.

use statblock::__private::over_columns;

use super::Code;
use super::instruction::{Instruction, Op, Registers, within};

pub const LANES: usize = 64;
pub const LANE_REGISTERS: usize = 64;

#[repr(align(64))]
pub struct Lanes(pub [[u64; LANES]; LANE_REGISTERS]);

impl Lanes {
    #[inline(always)]
    pub fn register(&self, register: u16) -> &[u64; LANES] {
        &self.0[usize::from(register) % LANE_REGISTERS]
    }
}

impl Registers for Lanes {
    #[inline(always)]
    fn compute(&mut self, instruction: &Instruction, arithmetic: impl Fn(u64, u64, u64) -> u64) {
        // The result may take an operand's place, so each run is computed before any of it is written.
        const RUN: usize = 8;
        let ([a, b, c], to) = (instruction.reads, usize::from(instruction.to) % LANE_REGISTERS);
        for run in 0..LANES / RUN {
            let read = |register| &self.register(register).as_chunks::<RUN>().0[run];
            let (a, b, c, mut results) = (read(a), read(b), read(c), [0; RUN]);
            for lane in 0..RUN {
                results[lane] = arithmetic(a[lane], b[lane], c[lane]);
            }
            self.0[to].as_chunks_mut().0[run] = results;
        }
    }
}

/// Writes the member at a position, of the sheets that are an input.
pub type ReadMember<'m> = &'m mut dyn FnMut(usize, usize, &mut [u64; LANES]);

/// Returns the registers of the result. It gives up, having had no effect, at a jump that only some
/// rows take, and at a general instruction.
pub fn run_lanes(
    code: &Code,
    start: usize,
    lanes: &mut Lanes,
    member: ReadMember<'_>,
) -> Option<[u16; 2]> {
    over_columns(
        #[inline(always)]
        || {
            let mut next = start;
            loop {
                let instruction = code.instructions.get(next)?;
                next += 1;
                if instruction.compute(&code.pool, lanes) {
                    continue;
                }
                let ([k, l, m, _], [a, b, _]) = (instruction.constants, instruction.reads);
                match instruction.op {
                    Op::Finish => return Some([a, b]),
                    Op::Member => {
                        let to = &mut lanes.0[usize::from(instruction.to) % LANE_REGISTERS];
                        member(k as usize, l as usize, to);
                    }
                    Op::Jump => next = m as usize,
                    Op::JumpWithin => {
                        match lanes.register(a).iter().filter(|&&word| within(word, k, l)).count() {
                            0 => {}
                            LANES => next = m as usize,
                            _ => return None,
                        }
                    }
                    Op::JumpTo => {
                        let [first, others @ ..] = lanes.register(a);
                        next =
                            others.iter().all(|other| other == first).then_some(*first as usize)?;
                    }
                    _ => return None,
                }
            }
        },
    )
}
