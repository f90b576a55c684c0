//! Finds a table's header and columns, and reads its cells.

use super::numerals::{Mark, Numeral};
use super::rows::{Row, Rows, decode};
use super::{Fault, Files, Position};
use crate::diagnostic::{loose, nearest, quoted_list};
use crate::limits::ROWS;
use crate::number::Ratio;

/// Rows that may stand above the header.
const MOST_TITLE_ROWS: usize = 100;
/// Where no header has two cells, the last keeps a decimal comma in its cell.
const SEPARATORS: [u8; 4] = *b"|,\t;";

pub struct Request<'a> {
    pub key: Option<&'a str>,
    pub columns: Columns<'a>,
    pub mark: Option<Mark>,
    /// What a cell that is empty, or just a dash, stands for.
    pub empty: Option<Numeral>,
}

#[derive(Clone, Copy)]
pub enum Columns<'a> {
    Named(&'a str),
    /// Each whose header is this text and then a number.
    Numbered(&'a str),
}

pub struct Table {
    /// Empty without a key column.
    pub keys: Vec<Numeral>,
    /// Empty for a named column.
    pub column_keys: Vec<Ratio>,
    /// Row by row.
    pub values: Vec<Numeral>,
}

fn simplified(header: &str) -> String {
    loose(header).split_whitespace().collect()
}

/// 3 from `3`, `3rd` or `Slot 3`.
fn column_number(header: &str, prefix: &str) -> Option<Ratio> {
    let header: String = simplified(header);
    let number: &str = header.strip_prefix(&simplified(prefix))?;
    let number: &str = ["st", "nd", "rd", "th", "."]
        .iter()
        .find_map(|end| number.strip_suffix(end))
        .unwrap_or(number);
    Some(Ratio::whole(number.parse::<i64>().ok()?.into()))
}

fn excerpt(cell: &str) -> String {
    let shown: String = cell
        .chars()
        .take(40)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    format!("`{shown}{}`", if cell.chars().count() > 40 { "…" } else { "" })
}

impl Request<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.key.into_iter().chain(if let Columns::Named(name) = self.columns {
            Some(name)
        } else {
            None
        })
    }

    fn missing(&self, row: &Row) -> Vec<&str> {
        self.names()
            .filter(|name| row.cells.iter().all(|cell| simplified(cell) != simplified(name)))
            .collect()
    }

    /// The separator, and the position of the header among the rows.
    fn header(&self, text: &str) -> Result<(u8, usize), Fault> {
        let starts = SEPARATORS.into_iter().flat_map(|separator| {
            let rows =
                Rows::new(text, separator).take(MOST_TITLE_ROWS).map_while(Result::ok).enumerate();
            rows.map(move |(position, row)| (separator, position, row))
        });
        // A title may be a column's name, but it has no more cells than the header, and comes first.
        let fitness = |(_, position, row): &(u8, usize, Row)| -> (usize, usize, isize) {
            let found: usize = self.names().count() - self.missing(row).len();
            let named: usize = row.cells.iter().filter(|cell| !cell.is_empty()).count();
            let is_alone: bool = named == 1 && found > 0;
            (
                found,
                if named > 1 { named * 2 } else { (row.cells.len() > 1).into() },
                if is_alone { *position as isize } else { -(*position as isize) },
            )
        };
        let (separator, position, row): (u8, usize, Row) =
            starts.max_by_key(fitness).ok_or(Fault::at(None, "this file is empty"))?;
        let Some(name) = self.missing(&row).first().copied() else {
            return Ok((separator, position));
        };
        let known = || row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty());
        let help: String = match nearest(name, known()) {
            Some(nearest) => format!("did you mean {}?", excerpt(nearest)),
            None => format!(
                "this row has {}",
                known().take(12).map(excerpt).collect::<Vec<String>>().join(", ")
            ),
        };
        Err(Fault::at((row.line, 1), format!("there is no column named `{name}`")).help(help))
    }
}

