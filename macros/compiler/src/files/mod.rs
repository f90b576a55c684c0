//! The files that designers edit: tables as spreadsheets save them, and tuned values.
//! It knows nothing of rules, and gives exact numbers.

mod cells;
mod csv;
mod curve;
mod encoding;
mod grid;
mod header;
mod hints;
mod json;
mod manifest;
mod numerals;
mod rows;
mod table_file;
mod tuning;
mod workbook;

use std::collections::HashMap;
use std::io::Read;
use std::path::PathBuf;

pub use cells::{Cells, is_blank};
pub use curve::{Columns, Empty, Request, Table};
pub use grid::{Format, Grid, Layout, Wanted};
pub use header::plain;
pub(crate) use hints::is_number;
pub use numerals::{Mark, Numeral};
pub use rows::{Record, excerpt};
pub use table_file::{Heading, NameColumns, TableFile};
pub use tuning::Tuned;

use crate::diagnostic::{Diagnostic, Span};
use crate::limits::FILE_BYTES;

#[derive(Default)]
pub struct Files {
    /// The folder of the crate's manifest.
    root: Option<PathBuf>,
    /// What the next file that is opened holds, where that is not to be read from a disk.
    given: Option<Vec<u8>>,
    /// The files that were opened, as they were named. A change to one must rebuild the crate.
    pub opened: Vec<String>,
    spreadsheets: HashMap<String, csv::Spreadsheet>,
    is_strict: Option<bool>,
    /// What was wrong with a manifest when `strict` was looked up, with its path.
    pub settings_error: Option<(String, FileError)>,
}

/// A line and a column, each from 1.
pub type Position = (usize, usize);

fn position(text: &str, byte: usize) -> Position {
    let before = text.get(..byte).unwrap_or(text);
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count();
    (before.matches('\n').count() + 1, column + 1)
}

/// What is wrong with a file.
#[derive(Clone)]
pub struct FileError {
    pub position: Option<Position>,
    pub message: String,
    pub help: Option<String>,
}

impl FileError {
    pub fn at(position: impl Into<Option<Position>>, message: impl Into<String>) -> Self {
        Self { position: position.into(), message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn diagnostic(self, path: &str, span: Span) -> Diagnostic {
        let place = self
            .position
            .map(|(line, column)| format!(", line {line}, column {column}"))
            .unwrap_or_default();
        self.help.into_iter().fold(
            Diagnostic::error(span, format!("{path}{place}: {}", self.message)),
            Diagnostic::help,
        )
    }
}

impl Files {
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root, ..Self::default() }
    }

    /// For reading one table from bytes that the caller has.
    pub fn holding(bytes: &[u8]) -> Self {
        Self { given: Some(bytes.into()), ..Self::default() }
    }

    /// Gives a spreadsheet's text, with `\n` at the end of each line.
    fn spreadsheet_text(&mut self, path: &str) -> Result<String, FileError> {
        let bytes = self.bytes(path)?;
        if let [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] = bytes[..] {
            return Err(FileError::at(None, "this is a workbook, not a CSV file")
                .help("export the sheet as CSV, or read a table from it with `xlsx(…)`"));
        }
        Ok(encoding::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
    }

    fn text(&mut self, path: &str) -> Result<String, FileError> {
        String::from_utf8(self.bytes(path)?)
            .map_err(|_| FileError::at(None, "this file is not UTF-8"))
    }

    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let bytes = self.given.take().map_or_else(|| self.read(path), Ok)?;
        if bytes.len() as u64 > FILE_BYTES {
            return Err(FileError::at(None, "this file is past the limit of 16 MiB"));
        }
        if !self.opened.iter().any(|known| known == path) {
            self.opened.push(path.into());
        }
        Ok(bytes)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, FileError> {
        let unreadable = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::NotFound => FileError::at(None, "there is no such file")
                .help("the path starts from the folder that has this crate's Cargo.toml"),
            _ => FileError::at(None, format!("this file cannot be read: {error}")),
        };
        let full = self.root.as_ref().map(|root| root.join(path)).ok_or_else(|| {
            FileError::at(None, "loaded text cannot read a file")
                .help("write the rows in the text, or have the game lend it a compiled table")
        })?;
        if !full.metadata().map_err(unreadable)?.is_file() {
            return Err(FileError::at(None, "this is not a file"));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(full)
            .and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(unreadable)?;
        Ok(bytes)
    }
}
