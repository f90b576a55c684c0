//! Divides 32 bits by a positive divisor, and rounds down. Any other divisor gives some value.
//!
//! The processor's own division is the quickest for one entity, but vector units divide only floats.
//! There, `(top + ½) / bottom − ½` is never near a tie, so its nearest whole number is the floor.

macro_rules! divide {
    ($($name:ident: $int:ty, $float:ty;)*) => {$(
        #[inline(always)]
        pub const fn $name(top: $int, bottom: $int, in_lanes: bool) -> $int {
            /// Floats around this one are whole, with their distance from it in their low bits.
            /// Rust's own conversion saturates, which vector units do slowly.
            const PIVOT: $float = (3_u64 << (<$float>::MANTISSA_DIGITS - 2)) as $float;
            if !in_lanes {
                return if bottom > 0 { top.div_euclid(bottom) } else { 0 };
            }
            let quotient = (top as i32 as $float + 0.5) / (bottom as i32 as $float) - 0.5;
            (quotient + PIVOT).to_bits().wrapping_sub(PIVOT.to_bits()) as $int
        }
    )*};
}

divide! {
    divide_i32_in_f32: i32, f32;
    divide_u32_in_f32: u32, f32;
    divide_i32_in_f64: i32, f64;
    divide_u32_in_f64: u32, f64;
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The quotient is nearest to a tie where the division is exact, or leaves the most.
    #[test]
    fn floats_give_the_floor_up_to_their_limits() {
        type Divide = fn(i32, i32, bool) -> i32;
        for (divide, most) in
            [(divide_i32_in_f32 as Divide, (1 << 21) - 1), (divide_i32_in_f64, i32::MAX)]
        {
            for bottom in (1..3000).chain((0..3000).map(|step| most - step * 617)) {
                let exact = most / bottom * bottom;
                for top in [most, exact, exact - 1, bottom, bottom - 1]
                    .into_iter()
                    .flat_map(|top| [top, -top])
                {
                    assert_eq!(
                        divide(top, bottom, true),
                        top.div_euclid(bottom),
                        "{top} / {bottom}"
                    );
                }
            }
        }
    }
}
