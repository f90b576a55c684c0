//! Works out which listed values each group may read, so that no set of modifiers can form a cycle.
//!
//! It takes a block that was elaborated with no group reading any. The block is then elaborated again.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::builder::Builder;
use crate::model::{DefId, Form, Op, Program, ReadSource, SheetId, Target};

/// A group, by its sheet and its position there.
type GroupAt = (SheetId, usize);

#[derive(Default)]
pub struct Permission {
    reads: Vec<usize>,
    blocker: Option<Rc<str>>,
    out_of_reach: Vec<usize>,
}

pub type Permissions = HashMap<GroupAt, Permission>;

pub fn permissions(program: &Program) -> Permissions {
    // What a group may read is a route too, and can lead through another sheet. The second round
    // only takes routes away, so what it allows has no cycle.
    let widest = allowed(program, &Permissions::new());
    allowed(program, &widest)
}

fn reading(program: &Program, sheet: SheetId, position: usize) -> Option<DefId> {
    let ReadSource::Listed(reading, _) = &program.sheets[sheet].readable[position].source else {
        return None;
    };
    if let Target::Local(def) = reading.target { Some(def) } else { None }
}

/// The groups of this block that a def depends on, where groups read what `routes` allows.
fn groups_under(program: &Program, start: DefId, routes: &Permissions) -> HashSet<GroupAt> {
    let (mut groups, mut seen, mut pending) = (HashSet::new(), HashSet::from([start]), vec![start]);
    while let Some(def) = pending.pop().map(|id| &program.defs[id]) {
        let totals = def.graph.nodes().iter().filter_map(|node| match node.op {
            Op::Foreign(id) if let Form::Total(read) = &program.foreigns[id].form => {
                Some(&read.groups)
            }
            _ => None,
        });
        let mut next = Vec::from_iter(def.uses());
        for &group in
            totals.flatten().filter(|(sheet, _)| program.sheets[*sheet].declaration.is_some())
        {
            let reads = routes
                .get(&group)
                .filter(|_| groups.insert(group))
                .into_iter()
                .flat_map(|route| &route.reads);
            next.extend(reads.filter_map(|&position| reading(program, group.0, position)));
            groups.insert(group);
        }
        pending.extend(next.into_iter().filter(|&used| seen.insert(used)));
    }
    groups
}

fn allowed(program: &Program, routes: &Permissions) -> Permissions {
    let mut all = Permissions::new();
    for (id, sheet) in program.sheets.iter_enumerated() {
        let listed =
            sheet.readable.iter().enumerate().filter_map(|(position, value)| match &value.source {
                ReadSource::Listed(_, Some(listed)) => Some((
                    position,
                    &listed.name.text,
                    groups_under(program, reading(program, id, position)?, routes),
                )),
                _ => None,
            });
        let listed = listed.collect::<Vec<_>>();
        for (position, local) in sheet
            .groups
            .iter()
            .enumerate()
            .filter_map(|(position, group)| Some((position, group.local.as_ref()?)))
        {
            let first = listed.iter().position(|(.., groups)| groups.contains(&(id, position)));
            let is_safe = |(at, _, groups): &&(usize, _, HashSet<_>)| {
                first.is_none_or(|first| *at < first) || groups.is_empty()
            };
            let is_in_reach =
                |at: &usize| local.in_reach.as_ref().is_none_or(|in_reach| in_reach.contains(at));
            let (reads, out_of_reach) =
                listed.iter().filter(is_safe).map(|(at, ..)| *at).partition(is_in_reach);
            all.insert(
                (id, position),
                Permission {
                    reads,
                    out_of_reach,
                    blocker: first.map(|first| listed[first].1.clone()),
                },
            );
        }
    }
    all
}

impl Builder<'_> {
    pub(super) fn permit(&mut self, permissions: &Permissions) {
        for (&(sheet, position), permission) in permissions {
            let Some(group) = self.program.sheets[sheet].groups.get_mut(position) else { continue };
            group.reads.splice(..0, permission.reads.iter().copied());
            if let Some(local) = &mut group.local {
                (local.blocker, local.out_of_reach) =
                    (permission.blocker.clone(), permission.out_of_reach.clone());
            }
        }
    }
}
