//! `Decimal` in plain Rust.

use statblock::Decimal;

use crate::dec;

#[test]
fn parsing() {
    for (text, millionths) in [
        ("1.15", 1_150_000),
        ("-0.000001", -1),
        ("+5", 5_000_000),
        ("−2.5", -2_500_000),
        (".5", 500_000),
        ("7.", 7_000_000),
        ("15%", 150_000),
        ("0.0001%", 1),
        ("1.500000000", 1_500_000),
        ("9223372036854.775807", i64::MAX),
        ("-9223372036854.775808", i64::MIN),
    ] {
        assert_eq!(dec(text).millionths(), millionths, "{text}");
    }
    let error = |text: &str| text.parse::<Decimal>().unwrap_err().to_string();
    for text in ["", "-", ".", "%", "1,5", "1e3", " 1", "--1", "1.2.3", "NaN", "١"] {
        assert!(error(text).starts_with("expected a number"), "{text}");
    }
    assert!(
        error("0.0000001").contains("six decimal places")
            && error("0.00001%").contains("six decimal places")
    );
    assert!(error("9223372036854.775808").contains("within"));
}

#[test]
fn printing() {
    assert_eq!(
        format!("{} {} {:?}", dec("100"), dec("-0.05"), Decimal::MIN),
        "100 -0.05 -9223372036854.775808"
    );
    assert_eq!(
        format!("{:.2} {:.0} {:.8} {:.1}", dec("1.005"), dec("-2.5"), dec("1.5"), dec("-0.04")),
        "1.01 -3 1.50000000 0.0"
    );
    assert_eq!(
        format!("[{0:>7}] [{0:<7}] [{0:+}] [{1:07.2}]", dec("1.5"), dec("-1.5")),
        "[    1.5] [1.5    ] [+1.5] [-001.50]"
    );
}

#[test]
fn operators_round_toward_zero_and_saturate() {
    assert_eq!(dec("0.1") + dec("0.2"), dec("0.3"));
    assert_eq!(dec("-0.000003") * dec("0.5"), dec("-0.000001"));
    assert_eq!((dec("2") / dec("3"), dec("-7.5") % dec("2")), (dec("0.666666"), dec("-1.5")));
    assert_eq!(
        (Decimal::MAX + Decimal::ONE, Decimal::MIN * dec("2"), -Decimal::MIN),
        (Decimal::MAX, Decimal::MIN, Decimal::MAX)
    );
    assert_eq!(
        [Decimal::MAX, Decimal::MAX, Decimal::MIN].iter().sum::<Decimal>(),
        Decimal::from_millionths(i64::MAX - 1)
    );
    assert_eq!(
        (dec("1").checked_div(Decimal::ZERO), dec("1").checked_div(dec("8"))),
        (None, Some(dec("0.125")))
    );
    let mut total = Decimal::from(3_u8);
    total -= dec("0.5");
    total *= Decimal::from(-2);
    assert_eq!((total, total.abs()), (dec("-5"), dec("5")));
}

#[test]
fn conversions() {
    assert_eq!(
        (Decimal::from(u64::MAX), dec("-2.9").to_i64(), dec("1.15").to_f64()),
        (Decimal::MAX, -2, 1.15)
    );
    assert_eq!(
        Decimal::from_millionths((1 << 62) + 1).to_f64(),
        "4611686018427.387905".parse::<f64>().unwrap()
    );
    assert_eq!([1.15, f64::NAN, 1e13].map(Decimal::from_f64), [Some(dec("1.15")), None, None]);
}

const SAVED: [i64; 5] = [0, 1_150_000, -1, i64::MAX, i64::MIN];

#[test]
fn saved_decimals_keep_opening() {
    let values = SAVED.map(Decimal::from_millionths);
    let (json, binary) = (
        include_str!("../fixtures/decimal-1.json").trim(),
        include_bytes!("../fixtures/decimal-1.postcard"),
    );
    assert_eq!(serde_json::from_str::<[Decimal; 5]>(json).unwrap(), values);
    assert_eq!(postcard::from_bytes::<[Decimal; 5]>(binary).unwrap(), values);
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&values).unwrap(), binary);
}

#[test]
fn text_formats_also_load_numbers_and_percentages() {
    let load =
        |json: &str| serde_json::from_str::<Decimal>(json).map_err(|error| error.to_string());
    assert_eq!(
        ["5", "-5", "1.15", "\"15%\""].map(|json| load(json).unwrap()),
        ["5", "-5", "1.15", "0.15"].map(dec)
    );
    assert!(load("1e300").unwrap_err().contains("outside the range"));
    assert!(load("18446744073709551615").unwrap_err().contains("outside the range"));
    assert!(load("\"1,5\"").unwrap_err().starts_with("cannot read \"1,5\": expected a number"));
}

#[test]
fn operators_take_references() {
    let (a, b) = (&dec("1.5"), &dec("0.4"));
    assert_eq!(
        [a + b, *a - b, a * *b, a / b, a % b],
        ["1.9", "1.1", "0.6", "3.75", "0.3"].map(dec)
    );
    let mut total = *a;
    total -= b;
    assert_eq!(total, dec("1.1"));
}
