//! A game's values, as the interpreter holds them.

use alloc::vec::Vec;
use core::any::Any;

use super::{GetLent, Lend};
use crate::decimal::Decimal;
use crate::dice::value::Dice;
use crate::explain::open::Kept;
use crate::key::Key;
use crate::math::number::NoNumber;
use crate::modifiers::group::Group;
use crate::modifiers::store::Modifiers;
use crate::modifiers::tags::Tags;
use crate::modifiers::view::{GroupView, view};
use crate::per::Per;

#[derive(Clone, Copy)]
pub enum Datum<'a> {
    /// The `None` of an `Option` of a scalar.
    Absent,
    Word(u64),
    Sheet(&'a dyn LentSheet),
    List(&'a dyn List),
    /// An array of scalars that the interpreter has made.
    Words(&'a [u64]),
    Store(&'a dyn AnyModifiers),
    /// Dice, tags, or a type that only rustc knows.
    Other(&'a dyn Any),
}

impl<'a> Datum<'a> {
    #[inline]
    pub fn word(self) -> u64 {
        if let Self::Word(word) = self { word } else { 0 }
    }

    pub fn length(self) -> usize {
        match self {
            Self::List(list) => list.length(),
            Self::Words(words) => words.len(),
            _ => 0,
        }
    }

    pub fn item(self, index: usize) -> Self {
        match self {
            Self::List(list) => list.item(index),
            Self::Words(words) => words.get(index).copied().map_or(Self::Absent, Self::Word),
            _ => Self::Absent,
        }
    }

    pub fn downcast<T: Any>(self) -> Option<&'a T> {
        match self {
            Self::Sheet(sheet) => (sheet as &dyn Any).downcast_ref(),
            Self::List(list) => (list as &dyn Any).downcast_ref(),
            Self::Other(other) => other.downcast_ref(),
            _ => None,
        }
    }
}

pub trait LentSheet: Any {
    fn member(&self, position: usize) -> Datum<'_>;

    /// Returns itself if an explanation may keep it.
    fn shared(&self) -> Option<&(dyn LentSheet + Sync)>;

    fn kept(&self) -> Kept<'_>;
}

pub trait List: Any {
    fn length(&self) -> usize;

    /// Returns `Absent` past the end.
    fn item(&self, index: usize) -> Datum<'_>;

    /// Returns a `Slicer` of its items, since a slice cannot be `Any`.
    fn slicer(&self) -> &'static dyn Any {
        &()
    }
}

pub(super) struct Slicer<T>(pub fn(&dyn Any) -> Option<&[T]>);

pub trait AnyModifiers {
    fn view(&self, slot: usize) -> GroupView<'_, NoNumber>;
}

impl<G: Group, const N: usize> AnyModifiers for Modifiers<G, N> {
    fn view(&self, slot: usize) -> GroupView<'_, NoNumber> {
        view(self, slot)
    }
}

/// A type, as a rule would declare it.
pub enum Shape {
    Named(&'static str),
    Key(GetLent),
    Sheet(GetLent),
    Option(&'static Self),
    Vec(&'static Self),
    Array(&'static Self, usize),
    Per(GetLent, &'static Self),
    Roller,
}

/// A type that formulas can read.
#[diagnostic::on_unimplemented(
    message = "a formula cannot take a `{Self}`",
    note = "it takes numbers, bools, the enums and sheets of blocks, `Dice`, `Tags`, and `Option`s, arrays, `Vec`s and `Per`s of them",
    note = "name a sheet as `Hero`, with no `&`"
)]
pub trait Data: Sized + 'static {
    /// A scalar is given by value, and anything else by reference.
    type Given<'a>: core::borrow::Borrow<Self>;

    const SHAPE: Shape;
    /// How many words of it are read ahead of a call.
    const WORDS: usize = 0;
    const IS_SCALAR: bool = false;

    fn given(&self) -> Self::Given<'_>;

    fn lend<'a>(given: Self::Given<'a>) -> Datum<'a>;

    #[inline]
    fn datum(&self) -> Datum<'_> {
        Self::lend(self.given())
    }

    #[inline(always)]
    fn word(&self, _position: usize) -> u64 {
        0
    }
}

/// A scalar in 64 bits: an integer with its sign extended, millionths, the bits of a float, or the
/// position of a variant.
pub trait Word: Copy + 'static {
    fn to_word(self) -> u64;

    fn from_word(word: u64) -> Self;
}

/// A scalar or an `Option` of one.
#[diagnostic::on_unimplemented(
    message = "a formula cannot give a `{Self}`",
    note = "it gives a number, a bool, an enum of a block, or an `Option` of one of those"
)]
pub trait Outcome: Data + Copy {
    /// `is_some` means nothing unless it is an `Option`.
    fn from_words(word: u64, is_some: bool) -> Self;

    fn to_datum(self) -> Datum<'static>;
}

impl<T: Word + Data> Outcome for T {
    #[inline(always)]
    fn from_words(word: u64, _: bool) -> Self {
        T::from_word(word)
    }

    #[inline]
    fn to_datum(self) -> Datum<'static> {
        Datum::Word(self.to_word())
    }
}

impl<T: Word + Data> Outcome for Option<T> {
    #[inline(always)]
    fn from_words(word: u64, is_some: bool) -> Self {
        is_some.then(|| T::from_word(word))
    }

    #[inline]
    fn to_datum(self) -> Datum<'static> {
        self.map_or(Datum::Absent, T::to_datum)
    }
}

