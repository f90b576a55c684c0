//! Reads a cell as a value of its declared type.

use index_vec::IndexSlice;

use crate::diagnostic::{nearest, quoted_list};
use crate::files::{Cells, FileError, Numeral, Record, excerpt, is_blank};
use crate::model::{Datum, Enum, EnumId, IntType, Limit, MILLION, Scalar};
use crate::number::{Ratio, Value};

const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"];
const TRUE_WORDS: [&str; 4] = ["true", "yes", "1", "x"];
const FALSE_WORDS: [&str; 3] = ["false", "no", "0"];

pub struct CellType {
    /// `None` for text and dice.
    pub scalar: Option<Scalar>,
    pub is_dice: bool,
    /// The declared range, with its text.
    pub range: Option<([Limit; 2], String)>,
    /// The least and greatest counts that the type and the range allow.
    counts: [i128; 2],
}

impl CellType {
    pub fn new(scalar: Option<Scalar>, range: Option<([Limit; 2], String)>) -> Self {
        let of_type = scalar.and_then(Scalar::limits).map(|ends| ends.map(Value::Exact));
        let counts = [0, 1].map(|side| {
            let declared = range.as_ref().and_then(|(limits, _)| {
                if let Limit::Constant(end) = &limits[side] { Some(end) } else { None }
            });
            match declared
                .or(of_type.as_ref().map(|ends| &ends[side]))
                .zip(scalar)
                .map(|(end, scalar)| Datum::of(end, scalar))
            {
                Some(Datum::Count(count)) => count,
                _ => [i128::MIN, i128::MAX][side],
            }
        });
        Self { scalar, is_dice: false, range, counts }
    }

    pub fn dice() -> Self {
        Self { is_dice: true, ..Self::new(None, None) }
    }

    /// What is wrong with a value, to follow the value itself.
    pub fn fault(&self, datum: &Datum) -> Option<String> {
        let is_within = match (datum, &self.range) {
            (&Datum::Count(count), _) => self.counts[0] <= count && count <= self.counts[1],
            (Datum::Float(float), _) if !float.is_finite() => false,
            (&Datum::Float(float), Some(([lo, hi], _))) => {
                !matches!(lo, Limit::Constant(Value::Float(lo)) if float < *lo)
                    && !matches!(hi, Limit::Constant(Value::Float(hi)) if float > *hi)
            }
            _ => true,
        };
        (!is_within).then(|| match (&self.range, self.scalar) {
            (Some((_, text)), _) => format!("is outside the column's range `{text}`"),
            (_, Some(Scalar::Int(int))) => {
                format!("does not fit in `{int}`, which goes from {} to {}", int.min(), int.max())
            }
            (_, scalar) => format!("does not fit in `{}`", scalar.unwrap_or(Scalar::Bool)),
        })
    }
}

pub struct Reader<'a, 'p> {
    pub cells: Cells<'a>,
    pub enums: &'p IndexSlice<EnumId, [Enum]>,
    /// How many unknown keys have had a suggestion, which takes a search through every key.
    pub suggestions: usize,
}

