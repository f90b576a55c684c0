//! Lowers a def's graph, node by node.

use super::builder::{Bounds, Builder};
use super::code::{Constant, Helper, Input, Instruction, Kernel, Operation, Repr, ValueId};
use super::exact::Exact;
use super::tables::Position;
use crate::model::{
    Def, DefId, Fold, Foreign, IntType, Kind, MILLION, Node, NodeId, Op, Program, Scalar, Type,
};
use crate::number::{Int, Range, Ratio, Relation, Rounding, Value};

/// A `Decimal` counts millionths, so it gets this many more bits before a guard turns it away.
const DECIMAL_EXTRA_BITS: u64 = 11;

#[derive(Clone)]
enum Lowered {
    Exact(Exact),
    Plain(ValueId),
    NotNeeded,
}

pub struct Lowering<'a> {
    pub builder: Builder,
    program: &'a Program,
    def: &'a Def,
    ranges: &'a [Range],
    kernels: &'a [Option<Kernel>],
    /// Values from outside that may need more bits than this are guarded.
    guard_bits: Option<u64>,
    lowered: Vec<Lowered>,
}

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
        let repr: Repr = repr_of(ty);
        let bounds: Bounds =
            if let Repr::Int(int) = repr { Bounds::of_type(int) } else { Bounds::point(Int::ZERO) };
        self.push(Instruction { operation, operands, working: repr, repr }, bounds)
    }

    /// An exact value that `scalar` is known to hold, in that type.
    pub fn stored(&mut self, value: &Exact, scalar: Scalar) -> ValueId {
        if let Scalar::Int(int) = scalar {
            let integer: ValueId = self.integer(value);
            return self.cast(integer, int);
        }
        let millionths: ValueId =
            self.integer(&Exact { scale: &value.scale * &MILLION, ..value.clone() });
        self.other(Operation::FromMillionths, &[millionths], Repr::Int(IntType::I64), Repr::Other)
    }
}

impl<'a> Lowering<'a> {
    pub fn new(
        program: &'a Program,
        id: DefId,
        ranges: &'a [Range],
        kernels: &'a [Option<Kernel>],
        guard_bits: Option<u64>,
    ) -> Self {
        Self {
            builder: Builder::default(),
            program,
            def: &program.defs[id],
            ranges,
            kernels,
            guard_bits,
            lowered: Vec::new(),
        }
    }

    /// Returns the result, in the def's declared type.
    pub fn run(&mut self, root: NodeId) -> ValueId {
        let is_needed: Vec<bool> =
            self.def.graph.reachable(&[root], |id| self.known_value(id).is_some());
        for (id, node) in self.def.graph.nodes().iter().enumerate().take(root + 1) {
            self.builder.current_node = id;
            let lowered: Lowered =
                if is_needed[id] { self.node(id, node) } else { Lowered::NotNeeded };
            self.lowered.push(lowered);
        }
        self.in_type(root, &self.def.result)
    }

