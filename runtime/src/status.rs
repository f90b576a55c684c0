/// The status of a [`Line`](crate::Line), which says whether it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The line counts, or its condition holds.
    Applies,
    /// An input was outside its range, and was clamped to the nearest bound.
    Held,
    /// The line's condition does not hold.
    Unmet,
    /// A stronger modifier, a later statement or an earlier tier counts in its place.
    Beaten,
    /// A modifier is switched off.
    Off,
}

impl Status {
    /// Returns the status's name in serialised explanations, which never changes.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Applies => "applies",
            Self::Held => "held",
            Self::Unmet => "unmet",
            Self::Beaten => "beaten",
            Self::Off => "off",
        }
    }
}
