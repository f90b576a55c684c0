//! Clamps an input to its range in a single call.
//!
//! Inputs are nearly always within their ranges, so there one branch costs less than the kernel's
//! two comparisons, which the optimiser then drops. A batch does without this, since it would not
//! vectorise, and so does a debug build, where the kernel would still clamp again.

macro_rules! clamp {
    ($($name:ident $int:ty;)*) => {$(
        #[inline(always)]
        pub const fn $name(value: $int, lo: $int, hi: $int) -> $int {
            if super::IS_DEBUG || lo <= value && value <= hi {
                return value;
            }
            core::hint::cold_path();
            if value < lo { lo } else { hi }
        }
    )*};
}

clamp! {
    clamp_i8 i8; clamp_i16 i16; clamp_i32 i32; clamp_i64 i64;
    clamp_u8 u8; clamp_u16 u16; clamp_u32 u32; clamp_u64 u64;
}