fn is_among(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

impl Reader<'_, '_> {
    /// Whether a cell says that it has no value. A key may be spelled like that, and text always is what it says.
    pub fn is_empty(&self, text: &str, ty: &CellType, is_optional: bool) -> bool {
        let says_so = || is_blank(text) || is_optional && is_among(&["none", "null"], text);
        text.is_empty()
            || match ty.scalar {
                None if !ty.is_dice => false,
                Some(Scalar::Key(key)) => says_so() && self.enums[key.id].find(text).is_none(),
                _ => says_so(),
            }
    }

    /// Whether a column of bools is marked only where it holds, so that an empty cell is false.
    pub fn has_only_marks<'r>(
        mut records: impl Iterator<Item = &'r Record>,
        column: usize,
    ) -> bool {
        !records.any(|record| is_among(&FALSE_WORDS, record.cell(column)))
    }

    pub fn flag(text: &str) -> Option<bool> {
        let is_true = is_among(&TRUE_WORDS, text);
        (is_true || is_among(&FALSE_WORDS, text)).then_some(is_true)
    }

    /// Reads a cell, or an item of one. `set` stands for the columns that hold one sort of value.
    pub fn value(
        &mut self,
        text: &str,
        record: &Record,
        column: usize,
        set: usize,
        ty: &CellType,
    ) -> Result<Datum, FileError> {
        let error = |cells: &Cells<'_>, fault: &str| {
            FileError::at(record.place(column), format!("{} {fault}", cells.subject(text, column)))
        };
        let datum = match ty.scalar {
            _ if SPREADSHEET_ERRORS.contains(&text) => {
                return Err(error(&self.cells, "is a spreadsheet's error")
                    .help("mend the cell's formula, and save the file again"));
            }
            None if ty.is_dice => {
                // A spreadsheet may format a plain number, as in `1.00`.
                let whole = || {
                    let number = self.cells.number(text, record, column).ok()?;
                    let Datum::Count(whole) = stored(&number, Scalar::Int(IntType::I64)).ok()?
                    else {
                        return None;
                    };
                    whole.to_string().parse().ok()
                };
                Datum::Dice(text.parse().or_else(|fault| whole().ok_or(fault)).map_err(
                    |fault| {
                        error(&self.cells, &format!("is not dice: {fault}"))
                            .help("write them as a rule book does, such as `2d6+3`, `d20` or `5`")
                    },
                )?)
            }
            None => Datum::Text(text.into()),
            Some(Scalar::Int(_)) if let Ok(whole) = text.parse::<i64>() => {
                Datum::Count(whole.into())
            }
            Some(Scalar::Bool) if let Some(flag) = Self::flag(text) => Datum::Count(flag.into()),
            Some(Scalar::Bool) => {
                let help = format!(
                    "write {}, or else {}",
                    quoted_list(TRUE_WORDS, "or"),
                    quoted_list(FALSE_WORDS, "or")
                );
                return Err(error(&self.cells, "is not true or false").help(help));
            }
            Some(Scalar::Key(key)) => {
                let known = &self.enums[key.id];
                match known.find(text) {
                    Some(position) => Datum::Count(position as i128),
                    None if known.is_broken => Datum::Count(0),
                    None => {
                        let what = if known.has_ids() && text.parse::<i64>().is_ok() {
                            "id"
                        } else {
                            "key"
                        };
                        let error = error(
                            &self.cells,
                            &format!("is not the {what} of any `{}`", known.rust.name),
                        );
                        return Err(FileError { help: self.help_with_key(known, text), ..error });
                    }
                }
            }
            Some(scalar) => {
                let number = self.cells.number(text, record, column)?;
                let datum = stored(&number, scalar)
                    .map_err(|(fault, help)| error(&self.cells, fault).help(help))?;
                self.cells.check_percentage(&number, set, text, record.place(column))?;
                datum
            }
        };
        ty.fault(&datum).map_or(Ok(datum), |fault| Err(error(&self.cells, &fault)))
    }

    fn help_with_key(&mut self, known: &Enum, text: &str) -> Option<String> {
        const MOST_SUGGESTIONS: usize = 40;
        self.suggestions += 1;
        let keys = known.rows.iter().map(|row| &*row.key);
        if text.parse::<i64>().is_ok() {
            let advice = format!(
                "if it is a row's number, give `{}` its column of numbers with `id: \"…\"`",
                known.rust.name
            );
            return (!known.has_ids()).then_some(advice);
        }
        (self.suggestions <= MOST_SUGGESTIONS).then(|| match nearest(text, keys.clone()) {
            Some(nearest) => format!("did you mean {}?", excerpt(nearest)),
            None if known.rows.len() <= 12 => format!("the keys are {}", quoted_list(keys, "and")),
            None => format!(
                "the keys are {} and {} more",
                Vec::from_iter(keys.take(4).map(excerpt)).join(", "),
                known.rows.len() - 4
            ),
        })
    }
}

/// A number in a type that must hold it exactly, unless that is a float. An error is a fault and its help.
fn stored(
    Numeral { value, is_percentage }: &Numeral,
    scalar: Scalar,
) -> Result<Datum, (&'static str, &'static str)> {
    let count = |exact: &Ratio| Datum::Count(exact.numerator().to_i128().unwrap_or(i128::MAX));
    match scalar {
        Scalar::Float(precision) => Ok(Datum::Float(value.to_float(precision))),
        Scalar::Decimal => {
            Some(value * &MILLION).filter(Ratio::is_whole).as_ref().map(count).ok_or((
                "has more than six decimal places",
                "round it to six, or declare the column as `f64`",
            ))
        }
        _ if *is_percentage => Err((
            "is a percentage, and this column holds whole numbers",
            "leave out the `%`, or declare the column as `Decimal`",
        )),
        _ if value.is_whole() => Ok(count(value)),
        _ => Err(("is not a whole number", "round it, or declare the column as `Decimal`")),
    }
}
