//! Finds a file's separator, its header and the columns that are wanted.

use super::Fault;
use super::rows::{Row, Rows, excerpt};
use crate::diagnostic::{loose, nearest, quoted_list};

/// Rows that may stand above the header.
const MOST_TITLE_ROWS: usize = 100;
/// Where no header has two cells, the last keeps a decimal comma in its cell.
const SEPARATORS: [u8; 4] = *b"|,\t;";

fn simplified(header: &str) -> String {
    loose(header).split_whitespace().collect()
}

fn missing<'n>(names: &[&'n str], row: &Row) -> Vec<&'n str> {
    let is_missing =
        |name: &&str| -> bool { row.cells.iter().all(|cell| simplified(cell) != simplified(name)) };
    names.iter().copied().filter(is_missing).collect()
}

/// The separator, and the position among the rows of the header that has these names.
pub fn find(text: &str, names: &[&str]) -> Result<(u8, usize), Fault> {
    let found = |row: &Row| -> usize { names.len() - missing(names, row).len() };
    let best_with = |separator: u8| -> Option<(u8, usize, Row)> {
        // A title may be a column's name, but it stands alone, and before the header.
        let fitness = |(position, row): &(usize, Row)| -> (usize, bool, isize) {
            let is_alone: bool = row.filled().count() == 1;
            let is_later_better: bool = is_alone && found(row) > 0;
            (found(row), !is_alone, *position as isize * if is_later_better { 1 } else { -1 })
        };
        let rows =
            Rows::new(text, separator).take(MOST_TITLE_ROWS).map_while(Result::ok).enumerate();
        rows.max_by_key(fitness).map(|(position, row)| (separator, position, row))
    };
    let best: Option<(u8, usize, Row)> = SEPARATORS
        .into_iter()
        .filter_map(best_with)
        .max_by_key(|(.., row)| (found(row), row.filled().count(), row.cells.len()));
    let (separator, position, row): (u8, usize, Row) =
        best.ok_or(Fault::at(None, "this file is empty"))?;
    let Some(name) = missing(names, &row).first().copied() else {
        return Ok((separator, position));
    };
    let help: String = match nearest(name, row.filled()) {
        Some(nearest) => format!("did you mean {}?", excerpt(nearest)),
        None => format!(
            "this row has {}",
            row.filled().take(12).map(excerpt).collect::<Vec<String>>().join(", ")
        ),
    };
    Err(Fault::at((row.line, 1), format!("there is no column named `{name}`")).help(help))
}

/// The exact spelling settles it where two differ only in case or spaces.
pub fn column(header: &Row, name: &str) -> Result<usize, Fault> {
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..header.cells.len()).filter(|&column| fits(header.cell(column))).collect()
    };
    match (&*those(&|cell| cell == name), &*those(&|cell| simplified(cell) == simplified(name))) {
        (&[column], _) | (_, &[column]) => Ok(column),
        (_, alike) => Err(Fault::at(
            (header.line, alike.last().map_or(1, |last| last + 1)),
            format!("two columns are named `{name}`"),
        )
        .help("rename one of them")),
    }
}

/// Each column but the key whose header is `prefix` and then a number, with that number as it is
/// written: `3` from `3rd`, `3+` or `Slot 3`.
pub fn numbered(
    header: &Row,
    prefix: &str,
    key: Option<usize>,
) -> Result<Vec<(usize, String)>, Fault> {
    let number = |(column, cell): (usize, &String)| -> Option<(usize, String)> {
        let rest: String = simplified(cell).strip_prefix(&simplified(prefix))?.into();
        let number: &str = ["st", "nd", "rd", "th", ".", "+"]
            .iter()
            .find_map(|end| rest.strip_suffix(end))
            .unwrap_or(&rest);
        let is_number: bool = number
            .trim_start_matches(['+', '-', '−', '–', '.'])
            .starts_with(|digit: char| digit.is_ascii_digit());
        (is_number && Some(column) != key).then(|| (column, number.into()))
    };
    let columns: Vec<(usize, String)> =
        header.cells.iter().enumerate().filter_map(number).collect();
    if columns.is_empty() {
        let examples: String = quoted_list([format!("{prefix}1"), format!("{prefix}1st")], "or");
        return Err(Fault::at(
            (header.line, 1),
            format!("no column has a header such as {examples}"),
        )
        .help(
            "if a word comes before each number, as in `Slot 1`, add `value: \"Slot\"` to `csv(…)`",
        ));
    }
    Ok(columns)
}
