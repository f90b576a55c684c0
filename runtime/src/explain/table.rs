//! Prints an explanation as an aligned table.

use core::fmt::{self, Display, Write};

use super::explanation::Explanation;
use super::line::{Line, LineKind, Text};
use super::record::Recording;
use crate::shown::{Short, percent};
use crate::status::Status;
use crate::step::Step;

/// A longer description runs on, so that it does not push every other line's numbers away.
const WIDEST_TEXT: usize = 56;

struct Counter(usize);

impl Write for Counter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}

pub(super) fn width(text: impl Display) -> usize {
    let mut counter = Counter(0);
    write!(counter, "{text}").map_or(0, |()| counter.0)
}

impl Line<'_> {
    fn is_part(&self) -> bool {
        matches!(self.kind, LineKind::Effect | LineKind::Modifier | LineKind::Clamp)
    }

    fn description(&self) -> impl Display {
        fmt::from_fn(|f| write!(f, "{}{}", if self.is_part() { "    " } else { "  " }, self.text))
    }

    /// Returns what an effect or a modifier gives, such as `+15%` or `×1.5`.
    #[doc(hidden)]
    pub fn __amount(&self) -> impl Display {
        self.signed_amount(false)
    }

    /// `is_percent` says that the rule's own result is shown as a percentage.
    pub(super) fn signed_amount(&self, is_percent: bool) -> impl Display {
        fmt::from_fn(move |f| {
            let Some(value) = self.value.filter(|_| self.is_part()) else { return Ok(()) };
            let (sign, is_share) = match (self.step, self.text) {
                (Some(Step::AddPercent), _) => ("+", true),
                (Some(Step::SubPercent), _) => ("-", true),
                (Some(Step::Flat | Step::PostFlat), _) => ("+", is_percent),
                (Some(Step::Multiplier), _) => ("×", false),
                (None, Text::Modifier(contribution)) => {
                    (contribution.sign(), contribution.shown().is_percent)
                }
                _ => ("", is_percent),
            };
            let (shown, unit) =
                if is_share { (Short(percent(value)), "%") } else { (Short(value), "") };
            match sign {
                "+" if value.to_f64() < 0.0 => write!(f, "{shown}{unit}"),
                "-" if value.to_f64() < 0.0 => write!(f, "-({shown}{unit})"),
                _ => write!(f, "{sign}{shown}{unit}"),
            }
        })
    }

    #[doc(hidden)]
    pub fn __running(&self) -> impl Display {
        fmt::from_fn(|f| {
            self.value.filter(|_| !self.is_part()).map_or(Ok(()), |value| Short(value).fmt(f))
        })
    }

    #[doc(hidden)]
    pub fn __note(&self) -> impl Display {
        fmt::from_fn(|f| match (self.kind, self.status, self.before) {
            _ if !self.faces.is_empty() => self.faces.fmt(f),
            (_, Status::Held, Some(stored)) => {
                write!(f, "held to its range, from {}", Short(stored))
            }
            (_, status, _)
                if let Text::Modifier(contribution) = self.text
                    && let Some(reason) = contribution.reason() =>
            {
                match status {
                    Status::Applies if self.times > 1 => {
                        write!(f, "{} stacks; {reason}", self.times)
                    }
                    Status::Applies => reason.fmt(f),
                    Status::Off => write!(f, "switched off: {reason}"),
                    Status::Beaten => write!(f, "beaten: {reason}"),
                    _ => write!(f, "does not count: {reason}"),
                }
            }
            (_, Status::Unmet, _) => f.write_str("does not hold"),
            (LineKind::Breakpoint, Status::Beaten, _) => f.write_str("an earlier tier holds"),
            (_, Status::Beaten, _) => f.write_str("beaten"),
            (_, Status::Off, _) => f.write_str("switched off"),
            (LineKind::Modifier, ..) if self.times > 1 => write!(f, "{} stacks", self.times),
            (LineKind::Breakpoint, ..) if self.times > 1 => write!(f, "holds {} times", self.times),
            (LineKind::Breakpoint | LineKind::Requirement, ..) => f.write_str("holds"),
            (LineKind::Clamp | LineKind::Stage, _, Some(before)) => {
                write!(f, "from {}", Short(before))
            }
            _ => Ok(()),
        })
    }

    fn widths(&self) -> [usize; 3] {
        [width(self.description()), width(self.__amount()), width(self.__running())]
    }
}

/// Holds spaces back until something follows them, so that no line ends in any.
pub(super) struct RowWriter<'a, 'f> {
    pub out: &'a mut fmt::Formatter<'f>,
    pub spaces: usize,
}

impl RowWriter<'_, '_> {
    pub fn cell(&mut self, spaces: usize, text: impl Display) -> fmt::Result {
        self.spaces += spaces;
        if width(&text) == 0 {
            Ok(())
        } else {
            write!(self.out, "{:1$}{text}", "", core::mem::take(&mut self.spaces))
        }
    }
}

impl<R: Recording + ?Sized> Display for Explanation<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [text, amount, running] = self.lines().fold([0; 3], |widest, line| {
            let own = line.widths();
            let text = if own[0] <= WIDEST_TEXT { own[0] } else { 0 };
            [widest[0].max(text), widest[1].max(own[1]), widest[2].max(own[2])]
        });
        write!(f, "{} = {}", self.signature().rule().name.0, self.value())?;
        for line in self.lines() {
            let own = line.widths();
            write!(f, "\n{}", line.description())?;
            if own[0] > text {
                f.write_char('\n')?;
            }
            let mut row = RowWriter { out: f, spaces: text.checked_sub(own[0]).unwrap_or(text) };
            row.cell(if amount > 0 { 2 + amount - own[1] } else { 0 }, line.__amount())?;
            row.cell(2 + running - own[2], line.__running())?;
            row.cell(2, line.__note())?;
        }
        Ok(())
    }
}

impl<R: Recording + ?Sized> fmt::Debug for Explanation<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
