//! A text of several items, whose rules are called by name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use statblock::__private::Recording;
use statblock::__private::lent::{Datum, no_roller};
use statblock::{Explanation, Roller, Value};

use crate::error::{CallError, Error, Message};
use crate::front;
use crate::function::{Function, Inputs, Output};
use crate::library::Library;
use crate::module::{Given, Loaded, Module};
use crate::signature::spell_input;
use crate::types::Declared;

/// Free rules, breakpoint sets, enums, tables and constants, written as they are in a block.
///
/// It is parsed from its text, or by a [`Library`] that lends it compiled items. It is cheap to clone.
///
/// ```
/// let rules: statblock_formula::Rules = "
///     const SOFTNESS: i32 = 100;
///     fn wound(hit: i32 in 0.., armor: i32 in 0..) -> i32 = hit * ratio(SOFTNESS, SOFTNESS + armor);
/// ".parse()?;
///
/// assert_eq!(rules.get("wound").unwrap().call(&[90.into(), 50.into()])?, 60);
/// assert_eq!(rules.constant("SOFTNESS").unwrap(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    pub(crate) module: Arc<Module>,
}

impl Rules {
    pub(crate) fn load(library: &Library, header: Option<&str>, text: &str) -> Result<Self, Error> {
        Ok(Self { module: front::load(library, header, text)? })
    }

    /// Returns the free rule of this name.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<Rule<'_>> {
        self.iter().find(|rule| rule.name() == name)
    }

    /// Returns each free rule, in the order written.
    pub fn iter(&self) -> impl Iterator<Item = Rule<'_>> + Clone {
        let free = self.module.rules.iter().flatten().filter(|rule| rule.is_free);
        free.map(|rule| Rule { module: &self.module, rule })
    }

    /// Returns the value of the constant of this name.
    #[must_use]
    pub fn constant(&self, name: &str) -> Option<Value> {
        self.module.constants.iter().find(|(own, _)| **own == *name).map(|(_, value)| *value)
    }

    /// Returns its text, as it was given.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.module.source.text
    }

    /// Returns what the compiler would warn of.
    #[must_use]
    pub fn warnings(&self) -> &[Message] {
        &self.module.warnings
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Library::new().rules(text)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// One of some [`Rules`].
///
/// Its methods take a [`Value`] for each parameter but a roller, with a variant as its key. For sheets
/// and lists, and for speed, call it [with types](Self::typed).
///
/// ```
/// use statblock::Replay;
///
/// let rules: statblock_formula::Rules = "
///     enum Size { Small, Large }
///     fn hit(rng: &mut impl Roller, size: Size) -> i32 = if size == Large { 2d6 } else { 1d6 };
/// ".parse()?;
///
/// let hit = rules.get("hit").unwrap();
/// assert_eq!(hit.roll(&mut Replay::new([4, 5]), &["Large".into()])?, 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    pub(crate) module: &'a Arc<Module>,
    pub(crate) rule: &'a Arc<Loaded>,
}

