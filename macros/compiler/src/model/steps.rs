//! The arithmetic of steps 2 to 6:
//! `(base + flat) × max(0, 1 + add_percent − sub_percent) × multiplier + post_flat`.

use super::graph::{Graph, Op};
use super::ids::NodeId;
use super::sets::Contribution;
use crate::number::Relation;
use crate::syntax::Step;

impl Graph {
    /// Whether the statement takes effect at least once.
    pub fn is_active(&mut self, contribution: &Contribution) -> NodeId {
        let Some(times) = contribution.times else { return contribution.holds };
        let zero = self.whole(0);
        let at_all = self.compare(times, Relation::Greater, zero);
        self.and(contribution.holds, at_all)
    }

    /// How many times the statement takes effect.
    pub fn times(&mut self, contribution: &Contribution) -> NodeId {
        let (zero, one) = (self.whole(0), self.whole(1));
        let times = contribution.times.map_or(one, |times| self.truncated(times));
        self.select(contribution.holds, times, zero)
    }

    /// How many times the statements with this label take effect.
    pub fn times_of(&mut self, contributions: &[Contribution], label: &str) -> NodeId {
        let zero = self.whole(0);
        let labelled =
            contributions.iter().filter(|each| each.label().is_some_and(|own| &**own == label));
        labelled.fold(zero, |total, each| {
            let times = self.times(each);
            self.binary(Op::Add, total, times)
        })
    }

    /// An amount, for all the times that its statement takes effect.
    pub fn repeated(
        &mut self,
        contribution: &Contribution,
        (step, amount): (Step, NodeId),
        float_powers: bool,
    ) -> NodeId {
        match contribution.times {
            None => amount,
            Some(times) if step == Step::Multiplier => {
                self.power(amount, times, float_powers && self.constant(times).is_none())
            }
            Some(times) => self.binary(Op::Mul, amount, times),
        }
    }

    /// One step's amounts together, in written order. `None` if it has none.
    pub fn step_total(
        &mut self,
        contributions: &[Contribution],
        step: Step,
        float_powers: bool,
    ) -> Option<NodeId> {
        let op = if step == Step::Multiplier { Op::Mul } else { Op::Add };
        // Only a later tier of a `first` can be closed.
        let always = self.flag(true);
        let mut total = None;
        for tiers in contributions.chunk_by(|_, next| next.is_open != always) {
            let amounts = tiers.iter().flat_map(|tier| tier.amounts_of(step));
            let is_exact = amounts.chain(total).all(|node| self[node].kind.is_exact());
            let compounds_floats = float_powers && tiers.iter().any(|tier| tier.times.is_some());
            let shares = match tiers.len() > 1 && is_exact && !compounds_floats {
                true => Vec::from_iter(self.chosen_tier(tiers, step, &op)),
                false => {
                    tiers.iter().flat_map(|tier| self.shares(tier, step, float_powers)).collect()
                }
            };
            total = total.into_iter().chain(shares).reduce(|a, b| self.binary(op.clone(), a, b));
        }
        total
    }

    /// What each of a statement's amounts gives to a step, whether or not the statement holds.
    fn shares(&mut self, statement: &Contribution, step: Step, float_powers: bool) -> Vec<NodeId> {
        let share = |amount| {
            let repeated = self.repeated(statement, (step, amount), float_powers);
            // An infinite float amount times zero is NaN, so no steps must be no amount.
            let counts = if self[amount].kind.is_float() {
                self.is_active(statement)
            } else {
                statement.holds
            };
            let nothing = self.whole((step == Step::Multiplier).into());
            self.select(counts, repeated, nothing)
        };
        statement.amounts_of(step).map(share).collect()
    }

    /// What the one tier that applies gives. Combining all the tiers would give the same, but would
    /// need as many bits as if they could all apply. Floats must be combined, to round as documented.
    fn chosen_tier(&mut self, tiers: &[Contribution], step: Step, op: &Op) -> Option<NodeId> {
        tiers.iter().rev().fold(None, |later, tier| {
            let repeated = |amount| self.repeated(tier, (step, amount), false);
            let amounts = Vec::from_iter(tier.amounts_of(step).map(repeated));
            let Some(own) = amounts.into_iter().reduce(|a, b| self.binary(op.clone(), a, b)) else {
                return later;
            };
            let applies = self.is_active(tier);
            let nothing = self.whole((*op == Op::Mul).into());
            Some(self.select(applies, own, later.unwrap_or(nothing)))
        })
    }

    /// The running value after each step.
    pub fn run_steps(
        &mut self,
        base: NodeId,
        contributions: &[Contribution],
        float_powers: bool,
    ) -> [NodeId; 5] {
        let [flat, added, removed, multiplier, post_flat] =
            Step::ALL.map(|step| self.step_total(contributions, step, float_powers));
        let (zero, one) = (self.whole(0), self.whole(1));
        let raised = added.map(|added| self.binary(Op::Add, one, added));
        let lowered = removed.map(|removed| self.binary(Op::Sub, raised.unwrap_or(one), removed));
        let [raised, net] = [raised, lowered.or(raised)]
            .map(|factor| factor.map(|factor| self.binary(Op::Max, factor, zero)));
        let mut then = |value, op, total: Option<NodeId>| {
            total.map_or(value, |total| self.binary(op, value, total))
        };
        let after_flat = then(base, Op::Add, flat);
        let after_percents = then(after_flat, Op::Mul, net);
        let multiplied = then(after_percents, Op::Mul, multiplier);
        [
            after_flat,
            then(after_flat, Op::Mul, raised),
            after_percents,
            multiplied,
            then(multiplied, Op::Add, post_flat),
        ]
    }
}
