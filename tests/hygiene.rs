//! The macros behave wherever people put macros.

#![forbid(unsafe_code)]
#![deny(warnings)]

use statblock::prelude::*;

#[test]
fn rules_sets_and_sheets_cross_crates() {
    use statblock_downstream::{Kind, Monster};
    stat! {
        use ::statblock_downstream::{Monster, ranks as tiers, xp};
        fn threat(target: &Monster) -> i64 {
            base xp(target.level);
            apply tiers(target.level, target.kind);
            when target.health < 100% && target.kind == Undead => post_flat 1;
        }
    }
    // Its maximum health is (200 + 7 + 10) × 1.5 = 325.
    let monster = |health| Monster { kind: Kind::Undead, level: 20, health, ..Monster::default() };
    assert_eq!((threat(&monster(325)), threat(&monster(324))), (6025, 6026));
}

#[test]
fn enums_tables_and_constants_cross_crates() {
    use statblock_downstream::loot::{Bag, Loot, Stack};
    stat! {
        use ::statblock_downstream::loot::{Bag, Element, Loot, SLOTS};
        fn offer(loot: Loot, bag: &Bag) -> Decimal =
            loot.best.value(10) / loot.weight + count(e in loot.best.elements, bag.guard(e) > 0) * 100 + bag.weight * SLOTS;
    }
    let bag =
        Bag { stacks: [None, Some(Stack { loot: Loot::FireSword, count: 99 })], ..Bag::default() };
    assert_eq!(offer(Loot::RustySword, &bag).to_f64(), 40.5 / 3.0 + 200.0 + 72.0);
}

#[test]
fn another_crate_s_macro_declares_a_rule() {
    statblock_downstream::scaled_rule!(tripled, 1 + 2);
    assert_eq!(tripled(5), 15);
}

#[no_implicit_prelude]
mod bare {
    #![allow(
        non_camel_case_types,
        non_upper_case_globals,
        non_snake_case,
        dead_code,
        unused_macros
    )]

    struct Result;
    struct Option;
    struct Default;
    struct Some;
    struct None;
    struct Ok;
    struct Iterator;
    struct Decimal;
    struct Sheet;
    mod core {}
    mod std {}
    mod statblock {}
    const value: u8 = 0;
    const out: u8 = 0;
    const tmp: u8 = 0;
    const label: u8 = 0;
    const i: u8 = 0;
    const f: u8 = 0;
    macro_rules! compile_error {
        () => {};
    }

    #[derive(::core::clone::Clone, ::core::marker::Copy)]
    pub enum Class {
        Mage,
    }

    ::statblock::breakpoint! { pub fn tiers(level: i32) { veteran: when level >= 20 => multiplier 1.25; } }

    ::statblock::stat! {
        use tiers;
        pub struct Hero {
            pub value: i32 in 0..=cap = cap,
            pub out: [f32; 2] in 0..=1,
            pub gold: ::statblock::Decimal,
            pub class: Class = Mage,
        }
        impl Hero {
            pub fn cap(&self) -> i32 = 40;
            pub fn i(&self) -> i32 { base value + out[0]; apply tiers(value); }
            pub fn tmp(&self) -> i64 = if class == Mage { gold * gold * gold / (value + 1) } else { sum(f in 0..value, f) };
        }
        pub fn free(x: i32, hero: &Hero) -> i32 = x + hero.i;
    }

    ::statblock::stat! {
        pub const CAP: i32 = 3;
        pub enum Element { Some, None, Ok }
        pub table Rune { pub index: i32, pub key: ::core::option::Option<Element>, pub all: &'static [Element], pub fn fmt(x: i32) -> i32 } = {
            Default { index: CAP, key: Element::Ok, all: [Ok], fmt: x * index },
        };
        pub struct Pouch {
            pub each: ::statblock::Per<Element, i32> in 0..=CAP = 2,
            pub rune: ::core::option::Option<Rune> = Some(Rune::Default),
            pub store: ::statblock::Modifiers<PouchGroup, 1>,
        }
        impl Pouch {
            group ward[Element]: i32 = sum;
            pub fn power(&self) -> ::core::option::Option<i32> =
                match rune { Some(held) => Some(held.fmt(sum(e in held.all, each[e] + ward[e]))), None => None };
        }
    }
}

#[test]
fn no_prelude_and_the_user_s_own_names() {
    let hero = bare::Hero { gold: 41.into(), ..Default::default() };
    assert_eq!((bare::free(1, &hero), hero.derived().tmp), (51, 1681));
    assert_eq!(bare::Pouch::default().derived().power, Some(6));
}