impl<'a> Rule<'a> {
    /// Returns its name.
    #[must_use]
    pub fn name(self) -> &'a str {
        &self.rule.name
    }

    /// Returns the name and the type of each parameter.
    pub fn parameters(self) -> impl ExactSizeIterator<Item = (&'a str, &'a str)> + Clone {
        self.rule.parameters.iter().map(|parameter| (&*parameter.name, &*parameter.type_name))
    }

    /// Computes it. Only an error allocates.
    ///
    /// # Errors
    ///
    /// Fails if the arguments are not of its types, or if it takes a roller.
    pub fn call(self, arguments: &[Value]) -> Result<Value, CallError> {
        self.refuse_roller()?;
        self.roll(&mut no_roller(), arguments)
    }

    /// Works like [`call`](Self::call), for a rule that may take a roller.
    ///
    /// # Errors
    ///
    /// Fails if the arguments are not of its types.
    pub fn roll(self, roller: &mut impl Roller, arguments: &[Value]) -> Result<Value, CallError> {
        Ok(self.value(&self.given(arguments)?, roller))
    }

    /// Explains what [`call`](Self::call) gives.
    ///
    /// # Errors
    ///
    /// Fails where that does.
    pub fn explain(
        self,
        arguments: &[Value],
    ) -> Result<Explanation<'a, impl Recording + Clone + use<'a>>, CallError> {
        self.refuse_roller()?;
        Ok(self.module.explain(self.rule, &self.given(arguments)?, &mut no_roller()))
    }

    /// Checks its types against the game's, once, so that no call can then fail.
    ///
    /// # Errors
    ///
    /// Fails if it takes or gives anything else.
    pub fn typed<I: Inputs, O: Output>(self) -> Result<Function<I, O>, CallError> {
        let Loaded { parameters, result, .. } = &**self.rule;
        let mut pairs = parameters.iter().zip(I::INPUTS);
        if parameters.len() == I::INPUTS.len()
            && pairs.all(|(parameter, (shape, _))| parameter.declared.admits(shape))
            && result.admits(&O::SHAPE)
        {
            return Ok(Function::new(self.module.clone(), self.rule.clone()));
        }
        let spelled = |shape| spell_input(shape, &mut Library::new());
        let inputs = Vec::from_iter(I::INPUTS.iter().map(|(shape, _)| spelled(shape))).join(", ");
        Err(CallError(format!(
            "the game needs `fn {}({inputs}) -> {}`, but this is `{self:?}`",
            self.name(),
            spelled(&O::SHAPE)
        )))
    }

    pub(crate) fn value(self, given: Given<'_, 'a>, roller: &mut dyn Roller) -> Value {
        self.rule.result.value(self.rule.result.result(self.module.call(self.rule, given, roller)))
    }

    fn roller(self) -> Option<usize> {
        self.rule
            .parameters
            .iter()
            .position(|parameter| matches!(parameter.declared, Declared::Roller))
    }

    fn refuse_roller(self) -> Result<(), CallError> {
        self.roller().map_or(Ok(()), |_| {
            Err(CallError(format!("`{}` rolls, so it needs a roller", self.name())))
        })
    }

    /// Checks the arguments, and returns the function that gives each parameter's.
    fn given<'v>(
        self,
        arguments: &'v [Value],
    ) -> Result<impl Fn(usize) -> Datum<'a> + use<'a, 'v>, CallError> {
        let (parameters, roller) = (&self.rule.parameters, self.roller());
        if arguments.len() + roller.iter().len() != parameters.len() {
            let (count, given) = (parameters.len() - roller.iter().len(), arguments.len());
            let plural = if count == 1 { "" } else { "s" };
            return Err(CallError(format!(
                "`{}` takes {count} argument{plural}, but was given {given}",
                self.name()
            )));
        }
        let value = move |position: usize| {
            arguments[position - usize::from(roller.is_some_and(|roller| roller < position))]
        };
        let datum = move |position: usize| match &parameters[position].declared {
            Declared::Value(typed) => typed.datum(value(position)),
            Declared::Roller => Some(Datum::Absent),
            _ => None,
        };
        let Some(wrong) = (0..parameters.len()).find(|&position| datum(position).is_none()) else {
            return Ok(move |position| datum(position).unwrap_or(Datum::Absent));
        };
        let (parameter, value) = (&parameters[wrong], value(wrong));
        let article = if parameter.type_name.starts_with(['i', 'f', 'A', 'E', 'I', 'O']) {
            "an"
        } else {
            "a"
        };
        let subject = format!(
            "`{}` of `{}` is {article} `{}`",
            parameter.name,
            self.name(),
            parameter.type_name
        );
        Err(CallError(match parameter.declared {
            Declared::Value(_) => format!("{subject}, so it cannot be {value:?}"),
            _ => format!(
                "{subject}, which no `Value` holds, so the rule must be called through `typed`"
            ),
        }))
    }
}

/// It prints as its signature.
impl fmt::Debug for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters =
            Vec::from_iter(self.parameters().map(|(name, ty)| format!("{name}: {ty}")));
        write!(f, "fn {}({}) -> {}", self.name(), parameters.join(", "), self.rule.result_name)
    }
}
