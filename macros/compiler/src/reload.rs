//! Reads a table's file again in a running game, for the cells of its tunable columns.
//!
//! The rest of the table is compiled in, so the file must still agree with it.

use std::collections::HashMap;
use std::rc::Rc;

use index_vec::IndexVec;
use statblock_signature::{self as signature, Decode, List, Text};

use crate::elaborate::{CellType, ColumnType, Contents, Reader, decoded_value};
use crate::files::{
    Cells, FileError, Files, Format, Heading, Layout, Mark, NameColumns, Record, TableFile,
    excerpt, is_blank,
};
use crate::model::{Arity, Datum, Limit, Row, Scalar};
use crate::number::Ratio;

/// Why a file was refused.
pub struct Refusal {
    pub line: Option<usize>,
    pub message: String,
}

impl From<FileError> for Refusal {
    fn from(FileError { position, message, help }: FileError) -> Self {
        let message = help.into_iter().fold(message, |message, help| format!("{message}; {help}"));
        Self { line: position.map(|(line, _)| line), message }
    }
}

/// A table as its [description](crate::describe::Describer::table_file) gives it.
struct Described<'d> {
    name: &'d str,
    file: Rc<TableFile>,
    /// The type of each declared column that is tunable.
    tunable: Vec<Option<(Scalar, ColumnType)>>,
}

fn column_type(cells: signature::TunableCells<&str>) -> Option<(Scalar, ColumnType)> {
    let scalar = Scalar::named(cells.scalar.0)?;
    let limits = [decoded_value(cells.lo)?, decoded_value(cells.hi)?].map(Limit::Constant);
    let cell = CellType::new(Some(scalar), cells.range.map(|text| (limits, text.0.into())));
    let empty = cells.empty.and_then(decoded_value).map(|value| Datum::of(&value, scalar));
    Some((scalar, ColumnType { cell, arity: Arity::One, empty }))
}

fn described(description: &str) -> Option<Described<'_>> {
    let table = signature::TableFile::<&str>::decoded(description)?;
    let text = |text: Text<&str>| Rc::<str>::from(text.0);
    let list = |texts: List<&str, Text<&str>>| texts.iter().map(text).collect();
    let heading = |heading: signature::Heading<&str>| Heading {
        name: text(heading.name),
        is_text: heading.is_text,
        is_optional: heading.is_optional,
        holds_numbers: heading.holds_numbers,
        split: heading.split.map(text),
    };
    let is_given = |mark: &Mark| table.mark.is_some_and(|given| given.0.contains(mark.character()));
    let file = TableFile {
        format: Format::ALL.into_iter().find(|format| format.name() == table.format.0)?,
        path: Rc::default(),
        layout: Layout {
            comment: table.comment.map(text),
            skip_rows: table.skip_rows.map(list),
            is_transposed: table.is_transposed,
            columns: table.header.map(list),
            part: table.part.map(text),
        },
        mark: Mark::ALL.into_iter().find(is_given),
        names: NameColumns {
            key: text(table.key),
            variant: table.variant.map(text),
            id: table.id.map(text),
            aliases: table.aliases.map(text),
        },
        headings: table.headings.iter().map(heading).collect(),
    };
    let tunable = table.headings.iter().map(|heading| heading.tunable.and_then(column_type));
    Some(Described { name: table.table.0, file: Rc::new(file), tunable: tunable.collect() })
}

/// What an item of a cell means, so that saving a file in another style is no change to it.
#[derive(PartialEq)]
enum Meaning<'t> {
    Number(Ratio),
    Text(&'t str),
}

fn meaning<'t>(
    contents: &Contents,
    cells: &Cells<'_>,
    record: &'t Record,
    position: usize,
) -> Vec<Meaning<'t>> {
    let (column, heading) = (contents.columns[position], &contents.file.headings[position]);
    let items = match record.list(column) {
        Some(items) => Vec::from_iter(items.iter().map(String::as_str)),
        None if heading.split.is_some() => heading.items(record.cell(column)).collect(),
        None => vec![record.cell(column)],
    };
    let of_item = |item: &'t str| match (cells.number(item, record, column), Reader::flag(item)) {
        (Ok(number), _) => Meaning::Number(number.value),
        (_, Some(flag)) => Meaning::Number(Ratio::whole(flag.into())),
        _ => Meaning::Text(item),
    };
    items.into_iter().filter(|item| !is_blank(item)).map(of_item).collect()
}

