//! Does each operation to a store and to its model, and compares what they answer.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::json;
use statblock::{Handle, Modifier, Modifiers};

use crate::generator::{self, one_in};
use crate::layout::Side;
use crate::model::{Again, Held, Item};
use crate::spelling::{Vocabulary, build, json};
use crate::tally::{note, note_if};

fn number<G>(handle: Handle<G>) -> u64 {
    json!(handle).as_u64().unwrap()
}

/// The model of one store.
#[derive(Clone)]
pub struct Mirror {
    pub side: Side,
    pub held: Vec<Held>,
    /// Every handle so far, in order, including the stale ones.
    handles: Vec<u64>,
}

impl Mirror {
    pub fn new(side: Side) -> Self {
        Self { side, held: Vec::new(), handles: Vec::new() }
    }

    /// Returns whether the store took it.
    pub fn add<G: Vocabulary, const N: usize>(
        &mut self,
        store: &mut Modifiers<G, N>,
        item: Item,
    ) -> bool {
        let (built, text, before) = (build::<G>(&item), json(&item), store.clone());
        let (loaded, added) = (serde_json::from_str::<Modifier<G>>(&text), store.add(&built));
        if let Some(objection) = self.side.objection(&item) {
            assert!(loaded.is_err() && added.is_err_and(|error| !error.is_full()), "{text}");
            assert_eq!(*store, before);
            note(objection);
            return false;
        }
        assert_eq!(loaded.map_err(|error| error.to_string()), Ok(built), "{text}");
        if let Some(earlier) = self.held.iter_mut().find(|held| held.absorbs(&item)) {
            assert_eq!(added.map(number), Ok(earlier.handle), "{text}");
            let state = |held: &Held| (held.item.level, held.stacks, held.remaining);
            let unchanged = state(earlier);
            earlier.cast_again(&item);
            let way = format!("again {:?}", item.again);
            note_if(state(earlier) != unchanged, way.split('(').next().unwrap());
            return true;
        }
        let stays = |held: &Held| item.again != Again::Replace || held.item.name != item.name;
        let kept = self.held.iter().filter(|held| stays(held));
        if N > 0 && kept.map(|held| held.item.amounts()).sum::<usize>() + item.amounts() > N {
            assert!(added.is_err_and(|error| error.is_full()) && *store == before, "{text}");
            note("full");
            return false;
        }
        let handle = number(added.unwrap_or_else(|error| panic!("{error}: {text}")));
        assert!(self.handles.last().is_none_or(|&last| last < handle));
        self.handles.push(handle);
        self.keep("again Replace", stays);
        self.held.push(Held {
            handle,
            stacks: 1,
            is_enabled: true,
            remaining: item.duration,
            age: 0,
            item,
        });
        true
    }

    /// Returns how many were removed.
    fn keep(&mut self, feature: &str, test: impl Fn(&Held) -> bool) -> usize {
        let gone = self.held.extract_if(.., |held| !test(held)).count();
        note_if(gone > 0, feature);
        gone
    }

    /// Favours modifiers with many stacks, and at times gives a stale handle or one never issued.
    fn choose_handle(&self, rng: &mut Rng) -> u64 {
        let weight = |held: &Held| usize::from(held.stacks).pow(2);
        let live: Vec<_> =
            self.held.iter().flat_map(|held| vec![held.handle; weight(held)]).collect();
        let stale = self.handles.iter().copied().filter(|handle| !live.contains(handle)).collect();
        let from = if one_in(rng, 6) { stale } else { live };
        rng.choice(from).unwrap_or(u64::MAX)
    }

