//! Reads a table's cells as numbers. Whatever could mean two things is a fault.

use std::collections::hash_map::{Entry, HashMap};

use super::numerals::{Mark, Numeral, has_mark};
use super::rows::{Record, Records, excerpt};
use super::{FileError, Files, Position, header};
use crate::limits::ROWS;
use crate::number::Ratio;

pub struct Request<'a> {
    pub key: Option<&'a str>,
    pub columns: Columns<'a>,
    pub mark: Option<Mark>,
    pub empty: Option<Empty>,
}

#[derive(Clone, Copy)]
pub enum Columns<'a> {
    Named(&'a str),
    /// Each whose header is this text and then a number.
    Numbered(&'a str),
}

pub enum Empty {
    /// What a cell that is empty, or just a dash, stands for.
    Means(Numeral),
    /// In a file of one column, an empty cell is an empty row.
    Skip,
}

#[derive(Default)]
pub struct Table {
    /// Empty without a key column.
    pub keys: Vec<Numeral>,
    /// Empty for a named column.
    pub column_keys: Vec<Ratio>,
    /// The numbers, row by row.
    pub values: Vec<Numeral>,
}

/// A cell's text and its place.
type Cell<'t> = (&'t str, Position);

fn cell(row: &Record, column: usize) -> Cell<'_> {
    (row.cell(column), (row.line, column + 1))
}

/// Those that show which the decimal mark is.
fn evidence<'t>(
    cells: impl Iterator<Item = Cell<'t>>,
) -> impl Iterator<Item = (Mark, Option<Position>)> {
    cells.filter_map(|(text, position)| Some((Numeral::evidence(text)?, Some(position))))
}

fn check_order(last: Option<&Ratio>, key: &Ratio, position: Position) -> Result<(), FileError> {
    match last {
        Some(last) if last == key => {
            Err(FileError::at(position, format!("the key {key} is repeated"))
                .help("remove one of the two"))
        }
        Some(last) if last > key => {
            Err(FileError::at(position, format!("the key {key} comes after {last}"))
                .help("put them in ascending order"))
        }
        _ => Ok(()),
    }
}

struct Reader<'a> {
    request: &'a Request<'a>,
    separator: u8,
    header: &'a Record,
    rows: &'a [Record],
    /// The decimal mark, with the cell that shows it unless it was given.
    mark: Option<(Mark, Option<Position>)>,
    /// Whether the first value that is not zero is a percentage, and where it is.
    first_value: Option<(bool, Position)>,
    table: Table,
}

