//! Curves and tables.

use super::Generator;
use crate::tree::{Formula, Node, Table, flag, fraction, whole};
use crate::value::Kind;

impl Generator<'_> {
    pub(super) fn curve(&mut self, kind: Kind, depth: u32) -> Formula {
        let which = self.rng.u8(..if kind == Kind::Whole { 12 } else { 2 });
        let kinds = self.kinds_mixing_to(kind, 2);
        let mut arguments = vec![("x", self.formula(kinds[0], depth))];
        let (name, needed, optional): (_, &[_], &[_]) = match which {
            0 => ("bonus_value", &["bonus"], &["double"]),
            1 => ("multiply_by", &["multiplier"], &[]),
            2 => ("div2", &[], &["bonus"]),
            3 => ("div_step", &["divisor"], &[]),
            4 => ("half_more", &[], &[]),
            5 => ("one_plus_div2", &[], &[]),
            6 | 7 => ("start_plus_div_step", &["divisor"], &["start", "delay_start"]),
            8 => ("start_plus_double_div_step", &["divisor"], &["start"]),
            _ => ("linear", &["a", "b"], &["start", "max_base", "before_start", "min", "max"]),
        };
        let given: Vec<_> = optional.iter().filter(|_| self.rng.bool()).collect();
        let (low, high) = self.bounds(Kind::Whole, 0);
        for &key in needed.iter().chain(given) {
            let argument = match key {
                "double" | "delay_start" => flag(self.chance(70)),
                "divisor" => self.divisor(Kind::Whole, 0),
                "a" | "b" => {
                    let kind = self.exact_kind();
                    if self.chance(70) { self.literal(kind) } else { self.formula(kind, 0) }
                }
                "start" | "max_base" if self.chance(70) => {
                    whole(self.typical_hundredths(&arguments[0].1) / 100)
                }
                "min" => low.clone(),
                "max" => high.clone(),
                _ => self.operand(kinds[1], 0),
            };
            arguments.push((key, argument));
        }
        Node::Curve(name, arguments).of_kind(kind)
    }

    pub(super) fn table(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let curve = match self.pick(&["custom", "thresholds", "lookup", "interpolate"]) {
            _ if kind == Kind::Fraction && self.chance(30) => "interpolate",
            "interpolate" if kind != Kind::Fraction => return None,
            curve => curve,
        };
        let x_kind = match curve {
            "lookup" => Kind::Whole,
            "interpolate" => self.exact_kind(),
            _ => self.number_kind(),
        };
        let x = self.formula(x_kind, depth);
        let is_constant = kind.is_exact() && self.chance(70);
        let is_long = is_constant && curve != "interpolate" && self.chance(25);
        let count = if is_long { self.rng.usize(6..=40) } else { self.rng.usize(1..=5) };
        let keys: Vec<_> = match curve {
            "lookup" => (0..count as i128).map(whole).collect(),
            _ if x_kind == Kind::Whole => {
                self.keys(&x, count, 100).into_iter().map(whole).collect()
            }
            _ => self.keys(&x, count, 1).into_iter().map(|key| fraction(key, 2)).collect(),
        };
        let value_kind = if curve == "interpolate" { self.exact_kind() } else { kind };
        let kinds = self.kinds_mixing_to(value_kind, count);
        let value = |kind| if is_constant { self.literal(kind) } else { self.operand(kind, 0) };
        let rows = keys.into_iter().zip(kinds.into_iter().map(value)).collect();
        let below = (curve == "thresholds" && self.chance(50)).then(|| self.operand(kind, 0));
        Some(Node::Table(Table { curve, x, rows, below }).of_kind(kind))
    }
}
