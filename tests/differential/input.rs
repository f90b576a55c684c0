//! Fields and parameters, and how their values are laid out in cells.

use std::rc::Rc;

use crate::tree::Formula;
use crate::types::{Cell, Enum, Type};
use crate::value::Value;

/// The longest array, `Vec` or slice.
pub const MOST_ITEMS: usize = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    One,
    Array(usize),
    Per(&'static Enum),
    Vec,
    Slice,
}

impl Shape {
    /// How many items it has, if the compiler can know.
    pub fn length(self) -> Option<usize> {
        match self {
            Self::One => Some(1),
            Self::Array(length) => Some(length),
            Self::Per(keys) => Some(keys.variants.len()),
            Self::Vec | Self::Slice => None,
        }
    }
}

/// A field, a parameter or a column's heading.
#[derive(Default)]
pub struct Input {
    pub name: &'static str,
    pub ty: Type,
    pub shape: Shape,
    /// Whether each item is an `Option`.
    pub is_optional: bool,
    /// The fields of a stored sheet, or the parts of a modifier.
    pub parts: Vec<Rc<Input>>,
    pub low: Option<Formula>,
    pub high: Option<Formula>,
    pub is_field: bool,
    /// A field's default: none, one for all its items, or one for each.
    pub default: Vec<Formula>,
    /// Its first cell among the fields, or among the parameters.
    pub at: usize,
}

/// One cell of an input, and the ends of its declared range.
#[derive(Clone, Copy)]
pub struct Slot {
    pub ty: Type,
    pub range: (Cell, Cell),
}

impl Input {
    pub fn is_plain(&self) -> bool {
        self.shape == Shape::One && !self.is_optional
    }

    pub fn is_borrowed_sheet(&self) -> bool {
        [Type::Item, Type::Hero].contains(&self.ty) && self.shape == Shape::One && !self.is_field
    }

    /// Whether a game can turn it back into cells. Different cells can make the same dice or store.
    pub fn is_written(&self) -> bool {
        ![Type::Dice, Type::Store].contains(&self.ty)
    }

    pub fn is_pool(&self) -> bool {
        self.high.as_ref().is_some_and(|high| high.literal().is_none())
    }

    pub fn has_range(&self) -> bool {
        self.low.is_some() || self.high.is_some()
    }

    pub fn literal_bounds(&self) -> [Option<&Value>; 2] {
        [&self.low, &self.high].map(|bound| bound.as_ref()?.literal())
    }

    pub fn excludes_zero(&self) -> bool {
        let [low, high] = self.literal_bounds().map(|end| end.map(Value::to_f64));
        low.is_some_and(|low| low > 0.0) || high.is_some_and(|high| high < 0.0)
    }

    fn item_width(&self) -> usize {
        usize::from(self.is_optional) + width(&self.parts).max(1)
    }

    pub fn width(&self) -> usize {
        let item = self.item_width();
        self.shape.length().map_or(1 + MOST_ITEMS * item, |length| length * item)
    }

    /// A `Vec` or a slice starts with its length, and an `Option` with whether it holds a value.
    pub fn slots(&self) -> Vec<Slot> {
        let unranged = |ty: Type| Slot { ty, range: ty.ends() };
        let mut item = Vec::from_iter(self.is_optional.then(|| unranged(Type::Bool)));
        if self.parts.is_empty() {
            let [low, high] = self.literal_bounds().map(|end| Some(self.ty.cell(end?, None)));
            let (least, most) = self.ty.ends();
            item.push(Slot { ty: self.ty, range: (low.unwrap_or(least), high.unwrap_or(most)) });
        }
        item.extend(self.parts.iter().flat_map(|part| part.slots()));
        match self.shape.length() {
            Some(length) => item.repeat(length),
            None => {
                [vec![unranged(Type::Choice(MOST_ITEMS + 1))], item.repeat(MOST_ITEMS)].concat()
            }
        }
    }

    /// The value that starts at the first cell, with `held` applied to each number in it.
    pub fn decode(&self, cells: &[Cell], mut held: impl FnMut(Value) -> Value) -> Value {
        let mut item = |cells: &[Cell]| match cells.split_at(self.is_optional.into()) {
            ([0], _) => Value::Absent,
            (_, cells) if self.parts.is_empty() => held(self.ty.value(cells[0])),
            (_, cells) => Value::Sheet(cells.into()),
        };
        let (length, cells) = match self.shape.length() {
            Some(length) => (length, cells),
            None => (cells[0] as usize, &cells[1..]),
        };
        match self.shape {
            Shape::One => item(&cells[..self.item_width()]),
            _ => Value::List(cells.chunks(self.item_width()).take(length).map(item).collect()),
        }
    }

    /// An argument, converted to this parameter's type.
    pub fn encode(&self, value: &Value) -> Vec<Cell> {
        let items = value.items();
        let mut cells =
            Vec::from_iter(self.shape.length().is_none().then_some(items.len() as Cell));
        for item in items {
            cells.extend(self.is_optional.then(|| Cell::from(!item.is_absent())));
            match item {
                Value::Absent => cells.extend(vec![0; self.item_width() - 1]),
                Value::Sheet(fields) => cells.extend(fields.iter()),
                _ => cells.push(self.ty.cell(item, None)),
            }
        }
        cells.resize(self.width(), 0);
        cells
    }

    pub fn rust_type(&self) -> String {
        let item = self.ty.spelled(self.is_optional);
        match self.shape {
            _ if self.ty == Type::Store => item,
            Shape::One if self.is_borrowed_sheet() => format!("&{item}"),
            Shape::One => item,
            Shape::Array(length) => format!("[{item}; {length}]"),
            Shape::Per(keys) => format!("Per<{}, {item}>", keys.name),
            Shape::Vec => format!("Vec<{item}>"),
            Shape::Slice => format!("&[{item}]"),
        }
    }
}

pub fn width(inputs: &[Rc<Input>]) -> usize {
    inputs.iter().map(|input| input.width()).sum()
}
