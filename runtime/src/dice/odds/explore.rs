//! Runs a rule for each way that its rolls can go.
//!
//! A run replays the outcomes that lead to some roll, tries one outcome of that roll, and stops counting at
//! the next. There the rule says what it still needs of its earlier rolls, and all the ways of reaching the same
//! [`State`] go on as one. So rolls that are added are convolved, whatever else the rule does. A roll of many dice is one
//! step with odds of its own, and so are a call of another rule and a `sum`.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::any::Any;
use core::{fmt, mem};

use super::chances::{Budget, both, convolve, merge};
use super::search::{Layer, Search};
use crate::dice::roll::Roll;
use crate::dice::roller::{Roller, State, sum};

/// What a run costs beside its rolls, and what keeping one more branch does.
const STEPS_FOR_A_RUN: u64 = 10;
const STEPS_FOR_A_BRANCH: u64 = 60;
const STEPS_FOR_A_CALL: u64 = 100;

/// Each result in order with its chance, or `None` if the budget ran out.
pub type Found<T> = Option<Vec<(T, f64)>>;

/// The [`Roller`] that [`Odds::of`](crate::Odds::of) lends, which tries every outcome in turn.
pub struct EveryRoll {
    tables: Vec<Table>,
    rolls: BTreeMap<Roll, usize>,
    budget: Budget,
    /// The exploration of the innermost rule.
    search: Search,
    /// How many rules are being explored, the caller's own code included.
    depth: usize,
    noise: u64,
}

/// The possible outcomes of one roll or call.
enum Table {
    Dice(Vec<(i64, f64)>),
    /// The results in a `Vec` of their type, and their chances.
    Results(Box<dyn Any>, Vec<f64>),
}

impl Table {
    fn chance(&self, position: usize) -> Option<f64> {
        match self {
            Self::Dice(outcomes) => outcomes.get(position).map(|(_, chance)| *chance),
            Self::Results(_, chances) => chances.get(position).copied(),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Dice(outcomes) => outcomes.len(),
            Self::Results(_, chances) => chances.len(),
        }
    }
}

impl EveryRoll {
    pub(super) fn new() -> Self {
        let (tables, rolls, depth, noise) = Default::default();
        Self { tables, rolls, budget: Budget::FULL, search: Search::new(), depth, noise }
    }

    /// The same as `explore`, for a `call` that only returns what one rule does. That rule's table is the answer.
    pub(super) fn explore_rule<T: Copy + 'static>(
        mut self,
        call: impl FnOnce(&mut Self) -> T,
    ) -> Found<T> {
        self.depth = 1;
        let certain = call(&mut self);
        self.budget.spend(0)?;
        let Some(Table::Results(results, chances)) = self.tables.pop() else {
            return Some(alloc::vec![(certain, 1.0)]);
        };
        Some(results.downcast::<Vec<T>>().ok()?.into_iter().zip(chances).collect())
    }

    /// Returns each result of `body` in order, with its chance, unless the budget runs out.
    pub(super) fn explore<T: Copy + PartialOrd + 'static>(
        &mut self,
        body: &mut dyn FnMut(&mut Self) -> T,
    ) -> Found<T> {
        let outer = mem::replace(&mut self.search, Search::new());
        self.depth += 1;
        let (mut results, mut merged) = (Vec::new(), 0);
        self.try_all(&mut |roller| {
            let value = body(roller);
            if roller.search.draws <= roller.search.path.len() {
                results.push((value, roller.search.chance));
            }
            if results.len() > 2 * merged + 4096 {
                merge(&mut results);
                merged = results.len();
            }
        });
        (self.search, self.depth) = (outer, self.depth - 1);
        self.budget.spend(STEPS_FOR_A_CALL)?;
        merge(&mut results);
        Some(results)
    }

    fn try_all(&mut self, run: &mut dyn FnMut(&mut Self)) -> Option<()> {
        run(self);
        while let Some((sites, Layer { branches, .. })) = self.search.layers.pop_first() {
            // Paying ahead makes a hopeless search fail at once.
            let runs = branches.iter().map(|branch| self.tables[branch.table].len() as u64);
            self.budget.spend(runs.sum::<u64>().saturating_mul(STEPS_FOR_A_RUN + sites))?;
            for branch in branches {
                self.search.lead_to(&branch);
                let mut position = 0;
                while let Some(chance) = self.tables[branch.table].chance(position) {
                    let search = &mut self.search;
                    search.path.last_mut()?.position = position;
                    (search.chance, search.draws, search.sites) =
                        (both(branch.chance.total(), chance), 0, 0);
                    search.state.clear();
                    run(self);
                    self.budget.spend(
                        self.search.sites.saturating_sub(sites) + self.search.draws as u64,
                    )?;
                    position += 1;
                }
            }
        }
        Some(())
    }

    /// Returns the outcome to replay. Just past the path it notes a branch, whose outcomes are in `table`.
    #[inline]
    fn draw(&mut self, table: impl FnOnce(&mut Self) -> Option<usize>) -> Option<(&Table, usize)> {
        let draws = self.search.draws;
        self.search.draws += 1;
        if let Some(choice) = self.search.path.get(draws) {
            return Some((&self.tables[choice.table], choice.position));
        }
        if draws > self.search.path.len() {
            return None;
        }
        if let Some(table) = self.search.join_branch() {
            return Some((&self.tables[table], 0));
        }
        self.budget.spend(STEPS_FOR_A_BRANCH + self.search.state.len() as u64)?;
        let table = table(self)?;
        self.search.add_branch(table);
        Some((&self.tables[table], 0))
    }

    fn add_table(&mut self, table: Table) -> usize {
        self.tables.push(table);
        self.tables.len() - 1
    }

    fn table_of_roll(&mut self, roll: Roll) -> Option<usize> {
        if let Some(&known) = self.rolls.get(&roll) {
            return Some(known);
        }
        let spread = roll.odds(&mut self.budget)?;
        let mut outcomes = Vec::with_capacity(spread.chances.len());
        outcomes
            .extend(spread.possible().map(|(above, chance)| (spread.first + above as i64, chance)));
        let table = self.add_table(Table::Dice(outcomes));
        self.rolls.insert(roll, table);
        Some(table)
    }

    fn table_of_call<T: Copy + PartialOrd + 'static>(
        &mut self,
        odds: &mut dyn FnMut(&mut Self) -> Found<T>,
    ) -> Option<usize> {
        let call = self.search.state.get(..=self.search.arguments).map(<[_]>::to_vec);
        if let Some(&known) = call.as_ref().and_then(|call| self.search.calls.get(call)) {
            return Some(known);
        }
        let (results, chances): (Vec<T>, _) = odds(self)?.into_iter().unzip();
        let table = self.add_table(Table::Results(Box::new(results), chances));
        self.search.calls.extend(call.map(|call| (call, table)));
        Some(table)
    }

    /// Returns the result to replay of a part that has odds of its own.
    #[inline]
    fn replayed<T: Copy + PartialOrd + 'static>(
        &mut self,
        mut odds: impl FnMut(&mut Self) -> Found<T>,
    ) -> Option<T> {
        let (Table::Results(results, _), position) =
            self.draw(|roller| roller.table_of_call(&mut odds))?
        else {
            return None;
        };
        results.downcast_ref::<Vec<T>>()?.get(position).copied()
    }

    /// Runs such a part where it no longer counts. Its sites are not the caller's, though passing them is still work.
    #[inline]
    fn passed<T>(&mut self, part: impl FnOnce(&mut Self) -> T) -> T {
        let sites = self.search.sites;
        let result = part(self);
        self.budget.spend(mem::replace(&mut self.search.sites, sites) - sites);
        result
    }

    /// Returns a roller for the rest of a run, which no longer counts. Its faces vary, in case the caller's
    /// own code rolls until it gets some result.
    fn idle(&mut self) -> impl Roller {
        crate::Uniform::new(|| {
            self.noise =
                self.noise.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
            self.noise
        })
    }
}

