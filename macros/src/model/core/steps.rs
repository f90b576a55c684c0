//! The arithmetic of steps 2 to 6:
//! `(base + flat) × max(0, 1 + add_percent − sub_percent) × multiplier + post_flat`.

use super::graph::{Graph, NodeId, Op};
use crate::model::Contribution;
use crate::number::Relation;
use crate::syntax::Step;

impl Graph {
    /// Whether the statement takes effect at least once.
    pub fn is_active(&mut self, contribution: &Contribution) -> NodeId {
        let Some(times) = contribution.times else { return contribution.holds };
        let zero: NodeId = self.whole(0);
        let at_all: NodeId = self.compare(times, Relation::Greater, zero);
        self.and(contribution.holds, at_all)
    }

    /// How many times the statements with this label take effect.
    pub fn times_of(&mut self, contributions: &[Contribution], label: &str) -> NodeId {
        let (zero, one): (NodeId, NodeId) = (self.whole(0), self.whole(1));
        contributions.iter().filter(|each| each.label.as_deref() == Some(label)).fold(
            zero,
            |total, each| {
                let times: NodeId = self.select(each.holds, each.times.unwrap_or(one), zero);
                self.binary(Op::Add, total, times)
            },
        )
    }

    /// One step's amounts together, in written order. `None` if it has none.
    pub fn step_total(
        &mut self,
        contributions: &[Contribution],
        step: Step,
        float_powers: bool,
    ) -> Option<NodeId> {
        let compounds: bool = step == Step::Multiplier;
        let mut total: Option<NodeId> = None;
        for contribution in contributions {
            for &(_, amount) in contribution.amounts.iter().filter(|(of, _)| *of == step) {
                let repeated: NodeId = match contribution.times {
                    None => amount,
                    Some(times) if compounds => {
                        self.power(amount, times, float_powers && self.constant(times).is_none())
                    }
                    Some(times) => self.binary(Op::Mul, amount, times),
                };
                // An infinite float amount times zero is NaN, so no steps must be no amount.
                let counts: NodeId = if self[amount].kind.is_float() {
                    self.is_active(contribution)
                } else {
                    contribution.holds
                };
                let nothing: NodeId = self.whole(compounds.into());
                let share: NodeId = self.select(counts, repeated, nothing);
                let op: Op = if compounds { Op::Mul } else { Op::Add };
                total = Some(total.map_or(share, |total| self.binary(op, total, share)));
            }
        }
        total
    }

    pub fn run_steps(
        &mut self,
        base: NodeId,
        contributions: &[Contribution],
        float_powers: bool,
    ) -> NodeId {
        let [flat, added, removed, multiplier, post_flat]: [Option<NodeId>; 5] =
            Step::ALL.map(|step| self.step_total(contributions, step, float_powers));
        let percent: Option<NodeId> = added.or(removed).map(|_| {
            let (zero, one): (NodeId, NodeId) = (self.whole(0), self.whole(1));
            let raised: NodeId = added.map_or(one, |added| self.binary(Op::Add, one, added));
            let lowered: NodeId =
                removed.map_or(raised, |removed| self.binary(Op::Sub, raised, removed));
            self.binary(Op::Max, lowered, zero)
        });
        [(Op::Add, flat), (Op::Mul, percent), (Op::Mul, multiplier), (Op::Add, post_flat)]
            .into_iter()
            .fold(base, |value, (op, total)| {
                total.map_or(value, |total| self.binary(op, value, total))
            })
    }
}
