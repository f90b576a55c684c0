//! Sheets whose modifiers read values, for another crate to import.

use rules_engine::prelude::*;
use rules_engine::Per;

use crate::loot::Element;

stat! {
    use Element;

    /// A store that its members share.
    #[derive(Clone, Debug)]
    #[derived(Eq, Hash)]
    pub struct Lair {
        depth: u8 = 3,
        /// How well it keeps each element out.
        pub walls: Per<Element, i32>,
        /// Its traps and shrines.
        pub modifiers: Modifiers<LairGroup, 4>,
    }

    impl Lair {
        readable depth, walls, dread;
        tags Element;
        additive dodge;

        /// What it adds to a member's guard.
        #[shown(name = "Cover")]
        group cover: i32 = sum asking(rank: i32);

        fn dread(&self) -> i32 { base depth * 10; modifiable; }
        /// How hard it is to enter.
        pub fn defence(&self) -> i32 = dread + cover(Fire);
    }
}
