//! Hidden ways in for the workbench and the random tests, which only know their types at run time.

#![allow(missing_docs, clippy::must_use_candidate)]

use statblock::__private::Recording;
use statblock::__private::lent::{Datum, Lent};
use statblock::{Explanation, Roller, Value};
use statblock_compiler::model::BackEnd;

use crate::error::Error;
use crate::library::Library;
use crate::machine::Op;
use crate::rules::{Rule, Rules};
use crate::types::Declared;

#[doc(hidden)]
impl Library {
    /// Runs the very code that the macros would emit.
    pub fn __lowered_for_rust(self) -> Self {
        Self { back_end: BackEnd::Rust, ..self }
    }

    /// Lends an item, unless a name that it brings is taken.
    pub fn __offer(self, item: &'static Lent) -> Self {
        let mut larger = self.clone();
        larger.add(item);
        if larger.clash().is_none() { larger } else { self }
    }

    /// Loads the body of the rule that starts with `header`.
    pub fn __rule(&self, header: &str, text: &str) -> Result<Rules, Error> {
        Rules::load(self, Some(header), text)
    }
}

#[doc(hidden)]
impl Rules {
    /// Finds the rules of enums too.
    pub fn __get(&self, name: &str) -> Option<Rule<'_>> {
        let rule = self.module.rules.iter().flatten().find(|rule| *rule.name == *name)?;
        Some(Rule { module: &self.module, rule })
    }

    /// Returns the names of the interpreter's instructions that it has, and then of all that there are.
    pub fn __instructions(&self) -> [Vec<String>; 2] {
        let name = |op: &Op| format!("{op:?}");
        let own = self.module.code.instructions.iter().map(|instruction| name(&instruction.op));
        [own.collect(), Op::ALL.iter().map(name).collect()]
    }
}

#[doc(hidden)]
impl<'a> Rule<'a> {
    pub fn __datum(self, position: usize, value: Value) -> Option<Datum<'static>> {
        let Declared::Value(typed) = &self.rule.parameters.get(position)?.declared else {
            return None;
        };
        typed.datum(value)
    }

    pub fn __call(self, arguments: &[Datum<'a>], roller: &mut dyn Roller) -> Value {
        self.value(&|position| arguments[position], roller)
    }

    pub fn __explain(
        self,
        arguments: &[Datum<'a>],
        roller: &mut dyn Roller,
    ) -> Explanation<'a, impl Recording + use<'a>> {
        self.module.explain(self.rule, &|position| arguments[position], roller)
    }
}
