//! Writes groups, and what reads them.

use super::Printer;
use super::formulas::BRANCH;
use crate::data::Group;
use crate::tree::{Node, Total};
use crate::value::Kind;

impl Printer<'_> {
    pub(super) fn group(&mut self, group: &Group) -> String {
        let Group { name, keys, ty, fold, weight, start, low, high, .. } = group;
        keys.iter().for_each(|keys| self.import_kind(Kind::Enum(keys)));
        let keys = keys.map(|keys| format!("[{}]", keys.name)).unwrap_or_default();
        let range = self.range_before_value(low, high);
        let weight = weight.as_ref().map(|rule| format!("({})", rule.name)).unwrap_or_default();
        let start = start.map(|start| format!(" from {start}")).unwrap_or_default();
        format!("group {name}{keys}: {ty}{range} = {fold}{weight}{start};")
    }

    pub(super) fn total(&mut self, total: &Total) -> String {
        let group = &total.group;
        self.note(match group.keys {
            Some(_) => "keyed-group".into(),
            None => format!("group-{}", group.fold),
        });
        if group.low.is_some() || group.high.is_some() {
            self.note("group-range");
        }
        if group.start.is_some() && !["max", "min"].contains(&group.fold) {
            self.note("group-from");
        }
        let name = if matches!(total.sheets[0].node, Node::Own) {
            self.member(&group.name)
        } else {
            self.note("rival-group");
            format!("{}.{}", self.operand(&total.sheets[0], BRANCH), group.name)
        };
        name + &self.key_and_sheets(total, "shared-group")
    }

    pub(super) fn modifiable(&mut self, total: &Total) -> String {
        self.note(if total.key.is_some() { "keyed-modifiable" } else { "modifiable" });
        format!("modifiable{};", self.key_and_sheets(total, "shared-modifiable"))
    }

    fn key_and_sheets(&mut self, Total { sheets, key, .. }: &Total, if_shared: &str) -> String {
        let mut text = String::new();
        if let Some(key) = key {
            self.import_kind(key.kind);
            text += &format!("[{}]", self.expected(key, BRANCH));
        }
        if let Some(other) = sheets.get(1) {
            self.note(if_shared);
            text += &format!("({})", self.operand(other, BRANCH));
        }
        text
    }
}
