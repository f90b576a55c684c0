//! What one page shows: a sheet, a rule, a progression or a table, with all the inputs that it needs.

use serde::Serialize;
use serde_json::Value as Json;
use statblock::__private::Callable;

use crate::input::Input;
use crate::measure::Measure;
use crate::rows::Table;
use crate::sheets::AnySheet;

#[derive(Serialize)]
pub struct Subject {
    pub name: String,
    pub kind: &'static str,
    pub docs: &'static str,
    pub inputs: Vec<Input>,
    pub holders: Vec<Holder>,
    pub outputs: Vec<Output>,
    /// Each field, stat or rule, with the names that it reads.
    pub reads: Vec<(String, Vec<String>)>,
    /// For a table. Its first input is then the chosen row.
    pub table: Option<Table>,
}

/// A sheet whose fields are inputs: the subject's own, or a parameter.
#[derive(Serialize)]
pub struct Holder {
    pub key: String,
    /// The name that formulas use: that of its parameter, or nothing for the subject's own sheet.
    pub name: &'static str,
    /// The name of the sheet's type.
    pub sheet: &'static str,
    pub groups: Vec<String>,
    /// The groups that would take a bare 15.5 for 1550%.
    pub percent_groups: Vec<String>,
    /// The values that its modifiers may scale with or test.
    pub readable: Vec<&'static str>,
    pub modifiers: Vec<Json>,
    pub offered: Vec<(String, Json)>,
    /// The field that holds a table's chosen row, and so has no input of its own.
    #[serde(skip)]
    pub row_field: Option<&'static str>,
    /// The starting sheet, without its modifiers.
    #[serde(skip)]
    pub start: Box<dyn AnySheet>,
}

#[derive(Serialize)]
pub struct Output {
    pub name: &'static str,
    pub docs: &'static str,
    pub formula: &'static str,
    /// The reason why the stat cannot be called, if there is one.
    pub problem: Option<String>,
    /// What is shown in place of its value, if it rolls.
    pub measure: Option<Measure>,
    #[serde(skip)]
    pub callable: Callable,
    #[serde(skip)]
    pub arguments: Vec<Argument>,
}

#[derive(Clone)]
pub enum Argument {
    /// The position of one input, or of one for each item of an array.
    Inputs(Vec<usize>),
    Holder(usize),
    Roller,
}

impl Subject {
    pub fn input(&self, key: &str) -> Result<usize, String> {
        let position = self.inputs.iter().position(|input| input.key == key);
        position.ok_or_else(|| format!("`{}` has no input named {key:?}", self.name))
    }

    pub fn output(&self, name: &str) -> Result<&Output, String> {
        let output = self.outputs.iter().find(|output| output.name == name);
        output.ok_or_else(|| format!("`{}` has no stat named {name:?}", self.name))
    }
}

impl Output {
    /// Returns the heading of a column of its [summaries](crate::summary::Summary).
    pub fn title(&self) -> String {
        match &self.measure {
            None => self.name.into(),
            Some(Measure::Chances { .. }) => format!("chances of {}", self.name),
            Some(measure) => measure.titles(self.name).concat(),
        }
    }

    /// Returns the position of a result's chance among the stat's figures.
    pub fn figure(&self, result: &str) -> Result<usize, String> {
        let position = match &self.measure {
            Some(Measure::Chances { results, .. }) => {
                results.iter().position(|each| *each == result)
            }
            _ => None,
        };
        position.ok_or_else(|| format!("`{}` has no result named {result:?}", self.name))
    }
}
