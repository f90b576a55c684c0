//! Turns the keys in a table's file into variants.

use std::collections::HashMap;
use std::rc::Rc;

use crate::files::{FileError, Grid, NameColumns, Record, excerpt, is_blank};
use crate::limits::ROWS;
use crate::model::Row;
use crate::syntax::is_identifier;

/// `FlameSword` for `flame-sword`, `Flame Sword` or `FLAME_SWORD`.
fn variant_of(key: &str) -> Option<String> {
    let is_shouted = !key.contains(char::is_lowercase);
    let (mut name, mut starts_word) = (String::new(), true);
    for letter in key.chars().filter(|letter| !matches!(letter, '\'' | '’')) {
        let is_kept = letter.is_ascii_alphanumeric()
            || !letter.is_ascii() && letter != '·' && unicode_ident::is_xid_continue(letter);
        match (is_kept, starts_word) {
            (false, _) => {}
            (true, true) => name.extend(letter.to_uppercase()),
            (true, false) if is_shouted => name.extend(letter.to_lowercase()),
            (true, false) => name.push(letter),
        }
        starts_word = !is_kept;
    }
    match &*name {
        "" => None,
        "Self" => Some("Self_".into()),
        _ if is_identifier(&name) => Some(name),
        _ => Some(format!("_{name}")).filter(|name| is_identifier(name)),
    }
}

/// The line of the row that has taken each name, key and id.
#[derive(Default)]
struct Taken {
    names: HashMap<Rc<str>, (Rc<str>, usize)>,
    keys: HashMap<Rc<str>, usize>,
    ids: HashMap<i64, usize>,
}

impl Taken {
    fn row(
        &mut self,
        grid: &Grid,
        record: &Record,
        columns: &NameColumns<usize>,
    ) -> Result<Row, FileError> {
        let line = record.place(columns.key).0;
        let error = |column, message: String| FileError::at(record.place(column), message);
        let heading = |column| excerpt(grid.header.cell(column));
        let key = Rc::<str>::from(record.cell(columns.key));
        if key.is_empty() {
            return Err(error(
                columns.key,
                format!("this row has no key under {}", heading(columns.key)),
            )
            .help("give it one, or start the row with `#` and add `comment: \"#\"` to keep it as a note"));
        }
        if let Some(other) = self.keys.get(&key) {
            return Err(error(
                columns.key,
                format!("the key {} is also that of line {other}", excerpt(&key)),
            )
            .help("give each row a key of its own; if two columns together pick a row, read the file with a rule: `= csv(…, keys: […], value: \"…\");`"));
        }
        let named_by = columns
            .variant
            .filter(|&column| !record.cell(column).is_empty())
            .unwrap_or(columns.key);
        let own_column = "name the variants in a column of their own, with `variant: \"column\"`";
        let help = if named_by == columns.key && columns.variant.is_none() {
            own_column
        } else {
            "change one of the two names"
        };
        let Some(name) = variant_of(record.cell(named_by)).map(Rc::<str>::from) else {
            return Err(error(
                named_by,
                format!(
                    "{} has no letter or digit to name a variant by",
                    excerpt(record.cell(named_by))
                ),
            )
            .help(own_column));
        };
        if let Some((other_key, other)) = self.names.get(&name) {
            let message = format!(
                "{} here and {} on line {other} would both be the variant `{name}`",
                excerpt(&key),
                excerpt(other_key)
            );
            return Err(error(named_by, message).help(help));
        }
        let id = columns.id.map(|column| match record.cell(column).parse() {
            Ok(id) if let Some(other) = self.ids.get(&id) => {
                Err(error(column, format!("the id {id} is also that of line {other}"))
                    .help("give each row an id of its own"))
            }
            Ok(id) => Ok(id),
            Err(_) => Err(error(
                column,
                format!(
                    "{} under {} is not a whole number",
                    excerpt(record.cell(column)),
                    heading(column)
                ),
            )),
        });
        let id = id.transpose()?;
        let aliases = columns.aliases.map_or(Vec::new(), |column| match record.list(column) {
            Some(items) => items.iter().map(|alias| alias.as_str().into()).collect(),
            None => record
                .cell(column)
                .split([';', ',', '|'])
                .map(str::trim)
                .filter(|alias| !is_blank(alias))
                .map(Rc::from)
                .collect(),
        });
        self.names.insert(name.clone(), (key.clone(), line));
        self.keys.insert(key.clone(), line);
        self.ids.extend(id.map(|id| (id, line)));
        Ok(Row { name, key, aliases, id })
    }
}

/// The rows that have sound names, each with its position among `records`.
pub fn rows(
    grid: &Grid,
    records: &[Record],
    columns: &NameColumns<usize>,
    errors: &mut Vec<FileError>,
) -> Vec<(usize, Row)> {
    if let Some(record) = records.get(ROWS) {
        errors.push(FileError::at(
            record.place(0),
            format!("this table is past the limit of {ROWS} rows"),
        ));
        return Vec::new();
    }
    let (mut taken, mut rows) = (Taken::default(), Vec::new());
    for (position, record) in records.iter().enumerate() {
        let row = match grid.doubt_of_total(record, columns.key) {
            _ if grid.repeats_header(record) => continue,
            _ if grid.may_be_comment(record) => Err(grid.doubt_of_comment(record)),
            Some(doubt) => Err(doubt),
            None => taken.row(grid, record, columns).map_err(|error| grid.with_hint(record, error)),
        };
        match row {
            Ok(row) => rows.push((position, row)),
            Err(error) => errors.push(error),
        }
    }
    // An alias that is another row's key would change what old saves mean.
    for (position, row) in &mut rows {
        let place = records[*position].place(columns.aliases.unwrap_or(0));
        row.aliases.retain(|alias| {
            match *taken.keys.entry(alias.clone()).or_insert(usize::MAX - *position) {
                own if own == usize::MAX - *position => true,
                _ if *alias == row.key => false,
                _ => {
                    errors.push(
                        FileError::at(
                            place,
                            format!("the alias {} already stands for another row", excerpt(alias)),
                        )
                        .help("let each old key lead to one row"),
                    );
                    false
                }
            }
        });
    }
    rows
}
