//! Turns the compiler's script and the recorded cells into lines.

use core::fmt;

use super::line::{Line, LineKind, Status, Text};
use super::record::Sources;
use crate::modifiers::{Account, Source, accounts};
use crate::reflect::Record;
use crate::value::Repr;
use crate::{Decimal, RuleInfo, Step, Value};

/// In a line's text, stands on both sides of the value that takes the place of a name.
const HOLE: char = '\u{1}';

/// The fields of a line of the script. From `When` to `Beaten`, each is `#` and a cell, or a constant.
#[derive(Clone, Copy)]
enum Field {
    Kind,
    Key,
    Text,
    Step,
    When,
    Value,
    Before,
    Times,
    Beaten,
    /// For a group: its first source, how many it has, and the offset of its slot.
    Read,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    record: Record,
    cells: &'a [Value],
}

fn resolve(reference: &str, cells: &[Value]) -> Option<Value> {
    match reference.strip_prefix('#') {
        Some(cell) => cells.get(cell.parse::<usize>().ok()?).copied(),
        None => reference.parse().ok(),
    }
}

/// NaN that stays NaN has not changed.
fn differ(a: Value, b: Value) -> bool {
    a != b && !(a.to_f64().is_nan() && b.to_f64().is_nan())
}

pub(super) fn lines<'a>(
    info: RuleInfo,
    result: Value,
    cells: &'a [Value],
    sources: Sources<'a>,
) -> impl Iterator<Item = Line<'a>> + Clone {
    let entries = info.script().map(move |record| Entry { record, cells });
    entries
        .filter(|entry| entry.text(Field::When).is_empty() || entry.is_true(Field::When))
        .flat_map(move |entry| {
            let (read, offset) = entry.read(sources).unwrap_or((&[], 0));
            let modifiers = accounts(read, offset).map(move |account| entry.modifier(account));
            entry.line(result).into_iter().chain(modifiers)
        })
}

impl<'a> Entry<'a> {
    fn text(self, field: Field) -> &'static str {
        self.record.field(field as usize)
    }

    fn get(self, field: Field) -> Option<Value> {
        resolve(self.text(field), self.cells)
    }

    fn is_true(self, field: Field) -> bool {
        self.get(field).is_some_and(|value| value == true)
    }

    fn read(self, Sources(sources): Sources<'a>) -> Option<(&'a [Source<'a>], usize)> {
        let mut numbers =
            self.text(Field::Read).split(' ').map_while(|number| number.parse::<usize>().ok());
        Some((sources.get(numbers.next()?..)?.get(..numbers.next()?)?, numbers.next()?))
    }

    fn step(self) -> Option<Step> {
        Step::ALL.iter().copied().find(|step| step.name() == self.text(Field::Step))
    }

    fn line(self, result: Value) -> Option<Line<'a>> {
        let mut value = self.get(Field::Value);
        let before = self.get(Field::Before);
        let times = self.get(Field::Times).map_or(1, |times| times.to_f64() as u32);
        let is_changed = before.zip(value).is_some_and(|(before, value)| differ(before, value));
        let kind = match self.text(Field::Kind) {
            "input" => LineKind::Input,
            "let" => LineKind::Let,
            "formula" => LineKind::Formula,
            "require" => LineKind::Requirement,
            "breakpoint" => LineKind::Breakpoint,
            "step" => LineKind::Step,
            "effect" => LineKind::Effect,
            "clamp" if is_changed => LineKind::Clamp,
            "store" if self.is_true(Field::Beaten) => LineKind::Saturation,
            "store" if differ(before?, result) => LineKind::Rounding,
            _ => return None,
        };
        let mut template = self.text(Field::Text);
        if matches!(kind, LineKind::Rounding | LineKind::Saturation) {
            value = Some(result);
            template = template.split('|').nth((kind == LineKind::Saturation).into())?;
        }
        let status = match kind {
            LineKind::Input if is_changed => Status::Held,
            LineKind::Effect | LineKind::Breakpoint if self.is_true(Field::Beaten) => {
                Status::Beaten
            }
            _ if times == 0 => Status::Unmet,
            _ => Status::Applies,
        };
        let text = Text::Template(Template { template, cells: self.cells });
        let before = before.filter(|&before| value.is_some_and(|value| differ(before, value)));
        Some(Line {
            kind,
            key: self.text(Field::Key),
            text,
            status,
            step: self.step(),
            value,
            before,
            times,
        })
    }

    fn modifier(self, account: Account<'a>) -> Line<'a> {
        let is_overruled = account.status == Status::Applies && self.is_true(Field::Beaten);
        Line {
            kind: LineKind::Modifier,
            key: account.key(),
            text: Text::Modifier(account),
            status: if is_overruled { Status::Beaten } else { account.status },
            step: self.step(),
            value: Some(account.amount.value()),
            before: None,
            times: account.stacks.into(),
        }
    }
}

/// Text with holes. Each has a value, the condition under which that was worked out, and its name.
#[derive(Clone, Copy)]
pub(super) struct Template<'a> {
    template: &'static str,
    cells: &'a [Value],
}

impl fmt::Display for Template<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, piece) in self.template.split(HOLE).enumerate() {
            if position % 2 == 0 {
                f.write_str(piece)?;
                continue;
            }
            let mut parts = piece.splitn(3, '|');
            let [value, when] = [(); 2].map(|()| resolve(parts.next()?, self.cells));
            match value.filter(|_| when.is_some_and(|when| when == true)) {
                Some(value) if value.to_f64() < 0.0 => write!(f, "({})", Short(value))?,
                Some(value) if value != "?" => write!(f, "{}", Short(value))?,
                _ => f.write_str(parts.next().unwrap_or_default())?,
            }
        }
        Ok(())
    }
}

/// A float of ordinary size, to six places.
pub(super) struct Short(pub Value);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.0 {
            Repr::Double(float) if (1e-3..1e9).contains(&float.abs()) => {
                Decimal::from_f64(float).unwrap_or_default().fmt(f)
            }
            _ => self.0.fmt(f),
        }
    }
}