macro_rules! scalar {
    ($shape:expr) => {
        type Given<'a> = Self;

        const SHAPE: Shape = $shape;
        const WORDS: usize = 1;
        const IS_SCALAR: bool = true;

        #[inline(always)]
        fn given(&self) -> Self {
            *self
        }

        #[inline]
        fn lend<'a>(given: Self::Given<'a>) -> Datum<'a> {
            Datum::Word(given.to_word())
        }

        #[inline(always)]
        fn word(&self, _: usize) -> u64 {
            self.to_word()
        }
    };
}

macro_rules! scalars {
    ($($($ty:ident)+ => $to:expr, $from:expr;)*) => {$($(
        impl Word for $ty {
            #[inline(always)]
            fn to_word(self) -> u64 {
                $to(self)
            }

            #[inline(always)]
            fn from_word(word: u64) -> Self {
                $from(word)
            }
        }

        impl Data for $ty {
            scalar!(Shape::Named(stringify!($ty)));
        }
    )+)*};
}

scalars! {
    i8 i16 i32 i64 u8 u16 u32 u64 => |whole| i128::from(whole) as u64, |word| word as Self;
    bool => u64::from, |word| word != 0;
    f32 => |float: f32| float.to_bits().into(), |word| f32::from_bits(word as u32);
    f64 => f64::to_bits, f64::from_bits;
    Decimal => |exact: Decimal| exact.millionths() as u64, |word| Decimal::from_millionths(word as i64);
}

pub(super) fn variant<K: Key>(position: u64) -> &'static K {
    let all = K::__variants();
    &all[(position as usize).min(all.len() - 1)]
}

impl<K: Key> Word for K {
    #[inline(always)]
    fn to_word(self) -> u64 {
        self.index() as u64
    }

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        *variant(word)
    }
}

impl<K: Key + Lend> Data for K {
    scalar!(Shape::Key(K::lent));
}

macro_rules! by_reference {
    ($shape:expr, $datum:ident) => {
        type Given<'a> = &'a Self;

        const SHAPE: Shape = $shape;

        #[inline(always)]
        fn given(&self) -> &Self {
            self
        }

        #[inline]
        fn lend<'a>(given: Self::Given<'a>) -> Datum<'a> {
            Datum::$datum(given)
        }
    };
}

impl Data for Dice {
    by_reference!(Shape::Named("Dice"), Other);
}

impl Data for Tags {
    by_reference!(Shape::Named("Tags"), Other);
}

macro_rules! lists {
    ($([$($generics:tt)*] $ty:ty: $shape:expr, |$list:ident| $items:expr;)*) => {$(
        impl<T: Data, $($generics)*> List for $ty {
            fn length(&self) -> usize {
                let $list = self;
                $items.len()
            }

            fn item(&self, index: usize) -> Datum<'_> {
                let $list = self;
                $items.get(index).map_or(Datum::Absent, T::datum)
            }

            fn slicer(&self) -> &'static dyn Any {
                const { &Slicer::<T>(|any| any.downcast_ref::<Self>().map(|$list| &$items[..])) }
            }
        }

        impl<T: Data, $($generics)*> Data for $ty {
            by_reference!($shape, List);
        }
    )*};
}

lists! {
    [] Vec<T>: Shape::Vec(&T::SHAPE), |list| list;
    [] &'static [T]: Shape::Vec(&T::SHAPE), |list| list;
    [const N: usize] [T; N]: Shape::Array(&T::SHAPE, N), |list| list;
    [K: Key + Lend] Per<K, T>: Shape::Per(K::lent, &T::SHAPE), |list| list.__values.as_ref();
}

impl<T: Data> List for Option<T> {
    fn length(&self) -> usize {
        self.iter().len()
    }

    fn item(&self, index: usize) -> Datum<'_> {
        self.as_slice().get(index).map_or(Datum::Absent, T::datum)
    }
}

impl<T: Data> Data for Option<T> {
    type Given<'a> = &'a Self;

    const SHAPE: Shape = Shape::Option(&T::SHAPE);
    const WORDS: usize = if T::IS_SCALAR { 2 } else { 0 };

    #[inline(always)]
    fn given(&self) -> &Self {
        self
    }

    #[inline]
    fn lend<'a>(given: Self::Given<'a>) -> Datum<'a> {
        match given {
            _ if !T::IS_SCALAR => Datum::List(given),
            held => held.as_ref().map_or(Datum::Absent, T::datum),
        }
    }

    /// Returns what it holds, and then whether it holds that.
    #[inline(always)]
    fn word(&self, position: usize) -> u64 {
        self.as_ref().map_or(0, |held| if position == 0 { held.word(0) } else { 1 })
    }
}

/// A sheet or a field. Method lookup prefers the impls on `Field`, and falls back to those on `&Field`.
pub struct Field<'a, T>(pub &'a T);

pub trait Known<'a> {
    fn __statblock_datum(&self) -> Datum<'a>;
}

pub trait Unknown<'a> {
    fn __statblock_datum(&self) -> Datum<'a>;
}

impl<'a, T: Data> Known<'a> for Field<'a, T> {
    fn __statblock_datum(&self) -> Datum<'a> {
        self.0.datum()
    }
}

impl<'a, T: Any> Unknown<'a> for &Field<'a, T> {
    fn __statblock_datum(&self) -> Datum<'a> {
        Datum::Other(self.0)
    }
}

pub trait Shared<'a> {
    fn __statblock_shared(&self) -> Option<&'a (dyn LentSheet + Sync)>;
}

pub trait Unshared<'a> {
    fn __statblock_shared(&self) -> Option<&'a (dyn LentSheet + Sync)> {
        None
    }
}

impl<'a, S: LentSheet + Sync> Shared<'a> for Field<'a, S> {
    fn __statblock_shared(&self) -> Option<&'a (dyn LentSheet + Sync)> {
        Some(self.0)
    }
}

impl<'a, S> Unshared<'a> for &Field<'a, S> {}
