//! Reads the file of a rule, in long or wide form, as a value for each combination of keys.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::file_call::FileCall;
use super::reader::{CellType, Reader};
use crate::diagnostic::nearest;
use crate::files::{Cells, FileError, Grid, Position, Record, excerpt, is_number};
use crate::limits::ROWS;
use crate::model::{Datum, IntType, NodeId, Program, Scalar};
use crate::syntax::Name;

/// Each combination of keys with its value, and where that is written.
pub type Entries = BTreeMap<Vec<i128>, (Datum, Position)>;

/// A parameter, as one direction of the table.
pub struct Axis {
    pub name: Rc<str>,
    pub node: NodeId,
    pub scalar: Scalar,
    /// The least and greatest values that it can have.
    pub ends: [i128; 2],
}

impl Axis {
    fn shown(&self, key: i128, program: &Program) -> String {
        let value = match self.scalar {
            Scalar::Key(of) => program.enums[of.id].rows[key as usize].key.to_string(),
            Scalar::Bool => (key != 0).to_string(),
            _ => key.to_string(),
        };
        format!("{} = {value}", self.name)
    }

    /// A key may be past what the parameter's type holds, since such rows are left out.
    fn cell_type(&self) -> CellType {
        CellType::new(
            Some(if let Scalar::Int(_) = self.scalar {
                Scalar::Int(IntType::I128)
            } else {
                self.scalar
            }),
            None,
        )
    }
}

fn shown(keys: &[i128], axes: &[Axis], program: &Program) -> String {
    Vec::from_iter(axes.iter().zip(keys).map(|(axis, &key)| axis.shown(key, program))).join(", ")
}

/// What a call asks of its file.
pub struct Request<'a> {
    pub axes: &'a [Axis],
    pub keys: Vec<Name>,
    pub value: Option<Name>,
    pub scalar: Scalar,
    /// What an empty cell stands for, where `Absent` is the same as no row.
    pub empty: Option<Datum>,
    pub is_optional: bool,
}

/// The error for the first few combinations that have no row.
pub fn gaps(entries: &Entries, axes: &[Axis], program: &Program) -> Option<FileError> {
    const MOST_SHOWN: usize = 3;
    let first = Vec::from_iter(axes.iter().map(|axis| axis.ends[0]));
    let next = |keys: &Vec<i128>| {
        let turning =
            (0..keys.len()).rfind(|&direction| keys[direction] < axes[direction].ends[1])?;
        Some([&keys[..turning], &[keys[turning] + 1], &first[turning + 1..]].concat())
    };
    let absent =
        std::iter::successors(Some(first.clone()), next).filter(|keys| !entries.contains_key(keys));
    let examples = Vec::from_iter(
        absent.take(MOST_SHOWN).map(|keys| format!("`{}`", shown(&keys, axes, program))),
    );
    let all =
        axes.iter().fold(1_i128, |size, axis| size.saturating_mul(axis.ends[1] - axis.ends[0] + 1));
    let rest = all - (entries.len() + examples.len()) as i128;
    let more = if rest > 0 { format!(", or for {rest} more") } else { String::new() };
    let is_unranged = |axis: &&Axis| matches!(axis.scalar, Scalar::Int(int) if int.max().to_i128() == Some(axis.ends[1]));
    let advice = match axes.iter().find(is_unranged) {
        Some(axis) => format!("give `{}` the range that the file covers", axis.name),
        None => "add them to the file".into(),
    };
    (!examples.is_empty()).then(|| {
        FileError::at(None, format!("there is no value for {}{more}", examples.join(", for ")))
            .help(format!(
                "{advice}, or say what they give with `missing: …`, or return an `Option`"
            ))
    })
}

