//! Lowers a def's graph, node by node.

use index_vec::{IndexVec, index_vec};

use super::builder::{Bounds, Builder};
use super::code::{Constant, Helper, Kernel, Operation, Repr, ValueId};
use super::effects::Effects;
use super::exact::Exact;
use super::outside::repr_of;
use super::sharing::{Call, Sharing};
use super::tables::Position;
use crate::analysis::Analysis;
use crate::model::{Def, DefId, Fold, Kind, Node, NodeId, Op, Program, Scalar, Type};
use crate::number::{Int, Range, Ratio, Relation, Value};

#[derive(Clone)]
pub enum LoweredNode {
    Exact(Exact),
    Plain(ValueId),
    NotNeeded,
}

/// What stays the same while one kernel is lowered, whatever is written into it.
pub struct Environment<'a> {
    pub program: &'a Program,
    pub analysis: &'a Analysis,
    pub kernels: &'a IndexVec<DefId, Option<Kernel>>,
    /// Values from outside that may need more bits than this are guarded.
    pub guard_bits: Option<u64>,
    pub sharing: Sharing,
}

pub struct Lowering<'a, 'b> {
    pub builder: &'b mut Builder,
    pub environment: &'b mut Environment<'a>,
    pub def: &'a Def,
    pub ranges: &'a IndexVec<NodeId, Range>,
    /// Where the def is being written into its caller.
    pub call: Option<&'b Call>,
    pub lowered: IndexVec<NodeId, LoweredNode>,
    /// Whether each node can be tested once, for the whole kernel.
    pub is_guardable: IndexVec<NodeId, bool>,
    pub guards: Vec<ValueId>,
    pub effects: Effects,
}

impl<'a, 'b> Lowering<'a, 'b> {
    /// Returns the result, in the def's declared type. `None` if the def has an error.
    pub fn run(
        builder: &'b mut Builder,
        environment: &'b mut Environment<'a>,
        id: DefId,
        call: Option<&'b Call>,
    ) -> Option<ValueId> {
        let root = environment.program.defs[id].root?;
        let mut lowering = Self::of_nodes(builder, environment, id, call, &[root])?;
        let def = lowering.def;
        let result = lowering.in_type(root, &def.result);
        let operands = [&[result], &*lowering.guards, &lowering.effects.within(None)].concat();
        if operands.len() == 1 {
            return Some(result);
        }
        Some(lowering.builder.declared(Operation::Sequence, operands, &def.result))
    }

    /// Lowers all that `roots` need, and every roll.
    pub fn of_nodes(
        builder: &'b mut Builder,
        environment: &'b mut Environment<'a>,
        id: DefId,
        call: Option<&'b Call>,
        roots: &[NodeId],
    ) -> Option<Self> {
        let def = &environment.program.defs[id];
        let ranges = environment.analysis.ranges(id)?;
        let effects = Effects::of(def);
        let (ranks, roots) =
            (effects.ranks(def), Vec::from_iter(effects.nodes().chain(roots.to_vec())));
        let is_guardable = match (environment.guard_bits, call) {
            (Some(_), None) => {
                let both = def.graph.varies_in_loop().into_iter().zip(&ranks);
                both.map(|(varies, &rank)| !varies && rank == 0).collect()
            }
            _ => IndexVec::new(),
        };
        let mut lowering = Self {
            builder,
            environment,
            def,
            ranges,
            call,
            lowered: index_vec![LoweredNode::NotNeeded; ranks.len()],
            is_guardable,
            guards: Vec::new(),
            effects,
        };
        let is_needed = def.graph.reachable(&roots, |id| lowering.known_value(id).is_some());
        let mut order = Vec::from_iter(ranks.indices().filter(|&id| is_needed[id]));
        order.sort_by_key(|&id| ranks[id]);
        for id in order {
            if lowering.builder.budget.is_spent() {
                return None;
            }
            if call.is_none() {
                lowering.builder.current_node = Some(id);
            }
            lowering.lowered[id] = lowering.with_effects(id, &def.graph[id]);
        }
        Some(lowering)
    }

