//! One formula, with the text that it came from.

use std::fmt;
use std::str::FromStr;

use statblock::__private::Recording;
use statblock::{BatchError, Explanation, Sheet};

use crate::error::{Error, Message};
use crate::function::{Function, Inputs, Output};
use crate::library::Library;
use crate::signature::Signature;

/// A formula, or a pipeline in braces, that takes [`Inputs`] and gives an [`Output`].
///
/// One over a single sheet is parsed from its text, and reads the sheet's fields and stats by name.
/// Any other comes from a [`Signature`]. It is cheap to clone, and it prints as its text.
///
/// ```
/// use statblock_formula::Formula;
///
/// statblock::stat! { pub struct Hero { pub strength: i32, pub level: i32 in 1..=60 } }
///
/// let hero = Hero { strength: 10, level: 20 };
/// let bonus: Formula<Hero, i32> = "Strength * 1.5 + Level * 2".parse()?;
/// assert_eq!(bonus.eval(&hero), 55);
///
/// let price: Formula<Hero, i32> = "{ base 100; when level >= 20 => add_percent 15%; }".parse()?;
/// assert_eq!(price.eval(&hero), 115);
/// # Ok::<(), statblock_formula::Error>(())
/// ```
pub struct Formula<I, O> {
    function: Function<I, O>,
}

impl<I: Inputs, O: Output> Formula<I, O> {
    pub(crate) fn new(function: Function<I, O>) -> Self {
        Self { function }
    }

    /// Computes it. This never fails, panics or allocates.
    #[inline]
    pub fn eval<'a>(&'a self, inputs: I::Given<'a>) -> O {
        self.function.eval(inputs)
    }

    /// Explains what [`eval`](Self::eval) gives. This allocates, and the first time it compiles the text again.
    pub fn explain<'a>(
        &'a self,
        inputs: I::Given<'a>,
    ) -> Explanation<'a, impl Recording + Clone + use<'a, I, O>> {
        self.function.explain(inputs)
    }

    /// Computes it for each row of the slices, which is several times as fast as calling it for each.
    ///
    /// # Errors
    ///
    /// Fails, and writes nothing, if the slices differ in length.
    pub fn batch(&self, columns: I::Columns<'_>, out: &mut [O]) -> Result<(), BatchError> {
        self.function.batch(columns, out)
    }
}

impl<I, O> Formula<I, O> {
    /// Returns its text, as it was given.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.function.module.source.text
    }

    /// Returns what the compiler would warn of.
    #[must_use]
    pub fn warnings(&self) -> &[Message] {
        &self.function.module.warnings
    }
}

impl<S: Sheet + Inputs, O: Output> FromStr for Formula<S, O> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Signature::new(&Library::new(), &["self"])?.parse(text)
    }
}

impl<I, O> Clone for Formula<I, O> {
    fn clone(&self) -> Self {
        Self { function: self.function.clone() }
    }
}

/// Two are equal if their texts are.
impl<I, O> PartialEq for Formula<I, O> {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl<I, O> Eq for Formula<I, O> {}

impl<I, O> fmt::Display for Formula<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

impl<I, O> fmt::Debug for Formula<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Formula").field(&self.text()).finish()
    }
}