    pub fn step<G: Vocabulary, const N: usize>(
        &mut self,
        store: &mut Modifiers<G, N>,
        rng: &mut Rng,
        favourites: &[String],
    ) {
        let (roll, id) = (rng.u8(..32), self.choose_handle(rng));
        let handle = serde_json::from_value(json!(id)).unwrap();
        let chosen = self.held.iter_mut().find(|held| held.handle == id);
        let is_there = chosen.is_some();
        note_if(roll < 6 && !is_there && self.handles.contains(&id), "stale handle");
        match (roll, chosen) {
            (0, _) => {
                assert_eq!(store.remove(handle), self.keep("remove", |held| held.handle != id) == 1)
            }
            (1, chosen) => {
                assert_eq!(store.remove_stack(handle), is_there);
                if let Some(held) = chosen {
                    held.stacks -= 1;
                }
                self.held.retain(|held| held.stacks > 0);
            }
            (2..=3, chosen) => {
                let is_enabled = rng.bool();
                assert_eq!(store.set_enabled(handle, is_enabled), is_there);
                if let Some(held) = chosen {
                    held.is_enabled = is_enabled;
                }
            }
            (4..=5, chosen) => {
                let level = rng.u32(..5);
                assert_eq!(store.set_level(handle, level), is_there);
                if let Some(held) = chosen {
                    held.item.level = level;
                }
            }
            (6, _) => {
                let source = rng.u8(..10);
                assert_eq!(
                    store.remove_source(source),
                    self.keep("remove_source", |held| held.item.source != Some(source))
                );
            }
            (7, _) => {
                let level = rng.u32(2..8);
                assert_eq!(
                    store.retain(|held| held.level() != level),
                    self.keep("retain", |held| held.item.level != level)
                );
            }
            (8, _) => {
                let ticks = rng.u64(..15);
                self.held.iter_mut().for_each(|held| _ = held.pass(ticks));
                assert_eq!(store.tick(ticks), self.keep("tick", |held| held.remaining != Some(0)));
            }
            (9..=11, _) => self.advance(store, rng),
            (12..=15, Some(held)) => {
                let item = Item { level: rng.u32(1..4), ..held.item.clone() };
                self.add(store, item);
            }
            (16, _) => reload(store, rng),
            (17..=19, Some(held)) if held.stacks > 1 => {
                assert!(store.remove_stack(handle));
                held.stacks -= 1;
                note("remove_stack");
            }
            _ => _ = self.add(store, generator::item(rng, self.side, favourites)),
        }
        self.compare(store);
    }

    fn advance<G: Vocabulary, const N: usize>(
        &mut self,
        store: &mut Modifiers<G, N>,
        rng: &mut Rng,
    ) {
        let ticks = match rng.u8(..20) {
            0 => rng.u64(..300),
            1..=6 => store.next_event().unwrap_or(1),
            _ => rng.u64(..15),
        };
        let (mut expected, mut reported, mut slow) = (Vec::new(), Vec::new(), store.clone());
        for held in &mut self.held {
            note_if(
                !held.is_on() && held.next_pulse().is_some_and(|next| next <= ticks),
                "pulse passed by",
            );
            let (pulses, expired) = (held.pass(ticks), held.remaining == Some(0));
            let amounts = ["damage", "mana"].map(|name| {
                let levels = held.item.pulses.iter().find(|pulse| pulse.0 == name);
                let one = levels
                    .and_then(|pulse| held.item.at_level(&pulse.1))
                    .map_or(0, |amount| amount.0 * 1000 * i64::from(held.stacks));
                note_if(pulses > 0 && held.stacks > 1 && one != 0, "pulse amount");
                [one, one * pulses as i64]
            });
            note_if(pulses > 0, "pulses");
            note_if(
                pulses > 0 && expired && held.next_pulse() == held.item.period,
                "pulse on the last tick",
            );
            if pulses > 0 || expired {
                expected.push((held.handle, pulses, expired, held.remaining, amounts));
            }
        }
        let gone = store.advance(ticks, |event| {
            let amounts = ["damage", "mana"].map(|name| {
                [event.amount(name), event.total(name)]
                    .map(|value| value.as_decimal().unwrap().millionths())
            });
            reported.push((
                number(event.handle()),
                event.pulses(),
                event.expired(),
                event.modifier().remaining(),
                amounts,
            ));
        });
        assert_eq!(reported, expected, "{ticks} ticks of {slow:?}");
        assert_eq!(gone, self.keep("expired", |held| held.remaining != Some(0)));

        // Many short calls must end in the same state, with the same pulses.
        let (mut left, mut sums) = (ticks, BTreeMap::new());
        while left > 0 {
            let short = rng.u64(..=left.min(4));
            slow.advance(short, |event| {
                *sums.entry(number(event.handle())).or_default() += event.pulses()
            });
            left -= short;
        }
        assert_eq!(
            (&slow, sums),
            (&*store, expected.iter().map(|event| (event.0, event.1)).collect())
        );
    }

