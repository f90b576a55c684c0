//! Enums, tables and collections for another crate to import.

use rules_engine::prelude::*;
use rules_engine::Per;

stat! {
    #![strict]

    /// The most that a bag holds.
    pub const SLOTS: u32 = 2;

    /// A kind of harm.
    pub enum Element {
        /// Hot.
        #[default]
        Fire,
        /// Cold.
        Ice,
    }

    enum NeverUsed { Only }

    /// What a monster drops.
    pub table Loot {
        pub name: &'static str,
        pub weight: u8,
        pub elements: &'static [Element],
        pub upgrade: Option<Loot>,
        /// Its price.
        pub const fn value(level: i32 in 1..=60) -> Decimal,
    } = csv("loot.csv", key: "id", default: "rusty sword");

    impl Loot {
        /// What it becomes.
        pub const fn best(self) -> Self = upgrade.unwrap_or(self);
    }

    /// Some of one thing.
    #[derive(Clone, Copy, Debug)]
    pub struct Stack {
        /// The thing.
        pub loot: Loot,
        /// How many.
        pub count: i32 in 1..=9 = 1,
    }

    /// A sheet with each kind of collection.
    #[derive(Clone, Debug)]
    pub struct Bag {
        /// What it holds.
        pub stacks: [Option<Stack>; 2],
        /// How well it keeps each element out.
        pub lining: Per<Element, i32> in 0..=9 = 1,
        /// Its enchantments.
        pub modifiers: Modifiers<BagGroup, 2>,
    }

    impl Bag {
        /// Its enchantment against an element.
        group ward[Element]: i32 = sum;

        /// How heavy it is.
        pub fn weight(&self) -> i32 = sum(slot in stacks, match slot { Some(stack) => stack.loot.weight * stack.count, None => 0 });
        /// How well it keeps one element out.
        pub fn guard(&self, element: Element) -> i32 { base lining[element] + ward[element]; then round floor; modifiable[element]; }
    }
}
