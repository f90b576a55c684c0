//! Reads a grid's cells as numbers. Whatever could mean two things is a fault.

use std::collections::HashMap;

use super::grid::{Format, Grid};
use super::hints::is_number;
use super::numerals::{Mark, Numeral, has_mark};
use super::rows::{Record, excerpt};
use super::{FileError, Position};

/// Whether a cell is empty, or has just a dash.
pub fn is_blank(text: &str) -> bool {
    matches!(text, "" | "-" | "–" | "—" | "−")
}

pub struct Cells<'a> {
    pub grid: &'a Grid,
    rows: &'a [Record],
    /// The decimal mark, with the cell that shows it unless it was given.
    mark: Option<(Mark, Option<Position>)>,
    /// For each set of columns, whether its first value that is not zero is a percentage, and where that is.
    first_values: HashMap<usize, (bool, Position)>,
}

/// The cells that show which the decimal mark is.
fn evidence<'t>(
    cells: impl Iterator<Item = (&'t str, Position)>,
) -> impl Iterator<Item = (Mark, Option<Position>)> {
    cells.filter_map(|(text, position)| Some((Numeral::evidence(text)?, Some(position))))
}

impl<'a> Cells<'a> {
    /// Settles the decimal mark from the `used` columns and from `others`, the numbers that stand in a
    /// header or a list, unless it is given.
    pub fn new(
        grid: &'a Grid,
        rows: &'a [Record],
        used: &[usize],
        others: &[(&str, Position)],
        given: Option<Mark>,
    ) -> Self {
        let mut cells = Self { grid, rows, mark: None, first_values: HashMap::new() };
        let own = || {
            let marked = |row: &'a Record| {
                let columns = used.iter().filter(|&&column| has_mark(row.cell(column)));
                columns.map(|&column| (row.cell(column), row.place(column)))
            };
            others
                .iter()
                .copied()
                .filter(|(text, _)| has_mark(text))
                .chain(rows.iter().flat_map(marked))
        };
        cells.mark = match given.or((grid.format != Format::Csv).then_some(Mark::Point)) {
            Some(mark) => Some((mark, None)),
            None => {
                own().next().and_then(|_| evidence(own()).next().or_else(|| cells.mark_of_others()))
            }
        };
        cells
    }

    /// The decimal mark of the other columns of numbers, if they agree. Beside semicolons, `1.2` is more likely a version.
    fn mark_of_others(&self) -> Option<(Mark, Option<Position>)> {
        let is_numeric = |&column: &usize| {
            self.rows.iter().all(|row| row.cell(column).is_empty() || is_number(row.cell(column)))
        };
        let cells = |column| self.rows.iter().map(move |row| (row.cell(column), row.place(column)));
        let mut shown =
            evidence((0..self.grid.header.cells.len()).filter(is_numeric).flat_map(cells));
        let first =
            shown.next().filter(|(mark, _)| *mark == Mark::Comma || self.grid.separator != b';')?;
        shown.all(|(mark, _)| mark == first.0).then_some(first)
    }

    /// A cell and its column, for a message.
    pub fn subject(&self, text: &str, column: usize) -> String {
        format!("{} under {}", excerpt(text), excerpt(self.grid.header.cell(column)))
    }

    pub fn empty(&self, row: &Record, column: usize) -> FileError {
        let heading = excerpt(self.grid.header.cell(column));
        FileError::at(
            row.place(column),
            match self.grid.format {
                Format::Json => format!("this row has no value for {heading}"),
                _ => format!("the cell under {heading} is empty"),
            },
        )
    }

    /// A spreadsheet that wrote ten and a fifth as `10,20` would not write five as `5`.
    fn may_be_list(&self, text: &str, column: usize) -> bool {
        let is_plain = |row: &Record| row.cell(column).parse::<i64>().is_ok();
        self.grid.separator == b','
            && matches!(self.mark, Some((Mark::Comma, Some(_))))
            && text.split_once(',').is_some_and(|(head, tail)| {
                tail.len() > 1
                    && tail.ends_with('0')
                    && [head, tail].iter().all(|part| part.parse::<u64>().is_ok())
            })
            && (self.rows.len() == 1 || self.rows.iter().any(is_plain))
    }

    /// `text` is the cell of `row` in this column, or a part of it.
    pub fn number(&self, text: &str, row: &Record, column: usize) -> Result<Numeral, FileError> {
        let mark = self.mark.map_or(Mark::Point, |(mark, _)| mark);
        let other = || Numeral::read(text, mark.other());
        // Where commas part the cells, a point is the usual decimal mark.
        let is_settled = self.mark.is_some()
            || !has_mark(text)
            || self.grid.separator == b',' && !text.contains(',');
        let subject = || match std::ptr::eq(row, &self.grid.header) {
            true => format!("the header {}", excerpt(row.cell(column))),
            false => self.subject(text, column),
        };
        let here = || row.place(column);
        Err(match (Numeral::read(text, mark), self.mark) {
            (Some(number), Some((Mark::Comma, _))) if self.may_be_list(text, column) => {
                FileError::at(
                    here(),
                    format!("{} could be {} or a list of two numbers", subject(), number.value),
                )
                .help("if it is one number, add `decimal: \",\"` to `csv(…)`; a list is a table's column with `#[split = \",\"]`")
            }
            (Some(number), _) if is_settled => return Ok(number),
            (Some(number), _) => {
                let message = format!(
                    "{} could be {} or {}",
                    subject(),
                    number.value,
                    other().unwrap_or(number.clone()).value
                );
                FileError::at(here(), message)
                    .help("say which is this file's decimal mark: add `decimal: \".\"` or `decimal: \",\"` to `csv(…)`")
            }
            (None, _) if text.is_empty() => self.empty(row, column),
            (None, Some((_, shown))) if self.grid.format == Format::Csv && other().is_some() => {
                let reason = shown.map_or("as `decimal` says".into(), |(line, column)| {
                    format!("as at line {line}, column {column}")
                });
                FileError::at(
                    here(),
                    format!(
                        "{} is not a number where the decimal mark is a {}, {reason}",
                        subject(),
                        mark.name()
                    ),
                )
            }
            (None, _) => FileError::at(here(), format!("{} is not a number", subject())),
        })
    }

    /// A cell as the text of a formula, whose decimal mark is always a point.
    pub fn formula(&self, row: &Record, column: usize) -> Result<String, FileError> {
        let (text, mark) = (row.cell(column), self.mark.map(|(mark, _)| mark));
        // `1.5` is a formula in any file, but `1.500` is whatever the file makes of it.
        let is_formula = !text.contains(',') && Numeral::evidence(text) == Some(Mark::Point);
        if is_number(text) && !(is_formula && mark == Some(Mark::Comma)) {
            self.number(text, row, column)?;
            return Ok(Numeral::with_point(text, mark.unwrap_or(Mark::Point)));
        }
        let is_decimal = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
        if mark.map_or(self.grid.separator == b';', |mark| mark == Mark::Comma)
            && text.as_bytes().windows(3).any(is_decimal)
        {
            let message = format!(
                "the comma in {} could be a decimal mark or part two numbers",
                self.subject(text, column)
            );
            return Err(FileError::at(row.place(column), message).help("in a formula, write a fraction with a point, as in `1.5`, and put a space after a comma"));
        }
        Ok(text.into())
    }

    /// A forgotten `%` would make 15 mean 1500%. `set` stands for the columns that hold one sort of value.
    pub fn check_percentage(
        &mut self,
        value: &Numeral,
        set: usize,
        text: &str,
        here: Position,
    ) -> Result<(), FileError> {
        if value.value.is_zero() {
            return Ok(());
        }
        let (is_percentage, (line, column)) =
            *self.first_values.entry(set).or_insert((value.is_percentage, here));
        if is_percentage == value.is_percentage {
            return Ok(());
        }
        let difference = if is_percentage { "has no `%`" } else { "has a `%`" };
        Err(FileError::at(
            here,
            format!(
                "{} {difference}, unlike the cell at line {line}, column {column}",
                excerpt(text)
            ),
        )
        .help("write all the values as percentages, or none"))
    }
}
