//! Writes tunables, and reads of them.

use super::Printer;
use crate::data::Tunable;
use crate::tree::Node;

impl Printer<'_> {
    pub(super) fn tunable(&mut self, Tunable { name, declared, value, .. }: &Tunable) -> String {
        let Node::Literal(value, _) = &value.node else { unreachable!() };
        let range = self.range_before_value(&declared.low, &declared.high);
        format!("    pub tunable {name}: {}{range} = {value};\n", declared.ty)
    }

    pub(super) fn tunable_read(&mut self, tunable: &Tunable) -> String {
        self.note(format!("tunable-{:?}", tunable.declared.ty.kind()));
        self.import(&tunable.name, tunable.block, "tunable");
        self.name(&tunable.name)
    }
}
