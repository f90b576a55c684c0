//! Calls of the rules made so far.

use std::rc::Rc;

use super::Generator;
use crate::input::{Input, Shape};
use crate::tree::{Call, Formula, Node, Role, Rule, read};
use crate::value::Kind;

impl Generator<'_> {
    pub(super) fn callable(&mut self, suits: impl Fn(&Rule) -> bool) -> Option<Rc<Rule>> {
        let scope = &self.scope;
        let allowed = |rule: &&Rc<Rule>| {
            suits(rule)
                && (rule.role == Role::Constant || scope.role != Role::Constant)
                && rule.roller <= scope.roller
                && (rule.is_const || !scope.is_const)
                && (scope.takes_sheet || !rule.takes_sheet)
        };
        let rules: Vec<_> = self.rules.iter().filter(allowed).cloned().collect();
        self.pick_any(rules)
    }

    pub(super) fn rule_call(
        &mut self,
        kind: Kind,
        depth: u32,
        suits: fn(&Rule) -> bool,
    ) -> Option<Formula> {
        let rule =
            self.callable(|rule| suits(rule) && rule.result.kind() == kind && !rule.is_optional)?;
        Some(Node::Call(self.call(&rule, depth)?).of_kind(kind))
    }

    pub(super) fn call(&mut self, rule: &Rc<Rule>, depth: u32) -> Option<Call> {
        let arguments = rule.params.iter().map(|param| self.argument(param, depth));
        Some(Call { rule: rule.clone(), arguments: arguments.collect::<Option<_>>()? })
    }

    fn argument(&mut self, param: &Input, depth: u32) -> Option<Formula> {
        let kind = match param.ty.kind() {
            _ if param.shape != Shape::One => return self.list_argument(param),
            Kind::Item => return self.stored_sheet(),
            Kind::Hero => return Some(self.either_hero()),
            Kind::Dice => return self.stored_dice(depth),
            Kind::Fraction | Kind::Single | Kind::Double => self.number_kind(),
            kind => kind,
        };
        Some(if param.is_optional { self.optional(kind, depth) } else { self.operand(kind, depth) })
    }

    fn list_argument(&mut self, param: &Input) -> Option<Formula> {
        let suits = |list: &Rc<Input>| {
            let has_shape = match (list.shape, param.shape) {
                (Shape::Array(_), Shape::Slice) => true,
                (Shape::Vec | Shape::Slice, Shape::Slice) => !list.has_range(),
                (given, wanted) => given == wanted,
            };
            has_shape && (list.ty, list.is_optional) == (param.ty, param.is_optional)
        };
        self.pick_any(self.inputs().into_iter().filter(suits)).map(|list| read(&list))
    }
}
