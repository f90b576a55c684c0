//! Spells a definition of the model in two ways: with the builders, and as JSON.

use std::fmt::Debug;
use std::str::FromStr;

use serde_json::{Value as Json, json};
use statblock::{Amount, Asker, Condition, Group, Modifier, Subject};

use crate::model::{Again, Conditions, Form, Item, Name, Number, Test};

statblock::stat! {
    pub enum Class { Mage, Rogue, Knight }
}

pub const CLASSES: [(Name, Class); 3] =
    [("Mage", Class::Mage), ("Rogue", Class::Rogue), ("Knight", Class::Knight)];

pub trait Vocabulary: Group + FromStr<Err: Debug> {
    type Stat: Subject<Self>;

    fn stat(name: &str) -> Self::Stat;
}

/// A value of the asker has another type than one of the sheet.
macro_rules! with_subject {
    ($name:expr, |$subject:ident| $body:expr) => {
        match $name.strip_prefix("asker.").map(Asker) {
            Some($subject) => $body,
            None => {
                let $subject = G::stat($name);
                $body
            }
        }
    };
}

impl Number {
    fn text(self) -> String {
        match self.1 {
            Form::Percent => format!("{}%", self.0 as f64 / 10.0),
            Form::Integer => (self.0 / 1000).to_string(),
            _ => format!("{:?}", self.0 as f64 / 1000.0),
        }
    }

    fn amount(self) -> Amount {
        match self.1 {
            Form::Integer => (self.0 / 1000).into(),
            Form::Float => (self.0 as f64 / 1000.0).into(),
            _ => self.text().as_str().into(),
        }
    }

    fn json(self) -> Json {
        match self.1 {
            Form::Integer | Form::Float => self.text().parse().unwrap(),
            _ => self.text().into(),
        }
    }
}

fn text(&(name, test): &(Name, Test)) -> String {
    match test {
        Test::Is(wanted) => format!("{}{name}", if wanted { "" } else { "!" }),
        Test::Compare(symbol, bound) => format!("{name} {symbol} {}", bound.text()),
        Test::Variant(symbol, variant) => format!("{name} {symbol} {variant}"),
    }
}

fn class(name: Name) -> Class {
    CLASSES.iter().find(|class| class.0 == name).unwrap().1
}

fn condition<G: Vocabulary>(&(name, test): &(Name, Test)) -> Condition<G> {
    with_subject!(name, |subject| match test {
        Test::Is(true) => Condition::holds(subject),
        Test::Is(false) => Condition::fails(subject),
        Test::Compare(">=", bound) => Condition::at_least(subject, bound.amount()),
        Test::Compare("<=", bound) => Condition::at_most(subject, bound.amount()),
        Test::Compare(..) => text(&(name, test)).parse().unwrap(),
        Test::Variant("==", variant) => Condition::is(subject, class(variant)),
        Test::Variant(_, variant) => Condition::is_not(subject, class(variant)),
    })
}

fn when<G: Vocabulary>(built: Modifier<G>, any: &[(Name, Test)]) -> Modifier<G> {
    with_subject!(any[0].0, |subject| match *any {
        [(_, Test::Is(true))] => built.when(subject),
        [(_, Test::Is(false))] => built.unless(subject),
        [(_, Test::Compare(">=", bound))] => built.when_at_least(subject, bound.amount()),
        [(_, Test::Compare("<=", bound))] => built.when_at_most(subject, bound.amount()),
        [(_, Test::Variant("==", variant))] => built.when_is(subject, class(variant)),
        _ => built.when_any(any.iter().map(condition)),
    })
}

pub fn build<G: Vocabulary>(item: &Item) -> Modifier<G> {
    let mut built = Modifier::empty();
    for entry in &item.entries {
        built = built.and_by_level(
            entry.group.parse().unwrap(),
            entry.levels.iter().map(|level| level.amount()),
        );
        built = entry.bonus_type.iter().fold(built, Modifier::with_type);
        built = entry.tags.iter().fold(built, Modifier::with_tag);
        if let Some(scale) = entry.scale {
            built = with_subject!(scale.value, |subject| match scale.each {
                Some(each) => built.per(subject, each.amount()),
                None => built.times(subject),
            });
            built = scale.up_to.map(Number::amount).into_iter().fold(built, Modifier::up_to);
            built = if scale.compounds { built.compounding() } else { built };
        }
        built = entry.when.iter().fold(built, |built, any| match &any[..] {
            [test] => built.entry_when(condition(test)),
            _ => built.entry_when_any(any.iter().map(condition)),
        });
    }
    for (name, levels) in &item.pulses {
        built = built.with_pulse_by_level(name, levels.iter().map(|level| level.amount()));
    }
    built = item.when.iter().fold(built, |built, any| when(built, any));
    built = item.targets.iter().fold(built, Modifier::with_target);
    built = item.name.iter().fold(built, Modifier::with_name);
    built = item.source.iter().fold(built, Modifier::with_source);
    built = item.title.iter().fold(built, Modifier::with_title);
    built = item.duration.into_iter().fold(built, Modifier::with_duration);
    built = item.period.into_iter().fold(built, Modifier::with_period).with_level(item.level);
    match item.again {
        Again::Add => built,
        Again::Refresh => built.refreshing(),
        Again::Stack(limit) => built.stacking(limit),
        Again::Replace => built.replacing(),
        Again::Best => built.keeping_best(),
        Again::Extend(limit) => built.extending(limit),
    }
}

/// Leaves out the fields that an author would.
fn trimmed(mut record: Json) -> Json {
    record.as_object_mut().unwrap().retain(|_, field| !field.is_null() && *field != json!([]));
    record
}

pub fn json(item: &Item) -> String {
    let when = |all: &Conditions| -> Vec<_> {
        all.iter().map(|any| any.iter().map(text).collect::<Vec<_>>().join(" || ")).collect()
    };
    let amounts =
        |levels: &[Number]| -> Vec<_> { levels.iter().map(|level| level.json()).collect() };
    let entries = item.entries.iter().map(|entry| {
        let mut record = json!({
            "group": entry.group, "type": entry.bonus_type,
            "tags": entry.tags, "when": when(&entry.when),
        });
        match entry.levels[..] {
            [only] => record["amount"] = only.json(),
            _ => record["amounts"] = amounts(&entry.levels).into(),
        }
        if let Some(scale) = entry.scale {
            let up_to = json!(scale.up_to.map(Number::json));
            match scale.each {
                Some(each) => {
                    record["per"] = trimmed(json!({
                        "stat": scale.value, "each": each.json(),
                        "up_to": up_to, "compound": scale.compounds.then_some(true),
                    }));
                }
                None => (record["times"], record["up_to"]) = (scale.value.into(), up_to),
            }
        }
        trimmed(record)
    });
    let pulses = item
        .pulses
        .iter()
        .map(|(name, levels)| json!({ "pulse": name, "amounts": amounts(levels) }));
    let mut record = json!({
        "name": item.name, "source": item.source, "title": item.title, "targets": item.targets,
        "entries": entries.chain(pulses).collect::<Vec<_>>(), "when": when(&item.when),
        "level": item.level, "duration": item.duration, "period": item.period,
    });
    match item.again {
        Again::Add => {}
        Again::Stack(limit) => record["max_stacks"] = limit.into(),
        Again::Extend(limit) => {
            (record["again"], record["max_duration"]) = ("extend".into(), limit.into())
        }
        again => record["again"] = format!("{again:?}").to_lowercase().into(),
    }
    trimmed(record).to_string()
}
