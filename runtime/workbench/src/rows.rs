//! A table's page: each row, with what the rules make of it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use statblock::__private::{Callable, DynamicTable, Form, KeyTable, Shape};
use statblock::{InputInfo, KeyInfo, Value};

use crate::odds::Oddsmaker;
use crate::scene::Scene;
use crate::sheets::AnySheet;
use crate::summary::Summary;

/// The page shows this many rows. An export has them all.
const SHOWN: usize = 1000;

#[derive(Clone, Serialize)]
pub struct Table {
    /// The names of its columns of data.
    columns: Vec<&'static str>,
    #[serde(skip)]
    pub info: KeyInfo,
    #[serde(skip)]
    pub keys: &'static KeyTable,
    #[serde(skip)]
    pub rules: &'static [Callable],
    #[serde(skip)]
    cells: fn(usize) -> Vec<String>,
}

/// A column by its position, where the key is the first.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    column: usize,
    is_descending: bool,
}

/// Each row's key, data and stats.
pub struct Rows {
    pub titles: Vec<String>,
    pub rows: Vec<Vec<Result<Summary, String>>>,
}

impl Table {
    pub fn of<T: DynamicTable>() -> Self {
        let cells = |row| T::from_index(row).map(T::cells).unwrap_or_default();
        let columns = T::INFO.columns().map(InputInfo::name).collect();
        Self { columns, info: T::INFO, keys: T::TABLE, rules: T::RULES, cells }
    }

    fn is_row(&self, form: &Form) -> bool {
        form.keys.is_some_and(|keys| std::ptr::eq(keys, self.keys))
    }

    /// Returns the position of a rule's first parameter that takes a row.
    pub fn parameter_of(&self, rule: &Callable) -> Option<usize> {
        rule.parameters
            .iter()
            .position(|(_, shape, form)| *shape == Shape::Plain && self.is_row(form))
    }

    /// Returns a sheet's first field that holds one row, and the stats that read it, if any do.
    pub fn readers_in(&self, sheet: &dyn AnySheet) -> Option<(&'static str, Vec<Callable>)> {
        let is_single = |name: &str| matches!(&sheet.ids(name)[..], [(id, _)] if id == name);
        let mut fields = sheet.info().fields().zip(sheet.forms());
        let field =
            fields.find(|(field, form)| self.is_row(form) && is_single(field.name()))?.0.name();

        let mut readers = vec![field];
        let reads = |stat: &Callable, names: &[&str]| {
            let mut read = stat.info.dependencies().filter_map(|path| path.split('.').next());
            read.any(|name| names.contains(&name))
        };
        let is_next = |stat: &Callable, names: &[&str]| {
            !names.contains(&stat.info.name()) && reads(stat, names)
        };
        while let Some(stat) = sheet.stats().iter().find(|stat| is_next(stat, &readers)) {
            readers.push(stat.info.name());
        }
        let stats = sheet.stats().iter().filter(|stat| readers.contains(&stat.info.name()));
        (readers.len() > 1).then(|| (field, stats.copied().collect()))
    }
}

/// Numbers come in their order, then words in any case, and then the cells that have nothing.
#[derive(PartialEq, PartialOrd)]
enum Rank {
    /// Large integers that round to one float are told apart by their exact values.
    Number(f64, Option<i128>),
    Text(String),
    Empty,
}

impl Rank {
    fn of(cell: &Result<Summary, String>) -> Self {
        let text = cell.as_ref().map(Summary::text).unwrap_or_default();
        let number = text.parse::<Value>().ok().filter(|value| value.as_bool().is_none());
        let mean = || text.parse::<statblock::Dice>().ok().map(|dice| dice.mean());
        match number.filter(|number| !number.to_f64().is_nan()) {
            Some(number) => Self::Number(number.to_f64(), number.as_integer()),
            None if text.is_empty() || text == crate::input::NO_CHOICE => Self::Empty,
            None => mean().map_or(Self::Text(text.to_lowercase()), |mean| Self::Number(mean, None)),
        }
    }
}

impl Rows {
    pub fn new(
        scene: &mut Scene<'_>,
        order: Option<Order>,
        oddsmaker: &mut Oddsmaker<'_>,
    ) -> Result<Self, String> {
        let subject = scene.subject;
        let table =
            subject.table.as_ref().ok_or_else(|| format!("`{}` is not a table", subject.name))?;
        let own = ["key"].iter().chain(&table.columns).map(|name| name.to_string());
        let stats = subject.outputs.iter().map(|output| output.title());
        let (titles, mut rows) = (Vec::from_iter(own.chain(stats)), Vec::new());
        for (position, key) in table.keys.all().enumerate() {
            scene.set(0, key)?;
            let data = [key.into()].into_iter().chain((table.cells)(position));
            let stats = subject.outputs.iter().map(|output| Summary::of(scene, output, oddsmaker));
            rows.push(Vec::from_iter(data.map(|text| Ok(Summary::Value(text))).chain(stats)));
        }
        if let Some(Order { column, is_descending }) = order {
            titles.get(column).ok_or("there is no such column to sort by")?;
            let mut ranked =
                Vec::from_iter(rows.into_iter().map(|row| (Rank::of(&row[column]), row)));
            ranked.sort_by(|(a, _), (b, _)| {
                let order = a.partial_cmp(b).unwrap_or(Ordering::Equal);
                let is_turned = is_descending && ![a, b].contains(&&Rank::Empty);
                if is_turned { order.reverse() } else { order }
            });
            rows = ranked.into_iter().map(|(_, row)| row).collect();
        }
        Ok(Self { titles, rows })
    }

    pub fn json(&self) -> Json {
        let cell = |cell: &Result<Summary, String>| match cell {
            Ok(summary) => json!(summary),
            Err(problem) => json!({ "problem": problem }),
        };
        let rows = self.rows.iter().take(SHOWN).map(|row| Json::from_iter(row.iter().map(cell)));
        json!({ "titles": self.titles, "rows": Json::from_iter(rows), "count": self.rows.len() })
    }
}
