//! Tunables, and reads of them.

use std::rc::Rc;

use super::Generator;
use crate::data::Tunable;
use crate::input::Input;
use crate::tree::{Formula, Node, flag, fraction, whole};
use crate::types::Type;
use crate::value::Kind;

/// The percentage of blocks that declare a tunable. At 0, no module has one or reads one.
const TUNED_BLOCKS: u8 = 50;

impl Generator<'_> {
    pub(super) fn offer_tunable(&mut self) {
        if self.is_text || !self.chance(TUNED_BLOCKS) {
            return;
        }
        let integer = self.pick(&Type::INTEGERS);
        let others = [Type::Decimal, Type::Decimal, Type::F32, Type::F64, Type::Bool];
        let ty = if self.chance(45) { integer } else { self.pick(&others) };
        let mut declared = Input { ty, ..Input::default() };
        while ty != Type::Bool && (declared.low.is_none() || declared.high.is_none()) {
            self.give_range(&mut declared);
        }
        let value = self.tuned_value(&declared);
        let (name, block) = (self.name("KNOB").to_uppercase(), self.blocks.len() - 1);
        self.tunables.push(Rc::new(Tunable { name, block, declared: Rc::new(declared), value }));
    }

    fn tuned_value(&mut self, declared: &Input) -> Formula {
        let [Some(low), Some(high)] = [&declared.low, &declared.high] else {
            return flag(self.rng.bool());
        };
        let [least, most] = [low, high].map(|end| end.literal().unwrap().to_i128());
        match declared.ty.kind() {
            _ if most - least < 3 || self.chance(20) => self.pick(&[low, high]).clone(),
            Kind::Whole => whole(self.rng.i128(least..=most)),
            _ => fraction(self.rng.i128((least + 1) * 100..=(most - 1) * 100), 2),
        }
    }

    pub(super) fn tunable(&mut self, kind: Kind, suits: fn(&Input) -> bool) -> Option<Formula> {
        let tunables = self
            .tunables
            .clone()
            .into_iter()
            .filter(|tunable| tunable.declared.ty.kind() == kind && suits(&tunable.declared));
        let tunable = self.pick_any(tunables).filter(|_| !self.scope.is_const)?;
        Some(Node::Tunable(tunable).of_kind(kind))
    }
}
