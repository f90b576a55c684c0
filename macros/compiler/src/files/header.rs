//! Finds a file's header, and the columns that are wanted.

use std::collections::HashSet;

use super::grid::Layout;
use super::rows::{Record, excerpt};
use super::{FileError, hints};
use crate::diagnostic::{loose, nearest, quoted_list};

/// Rows that may stand above the header.
pub const MOST_TITLE_ROWS: usize = 100;
/// The names of types that are seldom a key or a value too.
const TEXT_TYPES: &str = "string text varchar fname ftext fstring";
const OTHER_TYPES: &str = "str char enum id key ref formula \
    int integer long short byte uint ulong int8 int16 int32 int64 uint8 uint16 uint32 uint64 \
    i8 i16 i32 i64 u8 u16 u32 u64 float double f32 f64 decimal number num real percent bool boolean list array";

fn simplified(header: &str) -> String {
    loose(header).split_whitespace().collect()
}

/// A name without its case, spaces, hyphens and underscores, which is how columns and keys are matched.
pub fn plain(name: &str) -> String {
    let is_kept = |letter: &char| !matches!(letter, '_' | '-') && !letter.is_whitespace();
    // A minus sign is no hyphen, and `-2` is not the column `2`.
    let is_negative = name
        .trim()
        .strip_prefix('-')
        .is_some_and(|size| size.starts_with(|first: char| first.is_ascii_digit()));
    let letters = name.chars().filter(is_kept).flat_map(char::to_lowercase);
    is_negative.then_some('-').into_iter().chain(letters).collect()
}

/// A row that may be the header, if the file has this separator.
pub struct Candidate {
    separator: u8,
    position: usize,
    pub row: Record,
    plain: HashSet<String>,
    is_comment: bool,
}

pub fn candidates(rows: Vec<Record>, separator: u8, layout: &Layout) -> Vec<Candidate> {
    let most = if layout.columns.is_some() { 1 } else { MOST_TITLE_ROWS };
    let candidate = |(position, row): (usize, Record)| {
        let plain = row.cells.iter().map(|cell| plain(cell)).collect();
        Candidate { separator, position, is_comment: layout.is_comment(&row), row, plain }
    };
    rows.into_iter().take(most).enumerate().map(candidate).collect()
}

/// The separator, and the position among the rows of the header that has these names.
pub fn find(
    candidates: &[Candidate],
    names: &[&str],
    layout: &Layout,
) -> Result<(u8, usize), FileError> {
    let wanted = Vec::from_iter(names.iter().map(|name| plain(name)));
    let found =
        |header: &Candidate| wanted.iter().filter(|name| header.plain.contains(*name)).count();
    // A title may be a column's name, but it stands alone, and before the header.
    let fitness = |header: &&Candidate| {
        let is_alone = header.row.filled().take(2).count() == 1;
        let is_later_better = is_alone && found(header) > 0;
        (
            found(header),
            !header.is_comment,
            !is_alone,
            header.position as isize * if is_later_better { 1 } else { -1 },
        )
    };
    let best = candidates
        .chunk_by(|a, b| a.separator == b.separator)
        .filter_map(|rows| rows.iter().max_by_key(fitness))
        .max_by_key(|header| (found(header), header.row.filled().count(), header.row.cells.len()))
        .ok_or(FileError::at(None, "this file is empty"))?;
    let missing =
        Vec::from_iter(names.iter().copied().filter(|name| !best.plain.contains(&plain(name))));
    let Some(name) = missing.first() else { return Ok((best.separator, best.position)) };
    let rows = Vec::from_iter(
        candidates.iter().filter(|other| other.separator == best.separator).map(|other| &other.row),
    );
    let help = hints::for_missing_columns(&rows, names, layout).unwrap_or_else(|| {
        match nearest(name, best.row.filled()) {
            Some(nearest) => format!("did you mean {}?", excerpt(nearest)),
            None => format!(
                "this row has {}",
                Vec::from_iter(best.row.filled().take(12).map(excerpt)).join(", ")
            ),
        }
    });
    let message = format!("there is no column named {}", quoted_list(&missing, "or"));
    Err(FileError::at(best.row.place(0), message).help(help))
}

/// The closer spelling settles it where two differ only in case, spaces or hyphens.
pub fn column(header: &Record, name: &str) -> Result<usize, FileError> {
    let mut alike = Vec::new();
    for spelled in [str::to_owned, simplified, plain] {
        let wanted = spelled(name);
        alike = Vec::from_iter(
            (0..header.cells.len()).filter(|&column| spelled(header.cell(column)) == wanted),
        );
        if let [column] = alike[..] {
            return Ok(column);
        }
    }
    Err(FileError::at(
        header.place(alike.last().copied().unwrap_or(0)),
        format!("two columns are named `{name}`"),
    )
    .help("rename one of them"))
}

/// Whether a row gives each column's type, as in `int,String,float?`, or `None` if it could also be
/// data. Each of `used` is a column, and whether it could hold any word.
pub fn is_row_of_types(row: &Record, used: &[(usize, bool)]) -> Option<bool> {
    let is_among = |types: &str, cell: &str| {
        let word =
            cell.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty());
        word.is_some_and(|word| types.split(' ').any(|known| known.eq_ignore_ascii_case(word)))
    };
    let is_type = |cell: &str| is_among(TEXT_TYPES, cell) || is_among(OTHER_TYPES, cell);
    let cells = Vec::from_iter(row.filled());
    if cells.iter().any(|cell| cell.starts_with(|digit: char| digit.is_ascii_digit()))
        || 2 * cells.iter().filter(|cell| is_type(cell)).count() < cells.len()
    {
        return Some(false);
    }
    if used.iter().any(|&(column, is_text)| !is_text && is_type(row.cell(column))) {
        return Some(true);
    }
    let is_bare_type = |cell: &&str| is_type(cell) && !cell.contains([' ', '-']);
    let [first, rest @ ..] = &cells[..] else { return Some(false) };
    // `str,STR` is a key and its name, since a row of types spells each type one way.
    let is_its_name = |cell: &&str| cell != first && cell.eq_ignore_ascii_case(first);
    if rest.is_empty() || !is_bare_type(first) || rest.iter().any(is_its_name) {
        Some(false)
    } else if rest.iter().any(|cell| is_bare_type(cell) && is_among(TEXT_TYPES, cell)) {
        Some(true)
    } else {
        (!rest.iter().all(is_bare_type)).then_some(false)
    }
}

/// Each column but the keys whose header is `prefix` and then a number, with that number as it is
/// written: `3` from `3rd`, `3+` or `Slot 3`.
pub fn numbered(
    header: &Record,
    prefix: &str,
    keys: &[usize],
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
        (is_number && !keys.contains(&column)).then(|| (column, number.into()))
    };
    let columns = header.cells.iter().enumerate().filter_map(number).collect::<Vec<_>>();
    if columns.is_empty() {
        let examples = quoted_list([format!("{prefix}1"), format!("{prefix}1st")], "or");
        return Err(FileError::at(
            header.place(0),
            format!("no column has a header such as {examples}"),
        )
        .help(hints::for_unnumbered_columns(header, prefix, keys)));
    }
    Ok(columns)
}
