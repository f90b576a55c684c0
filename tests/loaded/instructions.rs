//! Holds each instruction of the interpreter to the code that the macros emit, at the edges of each type.

use std::collections::BTreeSet;

use statblock::{Decimal, Value};
use statblock_formula::{Library, Output, Rules};

both_ways! {
    fn sums(a: i32, b: i32) -> i64 = a + b + 7 - (a - 2 * b) + (9 - b);
    fn products(a: i32, b: i16) -> i64 = a * b + a + (b * 3 + 1) * (b * b);
    fn narrow(a: u8, b: i16) -> i32 = a / 7 + b / 4 + div_floor(b, 16) + div_floor(b, 10) + a % 5;
    fn shares(a: i32 in 0..=900, b: i32) -> i64 = a / 7 * (a / 9 + a / 11) + b / 7 + b / 1 + b / 1024 + b / 2147483647 + b / 1073741825;
    fn small(a: u8, b: i16) -> i32 = ((a + 1) * (a / 3) + b) + (a / 5 * 7 + 1) * (b / 9) + min(a, 9) * (if b > 0 { 3 } else { 8 }) + (a / 2) * (a / 9) / 5;
    fn by_constants(a: u32, b: u64) -> u64 = a / 1000 + b / 8 + b / 1000;
    fn quotients(a: i32, b: i16) -> i64 = if b == 0 { 0 } else { a / b + div_floor(a, b) * 3 + mod_floor(a, b) };
    fn roundings(a: i32, b: u8) -> i64 = round(ratio(a, b + 1)) + round_even(ratio(a, 4)) + ceil(ratio(a, b + 1));
    fn unsigned(a: u64, b: u64) -> u64 = if a < b { a / max(b - a, 1) } else if a == b { 1 } else { min(a, 5) };
    fn extremes(a: i32, b: i32) -> i64 = min(a, b) * 3 + max(a, b) + clamp(a, -5, 100) + abs(b) + sign(a);
    fn pooled(a: i32 in 0..=b, b: i32 in 1..=100) -> i32 = a * 2;
    fn tests(a: i64, b: i64) -> i32 = sum(n in 0..3, if a < b + n { 1 } else { 0 }) + if a <= b { 8 } else { 0 }
        + if a == b || a != 3 && !(b > 2) { 16 } else { 32 };
    fn choices(a: i32, b: i16) -> i64 = (if a > 3 { b } else { a }) * (if b >= 0 { 2 } else { 5 }) + if a == 1 { b } else { 9 };
    fn flags(a: bool, b: Option<i16>) -> Option<i32> = if a { None } else { Some(b.unwrap_or(4) + 1) };
    fn tables(a: i32, b: i64) -> i64 = lookup(a, [3, 1, 4, 1, 5, 9, 2, 6, 5, 35, 8])
        + thresholds(b, [-9000 => 1, 0 => 5, 2 => 2, 3 => 9, 7 => 4, 100 => 8, 255 => 1, 9000 => 7, 70000 => 3]);
    fn long_tables(a: u64, b: i64) -> i64 = thresholds(a * b, [-1e30 => 1, -5 => 2, 0 => 5, 2 => 2, 3 => 9, 7 => 4, 100 => 8, 1e19 => 7, 1e30 => 3])
        + thresholds(a * a * b, [-1e50 => 1, -5 => 2, 0 => 5, 2 => 2, 3 => 9, 7 => 4, 100 => 8, 1e19 => 7, 1e50 => 3]) * 10
        + lookup(b, [1e30, 3, 7e25 + 1, 4, 1, 5, 9, 2, 6, 5, 1e31 + 1]) % 1000;
    fn roots(a: i64, b: u8) -> i64 = isqrt(a) + iroot(a, 3) + ilog(max(a, 1), 10) + min(b, 3) ^ min(b, 20);
    fn long(a: i64, b: i64) -> i64 = (a * b + a - b) % 1000003 + div_floor(a * b, abs(a) + 1) % 77 + isqrt(a * b) % 1000;
    fn long_roots(a: i64, b: u8) -> i64 = iroot(a * a, 5) + ilog(a * a + 1, 7) + (3 ^ min(b, 70)) % 1000 + if a * a > a * b { 1 } else { 0 };
    fn wide(a: i64, b: u64) -> i64 = (a * a * b * b + a - b) % 1000003 + div_floor(a * a * a * 5, b + 1) % 77 + if a * a * a < b * b * b { 1 } else { 0 };
    fn wide_roots(a: i64, b: u8) -> i64 = isqrt(a ^ 6) % 1000 + iroot(a ^ 5, 7) % 1000 + ilog(a ^ 4 + 1, 3) + (3 ^ b) % 1000;
    fn decimals(a: Decimal, b: Decimal) -> Decimal = a * b / (abs(b) + 1);
    fn doubles(a: f64, b: f64) -> f64 = (a + b) * (a - b) / (b + 2.5) + a * 3 * (a * 4 + b) - -abs(a);
    fn fused(a: f64, b: f64) -> f64 = a * b + a;
    fn singles(a: f32, b: f32) -> f32 = (a + b) * (a - b) / (b + 2.5) - -abs(a) + min(a, b) + max(a, b);
    fn double_extremes(a: f64, b: f64) -> f64 = if a > 1 { min(a, b) } else { max(a, b) };
    fn float_tests(a: f64, b: f32) -> i32 = (if a < b { 1 } else { 0 }) + (if a >= b { 2 } else { 0 })
        + (if a == b { 4 } else { 0 }) + (if b != 1 { 8 } else { 0 }) + if b <= 2 { 16 } else { 0 };
    fn float_tables(a: f64, b: f32) -> i32 = thresholds(a, [-9 => 1, 0 => 5, 0.5 => 2, 1 => 9, 2.5 => 4, 100 => 8, 255 => 1, 9000 => 7, 1e30 => 3])
        + 10 * thresholds(b, [-9 => 1, 0 => 5, 0.1 => 2, 1 => 9, 2.5 => 4, 100 => 8, 255 => 1, 9000 => 7, 1e30 => 3]);
    fn double_functions(a: f64, b: u8) -> f64 = lookup(b, [sqrt(a), cbrt(a), exp(a), ln(a), log2(a), log10(a), a ^ a, a ^ ratio(1, 3)]);
    fn single_functions(a: f32, b: u8) -> f32 = lookup(b, [sqrt(a), cbrt(a), exp(a), ln(a), log2(a), log10(a), a ^ a, a ^ ratio(1, 3)]);
    fn double_roundings(a: f64, b: u8) -> f64 = lookup(b, [floor(a), ceil(a), trunc(a), round(a), round_even(a), round_half_down(a), (a) % 2]);
    fn single_roundings(a: f32, b: u8) -> f32 = lookup(b, [floor(a), ceil(a), trunc(a), round(a), round_even(a), round_half_down(a), (a) % 2]);
    fn to_double(a: i64, b: u64) -> f64 = float(a) + float(b) + float(a * b) + float(ratio(a, b + 1)) + float(ratio(a * a * a, b + 1));
    fn to_single(a: i64, b: u64) -> f32 = if b > 7 { ratio(a * a * a, b) } else { ratio(a, b + 1) };
    fn whole_singles(a: i32, b: f32) -> f32 = a + b;
    fn long_singles(a: u64, b: f32) -> f32 = a + b + a * a;
    fn shortened(a: f64, b: f32) -> f32 = a * b;
    fn to_byte(a: f64, b: f32) -> i8 = a + b;
    fn to_unsigned(a: f64, b: f32) -> u64 = a + b;
    fn to_decimal(a: f64, b: f32) -> Decimal = a + b;
    fn folds(a: u8, b: i16) -> i64 = sum(n in 0..a, n * b) + max(n in 0..=a, n * b % 7, empty: 0) + floor(sum(n in 1..=min(a, 9), ratio(b, n)));
    fn branches(a: u8, b: f64) -> f64 = if a > 2 { exp(b) + sum(n in 0..a, b) } else { 1 };
    fn calls(a: i32, b: i32) -> i64 = long(a, b) + quotients(a, 3) + long(b, 2) + pooled(a, b);
}