impl<'a> Reader<'a> {
    fn cells(&self, columns: &'a [usize]) -> impl Iterator<Item = Cell<'a>> {
        self.rows.iter().flat_map(move |row| columns.iter().map(move |&column| cell(row, column)))
    }

    /// The decimal mark of the other columns of numbers, if they agree. Beside semicolons, `1.2` is more likely a version.
    fn mark_of_others(&self) -> Option<(Mark, Option<Position>)> {
        let is_number = |text: &str| {
            text.is_empty() || Mark::ALL.iter().any(|&mark| Numeral::read(text, mark).is_some())
        };
        let numeric = (0..self.header.cells.len())
            .filter(|&column| self.rows.iter().all(|row| is_number(row.cell(column))));
        let mut shown =
            evidence(numeric.flat_map(|column| self.rows.iter().map(move |row| cell(row, column))));
        let first =
            shown.next().filter(|(mark, _)| *mark == Mark::Comma || self.separator != b';')?;
        shown.all(|(mark, _)| mark == first.0).then_some(first)
    }

    fn number(&self, (text, here): Cell<'_>) -> Result<Numeral, FileError> {
        let mark = self.mark.map_or(Mark::Point, |(mark, _)| mark);
        let other = || Numeral::read(text, mark.other());
        // Where commas part the cells, a point is the usual decimal mark.
        let is_settled =
            self.mark.is_some() || !has_mark(text) || self.separator == b',' && !text.contains(',');
        let heading = || excerpt(self.header.cell(here.1 - 1));
        let subject = || {
            if here.0 == self.header.line {
                format!("the header {}", heading())
            } else {
                format!("{} under {}", excerpt(text), heading())
            }
        };
        Err(match (Numeral::read(text, mark), self.mark) {
            (Some(number), _) if is_settled => return Ok(number),
            (Some(number), _) => {
                let message = format!(
                    "{} could be {} or {}",
                    subject(),
                    number.value,
                    other().unwrap_or(number.clone()).value
                );
                FileError::at(here, message).help("say which is this file's decimal mark: add `decimal: \".\"` or `decimal: \",\"` to `csv(…)`")
            }
            (None, _) if text.is_empty() => {
                FileError::at(here, format!("the cell under {} is empty", heading()))
            }
            (None, Some((_, shown))) if other().is_some() => {
                let reason = shown.map_or("as `decimal` says".into(), |(line, column)| {
                    format!("as at line {line}, column {column}")
                });
                FileError::at(
                    here,
                    format!(
                        "{} is not a number where the decimal mark is a {}, {reason}",
                        subject(),
                        mark.name()
                    ),
                )
            }
            (None, _) => FileError::at(here, format!("{} is not a number", subject())),
        })
    }

    fn add_value(&mut self, (text, here): Cell<'_>) -> Result<(), FileError> {
        let value = match &self.request.empty {
            _ if !["", "-", "–", "—", "−"].contains(&text) => self.number((text, here))?,
            Some(Empty::Means(empty)) => {
                self.table.values.push(empty.clone());
                return Ok(());
            }
            _ => self
                .number((text, here))
                .map_err(|error| error.help("fill it in, or add `empty: 0` to `csv(…)`"))?,
        };
        // A forgotten `%` would make 15 mean 1500%.
        if !value.value.is_zero()
            && let (is_percentage, (line, column)) =
                *self.first_value.get_or_insert((value.is_percentage, here))
            && is_percentage != value.is_percentage
        {
            let difference = if is_percentage { "has no `%`" } else { "has a `%`" };
            return Err(FileError::at(
                here,
                format!(
                    "{} {difference}, unlike the cell at line {line}, column {column}",
                    excerpt(text)
                ),
            )
            .help("write all the values as percentages, or none"));
        }
        self.table.values.push(value);
        Ok(())
    }

    /// `1,200` without quotes is two cells, and shifts the rest of its row.
    fn check_length(&self, row: &Record) -> Result<(), FileError> {
        let is_stray = |&column: &usize| {
            let (text, is_digits) = (row.cell(column), |text: &str| {
                text.ends_with(|digit: char| digit.is_ascii_digit())
            });
            let may_be_thousands = self.separator == b','
                && text.len() == 3
                && text.parse::<u16>().is_ok()
                && is_digits(row.cell(column - 1));
            !text.is_empty()
                && (column >= self.header.cells.len()
                    || self.header.cell(column).is_empty() && may_be_thousands)
        };
        (1..row.cells.len()).find(is_stray).map_or(Ok(()), |column| {
            Err(FileError::at((row.line, column + 1), "this cell is in a column with no header")
                .help(
                    "put quotes around a number that has a comma in it, or give this column a name",
                ))
        })
    }

    /// Where rows are counted and there is one column, an empty row may be a missing value.
    fn add_gap(&mut self, row: &Record, column: usize) -> Result<(), FileError> {
        match &self.request.empty {
            _ if row.gap == 0 || self.request.key.is_some() || self.header.filled().count() > 1 => {
            }
            Some(Empty::Means(empty)) => {
                self.table.values.extend(std::iter::repeat_n(empty.clone(), row.gap.min(ROWS)))
            }
            Some(Empty::Skip) => {}
            None => {
                return Err(FileError::at(
                    (row.line - row.gap, column + 1),
                    "this could be an empty row or a missing value",
                )
                .help(
                    "add `empty: \"skip\"` to `csv(…)` to leave it out, or `empty: 0` to count it",
                ));
            }
        }
        Ok(())
    }

    fn add_row(
        &mut self,
        row: &Record,
        key: Option<usize>,
        columns: &[usize],
    ) -> Result<(), FileError> {
        self.check_length(row)?;
        self.add_gap(row, columns[0])?;
        if let Some(key) = key.map(|key| cell(row, key)) {
            let number = self.number(key)?;
            check_order(self.table.keys.last().map(|last| &last.value), &number.value, key.1)?;
            self.table.keys.push(number);
        }
        columns.iter().try_for_each(|&column| self.add_value(cell(row, column)))?;
        if self.table.values.len() > ROWS {
            let unit = if columns.len() == 1 { "rows" } else { "cells" };
            return Err(FileError::at(
                (row.line, 1),
                format!("this table is past the limit of {ROWS} {unit}"),
            ));
        }
        Ok(())
    }
}

/// A CSV file, which is read and split once, however many rules take tables from it.
pub(super) struct Spreadsheet {
    text: String,
    headers: Vec<header::Candidate>,
    /// The rows from a header on, by its separator and its position.
    rows: HashMap<(u8, usize), Vec<Record>>,
}

impl Files {
    /// The separator, and the rows from the header that has these names on.
    fn rows(&mut self, path: &str, names: &[&str]) -> Result<(u8, &[Record]), FileError> {
        let file = match self.spreadsheets.remove(path) {
            Some(file) => file,
            None => {
                let text = self.spreadsheet_text(path)?;
                Spreadsheet { headers: header::candidates(&text), text, rows: HashMap::new() }
            }
        };
        let file = self.spreadsheets.entry(path.into()).or_insert(file);
        let (separator, position) = header::find(&file.headers, names)?;
        let rows = match file.rows.entry((separator, position)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let rows = Records::new(&file.text, separator).skip(position).take(ROWS + 2);
                new.insert(rows.collect::<Result<_, _>>()?)
            }
        };
        Ok((separator, rows))
    }

