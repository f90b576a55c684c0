//! Reads each table's file before anything is elaborated, because its formula cells add to the source.

use std::rc::Rc;

use index_vec::IndexVec;

use super::file_call::FileCall;
use super::variants::{self, NameColumns};
use crate::diagnostic::{Diagnostic, quoted_list};
use crate::files::{Cells, FileError, Files, Format, Grid, Mark, Record, Wanted, is_blank};
use crate::limits::FORMULA_CELLS;
use crate::model::{Row, Scalar};
use crate::syntax::{
    Block, CellPlace, Column, Enum, EnumItemId, Expr, ExprKind, Name, Parse, Parsed, Rows, Source,
};

/// It has `None` for an enum, and for a table that is written in the block.
pub type Tables = IndexVec<EnumItemId, Option<Result<Loaded, Diagnostic>>>;

pub struct Loaded {
    pub file: Name,
    pub grid: Rc<Grid>,
    pub mark: Option<Mark>,
    pub default: Option<Name>,
    /// Each row with a sound key, and its position among the grid's.
    pub rows: Vec<(usize, Row)>,
    /// The grid's column for each one that is declared.
    pub columns: Vec<usize>,
    /// For each formula column, the formula in each row that has one.
    pub formulas: Vec<Vec<Option<Parse<Expr>>>>,
    pub errors: Vec<FileError>,
}

impl Loaded {
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().map(|(position, _)| &self.grid.rows[*position])
    }
}

/// A column as its file knows it.
struct Heading<'b> {
    name: &'b str,
    is_text: bool,
    is_optional: bool,
}

fn heading<'b>(column: &'b Column, block: &'b Block) -> Heading<'b> {
    let (preamble, name, is_text, is_optional) = match column {
        Column::Data(field) => {
            let ty = &field.input.ty;
            let item = ty.container.as_ref().map_or(ty, |container| &container.item);
            let is_number = item.name.as_deref().and_then(Scalar::named).is_some();
            (
                &field.preamble,
                &field.input.name,
                !is_number,
                field.default.is_some() || ty.container.is_some(),
            )
        }
        Column::Formula(rule) => (
            &block.rules[*rule].preamble,
            &block.rules[*rule].name,
            true,
            block.rules[*rule].body.default_cell().is_some(),
        ),
    };
    Heading { name: &preamble.column.as_ref().unwrap_or(name).text, is_text, is_optional }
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
    let [key, variant, id, aliases] =
        ["key", "variant", "id", "aliases"].map(|slot| call.text(slot));
    // The names of an object's members are the column with no name.
    let (key, others) = (key?.map(|key| key.text).unwrap_or_default(), [variant?, id?, aliases?]);
    let headings = Vec::from_iter(item.columns.iter().map(|column| heading(column, block)));

    let mut wanted = Wanted { names: vec![&key], ..Wanted::default() };
    wanted.names.extend(
        others
            .iter()
            .flatten()
            .map(|name| &*name.text)
            .chain(headings.iter().map(|each| each.name)),
    );
    wanted.optional.extend(headings.iter().filter(|each| each.is_optional).map(|each| each.name));
    wanted.optional.extend(others[2].iter().map(|aliases| &*aliases.text));
    let in_file = |error| call.error(error);
    let grid = files.grid(format, &call.file.text, &call.layout, &wanted).map_err(in_file)?;
    let [variant, id, aliases] = others
        .each_ref()
        .map(|name| name.as_ref().map(|name| grid.column(&name.text)).transpose().map_err(in_file));
    let names = NameColumns {
        key: grid.column(&key).map_err(in_file)?,
        variant: variant?,
        id: id?,
        aliases: aliases?,
    };
    let columns = headings
        .iter()
        .map(|each| grid.column(each.name))
        .collect::<Result<Vec<_>, _>>()
        .map_err(in_file)?;

    let mut used =
        Vec::from_iter(columns.iter().zip(&headings).map(|(&column, each)| (column, each.is_text)));
    used.extend([(names.key, true)].into_iter().chain(names.id.map(|id| (id, false))));
    let (records, mut errors) = (grid.data(&used).map_err(in_file)?, Vec::new());
    let skipped = grid.rows.len() - records.len();
    let rows = variants::rows(&grid, records, &names, &mut errors);
    let rows = rows.into_iter().map(|(position, row)| (position + skipped, row)).collect();
    let default = call.text("default")?;
    Ok(Loaded {
        file: call.file,
        grid,
        mark: call.mark,
        default,
        rows,
        columns,
        formulas: Vec::new(),
        errors,
    })
}

fn parse_formulas(
    loaded: &mut Loaded,
    item: &Enum,
    block: &Block,
    source: &mut Source,
) -> Result<(), Diagnostic> {
    let is_formula = |column: &Column| matches!(column, Column::Formula(_));
    let count = item.columns.iter().filter(|column| is_formula(column)).count() * loaded.rows.len();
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
    let numeric = item.columns.iter().zip(loaded.columns.iter().copied()).filter(is_numeric);
    let numeric = Vec::from_iter(numeric.map(|(_, column)| column));
    let cells = Cells::new(&loaded.grid, &loaded.grid.rows, &numeric, &[], loaded.mark);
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
        let sound = loaded.records().filter(|_| is_formula(declared));
        // The cells of a row that is shifted would only repeat that mistake.
        sound
            .map(|record| {
                loaded.grid.check_length(record).ok().and_then(|()| formula(record, column))
            })
            .collect()
    };
    let formulas = item.columns.iter().zip(&loaded.columns).map(of_column).collect();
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
