//! `first`, and the search for the next breakpoint.

use statblock::BreakpointSet;
use statblock::prelude::*;

use crate::dec;

/// Tiers from level 60 down to 1, with the multipliers 1.97 down to 1.38.
macro_rules! sixty_tiers {
    ($($level:literal)*) => {
        stat! {
            fn damage(hit: i32, level: i32) -> i32 {
                base hit;
                first { $(when level >= $level => multiplier 1.37 + $level * 0.01;)* }
            }

            fn shares(level: i32, cap: i32 in 1..) -> Decimal {
                first { $(when level >= $level => flat ratio(level, cap + $level);)* }
            }

            fn scaled(hit: i32, level: i32, rate: Decimal) -> i32 {
                base hit;
                first { $(when level >= $level => multiplier rate + $level;)* }
            }
        }

        breakpoint! {
            fn ranks(level: i32) { first { $(when level >= $level => multiplier 1.37 + $level * 0.01;)* } }
        }
    };
}

sixty_tiers!(60 59 58 57 56 55 54 53 52 51 50 49 48 47 46 45 44 43 42 41 40 39 38 37 36 35 34 33 32 31 30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1);

#[test]
fn tiers_need_only_the_width_of_the_one_that_applies() {
    for level in 1..=60 {
        assert_eq!(damage(100, level), 137 + level);
        assert_eq!(ranks(level).apply(100), 137 + level);
        assert_eq!(shares(level, 3 * level), dec("0.25"));
        assert_eq!(scaled(10, level, dec("0.5")), 10 * level + 5);
    }
    assert_eq!([damage(100, 0), damage(100, 99)], [100, 197]);
}

#[test]
fn a_tier_with_no_steps_gives_way_to_the_next() {
    stat! {
        fn bonus(x: i32 in 0..=30) -> i32 {
            base 100;
            first { every 10 of x => multiplier 2, flat 1; when x >= 5 => multiplier 1.5, multiplier 3; }
        }
    }
    assert_eq!([0, 5, 10, 25].map(bonus), [100, 450, 202, 408]);
}

#[test]
fn the_next_breakpoint_is_found_along_any_input() {
    stat! { struct Hero { strength: i32 } }
    breakpoint! {
        use Hero;
        fn perks(level: i32, hero: &Hero) {
            flat level;
            every 8 of hero.strength up_to 2 times => flat 10;
            window: when level == 17;
            when level >= 40 => multiplier 2;
        }
    }
    let by_level = |from| perks::next_breakpoint(from..=100, |at| perks(at, &Hero { strength: 0 }));
    assert_eq!([1, 17, 18, 40, 101].map(by_level), [Some(17), Some(18), Some(40), None, None]);
    let at_strength = |strength| perks(1, &Hero { strength });
    assert_eq!(perks::next_breakpoint(9..=99, at_strength), Some(16));
    assert_eq!(perks::next_breakpoint(16..=99, at_strength), None);
    assert_eq!(perks::next_breakpoint((0..=99).rev(), at_strength), Some(15));
    assert_eq!(ranks::next_breakpoint(7..=99, ranks), Some(8));
}
