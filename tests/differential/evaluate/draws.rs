//! The order of draws: docs/dice.md.
//!
//! A rule is walked once in written order, and keeps what each roll that it reaches gives. The rest
//! of the oracle then works out values in any order, and as often as it likes.

use super::Frame;
use crate::tree::{Breakpoint, Effect, Formula, Node, Statement, Term};
use crate::value::Value;

/// Whether its value is kept, because working it out again would draw again.
pub fn is_kept(term: &Term) -> bool {
    let names_item = matches!(term.node, Node::Fold(_) | Node::Series(_) | Node::Unwrap(_));
    term.draws
        && (names_item || matches!(term.node, Node::Roll(_) | Node::Call(_) | Node::Member(..)))
}

fn draws(breakpoint: &Breakpoint) -> bool {
    breakpoint.parts().iter().any(|part| part.draws)
}

impl Frame<'_> {
    /// The generator samples parts of rules, whose `let`s no walk has reached.
    pub(super) fn kept(&mut self, term: &Term) -> Value {
        if !self.drawn.contains_key(&std::ptr::from_ref(term)) {
            self.draw(term);
        }
        self.drawn[&std::ptr::from_ref(term)].clone()
    }

    pub(super) fn draw(&mut self, term: &Term) {
        match &term.node {
            _ if !term.draws => {}
            Node::Binary(operator @ ("&&" | "||"), left, right) => {
                if self.passes(left) == (*operator == "&&") {
                    self.draw(right);
                }
            }
            Node::If(condition, then, otherwise) => {
                let taken = if self.passes(condition) { then } else { otherwise };
                self.draw(taken);
            }
            Node::Match(subject, arms) => {
                self.draw(subject);
                let taken = self.arm(subject, arms);
                self.draw(taken);
            }
            // The terms, or the arm that is taken, draw as they are worked out.
            Node::Unwrap(unwrap) => self.draw(&unwrap.subject),
            Node::Series(series) => self.draw_all([&series.from, &series.to]),
            Node::Fold(fold) => self.draw(&fold.over),
            Node::Member(sheet, member) => {
                self.draw(sheet);
                self.draw_all(member.node.parts());
            }
            node => self.draw_all(node.parts()),
        }
        if is_kept(term) {
            let value = self.worked_out(term);
            self.drawn.insert(term, value);
        }
    }

    pub(super) fn drawing(&mut self, term: &Term) -> Value {
        self.draw(term);
        self.value(term)
    }

    fn passes(&mut self, condition: &Term) -> bool {
        self.drawing(condition).is_true()
    }

    fn draw_all<'t>(&mut self, parts: impl IntoIterator<Item = &'t Formula>) {
        // A name may be an argument elsewhere too, but it draws nothing.
        let mut parts = Vec::from_iter(parts.into_iter().filter(|part| part.draws));
        parts.sort_by_key(|part| part.place.get());
        parts.into_iter().for_each(|part| self.draw(part));
    }

    /// Returns whether every requirement was met.
    pub(super) fn draw_statements(&mut self, statements: &[Statement]) -> bool {
        let mut is_met = true;
        for statement in statements {
            match statement {
                // A statement that has no roll may rely on a later requirement.
                Statement::Breakpoint(arm) if !draws(arm) => {}
                Statement::First(arms) if !arms.iter().any(draws) => {}
                // The stored value is the result even where a requirement has failed.
                Statement::Breakpoint(stored)
                    if let [Effect::Amount("add_to" | "subtract_from", _)] = stored.effects[..] =>
                {
                    self.draw_effects(stored)
                }
                _ if !is_met => {}
                Statement::Require(condition) => is_met = self.passes(condition),
                Statement::Then(earlier) if let Node::Stage(stage) = &earlier.node => {
                    is_met = self.draw_statements(&stage.statements)
                }
                Statement::Let(_, formula) => self.draw(formula),
                Statement::Apply(call) => self.draw_all(&call.arguments),
                Statement::Breakpoint(breakpoint) if self.draw_conditions(breakpoint) => {
                    self.draw_effects(breakpoint)
                }
                Statement::First(arms) => {
                    let taken = arms.iter().find(|arm| {
                        self.draw_conditions(arm)
                            && arm.every.as_ref().is_none_or(|every| self.count(every).is_true())
                    });
                    taken.into_iter().for_each(|arm| self.draw_effects(arm));
                }
                _ => {}
            }
        }
        is_met
    }

    /// Returns whether its `when` holds.
    fn draw_conditions(&mut self, breakpoint: &Breakpoint) -> bool {
        let holds = breakpoint.when.as_ref().is_none_or(|when| self.passes(when));
        if let (true, Some(every)) = (holds, &breakpoint.every) {
            self.draw_all(every.parts());
        }
        holds
    }

    fn draw_effects(&mut self, breakpoint: &Breakpoint) {
        self.draw_all(breakpoint.amounts());
    }
}
