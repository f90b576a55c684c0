//! Rolls, and `Dice` as values.

use statblock::__private::{Roll, dice, dice_mean};
use statblock::Dice;
use statblock_compiler::limits::{CHOSEN_DICE, EXPLOSIONS, ROWS};
use statblock_compiler::lowering::{Operation, ValueId};
use statblock_compiler::model::{DiceForm, DiceValue, Foreign, Setting};

use super::routine::{Body, Routine};
use super::values::{Held, Origin};
use crate::machine::{Constant, Operands, Produced};

/// The steps of drawing one die, and of rolling `Dice` that are not known until then.
const DIE: u64 = 4;
const SOME_DICE: u64 = 1024;

pub fn dice_of(written: &DiceValue) -> Dice {
    let terms = written.terms().map(|term| (term.count, term.sides, term.kept));
    dice(&Vec::from_iter(terms), written.bonus)
}

fn given_dice(given: Operands<'_, '_>, operand: usize) -> Dice {
    given.datum(operand).downcast().copied().unwrap_or_default()
}

/// The operands are the roller, and then a value for each setting.
fn roll_of(settings: &[Setting], given: Operands<'_, '_>) -> Roll {
    let mut roll = Roll::PLAIN;
    for (setting, operand) in settings.iter().zip(1..) {
        let word = given.word(operand);
        match setting {
            Setting::Count => roll.count = word as u32,
            Setting::Sides => roll.sides = word as u32,
            Setting::KeepHighest => roll.keep_highest = word as u32,
            Setting::KeepLowest => roll.keep_lowest = word as u32,
            Setting::Reroll => roll.reroll = word as u32,
            Setting::RerollOnce => roll.reroll_once = word as u32,
            Setting::Explode => roll.explode = word as u32,
            Setting::AtLeast => roll.at_least = word as u32,
            Setting::CountFrom => roll.count_from = Some(word as i64),
            Setting::ShownFrom => roll.shown_from = word as i64,
        }
    }
    roll
}

impl<'c> Routine<'_, 'c> {
    /// The most steps of the draw that is lent this roller.
    fn steps_of_draw(&self, body: &Body<'c>, roller: ValueId, settings: &[Setting]) -> u64 {
        let def = &self.shared.program.defs[body.def];
        let most = |wanted: Setting, limit: usize| {
            let Some(position) = settings.iter().position(|&setting| setting == wanted) else {
                return 0;
            };
            let known = || {
                let Operation::Reach(site) = body.code.values[roller].operation else {
                    return None;
                };
                let node =
                    *def.graph[def.notes.rolls.get(site)?.node].operands.get(2 + position)?;
                let range = self.shared.analysis.ranges(body.def)?[node].exact()?;
                range.hi.finite()?.numerator().to_usize()
            };
            known().unwrap_or(limit).min(limit) as u64
        };
        let kept = most(Setting::KeepHighest, CHOSEN_DICE) + most(Setting::KeepLowest, CHOSEN_DICE);
        let each = DIE * (1 + most(Setting::Explode, EXPLOSIONS)) + kept;
        most(Setting::Count, ROWS).max(1) * each
    }

    pub fn on_dice(
        &mut self,
        body: &Body<'c>,
        form: &DiceForm,
        foreign: &Foreign,
        values: &[ValueId],
        arguments: &[Held],
    ) -> Held {
        let result = (&foreign.result, Origin::Game);
        match form {
            DiceForm::Draw(settings) => {
                let (steps, settings) =
                    (self.steps_of_draw(body, values[0], settings), settings.clone());
                self.general(steps, arguments, result, move |given, roller| {
                    (roller.__dice(roll_of(&settings, given)) as u64).into()
                })
            }
            DiceForm::Roll => {
                let steps = self.shared.most_dice.max(SOME_DICE);
                self.general(steps, arguments, result, |given, mut roller| {
                    (given_dice(given, 1).roll(&mut roller) as u64).into()
                })
            }
            DiceForm::Value(dice) => {
                let position = self.shared.constant(Constant::Dice(dice_of(dice)));
                self.general(1, &[], result, move |given, _| {
                    Produced::Datum(given.code.constants[position].datum())
                })
            }
            DiceForm::Chosen => self.general(2, arguments, result, |given, _| {
                let last = given.places.len() as u64 - 2;
                Produced::Datum(given.datum(1 + given.word(0).min(last) as usize))
            }),
            DiceForm::MeanFloor | DiceForm::MeanRemainder | DiceForm::MeanDenominator => {
                let (steps, part) = (self.shared.most_dice.max(SOME_DICE), form.clone());
                self.general(steps, arguments, result, move |given, _| {
                    let (floor, remainder, bottom) = dice_mean(given_dice(given, 0));
                    match part {
                        DiceForm::MeanFloor => floor.cast_unsigned().into(),
                        DiceForm::MeanRemainder => remainder.into(),
                        _ => bottom.into(),
                    }
                })
            }
        }
    }
}

/// The most steps that rolling some dice takes, or finding their mean.
pub fn steps_of(dice: &DiceValue) -> u64 {
    let steps = dice.terms().map(|term| {
        u64::from(term.count.unsigned_abs()) * (DIE + u64::from(term.kept.unsigned_abs()))
    });
    steps.sum::<u64>().max(dice.steps_of_mean())
}
