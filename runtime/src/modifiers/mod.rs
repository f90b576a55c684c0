//! Items, buffs and upgrades as data.
//!
//! A store keeps its amounts sorted by group and size, and folds a group again whenever one of its
//! amounts changes. So a total depends only on what is there, and reading it is one load.

mod account;
mod amount;
mod bonus_types;
mod entry;
mod error;
#[doc(hidden)]
mod fold;
mod group;
mod handle;
mod held;
mod list;
mod modifier;
mod parts;
mod product;
#[doc(hidden)]
mod read;
mod reading;
#[cfg(feature = "serde")]
mod serde;
#[doc(hidden)]
mod spec;
mod store;
mod tags;

pub(crate) use account::{Account, Source, accounts};
pub use amount::Amount;
pub use entry::Entry;
pub use error::ModifierError;
pub use group::Group;
pub use handle::Handle;
pub use held::Held;
pub use modifier::Modifier;
pub use store::Modifiers;
pub use tags::Tags;

/// What generated code needs.
pub(crate) mod support {
    pub use super::fold::Kept;
    pub use super::group::{Groups, NoGroup, parse_group, write_group};
    pub use super::read::{Share, joined, number_share, share};
    pub use super::spec::{Fold, Spec, Unit, Weight};
    pub use super::store::AnyStore;
    pub use super::tags::Tag;
}

/// What a [`Modifier`] holds without allocating.
const INLINE_AMOUNTS: usize = 16;
const INLINE_LABELS: usize = 8;
/// A store's room for labels, for each amount that it has room for.
const LABELS_FOR_EACH: usize = 4;
