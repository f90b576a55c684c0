//! What a module declares beside its rules: tables, tunables, the files of rules, and modifier groups.

use std::rc::Rc;

use fastrand::Rng;

use crate::input::Input;
use crate::tree::{Formula, Rule};
use crate::types::{Cell, Enum, Type};
use crate::value::Kind;

/// Where the variants of an enum are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Rust,
    Enum,
    Inline,
    Csv,
    Json,
}

pub struct Column {
    pub table: &'static Enum,
    pub heading: Input,
    pub default: Option<Cell>,
    pub is_tunable: bool,
    /// The items in each row, of which `None` has none.
    pub rows: Vec<Vec<Cell>>,
}

pub struct Tunable {
    pub name: String,
    pub block: usize,
    /// Its type and its range.
    pub declared: Rc<Input>,
    pub value: Formula,
}

/// The body of a rule that is a file.
pub struct File {
    /// The keys of each row, and its value unless that cell is empty.
    pub rows: Vec<(Vec<Cell>, Option<Cell>)>,
    pub is_wide: bool,
    pub missing: Option<Formula>,
    pub empty: Option<Cell>,
}

/// A group, or one step of a `modifiable` stat.
#[derive(Default)]
pub struct Group {
    pub name: String,
    pub step: Option<&'static str>,
    pub keys: Option<&'static Enum>,
    pub ty: Type,
    pub fold: &'static str,
    /// The rule that weighs each rank.
    pub weight: Option<Rc<Rule>>,
    /// The number after `from`.
    pub start: Option<Cell>,
    pub low: Option<Formula>,
    pub high: Option<Formula>,
    /// Its place among the sheet's groups.
    pub index: usize,
}

/// Every store holds this many modifiers. The cells of each are its target, its key, its amount and
/// its bonus type. The key after the last is every key, a plain group ignores the key, and type 0
/// is untyped.
pub const MODIFIERS: usize = 12;

/// The group that each target stands for. The last group is an `override`, which hides the other
/// steps and so is rare, and the last target is no group at all.
pub const TARGETS: [usize; 20] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 5, 6, 6, 7, 8];

impl Group {
    /// An amount is its cell less the first of these, over the second.
    pub fn scale(&self) -> (Cell, Cell) {
        let unit = if self.ty.kind() == Kind::Whole { 1 } else { 100 };
        (if self.fold == "product" { 0 } else { 100 }, unit)
    }
}

/// Case, spaces, hyphens and underscores must not matter in a key or a heading.
pub fn loosely(rng: &mut Rng, name: &str) -> String {
    let gap = rng.choice([" ", "-", "_"]).unwrap();
    let words = name.char_indices().map(|(at, letter)| match letter {
        '_' => gap.into(),
        'A'..='Z' if at > 0 => format!("{gap}{letter}"),
        _ => letter.to_string(),
    });
    let words: String = words.collect();
    rng.choice([words.to_lowercase(), words.to_uppercase(), words]).unwrap()
}

pub fn columns_of<'a>(columns: &'a [Rc<Column>], table: &Enum) -> Vec<&'a Column> {
    columns.iter().map(Rc::as_ref).filter(|column| column.table == table).collect()
}
