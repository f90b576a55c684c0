//! A sheet of a workbook, by the values that it last computed.

use super::grid::{Format, Grid, Layout};
use super::rows::Record;
use super::{FileError, Files, header};

#[cfg(not(feature = "xlsx"))]
fn records(_: Vec<u8>, _: Option<&str>) -> Result<Vec<Record>, FileError> {
    Err(FileError::at(None, "reading a workbook needs statblock's `xlsx` feature")
        .help("add `features = [\"xlsx\"]` to statblock in Cargo.toml, or export the sheet as CSV"))
}

#[cfg(feature = "xlsx")]
fn records(bytes: Vec<u8>, sheet: Option<&str>) -> Result<Vec<Record>, FileError> {
    use calamine::{DataRef, Reader, Xlsx, XlsxError};

    use crate::diagnostic::quoted_list;
    use crate::limits::WORKBOOK_CELLS;

    let unreadable = |error: XlsxError| {
        FileError::at(None, format!("this cannot be read as a workbook: {error}"))
            .help("save it as `.xlsx`")
    };
    let mut workbook = Xlsx::new(std::io::Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    let listed = format!("it has {}", quoted_list(&names, "and"));
    let name = match (sheet, names.as_slice()) {
        (None, [only]) => only,
        (None, _) => {
            return Err(FileError::at(None, "this workbook has several sheets")
                .help(format!("name one with `sheet:`; {listed}")));
        }
        (Some(sheet), _) => {
            let alike = || names.iter().find(|name| header::plain(name) == header::plain(sheet));
            let found = names.iter().find(|name| *name == sheet).or_else(alike);
            found.ok_or_else(|| {
                FileError::at(None, format!("there is no sheet named `{sheet}`")).help(listed)
            })?
        }
    };
    // Cell by cell, since one stray cell in a far corner would make a whole range enormous.
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let (mut rows, mut count) = (Vec::<Record>::new(), 0);
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let text = match cell.get_value() {
            // A spreadsheet keeps 15 digits, and the rest is the noise of its arithmetic.
            DataRef::Float(float) => format!("{float:.14e}").parse().unwrap_or(*float).to_string(),
            DataRef::Int(whole) => whole.to_string(),
            DataRef::Bool(flag) => flag.to_string(),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                text.trim().into()
            }
            DataRef::SharedString(text) => text.trim().into(),
            DataRef::DateTime(_) => "(a date)".into(),
            DataRef::Error(error) => error.to_string(),
            DataRef::Empty => String::new(),
        };
        if text.is_empty() {
            continue;
        }
        if rows.last().is_none_or(|row| row.line != line) {
            rows.push(Record { line, ..Record::default() });
        }
        let Some(row) = rows.last_mut() else { continue };
        count += (column + 1).saturating_sub(row.cells.len());
        if count > WORKBOOK_CELLS {
            return Err(FileError::at(
                (line, column + 1),
                format!("this sheet is past the limit of {WORKBOOK_CELLS} cells"),
            ));
        }
        row.cells.resize(row.cells.len().max(column + 1), String::new());
        row.cells[column] = text;
    }
    Ok(rows)
}

impl Files {
    pub(super) fn workbook(
        &mut self,
        path: &str,
        layout: &Layout,
        names: &[&str],
    ) -> Result<Grid, FileError> {
        let mut rows = layout.arranged(records(self.bytes(path)?, layout.part.as_deref())?);
        let first = rows.iter().take(header::MOST_TITLE_ROWS).cloned().collect();
        let (_, position) = header::find(&header::candidates(first, 0, layout), names, layout)?;
        Grid::new(Format::Workbook, layout, 0, rows.split_off(position))
    }
}
