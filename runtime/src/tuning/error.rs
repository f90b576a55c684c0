use core::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::string::String;

/// The error for a change that was refused. Every tunable is as it was.
///
/// ```
/// statblock::stat! { tunable LIVES: i32 in 1..=9 = 3; }
///
/// let error = statblock::tuning::load_str("# Easy mode\nLIVES = 99").unwrap_err();
/// assert_eq!((error.line(), LIVES.get()), (Some(2), 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TuningError {
    path: Option<PathBuf>,
    line: Option<usize>,
    message: String,
}

impl TuningError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { path: None, line: None, message: message.into() }
    }

    pub(super) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Returns the line that has the mistake, counted from 1.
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
