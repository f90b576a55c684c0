//! A table's columns of data, from its file or from the rows that the block writes.

use super::builder::Builder;
use crate::budget::{STEPS_PER_NEW_NODE, STEPS_PER_NODE};
use crate::diagnostic::Diagnostic;
use crate::elaborate::builtins::spelled_dice;
use crate::elaborate::context::{Built, Reported};
use crate::elaborate::data::{CellType, Loaded, Reader, capped};
use crate::elaborate::exprs::options::{inside_some, is_none};
use crate::files::{Cells, FileError, Record};
use crate::model::{
    Arity, Column, Data, Datum, DiceValue, EnumId, EnumMember, Foreign, Form, Scalar, Type,
};
use crate::number::{Interval, Range, Ratio, Relation};
use crate::syntax::{self, ContainerForm, Digest, Expr, ExprKind, Field, Rows, Source, WrittenRow};

/// What a column's declaration says of its cells.
struct Declared<'f> {
    field: &'f Field,
    ty: Type,
    cell: CellType,
    arity: Arity,
    /// What an empty cell stands for, if it may be empty.
    empty: Option<Datum>,
}

/// The least range that holds every value, and that leaves out zero if they all do.
fn range_of(cells: &[Datum], scalar: Scalar) -> Range {
    let (mut counts, mut floats, mut has_zero) =
        ([i128::MAX, i128::MIN], [f64::INFINITY, f64::NEG_INFINITY], false);
    for cell in cells {
        match *cell {
            Datum::Count(count) => {
                (counts, has_zero) =
                    ([counts[0].min(count), counts[1].max(count)], has_zero || count == 0)
            }
            Datum::Float(float) => floats = [floats[0].min(float), floats[1].max(float)],
            _ => {}
        }
    }
    let ends =
        if counts[0] <= counts[1] { counts.map(Datum::Count) } else { floats.map(Datum::Float) };
    match ends
        .map(|end| end.value(scalar).filter(|_| counts[0] <= counts[1] || floats[0] <= floats[1]))
    {
        [Some(lo), Some(hi)] => match Range::of(&lo).hull(&Range::of(&hi)) {
            Range::Exact(all) if !has_zero && scalar.is_number() => {
                Range::Exact(all.narrowed(Relation::Unequal, &Interval::point(Ratio::ZERO)))
            }
            all => all,
        },
        _ => scalar.range(),
    }
}

/// The least range that holds every total, if there are any dice.
fn range_of_totals<'c>(cells: impl Iterator<Item = &'c Datum>) -> Option<Range> {
    let ranges = cells
        .filter_map(|cell| if let Datum::Dice(dice) = cell { Some(dice.range()) } else { None });
    let ends = ranges.reduce(|[lo, hi], [least, most]| [lo.min(least), hi.max(most)])?;
    let [lo, hi] = ends.map(|end| Ratio::whole(end.into()));
    Some(Range::Exact(Interval::between(lo, hi)))
}

/// A cell is no formula, so `d20` is a die there.
fn written_dice(expr: &Expr, source: &Source) -> Result<DiceValue, Diagnostic> {
    let text = match &expr.bare().kind {
        ExprKind::Quoted(text) => text.text.to_string(),
        _ => source.excerpt(expr.span),
    };
    spelled_dice(expr).unwrap_or_else(|| {
        text.parse()
            .map_err(|fault| Diagnostic::error(expr.span, format!("`{text}` is not dice: {fault}")))
    })
}

impl Declared<'_> {
    fn split(&self) -> &str {
        self.field.preamble.split.as_ref().map_or(";", |split| &split.text)
    }

    /// The items in a list's cell.
    fn items<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        text.split(self.split()).map(str::trim).filter(|item| !item.is_empty())
    }
}

