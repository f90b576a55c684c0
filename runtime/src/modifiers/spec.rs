//! The compiler's description of each group, and the amounts that a group takes.

use super::amount::Amount;
use super::error::{AmountError, ErrorKind, GroupName, ModifierError};
use super::readable::Readable;
use super::records::text;
use super::tags::Tag;
use crate::decimal::Decimal;
use crate::key::KeyTable;
use crate::literal::Literal;
use crate::name::loose;
use crate::shown::Shown;
use crate::step::Step;

/// What a sheet declares about its modifiers.
pub struct Schema {
    /// The groups, by slot.
    pub specs: &'static [Spec],
    /// What the sheet lists as `readable`, and then what its groups take from a sheet that is asking.
    pub readable: &'static [Readable],
    /// The enums that its tags come from. With none, any name is a tag.
    pub tags: &'static [&'static KeyTable],
    /// The bonus types that add up.
    pub additive: &'static [&'static str],
}

impl Schema {
    pub const EMPTY: Self = Self { specs: &[], readable: &[], tags: &[], additive: &[] };

    #[inline]
    pub(super) fn adds_up(&self, bonus_type: &[u8]) -> bool {
        self.additive.iter().any(|name| loose(name).eq(loose(text(bonus_type))))
    }
}

/// What the slots of one group have in common.
#[derive(Debug, PartialEq)]
pub struct Traits {
    /// The positions of the readable values that its modifiers may read.
    pub reads: &'static [u16],
    /// The first listed value that depends on the group.
    pub blocker: &'static str,
    /// The listed values that take sheets which no read of the group has.
    pub out_of_reach: &'static [u16],
    /// The tags that formulas pass to it, or `None` if they may pass any.
    pub tags: Option<&'static [Tag<'static>]>,
    pub shown: Shown,
}

impl Traits {
    pub const PLAIN: Self =
        Self { reads: &[], blocker: "", out_of_reach: &[], tags: Some(&[]), shown: Shown::PLAIN };
}

pub struct Spec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub step: Option<Step>,
    pub unit: Unit,
    pub fold: Fold,
    /// The total with no modifiers: a whole number, millionths, or the bits of an `f64`.
    pub start: i128,
    /// For one key of a group, the slot of the entries that reach every key.
    pub every_key: Option<usize>,
    pub traits: &'static Traits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// An integer type, with its least and greatest totals.
    Whole(i64, u64),
    Decimal,
    F32,
    F64,
    Number,
}

#[derive(Clone, Copy)]
pub enum Fold {
    Sum,
    Product,
    Max,
    Min,
    /// The greatest amount wins, whatever the start.
    Override,
    Rank(Weight),
    RankSum(Weight),
}

/// The weight of each rank, from 0.
#[derive(Clone, Copy)]
pub enum Weight {
    Exact(fn(u32) -> Decimal),
    Float(fn(u32) -> f64),
}

impl Unit {
    #[inline(always)]
    pub(super) fn is_exact(self) -> bool {
        matches!(self, Self::Whole(..) | Self::Decimal)
    }

    /// Returns 1 in the form of [`Spec::start`] and of an amount's size.
    pub(super) const fn one(self) -> i64 {
        match self {
            Self::Whole(..) => 1,
            Self::Decimal => Decimal::ONE.millionths(),
            Self::F32 | Self::F64 | Self::Number => 1_f64.to_bits() as i64,
        }
    }
}

