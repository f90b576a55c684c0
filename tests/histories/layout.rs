//! What the sheets declare, restated without the compiler: their groups, and what each accepts.

use crate::model::{Entry, Form, Item, Name, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Hero,
    Army,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Whole,
    Exact,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Sum,
    Product,
    Max,
    Min,
    Rank,
    RankSum,
    Override,
}

pub const STEPS: [Name; 6] =
    ["flat", "add_percent", "sub_percent", "multiplier", "post_flat", "override"];
pub const FOLDS: [Name; 6] = ["sum", "product", "max", "min", "rank", "rank_sum"];

/// The groups that no readable value depends on, in the order that the sheets look them up.
pub fn leaves(kind: Name) -> Vec<String> {
    let folds = FOLDS.iter().filter(|&&fold| (kind, fold) != ("whole", "rank"));
    folds.map(|fold| format!("{kind}_{fold}")).collect()
}

/// A group's type and fold, which its name gives away.
pub fn shape(group: &str) -> (Kind, Fold) {
    let kind = match group.split(['.', '_']).next().unwrap() {
        "whole" | "ward" | "might" => Kind::Whole,
        "float" | "focus" => Kind::Float,
        _ => Kind::Exact,
    };
    let fold = match group.rsplit(['.', '_']).next().unwrap() {
        "product" | "multiplier" => Fold::Product,
        "max" => Fold::Max,
        "min" => Fold::Min,
        "rank" => Fold::Rank,
        "override" => Fold::Override,
        _ if group.ends_with("rank_sum") => Fold::RankSum,
        _ => Fold::Sum,
    };
    (kind, fold)
}

impl Side {
    pub fn groups(self) -> Vec<String> {
        let stats: &[_] = match self {
            Side::Army => &["attack"],
            Side::Hero => &[
                "dexterity",
                "resist.fire",
                "resist.ice",
                "resist.*",
                "focus",
                "strength",
                "max_health",
                "damage",
                "attack",
            ],
        };
        let steps = stats.iter().flat_map(|stat| STEPS.map(|step| format!("{stat}.{step}")));
        let plain = ["ward.fire", "ward.ice", "ward.*"]
            .into_iter()
            .chain((self == Side::Army).then_some("might"));
        steps
            .chain(plain.map(String::from))
            .chain(["whole", "exact", "float"].into_iter().flat_map(leaves))
            .collect()
    }

    pub fn values(self) -> &'static [Name] {
        match self {
            Side::Army => {
                &["banners", "rally", "at_war", "asker.level", "asker.moving", "asker.dexterity"]
            }
            Side::Hero => &[
                "level",
                "moving",
                "dexterity",
                "luck",
                "resist.fire",
                "resist.ice",
                "focus",
                "strength",
                "low_life",
                "heat",
                "pace",
                "class",
                "charges",
                "blessed",
                "disguise",
                "affinity.fire",
                "affinity.ice",
                "veteran",
            ],
        }
    }

    pub fn may_read(self, group: &str, value: &str) -> bool {
        let stat = group.split('.').next().unwrap();
        let barred: &[_] = match (self, stat) {
            (Side::Hero, "dexterity") => &["dexterity", "resist", "focus", "strength", "low_life"],
            (Side::Hero, "ward" | "resist") => &["resist", "focus", "strength", "low_life"],
            (Side::Hero, "focus") => &["focus", "strength", "low_life"],
            (Side::Hero, "strength") => &["strength", "low_life"],
            // No rule that reads these two has an army to give to `strength`.
            (Side::Hero, "max_health") => &["strength", "low_life"],
            (Side::Hero, "damage") => &["strength"],
            (Side::Hero, _) | (Side::Army, "attack") => &[],
            (Side::Army, "might") => &["rally", "asker.moving", "asker.dexterity"],
            _ if stat.ends_with("_sum") || stat.ends_with("_product") => {
                &["asker.moving", "asker.dexterity"]
            }
            _ => &["asker"],
        };
        !barred.iter().any(|name| value.starts_with(name))
    }

    /// The bonus type that this sheet lets add up.
    pub fn additive(self) -> Name {
        if self == Side::Hero { "dodge" } else { "luck" }
    }

    /// Why this sheet's store must refuse the item, if it must.
    pub fn objection(self, item: &Item) -> Option<Name> {
        item.entries.iter().find_map(|entry| {
            if !entry.levels.iter().all(|&amount| suits(entry, amount)) {
                Some("refused amount")
            } else if self == Side::Hero && entry.tags.contains(&"charge") {
                // Only the hero declares where its tags come from.
                Some("refused tag")
            } else {
                item.reads(entry)
                    .any(|value| !self.may_read(&entry.group, value))
                    .then_some("refused read")
            }
        })
    }
}

pub fn takes_percent(group: &str) -> bool {
    group.ends_with("percent") || shape(group).1 == Fold::Rank
}

/// Follows the manual's table of amounts that are rejected.
fn suits(entry: &Entry, Number(number, form): Number) -> bool {
    let (kind, fold) = shape(&entry.group);
    let has_times = entry.scale.is_some_and(|scale| scale.each.is_none());
    let is_fraction = form == Form::Percent || number % 1000 != 0;
    !(kind == Kind::Whole && is_fraction && !has_times
        || form == Form::Integer && takes_percent(&entry.group)
        || form == Form::Percent && fold == Fold::Product)
}
