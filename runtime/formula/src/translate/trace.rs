//! Translates the second function of a rule, which computes what its explanation shows.

use statblock_compiler::lowering::{
    self, Argument, Callee, Cell, Instruction, Opening, Operation, Repr,
};
use statblock_compiler::model::{DefId, Form, IntType, Scalar, Type};

use super::Translated;
use super::assembler::ZERO;
use super::routine::{Body, Routine};
use super::values::{Held, I128};
use crate::explain::{Kept, Opened, Shown};
use crate::machine::Op;

fn type_of(repr: Repr) -> Type {
    Type::Scalar(match repr {
        Repr::Int(int) => Scalar::Int(int),
        Repr::Float(precision) => Scalar::Float(precision),
        _ => Scalar::Bool,
    })
}

/// Each thing that is recorded, with its operands.
type Recorded = Vec<(Kept, Vec<Held>)>;

impl<'c> Routine<'_, 'c> {
    pub fn trace(
        &mut self,
        def: DefId,
        trace: &'c lowering::Trace,
        inputs: &[Held],
    ) -> Translated<Recorded> {
        let (program, code) = (self.shared.program, &trace.kernel.code);
        let (mut body, mut recorded) =
            (Body::new(def, &trace.kernel, code, inputs), Recorded::new());
        self.tells_of_rolls = true;
        self.block(&mut body, &code.body)?;
        for &cell in &trace.cells {
            let (shown, operands) = self.cell(&body, cell);
            recorded.push((Kept::Cell(shown), operands));
        }
        for (_, id, values) in &trace.group_reads {
            let Form::Total(read) = &program.foreigns[*id].form else { continue };
            let arguments = Vec::from_iter(values.iter().map(|&value| body.plain(value)));
            let (read, operands) = self.read(&body, read, values, &arguments);
            recorded.push((Kept::Read(read), operands));
        }
        for opening in &trace.openings {
            self.opening(&body, opening, &mut recorded);
        }
        let result = body.plain(code.result);
        let result = [0, 1].map(|word| result.words().get(word).copied().unwrap_or(ZERO));
        let result =
            result.map(|word| super::assembler::Operand::Register(self.out.in_register(word)));
        // The explanation reads the registers once the routine has ended, so they must last until then.
        let all = recorded.iter_mut().flat_map(|(_, operands)| operands);
        let places = Vec::from_iter(all.map(|held| {
            let place = self.out.place_of(held);
            *held = Held::at(&place, held.origin());
            place
        }));
        self.out.general(0, places, crate::machine::Place::Words(Vec::new()), |_, _| 0_u64.into());
        self.out.control(Op::Finish, &result, &[]);
        Ok(recorded)
    }

    fn cell(&mut self, body: &Body<'c>, cell: Cell) -> (Shown, Vec<Held>) {
        match cell {
            Cell::Plain(value) if body.repr(value) == Repr::Int(IntType::I128) => (
                Shown::Ratio,
                vec![
                    body.plain(value),
                    self.out.cast(super::assembler::ONE.into(), Repr::Bool, I128),
                ],
            ),
            Cell::Plain(value) => (
                Shown::Typed(self.shared.typed(&type_of(body.repr(value)))),
                vec![body.plain(value)],
            ),
            Cell::Typed(value, id) => {
                let ty = &self.shared.program.foreigns[id].parameters[0];
                let value = match &body.code.values[value] {
                    Instruction { operation: Operation::Foreign(own), operands, .. }
                        if *own == id =>
                    {
                        operands[1]
                    }
                    _ => value,
                };
                match (ty, &*body.code.values[value].operands) {
                    // An `Option` has room for one word, so this goes to what was wrapped.
                    (Type::Optional(Scalar::Int(IntType::I128)), &[_, is_some, whole]) => (
                        Shown::OptionalWhole,
                        vec![self.operand(body, whole, I128), body.plain(is_some)],
                    ),
                    _ => (Shown::Typed(self.shared.typed(ty)), vec![body.plain(value)]),
                }
            }
            Cell::Variant(value) => (Shown::Object, vec![body.plain(value)]),
            Cell::Ratio(top, bottom, repr) => (
                if repr == Repr::Wide { Shown::WideRatio } else { Shown::Ratio },
                vec![self.operand(body, top, repr), self.operand(body, bottom, repr)],
            ),
        }
    }

    fn opening(&mut self, body: &Body<'c>, opening: &Opening, recorded: &mut Recorded) {
        let (callee, arguments) = match opening {
            Opening::Stats(sheet) => return recorded.push((Kept::Stats, vec![body.plain(*sheet)])),
            Opening::Call(callee, arguments) => (*callee, arguments),
        };
        let roller = arguments.iter().position(|argument| matches!(argument, Argument::Roller(_)));
        let opened = match callee {
            Callee::Local(def) => Opened::Own(def.index()),
            Callee::Imported(id) => {
                Opened::Lent(self.shared.member(&self.shared.program.foreigns[id]))
            }
        };
        self.shared.openings.push((opened, roller));
        recorded.push((Kept::Call(self.shared.openings.len() - 1), Vec::new()));
        recorded.extend(arguments.iter().map(|argument| match *argument {
            Argument::Roller(site) => (Kept::Roller(site), Vec::new()),
            other => {
                (Kept::Argument, other.value().map(|value| body.plain(value)).into_iter().collect())
            }
        }));
    }
}
