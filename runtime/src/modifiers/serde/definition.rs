//! Reads one modifier.

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

use super::lists::{each, optional_list};
use super::record::{Record, Version, optional};
use crate::__private::parse_text;
use crate::formats::quirks::is_csv;
use crate::formats::scalar::{read_count, read_scalar};
use crate::modifiers::amount::Amount;
use crate::modifiers::error::ModifierError;
use crate::modifiers::group::Group;
use crate::modifiers::limits::{INLINE_AMOUNTS, INLINE_LABELS};
use crate::modifiers::list::List;
use crate::modifiers::modifier::Modifier;
use crate::modifiers::records::{Options, Reapply, Role, checked_name};
use crate::name::Name;

type Amounts = Option<List<Amount, INLINE_AMOUNTS>>;
type Names = Option<List<Name, INLINE_LABELS>>;

impl<'de, G: Group> Deserialize<'de> for Modifier<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Definition::read(deserializer)
    }
}

#[derive(Deserialize)]
#[serde(bound = "G: Group", deny_unknown_fields)]
struct Definition<G> {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default, deserialize_with = "read_scalar")]
    name: Option<Name>,
    #[serde(default, deserialize_with = "read_scalar")]
    source: Option<Name>,
    #[serde(default, deserialize_with = "optional_list")]
    targets: Names,
    #[serde(default, deserialize_with = "entries")]
    entries: Option<Modifier<G>>,
    #[serde(default, deserialize_with = "optional")]
    level: Option<u32>,
    #[serde(default, deserialize_with = "read_count")]
    duration: Option<u64>,
    #[serde(default, deserialize_with = "read_scalar")]
    again: Option<Reapply>,
    #[serde(default, deserialize_with = "optional")]
    max_stacks: Option<u16>,

    // The rest are the fields of a lone entry. `flatten` would need an allocator, and would hide
    // unknown fields.
    #[serde(default, deserialize_with = "group")]
    group: Option<G>,
    #[serde(default, deserialize_with = "optional_list")]
    amounts: Amounts,
    #[serde(default, deserialize_with = "read_scalar")]
    r#type: Option<Name>,
    #[serde(default, deserialize_with = "optional_list")]
    tags: Names,
    #[serde(default, deserialize_with = "read_scalar")]
    amount: Option<Amount>,
}

impl<G: Group> Record for Definition<G> {
    type Checked = Modifier<G>;

