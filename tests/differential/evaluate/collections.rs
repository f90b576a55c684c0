//! Lists, options and stored sheets: docs/collections.md.

use std::cmp::Ordering;

use super::{Frame, Stored};
use crate::tree::{Fold, Formula, Node, Term, Unwrap};
use crate::value::Value;

impl Frame<'_> {
    /// A `let` that is read inside one fold may hold another at the same depth.
    pub(super) fn with_item(&mut self, depth: usize, item: Value, term: &Term) -> Value {
        let outer = self.items.split_off(depth);
        self.items.push(item);
        let value = self.drawing(term);
        self.items.truncate(depth);
        self.items.extend(outer);
        value
    }

    pub(super) fn index(&mut self, list: &Term, index: &Term) -> Value {
        let (list, index) = (self.value(list), self.value(index).to_i128());
        list.items()[index.clamp(0, list.items().len() as i128 - 1) as usize].clone()
    }

    pub(super) fn member(&mut self, sheet: &Term, member: &Term) -> Value {
        let Value::Sheet(fields) = self.value(sheet) else { unreachable!() };
        let sheet = Stored::new(&fields);
        let Node::Call(call) = &member.node else { return Frame::new(&sheet, &[]).value(member) };
        call.rule.result.value(self.result_on(&sheet, call))
    }

    pub(super) fn fold(&mut self, fold: &Fold) -> Value {
        let list = self.value(&fold.over);
        let term = |item: &Value| self.with_item(fold.depth, item.clone(), &fold.term);
        let terms: Vec<_> = list.items().iter().map(term).collect();
        fold.empty.iter().for_each(|empty| self.draw(empty));
        let mut terms = terms.into_iter();
        let extreme = match fold.function {
            "sum" | "count" => return terms.fold(Value::whole(0), |total, term| total + term),
            "product" => return terms.fold(Value::whole(1), |total, term| total * term),
            "any" => return Value::whole(terms.any(|term| term.is_true())),
            "all" => return Value::whole(terms.all(|term| term.is_true())),
            "min" => terms.reduce(Value::min),
            _ => terms.reduce(Value::max),
        };
        extreme.or_else(|| self.optional(&fold.empty)).unwrap()
    }

    pub(super) fn unwrap(&mut self, unwrap: &Unwrap) -> Value {
        let held = self.value(&unwrap.subject);
        match &unwrap.special {
            _ if held.is_absent() => self.drawing(&unwrap.none),
            Some((pattern, result)) if self.equals(pattern, &held) => self.drawing(result),
            _ => self.with_item(unwrap.depth, held, &unwrap.some),
        }
    }

    pub(super) fn method(&mut self, subject: &Term, name: &str, given: &Option<Formula>) -> Value {
        let subject = self.value(subject);
        match (name, given) {
            ("unwrap_or", Some(other)) if subject.is_absent() => self.value(other),
            ("unwrap_or", _) => subject,
            ("is_some", _) => Value::whole(!subject.is_absent()),
            ("is_none", _) => Value::whole(subject.is_absent()),
            ("len", _) => Value::whole(subject.items().len()),
            ("is_empty", _) => Value::whole(subject.items().is_empty()),
            ("contains", Some(wanted)) => {
                Value::whole(subject.items().iter().any(|item| self.equals(wanted, item)))
            }
            _ => unreachable!("{name}"),
        }
    }

    fn equals(&mut self, term: &Term, other: &Value) -> bool {
        let value = self.value(term);
        self.order(term, 9, &value, other) == Some(Ordering::Equal)
    }
}
