//! Finds the table in a CSV file.

use std::collections::HashMap;
use std::rc::Rc;

use super::grid::{Format, Grid, Layout};
use super::header::{self, Candidate, MOST_TITLE_ROWS};
use super::rows::{Record, Records};
use super::{FileError, Files};
use crate::limits::ROWS;

/// Where no header has two cells, the last keeps a decimal comma in its cell.
const SEPARATORS: [u8; 4] = *b"|,\t;";
/// Rows past the limit are never read. This leaves room for titles and comments.
const MOST_RECORDS: usize = 2 * ROWS + MOST_TITLE_ROWS;

/// A CSV file, which is read and split once, however many rules take tables from it.
pub(super) struct Spreadsheet {
    text: String,
    headers: HashMap<Layout, Vec<Candidate>>,
    /// Each table by its layout, its separator and the position of its header.
    grids: HashMap<(Layout, u8, usize), Rc<Grid>>,
}

/// The first rows of a file, as each separator would split them.
fn candidates(text: &str, layout: &Layout) -> Vec<Candidate> {
    let rows = |separator, most| {
        Vec::from_iter(Records::new(text, separator).take(most).map_while(Result::ok))
    };
    // With no header to find, the separator is the one that splits the first rows most.
    let width = |separator: &u8| {
        let first =
            rows(*separator, MOST_TITLE_ROWS).into_iter().filter(|row| !layout.is_comment(row));
        first.map(|row| row.cells.len()).min().unwrap_or(0)
    };
    let separators = match layout.columns {
        Some(_) => Vec::from_iter(SEPARATORS.into_iter().max_by_key(width)),
        None => SEPARATORS.into(),
    };
    let most = if layout.is_transposed { MOST_RECORDS } else { MOST_TITLE_ROWS };
    let with =
        |separator| header::candidates(layout.arranged(rows(separator, most)), separator, layout);
    separators.into_iter().flat_map(with).collect()
}

impl Files {
    /// The table whose header has these names.
    pub(super) fn csv(
        &mut self,
        path: &str,
        layout: &Layout,
        names: &[&str],
    ) -> Result<Rc<Grid>, FileError> {
        let file = match self.spreadsheets.remove(path) {
            Some(file) => file,
            None => Spreadsheet {
                text: self.spreadsheet_text(path)?,
                headers: HashMap::new(),
                grids: HashMap::new(),
            },
        };
        let Spreadsheet { text, headers, grids } =
            self.spreadsheets.entry(path.into()).or_insert(file);
        let headers = headers.entry(layout.clone()).or_insert_with(|| candidates(text, layout));
        let (separator, position) = header::find(headers, names, layout)?;
        if let Some(grid) = grids.get(&(layout.clone(), separator, position)) {
            return Ok(grid.clone());
        }
        let rows =
            Records::new(text, separator).take(MOST_RECORDS).collect::<Result<Vec<Record>, _>>()?;
        if rows.len() == MOST_RECORDS {
            return Err(FileError::at(
                (rows[ROWS + position + 1].line, 1),
                format!("this table is past the limit of {ROWS} rows"),
            ));
        }
        let grid = Rc::new(Grid::new(
            Format::Csv,
            layout,
            separator,
            layout.arranged(rows).split_off(position),
        )?);
        grids.insert((layout.clone(), separator, position), grid.clone());
        Ok(grid)
    }
}
