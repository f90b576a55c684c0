//! What a game lends to the text that it loads.

use std::fmt;
use std::sync::Arc;

use statblock::__private::lent::{Lend, Lent};
use statblock_compiler::loose;
use statblock_compiler::model::BackEnd;
use statblock_compiler::syntax::Dialect;

use crate::error::Error;
use crate::function::{Inputs, Output};
use crate::limits::Limits;
use crate::rules::Rules;
use crate::signature::Signature;

/// A rule, a progression, a breakpoint set, a constant, a tunable, an enum, a table or a sheet, named as
/// a type. The macros implement it.
pub trait Item: Lend {}

impl<T: Lend> Item for T {}

/// The compiled items that loaded text may use, and how that text is read.
///
/// Text reaches nothing else of the game, and no file.
///
/// ```
/// use statblock_formula::Library;
///
/// statblock::stat! {
///     const CAP: i32 = 75;
///     fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
/// }
///
/// let library = Library::new().lend::<mitigated>().lend::<CAP>();
/// let rules = library.rules("fn smite(armor: i32) -> i32 = min(mitigated(90, armor), CAP);")?;
/// assert_eq!(rules.get("smite").unwrap().call(&[50.into()])?, 60);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Library {
    pub(crate) items: Arc<Vec<&'static Lent>>,
    pub(crate) limits: Limits,
    pub(crate) dialect: Dialect,
    pub(crate) back_end: BackEnd,
}

impl Library {
    /// Returns one that lends nothing.
    pub fn new() -> Self {
        let (items, limits, dialect) = Default::default();
        Self { items, limits, dialect, back_end: BackEnd::Interpreter }
    }

    /// Lends an item under its own name, along with the enums and sheets that it takes, gives or holds.
    pub fn lend<T: Item>(mut self) -> Self {
        self.add(T::lent());
        self
    }

    /// Sets the limits on each text.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Reads every text as `#[exact_division]` would: `/` keeps the fraction of two whole numbers.
    pub fn exact_division(mut self) -> Self {
        self.dialect.exact_division = true;
        self
    }

    /// Reads every text as `#[strict]` would: it is warned of what a spreadsheet computes differently.
    pub fn strict(mut self) -> Self {
        self.dialect.strict = true;
        self
    }

    /// Declares the inputs of a kind of formula, each as a name with any range: `"rank in 1..=10"`.
    ///
    /// The first may be a sheet named `self`, whose fields and stats are then read by their bare names.
    ///
    /// # Errors
    ///
    /// Fails for a name or a range that a rule could not have.
    pub fn signature<I: Inputs, O: Output>(
        &self,
        inputs: I::Names<'_>,
    ) -> Result<Signature<I, O>, Error> {
        Signature::checked(self, inputs.as_ref())
    }

    /// Loads free rules, breakpoint sets, enums, tables and constants.
    ///
    /// # Errors
    ///
    /// Fails if any of them has a mistake, or if the text is past a limit.
    pub fn rules(&self, text: &str) -> Result<Rules, Error> {
        Rules::load(self, None, text)
    }

    pub(crate) fn add(&mut self, item: &'static Lent) {
        let mut pending = vec![item];
        while let Some(item) = pending.pop() {
            if self.items.iter().all(|known| known.id != item.id) {
                Arc::make_mut(&mut self.items).push(item);
                pending.extend(item.mentions.iter().map(|mentioned| mentioned()));
            }
        }
    }

    /// The items whose names are in the text, however loosely, and the types that those mention.
    pub(crate) fn named_in(&self, text: &str) -> Vec<&'static Lent> {
        let text = loose(text);
        let mut named = Self::new();
        self.items
            .iter()
            .filter(|item| text.contains(&loose(item.name)))
            .for_each(|item| named.add(item));
        Arc::unwrap_or_clone(named.items)
    }

    /// A name that two items have.
    pub(crate) fn clash(&self) -> Option<&'static str> {
        let mut seen = std::collections::HashSet::new();
        self.items.iter().map(|item| item.name).find(|name| !seen.insert(*name))
    }
}

impl Default for Library {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.items.iter().map(|item| item.name));
        f.debug_struct("Library")
            .field("items", &names)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