/// The values at the edges of a type, and some between.
trait Edges: Output + Into<Value> {
    fn edges() -> Vec<Self>;
}

macro_rules! edges {
    ($($($ty:ty),+ => $edges:expr;)*) => {$($(
        impl Edges for $ty {
            fn edges() -> Vec<Self> {
                $edges
            }
        }
    )+)*};
}

edges! {
    u8, i16, i32, u32, i64, u64 => {
        let small = [-70_000_i32, -9000, -7, -1, 0, 1, 2, 3, 4, 5, 6, 7, 10, 100, 255, 9000, 1 << 20];
        let large = [Self::MIN, Self::MIN + 1, Self::MAX / 3, Self::MAX / 2, Self::MAX / 2 + 1, Self::MAX - 1, Self::MAX];
        small.into_iter().filter_map(|small| Self::try_from(i128::from(small)).ok()).chain(large).collect()
    };
    f32, f64 => {
        let sizes = [0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 27.0, 255.9, 1e10, 2e19, Self::MIN_POSITIVE, Self::MAX, Self::INFINITY];
        sizes.into_iter().flat_map(|size| [size, -size]).chain([Self::NAN]).collect()
    };
    Decimal => i64::edges().into_iter().map(Self::from_millionths).collect();
    bool => vec![false, true];
    Option<i16> => i16::edges().into_iter().map(Some).chain([None]).collect();
}

