//! A table's columns of data, from its file or from the rows that the block writes.

use super::builder::Builder;
use crate::budget::{STEPS_PER_NEW_NODE, STEPS_PER_NODE};
use crate::diagnostic::Diagnostic;
use crate::elaborate::builtins::spelled_dice;
use crate::elaborate::context::{Built, Reported};
use crate::elaborate::data::{CellType, ColumnType, Contents, Reader, capped};
use crate::elaborate::exprs::options::{inside_some, is_none};
use crate::model::{Arity, Datum, DiceValue, EnumId, EnumMember, Scalar, Type};
use crate::syntax::{self, ContainerForm, Expr, ExprKind, Field, Rows, Source, WrittenRow};

pub(super) struct Declared<'f> {
    pub field: &'f Field,
    pub ty: Type,
    pub cells: ColumnType,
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

impl<'a> Builder<'a> {
    pub(super) fn declare_columns(&mut self, id: EnumId) {
        let Some(declaration) = self.program.enums[id].declaration else { return };
        let (item, loaded) = (&self.block.enums[declaration], self.loaded(declaration));
        let contents = loaded.map(|loaded| &loaded.contents);
        let mut errors = contents.map(Contents::row_errors).unwrap_or_default();
        self.program.enums[id].file = contents.map(|contents| contents.file.clone());
        if let Rows::Written(rows) = &item.rows {
            self.check_cell_names(item, rows);
        }
        self.program.own_table = Some(id);
        let declare = |column: &'a syntax::Column| {
            if let syntax::Column::Data(field) = column { self.declared(field).ok() } else { None }
        };
        let declared = Vec::from_iter(item.columns.iter().map(declare));
        self.program.own_table = None;
        let mut cells = contents.map(Contents::cells);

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
                    let is_tunable = self.is_tunable(&declared, item);
                    let data = match (&item.rows, contents.zip(cells.take())) {
                        (Rows::Written(rows), _) => self.written_cells(&declared, rows),
                        (_, Some((contents, own))) => {
                            let mut reader =
                                Reader { cells: own, enums: &self.program.enums, suggestions: 0 };
                            let data = contents.column(
                                position,
                                &declared.cells,
                                &mut reader,
                                &mut errors,
                            );
                            cells = Some(reader.cells);
                            data.ok_or(Reported)
                        }
                        _ => Err(Reported),
                    };
                    self.add_column(id, position, declared, is_tunable, data);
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
        let cell = if is_dice { CellType::dice() } else { CellType::new(scalar, range) };
        let mut declared = Declared { field, ty, cells: ColumnType { cell, arity, empty: None } };
        let text = field
            .default
            .as_ref()
            .filter(|default| scalar.is_none() && default.span.first == default.span.last);
        let text =
            text.and_then(|default| self.source.tokens(default.span).next()?.1.string.clone());
        declared.cells.empty = match (field.default.as_ref().map(|default| &default.formula), arity)
        {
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

    /// Reports a column that is marked as tunable and cannot be.
    fn is_tunable(
        &mut self,
        Declared { field, ty, .. }: &Declared<'_>,
        item: &syntax::Enum,
    ) -> bool {
        let Some(keyword) = field.tunable else { return false };
        let refusal = if ty.scalar().is_none_or(|scalar| scalar.key().is_some()) {
            let written = field.input.ty.span;
            let message =
                format!("a tunable column cannot be a `{}`", self.source.type_text(written));
            Diagnostic::error(written, message)
                .note("it is an integer, a `Decimal`, a float or a bool")
        } else if let Rows::Written(_) = item.rows {
            Diagnostic::error(keyword, "a tunable column needs a file to be loaded from").help(
                "move the rows to a spreadsheet, and write `= csv(\"file.csv\", key: \"id\");`",
            )
        } else {
            return true;
        };
        self.diagnostics.push(refusal);
        false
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
        let cell = |row: &WrittenRow| match (row.cell(name), &declared.cells.empty) {
            (Some(expr), _) => self.written_cell(declared, expr),
            (None, Some(empty)) => Ok(empty.clone()),
            (None, None) => self.constants(&[], |cx| cx.fail(row.lacks(name))),
        };
        rows.iter().map(cell).collect::<Vec<_>>().into_iter().collect()
    }

    fn written_cell(&mut self, declared: &Declared<'_>, expr: &Expr) -> Built<Datum> {
        match (declared.cells.arity, &expr.bare().kind) {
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
        Declared { field, cells: ColumnType { cell, .. }, .. }: &Declared<'_>,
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
}
