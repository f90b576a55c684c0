//! Tables of names that strings may spell loosely.

use std::collections::HashMap;
use std::rc::Rc;

use crate::diagnostic::loose;

pub struct Names<T> {
    exact: HashMap<Rc<str>, T>,
    by_loose_spelling: HashMap<String, Vec<Rc<str>>>,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { exact: HashMap::new(), by_loose_spelling: HashMap::new() }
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

    /// In no particular order.
    pub fn all(&self) -> impl Iterator<Item = &Rc<str>> {
        self.exact.keys()
    }
}
