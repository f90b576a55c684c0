//! The defaults of fields.

use std::cmp::Ordering;
use std::rc::Rc;

use super::Generator;
use crate::dice::{NOTATIONS, Notation};
use crate::evaluate::{Frame, Stored, defaults};
use crate::input::{Input, Shape};
use crate::tree::{Formula, Node, Role, Term, flag};
use crate::types::Type;
use crate::value::{Kind, Value};

/// The manual allows any formula, but the compiler mistakes some that read no field. It refuses a
/// column of an imported table, and takes the default of a `Per` or an `Option` for Rust if it names
/// a rule, a tunable or an `extern`.
fn is_mistaken(field: &Input) -> bool {
    let parts = Vec::from_iter(field.default.iter().flat_map(|default| default.all()));
    let needs_field = |part: &&Term| match &part.node {
        Node::Column(..) => true,
        Node::Call(call) if call.rule.role == Role::Column => true,
        Node::Call(_) | Node::Asked(..) | Node::Tunable(_) | Node::ExternConst => !field.is_plain(),
        Node::Function("twist", _) => !field.is_plain(),
        _ => false,
    };
    parts.iter().any(needs_field) && !parts.iter().any(|part| matches!(part.node, Node::Read(_)))
}

impl Generator<'_> {
    /// Adds a field. A sheet needs one default to have any, so its first field always has one.
    pub(super) fn add_field(&mut self, field: Rc<Input>) {
        let mut field = Rc::into_inner(field).unwrap();
        self.begin(Role::Stat, true);
        self.scope.divides_exactly = self.blocks[self.blocks.len() - 1].divides_exactly;
        let is_needed = self.fields.is_empty() || field.ty == Type::Dice;
        let mut tries = if self.chance(70) { 12 } else { 0 };
        while is_needed || tries > 0 {
            field.default = self.default(&field);
            if self.holds_default(&field) && !is_mistaken(&field) {
                break;
            }
            field.default.clear();
            tries -= 1;
        }
        self.fields.push(Rc::new(field));
    }

    /// The manual does not say what becomes of a default that its type or range cannot hold.
    fn holds_default(&self, field: &Input) -> bool {
        let earlier = defaults(&self.fields);
        let sheet = Stored::new(&earlier);
        let mut frame = Frame::new(&sheet, &[]);
        let value = frame.default_of(field);
        let is_kept = |item: &Value| {
            let converted = field.ty.converted(item);
            let mut is_inside = |end: &Option<Formula>, side: fn(Ordering) -> bool| {
                end.iter().all(|end| converted.compare(&frame.value(end)).is_some_and(side))
            };
            converted.to_f64().is_finite()
                && is_inside(&field.low, Ordering::is_ge)
                && is_inside(&field.high, Ordering::is_le)
                && (field.ty.kind().is_float() || converted.compare(item).unwrap().is_eq())
        };
        value.items().iter().filter(|item| item.kind() != Kind::Opaque).all(is_kept)
    }

    fn default(&mut self, field: &Input) -> Vec<Formula> {
        let kind = field.ty.kind();
        match field.shape {
            _ if kind == Kind::Dice => {
                let cell = self.rng.i128(0..NOTATIONS);
                let text = format!("\"{}\"", Notation::of(cell));
                vec![Node::Literal(text, Value::whole(cell)).of_kind(kind)]
            }
            Shape::One if !field.is_optional && kind < Kind::Item => vec![self.start(field)],
            Shape::Array(length) if !field.is_optional && kind <= Kind::Bool => {
                (0..self.pick(&[1, length])).map(|_| self.constant_start(field)).collect()
            }
            // Without a range, these take a formula only if one happens to read them.
            Shape::One if field.has_range() => {
                vec![Node::Optional(self.maybe(85, |this| this.start(field))).of_kind(kind)]
            }
            Shape::Per(_) if field.has_range() && !field.is_optional => vec![self.start(field)],
            _ => Vec::new(),
        }
    }

    fn start(&mut self, field: &Input) -> Formula {
        match field.ty.kind() {
            Kind::Enum(keys) => self.variant(keys),
            _ if self.chance(25) => self.constant_start(field),
            _ if field.is_pool() && self.chance(40) => field.high.clone().unwrap(),
            Kind::Single => {
                let kind = self.number_kind();
                self.formula(kind, 1)
            }
            kind => self.formula(kind, 2),
        }
    }

    fn constant_start(&mut self, field: &Input) -> Formula {
        let ends = field.low.iter().chain(&field.high).filter(|end| end.literal().is_some());
        match self.pick_any(ends.cloned()) {
            _ if field.ty == Type::Bool => flag(self.rng.bool()),
            Some(end) if self.chance(30) => end,
            _ => self.nonzero_literal(field.ty.kind().min(Kind::Fraction)),
        }
    }
}
