//! The work that compiling one block may take. Only text that a game loads has a limit on it.

use std::cell::Cell;
use std::rc::Rc;

/// What adding one node or one instruction costs, in steps of about one small operation.
pub const STEPS_PER_NODE: u64 = 16;

/// What a node that is not a repeat costs besides. It is what bounds memory, at about 1 KiB a node.
pub const STEPS_PER_NEW_NODE: u64 = 96;

/// The steps that are left, shared by every stage. The default has no limit.
///
/// Once it is spent each stage stops as it would after an error, so whatever they give is void.
#[derive(Clone, Default)]
pub struct Budget(Option<Rc<Cell<Option<u64>>>>);

impl Budget {
    pub fn of(steps: u64) -> Self {
        Self(Some(Rc::new(Cell::new(Some(steps)))))
    }

    pub fn spend(&self, steps: u64) {
        if let Some(left) = &self.0 {
            left.set(left.get().and_then(|left| left.checked_sub(steps)));
        }
    }

    /// Spends a step for each of so many things that are looked through.
    pub fn search(&self, count: usize) {
        self.spend(count as u64);
    }

    /// Spends about what finding the nearest of so many names takes.
    pub fn suggest(&self, names: usize) {
        self.spend(32 * names as u64);
    }

    /// Spends about what arithmetic on numbers of this size takes.
    pub fn compute(&self, bits: u64) {
        self.spend(steps_for_bits(bits));
    }

    pub fn is_limited(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_spent(&self) -> bool {
        self.0.as_ref().is_some_and(|left| left.get().is_none())
    }
}

pub fn steps_for_bits(bits: u64) -> u64 {
    let words = bits / 64;
    if words < 2 { 1 } else { 30 + 2 * words + words * words / 64 }
}
