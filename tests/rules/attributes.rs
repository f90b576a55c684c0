//! Attributes that generated code could trip over. Any warning here fails the build.

use statblock::prelude::*;

stat! {
    #[derive(Default)]
    struct Veteran {
        #[deprecated = "use `level`"]
        rank: i32 in 0..=cap,
        level: i32,
        modifiers: Modifiers<VeteranGroup, 2>,
    }

    impl Veteran {
        #[deprecated]
        group luck: i32 = sum;

        #[deprecated(note = "use `power`")]
        pub fn might(&self) -> i32 { base level * 2 + rank + luck; modifiable; }
        pub fn power(&self) -> i32 = might + 1;
        fn cap(&self) -> i32 = 5;
    }

    #[cfg_attr(all(), deprecated)]
    fn old_cost(x: i32) -> i32 = x * OLD_RATE;

    #[deprecated]
    tunable OLD_RATE: i32 = 3;

    #[deprecated]
    struct Relic { age: i32 = 3 }
}

breakpoint! {
    #[deprecated]
    fn old_tiers(level: i32) { when level > 1 => flat 1; }
}

#[test]
fn what_is_deprecated_warns_only_where_the_user_names_it() {
    let veteran = Veteran { level: 3, ..Veteran::default() };
    assert_eq!(veteran.power(), 7);
    #[expect(deprecated)]
    let old = (veteran.might(), old_cost(2), Relic::default().age, old_tiers(2).apply(0));
    assert_eq!(old, (6, 6, 3, 1));
}

#[test]
fn an_expectation_is_taken_as_an_allowance() {
    stat! {
        #[expect(dead_code, reason = "not in the game yet")]
        fn unused(x: i32) -> i32 = x;

        #[expect(statblock::always_true, non_snake_case)]
        fn Bonus(level: i32 in 1..=9) -> i32 { when level >= 1 => flat 5; }
    }
    assert_eq!(Bonus(3), 5);
}

#[test]
fn cfg_attr_can_make_any_attribute_that_the_compiler_reads() {
    stat! {
        #[cfg_attr(all(), cfg(any()))]
        fn speed(x: i32) -> i32 = x + 1;

        #[cfg_attr(any(), cfg(any()))]
        #[cfg_attr(all(), inline(always), doc = "Doubles.", cfg_attr(all(), allow(statblock::always_true)))]
        fn speed(x: i32 in 1..) -> i32 { when x > 0 => flat x * 2; }

        #[cfg_attr(any(), derive(Default))]
        #[cfg_attr(all(), derive(Clone, Debug))]
        struct Unit {
            #[cfg_attr(all(), cfg(any()))]
            gone: i32 = 1,
            kept: i32 = 2,
        }

        impl Unit {
            #[cfg_attr(not(any()), allow(unused), cfg(any()))]
            fn absent(&self) -> i32 = gone;
        }
    }
    assert_eq!((speed(4), speed::INFO.docs()), (8, "Doubles."));
    assert_eq!(format!("{:?}", Unit::default().clone()), "Unit { kept: 2 }");
}

#[test]
fn a_sheet_of_bytes_may_be_packed() {
    stat! {
        #[repr(C, packed)]
        struct Tile { height: u8 in 0..=9, is_wet: bool }
        impl Tile { fn cost(&self) -> i32 = height + int(is_wet); }
    }
    assert_eq!(Tile { height: 20, is_wet: true }.cost(), 10);
}

#[forbid(deprecated)]
mod forbidding {
    statblock::stat! {
        #[deprecated]
        pub fn old_cost(x: i32) -> i32 = x;

        #[allow(dead_code)]
        struct Unit { level: i32 }
        impl Unit {
            #[deprecated]
            #[allow(dead_code)]
            fn might(&self) -> i32 = level * 2;
        }
    }
}

#[test]
#[expect(deprecated)]
fn a_deprecated_rule_that_nothing_calls_passes_a_forbid() {
    assert_eq!(forbidding::old_cost(2), 2);
}

#[test]
fn a_set_that_tests_an_enum_once_does_not_copy_it() {
    enum Stance {
        Low,
        High,
    }
    breakpoint! { fn guard(stance: Stance) { when stance == Low => flat 1; } }
    assert_eq!([guard(Stance::Low).apply(10), guard(Stance::High).apply(10)], [11, 10]);
}
