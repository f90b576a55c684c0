//! Runs a rule's trace, and records what its explanation shows.

use statblock::__private::lent::{
    Call, Datum, LoadedRecording, Member, Reopen, no_roller, with_tunables_pinned,
};
use statblock::__private::{
    self as runtime, KeptArguments, Recorder, Show, ratio_value, wide_ratio_value,
};
use statblock::{Dice, Explanation, Roller, Tags, Value};

use crate::front;
use crate::machine::{Entry, Operands, Place};
use crate::module::{Given, Loaded, Module};
use crate::translate::Read;
use crate::types::Typed;

pub struct Trace {
    pub entry: Entry,
    /// Whether it gives the rule's result too, so that nothing is rolled twice.
    pub has_result: bool,
    /// Each thing that it records, with where its operands are once it has finished.
    pub kept: Vec<(Kept, Vec<Place<u16>>)>,
}

pub enum Kept {
    Cell(Shown),
    Read(Read),
    /// A sheet whose stats can be opened.
    Stats,
    /// The start of a call, with its position among the module's openings.
    Call(usize),
    Argument,
    Roller(usize),
}

pub enum Shown {
    Typed(Typed),
    OptionalWhole,
    Ratio,
    WideRatio,
    Object,
}

pub enum Opened {
    Own(usize),
    Lent(Option<Member>),
}

impl Shown {
    fn value(&self, given: Operands<'_, '_>) -> Value {
        let datum = given.datum(0);
        match self {
            Self::Typed(typed) => typed.value(datum),
            Self::OptionalWhole if given.word(1) == 0 => Value::NONE,
            Self::OptionalWhole => ratio_value(given.whole(0), 1),
            Self::Ratio => ratio_value(given.whole(0), given.whole(1)),
            Self::WideRatio => wide_ratio_value(given.wide(0), given.wide(1)),
            Self::Object => match (datum.downcast::<Dice>(), datum.downcast::<Tags>()) {
                (Some(dice), _) => dice.to_string().as_str().into(),
                (_, Some(tags)) => format!("{tags:?}").as_str().into(),
                _ => "?".into(),
            },
        }
    }
}

impl Module {
    pub fn explain<'a>(
        &'a self,
        rule: &'a Loaded,
        given: Given<'_, 'a>,
        roller: &mut dyn Roller,
    ) -> Explanation<'a, LoadedRecording<'a>> {
        let explaining =
            self.explaining.get_or_init(|| front::explaining(&self.source).map(Box::new));
        let traced = explaining
            .as_deref()
            .and_then(|module| Some((module, module.rules.get(rule.position)?.as_deref()?)));
        let (module, rule) = traced.unwrap_or((self, rule));
        module.traced(rule, given, roller)
    }

    fn traced<'a>(
        &'a self,
        rule: &'a Loaded,
        given: Given<'_, 'a>,
        mut roller: &mut dyn Roller,
    ) -> Explanation<'a, LoadedRecording<'a>> {
        let (mut recording, mut recorder) =
            (LoadedRecording::new(&rule.signature), Recorder::new(&mut roller));
        let mut work = || {
            let traced = rule.trace.as_ref().and_then(|trace| {
                let mut record = |words: &[u64], objects: &[Datum<'a>]| {
                    for (kept, places) in &trace.kept {
                        self.record(
                            kept,
                            Operands { code: &self.code, places, words, objects },
                            &mut recording,
                        );
                    }
                };
                Some(self.run(rule, trace.entry, given, &mut recorder, &mut record))
                    .filter(|_| trace.has_result)
            });
            traced.unwrap_or_else(|| self.call(rule, given, &mut recorder))
        };
        let result = if rule.reads_tunable { with_tunables_pinned(work) } else { work() };
        if rule
            .parameters
            .iter()
            .any(|parameter| matches!(parameter.declared, crate::types::Declared::Roller))
        {
            recording.faces(recorder.faces());
        }
        recording.explanation(rule.result.value(rule.result.result(result)))
    }

    fn record<'a>(
        &'a self,
        kept: &'a Kept,
        given: Operands<'a, '_>,
        recording: &mut LoadedRecording<'a>,
    ) {
        match (kept, given.datum(0)) {
            (Kept::Cell(shown), _) => recording.cell(shown.value(given)),
            (Kept::Read(read), _) => read.record(given, recording),
            (Kept::Stats, Datum::Sheet(sheet)) => recording.kept(sheet.kept()),
            (Kept::Stats | Kept::Argument, datum) => recording.argument(datum),
            (Kept::Call(opening), _) => recording.call(self, *opening),
            (Kept::Roller(site), _) => recording.kept(runtime::Kept::roller(*site)),
        }
    }
}

impl Reopen for Module {
    fn open(&self, callee: usize, arguments: KeptArguments<'_>, show: Show<'_>) {
        let Some((opened, roller)) = self.openings.get(callee) else { return };
        let (mut replay, mut unused) =
            (roller.and_then(|position| arguments.roller(position)), no_roller());
        let roller = replay.as_mut().map_or(&mut unused as &mut dyn Roller, |replay| replay);
        let given = |position| arguments.datum(position);
        match opened {
            Opened::Own(def) if let Some(Some(rule)) = self.rules.get(*def) => {
                show(&self.traced(rule, &given, roller));
            }
            Opened::Lent(Some(Member::Call(thunk))) => _ = thunk(Call(&given), roller, Some(show)),
            _ => {}
        }
    }
}