fn needs_rebuild(place: Option<(usize, usize)>, change: String) -> FileError {
    FileError::at(place, format!("{change}, which needs a rebuild"))
}

impl Described<'_> {
    /// For each row that was compiled, its position among the edited file's.
    fn order(&self, old: &Contents, new: &Contents) -> Result<Vec<usize>, FileError> {
        let positions = |contents: &Contents| -> HashMap<Rc<str>, usize> {
            contents.rows.iter().map(|(_, row)| row.key.clone()).zip(0..).collect()
        };
        let (was, is) = (positions(old), positions(new));
        for ((_, row), record) in new.rows.iter().zip(new.records()) {
            let change = match was.get(&row.key).map(|&position| &old.rows[position].1) {
                None => format!("{} is a new row of `{}`", excerpt(&row.key), self.name),
                Some(Row { name, aliases, id, .. })
                    if (name, aliases, id) != (&row.name, &row.aliases, &row.id) =>
                {
                    format!("{} has a new id, variant or alias", excerpt(&row.key))
                }
                Some(_) => continue,
            };
            return Err(needs_rebuild(Some(record.place(0)), change));
        }
        let position = |(_, row): &(usize, Row)| {
            is.get(&row.key).copied().ok_or_else(|| {
                needs_rebuild(
                    None,
                    format!("the row {} of `{}` is missing", excerpt(&row.key), self.name),
                )
            })
        };
        old.rows.iter().map(position).collect()
    }

    /// The first cell of each column that is not tunable and has changed.
    fn fixed_changes(&self, old: &Contents, new: &Contents, order: &[usize]) -> Vec<FileError> {
        let (old_cells, new_cells) = (old.cells(), new.cells());
        let edited = Vec::from_iter(new.records());
        let first_change = |position: usize| {
            let mut pairs = old.records().zip(order.iter().map(|&row| edited[row]));
            let (was, is) = pairs.find(|(was, is)| {
                meaning(old, &old_cells, was, position) != meaning(new, &new_cells, is, position)
            })?;
            let (before, column) = (was.cell(old.columns[position]), new.columns[position]);
            let change = format!(
                "{} was {}, and that column is not tunable",
                new_cells.subject(is.cell(column), column),
                if before.is_empty() { "empty".into() } else { excerpt(before) },
            );
            Some(FileError::at(is.place(column), format!("{change}, so this needs a rebuild")))
        };
        let fixed = (0..self.tunable.len()).filter(|&position| self.tunable[position].is_none());
        fixed.filter_map(first_change).collect()
    }
}

fn first(errors: Vec<FileError>) -> Result<(), FileError> {
    errors.into_iter().min_by_key(|error| error.position).map_or(Ok(()), Err)
}

/// The bits of each tunable cell in `edited`: column by column, with the rows in the order that they
/// have in `compiled`, the file that the game was built from.
pub fn tunable_cells(
    description: &str,
    compiled: &[u8],
    edited: &[u8],
) -> Result<Vec<u64>, Refusal> {
    let table = described(description)
        .ok_or(FileError::at(None, "this table is from another version of statblock"))?;
    let read = |bytes| Contents::read(table.file.clone(), &mut Files::holding(bytes));
    let (old, new) = (read(compiled)?, read(edited)?);
    first(new.row_errors())?;
    let order = table.order(&old, &new)?;

    let (enums, mut errors) = (IndexVec::new(), table.fixed_changes(&old, &new, &order));
    let (mut reader, mut bits) =
        (Reader { cells: new.cells(), enums: &enums, suggestions: 0 }, Vec::new());
    for (position, tunable) in table.tunable.iter().enumerate() {
        if let Some((scalar, ty)) = tunable
            && let Some(cells) = new.column(position, ty, &mut reader, &mut errors)
        {
            let counts = order.iter().filter_map(|&row| cells[row].count(*scalar));
            bits.extend(counts.map(|count| count as u64));
        }
    }
    first(errors)?;
    Ok(bits)
}
