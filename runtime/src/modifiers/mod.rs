//! Items, buffs and upgrades as data.
//!
//! A store keeps its amounts sorted by group and size, and folds a group again whenever one of its
//! amounts changes. So a total depends only on what is there, and reading it is one load.

pub(crate) mod amount;
mod bonus_types;
pub(crate) mod contribution;
pub(crate) mod entry;
pub(crate) mod error;
#[doc(hidden)]
pub(crate) mod fold;
pub(crate) mod group;
pub(crate) mod handle;
pub(crate) mod held;
mod limits;
mod list;
pub(crate) mod modifier;
mod product;
mod query;
mod records;
#[cfg(feature = "serde")]
mod serde;
#[doc(hidden)]
pub(crate) mod spec;
pub(crate) mod store;
pub(crate) mod tags;
#[doc(hidden)]
pub(crate) mod view;
