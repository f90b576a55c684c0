//! Loads and saves tuning files, and remembers what each held.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use std::{format, fs};

use statblock_text::Setting;
use tempfile::NamedTempFile;

use super::access::{Transaction, changes};
use super::error::TuningError;
use super::file::{self, CurrentValue};
use super::pin::pin;
use super::registry::cells;
use super::table::{load_table, no_such_table};

/// The state of a file as this program last saw it.
#[derive(Default)]
struct FileState {
    /// The text that was last loaded or saved.
    text: String,
    /// Whether that text is our own save, and no load has been tried since.
    is_own_save: bool,
}

/// Runs `work` on a file's state, under a lock. Take the tunables' lock before this one, never
/// after.
fn with_state<T>(path: &Path, work: impl FnOnce(&mut FileState) -> T) -> T {
    static STATES: Mutex<BTreeMap<PathBuf, FileState>> = Mutex::new(BTreeMap::new());
    // One file may be named in several ways, and before it exists.
    let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
    let planned = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    let key = path.canonicalize().ok().or(planned).unwrap_or_else(|| path.into());
    work(STATES.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default())
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, TuningError> {
    fs::read(path).map_err(|error| unreadable(path, error))
}

fn text_of(path: &Path, bytes: &[u8]) -> Result<String, TuningError> {
    io::read_to_string(bytes).map_err(|error| unreadable(path, error))
}

fn read(path: &Path) -> Result<String, TuningError> {
    text_of(path, &read_bytes(path)?)
}

fn unreadable(path: &Path, error: io::Error) -> TuningError {
    TuningError::new(format!("this file cannot be read: {error}")).in_file(path)
}

impl FileState {
    fn load(
        &mut self,
        transaction: &Transaction,
        path: &Path,
        bytes: &[u8],
    ) -> Result<(), TuningError> {
        self.is_own_save = false;
        let loaded = text_of(path, bytes)
            .and_then(|text| transaction.load(&text, &self.text).map(|()| text));
        self.text = loaded.map_err(|error| no_such_table(path).unwrap_or(error).in_file(path))?;
        Ok(())
    }
}

/// Loads a tuning file, as [`load_str`](super::load_str) loads text, or the tunable columns of
/// the tables that are compiled from a file.
///
/// The path of a table's file need only end like the one that it was compiled from, far enough to
/// tell it from any other.
///
/// # Errors
///
/// Fails where `load_str` would, and if the file cannot be read, or seems to have been cut short
/// since it was last loaded. A table's file also fails for a mistake that would stop a build, and
/// for a change that needs a rebuild, such as a new row.
///
/// # Examples
///
/// ```
/// statblock::stat! { tunable ARROWS: i32 in 0..=99 = 20; }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("balance.toml");
/// std::fs::write(&path, "ARROWS = 30\n")?;
/// statblock::tuning::load(&path)?;
/// assert_eq!(ARROWS.get(), 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load(path: impl AsRef<Path>) -> Result<(), TuningError> {
    load_bytes(path.as_ref(), read_bytes(path.as_ref())?)
}

/// Does what [`load`] does, with contents that the game has read itself, such as from an archive or
/// over a network. It also works on WebAssembly.
///
/// # Errors
///
/// Fails where `load` would.
///
/// # Examples
///
/// ```
/// statblock::stat! { tunable BOLTS: i32 in 0..=99 = 20; }
///
/// let error = statblock::tuning::load_bytes("easy.toml", "BOLTS = 300\n").unwrap_err();
/// assert!(error.to_string().starts_with("easy.toml, line 1: 300 is outside the range"));
/// ```
pub fn load_bytes(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), TuningError> {
    let (path, bytes) = (path.as_ref(), contents.as_ref());
    if let Some(outcome) = load_table(path, bytes) {
        return outcome;
    }
    let transaction = Transaction::begin().map_err(|error| error.in_file(path))?;
    with_state(path, |state| state.load(&transaction, path, bytes))
}

