//! Reads the table of a curve from a CSV file.

use super::cells::{Cells, is_blank};
use super::grid::{Grid, Layout};
use super::numerals::{Mark, Numeral};
use super::rows::Record;
use super::{FileError, Files, Position, header, hints};
use crate::limits::ROWS;
use crate::number::Ratio;

pub struct Request<'a> {
    pub key: Option<&'a str>,
    pub columns: Columns<'a>,
    pub mark: Option<Mark>,
    pub empty: Option<Empty>,
    pub layout: &'a Layout,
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
    /// The first row that was read as data, but looks like something else.
    pub doubt: Option<FileError>,
}

fn check_order(
    last: Option<&Ratio>,
    key: &Ratio,
    position: Position,
    if_repeated: impl Fn() -> String,
) -> Result<(), FileError> {
    match last {
        Some(last) if last == key => {
            Err(FileError::at(position, format!("the key {key} is repeated")).help(if_repeated()))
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
    grid: &'a Grid,
    cells: Cells<'a>,
    table: Table,
}

impl Reader<'_> {
    fn add_value(&mut self, row: &Record, column: usize) -> Result<(), FileError> {
        let text = row.cell(column);
        let value = match &self.request.empty {
            _ if !is_blank(text) => self.cells.number(text, row, column)?,
            Some(Empty::Means(empty)) => {
                self.table.values.push(empty.clone());
                return Ok(());
            }
            _ => self
                .cells
                .number(text, row, column)
                .map_err(|error| error.help("fill it in, or add `empty: 0` to `csv(…)`"))?,
        };
        self.cells.check_percentage(&value, 0, text, row.place(column))?;
        self.table.values.push(value);
        Ok(())
    }

    /// Where rows are counted and there is one column, an empty row may be a missing value.
    fn add_gap(&mut self, row: &Record, column: usize) -> Result<(), FileError> {
        match &self.request.empty {
            _ if row.gap == 0
                || self.request.key.is_some()
                || self.grid.header.filled().count() > 1 => {}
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
        self.grid.check_length(row)?;
        self.add_gap(row, columns[0])?;
        if let Some(key) = key {
            let number = self.cells.number(row.cell(key), row, key)?;
            let last = self.table.keys.last().map(|last| &last.value);
            // In a file with two keys, the first also starts again from its lowest value.
            let is_repeated = last > Some(&number.value) && self.table.keys.contains(&number);
            let last = if is_repeated { Some(&number.value) } else { last };
            check_order(last, &number.value, row.place(key), || {
                hints::for_repeated_key(self.grid, key, columns)
            })?;
            self.table.keys.push(number);
        }
        columns.iter().try_for_each(|&column| self.add_value(row, column))?;
        if self.table.values.len() > ROWS {
            let unit = if columns.len() == 1 { "rows" } else { "cells" };
            return Err(FileError::at(
                row.place(0),
                format!("this table is past the limit of {ROWS} {unit}"),
            ));
        }
        Ok(())
    }
}

impl Files {
    pub fn table(&mut self, path: &str, request: &Request<'_>) -> Result<Table, FileError> {
        let named = if let Columns::Named(name) = request.columns { Some(name) } else { None };
        let grid = &*self.csv(
            path,
            request.layout,
            &Vec::from_iter(request.key.into_iter().chain(named)),
        )?;
        let key = request.key.map(|name| grid.column(name)).transpose()?;
        let headings = match request.columns {
            Columns::Named(_) => Vec::new(),
            Columns::Numbered(prefix) => header::numbered(&grid.header, prefix, key.as_slice())?,
        };
        let mut columns = Vec::from_iter(headings.iter().map(|(column, _)| *column));
        columns.extend(named.map(|name| grid.column(name)).transpose()?);
        let used = [key.as_slice(), &columns].concat();
        let rows = grid.data(&Vec::from_iter(used.iter().map(|&column| (column, false))));
        let rows = rows.map_err(|error| grid.with_hint_for_header(error))?;
        let placed = Vec::from_iter(
            headings.iter().map(|(column, text)| (text.as_str(), grid.header.place(*column))),
        );
        let cells = Cells::new(grid, rows, &used, &placed, request.mark);
        let mut reader = Reader { request, grid, cells, table: Table::default() };
        for (column, text) in &headings {
            let number = reader.cells.number(text, &grid.header, *column)?.value;
            let place = grid.header.place(*column);
            check_order(reader.table.column_keys.last(), &number, place, || {
                "give each column a number of its own".into()
            })?;
            reader.table.column_keys.push(number);
        }
        for row in rows {
            reader.add_row(row, key, &columns).map_err(|error| grid.with_hint(row, error))?;
        }
        let comment =
            rows.iter().find(|row| grid.may_be_comment(row)).map(|row| grid.doubt_of_comment(row));
        let heading =
            rows.first().filter(|row| grid.layout.skip_rows.is_none() && grid.may_be_heading(row));
        Ok(Table {
            doubt: comment.or(heading.map(|row| grid.doubt_of_heading(row))),
            ..reader.table
        })
    }
}
