//! Writes a sweep or a table as CSV.

use crate::axis::Point;
use crate::measure::figure_text;
use crate::rows::Rows;
use crate::subject::Output;
use crate::summary::Summary;
use crate::sweep::Sweep;

/// A spreadsheet would run a cell that starts like a formula, so such text gets an apostrophe.
fn as_text(cell: &str) -> String {
    let is_number = cell.parse::<statblock::Value>().is_ok();
    let is_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_number { format!("'{cell}") } else { cell.into() }
}

fn file(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>, csv::Error> {
    // With the byte-order mark, Excel reads names as UTF-8.
    let mut writer = csv::Writer::from_writer("\u{feff}".into());
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// Writes a row for each tick. A stat that rolls has a column for each figure, and a last one that
/// says why any is missing.
pub fn sweep(input: &str, output: &Output, sweep: &Sweep) -> Result<Vec<u8>, csv::Error> {
    let Sweep { ticks, points, trial, changes, left_out } = sweep;
    let rolls = output.measure.is_some();
    let titles = match &output.measure {
        Some(measure) => measure.titles(output.name),
        None => vec![output.name.into()],
    };
    let builds: &[&str] = if points.len() == 1 { &[""] } else { &[" (A)", " (B)"] };
    let typed = (!trial.is_empty()).then_some("formula");
    let names = titles.iter().map(String::as_str).chain(typed).chain(["breakpoints"]);
    let names = names.flat_map(|title| builds.iter().map(move |build| format!("{title}{build}")));
    let mut header = Vec::from_iter([input.into()].into_iter().chain(names));
    header.extend(rolls.then(|| "note".into()));

    let width = header.len();
    let mut rows = vec![header];
    for (row, &tick) in ticks.iter().enumerate() {
        let here = Vec::from_iter(points.iter().map(|points| &points[row]));
        let mut cells = vec![here[0].input.clone()];
        for figure in 0..titles.len() {
            let text = |point: &&Point| match &point.figures {
                Some(figures) => figure_text(figures[figure]),
                None => point.value.clone(),
            };
            cells.extend(here.iter().map(text));
        }
        cells.extend(trial.iter().map(|points| points[row].value.clone()));
        cells.extend(changes.iter().map(|changes| {
            let here = changes.iter().filter(|change| change.tick == tick);
            Vec::from_iter(here.map(|change| &*change.text)).join("; ")
        }));
        let problem = here.iter().find_map(|point| point.problem.clone());
        cells.extend(rolls.then(|| problem.unwrap_or_default()));
        rows.push(cells);
    }
    if *left_out > 0 {
        let mut cells = vec![String::new(); width - 1];
        cells.push(format!(
            "{left_out} more rows were not worked out in time; export again for more"
        ));
        rows.push(cells);
    }
    file(rows)
}

/// Writes a table's rows. If any stat is missing, a last column says why.
pub fn rows(Rows { titles, rows }: &Rows) -> Result<Vec<u8>, csv::Error> {
    let has_notes = rows.iter().flatten().any(Result::is_err);
    let header = titles.iter().cloned().chain(has_notes.then(|| "note".into())).collect();
    let rows = rows.iter().map(|row| {
        let note = row.iter().find_map(|cell| cell.as_ref().err().cloned()).unwrap_or_default();
        let cells = row.iter().map(|cell| cell.as_ref().map(Summary::text).unwrap_or_default());
        cells.chain(has_notes.then_some(note)).collect()
    });
    file([header].into_iter().chain(rows))
}
