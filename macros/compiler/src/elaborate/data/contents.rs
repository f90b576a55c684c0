//! The rows and cells of a table's file. A running game reads it again with this same code.

use std::rc::Rc;

use super::reader::{CellType, Reader};
use super::variants;
use crate::files::{Cells, FileError, Files, Grid, Record, TableFile};
use crate::model::{Arity, Datum, Row, Scalar};

pub struct Contents {
    pub file: Rc<TableFile>,
    pub grid: Rc<Grid>,
    /// Each row with a sound key, and its position among the grid's.
    pub rows: Vec<(usize, Row)>,
    /// The grid's column for each one that is declared.
    pub columns: Vec<usize>,
    /// The mistakes in the rows' names.
    pub errors: Vec<FileError>,
}

/// What a column's declaration says of its cells.
pub struct ColumnType {
    pub cell: CellType,
    pub arity: Arity,
    /// What an empty cell stands for, if it may be empty.
    pub empty: Option<Datum>,
}

fn with_hint_of_split(error: FileError, text: &str, split: &str) -> FileError {
    match [",", "|", "/", ";"].into_iter().find(|mark| !text.contains(split) && text.contains(mark))
    {
        Some(mark) => error.help(format!(
            "put `{split}` between the items, or give the column `#[split = {mark:?}]`"
        )),
        None => error,
    }
}

impl Contents {
    pub fn read(file: Rc<TableFile>, files: &mut Files) -> Result<Self, FileError> {
        let grid = file.grid(files)?;
        let names = file.names.in_grid(&grid)?;
        let columns = file.headings.iter().map(|each| grid.column(&each.name));
        let columns = columns.collect::<Result<Vec<_>, _>>()?;

        let is_text = file.headings.iter().map(|each| each.is_text);
        let mut used = Vec::from_iter(columns.iter().copied().zip(is_text));
        used.extend([(names.key, true)].into_iter().chain(names.id.map(|id| (id, false))));
        let (records, mut errors) = (grid.data(&used)?, Vec::new());
        let skipped = grid.rows.len() - records.len();
        let rows = variants::rows(&grid, records, &names, &mut errors);
        let rows = rows.into_iter().map(|(position, row)| (position + skipped, row)).collect();
        Ok(Self { file, grid, rows, columns, errors })
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().map(|(position, _)| &self.grid.rows[*position])
    }

    /// The mistakes in the rows as wholes.
    pub fn row_errors(&self) -> Vec<FileError> {
        let shifted = self.records().filter_map(|record| self.grid.check_length(record).err());
        self.errors.iter().cloned().chain(shifted).collect()
    }

    /// The file's cells, with the decimal mark that its columns of numbers show.
    pub fn cells(&self) -> Cells<'_> {
        let (mut numeric, mut items) = (Vec::new(), Vec::new());
        let columns = self.columns.iter().zip(&self.file.headings);
        for (&column, heading) in columns.filter(|(_, heading)| heading.holds_numbers) {
            let Some(split) = &heading.split else {
                numeric.push(column);
                continue;
            };
            for record in self.records() {
                // A lone `1,5` may be two items whose `split` was forgotten.
                let text = record.cell(column);
                if text.contains(&**split) || !text.contains(',') {
                    items.extend(heading.items(text).map(|item| (item, record.place(column))));
                }
            }
        }
        Cells::new(&self.grid, &self.grid.rows, &numeric, &items, self.file.mark)
    }

    /// The cells of the column that is declared at `position`, unless one has a mistake.
    pub fn column(
        &self,
        position: usize,
        ColumnType { cell, arity, empty }: &ColumnType,
        reader: &mut Reader<'_, '_>,
        errors: &mut Vec<FileError>,
    ) -> Option<Vec<Datum>> {
        let (column, heading) = (self.columns[position], &self.file.headings[position]);
        let is_marked =
            cell.scalar == Some(Scalar::Bool) && Reader::has_only_marks(self.records(), column);
        let empty = |record: &Record| {
            empty.clone().or_else(|| match cell.scalar {
                None if cell.is_dice => None,
                None => (!record.absent.contains(&column)).then(|| Datum::Text("".into())),
                Some(_) => is_marked.then_some(Datum::Count(0)),
            })
        };
        let mut read = |record: &Record| {
            let text = record.cell(column);
            match (&heading.split, record.list(column)) {
                (Some(_), Some(items)) => items
                    .iter()
                    .map(|item| reader.value(item, record, column, column, cell))
                    .collect::<Result<_, _>>()
                    .map(Datum::List),
                (None, Some(_)) => Err(FileError::at(
                    record.place(column),
                    format!(
                        "{} is a list, and this column holds one value",
                        reader.cells.subject(text, column)
                    ),
                )),
                _ if reader.is_empty(text, cell, *arity != Arity::One) => {
                    empty(record).ok_or_else(|| {
                        reader
                            .cells
                            .empty(record, column)
                            .help("fill it in; if it may be empty, the column needs a default such as `= 0`, or an `Option`")
                    })
                }
                (Some(split), None) => {
                    let list = heading
                        .items(text)
                        .map(|item| reader.value(item, record, column, column, cell))
                        .collect::<Result<_, _>>();
                    list.map(Datum::List).map_err(|error| with_hint_of_split(error, text, split))
                }
                (None, None) => reader.value(text, record, column, column, cell),
            }
        };
        let mut cells = Vec::with_capacity(self.rows.len());
        for record in self.records() {
            match read(record) {
                Ok(datum) => cells.push(datum),
                // The cells of a row that is shifted would only repeat that mistake.
                Err(_) if self.grid.check_length(record).is_err() => {}
                Err(error) => errors.push(self.grid.with_hint(record, error)),
            }
        }
        (cells.len() == self.rows.len()).then_some(cells)
    }
}
