//! The float functions come from libm. A version of it that gives other bits must not go unnoticed.

use statblock::Fingerprint;

statblock::stat! {
    fn double(n: u8, x: f64) -> f64 = lookup(n, [cbrt(x), exp(x), ln(x), log2(x), log10(x), x ^ 1.375]);
    fn single(n: u8, x: f32) -> f32 = lookup(n, [cbrt(x), exp(x), ln(x), log2(x), log10(x), x ^ 1.375]);
}

/// Each input, with the bits of its correctly rounded results, from mpmath at 300 bits.
#[rustfmt::skip]
const KNOWN: [(f32, [u64; 6], [u32; 6]); 4] = [
    (0.3125, [0x3fe5b7209557b0ee, 0x3ff5de9176045ff5, 0xbff29c440606e6ab, 0xbffad961ed0cb91d, 0xbfe02a30498eb0fd, 0x3fc9dc29da71aca8], [0x3f2db905, 0x3faef48c, 0xbf94e220, 0xbfd6cb0f, 0xbf015182, 0x3e4ee14f]),
    (1.75, [0x3ff347f8aadab855, 0x401704b6905bacbf, 0x3fe1e85f5e7040d0, 0x3fe9d5d9fd5010b3, 0x3fcf1bdeeb654901, 0x400144dd7b718397], [0x3f9a3fc5, 0x40b825b5, 0x3f0f42fb, 0x3f4eaed0, 0x3e78def7, 0x400a26ec]),
    (10.5, [0x400184a0aa58191f, 0x40e1bb7015e84d3b, 0x4002cf9dd4b12035, 0x400b23775123e2e1, 0x3ff056ca97287d1f, 0x40395bf386b35e3a], [0x400c2505, 0x470ddb81, 0x40167cef, 0x40591bbb, 0x3f82b655, 0x41cadf9c]),
    (61.25, [0x400f88f1dedf72f0, 0x45749b6c779ee75c, 0x401075b9155601fd, 0x4017bf1e0410d5e6, 0x3ffc97fc8f0130c0, 0x4071e98b40836812], [0x407c478f, 0x6ba4db64, 0x4083adc9, 0x40bdf8f0, 0x3fe4bfe4, 0x438f4c5a]),
];

#[test]
fn they_are_within_a_bit_of_the_true_results() {
    for (x, doubles, singles) in KNOWN {
        for n in 0..6 {
            assert!(double(n, x.into()).to_bits().abs_diff(doubles[n as usize]) <= 1, "{n} {x}");
            assert!(single(n, x).to_bits().abs_diff(singles[n as usize]) <= 1, "{n} {x}");
        }
    }
}

/// The fixture is what libm 0.2.16 gives. Peers and replays compare it, so it may never change.
#[test]
fn their_fingerprint_is_the_stored_one() {
    let stored = include_str!("../fixtures/float-functions-1.txt").trim();
    assert_eq!(Fingerprint::of_float_functions().to_string(), stored);
}
