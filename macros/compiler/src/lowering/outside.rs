//! Values in their declared types: parameters, members, array items and calls, and their guards.

use super::builder::{Bounds, Builder};
use super::code::{Constant, Input, Instruction, Operation, Repr, ValueId};
use super::exact::Exact;
use super::nodes::{LoweredNode, Lowering};
use super::sharing::Call;
use crate::model::{
    Access, DefId, Foreign, Form, IntType, MILLION, Member, Node, NodeId, Op, Scalar, Type,
};
use crate::number::{Int, Range, Relation, Rounding};

/// A `Decimal` counts millionths, so it gets this many more bits before a guard turns it away.
const DECIMAL_EXTRA_BITS: u64 = 11;

pub fn repr_of(ty: &Type) -> Repr {
    match ty {
        Type::Scalar(Scalar::Int(int)) => Repr::Int(*int),
        Type::Scalar(Scalar::Float(precision)) => Repr::Float(*precision),
        Type::Scalar(Scalar::Bool) => Repr::Bool,
        Type::Array(..) => Repr::Array,
        _ => Repr::Other,
    }
}

impl Builder {
    /// A value in its declared type.
    pub fn declared(&mut self, operation: Operation, operands: Vec<ValueId>, ty: &Type) -> ValueId {
        let repr = repr_of(ty);
        let bounds =
            if let Repr::Int(int) = repr { Bounds::of_type(int) } else { Bounds::point(Int::ZERO) };
        self.push(Instruction { operation, operands, working: repr, repr }, bounds)
    }

    pub fn zero(&mut self, ty: &Type) -> Option<ValueId> {
        if let Type::Optional(scalar) = ty {
            return Some(self.declared(
                Operation::Constant(Constant::Absent(*scalar)),
                Vec::new(),
                ty,
            ));
        }
        Some(match ty.scalar()? {
            Scalar::Bool => self.flag(false),
            Scalar::Float(_) => self.float(0.0, repr_of(ty)),
            scalar => {
                let zero = Exact::whole(self.small(0));
                self.stored(&zero, scalar)
            }
        })
    }

    /// An exact value that `scalar` is known to hold, in that type.
    pub fn stored(&mut self, value: &Exact, scalar: Scalar) -> ValueId {
        if let Scalar::Int(int) = scalar {
            let integer = self.integer(value);
            return self.cast(integer, int);
        }
        if let Scalar::Key(key) = scalar {
            let position = self.integer(value);
            let Instruction { operation, operands, .. } = &self.values[self.uncast(position)];
            return match operation {
                Operation::ToIndex => operands[0],
                _ => self.other(
                    Operation::FromIndex(key),
                    &[position],
                    Repr::Int(IntType::U32),
                    Repr::Other,
                ),
            };
        }
        let millionths = self.integer(&Exact { scale: &value.scale * &MILLION, ..value.clone() });
        self.other(Operation::FromMillionths, &[millionths], Repr::Int(IntType::I64), Repr::Other)
    }
}

