//! The enums whose variants the compiler knows. A table is one whose variants carry columns.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::dice::DiceValue;
use super::ids::{DefId, ForeignId};
use super::symbols::{Callable, Names};
use super::types::{MILLION, RustType, Scalar, Type};
use crate::files::{TableFile, plain};
use crate::limits::COPIED_ROWS;
use crate::number::{Precision, Range, Ratio, Value};
use crate::syntax::EnumItemId;

/// Tells an imported item from any other: its block, and its name there.
pub type Origin = (u64, Rc<str>);

pub struct Enum {
    pub rust: RustType,
    pub declaration: Option<EnumItemId>,
    pub origin: Option<Origin>,
    /// There is always at least one.
    pub rows: Vec<Row>,
    pub default: Option<usize>,
    pub(crate) file: Option<Rc<TableFile>>,
    pub columns: Vec<Column>,
    /// Its formula columns and the rules of its `impl`s.
    pub rules: Vec<DefId>,
    /// Whether its rows could not be read. A name that is not among them is then no second mistake.
    pub is_broken: bool,
    pub(crate) members: Names<EnumMember>,
    index: OnceCell<Index>,
}

#[derive(Clone)]
pub struct Row {
    /// The name of its variant in Rust.
    pub name: Rc<str>,
    pub key: Rc<str>,
    pub aliases: Vec<Rc<str>>,
    pub id: Option<i64>,
}

#[derive(Clone)]
pub(crate) enum EnumMember {
    Column(usize),
    Rule(Rc<Callable>),
    /// Its declaration has an error.
    Error,
}

pub struct Column {
    pub name: Rc<str>,
    pub ty: Type,
    /// Reads it, and has the range of its data.
    pub access: ForeignId,
    /// For a list of numbers, the range of its items. For dice, that of their totals.
    pub items: Option<Range>,
    /// For a list, the most items that a cell has.
    pub longest: usize,
    /// An imported column has none.
    pub data: Option<Data>,
}

pub struct Data {
    /// Its position among the columns of the table's declaration.
    pub position: usize,
    /// What each value is, or `None` for text and dice.
    pub scalar: Option<Scalar>,
    pub is_dice: bool,
    pub arity: Arity,
    pub cells: Vec<Datum>,
    pub tunable: Option<TunableCells>,
}

/// What the cells of a tunable column may become.
pub struct TunableCells {
    /// The least and greatest values.
    pub ends: [Value; 2],
    /// The range as written.
    pub range: Option<String>,
    /// What an empty cell stands for, if it may be empty.
    pub empty: Option<Datum>,
}

/// How many values a cell has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    List,
}

/// A cell as it is stored, which is far quicker to handle in bulk than a [`Value`].
#[derive(Clone)]
pub enum Datum {
    Absent,
    /// An integer, the millionths of a `Decimal`, a bool or the position of a variant.
    Count(i128),
    Float(f64),
    Text(Rc<str>),
    Dice(DiceValue),
    List(Vec<Datum>),
}

impl Data {
    /// The cell of one row, or else every cell if the column is short enough to copy into a rule.
    pub(crate) fn copied(&self, row: Option<&Ratio>) -> Option<Vec<Value>> {
        let scalar = self.scalar.filter(|_| self.arity == Arity::One)?;
        let cells = match row {
            Some(row) => std::slice::from_ref(self.cells.get(row.numerator().to_usize()?)?),
            None => self.cells.get(..).filter(|cells| cells.len() <= COPIED_ROWS)?,
        };
        cells.iter().map(|cell| cell.value(scalar)).collect()
    }
}

impl Datum {
    pub fn of(value: &Value, scalar: Scalar) -> Self {
        match value {
            Value::Bool(flag) => Self::Count((*flag).into()),
            Value::Float(float) => Self::Float(*float),
            Value::Exact(exact) => {
                let count = if scalar == Scalar::Decimal {
                    super::millionths(exact)
                } else {
                    exact.numerator().clone()
                };
                Self::Count(count.to_i128().unwrap_or_default())
            }
        }
    }

    pub fn value(&self, scalar: Scalar) -> Option<Value> {
        Some(match (self, scalar) {
            (Self::Count(flag), Scalar::Bool) => Value::Bool(*flag != 0),
            (Self::Count(count), Scalar::Decimal) => Value::Exact(&Ratio::whole(*count) / &MILLION),
            (Self::Count(whole), _) => Value::Exact(Ratio::whole(*whole)),
            (Self::Float(float), _) => Value::Float(*float),
            _ => return None,
        })
    }

    /// The integer that is stored for a number, a bool or a variant.
    pub fn count(&self, scalar: Scalar) -> Option<i128> {
        match (self, scalar) {
            (&Self::Count(count), _) => Some(count),
            (&Self::Float(float), Scalar::Float(Precision::Single)) => {
                Some((float as f32).to_bits().into())
            }
            (&Self::Float(float), _) => Some(float.to_bits().into()),
            _ => None,
        }
    }

    /// Appends the bytes that stand for it in a fingerprint. Text changes no result, so it has none.
    pub(crate) fn write_to(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Absent => bytes.push(0),
            Self::Count(count) => {
                bytes.push(1);
                bytes.extend_from_slice(&(*count as u64).to_le_bytes());
            }
            Self::Float(float) => Self::Count(float.to_bits().into()).write_to(bytes),
            Self::Text(_) => {}
            Self::Dice(dice) => bytes.extend_from_slice(format!("\u{3}{dice};").as_bytes()),
            Self::List(items) => {
                items.iter().for_each(|item| item.write_to(bytes));
                bytes.push(2);
            }
        }
    }
}

#[derive(Default)]
struct Index {
    names: HashMap<Rc<str>, usize>,
    keys: HashMap<Rc<str>, usize>,
    /// `None` where several rows are spelled alike.
    alike: HashMap<String, Option<usize>>,
    ids: HashMap<i64, usize>,
}

impl Enum {
    pub fn new(rust: RustType, rows: Vec<Row>) -> Self {
        let (declaration, origin, default, columns, rules, members, index) = Default::default();
        Self {
            rust,
            declaration,
            origin,
            rows,
            default,
            file: None,
            columns,
            rules,
            is_broken: false,
            members,
            index,
        }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            for (position, row) in self.rows.iter().enumerate() {
                index.names.insert(row.name.clone(), position);
                index.ids.extend(row.id.map(|id| (id, position)));
                for key in row.aliases.iter().chain([&row.key]) {
                    index.keys.insert(key.clone(), position);
                    let known = index.alike.entry(plain(key)).or_insert(Some(position));
                    *known = known.filter(|&known| known == position);
                }
            }
            index
        })
    }

    /// The variant with exactly this name in Rust.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.index().names.get(name).copied()
    }

    /// The row that a designer means by this text: an id if the table has them, or else a key.
    pub fn find(&self, text: &str) -> Option<usize> {
        let Index { keys, alike, ids, .. } = self.index();
        match text.parse() {
            Ok(id) if !ids.is_empty() => ids.get(&id).copied(),
            _ => keys
                .get(text)
                .copied()
                .or_else(|| *alike.get(&plain(text))?)
                .or_else(|| self.named(text)),
        }
    }

    /// Its own tunable columns, in the order that they are declared.
    pub fn tunable_columns(&self) -> impl Iterator<Item = (&Column, &Data)> {
        let own = self.columns.iter().filter_map(|column| Some((column, column.data.as_ref()?)));
        own.filter(|(_, data)| data.tunable.is_some())
    }

    pub fn has_ids(&self) -> bool {
        !self.index().ids.is_empty()
    }
}
