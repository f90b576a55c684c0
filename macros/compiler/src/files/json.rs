//! A JSON file's objects as rows.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::grid::{Format, Grid, Layout, Wanted};
use super::header::plain;
use super::rows::{Record, excerpt};
use super::{FileError, Files, Position};
use crate::diagnostic::{nearest, quoted_list};

/// The members of a wide file's rows that are taken for columns.
const MOST_COLUMNS: usize = 4096;

/// Finds the line and column of each byte, without counting from the start each time.
struct Places<'t> {
    text: &'t str,
    line_starts: Vec<usize>,
    /// A file may be one long line, so the last answer is kept: its byte and its place.
    last: (usize, Position),
}

impl Places<'_> {
    fn of(&mut self, byte: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= byte);
        let (from, (_, column)) =
            if self.last.1.0 == line { self.last } else { (self.line_starts[line - 1], (line, 1)) };
        let count = |bytes| self.text.get(bytes).map_or(0, |part: &str| part.chars().count());
        let column =
            if from <= byte { column + count(from..byte) } else { column - count(byte..from) };
        self.last = (byte, (line, column));
        self.last.1
    }

    fn error(&mut self, at: &impl Ranged, message: impl Into<String>) -> FileError {
        FileError::at(self.of(at.start()), message)
    }

    /// The member with exactly this name, or else the one that is spelled like it.
    fn member<'v, 'a>(
        &mut self,
        object: &'v Object<'a>,
        name: &str,
    ) -> Result<Option<&'v Value<'a>>, FileError> {
        let mut found =
            Vec::from_iter(object.properties.iter().filter(|member| member.name.as_str() == name));
        if found.is_empty() {
            let wanted = plain(name);
            found.extend(
                object.properties.iter().filter(|member| plain(member.name.as_str()) == wanted),
            );
        }
        match found[..] {
            [_, second, ..] => Err(self
                .error(second, format!("this object has `{name}` twice"))
                .help("rename one of them")),
            _ => Ok(found.first().map(|member| &member.value)),
        }
    }

    /// Follows a path such as `cost.quantity` or `params.2`.
    fn follow<'v, 'a>(
        &mut self,
        value: &'v Value<'a>,
        path: &str,
    ) -> Result<Option<&'v Value<'a>>, FileError> {
        let mut step = |name: &str| match value {
            Value::Object(object) => self.member(object, name),
            Value::Array(array) => {
                Ok(name.parse().ok().and_then(|index: usize| array.elements.get(index)))
            }
            _ => Ok(None),
        };
        match (step(path)?, path.split_once('.')) {
            (None, Some((first, rest))) => {
                step(first)?.map_or(Ok(None), |inner| self.follow(inner, rest))
            }
            (whole, _) => Ok(whole),
        }
    }

    fn text_of(&mut self, value: &Value<'_>, name: &str) -> Result<String, FileError> {
        Ok(match value {
            Value::StringLit(text) => text.value.to_string(),
            Value::NumberLit(number) => number.value.into(),
            Value::BooleanLit(flag) => flag.value.to_string(),
            Value::NullKeyword(_) => String::new(),
            Value::Object(object) => {
                let inner = object.properties.first().map_or("…", |member| member.name.as_str());
                return Err(self
                    .error(value, format!("`{name}` is an object, not one value"))
                    .help(format!(
                        "name one of its members, as in `#[column = \"{name}.{inner}\"]`"
                    )));
            }
            Value::Array(_) => {
                return Err(self.error(value, format!("`{name}` is a list of lists")));
            }
        })
    }

    /// `key` is the row's name in an object of objects, which becomes the column with no name.
    fn record(
        &mut self,
        row: &Value<'_>,
        key: Option<(&str, usize)>,
        names: &[&str],
        is_found: &mut [bool],
    ) -> Result<Record, FileError> {
        let place = self.of(row.start());
        let mut record = Record { line: place.0, ..Record::default() };
        for (column, &name) in names.iter().enumerate() {
            let value = if name.is_empty() { None } else { self.follow(row, name)? };
            is_found[column] |= value.is_some() || name.is_empty();
            let (text, byte) = match (value, key) {
                (_, Some((key, byte))) if name.is_empty() => (key.into(), byte),
                (Some(Value::Array(array)), _) => {
                    let items = array
                        .elements
                        .iter()
                        .map(|item| self.text_of(item, name))
                        .collect::<Result<Vec<_>, _>>()?;
                    let text = format!("[{}]", items.join(", "));
                    record.lists.push((column, items));
                    (text, array.start())
                }
                (Some(value), _) => (self.text_of(value, name)?, value.start()),
                (None, _) => (String::new(), row.start()),
            };
            if !name.is_empty() && matches!(value, None | Some(Value::NullKeyword(_))) {
                record.absent.push(column);
            }
            record.cells.push(text);
            record.places.push(self.of(byte));
        }
        Ok(record)
    }
}

