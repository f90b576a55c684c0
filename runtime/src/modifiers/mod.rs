//! Items, buffs and upgrades as data.
//!
//! A store keeps its amounts sorted by group and size, and folds a group again whenever one of its
//! amounts changes. So a total depends only on what is there, and reading it is one load. Amounts
//! that read the sheet are left out of that total, and are worked out on each read.

pub(crate) mod amount;
pub(crate) mod any_store;
mod bonus_types;
pub(crate) mod condition;
mod contents;
pub(crate) mod contribution;
mod definition;
pub(crate) mod doubt;
mod draft;
pub(crate) mod entry;
pub(crate) mod error;
pub(crate) mod event;
#[doc(hidden)]
pub(crate) mod fold;
pub(crate) mod group;
pub(crate) mod handle;
mod header;
pub(crate) mod held;
mod index;
pub(crate) mod limits;
pub(crate) mod list;
pub(crate) mod modifier;
mod owners;
mod product;
mod query;
#[doc(hidden)]
pub(crate) mod readable;
mod records;
pub(crate) mod rows;
pub(crate) mod scaling;
#[cfg(feature = "serde")]
pub(crate) mod serde;
#[cfg(feature = "alloc")]
mod shared;
mod shortcuts;
#[doc(hidden)]
pub(crate) mod spec;
pub(crate) mod store;
pub(crate) mod tags;
mod term;
#[doc(hidden)]
pub(crate) mod view;
mod wording;