/// The exact spelling settles it where two differ only in case or spaces.
fn column(header: &Row, name: &str) -> Result<usize, Fault> {
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..header.cells.len()).filter(|&column| fits(header.cell(column))).collect()
    };
    match (&*those(&|cell| cell == name), &*those(&|cell| simplified(cell) == simplified(name))) {
        (&[column], _) | (_, &[column]) => Ok(column),
        (_, alike) => Err(Fault::at(
            (header.line, alike.last().map_or(1, |last| last + 1)),
            format!("two columns are named `{name}`"),
        )
        .help("rename one of them")),
    }
}

struct Reader<'a> {
    request: &'a Request<'a>,
    header: Row,
    rows: Vec<Row>,
    /// With the cell that shows it, unless it was given or is the usual one.
    mark: Option<(Mark, Option<Position>)>,
}

impl Reader<'_> {
    fn evidence<'s>(
        &'s self,
        columns: &'s [usize],
    ) -> impl Iterator<Item = (Mark, Option<Position>)> {
        let cells =
            self.rows.iter().flat_map(move |row| columns.iter().map(move |&column| (row, column)));
        cells.filter_map(|(row, column)| {
            Some((Numeral::evidence(row.cell(column))?, Some((row.line, column + 1))))
        })
    }

    /// From the table's own cells, or else from other columns of numbers, if they agree.
    fn settle_mark(&mut self, columns: &[usize]) {
        let is_number = |cell: &str| -> bool {
            cell.is_empty() || Mark::ALL.iter().any(|&mark| Numeral::read(cell, mark).is_some())
        };
        let from_others = || -> Option<(Mark, Option<Position>)> {
            let has_marks: bool = self
                .rows
                .iter()
                .any(|row| columns.iter().any(|&column| row.cell(column).contains(['.', ','])));
            let numeric = (0..self.header.cells.len()).filter(|&column| {
                has_marks && self.rows.iter().all(|row| is_number(row.cell(column)))
            });
            let numeric: Vec<usize> = numeric.collect();
            let first: (Mark, Option<Position>) = self.evidence(&numeric).next()?;
            self.evidence(&numeric).all(|(mark, _)| mark == first.0).then_some(first)
        };
        self.mark = self
            .request
            .mark
            .map(|mark| (mark, None))
            .or_else(|| self.evidence(columns).next())
            .or_else(from_others);
    }

    fn number(&self, row: &Row, column: usize, separator: u8) -> Result<Numeral, Fault> {
        let (cell, here): (&str, Position) = (row.cell(column), (row.line, column + 1));
        let mark: Mark = self.mark.map_or(Mark::Point, |(mark, _)| mark);
        let other = || -> Option<Numeral> { Numeral::read(cell, mark.other()) };
        // Where commas part the cells, a point is the usual decimal mark.
        let is_settled: bool = self.mark.is_some()
            || !cell.contains(',') && (separator == b',' || !cell.contains('.'));
        let subject = || -> String {
            format!("{} under {}", excerpt(cell), excerpt(self.header.cell(column)))
        };
        Err(match (Numeral::read(cell, mark), self.mark) {
            (Some(number), _) if is_settled => return Ok(number),
            (Some(number), _) => {
                let message: String = format!(
                    "{} could be {} or {}",
                    subject(),
                    number.value,
                    other().unwrap_or(number.clone()).value
                );
                Fault::at(here, message).help("say which is this file's decimal mark: add `decimal: \".\"` or `decimal: \",\"` to `csv(…)`")
            }
            (None, _) if cell.is_empty() => Fault::at(
                here,
                format!("the cell under {} is empty", excerpt(self.header.cell(column))),
            ),
            (None, Some((_, shown))) if other().is_some() => {
                let reason: String = shown.map_or("as `decimal` says".into(), |(line, column)| {
                    format!("as at line {line}, column {column}")
                });
                Fault::at(
                    here,
                    format!(
                        "{} is not a number where the decimal mark is a {}, {reason}",
                        subject(),
                        mark.name()
                    ),
                )
            }
            (None, _) => Fault::at(here, format!("{} is not a number", subject())),
        })
    }

    fn value(&self, row: &Row, column: usize, separator: u8) -> Result<Numeral, Fault> {
        match &self.request.empty {
            _ if !["", "-", "–", "—", "−"].contains(&row.cell(column)) => {
                self.number(row, column, separator)
            }
            Some(empty) => Ok(empty.clone()),
            None => self
                .number(row, column, separator)
                .map_err(|fault| fault.help("fill it in, or add `empty: 0` to `csv(…)`")),
        }
    }
}