fn member_names<'v>(value: &'v Value<'_>) -> impl Iterator<Item = &'v str> {
    value
        .as_object()
        .into_iter()
        .flat_map(|object| &object.properties)
        .map(|member| member.name.as_str())
}

/// Each row, with its name and where that is if the rows are an object's members.
type Rows<'v, 'a> = Vec<(&'v Value<'a>, Option<(&'v str, usize)>)>;

fn rows<'v, 'a>(
    table: &'v Value<'a>,
    needs_names: bool,
    places: &mut Places<'_>,
) -> Result<Rows<'v, 'a>, FileError> {
    let mut rows: Rows<'v, 'a> = match table {
        Value::Array(_) if needs_names => {
            return Err(places
                .error(table, "this is a list, so its rows have no names")
                .help("say which member is the key, as in `key: \"id\"`"));
        }
        Value::Array(array) => array.elements.iter().map(|row| (row, None)).collect(),
        Value::Object(object) => {
            let members =
                object.properties.iter().filter(|member| member.name.as_str() != "$schema");
            members
                .map(|member| (&member.value, Some((member.name.as_str(), member.start()))))
                .collect()
        }
        _ => return Err(places.error(table, "expected a list of objects, or an object of objects")),
    };
    // RPG Maker starts each list with `null`.
    rows.retain(|(row, _)| !matches!(row, Value::NullKeyword(_)));
    let Some((stray, _)) = rows.iter().find(|(row, _)| !matches!(row, Value::Object(_))) else {
        return Ok(rows);
    };
    let error = places.error(*stray, "each row must be an object, and this is not one");
    let holder = rows
        .iter()
        .find_map(|(row, key)| key.filter(|_| matches!(row, Value::Array(_) | Value::Object(_))));
    Err(holder.into_iter().fold(error, |error, (name, _)| {
        error.help(format!("if the rows are inside a member, name it, as in `rows: {name:?}`"))
    }))
}

impl Files {
    pub(super) fn json(
        &mut self,
        path: &str,
        layout: &Layout,
        wanted: &Wanted<'_>,
    ) -> Result<Grid, FileError> {
        let text = &self.spreadsheet_text(path)?;
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        let mut places = Places { text, line_starts, last: (0, (1, 1)) };
        // Without its comma, `1 000` in a list would be two numbers.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
            FileError::at(
                places.of(error.range().start),
                format!("this is not valid JSON: {}", error.kind().to_string().to_lowercase()),
            )
        })?;
        let whole = &parsed.value.ok_or(FileError::at(None, "this file is empty"))?;
        let table = match &layout.part {
            None => whole,
            Some(part) => places.follow(whole, part)?.ok_or_else(|| {
                FileError::at(None, format!("there is no member named `{part}`")).help(format!(
                    "the file has {}",
                    quoted_list(member_names(whole).take(12), "and")
                ))
            })?,
        };
        let rows = rows(table, wanted.names.contains(&""), &mut places)?;
        if rows.is_empty() {
            return Err(places.error(table, "this has no rows"));
        }

        let mut names = Vec::<&str>::new();
        let members = || rows.iter().flat_map(|(row, _)| member_names(row));
        for name in wanted.names.iter().copied().chain(members().take(if wanted.takes_all {
            usize::MAX
        } else {
            0
        })) {
            if !names.contains(&name) && names.len() < MOST_COLUMNS {
                names.push(name);
            }
        }
        let mut is_found = vec![false; names.len()];
        let records = rows.iter().map(|(row, key)| places.record(row, *key, &names, &mut is_found));
        let mut records = records.collect::<Result<Vec<_>, _>>()?;
        for (name, _) in names.iter().zip(is_found).filter(|(_, is_found)| !is_found) {
            let unused = members()
                .take(MOST_COLUMNS)
                .filter(|member| names.iter().all(|known| plain(known) != plain(member)));
            let help = match nearest(name, unused) {
                Some(nearest) => format!("did you mean {}?", excerpt(nearest)),
                None if wanted.optional.contains(name) => continue,
                None => format!(
                    "the first row has {}",
                    quoted_list(member_names(rows[0].0).take(12), "and")
                ),
            };
            return Err(places
                .error(rows[0].0, format!("no row has a member named `{name}`"))
                .help(help));
        }
        let cells = names.into_iter().map(String::from).collect();
        records.insert(0, Record { line: 1, cells, ..Record::default() });
        Grid::new(Format::Json, layout, 0, records)
    }
}
