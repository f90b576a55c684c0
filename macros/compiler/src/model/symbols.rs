//! Symbol tables: what each name in a block or a sheet stands for.

use std::rc::Rc;

use foldhash::HashMap;

use super::defs::Parameter;
use super::ids::{DefId, EnumId, ForeignId, SetId, SheetId};
use super::types::{Scalar, Type};
use crate::diagnostic::loose;
use crate::number::Value;
use crate::syntax::Shown;

#[derive(Clone)]
pub(crate) enum Symbol {
    Function(Rc<Callable>),
    Constant(Rc<Callable>),
    /// A `const`, whose value is known.
    Literal(Literal),
    Set(SetId),
    Sheet(SheetId),
    Enum(EnumId),
    /// Its declaration has an error.
    Error,
}

impl Symbol {
    pub fn is_type(&self) -> bool {
        matches!(self, Self::Sheet(_) | Self::Enum(_))
    }
}

#[derive(Clone)]
pub struct Literal {
    pub scalar: Scalar,
    pub value: Value,
    /// Whether it was written as a percentage, which makes it a share beside a pool.
    pub is_percentage: bool,
}

pub struct Callable {
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub is_const: bool,
    pub target: Target,
    pub shown: Shown,
}

impl Callable {
    pub fn new(parameters: Vec<Parameter>, result: Type, is_const: bool, target: Target) -> Self {
        Self { parameters, result, is_const, target, shown: Shown::default() }
    }
}

pub enum Target {
    Local(DefId),
    Foreign(ForeignId),
    /// An `extern`, with the range that its result is clamped to.
    Extern(ForeignId, [Limit; 2]),
}

/// One end of a declared range.
#[derive(Clone)]
pub enum Limit {
    Open,
    Constant(Value),
    Computed(Rc<Callable>),
    /// It has an error.
    Error,
}

/// A table of names, which formula strings may spell loosely.
pub struct Names<T> {
    exact: HashMap<Rc<str>, T>,
    by_loose_spelling: HashMap<String, Vec<Rc<str>>>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { exact: HashMap::default(), by_loose_spelling: HashMap::default() }
    }
}

impl<T> Names<T> {
    /// Returns false, and changes nothing, if the name is taken.
    pub fn insert(&mut self, name: &Rc<str>, value: T) -> bool {
        if self.exact.contains_key(name) {
            return false;
        }
        self.by_loose_spelling.entry(loose(name)).or_default().push(name.clone());
        self.exact.insert(name.clone(), value);
        true
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.exact.get(name)
    }

    /// The names that differ from `name` at most in case and underscores.
    pub fn like(&self, name: &str) -> &[Rc<str>] {
        self.by_loose_spelling.get(&loose(name)).map_or(&[], Vec::as_slice)
    }

    /// Every name, in no particular order.
    pub fn all(&self) -> impl ExactSizeIterator<Item = &Rc<str>> {
        self.exact.keys()
    }
}
