//! Reads each table's file before anything is elaborated, because its formula cells add to the source.

use std::rc::Rc;

use index_vec::IndexVec;

use super::contents::Contents;
use super::file_call::FileCall;
use crate::diagnostic::{Diagnostic, quoted_list};
use crate::files::{
    Cells, FileError, Files, Format, Heading, NameColumns, Record, TableFile, is_blank,
};
use crate::limits::FORMULA_CELLS;
use crate::model::Scalar;
use crate::syntax::{
    Block, CellPlace, Column, ContainerForm, Enum, EnumItemId, Expr, ExprKind, Name, Parse, Parsed,
    Preamble, Rows, Source,
};

/// It has `None` for an enum, and for a table that is written in the block.
pub type Tables = IndexVec<EnumItemId, Option<Result<Loaded, Diagnostic>>>;

pub struct Loaded {
    pub file: Name,
    pub contents: Contents,
    pub default: Option<Name>,
    /// For each formula column, the formula in each row that has one.
    pub formulas: Vec<Vec<Option<Parse<Expr>>>>,
}

fn heading(column: &Column, block: &Block) -> Heading {
    let name =
        |preamble: &Preamble, own: &Name| preamble.column.as_ref().unwrap_or(own).text.clone();
    match column {
        Column::Data(field) => {
            let ty = &field.input.ty;
            let item = ty.container.as_ref().map_or(ty, |container| &container.item);
            let scalar = item.name.as_deref().and_then(Scalar::named);
            let is_list =
                ty.container.as_ref().is_some_and(|list| list.form == ContainerForm::Slice);
            let split =
                field.preamble.split.as_ref().map_or(";".into(), |split| split.text.clone());
            Heading {
                name: name(&field.preamble, &field.input.name),
                is_text: scalar.is_none(),
                is_optional: field.default.is_some() || ty.container.is_some(),
                holds_numbers: scalar.is_some_and(Scalar::is_number),
                split: is_list.then_some(split),
            }
        }
        Column::Formula(rule) => {
            let rule = &block.rules[*rule];
            Heading {
                name: name(&rule.preamble, &rule.name),
                is_text: true,
                is_optional: rule.body.default_cell().is_some(),
                holds_numbers: false,
                split: None,
            }
        }
    }
}

fn read(
    item: &Enum,
    call: &Expr,
    block: &Block,
    source: &Source,
    files: &mut Files,
) -> Result<Loaded, Diagnostic> {
    let formats = Format::ALL.map(Format::name);
    let (ExprKind::Call(name, arguments), span) = (&call.kind, call.span) else {
        return Err(Diagnostic::error(call.span, "expected a file"));
    };
    let format =
        Format::ALL.into_iter().find(|format| format.name() == &*name.text).ok_or_else(|| {
            Diagnostic::error(name.span, format!("a table cannot be read from `{}`", name.text))
                .note(format!("the formats are {}", quoted_list(formats, "and")))
                .suggest(&name.text, formats)
        })?;
    let own = [
        ("key", format != Format::Json),
        ("id", false),
        ("variant", false),
        ("aliases", false),
        ("default", false),
    ];
    let call = FileCall::new(format, name, arguments, &own, span, source)?;
    let [key, variant, id, aliases] = ["key", "variant", "id", "aliases"]
        .map(|slot| call.text(slot).map(|name| name.map(|name| name.text)));
    // The names of an object's members are the column with no name.
    let names = NameColumns {
        key: key?.unwrap_or_default(),
        variant: variant?,
        id: id?,
        aliases: aliases?,
    };
    let file = TableFile {
        format,
        path: call.file.text.clone(),
        layout: call.layout.clone(),
        mark: call.mark,
        names,
        headings: item.columns.iter().map(|column| heading(column, block)).collect(),
    };
    let contents = Contents::read(Rc::new(file), files).map_err(|error| call.error(error))?;
    Ok(Loaded { default: call.text("default")?, file: call.file, contents, formulas: Vec::new() })
}

fn parse_formulas(
    loaded: &mut Loaded,
    item: &Enum,
    block: &Block,
    source: &mut Source,
) -> Result<(), Diagnostic> {
    let contents = &loaded.contents;
    let is_formula = |column: &Column| matches!(column, Column::Formula(_));
    let count =
        item.columns.iter().filter(|column| is_formula(column)).count() * contents.rows.len();
    if count > FORMULA_CELLS {
        let error = FileError::at(
            None,
            format!("this table has {count} formula cells, past the limit of {FORMULA_CELLS}"),
        )
        .help("put the numbers that differ in columns, and the formula in the table's `impl`");
        return Err(error.diagnostic(&loaded.file.text, loaded.file.span));
    }
    let is_numeric = |(declared, _): &(&Column, _)| {
        count > 0 && (is_formula(declared) || !heading(declared, block).is_text)
    };
    let numeric = item.columns.iter().zip(contents.columns.iter().copied()).filter(is_numeric);
    let numeric = Vec::from_iter(numeric.map(|(_, column)| column));
    let cells = Cells::new(&contents.grid, &contents.grid.rows, &numeric, &[], contents.file.mark);
    let mut formula = |record: &Record, position| {
        let ((line, column), Name { text: file, span, .. }) =
            (record.place(position), &loaded.file);
        (!is_blank(record.cell(position))).then(|| {
            let text =
                cells.formula(record, position).map_err(|error| error.diagnostic(file, *span))?;
            source.cell_formula(&text, *span, CellPlace { file: file.clone(), line, column })
        })
    };
    let of_column = |(declared, &column)| {
        let sound = contents.records().filter(|_| is_formula(declared));
        // The cells of a row that is shifted would only repeat that mistake.
        sound
            .map(|record| {
                contents.grid.check_length(record).ok().and_then(|()| formula(record, column))
            })
            .collect()
    };
    let formulas = item.columns.iter().zip(&contents.columns).map(of_column).collect();
    loaded.formulas = formulas;
    Ok(())
}

pub fn load_tables(parsed: &mut Parsed, files: &mut Files) -> Tables {
    let Parsed { source, block, .. } = parsed;
    let load = |item: &Enum| {
        let Rows::File(call) = &item.rows else { return None };
        Some(read(item, call, block, source, files).and_then(|mut loaded| {
            parse_formulas(&mut loaded, item, block, source).map(|()| loaded)
        }))
    };
    block.enums.iter().map(load).collect()
}
