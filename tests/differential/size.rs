//! A rough upper bound on exact values, which keeps generated rules inside 512 bits.
//! No expected value depends on it.

use num_traits::ToPrimitive;

use crate::tree::{Breakpoint, Effect, Formula, Node, Roll, Statement, Unwrap, read};
use crate::types::Type;
use crate::value::{Kind, Value};

/// Leaves room for scaling a result to a `Decimal` or a float.
const MOST_BITS: f64 = 440.0;

/// The bits of a numerator and a denominator that are never reduced.
#[derive(Clone, Copy, Default)]
pub struct Size {
    top: f64,
    bottom: f64,
}

impl Size {
    pub fn fits(self) -> bool {
        self.top.max(self.bottom) <= MOST_BITS
    }

    /// About how many bits come before the point.
    pub fn magnitude(self) -> f64 {
        self.top - self.bottom
    }

    fn whole(top: f64) -> Self {
        Self { top, bottom: 0.0 }
    }

    fn either(self, other: Self) -> Self {
        let top = (self.top + other.bottom).max(other.top + self.bottom);
        Self { top, bottom: self.bottom + other.bottom }
    }

    fn plus(self, other: Self) -> Self {
        self.either(other).times(Self::whole(1.0))
    }

    fn times(self, other: Self) -> Self {
        Self { top: self.top + other.top, bottom: self.bottom + other.bottom }
    }

    fn over(self, other: Self) -> Self {
        self.times(Self { top: other.bottom, bottom: other.top })
    }

    fn repeated(self, count: f64) -> Self {
        Self { top: self.top * count, bottom: self.bottom * count }
    }

    fn of_type(ty: Type) -> Self {
        match ty {
            Type::Signed(bits) | Type::Unsigned(bits) => Self::whole(bits.into()),
            Type::Decimal => Self { top: 63.0, bottom: 20.0 },
            _ => Self::default(),
        }
    }

    fn of_any<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> Self {
        formulas.into_iter().fold(Self::default(), |size, formula| size.either(formula.size))
    }

    pub fn of(node: &Node, kind: Kind) -> Self {
        let size = match node {
            _ if kind.is_float() => Self::default(),
            Node::Literal(_, Value::Exact(exact)) => {
                let bits = |part: &num_bigint::BigInt| part.to_f64().unwrap().abs().max(1.0).log2();
                let [top, bottom] = exact.parts().map(bits);
                Self { top, bottom }
            }
            Node::Literal(..) => Self::default(),
            Node::Read(input) => {
                let bounds = Self::of_any(input.low.iter().chain(&input.high));
                match input.literal_bounds() {
                    [Some(_), Some(_)] if kind == Kind::Whole => bounds,
                    [Some(_), Some(_)] => bounds.times(Self { top: 20.0, bottom: 20.0 }),
                    _ => bounds.either(Self::of_type(input.ty)),
                }
            }
            Node::Let(_, inner)
            | Node::Unary(_, inner)
            | Node::Index(inner, _)
            | Node::Item(_, inner)
            | Node::Block(_, inner)
            | Node::Member(_, inner) => inner.size,
            Node::Stage(stage) => {
                let size = Self::of_pipeline(&stage.statements, Type::Bool);
                if kind == Kind::Whole { Self::whole(size.top.max(63.0)) } else { size }
            }
            Node::Tunable(tunable) => read(&tunable.declared).size,
            Node::Column(_, column) => Self::of_type(column.heading.ty),
            Node::Total(total) => Self::of_type(total.group.ty),
            Node::Variants(_) | Node::Own => Self::default(),
            Node::Fold(fold) => {
                let (term, length) = (fold.term.size, fold.over.form().0.length());
                match (fold.function, length) {
                    ("count", _) => Self::whole(64.0),
                    ("sum", None) => term.times(Self::whole(64.0)),
                    ("sum", _) if kind == Kind::Whole => term.times(Self::whole(4.0)),
                    ("sum" | "product", Some(length)) => {
                        term.plus(Self::default()).repeated(length as f64)
                    }
                    _ => term.either(term).either(Self::of_any(&fold.empty)),
                }
            }
            Node::Optional(held) => Self::of_any(held),
            Node::Unwrap(Unwrap { special, some, none, .. }) => {
                Self::of_any(special.iter().map(|arm| &arm.1).chain([some, none]))
            }
            Node::Method(_, "len", _) => Self::whole(64.0),
            Node::Method(subject, _, given) => subject.size.either(Self::of_any(given)),
            Node::Stepped(_, x, step) => x.size.over(step.size).times(step.size).plus(step.size),
            Node::Counter(_) | Node::ExternConst => Self::whole(7.0),
            Node::Binary("*" | "of", left, right) => left.size.times(right.size),
            Node::Binary("/", left, right) => left.size.over(right.size),
            Node::Binary("%", _, right) if kind == Kind::Whole => right.size,
            Node::Binary("^", base, exponent) => {
                let Self { top, bottom } = base.size.repeated(exponent.size.top.exp2());
                let widest = top.max(bottom);
                if kind == Kind::Whole {
                    Self::whole(top)
                } else {
                    Self { top: widest, bottom: widest }
                }
            }
            Node::Binary(_, left, right) => left.size.plus(right.size),
            Node::Share(pool, share) => Self::of_any(&pool.high).times(share.size),
            Node::If(_, then, otherwise) => Self::of_any([then, otherwise]),
            Node::Match(_, arms) => Self::of_any(arms.iter().map(|(_, result)| result)),
            Node::Function("ratio", parts) => parts[0].size.over(parts[1].size),
            Node::Function("int", parts) if parts[0].kind.is_float() => Self::whole(63.0),
            Node::Function("int", parts) if parts[0].kind == Kind::Bool => Self::default(),
            Node::Function("twist" | "ilog", _) => Self::whole(10.0),
            Node::Function("clamp", parts)
                if kind == Kind::Whole && parts[1..].iter().all(|end| end.literal().is_some()) =>
            {
                Self::of_any(&parts[1..])
            }
            Node::Function(_, parts) => Self::of_any(parts),
            Node::Curve(_, arguments) => {
                arguments.iter().fold(Self::whole(6.0), |size, (_, part)| size.times(part.size))
            }
            Node::Table(table) => {
                let keys = Self::of_any(table.rows.iter().map(|(key, _)| key)).plus(table.x.size);
                let values = Self::of_any(table.rows.iter().map(|row| &row.1).chain(&table.below));
                let spans = table.rows.iter().fold(keys, |size, (key, _)| size.over(key.size));
                match table.curve {
                    "interpolate" => values.times(spans).over(spans),
                    _ if keys.fits() => values,
                    _ => keys,
                }
            }
            Node::Series(series) => {
                let count = series.from.size.top.exp2() + series.to.size.top.exp2() + 1.0;
                match (series.function, kind) {
                    ("sum", Kind::Whole) => series.term.size.times(Self::whole(count.log2())),
                    _ => series.term.size.plus(Self::default()).repeated(count),
                }
            }
            Node::Call(call) => Self::of_type(call.rule.result),
            Node::Roll(Roll::Literal(pool)) => {
                Self::whole(((pool.count * pool.sides.unwrap_or(1)) as f64).log2())
            }
            Node::Roll(Roll::Dice(_, sides, _)) => sides.size.times(Self::whole(12.0)),
            Node::Roll(Roll::Between(low, high)) => Self::of_any([low, high]),
            Node::Roll(Roll::Value(_)) => Self::whole(27.0),
            Node::Roll(_) => Self::default(),
            Node::Average(_) => Self { top: 90.0, bottom: 64.0 },
            Node::Asked(..) => Self::whole(8.0),
        };
        if kind == Kind::Whole && size.fits() { Self::whole(size.top) } else { size }
    }

