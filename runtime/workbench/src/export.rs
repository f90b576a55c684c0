//! Writes a sweep as CSV.

use crate::axis::Point;
use crate::thresholds::Crossing;

/// A spreadsheet would run a cell that starts like a formula, so such text gets an apostrophe.
fn as_text(cell: &str) -> String {
    let is_number = cell.parse::<statblock::Value>().is_ok();
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_number { format!("'{cell}") } else { cell.into() }
}

/// Writes a row for each tick. `columns` has the points of each build at `ticks`, and `changes` has
/// each build's breakpoints.
pub fn csv(
    header: &[String],
    ticks: &[i64],
    columns: &[Vec<Point>],
    changes: &[Vec<Crossing>],
) -> Result<Vec<u8>, csv::Error> {
    // With the byte-order mark, Excel reads names as UTF-8.
    let mut writer = csv::Writer::from_writer("\u{feff}".into());
    writer.write_record(header.iter().map(|cell| as_text(cell)))?;
    for (row, &tick) in ticks.iter().enumerate() {
        let here = Vec::from_iter(changes.iter().map(|changes| {
            let here = changes.iter().filter(|change| change.tick == tick);
            Vec::from_iter(here.map(|change| &*change.text)).join("; ")
        }));
        let values = columns.iter().map(|points| &points[row].value);
        let cells = [&columns[0][row].input].into_iter().chain(values).chain(&here);
        writer.write_record(cells.map(|cell| as_text(cell)))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}
