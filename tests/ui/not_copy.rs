use statblock::prelude::*;

#[derive(Debug, PartialEq)]
enum Class { Rogue, Mage }

stat! {
    struct Hero { class: Class }

    impl Hero {
        fn mana(&self) -> i32 = if class == Mage { 10 } else { 0 };
        fn stealth(&self) -> i32 = mana + match class { Rogue => 5, _ => 0 };
    }
}

progression! {
    fn slots(level: i32 in 1..=20, class: Class) -> i32 = if class == Mage { level } else { 0 };
}

breakpoint! {
    fn perks(class: Class) { arcane: when class == Mage => flat 1; }
}

fn main() {}
