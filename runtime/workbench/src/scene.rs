//! The sheets and arguments of one build, which the compiled rules can be called with.

use std::any::Any;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;
use statblock::__private::Arguments;
use statblock::{Explanation, LineKind, Status, Value};

use crate::input::{Control, Input, NO_CHOICE, SLIDER_LIMIT};
use crate::measure::Outcome;
use crate::sample::Sample;
use crate::sheets::AnySheet;
use crate::subject::{Argument, Output, Subject};

/// The differences from a subject's starting values, as the page keeps them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Build {
    values: BTreeMap<String, String>,
    /// The modifiers of each holder, by its key.
    modifiers: BTreeMap<String, Vec<Json>>,
}

/// Returns a value as text. A large `f32` gets an exponent, since its plain form is padded with
/// zeros.
pub fn shown(value: Value) -> String {
    let text = if value.is_none() { NO_CHOICE.into() } else { value.to_string() };
    let is_float =
        value.as_integer().is_none() && value.as_text().is_none() && !text.contains(['.', 'e']);
    match text.parse::<f64>() {
        Ok(padded) if is_float && padded.is_finite() && padded != value.to_f64() => {
            format!("{padded:e}")
        }
        _ => text,
    }
}

enum Parameter {
    Value(Value),
    Object(Box<dyn Any>),
}

pub struct Scene<'a> {
    pub subject: &'a Subject,
    /// The text of each input.
    pub texts: Vec<String>,
    /// The build's modifiers as text, which tells it from another with the same inputs.
    pub modifiers: String,
    sheets: Vec<Box<dyn AnySheet>>,
    /// The value of each input that is not a field.
    parameters: Vec<Option<Parameter>>,
}

impl<'a> Scene<'a> {
    pub fn new(subject: &'a Subject, build: &Build) -> Result<Self, String> {
        let mut scene = Self {
            subject,
            texts: subject.inputs.iter().map(|input| input.start.clone()).collect(),
            modifiers: format!("{:?}", build.modifiers),
            sheets: subject.holders.iter().map(|holder| holder.start.copy()).collect(),
            parameters: subject.inputs.iter().map(|_| None).collect(),
        };
        let is_unknown = |key: &&String| subject.holders.iter().all(|holder| holder.key != **key);
        if let Some(key) = build.modifiers.keys().find(is_unknown) {
            return Err(format!("`{}` has no sheet named {key:?}", subject.name));
        }
        for (holder, sheet) in subject.holders.iter().zip(&mut scene.sheets) {
            let modifiers = build.modifiers.get(&holder.key).unwrap_or(&holder.modifiers);
            modifiers.iter().try_for_each(|modifier| sheet.add(modifier))?;
        }
        for (position, input) in
            subject.inputs.iter().enumerate().filter(|(_, input)| input.holder.is_none())
        {
            scene.set(position, &input.start)?;
        }
        for (key, text) in &build.values {
            scene.set(subject.input(key)?, text)?;
        }
        Ok(scene)
    }

    pub fn set(&mut self, position: usize, text: &str) -> Result<(), String> {
        let input = &self.subject.inputs[position];
        let given = match (&input.object, &input.control) {
            (Some(object), _) => (object.parse)(text).map(Parameter::Object),
            (_, Control::Fixed) => Err("its variants were not listed with `.choices(…)`".into()),
            _ => input.read(text).map(Parameter::Value),
        };
        match (given.map_err(|error| format!("{}: {error}", input.label))?, input.holder) {
            (given, None) => {
                if let (0, Parameter::Value(row)) = (position, &given) {
                    self.choose_row(*row)?;
                }
                self.parameters[position] = Some(given);
            }
            (Parameter::Value(value), Some(holder)) => {
                self.sheets[holder].put(&input.label, value)?
            }
            (Parameter::Object(value), Some(holder)) => {
                let places = input.object.iter().zip(self.sheets[holder].field(input.name));
                places.for_each(|(object, field)| (object.copy)(&*value, field));
            }
        }
        self.texts[position] = text.into();
        Ok(())
    }

    fn choose_row(&mut self, row: Value) -> Result<(), String> {
        let mut sheets = self.subject.holders.iter().zip(&mut self.sheets);
        sheets.try_for_each(|(holder, sheet)| {
            holder.row_field.map_or(Ok(()), |field| sheet.put(field, row))
        })
    }

    /// Returns each input whose text cannot be used, with the reason.
    pub fn errors(subject: &'a Subject, build: &Build) -> Result<BTreeMap<String, String>, String> {
        let mut scene = Self::new(subject, &Build::default())?;
        let error = |(key, text): (&String, &String)| {
            let error = subject.input(key).and_then(|position| scene.set(position, text)).err()?;
            Some((key.clone(), error))
        };
        Ok(build.values.iter().filter_map(error).collect())
    }

