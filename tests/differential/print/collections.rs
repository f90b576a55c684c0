//! Writes blocks, and the formulas that read lists, options and columns.

use super::Printer;
use super::formulas::{ATOM, BRANCH, counter};
use crate::data::Column;
use crate::input::Shape;
use crate::tree::{Fold, Formula, Node, Role, THIS, Unwrap};
use crate::value::Kind;

impl Printer<'_> {
    /// What stands between a block's braces.
    pub(super) fn inside_braces(&mut self, formula: &Formula) -> String {
        let Node::Block(lets, result) = &formula.node else { return self.operand(formula, BRANCH) };
        self.note("block");
        let mut text = String::new();
        for local in lets {
            let Node::Let(name, value) = &local.node else { unreachable!() };
            self.note(if name.starts_with("local") { "local" } else { "shadow" });
            text += &format!("let {name} = {}; ", self.operand(value, BRANCH));
        }
        text + &self.operand(result, BRANCH)
    }

    pub(super) fn index(&mut self, list: &Formula, index: &Formula) -> String {
        self.note(if index.kind == Kind::Whole { "array" } else { "Per-index" });
        format!("{}[{}]", self.operand(list, ATOM), self.expected(index, BRANCH))
    }

    pub(super) fn stored_member(&mut self, sheet: &Formula, member: &Formula) -> String {
        let owner = if sheet.kind == Kind::Hero { "rival" } else { "item" };
        let member = match &member.node {
            Node::Share(_, share) => {
                self.note("rival-share");
                return self.operand(share, ATOM);
            }
            Node::Call(call) if call.rule.role != Role::Stat => {
                self.note("rival-first");
                self.import(&call.rule.name, call.rule.block, "call");
                let mut arguments = self.call_arguments(call, 0);
                arguments[usize::from(call.rule.roller.is_some())] = self.operand(sheet, ATOM);
                return format!("{}({})", call.rule.name, arguments.join(", "));
            }
            Node::Call(call) => {
                self.note(format!("{owner}-stat"));
                let arguments = self.call_arguments(call, 0).join(", ");
                if call.rule.is_derived() {
                    call.rule.name.clone()
                } else {
                    format!("{}({arguments})", call.rule.name)
                }
            }
            Node::Read(field) => {
                self.note(format!("{owner}-field"));
                self.note_read(field);
                field.name.into()
            }
            _ => unreachable!(),
        };
        format!("{}.{member}", self.operand(sheet, ATOM))
    }

    pub(super) fn column(&mut self, row: &Formula, Column { heading, .. }: &Column) -> String {
        self.note(match heading.ty.kind() {
            _ if heading.is_optional => "column-option",
            _ if heading.shape != Shape::One => "column-list",
            Kind::Bool => "column-bool",
            Kind::Enum(_) => "column-enum",
            _ => "column-number",
        });
        if row.name() == Some(THIS) && (self.role == Role::Column || self.rng.u8(..4) > 0) {
            self.note("own-column");
            return self.name(heading.name);
        }
        format!("{}.{}", self.operand(row, ATOM), heading.name)
    }

    pub(super) fn fold(&mut self, Fold { function, depth, over, term, empty }: &Fold) -> String {
        self.note(format!("fold-{function}"));
        self.note(match over.form().0 {
            _ if matches!(over.node, Node::Variants(_)) => "over-enum",
            Shape::Per(_) => "over-Per",
            Shape::Vec => "over-Vec",
            Shape::Slice => "over-slice",
            _ => "over-array",
        });
        self.note(match over.kind {
            _ if over.form().1 => "of-options",
            Kind::Item => "of-sheets",
            Kind::Enum(_) => "of-enums",
            _ => "of-numbers",
        });
        let mut parts = vec![
            format!("{} in {}", counter(*depth), self.operand(over, 1)),
            self.operand(term, 1),
        ];
        parts.extend(empty.iter().map(|empty| format!("empty: {}", self.operand(empty, 1))));
        format!("{}({})", self.name(function), parts.join(", "))
    }

    pub(super) fn unwrap(
        &mut self,
        Unwrap { subject, depth, special, some, none }: &Unwrap,
    ) -> String {
        self.note(if subject.kind == Kind::Item { "match-sheet" } else { "match-option" });
        let mut arms = Vec::new();
        if let Some((pattern, result)) = special {
            self.note("Some-pattern");
            let pattern = self.pattern_value(pattern.kind, pattern.literal().unwrap().to_i128());
            arms.push(format!("Some({pattern}) => {}", self.arm(result)));
        }
        arms.push(format!("Some({}) => {}", counter(*depth), self.arm(some)));
        let none = format!("None => {}", self.arm(none));
        arms.insert(self.rng.usize(..=arms.len()), none);
        format!("match {} {{ {} }}", self.operand(subject, 1), arms.join(", "))
    }

    pub(super) fn method(
        &mut self,
        subject: &Formula,
        name: &str,
        given: &Option<Formula>,
    ) -> String {
        self.note(name);
        let given = given.as_ref().map(|given| self.expected(given, BRANCH)).unwrap_or_default();
        format!("{}.{name}({given})", self.operand(subject, ATOM))
    }
}
