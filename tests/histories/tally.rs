//! Counts how often each feature made a difference, so that no check passes for want of cases.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::layout::{Side, shape};

thread_local!(static TALLY: RefCell<BTreeMap<String, u32>> = RefCell::default());

const ENOUGH: u32 = 5;

const FEATURES: &str = "per, times, compounding, up_to, modifier condition, entry condition, \
    any of, true, false, <, <=, ==, !=, >=, >, variant ==, variant !=, bonus type, additive type, \
    ranks, stacks, level, level 0, switched off, every key, two stores, saturation, tag fire, \
    tag Fire, tag ME_LEE, tag spell, tag charge, target orc, target 7, target ICE, again Refresh, \
    again Stack, again Best, again Extend, again Replace, refused amount, refused tag, \
    refused read, full, remove, remove_stack, remove_source, retain, stale handle, tick, expired, \
    range, pulses, pulse amount, pulse passed by, pulse on the last tick, a year of pulses, \
    keep Value, keep Share, keep Missing, trying, saved, shuffled";

pub fn note(feature: &str) {
    TALLY.with_borrow_mut(|tally| *tally.entry(feature.into()).or_default() += 1);
}

pub fn note_if(happened: bool, feature: &str) {
    if happened {
        note(feature);
    }
}

pub fn wants(feature: &str) -> bool {
    TALLY.with_borrow(|tally| tally.get(feature).is_none_or(|&count| count < ENOUGH))
}

pub fn assert_complete() {
    let shapes = Side::Hero.groups().into_iter().map(|group| shape(&group));
    let folds = shapes.flat_map(|shape| ["plain", "scaled"].map(|how| format!("{how} {shape:?}")));
    let values = [Side::Hero, Side::Army].into_iter().flat_map(Side::values);
    let reads = values.map(|name| format!("reads {name}"));
    let features = FEATURES.split(", ").map(String::from).chain(folds).chain(reads);
    let rare: Vec<_> = features.filter(|feature| wants(feature)).collect();
    assert!(rare.is_empty(), "{rare:?} mattered too seldom in {:?}", TALLY.take());
}
