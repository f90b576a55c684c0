//! The items that generated code calls. None of it is public API: it changes with the macro crate,
//! whose version is pinned to this one's.

mod as_text;
mod batch;
mod check;
mod clamp;
#[cfg(feature = "tuning")]
mod constructor;
mod dispatch;
mod divide;
#[cfg(feature = "__dynamic")]
mod dynamic;
mod key_traits;
mod labels;
#[cfg(feature = "__loaded")]
pub mod lent;
mod lookup;
mod no_group;
mod queries;
mod values;
mod variants;
mod worksheet;

pub use batch::*;
pub use check::*;
pub use clamp::{
    clamp_i8, clamp_i16, clamp_i32, clamp_i64, clamp_u8, clamp_u16, clamp_u32, clamp_u64,
};
pub use dispatch::*;
pub use divide::*;
#[cfg(feature = "__dynamic")]
pub use dynamic::*;
pub use labels::*;
pub use lookup::*;
pub use no_group::NoGroup;
pub use queries::*;
pub use statblock_macros::compile;
pub use values::*;
pub use variants::*;
pub use worksheet::*;
#[cfg(feature = "serde")]
pub use {crate::formats::adapters::*, crate::formats::per::load_per, serde};

pub use crate::breakpoints::Applies;
pub use crate::dice::{
    face::{RECORDED_FACES, Recorder},
    roll::Roll,
    roller::State,
    value::{FromDice, dice, dice_mean},
};
pub use crate::errors::Item;
pub use crate::explain::{
    explanation::explanation,
    open::{Arguments as KeptArguments, KeepField, KeepSheet, Kept, Shareable, Show},
    record::{Recorded, Recording},
};
pub use crate::fingerprint::{column_fingerprint, fingerprint, named_fingerprint};
pub use crate::key::{ByKey, KeyTable, Keys, Texts, Variants, method_info};
pub use crate::math::{float::*, number::*, quotient::*, roots::*, wide::Wide};
pub use crate::modifiers::fold::{Cached, Total};
pub use crate::modifiers::group::{Groups, parse_group, write_group};
pub use crate::modifiers::limits::{Arena, WideArena};
pub use crate::modifiers::readable::{Readable, ReadableKind};
pub use crate::modifiers::rows::Slot as GroupSlot;
pub use crate::modifiers::spec::{Fold, Schema, Spec, Traits, Unit, Weight};
pub use crate::modifiers::view::{
    GroupView, combined_total, number_view, reads_of, scaled_total, view,
};
pub use crate::modifiers::{
    any_store::AnyStore,
    tags::{Tag, key_tag},
};
pub use crate::per::Fills;
pub use crate::pools::moved_pool;
pub use crate::reflect::{key_info, rule_info, sheet_info};
pub use crate::sealed::Generated;
pub use crate::sheet::stat_info;
pub use crate::shown::Shown as ShownAs;
pub use crate::stat::{
    FromValue, Ids, derived_error, number_from_value, parse_stat, set_field, write_stat,
};

#[cfg(not(feature = "tuning"))]
pub use crate::tunable::fixed_tunable;
pub use crate::tunable::tuning_generation;
#[cfg(feature = "tuning")]
pub use {
    crate::tunable::live_tunable,
    crate::tuning::cell::{Domain, TunableCell},
    crate::tuning::pin::pin,
    crate::tuning::registry::{Listed, Registration},
    crate::tuning::table::TunableTable,
    core::sync::atomic::AtomicU64 as TableCell,
};

/// Lets generated code name a rule that rolls, without calling it.
pub type SomeRoller = crate::Replay<core::iter::Empty<u32>>;

/// Lets a block name a type that an imported item mentions, wherever that type lives.
///
/// The type is also a parameter, which importers leave to inference. That makes the impl as private
/// as the type, so a public sheet may have a field of a private enum.
pub trait Mentions<const POSITION: usize, Type> {
    type Is;
}

/// Chooses between two ways to the same result, where one is quicker without the optimiser.
pub const IS_DEBUG: bool = cfg!(debug_assertions);
