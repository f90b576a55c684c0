//! The errors for names that mean nothing here, with what was probably meant.

use super::scope::Scope;
use crate::diagnostic::{Diagnostic, Span, nearest, quoted_list};
use crate::model::{DiceValue, Type};
use crate::syntax::{Name, Source, write_one_of};

pub fn famous_constant(name: &str) -> Option<String> {
    match name {
        "e" | "E" => Some("exp(1)".into()),
        "pi" | "Pi" | "PI" | "π" => Some(std::f64::consts::PI.to_string()),
        _ => None,
    }
}

impl<Local: Clone> Scope<'_, Local> {
    /// `earlier` counts the unknown names that the rule has had so far.
    pub fn unknown_value(&self, name: &Name, earlier: usize) -> Diagnostic {
        /// Searching for the nearest name takes time, and nobody reads this many suggestions.
        const MOST_SUGGESTIONS: usize = 50;
        let text = &*name.text;
        let error = Diagnostic::error(name.span, format!("cannot find `{text}` in this rule"));
        let owner = self.parameters.iter().find_map(|parameter| match parameter.ty {
            Type::Sheet(Some(sheet), _) => {
                self.program.sheets[sheet].members.get(text).map(|_| &parameter.name)
            }
            _ => None,
        });
        if earlier >= MOST_SUGGESTIONS {
            error
        } else if let Some(owner) = owner {
            error.help(format!("did you mean `{owner}.{text}`?"))
        } else if self.parameters.iter().any(|parameter| parameter.ty.is_roller())
            && text.parse::<DiceValue>().is_ok()
        {
            error.help(format!("if a die is meant, write `1{text}`"))
        } else if let Some(value) = famous_constant(text) {
            error.help(format!("if the constant is meant, write `{value}`"))
        } else if self.table.is_some() && name.in_string || self.program.is_formula {
            let members =
                self.sheet.iter().flat_map(|&sheet| self.program.sheets[sheet].members.all());
            let own = self.own_and_column_names().chain(members.map(|name| &**name));
            let mut own =
                Vec::from_iter(own.filter(|name| *name != "self" && !name.starts_with("__")));
            own.sort_unstable();
            own.truncate(24);
            let error = error.suggest(text, self.visible_names());
            if own.is_empty() {
                error
            } else {
                error.note(format!("this formula can read {}", quoted_list(own, "and")))
            }
        } else if !self.program.is_loaded
            && !text.contains(char::is_lowercase)
            && text.contains(char::is_uppercase)
        {
            let advice =
                format!("if it is a Rust constant, add `extern const {text}: i32;` to this block");
            error.suggest(text, self.visible_names()).help(advice)
        } else if let Some(nearest) = nearest(text, self.visible_names()) {
            error.help(format!("did you mean `{nearest}`?"))
        } else if self.built_ins.contains(&text) {
            error.help(format!("`{text}` is a function: write `{text}(…)`"))
        } else if self.sheet.is_some() {
            error.help("add it as a field, a stat or a parameter")
        } else {
            error.help(format!("add it as a parameter, as in `{text}: i32`"))
        }
    }

    pub fn unknown_function(&self, name: &Name, arguments: &[Span], source: &Source) -> Diagnostic {
        let text = &*name.text;
        let error = Diagnostic::error(name.span, format!("cannot find a function named `{text}`"));
        let spellings = source.our_spellings(text, arguments);
        if !spellings.is_empty() {
            error.help(write_one_of(&spellings))
        } else if text.eq_ignore_ascii_case("csv") {
            error.help("write it as the table of a curve, as in `thresholds(x, csv(…))`, or as a rule's whole body")
        } else if matches!(text, "json" | "xlsx") {
            error.help("write it as a rule's whole body, or as the rows of a `table`")
        } else if source.cell(name.span).is_some() {
            error.suggest(text, self.callable_names())
        } else {
            let parameters = vec!["i32"; arguments.len()].join(", ");
            error
                .suggest(text, self.callable_names())
                .help(format!("if another block declares it, add `use {text};` to this one"))
                .help(format!("if it is plain Rust, add `extern fn {text}({parameters}) -> i32;` with its types"))
        }
    }
}
