//! The three macros. Each passes `$crate` on, so the crate may be renamed or re-exported.

/// Declares free rules, and sheets: structs of stored values with the stats derived from them.
///
/// A rule is written as the function that it becomes. Its body is `= formula;` or a pipeline.
///
/// ```
/// use statblock::prelude::*;
///
/// stat! {
///     pub struct Hero {
///         pub level: i32 in 1..=100 = 1,
///         pub health: i32 in 0..=max_health = max_health,
///     }
///
///     impl Hero {
///         pub fn max_health(&self) -> i32 = "Level × 15";
///
///         pub fn damage(&self) -> i32 {
///             base level * 2;
///             when health <= 25% => multiplier 1.5;
///         }
///     }
///
///     pub fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
/// }
///
/// let hero = Hero { level: 20, health: 75 };
/// assert_eq!(hero.damage(), 60);
/// assert_eq!(mitigated(hero.damage(), 50), 40);
/// ```
#[macro_export]
macro_rules! stat {
    ($($items:tt)*) => { $crate::__compile! { stat { $($items)* } } };
}

/// Declares curves over an integer first parameter, such as a level or a rank.
///
/// Where the parameters have ranges, a costly curve is computed at compile time.
///
/// ```
/// statblock::progression! {
///     pub const fn sneak_dice(level: i32 in 0..=20) -> i32 = div_ceil(level, 2);
///     pub fn price(owned: i32 in 0..=250) -> i64 = 10 * 1.15 ^ owned;
/// }
///
/// assert_eq!(sneak_dice(19), 10);
/// assert_eq!(price(10), 40);
/// ```
#[macro_export]
macro_rules! progression {
    ($($items:tt)*) => { $crate::__compile! { progression { $($items)* } } };
}

/// Declares reusable sets of pipeline statements.
///
/// A pipeline takes a set in with `apply`. A set is also a function, whose result says which
/// breakpoints hold.
///
/// ```
/// statblock::breakpoint! {
///     pub fn tiers(level: i32) {
///         veteran: when level >= 20 => multiplier 1.25;
///         legend:  when level >= 60 => multiplier 2.2, post_flat 200;
///     }
/// }
///
/// assert_eq!(tiers(60).apply(100), 475);
/// assert!(tiers(60).rose_since(tiers(59)).eq(["legend"]));
/// ```
#[macro_export]
macro_rules! breakpoint {
    ($($items:tt)*) => { $crate::__compile! { breakpoint { $($items)* } } };
}

// These tell the compiler which features this build of the runtime has.

#[cfg(not(any(feature = "tuning", feature = "__loaded")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __compile {
    ($kind:ident $items:tt) => {
        $crate::__private::compile! { $crate $kind () [] $items }
    };
}

#[cfg(all(feature = "tuning", not(feature = "__loaded")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __compile {
    ($kind:ident $items:tt) => {
        $crate::__private::compile! { $crate $kind (tuning) [] $items }
    };
}

#[cfg(all(feature = "__loaded", not(feature = "tuning")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __compile {
    ($kind:ident $items:tt) => {
        $crate::__private::compile! { $crate $kind (lending) [] $items }
    };
}

#[cfg(all(feature = "__loaded", feature = "tuning", not(feature = "__dynamic")))]
#[doc(hidden)]
#[macro_export]
macro_rules! __compile {
    ($kind:ident $items:tt) => {
        $crate::__private::compile! { $crate $kind (tuning lending) [] $items }
    };
}

#[cfg(feature = "__dynamic")]
#[doc(hidden)]
#[macro_export]
macro_rules! __compile {
    ($kind:ident $items:tt) => {
        $crate::__private::compile! { $crate $kind (tuning lending dynamic) [] $items }
    };
}

#[cfg(feature = "alloc")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "alloc"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_alloc {
    ($($items:tt)*) => {};
}
