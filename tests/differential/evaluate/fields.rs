//! The defaults of fields, and their check: docs/sheets.md.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Frame, Stored};
use crate::data::TARGETS;
use crate::input::Input;
use crate::types::{Cell, Type};
use crate::value::{Kind, Value};

/// The cells of a sheet's default. Each generated default reads only earlier fields.
pub fn defaults(fields: &[Rc<Input>]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for field in fields {
        let default = Frame::new(&Stored::new(&cells), &[]).default_of(field);
        cells.extend(field.encode(&default));
    }
    cells
}

impl Frame<'_> {
    pub fn default_of(&mut self, field: &Input) -> Value {
        let mut item = |index: usize| match field.ty {
            _ if !field.default.is_empty() => {
                self.value(&field.default[index % field.default.len()])
            }
            _ if field.is_optional => Value::Absent,
            Type::Item => Value::Sheet(defaults(&field.parts).into()),
            Type::Store => Value::Sheet([TARGETS.len() as Cell - 1, 0, 0, 0].into()),
            Type::Enum(keys) => Value::whole(keys.default_variant()),
            _ => {
                let [low, high] = field.literal_bounds().map(Option::<&Value>::cloned);
                Value::whole(0).held(low, high)
            }
        };
        Value::List((0..field.shape.length().unwrap_or(0)).map(&mut item).collect())
    }

    /// Whether each number in the field is finite and inside its range. Where bounds cross or lie
    /// beyond its type, the only number inside is the one that rules read.
    pub fn admits(&mut self, field: &Input) -> bool {
        let (stored, read) = (self.stored(field), self.read(field));
        stored.items().iter().zip(read.items()).all(|(stored, read)| {
            stored.kind() == Kind::Opaque
                || stored.to_f64().is_finite() && stored.compare(read) == Some(Ordering::Equal)
        })
    }
}