impl<'a> Builder<'a> {
    pub(super) fn declare_columns(&mut self, id: EnumId) {
        let Some(declaration) = self.program.enums[id].declaration else { return };
        let (item, loaded) = (&self.block.enums[declaration], self.loaded(declaration));
        let mut errors = loaded.map(|loaded| loaded.errors.clone()).unwrap_or_default();
        if let Some(loaded) = loaded {
            errors.extend(
                loaded.records().filter_map(|record| loaded.grid.check_length(record).err()),
            );
        }
        if let Rows::Written(rows) = &item.rows {
            self.check_cell_names(item, rows);
        }
        self.program.own_table = Some(id);
        let declare = |column: &'a syntax::Column| {
            if let syntax::Column::Data(field) = column { self.declared(field).ok() } else { None }
        };
        let declared = Vec::from_iter(item.columns.iter().map(declare));
        self.program.own_table = None;
        let mut cells = loaded.map(|loaded| cells_of(loaded, &declared));

        for (position, (column, declared)) in item.columns.iter().zip(declared).enumerate() {
            let (name, steps) = match column {
                syntax::Column::Data(field) => (&field.input.name, STEPS_PER_NODE),
                syntax::Column::Formula(rule) => {
                    let rule = &self.block.rules[*rule];
                    (&rule.name, STEPS_PER_NEW_NODE * (4 + rule.parameters.len() as u64))
                }
            };
            self.program.budget.spend(steps * self.program.enums[id].rows.len() as u64);
            match (column, declared) {
                _ if self.program.budget.is_spent() => {
                    _ = self.program.enums[id].members.insert(&name.text, EnumMember::Error)
                }
                (syntax::Column::Formula(rule), _) => {
                    self.declare_formula_column(id, position, *rule, &mut errors)
                }
                (syntax::Column::Data(field), _) if self.is_column_taken(id, &field.input.name) => {
                }
                (syntax::Column::Data(field), None) => {
                    _ = self.program.enums[id]
                        .members
                        .insert(&field.input.name.text, EnumMember::Error)
                }
                (_, Some(declared)) => {
                    let data = match (&item.rows, loaded.zip(cells.take())) {
                        (Rows::Written(rows), _) => self.written_cells(&declared, rows),
                        (_, Some((loaded, own))) => {
                            let mut reader =
                                Reader { cells: own, program: &self.program, suggestions: 0 };
                            let data = file_cells(
                                &declared,
                                loaded,
                                loaded.columns[position],
                                &mut reader,
                                &mut errors,
                            );
                            cells = Some(reader.cells);
                            data
                        }
                        _ => Err(Reported),
                    };
                    self.add_column(id, position, declared, data);
                }
            }
        }
        self.diagnostics
            .extend(loaded.map(|loaded| capped(errors, &loaded.file)).unwrap_or_default());
    }

    fn declared<'f>(&mut self, field: &'f Field) -> Built<Declared<'f>> {
        let written = &field.input.ty;
        let (arity, item) = match written.container.as_deref() {
            Some(container) if container.form == ContainerForm::Option => {
                (Arity::Optional, &container.item)
            }
            Some(container) if container.form == ContainerForm::Slice && written.is_static => {
                (Arity::List, &container.item)
            }
            _ => (Arity::One, written),
        };
        let scalar =
            self.resolve_type(item, None).scalar().filter(|&scalar| scalar != Scalar::CUSTOM);
        let is_dice = self.resolve_type(item, None).is_dice();
        if scalar.is_none() && !is_dice && !(item.is_static && item.container.is_none()) {
            let text = self.source.type_text(written.span);
            let error = Diagnostic::error(written.span, format!("a column cannot be a `{text}`"))
                .note("it is a number, a bool, `&'static str`, `Dice`, an enum or a table, an `Option` of one, or a list such as `&'static [Element]`");
            let error = match (&item.container, self.resolve_type(item, None)) {
                _ if text.contains("String") || text.contains("str") => {
                    error.help("text is `&'static str`")
                }
                (Some(list), _) => error.help(format!(
                    "a list is `&'static [{}]`",
                    self.source.type_text(list.item.span)
                )),
                (_, Type::Enum(rust))
                    if self.block.broken.iter().any(|name| name.text == rust.name) =>
                {
                    return Err(Reported);
                }
                (_, Type::Enum(rust)) => error.help(format!(
                    "declare `{0}` in a block, and if that is another one, add `use {0};` to this",
                    rust.name
                )),
                _ => error,
            };
            self.diagnostics.push(error);
            return Err(Reported);
        }
        if let Some(split) = field
            .preamble
            .split
            .as_ref()
            .filter(|split| arity != Arity::List || split.text.is_empty())
        {
            self.diagnostics.push(
                Diagnostic::error(split.span, "`split` takes the mark between the items of a list")
                    .help("write `#[split = \";\"]` on a column such as `&'static [Element]`"),
            );
            return Err(Reported);
        }
        let ty = if scalar.is_some() || is_dice {
            self.resolve_type(written, None)
        } else {
            Type::Other(self.source.type_text(written.span).into())
        };
        let range = field.input.range.as_ref().map(|range| {
            Ok((
                self.constant_limits(range, &ty, &field.preamble.allowed)?,
                self.source.excerpt(range.span),
            ))
        });
        let range = range.transpose()?;
        let mut declared = Declared {
            field,
            ty,
            cell: if is_dice { CellType::dice() } else { CellType::new(scalar, range) },
            arity,
            empty: None,
        };
        let text = field
            .default
            .as_ref()
            .filter(|default| scalar.is_none() && default.span.first == default.span.last);
        let text =
            text.and_then(|default| self.source.tokens(default.span).next()?.1.string.clone());
        declared.empty = match (field.default.as_ref().map(|default| &default.formula), arity) {
            _ if let Some(text) = text.filter(|_| arity != Arity::List && !is_dice) => {
                Some(Datum::Text(text))
            }
            (Some(Ok(expr)), _) => Some(self.written_cell(&declared, expr)?),
            (Some(Err(error)), _) => return self.constants(&[], |cx| cx.fail(error.clone())),
            (None, Arity::Optional) => Some(Datum::Absent),
            (None, Arity::List) => Some(Datum::List(Vec::new())),
            (None, Arity::One) => None,
        };
        Ok(declared)
    }

    fn check_cell_names(&mut self, item: &'a syntax::Enum, rows: &[WrittenRow]) {
        let name = |column: &'a syntax::Column| match column {
            syntax::Column::Data(field) => &*field.input.name.text,
            syntax::Column::Formula(rule) => &*self.block.rules[*rule].name.text,
        };
        let columns = Vec::from_iter(item.columns.iter().map(name));
        for (position, (name, _), row) in rows.iter().flat_map(|row| {
            row.cells.iter().enumerate().map(move |(position, cell)| (position, cell, row))
        }) {
            self.program.budget.search(position + columns.len());
            if self.program.budget.is_spent() {
                return;
            } else if row.cells[..position].iter().any(|(earlier, _)| earlier.text == name.text) {
                self.diagnostics
                    .push(Diagnostic::error(name.span, format!("`{}` is given twice", name.text)));
            } else if !columns.contains(&&*name.text)
                && self.block.broken.iter().all(|broken| broken.text != name.text)
            {
                self.program.budget.suggest(columns.len());
                let message = format!("`{}` has no column named `{}`", item.name.text, name.text);
                self.diagnostics.push(
                    Diagnostic::error(name.span, message)
                        .suggest(&name.text, columns.iter().copied()),
                );
            }
        }
    }

    fn written_cells(&mut self, declared: &Declared<'_>, rows: &[WrittenRow]) -> Built<Vec<Datum>> {
        let name = &declared.field.input.name.text;
        let cell = |row: &WrittenRow| match (row.cell(name), &declared.empty) {
            (Some(expr), _) => self.written_cell(declared, expr),
            (None, Some(empty)) => Ok(empty.clone()),
            (None, None) => self.constants(&[], |cx| cx.fail(row.lacks(name))),
        };
        rows.iter().map(cell).collect::<Vec<_>>().into_iter().collect()
    }

    fn written_cell(&mut self, declared: &Declared<'_>, expr: &Expr) -> Built<Datum> {
        match (declared.arity, &expr.bare().kind) {
            (Arity::Optional, _) if is_none(expr) => Ok(Datum::Absent),
            (Arity::Optional, _) => self.written_value(declared, inside_some(expr).unwrap_or(expr)),
            (Arity::List, ExprKind::Table(items))
                if items.iter().all(|item| item.key.is_none()) =>
            {
                items
                    .iter()
                    .map(|item| self.written_value(declared, &item.value))
                    .collect::<Built<_>>()
                    .map(Datum::List)
            }
            (Arity::List, _) => self.constants(&[], |cx| {
                cx.fail(Diagnostic::error(expr.span, "expected a list, such as `[Fire, Ice]`"))
            }),
            (Arity::One, _) => self.written_value(declared, expr),
        }
    }

    fn written_value(
        &mut self,
        Declared { field, cell, .. }: &Declared<'_>,
        expr: &Expr,
    ) -> Built<Datum> {
        self.constants(&field.preamble.allowed, |cx| {
            let datum = match (cell.scalar, &expr.bare().kind) {
                (Some(scalar), _) => Datum::of(&cx.constant_of(expr, scalar)?, scalar),
                _ if cell.is_dice => Datum::Dice(cx.report(written_dice(expr, cx.source))?),
                (None, ExprKind::Quoted(text)) => Datum::Text(text.text.clone()),
                (None, _) => {
                    return cx.fail(Diagnostic::error(
                        expr.span,
                        format!("expected text in quotes, found `{}`", cx.text(expr.span)),
                    ));
                }
            };
            cell.fault(&datum).map_or(Ok(datum), |fault| {
                cx.fail(Diagnostic::error(expr.span, format!("`{}` {fault}", cx.text(expr.span))))
            })
        })
    }

    /// After a mistake the column still has its method, but no range for a rule to rely on.
    fn add_column(
        &mut self,
        id: EnumId,
        position: usize,
        declared: Declared<'_>,
        cells: Built<Vec<Datum>>,
    ) {
        let (name, key) = (&declared.field.input.name, self.program.key_type(id));
        let cells = cells.ok().filter(|cells| cells.len() == key.count);
        let range = cells.as_ref().map(|cells| match declared.cell.scalar {
            Some(scalar) if declared.arity != Arity::List => range_of(cells, scalar),
            _ => Range::Opaque,
        });
        let cells = cells.unwrap_or_default();
        let mut bytes = Vec::new();
        cells.iter().for_each(|cell| cell.write_to(&mut bytes));
        if declared.cell.scalar.is_some() || declared.cell.is_dice {
            self.program.digests.push(
                Digest::default()
                    .text(&self.program.enums[id].rust.name)
                    .text(&name.text)
                    .bytes(&bytes),
            );
        }
        let owner = vec![Type::Scalar(Scalar::Key(key))];
        let access = self.program.foreigns.push(Foreign::pure(
            Form::Method(name.text.clone()),
            owner,
            declared.ty.clone(),
            range,
            name.span,
        ));
        let lists = || {
            cells.iter().map(|cell| if let Datum::List(items) = cell { &items[..] } else { &[] })
        };
        let items = declared
            .cell
            .scalar
            .filter(|scalar| scalar.is_number() && declared.arity == Arity::List);
        let items =
            items.map(|scalar| range_of(&Vec::from_iter(lists().flatten().cloned()), scalar));
        let items = items.or_else(|| range_of_totals(cells.iter().chain(lists().flatten())));
        // An `Option` of dice is read as a list.
        let longest = lists().map(<[_]>::len).fold(declared.cell.is_dice.into(), usize::max);
        let data = Some(Data {
            position,
            scalar: declared.cell.scalar,
            is_dice: declared.cell.is_dice,
            arity: declared.arity,
            cells,
        });
        let known = &mut self.program.enums[id];
        known.members.insert(&name.text, EnumMember::Column(known.columns.len()));
        known.columns.push(Column {
            name: name.text.clone(),
            ty: declared.ty,
            access,
            items,
            longest,
            data,
        });
    }
}

