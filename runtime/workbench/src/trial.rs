//! A formula that the designer types, to try beside a compiled stat.

use statblock::__private::lent::{Datum, Lent, no_roller};
use statblock::__private::{Arguments, Form};
use statblock::{InputInfo, Value};
use statblock_formula::{Error, Library, Limits, Rules};

use crate::scene::Scene;
use crate::subject::{Argument, Output, Subject};

/// A plot calls it two thousand times, and an export far more.
const CALL_STEPS: u64 = 10_000;

/// Any other result is a number of the game's own type, which a float stands in for.
const SCALARS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64", "bool", "Decimal"];

pub struct Trial {
    rules: Rules,
    /// For each of its parameters, the position among the stat's arguments.
    taken: Vec<usize>,
}

/// Returns a parameter as a formula would declare it, unless it is a list or a type of the game's own.
fn declared(subject: &Subject, info: InputInfo, argument: &Argument) -> Option<String> {
    let ty = match argument {
        Argument::Holder(holder) => format!("&{}", subject.holders[*holder].sheet),
        Argument::Inputs(inputs) => {
            let (input, ty) = (&subject.inputs[*inputs.first()?], unqualified(info.type_name()));
            let is_known = input.object.is_none() || ["Tags", "Dice"].contains(&ty);
            (is_known && input.label == info.name()).then_some(ty)?.into()
        }
        Argument::Roller => return None,
    };
    let range = match (info.min(), info.max()) {
        (None, None) => String::new(),
        (Some(min), None) => format!(" in {min}.."),
        (min, Some(max)) => {
            format!(" in {}..={max}", min.map(|min| min.to_string()).unwrap_or_default())
        }
    };
    Some(format!("r#{}: {ty}{range}", info.name()))
}

fn unqualified(ty: &str) -> &str {
    if ty.contains('<') { ty } else { ty.rsplit("::").next().unwrap_or(ty).trim() }
}

impl Trial {
    /// It takes the stat's name, parameters and result, so that the stat's own text means the same here.
    pub fn new(
        subject: &Subject,
        output: &Output,
        rules: &[&'static Lent],
        text: &str,
    ) -> Result<Self, Error> {
        let (info, own) = (output.callable.info, usize::from(subject.kind == "sheet"));
        let receiver = (own == 1).then(|| (0, format!("r#self: &{}", subject.holders[0].sheet)));
        let others = info.inputs().zip(&output.arguments[own..]).zip(own..);
        let others = others.filter_map(|((info, argument), position)| {
            Some((position, declared(subject, info, argument)?))
        });
        let (taken, parameters): (_, Vec<_>) = receiver.into_iter().chain(others).unzip();
        let result = match output.callable.result {
            _ if output.measure.is_some() => "f64".into(),
            Form { keys: Some(_), .. } => unqualified(info.type_name()).into(),
            Form { scalar, is_optional: true, .. } => format!("Option<{scalar}>"),
            Form { scalar, .. } if SCALARS.contains(&scalar) => scalar.into(),
            _ => "f64".into(),
        };
        let header = format!("fn r#{}({}) -> {result}", output.name, parameters.join(", "));

        let sheets = subject.holders.iter().map(|holder| holder.start.lent());
        let neighbours = subject.holders.iter().flat_map(|holder| holder.start.neighbours());
        let items = sheets.chain(neighbours.map(|item| item())).chain(rules.iter().copied());
        let library = Library::new().limits(Limits::new().call_steps(CALL_STEPS));
        let library = items.fold(library, Library::__offer);
        Ok(Self { rules: library.__rule(&header, text)?, taken })
    }

    pub fn warnings(&self) -> Vec<String> {
        self.rules.warnings().iter().map(ToString::to_string).collect()
    }

    pub fn value(&self, scene: &Scene<'_>, output: &Output) -> Result<Value, String> {
        let (rule, call) =
            (self.rules.iter().next().ok_or("there is no formula")?, scene.arguments(output)?);
        let datum = |(own, &position): (usize, &usize)| match output.arguments[position] {
            Argument::Holder(holder) => Some(scene.sheet(holder).datum()),
            _ => call
                .object(position)
                .map(Datum::Other)
                .or_else(|| rule.__datum(own, call.value(position, 0))),
        };
        let data = self.taken.iter().enumerate().map(datum).collect::<Option<Vec<_>>>();
        Ok(rule.__call(&data.ok_or("an argument does not fit in its type")?, &mut no_roller()))
    }
}
