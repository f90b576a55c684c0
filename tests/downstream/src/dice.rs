//! Rules that roll, for another crate to import.

use rules_engine::prelude::*;
use rules_engine::{Dice, Roller};

stat! {
    #![strict]

    /// A kind of trap.
    pub table Trap {
        pub weight: u8,
        pub harm: Dice,
        pub poison: Option<Dice>,
        pub waves: &'static [Dice],
        /// How hard it is to spot.
        pub fn hidden(rng: &mut impl Roller) -> i32,
    } = {
        /// A hole.
        Pit { weight: 3, harm: 2d6, waves: [], hidden: 10 },
        /// From the walls.
        Darts { weight: 1, harm: 1d4 + 1, poison: 1d6, waves: [1d4, 2d4], hidden: 10 + 1d4 },
    };

    /// The next trap.
    pub fn any_trap(rng: &mut impl Roller) -> Trap = pick(trap in Trap, trap.weight);

    /// Someone who goes first.
    #[derive(Clone, Copy, Debug)]
    pub struct Scout {
        /// What is added to a check.
        pub skill: i32 in 0..=10,
        /// What armour takes off.
        pub soak: Dice = 1d4,
    }

    impl Scout {
        /// Whether a trap is seen.
        pub fn spots(&self, rng: &mut impl Roller, trap: Trap) -> bool = 1d20 + skill >= trap.hidden(rng);

        /// The harm of one step.
        pub fn step(&self, rng: &mut impl Roller) -> u32 {
            require chance(50%);
            let trap = any_trap(rng);
            require !spots(rng, trap);
            base roll(trap.harm) - roll(soak);
            flat match trap.poison { Some(poison) => roll(poison), None => 0 };
            flat sum(wave in trap.waves, average(wave));
            then round floor;
        }
    }
}
