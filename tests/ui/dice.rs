use statblock::{Dice, Roller, prelude::*};

// Where nothing can roll.
stat! {
    fn pure(bonus: i32) -> i32 = 1d20 + 1d4 + bonus;
    const fn constant(rng: &mut impl Roller) -> i32 = 1d6;
    fn ranged(rng: &mut impl Roller, x: i32 in 0..=1d6) -> i32 = x;
    fn two(first: &mut impl Roller, second: &mut impl Roller) -> i32 = 1d6;
    fn generic<R: Roller>(rng: &mut R) -> i32 = 1d6;
    fn die(rng: &mut impl Roller) -> i32 = 1d6;
    fn forgetful(rng: &mut impl Roller) -> i32 = die();
    fn empty_handed() -> i32 = die();
    struct Rolled { strength: i32 = 3d6 }
}
progression! { fn curve(level: i32, rng: &mut impl Roller) -> i32 = level + 1d6; }
breakpoint! { fn set(level: i32) { when level > 3 => flat 1d6; } }

// How dice are written.
stat! {
    fn unnumbered(rng: &mut impl Roller) -> i32 = d20 + 1;
    fn no_dice(rng: &mut impl Roller) -> i32 = 0d6;
    fn no_sides(rng: &mut impl Roller) -> i32 = "1 + 1d0";
    fn greedy(rng: &mut impl Roller) -> i32 = 2d6kh3;
    fn method(rng: &mut impl Roller) -> i32 = rng.roll(6);
    fn both_ends(rng: &mut impl Roller) -> i32 = dice(4, 6, keep_highest: 3, keep_lowest: 1);
    fn misspelt(rng: &mut impl Roller) -> i32 = dice(4, 6, keep_higest: 3);
    fn fractional(rng: &mut impl Roller) -> i32 = dice(1.5, 6);
    fn points(rng: &mut impl Roller) -> bool = chance(15);
}

// What ranges must prove.
stat! {
    fn many(rng: &mut impl Roller, n: i32) -> i32 = dice(n, 6);
    fn sideless(rng: &mut impl Roller, sides: i32 in 0..=20) -> i32 = dice(1, sides);
    fn choosy(rng: &mut impl Roller) -> i32 = 2000d6kh3;
    fn endless(rng: &mut impl Roller) -> i32 = dice(1, 6, reroll: 6);
    fn unstable(rng: &mut impl Roller) -> i32 = dice(1, 6, explode: 101);
    fn crossed(rng: &mut impl Roller, lo: i32 in 0..=9, hi: i32 in 0..=9) -> i32 = between(lo, hi);
    fn vast(rng: &mut impl Roller) -> i64 = between(0, 5_000_000_000);
    fn divisor(rng: &mut impl Roller) -> i32 = 10 / 4dF;
    fn early(rng: &mut impl Roller, sides: i32 in 0..=20) -> i32 { base dice(1, sides); require sides > 0; }
    fn hopeless(rng: &mut impl Roller) -> i32 { base 0; when 1d20 > 20 => flat 1; }
}

stat! {
    table Loot { weight: i32, worth: Dice } = { Dust { weight: 0, worth: 1d4 }, Gem { weight: 2, worth: 2d6 } };

    fn nothing(rng: &mut impl Roller, luck: i32 in 0..=9) -> Loot = pick(e in Loot, e.weight * luck);
    fn negative(rng: &mut impl Roller) -> Loot = pick(e in Loot, e.weight - 1);
    fn rolled_weight(rng: &mut impl Roller) -> Loot = pick(e in Loot, 1d6);
    fn numbers(rng: &mut impl Roller) -> i32 = pick(i in 1..=3, i);

    fn unrolled(loot: Loot) -> i32 = loot.worth + 1;
    fn as_in_rust(rng: &mut impl Roller, loot: Loot) -> i32 = loot.worth.roll(rng);
    fn not_dice(rng: &mut impl Roller, x: i32) -> i32 = roll(1d8 + x);
    fn mixed(rng: &mut impl Roller, loot: Loot, x: i32) -> i32 = roll(if x > 0 { loot.worth } else { x });
    fn returned(loot: Loot) -> Dice = loot.worth;

    struct Chest { loot: Loot }
    fn opened(rng: &mut impl Roller, chest: Option<Chest>) -> i32 =
        roll(match chest { Some(chest) => chest.loot.worth, None => 0 });
}

stat! { table Weapon { damage: Dice } = { Club { damage: 1d6 * 2 }, Cannon { damage: 5000d6 } }; }
stat! { table Spell { damage: Dice } = { Spark { damage: "1d6 fire" } }; }

fn main() {
    die(&mut 6);
}