impl Roller for EveryRoll {
    fn roll(&mut self, sides: u32) -> u32 {
        self.__dice(Roll { sides: sides.max(1), ..Roll::PLAIN }) as u32
    }

    #[inline]
    fn __reach(&mut self, site: u32, state: Option<State<'_>>) {
        let search = &mut self.search;
        search.sites += 1;
        if search.draws == search.path.len() {
            search.state.clear();
            if let Some(State { values, arguments }) = state {
                search.state.push(site.into());
                search.state.extend_from_slice(values);
                search.arguments = arguments;
            }
        }
    }

    #[inline]
    fn __dice(&mut self, roll: Roll) -> i64 {
        let is_in_rule = self.depth > 1;
        match self.draw(|roller| roller.table_of_roll(roll)) {
            Some((Table::Dice(outcomes), position)) => outcomes[position].0,
            // A rule ends whatever it rolls, so any total will do.
            _ if is_in_rule => {
                roll.score(roll.at_least.max(roll.reroll + 1).into()) * i64::from(roll.kept())
            }
            _ => self.idle().__dice(roll),
        }
    }

    fn __pick(&mut self, count: u32, weight: &mut dyn FnMut(u32) -> u32) -> u32 {
        let table = |roller: &mut Self| {
            roller.budget.spend(16 * u64::from(count))?;
            let weights = (0..count).map(|position| (position.into(), f64::from(weight(position))));
            let mut outcomes = weights.filter(|(_, weight)| *weight > 0.0).collect::<Vec<_>>();
            let total: f64 = outcomes.iter().map(|(_, weight)| weight).sum();
            outcomes.iter_mut().for_each(|(_, weight)| *weight /= total);
            (total > 0.0).then(|| roller.add_table(Table::Dice(outcomes)))
        };
        match self.draw(table) {
            Some((Table::Dice(outcomes), position)) => outcomes[position].0 as u32,
            _ => self.idle().__pick(count, weight),
        }
    }

    #[inline]
    fn __rule<T: Copy + PartialOrd + 'static>(
        &mut self,
        mut body: impl FnMut(&mut Self) -> T,
    ) -> T {
        self.replayed(|roller| roller.explore(&mut body)).unwrap_or_else(|| self.passed(body))
    }

    #[inline]
    fn __sum(&mut self, count: u64, mut term: impl FnMut(&mut Self, u64) -> i64) -> i64 {
        let odds = |roller: &mut Self| {
            (0..count).try_fold(alloc::vec![(0, 1.0)], |totals, turn| {
                let terms = roller.explore(&mut |roller| term(roller, turn))?;
                convolve(&totals, &terms, &mut roller.budget)
            })
        };
        self.replayed(odds).unwrap_or_else(|| self.passed(|roller| sum(roller, count, term)))
    }
}

impl fmt::Debug for EveryRoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EveryRoll").finish_non_exhaustive()
    }
}
