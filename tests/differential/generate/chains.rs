//! Short rules in which each roll depends on a few earlier ones, and most are then forgotten.
//!
//! Odds join the paths that no longer differ, so these find a value that is forgotten too soon.

use std::rc::Rc;

use super::Generator;
use crate::dice::Pool;
use crate::input::Input;
use crate::tree::{
    Body, Call, Fold, Formula, Node, Role, Roll, Roller, Series, arithmetic, fraction, function,
    read, test, whole,
};
use crate::types::Type;
use crate::value::Kind;

fn die(sides: i128) -> Formula {
    Node::Roll(Roll::Literal(Pool { count: 1, sides: Some(sides), choice: None }))
        .of_kind(Kind::Whole)
}

impl Generator<'_> {
    /// Adds such a rule, which may call the one before it.
    pub(super) fn chain(&mut self, may_call: bool) {
        self.begin(Role::Free, false);
        self.scope.roller = Some(Roller::Small);
        let [low, high] = [0, 3].map(|end| Some(whole(end)));
        let input = Input { low, high, ..self.unranged(Type::Signed(32), false) };
        self.scope.params.push(Rc::new(input));
        let mut lets = Vec::new();
        for depth in [0, 2, self.rng.u32(0..=1)] {
            // The last link often forgets the first.
            if lets.len() == 2 && self.chance(70) {
                self.scope.lets.remove(0);
            }
            let value = self.link(depth, may_call);
            let value = match self.rng.u8(..8) {
                0 => arithmetic(value, "*", fraction(75, 2)),
                1 => function("float", Kind::Double, [value]),
                _ => value,
            };
            lets.push(Node::Let(self.name("local"), value.clone()).of_kind(value.kind));
            self.scope.lets.extend(lets.last().cloned());
        }
        let [.., middle, last] = &lets[..] else { unreachable!() };
        let result = arithmetic(middle.clone(), "+", last.clone());
        let body = Node::Block(lets, result.clone()).of_kind(result.kind);
        self.finish_rule(Some((Type::Signed(32), Body::Formula(body))));
    }

    fn earlier(&mut self) -> Formula {
        let name = self.pick_any(self.scope.lets.clone());
        match name.unwrap_or_else(|| read(&self.scope.params[0])) {
            name if name.kind == Kind::Whole => name,
            name => function("int", Kind::Whole, [arithmetic(name, "*", whole(3))]),
        }
    }

    fn link(&mut self, depth: u32, may_call: bool) -> Formula {
        let (kind, earlier) = (Kind::Whole, self.earlier());
        let below = |bound| function("mod_floor", kind, [earlier.clone(), whole(bound)]);
        let node = match self.rng.u8(..if depth == 0 { 5 } else { 20 }) {
            0 if may_call => {
                let rule = self.rules[self.rules.len() - 1].clone();
                Node::Call(Call { rule, arguments: vec![earlier.clone()] })
            }
            0 | 1 => {
                Node::Roll(Roll::Dice(whole(1), arithmetic(below(2), "+", whole(2)), Vec::new()))
            }
            2 => Node::Roll(Roll::Dice(below(2), whole(2), Vec::new())),
            3 => Node::Binary(self.pick(&["+", "*"]), earlier.clone(), die(2)),
            4 => return die(3),
            5 | 6 => {
                let [left, right] = [depth - 1, 0].map(|depth| self.link(depth, may_call));
                Node::Binary(self.pick(&["+", "-"]), left, right)
            }
            7 | 8 => {
                let condition = test(below(3), self.pick(&["<", "=="]), die(2));
                Node::If(condition, self.link(depth - 1, may_call), self.earlier())
            }
            _ if depth > 1 => self.rolling_loop(may_call),
            _ => return self.link(0, may_call),
        };
        node.of_kind(kind)
    }

    /// What its first roll reads is needed again only in the next turn.
    fn loop_term(&mut self, may_call: bool) -> Formula {
        let depth = self.pick(&[0, 0, 1]);
        let first = self.link(depth, may_call);
        if self.chance(70) { arithmetic(first, "+", die(2)) } else { first }
    }

    fn rolling_loop(&mut self, may_call: bool) -> Node {
        let depth = self.scope.series_depth;
        let keys = self.any_enum();
        if keys.variants.len() <= 3 && self.chance(40) {
            let over = Node::Variants(keys).of_kind(Kind::Enum(keys));
            // The variant goes unread, but holds the depth.
            self.scope.series_depth += 1;
            let term = self.loop_term(may_call);
            self.scope.series_depth -= 1;
            let function = self.pick(&["sum", "min", "max"]);
            return Node::Fold(Fold { function, depth, over, term, empty: None });
        }
        let varying = function("mod_floor", Kind::Whole, [self.earlier(), whole(3)]);
        let to = if self.chance(25) {
            function("clamp", Kind::Whole, [varying, whole(0), whole(2)])
        } else {
            whole(2)
        };
        let counter = Node::Counter(depth).of_kind(Kind::Whole);
        let term = self.naming(&counter, |this| this.loop_term(may_call));
        let function = self.pick(&["sum", "sum", "product"]);
        Node::Series(Series { function, depth, from: whole(1), to, is_inclusive: true, term })
    }
}
