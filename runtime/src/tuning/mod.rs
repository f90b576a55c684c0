//! Changes [tunables](crate::Tunable) while the game runs. It needs the `tuning` feature.
//!
//! A change is all or nothing, and a rule on another thread sees either all of it or none.
//!
//! ```
//! statblock::stat! {
//!     tunable CRIT: statblock::Decimal in 1..=5 = 1.5;
//!     fn critical(hit: i32) -> i32 = hit * CRIT;
//! }
//!
//! statblock::tuning::load_str("CRIT = 2.5").unwrap();
//! assert_eq!(critical(10), 25);
//!
//! let error = statblock::tuning::set("CRIT", 9).unwrap_err();
//! assert_eq!(error.to_string(), "9 is outside the range of `CRIT`, which is `1..=5`");
//! ```

#[doc(hidden)]
pub(crate) mod dial;
mod file;
#[doc(hidden)]
pub(crate) mod pin;
mod watch;

use core::fmt::{self, Display};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLockWriteGuard};
use std::vec::Vec;
use std::{format, fs};

use dial::{DIALS, Dial};
use file::{Current, Setting};
use tempfile::NamedTempFile;
pub use watch::{Watcher, watch};

use crate::name::nearest;
use crate::{InputInfo, Value};

/// The text of each file when it was last loaded or saved.
static LAST_TEXTS: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());

/// Why a change was refused. Every tunable is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TuningError {
    path: Option<PathBuf>,
    line: Option<usize>,
    message: String,
}

impl TuningError {
    fn new(message: impl Into<String>) -> Self {
        Self { path: None, line: None, message: message.into() }
    }

    fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// The line that has the mistake, from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for TuningError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{}, line {line}: ", path.display())?,
            (Some(path), None) => write!(f, "{}: ", path.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl core::error::Error for TuningError {}

/// By name.
fn dials() -> Vec<&'static Dial> {
    let mut dials: Vec<&Dial> = DIALS.to_vec();
    dials.sort_by_key(|dial| dial.info.name());
    dials
}

/// Every tunable in the program, by name, with its current value.
pub fn all() -> impl Iterator<Item = (InputInfo, Value)> {
    let _pinned: pin::Pinned = pin::pin();
    dials()
        .into_iter()
        .map(|dial| (dial.info, dial.value()))
        .collect::<Vec<(InputInfo, Value)>>()
        .into_iter()
}

/// Each tunable of this name, with the bits that the value has for it.
fn changes(
    dials: &[&'static Dial],
    name: &str,
    value: &str,
) -> Result<Vec<(&'static Dial, u64)>, TuningError> {
    let named = dials.iter().filter(|dial| dial.info.name() == name);
    let changes: Vec<(&Dial, u64)> = named
        .map(|&dial| Ok((dial, dial.read(value).map_err(TuningError::new)?)))
        .collect::<Result<_, TuningError>>()?;
    if changes.is_empty() {
        let nearest: Option<&str> = nearest(name, dials.iter().map(|dial| dial.info.name()));
        let advice: String =
            nearest.map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default();
        return Err(TuningError::new(format!("there is no tunable named {name:?}{advice}")));
    }
    Ok(changes)
}

fn apply(reset: &[&Dial], changes: &[(&Dial, u64)]) -> Result<(), TuningError> {
    let _lock: RwLockWriteGuard<'_, ()> = pin::exclusive()
        .ok_or_else(|| TuningError::new("tunables cannot change inside a rule that reads them"))?;
    reset.iter().for_each(|dial| dial.store(None));
    changes.iter().for_each(|(dial, bits)| dial.store(Some(*bits)));
    Ok(())
}

/// Sets a tunable to a number, a bool, or text such as `"15%"`.
///
/// # Errors
///
/// Fails for an unknown name, and for a value of another kind or outside the range.
pub fn set(name: &str, value: impl Display) -> Result<(), TuningError> {
    apply(&[], &changes(&dials(), name, &value.to_string())?)
}

/// Sets the tunables that this TOML names. All others go back to the values that they were compiled with.
///
/// # Errors
///
/// Fails where [`set`] would, and for text that is not TOML.
pub fn load_str(text: &str) -> Result<(), TuningError> {
    load_after(text, "")
}

fn load_after(text: &str, earlier: &str) -> Result<(), TuningError> {
    let (dials, mut all): (Vec<&Dial>, Vec<(&Dial, u64)>) = (dials(), Vec::new());
    for Setting { name, value, line, .. } in file::settings(text)? {
        all.extend(changes(&dials, &name, &value).map_err(|error| error.at(line))?);
    }
    file::check_whole(text, earlier)?;
    apply(&dials, &all)
}

fn read(path: &Path) -> Result<String, TuningError> {
    fs::read_to_string(path).map_err(|error| {
        TuningError::new(format!("this file cannot be read: {error}")).in_file(path)
    })
}

fn last_texts() -> MutexGuard<'static, BTreeMap<PathBuf, String>> {
    LAST_TEXTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn load_contents(path: &Path, text: String) -> Result<(), TuningError> {
    let earlier: String = last_texts().get(path).cloned().unwrap_or_default();
    load_after(&text, &earlier).map_err(|error| error.in_file(path))?;
    last_texts().insert(path.into(), text);
    Ok(())
}

/// As [`load_str`], from a file.
///
/// # Errors
///
/// Also fails if the file cannot be read, or seems to have been cut short since it was last loaded.
pub fn load(path: impl AsRef<Path>) -> Result<(), TuningError> {
    load_contents(path.as_ref(), read(path.as_ref())?)
}

/// Writes every tunable's value to a file, keeping its comments and layout. It is replaced in one step.
///
/// # Errors
///
/// Fails, and leaves the file as it is, if it is not a tuning file or cannot be written, or if two
/// tunables have one name and different values.
pub fn save(path: impl AsRef<Path>) -> Result<(), TuningError> {
    let (path, dials): (&Path, Vec<&Dial>) = (path.as_ref(), dials());
    let old: String = if path.exists() { read(path)? } else { String::new() };
    let new: String = {
        let _pinned: pin::Pinned = pin::pin();
        let mut all: Vec<Current> = dials
            .iter()
            .map(|dial| Current {
                name: dial.info.name(),
                docs: dial.info.docs(),
                value: dial.value().to_string(),
            })
            .collect();
        all.dedup_by(|a, b| (a.name, &a.value) == (b.name, &b.value));
        if let Some([Current { name, value: a, .. }, Current { value: b, .. }]) =
            all.array_windows().find(|[a, b]| a.name == b.name)
        {
            let message: String = format!(
                "two tunables are named `{name}`, and one file cannot hold both {a} and {b}; rename one"
            );
            return Err(TuningError::new(message).in_file(path));
        }
        let is_stale = |setting: &Setting| -> bool {
            !changes(&dials, &setting.name, &setting.value)
                .is_ok_and(|changes| changes.iter().all(|(dial, bits)| dial.bits() == *bits))
        };
        file::updated(&old, &all, is_stale).map_err(|error| error.in_file(path))?
    };
    replace(path, &new).map_err(|error| {
        TuningError::new(format!("this file cannot be written: {error}")).in_file(path)
    })?;
    last_texts().insert(path.into(), new);
    Ok(())
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Opening it tests that it may be written, and gives a new file the usual permissions.
    let permissions: fs::Permissions =
        fs::File::options().append(true).create(true).open(path)?.metadata()?.permissions();
    // A link stays a link.
    let target: PathBuf = path.canonicalize()?;
    let mut beside: NamedTempFile = NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    beside.write_all(text.as_bytes())?;
    beside.as_file().set_permissions(permissions)?;
    beside.as_file().sync_all()?;
    beside.persist(target)?;
    Ok(())
}
