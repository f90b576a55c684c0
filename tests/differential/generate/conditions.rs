//! Conditions, and the formulas that branch on them.

use super::Generator;
use crate::exact::{Exact, Rounding};
use crate::tree::{Formula, Node, Role, Statement, fraction, read, test, whole};
use crate::types::CLASS;
use crate::value::{Kind, Value};

const COMPARISONS: [&str; 10] = ["==", "!=", "<", "<=", ">", ">=", "<", "<=", ">", ">="];

/// A name, and conditions under which it is not zero when they are true, and when they are false.
pub struct Guard {
    pub name: Formula,
    pub when_true: Formula,
    when_false: Formula,
}

impl Generator<'_> {
    pub(super) fn boolean(&mut self, depth: u32) -> Option<Formula> {
        let kind = Kind::Bool;
        Some(match self.rng.u8(..40) {
            0..=7 => {
                test(self.formula(kind, depth), self.pick(&["&&", "||"]), self.formula(kind, depth))
            }
            8..=9 => {
                let guard = self.guard()?;
                let right = self.knowing(&guard.name, |this| this.comparison(1));
                if self.chance(50) {
                    test(guard.when_true, "&&", right)
                } else {
                    test(guard.when_false, "||", right)
                }
            }
            10..=12 => Node::Unary("!", self.formula(kind, depth)).of_kind(kind),
            13 => test(self.formula(kind, 0), self.pick(&["==", "!="]), self.formula(kind, depth)),
            14..=16 => {
                let class = self.input_read(Kind::Enum(CLASS))?;
                let other =
                    if self.chance(80) { self.variant(CLASS) } else { self.formula(class.kind, 0) };
                test(class, self.pick(&["==", "!="]), other)
            }
            17..=19 => {
                let keys = self.any_enum();
                let left = self.formula(Kind::Enum(keys), depth);
                let right =
                    if self.chance(60) { self.variant(keys) } else { self.formula(left.kind, 0) };
                test(left, self.pick(&COMPARISONS), right)
            }
            20..=22 if let Some([pool, share]) = self.rival_share() => {
                test(pool, self.pick(&COMPARISONS), share)
            }
            20..=25 => {
                let pools =
                    self.inputs().into_iter().filter(|input| input.is_pool() && input.is_plain());
                let pool = self.pick_any(pools.filter(|pool| pool.ty.kind() == Kind::Whole))?;
                let share = Node::Share(pool.clone(), self.percentage()).of_kind(Kind::Fraction);
                test(read(&pool), self.pick(&COMPARISONS), share)
            }
            26 => self.choice(kind, depth),
            27 => self.rule_call(kind, depth, |rule| rule.role != Role::Set)?,
            28 => self.asked("is_active", depth)?,
            29..=31 => self.input_read(kind)?,
            _ => self.comparison(depth),
        })
    }

    pub(super) fn condition(&mut self) -> Formula {
        let depth = self.pick(&[1, 1, 2]);
        self.formula(Kind::Bool, depth)
    }

    pub(super) fn comparison(&mut self, depth: u32) -> Formula {
        loop {
            let kind = self.number_kind();
            let left = self.formula(kind, depth);
            let right = if self.chance(75) {
                self.threshold(&left)
            } else {
                // A whole quotient may not be compared with a constant fraction.
                let other = if kind.is_float() { self.number_kind() } else { kind };
                self.formula(other, depth)
            };
            let comparison = test(left, self.pick(&COMPARISONS), right);
            if comparison.size.fits() {
                return comparison;
            }
        }
    }

    /// Whether it has a value at any input, with no guard or series around it.
    pub(super) fn can_sample(&self, formula: &Formula) -> bool {
        let is_free_standing = self.scope.nonzero.is_empty() && self.scope.series_depth == 0;
        is_free_standing || matches!(formula.node, Node::Read(..))
    }

    /// A value that the formula really takes, in hundredths, so that a threshold there can be crossed.
    pub(super) fn typical_hundredths(&mut self, formula: &Formula) -> i128 {
        if self.can_sample(formula) {
            let value = self.sample(|frame| frame.value(formula)).to_exact() * Exact::whole(100);
            let hundredths = Value::whole(value.rounded(Rounding::Floor)).to_i128();
            if hundredths.unsigned_abs() < 1 << 72 {
                return hundredths;
            }
        }
        self.rng.i128(-500..5000)
    }

    pub(super) fn threshold(&mut self, formula: &Formula) -> Formula {
        let hundredths = self.typical_hundredths(formula);
        match formula.node {
            Node::Read(..) if self.chance(8) => fraction(hundredths + 50, 2),
            _ if formula.kind == Kind::Whole || self.chance(30) => whole(hundredths / 100),
            _ => fraction(hundredths, 2),
        }
    }

    pub(super) fn guard(&mut self) -> Option<Guard> {
        let kind = self.exact_kind();
        let name = self.plain_name(kind)?;
        let (holds, fails) = self.pick(&[("!=", "=="), ("!=", "=="), (">", "<="), ("<", ">=")]);
        let [when_true, when_false] =
            [holds, fails].map(|operator| test(name.clone(), operator, whole(0)));
        Some(Guard { name, when_true, when_false })
    }

    pub(super) fn knowing<T>(&mut self, nonzero: &Formula, make: impl FnOnce(&mut Self) -> T) -> T {
        self.scope.nonzero.push(nonzero.clone());
        let made = make(self);
        self.scope.nonzero.pop();
        made
    }

    /// A quotient by a name that is known not to be zero, where its kind allows.
    pub(super) fn guarded(&mut self, name: &Formula, kind: Kind, depth: u32) -> Formula {
        let top = self.knowing(name, |this| this.formula(kind, depth));
        let quotient = (name.kind <= kind && kind < Kind::Bool)
            .then(|| self.divided(top.clone(), name.clone(), kind));
        quotient.filter(|quotient| quotient.size.fits()).unwrap_or(top)
    }

    pub(super) fn choice(&mut self, kind: Kind, depth: u32) -> Formula {
        let kinds = self.kinds_mixing_to(kind, 2);
        let other = self.operand(kinds[1], depth);
        let node = match self.maybe(30, Self::guard).flatten() {
            Some(guard) => {
                let quotient = self.guarded(&guard.name, kinds[0], depth);
                if self.chance(50) {
                    Node::If(guard.when_true, quotient, other)
                } else {
                    Node::If(guard.when_false, other, quotient)
                }
            }
            None => Node::If(
                self.formula(Kind::Bool, depth.max(1)),
                self.operand(kinds[0], depth),
                other,
            ),
        };
        node.of_kind(kind)
    }

    pub(super) fn matching(&mut self, kind: Kind, depth: u32) -> Formula {
        let keys = if self.chance(40) { CLASS } else { self.any_enum() };
        let class = match keys == CLASS {
            true => self.input_read(Kind::Enum(keys)),
            false => self.maybe(50, |this| this.formula(Kind::Enum(keys), depth.min(1))),
        };
        let count = self.rng.usize(2..=keys.variants.len().min(4));
        let results = self.operands(kind, count, depth);
        let mut patterns = Vec::new();
        let subject = if let Some(class) = class {
            let mut variants: Vec<_> =
                (0..keys.variants.len()).map(|index| [Some(index as i128); 2]).collect();
            self.rng.shuffle(&mut variants);
            patterns.extend(variants[..count - 1].iter().map(|variant| vec![*variant]));
            patterns.push(if self.chance(50) {
                variants[count - 1..].to_vec()
            } else {
                Vec::new()
            });
            class
        } else {
            let subject = self.formula(Kind::Whole, depth.min(1));
            let keys = self.keys(&subject, count - 1, 100);
            let is_partition = self.chance(40);
            let mut low = None;
            for key in keys {
                patterns.push(match self.rng.u8(..4) {
                    0 if !is_partition => vec![[Some(key); 2]],
                    1 if !is_partition => vec![[Some(key - 3), Some(key)], [Some(key + 2); 2]],
                    _ => vec![[low, Some(key)]],
                });
                low = Some(key + 1);
            }
            patterns.push(if is_partition { vec![[low, None]] } else { Vec::new() });
            subject
        };
        Node::Match(subject, patterns.into_iter().zip(results).collect()).of_kind(kind)
    }

    /// Strictly ascending values of the formula, counted in steps of so many hundredths.
    pub(super) fn keys(&mut self, formula: &Formula, count: usize, step: i128) -> Vec<i128> {
        let mut keys: Vec<_> =
            (0..count).map(|_| self.typical_hundredths(formula) / step).collect();
        keys.sort_unstable();
        for index in 1..count {
            keys[index] = keys[index].max(keys[index - 1] + self.rng.i128(1..=4));
        }
        keys
    }

    pub(super) fn asked(&mut self, question: &'static str, depth: u32) -> Option<Formula> {
        let set = self.callable(|rule| rule.role == Role::Set)?;
        let breakpoints = set.statements().iter().flat_map(|statement| match statement {
            Statement::Breakpoint(breakpoint) => std::slice::from_ref(breakpoint),
            Statement::First(arms) => arms,
            _ => &[],
        });
        let limited =
            breakpoints.filter(|one| one.every.as_ref().is_none_or(|every| every.up_to.is_some()));
        let label = self.pick_any(limited.filter_map(|breakpoint| breakpoint.label.clone()))?;
        let kind = if question == "times" { Kind::Whole } else { Kind::Bool };
        Some(Node::Asked(self.call(&set, depth)?, question, label).of_kind(kind))
    }
}
