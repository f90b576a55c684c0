//! One roll of some dice of one kind, and the order in which they are drawn.
//!
//! A debug build calls every `min`, `max` and iterator, so the loops here do without them.

use super::roller::Roller;

/// Half the most dice that a roll may choose among, which the compiler and `Dice` both limit.
const MOST_SET_ASIDE: usize = 500;
/// Up to this many dice are sorted in registers.
const FEW: usize = 4;

/// The dice of one roll, and its options. The compiler has checked that its total fits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll {
    pub count: u32,
    pub sides: u32,
    pub keep_highest: u32,
    pub keep_lowest: u32,
    pub reroll: u32,
    pub reroll_once: u32,
    pub explode: u32,
    pub at_least: u32,
    pub count_from: Option<i64>,
    /// What an explanation adds to each face, as for Fudge dice. It is no part of the total.
    pub shown_from: i64,
}

/// Is told how a roll goes, for its explanation.
pub trait Watcher {
    /// `asked` is what the roller gave, and `face` what that stands for.
    #[inline(always)]
    fn drew(&mut self, _asked: u32, _face: u32, _is_extra: bool) {}
    #[inline(always)]
    fn rerolled(&mut self) {}
    #[inline(always)]
    fn ended_die(&mut self, _value: i64) {}
    /// The dice past `edge` were set aside, with `ties` of those equal to it. They are the only ones
    /// that count, or with `are_dropped` the only ones that do not.
    #[inline(always)]
    fn chose(&mut self, _edge: i64, _ties: usize, _are_highest: bool, _are_dropped: bool) {}
}

pub struct Unwatched;

impl Watcher for Unwatched {}

#[inline(always)]
pub fn ask(roller: &mut (impl Roller + ?Sized), sides: u32) -> u32 {
    let sides = if sides == 0 { 1 } else { sides };
    match roller.roll(sides) {
        0 => 1,
        face if face > sides => sides,
        face => face,
    }
}

impl Roll {
    pub const PLAIN: Self = Self {
        count: 1,
        sides: 1,
        keep_highest: u32::MAX,
        keep_lowest: u32::MAX,
        reroll: 0,
        reroll_once: 0,
        explode: 0,
        at_least: 0,
        count_from: None,
        shown_from: 0,
    };

    #[inline(always)]
    pub fn kept(&self) -> u32 {
        let kept =
            if self.keep_highest < self.keep_lowest { self.keep_highest } else { self.keep_lowest };
        if self.count < kept { self.count } else { kept }
    }

    #[inline(always)]
    pub fn keeps_highest(&self) -> bool {
        self.keep_lowest == u32::MAX
    }

    /// Returns what a die of this value adds to the total.
    #[inline(always)]
    pub fn score(&self, value: i64) -> i64 {
        match self.count_from {
            Some(least) => (value >= least) as i64,
            None => value,
        }
    }

    #[inline(always)]
    fn face(
        &self,
        roller: &mut (impl Roller + ?Sized),
        watcher: &mut impl Watcher,
        is_extra: bool,
    ) -> u32 {
        let asked = ask(roller, self.sides.saturating_sub(self.reroll));
        let face = asked.wrapping_add(self.reroll);
        watcher.drew(asked, face, is_extra);
        if face > self.reroll_once {
            return face;
        }
        watcher.rerolled();
        let face = ask(roller, self.sides);
        watcher.drew(face, face, is_extra);
        face
    }

    #[inline(always)]
    fn die(&self, roller: &mut (impl Roller + ?Sized), watcher: &mut impl Watcher) -> i64 {
        let (mut value, mut extras) = (0_i64, 0);
        loop {
            let face = self.face(roller, watcher, extras > 0);
            value =
                value.wrapping_add(if face < self.at_least { self.at_least } else { face } as i64);
            if extras == self.explode || face != self.sides {
                watcher.ended_die(value);
                return value;
            }
            extras += 1;
        }
    }

    #[inline(always)]
    pub fn total(&self, roller: &mut (impl Roller + ?Sized), watcher: &mut impl Watcher) -> i64 {
        let (kept, mut left) = (self.kept(), self.count);
        if kept == self.count {
            let mut total = 0_i64;
            while left > 0 {
                left -= 1;
                total = total.wrapping_add(self.score(self.die(roller, watcher)));
            }
            total
        } else if kept as usize <= FEW || (self.count - kept) as usize <= FEW {
            self.chosen::<FEW>(roller, watcher)
        } else {
            self.chosen::<MOST_SET_ASIDE>(roller, watcher)
        }
    }

    /// Sets aside the kept dice or the dropped ones, whichever are fewer.
    #[inline(always)]
    fn chosen<const ROOM: usize>(
        &self,
        roller: &mut (impl Roller + ?Sized),
        watcher: &mut impl Watcher,
    ) -> i64 {
        let kept = self.kept();
        let are_dropped = self.count - kept < kept;
        let are_highest = self.keeps_highest() != are_dropped;
        let mut room = [if are_highest { i64::MIN } else { i64::MAX }; ROOM];
        let aside = if are_dropped { self.count - kept } else { kept } as usize;
        let aside = if aside < ROOM { aside } else { ROOM };
        let (mut all, mut left) = (0_i64, self.count);
        while left > 0 {
            left -= 1;
            let mut value = self.die(roller, watcher);
            all = all.wrapping_add(self.score(value));
            let mut place = 0;
            while place < aside {
                let held = room[place];
                let (high, low) = if value > held { (value, held) } else { (held, value) };
                (room[place], value) = if are_highest { (high, low) } else { (low, high) };
                place += 1;
            }
        }
        let (mut sum, mut ties, mut place) = (0_i64, 0, 0);
        let mut edge = if are_highest { i64::MAX } else { i64::MIN };
        while place < aside {
            ties = if room[place] == edge { ties + 1 } else { 1 };
            (edge, place) = (room[place], place + 1);
            sum = sum.wrapping_add(self.score(edge));
        }
        watcher.chose(edge, ties, are_highest, are_dropped);
        if are_dropped { all.wrapping_sub(sum) } else { sum }
    }
}
