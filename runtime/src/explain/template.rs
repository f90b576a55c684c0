//! The text of a line, with the recorded values put in.

use core::fmt;

use statblock_signature::{List, Operand, Piece};

use crate::shown::Short;
use crate::value::Value;

pub(super) fn resolve(operand: Option<Operand<&str>>, cells: &[Value]) -> Option<Value> {
    match operand? {
        Operand::Cell(position) => cells.get(position).copied(),
        Operand::Constant(text) => text.0.parse().ok(),
    }
}

/// A line's text, with holes for the values that it shows.
#[derive(Clone, Copy)]
pub(super) struct Template<'a> {
    pub pieces: List<&'a str, Piece<&'a str>>,
    pub cells: &'a [Value],
}

impl Template<'_> {
    pub fn first_value(&self) -> Option<Value> {
        self.pieces.iter().find_map(|piece| {
            if let Piece::Hole(value, ..) = piece { resolve(value, self.cells) } else { None }
        })
    }
}

impl fmt::Display for Template<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for piece in self.pieces.iter() {
            let (value, when, name) = match piece {
                Piece::Text(text) => (None, None, text),
                Piece::Hole(value, when, name) => (value, when, name),
                Piece::Choice(position, texts) => {
                    let position = resolve(position, self.cells).and_then(Value::as_integer);
                    (
                        None,
                        None,
                        texts.iter().nth(position.unwrap_or(0) as usize).unwrap_or_default(),
                    )
                }
            };
            let [value, when] = [value, when].map(|operand| resolve(operand, self.cells));
            match value.filter(|_| when.is_some_and(|when| when == true)) {
                Some(value) if value.to_f64() < 0.0 => write!(f, "({})", Short(value))?,
                Some(value) if value != "?" => write!(f, "{}", Short(value))?,
                _ => f.write_str(name.0)?,
            }
        }
        Ok(())
    }
}
