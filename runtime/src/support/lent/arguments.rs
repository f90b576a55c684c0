//! The inputs of a loaded formula: one value, or a tuple of them.

use core::borrow::Borrow;

use super::data::{Data, Datum, Shape};
use crate::dice::roller::{Replay, Roller};

/// Stands for a roller among the inputs of a formula, which is then given any `&mut impl Roller`.
pub enum AnyRoller {}

/// Returns a roller for a call that cannot roll.
pub fn no_roller() -> impl Roller {
    Replay::new(core::iter::empty())
}

#[diagnostic::on_unimplemented(
    message = "a formula cannot take a `{Self}`",
    note = "name a sheet as `Hero`, with no `&`, and a roller as `AnyRoller`"
)]
pub trait Argument: 'static {
    type Given<'a>;
    /// A slice of values, or one roller for them all.
    type Column<'a>;

    const SHAPE: Shape;
    const WORDS: usize;

    fn word(given: &Self::Given<'_>, position: usize) -> u64;

    fn split<'a>(given: Self::Given<'a>) -> (Datum<'a>, Option<&'a mut dyn Roller>);

    fn length(column: &Self::Column<'_>) -> Option<usize>;

    fn row<'a>(column: &'a mut Self::Column<'_>, row: usize) -> Self::Given<'a>;

    /// Writes the words of the rows from `start`, each word to a list of its own.
    fn transpose<const N: usize>(column: &Self::Column<'_>, start: usize, lanes: &mut [[u64; N]]);
}

impl<T: Data> Argument for T {
    type Given<'a> = T::Given<'a>;
    type Column<'a> = &'a [T];

    const SHAPE: Shape = T::SHAPE;
    const WORDS: usize = T::WORDS;

    #[inline(always)]
    fn word(given: &T::Given<'_>, position: usize) -> u64 {
        given.borrow().word(position)
    }

    #[inline(always)]
    fn split<'a>(given: Self::Given<'a>) -> (Datum<'a>, Option<&'a mut dyn Roller>) {
        (T::lend(given), None)
    }

    #[inline(always)]
    fn length(column: &&[T]) -> Option<usize> {
        Some(column.len())
    }

    #[inline(always)]
    fn row<'a>(column: &'a mut &[T], row: usize) -> T::Given<'a> {
        column[row].given()
    }

    #[inline(always)]
    fn transpose<const N: usize>(column: &&[T], start: usize, lanes: &mut [[u64; N]]) {
        let Some((rows, lanes)) =
            column.get(start..).and_then(<[T]>::first_chunk::<N>).zip(lanes.get_mut(..T::WORDS))
        else {
            return;
        };
        for (lane, row) in rows.iter().enumerate() {
            for (position, lanes) in lanes.iter_mut().enumerate() {
                lanes[lane] = row.word(position);
            }
        }
    }
}

impl Argument for AnyRoller {
    type Given<'a> = &'a mut dyn Roller;
    type Column<'a> = &'a mut dyn Roller;

    const SHAPE: Shape = Shape::Roller;
    const WORDS: usize = 0;

    fn word(_: &&mut dyn Roller, _: usize) -> u64 {
        0
    }

    #[inline(always)]
    fn split<'a>(given: Self::Given<'a>) -> (Datum<'a>, Option<&'a mut dyn Roller>) {
        (Datum::Absent, Some(given))
    }

    fn length(_: &&mut dyn Roller) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn row<'a>(column: &'a mut &mut dyn Roller, _: usize) -> &'a mut dyn Roller {
        &mut **column
    }

    fn transpose<const N: usize>(_: &&mut dyn Roller, _: usize, _: &mut [[u64; N]]) {}
}

