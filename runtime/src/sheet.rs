use core::borrow::Borrow;

use crate::errors::{BatchError, FieldError};
use crate::explain::explanation::Explanation;
use crate::explain::open::{Kept, Show};
use crate::explain::record::Recording;
use crate::fingerprint::Fingerprint;
use crate::modifiers::any_store::AnyStore;
use crate::modifiers::error::ModifierError;
use crate::modifiers::group::Group;
use crate::modifiers::modifier::Modifier;
use crate::pools::Keep;
use crate::reflect::RuleInfo;
use crate::reflect::SheetInfo;
use crate::sealed::Generated;
use crate::stat::{Stat, StatError};
use crate::value::Value;

/// A struct of stored values declared in [`stat!`](crate::stat), which implements this trait.
///
/// A stat may share a name with one of these methods. Call the method as `Sheet::check(&hero)`
/// then.
///
/// ```
/// use statblock::Sheet;
///
/// statblock::stat! {
///     pub struct Hero { pub level: i32 in 1..=60 = 1 }
///     impl Hero { pub fn health(&self) -> i32 = level * 15; }
/// }
///
/// let mut hero = Hero { level: 99 };
/// hero.normalize();
/// assert_eq!((hero.level, hero.derived().health), (60, 900));
/// ```
pub trait Sheet: Sized + Generated {
    /// The value of every stat that is not private and takes only `&self`: `HeroDerived`.
    type Derived: Copy + Default + PartialEq + core::fmt::Debug;

    /// A slice for each stored value: `HeroColumns`.
    type Columns<'a>: Copy + Default;

    /// A mutable slice for each field of [`Self::Derived`]: `HeroDerivedColumns`.
    type DerivedColumns<'a>: Default;

    /// The groups that the sheet's modifiers add to: `HeroGroup`, if it has a store.
    type Group: Group;

    /// The ids of the sheet's fields, and of the stats of [`Self::Derived`]: `HeroStat`.
    type Stat: Stat;

    /// A type with a method to explain each stat: `HeroExplainer`.
    type Explainer<'a>: Copy
    where
        Self: 'a;

    /// The sheet's fields, groups and stats, as data.
    const INFO: SheetInfo;

    /// Returns a fingerprint of the rules, tables and current tunables of the sheet's block, and of
    /// the blocks that it imports.
    #[must_use]
    fn fingerprint() -> Fingerprint;

    /// Returns a field as it is stored, or a stat. An index is clamped to the ends of its array.
    #[must_use]
    fn get(&self, stat: Self::Stat) -> Value;

    /// Stores a value in a field, without clamping it to the field's range.
    ///
    /// # Errors
    ///
    /// Fails for a derived stat, and for a value of another kind or outside the field's type.
    fn set(&mut self, stat: Self::Stat, value: impl Into<Value>) -> Result<(), StatError>;

    /// Explains the value that [`get`](Self::get) gives.
    fn explain(&self, stat: Self::Stat) -> Explanation<'_, impl Recording + Copy>;

    /// Explains any stat, with its parameters: `hero.explaining().melee(3)`.
    #[must_use]
    fn explaining(&self) -> Self::Explainer<'_>;

    /// Computes all the stats together, each of them once.
    #[must_use]
    fn derived(&self) -> Self::Derived;

    /// Checks the stored values, for example after loading a save.
    ///
    /// # Errors
    ///
    /// Names the first field that is outside its range or not finite.
    fn check(&self) -> Result<(), FieldError>;

    /// Moves each stored value that is outside its range to the bound that rules read in its place.
    fn normalize(&mut self);

    /// Makes a change, and then moves each pool to suit its new maximum.
    ///
    /// A pool that `change` gives another value keeps that one.
    fn keeping<R>(&mut self, keep: Keep, change: impl FnOnce(&mut Self) -> R) -> R {
        self.keeping_each(|_| keep, change)
    }

    /// Works like [`keeping`](Self::keeping), with a choice for each pool.
    fn keeping_each<R>(
        &mut self,
        keep: impl Fn(Self::Stat) -> Keep,
        change: impl FnOnce(&mut Self) -> R,
    ) -> R;

    /// Returns a copy with one more modifier, for comparing an item before it is equipped.
    ///
    /// # Errors
    ///
    /// Fails where [`Modifiers::add`](crate::Modifiers::add) would.
    fn trying(&self, modifier: impl Borrow<Modifier<Self::Group>>) -> Result<Self, ModifierError>
    where
        Self: Clone,
    {
        let mut copy = self.clone();
        copy.__store().map(|store| store.add(modifier.borrow())).transpose()?;
        Ok(copy)
    }

    #[doc(hidden)]
    fn __store(&mut self) -> Option<&mut dyn AnyStore<Self::Group>> {
        None
    }

    #[doc(hidden)]
    fn __kept(&self) -> Kept<'_>;

    /// Explains the stat at this position, if it takes only `&self`.
    #[doc(hidden)]
    fn __open(&self, _stat: usize, _show: Show<'_>) {}

    /// Writes [`derived`](Self::derived) of each sheet to the same position in `out`.
    ///
    /// # Errors
    ///
    /// Fails, and writes nothing, if the slices differ in length.
    fn derive_batch(sheets: &[Self], out: &mut [Self::Derived]) -> Result<(), BatchError>;

    /// Computes stats for entities that are stored in columns, which is the fastest way.
    ///
    /// An empty output column is skipped. An input column may be empty if no stat reads it.
    ///
    /// # Errors
    ///
    /// Fails, and writes nothing, if the other columns differ in length.
    fn derive_columns(
        columns: Self::Columns<'_>,
        out: Self::DerivedColumns<'_>,
    ) -> Result<(), BatchError>;
}

/// The full totals of a sheet's groups. [`stat!`](crate::stat) implements it for each sheet that has a
/// store.
///
/// ```
/// use statblock::{Totals, prelude::*};
///
/// stat! {
///     pub struct Hero { pub level: i32 = 7, pub modifiers: Modifiers<HeroGroup, 4> }
///     impl Hero { readable level; group armor: i32 = sum; }
/// }
///
/// let mut hero = Hero::default();
/// hero.modifiers.add(Modifier::new(HeroGroup::Armor, 2).times(HeroStat::Level))?;
/// assert_eq!(hero.modifiers.total(HeroGroup::Armor), 0);
/// assert_eq!(hero.total_of(HeroGroup::Armor), 14);
/// # Ok::<(), statblock::ModifierError>(())
/// ```
pub trait Totals: Sheet {
    /// Works like [`Modifiers::total`](crate::Modifiers::total), and also counts the entries that read
    /// this sheet. Those that need another sheet are still left out.
    #[must_use]
    fn total_of(&self, group: Self::Group) -> Value;
}

#[doc(hidden)]
pub const fn stat_info<S: Sheet>(position: usize) -> RuleInfo {
    RuleInfo(if position < S::INFO.stats.len() { S::INFO.stats[position] } else { "" })
}