    /// Returns the value that the rules use for each number, where that is not what was typed.
    pub fn used(&self, outputs: &[&Output]) -> Vec<Option<String>> {
        // Only an explanation knows the bounds of a parameter.
        let clamped_lines = |explanation: &Explanation<'_>| {
            let is_clamped = |line: &statblock::Line<'_>| {
                line.kind() == LineKind::Input && line.status() == Status::Held
            };
            let clamped = explanation.lines().filter(is_clamped);
            Vec::from_iter(
                clamped.filter_map(|line| Some((line.text().to_string(), line.value()?))),
            )
        };
        let clamped = outputs
            .iter()
            .flat_map(|output| self.explain(output, Sample::Always(u32::MAX), clamped_lines));
        let clamped = Vec::from_iter(clamped.flatten());
        let used = |(input, text): (&Input, &String)| {
            let typed = input.read(text).ok()?;
            let used = match input.holder {
                Some(holder) => self.sheets[holder].clamped(&input.label)?,
                None => {
                    clamped.iter().find(|(text, _)| text.split(',').next() == Some(&input.label))?.1
                }
            };
            (used != typed && used.to_string() != typed.to_string()).then(|| used.to_string())
        };
        self.subject.inputs.iter().zip(&self.texts).map(used).collect()
    }

    /// Returns the ends of a number's slider. Those of a pool follow its bounds.
    pub fn ends(&self, position: usize) -> Option<[f64; 2]> {
        let input = &self.subject.inputs[position];
        let Control::Number { min, max, fits, .. } = input.control else { return None };
        let Some(holder) = input.holder.filter(|_| input.is_pool) else { return Some([min, max]) };
        let bound = |usual, far| {
            let mut sheet = self.sheets[holder].copy();
            sheet.put(&input.label, (far as i64).into()).ok()?;
            Some(sheet.clamped(&input.label)?.to_f64())
                .map(|clamped| if clamped == far { usual } else { clamped })
        };
        let [lo, hi] = fits.map(|end| end.clamp(-SLIDER_LIMIT, SLIDER_LIMIT).trunc());
        Some([bound(min, lo).unwrap_or(min), bound(max, hi).unwrap_or(max)])
    }

    fn call<'s>(&'s self, output: &'s Output, sample: Sample) -> Result<Call<'s>, String> {
        match &output.problem {
            Some(problem) => Err(format!("`{}` cannot be shown: {problem}", output.name)),
            None => Ok(Call { scene: self, output, sample }),
        }
    }

    pub fn arguments<'s>(&'s self, output: &'s Output) -> Result<impl Arguments, String> {
        self.call(output, Sample::Always(1))
    }

    pub fn sheet(&self, holder: usize) -> &dyn AnySheet {
        &*self.sheets[holder]
    }

    pub fn explain<T>(
        &self,
        output: &Output,
        sample: Sample,
        read: impl Fn(&Explanation<'_>) -> T,
    ) -> Result<T, String> {
        let mut result = None;
        (output.callable.explain)(&self.call(output, sample)?, &mut |explanation| {
            result = Some(read(explanation))
        });
        result.ok_or_else(|| misfit(output))
    }

    /// Explains a stat that rolls with good luck, bad luck and some between, and any other once.
    pub fn explain_varied<T>(
        &self,
        output: &Output,
        read: impl Fn(&Explanation<'_>) -> T,
    ) -> Result<Vec<T>, String> {
        let count = if output.measure.is_some() { Sample::VARIED.len() } else { 1 };
        Sample::VARIED[..count].iter().map(|&sample| self.explain(output, sample, &read)).collect()
    }

    /// Returns the value of a stat that does not roll.
    pub fn value(&self, output: &Output) -> Result<Value, String> {
        self.explain(output, Sample::Always(1), |explanation| explanation.value())
    }

    /// Returns each result of a stat that rolls, with its chance. This can take seconds.
    pub fn odds(&self, output: &Output) -> Result<Vec<Outcome>, String> {
        let call = self.call(output, Sample::Always(1))?;
        let odds = output.callable.odds.and_then(|odds| odds(&call));
        odds.ok_or_else(|| misfit(output))?.map_err(|error| error.to_string())
    }
}

fn misfit(output: &Output) -> String {
    format!("an argument of `{}` does not fit in its type", output.name)
}

struct Call<'a> {
    scene: &'a Scene<'a>,
    output: &'a Output,
    sample: Sample,
}

impl Call<'_> {
    fn parameter(&self, position: usize, index: usize) -> Option<&Parameter> {
        let Argument::Inputs(inputs) = self.output.arguments.get(position)? else { return None };
        self.scene.parameters[*inputs.get(index)?].as_ref()
    }
}

impl Arguments for Call<'_> {
    fn value(&self, position: usize, index: usize) -> Value {
        // No parameter takes text, so a missing argument makes the call fail.
        let Some(Parameter::Value(value)) = self.parameter(position, index) else {
            return "".into();
        };
        *value
    }

    fn object(&self, position: usize) -> Option<&dyn Any> {
        match (self.output.arguments.get(position)?, self.parameter(position, 0)) {
            (Argument::Holder(holder), _) => Some(&*self.scene.sheets[*holder]),
            (_, Some(Parameter::Object(object))) => Some(&**object),
            _ => None,
        }
    }

    fn roller(&self) -> Box<dyn statblock::Roller> {
        self.sample.roller()
    }
}
