//! The faces that an explanation shows, and the roller that records them.

use core::fmt;

use super::roll::{Roll, Watcher, ask};
use super::roller::{Replay, Roller, State};

/// The faces that one explanation keeps. A rule has no more sites than this.
pub const RECORDED_FACES: usize = 256;

/// One face of a roll, from [`Line::faces`](crate::Line::faces).
///
/// ```
/// use statblock::{Replay, Roller};
///
/// statblock::stat! { fn ability(rng: &mut impl Roller) -> i32 = 4d6kh3; }
///
/// let explanation = ability::explain(&mut Replay::new([5, 2, 6, 3]));
/// let faces = explanation.lines().flat_map(|line| line.faces());
/// assert!(faces.filter(|face| face.is_dropped()).map(|face| face.value()).eq([2]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    value: i64,
    sides: u32,
    /// What the roller gave, which a replay gives again.
    asked: u32,
    /// Which of the explained rule's rolls and calls drew it.
    site: u32,
    is_dropped: bool,
    is_rerolled: bool,
    is_extra: bool,
}

impl Face {
    const BLANK: Self = Self {
        value: 0,
        sides: 0,
        asked: 0,
        site: 0,
        is_dropped: false,
        is_rerolled: false,
        is_extra: false,
    };

    /// Returns the number that came up.
    #[must_use]
    pub fn value(self) -> i64 {
        self.value
    }

    /// Returns how many sides its die has.
    #[must_use]
    pub fn sides(self) -> u32 {
        self.sides
    }

    /// Returns whether its die was not among those that were kept.
    #[must_use]
    pub fn is_dropped(self) -> bool {
        self.is_dropped
    }

    /// Returns whether it was rolled again, so that the next face takes its place.
    #[must_use]
    pub fn is_rerolled(self) -> bool {
        self.is_rerolled
    }

    /// Returns whether it was added because the face before it exploded.
    #[must_use]
    pub fn is_extra(self) -> bool {
        self.is_extra
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value)?;
        let notes = [
            (self.is_extra, "extra"),
            (self.is_rerolled, "rolled again"),
            (self.is_dropped, "dropped"),
        ];
        let mut notes = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note));
        let Some(first) = notes.next() else { return Ok(()) };
        write!(f, " ({first}")?;
        notes.try_for_each(|note| write!(f, ", {note}"))?;
        f.write_str(")")
    }
}

/// The faces of one call.
#[derive(Clone, Copy)]
pub struct Faces<const ROOM: usize> {
    all: [Face; ROOM],
    /// How many were drawn, which may be more than there is room for.
    drawn: usize,
    /// Whether each site drew a face for which there was no room.
    are_cut: [bool; ROOM],
}

/// [`Faces`] of any size.
#[derive(Clone, Copy, Default)]
pub(crate) struct Drawn<'a> {
    all: &'a [Face],
    are_cut: &'a [bool],
}

/// The faces of one roll or call.
#[derive(Clone, Copy, Default)]
pub(crate) struct SiteFaces<'a> {
    all: &'a [Face],
    site: usize,
    pub is_cut: bool,
}

impl<'a> Drawn<'a> {
    pub fn at(self, site: usize) -> SiteFaces<'a> {
        SiteFaces { all: self.all, site, is_cut: self.are_cut.get(site) == Some(&true) }
    }
}

impl<'a> SiteFaces<'a> {
    pub fn iter(self) -> impl Iterator<Item = Face> + Clone + use<'a> {
        self.all.iter().copied().filter(move |face| face.site as usize == self.site)
    }

    pub fn is_empty(self) -> bool {
        !self.is_cut && self.iter().next().is_none()
    }

    /// Returns a roller that gives them again, if all were kept.
    pub fn replay(self) -> Option<impl Roller + use<'a>> {
        (!self.is_cut).then(|| Replay::new(self.iter().map(|face| face.asked)))
    }
}

impl fmt::Display for SiteFaces<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "rolled ";
        for face in self.iter() {
            write!(f, "{}{face}", core::mem::replace(&mut before, ", "))?;
        }
        if self.is_cut { write!(f, "{before}…") } else { Ok(()) }
    }
}

