//! The records that modifiers and stores are made of.

use core::fmt::Display;

use super::amount::Amount;
use super::error::{ErrorKind, ModifierError};
use super::list::Placeholder;
use crate::literal::Literal;
use crate::name::Name;

/// A [`Handle`](crate::Handle) without its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RawHandle(pub u64);

/// The policy for adding a modifier when the store has one of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reapply {
    Add,
    /// The earlier one restarts its duration, and gains a stack up to this limit.
    Refresh(u16),
    Replace,
}

/// The settings of a modifier as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Options {
    pub level: u32,
    pub duration: Option<u64>,
    pub reapply: Reapply,
}

impl Options {
    pub const DEFAULT: Self = Self { level: 1, duration: None, reapply: Reapply::Add };

    pub fn max_stacks(self) -> u16 {
        if let Reapply::Refresh(limit) = self.reapply { limit } else { 1 }
    }
}

/// The state of one modifier in a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub handle: RawHandle,
    pub options: Options,
    /// The ticks that are left, if the modifier has a duration.
    pub remaining: u64,
    pub stacks: u16,
    pub is_enabled: bool,
}

/// The amount of one entry at one level.
#[derive(Clone, Copy, Debug)]
pub(super) struct AmountRow {
    pub handle: RawHandle,
    pub amount: Amount,
    /// The amount as a sortable integer, from [`Spec::accept`](super::spec::Spec::accept).
    pub size: i64,
    pub slot: u32,
    pub entry: u16,
    /// The level that the amount is for, counted from 1.
    pub level: u16,
    pub is_last_level: bool,
    /// The number of times that the amount counts now.
    pub copies: u16,
    pub type_status: TypeStatus,
    /// The [hash](super::bonus_types::type_hash) of the amount's bonus type.
    pub type_hash: u16,
    /// Whether the amount needs tags or targets.
    pub is_conditional: bool,
}

/// The status of an amount among the others of its type, among those that need no tag or target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypeStatus {
    Untyped,
    /// The amount has begun or ceased to count, so the winners of its type must be recomputed.
    Changed,
    Unbeaten,
    Beaten,
}

impl AmountRow {
    #[inline]
    pub fn is_typed(&self) -> bool {
        self.type_status != TypeStatus::Untyped
    }

    #[inline]
    pub fn may_share_type(&self, other: &Self) -> bool {
        self.type_hash == other.type_hash && self.is_typed() && other.is_typed()
    }

    /// Returns a key that sorts amounts by size, with any exponent first.
    #[inline]
    pub fn order(&self) -> i128 {
        let exponent = if let Literal::Large(_, exponent) = self.amount.0 { exponent } else { 0 };
        order_of(self.size, exponent)
    }

    /// Returns the key that a store sorts its rows by.
    #[inline]
    pub fn position(&self) -> (u32, i128, RawHandle, u16, u16) {
        (self.slot, self.order(), self.handle, self.entry, self.level)
    }

    pub fn is_at(&self, level: u32) -> bool {
        level == self.level.into() || self.is_last_level && level > self.level.into()
    }

    pub fn copies_in(&self, header: &Header) -> u16 {
        if header.is_enabled && self.is_at(header.options.level) { header.stacks } else { 0 }
    }
}

#[inline]
pub(super) fn order_of(size: i64, exponent: i32) -> i128 {
    // A size of −1 may be the float −0, which is nearer to zero than any exponent can be.
    let side = if size == -1 { 0 } else { size.signum() };
    i128::from(size) + i128::from(side) * ((i128::from(exponent) + (1 << 31)) << 64)
}

/// Compares by number, since a save keeps an amount's value but not the Rust type that it came in.
impl PartialEq for AmountRow {
    fn eq(&self, other: &Self) -> bool {
        self.position() == other.position()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Name,
    Source,
    Target,
    /// The bonus type of the entry at this position.
    Type(u16),
    Tag(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub handle: RawHandle,
    pub role: Role,
    pub name: Name,
}

/// Returns one modifier's labels, from a slice that is sorted by handle.
#[inline]
pub(super) fn labels_of(labels: &[Label], handle: RawHandle) -> &[Label] {
    let rest =
        labels.get(labels.partition_point(|label| label.handle < handle)..).unwrap_or_default();
    rest.get(..rest.iter().take_while(|label| label.handle == handle).count()).unwrap_or_default()
}

#[inline]
pub(super) fn names(labels: &[Label], role: Role) -> impl Iterator<Item = &Name> + Clone {
    labels.iter().filter(move |label| label.role == role).map(|label| &label.name)
}

pub(super) fn checked_name(text: impl Display) -> Result<Name, ModifierError> {
    match Name::new(&text) {
        Ok(Name::EMPTY) => Err(ModifierError(ErrorKind::EmptyName)),
        Ok(name) => Ok(name),
        Err(_) => Err(ModifierError(ErrorKind::LongName(Name::abridged(text)))),
    }
}

impl Placeholder for Header {
    const PLACEHOLDER: Self = Self {
        handle: RawHandle(0),
        options: Options::DEFAULT,
        remaining: 0,
        stacks: 1,
        is_enabled: true,
    };
}

impl Placeholder for AmountRow {
    const PLACEHOLDER: Self = Self {
        handle: RawHandle(0),
        amount: Amount(Literal::Whole(0)),
        size: 0,
        slot: 0,
        entry: 0,
        level: 0,
        is_last_level: false,
        copies: 0,
        type_status: TypeStatus::Untyped,
        type_hash: 0,
        is_conditional: false,
    };
}

impl Placeholder for Label {
    const PLACEHOLDER: Self = Self { handle: RawHandle(0), role: Role::Name, name: Name::EMPTY };
}