    const NAME: &'static str = "Modifier";
    #[rustfmt::skip]
    const FIELDS: &'static [&'static str] = &[
        "version", "name", "source", "targets", "entries", "level", "duration", "again", "max_stacks",
        "group", "amounts", "type", "tags", "amount",
    ];
    const BINARY_FIELDS: usize = 9;

    fn check<E: Error>(self) -> Result<Modifier<G>, E> {
        let Self { group, amounts, r#type, tags, amount, .. } = self;
        let lone = Entry { group, amounts, r#type, tags, amount };
        let mut modifier = match (self.entries, lone.is_empty()) {
            (Some(_), false) => {
                return Err(E::custom(
                    "a modifier has `entries`, or the fields of one entry, but not both",
                ));
            }
            (None, false) => lone.check()?,
            (Some(listed), true) if !listed.rows.is_empty() => listed,
            (_, true) => {
                return Err(E::custom("a modifier needs `entries`, or a `group` and an `amount`"));
            }
        };
        let reapply = match (self.again, self.max_stacks) {
            (None | Some(Reapply::Refresh(_)), Some(limit)) => Reapply::Refresh(limit),
            (again, None | Some(1)) => again.unwrap_or(Reapply::Add),
            _ => return Err(E::custom("`max_stacks` only goes with `again` set to \"refresh\"")),
        };
        let level = self.level.unwrap_or(Options::DEFAULT.level);
        modifier.options = Options { level, duration: self.duration, reapply };
        label(&mut modifier, Role::Name, self.name)
            .and_then(|()| label(&mut modifier, Role::Source, self.source))
            .and_then(|()| label_each(&mut modifier, Role::Target, &self.targets))
            .and_then(|()| modifier.check())
            .map_err(E::custom)?;
        Ok(modifier)
    }
}

#[derive(Deserialize)]
#[serde(bound = "G: Group", deny_unknown_fields)]
struct Entry<G> {
    #[serde(default, deserialize_with = "group")]
    group: Option<G>,
    #[serde(default, deserialize_with = "optional_list")]
    amounts: Amounts,
    #[serde(default, deserialize_with = "read_scalar")]
    r#type: Option<Name>,
    #[serde(default, deserialize_with = "optional_list")]
    tags: Names,
    #[serde(default, deserialize_with = "read_scalar")]
    amount: Option<Amount>,
}

impl<G> Entry<G> {
    fn is_empty(&self) -> bool {
        matches!(self, Self { group: None, amounts: None, r#type: None, tags: None, amount: None })
    }
}

impl<G: Group> Record for Entry<G> {
    /// A modifier of this entry alone.
    type Checked = Modifier<G>;

    const NAME: &'static str = "Entry";
    const FIELDS: &'static [&'static str] = &["group", "amounts", "type", "tags", "amount"];
    const BINARY_FIELDS: usize = 4;

    fn check<E: Error>(self) -> Result<Modifier<G>, E> {
        if self.amount.is_some() && self.amounts.is_some() {
            return Err(E::custom(
                "an entry has `amount`, or `amounts` for its levels, but not both",
            ));
        }
        let group = self.group.ok_or_else(|| E::missing_field("group"))?;
        let amounts = self.amounts.as_deref().unwrap_or(self.amount.as_slice());
        let mut modifier = Modifier::by_level(group, amounts.iter().copied());
        label(&mut modifier, Role::Type(0), self.r#type)
            .and_then(|()| label_each(&mut modifier, Role::Tag(0), &self.tags))
            .and_then(|()| modifier.check())
            .map_err(E::custom)?;
        Ok(modifier)
    }
}

fn group<'de, G: Group, D: Deserializer<'de>>(deserializer: D) -> Result<Option<G>, D::Error> {
    parse_text(deserializer).map(Some)
}

fn entries<'de, G: Group, D: Deserializer<'de>>(list: D) -> Result<Option<Modifier<G>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(bound = "G: Group", transparent)]
    struct CheckedEntry<G>(#[serde(deserialize_with = "Entry::read")] Modifier<G>);

    if is_csv::<D::Error>() {
        return Err(Error::custom(
            "a row of CSV is one entry, so it has the columns `group` and `amount`, not `entries`",
        ));
    }
    let mut modifier = Modifier::empty();
    each(|CheckedEntry(entry)| append(&mut modifier, &entry)).deserialize(list)?;
    Ok(Some(modifier))
}

fn append<G: Group>(modifier: &mut Modifier<G>, entry: &Modifier<G>) -> Result<(), ModifierError> {
    let position = modifier.next_entry();
    entry.rows.iter().try_for_each(|row| modifier.push_row(position, *row))?;
    entry.labels.iter().try_for_each(|label| {
        let is_type = matches!(label.role, Role::Type(_));
        let role = if is_type { Role::Type(position) } else { Role::Tag(position) };
        modifier.push_label(role, label.name)
    })
}

/// Binary formats write an empty name where there is none.
fn label<G: Group>(
    modifier: &mut Modifier<G>,
    role: Role,
    name: Option<Name>,
) -> Result<(), ModifierError> {
    name.filter(|name| *name != Name::EMPTY).map_or(Ok(()), |name| modifier.push_label(role, name))
}

fn label_each<G: Group>(
    modifier: &mut Modifier<G>,
    role: Role,
    names: &Names,
) -> Result<(), ModifierError> {
    let mut names = names.as_deref().unwrap_or_default().iter();
    names.try_for_each(|name| modifier.push_label(role, checked_name(name)?))
}
