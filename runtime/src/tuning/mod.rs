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
#[doc(hidden)]
pub(crate) mod registry;
#[doc(hidden)]
pub(crate) mod storage;
mod watch;

use core::fmt::{self, Display};
use std::format;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::sync::RwLockWriteGuard;
use std::vec::Vec;

use dial::Dial;
use registry::dials;
pub use storage::{load, save};
pub use watch::{Watcher, watch};

use crate::name::nearest;
use crate::{InputInfo, Value};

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

/// Every tunable in the program, by name, with its current value.
pub fn all() -> impl Iterator<Item = (InputInfo, Value)> {
    let _pinned = pin::pin();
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
        let nearest = nearest(name, dials.iter().map(|dial| dial.info.name()));
        let advice =
            nearest.map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default();
        return Err(TuningError::new(format!("there is no tunable named {name:?}{advice}")));
    }
    Ok(changes)
}

/// While this is held, no rule reads a tunable.
struct Changing {
    _lock: RwLockWriteGuard<'static, ()>,
}

impl Changing {
    fn begin() -> Result<Self, TuningError> {
        let refusal = || TuningError::new("tunables cannot change inside a rule that reads them");
        Ok(Self { _lock: pin::exclusive().ok_or_else(refusal)? })
    }

    fn apply(&self, reset: &[&Dial], changes: &[(&Dial, u64)]) {
        reset.iter().for_each(|dial| dial.store(None));
        changes.iter().for_each(|(dial, bits)| dial.store(Some(*bits)));
    }

    /// `earlier` is the last whole text of the same file.
    fn load(&self, text: &str, earlier: &str) -> Result<(), TuningError> {
        let (dials, mut all) = (dials(), Vec::new());
        for setting in file::settings(text)? {
            let at_line = |error: TuningError| error.at(file::line_of(text, setting.bytes.start));
            all.extend(changes(&dials, &setting.name, &setting.value).map_err(at_line)?);
        }
        file::check_whole(text, earlier)?;
        self.apply(&dials, &all);
        Ok(())
    }
}

/// Sets a tunable to a number, a bool, or text such as `"15%"`.
///
/// # Errors
///
/// Fails for an unknown name, and for a value of another kind or outside the range.
pub fn set(name: &str, value: impl Display) -> Result<(), TuningError> {
    let changes = changes(&dials(), name, &value.to_string())?;
    Changing::begin()?.apply(&[], &changes);
    Ok(())
}

/// Sets the tunables that this TOML names. All others go back to the values that they were compiled with.
///
/// # Errors
///
/// Fails where [`set`] would, and for text that is not TOML.
pub fn load_str(text: &str) -> Result<(), TuningError> {
    Changing::begin()?.load(text, "")
}