    /// A counter keeps its variable even if it has one value, since its loop declares it.
    fn known_value(&self, id: NodeId) -> Option<&'a Ratio> {
        self.ranges[id]
            .exact()?
            .as_point()
            .filter(|_| !matches!(self.def.graph[id].op, Op::Counter(_)))
    }

    fn exact(&mut self, node: NodeId) -> Exact {
        match &self.lowered[node] {
            Lowered::Exact(exact) => exact.clone(),
            _ => Exact::whole(self.builder.small(0)),
        }
    }

    /// A bool, a float, an opaque value or a whole number, as one value.
    fn plain(&mut self, node: NodeId) -> ValueId {
        match &self.lowered[node] {
            Lowered::Plain(value) => *value,
            Lowered::Exact(exact) => self.builder.integer(exact),
            Lowered::NotNeeded => self.builder.small(0),
        }
    }

    fn in_type(&mut self, node: NodeId, ty: &Type) -> ValueId {
        match (&self.lowered[node], ty.scalar()) {
            (Lowered::Exact(exact), Some(scalar)) => self.builder.stored(exact, scalar),
            _ => self.plain(node),
        }
    }

    fn node(&mut self, id: NodeId, node: &Node) -> Lowered {
        if let Some(value) = self.known_value(id) {
            return match node.kind {
                Kind::Bool => Lowered::Plain(self.builder.flag(!value.is_zero())),
                _ => Lowered::Exact(self.builder.exact_constant(value)),
            };
        }
        if let Some((value, ty)) = self.outside_value(node) {
            return self.taken_in(id, value, &ty);
        }
        if let (Op::Select, Some(holds)) =
            (&node.op, node.operands.first().and_then(|&first| self.ranges[first].truth()))
        {
            return self.lowered[node.operands[if holds { 1 } else { 2 }]].clone();
        }
        if !node.kind.is_exact() {
            return Lowered::Plain(self.inexact_node(node));
        }
        let value: Exact = self.exact_node(node);
        let knows_no_more: bool =
            matches!(node.op, Op::Add | Op::Sub | Op::Mul | Op::Neg | Op::Counter(_))
                || matches!(node.op, Op::Min | Op::Max | Op::Select) && value.factors.is_empty();
        Lowered::Exact(match self.ranges[id].exact() {
            Some(known) if !knows_no_more => self.builder.refine(value, known),
            _ => value,
        })
    }

    fn input(&mut self, input: Input, ty: &Type) -> ValueId {
        self.builder.declared(Operation::Input(input), Vec::new(), ty)
    }

    fn parameter_of(&self, sheet: NodeId) -> usize {
        if let Op::Parameter(index) = self.def.graph[sheet].op { index } else { 0 }
    }

    /// A value that arrives in a declared type.
    fn outside_value(&mut self, node: &Node) -> Option<(ValueId, Type)> {
        let program: &'a Program = self.program;
        let (operation, operands, ty): (Operation, Vec<ValueId>, &Type) = match node.op {
            Op::Parameter(index) => (
                Operation::Input(Input::Parameter(index)),
                Vec::new(),
                &self.def.parameters[index].ty,
            ),
            Op::Member(member) => (
                Operation::Input(Input::Member(self.parameter_of(node.operands[0]), member)),
                Vec::new(),
                program.member_type(member),
            ),
            Op::Element(scalar) => {
                let index: ValueId = self.plain(node.operands[1]);
                let index: ValueId = self.builder.clamp(index, &Bounds::of_type(IntType::U32));
                (
                    Operation::Element,
                    vec![self.plain(node.operands[0]), index],
                    &Type::Scalar(scalar),
                )
            }
            Op::Call(callee) => (
                Operation::Call(callee),
                self.call_operands(callee, &node.operands),
                &program.defs[callee].result,
            ),
            Op::Foreign(id) => {
                let foreign: &Foreign = &program.foreigns[id];
                let mut operands: Vec<ValueId> =
                    vec![self.permission(node.operands[0], foreign.calls_extern)];
                operands.extend(
                    node.operands[1..]
                        .iter()
                        .zip(&foreign.parameters)
                        .map(|(&argument, ty)| self.in_type(argument, ty)),
                );
                (Operation::Foreign(id), operands, &foreign.result)
            }
            _ => return None,
        };
        Some((self.builder.declared(operation, operands, ty), ty.clone()))
    }

    /// Rules are safe to run anywhere, but the user's own Rust runs only where it is reached.
    fn permission(&mut self, context: NodeId, calls_extern: bool) -> ValueId {
        if calls_extern { self.plain(context) } else { self.builder.flag(true) }
    }

    fn call_operands(&mut self, id: DefId, operands: &[NodeId]) -> Vec<ValueId> {
        let (program, kernels): (&'a Program, &'a [Option<Kernel>]) = (self.program, self.kernels);
        let callee: &Def = &program.defs[id];
        let mut values: Vec<ValueId> = vec![self.permission(operands[0], callee.calls_extern)];
        for &input in kernels[id].iter().flat_map(|kernel| &kernel.inputs) {
            values.push(match input {
                Input::Parameter(index) => {
                    self.in_type(operands[index + 1], &callee.parameters[index].ty)
                }
                Input::Member(index, member) => self.input(
                    Input::Member(self.parameter_of(operands[index + 1]), member),
                    program.member_type(member),
                ),
            });
        }
        values
    }

    fn taken_in(&mut self, id: NodeId, value: ValueId, ty: &Type) -> Lowered {
        let (exact, extra_bits): (Exact, u64) = match ty.scalar() {
            Some(Scalar::Int(_)) => (Exact::whole(value), 0),
            Some(Scalar::Decimal) => {
                (self.millionths(Operation::ToMillionths, value, Repr::Other), DECIMAL_EXTRA_BITS)
            }
            _ => return Lowered::Plain(value),
        };
        let exact: Exact = match (self.ranges[id].exact(), &self.def.graph[id].op) {
            (Some(known), op) if !matches!(op, Op::Element(_)) => self.builder.refine(exact, known),
            _ => exact,
        };
        Lowered::Exact(match self.guard_bits.filter(|_| !self.is_only_held(id)) {
            Some(bits) => {
                Exact { numerator: self.guarded(exact.numerator, bits + extra_bits), ..exact }
            }
            None => exact,
        })
    }

    /// A value that only goes into a range with two constant ends gains nothing from a guard.
    fn is_only_held(&self, id: NodeId) -> bool {
        let is_narrow = |held: NodeId| -> bool {
            let size: Option<Ratio> =
                self.ranges[held].exact().and_then(|range| range.abs().hi.finite().cloned());
            size.is_some_and(|size| {
                size.round(Rounding::Ceil).bits() <= self.guard_bits.unwrap_or(0)
            })
        };
        self.def.notes.inputs.iter().any(|input| {
            let mut node: NodeId = input.node;
            while node > id && matches!(self.def.graph[node].op, Op::Min | Op::Max) {
                node = self.def.graph[node].operands[0];
            }
            node == id && input.node != id && is_narrow(input.node)
        })
    }

    fn millionths(&mut self, operation: Operation, value: ValueId, working: Repr) -> Exact {
        let count: ValueId =
            self.builder.within(operation, &[value], Some(working), Bounds::of_type(IntType::I64));
        Exact { scale: MILLION.reciprocal(), ..Exact::whole(count) }
    }

    fn guarded(&mut self, value: ValueId, bits: u64) -> ValueId {
        let (own, limit): (Bounds, Int) =
            (self.builder.bounds(value).clone(), Int::power_of_two(bits));
        let kept: Bounds =
            Bounds::new(own.lo.clone().max(-&limit), own.hi.clone().min(&limit - &Int::ONE));
        if kept == own || kept.lo >= kept.hi {
            return value;
        }
        let above: ValueId = self.builder.compare_to(value, Relation::AtLeast, kept.lo.clone());
        let below: ValueId = self.builder.compare_to(value, Relation::AtMost, kept.hi.clone());
        let no: ValueId = self.builder.flag(false);
        let is_inside: ValueId = self.builder.select(above, below, no);
        self.builder.within(Operation::Guard, &[is_inside, value], None, kept)
    }

    fn inexact_node(&mut self, node: &Node) -> ValueId {
        let repr: Repr = if let Kind::Float(precision) = node.kind {
            Repr::Float(precision)
        } else {
            Repr::Bool
        };
        let has_exact_operands: bool =
            node.operands.first().is_some_and(|&first| self.def.graph[first].kind.is_exact());
        match (&node.op, node.operands.as_slice(), node.kind) {
            (Op::Const(value), ..) => {
                self.builder.other(Operation::Constant(Constant::of(value)), &[], repr, repr)
            }
            (Op::Compare(relation), &[a, b], _) if has_exact_operands => {
                let (a, b): (Exact, Exact) = (self.exact(a), self.exact(b));
                self.builder.exact_compare(&a, *relation, &b)
            }
            (Op::ToFloat, &[a], Kind::Float(precision)) if has_exact_operands => {
                let a: Exact = self.exact(a);
                self.builder.exact_to_float(&a, precision)
            }
            (Op::Fold(fold), &[counter, term], _) => {
                let ((count, counter), term): ((ValueId, ValueId), ValueId) =
                    (self.loop_of(counter), self.plain(term));
                self.builder.float_fold(*fold, count, counter, term)
            }
            (Op::Map(scalar), &[counter, item, array], _) => {
                let operands: [ValueId; 3] = [
                    self.plain(array),
                    self.plain(counter),
                    self.in_type(item, &Type::Scalar(*scalar)),
                ];
                self.builder.other(Operation::Map, &operands, Repr::Array, Repr::Array)
            }
            (op, operands, _) => {
                let operands: Vec<ValueId> =
                    operands.iter().map(|&operand| self.plain(operand)).collect();
                match (op, operands.as_slice()) {
                    (Op::Select, &[condition, a, b]) => self.builder.select(condition, a, b),
                    (Op::Not, &[a]) if let Some(truth) = self.builder.truth(a) => {
                        self.builder.flag(!truth)
                    }
                    (Op::Not, _) => self.builder.other(Operation::Not, &operands, repr, repr),
                    (Op::Compare(relation), &[a, _]) => self.builder.other(
                        Operation::Compare(*relation),
                        &operands,
                        self.builder.values[a].repr,
                        repr,
                    ),
                    (Op::Lookup(values), &[row]) => self.builder.plain_table(row, values, repr),
                    _ => self.builder.float_operation(op, &operands, repr),
                }
            }
        }
    }

    /// The count and the variable of a counter.
    fn loop_of(&mut self, counter: NodeId) -> (ValueId, ValueId) {
        (self.plain(self.def.graph[counter].operands[0]), self.plain(counter))
    }

    fn position(&mut self, index: NodeId) -> Position<'a> {
        let def: &'a Def = self.def;
        match (&def.graph[index].op, def.graph[index].operands.as_slice()) {
            (Op::Rank(keys), &[x])
                if def.graph[x].kind.is_exact() && self.known_value(index).is_none() =>
            {
                Position::Rank(self.plain(x), keys)
            }
            _ => Position::Index(self.plain(index)),
        }
    }

    fn exact_node(&mut self, node: &Node) -> Exact {
        let whole: ValueId = match (&node.op, node.operands.as_slice()) {
            (Op::Lookup(values), &[index]) => {
                let position: Position<'_> = self.position(index);
                return self.builder.exact_lookup(&position, values);
            }
            (Op::Select, &[condition, a, b]) => {
                let (condition, a, b): (ValueId, Exact, Exact) =
                    (self.plain(condition), self.exact(a), self.exact(b));
                return self.builder.exact_select(condition, &a, &b);
            }
            (Op::Fold(fold), &[counter, term]) => {
                let ((count, counter), term): ((ValueId, ValueId), Exact) =
                    (self.loop_of(counter), self.exact(term));
                return match fold {
                    Fold::Sum => self.builder.exact_sum(count, counter, &term),
                    Fold::Product => self.builder.exact_product(count, counter, &term),
                };
            }
            (Op::Pow, &[base, exponent]) => {
                let (base, mut exponent): (Exact, ValueId) =
                    (self.exact(base), self.plain(exponent));
                if node.kind == Kind::Whole {
                    exponent =
                        self.builder.narrow(exponent, &Bounds::of_size(Bounds::too_wide(), false));
                }
                return self.builder.exact_pow(&base, exponent);
            }
            (Op::FloatToDecimal(rounding), &[float]) => {
                let float: ValueId = self.plain(float);
                return self.millionths(
                    Operation::Helper(Helper::Millionths(*rounding)),
                    float,
                    repr_of(&Type::Scalar(Scalar::F64)),
                );
            }
            (Op::FloatToInt(int), &[float]) => {
                let float: ValueId = self.plain(float);
                self.builder.declared(
                    Operation::Cast,
                    vec![float],
                    &Type::Scalar(Scalar::Int(*int)),
                )
            }
            (Op::Rank(keys), &[x]) => self.rank(x, keys),
            (Op::Isqrt, &[x]) => {
                let x: ValueId = self.plain(x);
                self.builder.isqrt(x)
            }
            (Op::Counter(_), count) => {
                let count: Option<ValueId> = count.first().map(|&count| self.plain(count));
                self.builder.counter(count)
            }
            _ => return self.arithmetic(node),
        };
        Exact::whole(whole)
    }

    fn rank(&mut self, x: NodeId, keys: &[Value]) -> ValueId {
        let value: ValueId = self.plain(x);
        if self.def.graph[x].kind.is_float() {
            return self.builder.float_rank(value, keys);
        }
        self.builder.int_lookup(
            &Position::Rank(value, keys),
            &(0..=keys.len() as i128).map(Int::Small).collect::<Vec<Int>>(),
        )
    }

    fn arithmetic(&mut self, node: &Node) -> Exact {
        let operands: Vec<Exact> =
            node.operands.iter().map(|&operand| self.exact(operand)).collect();
        let always = |relation: Relation| -> bool {
            let [a, b] = [0, 1].map(|position| self.ranges[node.operands[position]].exact());
            a.zip(b).is_some_and(|(a, b)| {
                if relation == Relation::AtMost { a.hi <= b.lo } else { a.lo >= b.hi }
            })
        };
        match (&node.op, operands.as_slice()) {
            (Op::Min, [a, _]) | (Op::Max, [_, a]) if always(Relation::AtMost) => a.clone(),
            (Op::Max, [a, _]) | (Op::Min, [_, a]) if always(Relation::AtLeast) => a.clone(),
            (Op::Min, [a, b]) => self.builder.on_aligned(a, b, Builder::min),
            (Op::Max, [a, b]) => self.builder.on_aligned(a, b, Builder::max),
            (Op::Add, [a, b]) => self.builder.on_aligned(a, b, Builder::add),
            (Op::Sub, [a, b]) => self.builder.on_aligned(a, b, Builder::sub),
            (Op::Mul, [a, b]) => self.builder.exact_mul(a, b),
            (Op::Div, [a, b]) => self.builder.exact_div(a, b),
            (Op::Rem(rounding), [a, b]) => self.builder.exact_rem(a, b, *rounding),
            (Op::Neg, [a]) => self.builder.on_numerator(a, Builder::neg),
            (Op::Abs, [a]) => self.builder.on_numerator(a, Builder::abs),
            (Op::Round(rounding), [a]) => self.builder.round(a, *rounding),
            (Op::Assume(_), [a, _]) => a.clone(),
            _ => Exact::whole(self.builder.too_wide()),
        }
    }
}
