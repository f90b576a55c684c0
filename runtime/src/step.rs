use core::fmt;

/// A step of the pipeline
/// `(base + flat) × max(0, 1 + add_percent − sub_percent) × multiplier + post_flat`.
///
/// ```
/// use statblock::Step;
///
/// assert_eq!(Step::AddPercent.name(), "add_percent");
/// assert!(Step::Flat < Step::Multiplier);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Step {
    /// Amounts that are added to the base.
    Flat,
    /// Percentages that add up. 0.15 is 15%.
    AddPercent,
    /// Percentages that are taken off. 0.15 is 15%.
    SubPercent,
    /// Factors that compound.
    Multiplier,
    /// Amounts that are added after the multipliers.
    PostFlat,
    /// An amount that replaces the result. Of several, the greatest counts.
    Override,
}

impl Step {
    /// Every step, in order.
    pub const ALL: &'static [Self] = &[
        Self::Flat,
        Self::AddPercent,
        Self::SubPercent,
        Self::Multiplier,
        Self::PostFlat,
        Self::Override,
    ];

    /// Returns the step's keyword in a pipeline, such as `add_percent`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::AddPercent => "add_percent",
            Self::SubPercent => "sub_percent",
            Self::Multiplier => "multiplier",
            Self::PostFlat => "post_flat",
            Self::Override => "override",
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
