//! What loaded text can reach of a game's compiled items, for `statblock-formula`.
//!
//! An item describes itself with the signature that a block would import, and has a [`Member`] for
//! each thing that such a block could ask rustc for.

mod arguments;
mod call;
mod data;

use core::any::{Any, TypeId};

pub use arguments::{AnyRoller, Argument, Arguments, no_roller};
pub use call::{Call, Converts, Copies, Parameter, Refuses, Thunk};
pub use data::{
    AnyModifiers, Data, Datum, Field, Known, LentSheet, List, Outcome, Shape, Shared, Unknown,
    Unshared, Word,
};

pub use crate::explain::loaded::{LoadedRecording, Reopen};
use crate::key::{Key, KeyTable};
use crate::name::loose;

/// A rule, set, constant, tunable, enum, table or sheet.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an item of `stat!`, `progression!` or `breakpoint!`"
)]
pub trait Lend: 'static {
    fn lent() -> &'static Lent;
}

pub type GetLent = fn() -> &'static Lent;

pub struct Lent {
    pub name: &'static str,
    pub id: TypeId,
    pub signature: &'static str,
    /// The enums and sheets that its signature names.
    pub mentions: &'static [GetLent],
    /// A rule or a tunable is the member with no name.
    pub members: &'static [(&'static str, Member)],
    pub variants: Option<Variants>,
}

#[derive(Clone, Copy)]
pub enum Member {
    /// A field, or a stat that takes only `&self`, by the position that [`LentSheet::member`] takes.
    Stored(usize),
    /// A field that is also this [word](Data::word) of its sheet.
    Word(usize),
    Call(Thunk),
    /// A column of lists or dice, with an item for each row.
    Column(fn() -> &'static (dyn List + Sync)),
}

#[derive(Clone, Copy)]
pub struct Variants {
    pub keys: &'static KeyTable,
    pub at: fn(u64) -> &'static dyn Any,
}

impl Variants {
    pub const fn of<K: Key>() -> Self {
        Self { keys: K::TABLE, at: |position| data::variant::<K>(position) }
    }
}

/// The cells of a column, which are gathered when text first reads it.
pub type Cells<T> = std::sync::OnceLock<alloc::vec::Vec<T>>;

pub fn cells<K: Key, T: Data + Send + Sync>(
    cells: &'static Cells<T>,
    cell: fn(K) -> T,
) -> &'static (dyn List + Sync) {
    cells.get_or_init(|| K::__variants().iter().copied().map(cell).collect())
}

/// Returns whether two keys differ at most in case and punctuation.
pub fn is_spelled_like(key: &str, text: &str) -> bool {
    loose(key).eq(loose(text.trim()))
}

/// Keeps tunables as they are while `work` runs.
#[inline]
pub fn with_tunables_pinned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(feature = "tuning")]
    let _pinned = crate::tuning::pin::pin();
    work()
}
