//! The labelled breakpoints of a set.

use core::fmt;

/// The number of times that each label holds.
#[derive(Clone, Copy)]
pub struct Times<const N: usize>(pub [u32; N]);

impl<const N: usize> Times<N> {
    #[inline]
    pub fn of(self, labels: &[&str], label: &str) -> u32 {
        labels.iter().zip(self.0).find(|(name, _)| **name == label).map_or(0, |(_, times)| times)
    }

    #[inline]
    pub fn labelled(
        self,
        labels: &'static [&'static str],
    ) -> impl Iterator<Item = (&'static str, u32)> {
        labels.iter().copied().zip(self.0)
    }

    /// Returns the labels that hold more times here than in `other`.
    #[inline]
    pub fn above(
        self,
        other: Self,
        labels: &'static [&'static str],
    ) -> impl Iterator<Item = &'static str> + Clone {
        labels
            .iter()
            .zip(self.0.into_iter().zip(other.0))
            .filter_map(|(label, (here, there))| (here > there).then_some(*label))
    }

    pub fn debug(self, set: &str, labels: &[&str], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(set);
        for (label, times) in labels.iter().zip(self.0) {
            fields.field(label, &times);
        }
        fields.finish_non_exhaustive()
    }
}
