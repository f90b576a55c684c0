//! A naive model of definitions, and of a modifier that a store holds.

pub type Name = &'static str;

/// A number in thousandths, and how it is written.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub i64, pub Form);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Integer,
    Float,
    Text,
    Percent,
}

#[derive(Clone, Copy, Debug)]
pub enum Test {
    Is(bool),
    Compare(Name, Number),
    Variant(Name, Name),
}

/// Every list must have a test that holds.
pub type Conditions = Vec<Vec<(Name, Test)>>;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub value: Name,
    /// It is `None` for `times`.
    pub each: Option<Number>,
    pub up_to: Option<Number>,
    pub compounds: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub group: String,
    pub levels: Vec<Number>,
    pub bonus_type: Option<Name>,
    pub tags: Vec<Name>,
    pub scale: Option<Scale>,
    pub when: Conditions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Again {
    #[default]
    Add,
    Refresh,
    Stack(u16),
    Replace,
    Best,
    Extend(u64),
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: Option<String>,
    pub source: Option<u8>,
    pub title: Option<Name>,
    pub targets: Vec<Name>,
    pub entries: Vec<Entry>,
    pub pulses: Vec<(Name, Vec<Number>)>,
    pub when: Conditions,
    pub level: u32,
    pub duration: Option<u64>,
    pub period: Option<u64>,
    pub again: Again,
}

impl Item {
    /// The values that decide whether and how much this entry counts.
    pub fn reads<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = Name> {
        let tested = self.when.iter().chain(&entry.when).flatten().map(|test| test.0);
        tested.chain(entry.scale.map(|scale| scale.value))
    }

    /// How much of an inline store's capacity it takes.
    pub fn amounts(&self) -> usize {
        let entries = self.entries.iter().map(|entry| entry.levels.len());
        entries.chain(self.pulses.iter().map(|pulse| pulse.1.len())).sum::<usize>().max(1)
    }

    /// The amount for its level, which is none at level 0 and the last one past the end.
    pub fn at_level(&self, levels: &[Number]) -> Option<Number> {
        levels.iter().take(self.level as usize).next_back().copied()
    }
}

#[derive(Clone, Debug)]
pub struct Held {
    pub handle: u64,
    pub item: Item,
    pub stacks: u16,
    pub is_enabled: bool,
    pub remaining: Option<u64>,
    pub age: u64,
}

impl Held {
    pub fn is_on(&self) -> bool {
        self.is_enabled && self.item.level > 0
    }

    pub fn next_pulse(&self) -> Option<u64> {
        self.item.period.map(|period| period - self.age % period)
    }

    /// Lets one tick pass at a time, and counts the pulses.
    pub fn pass(&mut self, ticks: u64) -> u64 {
        let mut pulses = 0;
        for _ in 0..ticks.min(self.remaining.unwrap_or(ticks)) {
            pulses += u64::from(self.is_on() && self.next_pulse() == Some(1));
            self.age += 1;
            self.remaining = self.remaining.map(|left| left - 1);
        }
        pulses
    }

    /// Whether casting `item` changes this one, and so adds nothing.
    pub fn absorbs(&self, item: &Item) -> bool {
        use Again::*;
        item.name.is_some()
            && item.name == self.item.name
            && matches!(
                (self.item.again, item.again),
                (Refresh | Stack(_), Refresh | Stack(_)) | (Best, Best) | (Extend(_), Extend(_))
            )
    }

    pub fn cast_again(&mut self, item: &Item) {
        match self.item.again {
            Again::Best => {
                self.item.level = self.item.level.max(item.level);
                self.remaining = self.remaining.zip(item.duration).map(|(a, b)| a.max(b));
            }
            Again::Extend(limit) => {
                self.remaining = self.remaining.zip(item.duration).map(|(a, b)| limit.min(a + b));
            }
            // Refreshing and stacking count as one, so the earlier limit alone decides.
            Again::Stack(limit) => {
                (self.stacks, self.remaining) = (limit.min(self.stacks + 1), self.item.duration);
            }
            _ => self.remaining = self.item.duration,
        }
    }
}

pub fn entries(store: &[Held]) -> impl Iterator<Item = (&Held, &Entry)> {
    store.iter().flat_map(|held| held.item.entries.iter().map(move |entry| (held, entry)))
}
