//! Keeps each roll of a def apart from the others, and puts them in the order in which they draw.

use std::rc::Rc;

use super::context::{Built, Context, Reported};
use crate::diagnostic::{Diagnostic, Span, loose};
use crate::limits::ROLLS;
use crate::model::{Kind, NodeId, Op, Roll};
use crate::syntax::{StatementKind, Use};

const ROLLING_FUNCTIONS: [&str; 5] = ["dice", "between", "chance", "pick", "roll"];

impl Context<'_> {
    pub fn roller(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.ty.is_roller())
    }

    /// The roller, for the one roll at `span`.
    pub fn lend(&mut self, span: Span) -> Built<NodeId> {
        let text = self.text(span);
        let refused = |what: &str| Diagnostic::error(span, format!("{what} cannot roll `{text}`"));
        let error = match self.roller() {
            _ if !self.bounding.is_empty() => refused("a range"),
            _ if self.is_weighing => {
                refused("a weight").help("roll it in a `let` before the `pick`")
            }
            Some(_) if self.notes.rolls.len() == ROLLS => {
                Diagnostic::error(span, format!("this rule is past the limit of {ROLLS} rolls"))
                    .help("roll many dice at once with `dice(…)` or `sum(…)`")
            }
            Some(position) => {
                self.not_const(span, "a roller", "remove `const` from this rule");
                let mut operands = vec![self.graph.add(Op::Parameter(position), &[], Kind::Opaque)];
                operands.extend(&self.loops);
                let unique = self.graph.nodes().len();
                return Ok(self.graph.add(Op::Lend(unique), &operands, Kind::Opaque));
            }
            // One mistake, however many dice there are.
            None if self.lacks_roller => return Err(Reported),
            None => {
                self.lacks_roller = true;
                match self.cannot_roll {
                    Some(what) => refused(what).help("roll it in a rule, and pass the result on"),
                    None if self.program.is_formula => Diagnostic::error(span, format!("`{text}` rolls, but the game gives this formula no roller"))
                        .help("write `average(…)` for the mean"),
                    None => Diagnostic::error(span, format!("`{text}` rolls, but this rule has no roller"))
                        .help("add the parameter `rng: &mut impl Roller`, or write `average(…)` for the mean"),
                }
            }
        };
        self.fail(error)
    }

    pub fn note_roll(&mut self, lent: NodeId, node: NodeId, key: Option<Rc<str>>, span: Span) {
        self.notes.rolls.push(Roll { span, lent, node, key });
    }

    /// A roll comes after those in its arguments, so they are in order of their ends.
    pub fn order_rolls(&mut self) {
        self.notes.rolls.sort_by_key(|roll| {
            self.source.written_order(Span { first: roll.span.last, ..roll.span })
        });
    }

    /// Whether a statement may roll, as far as its words show.
    pub fn may_roll(&self, statement: &StatementKind) -> bool {
        let Some(roller) = self.roller() else { return false };
        let (roller, mut rolls) = (loose(&self.parameters[roller].name), false);
        statement.each_name(&mut |name, usage| {
            rolls |= match usage {
                Use::Rolled => true,
                Use::Read => loose(&name.text) == roller,
                Use::Called => ROLLING_FUNCTIONS.contains(&&*loose(&name.text)),
            };
        });
        rolls
    }
}
