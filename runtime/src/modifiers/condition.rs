//! The conditions that switch a modifier or an entry.

use core::cmp::Ordering;
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use super::amount::Amount;
use super::error::{ErrorKind, ModifierError};
use super::group::Group;
use super::readable::{ReadError, Readable, ReadableKind, Subject};
use super::spec::Schema;
use crate::key::{Key, KeyTable};
use crate::literal::Literal;
use crate::name::Name;
use crate::value::Value;

/// How a [`Condition`] tests its value.
///
/// ```
/// assert_eq!(statblock::Comparison::AtLeast.symbol(), ">=");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Comparison {
    /// A bool is true.
    Holds,
    /// A bool is false.
    Fails,
    /// A number is its bound or more.
    AtLeast,
    /// A number is its bound or less.
    AtMost,
    /// A number or an enum equals its bound.
    Is,
    /// A number or an enum differs from its bound.
    IsNot,
    /// A number is more than its bound.
    Above,
    /// A number is less than its bound.
    Below,
}

impl Comparison {
    /// A symbol comes before any that is the start of it.
    pub(super) const ALL: [Self; 8] = [
        Self::Holds,
        Self::Fails,
        Self::AtLeast,
        Self::AtMost,
        Self::Is,
        Self::IsNot,
        Self::Above,
        Self::Below,
    ];

    /// Returns how a file writes it. That is empty for `Holds`, and `!` for `Fails`.
    #[must_use]
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Holds => "",
            Self::Fails => "!",
            Self::AtLeast => ">=",
            Self::AtMost => "<=",
            Self::Is => "==",
            Self::IsNot => "!=",
            Self::Above => ">",
            Self::Below => "<",
        }
    }

    pub(super) fn has_bound(self) -> bool {
        !matches!(self, Self::Holds | Self::Fails)
    }
}

/// A condition as a definition holds it.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub position: u16,
    pub comparison: Comparison,
    /// A number, or the position of a variant.
    pub bound: Amount,
    /// Whether it is enough that either this or the one before holds.
    pub is_alternative: bool,
}

impl PartialEq for Test {
    fn eq(&self, other: &Self) -> bool {
        (self.position, self.comparison, self.is_alternative)
            == (other.position, other.comparison, other.is_alternative)
            && self.bound.value() == other.bound.value()
    }
}

const NO_BOUND: Amount = Amount(Literal::Whole(0));

impl Test {
    fn new(position: u16, comparison: Comparison, bound: Amount) -> Self {
        Self { position, comparison, bound, is_alternative: false }
    }

    fn flag(schema: &Schema, position: u16, holds: bool) -> Result<Self, ModifierError> {
        let value = schema.value_at(position);
        match value.kind {
            ReadableKind::Bool => Ok(Self::new(
                position,
                if holds { Comparison::Holds } else { Comparison::Fails },
                NO_BOUND,
            )),
            ReadableKind::Key(_) => Err(ReadError::NoVariant.about(value)),
            ReadableKind::Whole | ReadableKind::Number => Err(ReadError::NoBound.about(value)),
        }
    }

    fn bounded(
        schema: &Schema,
        position: u16,
        comparison: Comparison,
        bound: Amount,
    ) -> Result<Self, ModifierError> {
        let value = schema.value_at(position);
        let reason = match value.kind {
            ReadableKind::Bool => ReadError::NotANumber,
            ReadableKind::Key(_) => ReadError::NoVariant,
            _ if !bound.value().is_finite() => ReadError::BadBound(bound),
            ReadableKind::Whole if bound.is_percentage() => ReadError::PercentOfWhole(bound),
            _ => return Ok(Self::new(position, comparison, bound.as_saved())),
        };
        Err(reason.about(value))
    }

    fn variant(
        schema: &Schema,
        position: u16,
        comparison: Comparison,
        of: &KeyTable,
        index: usize,
    ) -> Result<Self, ModifierError> {
        match schema.value_at(position).kind {
            ReadableKind::Key(own) if own == of => {
                Ok(Self::new(position, comparison, Amount::from(index as u32)))
            }
            _ => Err(ReadError::NotAVariant.about(schema.value_at(position))),
        }
    }

