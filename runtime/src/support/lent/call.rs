//! Calls a compiled rule with the interpreter's values.

use core::any::Any;
use core::marker::PhantomData;

use super::data::{Datum, Outcome, Slicer, Word};
use crate::dice::roller::Roller;
use crate::explain::open::Show;
use crate::key::Key;
use crate::per::Per;

/// Makes the call, or explains it if it is given something to show that to. It returns `None` if an
/// argument is of another type, which the checks of loaded text rule out.
pub type Thunk = fn(Call<'_>, &mut dyn Roller, Option<Show<'_>>) -> Option<Datum<'static>>;

/// Gives the argument at each position.
#[derive(Clone, Copy)]
pub struct Call<'a>(pub &'a dyn Fn(usize) -> Datum<'a>);

impl<'a> Call<'a> {
    pub fn word<T: Word>(self, position: usize) -> T {
        T::from_word(self.0(position).word())
    }

    pub fn reference<T: Any>(self, position: usize) -> Option<&'a T> {
        self.0(position).downcast()
    }

    pub fn slice<T: 'static>(self, position: usize) -> Option<&'a [T]> {
        let Datum::List(list) = self.0(position) else { return None };
        list.slicer().downcast_ref::<Slicer<T>>()?.0(list)
    }
}

/// A parameter that is taken by value. Method lookup tries the impl on `&&Parameter` first, then that
/// on `&Parameter`, and last that on `Parameter`.
pub struct Parameter<T>(pub PhantomData<T>);

pub trait Converts<T> {
    fn __statblock_take(&self, datum: Datum<'_>) -> Option<T>;
}

pub trait Copies<T> {
    fn __statblock_take(&self, datum: Datum<'_>) -> Option<T>;
}

pub trait Refuses<T> {
    fn __statblock_take(&self, _: Datum<'_>) -> Option<T> {
        None
    }
}

fn outcome<T: Outcome>(datum: Datum<'_>) -> T {
    T::from_words(datum.word(), !matches!(datum, Datum::Absent))
}

impl<T: Word> Converts<Option<T>> for &&Parameter<Option<T>> {
    fn __statblock_take(&self, datum: Datum<'_>) -> Option<Option<T>> {
        Some((!matches!(datum, Datum::Absent)).then(|| T::from_word(datum.word())))
    }
}

impl<T: Outcome, const N: usize> Converts<[T; N]> for &&Parameter<[T; N]> {
    fn __statblock_take(&self, datum: Datum<'_>) -> Option<[T; N]> {
        Some(core::array::from_fn(|index| outcome(datum.item(index))))
    }
}

impl<K: Key, T: Outcome> Converts<Per<K, T>> for &&Parameter<Per<K, T>> {
    fn __statblock_take(&self, datum: Datum<'_>) -> Option<Per<K, T>> {
        Some(Per { __values: K::array(|index| outcome(datum.item(index))) })
    }
}

impl<T: Copy + 'static> Copies<T> for &Parameter<T> {
    fn __statblock_take(&self, datum: Datum<'_>) -> Option<T> {
        datum.downcast().copied()
    }
}

impl<T> Refuses<T> for Parameter<T> {}
