//! Deep and wide blocks.

use statblock::prelude::*;

/// A sheet in which each layer's two stats both read both stats of the layer below.
macro_rules! diamond {
    ($sheet:ident $keywords:tt $signature:tt $call:tt: $($names:ident)*) => {
        diamond!(@ $sheet $keywords $signature $call [] $($names)*);
    };
    (@ $sheet:ident [$($keyword:tt)*] $signature:tt [$($call:tt)*] [$($stats:tt)*] $a:ident $b:ident $c:ident $d:ident $($rest:ident)*) => {
        diamond!(@ $sheet [$($keyword)*] $signature [$($call)*] [
            $($stats)*
            $($keyword)* fn $c $signature -> i64 = $a $($call)* + $b $($call)*;
            $($keyword)* fn $d $signature -> i64 = $a $($call)* - $b $($call)*;
        ] $c $d $($rest)*);
    };
    (@ $sheet:ident [$($keyword:tt)*] $signature:tt $call:tt [$($stats:tt)*] $a:ident $b:ident) => {
        stat! {
            struct $sheet { x: i64, y: i64 }
            impl $sheet {
                $($keyword)* fn a0 $signature -> i64 = x;
                $($keyword)* fn b0 $signature -> i64 = y;
                $($stats)*
            }
        }
    };
}

macro_rules! forty_deep {
    ($($options:tt)*) => {
        diamond!($($options)*:
            a0 b0 a1 b1 a2 b2 a3 b3 a4 b4 a5 b5 a6 b6 a7 b7 a8 b8 a9 b9 a10 b10 a11 b11 a12 b12 a13 b13 a14 b14
            a15 b15 a16 b16 a17 b17 a18 b18 a19 b19 a20 b20 a21 b21 a22 b22 a23 b23 a24 b24 a25 b25 a26 b26 a27 b27
            a28 b28 a29 b29 a30 b30 a31 b31 a32 b32 a33 b33 a34 b34 a35 b35 a36 b36 a37 b37 a38 b38 a39 b39 a40 b40);
    };
}

// Every two layers double both values, so forty multiply them by 2^20.

#[test]
fn a_diamond_forty_deep_evaluates_at_once() {
    forty_deep!(Diamond [pub] (&self) []);
    let sheet = Diamond { x: 3, y: 5 };
    assert_eq!((sheet.a40(), sheet.derived().b40), (3 << 20, 5 << 20));
}

#[test]
fn so_does_one_of_stats_with_parameters() {
    forty_deep!(Diamond [pub] (&self, n: i32) [(n)]);
    assert_eq!(Diamond { x: 3, y: 5 }.a40(1), 3 << 20);
}

