//! Tells from a file's shape which option, or which other form, would read it.

use super::FileError;
use super::grid::{Grid, Layout};
use super::header::plain;
use super::numerals::{Mark, Numeral};
use super::rows::{Record, excerpt};

pub fn is_number(text: &str) -> bool {
    Mark::ALL.into_iter().any(|mark| Numeral::read(text, mark).is_some())
}

const TRANSPOSED: &str =
    "if each row is one curve or one column, with its name first, add `transposed: true`";

fn headerless(names: &[&str]) -> String {
    format!("if the file has no header, name its columns in order, as in `columns: {names:?}`")
}

pub fn for_missing_columns(rows: &[&Record], names: &[&str], layout: &Layout) -> Option<String> {
    let starts_row = |name: &&&str| rows.iter().any(|row| plain(row.cell(0)) == plain(name));
    if layout.columns.is_some() {
        Some("add it to `columns`".into())
    } else if names.iter().filter(starts_row).count() >= names.len().min(2) {
        Some(
            if layout.is_transposed {
                "the header is in a row, so leave out `transposed`"
            } else {
                TRANSPOSED
            }
            .into(),
        )
    } else if rows
        .iter()
        .any(|row| names.iter().any(|name| row.cells.iter().any(|cell| plain(cell) == plain(name))))
    {
        None
    } else {
        rows.iter().all(|row| row.filled().any(is_number)).then(|| headerless(names))
    }
}

pub fn for_unnumbered_columns(header: &Record, prefix: &str, keys: &[usize]) -> String {
    let key = keys.first().map_or("", |&key| header.cell(key));
    let form = "make the file a rule's whole body";
    match header.filled().find(|cell| !prefix.is_empty() && plain(cell) == plain(prefix)) {
        Some(value) => format!(
            "if two columns together pick a row, {form}: `= csv(…, keys: [{key:?}, \"…\"], value: {value:?});`"
        ),
        None => format!(
            "if a word comes before each number, as in `Slot 1`, add `value: \"Slot\"`; \
             if the headers are an enum's keys, {form}: `= csv(…, key: {key:?});`"
        ),
    }
}

/// The help for a key that a curve's file repeats.
pub fn for_repeated_key(grid: &Grid, key: usize, values: &[usize]) -> String {
    let mut others =
        (0..grid.header.cells.len()).filter(|column| *column != key && !values.contains(column));
    match others.find(|&column| !grid.header.cell(column).is_empty()) {
        Some(other) => format!(
            "if two columns together pick a row, make the file a rule's whole body: `= csv(…, keys: {:?}, value: \"…\");`",
            [key, other].map(|column| grid.header.cell(column))
        ),
        None => "give each row a key of its own".into(),
    }
}

fn skip_or_read(row: &Record) -> String {
    format!("add `skip_rows: [{:?}]` to leave it out, or `skip_rows: []` to read it", row.cell(0))
}

fn comment_mark(row: &Record) -> Option<&'static str> {
    ["#", "//"].into_iter().find(|mark| row.cell(0).starts_with(mark))
}

impl Grid {
    /// Whether the row starts with `#` or `//`, and nothing says what that means.
    pub fn may_be_comment(&self, row: &Record) -> bool {
        self.layout.comment.is_none()
            && self.format != super::Format::Json
            && comment_mark(row).is_some()
    }

    pub fn doubt_of_comment(&self, row: &Record) -> FileError {
        FileError::at(
            row.place(0),
            format!("{} could start a comment or a row of data", excerpt(row.cell(0))),
        )
        .help(format!(
            "add `comment: {:?}` to leave such rows out, or `comment: \"\"` to read them",
            comment_mark(row).unwrap_or("#")
        ))
    }

    pub(super) fn doubt_of_types(&self, row: &Record) -> FileError {
        let message =
            format!("the row {} could be data or the names of types", excerpt(row.cell(0)));
        FileError::at(row.place(0), message).help(skip_or_read(row))
    }

    /// Whether the row starts with a word, in a column that has numbers from there on.
    pub fn may_be_heading(&self, row: &Record) -> bool {
        let later = || self.rows.iter().filter(|other| other.line > row.line).take(8);
        let is_early = self.rows.iter().take(4).any(|other| other.line == row.line);
        is_early
            && !row.cell(0).is_empty()
            && !is_number(row.cell(0))
            && self.rows.last().is_some_and(|last| is_number(last.cell(0)))
            && later().filter(|other| is_number(other.cell(0))).count() * 2 > later().count()
    }

    /// Whether the row is the last, and starts with a word in a column of numbers.
    fn may_be_footer(&self, row: &Record) -> bool {
        let [.., before, last] = &self.rows[..] else { return false };
        last.line == row.line
            && is_number(before.cell(0))
            && row.cell(0).starts_with(char::is_alphabetic)
    }

    pub fn doubt_of_heading(&self, row: &Record) -> FileError {
        FileError::at(
            row.place(0),
            format!("the row {} is read as data, unlike what follows it", excerpt(row.cell(0))),
        )
        .help(skip_or_read(row))
    }

    /// Whether a table's last row has the key of one that sums the others, and nothing says what to do with it.
    pub fn doubt_of_total(&self, row: &Record, key: usize) -> Option<FileError> {
        let is_last = self.rows.last().is_some_and(|last| std::ptr::eq(last, row));
        let is_doubtful = is_last
            && self.layout.skip_rows.is_none()
            && self.format != super::Format::Json
            && ["total", "totals", "grandtotal", "sum"].contains(&&*plain(row.cell(key)));
        is_doubtful.then(|| {
            let message = format!(
                "the row {} could be data or the sum of the others",
                excerpt(row.cell(key))
            );
            FileError::at(row.place(key), message).help(skip_or_read(row))
        })
    }

    /// Gives a mistake in a row the help of any layout that would explain it.
    pub fn with_hint(&self, row: &Record, error: FileError) -> FileError {
        if self.format == super::Format::Json {
            error
        } else if let Some(mark) = comment_mark(row).filter(|_| self.may_be_comment(row)) {
            error.help(format!(
                "if rows that start with `{mark}` are comments, add `comment: {mark:?}`"
            ))
        } else if self.may_be_heading(row) || self.may_be_footer(row) {
            error.help(format!("if this row is not data, add `skip_rows: [{:?}]`", row.cell(0)))
        } else {
            self.with_hint_for_header(error)
        }
    }

    /// What was taken for the header may be a curve that runs across.
    pub fn with_hint_for_header(&self, error: FileError) -> FileError {
        let mut rest = self.header.filled().skip(1).peekable();
        let runs_across = rest.peek().is_some() && rest.all(is_number);
        if runs_across && error.help.is_none() && !self.layout.is_transposed {
            error.help(TRANSPOSED)
        } else {
            error
        }
    }
}
