//! Random histories, against the naive model.

use fastrand::Rng;
use statblock::prelude::*;
use statblock::{Group, Handle, Tags};

use crate::model::{self, Entry, Fold, Item};

progression! { fn fading(rank: i32) -> Decimal = max(10 - rank, 0) / 10.0; }

stat! {
    use fading;

    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Hero { modifiers: Modifiers<HeroGroup, 48> }

    impl Hero {
        group a: Decimal = sum;
        group b: Decimal = product;
        group c: Decimal = max from 0;
        group d: Decimal = rank(fading);
        group e: f64 = sum;
        group f: f64 = product;
        group g: f64 = max from 0;
        group h: f64 = rank(fading);

        fn exact(&self, i: u8, ally: &Hero, tags: Tags) -> Decimal = lookup(i, [a(ally, tags), b(ally, tags), c(ally, tags), d(ally, tags)]);
        fn inexact(&self, i: u8, ally: &Hero, tags: Tags) -> f64 = lookup(i, [e(ally, tags), f(ally, tags), g(ally, tags), h(ally, tags)]);
    }
}

const FOLDS: [Fold; 4] = [Fold::Sum, Fold::Product, Fold::Max, Fold::Rank];
const TAGS: [&[&str]; 4] = [&[], &["fire"], &["melee", "orc"], &["fire", "melee", "elf"]];

