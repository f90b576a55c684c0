//! Dice literals, `dice`, `between` and `chance`. Each is one draw of some dice of one kind.

use statblock_signature::dice::Written;

use super::call::{BuiltIn, Call, function};
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context};
use crate::elaborate::reads::Reach;
use crate::kinds::Term;
use crate::limits::{CHOSEN_DICE, EXPLOSIONS, ROWS};
use crate::model::{
    DiceForm, Foreign, Form, InputUse, IntType, Kind, NodeId, Op, Question, Scalar, Setting, Type,
};
use crate::number::{Relation, Rounding};

pub static DICE: [BuiltIn; 6] = [
    function(
        "dice",
        "n sides keep_highest? keep_lowest? reroll? reroll_once? explode? at_least? count_from?",
        |cx, call| cx.dice(call),
    ),
    function("between", "lo hi", |cx, call| cx.between(call)),
    function("chance", "p", |cx, call| cx.chance(call)),
    function("pick", "variants weight", |cx, call| cx.pick(call)),
    function("roll", "dice", |cx, call| cx.roll(call)),
    function("average", "dice", |cx, call| cx.average(call)),
];

/// What each argument of `dice` sets.
const ARGUMENTS: [Setting; 9] = [
    Setting::Count,
    Setting::Sides,
    Setting::KeepHighest,
    Setting::KeepLowest,
    Setting::Reroll,
    Setting::RerollOnce,
    Setting::Explode,
    Setting::AtLeast,
    Setting::CountFrom,
];
const MOST_SIDES: i128 = u32::MAX as i128;
const SIDES_OF_A_CHANCE: i128 = 1_000_000;

fn type_of(setting: Setting) -> Scalar {
    let is_signed = matches!(setting, Setting::CountFrom | Setting::ShownFrom);
    Scalar::Int(if is_signed { IntType::I64 } else { IntType::U32 })
}

fn find<T: Copy>(settings: &[(Setting, T)], wanted: Setting) -> Option<T> {
    settings.iter().find(|(setting, _)| *setting == wanted).map(|(_, value)| *value)
}

