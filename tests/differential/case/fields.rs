//! Asks a sheet about its fields: their defaults, which one fails its check, and what normalizing
//! leaves in them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Case, Expected, listed};
use crate::evaluate::{Frame, Stored, defaults};
use crate::input::{Input, Shape};
use crate::rows::Row;
use crate::tree::Sheet;
use crate::types::{Cell, NOTHING, Type};
use crate::value::Value;

/// The fields that their sheet's own block reads. Only then is an `Option`, a `Per` or a `Vec`
/// with no range checked.
type Names<'a> = BTreeSet<&'a str>;

/// The cells that a game writes for this value.
fn written(field: &Input, value: &Value) -> Vec<Cell> {
    if !field.is_written() {
        return vec![0; field.width()];
    }
    let item = |item: &Value| match item {
        Value::Sheet(cells) => Value::Sheet(written_sheet(&field.parts, cells).into()),
        _ => item.clone(),
    };
    field.encode(&Value::List(value.items().iter().map(item).collect()))
}

fn written_sheet(fields: &[Rc<Input>], cells: &[Cell]) -> Row {
    let stored = |field: &Input| field.decode(&cells[field.at..], |stored| stored);
    fields.iter().flat_map(|field| written(field, &stored(field))).collect()
}

/// The manual says that `check` and `normalize` do not look inside a field that is a sheet, or an
/// `Option` of one. The compiler's do if a formula reads it, so what is inside is not compared.
fn is_disputed(field: &Input, read: &Names) -> bool {
    field.shape == Shape::One && holds_checked_sheets(field, read)
}

fn holds_checked_sheets(field: &Input, read: &Names) -> bool {
    field.ty == Type::Item && read.contains(field.name)
}

/// The first field that fails, which may be a stored sheet's, and whether that is disputed.
fn failing(fields: &[Rc<Input>], cells: &[Cell], read: &Names) -> Option<(&'static str, bool)> {
    let sheet = Stored::new(cells);
    let mut frame = Frame::new(&sheet, &[]);
    fields.iter().find_map(|field| {
        if holds_checked_sheets(field, read) {
            let (name, _) = frame.stored(field).items().iter().find_map(|item| match item {
                Value::Sheet(cells) => failing(&field.parts, cells, read),
                _ => None,
            })?;
            return Some((name, is_disputed(field, read)));
        }
        let is_simple = matches!(field.shape, Shape::One | Shape::Array(_)) && !field.is_optional;
        let is_checked = is_simple || field.has_range() || read.contains(field.name);
        (is_checked && !frame.admits(field)).then_some((field.name, false))
    })
}

/// The row, with its first `count` fields normalized.
fn normalized(fields: &[Rc<Input>], count: usize, row: &[Cell], read: &Names) -> Row {
    let (sheet, mut cells) = (Stored::new(row), row.to_vec());
    for field in &fields[..count] {
        let item = |item: &Value| match item {
            Value::Sheet(cells) if holds_checked_sheets(field, read) => {
                Value::Sheet(normalized(&field.parts, field.parts.len(), cells, read).into())
            }
            _ => item.clone(),
        };
        let items = Frame::new(&sheet, &[]).read(field).items().iter().map(item).collect();
        cells[field.at..][..field.width()].copy_from_slice(&field.encode(&Value::List(items)));
    }
    cells
}

impl Case {
    pub(super) fn fields(&mut self, sheet: &Sheet, rows: &[Row], read: &Names) {
        let Sheet { name, fields, .. } = sheet;
        let mut compared = Vec::from_iter(fields.iter().filter(|field| field.is_written()));
        let default = written_sheet(fields, &defaults(fields));
        self.cells(sheet, &compared, "default", &[Row::new()].into(), &[default]);
        self.print_cells(sheet, &compared, "default", 1, &format!("written({name}::default())"));

        // Random rows nearly always fail at an early field, so each is normalized up to one in turn.
        let rows: Rc<[Row]> = (rows.iter().enumerate())
            .map(|(index, row)| normalized(fields, index % (fields.len() + 1), row, read))
            .filter(|row| !matches!(failing(fields, row, read), Some((_, true))))
            .collect();
        self.send("rows", &Row::new(), &rows);
        self.write(format!("let read = |row: usize| {name}::read(&rows.rows[row]);"));
        self.check(sheet, &rows, read);

        compared.retain(|field| !is_disputed(field, read));
        let after = |row: &Row| written_sheet(fields, &normalized(fields, fields.len(), row, read));
        self.cells(sheet, &compared, "normalize", &rows, &Vec::from_iter(rows.iter().map(after)));
        let call = "{ let mut sheet = read(row); sheet.normalize(); written(sheet) }";
        self.print_cells(sheet, &compared, "normalize", rows.len(), call);
    }

    /// The answer is the place of the field that fails, with an item's fields after the sheet's.
    fn check(&mut self, sheet: &Sheet, rows: &Rc<[Row]>, read: &Names) {
        let item = sheet.fields.iter().find(|field| field.ty == Type::Item);
        let fields = sheet.fields.iter().chain(item.into_iter().flat_map(|item| &item.parts));
        let names = Vec::from_iter(fields.map(|field| field.name));
        let place = |row: &Row| match failing(&sheet.fields, row, read) {
            Some((name, _)) => names.iter().position(|other| *other == name).unwrap() as Cell,
            None => NOTHING,
        };
        let (ty, cells) = (Type::Choice(names.len()), rows.iter().map(place).collect());
        self.expect_of(sheet, "check".into(), ty, rows, cells);
        self.write(format!(
            "rows.each(\"{}::{} check check\", &|row| place(&{names:?}, read(row).check().as_ref().err().map(|error| error.field())));",
            self.name, sheet.name
        ));
    }

    /// Expects each cell of each field to be as it is in `after`.
    fn cells(
        &mut self,
        sheet: &Sheet,
        fields: &[&Rc<Input>],
        entry: &str,
        rows: &Rc<[Row]>,
        after: &[Row],
    ) {
        for field in fields {
            for (index, slot) in field.slots().iter().enumerate() {
                let cells = after.iter().map(|row| row[field.at + index]).collect();
                self.expect_of(
                    sheet,
                    format!("{entry}:{}[{index}]", field.name),
                    slot.ty,
                    rows,
                    cells,
                );
            }
        }
    }

    fn print_cells(
        &mut self,
        sheet: &Sheet,
        fields: &[&Rc<Input>],
        entry: &str,
        count: usize,
        call: &str,
    ) {
        let layout = listed(fields, |field| format!("{:?}", (field.name, field.at, field.width())));
        self.write(format!(
            "print_fields(\"{}::{}\", \"{entry}\", &[{layout}], {count}, &|row| {call});",
            self.name, sheet.name
        ));
    }

    fn expect_of(
        &mut self,
        sheet: &Sheet,
        question: String,
        ty: Type,
        rows: &Rc<[Row]>,
        cells: Vec<Cell>,
    ) {
        self.expected.push(Expected {
            rule: format!("{}::{}", self.name, sheet.name),
            question,
            ty,
            inputs: sheet.fields.clone(),
            rows: rows.clone(),
            cells,
            ..Expected::default()
        });
    }
}
