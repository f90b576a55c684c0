//! `Dice` as a value: a literal where one is expected, `roll` and `average`.

use std::collections::HashSet;

use statblock_signature::dice::{Fault, MOST_TOTAL};

use super::call::Call;
use crate::budget::{Budget, STEPS_PER_NODE};
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context};
use crate::elaborate::exprs::lists::ListTerm;
use crate::kinds::{Expected, Shape, Term};
use crate::limits::COPIED_ROWS;
use crate::model::{
    Access, Column, Datum, DiceForm, DiceValue, Foreign, Form, Graph, IntType, Kind, NodeId, Op,
    Scalar, Type,
};
use crate::number::{Int, Interval, Range, Ratio, Relation};
use crate::syntax::{Expr, ExprKind, Notation, Operator, is_identifier};

/// Adds a sum of dice and whole numbers. Gives `None` if it is anything else.
fn add_terms(dice: &mut DiceValue, expr: &Expr, subtracts: bool) -> Option<Result<(), Fault>> {
    match &expr.bare().kind {
        ExprKind::Dice(written, _) => Some(dice.add_dice(*written, subtracts)),
        ExprKind::Number(value, Notation::Whole) => {
            let size = value.numerator().to_i128().and_then(|size| size.try_into().ok());
            Some(dice.add_bonus(size.unwrap_or(u64::MAX), subtracts))
        }
        ExprKind::Negate(operand) => add_terms(dice, operand, !subtracts),
        ExprKind::Chain(first, rest) => {
            rest.iter().try_fold(add_terms(dice, first, subtracts)?, |outcome, (operator, term)| {
                let is_minus = *operator == Operator::Subtract;
                (is_minus || *operator == Operator::Add).then_some(())?;
                Some(outcome.and(add_terms(dice, term, subtracts != is_minus)?))
            })
        }
        _ => None,
    }
}

/// The dice that a formula spells out, such as `2d6 + 3`. A word is left for a name or a variant.
pub fn spelled_dice(expr: &Expr) -> Option<Result<DiceValue, Diagnostic>> {
    let mut dice = DiceValue::default();
    let outcome = match &expr.bare().kind {
        ExprKind::Quoted(text) if !is_identifier(&text.text) => text.text.parse(),
        _ => add_terms(&mut dice, expr, false)?.map(|()| dice),
    };
    Some(outcome.map_err(|fault| Diagnostic::error(expr.span, fault.to_string())))
}

fn dice_term(node: NodeId, span: Span) -> Term {
    Term::shaped(node, Kind::Opaque, span, Shape::Opaque(Type::dice()))
}

fn mean(dice: &DiceValue, budget: &Budget) -> Ratio {
    budget.spend(dice.steps_of_mean());
    let (numerator, denominator) = if budget.is_spent() { (0, 1) } else { dice.mean() };
    Ratio::new(&Int::Small(numerator), &Int::Small(denominator.into()))
}