/// Tells −0 from 0, and takes every NaN as one.
fn bits(value: impl Into<Value>) -> String {
    format!("{:?}", value.into())
}

fn compare<A: Edges, B: Edges, O: Output + Into<Value>>(
    rules: &Rules,
    name: &str,
    compiled: fn(A, B) -> O,
    explained: fn(A, B) -> String,
) {
    let (rule, pairs) = (rules.get(name).unwrap(), |a| B::edges().into_iter().map(move |b| (a, b)));
    let (firsts, seconds): (Vec<A>, Vec<B>) = A::edges().into_iter().flat_map(pairs).unzip();
    let (typed, mut batch) =
        (rule.typed::<(A, B), O>().unwrap(), vec![compiled(firsts[0], seconds[0]); firsts.len()]);
    typed.batch((&firsts, &seconds), &mut batch).unwrap();
    for (row, (a, b)) in firsts.iter().zip(&seconds).enumerate() {
        let (arguments, expected) = ([(*a).into(), (*b).into()], bits(compiled(*a, *b)));
        let loaded = [
            bits(typed.eval((a.given(), b.given()))),
            bits(batch[row]),
            bits(rule.call(&arguments).unwrap()),
        ];
        assert_eq!(loaded, [&*expected; 3], "{name}{arguments:?}");
        if row % 7 == 0 {
            assert_eq!(rule.explain(&arguments).unwrap().to_string(), explained(*a, *b));
        }
    }
}

#[test]
fn each_instruction_gives_the_bits_of_the_emitted_one() {
    let (mut used, mut all) = (BTreeSet::new(), BTreeSet::new());
    for library in [Library::new(), Library::new().__lowered_for_rust()] {
        let rules = library.rules(TEXT).unwrap();
        let mut compared = Vec::new();
        macro_rules! each {
            ($($rule:ident)*) => {$(
                compare(&rules, stringify!($rule), $rule, |a, b| $rule::explain(a, b).to_string());
                compared.push(stringify!($rule));
            )*};
        }
        each! {
            sums products narrow shares small by_constants quotients roundings unsigned extremes pooled tests choices flags
            tables long_tables roots long long_roots wide wide_roots decimals doubles fused singles
            double_extremes float_tests float_tables double_functions single_functions double_roundings
            single_roundings to_double to_single whole_singles long_singles shortened to_byte to_unsigned
            to_decimal folds branches calls
        }
        assert!(rules.iter().map(|rule| rule.name()).eq(compared));
        let [own, every] = rules.__instructions();
        used.extend(own);
        all.extend(every);
    }
    // Only a sheet has members, and those are read wherever a test lends one.
    assert_eq!(Vec::from_iter(all.difference(&used)), ["Member"]);
}
