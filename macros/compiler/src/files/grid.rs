//! A designer's file of any format, as a header and rows of text.

use std::rc::Rc;

use super::rows::Record;
use super::{FileError, Files, header};
use crate::limits::ROWS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
    Workbook,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Csv, Self::Json, Self::Workbook];

    /// The function that reads it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Workbook => "xlsx",
        }
    }
}

/// Where in a file its table is.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    /// What starts a row that is a comment. If it is empty, no row is one.
    pub comment: Option<Rc<str>>,
    /// The first cells of the rows to leave out.
    pub skip_rows: Option<Vec<Rc<str>>>,
    pub is_transposed: bool,
    /// The header of a file that has none.
    pub columns: Option<Vec<Rc<str>>>,
    /// A workbook's sheet, or the member of a JSON file that holds the rows.
    pub part: Option<Rc<str>>,
}

/// The columns that a reader is after.
#[derive(Default)]
pub struct Wanted<'a> {
    pub names: Vec<&'a str>,
    /// Those of the names that no row of a JSON file need have.
    pub optional: Vec<&'a str>,
    /// Whether it also reads columns that it cannot name.
    pub takes_all: bool,
}

pub struct Grid {
    pub format: Format,
    pub layout: Layout,
    /// Zero unless it is a CSV file.
    pub separator: u8,
    pub header: Record,
    pub rows: Vec<Record>,
}

impl Layout {
    pub(super) fn is_comment(&self, row: &Record) -> bool {
        self.comment
            .as_ref()
            .is_some_and(|mark| !mark.is_empty() && row.cell(0).starts_with(&**mark))
    }

    fn is_skipped(&self, row: &Record) -> bool {
        self.skip_rows
            .iter()
            .flatten()
            .any(|first| header::plain(first) == header::plain(row.cell(0)))
    }

    /// The rows in which to look for the header: as they are, or turned, or under a given header.
    pub(super) fn arranged(&self, mut rows: Vec<Record>) -> Vec<Record> {
        if self.is_transposed {
            rows.retain(|row| !self.is_comment(row) && !self.is_skipped(row));
            let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(ROWS + 2);
            let turned = (0..width).map(|column| Record {
                line: rows.first().map_or(1, |row| row.line),
                cells: rows.iter().map(|row| row.cell(column).into()).collect(),
                places: rows.iter().map(|row| row.place(column)).collect(),
                ..Record::default()
            });
            rows = turned.filter(|row| row.filled().next().is_some()).collect();
        }
        if let Some(names) = &self.columns {
            let cells = names.iter().map(ToString::to_string).collect();
            rows.insert(0, Record { line: 1, cells, ..Record::default() });
        }
        rows
    }
}

impl Grid {
    /// `rows` starts with the header.
    pub(super) fn new(
        format: Format,
        layout: &Layout,
        separator: u8,
        rows: Vec<Record>,
    ) -> Result<Self, FileError> {
        let mut rows = rows.into_iter();
        let header = rows.next().ok_or(FileError::at(None, "this file is empty"))?;
        let rows =
            Vec::from_iter(rows.filter(|row| !layout.is_comment(row) && !layout.is_skipped(row)));
        Ok(Self { format, layout: layout.clone(), separator, header, rows })
    }

    pub fn column(&self, name: &str) -> Result<usize, FileError> {
        header::column(&self.header, name)
    }

    /// Each column but the keys whose header is a number, alone or after `name`, with that number as it is written.
    pub fn numbered(&self, name: &str, keys: &[usize]) -> Result<Vec<(usize, String)>, FileError> {
        let with = |prefix| header::numbered(&self.header, prefix, keys);
        with("").or_else(|error| with(name).map_err(|_| error)).map_err(|error| {
            error.help(format!("if a word comes before each number, give the parameter `{name}` that name; if one column holds the values, name it with `value:`"))
        })
    }

    /// The rows of data. `is_text` says whether each column in use could hold any word.
    pub fn data(&self, used: &[(usize, bool)]) -> Result<&[Record], FileError> {
        let has_types = match self.rows.first().filter(|_| self.format != Format::Json) {
            Some(row) => header::is_row_of_types(row, used)
                .or(self.layout.skip_rows.is_some().then_some(false))
                .ok_or_else(|| self.doubt_of_types(row))?,
            None => false,
        };
        match &self.rows[usize::from(has_types)..] {
            [] => Err(FileError::at(self.header.place(0), "no row follows this header")),
            rows => Ok(rows),
        }
    }

    /// A long sheet may repeat its header for the eye.
    pub fn repeats_header(&self, row: &Record) -> bool {
        self.format != Format::Json
            && row.cell(0) == self.header.cell(0)
            && row.filled().nth(1).is_some()
            && row.filled().eq(self.header.filled())
    }

    /// `1,200` without quotes is two cells, and shifts the rest of its row.
    pub fn check_length(&self, row: &Record) -> Result<(), FileError> {
        let is_stray = |&column: &usize| {
            let text = row.cell(column);
            let may_be_thousands = || {
                self.separator == b','
                    && text.len() == 3
                    && text.parse::<u16>().is_ok()
                    && row.cell(column - 1).ends_with(|digit: char| digit.is_ascii_digit())
            };
            !text.is_empty()
                && (column >= self.header.cells.len()
                    || self.header.cell(column).is_empty() && may_be_thousands())
        };
        match (1..row.cells.len()).find(is_stray).filter(|_| self.format == Format::Csv) {
            None => Ok(()),
            Some(column) => Err(FileError::at(
                row.place(column),
                "this cell is in a column with no header",
            )
            .help("put quotes around a cell that has a comma in it, or give this column a name")),
        }
    }
}

impl Files {
    pub fn grid(
        &mut self,
        format: Format,
        path: &str,
        layout: &Layout,
        wanted: &Wanted<'_>,
    ) -> Result<Rc<Grid>, FileError> {
        match format {
            Format::Csv => self.csv(path, layout, &wanted.names),
            Format::Json => self.json(path, layout, wanted).map(Rc::new),
            Format::Workbook => self.workbook(path, layout, &wanted.names).map(Rc::new),
        }
    }
}
