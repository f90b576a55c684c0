//! Writes a module as source, one item to a line, and notes each construct that it wrote.

mod formulas;
mod pipelines;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use fastrand::Rng;

use crate::tree::{Body, Input, Module, Role, Rule};

#[derive(Default)]
pub struct Printed {
    pub source: String,
    pub constructs: BTreeSet<String>,
    /// The fields that the sheet's own block reads.
    pub fields_read: BTreeSet<&'static str>,
}

struct Printer<'a> {
    rng: &'a mut Rng,
    module: &'a Module,
    printed: Printed,
    block: usize,
    /// The `use` and `extern` lines that the block needs.
    imports: BTreeSet<String>,
    is_in_sheet: bool,
    is_in_string: bool,
}

pub fn module(rng: &mut Rng, module: &Module) -> Printed {
    let (printed, imports) = Default::default();
    let mut printer = Printer {
        rng,
        module,
        printed,
        block: 0,
        imports,
        is_in_sheet: false,
        is_in_string: false,
    };
    let mut source = String::new();
    for (index, name) in module.blocks.iter().enumerate() {
        printer.block = index;
        let items = printer.items();
        let imports: String = std::mem::take(&mut printer.imports).into_iter().collect();
        writeln!(source, "{name}! {{{imports}\n{items}}}").unwrap();
    }
    Printed { source, ..printer.printed }
}

impl Printer<'_> {
    fn note(&mut self, construct: impl ToString) {
        self.printed.constructs.insert(construct.to_string());
    }

    fn is_sheet_block(&self) -> bool {
        self.module.sheet.as_ref().is_some_and(|sheet| sheet.block == self.block)
    }

    fn items(&mut self) -> String {
        let mut rules: Vec<_> =
            self.module.rules.iter().filter(|rule| rule.block == self.block).collect();
        self.rng.shuffle(&mut rules);
        let (stats, free): (Vec<_>, Vec<_>) =
            rules.into_iter().partition(|rule| rule.role == Role::Stat);
        let mut items: String = free.iter().map(|rule| self.rule(rule)).collect();
        if self.is_sheet_block() {
            let is_large = stats.iter().filter(|stat| stat.is_derived()).count() > 32;
            self.note(if is_large { "large-sheet" } else { "small-sheet" });
            self.is_in_sheet = true;
            let fields = self.inputs(self.module.fields(), "pub ").join(", ");
            let stats: String = stats.iter().map(|stat| self.rule(stat)).collect();
            writeln!(items, "    pub struct Hero {{ {fields} }}\n    impl Hero {{\n{stats}    }}")
                .unwrap();
            self.is_in_sheet = false;
        }
        items
    }

    fn rule(&mut self, rule: &Rule) -> String {
        let mut params = self.inputs(&rule.params, "");
        if rule.role == Role::Stat {
            params.insert(0, "&self".into());
        } else if rule.takes_sheet {
            params.insert(0, "hero: &Hero".into());
            if !self.is_sheet_block() {
                self.note("imported-sheet");
                self.imports.insert(" use Hero;".into());
            }
        }
        if rule.role == Role::Progression {
            let has_domain = rule.params[0].literal_bounds().iter().all(Option::is_some);
            self.note(if has_domain { "domain" } else { "no-domain" });
        }
        let result =
            if rule.role == Role::Set { String::new() } else { format!(" -> {}", rule.result) };
        self.note(result.replace(' ', ""));
        let body = match &rule.body {
            Body::Formula(formula) => format!("= {};", self.bare_or_string(formula)),
            Body::Pipeline(statements) => self.pipeline(statements),
        };
        let constness = if rule.is_const { "const " } else { "" };
        self.note(constness.trim());
        format!("    pub {constness}fn {}({}){result} {body}\n", rule.name, params.join(", "))
    }

    fn inputs(&mut self, inputs: &[Rc<Input>], visibility: &str) -> Vec<String> {
        inputs
            .iter()
            .map(|input| format!("{visibility}{}: {}", input.name, self.input(input)))
            .collect()
    }

    fn input(&mut self, input: &Input) -> String {
        self.note(input.ty);
        self.note(match (&input.low, &input.high) {
            _ if input.is_pool() => "pool",
            (None, None) => "no-range",
            (Some(_), Some(_)) => "range",
            _ => "open-range",
        });
        match self.range(&input.low, &input.high).as_str() {
            ".." => rust_type(input),
            range => format!("{} in {range}", rust_type(input)),
        }
    }

    /// Notes whether the rule is the block's own, and imports it if not.
    fn reach(&mut self, rule: &Rule, how: &str) {
        let is_imported = rule.block != self.block;
        self.note(format!("{how}-{}", if is_imported { "imported" } else { "own" }));
        if is_imported && rule.role != Role::Stat {
            self.imports.insert(format!(" use {};", rule.name));
        }
    }
}

pub fn rust_type(input: &Input) -> String {
    input.length.map_or(input.ty.to_string(), |length| format!("[{}; {length}]", input.ty))
}
