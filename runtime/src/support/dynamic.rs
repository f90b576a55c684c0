//! Calls rules with values that are only known at run time, for the workbench.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use super::lent::{GetLent, Lend, LentSheet};
use crate::explain::explanation::Explanation;
use crate::key::{Key, KeyTable};
use crate::reflect::RuleInfo;
pub use crate::tuning::storage::{is_as_last_seen, stored_tunables};
use crate::value::Value;
use crate::{Odds, OddsError, Roller};

/// The type of a parameter, without any `&`, or of its items.
pub type Slot = (TypeId, Shape, Form);

/// What each value of an input is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Form {
    /// The name of a type such as `i32` or `Decimal`.
    pub scalar: &'static str,
    pub keys: Option<&'static KeyTable>,
    pub is_optional: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Plain,
    Array(usize),
    Per(&'static KeyTable),
    /// An enum or a sheet.
    Object,
    Roller,
}

pub trait Arguments {
    /// Returns an argument that is a number or a bool, or such an item of an array.
    fn value(&self, position: usize, index: usize) -> Value;

    /// Returns an argument that is an enum or a sheet.
    fn object(&self, position: usize) -> Option<&dyn Any>;

    /// Returns the roller for one explanation.
    fn roller(&self) -> Box<dyn Roller>;
}

/// Each possible result with its chance, from the least up.
pub type Outcomes = Result<Vec<(Value, f64)>, OddsError>;

pub fn outcomes<T: Copy + PartialOrd + 'static>(
    odds: Result<Odds<T>, OddsError>,
    value: fn(T) -> Value,
) -> Outcomes {
    Ok(odds?.iter().map(|(result, chance)| (value(result), chance)).collect())
}

pub type Visit<'a> = &'a mut dyn FnMut(&Explanation<'_>);

pub type FindOdds = fn(&dyn Arguments) -> Option<Outcomes>;

/// A rule, or a stat with its sheet as the first parameter.
#[derive(Clone, Copy)]
pub struct Callable {
    pub info: RuleInfo,
    pub parameters: &'static [Slot],
    pub result: Form,
    /// The function that explains a call. It returns `None` if an argument is missing or of another
    /// type.
    pub explain: fn(&dyn Arguments, Visit<'_>) -> Option<()>,
    /// For a rule that rolls, the function that works out the odds of a call. It fails as `explain` does.
    pub odds: Option<FindOdds>,
}

/// A free rule or a progression.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a rule or a progression")]
pub trait DynamicRule: Lend {
    const CALLABLE: Callable;
    const IS_PROGRESSION: bool;
}

#[diagnostic::on_unimplemented(message = "`{Self}` is not a sheet")]
pub trait DynamicSheet: Lend + LentSheet {
    const STATS: &'static [Callable];
    /// The form of each field.
    const FORMS: &'static [Form];
    /// What its block declares and imports, which a designer's formula may use.
    const NEIGHBOURS: &'static [GetLent];

    /// Returns a field whose type is a plain name, such as an enum.
    fn object(&mut self, name: &str) -> Option<&mut dyn Any>;
}

#[diagnostic::on_unimplemented(message = "`{Self}` is not a table or an enum of a block")]
pub trait DynamicTable: Lend + Key {
    /// Its formula columns and the rules of its `impl`s, each with the row as its first parameter.
    const RULES: &'static [Callable];

    /// Returns the text of each of the row's cells of data.
    fn cells(self) -> RowText;
}

/// Writes a cell with any number of items.
pub fn cell_text<T, Shown: ToString>(
    items: impl IntoIterator<Item = T>,
    show: fn(T) -> Shown,
) -> String {
    Vec::from_iter(items.into_iter().map(|item| show(item).to_string())).join("; ")
}

pub type RowText = Vec<String>;

pub trait Array {
    const LENGTH: usize;
}

impl<T, const N: usize> Array for [T; N] {
    const LENGTH: usize = N;
}

pub fn array_of<T, const N: usize>(item: impl Fn(usize) -> Option<T>) -> Option<[T; N]> {
    let items: Vec<T> = (0..N).map(item).collect::<Option<_>>()?;
    items.try_into().ok()
}
