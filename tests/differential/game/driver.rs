//! Copied into each generated game. It reads rows from standard input, and prints what each entry
//! point gives, as lines of `rule question entry cell cell …`.

use std::io::BufRead;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use statblock::__private::{Path, best_path, limit_path};
pub use statblock::prelude::*;
use statblock::{BatchError, Explanation};
pub use statblock::{Dice, Key, Odds, Per, Roller, Value};

pub use crate::fields::{Write, place, print_fields, written};
#[cfg(feature = "loaded")]
pub use crate::loaded::*;
pub use crate::rollers::{Hand, compare_odds, opened};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Class {
    #[default]
    Rogue,
    Mage,
    Cleric,
    Bard,
}

pub const CAP: i32 = 500;

pub const fn twist(x: i32) -> i32 {
    x ^ 0x55
}

/// Stands for `None`. The cell after it stands for a `Value` of the wrong sort.
const NOTHING: i128 = i128::MIN;

/// The longest `Vec` or slice.
const MOST_ITEMS: usize = 4;

pub trait Read: Sized + 'static {
    /// How many cells it takes.
    const WIDTH: usize = 1;

    fn read(cells: &[i128]) -> Self;
}

pub trait Answer: Read + Copy {
    fn cell(self) -> i128;
    fn cell_of(value: Value) -> Option<i128>;
}

pub fn cell_as<T: Answer>(value: Value) -> i128 {
    T::cell_of(value).unwrap_or(NOTHING + 1)
}

macro_rules! types {
    ($($($ty:ty),*: $read:expr, $cell:expr, $cell_of:expr;)*) => {$($(
        impl Read for $ty {
            fn read(cells: &[i128]) -> Self { $read(cells[0]) }
        }
        impl Answer for $ty {
            fn cell(self) -> i128 { $cell(self) }
            fn cell_of(value: Value) -> Option<i128> { $cell_of(value) }
        }
        impl Write for $ty {
            fn write(&self, cells: &mut [i128]) { cells[0] = self.cell() }
        }
    )*)*};
}

macro_rules! floats {
    ($($ty:ident)*) => {$(types! {
        $ty: |cell: i128| if cell < 0 { -$ty::from_bits(!cell as _) } else { $ty::from_bits(cell as _) },
        |float: $ty| match i128::from(float.abs().to_bits()) {
            _ if float.is_nan() => i128::from($ty::INFINITY.to_bits()) + 1,
            bits if float.is_sign_negative() => !bits,
            bits => bits,
        },
        |value: Value| Some((value.to_f64() as $ty).cell());
    })*};
}

floats!(f32 f64);

types! {
    i8, i16, i32, i64, u8, u16, u32, u64: |cell| cell as Self, i128::from, Value::as_integer;
    bool: |cell| cell == 1, i128::from, |value: Value| value.as_bool().map(Self::cell);
    Decimal: |cell| Self::from_millionths(cell as i64), |decimal: Self| decimal.millionths().into(),
        |value: Value| value.as_decimal().map(Self::cell);
}

impl Read for Dice {
    fn read(cells: &[i128]) -> Self {
        crate::NOTATIONS[cells[0] as usize].parse().unwrap()
    }
}

impl Read for Class {
    fn read(cells: &[i128]) -> Self {
        [Self::Rogue, Self::Mage, Self::Cleric, Self::Bard][cells[0] as usize]
    }
}

impl<T: Read, const N: usize> Read for [T; N] {
    const WIDTH: usize = N * T::WIDTH;

    fn read(cells: &[i128]) -> Self {
        std::array::from_fn(|index| T::read(&cells[index * T::WIDTH..]))
    }
}

impl<K: Key, T: Read> Read for Per<K, T> {
    const WIDTH: usize = K::ALL.len() * T::WIDTH;

    fn read(cells: &[i128]) -> Self {
        Self::from_fn(|key| T::read(&cells[key.index() * T::WIDTH..]))
    }
}

impl<T: Read> Read for Vec<T> {
    const WIDTH: usize = 1 + MOST_ITEMS * T::WIDTH;

    fn read(cells: &[i128]) -> Self {
        cells[1..].chunks(T::WIDTH).take(cells[0] as usize).map(T::read).collect()
    }
}

impl<T: Read> Read for &'static [T] {
    fn read(cells: &[i128]) -> Self {
        Vec::read(cells).leak()
    }
}

impl<T: Read> Read for &'static T {
    fn read(cells: &[i128]) -> Self {
        Box::leak(Box::new(T::read(cells)))
    }
}

impl<T: Read> Read for Option<T> {
    const WIDTH: usize = 1 + T::WIDTH;

    fn read(cells: &[i128]) -> Self {
        (cells[0] == 1).then(|| T::read(&cells[1..]))
    }
}

