use crate::{BatchError, FieldError};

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
