//! Reads and updates the text of a tuning file.

use std::format;
use std::string::String;
use std::vec::Vec;

use statblock_text::{FORMAT_VERSION, Setting};

use super::error::TuningError;

pub fn line_of(text: &str, byte: usize) -> usize {
    text.bytes().take(byte).filter(|&byte| byte == b'\n').count() + 1
}

/// Returns the file's settings, in the order written.
pub fn settings(text: &str) -> Result<Vec<Setting>, TuningError> {
    statblock_text::settings(text)
        .map_err(|error| TuningError::new(error.message).at(line_of(text, error.byte)))
}

/// A file that was cut short may still be valid TOML, so it is compared with its last complete
/// text.
pub fn check_complete(text: &str, earlier: &str) -> Result<(), TuningError> {
    let names = || {
        text.lines().filter_map(|line| {
            Some(line.split_once('=')?.0.trim_matches(['\u{feff}', '#', ' ', '\t', '"', '\'']))
        })
    };
    let before = settings(earlier)?;
    let line = line_of(text, text.trim_end().len());
    let is_cut =
        |setting: &Setting| earlier.starts_with(text) && setting.bytes.contains(&text.len());
    let reason = match before
        .iter()
        .find(|setting| is_cut(setting) || names().all(|name| name != setting.name))
    {
        None => return Ok(()),
        Some(cut) if is_cut(cut) => {
            format!("it stops inside the value of `{}`; if that is meant, end the line", cut.name)
        }
        Some(missing) => format!(
            "it no longer has `{0}`; if that is meant, keep the line as a comment, `# {0} = {1}`",
            missing.name, missing.value
        ),
    };
    Err(TuningError::new(format!("this file looks half written: {reason}")).at(line))
}

/// A tunable as it is now.
pub struct CurrentValue {
    pub name: &'static str,
    pub docs: &'static str,
    pub value: String,
}

/// Replaces each value that `is_stale`, and adds those that are missing. All else stays as it is.
pub fn updated(
    text: &str,
    all: &[CurrentValue],
    is_stale: impl Fn(&Setting) -> bool,
) -> Result<String, TuningError> {
    let written = settings(text)?;
    let mut new =
        if text.is_empty() { format!("version = {FORMAT_VERSION}\n") } else { text.into() };
    for setting in written.iter().rev().filter(|setting| is_stale(setting)) {
        if let Some(current) = all.iter().find(|current| current.name == setting.name) {
            new.replace_range(setting.bytes.clone(), &current.value);
        }
    }
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    for CurrentValue { name, docs, value } in
        all.iter().filter(|current| written.iter().all(|setting| setting.name != current.name))
    {
        new.push_str(&end.repeat(if new.ends_with('\n') { 1 } else { 2 }));
        new.extend(
            docs.lines().map(|line| format!("# {}{end}", line.replace(char::is_control, " "))),
        );
        let quote = if name.is_ascii() { "" } else { "\"" };
        new.push_str(&format!("{quote}{name}{quote} = {value}{end}"));
    }
    Ok(new)
}