impl<const ROOM: usize> Faces<ROOM> {
    pub(crate) const EMPTY: Self =
        Self { all: [Face::BLANK; ROOM], drawn: 0, are_cut: [false; ROOM] };

    pub(crate) fn drawn(&self) -> Drawn<'_> {
        Drawn { all: self.all.get(..self.drawn).unwrap_or(&self.all), are_cut: &self.are_cut }
    }

    fn since(&mut self, first: usize) -> &mut [Face] {
        self.all.get_mut(first..self.drawn.min(ROOM)).unwrap_or_default()
    }
}

/// Records what another roller gives.
pub struct Recorder<'r, R> {
    roller: &'r mut R,
    log: Log,
    /// How many calls deep it is. Only the explained rule's own sites are told apart.
    depth: u32,
}

struct Log {
    faces: Faces<RECORDED_FACES>,
    site: u32,
    roll: Roll,
    /// Where the faces of the current roll start, and those of its current die.
    starts: [usize; 2],
    /// The value of the die that each face belongs to.
    dice: [i64; RECORDED_FACES],
}

impl<'r, R: Roller> Recorder<'r, R> {
    pub fn new(roller: &'r mut R) -> Self {
        let log = Log {
            faces: Faces::EMPTY,
            site: 0,
            roll: Roll::PLAIN,
            starts: [0; 2],
            dice: [0; RECORDED_FACES],
        };
        Self { roller, log, depth: 0 }
    }

    pub fn faces(&self) -> Faces<RECORDED_FACES> {
        self.log.faces
    }
}

impl<R: Roller> Roller for Recorder<'_, R> {
    fn roll(&mut self, sides: u32) -> u32 {
        let face = ask(self.roller, sides);
        self.log.roll = Roll { sides, ..Roll::PLAIN };
        self.log.drew(face, face, false);
        face
    }

    fn __reach(&mut self, site: u32, _: Option<State<'_>>) {
        if self.depth == 0 {
            self.log.site = site;
        }
    }

    fn __dice(&mut self, roll: Roll) -> i64 {
        (self.log.roll, self.log.starts) = (roll, [self.log.faces.drawn; 2]);
        roll.total(self.roller, &mut self.log)
    }

    fn __rule<T>(&mut self, mut body: impl FnMut(&mut Self) -> T) -> T {
        self.depth += 1;
        let value = body(self);
        self.depth -= 1;
        value
    }
}

impl Watcher for Log {
    fn drew(&mut self, asked: u32, face: u32, is_extra: bool) {
        let Self { faces, site, roll, .. } = self;
        let value = i64::from(face).wrapping_add(roll.shown_from);
        let face = Face { value, sides: roll.sides, asked, site: *site, is_extra, ..Face::BLANK };
        match faces.all.get_mut(faces.drawn) {
            Some(free) => *free = face,
            None => faces
                .are_cut
                .iter_mut()
                .skip(*site as usize)
                .take(1)
                .for_each(|is_cut| *is_cut = true),
        }
        faces.drawn = faces.drawn.saturating_add(1);
    }

    fn rerolled(&mut self) {
        let last = self.faces.drawn.saturating_sub(1);
        self.faces.since(last).iter_mut().for_each(|face| face.is_rerolled = true);
    }

    fn ended_die(&mut self, value: i64) {
        let first = core::mem::replace(&mut self.starts[1], self.faces.drawn);
        self.dice.iter_mut().take(self.faces.drawn).skip(first).for_each(|die| *die = value);
    }

    fn chose(&mut self, edge: i64, mut ties: usize, are_highest: bool, are_dropped: bool) {
        let (mut is_aside, mut follows_reroll) = (false, false);
        let dice = self.dice.iter().skip(self.starts[0]);
        for (face, &die) in self.faces.since(self.starts[0]).iter_mut().zip(dice) {
            if !face.is_extra && !follows_reroll {
                is_aside = if die == edge { ties > 0 } else { (die > edge) == are_highest };
                ties = ties.saturating_sub((die == edge).into());
            }
            face.is_dropped = is_aside == are_dropped && !face.is_rerolled;
            follows_reroll = face.is_rerolled;
        }
    }
}