    fn compare<G: Vocabulary, const N: usize>(&self, store: &Modifiers<G, N>) {
        let actual = store.iter().map(|held| {
            (
                number(held.handle()),
                held.level(),
                held.stacks(),
                held.is_enabled(),
                held.remaining(),
                held.next_pulse(),
            )
        });
        let expected = self.held.iter().map(|held| {
            (
                held.handle,
                held.item.level,
                held.stacks,
                held.is_enabled,
                held.remaining,
                held.next_pulse(),
            )
        });
        assert_eq!(actual.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{store:?}");
        for name in (0..5).map(|spell| format!("spell {spell}")) {
            let oldest = self.held.iter().find(|held| held.item.name.as_ref() == Some(&name));
            assert_eq!(
                store.find(name).map(|held| number(held.handle())),
                oldest.map(|held| held.handle)
            );
        }
        let expiry = self.held.iter().filter_map(|held| held.remaining).min();
        let pulses = self.held.iter().filter(|held| held.is_on()).filter_map(Held::next_pulse);
        assert_eq!(
            (store.next_expiry(), store.next_event()),
            (expiry, pulses.chain(expiry).min()),
            "{store:?}"
        );
    }

    /// Lets a year pass, which is too long for the model's single ticks.
    pub fn pass_a_year<G: Vocabulary, const N: usize>(&self, store: &mut Modifiers<G, N>) {
        const YEAR: u64 = 60 * 60 * 60 * 24 * 365;
        let expected = self.held.iter().map(|held| {
            let end = held.age + held.remaining.unwrap_or(YEAR);
            let period = held.item.period.filter(|_| held.is_on());
            let pulses = period.map_or(0, |period| end / period - held.age / period);
            (held.handle, pulses, held.remaining.is_some())
        });
        let mut reported = Vec::new();
        store.advance(YEAR, |event| {
            reported.push((number(event.handle()), event.pulses(), event.expired()))
        });
        assert_eq!(
            reported,
            expected.filter(|&(_, pulses, expired)| pulses > 0 || expired).collect::<Vec<_>>()
        );
        note_if(reported.iter().any(|&(_, _, expired)| !expired), "a year of pulses");
    }

    /// The same modifiers and entries, added in another order.
    pub fn shuffled<G: Vocabulary, const N: usize>(&self, rng: &mut Rng) -> Modifiers<G, N> {
        let (mut store, mut all) = (Modifiers::new(), self.held.clone());
        rng.shuffle(&mut all);
        for mut held in all {
            rng.shuffle(&mut held.item.entries);
            let item =
                Item { name: Some(held.handle.to_string()), again: Again::Stack(9), ..held.item };
            for _ in 0..held.stacks {
                let handle = store.add(build(&item)).unwrap();
                store.set_enabled(handle, held.is_enabled);
            }
        }
        note_if(store.len() > 2, "shuffled");
        store
    }
}

/// Saves in every format, and lets the history go on with one of the loaded stores.
fn reload<G: Vocabulary, const N: usize>(store: &mut Modifiers<G, N>, rng: &mut Rng) {
    let loaded: [Modifiers<G, N>; 4] = [
        serde_json::from_str(&serde_json::to_string(store).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(store).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(store).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(store).unwrap()).unwrap(),
    ];
    loaded.iter().for_each(|loaded| assert_eq!(loaded, store));
    note_if(!store.is_empty(), "saved");
    *store = generator::pick(rng, &loaded);
}
