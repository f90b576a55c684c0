use crate::math::number::NoNumber;
use crate::modifiers::fold::Total;
use crate::modifiers::group::{Group, Groups};
use crate::modifiers::spec::Spec;

/// The groups of a sheet that has no store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoGroup {}

impl Group for NoGroup {
    const ALL: &'static [Self] = &[];
}

impl Groups for NoGroup {
    type Number = NoNumber;
    type Totals = [Total<Self::Number>; 0];
    const SPECS: &'static [Spec] = &[];

    fn slot(&self) -> usize {
        match *self {}
    }
}

crate::__text_traits!(NoGroup, ModifierError, write_group, parse_group);
