//! Turns the compiler's script and the recorded cells into lines.

use statblock_signature::{self as signature, Decode, LineKind as Scripted, List, Operand};

use super::line::{Line, LineKind, Text};
use super::open::Opening;
use super::record::{Source, Sources};
use super::template::{Template, resolve};
use crate::dice::face::SiteFaces;
use crate::modifiers::contribution::{Contribution, contributions};
use crate::shown::Shown;
use crate::status::Status;
use crate::step::Step;
use crate::value::Value;

/// The encoded signature of the rule that is explained.
#[derive(Clone, Copy)]
pub(super) struct Script<'a>(pub &'a str);

impl<'a> Script<'a> {
    pub fn rule(self) -> signature::Rule<&'a str> {
        Decode::decoded(self.0).unwrap_or_default()
    }

    pub fn shown(self) -> Shown<&'a str> {
        Shown::of(self.rule().shown)
    }
}

/// A line of the script, with the cells that its operands refer to.
#[derive(Clone, Copy)]
struct Entry<'a> {
    script: signature::Line<&'a str>,
    cells: &'a [Value],
}

/// NaN that stays NaN has not changed.
fn differ(a: Value, b: Value) -> bool {
    let is_nan =
        |value: Value| value.as_text().is_none() && !value.is_none() && value.to_f64().is_nan();
    a != b && !(is_nan(a) && is_nan(b))
}

pub(super) fn lines<'a>(
    script: Script<'a>,
    result: Value,
    cells: &'a [Value],
    sources: Sources<'a>,
) -> impl Iterator<Item = Line<'a>> + Clone {
    let entries = script.rule().script.iter().map(move |script| Entry { script, cells });
    entries
        .filter(|entry| entry.script.when.is_none() || entry.is_true(entry.script.when))
        .flat_map(move |entry| {
            let (read, offset) = entry.read(sources).unwrap_or((&[], 0));
            let modifiers =
                contributions(read, offset).map(move |contribution| entry.modifier(contribution));
            entry.line(result, sources).into_iter().chain(modifiers)
        })
}

impl<'a> Entry<'a> {
    fn get(self, operand: Option<Operand<&str>>) -> Option<Value> {
        resolve(operand, self.cells)
    }

    fn is_true(self, operand: Option<Operand<&str>>) -> bool {
        self.get(operand).is_some_and(|value| value == true)
    }

    fn read(self, sources: Sources<'a>) -> Option<(&'a [Source<'a>], usize)> {
        let read = self.script.read?;
        Some((sources.part(read.first, read.count)?.kept, read.offset))
    }

    fn step(self) -> Option<Step> {
        Step::ALL.iter().copied().find(|step| step.name() == self.script.step.0)
    }

    fn line(self, result: Value, sources: Sources<'a>) -> Option<Line<'a>> {
        let (value, before) = (self.get(self.script.value), self.get(self.script.before));
        let times = self.get(self.script.times).map_or(1, |times| times.to_f64() as u32);
        let is_changed = before.zip(value).is_some_and(|(before, value)| differ(before, value));
        let is_beaten = self.is_true(self.script.beaten);
        let faces = self.script.site.map(|site| sources.faces.at(site));
        // A roll that has no one value is only worth a line if it drew.
        if self.script.value.is_none() && faces.is_some_and(SiteFaces::is_empty) {
            return None;
        }
        let kind = match self.script.kind {
            Scripted::Roll => LineKind::Roll,
            Scripted::Input => LineKind::Input,
            Scripted::Let => LineKind::Let,
            Scripted::Formula => LineKind::Formula,
            Scripted::Requirement => LineKind::Requirement,
            Scripted::Breakpoint => LineKind::Breakpoint,
            Scripted::Step => LineKind::Step,
            Scripted::Effect => LineKind::Effect,
            Scripted::Stage => LineKind::Stage,
            Scripted::Clamp if is_changed => LineKind::Clamp,
            Scripted::Saturation if is_beaten => LineKind::Saturation,
            Scripted::Rounding if !is_beaten && differ(before?, result) => LineKind::Rounding,
            _ => return None,
        };
        let is_stored = matches!(kind, LineKind::Rounding | LineKind::Saturation);
        let value = if is_stored { Some(result) } else { value };
        let status = match kind {
            LineKind::Input if is_changed => Status::Held,
            LineKind::Effect | LineKind::Breakpoint if is_beaten => Status::Beaten,
            _ if times == 0 => Status::Unmet,
            _ => Status::Applies,
        };
        let text = Text::Template(Template { pieces: self.script.text, cells: self.cells });
        let before = before.filter(|&before| value.is_some_and(|value| differ(before, value)));
        Some(Line {
            kind,
            key: self.script.key.0,
            text,
            caption: self.script.caption.map(|caption| caption.0),
            status,
            step: self.step(),
            value,
            before,
            times,
            opening: self.script.opens.and_then(|opens| {
                Opening::of(sources.part(opens.first, opens.count)?, opens.stat.0)
            }),
            faces: faces.unwrap_or_default(),
            shown: Shown::of(self.script.shown),
            id: self.script.id,
            parts: self.script.parts,
            is_used: self.script.used.is_none() || self.is_true(self.script.used),
            is_group: self.script.read.is_some(),
            is_override: self.script.is_override,
        })
    }

    fn modifier(self, contribution: Contribution<'a>) -> Line<'a> {
        let is_overruled =
            contribution.status == Status::Applies && self.is_true(self.script.beaten);
        Line {
            kind: LineKind::Modifier,
            key: contribution.key(),
            text: Text::Modifier(contribution),
            caption: contribution.title(),
            status: if is_overruled { Status::Beaten } else { contribution.status },
            step: self.step(),
            value: Some(contribution.value),
            before: None,
            times: contribution.stacks().into(),
            opening: None,
            faces: SiteFaces::default(),
            shown: Shown::PLAIN,
            id: self.script.id,
            parts: List::default(),
            is_used: true,
            is_group: false,
            is_override: self.script.is_override,
        }
    }
}
