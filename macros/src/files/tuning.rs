//! The tuning file that a crate's manifest names, whose values take the place of the declared ones.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Fault, Files, Mark, Numeral, Position};
use crate::number::{Int, Value};

const MANIFEST: &str = "Cargo.toml";
const FORMAT_VERSION: &str = "1";

pub struct Tuned {
    pub path: String,
    pub settings: Vec<Setting>,
}

pub struct Setting {
    pub name: String,
    pub position: Position,
    pub value: Value,
}

fn position(text: &str, bytes: Range<usize>) -> Position {
    let before: &str = text.get(..bytes.start).unwrap_or(text);
    (
        before.matches('\n').count() + 1,
        before.rsplit('\n').next().unwrap_or_default().chars().count() + 1,
    )
}

fn parsed(bytes: &[u8]) -> Result<(&str, DeTable<'_>), Fault> {
    let text: &str =
        str::from_utf8(bytes).map_err(|_| Fault::at(None, "this file is not UTF-8"))?;
    let table: Spanned<DeTable<'_>> = DeTable::parse(text).map_err(|error| {
        Fault::at(error.span().map(|bytes| position(text, bytes)), error.message())
    })?;
    Ok((text, table.into_inner()))
}

fn value(written: &DeValue<'_>) -> Option<Value> {
    let number = |text: &str| -> Option<Value> {
        let is_plain: bool = text
            .trim_end_matches(['%', ' '])
            .chars()
            .all(|letter| letter.is_ascii_digit() || "+-.eE".contains(letter));
        Some(Value::Exact(Numeral::read(text, Mark::Point).filter(|_| is_plain)?.value))
    };
    match written {
        DeValue::Boolean(flag) => Some(Value::Bool(*flag)),
        DeValue::Integer(integer) => {
            Some(Int::Small(i128::from_str_radix(integer.as_str(), integer.radix()).ok()?).into())
        }
        DeValue::Float(float) => number(float.as_str()),
        DeValue::String(text) => number(text.trim()),
        _ => None,
    }
}

impl Files {
    fn tuning_path(&mut self) -> Result<Option<String>, Fault> {
        // Another build system may have no manifest.
        let Ok(bytes) = self.bytes(MANIFEST) else { return Ok(None) };
        let (text, manifest): (&str, DeTable<'_>) = parsed(&bytes)?;
        let ours = || -> Option<&DeTable<'_>> {
            manifest
                .get("package")?
                .get_ref()
                .get("metadata")?
                .get_ref()
                .get("statblock")?
                .get_ref()
                .as_table()
        };
        let mut path: Option<String> = None;
        for (key, value) in ours().into_iter().flatten() {
            let named: Option<&str> =
                value.get_ref().as_str().filter(|_| key.get_ref() == "tuning");
            let fault = || -> Fault {
                Fault::at(
                    position(text, key.span()),
                    "statblock's one setting is `tuning = \"path/to/file.toml\"`",
                )
            };
            path = Some(named.ok_or_else(fault)?.into());
        }
        Ok(path)
    }

    fn settings(&mut self, path: &str) -> Result<Vec<Setting>, Fault> {
        let bytes: Vec<u8> = self.bytes(path)?;
        let (text, table): (&str, DeTable<'_>) = parsed(&bytes)?;
        let mut settings: Vec<Setting> = Vec::new();
        for (key, written) in &table {
            let (name, position): (&str, Position) =
                (key.get_ref(), position(text, written.span()));
            match (name, value(written.get_ref())) {
                ("version", _) if text.get(written.span()) == Some(FORMAT_VERSION) => {}
                ("version", _) => {
                    return Err(Fault::at(
                        position,
                        format!("this release reads version {FORMAT_VERSION} of tuning files"),
                    ));
                }
                (_, Some(value)) => settings.push(Setting { name: name.into(), position, value }),
                (_, None) => {
                    return Err(Fault::at(
                        position,
                        format!(
                            "`{name}` must be a finite number, a percentage such as \"15%\", true or false"
                        ),
                    ));
                }
            }
        }
        Ok(settings)
    }

    /// An error comes with the path of the file that has it.
    pub fn tuned(&mut self) -> Result<Option<Tuned>, (String, Fault)> {
        let Some(path) = self.tuning_path().map_err(|fault| (MANIFEST.into(), fault))? else {
            return Ok(None);
        };
        match self.settings(&path) {
            Ok(settings) => Ok(Some(Tuned { path, settings })),
            Err(fault) => Err((path, fault)),
        }
    }
}
