//! Calls a loaded rule with the game's own types.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use statblock::__private::lent::{Arguments, Datum, Outcome, no_roller, with_tunables_pinned};
use statblock::__private::{Lengths, Recording, over_columns};
use statblock::{BatchError, Explanation, Roller};

use crate::machine::{
    Code, Entry, Frame, LANE_REGISTERS, LANES, Lanes, SMALL_WORDS, Straight, run, run_lanes,
};
use crate::module::{Loaded, Module};

/// The inputs of a formula: one, or a tuple of up to 12.
///
/// | An input | Is given to `eval` as | And to `batch` as |
/// |---|---|---|
/// | A number, a `bool`, or an enum of a block | Itself | A slice |
/// | A sheet, `Dice` or `Tags` | A reference | A slice |
/// | An `Option`, an array, a `Vec` or a `Per` of any of these | A reference | A slice |
/// | [`AnyRoller`](crate::AnyRoller) | `&mut impl Roller` | `&mut impl Roller` |
pub trait Inputs: Arguments {}

impl<T: Arguments> Inputs for T {}

/// The result of a formula: a number, a `bool`, an enum of a block, or an `Option` of one.
pub trait Output: Outcome {}

impl<T: Outcome> Output for T {}

/// What a batch's error calls its columns.
const COLUMNS: [&str; 12] = [
    "input 1", "input 2", "input 3", "input 4", "input 5", "input 6", "input 7", "input 8",
    "input 9", "input 10", "input 11", "input 12",
];

/// One of some [`Rules`](crate::Rules), whose types have been checked against the game's. It comes from
/// [`Rule::typed`](crate::Rule::typed).
///
/// ```
/// use statblock_formula::{Function, Library};
///
/// statblock::stat! { pub struct Hero { pub level: i32 in 1..=60 } }
///
/// let rules = Library::new().lend::<Hero>().rules("fn toll(hero: &Hero, miles: u8) -> i32 = hero.level * miles;")?;
/// let toll: Function<(Hero, u8), i32> = rules.get("toll").unwrap().typed()?;
/// assert_eq!(toll.eval((&Hero { level: 7 }, 3)), 21);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Function<I, O> {
    pub(crate) module: Arc<Module>,
    rule: Arc<Loaded>,
    straight: Option<Straight>,
    /// Where it starts, if it can run in a small frame with no objects but its inputs.
    small: Option<usize>,
    types: PhantomData<fn(I) -> O>,
}

#[inline(never)]
fn run_small<'a>(
    code: &'a Code,
    start: usize,
    words: &mut [u64; SMALL_WORDS],
    frame: &mut Frame<'a, '_>,
) -> (u64, u64) {
    run(code, start, words, frame)
}

impl<I: Inputs, O: Output> Function<I, O> {
    /// The rule must have these types.
    pub(crate) fn new(module: Arc<Module>, rule: Arc<Loaded>) -> Self {
        let Entry { start, words, objects } = rule.entry;
        let is_small = words <= SMALL_WORDS && objects == I::INPUTS.len() && !rule.reads_tunable;
        let straight = Straight::of(&module.code, start).filter(|_| is_small);
        Self { module, rule, straight, small: is_small.then_some(start), types: PhantomData }
    }

