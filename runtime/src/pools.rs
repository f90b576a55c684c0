use crate::decimal::Decimal;
use crate::math::number::{NoNumber, is_finite_number, sub_number};
use crate::number::Number;

/// The part of a pool that stays the same when its maximum changes. See
/// [`Sheet::keeping`](crate::Sheet::keeping).
///
/// ```
/// use statblock::{Keep, Sheet};
///
/// statblock::stat! {
///     struct Hero { level: i32 in 1..=60 = 4, health: i32 in 0..=max_health = 30 }
///     impl Hero { fn max_health(&self) -> i32 = level * 10; }
/// }
///
/// let mut hero = Hero::default();
/// hero.keeping(Keep::Share, |hero| hero.level = 8);
/// assert_eq!(hero.health, 60);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// The value stays, so 30 of 40 becomes 30 of 80. Only this one cannot be used to heal by
    /// toggling a bonus.
    Value,
    /// The fraction stays, so 30 of 40 becomes 60 of 80. An exact value is rounded to nearest, but
    /// never down to zero.
    Share,
    /// The missing amount stays, so 30 of 40 becomes 70 of 80.
    Missing,
}

/// A pool's value, whose maximum has type `Maximum`. The result is not yet clamped to its range.
///
/// `Marker` keeps the impl for every [`Number`] from overlapping with the others.
pub trait PoolValue<Maximum, Marker = NoNumber>: Copy {
    fn adjusted(self, keep: Keep, old: Maximum, new: Maximum) -> Self;
}

/// Returns a pool's value under its new maximum, or `None` if the pool has been written since
/// `stored` was read.
#[inline]
pub fn moved_pool<T: PoolValue<Maximum, Marker> + PartialEq, Maximum, Marker>(
    now: T,
    [stored, clamped]: [T; 2],
    keep: Keep,
    [old, new]: [Maximum; 2],
) -> Option<T> {
    (now == stored).then(|| clamped.adjusted(keep, old, new))
}

/// Adjusts an exact pool. Each argument has at most 64 bits, and a pool with no room counts as
/// full.
fn exact(value: i128, keep: Keep, old: i128, new: i128) -> i128 {
    match keep {
        Keep::Value => value,
        Keep::Missing => new - (old - value),
        Keep::Share if old <= 0 => new,
        Keep::Share => {
            let product = value.unsigned_abs() * new.unsigned_abs();
            let share = (product + old.unsigned_abs() / 2) / old.unsigned_abs();
            share.clamp(1, u64::MAX.into()) as i128 * value.signum() * new.signum()
        }
    }
}

macro_rules! pools {
    (whole: [$($int:ty, $maximum:ty;)*] float: [$($float:ty)*]) => {
        $(impl PoolValue<$maximum> for $int {
            fn adjusted(self, keep: Keep, old: $maximum, new: $maximum) -> Self {
                let adjusted = exact(self.into(), keep, old.into(), new.into());
                adjusted.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
        })*
        $(impl PoolValue<Self> for $float {
            fn adjusted(self, keep: Keep, old: Self, new: Self) -> Self {
                match keep {
                    _ if !(old.is_finite() && new.is_finite()) || old == new => self,
                    Keep::Value => self,
                    Keep::Missing => new - (old - self),
                    Keep::Share if old <= 0.0 => new,
                    Keep::Share => self / old * new,
                }
            }
        })*
    };
}

pools! {
    whole: [i8, i64; i16, i64; i32, i64; i64, i64; u8, i64; u16, i64; u32, i64; u64, u64;]
    float: [f32 f64]
}

impl PoolValue<Self> for Decimal {
    fn adjusted(self, keep: Keep, old: Self, new: Self) -> Self {
        Self::from_millionths(self.millionths().adjusted(keep, old.millionths(), new.millionths()))
    }
}

impl<T: Number> PoolValue<T, ()> for T {
    fn adjusted(self, keep: Keep, old: T, new: T) -> T {
        match keep {
            _ if !(is_finite_number(old) && is_finite_number(new)) || old == new => self,
            Keep::Value => self,
            Keep::Missing => sub_number(new, sub_number(old, self)),
            Keep::Share if old <= T::default() || self == old => new,
            Keep::Share => self.divided_by(old).times(new),
        }
    }
}