fn check_order(last: Option<&Ratio>, key: &Ratio, position: Position) -> Result<(), Fault> {
    match last {
        Some(last) if last == key => {
            Err(Fault::at(position, format!("the key {key} is repeated"))
                .help("remove one of the two"))
        }
        Some(last) if last > key => {
            Err(Fault::at(position, format!("the key {key} comes after {last}"))
                .help("put them in ascending order"))
        }
        _ => Ok(()),
    }
}

/// The columns of the values, and the numbers in their headers.
fn value_columns(
    header: &Row,
    wanted: Columns<'_>,
    key: Option<usize>,
) -> Result<(Vec<usize>, Vec<Ratio>), Fault> {
    let prefix: &str = match wanted {
        Columns::Named(name) => return Ok((vec![column(header, name)?], Vec::new())),
        Columns::Numbered(prefix) => prefix,
    };
    let (mut columns, mut numbers): (Vec<usize>, Vec<Ratio>) = Default::default();
    for (column, cell) in header.cells.iter().enumerate().filter(|(column, _)| Some(*column) != key)
    {
        let Some(number) = column_number(cell, prefix) else { continue };
        check_order(numbers.last(), &number, (header.line, column + 1))?;
        columns.push(column);
        numbers.push(number);
    }
    if columns.is_empty() {
        let examples: String = quoted_list([format!("{prefix}1"), format!("{prefix}1st")], "or");
        return Err(Fault::at(
            (header.line, 1),
            format!("no column has a header such as {examples}"),
        )
        .help(
            "if a word comes before each number, as in `Slot 1`, add `value: \"Slot\"` to `csv(…)`",
        ));
    }
    Ok((columns, numbers))
}

impl Files {
    pub fn table(&mut self, path: &str, request: &Request<'_>) -> Result<Table, Fault> {
        let text: String = decode(&self.bytes(path)?)?;
        let (separator, position): (u8, usize) = request.header(&text)?;
        let mut rows: Vec<Row> =
            Rows::new(&text, separator).skip(position).take(ROWS + 2).collect::<Result<_, _>>()?;
        let header: Row = rows.remove(0);
        let key: Option<usize> = request.key.map(|name| column(&header, name)).transpose()?;
        let (columns, column_keys): (Vec<usize>, Vec<Ratio>) =
            value_columns(&header, request.columns, key)?;
        if rows.is_empty() {
            return Err(Fault::at((header.line, 1), "no row follows this header"));
        }
        if let Some(row) = rows.get(ROWS / columns.len()) {
            let unit: &str = if columns.len() == 1 { "rows" } else { "cells" };
            return Err(Fault::at(
                (row.line, 1),
                format!("this table is past the limit of {ROWS} {unit}"),
            ));
        }
        let mut reader: Reader<'_> = Reader { request, header, rows, mark: None };
        reader.settle_mark(&[key.as_slice(), &columns].concat());
        let mut table: Table = Table { keys: Vec::new(), column_keys, values: Vec::new() };
        for row in &reader.rows {
            if let Some(extra) = (reader.header.cells.len()..row.cells.len())
                .find(|&column| !row.cell(column).is_empty())
            {
                return Err(Fault::at(
                    (row.line, extra + 1),
                    "this row has more cells than the header",
                )
                .help(
                    "put quotes around a number that has a comma in it, or give this column a name",
                ));
            }
            if let Some(key) = key {
                let number: Numeral = reader.number(row, key, separator)?;
                check_order(
                    table.keys.last().map(|last| &last.value),
                    &number.value,
                    (row.line, key + 1),
                )?;
                table.keys.push(number);
            }
            for &column in &columns {
                table.values.push(reader.value(row, column, separator)?);
            }
        }
        Ok(table)
    }
}
