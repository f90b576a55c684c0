//! A hash of many results, with no standard library and no allocator.

#![no_std]

mod data;
mod dice;
#[cfg(feature = "loaded")]
pub mod loaded;
mod rules;
mod scaling;
#[cfg(feature = "tuning")]
pub mod tuned;

use core::array::from_fn;
use core::hint::black_box;

use data::*;
use rules::*;
use statblock::prelude::*;
use statblock::{Handle, Keep, Key, Per};

const ROUNDS: usize = 400;
/// Long enough for a vector loop and its tail.
const ROWS: usize = 67;

/// SplitMix64, which both makes the inputs and takes in the results.
struct Mixer(u64);

impl Mixer {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed: u64 = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed: u64 = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Of any magnitude.
    fn whole(&mut self) -> i64 {
        self.next() as i64 >> (self.next() % 64)
    }

    /// Mostly of a game's size, and otherwise any bits at all.
    fn float(&mut self) -> f64 {
        match self.next() {
            bits if bits.is_multiple_of(8) => f64::from_bits(self.next()),
            bits => f64::from(bits as i32) / 5e7,
        }
    }

    fn take(&mut self, result: impl Bits) {
        self.0 = self.next() ^ result.bits();
    }
}

trait Bits: Copy + Default {
    fn bits(self) -> u64;
}

macro_rules! bits {
    ($($($ty:ty),+ => |$value:ident| $bits:expr;)*) => {$($(
        impl Bits for $ty {
            fn bits(self) -> u64 {
                let $value: Self = self;
                $bits
            }
        }
    )+)*};
}

bits! {
    i32, i64 => |whole| whole as u64;
    Decimal => |decimal| decimal.millionths() as u64;
    // Which NaN a rule returns is not promised.
    f64 => |float| if float.is_nan() { 1 } else { float.to_bits() };
    f32 => |float| f64::from(float).bits();
}

fn free_rules(inputs: &mut Mixer, hash: &mut Mixer) {
    let [longs, others]: [[i64; ROWS]; 2] = from_fn(|_| from_fn(|_| inputs.whole()));
    let [xs, ys]: [[f64; ROWS]; 2] = from_fn(|_| from_fn(|_| inputs.float()));
    let [firsts, seconds]: [[i32; ROWS]; 2] =
        [longs, others].map(|row| row.map(|long| (long >> 3) as i32));
    let [small_xs, small_ys]: [[f32; ROWS]; 2] = [xs, ys].map(|row| row.map(|x| x as f32));
    let decimals: [Decimal; ROWS] = others.map(Decimal::from_millionths);
    macro_rules! run {
        ($($($rule:ident)+ ($a:ident, $b:ident);)*) => {$($(
            let mut out = [Default::default(); ROWS];
            hash.take(i32::from($rule::batch(black_box(&$a), black_box(&$b), &mut out).is_ok()));
            for ((a, b), in_batch) in $a.into_iter().zip($b).zip(out) {
                hash.take($rule(a, b));
                hash.take(in_batch);
                hash.take($rule::explain(a, b).value().to_f64());
            }
        )+)*};
    }
    run! {
        narrow series compound curves (firsts, seconds);
        wide nearest nearest_single whole_roots (longs, others);
        money (longs, decimals);
        exponential logarithms power roots extremes to_whole to_decimal exact_powers (xs, ys);
        single (small_xs, small_ys);
        growth (firsts, xs);
    }
    let [level, ..]: [i32; ROWS] = firsts;
    hash.take(tiers(level).apply(inputs.whole()));
    hash.take(tiers(level).apply(inputs.float()));
    hash.take(experience::last_within(inputs.whole()).unwrap_or(0));
    hash.take(price::first_reaching(inputs.next()).unwrap_or(0));
}

