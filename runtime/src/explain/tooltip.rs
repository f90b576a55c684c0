//! The short form of an explanation, for a player.

use core::fmt::{self, Display};

use super::explanation::Explanation;
use super::line::{Line, LineKind, Text};
use super::record::{Recording, Sources};
use super::script::{self, Script};
use super::table::{RowWriter, width};
use crate::shown::{Shown, words};
use crate::status::Status;
use crate::step::Step;
use crate::value::{Repr, Value};

/// The lines of an [`Explanation`] that changed its result, in a player's words. It prints as a short
/// table, and never allocates.
///
/// ```
/// statblock::stat! {
///     #[shown(name = "Price")]
///     fn price(is_member: bool, is_late: bool) -> i32 {
///         base 200;
///         /// Members' discount
///         when is_member => sub_percent 25%;
///         /// Late fee
///         when is_late => flat 10;
///     }
/// }
///
/// assert_eq!(price::explain(true, false).tooltip().to_string(), "\
/// Price: 150
///   base                200
///   Members' discount  -25%");
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Tooltip<'a> {
    script: Script<'a>,
    value: Value,
    cells: &'a [Value],
    sources: Sources<'a>,
    levels: usize,
}

/// One line of a [`Tooltip`].
///
/// ```
/// statblock::stat! { fn health(level: i32) -> i32 { base 10; growth: flat level * 5; } }
///
/// let mut rows = Vec::new();
/// health::explain(4).tooltip().for_each(|row| rows.push(format!("{} {} {}", row.depth(), row.label(), row.amount())));
/// assert_eq!(rows, ["0 base 10", "0 growth +20", "1 level 4"]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TooltipRow<'a> {
    line: Line<'a>,
    /// The line whose words stand for this one's.
    named: Line<'a>,
    depth: usize,
    /// How the rule's own result is shown.
    rule: Shown<&'a str>,
}

impl<R: Recording + ?Sized> Explanation<'_, R> {
    /// Returns the short form, which has only the lines that changed the result.
    pub fn tooltip(&self) -> Tooltip<'_> {
        let (cells, sources) = self.recorded();
        Tooltip { script: self.signature(), value: self.value(), cells, sources, levels: 0 }
    }
}

impl<'a> Tooltip<'a> {
    /// Also opens each stat or rule that it shows, down through this many levels.
    pub fn opened(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    /// Returns the name of the rule, as it is shown.
    #[must_use]
    pub fn title(&self) -> impl Display + use<'a> {
        self.script.shown().label(self.script.rule().name.0)
    }

    /// Returns the result, as it is shown.
    #[must_use]
    pub fn value(&self) -> impl Display + use<'a> {
        self.script.shown().value(self.value)
    }

    /// Visits each row, with a row's parts straight after it.
    pub fn for_each(&self, mut visit: impl FnMut(TooltipRow<'_>)) {
        self.walk(0, &mut visit);
    }

    fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        script::lines(self.script, self.value, self.cells, self.sources)
    }

    fn walk(&self, depth: usize, visit: &mut dyn FnMut(TooltipRow<'_>)) {
        let own = self.lines().filter(|line| {
            !matches!(line.kind, LineKind::Input | LineKind::Let | LineKind::Roll) && line.id == 0
        });
        // Nothing that came before an override changed the result.
        let overrides = own
            .clone()
            .enumerate()
            .filter(|(_, line)| line.is_override && line.status == Status::Applies);
        let first = overrides.last().map_or(0, |(position, _)| position);
        for line in own.skip(first) {
            match line.kind {
                LineKind::Formula => {
                    self.parts(&line).for_each(|part| self.row(part, depth, visit))
                }
                _ if line.changes_result() => self.row(line, depth, visit),
                _ => {}
            }
        }
    }

    /// Returns the inputs and captioned `let`s that a line's value comes from.
    fn parts(&self, line: &Line<'a>) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let (all, ids) = (self.lines(), line.parts);
        let is_empty_group = move |part: &Line<'_>| {
            part.is_group
                && !all.clone().any(|other| other.is_modifier_of(part) && other.changes_result())
        };
        let parts = self.lines().filter(move |part| {
            part.kind != LineKind::Modifier && ids.iter().any(|id| id == part.id)
        });
        parts.filter(move |part| part.is_used && !is_empty_group(part))
    }

    fn row(&self, line: Line<'a>, depth: usize, visit: &mut dyn FnMut(TooltipRow<'_>)) {
        // A statement with no words of its own that only passes a value on is known by that value's name.
        let mut parts = self.parts(&line);
        let is_nameless =
            line.kind == LineKind::Effect && line.caption.is_none() && line.key.is_empty();
        let only = parts
            .next()
            .filter(|part| is_nameless && part.value == line.value && parts.next().is_none());
        let named = only.unwrap_or(line);
        visit(TooltipRow { line, named, depth, rule: self.script.shown() });
        let modifiers =
            self.lines().filter(|other| other.is_modifier_of(&named) && other.changes_result());
        self.parts(&named).chain(modifiers).for_each(|part| self.row(part, depth + 1, visit));
        if let Some(levels) = self.levels.checked_sub(1) {
            named.open(|inner| inner.tooltip().opened(levels).walk(depth + 1, visit));
        }
    }
}