/// Loads a text that a watcher has seen, unless this program has saved the file itself. Loading
/// that would undo whatever was set since.
pub(super) fn load_edit(path: &Path, bytes: &[u8]) -> Option<Result<(), TuningError>> {
    if let Some(outcome) = load_table(path, bytes) {
        return Some(outcome);
    }
    let transaction = Transaction::begin().ok()?;
    with_state(path, |state| {
        let is_ours = state.is_own_save && read(path).is_ok_and(|now| now == state.text);
        (!is_ours).then(|| state.load(&transaction, path, bytes))
    })
}

/// Writes every tunable's value to a file, keeping its comments and layout. It is replaced in one
/// step.
///
/// # Errors
///
/// Fails, and leaves the file as it is, if it is not a tuning file or cannot be written, or if two
/// tunables have one name and different values.
///
/// # Examples
///
/// ```
/// statblock::stat! { tunable POTIONS: i32 in 0..=9 = 2; }
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("balance.toml");
/// std::fs::write(&path, "POTIONS = 2 # at the start\n")?;
/// statblock::tuning::set("POTIONS", 5)?;
/// statblock::tuning::save(&path)?;
/// assert!(std::fs::read_to_string(&path)?.starts_with("POTIONS = 5 # at the start\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn save(path: impl AsRef<Path>) -> Result<(), TuningError> {
    let path = path.as_ref();
    let _pinned = pin();
    with_state(path, |state| {
        let old = if path.exists() { read(path)? } else { String::new() };
        let text = with_current_values(&old)?;
        replace(path, &text)
            .map_err(|error| TuningError::new(format!("this file cannot be written: {error}")))?;
        *state = FileState { text, is_own_save: true };
        Ok(())
    })
    .map_err(|error: TuningError| error.in_file(path))
}

/// Returns each tunable as the file had it when it was last loaded or saved.
#[cfg(feature = "__dynamic")]
pub fn stored_tunables(path: &Path) -> Vec<(&'static str, crate::value::Value)> {
    let settings = with_state(path, |state| file::settings(&state.text));
    let settings = settings.ok().filter(|_| path.exists()).unwrap_or_default();
    let stored = cells().into_iter().map(|cell| {
        let setting = settings.iter().find(|setting| setting.name == cell.info.name());
        let bits = setting.and_then(|setting| cell.read(&setting.value).ok());
        (cell.info.name(), cell.value_of(bits))
    });
    stored.collect()
}

/// Returns whether a save would overwrite no edit that is yet to be loaded.
#[cfg(feature = "__dynamic")]
pub fn is_as_last_seen(path: &Path) -> bool {
    with_state(path, |state| !path.exists() || read(path).is_ok_and(|text| text == state.text))
}

fn with_current_values(old: &str) -> Result<String, TuningError> {
    let cells = cells();
    let mut all = Vec::from_iter(cells.iter().map(|cell| CurrentValue {
        name: cell.info.name(),
        docs: cell.info.docs(),
        value: cell.value().to_string(),
    }));
    all.dedup_by(|a, b| (a.name, &a.value) == (b.name, &b.value));
    if let Some([CurrentValue { name, value: a, .. }, CurrentValue { value: b, .. }]) =
        all.array_windows().find(|[a, b]| a.name == b.name)
    {
        return Err(TuningError::new(format!(
            "two tunables are named `{name}`, and one file cannot hold both {a} and {b}; rename one"
        )));
    }
    let is_stale = |setting: &Setting| {
        !changes(&cells, &setting.name, &setting.value)
            .is_ok_and(|changes| changes.iter().all(|(cell, bits)| cell.bits() == *bits))
    };
    file::updated(old, &all, is_stale)
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Opening the file tests that it may be written, and gives a new file the usual permissions.
    let permissions =
        fs::File::options().append(true).create(true).open(path)?.metadata()?.permissions();
    // The link's target is replaced, so that a symbolic link stays a link.
    let target = path.canonicalize()?;
    let mut beside = NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    beside.write_all(text.as_bytes())?;
    beside.as_file().set_permissions(permissions)?;
    beside.as_file().sync_all()?;
    beside.persist(target)?;
    Ok(())
}
