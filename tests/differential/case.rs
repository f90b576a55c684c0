//! One module, ready to run: its source, the code that calls each entry point, its rows, and the
//! oracle's answers.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use fastrand::Rng;

use crate::evaluate::{Frame, Stored};
use crate::generate::pipelines::always;
use crate::print::{self, rust_type};
use crate::rows::{self, Row};
use crate::tree::{Body, Call, Input, Module, Role, Rule, Statement, read, width};
use crate::types::{Cell, Type};

/// How a game prints `None`.
pub const NOTHING: Cell = Cell::MIN;

/// What each entry point that answers this question about this rule must give for each row.
pub struct Expected {
    pub rule: String,
    pub question: String,
    pub ty: Type,
    pub inputs: Vec<Rc<Input>>,
    pub rows: Rc<[Row]>,
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub rule_count: usize,
    pub rules: String,
    pub calls: String,
    pub data: String,
    pub expected: Vec<Expected>,
    pub constructs: BTreeSet<String>,
}

impl Case {
    /// It depends on the seed and the number alone, and not on the size of the run.
    pub fn new(seed: u64, number: usize) -> Self {
        let rng = &mut Rng::with_seed(
            Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!(number as u64)).u64(..),
        );
        let module = crate::generate::module(rng, number);
        let printed = print::module(rng, &module);
        let mut case = Self {
            name: module.name.clone(),
            rule_count: module.rules.len(),
            rules: printed.source,
            constructs: printed.constructs,
            ..Self::default()
        };
        if module.sheet.is_some() {
            case.sheet(rng, &module, &printed.fields_read);
        }
        for rule in module.rules.iter().filter(|rule| !rule.is_derived()) {
            let fields = if rule.takes_sheet { module.fields() } else { &[] };
            if rule.role == Role::Set {
                case.set(rng, fields, rule)
            } else {
                case.rule(rng, fields, rule)
            }
        }
        case
    }

    pub fn source(&self) -> String {
        format!("use crate::driver::*;\n{}\npub fn run() {{\n{}}}\n", self.rules, self.calls)
    }

    fn write(&mut self, line: impl AsRef<str>) {
        writeln!(self.calls, "    {}", line.as_ref()).unwrap();
    }

    /// Chooses rows for the rules, and has the game read them into a column for each input.
    fn load(&mut self, rng: &mut Rng, fields: &[Rc<Input>], rules: &[Rc<Rule>]) -> Rc<[Row]> {
        let (rows, stored) = (rows::choose(rng, fields, rules), width(fields));
        // A free rule's batch takes one sheet.
        let shared = if rules[0].is_derived() { 0 } else { stored };
        let is_start = |&row: &usize| {
            row == rows::ordinary_start(&rows) || rows[row][..shared] != rows[row - 1][..shared]
        };
        let ends = [0].into_iter().chain((1..rows.len()).filter(is_start)).chain([rows.len()]);
        let ends: Row = ends.map(|end| end as Cell).collect();
        let spaced = |row: &Row| row.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        let line: Vec<_> = [&ends].into_iter().chain(&rows).map(spaced).collect();
        writeln!(self.data, "{}", line.join(";")).unwrap();

        self.write("let rows = Rows::next();");
        for input in fields.iter().chain(&rules[0].params) {
            let at = input.at + if input.is_field { 0 } else { stored };
            self.write(format!("let {} = rows.column::<{}>({at});", input.name, rust_type(input)));
        }
        if !fields.is_empty() {
            let values = listed(fields, |field| format!("{0}: {0}[row]", field.name));
            let count = rows.len();
            self.write(format!("let hero = &*(0..{count}).map(|row| Hero {{ {values} }}).collect::<Vec<_>>().leak();"));
        }
        rows.into()
    }

    fn expect(
        &mut self,
        question: &str,
        fields: &[Rc<Input>],
        rules: &[Rc<Rule>],
        rows: &Rc<[Row]>,
    ) {
        let stored = width(fields);
        let sheets: Vec<_> = rows.iter().map(|row| Stored::new(&row[..stored])).collect();
        for rule in rules {
            let result = |(row, sheet): (&Row, _)| Frame::new(sheet, &row[stored..]).result(rule);
            self.expected.push(Expected {
                rule: rule.name.clone(),
                question: question.into(),
                ty: rule.result,
                inputs: [fields, &rule.params].concat(),
                rows: rows.clone(),
                cells: rows.iter().zip(&sheets).map(result).collect(),
            });
        }
    }

    fn rule(&mut self, rng: &mut Rng, fields: &[Rc<Input>], rule: &Rc<Rule>) {
        let rules = std::slice::from_ref(rule);
        let rows = self.load(rng, fields, rules);
        self.expect("result", fields, rules, &rows);
        let (name, ty, arguments) = (&rule.name, rule.result, arguments(rule));
        let (call, explain) = match rule.role {
            Role::Stat => (format!("hero[row].{name}"), format!("hero[row].explaining().{name}")),
            _ => (name.clone(), format!("{name}::explain")),
        };
        self.write(format!(
            "rows.each(\"{name} result call\", &|row| {call}({arguments}).cell());"
        ));
        self.write(format!(
            "rows.values::<{ty}>(\"{name} result explain\", &|row| {explain}({arguments}).value());"
        ));
        if rule.role != Role::Stat {
            let sheet = if rule.takes_sheet { "&hero[from], " } else { "" };
            let columns = listed(&rule.params, |param| format!("&{}[from..to]", param.name));
            self.write(format!("rows.batch(\"{name} result batch\", &|from, to, out| {name}::batch({sheet}{columns}, out));"));
        }
        if rule.role == Role::Progression && rule.params.len() == 1 && ty.kind().is_exact() {
            self.queries(rule, &rows);
        }
    }

    /// Asks a progression about the result of each row, and searches its domain for the answers.
    fn queries(&mut self, rule: &Rule, rows: &Rc<[Row]>) {
        let (name, input) = (&rule.name, &rule.params[0]);
        let [Some(low), Some(high)] = input.literal_bounds().map(|end| Some(end?.to_i128())) else {
            return;
        };
        if high - low > 300 {
            return;
        }
        let table: Vec<_> =
            (low..=high).map(|x| (x, Frame::new(&Stored::new(&[]), &[x]).result(rule))).collect();
        for query in ["first_reaching", "last_within", "next_change"] {
            let answer = |row: &Row| {
                let (result, mut table) =
                    (table[(row[0].clamp(low, high) - low) as usize].1, table.iter());
                let found = match query {
                    "first_reaching" => table.find(|entry| entry.1 >= result),
                    "last_within" => table.rfind(|entry| entry.1 <= result),
                    _ => table.find(|entry| entry.0 > row[0] && entry.1 != result),
                };
                found.map_or(NOTHING, |entry| entry.0)
            };
            let x = format!("{}[row]", input.name);
            let argument = if query == "next_change" { x } else { format!("{name}({x})") };
            self.write(format!("rows.each(\"{name} {query} {query}\", &|row| optional({name}::{query}({argument})));"));
            self.expected.push(Expected {
                rule: name.clone(),
                question: query.into(),
                ty: input.ty,
                inputs: rule.params.clone(),
                rows: rows.clone(),
                cells: rows.iter().map(answer).collect(),
            });
        }
    }

    /// A set's value must give what `{ base amount; apply set(…); }` does.
    fn set(&mut self, rng: &mut Rng, fields: &[Rc<Input>], set: &Rc<Rule>) {
        let ty = rng
            .choice([Type::Signed(32), Type::Signed(64), Type::Decimal, Type::F32, Type::F64])
            .unwrap();
        let plain = |name, ty, length, at| {
            Rc::new(Input { name, ty, length, low: None, high: None, is_field: false, at })
        };
        let amount = plain("amount", ty, None, width(&set.params));
        let passed = Call { rule: set.clone(), arguments: set.params.iter().map(read).collect() };
        let applied = [Rc::new(Rule {
            name: set.name.clone(),
            params: [&set.params[..], std::slice::from_ref(&amount)].concat(),
            result: ty,
            body: Body::Pipeline(vec![always("base", read(&amount)), Statement::Apply(passed)]),
            ..**set
        })];
        let rows = self.load(rng, fields, &applied);
        self.expect("result", fields, &applied, &rows);
        let (name, arguments) = (&set.name, arguments(set));
        self.write(format!("rows.each(\"{name} result set.apply\", &|row| {name}({arguments}).apply(amount[row]).cell());"));
    }

    fn sheet(&mut self, rng: &mut Rng, module: &Module, fields_read: &BTreeSet<&str>) {
        let fields = module.fields();
        let stats: Vec<_> = module.rules.iter().filter(|rule| rule.is_derived()).cloned().collect();
        let rows = self.load(rng, fields, &stats);
        self.expect("result", fields, &stats, &rows);
        for stat in &stats {
            let (name, ty) = (&stat.name, stat.result);
            let id = format!("\"{name}\".parse().unwrap()");
            self.write(format!(
                "rows.each(\"{name} result call\", &|row| hero[row].{name}().cell());"
            ));
            self.write(format!(
                "rows.each(\"{name} result derived\", &|row| derived(&hero[row]).{name}.cell());"
            ));
            self.write(format!(
                "rows.values::<{ty}>(\"{name} result get\", &|row| hero[row].get({id}));"
            ));
            self.write(format!("rows.values::<{ty}>(\"{name} result explain\", &|row| hero[row].explain({id}).value());"));
        }
        self.write("#[inline(never)] fn derived(hero: &Hero) -> HeroDerived { hero.derived() }");
        self.write("#[inline(never)] fn derive_columns(from: HeroColumns, to: HeroDerivedColumns) -> Result<(), statblock::BatchError> { Hero::derive_columns(from, to) }");
        self.write("rows.on_each_path(&|path| {");
        self.write("let out = rows.blank::<HeroDerived>();");
        self.write("rows.each_run(&mut |from, to| Hero::derive_batch(&hero[from..to], &mut out[from..to]));");
        for Rule { name, .. } in stats.iter().map(Rc::as_ref) {
            self.write(format!(
                "rows.report(\"{name} result derive_batch\", path, &|row| out[row].{name}.cell());"
            ));
        }
        let mut columns = fields.to_vec();
        columns.retain(|field| field.ty != Type::Class || fields_read.contains(field.name));
        let columns = listed(&columns, |field| format!("{0}: &{0}[from..to]", field.name));
        let some: Vec<_> = stats.iter().rev().step_by(3).cloned().collect();
        for (entry, wanted) in [("derive_columns", &stats), ("some_columns", &some)] {
            for stat in wanted {
                self.write(format!("let out_{} = rows.blank::<{}>();", stat.name, stat.result));
            }
            let outputs = listed(wanted, |stat| format!("{0}: &mut out_{0}[from..to]", stat.name));
            self.write(format!("rows.each_run(&mut |from, to| derive_columns(HeroColumns {{ {columns} }}, HeroDerivedColumns {{ {outputs}, ..Default::default() }}));"));
            for Rule { name, .. } in wanted.iter().map(Rc::as_ref) {
                self.write(format!(
                    "rows.report_column(\"{name} result {entry}\", path, out_{name});"
                ));
            }
        }
        self.write("});");
    }
}

fn listed<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(", ")
}

fn arguments(rule: &Rule) -> String {
    let sheet = if rule.takes_sheet && rule.role != Role::Stat { "&hero[row], " } else { "" };
    format!("{sheet}{}", listed(&rule.params, |param| format!("{}[row]", param.name)))
}