fn sheets(inputs: &mut Mixer, hash: &mut Mixer) {
    let (mut hero, mut army): (Hero, Army) = Default::default();
    (hero.level, hero.health, hero.runes) =
        (inputs.whole() as i32, inputs.whole() as i32, from_fn(|_| inputs.next() as u8));
    let groups: [HeroGroup; 5] = [
        HeroGroup::Haste,
        HeroGroup::Luck,
        HeroGroup::MaxHealth(Step::Flat),
        HeroGroup::Damage(Step::AddPercent),
        HeroGroup::Damage(Step::Multiplier),
    ];
    let upgrade: Modifier<ArmyGroup> =
        Modifier::new(ArmyGroup::Damage(Step::Multiplier), inputs.float());
    hash.take(i32::from(army.upgrades.add(upgrade.with_tag("melee")).is_ok()));
    for group in groups.into_iter().cycle().take(20) {
        let buff: Modifier<HeroGroup> =
            Modifier::new(group, inputs.float() / 30.0).with_duration(inputs.next() % 9);
        let handle: Option<Handle<HeroGroup>> =
            hero.keeping(Keep::Share, |hero| hero.modifiers.add(&buff).ok());
        hash.take(hero.damage(&army));
        hash.take(hero.derived().speed);
        hash.take(hero.health);
        if let (Some(handle), 0) = (handle, inputs.next() % 4) {
            hero.modifiers.remove(handle);
        }
        hero.modifiers.tick(1);
    }
    hero.normalize();
    hash.take(i32::from(hero.check().is_ok()));
}

fn tables(inputs: &mut Mixer, hash: &mut Mixer) {
    let items: [Item; 3] = from_fn(|_| Item {
        weapon: Weapon::from_index(inputs.next() as usize % 2).unwrap_or(Weapon::Dagger),
        level: inputs.whole() as i32,
    });
    let mut knight = Knight {
        held: items.get(inputs.next() as usize % 4).copied(),
        skill: Per::from_fn(|_| inputs.whole() as i32),
        ..Knight::default()
    };
    for group in [KnightGroup::WardAll, KnightGroup::Ward(Element::Ice)] {
        hash.take(i32::from(knight.modifiers.add(Modifier::new(group, inputs.whole())).is_ok()));
    }
    let spares = black_box(items.get(inputs.next() as usize % 4..).unwrap_or(&[]));
    hash.take(knight.strike(spares));
    hash.take(
        spares.iter().map(|item| item.weapon.name().len() + item.weapon.key().len()).sum::<usize>()
            as i64,
    );
}

fn rolls(inputs: &mut Mixer, hash: &mut Mixer) {
    /// Gives anything at all, and mostly what is no face of the die.
    struct Broken<'a>(&'a mut Mixer);

    impl statblock::Roller for Broken<'_> {
        fn roll(&mut self, _: u32) -> u32 {
            self.0.whole() as u32
        }
    }

    let [count, sides, option] = from_fn(|_| (inputs.whole() >> 40) as i32);
    let text = black_box(["2d6+3", "9d8kl5 − 4dF", "d%", "1d"])[inputs.next() as usize % 4];
    let dice: statblock::Dice = text.parse().unwrap_or_default();
    let rng = &mut Broken(inputs);
    hash.take(dice::options(rng, count, sides, option));
    hash.take(dice::options::explain(rng, count, sides, option).value().to_f64());
    hash.take(dice::spoils(rng, dice));
    hash.take(dice.mean());
}

pub fn hash() -> u64 {
    let (mut inputs, mut hash): (Mixer, Mixer) = (Mixer(black_box(1)), Mixer(0));
    for _ in 0..ROUNDS {
        free_rules(&mut inputs, &mut hash);
        sheets(&mut inputs, &mut hash);
        tables(&mut inputs, &mut hash);
        scaling::run(&mut inputs, &mut hash);
        rolls(&mut inputs, &mut hash);
    }
    dice::sequence(black_box(1)).into_iter().for_each(|roll| hash.take(roll));
    hash.take(Hero::fingerprint().to_u64() as i64);
    hash.take(statblock::Fingerprint::of_float_functions().to_u64() as i64);
    #[cfg(feature = "planted-panic")]
    hash.take(1 / inputs.whole());
    hash.next()
}
