//! What a definition allows, but its author probably did not mean.

use core::fmt;

use super::amount::Amount;
use super::definition::{Definition, RawEntry};
use super::error::GroupName;
use super::header::{Options, Reapply};
use super::records::{Role, Timer};
use super::spec::{Schema, Spec};
use super::tags::Tag;
use crate::name::nearest;
use crate::shown::{Short, percent};

/// Something in a [`Modifier`](crate::Modifier) that is allowed, but probably not meant. It prints as
/// a sentence for its author.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { fn damage(&self) -> i32 { base 100; modifiable; } }
/// # }
/// let rage = Modifier::new(HeroGroup::Damage(Step::AddPercent), 15.0);
/// assert!(rage.doubts().next().unwrap().to_string().contains("means 1500%"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt<'a>(Kind<'a>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind<'a> {
    BarePercentage(GroupName, Amount),
    /// The tag or target, and those that formulas pass.
    NeverPassed(GroupName, &'a str, &'static [Tag<'static>]),
    TypeMakesNoDifference(GroupName, &'a str),
    NeverPulses(u64, u64),
    PulsesIgnoreConditions,
}

pub(super) fn doubts<'a>(
    schema: &'static Schema,
    definition: Definition<'a>,
    options: Options,
) -> impl Iterator<Item = Doubt<'a>> + Clone {
    let head = definition.head();
    let can_outlast = options.reapply != Reapply::Add && options.reapply != Reapply::Replace;
    let timers = head.ticks(Timer::Period).zip(head.ticks(Timer::Duration));
    let never = timers.filter(|(period, duration)| period > duration && !can_outlast);
    let ignores = head.tests().next().is_some() && definition.pulses().next().is_some();
    let of_entries = definition.entries().flat_map(move |entry| {
        schema
            .specs
            .get(entry.slot as usize)
            .map(|spec| of_entry(schema, spec, definition, entry))
            .into_iter()
            .flatten()
    });
    let of_whole = [
        never.map(|(period, duration)| Kind::NeverPulses(period, duration)),
        ignores.then_some(Kind::PulsesIgnoreConditions),
    ];
    of_entries.chain(of_whole).flatten().map(Doubt)
}

fn of_entry<'a>(
    schema: &Schema,
    spec: &'static Spec,
    definition: Definition<'a>,
    entry: RawEntry<'a>,
) -> [Option<Kind<'a>>; 4] {
    let group = spec.full_name();
    let is_bare = |amount: &Amount| {
        spec.wants_percentage() && !amount.is_percentage() && amount.value().to_f64().abs() >= 1.0
    };
    let passed = spec.traits.tags;
    let is_passed = |name: &&str| {
        let has = |own: &Tag<'_>| own.has(name.as_bytes(), !schema.tags.is_empty());
        passed.is_none_or(|passed| passed.iter().any(has))
    };
    let never_passed = |name| Kind::NeverPassed(group, name, passed.unwrap_or_default());
    let mut targets = definition.head().texts(Role::Target);
    [
        entry.levels.iter().find(is_bare).map(|amount| Kind::BarePercentage(group, amount)),
        entry.attributes.texts(Role::Tag).find(|tag| !is_passed(tag)).map(never_passed),
        targets
            .clone()
            .next()
            .filter(|_| !targets.any(|target| is_passed(&target)))
            .map(never_passed),
        entry
            .attributes
            .text(Role::Type)
            .filter(|_| spec.neutral().is_none())
            .map(|name| Kind::TypeMakesNoDifference(group, name)),
    ]
}

impl fmt::Display for Doubt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::BarePercentage(group, amount) => {
                let (bare, meant) = (Short(amount.value()), Short(percent(amount.value())));
                write!(
                    f,
                    "{amount} for `{group}` means {meant}%; write \"{bare}%\" or \"{meant}%\""
                )
            }
            Kind::NeverPassed(group, name, passed) => {
                match nearest(name, passed.iter().filter_map(|tag| tag.name())) {
                    Some(nearest) => write!(
                        f,
                        "no formula of its block reads `{group}` with {name:?}; the nearest is {nearest:?}"
                    ),
                    None => write!(
                        f,
                        "no formula of its block reads `{group}` with tags, so what needs {name:?} never counts there"
                    ),
                }
            }
            Kind::TypeMakesNoDifference(group, name) => {
                write!(
                    f,
                    "only one amount of `{group}` counts anyway, so the type {name:?} makes no difference"
                )
            }
            Kind::NeverPulses(period, duration) => {
                write!(f, "it lasts {duration} ticks, so with a period of {period} it never pulses")
            }
            Kind::PulsesIgnoreConditions => f.write_str(
                "it pulses whether or not its conditions hold, since a store cannot see its sheet",
            ),
        }
    }
}
