//! A CSV file as rows of text.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Fault;

pub struct Row {
    pub line: usize,
    /// Without the spaces around them.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// With `\n` at the end of each line.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    // A byte-order mark overrules this.
    let encoding: &'static Encoding = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(Fault::at(None, "this is a workbook, not a CSV file")
                .help("export the sheet as CSV"));
        }
        [_, 0, ..] => UTF_16LE,
        [0, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    Ok(encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The rows that have any text.
pub struct Rows<'a> {
    reader: Reader,
    rest: &'a [u8],
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(separator).build(),
            rest: text.as_bytes(),
            line: 1,
        }
    }

    fn row(&mut self) -> Option<Result<Row, Fault>> {
        let blank: usize = self.rest.iter().take_while(|&&byte| byte == b'\n').count();
        let (start, mut row): (&[u8], Row) =
            (self.rest, Row { line: self.line + blank, cells: Vec::new() });
        let (mut cell, mut buffer): (Vec<u8>, [u8; 64]) = (Vec::new(), [0; 64]);
        loop {
            let is_at_end: bool = self.rest.is_empty();
            let (result, taken, written): (ReadFieldResult, usize, usize) =
                self.reader.read_field(self.rest, &mut buffer);
            self.rest = &self.rest[taken..];
            cell.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                // An open quote would take all the later rows into one cell.
                ReadFieldResult::Field { .. }
                    if is_at_end && cell.contains(&b'\n') && !start.ends_with(b"\"") =>
                {
                    return Some(Err(Fault::at(
                        (row.line, row.cells.len() + 1),
                        "this cell's quote is never closed",
                    )));
                }
                ReadFieldResult::Field { record_end } => {
                    row.cells.push(String::from_utf8_lossy(&cell).trim().into());
                    cell.clear();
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

impl Iterator for Rows<'_> {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Result<Row, Fault>> {
        std::iter::from_fn(|| self.row())
            .find(|row| !row.as_ref().is_ok_and(|row| row.cells.iter().all(String::is_empty)))
    }
}
