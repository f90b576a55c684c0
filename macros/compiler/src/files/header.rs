//! Finds a file's separator, its header and the columns that are wanted.

use std::collections::HashSet;

use super::FileError;
use super::rows::{Record, Records, excerpt};
use crate::diagnostic::{loose, nearest, quoted_list};

/// Rows that may stand above the header.
const MOST_TITLE_ROWS: usize = 100;
/// Where no header has two cells, the last keeps a decimal comma in its cell.
const SEPARATORS: [u8; 4] = *b"|,\t;";

fn simplified(header: &str) -> String {
    loose(header).split_whitespace().collect()
}

/// A row that may be the header, if the file has this separator.
pub struct Candidate {
    separator: u8,
    position: usize,
    row: Record,
    simplified: HashSet<String>,
}

/// The first rows of a file, as each separator would split them.
pub fn candidates(text: &str) -> Vec<Candidate> {
    let with = |separator| {
        let rows = Records::new(text, separator).take(MOST_TITLE_ROWS).map_while(Result::ok);
        rows.enumerate().map(move |(position, row)| {
            let simplified = row.cells.iter().map(|cell| simplified(cell)).collect();
            Candidate { separator, position, row, simplified }
        })
    };
    SEPARATORS.into_iter().flat_map(with).collect()
}

/// The separator, and the position among the rows of the header that has these names.
pub fn find(candidates: &[Candidate], names: &[&str]) -> Result<(u8, usize), FileError> {
    let wanted = Vec::from_iter(names.iter().map(|name| simplified(name)));
    let found =
        |header: &Candidate| wanted.iter().filter(|name| header.simplified.contains(*name)).count();
    // A title may be a column's name, but it stands alone, and before the header.
    let fitness = |header: &&Candidate| {
        let is_alone = header.row.filled().take(2).count() == 1;
        let is_later_better = is_alone && found(header) > 0;
        (found(header), !is_alone, header.position as isize * if is_later_better { 1 } else { -1 })
    };
    let best = candidates
        .chunk_by(|a, b| a.separator == b.separator)
        .filter_map(|rows| rows.iter().max_by_key(fitness))
        .max_by_key(|header| (found(header), header.row.filled().count(), header.row.cells.len()))
        .ok_or(FileError::at(None, "this file is empty"))?;
    let Some(name) = names.iter().find(|name| !best.simplified.contains(&simplified(name))) else {
        return Ok((best.separator, best.position));
    };
    let help = match nearest(name, best.row.filled()) {
        Some(nearest) => format!("did you mean {}?", excerpt(nearest)),
        None => format!(
            "this row has {}",
            Vec::from_iter(best.row.filled().take(12).map(excerpt)).join(", ")
        ),
    };
    Err(FileError::at((best.row.line, 1), format!("there is no column named `{name}`")).help(help))
}

/// The exact spelling settles it where two differ only in case or spaces.
pub fn column(header: &Record, name: &str) -> Result<usize, FileError> {
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..header.cells.len()).filter(|&column| fits(header.cell(column))).collect()
    };
    match (&*those(&|cell| cell == name), &*those(&|cell| simplified(cell) == simplified(name))) {
        (&[column], _) | (_, &[column]) => Ok(column),
        (_, alike) => Err(FileError::at(
            (header.line, alike.last().map_or(1, |last| last + 1)),
            format!("two columns are named `{name}`"),
        )
        .help("rename one of them")),
    }
}

/// Each column but the key whose header is `prefix` and then a number, with that number as it is
/// written: `3` from `3rd`, `3+` or `Slot 3`.
pub fn numbered(
    header: &Record,
    prefix: &str,
    key: Option<usize>,
) -> Result<Vec<(usize, String)>, FileError> {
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
    let columns = header.cells.iter().enumerate().filter_map(number).collect::<Vec<_>>();
    if columns.is_empty() {
        let examples = quoted_list([format!("{prefix}1"), format!("{prefix}1st")], "or");
        return Err(FileError::at(
            (header.line, 1),
            format!("no column has a header such as {examples}"),
        )
        .help(
            "if a word comes before each number, as in `Slot 1`, add `value: \"Slot\"` to `csv(…)`",
        ));
    }
    Ok(columns)
}