#[test]
fn fragments_keep_their_grouping() {
    macro_rules! rule {
        ($(#[$meta:meta])* $visibility:vis $name:ident($x:ident: $ty:ty, $range:expr) = $e:expr, $text:expr, $n:literal, $variant:path) => {
            stat! {
                $(#[$meta])*
                $visibility fn $name($x: $ty in $range, class: bare::Class) -> $ty {
                    base 2 * $e - $e ^ 2;
                    flat $text;
                    when class == $variant => add_percent $n%;
                }
            }
        };
    }
    rule!(#[cfg(all())] #[must_use] pub(crate) grouped(x: i32, 0..=9) = x + 1, "X × 100", -50, bare::Class::Mage);
    rule!(#[cfg(any())] grouped(x: i32, 0..=9) = x, "", 1, bare::Class::Mage);
    assert_eq!(grouped(99, bare::Class::Mage), (20 - 100 + 900) / 2);
}

macro_rules! module_with_rule {
    ($module:ident, $value:literal) => {
        pub mod $module {
            statblock::stat! { pub fn value() -> i32 = $value; }
        }
    };
}
module_with_rule!(one, 1);
module_with_rule!(two, 2);

#[test]
fn two_expansions_of_one_macro_export_different_macros() {
    stat! { use {one::value as a, two::value as b}; fn both() -> i32 = a * 10 + b; }
    assert_eq!(both(), 12);
}

#[test]
fn cfg_applies_before_names_are_resolved() {
    stat! {
        #[cfg(any())]
        use nowhere::missing;
        #[cfg(test)]
        use one::value;
        #[cfg(not(test))]
        extern const GONE: i32;

        #[cfg_attr(test, derive(Debug))]
        struct Hero {
            #[cfg(any())]
            level: Missing in 5..=1,
            #[cfg(all(test, not(any())))]
            level: i32 = 3,
        }

        impl Hero {
            #[cfg(any())]
            pub fn power(&self) -> i32 = missing(GONE) +;
            #[cfg(test)]
            pub fn power(&self) -> i32 = level + value;
        }

        #[cfg(any())]
        impl Hero { pub fn power(&self) -> i32 = 0; }

        #[cfg(false)]
        struct Hero {}
    }
    assert_eq!(
        (format!("{:?}", Hero::default()), Hero::default().derived().power),
        ("Hero { level: 3 }".into(), 4)
    );
}

mod outer {
    pub mod inner {
        statblock::stat! {
            fn private() -> i32 = 1;
            pub(self) fn own() -> i32 = private + 1;
            pub(super) fn parent() -> i32 = own + 1;
            pub(in crate::outer) fn within() -> i32 = parent + 1;
            pub(crate) fn r#type(r#in: i32) -> i32 = within + r#in;
            pub fn größe(r#match: i32) -> i32 = r#type(r#match);

            pub(super) struct Überblick { pub(super) r#fn: i32 in 0..=r#loop }
            impl Überblick { pub(super) fn r#loop(&self) -> i32 = 5; }
        }
    }

    statblock::stat! {
        use inner::{parent, r#type, within, Überblick};
        fn read(sheet: &inner::Überblick) -> i32 = sheet.r#fn;
        pub fn total() -> i32 = parent + within + r#type(1);
    }

    pub fn read_nine() -> i32 {
        read(&inner::Überblick { r#fn: 9 })
    }
}

pub use outer::inner::größe as size;

#[test]
fn every_visibility_and_spelling() {
    stat! { use size; fn again() -> i32 = size(2); }
    assert_eq!((outer::total(), again(), outer::read_nine()), (12, 6, 5));
}

#[test]
fn a_rule_may_take_the_name_of_a_built_in_function() {
    stat! { fn linear(x: i32) -> i32 = x + 1; fn caller(x: i32, linear: i32) -> i32 = linear(x) * linear; }
    assert_eq!(caller(1, 10), 20);
}

#[test]
fn a_hundred_imports_fit_the_default_recursion_limit() {
    macro_rules! hundred {
        ($($name:ident)*) => {
            mod source { $(statblock::stat! { pub(crate) fn $name() -> i32 = 1; })* }
            stat! { use source::{$($name),*}; fn all() -> i32 = 0 $(+ $name)*; }
        };
    }
    hundred! {
        r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 r14 r15 r16 r17 r18 r19
        r20 r21 r22 r23 r24 r25 r26 r27 r28 r29 r30 r31 r32 r33 r34 r35 r36 r37 r38 r39
        r40 r41 r42 r43 r44 r45 r46 r47 r48 r49 r50 r51 r52 r53 r54 r55 r56 r57 r58 r59
        r60 r61 r62 r63 r64 r65 r66 r67 r68 r69 r70 r71 r72 r73 r74 r75 r76 r77 r78 r79
        r80 r81 r82 r83 r84 r85 r86 r87 r88 r89 r90 r91 r92 r93 r94 r95 r96 r97 r98 r99
    }
    assert_eq!(all(), 100);
}

#[test]
fn each_limit_can_be_reached() {
    macro_rules! doubled {
        ($then:ident [$($part:tt)*]) => { $then! { $($part)* } };
        ($then:ident [$($part:tt)*] + $($more:tt)*) => { doubled! { $then [$($part)* $($part)*] $($more)* } };
    }
    macro_rules! terms { ($($term:tt)*) => { stat! { fn terms(x: i32) -> i64 = 0 $($term)*; } }; }
    macro_rules! negations { ($($minus:tt)*) => { stat! { fn negations(x: i32) -> i32 = $($minus)* x; } }; }
    macro_rules! statements { ($($line:tt)*) => { stat! { fn statements(x: i32) -> i32 { $($line)* } } }; }
    macro_rules! branches { ($($branch:tt)*) => { stat! {
        #[allow(statblock::impossible_condition)]
        fn branches(x: i32) -> i32 = $($branch)* { 0 };
    } }; }
    macro_rules! rows { ($($row:tt)*) => { stat! { fn rows(i: i32) -> i32 = lookup(i, [$($row)*]); } }; }
    doubled! { terms [+ x] + + + + + + + + + + }
    doubled! { negations [-] + + + + + + + }
    doubled! { statements [when x > 0 => flat 1;] + + + + + + + + }
    doubled! { branches [if x > 0 { 100 / x } else] + + + + + + + + }
    doubled! { rows [3, 1, 4, 1,] + + + + + + + + + + + + + + }
    stat! { fn sum_of(n: i32 in 0..=65536) -> i64 = sum(k in 0..n, k); }

    assert_eq!((terms(3), negations(7), statements(1), branches(5)), (3072, 7, 256, 20));
    assert_eq!((rows(65534), rows(i32::MAX), sum_of(65536)), (4, 1, 65536 * 65535 / 2));
}