impl Line<'_> {
    fn is_modifier_of(&self, group: &Self) -> bool {
        self.kind == LineKind::Modifier && group.kind == LineKind::Input && self.id == group.id
    }

    fn changes_result(&self) -> bool {
        let sign =
            if let Text::Modifier(contribution) = self.text { contribution.sign() } else { "+" };
        match self.kind {
            LineKind::Effect | LineKind::Modifier if self.status != Status::Applies => false,
            LineKind::Effect | LineKind::Modifier if self.is_override || sign.is_empty() => true,
            LineKind::Effect | LineKind::Modifier => {
                let is_factor = self.step == Some(Step::Multiplier) || sign == "×";
                self.value.is_some_and(|value| value != i32::from(is_factor))
            }
            LineKind::Requirement => self.status == Status::Unmet,
            LineKind::Stage => self.before.is_some(),
            // A player would not see a rounding to millionths, or to a float.
            LineKind::Rounding => self.value.is_some_and(|value| matches!(value.0, Repr::Whole(_))),
            LineKind::Clamp | LineKind::Saturation => true,
            _ => false,
        }
    }
}

impl<'a> TooltipRow<'a> {
    /// Returns 0 for a line of the rule itself, 1 for a part of such a line, and so on.
    #[must_use]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Returns the line of the explanation, whose kind and key can choose a translation.
    #[must_use]
    pub fn line(&self) -> Line<'a> {
        if self.line.key.is_empty() { Line { key: self.named.key, ..self.line } } else { self.line }
    }

    /// Returns its caption or title, or else its name as words. It is never source code.
    #[must_use]
    pub fn label(&self) -> impl Display + use<'a> {
        let line = self.named;
        fmt::from_fn(move |f| match (line.text, line.kind) {
            (Text::Modifier(contribution), _) => contribution.heading().fmt(f),
            _ if let Some(caption) = line.caption => f.write_str(caption),
            _ if !line.shown.name.is_empty() => f.write_str(line.shown.name),
            (_, LineKind::Roll) => f.write_str(line.key),
            _ if !line.key.is_empty() => words(line.key).fmt(f),
            (_, LineKind::Rounding | LineKind::Stage) => f.write_str("rounded"),
            (_, LineKind::Clamp | LineKind::Saturation) => f.write_str("limit"),
            (_, LineKind::Requirement) => f.write_str("a requirement is not met"),
            _ if line.is_override => f.write_str("set to"),
            _ => f.write_str(match line.step {
                None => "base",
                Some(Step::Multiplier) => "multiplier",
                Some(step)
                    if (step == Step::SubPercent)
                        == line.value.is_some_and(|value| value.to_f64() < 0.0) =>
                {
                    "bonus"
                }
                Some(_) => "penalty",
            }),
        })
    }

    /// Returns what the line gives or is, such as `+15%`, `×1.5` or `30`.
    #[must_use]
    pub fn amount(&self) -> impl Display + use<'a> {
        let Self { line, rule, .. } = *self;
        fmt::from_fn(move |f| match (line.kind, line.value) {
            (LineKind::Effect | LineKind::Modifier, _) => {
                line.signed_amount(rule.is_percent && line.id == 0).fmt(f)
            }
            (LineKind::Input | LineKind::Let | LineKind::Roll, Some(value)) => {
                line.shown.value(value).fmt(f)
            }
            (LineKind::Requirement, _) | (_, None) => Ok(()),
            (_, Some(value)) => rule.value(value).fmt(f),
        })
    }

    /// Returns what a modifier read and how many stacks it has, the faces of a roll, or the maximum of
    /// a pool. It is often empty.
    #[must_use]
    pub fn note(&self) -> impl Display + use<'a> {
        let line = self.named;
        fmt::from_fn(move |f| match (line.text, line.kind) {
            (Text::Modifier(_), _) => line.__note().fmt(f),
            _ if !line.faces.is_empty() => line.faces.fmt(f),
            (Text::Template(text), LineKind::Input) if let Some(maximum) = text.first_value() => {
                write!(f, "of {}", line.shown.value(maximum))
            }
            _ => Ok(()),
        })
    }
}

impl Display for Tooltip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths =
            |row: &TooltipRow<'_>| (2 * row.depth + width(row.label()), width(row.amount()));
        let (mut labels, mut amounts) = (0, 0);
        self.for_each(|row| {
            (labels, amounts) = (labels.max(widths(&row).0), amounts.max(widths(&row).1))
        });
        let mut outcome = write!(f, "{}: {}", self.title(), self.value());
        self.for_each(|row| {
            outcome = outcome.and_then(|()| {
                f.write_str("\n")?;
                let ((label, amount), mut out) = (widths(&row), RowWriter { out: f, spaces: 0 });
                out.cell(2 + 2 * row.depth, row.label())?;
                out.cell((2 + labels + amounts).saturating_sub(label + amount), row.amount())?;
                out.cell(2, row.note())
            });
        });
        outcome
    }
}

impl fmt::Debug for Tooltip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