#[diagnostic::on_unimplemented(
    message = "a formula cannot take `{Self}`",
    note = "it takes a sheet, a value or `AnyRoller`, or a tuple of up to 12 of those",
    note = "name a sheet as `Hero`, with no `&`"
)]
pub trait Arguments: 'static {
    type Given<'a>;
    type Columns<'a>;
    type Names<'a>: AsRef<[&'a str]>;
    type Data<'a>: AsMut<[Datum<'a>]>;

    /// The type of each input, and how many words it has.
    const INPUTS: &'static [(Shape, usize)];

    /// Writes the words of each input after those of the one before.
    fn words(given: &Self::Given<'_>, registers: &mut [u64]);

    fn split<'a>(given: Self::Given<'a>) -> (Self::Data<'a>, Option<&'a mut dyn Roller>);

    fn lengths(columns: &Self::Columns<'_>) -> impl Iterator<Item = Option<usize>>;

    fn row<'a>(columns: &'a mut Self::Columns<'_>, row: usize) -> Self::Given<'a>;

    fn transpose<const N: usize>(columns: &Self::Columns<'_>, start: usize, lanes: &mut [[u64; N]]);
}

/// Writes the words of one input, and returns the registers after them.
#[inline(always)]
fn write<'r, A: Argument>(given: &A::Given<'_>, registers: &'r mut [u64]) -> &'r mut [u64] {
    let (own, rest) = registers.split_at_mut(A::WORDS.min(registers.len()));
    for (position, register) in own.iter_mut().enumerate() {
        *register = A::word(given, position);
    }
    rest
}

impl<A: Argument> Arguments for A {
    type Given<'a> = A::Given<'a>;
    type Columns<'a> = A::Column<'a>;
    type Names<'a> = [&'a str; 1];
    type Data<'a> = [Datum<'a>; 1];

    const INPUTS: &'static [(Shape, usize)] = &[(A::SHAPE, A::WORDS)];

    #[inline(always)]
    fn words(given: &A::Given<'_>, registers: &mut [u64]) {
        write::<A>(given, registers);
    }

    #[inline(always)]
    fn split<'a>(given: A::Given<'a>) -> ([Datum<'a>; 1], Option<&'a mut dyn Roller>) {
        let (datum, roller) = A::split(given);
        ([datum], roller)
    }

    fn lengths(column: &A::Column<'_>) -> impl Iterator<Item = Option<usize>> {
        [A::length(column)].into_iter()
    }

    #[inline(always)]
    fn row<'a>(column: &'a mut A::Column<'_>, row: usize) -> A::Given<'a> {
        A::row(column, row)
    }

    #[inline(always)]
    fn transpose<const N: usize>(column: &A::Column<'_>, start: usize, lanes: &mut [[u64; N]]) {
        A::transpose(column, start, lanes);
    }
}

macro_rules! tuples {
    ($($count:literal: $($ty:ident $at:tt)*;)*) => {$(
        #[allow(unused, clippy::unused_unit)]
        impl<$($ty: Argument),*> Arguments for ($($ty,)*) {
            type Given<'a> = ($($ty::Given<'a>,)*);
            type Columns<'a> = ($($ty::Column<'a>,)*);
            type Names<'a> = [&'a str; $count];
            type Data<'a> = [Datum<'a>; $count];

            const INPUTS: &'static [(Shape, usize)] = &[$(($ty::SHAPE, $ty::WORDS)),*];

            #[inline(always)]
            fn words(given: &Self::Given<'_>, registers: &mut [u64]) {
                $(let registers = write::<$ty>(&given.$at, registers);)*
            }

            #[inline(always)]
            fn split<'a>(given: Self::Given<'a>) -> (Self::Data<'a>, Option<&'a mut dyn Roller>) {
                let parts = ($($ty::split(given.$at),)*);
                ([$(parts.$at.0),*], None$(.or(parts.$at.1))*)
            }

            fn lengths(columns: &Self::Columns<'_>) -> impl Iterator<Item = Option<usize>> {
                [$($ty::length(&columns.$at)),*].into_iter()
            }

            #[inline(always)]
            fn row<'a>(columns: &'a mut Self::Columns<'_>, row: usize) -> Self::Given<'a> {
                ($($ty::row(&mut columns.$at, row),)*)
            }

            #[inline(always)]
            fn transpose<const N: usize>(columns: &Self::Columns<'_>, start: usize, lanes: &mut [[u64; N]]) {
                $(
                    $ty::transpose(&columns.$at, start, lanes);
                    let lanes = lanes.get_mut($ty::WORDS..).unwrap_or_default();
                )*
            }
        }
    )*};
}

tuples! {
    0: ;
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
    7: A 0 B 1 C 2 D 3 E 4 F 5 G 6;
    8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7;
    9: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8;
    10: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9;
    11: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10;
    12: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11;
}