impl<T: Answer> Answer for Option<T> {
    fn cell(self) -> i128 {
        self.map_or(NOTHING, T::cell)
    }

    fn cell_of(value: Value) -> Option<i128> {
        if value.is_none() { Some(NOTHING) } else { T::cell_of(value) }
    }
}

/// The variants are named, so that their names and order are checked too.
macro_rules! keys {
    ($name:ident: $($variant:ident)*) => {
        impl Read for $name {
            fn read(cells: &[i128]) -> Self { [$(Self::$variant),*][cells[0] as usize] }
        }
        impl Answer for $name {
            fn cell(self) -> i128 { self.index() as i128 }
            fn cell_of(value: Value) -> Option<i128> {
                [$(Self::$variant),*].into_iter().find(|variant| value == *variant).map(Self::cell)
            }
        }
        impl Write for $name {
            fn write(&self, cells: &mut [i128]) { cells[0] = self.cell() }
        }
    };
}

/// Its methods are not inlined and its slices are leaked, which leaves little to compile for each rule.
pub struct Rows {
    pub rows: Vec<Vec<i128>>,
    /// The rows of each batch.
    runs: Vec<Range<usize>>,
}

fn numbers(line: &str) -> Vec<i128> {
    line.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

pub fn print(heading: &str, work: &dyn Fn() -> Vec<i128>) {
    let cells = catch_unwind(AssertUnwindSafe(work)).unwrap_or_default();
    println!("{heading}{}", cells.iter().map(|cell| format!(" {cell}")).collect::<String>());
}

/// Returns its value.
#[inline(never)]
pub fn lines(rule: &str, row: usize, explanation: &Explanation) -> Value {
    if row % crate::STRIDE == 0 {
        print!("{}", crate::lines::written(rule, row, explanation));
    }
    explanation.value()
}

impl Rows {
    #[inline(never)]
    pub fn next() -> &'static Self {
        let line = std::io::stdin().lock().lines().next().unwrap().unwrap();
        let mut parts = line.split(';').map(numbers);
        let ends = parts.next().unwrap();
        let runs = ends.windows(2).map(|run| run[0] as usize..run[1] as usize).collect();
        Box::leak(Box::new(Self { rows: parts.collect(), runs }))
    }

    #[inline(never)]
    pub fn column<T: Read>(&self, at: usize) -> &'static [T] {
        self.rows.iter().map(|row| T::read(&row[at..])).collect::<Vec<_>>().leak()
    }

    #[inline(never)]
    pub fn each(&self, heading: &str, call: &dyn Fn(usize) -> i128) {
        print(heading, &|| (0..self.rows.len()).map(call).collect());
    }

    #[inline(never)]
    pub fn values<T: Answer>(&self, heading: &str, call: &dyn Fn(usize) -> Value) {
        self.each(heading, &|row| cell_as::<T>(call(row)));
    }

    #[inline(never)]
    pub fn filled<T: Copy>(&self, value: T) -> &'static mut [T] {
        vec![value; self.rows.len()].leak()
    }

    #[inline(never)]
    pub fn blank<T: Answer>(&self) -> &'static mut [T] {
        self.filled(T::read(&[0]))
    }

    /// Runs `work` once on each dispatch path that the processor has.
    #[inline(never)]
    pub fn on_each_path(&self, work: &dyn Fn(Path)) {
        for path in [Path::Portable, Path::Avx2, Path::Avx512] {
            limit_path(path);
            if best_path() == path {
                work(path);
            }
        }
    }

    /// A panic or an `Err` leaves the outputs blank, which the comparison then finds.
    #[inline(never)]
    pub fn each_run(&self, work: &mut dyn FnMut(usize, usize) -> Result<(), BatchError>) {
        for run in &self.runs {
            _ = catch_unwind(AssertUnwindSafe(|| work(run.start, run.end).unwrap()));
        }
    }

    #[inline(never)]
    pub fn report(&self, heading: &str, path: Path, cell: &dyn Fn(usize) -> i128) {
        self.each(&format!("{heading}/{path:?}"), cell);
    }

    #[inline(never)]
    pub fn report_column<T: Answer>(&self, heading: &str, path: Path, out: &[T]) {
        self.report(heading, path, &|row| out[row].cell());
    }

    #[inline(never)]
    pub fn batch<T: Answer>(
        &self,
        heading: &str,
        work: &dyn Fn(usize, usize, &mut [T]) -> Result<(), BatchError>,
    ) {
        self.on_each_path(&|path| {
            let out = self.blank::<T>();
            self.each_run(&mut |from, to| work(from, to, &mut out[from..to]));
            self.report_column(heading, path, out);
        });
    }
}
