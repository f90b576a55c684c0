//! What is wrong with a text or with a call.

use std::fmt;
use std::ops::Range;

use statblock_compiler::{Diagnostic, caret_lines};

/// Why a text was refused.
///
/// It prints each message with its line, its column and a caret, and has them as data too.
///
/// ```
/// use statblock_formula::Rules;
///
/// let error = "fn hit(power: i32) -> i32 =\n    powr * 2;".parse::<Rules>().unwrap_err();
/// assert_eq!(error.to_string(), "\
/// line 2, column 5: cannot find `powr` in this rule
///   | powr * 2;
///   | ^^^^
/// help: did you mean `power`?");
///
/// let message = &error.messages()[0];
/// assert_eq!((message.line(), message.column(), message.bytes()), (2, 5, 32..36));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(pub(crate) Vec<Message>);

impl Error {
    /// Returns its errors in the order of the text. There is at least one.
    #[must_use]
    pub fn messages(&self) -> &[Message] {
        &self.0
    }
}

impl From<Message> for Error {
    /// Refuses a text for a warning.
    fn from(message: Message) -> Self {
        Self(vec![message])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        self.0
            .iter()
            .try_for_each(|message| write!(f, "{}{message}", std::mem::replace(&mut gap, "\n\n")))
    }
}

impl std::error::Error for Error {}

/// An error or a warning, at a place in a text.
///
/// ```
/// use statblock_formula::Rules;
///
/// let rules: Rules = "fn cap(level: i32 in 1..=60) -> i32 { base 1; when level > 60 => flat 1; }".parse()?;
/// let warning = &rules.warnings()[0];
/// assert_eq!((warning.lint(), warning.column()), (Some("impossible_condition"), 52));
/// # Ok::<(), statblock_formula::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Message {
    lint: Option<&'static str>,
    text: String,
    details: Vec<String>,
    bytes: Range<usize>,
    line: usize,
    column: usize,
    excerpt: [String; 2],
}

impl Message {
    pub(crate) fn new(diagnostic: Diagnostic, source: &str, bytes: Range<usize>) -> Self {
        let before = source.get(..bytes.start).unwrap_or_default();
        let before = before.trim_start_matches('\u{feff}');
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Self {
            lint: diagnostic.lint.map(|lint| lint.name()),
            text: diagnostic.message,
            details: diagnostic.details,
            line: breaks + 1,
            column: before.rsplit(['\n', '\r']).next().unwrap_or_default().chars().count() + 1,
            excerpt: caret_lines(source, bytes.clone()),
            bytes,
        }
    }

    /// Returns the name of the warning that it is, or `None` for an error.
    #[must_use]
    pub fn lint(&self) -> Option<&str> {
        self.lint
    }

    /// Returns what is wrong. It is for people, and may be reworded.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the lines that follow, each of which starts with `note:` or `help:`.
    pub fn details(&self) -> impl Iterator<Item = &str> + Clone {
        self.details.iter().map(String::as_str)
    }

    /// Returns the part of the text that it is about.
    #[must_use]
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// Returns the line on which that part starts, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// Returns the character of that line at which it starts, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.lint.is_some() { "warning: " } else { "" };
        write!(f, "line {}, column {}: {kind}{}", self.line, self.column, self.text)?;
        self.excerpt.iter().chain(&self.details).try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// The error for a call of a [`Rule`](crate::Rule) with arguments that it does not take.
///
/// ```
/// let rules: statblock_formula::Rules = "fn half(hit: u8) -> u8 = hit / 2;".parse()?;
/// let error = rules.get("half").unwrap().call(&[300.into()]).unwrap_err();
/// assert_eq!(error.to_string(), "`hit` of `half` is a `u8`, so it cannot be 300");
/// # Ok::<(), statblock_formula::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct CallError(pub(crate) String);

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CallError {}

/// `unwrap` and `?` in `main` print this, and it is only readable as it is displayed.
macro_rules! debug_as_display {
    ($($ty:ty),*) => {$(
        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Error, Message, CallError);
