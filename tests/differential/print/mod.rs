//! Writes a module as source, one item to a line, and notes each construct that it wrote.

mod collections;
mod constants;
mod defaults;
mod formulas;
mod groups;
mod pipelines;
mod rolls;
mod tables;
mod tunables;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;

use fastrand::Rng;

use crate::data::Source;
use crate::evaluate::trends;
use crate::input::{Input, Shape};
use crate::tree::{Body, Module, Node, Role, Rule, Sheet};
use crate::value::Kind;

#[derive(Default)]
pub struct Printed {
    pub source: String,
    pub constructs: BTreeSet<String>,
    /// The name and text of each data file.
    pub files: Vec<(String, String)>,
    /// The fields that their sheet's own block reads.
    pub fields_read: BTreeSet<&'static str>,
    /// The text of each free rule that could be loaded, if it were lent the rest.
    pub loadable: BTreeMap<String, String>,
    /// The constants that stand for literals.
    pub constants: Vec<String>,
}

struct Printer<'a> {
    rng: &'a mut Rng,
    module: &'a Module,
    printed: Printed,
    block: usize,
    /// The `use` and `extern` lines that the block needs.
    imports: BTreeSet<String>,
    /// For each block, the constants that stand for literals.
    constants: Vec<Vec<String>>,
    /// What the next literal is for.
    place: &'static str,
    role: Role,
    is_in_sheet: bool,
    is_in_string: bool,
    /// Whether the latest rule reads a file or one of the game's Rust items.
    needs_rustc: bool,
}

pub fn module(rng: &mut Rng, module: &Module) -> Printed {
    let (printed, imports) = Default::default();
    let mut printer = Printer {
        rng,
        module,
        printed,
        block: 0,
        imports,
        constants: vec![Vec::new(); module.blocks.len()],
        place: "value",
        role: Role::Free,
        is_in_sheet: false,
        is_in_string: false,
        needs_rustc: false,
    };
    let mut blocks = Vec::new();
    for index in 0..module.blocks.len() {
        printer.block = index;
        let items = printer.items();
        blocks.push((String::from_iter(std::mem::take(&mut printer.imports)), items));
    }
    let mut source = String::new();
    for ((block, (imports, items)), constants) in
        module.blocks.iter().zip(blocks).zip(&printer.constants)
    {
        let attribute = if block.divides_exactly { " #![exact_division]" } else { "" };
        let items = items + &constants.concat();
        source += &match module.is_text {
            true if source.is_empty() => format!("{attribute}\n{items}"),
            true => items,
            false => format!("{}! {{{attribute}{imports}\n{items}}}\n", block.name),
        };
    }
    Printed { source, ..printer.printed }
}