    /// Computes it. This never fails, panics or allocates.
    #[inline]
    pub fn eval<'a>(&'a self, inputs: I::Given<'a>) -> O {
        let mut words = [0; SMALL_WORDS];
        I::words(&inputs, &mut words);
        let (word, is_some) = match &self.straight {
            Some(straight) => straight.run(&self.module.code.pool, &mut words),
            None => self.with_objects(inputs, &mut words),
        };
        O::from_words(word, is_some != 0)
    }

    #[inline]
    fn with_objects<'a>(
        &'a self,
        inputs: I::Given<'a>,
        words: &mut [u64; SMALL_WORDS],
    ) -> (u64, u64) {
        let ((mut data, roller), mut unused) = (I::split(inputs), no_roller());
        let (objects, roller) =
            (data.as_mut(), roller.map_or(&mut unused as &mut dyn Roller, |roller| roller));
        match self.small {
            Some(start) => {
                run_small(&self.module.code, start, words, &mut Frame { objects, roller })
            }
            None => self.module.call(&self.rule, &|input| argument(objects, input), roller),
        }
    }

    /// Explains what [`eval`](Self::eval) gives. This allocates, and the first time it compiles the text again.
    pub fn explain<'a>(
        &'a self,
        inputs: I::Given<'a>,
    ) -> Explanation<'a, impl Recording + Clone + use<'a, I, O>> {
        let ((mut data, roller), mut unused) = (I::split(inputs), no_roller());
        let (objects, roller) =
            (data.as_mut(), roller.map_or(&mut unused as &mut dyn Roller, |roller| roller));
        self.module.explain(&self.rule, &|input| argument(objects, input), roller)
    }

    /// Computes it for each row of the slices, which is several times as fast as calling it for each.
    ///
    /// # Errors
    ///
    /// Fails, and writes nothing, if the slices differ in length.
    pub fn batch(&self, mut columns: I::Columns<'_>, out: &mut [O]) -> Result<(), BatchError> {
        let (mut lengths, mut count) = ([("out", out.len(), false); COLUMNS.len() + 1], 0);
        for (name, length) in COLUMNS.into_iter().zip(I::lengths(&columns)) {
            lengths[count] = length.map_or(lengths[count], |length| (name, length, false));
            count += length.iter().len();
        }
        Lengths::of(&lengths[..=count]).common()?;
        let mut work = || {
            let suits_lanes = self.rule.entry.words <= LANE_REGISTERS && out.len() >= LANES;
            let done = if suits_lanes { self.in_lanes(&mut columns, out) } else { 0 };
            self.by_rows(&mut columns, done, &mut out[done..]);
        };
        if self.rule.reads_tunable {
            with_tunables_pinned(work)
        } else {
            work()
        }
        Ok(())
    }

    fn by_rows(&self, columns: &mut I::Columns<'_>, start: usize, out: &mut [O]) {
        for (result, row) in out.iter_mut().zip(start..) {
            *result = self.eval(I::row(columns, row));
        }
    }

    /// Returns how many rows it has done. It stops early if the rows keep going different ways.
    #[inline(never)]
    fn in_lanes(&self, columns: &mut I::Columns<'_>, out: &mut [O]) -> usize {
        const MOST_FAILURES: usize = 4;
        let (mut lanes, mut done, mut failures) = (Lanes([[0; LANES]; LANE_REGISTERS]), 0, 0);
        for block in out.as_chunks_mut::<LANES>().0 {
            over_columns(
                #[inline(always)]
                || I::transpose(columns, done, &mut lanes.0),
            );
            let mut member = |input, position, words: &mut [u64; LANES]| {
                for (word, row) in words.iter_mut().zip(done..) {
                    let Datum::Sheet(sheet) =
                        argument(I::split(I::row(columns, row)).0.as_mut(), input)
                    else {
                        return;
                    };
                    *word = sheet.member(position).word();
                }
            };
            match run_lanes(&self.module.code, self.rule.entry.start, &mut lanes, &mut member) {
                Some([words, are_some]) => over_columns(
                    #[inline(always)]
                    || {
                        let (words, are_some) = (lanes.register(words), lanes.register(are_some));
                        for lane in 0..LANES {
                            block[lane] = O::from_words(words[lane], are_some[lane] != 0);
                        }
                    },
                ),
                None if failures == MOST_FAILURES + done / LANES / 2 => break,
                None => {
                    failures += 1;
                    self.by_rows(columns, done, block);
                }
            }
            done += LANES;
        }
        done
    }
}

#[inline]
fn argument<'a>(objects: &[Datum<'a>], input: usize) -> Datum<'a> {
    objects.get(input).copied().unwrap_or(Datum::Absent)
}

impl<I, O> Clone for Function<I, O> {
    fn clone(&self) -> Self {
        Self {
            module: self.module.clone(),
            rule: self.rule.clone(),
            straight: self.straight.clone(),
            ..*self
        }
    }
}

impl<I, O> fmt::Debug for Function<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Function").field(&self.rule.name).finish()
    }
}
