//! Holds an input to its range in a single call.
//!
//! Inputs are nearly always within their ranges, so there one branch costs less than the kernel's two
//! comparisons, which the optimiser then drops. A batch does without this, since it would not vectorise.

macro_rules! hold {
    ($($name:ident $int:ty;)*) => {$(
        #[inline(always)]
        pub const fn $name(value: $int, lo: $int, hi: $int) -> $int {
            if lo <= value && value <= hi {
                return value;
            }
            core::hint::cold_path();
            if value < lo { lo } else { hi }
        }
    )*};
}

hold! {
    hold_i8 i8; hold_i16 i16; hold_i32 i32; hold_i64 i64;
    hold_u8 u8; hold_u16 u16; hold_u32 u32; hold_u64 u64;
}
