//! What rules and sheets say about themselves.
//!
//! The compiler writes each description as one string, which costs a build far less than nested
//! constants would. Control characters divide it into sections, records and fields.

use core::fmt;

use crate::{Sheet, Value};

const SECTION: char = '\u{1d}';
const RECORD: char = '\u{1e}';
const FIELD: char = '\u{1f}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Record(&'static str);

impl Record {
    pub fn field(self, position: usize) -> &'static str {
        self.0.split(FIELD).nth(position).unwrap_or_default()
    }

    pub fn optional(self, position: usize) -> Option<&'static str> {
        Some(self.field(position)).filter(|field| !field.is_empty())
    }
}

fn records(text: &'static str, section: usize) -> impl Iterator<Item = Record> + Clone {
    text.split(SECTION).nth(section).unwrap_or_default().split_terminator(RECORD).map(Record)
}

fn header(text: &'static str) -> Record {
    records(text, 0).next().unwrap_or(Record(""))
}

/// A rule, a progression, a stat or a breakpoint set: `damage::INFO`.
///
/// ```
/// statblock::stat! {
///     /// Armour has diminishing returns.
///     fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
/// }
///
/// assert_eq!(mitigated::INFO.docs(), "Armour has diminishing returns.");
/// assert_eq!(mitigated::INFO.inputs().last().unwrap().range(), Some("0.."));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RuleInfo(pub(crate) &'static str);

impl RuleInfo {
    /// Its name.
    #[must_use]
    pub fn name(self) -> &'static str {
        header(self.0).field(0)
    }

    /// Its doc comment.
    #[must_use]
    pub fn docs(self) -> &'static str {
        header(self.0).field(1)
    }

    /// The type of its result, such as `i32`. Empty for a breakpoint set.
    #[must_use]
    pub fn type_name(self) -> &'static str {
        header(self.0).field(2)
    }

    /// Its formula, or its statements with one on each line. A very long one is abridged.
    #[must_use]
    pub fn formula(self) -> &'static str {
        header(self.0).field(3)
    }

    /// Its parameters, after any `&self`.
    pub fn inputs(self) -> impl Iterator<Item = InputInfo> + Clone {
        records(self.0, 1).map(InputInfo)
    }

    /// The fields, groups, stats, rules and sets that it names. A member of a parameter is written
    /// like `target.armor`.
    pub fn dependencies(self) -> impl Iterator<Item = &'static str> + Clone {
        records(self.0, 2).map(|record| record.field(0))
    }

    /// Its thresholds and steps, with those of the sets that it applies.
    pub fn breakpoints(self) -> impl Iterator<Item = BreakpointInfo> + Clone {
        records(self.0, 3).map(BreakpointInfo)
    }

    /// The lines of its explanations.
    pub(crate) fn script(self) -> impl Iterator<Item = Record> + Clone {
        records(self.0, 4)
    }
}

/// A parameter, a field, a group or a tunable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InputInfo(Record);

impl InputInfo {
    /// Its name.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.0.field(0)
    }

    /// Its doc comment.
    #[must_use]
    pub fn docs(self) -> &'static str {
        self.0.field(1)
    }

    /// Its type, as written.
    #[must_use]
    pub fn type_name(self) -> &'static str {
        self.0.field(2)
    }

    /// Its range, as written.
    #[must_use]
    pub fn range(self) -> Option<&'static str> {
        self.0.optional(3)
    }

    /// The least value that its lower bound can have, if it has one and that is known.
    #[must_use]
    pub fn min(self) -> Option<Value> {
        self.0.field(4).parse().ok()
    }

    /// The greatest value that its upper bound can have, if it has one and that is known.
    #[must_use]
    pub fn max(self) -> Option<Value> {
        self.0.field(5).parse().ok()
    }

    /// The names that its range reads, as for [`RuleInfo::dependencies`].
    pub fn dependencies(self) -> impl Iterator<Item = &'static str> + Clone {
        self.0.field(6).split_whitespace()
    }
}

/// A statement that has a label or a condition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BreakpointInfo(Record);

impl BreakpointInfo {
    /// Its label.
    #[must_use]
    pub fn label(self) -> Option<&'static str> {
        self.0.optional(0)
    }

    /// Such as `when level >= 20` or `every 5 of strength`.
    #[must_use]
    pub fn condition(self) -> &'static str {
        self.0.field(1)
    }

    /// Such as `multiplier 2.2, post_flat 200`.
    #[must_use]
    pub fn effects(self) -> &'static str {
        self.0.field(2)
    }
}

/// A sheet: [`Sheet::INFO`](crate::Sheet::INFO).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SheetInfo {
    pub(crate) text: &'static str,
    pub(crate) stats: &'static [&'static str],
}

impl SheetInfo {
    /// Its name.
    #[must_use]
    pub fn name(self) -> &'static str {
        header(self.text).field(0)
    }

    /// Its doc comment.
    #[must_use]
    pub fn docs(self) -> &'static str {
        header(self.text).field(1)
    }

    /// All its fields.
    pub fn fields(self) -> impl Iterator<Item = InputInfo> + Clone {
        records(self.text, 1).map(InputInfo)
    }

    /// The groups that it declares with `group`.
    pub fn groups(self) -> impl Iterator<Item = InputInfo> + Clone {
        records(self.text, 2).map(InputInfo)
    }

    /// All its stats, private ones too.
    pub fn stats(self) -> impl ExactSizeIterator<Item = RuleInfo> + Clone {
        self.stats.iter().map(|text| RuleInfo(text))
    }
}

macro_rules! debug {
    ($($info:ident: $($part:ident)+;)*) => {$(
        impl fmt::Debug for $info {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($info))
                    $(.field(stringify!($part), &self.$part()))+
                    .finish_non_exhaustive()
            }
        }
    )*};
}

debug! {
    RuleInfo: name formula;
    InputInfo: name type_name range;
    BreakpointInfo: label condition effects;
    SheetInfo: name;
}

#[doc(hidden)]
pub const fn rule_info(text: &'static str) -> RuleInfo {
    RuleInfo(text)
}

#[doc(hidden)]
pub const fn sheet_info(text: &'static str, stats: &'static [&'static str]) -> SheetInfo {
    SheetInfo { text, stats }
}

#[doc(hidden)]
pub const fn stat_info<S: Sheet>(position: usize) -> RuleInfo {
    RuleInfo(if position < S::INFO.stats.len() { S::INFO.stats[position] } else { "" })
}

#[cfg(feature = "tuning")]
pub(crate) const fn input_info(text: &'static str) -> InputInfo {
    InputInfo(Record(text))
}
