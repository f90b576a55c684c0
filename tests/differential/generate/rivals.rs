//! Rules over two sheets, of which the second is the rival.

use std::rc::Rc;

use super::Generator;
use super::collections::Suits;
use crate::input::{Input, Shape};
use crate::tree::{Formula, Node, Role, own_sheet, read};
use crate::types::Type;
use crate::value::Kind;

impl Generator<'_> {
    /// A parameter's cells are laid out when it is made, so the hero must have all its fields.
    pub(super) fn offer_rival(&mut self, percent: u8) {
        if self.has_all_fields && self.scope.takes_sheet && self.chance(percent) {
            let parts = self.fields.clone();
            let rival = Input { name: "rival", parts, ..self.unranged(Type::Hero, false) };
            self.scope.params.push(Rc::new(rival));
        }
    }

    pub(super) fn rival(&self) -> Option<Formula> {
        self.inputs().iter().find(|input| input.ty == Type::Hero).map(read)
    }

    /// An argument for another rule's rival.
    pub(super) fn either_hero(&mut self) -> Formula {
        self.rival().filter(|_| self.chance(60)).unwrap_or_else(own_sheet)
    }

    /// A field of the rival, or a rule that is called on it.
    pub(super) fn of_rival(&mut self, suits: Suits, depth: u32) -> Option<Formula> {
        let rival = self.rival()?;
        let rule = self.callable(|rule| {
            rule.takes_sheet
                && rule.role != Role::Set
                && (depth > 0 || rule.is_derived())
                && suits(rule.result.kind(), (Shape::One, rule.is_optional))
        });
        let fields = self.fields.iter().filter(|field| field.ty != Type::Store).map(read);
        let fields: Vec<_> = fields.filter(|field| suits(field.kind, field.form())).collect();
        let member = match rule {
            Some(rule) if fields.is_empty() || self.chance(50) => {
                Node::Call(self.call(&rule, 0)?).of_kind(rule.result.kind())
            }
            _ => self.pick_any(fields)?,
        };
        let kind = member.kind;
        Some(Node::Member(rival, member).of_kind(kind))
    }

    /// One of the rival's pools, and a percentage to compare it with.
    pub(super) fn rival_share(&mut self) -> Option<[Formula; 2]> {
        let rival = self.rival()?;
        let pools = self.fields.iter().filter(|field| field.is_pool() && field.is_plain());
        let pools: Vec<_> = pools.filter(|pool| pool.ty.kind() == Kind::Whole).cloned().collect();
        let pool = self.pick_any(pools)?;
        let share = Node::Share(pool.clone(), self.percentage()).of_kind(Kind::Fraction);
        let of_rival = |part: Formula| Node::Member(rival.clone(), part.clone()).of_kind(part.kind);
        Some([read(&pool), share].map(of_rival))
    }
}
