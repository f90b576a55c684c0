//! Why a rule gave its value.
//!
//! The compiler gives each rule a *script* of lines, and a second function that records the values
//! which the script refers to. Lines are put together from the two as they are read.

mod line;
#[doc(hidden)]
pub(crate) mod record;
mod script;
#[cfg(feature = "serde")]
mod serde;
mod table;

use core::marker::PhantomData;

pub use line::{Line, LineKind, Status};
pub use record::Recording;

use crate::{RuleInfo, Value};

/// A breakdown of one call, from `damage::explain(…)` or [`Sheet::explain`](crate::Sheet::explain).
///
/// It prints as a table, and never allocates. Its size depends on the rule, so a function takes it
/// as `&Explanation`.
///
/// ```
/// use statblock::{Explanation, LineKind};
///
/// statblock::stat! {
///     fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
/// }
///
/// fn formula(explanation: &Explanation) -> Option<String> {
///     let line = explanation.lines().find(|line| line.kind() == LineKind::Formula)?;
///     Some(format!("{} = {}", line.text(), explanation.value()))
/// }
///
/// assert_eq!(formula(&mitigated::explain(90, 50)).unwrap(), "90 * ratio(100, 100 + 50) = 60");
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Explanation<'a, R: ?Sized = dyn Recording + 'a> {
    info: RuleInfo,
    value: Value,
    stores: PhantomData<&'a ()>,
    recording: R,
}

impl<R: Recording + ?Sized> Explanation<'_, R> {
    /// What the plain call gives.
    #[must_use]
    pub fn value(&self) -> Value {
        self.value
    }

    /// The rule that it explains.
    #[must_use]
    pub fn info(&self) -> RuleInfo {
        self.info
    }

    /// The breakdown, in the order in which it prints.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        script::lines(self.info, self.value, self.recording.cells(), self.recording.sources())
    }
}
