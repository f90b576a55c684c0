//! Copied into each generated game. It reads rows from standard input, and prints what each entry
//! point gives, as lines of `rule question entry cell cell …`.

use std::io::BufRead;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use statblock::__private::{Path, best_path, limit_path};
pub use statblock::prelude::*;
use statblock::{BatchError, Value};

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

/// Stands for `None`, and for a `Value` of the wrong sort.
const NOTHING: i128 = i128::MIN;

pub trait Read: Copy + 'static {
    fn read(cells: &[i128]) -> Self;
}

pub trait Answer: Copy + Default + 'static {
    fn cell(self) -> i128;
    fn cell_of(value: Value) -> Option<i128>;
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

impl Read for Class {
    fn read(cells: &[i128]) -> Self {
        [Self::Rogue, Self::Mage, Self::Cleric, Self::Bard][cells[0] as usize]
    }
}

impl<T: Read, const N: usize> Read for [T; N] {
    fn read(cells: &[i128]) -> Self {
        std::array::from_fn(|index| T::read(&cells[index..]))
    }
}

pub fn optional(answer: Option<impl Answer>) -> i128 {
    answer.map_or(NOTHING, Answer::cell)
}

/// Its methods are not inlined and its slices are leaked, which leaves little to compile for each rule.
pub struct Rows {
    rows: Vec<Vec<i128>>,
    /// The rows of each batch.
    runs: Vec<Range<usize>>,
}

fn numbers(line: &str) -> Vec<i128> {
    line.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn print(heading: &str, work: &dyn Fn() -> Vec<i128>) {
    let cells = catch_unwind(AssertUnwindSafe(work)).unwrap_or_default();
    println!("{heading}{}", cells.iter().map(|cell| format!(" {cell}")).collect::<String>());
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
        self.each(heading, &|row| T::cell_of(call(row)).unwrap_or(NOTHING));
    }

    #[inline(never)]
    pub fn blank<T: Copy + Default>(&self) -> &'static mut [T] {
        vec![T::default(); self.rows.len()].leak()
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
