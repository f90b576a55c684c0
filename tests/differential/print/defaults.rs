//! Writes the defaults of fields.

use super::Printer;
use crate::input::{Input, Shape};
use crate::tree::{Node, Role};
use crate::value::Kind;

impl Printer<'_> {
    pub(super) fn default(&mut self, field: &Input) -> String {
        self.role = Role::Stat;
        let first = &field.default[0];
        let (construct, text) = match (field.shape, &first.node) {
            (Shape::Array(length), _) => {
                let items = Vec::from_iter(field.default.iter().map(|item| self.operand(item, 1)));
                match &items[..] {
                    [only] => ("array", format!("[{only}; {length}]")),
                    _ => ("array", format!("[{}]", items.join(", "))),
                }
            }
            (Shape::Per(_), _) => ("Per", self.operand(first, 1)),
            (_, Node::Optional(_)) => ("Option", self.operand(first, 1)),
            (_, Node::Literal(text, _)) => match first.kind {
                Kind::Dice => ("Dice", text.clone()),
                Kind::Enum(keys) => ("variant", format!("{}::{text}", keys.name)),
                _ => ("constant", self.bare_or_string(first)),
            },
            _ => ("computed", self.bare_or_string(first)),
        };
        self.note(format!("default-{construct}"));
        text
    }
}
