//! The rollers that explanations are made with. The same sample always gives the same faces.

use statblock::{Roller, Uniform};

#[derive(Clone, Copy)]
pub enum Sample {
    Seeded(u64),
    /// Every die shows this face, or its highest if it has fewer.
    Always(u32),
}

impl Sample {
    /// These tell what depends on the dice from what does not. They include the worst and the best luck.
    pub const VARIED: [Self; 8] = [
        Self::Always(1),
        Self::Always(u32::MAX),
        Self::Seeded(1),
        Self::Seeded(2),
        Self::Seeded(3),
        Self::Seeded(4),
        Self::Seeded(5),
        Self::Seeded(6),
    ];

    pub fn roller(self) -> Box<dyn Roller> {
        match self {
            Self::Seeded(mut state) => Box::new(Uniform::new(move || split_mix(&mut state))),
            Self::Always(face) => Box::new(Loaded(face)),
        }
    }
}

struct Loaded(u32);

impl Roller for Loaded {
    fn roll(&mut self, sides: u32) -> u32 {
        self.0.min(sides)
    }
}

/// This is SplitMix64, in which neighbouring seeds give unrelated numbers.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