fn with_hint_of_split(error: FileError, text: &str, split: &str) -> FileError {
    match [",", "|", "/", ";"].into_iter().find(|mark| !text.contains(split) && text.contains(mark))
    {
        Some(mark) => error.help(format!(
            "put `{split}` between the items, or give the column `#[split = {mark:?}]`"
        )),
        None => error,
    }
}

/// The file's cells, with the decimal mark that its columns of numbers show.
fn cells_of<'l>(loaded: &'l Loaded, declared: &[Option<Declared<'_>>]) -> Cells<'l> {
    let (mut numeric, mut items) = (Vec::new(), Vec::new());
    for (&column, declared) in loaded.columns.iter().zip(declared) {
        match declared.as_ref().filter(|each| each.cell.scalar.is_some_and(Scalar::is_number)) {
            Some(list) if list.arity == Arity::List => {
                for record in loaded.records() {
                    // A lone `1,5` may be two items whose `split` was forgotten.
                    let text = record.cell(column);
                    if text.contains(list.split()) || !text.contains(',') {
                        items.extend(list.items(text).map(|item| (item, record.place(column))));
                    }
                }
            }
            Some(_) => numeric.push(column),
            None => {}
        }
    }
    Cells::new(&loaded.grid, &loaded.grid.rows, &numeric, &items, loaded.mark)
}

fn file_cells(
    declared: &Declared<'_>,
    loaded: &Loaded,
    column: usize,
    reader: &mut Reader<'_, '_>,
    errors: &mut Vec<FileError>,
) -> Built<Vec<Datum>> {
    let Declared { cell, arity, .. } = declared;
    let is_marked =
        cell.scalar == Some(Scalar::Bool) && Reader::has_only_marks(loaded.records(), column);
    let empty = |record: &Record| {
        declared.empty.clone().or_else(|| match cell.scalar {
            None if cell.is_dice => None,
            None => (!record.absent.contains(&column)).then(|| Datum::Text("".into())),
            Some(_) => is_marked.then_some(Datum::Count(0)),
        })
    };
    let mut read = |record: &Record| {
        let text = record.cell(column);
        match (arity, record.list(column)) {
            (Arity::List, Some(items)) => items
                .iter()
                .map(|item| reader.value(item, record, column, column, cell))
                .collect::<Result<_, _>>()
                .map(Datum::List),
            (_, Some(_)) => Err(FileError::at(
                record.place(column),
                format!(
                    "{} is a list, and this column holds one value",
                    reader.cells.subject(text, column)
                ),
            )),
            _ if reader.is_empty(text, cell, *arity != Arity::One) => {
                empty(record).ok_or_else(|| {
                    reader
                        .cells
                        .empty(record, column)
                        .help("fill it in; if it may be empty, the column needs a default such as `= 0`, or an `Option`")
                })
            }
            (Arity::List, None) => {
                let list = declared
                    .items(text)
                    .map(|item| reader.value(item, record, column, column, cell))
                    .collect::<Result<_, _>>();
                list.map(Datum::List)
                    .map_err(|error| with_hint_of_split(error, text, declared.split()))
            }
            _ => reader.value(text, record, column, column, cell),
        }
    };
    let mut cells = Vec::with_capacity(loaded.rows.len());
    for record in loaded.records() {
        match read(record) {
            Ok(datum) => cells.push(datum),
            // The cells of a row that is shifted would only repeat that mistake.
            Err(_) if loaded.grid.check_length(record).is_err() => {}
            Err(error) => errors.push(loaded.grid.with_hint(record, error)),
        }
    }
    if cells.len() == loaded.rows.len() { Ok(cells) } else { Err(Reported) }
}