impl Context<'_> {
    pub fn dice_value(&mut self, dice: DiceValue, span: Span) -> Term {
        dice_term(self.on_dice(DiceForm::Value(dice), &[], Type::dice(), Range::Opaque, span), span)
    }

    /// One of several dice, which `pick` chooses among as it would among numbers.
    pub fn chosen_dice(
        &mut self,
        values: &[Term],
        pick: &dyn Fn(&mut Graph, &[NodeId]) -> NodeId,
    ) -> Built<Term> {
        if let Some(other) = values.iter().find(|value| !value.is_dice()) {
            let message = format!(
                "`{}` is {}, but another choice is `Dice`",
                self.text(other.span),
                self.described(other)
            );
            return self.fail(
                Diagnostic::error(other.span, message)
                    .help("make every choice dice, or put `roll(…)` around those that are"),
            );
        }
        let (span, index) = (values[0].span, Scalar::Int(IntType::U32));
        let positions =
            Vec::from_iter((0..values.len()).map(|position| self.graph.whole(position as i128)));
        let position = pick(&mut self.graph, &positions);
        let mut arguments = vec![(self.graph.saturate(position, index), Type::Scalar(index))];
        arguments.extend(values.iter().map(|value| (value.node, Type::dice())));
        Ok(dice_term(
            self.on_dice(DiceForm::Chosen, &arguments, Type::dice(), Range::Opaque, span),
            span,
        ))
    }

    /// `unwrap_or` on an `Option` of dice.
    pub fn dice_or(&mut self, option: &ListTerm, fallback: &Expr) -> Built<Term> {
        let (length, zero) = (self.length(option), self.graph.whole(0));
        let is_some = self.graph.compare(length, Relation::Greater, zero);
        let arguments =
            [(option.node, option.ty.clone()), (zero, Type::Scalar(Scalar::Int(IntType::U64)))];
        let held =
            dice_term(self.access(Access::ItemOrZero, &arguments, Type::dice()), option.span);
        let fallback = self.term_for(fallback, Expected::of(&Type::dice()))?;
        self.chosen_dice(&[held, fallback], &|graph, nodes| {
            graph.select(is_some, nodes[0], nodes[1])
        })
    }

    fn on_dice(
        &mut self,
        form: DiceForm,
        arguments: &[(NodeId, Type)],
        result: Type,
        range: Range,
        span: Span,
    ) -> NodeId {
        let (nodes, parameters): (Vec<NodeId>, Vec<Type>) = arguments.iter().cloned().unzip();
        let foreign = Foreign::pure(Form::Dice(form), parameters, result, Some(range), span);
        let id = self.program.foreigns.push(foreign);
        self.foreign(id, &nodes, span)
    }

    fn dice_argument(&mut self, call: &Call<'_>) -> Built<NodeId> {
        let expr = call.required(0)?;
        let (said, term) =
            (self.diagnostics.len(), self.term_for(expr, Expected::of(&Type::dice())));
        let help = match call.name {
            "roll" => {
                "`roll` is for a field or a cell; other dice roll as they stand, as in `1d8 + strength`"
            }
            _ => "give it the dice alone, as in `average(1d8) + strength`",
        };
        let message = match term {
            Ok(term) if term.is_dice() => return Ok(term.node),
            Ok(term) => format!(
                "expected `Dice`, but `{}` is {}",
                self.text(expr.span),
                self.described(&term)
            ),
            // Adding a roller would not mend this.
            Err(_) if self.lacks_roller && self.diagnostics.len() > said => {
                self.diagnostics.truncate(said);
                format!("expected `Dice`, but `{}` is a formula", self.text(expr.span))
            }
            Err(reported) => return Err(reported),
        };
        self.fail(Diagnostic::error(expr.span, message).help(help))
    }

    fn known_dice(&self, node: NodeId) -> Option<DiceValue> {
        let Op::Foreign(id) = self.graph[node].op else { return None };
        if let Form::Dice(DiceForm::Value(dice)) = self.program.foreigns[id].form {
            Some(dice)
        } else {
            None
        }
    }

    /// The column that some dice are from, perhaps by way of an `Option` or a list.
    fn column_of_dice(&self, node: NodeId) -> Option<&Column> {
        match self.graph[node].op {
            Op::Foreign(id)
                if let Form::Access(Access::Item | Access::ItemOrZero) =
                    self.program.foreigns[id].form =>
            {
                self.column_at(self.graph[node].operands[1])
            }
            _ => self.column_at(node),
        }
    }

    fn least_and_most(&mut self, dice: NodeId) -> [NodeId; 2] {
        // Choices may share their own choices, to any depth.
        let (mut pending, mut seen, mut ends) = (vec![dice], HashSet::new(), Vec::new());
        while let Some(dice) = pending.pop() {
            match self.graph[dice].op {
                _ if !seen.insert(dice) => {}
                Op::Foreign(id)
                    if let Form::Dice(DiceForm::Chosen) = self.program.foreigns[id].form =>
                {
                    pending.extend(&self.graph[dice].operands[2..]);
                }
                _ => ends.extend(self.ends_of_dice(dice)),
            }
        }
        self.program.budget.spend(STEPS_PER_NODE * seen.len() as u64);
        [ends.iter().min(), ends.iter().max()]
            .map(|end| self.graph.exact(end.cloned().unwrap_or(Ratio::ZERO)))
    }

    fn ends_of_dice(&self, dice: NodeId) -> [Ratio; 2] {
        let of_column = self.column_of_dice(dice).and_then(|column| {
            let totals = column.items.as_ref()?.exact()?;
            Some([totals.lo.finite()?.clone(), totals.hi.finite()?.clone()])
        });
        let ends = self.known_dice(dice).map_or([-MOST_TOTAL, MOST_TOTAL], |dice| dice.range());
        of_column.unwrap_or(ends.map(|end| Ratio::whole(end.into())))
    }

    pub(super) fn roll(&mut self, call: &Call<'_>) -> Built<Term> {
        let dice = self.dice_argument(call)?;
        let (arguments, bounds) = ([(dice, Type::dice())], self.least_and_most(dice));
        let total =
            self.drawn(DiceForm::Roll, &arguments, IntType::I32, bounds, call.name, call.span)?;
        Ok(self.rolled(Term::plain(total, Kind::Whole, call.span), call.name))
    }

    pub(super) fn average(&mut self, call: &Call<'_>) -> Built<Term> {
        let dice = self.dice_argument(call)?;
        let node = match self.known_dice(dice) {
            Some(dice) => self.graph.exact(mean(&dice, &self.program.budget)),
            None => self.tabled_mean(dice).unwrap_or_else(|| self.computed_mean(dice, call.span)),
        };
        Ok(Term::plain(node, Kind::Fraction, call.span))
    }

    /// The means of a short column are worked out now.
    fn tabled_mean(&mut self, dice: NodeId) -> Option<NodeId> {
        let cells = &self.column_at(dice)?.data.as_ref()?.cells;
        let of_cell = |cell: &Datum| {
            if let Datum::Dice(dice) = cell { Some(mean(dice, &self.program.budget)) } else { None }
        };
        let means = (cells.len() <= COPIED_ROWS).then(|| cells.iter().map(of_cell))?;
        let means = means.collect::<Option<Vec<_>>>()?;
        // A table has one denominator.
        let common =
            means.iter().fold(Int::ONE, |all, mean| all.common_multiple(mean.denominator()));
        (common.bits() <= 32).then_some(())?;
        let means = Vec::from_iter(means.into_iter().map(|mean| self.graph.exact(mean)));
        Some(self.graph.pick(self.graph[dice].operands[1], &means))
    }

    fn computed_mean(&mut self, dice: NodeId, span: Span) -> NodeId {
        self.not_const(span, "`average` of these dice", "remove `const` from this rule");
        let (most, largest) = (i128::from(u64::MAX), i128::from(MOST_TOTAL));
        let [floor, remainder, bottom] = [
            (DiceForm::MeanFloor, IntType::I64, [-largest, largest]),
            (DiceForm::MeanRemainder, IntType::U64, [0, most]),
            (DiceForm::MeanDenominator, IntType::U64, [1, most]),
        ]
        .map(|(form, int, [lo, hi])| {
            let range = Range::Exact(Interval::between(Ratio::whole(lo), Ratio::whole(hi)));
            self.on_dice(form, &[(dice, Type::dice())], Type::Scalar(Scalar::Int(int)), range, span)
        });
        let fraction = self.graph.binary(Op::Div, remainder, bottom);
        let (mean, [least, most]) =
            (self.graph.binary(Op::Add, floor, fraction), self.least_and_most(dice));
        let mean = self.graph.assume(mean, Relation::AtLeast, least);
        self.graph.assume(mean, Relation::AtMost, most)
    }
}
