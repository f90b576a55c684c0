/// The status of a [`Line`](crate::Line), which says whether it counts.
///
/// ```
/// use statblock::Status;
///
/// statblock::stat! { fn health(level: i32 in 1..=60) -> i32 = level * 15; }
///
/// let explanation = health::explain(99);
/// let level = explanation.lines().find(|line| line.key() == "level").unwrap();
/// assert_eq!((level.status(), level.value()), (Status::Held, Some(60.into())));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The line counts, or its condition holds.
    Applies,
    /// An input was outside its range, and was clamped to the nearest bound.
    Held,
    /// The line's condition does not hold, or a modifier scales to nothing.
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