    pub fn parse(schema: &Schema, text: &str) -> Result<Self, ModifierError> {
        let text = text.trim();
        let unreadable = || ModifierError(ErrorKind::BadCondition(Name::abridged(text)));
        let split =
            |comparison: Comparison| Some((comparison, text.split_once(comparison.symbol())?));
        let compared = Comparison::ALL.into_iter().filter(|each| each.has_bound()).find_map(split);
        let (name, holds) = match compared {
            Some((_, (name, _))) => (name, true),
            None => text.strip_prefix('!').map_or((text, true), |name| (name, false)),
        };
        let has_operator =
            |part: &str| part.trim().is_empty() || part.contains(['=', '<', '>', '!', '&', '|']);
        if has_operator(name) || compared.is_some_and(|(_, (_, bound))| has_operator(bound)) {
            return Err(unreadable());
        }
        let position = schema.position_of(name)?;
        let Some((comparison, (_, bound))) = compared else {
            return Self::flag(schema, position, holds);
        };
        let (value, is_equality) =
            (schema.value_at(position), matches!(comparison, Comparison::Is | Comparison::IsNot));
        match (value.kind, bound.trim().parse::<bool>()) {
            (ReadableKind::Bool, Ok(flag)) if is_equality => {
                Self::flag(schema, position, flag == (comparison == Comparison::Is))
            }
            (ReadableKind::Key(keys), _) if is_equality => {
                let index = keys
                    .find(bound.trim())
                    .map_err(|error| ReadError::UnknownVariant(error).about(value))?;
                Self::variant(schema, position, comparison, keys, index)
            }
            (ReadableKind::Whole | ReadableKind::Number, _) => Self::bounded(
                schema,
                position,
                comparison,
                Amount::read(bound).ok_or_else(unreadable)?,
            ),
            _ => Self::bounded(schema, position, comparison, NO_BOUND),
        }
    }

    /// No test holds of `None` or NaN.
    #[inline]
    pub fn passes(&self, value: Value) -> bool {
        let order = || value.compare(self.bound.value());
        match self.comparison {
            Comparison::Holds => value.as_bool() == Some(true),
            Comparison::Fails => value.as_bool() == Some(false),
            Comparison::AtLeast => order().is_some_and(Ordering::is_ge),
            Comparison::AtMost => order().is_some_and(Ordering::is_le),
            Comparison::Is => order().is_some_and(Ordering::is_eq),
            Comparison::IsNot => order().is_some_and(Ordering::is_ne),
            Comparison::Above => order().is_some_and(Ordering::is_gt),
            Comparison::Below => order().is_some_and(Ordering::is_lt),
        }
    }

    /// Prints it as a file has it.
    pub fn written(self, schema: &Schema) -> impl Display {
        let (value, symbol) = (schema.value_at(self.position), self.comparison.symbol());
        fmt::from_fn(move |f| match value.kind {
            _ if !self.comparison.has_bound() => write!(f, "{symbol}{}", value.name),
            ReadableKind::Key(_) => {
                write!(f, "{} {symbol} {}", value.name, value.shown_as(self.bound.value()))
            }
            _ => write!(f, "{} {symbol} {}", value.name, self.bound),
        })
    }
}

impl Readable {
    /// A read gives an enum as its position, and this gives its key.
    pub(super) fn shown_as(&self, value: Value) -> Value {
        match (self.kind, value.as_integer()) {
            (ReadableKind::Key(keys), Some(index)) => Value::__key(keys.key(index as usize)),
            _ => value,
        }
    }
}

/// Returns whether each run of alternatives has one that passes.
#[inline]
pub(super) fn all_hold(tests: impl Iterator<Item = Test>, read: impl Fn(u16) -> Value) -> bool {
    let mut holds = true;
    for test in tests {
        match (test.is_alternative, holds) {
            (true, true) => {}
            (false, false) => return false,
            _ => holds = test.passes(read(test.position)),
        }
    }
    holds
}

