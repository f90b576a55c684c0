//! The rules of one text, ready to run on any thread.

use std::sync::{Arc, OnceLock};

use statblock::__private::lent::{Datum, with_tunables_pinned};
use statblock::{Roller, Value};

use crate::error::Message;
use crate::explain::{Opened, Trace};
use crate::library::Library;
use crate::machine::{Code, Entry, Frame, MOST_OBJECTS, MOST_WORDS, run};
use crate::types::{Declared, Typed};

/// The frame that most calls fit in, which is quicker to clear than the largest.
const USUAL_WORDS: usize = 128;
const USUAL_OBJECTS: usize = 16;

/// A text, and all that is needed to compile it again.
#[derive(Clone, Default)]
pub struct Source {
    pub library: Library,
    /// The start of the one rule that the text is the body of.
    pub header: Option<Box<str>>,
    pub text: Box<str>,
}

#[derive(Default)]
pub struct Module {
    pub source: Source,
    pub warnings: Vec<Message>,
    /// The same rules with their traces. Those are a third of the work of compiling, and most go unused.
    pub explaining: OnceLock<Option<Box<Self>>>,
    pub code: Code,
    /// It has a place for each def.
    pub rules: Vec<Option<Arc<Loaded>>>,
    pub constants: Vec<(Box<str>, Value)>,
    /// What the lines of explanations open into, with the position of any roller among the arguments.
    pub openings: Vec<(Opened, Option<usize>)>,
}

pub struct Loaded {
    /// Its place among the module's rules.
    pub position: usize,
    pub name: Box<str>,
    /// Whether it is not a rule of an enum.
    pub is_free: bool,
    pub parameters: Vec<Parameter>,
    pub result: Typed,
    pub result_name: Box<str>,
    pub entry: Entry,
    pub reads_tunable: bool,
    pub trace: Option<Trace>,
    pub signature: Box<str>,
}

pub struct Parameter {
    pub name: Box<str>,
    pub type_name: Box<str>,
    pub declared: Declared,
    pub preload: Preload,
}

/// The words of an input that are in registers when an entry point starts.
#[derive(Clone, Copy)]
pub enum Preload {
    Word,
    Option,
    /// The first so many members, if it is a sheet.
    Members(usize),
}

impl Preload {
    pub fn words(self) -> usize {
        match self {
            Self::Word => 1,
            Self::Option => 2,
            Self::Members(count) => count,
        }
    }

    fn word(self, datum: Datum<'_>, position: usize) -> u64 {
        match (datum, position) {
            (Datum::Sheet(sheet), _) => sheet.member(position).word(),
            (_, 0) => datum.word(),
            _ => matches!(datum, Datum::Word(_)).into(),
        }
    }
}

/// Gives the argument at each position.
pub type Given<'g, 'a> = &'g dyn Fn(usize) -> Datum<'a>;

/// Is shown the words and the objects of a frame, once its routine has finished.
pub type Inspect<'i, 'a> = &'i mut dyn FnMut(&[u64], &[Datum<'a>]);

impl Module {
    pub fn call<'a>(
        &'a self,
        rule: &Loaded,
        given: Given<'_, 'a>,
        roller: &mut dyn Roller,
    ) -> (u64, u64) {
        self.run(rule, rule.entry, given, roller, &mut |_, _| {})
    }

    /// Runs one of a rule's routines, whatever its inputs and its size.
    pub fn run<'a>(
        &'a self,
        rule: &Loaded,
        entry: Entry,
        given: Given<'_, 'a>,
        roller: &mut dyn Roller,
        inspect: Inspect<'_, 'a>,
    ) -> (u64, u64) {
        let in_frame = match entry {
            Entry { words: ..=USUAL_WORDS, objects: ..=USUAL_OBJECTS, .. } => {
                Self::in_frame::<USUAL_WORDS, USUAL_OBJECTS>
            }
            _ => Self::in_frame::<MOST_WORDS, MOST_OBJECTS>,
        };
        let mut work = || in_frame(self, rule, entry.start, given, roller, inspect);
        if rule.reads_tunable { with_tunables_pinned(work) } else { work() }
    }

    #[inline(never)]
    fn in_frame<'a, const WORDS: usize, const OBJECTS: usize>(
        &'a self,
        rule: &Loaded,
        start: usize,
        given: Given<'_, 'a>,
        roller: &mut dyn Roller,
        inspect: Inspect<'_, 'a>,
    ) -> (u64, u64) {
        let (mut words, mut objects) = ([0; WORDS], [Datum::Absent; OBJECTS]);
        let mut free = words.iter_mut();
        for ((position, parameter), object) in rule.parameters.iter().enumerate().zip(&mut objects)
        {
            *object = given(position);
            for (position, word) in (0..parameter.preload.words()).zip(&mut free) {
                *word = parameter.preload.word(*object, position);
            }
        }
        let result =
            run(&self.code, start, &mut words, &mut Frame { objects: &mut objects, roller });
        inspect(&words, &objects);
        result
    }
}
