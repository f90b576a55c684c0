//! Answers the questions about numbers that the model left for ranges to settle.

use index_vec::IndexVec;

use super::advice::{inputs_behind, narrowing_advice};
use super::ranges::{Facts, narrowed};
use super::solver::{MOST_STEPS, Solver};
use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::limits::{NESTED_TERMS, ROWS};
use crate::model::{Check, Def, InputUse, Kind, NodeId, Program, Question};
use crate::number::{End, Interval, Range, Ratio, Relation};
use crate::syntax::Source;

pub(super) struct Checker<'a> {
    pub def: &'a Def,
    pub ranges: &'a IndexVec<NodeId, Range>,
    pub source: &'a Source,
    pub solver: Solver<'a>,
}

pub fn run(program: &Program, def: &Def, facts: &Facts, source: &Source) -> Vec<Diagnostic> {
    let solver = Solver {
        program,
        graph: &def.graph,
        ranges: Some(&facts.ranges),
        trusts_maximums: false,
        most_steps: MOST_STEPS,
    };
    let checker = Checker { def, ranges: &facts.ranges, source, solver };
    let mut faulty = Vec::new();
    let mut found = Vec::new();
    for check in def
        .notes
        .checks
        .iter()
        .filter(|check| !facts.doubtful[check.node] && !facts.doubtful[check.path_condition])
    {
        // One value that may be zero is one mistake, however often it divides.
        if !program.budget.is_spent()
            && !faulty.contains(&check.node)
            && let Some(diagnostic) = checker.answer(check)
        {
            faulty.push(check.node);
            found.push(diagnostic);
        }
    }
    found
}

