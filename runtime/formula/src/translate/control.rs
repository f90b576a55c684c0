//! Branches and loops.

use statblock::__private::Roll;
use statblock_compiler::lowering::{Input, Instruction, Operation, Repr, Statement, ValueId};
use statblock_compiler::model::{Access, Form, IntType, Scalar, Type};
use statblock_compiler::number::Relation;
use statblock_compiler::{Diagnostic, length_of};

use super::Translated;
use super::assembler::{Class, Life, ONE, Operand, Step, ZERO};
use super::routine::{Body, Routine, most_turns};
use super::values::{Held, Origin};
use crate::machine::{MOST_WORDS, Place, Produced};

impl<'c> Routine<'_, 'c> {
    pub fn branch(
        &mut self,
        body: &mut Body<'c>,
        Instruction { operands, repr, .. }: &Instruction,
        blocks: &[Vec<Statement>],
    ) -> Translated<Held> {
        let (result, otherwise, end) =
            (self.out.words_for(*repr), self.out.label(), self.out.label());
        self.out.jump_unless(body.plain(operands[0]).word(), otherwise);
        for ((block, &value), next) in blocks.iter().zip(&operands[1..]).zip([otherwise, end]) {
            self.block(body, block)?;
            let value = self.operand(body, value, *repr);
            self.out.store(&result, &value);
            if next.0 != end.0 {
                self.out.jump(end);
            }
            self.out.place(next);
        }
        Ok(Held::at(&result, Origin::Game))
    }

    pub fn switch(
        &mut self,
        body: &mut Body<'c>,
        Instruction { operands, .. }: &Instruction,
        blocks: &[Vec<Statement>],
    ) -> Translated<Held> {
        let result =
            self.out.place_for(&self.shared.program.defs[body.def].result, Life::Temporary);
        let (labels, end) =
            (Vec::from_iter(blocks.iter().map(|_| self.out.label())), self.out.label());
        self.out.jump_among(body.plain(operands[0]).word(), &labels);
        let (before, mut most) = (self.out.work, self.out.work);
        for ((block, &value), label) in blocks.iter().zip(&operands[1..]).zip(labels) {
            self.out.work = before;
            self.out.place(label);
            self.block(body, block)?;
            self.out.store(&result, &body.plain(value));
            self.out.jump(end);
            most = most.max(self.out.work);
        }
        self.out.work = most;
        self.out.place(end);
        Ok(Held::at(&result, Origin::Game))
    }

    /// Runs `turn` for each value of a counter.
    fn repeat(
        &mut self,
        body: &mut Body<'c>,
        [count, counter]: [ValueId; 2],
        turn: impl FnOnce(&mut Self, &mut Body<'c>) -> Translated<()>,
    ) -> Translated<()> {
        let (register, start, end) = (self.out.temporary(), self.out.label(), self.out.label());
        let (own, outer) = (Operand::Register(register), self.out.repeats);
        body.set(counter, own.into());
        self.out.assign(register, ZERO);
        self.out.repeats = outer.saturating_mul(most_turns(body.code, count).max(1));
        self.out.steps.push(Step::LoopStart);
        self.out.place(start);
        let goes_on = self.out.comparison(own, Relation::Less, body.plain(count).word(), true);
        self.out.jump_unless(goes_on, end);
        turn(self, body)?;
        let next = self.out.sum(own, ONE);
        self.out.assign(register, next);
        self.out.jump(start);
        self.out.steps.push(Step::LoopEnd);
        self.out.place(end);
        self.out.repeats = outer;
        Ok(())
    }

    /// `totals` has the variable, the first value and the next value of each.
    pub fn fold(
        &mut self,
        body: &mut Body<'c>,
        counted: [ValueId; 2],
        totals: &[ValueId],
        block: &[Statement],
    ) -> Translated<()> {
        let (totals, mut places) = (totals.as_chunks().0, Vec::new());
        for &[variable, first, _] in totals {
            let (place, first) = (
                self.out.words_for(body.repr(variable)),
                self.operand(body, first, body.repr(variable)),
            );
            self.out.store(&place, &first);
            body.set(variable, Held::at(&place, Origin::Game));
            places.push(place);
        }
        self.repeat(body, counted, |routine, body| {
            routine.block(body, block)?;
            // One total's next value may be another's variable, so none is written until all are read.
            let next = |&[variable, _, next]: &[ValueId; 3]| {
                let next = routine.operand(body, next, body.repr(variable));
                if totals.len() == 1 {
                    return next;
                }
                let copy = routine.out.words_for(body.repr(variable));
                routine.out.store(&copy, &next);
                Held::at(&copy, Origin::Game)
            };
            let nexts = Vec::from_iter(totals.iter().map(next));
            places.iter().zip(nexts).for_each(|(place, next)| routine.out.store(place, &next));
            Ok(())
        })
    }

    /// Adds the weights up, draws, and counts the variants that the face is past.
    pub fn pick(
        &mut self,
        body: &mut Body<'c>,
        [count, counter, weight, permission]: [ValueId; 4],
        block: &[Statement],
    ) -> Translated<Held> {
        let (permission, ty) =
            (body.plain(permission).word(), Type::Scalar(Scalar::Int(IntType::U32)));
        self.only_if(permission, &ty, |routine| {
            let [total, face, position] = [(); 3].map(|()| routine.out.temporary());
            let read = Operand::Register;
            routine.out.assign(position, ZERO);
            for is_counting in [false, true] {
                routine.out.assign(total, ZERO);
                routine.repeat(body, [count, counter], |routine, body| {
                    routine.block(body, block)?;
                    let sum = routine.out.sum(read(total), body.plain(weight).word());
                    if is_counting {
                        let is_past = routine.out.comparison(sum, Relation::Less, read(face), true);
                        let next = routine.out.sum(read(position), is_past);
                        routine.out.assign(position, next);
                    }
                    routine.out.assign(total, sum);
                    Ok(())
                })?;
                if !is_counting {
                    let [total, face] = [total, face].map(|register| Place::Words(vec![register]));
                    routine.out.general(8, vec![total], face, |given, roller| {
                        let sides = given.word(0).try_into().unwrap_or(u32::MAX);
                        (roller.__dice(Roll { sides, ..Roll::PLAIN }) as u64).into()
                    });
                }
            }
            Ok(read(position).into())
        })
    }

    /// The length of an array, which its type may not give.
    fn array_length(&self, body: &Body<'c>, array: ValueId) -> Option<usize> {
        let (program, Instruction { operation, operands, .. }) =
            (self.shared.program, &body.code.values[array]);
        let ty = match *operation {
            Operation::Input(Input::Parameter(index)) => {
                &program.defs[body.def].parameters[index].ty
            }
            Operation::Foreign(id) => match program.foreigns[id].form {
                Form::Access(Access::PerValues) => program.foreigns[id].parameters.first()?,
                _ => &program.foreigns[id].result,
            },
            Operation::Map => return self.array_length(body, operands[0]),
            _ => return None,
        };
        length_of(program, &self.shared.parsed.source, ty)
    }

    /// Makes a copy of an array, with each item held to its range.
    pub fn mapped(
        &mut self,
        body: &mut Body<'c>,
        [array, counter, item]: [ValueId; 3],
        block: &[Statement],
    ) -> Translated<Held> {
        let length = self.array_length(body, array).filter(|&length| length <= MOST_WORDS);
        let length = length.ok_or_else(|| {
            let span = self.shared.program.defs[body.def].name.span;
            Diagnostic::error(
                span,
                "this passes on an array with a range, whose length is too great or unknown",
            )
            .help("pass the sheet that holds it")
        })?;
        let registers =
            Vec::from_iter((0..length).map(|_| self.out.register(Class::Word, Life::Reserved)));
        for (&register, index) in registers.iter().zip(0..) {
            body.set(counter, Operand::Constant(index).into());
            self.block(body, block)?;
            let item = self.operand(body, item, Repr::Other);
            self.out.assign(register, item.word());
        }
        let copy = self.out.register(Class::Object, Life::Temporary);
        self.out.general(2, vec![Place::Words(registers)], Place::Object(copy), |given, _| {
            Produced::Datum(given.array(0))
        });
        Ok(Held::Object(copy, Origin::Text))
    }
}