fn some_of(rng: &mut Rng, names: [&'static str; 2]) -> Vec<&'static str> {
    names.into_iter().filter(|_| rng.u8(..5) == 0).collect()
}

fn random_item(rng: &mut Rng) -> Item {
    let amount =
        |rng: &mut Rng| if rng.bool() { rng.i64(-2000..4000) } else { rng.i64(-2..5) * 500 };
    let entry = |rng: &mut Rng| Entry {
        group: rng.usize(..8),
        levels: (0..rng.usize(1..=2)).map(|_| amount(rng)).collect(),
        bonus_type: some_of(rng, ["luck", "morale"]).pop(),
        tags: some_of(rng, ["fire", "melee"]),
    };
    let duration = rng.bool().then(|| rng.u64(1..60));
    Item {
        entries: (0..rng.usize(1..=3)).map(|_| entry(rng)).collect(),
        targets: some_of(rng, ["orc", "elf"]),
        source: rng.u8(..30),
        level: rng.u32(1..=3),
        duration,
        remaining: duration,
        stacks: 1,
        is_enabled: true,
    }
}

/// It stacks with others of the same `name`.
fn modifier(item: &Item, name: usize) -> Modifier<HeroGroup> {
    let mut built: Option<Modifier<HeroGroup>> = None;
    for entry in &item.entries {
        let (group, amounts) = (
            HeroGroup::ALL[entry.group],
            entry.levels.iter().map(|&amount| amount as f64 / 1000.0),
        );
        let next = match built {
            None => Modifier::by_level(group, amounts),
            Some(built) => built.and_by_level(group, amounts),
        };
        built = Some(
            entry
                .tags
                .iter()
                .fold(entry.bonus_type.iter().fold(next, Modifier::with_type), Modifier::with_tag),
        );
    }
    let built = item.targets.iter().fold(built.unwrap(), Modifier::with_target);
    item.remaining
        .into_iter()
        .fold(built, Modifier::with_duration)
        .with_source(item.source)
        .with_level(item.level)
        .with_name(name)
        .stacking(3)
}

#[derive(Clone, Default)]
struct Pair {
    hero: Hero,
    items: Vec<(Handle<HeroGroup>, usize, Item)>,
}

impl Pair {
    fn step(&mut self, rng: &mut Rng, name: usize) {
        let (store, at) = (&mut self.hero.modifiers, rng.usize(..self.items.len().max(1)));
        match (rng.u8(..12), self.items.get_mut(at)) {
            (0, Some((handle, ..))) => {
                assert!(store.remove(*handle));
                self.items.remove(at);
            }
            (1, Some((handle, _, item))) => {
                item.is_enabled ^= true;
                assert!(store.set_enabled(*handle, item.is_enabled));
            }
            (2, Some((handle, _, item))) => {
                item.level = rng.u32(..4);
                assert!(store.set_level(*handle, item.level));
            }
            (3, Some((handle, name, item))) => {
                (item.stacks, item.remaining) = ((item.stacks + 1).min(3), item.duration);
                assert_eq!(store.add(modifier(item, *name)), Ok(*handle));
            }
            (4, _) => {
                let (source, before) = (rng.u8(..30), self.items.len());
                self.items.retain(|(.., item)| item.source != source);
                assert_eq!(store.remove_source(source), before - self.items.len());
            }
            (5, _) => {
                let (ticks, before) = (rng.u64(..10), self.items.len());
                self.items.retain(|(.., item)| item.remaining.is_none_or(|left| left > ticks));
                self.items
                    .iter_mut()
                    .flat_map(|(.., item)| &mut item.remaining)
                    .for_each(|left| *left -= ticks);
                assert_eq!(store.tick(ticks), before - self.items.len());
            }
            _ => {
                let (item, before) = (random_item(rng), store.clone());
                let room_used: usize = self
                    .items
                    .iter()
                    .map(|(.., item)| item)
                    .chain([&item])
                    .flat_map(|item| &item.entries)
                    .map(|entry| entry.levels.len())
                    .sum();
                match store.add(modifier(&item, name)) {
                    Ok(handle) if room_used <= 48 => self.items.push((handle, name, item)),
                    refused => assert!(
                        refused.unwrap_err().is_full() && room_used > 48 && *store == before
                    ),
                }
            }
        }
        assert_eq!(
            store.next_expiry(),
            self.items.iter().filter_map(|(.., item)| item.remaining).min()
        );
    }

    /// The same modifiers, added in another order.
    fn shuffled(&self, rng: &mut Rng) -> Hero {
        let (mut hero, mut items) = (Hero::default(), self.items.clone());
        rng.shuffle(&mut items);
        for (_, name, item) in &items {
            for _ in 0..item.stacks {
                let handle = hero.modifiers.add(modifier(item, *name)).unwrap();
                hero.modifiers.set_enabled(handle, item.is_enabled);
            }
        }
        hero
    }
}

/// Of every group, for every set of tags.
fn bits(hero: &Hero, ally: &Hero) -> Vec<u64> {
    let of = |tags: Tags, i| {
        [hero.exact(i, ally, tags).millionths() as u64, hero.inexact(i, ally, tags).to_bits()]
    };
    TAGS.iter().flat_map(|tags| (0..4).flat_map(|i| of(Tags::of(tags), i))).collect()
}

fn naive_bits(pairs: &[&Pair]) -> Vec<u64> {
    let items = || pairs.iter().flat_map(|pair| &pair.items).map(|(.., item)| item);
    let of = |tags: &[&str], i: usize| {
        let [exact, inexact] =
            [i, i + 4].map(|group| model::amounts(items(), group, FOLDS[i], tags));
        [model::millionths(&exact, FOLDS[i]) as u64, model::float(&inexact, FOLDS[i]).to_bits()]
    };
    TAGS.iter().flat_map(|tags| (0..4).flat_map(|i| of(tags, i))).collect()
}

/// Calls `check` after each step of many histories, with a hero and an ally.
fn each_step(seed: u64, mut check: impl FnMut(&Pair, &Pair, &mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..12 {
        let mut pairs = [Pair::default(), Pair::default()];
        for name in 0..100 {
            pairs[usize::from(name % 3 == 0)].step(&mut rng, name);
            check(&pairs[0], &pairs[1], &mut rng);
        }
    }
}

#[test]
fn totals_equal_a_naive_recomputation() {
    each_step(1, |own, ally, _| {
        assert_eq!(bits(&own.hero, &Hero::default()), naive_bits(&[own]), "{:?}", own.hero);
        assert_eq!(
            bits(&own.hero, &ally.hero),
            naive_bits(&[own, ally]),
            "{:?} {:?}",
            own.hero,
            ally.hero
        );
    });
}

#[test]
fn order_never_matters() {
    each_step(2, |own, ally, rng| {
        assert_eq!(bits(&own.hero, &ally.hero), bits(&ally.shuffled(rng), &own.shuffled(rng)))
    });
}

#[test]
fn add_then_remove_restores_the_same_bits() {
    each_step(3, |own, _, rng| {
        let mut hero = own.hero.clone();
        if let Ok(handle) = hero.modifiers.add(modifier(&random_item(rng), 999)) {
            assert!(hero.modifiers.remove(handle));
        }
        assert_eq!(bits(&hero, &Hero::default()), bits(&own.hero, &Hero::default()));
    });
}

#[test]
fn save_then_load_changes_nothing() {
    each_step(4, |Pair { hero, .. }, _, _| {
        let (text, bytes) =
            (serde_json::to_string(hero).unwrap(), postcard::to_allocvec(hero).unwrap());
        for loaded in
            [serde_json::from_str::<Hero>(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
        {
            assert_eq!(
                (&loaded, bits(&loaded, &Hero::default())),
                (hero, bits(hero, &Hero::default()))
            );
        }
    });
}

#[test]
fn any_float_survives_a_save() {
    let mut rng = Rng::with_seed(5);
    let floats = std::iter::repeat_with(|| f64::from_bits(rng.u64(..)))
        .filter(|float| float.is_finite())
        .take(3000);
    for float in floats.chain([f64::MAX, 5e-324, 1e15, 1e16, 9007199254740992.0, 1e12 + 0.1]) {
        let hero = Hero::default().trying(Modifier::new(HeroGroup::E, float)).unwrap();
        let loaded: Hero = serde_json::from_str(&serde_json::to_string(&hero).unwrap()).unwrap();
        assert_eq!(loaded.modifiers.total(HeroGroup::E).to_f64().to_bits(), float.to_bits());
    }
}
