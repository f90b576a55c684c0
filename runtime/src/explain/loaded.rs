//! The recording of a rule that a game has loaded, whose script and sizes are only known at run time.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::explanation::Explanation;
use super::open::{Arguments, Kept, Show};
use super::record::{Recording, Source, Sources};
use crate::__private::lent::{Datum, LentSheet};
use crate::dice::face::{Drawn, Faces, RECORDED_FACES};
use crate::math::number::NoNumber;
use crate::modifiers::tags::{Tag, Tags};
use crate::modifiers::view::GroupView;
use crate::value::Value;

/// The loaded code that a line can open into.
pub trait Reopen: Sync {
    fn open(&self, callee: usize, arguments: Arguments<'_>, show: Show<'_>);
}

/// Its cells and sources must be added in the order in which its script counts them. The first
/// cell is the result, which is added last.
#[derive(Clone)]
pub struct LoadedRecording<'a> {
    signature: &'a str,
    cells: Vec<Value>,
    sources: Vec<Source<'a>>,
    faces: Option<Box<Faces<RECORDED_FACES>>>,
}

impl<'a> LoadedRecording<'a> {
    pub fn new(signature: &'a str) -> Self {
        Self { signature, cells: alloc::vec![Value::NONE], sources: Vec::new(), faces: None }
    }

    pub fn cell(&mut self, value: Value) {
        self.cells.push(value);
    }

    pub fn store(&mut self, view: GroupView<'a, NoNumber>) {
        self.sources.push(Source::Store(view.rows()));
    }

    pub fn tag(&mut self, tag: Tag<'a>) {
        self.sources.push(Source::Tag(tag));
    }

    pub fn reading(&mut self, view: usize, position: u16, value: Value) {
        self.sources.push(Source::Reading(view, position, value));
    }

    pub fn kept(&mut self, kept: Kept<'a>) {
        self.sources.push(kept.0);
    }

    pub fn call(&mut self, code: &'a dyn Reopen, callee: usize) {
        self.sources.push(Source::Loaded(code, callee));
    }

    /// Keeps an argument of the last call, if it is one that can be kept.
    pub fn argument(&mut self, datum: Datum<'a>) {
        self.sources.push(match datum {
            Datum::Absent => Source::Value(Value::NONE),
            Datum::Word(word) => Source::Value(word.into()),
            Datum::Sheet(sheet) => sheet.shared().map_or(Source::Missing, Source::Lent),
            _ => datum.downcast::<Tags>().map_or(Source::Missing, |tags| Source::Set(*tags)),
        });
    }

    pub fn faces(&mut self, faces: Faces<RECORDED_FACES>) {
        self.faces = Some(Box::new(faces));
    }

    pub fn explanation(mut self, result: Value) -> Explanation<'a, Self> {
        self.cells[0] = result;
        Explanation::of_loaded(result, self)
    }
}

impl Recording for LoadedRecording<'_> {
    fn cells(&self) -> &[Value] {
        &self.cells
    }

    fn sources(&self) -> Sources<'_> {
        let faces = self.faces.as_ref().map_or(Drawn::default(), |faces| faces.drawn());
        Sources { kept: &self.sources, faces }
    }

    fn signature(&self) -> Option<&str> {
        Some(self.signature)
    }
}

impl<'a> Arguments<'a> {
    /// Returns what [`LoadedRecording::argument`] kept.
    pub fn datum(self, position: usize) -> Datum<'a> {
        match self.0.kept.get(position) {
            Some(Source::Value(value)) => {
                value.as_integer().map_or(Datum::Absent, |word| Datum::Word(word as u64))
            }
            Some(&Source::Lent(sheet)) => Datum::Sheet(sheet as &dyn LentSheet),
            Some(Source::Set(tags)) => Datum::Other(tags),
            _ => Datum::Absent,
        }
    }
}
