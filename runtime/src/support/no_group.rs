use crate::math::number::NoNumber;
use crate::modifiers::fold::Cached;
use crate::modifiers::group::{Group, Groups};
use crate::modifiers::limits::Arena;
use crate::modifiers::rows::Slot;
use crate::modifiers::spec::Schema;

/// The groups of a sheet that has no store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoGroup {}

impl Group for NoGroup {
    const ALL: &'static [Self] = &[];
}

impl Groups for NoGroup {
    type Number = NoNumber;
    type Id = Self;
    type Totals = [Cached<Self::Number>; 0];
    type Slots = [Slot; 0];
    type Arena<const N: usize> = Arena<N>;
    const SCHEMA: &'static Schema = &Schema::EMPTY;

    fn slot(&self) -> usize {
        match *self {}
    }
}

crate::__text_traits!(NoGroup, ModifierError, write_group, parse_group);
