//! Reads and changes tunables by name.

use core::fmt::Display;
use core::sync::atomic::{AtomicU64, Ordering};
use std::format;
use std::string::ToString;
use std::vec::Vec;

use parking_lot::RwLockWriteGuard;

use super::cell::TunableCell;
use super::error::TuningError;
use super::file;
use super::pin::{exclusive, pin};
use super::registry::cells;
use crate::name::nearest;
use crate::reflect::InputInfo;
use crate::value::Value;

/// Returns every tunable in the program, in order of name, with its current value.
///
/// ```
/// statblock::stat! { tunable SPEED: i32 in 1..=9 = 4; }
///
/// let (info, value) = statblock::tuning::all().find(|(info, _)| info.name() == "SPEED").unwrap();
/// assert_eq!((info.range(), value), (Some("1..=9"), 4.into()));
/// ```
pub fn all() -> impl Iterator<Item = (InputInfo, Value)> {
    let _pinned = pin();
    // The values are collected now, while the tunables are pinned.
    Vec::from_iter(cells().into_iter().map(|cell| (cell.info, cell.value()))).into_iter()
}

/// Returns each tunable of this name, with the bits that the value has for it.
pub(super) fn changes(
    cells: &[&'static TunableCell],
    name: &str,
    value: &str,
) -> Result<Vec<(&'static TunableCell, u64)>, TuningError> {
    let named = cells.iter().filter(|cell| cell.info.name() == name);
    let changes = named.map(|&cell| cell.read(value).map(|bits| (cell, bits)));
    let changes = changes.collect::<Result<Vec<_>, _>>().map_err(TuningError::new)?;
    if changes.is_empty() {
        let nearest = nearest(name, cells.iter().map(|cell| cell.info.name()));
        let advice =
            nearest.map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default();
        return Err(TuningError::new(format!("there is no tunable named {name:?}{advice}")));
    }
    Ok(changes)
}

static GENERATION: AtomicU64 = AtomicU64::new(0);

/// Returns a number that grows with each change of tunables or of tunable columns. A game that keeps
/// derived stats computes them again when it has.
///
/// ```
/// statblock::stat! { tunable RANGE: i32 in 1..=9 = 4; }
///
/// let before = statblock::tuning::generation();
/// statblock::tuning::set("RANGE", 5)?;
/// assert!(statblock::tuning::generation() > before);
/// # Ok::<(), statblock::tuning::TuningError>(())
/// ```
#[must_use]
pub fn generation() -> u64 {
    GENERATION.load(Ordering::Acquire)
}

/// A change in progress. No rule reads a tunable while it exists.
pub(super) struct Transaction {
    _lock: RwLockWriteGuard<'static, ()>,
}

impl Transaction {
    pub(super) fn begin() -> Result<Self, TuningError> {
        let nested = || TuningError::new("tunables cannot change inside a rule that reads them");
        Ok(Self { _lock: exclusive().ok_or_else(nested)? })
    }

    fn apply(&self, reset: &[&TunableCell], changes: &[(&TunableCell, u64)]) {
        reset.iter().for_each(|cell| cell.store(None));
        changes.iter().for_each(|(cell, bits)| cell.store(Some(*bits)));
        self.count();
    }

    /// Makes a change known to [`generation`].
    pub(super) fn count(&self) {
        GENERATION.fetch_add(1, Ordering::Release);
    }

    /// Applies a tuning file's text. `earlier` is the last complete text of the same file.
    pub(super) fn load(&self, text: &str, earlier: &str) -> Result<(), TuningError> {
        let (cells, mut all) = (cells(), Vec::new());
        for setting in file::settings(text)? {
            let at_line = |error: TuningError| error.at(file::line_of(text, setting.bytes.start));
            all.extend(changes(&cells, &setting.name, &setting.value).map_err(at_line)?);
        }
        file::check_complete(text, earlier)?;
        self.apply(&cells, &all);
        Ok(())
    }
}

/// Sets a tunable to a number, a bool, or text such as `"15%"`.
///
/// # Errors
///
/// Fails for an unknown name, and for a value of another kind or outside the range.
///
/// # Examples
///
/// ```
/// statblock::stat! {
///     tunable TAX: statblock::Decimal in 0..=1 = 10%;
///     fn taxed(price: i32) -> i32 = price * (1 + TAX);
/// }
///
/// statblock::tuning::set("TAX", "15%")?;
/// assert_eq!(taxed(200), 230);
/// # Ok::<(), statblock::tuning::TuningError>(())
/// ```
pub fn set(name: &str, value: impl Display) -> Result<(), TuningError> {
    let changes = changes(&cells(), name, &value.to_string())?;
    Transaction::begin()?.apply(&[], &changes);
    Ok(())
}

/// Sets the tunables that this TOML names. All others go back to the values that they were compiled
/// with.
///
/// # Errors
///
/// Fails where [`set`] would, and for text that is not TOML.
///
/// # Examples
///
/// ```
/// statblock::stat! {
///     tunable GOLD: i32 in 0..=999 = 100;
///     tunable GEMS: i32 in 0..=999 = 5;
/// }
///
/// statblock::tuning::set("GEMS", 50)?;
/// statblock::tuning::load_str("GOLD = 250")?;
/// assert_eq!((GOLD.get(), GEMS.get()), (250, 5));
/// # Ok::<(), statblock::tuning::TuningError>(())
/// ```
pub fn load_str(text: &str) -> Result<(), TuningError> {
    Transaction::begin()?.load(text, "")
}
