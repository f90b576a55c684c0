//! The declared types, and the cells in which their values travel to and from a game.

use std::fmt;

use crate::data::{MODIFIERS, Source};
use crate::dice::{NOTATIONS, Notation};
use crate::exact::{Exact, Rounding};
use crate::value::{Kind, Value, saturated};

/// A value's place in its type's order, so that neighbours differ by one even among floats.
pub type Cell = i128;

/// The cell of `None`.
pub const NOTHING: Cell = Cell::MIN;

/// An enum or a table.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Enum {
    pub name: &'static str,
    pub source: Source,
    pub block: usize,
    pub variants: &'static [&'static str],
    /// The key of each variant, as it is written.
    pub spellings: &'static [&'static str],
    /// The number of each row, if the table has `id:`.
    pub ids: &'static [usize],
}

impl Enum {
    /// A block marks the second, so that a mark which is ignored shows.
    pub fn default_variant(&self) -> usize {
        usize::from(self.source != Source::Rust)
    }
}

pub const CLASS: &Enum = &Enum {
    name: "Class",
    source: Source::Rust,
    block: 0,
    variants: &["Rogue", "Mage", "Cleric", "Bard"],
    spellings: &[],
    ids: &[],
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Type {
    Signed(u32),
    Unsigned(u32),
    Decimal,
    F32,
    F64,
    #[default]
    Bool,
    Enum(&'static Enum),
    Dice,
    /// The sheet that `Hero` stores.
    Item,
    Hero,
    Store,
    /// A cell that picks one of so many things, such as the length of a `Vec`.
    Choice(usize),
}

impl Type {
    pub const INTEGERS: [Self; 8] = [
        Self::Signed(8),
        Self::Signed(16),
        Self::Signed(32),
        Self::Signed(64),
        Self::Unsigned(8),
        Self::Unsigned(16),
        Self::Unsigned(32),
        Self::Unsigned(64),
    ];

    pub fn kind(self) -> Kind {
        match self {
            Self::Signed(_) | Self::Unsigned(_) => Kind::Whole,
            Self::Decimal => Kind::Fraction,
            Self::F32 => Kind::Single,
            Self::F64 => Kind::Double,
            Self::Bool => Kind::Bool,
            Self::Enum(keys) => Kind::Enum(keys),
            Self::Dice => Kind::Dice,
            Self::Item => Kind::Item,
            Self::Hero => Kind::Hero,
            Self::Store | Self::Choice(_) => Kind::Opaque,
        }
    }

    pub fn ends(self) -> (Cell, Cell) {
        let around_zero = |high: Cell| (!high, high);
        match self {
            Self::Signed(bits) => around_zero((1 << (bits - 1)) - 1),
            Self::Unsigned(bits) => (0, (1 << bits) - 1),
            Self::Decimal => around_zero(i64::MAX.into()),
            Self::F32 => around_zero(f32::INFINITY.to_bits().into()),
            Self::F64 => around_zero(f64::INFINITY.to_bits().into()),
            Self::Bool => (0, 1),
            Self::Dice => (0, NOTATIONS - 1),
            Self::Enum(keys) => (0, keys.variants.len() as Cell - 1),
            Self::Choice(count) => (0, count as Cell - 1),
            Self::Item | Self::Hero | Self::Store => unreachable!("only its parts have cells"),
        }
    }

    /// Every NaN of a float type is the cell after infinity.
    pub fn nan(self) -> Cell {
        self.ends().1 + 1
    }

    pub fn value(self, cell: Cell) -> Value {
        match self {
            _ if cell == NOTHING => Value::Absent,
            Self::F32 | Self::F64 if cell < 0 => -self.value(!cell),
            Self::F32 => Value::Single(f32::from_bits(cell as u32)),
            Self::F64 => Value::Double(f64::from_bits(cell as u64)),
            Self::Decimal => Value::Exact(Exact::ratio(cell, 1_000_000)),
            _ => Value::whole(cell),
        }
    }

    /// The one rounding, in the usual direction unless a pipeline chose another.
    pub fn cell(self, value: &Value, chosen: Option<Rounding>) -> Cell {
        let signed = |is_negative, bits: Cell| if is_negative { !bits } else { bits };
        let (scale, usual) = match self {
            _ if value.is_absent() => return NOTHING,
            Self::F32 | Self::F64 if value.is_nan() => return self.nan(),
            Self::F32 => {
                let float = value.to_f32();
                return signed(float.is_sign_negative(), float.abs().to_bits().into());
            }
            Self::F64 => {
                let float = value.to_f64();
                return signed(float.is_sign_negative(), float.abs().to_bits().into());
            }
            Self::Decimal if value.kind().is_float() => (1_000_000, Rounding::Nearest),
            Self::Decimal => (1_000_000, Rounding::TowardZero),
            _ => (1, Rounding::TowardZero),
        };
        let (low, high) = self.ends();
        let scaled = value.to_exact() * Exact::whole(scale);
        saturated(scaled.rounded(chosen.unwrap_or(usual)), low, high)
    }

    pub fn converted(self, value: &Value) -> Value {
        self.value(self.cell(value, None))
    }

    pub fn spelled(self, is_optional: bool) -> String {
        if is_optional { format!("Option<{self}>") } else { self.to_string() }
    }

    pub fn show(self, cell: Cell) -> String {
        match self {
            Self::F32 => format!("{:?}", self.value(cell).to_f32()),
            Self::F64 => format!("{:?}", self.value(cell).to_f64()),
            Self::Decimal => with_point(cell, 6),
            Self::Bool => (cell == 1).to_string(),
            Self::Enum(keys) => keys.variants[cell as usize].into(),
            Self::Dice => Notation::of(cell).to_string(),
            _ => cell.to_string(),
        }
    }
}

/// `with_point(-15, 2)` is `-0.15`.
pub fn with_point(digits: i128, places: u32) -> String {
    let (sign, size, unit) = (if digits < 0 { "-" } else { "" }, digits.abs(), 10_i128.pow(places));
    format!("{sign}{}.{:02$}", size / unit, size % unit, places as usize)
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signed(bits) => write!(f, "i{bits}"),
            Self::Unsigned(bits) => write!(f, "u{bits}"),
            Self::Decimal | Self::Dice | Self::Item | Self::Hero => write!(f, "{self:?}"),
            Self::Enum(keys) => f.write_str(keys.name),
            Self::Store => write!(f, "Modifiers<HeroGroup, {MODIFIERS}>"),
            _ => f.write_str(&format!("{self:?}").to_lowercase()),
        }
    }
}
