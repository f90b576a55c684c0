/// Whether a [`Line`](crate::Line) counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It counts, or its condition holds.
    Applies,
    /// An input was outside its range, and was read as the nearest bound.
    Held,
    /// Its condition does not hold.
    Unmet,
    /// A stronger modifier, a later statement or an earlier tier counts in its place.
    Beaten,
    /// A modifier is switched off.
    Off,
}

impl Status {
    /// Returns its name in serialised explanations, which never changes.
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
