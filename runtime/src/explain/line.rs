use core::fmt;

use statblock_signature::List;

use super::explanation::Explanation;
use super::open::Opening;
use super::template::Template;
use crate::dice::face::{Face, SiteFaces};
use crate::modifiers::contribution::Contribution;
use crate::shown::Shown;
use crate::status::Status;
use crate::step::Step;
use crate::value::Value;

/// The kind of a [`Line`], which says what its key and value are.
///
/// ```
/// use statblock::LineKind;
///
/// statblock::stat! { fn half(hit: i32) -> i32 = hit * 0.5; }
///
/// let is_rounded = |hit| half::explain(hit).lines().any(|line| line.kind() == LineKind::Rounding);
/// assert!(is_rounded(7) && !is_rounded(8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// A parameter, field, group, stat or call, by its name, as the rule reads it.
    Input,
    /// A `let`, by its name.
    Let,
    /// A plain formula, with its value before any rounding.
    Formula,
    /// A `require`.
    Requirement,
    /// A threshold or a step, by its label.
    Breakpoint,
    /// The running value after `base`, `flat`, `add_percent`, `sub_percent`, `multiplier`,
    /// `post_flat` or `finish`, which is step 7.
    Step,
    /// What a statement gives to the step above it, by the statement's label.
    Effect,
    /// What a modifier gives to the step or group above it, by its source or else its name.
    Modifier,
    /// A `clamp` that changed the value.
    Clamp,
    /// The result was rounded to its type.
    Rounding,
    /// The result was past the range of its type.
    Saturation,
    /// The end of a stage, with its result.
    Stage,
    /// A roll that drew, by its dice as they are written or by its function. It has [faces](Line::faces).
    Roll,
}

impl LineKind {
    /// Returns the kind's name in serialised explanations, which never changes.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Let => "let",
            Self::Formula => "formula",
            Self::Requirement => "requirement",
            Self::Breakpoint => "breakpoint",
            Self::Step => "step",
            Self::Effect => "effect",
            Self::Modifier => "modifier",
            Self::Clamp => "clamp",
            Self::Stage => "stage",
            Self::Roll => "roll",
            Self::Rounding => "rounding",
            Self::Saturation => "saturation",
        }
    }
}

/// One line of an [`Explanation`](crate::Explanation).
///
/// Its [`kind`](Self::kind) and [`key`](Self::key) stay the same from release to release, so they
/// can choose a translation. Its [`text`](Self::text) is for people, and may be reworded.
///
/// ```
/// statblock::stat! {
///     fn damage(level: i32) -> i32 { base 10; training: every 5 of level => flat 1; }
/// }
///
/// let explanation = damage::explain(17);
/// let line = explanation.lines().find(|line| line.kind() == statblock::LineKind::Breakpoint);
/// assert_eq!(line.map(|line| (line.key(), line.times())), Some(("training", 3)));
/// ```
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub(super) kind: LineKind,
    pub(super) key: &'a str,
    pub(super) text: Text<'a>,
    pub(super) caption: Option<&'a str>,
    pub(super) status: Status,
    pub(super) step: Option<Step>,
    pub(super) value: Option<Value>,
    pub(super) before: Option<Value>,
    pub(super) times: u32,
    pub(super) opening: Option<Opening<'a>>,
    pub(super) faces: SiteFaces<'a>,
    pub(super) shown: Shown<&'a str>,
    /// The number by which other lines name it as a part, or 0. A group's modifiers have the group's.
    pub(super) id: usize,
    pub(super) parts: List<&'a str, usize>,
    /// Whether an input was read on the way to the result, and not just in an arm that was not taken.
    pub(super) is_used: bool,
    pub(super) is_group: bool,
    pub(super) is_override: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Text<'a> {
    Template(Template<'a>),
    Modifier(Contribution<'a>),
}

impl<'a> Line<'a> {
    /// Returns what the line is about.
    #[must_use]
    pub fn kind(&self) -> LineKind {
        self.kind
    }

    /// Returns the name, label or source that the line is about, which is empty if there is none.
    #[must_use]
    pub fn key(&self) -> &'a str {
        self.key
    }

    /// Returns a description, such as a condition, or a formula with its values put in.
    #[must_use]
    pub fn text(&self) -> impl fmt::Display + Copy + use<'a> {
        self.text
    }

    /// Returns the doc comment of its statement or `let`, or the title of its modifier, which is
    /// then its text too.
    #[must_use]
    pub fn caption(&self) -> Option<&'a str> {
        self.caption
    }

    /// Returns whether the line counts.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Returns the step that a line of kind `Step`, `Effect` or `Modifier` belongs to, if it is one
    /// of those that [`Step`] names.
    #[must_use]
    pub fn step(&self) -> Option<Step> {
        self.step
    }

    /// Returns the line's value. For an effect that is all its steps together, and for a modifier
    /// it is one stack, after any scaling.
    ///
    /// It is exact if it has at most six decimal places, and otherwise the nearest float.
    #[must_use]
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// Returns the value before a range, a step, a clamp, rounding or saturation changed it.
    #[must_use]
    pub fn before(&self) -> Option<Value> {
        self.before
    }

    /// Returns how many times a breakpoint holds, or how many stacks of a modifier count. Other
    /// lines give 1.
    #[must_use]
    pub fn times(&self) -> u32 {
        self.times
    }

    /// Returns the name and the value of each thing that a modifier read of its sheet.
    pub fn readings(&self) -> impl Iterator<Item = (&'static str, Value)> + Clone + use<'a> {
        let contribution =
            if let Text::Modifier(contribution) = self.text { Some(contribution) } else { None };
        contribution.into_iter().flat_map(|contribution| contribution.readings())
    }

    /// Returns the faces that a roll drew, or that a call of a rule did, in order.
    ///
    /// An explanation keeps its first 256 faces.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + use<'a> {
        self.faces.iter()
    }

    /// Returns whether the line is a stat or a rule whose own explanation can be [opened](Self::open).
    #[must_use]
    pub fn can_open(&self) -> bool {
        self.opening.is_some()
    }

    /// Explains the stat or rule that the line stands for, with the arguments that it was given, and
    /// returns what `read` makes of that. Its lines can be opened in turn.
    pub fn open<R>(&self, read: impl FnOnce(&Explanation<'_>) -> R) -> Option<R> {
        let (mut read, mut made) = (Some(read), None);
        self.opening?.open(&mut |explanation| made = read.take().map(|read| read(explanation)));
        made
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Template(template) => template.fmt(f),
            Self::Modifier(contribution) => contribution.fmt(f),
        }
    }
}

impl fmt::Debug for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Line")
            .field("kind", &self.kind)
            .field("key", &self.key)
            .field("text", &format_args!("{}", self.text))
            .field("status", &self.status)
            .field("value", &self.value)
            .finish_non_exhaustive()
    }
}