impl Printer<'_> {
    fn note(&mut self, construct: impl ToString) {
        self.printed.constructs.insert(construct.to_string());
    }

    /// Notes whether the item is the block's own, and imports it if not.
    fn import(&mut self, name: &str, block: usize, how: &str) {
        let is_imported = block != self.block;
        self.note(format!("{how}-{}", if is_imported { "imported" } else { "own" }));
        if is_imported && !name.is_empty() {
            self.imports.insert(format!(" use {name};"));
        }
    }

    fn import_kind(&mut self, kind: Kind) {
        match kind {
            Kind::Enum(keys) if keys.source == Source::Rust => self.needs_rustc = true,
            Kind::Enum(keys) => self.import(keys.name, keys.block, "enum"),
            Kind::Item => self.import("Item", self.module.sheets[0].block, "item"),
            Kind::Hero => self.import("Hero", self.module.sheets[1].block, "rival"),
            _ => {}
        }
    }

    fn note_read(&mut self, field: &Rc<Input>) {
        let mut own = self
            .module
            .sheets
            .iter()
            .filter(|sheet| sheet.block == self.block)
            .flat_map(|sheet| &sheet.fields);
        if own.any(|other| Rc::ptr_eq(other, field)) {
            self.printed.fields_read.insert(field.name);
        }
    }

    fn items(&mut self) -> String {
        let (module, block) = (self.module, self.block);
        let free = module.rules.iter().filter(|rule| rule.block == block && !rule.is_on_enum());
        let mut items: Vec<_> = free.map(|rule| self.rule(rule, true)).collect();
        items.extend(
            module
                .enums
                .iter()
                .filter(|keys| keys.block == block)
                .map(|keys| self.enumeration(keys)),
        );
        items.extend(
            module
                .sheets
                .iter()
                .filter(|sheet| sheet.block == block)
                .map(|sheet| self.sheet(sheet)),
        );
        let tunables = module.tunables.iter().filter(|tunable| tunable.block == block);
        items.extend(tunables.map(|tunable| self.tunable(tunable)));
        self.rng.shuffle(&mut items);
        items.concat()
    }

    fn sheet(&mut self, Sheet { name, fields, groups, stats, .. }: &Sheet) -> String {
        let is_large = stats.iter().filter(|stat| stat.is_derived()).count() > 32;
        self.note(if is_large { "large-sheet" } else { "small-sheet" });
        self.is_in_sheet = true;
        let mut text =
            format!("    pub struct {name} {{ {} }}\n", self.inputs(fields, "pub ").join(", "));
        for group in groups.iter().filter(|group| group.step.is_none()) {
            writeln!(text, "    impl {name} {{ {} }}", self.group(group)).unwrap();
        }
        text += &self.implementation(name, &stats.iter().map(Rc::as_ref).collect::<Vec<_>>());
        self.is_in_sheet = false;
        text
    }

    /// Some of the rules that divide exactly go in an `impl` that says so for them.
    fn implementation(&mut self, name: &str, rules: &[&Rule]) -> String {
        let mut rules = rules.to_vec();
        self.rng.shuffle(&mut rules);
        let is_needed = !self.module.blocks[self.block].divides_exactly;
        let (exact, rest): (Vec<_>, Vec<_>) = rules
            .into_iter()
            .partition(|rule| is_needed && rule.divides_exactly && self.rng.bool());
        let mut text = String::new();
        for (attribute, rules) in [("#[exact_division] ", exact), ("", rest)] {
            if !rules.is_empty() {
                self.note(if attribute.is_empty() { "impl" } else { "exact-impl" });
                let rules: String =
                    rules.iter().map(|rule| self.rule(rule, attribute.is_empty())).collect();
                writeln!(text, "    {attribute}impl {name} {{\n{rules}    }}").unwrap();
            }
        }
        text
    }

    fn rule(&mut self, rule: &Rule, has_attributes: bool) -> String {
        self.needs_rustc = matches!(rule.body, Body::File(_));
        let signature = self.signature(rule, has_attributes);
        let body = match &rule.body {
            Body::Formula(formula) => match &formula.node {
                // Braces that can be read as a pipeline are one, and `base` is a parameter's name.
                Node::Block(..) if rule.role != Role::Constant && rule.params.len() < 3 => {
                    self.note("own-braces");
                    format!("{{ {} }}", self.inside_braces(formula))
                }
                _ => format!("= {};", self.bare_or_string(formula)),
            },
            Body::Pipeline(statements) => self.pipeline(statements),
            Body::File(file) => format!("= {};", self.file(rule, file)),
            Body::Cells(..) => unreachable!("its table writes it"),
        };
        if [Role::Free, Role::Progression].contains(&rule.role) && !self.needs_rustc {
            let is_exact = self.module.blocks[self.block].divides_exactly;
            let attribute = if is_exact { "#![exact_division] " } else { "" };
            self.printed
                .loadable
                .insert(rule.name.clone(), format!("{attribute}{signature} {body}"));
        }
        format!("    {signature} {body}\n")
    }

    fn signature(&mut self, rule: &Rule, has_attributes: bool) -> String {
        self.role = rule.role;
        self.import_kind(rule.result.kind());
        let result = rule.result.spelled(rule.is_optional);
        let mut params = self.inputs(&rule.params[rule.is_on_enum().into()..], "");
        if rule.takes_sheet && rule.role != Role::Stat {
            params.insert(0, "hero: &Hero".into());
            self.import("Hero", self.module.sheets[1].block, "sheet");
        }
        if rule.params.iter().any(|param| param.ty.kind() == Kind::Hero) {
            self.note(format!("two-sheet-{:?}", rule.role));
        }
        if rule.roller.is_some() {
            self.note(format!("rolling-{:?}", rule.role));
            self.note(match rule.result.kind() {
                _ if rule.is_optional => "rolling->Option".into(),
                Kind::Enum(_) => "rolling->Enum".into(),
                kind => format!("rolling->{kind:?}"),
            });
            params.insert(0, "rng: &mut impl Roller".into());
        }
        match rule.role {
            Role::Constant => return format!("pub const {}: {result}", rule.name),
            Role::Stat => params.insert(0, "&self".into()),
            Role::Method => params.insert(0, "self".into()),
            Role::Progression => {
                let has_domain = rule.params[0].literal_bounds().iter().all(Option::is_some);
                self.note(if has_domain { "domain" } else { "no-domain" });
            }
            _ => {}
        }
        let result = if rule.role == Role::Set { String::new() } else { format!(" -> {result}") };
        self.note(if rule.is_optional { "->Option".into() } else { result.replace(' ', "") });
        let mut start = String::new();
        if self.module.blocks[self.block].divides_exactly {
            self.note("exact-block");
        } else if rule.divides_exactly && has_attributes {
            self.note("exact-rule");
            start += "#[exact_division] ";
        }
        // The others are left for the compiler to prove.
        let may_promise =
            rule.role == Role::Progression && rule.name.ends_with(['0', '2', '4', '6', '8']);
        if let Some(promise) = may_promise.then(|| trends::promise(rule)).flatten() {
            self.note(promise);
            start += &format!("#[{promise}] ");
        }
        let constness = if rule.is_const { "const " } else { "" };
        self.note(constness.trim());
        format!("{start}pub {constness}fn {}({}){result}", rule.name, params.join(", "))
    }

    fn inputs(&mut self, inputs: &[Rc<Input>], visibility: &str) -> Vec<String> {
        inputs
            .iter()
            .map(|input| format!("{visibility}{}: {}", input.name, self.input(input)))
            .collect()
    }

    fn input(&mut self, input: &Input) -> String {
        self.note(input.ty);
        self.import_kind(input.ty.kind());
        if let Shape::Per(keys) = input.shape {
            self.import_kind(Kind::Enum(keys));
            self.note(if input.has_range() { "Per-range" } else { "Per" });
        }
        if input.is_optional {
            self.note(if input.is_field { "Option-field" } else { "Option-parameter" });
        }
        self.note(match (&input.low, &input.high) {
            _ if input.is_pool() => "pool",
            (None, None) => "no-range",
            (Some(_), Some(_)) => "range",
            _ => "open-range",
        });
        if !input.default.is_empty() {
            let range = self.range_before_value(&input.low, &input.high);
            return format!("{}{range} = {}", input.rust_type(), self.default(input));
        }
        match self.range(&input.low, &input.high).as_str() {
            ".." => input.rust_type(),
            range => format!("{} in {range}", input.rust_type()),
        }
    }
}
