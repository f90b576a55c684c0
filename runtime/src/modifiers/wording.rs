//! A modifier in English, for a player. A game that translates reads the same parts for itself.

use core::fmt::{self, Display, Formatter};

use super::amount::Amount;
use super::condition::{Comparison, Test, clauses};
use super::definition::{Attributes, Definition};
use super::readable::{ASKER, Readable, ReadableKind};
use super::records::{Role, Timer};
use super::scaling::Scale;
use super::spec::{Fold, Schema, Spec};
use crate::shown::{Short, Shown, words};
use crate::step::Step;
use crate::value::Value;

#[derive(Clone, Copy)]
pub(super) struct Wording(pub &'static Schema);

impl Readable {
    pub(super) fn label(&self) -> impl Display {
        fmt::from_fn(|f| match self.name.strip_prefix(ASKER) {
            Some(name) => write!(f, "own {}", self.shown.label(name)),
            None => self.shown.label(self.name).fmt(f),
        })
    }

    fn number(&self, amount: Amount) -> impl Display {
        Shown {
            is_percent: self.shown.is_percent || amount.is_percentage(),
            places: None,
            ..self.shown
        }
        .value(amount.value())
    }
}

impl Spec {
    /// Returns how an amount of this group is shown. It keeps all its places, since it is not a result.
    pub(super) fn shown(&self, amount: Amount) -> Shown {
        let is_factor = matches!(self.fold, Fold::Product);
        let is_percent = self.wants_percentage()
            || amount.is_percentage()
            || self.traits.shown.is_percent && !is_factor;
        Shown { is_percent, places: None, ..self.traits.shown }
    }
}

fn signed(value: Value, shown: Shown, is_taken_off: bool) -> impl Display {
    fmt::from_fn(move |f| match (value.to_f64() < 0.0, is_taken_off) {
        (false, false) => write!(f, "+{}", shown.value(value)),
        (false, true) => write!(f, "-{}", shown.value(value)),
        (true, false) => shown.value(value).fmt(f),
        (true, true) => write!(f, "+{}", shown.value(value.negated())),
    })
}

impl Wording {
    pub fn modifier(
        self,
        definition: Definition<'_>,
        level: u32,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let (head, between) = (definition.head(), if f.alternate() { "\n" } else { "; " });
        let mut separator = "";
        for entry in definition.parts() {
            let Some(amount) = entry.levels.at(level) else { continue };
            f.write_str(core::mem::replace(&mut separator, between))?;
            match (entry.attributes.text(Role::Pulse), head.ticks(Timer::Period)) {
                (Some(name), Some(1)) => {
                    write!(f, "{} {} every tick", Short(amount.value()), words(name))?
                }
                (Some(name), period) => {
                    let shown = Shown { is_percent: amount.is_percentage(), ..Shown::PLAIN };
                    write!(
                        f,
                        "{} {} every {} ticks",
                        shown.value(amount.value()),
                        words(name),
                        period.unwrap_or(0)
                    )?;
                }
                (None, _) => {
                    self.entry(entry.slot as usize, amount, entry.attributes, Some(head), f)?
                }
            }
        }
        Ok(())
    }

    /// With `head`, the targets and conditions of the entry's modifier are part of it.
    pub fn entry(
        self,
        slot: usize,
        amount: Amount,
        own: Attributes<'_>,
        head: Option<Attributes<'_>>,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let Some(spec) = self.0.specs.get(slot) else { return Ok(()) };
        let (value, shown, scale) = (amount.value(), spec.shown(amount), own.scale());
        let name = fmt::from_fn(|f| {
            f.write_str(if spec.step == Some(Step::PostFlat) { "final " } else { "" })?;
            own.texts(Role::Tag).try_for_each(|tag| write!(f, "{} ", words(tag)))?;
            shown.label(spec.name).fmt(f)
        });
        let is_share = |scale: &Scale| {
            scale.each.is_none() && amount.is_percentage() && !spec.wants_percentage()
        };
        let number = fmt::from_fn(|f| match scale.filter(is_share) {
            Some(scale) => {
                write!(f, "{} of {}", shown.value(value), self.0.value_at(scale.position).label())
            }
            None => shown.value(value).fmt(f),
        });
        match (spec.fold, scale.filter(is_share)) {
            (Fold::Product, _) => write!(f, "×{number} {name}")?,
            (Fold::Override, _) => write!(f, "{name} is {number}")?,
            (Fold::Max, _) => write!(f, "{name} is at least {number}")?,
            (Fold::Min, _) => write!(f, "{name} is at most {number}")?,
            (_, Some(_)) => write!(f, "{number} as {name}")?,
            (_, None) => {
                write!(f, "{} {name}", signed(value, shown, spec.step == Some(Step::SubPercent)))?
            }
        }
        scale.map_or(Ok(()), |scale| self.scaling(scale, is_share(&scale), f))?;
        own.text(Role::Type).map_or(Ok(()), |bonus_type| write!(f, " ({bonus_type})"))?;
        let mut targets = head.into_iter().flat_map(|head| head.texts(Role::Target)).enumerate();
        targets.try_for_each(|(index, target)| {
            write!(f, "{}{}", if index == 0 { " for " } else { " or " }, words(target))
        })?;
        let tests = head.into_iter().flat_map(Attributes::tests).chain(own.tests());
        self.conditions(tests, " while ", f)
    }

    fn scaling(self, scale: Scale, is_share: bool, f: &mut Formatter<'_>) -> fmt::Result {
        let value = self.0.value_at(scale.position);
        match scale.each.filter(|each| each.value() != 1 || value.shown.is_percent) {
            _ if is_share => {}
            Some(each) => write!(f, " per {} {}", value.number(each), value.label())?,
            None => write!(f, " per {}", value.label())?,
        }
        match (scale.up_to, scale.each) {
            (Some(limit), Some(_)) if limit.value() == 1 => f.write_str(", at most once")?,
            (Some(limit), Some(_)) => write!(f, ", up to {} times", limit.value())?,
            (Some(limit), None) => write!(f, ", up to {} {}", value.number(limit), value.label())?,
            (None, _) => {}
        }
        f.write_str(if scale.compounds { ", compounding" } else { "" })
    }

    pub fn conditions(
        self,
        tests: impl Iterator<Item = Test> + Clone,
        opening: &str,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let has_several = clauses(tests.clone()).nth(1).is_some();
        for (position, alternatives) in clauses(tests).enumerate() {
            f.write_str(if position == 0 { opening } else { " and " })?;
            let needs_either = has_several && alternatives.clone().nth(1).is_some();
            for (index, test) in alternatives.enumerate() {
                f.write_str(if index > 0 {
                    " or "
                } else if needs_either {
                    "either "
                } else {
                    ""
                })?;
                self.test(test, f)?;
            }
        }
        Ok(())
    }

    fn test(self, test: Test, f: &mut Formatter<'_>) -> fmt::Result {
        let value = self.0.value_at(test.position);
        let verb = match test.comparison {
            Comparison::Holds => return value.label().fmt(f),
            Comparison::Fails => return write!(f, "not {}", value.label()),
            Comparison::AtLeast => "is at least",
            Comparison::AtMost => "is at most",
            Comparison::Is => "is",
            Comparison::IsNot => "is not",
            Comparison::Above => "is above",
            Comparison::Below => "is below",
        };
        match value.kind {
            ReadableKind::Key(_) => {
                write!(
                    f,
                    "{} {verb} {}",
                    value.label(),
                    value.shown.value(value.shown_as(test.bound.value()))
                )
            }
            _ => write!(f, "{} {verb} {}", value.label(), value.number(test.bound)),
        }
    }
}