/// Splits tests into their runs of alternatives.
pub(super) fn clauses<I: Iterator<Item = Test> + Clone>(
    mut tests: I,
) -> impl Iterator<Item = impl Iterator<Item = Test> + Clone> + Clone {
    core::iter::from_fn(move || {
        let first = tests.find(|test| !test.is_alternative)?;
        Some([first].into_iter().chain(tests.clone().take_while(|test| test.is_alternative)))
    })
}

/// One test of a [readable](crate::Subject) value, such as "the level is at least 10".
///
/// It prints and parses as a file writes it. A mistake in one is reported with its modifier.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     #[derive(Default)]
/// #     struct Hero { level: i32, moving: bool, modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { readable level, moving; group armor: i32 = sum; }
/// # }
/// use statblock::Condition;
///
/// let veteran = Condition::at_least(HeroStat::Level, 10);
/// assert_eq!("level >= 10".parse(), Ok(veteran));
/// let guard = Modifier::new(HeroGroup::Armor, 2).when_any([veteran, Condition::fails(HeroStat::Moving)]);
/// assert_eq!(guard.to_string(), "+2 armor while level is at least 10 or not moving");
/// ```
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct Condition<G>(pub(super) Result<Test, ModifierError>, PhantomData<G>);

impl<G: Group> Condition<G> {
    pub(super) fn of(test: Test) -> Self {
        Self(Ok(Test { is_alternative: false, ..test }), PhantomData)
    }

    fn on(subject: impl Subject<G>, test: impl FnOnce(u16) -> Result<Test, ModifierError>) -> Self {
        Self(subject.position().and_then(test), PhantomData)
    }

    /// Tests that a bool is true.
    pub fn holds(subject: impl Subject<G>) -> Self {
        Self::on(subject, |position| Test::flag(G::SCHEMA, position, true))
    }

    /// Tests that a bool is false.
    pub fn fails(subject: impl Subject<G>) -> Self {
        Self::on(subject, |position| Test::flag(G::SCHEMA, position, false))
    }

    /// Tests that a number is `bound` or more.
    pub fn at_least(subject: impl Subject<G>, bound: impl Into<Amount>) -> Self {
        Self::on(subject, |position| {
            Test::bounded(G::SCHEMA, position, Comparison::AtLeast, bound.into())
        })
    }

    /// Tests that a number is `bound` or less.
    pub fn at_most(subject: impl Subject<G>, bound: impl Into<Amount>) -> Self {
        Self::on(subject, |position| {
            Test::bounded(G::SCHEMA, position, Comparison::AtMost, bound.into())
        })
    }

    /// Tests that an enum is this variant.
    pub fn is<K: Key>(subject: impl Subject<G>, variant: K) -> Self {
        Self::on(subject, |position| {
            Test::variant(G::SCHEMA, position, Comparison::Is, K::TABLE, variant.index())
        })
    }

    /// Tests that an enum is any other variant.
    pub fn is_not<K: Key>(subject: impl Subject<G>, variant: K) -> Self {
        Self::on(subject, |position| {
            Test::variant(G::SCHEMA, position, Comparison::IsNot, K::TABLE, variant.index())
        })
    }

    /// Returns the name of the value that it tests, such as `level`.
    #[must_use]
    pub fn subject(&self) -> &'static str {
        self.0.map_or("", |test| G::SCHEMA.value_at(test.position).name)
    }

    /// Returns how it tests that value.
    #[must_use]
    pub fn comparison(&self) -> Comparison {
        self.0.map_or(Comparison::Holds, |test| test.comparison)
    }

    /// Returns the number or the variant that it compares with.
    #[must_use]
    pub fn bound(&self) -> Option<Value> {
        let test = self.0.ok().filter(|test| test.comparison.has_bound())?;
        Some(G::SCHEMA.value_at(test.position).shown_as(test.bound.value()))
    }
}

impl<G: Group> FromStr for Condition<G> {
    type Err = ModifierError;

    fn from_str(text: &str) -> Result<Self, ModifierError> {
        Test::parse(G::SCHEMA, text).map(Self::of)
    }
}

impl<G: Group> Display for Condition<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Ok(test) => test.written(G::SCHEMA).fmt(f),
            Err(error) => error.fmt(f),
        }
    }
}

impl<G: Group> fmt::Debug for Condition<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