/// Long enough that its last stats use the sheet's worksheet.
#[test]
fn a_long_chain_of_every_type() {
    macro_rules! chain {
        ($($previous:ident $name:ident $ty:ident)*) => {
            stat! {
                struct Chain { start: i32 }
                impl Chain {
                    $(pub const fn $name(&self) -> $ty = $previous - 1;)*
                    const fn is_low(&self) -> bool = last < -100;
                    pub const fn constant(&self) -> i32 = if is_low { last } else { 0 };
                    pub fn root(&self, other: &Chain) -> f64 = sqrt(other.last - last);
                }
            }
        };
    }
    chain! {
        start s1 i32 s1 s2 Decimal s2 s3 f32 s3 s4 i64 s4 s5 f64 s5 s6 i16
        s6 s7 i32 s7 s8 Decimal s8 s9 f32 s9 s10 i64 s10 s11 f64 s11 s12 i16
        s12 s13 i32 s13 s14 Decimal s14 s15 f32 s15 s16 i64 s16 s17 f64 s17 s18 i16
        s18 s19 i32 s19 s20 Decimal s20 s21 f32 s21 s22 i64 s22 s23 f64 s23 s24 i16
        s24 s25 i32 s25 s26 Decimal s26 s27 f32 s27 s28 i64 s28 s29 f64 s29 s30 i16
        s30 s31 i32 s31 s32 Decimal s32 s33 f32 s33 s34 i64 s34 s35 f64 s35 s36 i16
        s36 s37 i32 s37 s38 Decimal s38 s39 f32 s39 s40 i64 s40 s41 f64 s41 s42 i16
        s42 s43 i32 s43 s44 Decimal s44 s45 f32 s45 s46 i64 s46 s47 f64 s47 s48 i16
        s48 s49 i32 s49 s50 Decimal s50 s51 f32 s51 s52 i64 s52 s53 f64 s53 s54 i16
        s54 s55 i32 s55 s56 Decimal s56 s57 f32 s57 s58 i64 s58 s59 f64 s59 s60 i16
        s60 s61 i32 s61 s62 Decimal s62 s63 f32 s63 s64 i64 s64 s65 f64 s65 s66 i16
        s66 s67 i32 s67 s68 Decimal s68 s69 f32 s69 s70 i64 s70 s71 f64 s71 s72 i16
        s72 s73 i32 s73 s74 Decimal s74 s75 f32 s75 s76 i64 s76 s77 f64 s77 s78 i16
        s78 s79 i32 s79 s80 Decimal s80 s81 f32 s81 s82 i64 s82 s83 f64 s83 s84 i16
        s84 s85 i32 s85 s86 Decimal s86 s87 f32 s87 s88 i64 s88 s89 f64 s89 s90 i16
        s90 s91 i32 s91 s92 Decimal s92 s93 f32 s93 s94 i64 s94 s95 f64 s95 s96 i16
        s96 s97 i32 s97 s98 Decimal s98 s99 f32 s99 s100 i64 s100 s101 f64 s101 s102 i16
        s102 s103 i32 s103 s104 Decimal s104 s105 f32 s105 s106 i64 s106 s107 f64 s107 s108 i16
        s108 s109 i32 s109 s110 Decimal s110 s111 f32 s111 s112 i64 s112 s113 f64 s113 s114 i16
        s114 s115 i32 s115 s116 Decimal s116 s117 f32 s117 s118 i64 s118 s119 f64 s119 s120 i16
        s120 s121 i32 s121 s122 Decimal s122 s123 f32 s123 s124 i64 s124 s125 f64 s125 s126 i16
        s126 s127 i32 s127 s128 Decimal s128 s129 f32 s129 s130 i64 s130 s131 f64 s131 s132 i16
        s132 s133 i32 s133 s134 Decimal s134 s135 f32 s135 s136 i64 s136 s137 f64 s137 s138 i16
        s138 s139 i32 s139 s140 Decimal s140 s141 f32 s141 s142 i64 s142 s143 f64 s143 s144 i16
        s144 s145 i32 s145 s146 Decimal s146 s147 f32 s147 s148 i64 s148 s149 f64 s149 last i32
    }
    const CONSTANT: i32 = Chain { start: 0 }.constant();
    assert_eq!(CONSTANT, -150);
    assert_eq!(Chain { start: 1 }.root(&Chain { start: 50 }), 7.0);
    assert_eq!(Chain { start: 200 }.derived().last, 50);
}

/// Each name gets a stat of one of three types, which reads the stat before it.
macro_rules! mixed {
    ([$($stats:tt)*] $before:ident $a:ident $b:ident $c:ident $($rest:ident)*) => {
        mixed!([
            $($stats)*
            pub fn $a(&self) -> f64 = $before + 0.5;
            pub fn $b(&self) -> bool = $a > 100;
            pub fn $c(&self) -> i32 = floor($a) + 1 + int($b);
        ] $c $($rest)*);
    };
    ([$($stats:tt)*] $last:ident) => {
        stat! { struct Mixed { level: i32 in 0..=200 } impl Mixed { $($stats)* } }
    };
}

mixed!([] level
    a1 b1 c1 a2 b2 c2 a3 b3 c3 a4 b4 c4 a5 b5 c5 a6 b6 c6
    a7 b7 c7 a8 b8 c8 a9 b9 c9 a10 b10 c10 a11 b11 c11 a12 b12 c12);

#[test]
fn a_large_sheet_of_several_types_agrees_by_every_entry_point() {
    let after = |level: i32, rounds| {
        (0..rounds).fold(level.clamp(0, 200), |x, _| x + 1 + i32::from(x >= 100))
    };
    let level: Vec<i32> = (-5..300).collect();
    let (mut a7, mut b12, mut c12) =
        (vec![0.0; level.len()], vec![false; level.len()], vec![0; level.len()]);
    let out =
        MixedDerivedColumns { a7: &mut a7, b12: &mut b12, c12: &mut c12, ..Default::default() };
    Mixed::derive_columns(MixedColumns { level: &level }, out).unwrap();
    for (row, &level) in level.iter().enumerate() {
        let expected =
            (f64::from(after(level, 6)) + 0.5, after(level, 11) >= 100, after(level, 12));
        let (sheet, all) = (Mixed { level }, Mixed { level }.derived());
        assert_eq!((sheet.a7(), sheet.b12(), sheet.c12()), expected);
        assert_eq!((all.a7, all.b12, all.c12), expected);
        assert_eq!((a7[row], b12[row], c12[row]), expected);
    }
}
