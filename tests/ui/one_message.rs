use statblock::prelude::*;

// Four mistakes give four messages, and every item keeps its real signature.

progression! {
    const fn dice(level: i32) -> i32 = one_plus_div2(levle);
}

breakpoint! {
    fn tiers(level: i32) { veteran: when level >= 20 => multiplier 25%; }
}

stat! {
    use {dice, tiers};

    struct Hero { level: i32 in 1..100 = 1, health: i32 in 0..=broken = broken }

    impl Hero {
        pub fn broken(&self) -> i32 = if healht > 0 { 100 / level } else { 1 };
        pub fn reader(&self) -> f32 { base 100.0 / broken + 100.0 / dice(level); apply tiers(level); }
    }
}

stat! {
    use Hero;
    fn elsewhere(hero: &Hero, x: i32) -> Decimal = x / hero.broken + x / hero.level;
}

const DICE: i32 = dice(3);

fn main() {
    let hero: Hero = Hero { level: 2, ..Hero::default() };
    let _: (i32, f32, Decimal) = (hero.broken(), hero.derived().reader, elsewhere(&hero, DICE));
    let _: Result<(), statblock::BatchError> = dice::batch(&[1], &mut [0]);
    let _: (i32, bool) = (tiers(1).apply(1), tiers(1).is_active("veteran"));
}