impl Context<'_> {
    pub fn dice_literal(&mut self, written: &Written, span: Span) -> Built<Term> {
        let mut settings = vec![
            (Setting::Count, written.count.into()),
            (Setting::Sides, written.sides.map_or(3, i128::from)),
        ];
        settings.extend(written.kept.map(|(kept, is_lowest)| {
            (if is_lowest { Setting::KeepLowest } else { Setting::KeepHighest }, kept.into())
        }));
        settings.extend(written.sides.is_none().then_some((Setting::ShownFrom, -2)));
        let node = |(setting, value)| (setting, (self.graph.whole(value), span));
        let settings = Vec::from_iter(settings.into_iter().map(node));
        let key = self.text(span);
        let mut total = self.checked_draw(&settings, &key, span)?;
        if written.sides.is_none() {
            let kept = written.kept.map_or(written.count, |(kept, _)| kept);
            let middle = self.graph.whole(2 * i128::from(kept));
            total = self.graph.binary(Op::Sub, total, middle);
        }
        Ok(self.rolled(Term::plain(total, Kind::Whole, span), &key))
    }

    fn dice(&mut self, call: &Call<'_>) -> Built<Term> {
        let given = |(position, setting): (usize, Setting)| {
            let role = format!("`{}` of `dice`", if position == 0 { "n" } else { setting.name() });
            let term = self.whole_number(call.given(position)?, &role);
            Some(term.map(|term| (setting, (term.node, term.span))))
        };
        let settings = Vec::from_iter(ARGUMENTS.into_iter().enumerate().filter_map(given));
        let settings = settings.into_iter().collect::<Built<Vec<_>>>()?;
        for [first, second] in
            [[Setting::KeepHighest, Setting::KeepLowest], [Setting::Reroll, Setting::RerollOnce]]
        {
            if let (Some(_), Some((_, span))) = (find(&settings, first), find(&settings, second)) {
                let message =
                    format!("`dice` takes `{}` or `{}`, but not both", first.name(), second.name());
                return self.fail(Diagnostic::error(span, message));
            }
        }
        let total = self.checked_draw(&settings, call.name, call.span)?;
        Ok(self.rolled(Term::plain(total, Kind::Whole, call.span), call.name))
    }

    fn between(&mut self, call: &Call<'_>) -> Built<Term> {
        let [lo, hi] = self.wholes(call)?;
        let question = Question::IsAbove { other: lo.node, written: lo.span, is_strict: false };
        self.check(hi.span, hi.node, question);
        let (one, distance) = (self.graph.whole(1), self.graph.distance(lo.node, hi.node));
        let sides = self.graph.binary(Op::Add, distance, one);
        self.check(call.span, sides, Question::IsAtMost(MOST_SIDES, "sides"));
        let (sides, below) =
            (self.graph.binary(Op::Max, sides, one), self.graph.binary(Op::Sub, lo.node, one));
        let settings = [(Setting::Sides, sides), (Setting::ShownFrom, below)];
        let face = self.draw(&settings, [one, sides], call.name, call.span)?;
        let value = self.graph.binary(Op::Add, below, face);
        let value = self.graph.assume(value, Relation::AtMost, hi.node);
        Ok(self.rolled(Term::plain(value, Kind::Whole, call.span), call.name))
    }

    fn chance(&mut self, call: &Call<'_>) -> Built<Term> {
        let [share] = self.magnified(call, "used as a chance")?;
        let [zero, one, sides] = [0, 1, SIDES_OF_A_CHANCE].map(|whole| self.graph.whole(whole));
        if share.kind == Kind::Whole && ![zero, one].contains(&share.node) {
            let (text, grouped) = (self.text(share.span), self.source.grouped(share.span));
            let percentage = if self.is_constant(&share) {
                format!("{text}%")
            } else {
                format!("{grouped} * 1%")
            };
            let message = format!("`{text}` is a whole number, so each 1 of it would mean 100%");
            return self
                .fail(Diagnostic::error(share.span, message).help(format!(
                    "if it counts percentage points, write `chance({percentage})`"
                )));
        }
        let share = self.graph.store(share.node, Scalar::Decimal, Some(Rounding::Nearest));
        let faces = self.graph.binary(Op::Mul, share, sides);
        let faces = self.graph.truncated(faces);
        let least_failing = self.graph.binary(Op::Add, faces, one);
        let failures =
            [(Relation::AtMost, zero), (Relation::Less, sides)].map(|(relation, end)| {
                let fails = self.graph.compare(faces, relation, end);
                self.graph.select(fails, one, zero)
            });
        let settings = [(Setting::Sides, sides), (Setting::CountFrom, least_failing)];
        let failures = self.draw(&settings, failures, call.name, call.span)?;
        let holds = self.graph.compare(failures, Relation::Equal, zero);
        Ok(self.rolled(Term::plain(holds, Kind::Bool, call.span), call.name))
    }

    /// Leaves the limits for ranges to prove. What is negative counts as 0.
    fn checked_draw(
        &mut self,
        given: &[(Setting, (NodeId, Span))],
        key: &str,
        span: Span,
    ) -> Built<NodeId> {
        let [zero, one] = [0, 1].map(|whole| self.graph.whole(whole));
        let (sides, sides_span) = find(given, Setting::Sides).unwrap_or((one, span));
        let chooses = find(given, Setting::KeepHighest).or(find(given, Setting::KeepLowest));
        let mut settings = Vec::new();
        for &(setting, (node, span)) in given {
            let at_most = |most: usize, what| Question::IsAtMost(most as i128, what);
            let question = match setting {
                Setting::Count if chooses.is_some() => {
                    Some(at_most(CHOSEN_DICE, "dice to keep some of"))
                }
                Setting::Count => Some(at_most(ROWS, "dice")),
                Setting::Sides => {
                    self.check(span, node, Question::IsAtLeast(1, "the number of sides"));
                    Some(Question::IsAtMost(MOST_SIDES, "sides"))
                }
                Setting::AtLeast => Some(Question::IsAtMost(MOST_SIDES, "for a face")),
                Setting::Explode => Some(at_most(EXPLOSIONS, "extra rolls for a die")),
                Setting::Reroll => {
                    let question =
                        Question::IsAbove { other: node, written: span, is_strict: true };
                    self.check(sides_span, sides, question);
                    None
                }
                _ => None,
            };
            question.into_iter().for_each(|question| self.check(span, node, question));
            let (least, most) = match setting {
                Setting::CountFrom | Setting::ShownFrom => (None, None),
                Setting::Sides => (Some(one), None),
                Setting::KeepHighest | Setting::KeepLowest => {
                    (Some(zero), find(&settings, Setting::Count))
                }
                _ => (Some(zero), None),
            };
            settings.push((setting, self.graph.clamp(node, least, most)));
        }
        let bounds = self.totals(&settings);
        self.draw(&settings, bounds, key, span)
    }

    /// The least and the greatest total.
    fn totals(&mut self, settings: &[(Setting, NodeId)]) -> [NodeId; 2] {
        let [zero, one] = [0, 1].map(|whole| self.graph.whole(whole));
        let [count, sides, reroll, explode, at_least] =
            [Setting::Count, Setting::Sides, Setting::Reroll, Setting::Explode, Setting::AtLeast]
                .map(|setting| find(settings, setting).unwrap_or(zero));
        let kept = find(settings, Setting::KeepHighest).or(find(settings, Setting::KeepLowest));
        let faces = [self.graph.binary(Op::Add, reroll, one), sides];
        let [least, top] = faces.map(|face| self.graph.binary(Op::Max, face, at_least));
        let rolls = self.graph.binary(Op::Add, explode, one);
        [least, self.graph.binary(Op::Mul, top, rolls)].map(|die| {
            let score = find(settings, Setting::CountFrom).map_or(die, |least| {
                let counts = self.graph.compare(die, Relation::AtLeast, least);
                self.graph.select(counts, one, zero)
            });
            self.graph.binary(Op::Mul, kept.unwrap_or(count), score)
        })
    }

    fn draw(
        &mut self,
        settings: &[(Setting, NodeId)],
        bounds: [NodeId; 2],
        key: &str,
        span: Span,
    ) -> Built<NodeId> {
        let argument = |&(setting, node): &(Setting, NodeId)| {
            (self.graph.saturate(node, type_of(setting)), Type::Scalar(type_of(setting)))
        };
        let arguments = Vec::from_iter(settings.iter().map(argument));
        let form = DiceForm::Draw(settings.iter().map(|(setting, _)| *setting).collect());
        self.drawn(form, &arguments, IntType::I64, bounds, key, span)
    }

    /// An operation that takes the roller and then `arguments`.
    pub(super) fn drawn(
        &mut self,
        form: DiceForm,
        arguments: &[(NodeId, Type)],
        result: IntType,
        bounds: [NodeId; 2],
        key: &str,
        span: Span,
    ) -> Built<NodeId> {
        let lent = self.lend(span)?;
        let (mut operands, mut parameters) =
            (vec![self.narrowing.path_condition(), lent], vec![Type::Roller]);
        operands.extend(arguments.iter().map(|(node, _)| *node).chain(bounds));
        parameters.extend(arguments.iter().map(|(_, ty)| ty.clone()));
        let result = Type::Scalar(Scalar::Int(result));
        let pure =
            Foreign::pure(Form::Dice(form), parameters, result.clone(), Some(result.range()), span);
        let id =
            self.program.foreigns.push(Foreign { is_const: false, calls_extern: true, ..pure });
        let node = self.graph.add(Op::Foreign(id), &operands, Kind::Whole);
        self.note_roll(lent, node, Some(key.into()), span);
        Ok(node)
    }

    /// Notes a roll's value, for explanations and for messages about ranges.
    pub(super) fn rolled(&mut self, term: Term, key: &str) -> Term {
        self.note_read(key.into(), Reach::Arguments, &term, term.span);
        if term.kind == Kind::Whole {
            let (node, span, scalar) = (term.node, term.span, Scalar::Int(IntType::I64));
            self.notes.inputs.push(InputUse { node, span, scalar, takes_range: false });
        }
        term
    }
}