    pub fn table(&mut self, path: &str, request: &Request<'_>) -> Result<Table, FileError> {
        let named = if let Columns::Named(name) = request.columns { Some(name) } else { None };
        let (separator, rows) =
            self.rows(path, &Vec::from_iter(request.key.into_iter().chain(named)))?;
        let (header, rows) = rows.split_first().ok_or(FileError::at(None, "this file is empty"))?;
        let key = request.key.map(|name| header::column(header, name)).transpose()?;
        let (columns, headings) = match request.columns {
            Columns::Named(name) => (vec![header::column(header, name)?], Vec::new()),
            Columns::Numbered(prefix) => header::numbered(header, prefix, key)?.into_iter().unzip(),
        };
        if rows.is_empty() {
            return Err(FileError::at((header.line, 1), "no row follows this header"));
        }

        let headings = || {
            headings
                .iter()
                .zip(&columns)
                .map(|(text, column)| (text.as_str(), (header.line, column + 1)))
        };
        let used = [key.as_slice(), &columns].concat();
        let mut reader = Reader {
            request,
            separator,
            header,
            rows,
            mark: None,
            first_value: None,
            table: Table::default(),
        };
        let own = || headings().chain(reader.cells(&used));
        let has_marks = || own().any(|(text, _)| has_mark(text));
        let shown = || evidence(own()).next().or_else(|| reader.mark_of_others());
        reader.mark = request.mark.map(|mark| (mark, None)).or_else(|| has_marks().then(shown)?);
        for heading in headings() {
            let number = reader.number(heading)?.value;
            check_order(reader.table.column_keys.last(), &number, heading.1)?;
            reader.table.column_keys.push(number);
        }
        rows.iter().try_for_each(|row| reader.add_row(row, key, &columns))?;
        Ok(reader.table)
    }
}
