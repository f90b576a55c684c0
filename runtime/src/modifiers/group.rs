use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use super::error::{ErrorKind, ModifierError};
use super::fold::Cached;
use super::list::Backing;
use super::rows::Slot;
use super::spec::{Schema, Spec};
use crate::name::{Name, find, loose, nearest};
use crate::number::Number;
use crate::step::Step;

/// The groups of a sheet, such as `HeroGroup`. [`stat!`](crate::stat) generates the enum.
///
/// As text, a group is its name, and a step of a `modifiable` stat is written like `damage.flat`.
///
/// ```
/// use statblock::{Group, Modifiers};
///
/// statblock::stat! {
///     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
///     impl Hero { group armor: i32 = sum; }
/// }
///
/// assert_eq!(HeroGroup::ALL, [HeroGroup::Armor]);
/// assert_eq!("armor".parse(), Ok(HeroGroup::Armor));
/// ```
pub trait Group:
    Copy + Eq + Hash + Debug + Display + FromStr<Err = ModifierError> + Send + Sync + Groups
{
    /// Every group, in the order declared.
    const ALL: &'static [Self];
}

/// The layout of a sheet's groups. Each group has a *slot*: its position in [`Group::ALL`].
#[doc(hidden)]
pub trait Groups: 'static {
    type Number: Number;
    /// The ids of the sheet's fields and stats.
    type Id: Copy + Eq + Display + 'static;
    type Totals: Array<Cached<Self::Number>>;
    type Slots: Array<Slot> + Send + Sync;
    type Arena<const N: usize>: Backing<Item = u8>;
    const SCHEMA: &'static Schema;
    /// The id of each value that the sheet lists as `readable`.
    const READABLE: &'static [Self::Id] = &[];

    fn slot(&self) -> usize;
}

/// An array with one item for each slot.
pub trait Array<T>: Clone + AsRef<[T]> + AsMut<[T]> {
    fn from_fn(item: impl FnMut(usize) -> T) -> Self;
}

impl<T: Clone, const N: usize> Array<T> for [T; N] {
    fn from_fn(item: impl FnMut(usize) -> T) -> Self {
        core::array::from_fn(item)
    }
}

impl Schema {
    /// Finds a group by its name or an alias, ignoring case and underscores where just one fits.
    pub(super) fn slot_of(&self, text: &str) -> Result<usize, ModifierError> {
        let steps = Step::ALL.iter().map(|step| (step.name(), *step));
        let is_first = |spec: &&Spec| matches!(spec.step, None | Some(Step::Flat));
        let names = self.specs.iter().filter(is_first).flat_map(|spec| {
            [&spec.name].into_iter().chain(spec.aliases).map(move |name| (*name, spec.name))
        });
        // A key follows a dot too, as in `resist.fire.flat`.
        let is_name = |name: &str| find(name.trim(), names.clone()).is_some();
        let is_keyed = |name: &str| {
            let mut keyed = names.clone().filter_map(|(own, _)| own.split_once('.'));
            keyed.any(|(group, _)| loose(group).eq(loose(name.trim())))
        };
        let split = text.rsplit_once('.').filter(|(name, _)| !is_name(text) && !is_keyed(name));
        let (name, step) = split.map_or((text, None), |(name, step)| (name, Some(step)));
        let named = find(name.trim(), names);
        let known_step = step.map(|step| find(step.trim(), steps.clone()));
        let is_match = |spec: &Spec| Some(spec.name) == named && spec.step.map(Some) == known_step;
        self.specs.iter().position(is_match).ok_or_else(|| {
            let name = named.or_else(|| {
                nearest(name, self.specs.iter().filter(is_first).map(|spec| spec.name))
            });
            let step = nearest(step.unwrap_or("flat"), steps.map(|(name, _)| name));
            let is_near = |spec: &&Spec| {
                Some(spec.name) == name && spec.step.is_none_or(|own| Some(own.name()) == step)
            };
            let near = self.specs.iter().find(is_near).map(Spec::full_name);
            ModifierError(ErrorKind::UnknownGroup(Name::abridged(text), near))
        })
    }
}

#[doc(hidden)]
pub fn parse_group<G: Group>(text: &str) -> Result<G, ModifierError> {
    let unknown = || ModifierError(ErrorKind::UnknownGroup(Name::abridged(text), None));
    G::ALL.get(G::SCHEMA.slot_of(text)?).copied().ok_or_else(unknown)
}

#[doc(hidden)]
pub fn write_group<G: Groups>(group: &G, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
    G::SCHEMA.specs.get(group.slot()).map_or(Ok(()), |spec| Display::fmt(&spec.full_name(), f))
}
