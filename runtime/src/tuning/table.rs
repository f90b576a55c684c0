//! The cells of tables' tunable columns, and the files that they are loaded from.

use core::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::format;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::vec::Vec;

use statblock_compiler::reload::{Refusal, tunable_cells};

use super::access::Transaction;
use super::error::TuningError;
use super::registry::tables;

pub struct TunableTable {
    /// The whole path of its file, where it was compiled.
    path: &'static str,
    /// What that file held.
    compiled: &'static [u8],
    description: &'static str,
    /// Column by column. They count only once the file has been loaded.
    cells: &'static [AtomicU64],
    is_loaded: AtomicBool,
    /// What the file held when it was last loaded.
    latest: Mutex<Cow<'static, [u8]>>,
}

impl TunableTable {
    pub const fn new(
        path: &'static str,
        compiled: &'static [u8],
        description: &'static str,
        cells: &'static [AtomicU64],
    ) -> Self {
        let latest = Mutex::new(Cow::Borrowed(compiled));
        Self { path, compiled, description, cells, is_loaded: AtomicBool::new(false), latest }
    }

    /// Returns the bits at a row of the column that starts at `first`, if the file has been loaded.
    #[inline]
    pub fn cell(&self, first: usize, row: u32) -> Option<u64> {
        let cell = self.cells.get(first + row as usize)?;
        self.is_loaded.load(Ordering::Acquire).then(|| cell.load(Ordering::Relaxed))
    }

    /// Two crates may spell one file's path differently.
    fn file(&self) -> PathBuf {
        let mut file = PathBuf::new();
        for part in Path::new(self.path).components() {
            if part != Component::ParentDir || !file.pop() {
                file.push(part);
            }
        }
        file
    }

    fn latest(&self) -> MutexGuard<'_, Cow<'static, [u8]>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(&self, bytes: &[u8]) -> Result<Vec<u64>, TuningError> {
        // A file that stops inside its last row may still be a sound table. UTF-16 pads with zeros.
        let rest = self
            .latest()
            .strip_prefix(bytes)
            .map(|rest| rest.iter().copied().find(|&byte| byte != 0));
        let ends_line = |byte: &u8| b"\r\n".contains(byte);
        let last = bytes.iter().rfind(|&&byte| byte != 0);
        if rest.flatten().is_some_and(|next| !ends_line(&next)) && !last.is_none_or(ends_line) {
            return Err(TuningError::new(
                "this file looks half written: it stops inside a row; if that is meant, end the line",
            ));
        }
        tunable_cells(self.description, self.compiled, bytes).map_err(
            |Refusal { line, message }| {
                line.into_iter().fold(TuningError::new(message), TuningError::at)
            },
        )
    }

    fn store(&self, transaction: &Transaction, bytes: &[u8], cells: Vec<u64>) {
        self.cells.iter().zip(cells).for_each(|(cell, bits)| cell.store(bits, Ordering::Relaxed));
        self.is_loaded.store(true, Ordering::Release);
        if **self.latest() != *bytes {
            *self.latest() = Cow::Owned(bytes.into());
            transaction.count();
        }
    }
}

/// Returns the file of each table that has tunable columns, in order, by its whole path on the
/// machine that built the game.
///
/// ```no_run
/// let watch = |file| statblock::tuning::watch(file, |outcome| println!("{outcome:?}"));
/// let _watchers = Vec::from_iter(statblock::tuning::table_files().map(watch));
/// ```
pub fn table_files() -> impl Iterator<Item = PathBuf> {
    BTreeSet::from_iter(tables().map(TunableTable::file)).into_iter()
}

/// Returns the files of tables whose paths end most like this one. A game that has been moved has
/// only the ends of its paths in common with its source.
fn files_like(path: &Path) -> Vec<PathBuf> {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let likeness = |file: &PathBuf| {
        file.components().rev().zip(whole.components().rev()).take_while(|(a, b)| a == b).count()
    };
    let most = table_files().map(|file| likeness(&file)).max().unwrap_or(0).max(1);
    table_files().filter(|file| likeness(file) == most).collect()
}

/// Sets the tunable columns of every table that is compiled from a file, from what it now holds.
///
/// Returns `None` if there is no such table.
pub(super) fn load_table(path: &Path, bytes: &[u8]) -> Option<Result<(), TuningError>> {
    let outcome = match files_like(path).as_slice() {
        [] => return None,
        [only] => load(only, bytes),
        [first, second, ..] => {
            let (first, second) = (first.display(), second.display());
            Err(TuningError::new(format!(
                "this could be {first} or {second}; give more of its path"
            )))
        }
    };
    Some(outcome.map_err(|error| error.in_file(path)))
}

/// The error for a file that is named like a table's, and is not a tuning file either.
pub(super) fn no_such_table(path: &Path) -> Option<TuningError> {
    let extension = path.extension()?;
    let is_like =
        ["csv", "tsv", "json", "xlsx"].iter().any(|own| extension.eq_ignore_ascii_case(own));
    is_like.then(|| {
        TuningError::new("no table with a tunable column is compiled from a file of this name")
    })
}

fn load(file: &Path, bytes: &[u8]) -> Result<(), TuningError> {
    let read = |table: &'static TunableTable| table.read(bytes).map(|cells| (table, cells));
    let changes = tables().filter(|table| table.file() == file).map(read);
    let changes = changes.collect::<Result<Vec<_>, _>>()?;
    let transaction = Transaction::begin()?;
    changes.into_iter().for_each(|(table, cells)| table.store(&transaction, bytes, cells));
    Ok(())
}
