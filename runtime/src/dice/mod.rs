//! Rolling dice, and working out their odds.

pub mod face;
#[cfg(feature = "alloc")]
pub mod odds;
pub mod roll;
pub mod roller;
pub mod value;