impl Request<'_> {
    /// Each column of values, with the key that its header gives in a wide file.
    fn value_columns(
        &self,
        grid: &Grid,
        keys: &[usize],
        reader: &mut Reader<'_, '_>,
    ) -> Result<Vec<(usize, Option<i128>)>, FileError> {
        let (header, last) = (&grid.header, &self.axes[self.axes.len() - 1]);
        let headings = match (&self.value, last.scalar) {
            (Some(name), _) => return Ok(vec![(grid.column(&name.text)?, None)]),
            (None, Scalar::Int(_)) => grid.numbered(&last.name, keys)?,
            (None, _) => header
                .cells
                .iter()
                .cloned()
                .enumerate()
                .filter(|(column, text)| !keys.contains(column) && !text.is_empty())
                .collect(),
        };
        let (mut columns, mut others) = (Vec::new(), Vec::new());
        for (column, text) in headings {
            match reader.value(&text, header, column, usize::MAX, &last.cell_type()) {
                Ok(Datum::Count(key)) => columns.push((column, Some(key))),
                Err(error) if matches!(last.scalar, Scalar::Int(_)) => return Err(error),
                _ => others.push(column),
            }
        }
        // Other columns are ignored, but not one that is nearly a key that has no column.
        let rows = last.scalar.key().map_or(&[][..], |key| &reader.enums[key.id].rows);
        let unused = || {
            (0..)
                .zip(rows)
                .filter(|(key, _)| columns.iter().all(|(_, own)| *own != Some(*key)))
                .map(|(_, row)| &*row.key)
        };
        if let Some((column, key)) = others
            .iter()
            .find_map(|&column| Some((column, nearest(header.cell(column), unused())?)))
        {
            let message = format!(
                "the header {} is not a key that `{}` can have",
                excerpt(header.cell(column)),
                last.name
            );
            return Err(FileError::at(header.place(column), message)
                .help(format!("did you mean {}?", excerpt(key))));
        }
        if columns.is_empty() {
            return Err(FileError::at(
                header.place(0),
                format!("no header is a value of `{}`", last.name),
            )
            .help("if one column holds the values, name it with `value:`, and give `keys:` a column for each parameter"));
        }
        // Otherwise the keys that have no column are reported as gaps.
        if let (Some(key), Some(_)) = (unused().next(), &self.empty)
            && let Some(&column) = others
                .iter()
                .find(|&&column| grid.rows.iter().any(|row| is_number(row.cell(column))))
        {
            let message = format!(
                "the header {} is not a key that `{}` can have, and {} has no column",
                excerpt(header.cell(column)),
                last.name,
                excerpt(key)
            );
            return Err(FileError::at(header.place(column), message).help(format!(
                "rename it if it stands for {0}, or else add an empty column named {0}",
                excerpt(key)
            )));
        }
        let highest = columns.iter().filter_map(|&(column, key)| Some((key?, column))).max();
        if let Some((key, column)) = highest.filter(|&(key, column)| {
            key < last.ends[1] && header.cell(column).ends_with('+') && last.scalar.is_number()
        }) {
            let message =
                format!("the header {} would only match {key}", excerpt(header.cell(column)));
            return Err(FileError::at(header.place(column), message).help(format!(
                "end the range of `{}` at {key}, so that higher values count as that",
                last.name
            )));
        }
        Ok(columns)
    }

    /// Mistakes in cells go to `errors`, and one that stops the reading is returned.
    pub fn entries(
        &self,
        grid: &Grid,
        call: &FileCall<'_>,
        program: &Program,
        errors: &mut Vec<FileError>,
    ) -> Result<Entries, FileError> {
        let keys =
            self.keys.iter().map(|name| grid.column(&name.text)).collect::<Result<Vec<_>, _>>()?;
        let mut reader = Reader {
            cells: Cells::new(grid, &[], &[], &[], call.mark),
            enums: &program.enums,
            suggestions: 0,
        };
        let values = self.value_columns(grid, &keys, &mut reader)?;
        let mut used = Vec::from_iter(
            keys.iter().zip(self.axes).map(|(&column, axis)| (column, axis.scalar.key().is_some())),
        );
        used.extend(values.iter().map(|&(column, _)| (column, self.scalar.key().is_some())));
        let records = grid.data(&used)?;
        if records.len() * values.len() > ROWS {
            let place = records[ROWS / values.len()].place(0);
            return Err(FileError::at(
                place,
                format!("this table is past the limit of {ROWS} cells"),
            ));
        }
        let numeric =
            Vec::from_iter(used.iter().filter(|(_, is_text)| !is_text).map(|&(column, _)| column));
        reader.cells = Cells::new(grid, records, &numeric, &[], call.mark);

        let key_types = Vec::from_iter(self.axes.iter().map(Axis::cell_type));
        let value_type = CellType::new(Some(self.scalar), None);
        let is_marked = self.scalar == Scalar::Bool
            && values.iter().all(|&(column, _)| Reader::has_only_marks(records.iter(), column));
        let empty = self.empty.clone().or(is_marked.then_some(Datum::Count(0)));
        let mut entries = Entries::new();
        for record in records {
            let own = match row_keys(record, &keys, &key_types, &mut reader) {
                Ok(own) => own,
                Err(error) => {
                    errors.push(error);
                    continue;
                }
            };
            for &(column, heading) in &values {
                let all = [&own[..], heading.as_slice()].concat();
                if !all
                    .iter()
                    .zip(self.axes)
                    .all(|(key, axis)| (axis.ends[0]..=axis.ends[1]).contains(key))
                {
                    continue;
                }
                let (text, place) = (record.cell(column), record.place(column));
                let datum = match reader.is_empty(text, &value_type, self.is_optional) {
                    true => empty.clone().ok_or_else(|| {
                        reader
                            .cells
                            .empty(record, column)
                            .help("fill it in, or say what an empty cell gives with `empty: …`")
                    }),
                    false => reader.value(text, record, column, 0, &value_type),
                };
                let datum = datum
                    .map_err(|error| errors.push(grid.with_hint(record, error)))
                    .unwrap_or(Datum::Absent);
                if let Some((_, (line, other))) = entries.insert(all.clone(), (datum, place)) {
                    let message = format!(
                        "`{}` has a value here, and another at line {line}, column {other}",
                        shown(&all, self.axes, program)
                    );
                    errors.push(
                        FileError::at(place, message)
                            .help("if another column tells them apart, add it to `keys:`, with a parameter for it"),
                    );
                }
            }
        }
        entries.retain(|_, (datum, _)| !matches!(datum, Datum::Absent));
        Ok(entries)
    }
}

fn row_keys(
    record: &Record,
    columns: &[usize],
    types: &[CellType],
    reader: &mut Reader<'_, '_>,
) -> Result<Vec<i128>, FileError> {
    let grid = reader.cells.grid;
    if grid.may_be_comment(record) {
        return Err(grid.doubt_of_comment(record));
    }
    grid.check_length(record)?;
    let key = |(&column, ty)| match record.cell(column) {
        "" => Err(reader.cells.empty(record, column)),
        text => reader
            .value(text, record, column, usize::MAX, ty)
            .map(|datum| if let Datum::Count(key) = datum { key } else { 0 }),
    };
    columns
        .iter()
        .zip(types)
        .map(key)
        .collect::<Result<_, _>>()
        .map_err(|error| grid.with_hint(record, error))
}