    fn with_effects(&mut self, id: NodeId, node: &Node) -> LoweredNode {
        if !self.effects.includes(self.def, id) {
            return self.node(id, node);
        }
        if let Some((value, ty)) = self.on_roller(id, node).or_else(|| self.outside_value(node)) {
            self.effects.values.insert(id, value);
            return self.taken_in(id, value, &ty);
        }
        self.builder.turn_effects = self.effects.within(node.operands.first().copied());
        let total = self.node(id, node);
        self.effects.values.extend(self.builder.last_loop.map(|run| (id, run)));
        total
    }

    /// A counter keeps its variable even if it has one value, since its loop declares it. A roll is still made.
    fn known_value(&self, id: NodeId) -> Option<&'a Ratio> {
        self.ranges[id].exact()?.as_point().filter(|_| {
            !matches!(
                self.def.graph[id],
                Node { op: Op::Counter(_), .. } | Node { kind: Kind::Opaque, .. }
            ) && !self.effects.includes(self.def, id)
        })
    }

    fn exact(&mut self, node: NodeId) -> Exact {
        match &self.lowered[node] {
            LoweredNode::Exact(exact) => exact.clone(),
            _ => Exact::whole(self.builder.small(0)),
        }
    }

    /// A bool, a float, an opaque value or a whole number, as one value.
    pub fn plain(&mut self, node: NodeId) -> ValueId {
        match &self.lowered[node] {
            LoweredNode::Plain(value) => *value,
            LoweredNode::Exact(exact) => self.builder.integer(exact),
            LoweredNode::NotNeeded => self.builder.small(0),
        }
    }

    pub fn in_type(&mut self, node: NodeId, ty: &Type) -> ValueId {
        match (&self.lowered[node], ty.scalar()) {
            (LoweredNode::Exact(exact), Some(scalar)) => self.builder.stored(exact, scalar),
            _ => self.plain(node),
        }
    }

    /// While tunables are constants, a tunable column is copied into a rule as any other is.
    fn fixed_column(&mut self, node: &Node) -> Option<LoweredNode> {
        let Environment { program, analysis, .. } = *self.environment;
        let (Op::Foreign(id), &[_, row], true) =
            (&node.op, node.operands.as_slice(), analysis.fixes_tunables)
        else {
            return None;
        };
        let mut columns = program.enums.iter().flat_map(|known| known.tunable_columns());
        let (column, data) = columns.find(|(column, _)| column.access == *id)?;
        let values = data.copied(self.known_value(row))?;
        let repr = repr_of(&column.ty);
        Some(match values.as_slice() {
            [Value::Exact(only)] => LoweredNode::Exact(self.builder.exact_constant(only)),
            [Value::Bool(only)] => LoweredNode::Plain(self.builder.flag(*only)),
            [Value::Float(only)] => LoweredNode::Plain(self.builder.float(*only, repr)),
            _ if node.kind.is_exact() => {
                let position = Position::Index(self.plain(row));
                LoweredNode::Exact(self.builder.exact_lookup(&position, &values))
            }
            _ => {
                let row = self.plain(row);
                LoweredNode::Plain(self.builder.plain_table(row, &values, repr))
            }
        })
    }

    fn node(&mut self, id: NodeId, node: &Node) -> LoweredNode {
        if let Some(value) = self.known_value(id) {
            return match node.kind {
                Kind::Bool => LoweredNode::Plain(self.builder.flag(!value.is_zero())),
                _ => LoweredNode::Exact(self.builder.exact_constant(value)),
            };
        }
        if let Some(cells) = self.fixed_column(node) {
            return cells;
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
            return LoweredNode::Plain(self.inexact_node(node));
        }
        let value = self.exact_node(node);
        let knows_no_more =
            matches!(node.op, Op::Add | Op::Sub | Op::Mul | Op::Neg | Op::Counter(_))
                || matches!(node.op, Op::Min | Op::Max | Op::Select) && value.factors.is_empty();
        LoweredNode::Exact(match self.ranges[id].exact() {
            Some(known) if !knows_no_more => self.builder.refine(value, known),
            _ => value,
        })
    }

    fn inexact_node(&mut self, node: &Node) -> ValueId {
        let repr = if let Kind::Float(precision) = node.kind {
            Repr::Float(precision)
        } else {
            Repr::Bool
        };
        let has_exact_operands =
            node.operands.first().is_some_and(|&first| self.def.graph[first].kind.is_exact());
        match (&node.op, node.operands.as_slice(), node.kind) {
            (Op::Const(value), ..) => {
                self.builder.other(Operation::Constant(Constant::of(value)), &[], repr, repr)
            }
            (Op::Compare(relation), &[a, b], _) if has_exact_operands => {
                let (a, b) = (self.exact(a), self.exact(b));
                self.builder.exact_compare(&a, *relation, &b)
            }
            (Op::ToFloat, &[a], Kind::Float(precision)) if has_exact_operands => {
                let a = self.exact(a);
                self.builder.exact_to_float(&a, precision)
            }
            (Op::Fold(fold), &[counter, term], _) => {
                let (count, counter) = self.loop_of(counter);
                let term = self.plain(term);
                self.builder.plain_fold(*fold, count, counter, term)
            }
            (Op::Map(scalar), &[counter, item, array], _) => {
                let operands = [
                    self.plain(array),
                    self.plain(counter),
                    self.in_type(item, &Type::Scalar(*scalar)),
                ];
                self.builder.other(Operation::Map, &operands, Repr::Array, Repr::Array)
            }
            (op, operands, _) => {
                let operands =
                    operands.iter().map(|&operand| self.plain(operand)).collect::<Vec<_>>();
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
    pub fn loop_of(&mut self, counter: NodeId) -> (ValueId, ValueId) {
        (self.plain(self.def.graph[counter].operands[0]), self.plain(counter))
    }

    fn position(&mut self, index: NodeId) -> Position<'a> {
        let def = self.def;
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
        let whole = match (&node.op, node.operands.as_slice()) {
            (Op::Lookup(values), &[index]) => {
                let position = self.position(index);
                return self.builder.exact_lookup(&position, values);
            }
            (Op::Select, &[condition, a, b]) => {
                let condition = self.plain(condition);
                let a = self.exact(a);
                let b = self.exact(b);
                return self.builder.exact_select(condition, &a, &b);
            }
            (Op::Fold(fold), &[counter, term]) => {
                let (count, counter) = self.loop_of(counter);
                let term = self.exact(term);
                return match fold {
                    Fold::Sum => self.builder.exact_sum(count, counter, &term),
                    Fold::Product => self.builder.exact_product(count, counter, &term),
                    _ => self.builder.exact_choice(*fold, count, counter, &term),
                };
            }
            (Op::Pow, &[base, exponent]) => {
                let (base, mut exponent) = (self.exact(base), self.plain(exponent));
                if node.kind == Kind::Whole {
                    exponent =
                        self.builder.narrow(exponent, &Bounds::of_size(Bounds::too_wide(), false));
                }
                return self.builder.exact_pow(&base, exponent);
            }
            (Op::FloatToDecimal(rounding), &[float]) => {
                let float = self.plain(float);
                return self.millionths(
                    Operation::Helper(Helper::Millionths(*rounding)),
                    float,
                    repr_of(&Type::Scalar(Scalar::F64)),
                );
            }
            (Op::FloatToInt(int), &[float]) => {
                let float = self.plain(float);
                self.builder.declared(
                    Operation::Cast,
                    vec![float],
                    &Type::Scalar(Scalar::Int(*int)),
                )
            }
            (Op::Rank(keys), &[x]) => self.rank(x, keys),
            (Op::Isqrt, &[x]) => {
                let x = self.plain(x);
                self.builder.isqrt(x)
            }
            (Op::Iroot | Op::Ilog, &[x, by]) => {
                let (x, by) = (self.plain(x), self.plain(by));
                self.builder.root_or_log(
                    if node.op == Op::Iroot { Helper::Iroot } else { Helper::Ilog },
                    x,
                    by,
                )
            }
            (Op::Counter(_), count) => {
                let count = count.first().map(|&count| self.plain(count));
                self.builder.counter(count)
            }
            _ => return self.arithmetic(node),
        };
        Exact::whole(whole)
    }

    fn rank(&mut self, x: NodeId, keys: &[Value]) -> ValueId {
        let value = self.plain(x);
        if self.def.graph[x].kind.is_float() {
            return self.builder.float_rank(value, keys);
        }
        self.builder.int_lookup(
            &Position::Rank(value, keys),
            &(0..=keys.len() as i128).map(Int::Small).collect::<Vec<Int>>(),
        )
    }

    fn arithmetic(&mut self, node: &Node) -> Exact {
        let operands = node.operands.iter().map(|&operand| self.exact(operand)).collect::<Vec<_>>();
        let always = |relation| {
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
