//! The lines of a tuning file.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::Kind;

/// The version of tuning files that this release reads and writes.
pub const FORMAT_VERSION: &str = "1";

/// One `NAME = value`.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The name of a tunable.
    pub name: String,
    /// Its value, as [`Kind::read`](crate::Kind::read) takes it.
    pub value: String,
    /// Where the value is in the file.
    pub bytes: Range<usize>,
}

/// Why a text is not a tuning file.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// Where it is in the file.
    pub byte: usize,
    /// What is wrong.
    pub message: String,
}

/// The settings of a tuning file, in the order written.
///
/// # Errors
///
/// Fails for text that is not TOML, for another version, and for a value such as a list.
pub fn settings(text: &str) -> Result<Vec<Setting>, Mistake> {
    let table = DeTable::parse(text).map_err(|error| Mistake {
        byte: error.span().map_or(text.len(), |bytes| bytes.start),
        message: error.message().into(),
    })?;
    let mut entries = Vec::from_iter(table.get_ref());
    entries.sort_by_key(|(_, written)| written.span().start);
    let mut settings = Vec::new();
    for (key, written) in entries {
        let (name, bytes) = (key.get_ref().as_ref(), written.span());
        let message = match (name, value(written.get_ref())) {
            ("version", Some(version)) if version == FORMAT_VERSION => continue,
            ("version", _) => {
                format!("this release reads version {FORMAT_VERSION} of tuning files")
            }
            (_, Some(value)) => {
                settings.push(Setting { name: name.into(), value, bytes });
                continue;
            }
            (_, None) => no_value(name),
        };
        return Err(Mistake { byte: bytes.start, message });
    }
    Ok(settings)
}

impl Setting {
    /// Checks the value where its tunable's type is not known, as it is not to the compiler.
    ///
    /// # Errors
    ///
    /// Fails if no tunable of any type could read it.
    pub fn check(&self) -> Result<(), Mistake> {
        let fits = [Kind::Double, Kind::Flag].iter().any(|kind| kind.read("", &self.value).is_ok());
        if fits {
            Ok(())
        } else {
            Err(Mistake { byte: self.bytes.start, message: no_value(&self.name) })
        }
    }
}

fn no_value(name: &str) -> String {
    format!("`{name}` must be a finite number, a percentage such as \"15%\", true or false")
}

fn value(written: &DeValue<'_>) -> Option<String> {
    Some(match written {
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Integer(integer) if integer.radix() != 10 => {
            i128::from_str_radix(integer.as_str(), integer.radix()).ok()?.to_string()
        }
        DeValue::Integer(integer) => integer.as_str().into(),
        DeValue::Float(float) => float.as_str().into(),
        DeValue::String(text) if !text.trim().is_empty() => text.trim().into(),
        _ => return None,
    })
}
