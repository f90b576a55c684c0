//! The compiler's description of each group, and the amounts that a group takes.

use super::amount::Amount;
use super::error::{AmountError, ErrorKind, GroupName, ModifierError};
use super::records::order_of;
use crate::decimal::Decimal;
use crate::literal::Literal;
use crate::step::Step;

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
    /// Returns 1 in the form of [`Spec::start`] and of a row's size.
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
        Self { name, aliases, step: Some(step), unit, fold, start: start as i128, every_key: None }
    }

    /// Describes a group that is declared with its fold.
    pub const fn of_fold(
        name: &'static str,
        aliases: &'static [&'static str],
        unit: Unit,
        fold: Fold,
        start: i128,
    ) -> Self {
        Self { name, aliases, step: None, unit, fold, start, every_key: None }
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
            Fold::Product => Some(order_of(self.unit.one(), 0)),
            Fold::Sum | Fold::Rank(_) | Fold::RankSum(_) => Some(0),
        }
    }

    /// Returns the sort key of the start, for comparing it with rows.
    pub(super) fn start_order(&self) -> i128 {
        match self.unit {
            Unit::Whole(..) | Unit::Decimal => {
                self.start.try_into().map_or(i128::MAX, |start| order_of(start, 0))
            }
            _ => order_of(float_size(f64::from_bits(self.start as u64)), 0),
        }
    }

    pub const fn full_name(&self) -> GroupName {
        GroupName(self.name, self.step)
    }

    /// Returns the amount as it is stored, and its *size*: an integer in the order of the amounts.
    /// That is a whole number, millionths, or the bits of a float's magnitude with its sign.
    pub(super) fn accept(&self, amount: Amount) -> Result<(Amount, i64), ModifierError> {
        self.sized(amount)
            .map_err(|reason| ModifierError(ErrorKind::Amount(self.full_name(), amount, reason)))
    }

    fn sized(&self, amount: Amount) -> Result<(Amount, i64), AmountError> {
        let wants_percentage = matches!(self.fold, Fold::Rank(_))
            || matches!(self.step, Some(Step::AddPercent | Step::SubPercent));
        let float = || amount.value().to_f64();
        let size = match (amount.0, self.unit) {
            (Literal::Unreadable, _) => return Err(AmountError::Unreadable),
            (Literal::Float(float) | Literal::FloatPercentage(float), _) if !float.is_finite() => {
                return Err(AmountError::NotFinite);
            }
            (Literal::Whole(whole), _) if wants_percentage && whole != 0 => {
                return Err(AmountError::NotAPercentage);
            }
            (_, Unit::Whole(..)) if amount.is_percentage() => return Err(AmountError::NotWhole),
            _ if amount.is_percentage() && matches!(self.fold, Fold::Product) => {
                return Err(AmountError::NotAFactor);
            }
            (Literal::Large(mantissa, _), Unit::Number) => float_size(mantissa),
            (Literal::Large(..), _) => return Err(AmountError::OutOfRange),
            (Literal::Whole(whole), Unit::Whole(..)) => whole,
            (_, Unit::Whole(..)) => return whole_size(amount).map(|whole| (whole.into(), whole)),
            (Literal::Float(float) | Literal::FloatPercentage(float), Unit::Decimal) => {
                let nearest = Decimal::from_f64(float).ok_or(AmountError::OutOfRange)?;
                return Ok((nearest.into(), nearest.millionths()));
            }
            (_, Unit::Decimal) => {
                amount.value().as_decimal().ok_or(AmountError::OutOfRange)?.millionths()
            }
            (_, Unit::F32) if (float() as f32).is_infinite() => {
                return Err(AmountError::OutOfRange);
            }
            (_, Unit::F32) => float_size((float() as f32).into()),
            (_, Unit::F64 | Unit::Number) => float_size(float()),
        };
        Ok((amount, size))
    }
}

fn whole_size(amount: Amount) -> Result<i64, AmountError> {
    let whole = match amount.0 {
        Literal::Float(float) if float % 1.0 == 0.0 => float as i128,
        _ => amount.value().as_integer().ok_or(AmountError::NotWhole)?,
    };
    whole.try_into().map_err(|_| AmountError::OutOfRange)
}

/// The complement of a negative float's magnitude puts −0 just below +0.
fn float_size(float: f64) -> i64 {
    let magnitude = float.abs().to_bits() as i64;
    if float.is_sign_negative() { !magnitude } else { magnitude }
}

pub(super) fn float_of_size(size: i64) -> f64 {
    if size < 0 { -f64::from_bits(!size as u64) } else { f64::from_bits(size as u64) }
}
