//! Finds what a stat depends on: through other sheets, through inputs, and through rules whose
//! insides are hidden.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::axis::Axis;
use crate::scene::{Build, Scene, shown};
use crate::subject::{Holder, Output, Subject};

impl Holder {
    /// Returns the names that a path such as `attacker.melee` reads, if this holder is the
    /// attacker.
    fn reads(&self, path: &str) -> Option<Vec<String>> {
        let info = self.start.info();
        let member = path.strip_prefix(self.name)?.strip_prefix('.')?;
        let stat = info.stats().find(|stat| stat.name() == member);
        let field = info.fields().find(|field| field.name() == member);
        let read = stat.iter().flat_map(|stat| stat.dependencies());
        let read = read.chain(field.iter().flat_map(|field| field.dependencies()));
        // A name with a dot belongs to one of that stat's own parameters.
        let path_of = |name| match self.has_member(name) {
            true => format!("{}.{name}", self.name),
            false => name.into(),
        };
        Some(read.filter(|name| !name.contains('.')).map(path_of).collect())
    }

    fn has_member(&self, name: &str) -> bool {
        let info = self.start.info();
        self.has_stat(name) || info.fields().chain(info.groups()).any(|own| own.name() == name)
    }

    fn has_stat(&self, name: &str) -> bool {
        self.start.info().stats().any(|stat| stat.name() == name)
    }
}

impl Subject {
    /// Adds what the members of other sheets read, so that the graph does not end at them.
    pub fn follow_other_sheets(&mut self) {
        let mut next = 0;
        while let Some((_, read)) = self.reads.get(next).cloned() {
            for path in read {
                let further = self.holders.iter().find_map(|holder| holder.reads(&path));
                if let Some(further) = further.filter(|further| !further.is_empty())
                    && self.reads.iter().all(|(known, _)| *known != path)
                {
                    self.reads.push((path, further));
                }
            }
            next += 1;
        }
    }

    /// Returns this name and all that it reads, however indirectly.
    pub fn dependencies<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let mut names = vec![name];
        let mut next = 0;
        while let Some(&reader) = names.get(next) {
            let own = self.reads.iter().filter(|(name, _)| name == reader);
            for read in own.flat_map(|(_, read)| read) {
                if !names.contains(&read.as_str()) {
                    names.push(read);
                }
            }
            next += 1;
        }
        names
    }

    /// Returns the rules, and the stats of other sheets, behind an output. Their breakpoints are
    /// not among the lines of its explanations.
    pub fn unseen(&self, output: &Output) -> Vec<&'static str> {
        let dependencies = self.dependencies(output.name);
        let mut unseen = Vec::new();
        for reader in self.outputs.iter().filter(|each| dependencies.contains(&each.name)) {
            let is_unseen = |name: &&str| match name.split_once('.') {
                Some((owner, member)) => self
                    .holders
                    .iter()
                    .any(|holder| holder.name == owner && holder.has_stat(member)),
                // Tunables and constants are in capitals.
                None => {
                    name.contains(char::is_lowercase)
                        && !self
                            .holders
                            .iter()
                            .any(|own| own.key.is_empty() && own.has_member(name))
                        && !reader.formula.contains(&format!("apply {name}("))
                }
            };
            unseen.extend(reader.callable.info.dependencies().filter(is_unseen));
        }
        unseen.sort_unstable();
        unseen.dedup();
        unseen
    }

    /// Returns the input to plot an output against at first: one that moves it, and if none does at
    /// the start, one that it reads.
    pub fn first_axis(&self, output: &Output) -> Option<&str> {
        let mut scene = Scene::new(self, &Build::default()).ok()?;
        let dependencies = self.dependencies(output.name);
        let rank = |position: usize| {
            let input = &self.inputs[position];
            let path = match input.holder.map(|holder| self.holders[holder].name) {
                None | Some("") => input.name.into(),
                Some(owner) => format!("{owner}.{}", input.name),
            };
            dependencies.iter().position(|name| *name == path)
        };
        // A sheet that is only passed on to another rule may matter too, so its fields come last.
        let is_passed = |position: usize| {
            self.inputs[position].holder.is_some_and(|holder| !self.holders[holder].key.is_empty())
        };
        let mut axes = Vec::from_iter(
            (0..self.inputs.len())
                .filter(|&position| rank(position).is_some() || is_passed(position))
                .filter_map(|position| Axis::new(std::slice::from_ref(&scene), position).ok()),
        );
        axes.sort_by_key(|axis| (!axis.is_number(), rank(axis.input).unwrap_or(usize::MAX)));
        let mut moves = |axis: &&Axis<'_>| {
            // Sample rolls are enough to see a change, and cost far less than odds.
            let read = |scene: &Scene<'_>| scene.explain_varied(output, |each| shown(each.value()));
            let values = axis.samples(8).into_iter().map(|tick| axis.at(&mut scene, tick, read));
            // An `extern fn` that panics must not take the whole page with it.
            let values = catch_unwind(AssertUnwindSafe(|| Vec::from_iter(values.flatten())));
            values.is_ok_and(|values| values.iter().any(|value| *value != values[0]))
        };
        let axis = axes.iter().find(|axis| moves(axis)).or(axes.first())?;
        Some(&self.inputs[axis.input].key)
    }
}
