use core::borrow::Borrow;

use crate::{BatchError, FieldError, Group, Keep, Modifier, ModifierError};

/// A struct of stored values declared in [`stat!`](crate::stat), which implements this trait.
///
/// A stat may share a name with one of these methods. Call the method as `Sheet::check(&hero)`
/// then.
pub trait Sheet: Sized + crate::__private::Generated {
    /// The value of every stat that is not private and takes only `&self`: `HeroDerived`.
    type Derived: Copy + Default + PartialEq + core::fmt::Debug;

    /// A slice for each stored value: `HeroColumns`.
    type Columns<'a>: Copy + Default;

    /// A mutable slice for each field of [`Self::Derived`]: `HeroDerivedColumns`.
    type DerivedColumns<'a>: Default;

    /// The groups that its modifiers add to: `HeroGroup`, if it has a store.
    type Group: Group;

    /// Works out all the stats together, each of them once.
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
    /// A pool that `change` writes to is left as it was written.
    fn keeping<R>(&mut self, keep: Keep, change: impl FnOnce(&mut Self) -> R) -> R;

    /// A copy with one more modifier, for comparing an item before it is equipped.
    ///
    /// # Errors
    ///
    /// Fails where [`Modifiers::add`](crate::Modifiers::add) would.
    fn trying(&self, modifier: impl Borrow<Modifier<Self::Group>>) -> Result<Self, ModifierError>
    where
        Self: Clone,
    {
        let mut copy: Self = self.clone();
        copy.__add(modifier.borrow())?;
        Ok(copy)
    }

    #[doc(hidden)]
    fn __add(&mut self, _modifier: &Modifier<Self::Group>) -> Result<(), ModifierError> {
        Ok(())
    }

    /// Writes [`derived`](Self::derived) of each sheet to the same position in `out`.
    ///
    /// # Errors
    ///
    /// Fails, and writes nothing, if the slices differ in length.
    fn derive_batch(sheets: &[Self], out: &mut [Self::Derived]) -> Result<(), BatchError>;

    /// Works out stats for entities that are stored in columns, which is the fastest way.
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
