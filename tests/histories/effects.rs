//! Finds the features that a result depends on, by taking each away and asking the model again.

use crate::layout::{Fold, Side, shape};
use crate::model::{Entry, Held, Scale, Test, entries};
use crate::tally::{note, note_if, wants};
use crate::totals::{Situation, Source, amounts, total};
use crate::values::{Val, whole};

/// Takes a feature away from a modifier that has one entry.
type Undo = Box<dyn Fn(&mut Held)>;

fn in_entry(undo: impl Fn(&mut Entry) + 'static) -> Undo {
    Box::new(move |held| undo(&mut held.item.entries[0]))
}

/// Makes a test fail, by taking it out of each list of alternatives.
fn without_tests(is_dropped: impl Fn(&str, Test) -> bool + 'static) -> Undo {
    Box::new(move |held| {
        for any in held.item.when.iter_mut().chain(&mut held.item.entries[0].when) {
            any.retain(|&(name, test)| !is_dropped(name, test));
        }
    })
}

fn kind_of(test: Test) -> String {
    match test {
        Test::Is(wanted) => wanted.to_string(),
        Test::Compare(symbol, _) => symbol.into(),
        Test::Variant(symbol, _) => format!("variant {symbol}"),
    }
}

fn features(side: Side, held: &Held, entry: &Entry) -> Vec<(String, Undo)> {
    let (item, mut all) = (&held.item, Vec::new());
    let mut add = |has_it: bool, name: &str, undo| all.extend(has_it.then(|| (name.into(), undo)));
    let removed = || Box::new(|held: &mut Held| held.item.entries.clear()) as Undo;

    if let Some(scale) = entry.scale {
        let with = |scale| in_entry(move |entry| entry.scale = scale);
        add(true, &format!("scaled {:?}", shape(&entry.group)), with(None));
        add(true, if scale.each.is_some() { "per" } else { "times" }, with(None));
        add(true, &format!("reads {}", scale.value), removed());
        // A power without its limit could grow beyond reason.
        add(
            scale.up_to.is_some() && !scale.compounds,
            "up_to",
            with(Some(Scale { up_to: None, ..scale })),
        );
        add(scale.compounds, "compounding", with(Some(Scale { compounds: false, ..scale })));
    }
    for any in item.when.iter().chain(&entry.when) {
        let first = any[0].0;
        add(any.len() > 1, "any of", without_tests(move |name, _| name != first));
        for &(value, test) in any {
            add(true, &format!("reads {value}"), without_tests(move |name, _| name == value));
            add(
                true,
                &kind_of(test),
                without_tests(move |_, other| kind_of(other) == kind_of(test)),
            );
        }
    }
    add(!item.when.is_empty(), "modifier condition", Box::new(|held| held.item.when.clear()));
    add(!entry.when.is_empty(), "entry condition", in_entry(|entry| entry.when.clear()));
    add(entry.scale.is_none(), &format!("plain {:?}", shape(&entry.group)), removed());
    add(entry.bonus_type.is_some(), "bonus type", in_entry(|entry| entry.bonus_type = None));
    add(
        entry.bonus_type == Some(side.additive()),
        "additive type",
        in_entry(|entry| entry.bonus_type = Some("unique")),
    );
    add(held.stacks > 1, "stacks", Box::new(|held| held.stacks = 1));
    add(item.level > 1, "level", Box::new(|held| held.item.level = 1));
    add(item.level == 0, "level 0", Box::new(|held| held.item.level = 1));
    add(!held.is_enabled, "switched off", Box::new(|held| held.is_enabled = true));
    add(entry.group.contains('*'), "every key", removed());
    for tag in &entry.tags {
        add(true, &format!("tag {tag}"), removed());
    }
    if let [target] = item.targets[..] {
        add(true, &format!("target {target}"), removed());
    }
    all
}

/// Returns the model's result, which must depend only on the groups whose names start with `stat`.
pub fn of(sources: &[Source], stat: &str, model: impl Fn(&[Source]) -> Val) -> Val {
    let result = model(sources);
    for (place, &Source(side, store, values)) in sources.iter().enumerate() {
        // One modifier for each entry means the same, and lets each be changed alone.
        let mut singles = Vec::new();
        for (held, entry) in entries(store).filter(|(_, entry)| entry.group.starts_with(stat)) {
            singles.push(held.clone());
            singles.last_mut().unwrap().item.entries = vec![entry.clone()];
        }
        for (i, held) in singles.iter().enumerate() {
            for (feature, undo) in features(side, held, &held.item.entries[0]) {
                if wants(&feature) {
                    let (mut changed, mut sources) = (singles.clone(), sources.to_vec());
                    undo(&mut changed[i]);
                    sources[place] = Source(side, &changed, values);
                    note_if(model(&sources) != result, &feature);
                }
            }
        }
    }
    if sources.len() > 1 && wants("two stores") {
        note_if(sources.chunks(1).all(|alone| model(alone) != result), "two stores");
    }
    result
}

/// Returns the model's total.
pub fn of_total(sources: &[Source], group: &str, situation: Situation) -> Val {
    let stat = group.split('.').next().unwrap();
    let result = of(sources, stat, |sources| total(sources, group, situation));
    if matches!(shape(group).1, Fold::Rank | Fold::RankSum) && wants("ranks") {
        let found = amounts(sources, group, situation);
        note_if(found.iter().filter(|amount| amount.float() > 0.0).count() > 1, "ranks");
    }
    if [whole(i32::MIN), whole(i32::MAX)].contains(&result) {
        note("saturation");
    }
    result
}
