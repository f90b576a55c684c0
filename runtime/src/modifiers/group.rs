use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use super::error::{ErrorKind, ModifierError};
use super::fold::Total;
use super::spec::Spec;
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
    /// An array with one total for each slot.
    type Totals: Totals<Self::Number>;
    const SPECS: &'static [Spec];

    fn slot(&self) -> usize;
}

pub trait Totals<T>: Clone + AsRef<[Total<T>]> + AsMut<[Total<T>]> {
    fn from_fn(total: impl FnMut(usize) -> Total<T>) -> Self;
}

impl<T: Clone, const N: usize> Totals<T> for [Total<T>; N] {
    fn from_fn(total: impl FnMut(usize) -> Total<T>) -> Self {
        core::array::from_fn(total)
    }
}

/// Finds a group by its name or an alias, ignoring case and underscores where just one fits.
pub fn parse_group<G: Group>(text: &str) -> Result<G, ModifierError> {
    let steps = Step::ALL.iter().map(|step| (step.name(), *step));
    let is_first = |spec: &&Spec| matches!(spec.step, None | Some(Step::Flat));
    let names = G::SPECS.iter().filter(is_first).flat_map(|spec| {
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
    let is_match =
        |(_, spec): &(&G, &Spec)| Some(spec.name) == named && spec.step.map(Some) == known_step;
    G::ALL.iter().zip(G::SPECS).find(is_match).map(|(group, _)| *group).ok_or_else(|| {
        let name =
            named.or_else(|| nearest(name, G::SPECS.iter().filter(is_first).map(|spec| spec.name)));
        let step = nearest(step.unwrap_or("flat"), steps.map(|(name, _)| name));
        let is_near = |spec: &&Spec| {
            Some(spec.name) == name && spec.step.is_none_or(|own| Some(own.name()) == step)
        };
        let near = G::SPECS.iter().find(is_near).map(Spec::full_name);
        ModifierError(ErrorKind::UnknownGroup(Name::abridged(text), near))
    })
}

#[doc(hidden)]
pub fn write_group<G: Groups>(group: &G, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
    G::SPECS.get(group.slot()).map_or(Ok(()), |spec| Display::fmt(&spec.full_name(), f))
}
