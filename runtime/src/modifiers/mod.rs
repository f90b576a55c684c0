//! Items, buffs and upgrades as data.
//!
//! A store keeps its amounts sorted by group and size, and folds a group again whenever one of its
//! amounts changes. So a total depends only on what is there, and reading it is one load.

pub(crate) mod account;
pub(crate) mod amount;
mod bonus_types;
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
mod parts;
mod product;
#[doc(hidden)]
pub(crate) mod read;
mod reading;
#[cfg(feature = "serde")]
mod serde;
#[doc(hidden)]
pub(crate) mod spec;
pub(crate) mod store;
pub(crate) mod tags;

pub(crate) use account::{Account, Source, accounts};