impl<'a> Lowering<'a, '_> {
    /// The value of one of the def's inputs: the kernel's own, or what its caller passes.
    fn input(&mut self, input: Input, ty: &Type) -> ValueId {
        let Some(call) = self.call else {
            return self.builder.declared(Operation::Input(input), Vec::new(), ty);
        };
        // The result does not depend on an input that the callee's kernel does without.
        let passed =
            call.inputs.iter().find(|(passed, _)| *passed == input).map(|(_, value)| *value);
        passed.or_else(|| self.builder.zero(ty)).unwrap_or_else(|| self.builder.too_wide())
    }

    /// A member of a parameter is an input. That of a sheet inside another is read through a reference.
    fn member_of(&mut self, sheet: NodeId, member: Member) -> ValueId {
        let ty = self.environment.program.member_type(member);
        if let Op::Parameter(index) = self.def.graph[sheet].op {
            return self.input(Input::Member(index, member), ty);
        }
        let sheet = self.plain(sheet);
        self.builder.declared(Operation::Member(member), vec![sheet], ty)
    }

    /// A value that arrives in a declared type.
    pub fn outside_value(&mut self, node: &Node) -> Option<(ValueId, Type)> {
        let (program, def) = (self.environment.program, self.def);
        let (value, ty) = match node.op {
            Op::Parameter(index) => {
                let ty = &def.parameters[index].ty;
                (self.input(Input::Parameter(index), ty), ty)
            }
            Op::Member(member) => {
                (self.member_of(node.operands[0], member), program.member_type(member))
            }
            Op::Switch => {
                let mut operands = vec![self.plain(node.operands[0])];
                operands.extend(node.operands[1..].iter().map(|arm| {
                    let rolled = self.effects.values.get(arm).copied();
                    rolled.unwrap_or_else(|| self.in_type(*arm, &def.result))
                }));
                (self.builder.declared(Operation::Switch, operands, &def.result), &def.result)
            }
            Op::Element(scalar) => {
                let array = self.plain(node.operands[0]);
                let index = self.plain(node.operands[1]);
                let index = self.builder.clamp(index, &Bounds::of_type(IntType::U32));
                let ty = &Type::Scalar(scalar);
                return Some((
                    self.builder.declared(Operation::Element, vec![array, index], ty),
                    ty.clone(),
                ));
            }
            Op::Call(callee) => {
                let call = self.call_of(callee, &node.operands);
                (call.lower(self.builder, self.environment), &program.defs[callee].result)
            }
            Op::Foreign(id)
                if let Foreign {
                    form: Form::Tunable(_) | Form::ImportedTunable(_),
                    fixed_range: Some(Range::Float(fixed)),
                    result,
                    ..
                } = &program.foreigns[id]
                    && self.environment.analysis.fixes_tunables =>
            {
                (self.builder.float(fixed.lo, repr_of(result)), result)
            }
            // The item takes the loop's own variable even where that has one value, so that it is read inside the loop.
            Op::Foreign(id)
                if let Foreign { form: Form::Access(Access::Item), result, .. } =
                    &program.foreigns[id]
                    && let &[_, list, counter] = node.operands.as_slice() =>
            {
                let operands =
                    vec![self.builder.flag(true), self.plain(list), self.loop_of(counter).1];
                (self.builder.declared(Operation::Foreign(id), operands, result), result)
            }
            Op::Foreign(id) => {
                let foreign = &program.foreigns[id];
                let mut operands = vec![self.permission(node.operands[0], foreign.calls_extern)];
                operands.extend(
                    node.operands[1..]
                        .iter()
                        .zip(&foreign.parameters)
                        .map(|(&argument, ty)| self.in_type(argument, ty)),
                );
                (
                    self.builder.declared(Operation::Foreign(id), operands, &foreign.result),
                    &foreign.result,
                )
            }
            _ => return None,
        };
        Some((value, ty.clone()))
    }

    /// Rules are safe to run anywhere, but the user's own Rust runs only where it is reached.
    fn permission(&mut self, path_condition: NodeId, calls_extern: bool) -> ValueId {
        if !calls_extern {
            return self.builder.flag(true);
        }
        let (here, no) = (self.plain(path_condition), self.builder.flag(false));
        match self.call {
            Some(call) if self.builder.truth(here) == Some(true) => call.permission,
            Some(call) => self.builder.select(call.permission, here, no),
            None => here,
        }
    }

    fn call_of(&mut self, id: DefId, operands: &[NodeId]) -> Call {
        let (program, kernels) = (self.environment.program, self.environment.kernels);
        let callee = &program.defs[id];
        let permission = self.permission(operands[0], callee.calls_extern);
        let passed = |&input| {
            let value = match input {
                Input::Parameter(index) => {
                    self.in_type(operands[index + 1], &callee.parameters[index].ty)
                }
                Input::Member(index, member) => self.member_of(operands[index + 1], member),
            };
            (input, value)
        };
        Call {
            callee: id,
            permission,
            inputs: kernels[id].iter().flat_map(|kernel| &kernel.inputs).map(passed).collect(),
        }
    }

    pub fn taken_in(&mut self, id: NodeId, value: ValueId, ty: &Type) -> LoweredNode {
        let (exact, extra_bits) = match ty.scalar() {
            Some(Scalar::Int(_)) => (self.builder.unscaled(value), 0),
            Some(Scalar::Key(key)) => {
                let Instruction { operation, operands, .. } = &self.builder.values[value];
                let positions = Bounds::of_size(Int::Small(key.count as i128 - 1), false);
                return LoweredNode::Exact(Exact::whole(match operation {
                    Operation::FromIndex(_) => self.builder.narrow(operands[0], &positions),
                    _ => self.builder.within(
                        Operation::ToIndex,
                        &[value],
                        Some(Repr::Other),
                        positions,
                    ),
                }));
            }
            Some(Scalar::Decimal) => {
                (self.millionths(Operation::ToMillionths, value, Repr::Other), DECIMAL_EXTRA_BITS)
            }
            _ => return LoweredNode::Plain(value),
        };
        let exact = match (self.ranges[id].exact(), &self.def.graph[id].op) {
            (Some(known), op) if !matches!(op, Op::Element(_)) => self.builder.refine(exact, known),
            _ => exact,
        };
        let can_guard = |_: &u64| -> bool {
            self.is_guardable.get(id) == Some(&true) && !self.is_only_clamped(id)
        };
        LoweredNode::Exact(match self.environment.guard_bits.filter(can_guard) {
            Some(bits) => {
                Exact { numerator: self.guarded(exact.numerator, bits + extra_bits), ..exact }
            }
            None => exact,
        })
    }

    /// A value that only goes into a range with two constant ends gains nothing from a guard.
    fn is_only_clamped(&self, id: NodeId) -> bool {
        let is_narrow = |clamped: NodeId| {
            let size =
                self.ranges[clamped].exact().and_then(|range| range.abs().hi.finite().cloned());
            size.is_some_and(|size| {
                size.round(Rounding::Ceil).bits() <= self.environment.guard_bits.unwrap_or(0)
            })
        };
        self.def.notes.inputs.iter().any(|input| {
            let mut node = input.node;
            while node > id && matches!(self.def.graph[node].op, Op::Min | Op::Max) {
                node = self.def.graph[node].operands[0];
            }
            node == id && input.node != id && is_narrow(input.node)
        })
    }

    pub fn millionths(&mut self, operation: Operation, value: ValueId, working: Repr) -> Exact {
        let count =
            self.builder.within(operation, &[value], Some(working), Bounds::of_type(IntType::I64));
        Exact { scale: MILLION.reciprocal(), ..Exact::whole(count) }
    }

    fn guarded(&mut self, value: ValueId, bits: u64) -> ValueId {
        let own = self.builder.bounds(value).clone();
        let limit = Int::power_of_two(bits);
        let kept = Bounds::new(own.lo.clone().max(-&limit), own.hi.clone().min(&limit - &Int::ONE));
        if kept == own || kept.lo >= kept.hi {
            return value;
        }
        let above = self.builder.compare_to(value, Relation::AtLeast, kept.lo.clone());
        let below = self.builder.compare_to(value, Relation::AtMost, kept.hi.clone());
        let no = self.builder.flag(false);
        let is_inside = self.builder.select(above, below, no);
        let guarded = self.builder.within(Operation::Guard, &[is_inside, value], None, kept);
        self.guards.push(guarded);
        guarded
    }
}
