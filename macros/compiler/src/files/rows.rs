//! A CSV file as rows of text.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{FileError, Position};

#[derive(Clone, Default)]
pub struct Record {
    pub line: usize,
    /// How many empty rows come just before it.
    pub gap: usize,
    /// The cells, without the spaces around them.
    pub cells: Vec<String>,
    /// Where each cell is, unless they stand in order on its line.
    pub places: Vec<Position>,
    /// The items of each cell that a JSON file gives as a list.
    pub lists: Vec<(usize, Vec<String>)>,
    /// The columns that a JSON file leaves out, or gives as `null`.
    pub absent: Vec<usize>,
}

impl Record {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn place(&self, column: usize) -> Position {
        self.places.get(column).copied().unwrap_or((self.line, column + 1))
    }

    pub fn list(&self, column: usize) -> Option<&[String]> {
        self.lists.iter().find(|(own, _)| *own == column).map(|(_, items)| items.as_slice())
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// A cell, for a message.
pub fn excerpt(cell: &str) -> String {
    let shown = cell
        .chars()
        .take(40)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect::<String>();
    format!("`{shown}{}`", if cell.chars().count() > 40 { "…" } else { "" })
}

/// Whether a cell, with the separator after it, ends at the quote that closes it.
fn is_well_quoted(written: &[u8]) -> bool {
    let text: String = String::from_utf8_lossy(written).into();
    let inside = text.trim_start().strip_prefix('"').unwrap_or_default();
    inside
        .replace("\"\"", "")
        .split_once('"')
        .is_some_and(|(_, after)| after.trim_start_matches(' ').len() <= 1)
}

/// The rows that have any text.
pub struct Records<'a> {
    reader: Reader,
    rest: &'a [u8],
    line: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(separator).build(),
            rest: text.as_bytes(),
            line: 1,
        }
    }

    fn row(&mut self) -> Option<Result<Record, FileError>> {
        let blank = self.rest.iter().take_while(|&&byte| byte == b'\n').count();
        let start = self.rest;
        let mut row = Record { line: self.line + blank, gap: blank, ..Record::default() };
        let (mut cell, mut buffer, mut written_from) = (Vec::new(), [0; 64], start);
        loop {
            let (result, taken, written) = self.reader.read_field(self.rest, &mut buffer);
            self.rest = &self.rest[taken..];
            cell.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                // An open quote would take all the later rows into one cell.
                ReadFieldResult::Field { .. }
                    if cell.contains(&b'\n')
                        && !is_well_quoted(
                            &written_from[..written_from.len() - self.rest.len()],
                        ) =>
                {
                    return Some(Err(FileError::at(
                        (row.line, row.cells.len() + 1),
                        "this cell's quote is never closed",
                    )));
                }
                ReadFieldResult::Field { record_end } => {
                    row.cells.push(String::from_utf8_lossy(&cell).trim().into());
                    cell.clear();
                    written_from = self.rest;
                    if record_end {
                        self.line += start[..start.len() - self.rest.len()]
                            .iter()
                            .filter(|&&byte| byte == b'\n')
                            .count();
                        return Some(Ok(row));
                    }
                }
            }
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, FileError>;

    fn next(&mut self) -> Option<Result<Record, FileError>> {
        let mut gap = 0;
        loop {
            match self.row()? {
                Ok(row) if row.filled().next().is_none() => gap += row.gap + 1,
                row => return Some(row.map(|row| Record { gap: gap + row.gap, ..row })),
            }
        }
    }
}
