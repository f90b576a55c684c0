//! The inputs and the result of a kind of formula.

use std::fmt;
use std::marker::PhantomData;

use statblock::__private::lent::Shape;
use statblock_compiler::syntax::is_identifier;
use statblock_compiler::{Diagnostic, Span};

use crate::error::{Error, Message};
use crate::formula::Formula;
use crate::front;
use crate::function::{Function, Inputs, Output};
use crate::library::Library;

/// What a formula is called in its explanations, unless it is given a name.
const UNNAMED: &str = "formula";

/// A kind of formula: its inputs, its result, and what it is lent. It comes from [`Library::signature`].
///
/// With the `serde` feature, a reference to it is a seed that reads a [`Formula`].
///
/// ```
/// use statblock_formula::Library;
///
/// statblock::stat! { pub struct Unit { pub attack: i32, pub defence: i32 } }
///
/// let skill = Library::new().signature::<(Unit, Unit, u8), i32>(["a", "b", "rank in 1..=5"])?;
/// let strike = skill.parse("(a.attack * 4 - b.defence * 2) * rank")?;
/// let (knight, slime) = (Unit { attack: 30, defence: 12 }, Unit { attack: 8, defence: 5 });
/// assert_eq!(strike.eval((&knight, &slime, 2)), 220);
/// # Ok::<(), statblock_formula::Error>(())
/// ```
pub struct Signature<I, O> {
    library: Library,
    name: String,
    /// The parameters and the result, as a rule would declare them.
    parameters: String,
    result: String,
    types: PhantomData<fn(I) -> O>,
}

/// Writes a type, and lends the enums and sheets in it.
fn spell(shape: &Shape, library: &mut Library) -> String {
    match shape {
        Shape::Named(name) => (*name).into(),
        Shape::Key(item) | Shape::Sheet(item) => {
            library.add(item());
            item().name.into()
        }
        Shape::Option(item) => format!("Option<{}>", spell(item, library)),
        Shape::Vec(item) => format!("Vec<{}>", spell(item, library)),
        Shape::Array(item, length) => format!("[{}; {length}]", spell(item, library)),
        Shape::Per(key, item) => {
            format!("Per<{}, {}>", spell(&Shape::Key(*key), library), spell(item, library))
        }
        Shape::Roller => "&mut impl Roller".into(),
    }
}

/// Writes a type as a parameter has it.
pub fn spell_input(shape: &Shape, library: &mut Library) -> String {
    format!("{}{}", if matches!(shape, Shape::Sheet(_)) { "&" } else { "" }, spell(shape, library))
}

fn refusal(text: &str, message: &str) -> Error {
    Message::new(Diagnostic::error(Span::default(), message), text, 0..text.len()).into()
}

impl<I: Inputs, O: Output> Signature<I, O> {
    pub(crate) fn new(library: &Library, inputs: &[&str]) -> Result<Self, Error> {
        let (mut library, mut parameters) = (library.clone(), Vec::new());
        for (input, (shape, _)) in inputs.iter().zip(I::INPUTS) {
            let (name, range) =
                input.trim().split_once(char::is_whitespace).unwrap_or((input.trim(), ""));
            if !is_identifier(name) || !range.is_empty() && !range.trim_start().starts_with("in ") {
                return Err(refusal(
                    input,
                    "an input is a name with any range, such as `rank in 1..=10`",
                ));
            }
            if name == "self" && !(parameters.is_empty() && matches!(shape, Shape::Sheet(_))) {
                return Err(refusal(input, "only a sheet that is the first input can be `self`"));
            }
            // Only a raw `self` can be given a type.
            let raw = if name == "self" { "r#" } else { "" };
            parameters.push(
                format!("{raw}{name}: {} {range}", spell_input(shape, &mut library))
                    .trim_end()
                    .to_owned(),
            );
        }
        let (parameters, result) = (parameters.join(", "), spell(&O::SHAPE, &mut library));
        Ok(Self { library, name: UNNAMED.into(), parameters, result, types: PhantomData })
    }

    /// A mistake in a range is then the game's to see, and not each formula's.
    pub(crate) fn checked(library: &Library, inputs: &[&str]) -> Result<Self, Error> {
        let signature = Self::new(library, inputs)?;
        let rule = format!("fn {UNNAMED}({}) -> bool = true;", signature.parameters);
        let unlimited = signature.library.clone().limits(crate::Limits::new());
        let module = front::load(&unlimited, None, &rule)?;
        match module.rules.as_slice() {
            [Some(only)] if only.parameters.len() == inputs.len() => Ok(signature),
            _ => Err(refusal(&rule, "each input must be just a name and a range")),
        }
    }

    /// Gives its formulas a name, which their explanations show. A pipeline's `modifiable;` reads the
    /// modifiers of the stat or group of that name.
    ///
    /// # Errors
    ///
    /// Fails unless it is a name that a rule could have.
    pub fn named(self, name: &str) -> Result<Self, Error> {
        if !is_identifier(name) || statblock_compiler::is_reserved(name) {
            return Err(refusal(name, "a rule cannot have this name"));
        }
        Ok(Self { name: name.into(), ..self })
    }

    /// Loads a formula, or a pipeline in braces.
    ///
    /// # Errors
    ///
    /// Fails if the text has a mistake, or is past a limit.
    pub fn parse(&self, text: &str) -> Result<Formula<I, O>, Error> {
        let header = format!("fn r#{}({}) -> {}", self.name, self.parameters, self.result);
        let module = front::load(&self.library, Some(&header), text)?;
        match module.rules.as_slice() {
            [Some(rule)] => Ok(Formula::new(Function::new(module.clone(), rule.clone()))),
            _ => Err(refusal(text, "expected one formula")),
        }
    }
}

impl<I, O> Clone for Signature<I, O> {
    fn clone(&self) -> Self {
        let [name, parameters, result] =
            [&self.name, &self.parameters, &self.result].map(String::clone);
        Self { library: self.library.clone(), name, parameters, result, types: PhantomData }
    }
}

impl<I, O> fmt::Debug for Signature<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "fn {}({}) -> {}",
            self.name,
            self.parameters.replace("r#self", "self"),
            self.result
        )
    }
}
