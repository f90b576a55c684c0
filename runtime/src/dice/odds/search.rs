//! The paths through one rule that are yet to be tried, joined where they come to the same state.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::chances::Sum;

/// One outcome in one table.
#[derive(Clone, Copy)]
pub struct Choice {
    pub table: usize,
    pub position: usize,
}

/// A roll whose outcomes are yet to be tried.
pub struct Branch {
    /// The last link of one way to reach it.
    link: Option<usize>,
    pub table: usize,
    pub chance: Sum,
}

/// The branches that runs come to after passing the same number of sites.
#[derive(Default)]
pub struct Layer {
    pub branches: Vec<Branch>,
    by_state: BTreeMap<Vec<i128>, usize>,
}

#[derive(Default)]
pub struct Search {
    pub layers: BTreeMap<u64, Layer>,
    /// Each choice that leads to a branch, with the link before it.
    links: Vec<(Option<usize>, Choice)>,
    /// The table of each call, by its site and arguments.
    pub calls: BTreeMap<Vec<i128>, usize>,
    /// The choices that the current run makes, the link before the last of them, and their chance.
    pub path: Vec<Choice>,
    link: Option<usize>,
    pub chance: f64,
    /// How many draws and sites the run has passed.
    pub draws: usize,
    pub sites: u64,
    /// The site and the values of the state just after the path, or nothing if the rule did not give one.
    pub state: Vec<i128>,
    pub arguments: usize,
}

impl Search {
    pub fn new() -> Self {
        Self { chance: 1.0, ..Self::default() }
    }

    /// Adds the run's chance to the branch for its state, if there is one already, and returns its table.
    pub fn join_branch(&mut self) -> Option<usize> {
        let layer = self.layers.get_mut(&self.sites)?;
        let branch = layer.branches.get_mut(*layer.by_state.get(&self.state)?)?;
        branch.chance.add(self.chance);
        Some(branch.table)
    }

    pub fn add_branch(&mut self, table: usize) {
        let link = self.path.last().map(|&choice| {
            self.links.push((self.link, choice));
            self.links.len() - 1
        });
        let (layer, mut chance) = (self.layers.entry(self.sites).or_default(), Sum::default());
        // The first roll can only be reached in one way.
        if link.is_some() && !self.state.is_empty() {
            layer.by_state.insert(self.state.clone(), layer.branches.len());
        }
        chance.add(self.chance);
        layer.branches.push(Branch { link, table, chance });
    }

    pub fn lead_to(&mut self, branch: &Branch) {
        let links = core::iter::successors(branch.link, |&link| self.links[link].0);
        self.path.clear();
        self.path.push(Choice { table: branch.table, position: 0 });
        self.path.extend(links.map(|link| self.links[link].1));
        self.path.reverse();
        self.link = branch.link;
    }
}