    /// With a base of this type, as when a set is applied to one.
    pub fn of_pipeline(statements: &[Statement], base: Type) -> Self {
        let mut steps = [Self::of_type(base), Self::default(), Self::default(), Self::default()];
        Self::gather(statements, &mut steps);
        let [flat, percent, multiplier, rest] = steps;
        flat.times(percent).times(multiplier).plus(rest)
    }

    fn gather(statements: &[Statement], steps: &mut [Self; 4]) {
        for statement in statements {
            match statement {
                Statement::Breakpoint(breakpoint) => Self::gather_effects(breakpoint, steps),
                Statement::First(arms) => {
                    arms.iter().for_each(|arm| Self::gather_effects(arm, steps))
                }
                Statement::Apply(call) => Self::gather(call.rule.statements(), steps),
                Statement::Then(stage) => steps[0] = steps[0].plus(stage.size),
                Statement::Modifiable(totals) => {
                    let effects = totals
                        .iter()
                        .map(|(step, total)| Effect::Amount(step, total.clone()))
                        .collect();
                    Self::gather_effects(&Breakpoint { effects, ..Breakpoint::default() }, steps)
                }
                _ => {}
            }
        }
    }

    fn gather_effects(breakpoint: &Breakpoint, steps: &mut [Self; 4]) {
        let [flat, percent, multiplier, rest] = steps;
        let mut times = Self::default();
        if let Some(every) = &breakpoint.every {
            let count = every.of.size.plus(Self::of_any(&every.above)).over(every.interval.size);
            let unlimited = Self::whole(count.top.max(63.0));
            times = every.up_to.as_ref().map_or(unlimited, |most| most.size);
            *rest = if count.fits() { *rest } else { count };
        }
        for effect in &breakpoint.effects {
            match effect {
                Effect::Amount("base" | "flat", amount) => {
                    *flat = flat.plus(amount.size.times(times))
                }
                Effect::Amount("add_percent" | "sub_percent", amount) => {
                    *percent = percent.plus(amount.size.times(times));
                }
                // Without a limit, it is only generated where it is a float power.
                Effect::Amount("multiplier", _) if times.top >= 63.0 => {}
                Effect::Amount("multiplier", amount) => {
                    let once = amount.size.either(Self::default());
                    *multiplier = multiplier.times(once.repeated(times.top.exp2()));
                }
                Effect::Amount(_, amount) => *rest = rest.plus(amount.size.times(times)),
                Effect::Clamp(low, high) => {
                    *rest = rest.either(Self::of_any(low.iter().chain(high)))
                }
            }
        }
    }
}