impl Checker<'_> {
    pub fn text(&self, span: Span) -> String {
        self.source.excerpt(span)
    }

    fn answer(&self, check: &Check) -> Option<Diagnostic> {
        let values = self.ranges[check.node].exact()?;
        match &check.question {
            Question::IsNonZero => self.zero_divisor(check, values),
            Question::IsNotNegative => self.negative_exponent(check, values),
            Question::CanBeInverted(exponent) => self.inverted_zero(check, *exponent),
            Question::IsFewEnough(outer) => self.too_many_terms(check, outer),
            Question::Avoids(left_out) => self.gap(check, values, left_out),
            Question::Varies { may_always_hold, parts } => {
                self.fixed_condition(check, *may_always_hold, parts)
            }
            Question::IsNotHiddenBy(earlier) => self.hidden_tier(check, earlier),
            Question::IsNotAlwaysZero(a, b) => self.zero_quotient(check, values, *a, *b),
            Question::IsNeverSoForInt(argument) => self.negative_int(check, argument),
            Question::IsAtLeast(least, role) => self.too_small(check, values, *least, role),
            Question::IsAtMost(most, what) => self.too_large(check, *most, what),
            &Question::IsAbove { other, written, is_strict } => {
                self.not_above(check, other, written, is_strict)
            }
            Question::IsTotalWeight => self.unusable_weights(check),
            Question::StaysBelow(max_base) => self.past_max_base(check, values, *max_base),
        }
    }

    /// The values among `wanted` that the node can have where the check is reached.
    pub fn reached(&self, check: &Check, node: NodeId, wanted: &Interval) -> Option<Interval> {
        let is_whole = self.def.graph[node].kind == Kind::Whole;
        let values = narrowed(self.ranges[node].exact()?, Relation::Equal, wanted, is_whole);
        (!values.is_empty() && self.solver.can_be_in(node, &values, check.path_condition))
            .then_some(values)
    }

    fn negatives() -> Interval {
        Interval::new(End::Lowest, End::At(-&Ratio::ONE))
    }

    fn zero_divisor(&self, check: &Check, values: &Interval) -> Option<Diagnostic> {
        self.reached(check, check.node, &Interval::point(Ratio::ZERO))?;
        let text = self.text(self.source.ungrouped(check.span));
        if values.as_point().is_some() {
            return Some(Diagnostic::error(
                check.span,
                format!("the divisor `{text}` is always zero"),
            ));
        }
        let least = if self.def.graph[check.node].kind == Kind::Whole { "1" } else { "0.01" };
        let advice = match self
            .def
            .notes
            .inputs
            .iter()
            .any(|input| input.span == check.span && input.takes_range)
        {
            true => format!(
                "declare `{text}` with a range that leaves out zero, such as `in {least}..`"
            ),
            false => "give its inputs ranges that keep it from zero".into(),
        };
        let is_inside = |span: Span| check.span.first <= span.first && span.last <= check.span.last;
        let test = match self.def.notes.rolls.iter().any(|roll| is_inside(roll.span)) {
            // Written a second time, it would roll again.
            true => "roll it in a `let`, and test that first".into(),
            false => format!("test it first with `if {text} != 0` or `when {text} != 0`"),
        };
        let error = Diagnostic::error(check.span, format!("the divisor `{text}` may be zero"))
            .note(format!("it is {values}"));
        let guard = format!("write `max({text}, {least})`, or {test}");
        Some(match self.solver.program.is_formula {
            true => error.help(guard),
            false => error.help(advice).help(format!("or {guard}")),
        })
    }

    fn negative_exponent(&self, check: &Check, values: &Interval) -> Option<Diagnostic> {
        self.reached(check, check.node, &Self::negatives())?;
        let text = self.text(check.span);
        Some(
            Diagnostic::error(
                check.span,
                format!("a whole number cannot take a negative power, and `{text}` is {values}"),
            )
            .help(format!("keep the exponent from 0 up, with a range or `max({text}, 0)`"))
            .help("or make the base a fraction, as in `2.0 ^ -1`"),
        )
    }

    fn too_small(
        &self,
        check: &Check,
        values: &Interval,
        least: i128,
        role: &str,
    ) -> Option<Diagnostic> {
        self.reached(
            check,
            check.node,
            &Interval::new(End::Lowest, End::At(Ratio::whole(least - 1))),
        )?;
        let text = self.text(check.span);
        let error = Diagnostic::error(
            check.span,
            format!("{role} must be at least {least}, but `{text}` is {values}"),
        );
        Some(match values.as_point() {
            Some(_) => error,
            None => error.help(format!(
                "give it a range such as `in {least}..`, or write `max({text}, {least})`"
            )),
        })
    }

    fn negative_int(&self, check: &Check, argument: &str) -> Option<Diagnostic> {
        self.solver.can_hold(&[(check.path_condition, true), (check.node, true)]).then(|| {
            let message = format!("`{argument}` may be negative, which `INT` rounds toward zero here, but down in a spreadsheet");
            Diagnostic::warning(Lint::NegativeInt, check.span, message)
                .help(format!("write `floor({argument})` to round down, or `trunc({argument})` to round toward zero"))
        })
    }

    fn inverted_zero(&self, check: &Check, exponent: NodeId) -> Option<Diagnostic> {
        self.reached(check, exponent, &Self::negatives())?;
        self.reached(check, check.node, &Interval::point(Ratio::ZERO))?;
        let message =
            format!("`{}` may be zero, and a negative power divides by it", self.text(check.span));
        Some(
            Diagnostic::error(check.span, message)
                .help("give it a range that leaves out zero, or keep the exponent from 0 up"),
        )
    }

    fn too_many_terms(&self, check: &Check, outer: &[NodeId]) -> Option<Diagnostic> {
        let most = |count: &NodeId| self.ranges[*count].exact()?.hi.finite();
        let limit = Ratio::whole(ROWS as i128);
        let nested_limit = Ratio::whole(NESTED_TERMS as i128);
        let message = match most(&check.node) {
            Some(own) if *own <= limit => {
                // An outer sum that is too long has been reported already.
                let around = outer.iter().try_fold(Ratio::ONE, |total, count| {
                    Some(&total * most(count).filter(|most| **most <= limit)?)
                })?;
                let total = &around * own;
                if total <= nested_limit || around > nested_limit {
                    return None;
                }
                format!(
                    "these nested ranges can have {total} terms, past the limit of {NESTED_TERMS}"
                )
            }
            Some(own) => format!("this range can have {own} terms, past the limit of {ROWS}"),
            None => format!("this range can be past the limit of {ROWS} terms"),
        };
        let advice = narrowing_advice(self.def, self.ranges, check.node, self.source);
        Some(
            advice
                .into_iter()
                .fold(Diagnostic::error(check.span, message), |error, (_, advice)| {
                    error.help(advice)
                }),
        )
    }

    fn gap(&self, check: &Check, values: &Interval, left_out: &[Interval]) -> Option<Diagnostic> {
        let gap = left_out.iter().find_map(|gap| self.reached(check, check.node, gap))?;
        let first = gap.lo.finite().or(gap.hi.finite()).cloned().unwrap_or(Ratio::ZERO);
        let text = self.text(check.span);
        Some(
            Diagnostic::error(check.span, format!("this `match` has no arm for {first}"))
                .note(format!("`{text}` is {values}"))
                .help(format!(
                    "cover it, add a last arm `_ => …`, or give `{text}` a narrower range"
                )),
        )
    }

    fn zero_quotient(
        &self,
        check: &Check,
        values: &Interval,
        a: Span,
        b: Span,
    ) -> Option<Diagnostic> {
        values.as_point().filter(|only| {
            only.is_zero() && self.solver.can_hold(&[(check.path_condition, true)])
        })?;
        let (a, b) = (self.text(a), self.text(b));
        let message =
            format!("`{a} / {b}` is always 0, because whole numbers divide to a whole number");
        Some(
            Diagnostic::warning(Lint::WholeQuotient, check.span, message)
                .help(format!("write `ratio({a}, {b})` to keep the fraction")),
        )
    }

    fn past_max_base(
        &self,
        check: &Check,
        values: &Interval,
        max_base: i128,
    ) -> Option<Diagnostic> {
        let most = values.hi.finite().filter(|most| **most > Ratio::whole(max_base))?;
        let is_declared = |(input, range): (&InputUse, &Interval)| {
            input.scalar.limits().is_some_and(|[_, max]| !range.contains(&max))
        };
        inputs_behind(self.def, self.ranges, check.node).into_iter().all(is_declared).then(|| {
            let message = format!(
                "`{}` goes up to {most}, but `linear` stops growing at {max_base}",
                self.text(check.span)
            );
            Diagnostic::warning(Lint::LinearMaxBase, check.span, message).help(format!(
                "add `max_base: {most}` to keep growing, or `max_base: {max_base}` if that is meant"
            ))
        })
    }
}
