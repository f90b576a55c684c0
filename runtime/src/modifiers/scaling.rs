//! How many times an entry counts, from a value of the sheet.

use core::fmt;

use super::amount::Amount;
use super::error::ModifierError;
use super::readable::{ReadError, Readable, ReadableKind};
use super::spec::{Fold, Schema, Spec};
use crate::math::float::floor_f64;
use crate::scientific::Scientific;
use crate::value::{Repr, Value};

/// Scaling as a definition holds it.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub position: u16,
    /// The step of `per`. With `times` there is none.
    pub each: Option<Amount>,
    pub up_to: Option<Amount>,
    pub compounds: bool,
}

impl PartialEq for Scale {
    fn eq(&self, other: &Self) -> bool {
        let parts = |scale: &Self| {
            (
                scale.position,
                scale.each.map(Amount::value),
                scale.up_to.map(Amount::value),
                scale.compounds,
            )
        };
        parts(self) == parts(other)
    }
}

impl Scale {
    /// Returns it as it is stored.
    pub fn checked(self, schema: &Schema, spec: &Spec) -> Result<Self, ModifierError> {
        let (value, each, up_to) = (
            schema.value_at(self.position),
            self.each.map(Amount::as_saved),
            self.up_to.map(Amount::as_saved),
        );
        let is_step = |each: &Amount| {
            each.value().is_finite()
                && each.value().compare(0.into()).is_some_and(|order| order.is_gt())
        };
        let is_limit = |limit: &Amount| {
            let limit = limit.value();
            limit.is_finite()
                && limit.to_f64() >= 0.0
                && (each.is_none() || limit.as_integer().is_some())
        };
        let reason = match (each, up_to) {
            _ if !matches!(value.kind, ReadableKind::Whole | ReadableKind::Number) => {
                ReadError::NotANumber
            }
            (Some(each), _) if !is_step(&each) => ReadError::BadStep(each),
            (Some(each), _) if each.is_percentage() && value.kind == ReadableKind::Whole => {
                ReadError::PercentOfWhole(each)
            }
            (_, Some(limit)) if !is_limit(&limit) => ReadError::BadLimit(limit),
            _ if self.compounds && !(each.is_some() && matches!(spec.fold, Fold::Product)) => {
                ReadError::CannotCompound
            }
            _ => return Ok(Self { each, up_to, ..self }),
        };
        Err(reason.about(value))
    }

    /// Returns how many times the entry counts, or `None` if it does not.
    #[inline]
    pub fn count(&self, value: Value) -> Option<Value> {
        let count = self.each.map_or(Some(value), |each| steps(value, each.value()))?;
        count.compare(0.into()).filter(|order| order.is_ne())?;
        match self.up_to.map(Amount::value) {
            Some(limit) if count.compare(limit)?.is_gt() => Some(limit).filter(|limit| *limit != 0),
            _ => Some(count),
        }
    }
}

/// Returns the number of whole steps in `value`, if it is not negative.
#[inline]
fn steps(value: Value, each: Value) -> Option<Value> {
    if let (Repr::Whole(value), Repr::Whole(each)) = (value.0, each.0) {
        return u64::try_from(value).ok()?.checked_div(each as u64).map(Value::from);
    }
    if let (Some(value), Some(each)) = (value.exact_millionths(), each.exact_millionths()) {
        return u128::try_from(value)
            .ok()?
            .checked_div(each as u128)
            .map(|steps| Value::from(steps as i128));
    }
    let quotient = match (value.0, each.0) {
        (Repr::Scientific(_), _) | (_, Repr::Scientific(_)) => {
            let Scientific { mantissa, exponent } = each.to_scientific()?;
            value.to_scientific()?.times(Scientific::new(1.0 / mantissa, -exponent)?)
        }
        _ => (value.to_f64() / each.as_near_as(value)).into(),
    };
    match quotient.0 {
        Repr::Scientific(large) if large.exponent > 0 => Some(quotient),
        // The quotient of two `f32`s is rounded as one, so that 0.5 has five steps of 0.1.
        _ => Some(floor_f64(quotient.as_near_as(value)).into()),
    }
    .filter(|steps| steps.to_f64() > 0.0)
}

/// How an [`Entry`](crate::Entry) grows with a value of the sheet.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     struct Hero { strength: i32, modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { readable strength; group damage: i32 = sum; }
/// # }
/// let might = Modifier::new(HeroGroup::Damage, 2).per(HeroStat::Strength, 10);
/// let scaling = might.entries().next().and_then(|entry| entry.scaling()).unwrap();
/// assert_eq!((scaling.subject(), scaling.each()), ("strength", Some(10.into())));
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Scaling {
    pub(super) scale: Scale,
    pub(super) value: &'static Readable,
}

impl Scaling {
    /// Returns the name of the value that it reads, such as `strength` or `asker.level`.
    #[must_use]
    pub fn subject(&self) -> &'static str {
        self.value.name
    }

    /// Returns the step of `per`, or `None` for `times`.
    #[must_use]
    pub fn each(&self) -> Option<Amount> {
        self.scale.each
    }

    /// Returns the most times that the entry counts.
    #[must_use]
    pub fn up_to(&self) -> Option<Amount> {
        self.scale.up_to
    }

    /// Returns whether a multiplier is raised to the number of steps.
    #[must_use]
    pub fn is_compounding(&self) -> bool {
        self.scale.compounds
    }
}

impl fmt::Debug for Scaling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.each() {
            Some(each) => write!(f, "per {each} {}", self.subject())?,
            None => write!(f, "times {}", self.subject())?,
        }
        self.up_to().map_or(Ok(()), |limit| write!(f, " up to {limit}"))?;
        f.write_str(if self.is_compounding() { " compounding" } else { "" })
    }
}
