//! Float functions that give the same bits on every platform.

pub use libm::{
    cbrt as cbrt_f64, cbrtf as cbrt_f32, exp as exp_f64, expf as exp_f32, log as ln_f64,
    log2 as log2_f64, log2f as log2_f32, log10 as log10_f64, log10f as log10_f32, logf as ln_f32,
    pow as pow_f64, powf as pow_f32,
};

/// `core` has no rounding functions, and libm's are neither `const` nor vectorisable.
macro_rules! exact_functions {
    ($float:ident, $libm_sqrt:ident: $sqrt:ident $min:ident $max:ident $even:ident $trunc:ident $floor:ident $ceil:ident $nearest:ident $half_down:ident) => {
        /// IEEE 754 fixes the result, so the hardware's square root is as portable as libm's.
        #[inline(always)]
        pub fn $sqrt(x: $float) -> $float {
            #[cfg(feature = "std")]
            return x.sqrt();
            #[cfg(not(feature = "std"))]
            return libm::$libm_sqrt(x);
        }

        /// Ignores NaN, and puts −0 below +0.
        #[inline(always)]
        pub const fn $min(a: $float, b: $float) -> $float {
            if (a < b) | b.is_nan() | ((a == b) & a.is_sign_negative()) { a } else { b }
        }

        /// Ignores NaN, and puts −0 below +0.
        #[inline(always)]
        pub const fn $max(a: $float, b: $float) -> $float {
            if (a > b) | b.is_nan() | ((a == b) & a.is_sign_positive()) { a } else { b }
        }

        #[inline(always)]
        pub const fn $even(x: $float) -> $float {
            // From here up a float has no fraction, so adding it rounds one away.
            const ALL_WHOLE: $float = 1.0 / $float::EPSILON;
            if x.abs() < ALL_WHOLE { (x.abs() + ALL_WHOLE - ALL_WHOLE).copysign(x) } else { x }
        }

        #[inline(always)]
        pub const fn $trunc(x: $float) -> $float {
            $floor(x.abs()).copysign(x)
        }

        #[inline(always)]
        pub const fn $floor(x: $float) -> $float {
            let near = $even(x);
            if near > x { near - 1.0 } else { near }
        }

        #[inline(always)]
        pub const fn $ceil(x: $float) -> $float {
            -$floor(-x)
        }

        #[inline(always)]
        pub const fn $nearest(x: $float) -> $float {
            let below = $floor(x.abs());
            (if x.abs() - below >= 0.5 { below + 1.0 } else { below }).copysign(x)
        }

        #[inline(always)]
        pub const fn $half_down(x: $float) -> $float {
            let below = $floor(x.abs());
            (if x.abs() - below > 0.5 { below + 1.0 } else { below }).copysign(x)
        }
    };
}

exact_functions!(f32, sqrtf: sqrt_f32 min_f32 max_f32 even_f32 trunc_f32 floor_f32 ceil_f32 nearest_f32 halfdown_f32);
exact_functions!(f64, sqrt: sqrt_f64 min_f64 max_f64 even_f64 trunc_f64 floor_f64 ceil_f64 nearest_f64 halfdown_f64);

/// Keeps `clippy::float_cmp` out of users' builds.
#[inline(always)]
pub const fn equal_f32(a: f32, b: f32) -> bool {
    a == b
}

#[inline(always)]
pub const fn equal_f64(a: f64, b: f64) -> bool {
    a == b
}
