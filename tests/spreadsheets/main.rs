//! Tables from CSV files. The compiler's own tests have the errors.

#![deny(warnings)]

use statblock::prelude::*;

/// Each file has the same numbers in another form.
macro_rules! forms {
    ($($name:ident $file:literal)*) => {$(
        #[test]
        fn $name() {
            stat! {
                fn size(level: i32) -> f64 = thresholds(level, csv($file, key: "level", value: "größe"));
                fn bonus(row: i32) -> f64 = lookup(row, csv($file, value: "bonus"));
            }
            assert_eq!([0, 1, 4, 5, 999, 1000].map(size), [0.0, -0.5, -0.5, 1200.0, 1200.0, 1_234_567.25]);
            assert_eq!([0, 1, 2, 3].map(bonus), [0.05, 0.125, 1.0, 1.0]);
        }
    )*};
}

forms! {
    clean "tests/spreadsheets/forms/clean.csv"
    byte_order_mark "tests/spreadsheets/forms/byte_order_mark.csv"
    utf_16 "tests/spreadsheets/forms/utf_16.csv"
    utf_16_big_endian "tests/spreadsheets/forms/utf_16_big_endian.csv"
    utf_16_unmarked "tests/spreadsheets/forms/utf_16_unmarked.csv"
    windows_1252 "tests/spreadsheets/forms/windows_1252.csv"
    crlf "tests/spreadsheets/forms/crlf.csv"
    cr "tests/spreadsheets/forms/cr.csv"
    no_last_line_end "tests/spreadsheets/forms/no_last_line_end.csv"
    semicolons "tests/spreadsheets/forms/semicolons.csv"
    tabs "tests/spreadsheets/forms/tabs.csv"
    separator_line "tests/spreadsheets/forms/separator_line.csv"
    decimal_commas "tests/spreadsheets/forms/decimal_commas.csv"
    quoted_decimal_commas "tests/spreadsheets/forms/quoted_decimal_commas.csv"
    thousands "tests/spreadsheets/forms/thousands.csv"
    other_thousands "tests/spreadsheets/forms/other_thousands.csv"
    formatted "tests/spreadsheets/forms/formatted.csv"
    quoted "tests/spreadsheets/forms/quoted.csv"
    loose_headers "tests/spreadsheets/forms/loose_headers.csv"
    title "tests/spreadsheets/forms/title.csv"
    empty_rows "tests/spreadsheets/forms/empty_rows.csv"
    extra_columns "tests/spreadsheets/forms/extra_columns.csv"
    unicode_minus "tests/spreadsheets/forms/unicode_minus.csv"
}

#[test]
fn every_curve_takes_a_file() {
    progression! {
        const fn up_to(level: i32) -> i32 = custom(level, csv("tests/spreadsheets/slots.csv", key: "level", value: "1st"));
        fn between(level: i32) -> Decimal = "INTERPOLATE(Level, CSV('tests/spreadsheets/slots.csv', key: 'Level', value: '2nd', empty: 0))";
        fn halved(row: i32) -> Decimal = lookup(row, csv("tests/spreadsheets/slots.csv", value: "level")) / 2;
        fn raised(row: i32) -> i32 { base 1000; add_percent lookup(row, csv("tests/spreadsheets/forms/clean.csv", value: "bonus")); }
    }
    assert_eq!([0, 1, 2, 9].map(up_to), [2, 2, 4, 4]);
    assert_eq!([2, 4].map(|level| between(level).to_f64()), [1.0, 2.5]);
    assert_eq!((halved(1), raised(1)), (1.into(), 1125));
}

#[test]
fn a_grid_is_read_by_row_and_column() {
    stat! {
        fn slots(level: i32, slot: i32) -> i32 = grid(level, slot, csv("tests/spreadsheets/slots.csv", key: "level", empty: 0), below: -1);
    }
    let expected = [
        [-1; 5],
        [-1, 2, 0, 0, 0],
        [-1, 2, 0, 0, 0],
        [-1, 4, 2, 0, 0],
        [-1, 4, 2, 0, 0],
        [-1, 4, 3, 2, 2],
        [-1, 4, 3, 2, 2],
    ];
    assert_eq!(
        [0, 1, 2, 3, 4, 5, i32::MAX]
            .map(|level| [i32::MIN, 1, 2, 3, 4].map(|slot| slots(level, slot))),
        expected
    );
}

#[test]
fn an_option_settles_what_is_ambiguous() {
    stat! {
        fn point(size: i32) -> f64 = grid(1, size, csv("tests/spreadsheets/ambiguous.csv", key: "rank", value: "cost", decimal: "."));
        fn comma(size: i32) -> f64 = grid(1, size, csv("tests/spreadsheets/ambiguous.csv", key: "rank", value: "cost", decimal: ","));
    }
    assert_eq!([point(1), point(2), comma(1), comma(2)], [1200.0, 2500.0, 1.2, 2.5]);
}

#[test]
fn one_column_keeps_its_decimal_commas_and_says_what_a_gap_is() {
    stat! {
        fn skipped(row: i32) -> f64 = lookup(row, csv("tests/spreadsheets/one_column.csv", value: "rate", empty: "skip"));
        fn counted(row: i32) -> f64 = lookup(row, csv("tests/spreadsheets/one_column.csv", value: "rate", empty: 9));
    }
    assert_eq!([0, 1, 2, 3, 4].map(skipped), [1.5, 2.0, 2.25, 2.25, 2.25]);
    assert_eq!([0, 1, 2, 3, 4].map(counted), [1.5, 2.0, 9.0, 2.25, 2.25]);
}

#[test]
fn the_headers_of_a_grid_are_numbers_like_any_other() {
    stat! {
        fn price(size: f64) -> f64 = grid(1, size, csv("tests/spreadsheets/prices.csv", key: "level"));
        fn settled_by_others(level: i32) -> f64 = thresholds(level, csv("tests/spreadsheets/prices.csv", key: "level", value: "0,5"));
    }
    assert_eq!([0.4, 0.5, 999.0, 1000.0, 1500.0].map(price), [0.0, 1.25, 1.25, 5.0, 7.0]);
    assert_eq!(settled_by_others(1), 1.25);
}
