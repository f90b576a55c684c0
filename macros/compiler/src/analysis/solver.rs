//! Decides whether conditions can hold together. Where it cannot tell, it says that they can.

use index_vec::IndexVec;

use super::ranges::narrowed;
use crate::model::{Graph, Kind, NodeId, Op, Program};
use crate::number::{Interval, Range, Ratio, Relation, Value};

pub const MOST_STEPS: usize = 2000;
const MOST_SPLITS: usize = 200;

/// A condition, and whether it is to be true.
pub type Goal = (NodeId, bool);

/// What a comparison constrains.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Value(NodeId),
    Difference(NodeId, NodeId),
    /// The first as a fraction of the second, as in `health <= 25%`.
    Share(NodeId, NodeId),
}

#[derive(Clone, Default)]
struct State<'a> {
    /// Each with whether it may still be NaN.
    subjects: Vec<(Subject, Interval, bool)>,
    flags: Vec<Goal>,
    variants: Vec<(NodeId, &'a str, bool)>,
}

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub program: &'a Program,
    pub graph: &'a Graph,
    /// `None` to leave declared ranges aside, and find only contradictions.
    pub ranges: Option<&'a IndexVec<NodeId, Range>>,
    /// Whether to assume that the maximum of a pool is positive. That suits advice, but proves nothing.
    pub trusts_maximums: bool,
    /// The steps after which it gives up on one question. The innermost conditions are looked at first.
    pub most_steps: usize,
}

impl<'a> Solver<'a> {
    pub fn can_hold(&self, goals: &[Goal]) -> bool {
        self.solve(goals.to_vec(), State::default(), &mut 0, 0)
    }

    /// Whether `node` can have a value in `values` where `context` holds.
    pub fn can_be_in(&self, node: NodeId, values: &Interval, path_condition: NodeId) -> bool {
        let mut state = State::default();
        self.constrain(
            &mut state,
            Subject::Value(self.graph.unassumed(node)),
            Relation::Equal,
            values,
            false,
        ) && self.solve(vec![(path_condition, true)], state, &mut 0, 0)
    }

    fn solve(
        &self,
        mut goals: Vec<Goal>,
        mut state: State<'a>,
        steps: &mut usize,
        splits: usize,
    ) -> bool {
        // Choices wait until all else is known, which usually settles them.
        let mut choices = Vec::new();
        while let Some((node, holds)) = goals.pop() {
            *steps += 1;
            self.program.budget.search(4 + state.flags.len() / 8);
            if *steps > self.most_steps || self.program.budget.is_spent() {
                return true;
            }
            let known = self.ranges.map_or(self.graph.truth(node), |ranges| ranges[node].truth());
            let seen = state.flags.iter().find(|(flag, _)| *flag == node).map(|(_, holds)| *holds);
            if known.or(seen).is_some_and(|truth| truth != holds) {
                return false;
            }
            if seen.is_some() {
                continue;
            }
            state.flags.push((node, holds));
            match (&self.graph[node].op, self.graph[node].operands.as_slice()) {
                (Op::Not, &[inner]) => goals.push((inner, !holds)),
                (Op::Select, &[condition, a, b]) if self.graph.truth(b) == Some(!holds) => {
                    goals.extend([(condition, true), (a, holds)])
                }
                (Op::Select, &[condition, a, b]) if self.graph.truth(a) == Some(!holds) => {
                    goals.extend([(condition, false), (b, holds)])
                }
                (Op::Select, _) => choices.push((node, holds)),
                (&Op::Compare(relation), &[a, b])
                    if !self.comparison(&mut state, a, relation, b, holds) =>
                {
                    return false;
                }
                _ => {}
            }
        }
        let Some((node, holds)) = choices.pop().filter(|_| splits < MOST_SPLITS) else {
            return true;
        };
        state.flags.retain(|flag| !choices.contains(flag));
        let operands = &self.graph[node].operands;
        [(true, operands[1]), (false, operands[2])].into_iter().any(|(taken, value)| {
            let goals = choices
                .iter()
                .copied()
                .chain([(operands[0], taken), (value, holds)])
                .collect::<Vec<_>>();
            self.solve(goals, state.clone(), steps, splits + 1)
        })
    }

