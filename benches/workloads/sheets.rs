//! Every way to work out a sheet of `i32`s, each beside its baseline.

use std::hint::black_box;

use rayon::prelude::*;
use statblock::__private::{Path, best_path};
use statblock::Sheet;

use crate::baselines;
use crate::harness::{BATCH, Harness};
use crate::rules::*;

pub trait Workload<const IN: usize, const OUT: usize>: Sheet<Derived: Send> + Copy + Sync {
    /// The baseline's floats sometimes fall just short of a whole number, and lose a point.
    const SHORTFALL: i32;

    fn fields(self) -> [i32; IN];
    fn listed(derived: Self::Derived) -> [i32; OUT];
    fn by_hand(&self) -> [i32; OUT];
    fn in_columns(columns: [&[i32]; IN], out: [&mut [i32]; OUT]);
    fn by_hand_in_columns(columns: [&[i32]; IN], out: [&mut [i32]; OUT]);
    /// Reads and writes the same bytes, with next to no arithmetic.
    fn only_moving(columns: [&[i32]; IN], out: [&mut [i32]; OUT]);
}

/// A loop over columns that are separate arguments, on the instructions that statblock would choose.
macro_rules! column_loop {
    ($name:ident($($field:ident)+ => $($stat:ident)+) = $row:expr) => {
        fn $name([$($field),+]: [&[i32]; IN], [$($stat),+]: [&mut [i32]; OUT]) {
            column_loop!(@on portable "" ($($field)+ => $($stat)+) = $row);
            #[cfg(target_arch = "x86_64")]
            {
                column_loop!(@on avx2 "avx2,bmi1,bmi2" ($($field)+ => $($stat)+) = $row);
                column_loop!(@on avx512 "avx2,bmi1,bmi2,avx512f,avx512bw,avx512dq,avx512vl" ($($field)+ => $($stat)+) = $row);
                match best_path() {
                    // SAFETY: `best_path` has found the features that each one enables.
                    Path::Avx2 => return unsafe { avx2($($field,)+ $($stat),+) },
                    Path::Avx512 => return unsafe { avx512($($field,)+ $($stat),+) },
                    Path::Portable => {}
                }
            }
            portable($($field,)+ $($stat),+)
        }
    };
    (@on portable "" $($rest:tt)+) => { column_loop!(@fn portable [] $($rest)+); };
    (@on $name:ident $features:literal $($rest:tt)+) => { column_loop!(@fn $name [#[target_feature(enable = $features)]] $($rest)+); };
    (@fn $name:ident [$($attribute:tt)*] ($($field:ident)+ => $($stat:ident)+) = $row:expr) => {
        #[allow(clippy::too_many_arguments)]
        #[inline(never)]
        $($attribute)*
        fn $name($($field: &[i32],)+ $($stat: &mut [i32]),+) {
            let rows: usize = [$($field.len()),+][0];
            $(let $field: &[i32] = &$field[..rows];)+
            $(let $stat: &mut [i32] = &mut $stat[..rows];)+
            for row in 0..rows {
                $(let $field: i32 = $field[row];)+
                [$($stat[row]),+] = $row;
            }
        }
    };
}

macro_rules! workload {
    ($sheet:ident $columns:ident $out:ident($($field:ident)+ => $($stat:ident)+), $shortfall:literal, $by_hand:expr) => {
        const _: () = {
            const IN: usize = [$(stringify!($field)),+].len();
            const OUT: usize = [$(stringify!($stat)),+].len();

            impl Workload<IN, OUT> for $sheet {
                const SHORTFALL: i32 = $shortfall;

                fn fields(self) -> [i32; IN] {
                    [$(self.$field),+]
                }

                fn listed(derived: Self::Derived) -> [i32; OUT] {
                    [$(derived.$stat),+]
                }

                #[inline(always)]
                fn by_hand(&self) -> [i32; OUT] {
                    $by_hand(self)
                }

                fn in_columns([$($field),+]: [&[i32]; IN], [$($stat),+]: [&mut [i32]; OUT]) {
                    Self::derive_columns($columns { $($field),+ }, $out { $($stat),+ }).unwrap();
                }

                column_loop!(by_hand_in_columns($($field)+ => $($stat)+) = $sheet { $($field),+ }.by_hand());
                column_loop!(only_moving($($field)+ => $($stat)+) = [$($field)^+; OUT]);
            }
        };
    };
}

workload!(
    Fighter FighterColumns FighterDerivedColumns(strength level sword intelligence max_health health => damage),
    1, |fighter| [baselines::damage(fighter)]
);
workload!(
    Character CharacterColumns CharacterDerivedColumns(
        st gs gw ko iq zt level => stamina harm attack guard spell rank tier points brawl power
    ),
    0, baselines::sheet
);
workload!(
    Duellist DuellistColumns DuellistDerivedColumns(hit armor resistance level => wound),
    1, |duellist| [baselines::wound(duellist)]
);

workload!(
    Customer CustomerColumns CustomerDerivedColumns(list_price standing quantity charm => price),
    1, |customer| [baselines::price(customer)]
);
workload!(
    Archer ArcherColumns ArcherDerivedColumns(aim distance cover fatigue => chance critical),
    0, baselines::shot
);

struct Columns<const IN: usize, const OUT: usize> {
    inputs: [Vec<i32>; IN],
    out: [Vec<i32>; OUT],
}

impl<const IN: usize, const OUT: usize> Columns<IN, OUT> {
    fn of<S: Workload<IN, OUT>>(sheets: &[S], rows: usize) -> Self {
        let column =
            |field| sheets.iter().cycle().take(rows).map(|sheet| sheet.fields()[field]).collect();
        Self { inputs: std::array::from_fn(column), out: std::array::from_fn(|_| vec![0; rows]) }
    }

    fn run(&mut self, work: fn([&[i32]; IN], [&mut [i32]; OUT])) {
        black_box(work)(
            self.inputs.each_ref().map(Vec::as_slice),
            self.out.each_mut().map(Vec::as_mut_slice),
        );
    }

    fn run_on_threads(&mut self, work: fn([&[i32]; IN], [&mut [i32]; OUT])) {
        const CHUNK: usize = 65_536;
        let mut chunks = self.out.each_mut().map(|column| column.chunks_mut(CHUNK));
        let parts = (0..self.inputs[0].len().div_ceil(CHUNK))
            .map(|_| chunks.each_mut().map(|chunks| chunks.next().unwrap()))
            .collect::<Vec<_>>();
        parts.into_par_iter().enumerate().for_each(|(part, out)| {
            work(self.inputs.each_ref().map(|column| &column[part * CHUNK..][..out[0].len()]), out);
        });
    }

    fn rows(&self) -> impl Iterator<Item = [i32; OUT]> {
        (0..self.out[0].len()).map(|row| self.out.each_ref().map(|column| column[row]))
    }
}

fn check<S: Workload<IN, OUT>, const IN: usize, const OUT: usize>(sheets: &[S]) {
    let ours = sheets.iter().map(|sheet| S::listed(sheet.derived())).collect::<Vec<_>>();
    let theirs = sheets.iter().map(S::by_hand).collect::<Vec<_>>();
    assert!(
        ours.as_flattened()
            .iter()
            .zip(theirs.as_flattened())
            .all(|(ours, theirs)| (0..=S::SHORTFALL).contains(&(ours - theirs)))
    );
    let mut derived = vec![S::Derived::default(); sheets.len()];
    S::derive_batch(sheets, &mut derived).unwrap();
    assert!(derived.into_iter().map(S::listed).eq(ours.iter().copied()));
    let mut columns = Columns::of(sheets, sheets.len());
    columns.run(S::by_hand_in_columns);
    assert!(columns.rows().eq(theirs));
    columns.run_on_threads(S::in_columns);
    assert!(columns.rows().eq(ours));
}

pub fn measure<S: Workload<IN, OUT>, const IN: usize, const OUT: usize>(
    harness: &mut Harness,
    name: &str,
    sheets: &[S],
) {
    check(sheets);
    harness.time_calls(name, "varied calls by hand", sheets, &S::by_hand);
    harness.time_calls(name, "varied calls", sheets, &S::derived);
    harness.time_steady(name, "steady calls by hand", &sheets[0], &S::by_hand);
    harness.time_steady(name, "steady calls", &sheets[0], &S::derived);

    let mut rows = vec![[0; OUT]; BATCH];
    harness.time(name, "a plain loop", |batch| {
        black_box(&mut rows)
            .iter_mut()
            .zip(&sheets[batch])
            .for_each(|(row, sheet)| *row = sheet.by_hand());
    });
    let mut derived = vec![S::Derived::default(); BATCH];
    harness.time(name, "4,096 structs", |batch| {
        S::derive_batch(&sheets[batch], black_box(&mut derived)).unwrap()
    });

    let mut columns = Columns::of(sheets, BATCH);
    harness.time(name, "4,096 in columns by hand", |_| columns.run(S::by_hand_in_columns));
    harness.time(name, "4,096 in columns", |_| columns.run(S::in_columns));
    harness.time(name, "only moving 4,096", |_| columns.run(S::only_moving));
    let mut columns = Columns::of(sheets, 1_000_000);
    harness.time_each(name, "only moving 1,000,000", 1_000_000, || columns.run(S::only_moving));
    harness.time_each(name, "1,000,000 in columns", 1_000_000, || columns.run(S::in_columns));
}

pub fn measure_growth<S: Workload<IN, OUT>, const IN: usize, const OUT: usize>(
    harness: &mut Harness,
    name: &str,
    sheets: &[S],
) {
    for (case, rows) in [("3,000,000 in columns", 3_000_000), ("10,000,000 in columns", 10_000_000)]
    {
        let mut columns = Columns::of(sheets, rows);
        harness.time_each(name, case, rows, || columns.run(S::in_columns));
        if rows == 10_000_000 {
            harness.time_each(name, "10,000,000 on all threads", rows, || {
                columns.run_on_threads(S::in_columns)
            });
        }
    }
}
