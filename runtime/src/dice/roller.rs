//! The sources of faces.

use super::roll::{Roll, Unwatched, ask};

/// A source of faces, for rules that roll.
///
/// [`Uniform`] makes one of any random number generator, and [`Replay`] of a list of faces.
///
/// ```
/// struct Lucky;
///
/// impl statblock::Roller for Lucky {
///     fn roll(&mut self, sides: u32) -> u32 { sides }
/// }
///
/// use statblock::Roller;
/// statblock::stat! { fn fireball(rng: &mut impl Roller) -> i32 = 8d6; }
///
/// assert_eq!(fireball(&mut Lucky), 48);
/// ```
#[diagnostic::on_unimplemented(
    note = "make a roller of any generator with `statblock::Uniform::new(|| generator.next_u64())`"
)]
pub trait Roller {
    /// Returns a face from 1 to `sides`, which is never 0. Any other result is held to that range.
    fn roll(&mut self, sides: u32) -> u32;

    // The rest lets explanations and odds watch a rule's rolls. For other rollers it compiles to nothing.

    /// Says that a rule has come to one of its rolls, whether or not it will draw there.
    #[doc(hidden)]
    #[inline(always)]
    fn __reach(&mut self, _site: u32, _state: Option<State<'_>>) {}

    #[doc(hidden)]
    #[inline(always)]
    fn __dice(&mut self, roll: Roll) -> i64 {
        roll.total(self, &mut Unwatched)
    }

    /// Returns a position below `count`, by weight.
    #[doc(hidden)]
    #[inline(always)]
    fn __pick(&mut self, count: u32, weight: &mut dyn FnMut(u32) -> u32) -> u32 {
        let total = (0..count).map(&mut *weight).fold(0, u32::saturating_add);
        let mut rest = ask(self, total);
        let is_it = |&position: &u32| {
            rest = rest.saturating_sub(weight(position));
            rest == 0
        };
        (0..count).find(is_it).unwrap_or(0)
    }

    /// Runs the body of a rule.
    #[doc(hidden)]
    #[inline(always)]
    fn __rule<T: Copy + PartialOrd + 'static>(&mut self, mut body: impl FnMut(&mut Self) -> T) -> T
    where
        Self: Sized,
    {
        body(self)
    }

    /// Adds up terms that roll, none of which depends on another.
    #[doc(hidden)]
    #[inline(always)]
    fn __sum(&mut self, count: u64, term: impl FnMut(&mut Self, u64) -> i64) -> i64
    where
        Self: Sized,
    {
        sum(self, count, term)
    }
}

#[inline(always)]
pub fn sum<R>(roller: &mut R, count: u64, mut term: impl FnMut(&mut R, u64) -> i64) -> i64 {
    let mut total = 0_i64;
    for turn in 0..count {
        total = total.wrapping_add(term(roller, turn));
    }
    total
}

/// All that the rest of a rule needs of what it has rolled so far.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub values: &'a [i128],
    /// How many of the first values are arguments of the roll that has been reached.
    pub arguments: usize,
}

/// The bounds of rules cannot be passed on, and a [`State`] means nothing without them.
impl<R: Roller + ?Sized> Roller for &mut R {
    #[inline]
    fn roll(&mut self, sides: u32) -> u32 {
        R::roll(self, sides)
    }

    #[inline]
    fn __dice(&mut self, roll: Roll) -> i64 {
        R::__dice(self, roll)
    }

    #[inline]
    fn __pick(&mut self, count: u32, weight: &mut dyn FnMut(u32) -> u32) -> u32 {
        R::__pick(self, count, weight)
    }
}

/// A [`Roller`] made of any source of random `u64`s, such as `|| rng.next_u64()`.
///
/// The method never changes, so a seed gives the same faces in every release. A face is 1 more than the
/// high 64 bits of `number × sides`. If the low 64 bits are less than `2^64 mod sides`, it takes another
/// number, which leaves no bias. So that a broken source cannot hang a game, the 16th number always counts.
///
/// ```
/// use statblock::{Roller, Uniform};
///
/// let mut rng = Uniform::new(|| u64::MAX / 2);
/// assert_eq!((rng.roll(6), rng.roll(20)), (3, 10));
/// ```
#[derive(Clone, Debug)]
pub struct Uniform<F>(F);

impl<F: FnMut() -> u64> Uniform<F> {
    /// Takes a function that returns the next number. All 64 of its bits must be random.
    pub const fn new(next: F) -> Self {
        Self(next)
    }

    #[inline(always)]
    fn product(&mut self, sides: u32) -> u128 {
        self.0() as u128 * sides as u128
    }
}

impl<F: FnMut() -> u64> Roller for Uniform<F> {
    #[inline(always)]
    fn roll(&mut self, sides: u32) -> u32 {
        const MOST_NUMBERS: u32 = 16;
        let mut product = self.product(sides);
        if (product as u64) < sides as u64 {
            core::hint::cold_path();
            let biased = u64::from(sides).wrapping_neg().checked_rem(sides.into()).unwrap_or(0);
            let mut taken = 1;
            while (product as u64) < biased && taken < MOST_NUMBERS {
                (product, taken) = (self.product(sides), taken + 1);
            }
        }
        (product >> 64) as u32 + 1
    }
}

/// A [`Roller`] that gives the faces that you list, for tests and for players with real dice.
///
/// Past the last it gives 1, and notes which die was wanted.
///
/// ```
/// use statblock::{Replay, Roller};
///
/// statblock::stat! { fn hit(rng: &mut impl Roller) -> i32 = if 1d20 > 10 { 1d8 } else { 0 }; }
///
/// let mut table = Replay::new([17]);
/// hit(&mut table);
/// assert_eq!(table.wanted(), Some(8));
/// assert_eq!(hit(&mut Replay::new([17, 5])), 5);
/// ```
#[derive(Clone, Debug)]
pub struct Replay<I> {
    faces: I,
    used: usize,
    wanted: Option<u32>,
}

impl<I: Iterator<Item = u32>> Replay<I> {
    /// Takes the faces, in the order in which they will be asked for.
    pub fn new(faces: impl IntoIterator<IntoIter = I>) -> Self {
        Self { faces: faces.into_iter(), used: 0, wanted: None }
    }

    /// Returns how many of its faces it has given.
    #[must_use]
    pub fn used(&self) -> usize {
        self.used
    }

    /// Returns the sides of the first die that it had no face for, if it has run out.
    #[must_use]
    pub fn wanted(&self) -> Option<u32> {
        self.wanted
    }
}

impl<I: Iterator<Item = u32>> Roller for Replay<I> {
    fn roll(&mut self, sides: u32) -> u32 {
        let face = self.faces.next();
        self.used = self.used.saturating_add(face.iter().len());
        self.wanted = self.wanted.or(face.is_none().then_some(sides));
        face.unwrap_or(1)
    }
}