    fn constant(&self, node: NodeId) -> Option<Ratio> {
        match self.graph.constant(node)? {
            Value::Exact(exact) => Some(exact.clone()),
            Value::Float(float) => Ratio::from_float(*float),
            Value::Bool(_) => None,
        }
    }

    /// `node` as a constant multiple of another value.
    fn share(&self, node: NodeId) -> Option<(Ratio, NodeId)> {
        match (&self.graph[node].op, self.graph[node].operands.as_slice()) {
            (Op::Mul, &[share, cap]) if self.trusts_maximums => {
                let share = self.graph.exact_constant(share).filter(|share| !share.is_whole())?;
                Some((share.clone(), self.graph.unassumed(cap)))
            }
            _ => None,
        }
    }

    fn comparison(
        &self,
        state: &mut State<'a>,
        a: NodeId,
        relation: Relation,
        b: NodeId,
        holds: bool,
    ) -> bool {
        let (a, b) = (self.graph.unassumed(a), self.graph.unassumed(b));
        let on_nan = relation.holds(None) == holds;
        let relation = if holds { relation } else { relation.negated() };
        if let Op::Foreign(foreign) = self.graph[a].op
            && let Some(variant) = self.program.foreigns[foreign].tested_variant()
            && self.constant(b) == Some(Ratio::ZERO)
            && matches!(relation, Relation::Equal | Relation::Unequal)
        {
            return state.test_variant(
                self.graph[a].operands[1],
                variant,
                relation == Relation::Equal,
            );
        }
        let (subject, relation, bound) = match (self.constant(a), self.constant(b)) {
            (_, Some(bound)) => (Subject::Value(a), relation, bound),
            (Some(bound), _) => (Subject::Value(b), relation.mirrored(), bound),
            _ if let Some((share, cap)) = self.share(b) => {
                (Subject::Share(a, cap), relation, share)
            }
            _ if let Some((share, cap)) = self.share(a) => {
                (Subject::Share(b, cap), relation.mirrored(), share)
            }
            _ if a <= b => (Subject::Difference(a, b), relation, Ratio::ZERO),
            _ => (Subject::Difference(b, a), relation.mirrored(), Ratio::ZERO),
        };
        self.constrain(state, subject, relation, &Interval::point(bound), on_nan)
    }

    /// Returns whether the subject has any value left.
    fn constrain(
        &self,
        state: &mut State<'a>,
        subject: Subject,
        relation: Relation,
        bound: &Interval,
        on_nan: bool,
    ) -> bool {
        let known = state.subjects.iter().position(|(known, ..)| *known == subject);
        let position = known.unwrap_or_else(|| {
            let (values, may_be_nan) = self.start(subject);
            state.subjects.push((subject, values, may_be_nan));
            state.subjects.len() - 1
        });
        let is_whole =
            matches!(subject, Subject::Value(node) if self.graph[node].kind == Kind::Whole);
        let (_, values, may_be_nan) = &mut state.subjects[position];
        if !values.is_empty() {
            *values = narrowed(values, relation, bound, is_whole);
        }
        *may_be_nan &= on_nan;
        *may_be_nan || !values.is_empty()
    }

    fn start(&self, subject: Subject) -> (Interval, bool) {
        match (subject, self.ranges) {
            (Subject::Value(node), Some(ranges)) => match &ranges[node] {
                Range::Exact(values) => (values.clone(), false),
                Range::Float(values) if values.lo.is_finite() && values.hi.is_finite() => {
                    (values.to_exact(), values.nan)
                }
                _ => (Interval::ALL, true),
            },
            (Subject::Difference(a, b), _) if a == b => {
                (Interval::point(Ratio::ZERO), self.graph[a].kind.is_float())
            }
            (Subject::Value(node) | Subject::Difference(node, _) | Subject::Share(node, _), _) => {
                (Interval::ALL, self.graph[node].kind.is_float())
            }
        }
    }
}

impl<'a> State<'a> {
    fn test_variant(&mut self, subject: NodeId, variant: &'a str, is_it: bool) -> bool {
        let clashes = |&(other_subject, other, is_other)| {
            other_subject == subject
                && if other == variant { is_other != is_it } else { is_other && is_it }
        };
        let is_possible = !self.variants.iter().any(clashes);
        self.variants.push((subject, variant, is_it));
        is_possible
    }
}
