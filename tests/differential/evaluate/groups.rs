//! The totals of groups: docs/modifiers.md.

use std::ops::{Add, Mul};

use super::Frame;
use crate::data::{Group, TARGETS};
use crate::exact::{Exact, Rounding};
use crate::tree::{Rule, Total};
use crate::types::{Cell, Type};
use crate::value::{Kind, Value};

impl Frame<'_> {
    pub(super) fn total(&mut self, total: &Total) -> Value {
        let (group, counted) = (&total.group, self.counted(total));
        let amount =
            |cell: &Cell| group.ty.converted(&Value::Exact(Exact::ratio(*cell, group.scale().1)));
        let mut terms: Vec<_> = counted.iter().map(amount).collect();
        if let Some(weight) = &group.weight {
            let penalties = counted.partition_point(|cell| *cell < 0);
            for (at, term) in terms.iter_mut().enumerate() {
                let rank = if at < penalties { at } else { counted.len() - 1 - at };
                *term = term.clone() * self.weight(weight, rank);
                if group.fold == "rank" {
                    *term = (Value::whole(1) + term.clone()).max(Value::whole(0));
                }
            }
        }
        let terms = terms.into_iter().chain(group.start.map(Value::whole));
        let folded = match group.fold {
            "sum" | "rank_sum" => Some(terms.fold(Value::whole(0), Value::add)),
            "product" | "rank" => Some(terms.fold(Value::whole(1), Value::mul)),
            "max" => terms.reduce(Value::max),
            _ => terms.reduce(Value::min),
        };
        let rounding = (group.ty.kind() != Kind::Whole).then_some(Rounding::Nearest);
        let rounded = group.ty.value(group.ty.cell(&folded.unwrap_or(Value::Absent), rounding));
        rounded.held(self.optional(&group.low), self.optional(&group.high))
    }

    /// The amounts that their bonus types leave, from the smallest up.
    fn counted(&mut self, Total { store, sheets, group, key }: &Total) -> Vec<Cell> {
        let Group { keys, fold, index, .. } = **group;
        let keys = (self.optional(key).zip(keys))
            .map(|(key, keys)| [key.to_i128(), keys.variants.len() as Cell]);
        let ((offset, unit), mut by_type) = (group.scale(), [vec![], vec![], vec![]]);
        for sheet in sheets {
            let Value::Sheet(fields) = self.value(sheet) else { unreachable!() };
            for cells in fields[store.at..][..store.width()].chunks(4) {
                let has_key = keys.is_none_or(|keys| keys.contains(&cells[1]));
                if TARGETS[cells[0] as usize] == index && has_key {
                    by_type[cells[3] as usize].push(cells[2] - offset);
                }
            }
        }
        let [mut counted, typed @ ..] = by_type;
        let neutral = if fold == "product" { unit } else { 0 };
        for amounts in typed {
            if ["max", "min"].contains(&fold) {
                counted.extend(amounts);
            } else {
                counted.extend(amounts.iter().filter(|amount| **amount >= neutral).max());
                counted.extend(amounts.iter().filter(|amount| **amount < neutral).min());
            }
        }
        counted.sort_unstable();
        counted
    }

    fn weight(&self, rule: &Rule, rank: usize) -> Value {
        let weight = rule.result.value(Frame::new(self.sheet, &[rank as Cell]).result(rule));
        Type::Decimal.value(Type::Decimal.cell(&weight, Some(Rounding::Nearest)))
    }
}
