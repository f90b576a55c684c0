//! Writes enums and tables, and the files of tables and rules.

use super::Printer;
use crate::data::{Column, File, Source, columns_of, loosely};
use crate::dice::Notation;
use crate::input::{Input, Shape};
use crate::tree::{Body, Role, Rule};
use crate::types::{Cell, Enum, Type};
use crate::value::Kind;

/// A cell of a file.
#[derive(Clone)]
enum Entry {
    Empty,
    /// What JSON writes without quotes.
    Bare(String),
    Text(String),
    List(Vec<Entry>),
}

impl Entry {
    fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Bare(text) | Self::Text(text) => text.clone(),
            Self::List(items) => items.iter().map(Self::text).collect::<Vec<_>>().join("; "),
        }
    }

    fn csv(&self) -> String {
        let text = self.text();
        if text.contains([',', ';', '"']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    }

    fn json(&self) -> String {
        match self {
            Self::Empty => "null".into(),
            Self::Bare(text) => text.clone(),
            Self::Text(text) => format!("{text:?}"),
            Self::List(items) => {
                format!("[{}]", items.iter().map(Self::json).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// A heading, and the cells under it.
type Written = (String, Vec<Entry>);

fn marked_variants(keys: &Enum) -> Vec<String> {
    let mut variants = Vec::from_iter(keys.variants.iter().map(ToString::to_string));
    variants[keys.default_variant()].insert_str(0, "#[default] ");
    variants
}

impl Printer<'_> {
    fn entry(&mut self, ty: Type, cell: Cell, source: Source) -> Entry {
        match ty {
            Type::Enum(keys) if !keys.ids.is_empty() && self.rng.bool() => {
                self.note("id-reference");
                Entry::Bare(keys.ids[cell as usize].to_string())
            }
            Type::Enum(_) => Entry::Text(loosely(self.rng, &ty.show(cell))),
            Type::Dice => Entry::Text(Notation::of(cell).loosely(self.rng)),
            Type::Bool if source == Source::Csv => {
                let words = [["false", "No", "0", "FALSE"], ["true", "YES", "1", "x"]];
                Entry::Text(self.rng.choice(words[cell as usize]).unwrap().into())
            }
            Type::Decimal | Type::F32 | Type::F64 => {
                Entry::Bare(format!("{:.2}", ty.value(cell).to_f64()))
            }
            _ => Entry::Bare(ty.show(cell)),
        }
    }

    /// Saves the columns in any order, and returns the start of the call that reads them.
    fn save(&mut self, source: Source, mut columns: Vec<Written>) -> String {
        self.rng.shuffle(&mut columns);
        let rows = 0..columns[0].1.len();
        let (format, text) = if source == Source::Json {
            let object = |row: usize| {
                let is_written =
                    |column: &&Written| row == 0 || !matches!(column.1[row], Entry::Empty);
                let pairs = columns
                    .iter()
                    .filter(is_written)
                    .map(|(heading, cells)| format!("{heading:?}: {}", cells[row].json()));
                format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
            };
            ("json", format!("[\n{}\n]\n", rows.map(object).collect::<Vec<_>>().join(",\n")))
        } else {
            let gap = self.rng.choice([",", ",", ";", "\t"]).unwrap();
            let line = |cell: &dyn Fn(&Written) -> String| {
                columns.iter().map(cell).collect::<Vec<_>>().join(gap) + "\n"
            };
            let lines: String = rows.map(|row| line(&|column| column.1[row].csv())).collect();
            ("csv", line(&|column| column.0.clone()) + &lines)
        };
        let name = format!("{}_{}.{format}", self.module.name, self.printed.files.len());
        self.printed.files.push((name.clone(), text));
        format!("{format}(\"{name}\"")
    }

    /// The keyword of a tunable column, and at times the narrowest range that it could have.
    fn tunable_column(&mut self, column: &Column) -> (&'static str, String) {
        if !column.is_tunable {
            return ("", String::new());
        }
        let (ty, cells) = (column.heading.ty, column.rows.iter().flatten().chain(&column.default));
        self.note(format!("tunable-column-{:?}", ty.kind()));
        let ends = [cells.clone().min(), cells.max()].map(|end| ty.show(*end.unwrap()));
        let has_range = ty.kind() == Kind::Whole && self.rng.bool();
        ("tunable ", if has_range { format!(" in {}", ends.join("..=")) } else { String::new() })
    }

    pub(super) fn enumeration(&mut self, keys: &'static Enum) -> String {
        self.note(format!("source-{:?}", keys.source));
        let is_own = |rule: &&Rule| rule.is_on_enum() && rule.params[0].ty == Type::Enum(keys);
        let rules = self.module.rules.iter().map(AsRef::as_ref).filter(is_own);
        let (formulas, methods): (Vec<_>, Vec<_>) =
            rules.partition(|rule| rule.role == Role::Column);
        let methods = self.implementation(keys.name, &methods);
        if keys.source == Source::Enum {
            return format!(
                "    pub enum {} {{ {} }}\n{methods}",
                keys.name,
                marked_variants(keys).join(", ")
            );
        }
        let (mut headings, mut written) = (String::new(), Vec::new());
        for column in columns_of(&self.module.columns, keys) {
            let Input { name, ty, .. } = column.heading;
            let default =
                column.default.map(|cell| format!(" = {}", ty.show(cell))).unwrap_or_default();
            let (keyword, range) = self.tunable_column(column);
            headings += &format!(
                "    pub {keyword}{name}: {}{range}{default},\n",
                column.heading.rust_type().replace('&', "&'static ")
            );
            written.push((
                name.into(),
                column.rows.iter().map(|row| self.cell(column, row)).collect(),
            ));
        }
        for rule in formulas {
            let Body::Cells(cells, default) = &rule.body else { unreachable!() };
            self.note("column-formula");
            let signature = self.signature(rule, true);
            let default = default
                .as_ref()
                .map(|default| format!(" = {}", self.bare_or_string(default)))
                .unwrap_or_default();
            headings += &format!("    {signature}{default},\n");
            let cells = cells.iter().map(|cell| match cell {
                None => Entry::Empty,
                Some(cell) if keys.source == Source::Inline => {
                    Entry::Bare(self.bare_or_string(cell))
                }
                Some(cell) => Entry::Text(self.string(cell)),
            });
            written.push((rule.name.clone(), cells.collect()));
        }
        format!(
            "    pub table {} {{\n{headings}    }} = {};\n{methods}",
            keys.name,
            self.rows(keys, written)
        )
    }

    fn cell(&mut self, Column { table, heading, default, .. }: &Column, row: &[Cell]) -> Entry {
        let (ty, is_list) = (heading.ty, heading.shape != Shape::One);
        match row {
            [] if !is_list => Entry::Empty,
            [cell] if Some(*cell) == *default => {
                self.note("column-default");
                Entry::Empty
            }
            _ if table.source == Source::Inline => {
                let items = row.iter().map(|cell| ty.show(*cell)).collect::<Vec<_>>().join(", ");
                Entry::Bare(match is_list {
                    true => format!("[{items}]"),
                    false if heading.is_optional => format!("Some({items})"),
                    false => items,
                })
            }
            [cell] if !is_list => self.entry(ty, *cell, table.source),
            _ => Entry::List(row.iter().map(|cell| self.entry(ty, *cell, table.source)).collect()),
        }
    }

    fn rows(&mut self, keys: &Enum, mut written: Vec<Written>) -> String {
        if keys.source == Source::Inline {
            let row = |(row, variant)| {
                self.rng.shuffle(&mut written);
                let given = written.iter().filter(|column| !matches!(column.1[row], Entry::Empty));
                let cells: Vec<_> = given
                    .map(|(name, cells): &Written| format!("{name}: {}", Entry::text(&cells[row])))
                    .collect();
                format!("    {variant} {{ {} }},\n", cells.join(", "))
            };
            return format!(
                "{{\n{}    }}",
                marked_variants(keys).iter().enumerate().map(row).collect::<String>()
            );
        }
        written.push((
            "key".into(),
            keys.spellings.iter().map(|key| Entry::Text(key.to_string())).collect(),
        ));
        written.push((
            "designer_notes".into(),
            vec![Entry::Text("unused, \"so far\"".into()); keys.variants.len()],
        ));
        let id = if keys.ids.is_empty() { "" } else { ", id: \"number\"" };
        if !id.is_empty() {
            written.push((
                "number".into(),
                keys.ids.iter().map(|id| Entry::Bare(id.to_string())).collect(),
            ));
        }
        written.iter_mut().for_each(|column| column.0 = loosely(self.rng, &column.0));
        let default = keys.spellings[keys.default_variant()];
        format!("{}, key: \"key\"{id}, default: {default:?})", self.save(keys.source, written))
    }

    pub(super) fn file(&mut self, rule: &Rule, file: &File) -> String {
        self.note(if file.is_wide { "file-wide" } else { "file-long" });
        let source = self.rng.choice([Source::Csv, Source::Csv, Source::Json]).unwrap();
        let count = rule.params.len() - usize::from(file.is_wide);
        // The keys that make a row, and those that make a column of values, in the order met.
        let (mut rows, mut across) = (Vec::new(), Vec::new());
        for (row, column) in file.rows.iter().map(|row| row.0.split_at(count)) {
            rows.extend((!rows.contains(&row)).then_some(row));
            across.extend((!across.contains(&column)).then_some(column));
        }
        let (mut written, mut names) = (Vec::new(), Vec::new());
        for (at, param) in rule.params[..count].iter().enumerate() {
            let (low, high) = param.slots()[0].range;
            if rows.iter().any(|row| !(low..=high).contains(&row[at])) {
                self.note("file-out-of-range");
            }
            names.push(param.name);
            written.push((
                loosely(self.rng, param.name),
                rows.iter().map(|row| self.entry(param.ty, row[at], source)).collect(),
            ));
        }
        for column in across {
            let heading = match (column, rule.params.last().map(|last| last.ty)) {
                ([key], Some(ty)) if ty.kind() == Kind::Whole => key.to_string(),
                ([key], Some(ty)) => loosely(self.rng, &ty.show(*key)),
                _ => loosely(self.rng, "amount"),
            };
            let cells = rows.iter().map(|row| {
                let value =
                    file.rows.iter().find(|other| other.0 == [*row, column].concat()).unwrap().1;
                value.map_or(Entry::Empty, |cell| self.entry(rule.result, cell, source))
            });
            written.push((heading, cells.collect()));
        }
        let mut arguments = vec![self.save(source, written)];
        arguments.push(if let [name] = names[..] {
            format!("key: {name:?}")
        } else {
            format!("keys: {names:?}")
        });
        arguments.extend((!file.is_wide).then(|| "value: \"amount\"".into()));
        if let Some(empty) = file.empty {
            self.note("file-empty");
            arguments.push(format!("empty: {empty}"));
        }
        if let Some(missing) = &file.missing {
            self.note("file-missing");
            arguments.push(format!("missing: {}", self.operand(missing, 1)));
        } else if rule.is_optional {
            self.note("file-option");
        }
        arguments.join(", ") + ")"
    }
}