impl Spec {
    /// Describes one of the groups of a `modifiable` stat.
    pub const fn of_step(
        name: &'static str,
        aliases: &'static [&'static str],
        unit: Unit,
        step: Step,
    ) -> Self {
        let (fold, start) = match step {
            Step::Multiplier => (Fold::Product, unit.one()),
            Step::Override => (Fold::Override, 0),
            _ => (Fold::Sum, 0),
        };
        Self { step: Some(step), ..Self::of_fold(name, aliases, unit, fold, start as i128) }
    }

    /// Describes a group that is declared with its fold.
    pub const fn of_fold(
        name: &'static str,
        aliases: &'static [&'static str],
        unit: Unit,
        fold: Fold,
        start: i128,
    ) -> Self {
        Self {
            name,
            aliases,
            step: None,
            unit,
            fold,
            start,
            every_key: None,
            traits: &Traits::PLAIN,
        }
    }

    #[must_use]
    pub const fn with(self, traits: &'static Traits) -> Self {
        Self { traits, ..self }
    }

    #[must_use]
    pub const fn joined_by(self, every_key: usize) -> Self {
        Self { every_key: Some(every_key), ..self }
    }

    /// Returns the sort key that separates bonuses from penalties, or `None` where types make no
    /// difference.
    pub(super) fn neutral(&self) -> Option<i128> {
        match self.fold {
            Fold::Max | Fold::Min | Fold::Override => None,
            Fold::Product if self.unit.is_exact() => Some(self.unit.one().into()),
            Fold::Product => Some(float_order(self.unit.one(), 0)),
            Fold::Sum | Fold::Rank(_) | Fold::RankSum(_) => Some(0),
        }
    }

    /// Returns the sort key of the start, for comparing it with rows.
    pub(super) fn start_order(&self) -> i128 {
        match self.unit.is_exact() {
            true => self.start,
            false => float_order(float_size(f64::from_bits(self.start as u64)), 0),
        }
    }

    pub const fn full_name(&self) -> GroupName {
        GroupName(self.name, self.step)
    }

    pub(super) fn wants_percentage(&self) -> bool {
        matches!(self.fold, Fold::Rank(_))
            || matches!(self.step, Some(Step::AddPercent | Step::SubPercent))
    }

    /// Returns the *size* of an accepted amount, which is an integer in the order of the amounts: a
    /// whole number, millionths, or the bits of a float's magnitude with its sign. A large number
    /// has an exponent too.
    #[inline(always)]
    pub(super) fn size(&self, amount: Amount) -> (i64, i32) {
        let float = match (amount.0, self.unit) {
            (Literal::Whole(whole), Unit::Whole(..)) => return (whole, 0),
            (Literal::Whole(whole), Unit::Decimal) => return (whole.wrapping_mul(1_000_000), 0),
            (
                Literal::Exact(exact) | Literal::Percentage(exact),
                Unit::Whole(..) | Unit::Decimal,
            ) => {
                return (exact.millionths(), 0);
            }
            (Literal::Large(mantissa, exponent), _) => return (float_size(mantissa), exponent),
            (Literal::Whole(whole), _) => whole as f64,
            (Literal::Exact(exact) | Literal::Percentage(exact), _) => exact.to_f64(),
            (Literal::Float(float) | Literal::FloatPercentage(float), _) => float,
            (Literal::Unreadable, _) => 0.0,
        };
        (float_size(if self.unit == Unit::F32 { (float as f32).into() } else { float }), 0)
    }

    /// Returns a key that sorts the accepted amounts.
    #[inline(always)]
    pub(super) fn order(&self, amount: Amount) -> i128 {
        let (size, exponent) = self.size(amount);
        match (self.unit, amount.0) {
            (Unit::Whole(..), Literal::Whole(_)) | (Unit::Decimal, _) => size.into(),
            // It is a fraction that is scaled by `times`, so it only has to differ from the rest.
            (Unit::Whole(..), _) => i128::from(size) + (1 << 65),
            _ => float_order(size, exponent),
        }
    }

    /// Returns the amount as it is stored.
    pub(super) fn accept(&self, amount: Amount) -> Result<Amount, ModifierError> {
        self.accept_as(self.unit, amount)
    }

    pub(super) fn accept_as(&self, unit: Unit, amount: Amount) -> Result<Amount, ModifierError> {
        self.stored(unit, amount)
            .map_err(|reason| ModifierError(ErrorKind::Amount(self.full_name(), amount, reason)))
    }

    fn stored(&self, unit: Unit, amount: Amount) -> Result<Amount, AmountError> {
        let is_in_range = match (amount.0, unit) {
            (Literal::Unreadable, _) => return Err(AmountError::Unreadable),
            (Literal::Float(float) | Literal::FloatPercentage(float), _) if !float.is_finite() => {
                return Err(AmountError::NotFinite);
            }
            (Literal::Whole(whole), _) if self.wants_percentage() && whole != 0 => {
                return Err(AmountError::NotAPercentage);
            }
            (_, Unit::Whole(..)) if amount.is_percentage() => return Err(AmountError::NotWhole),
            _ if amount.is_percentage() && matches!(self.fold, Fold::Product) => {
                return Err(AmountError::NotAFactor);
            }
            (Literal::Large(..), unit) => unit == Unit::Number,
            (Literal::Whole(_), Unit::Whole(..)) => true,
            (_, Unit::Whole(..)) => return whole_size(amount).map(Amount::from),
            (Literal::Float(float) | Literal::FloatPercentage(float), Unit::Decimal) => {
                return Decimal::from_f64(float).map(Amount::from).ok_or(AmountError::OutOfRange);
            }
            (_, Unit::Decimal) => amount.value().as_decimal().is_some(),
            (_, Unit::F32) => (amount.value().to_f64() as f32).is_finite(),
            (_, Unit::F64 | Unit::Number) => true,
        };
        if is_in_range { Ok(amount) } else { Err(AmountError::OutOfRange) }
    }
}

fn whole_size(amount: Amount) -> Result<i64, AmountError> {
    let whole = match amount.0 {
        Literal::Float(float) if float % 1.0 == 0.0 => float as i128,
        _ => amount.value().as_integer().ok_or(AmountError::NotWhole)?,
    };
    whole.try_into().map_err(|_| AmountError::OutOfRange)
}

/// Returns a key that sorts floats by size, with any exponent first.
#[inline(always)]
pub(super) fn float_order(size: i64, exponent: i32) -> i128 {
    // A size of −1 is the float −0, which is nearer to zero than any exponent can be.
    let side = if size == -1 { 0 } else { size.signum() };
    i128::from(size) + i128::from(side) * ((i128::from(exponent) + (1 << 31)) << 64)
}

/// The complement of a negative float's magnitude puts −0 just below +0.
#[inline(always)]
pub(super) fn float_size(float: f64) -> i64 {
    let magnitude = float.abs().to_bits() as i64;
    if float.is_sign_negative() { !magnitude } else { magnitude }
}

#[inline(always)]
pub(super) fn float_of_size(size: i64) -> f64 {
    if size < 0 { -f64::from_bits(!size as u64) } else { f64::from_bits(size as u64) }
}
