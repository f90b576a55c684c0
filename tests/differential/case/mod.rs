//! One module, ready to run: its source, the code that calls each entry point, its rows, and the
//! oracle's answers.

mod fields;
mod lent;
mod progressions;
mod text;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::rc::Rc;

use fastrand::Rng;

use crate::data::Tunable;
use crate::evaluate::{Draw, Faces, Frame, Line, Stored};
use crate::generate::pipelines::always;
use crate::input::{Input, Shape, width};
use crate::lines::STRIDE;
use crate::rows::{self, Row};
use crate::tree::{Body, Call, Role, Roller, Rule, Sheet, Statement, read};
use crate::types::{Cell, Type};
use crate::value::Kind;
use crate::{glue, odds, print};

/// What each entry point that answers this question about this rule must give for each row.
#[derive(Default)]
pub struct Expected {
    pub rule: String,
    pub question: String,
    pub ty: Type,
    pub inputs: Vec<Rc<Input>>,
    pub rows: Rc<[Row]>,
    pub cells: Vec<Cell>,
    /// For each row, if the rule takes a roller.
    pub draws: Vec<Vec<Draw>>,
    /// For each row whose explanation is printed, if the rule takes no roller.
    pub lines: Vec<Vec<Line>>,
}

impl Expected {
    pub fn inputs_at(&self, row: usize) -> String {
        let mut values = self.rows[row].iter();
        let inputs = self.inputs.iter().map(|input| {
            let items: Vec<_> = input
                .slots()
                .iter()
                .zip(&mut values)
                .map(|(slot, cell)| slot.ty.show(*cell))
                .collect();
            format!("{} = {}", input.name, items.join(" "))
        });
        inputs.collect::<Vec<_>>().join(", ")
    }
}

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub is_text: bool,
    pub rule_count: usize,
    pub rules: String,
    pub calls: String,
    pub data: String,
    pub files: Vec<(String, String)>,
    pub expected: Vec<Expected>,
    pub constructs: BTreeSet<String>,
}

/// A module depends on the seed and its number alone, and not on the size of the run.
fn generator(seed: u64, number: usize) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!(number as u64)).u64(..))
}

impl Case {
    /// What a case would use, and the length of its source, without the cost of the oracle's answers.
    pub fn constructs(seed: u64, number: usize) -> (BTreeSet<String>, usize) {
        let rng = &mut generator(seed, number);
        let module = crate::generate::module(rng, number, false);
        let printed = print::module(rng, &module);
        (printed.constructs, printed.source.len())
    }

    pub fn new(seed: u64, number: usize) -> Self {
        let rng = &mut generator(seed, number);
        let module = crate::generate::module(rng, number, false);
        let printed = print::module(rng, &module);
        let mut case = Self {
            name: module.name.clone(),
            rule_count: module.rules.len()
                + module.sheets.iter().map(|sheet| sheet.stats.len()).sum::<usize>(),
            rules: printed.source
                + &glue::readers(&module)
                + &lent::library(&module, &printed.constants),
            files: printed.files,
            constructs: printed.constructs,
            ..Self::default()
        };
        module.tunables.iter().for_each(|tunable| case.tunable(tunable));
        for sheet in &module.sheets {
            case.sheet(rng, sheet, &printed.fields_read);
            for stat in sheet.stats.iter().filter(|stat| !stat.is_derived()) {
                case.rule(rng, Some(sheet), stat);
            }
        }
        for rule in &module.rules {
            let sheet = module.sheets.last().filter(|_| rule.takes_sheet);
            match rule.role {
                Role::Set => case.set(rng, sheet, rule),
                Role::Constant => case.constant(rng, rule),
                _ => case.rule(rng, sheet, rule),
            }
            if let Some(text) = printed.loadable.get(&rule.name) {
                case.lent(sheet, rule, text);
            }
        }
        case
    }

    pub fn source(&self) -> String {
        match self.is_text {
            true => self.rules.clone(),
            false => format!(
                "use crate::driver::*;\n{}\npub fn run() {{\n{}}}\n",
                self.rules, self.calls
            ),
        }
    }

    fn write(&mut self, line: impl AsRef<str>) {
        writeln!(self.calls, "    {}", line.as_ref()).unwrap();
    }

    /// Chooses rows for the rules, and has the game read them into a column for each input.
    fn load(&mut self, rng: &mut Rng, sheet: Option<&Sheet>, rules: &[Rc<Rule>]) -> Rc<[Row]> {
        let fields = sheet.map_or(&[][..], |sheet| &sheet.fields);
        let (rows, stored) = (rows::choose(rng, fields, rules), width(fields));
        // A free rule's batch takes each sheet and slice once.
        let shared = match &rules[0] {
            rule if rule.is_derived() => 0,
            rule if rule.params.iter().any(|param| is_reference(param)) => rows[0].len(),
            _ => stored,
        };
        let is_start = |&row: &usize| {
            row == rows::ordinary_start(&rows) || rows[row][..shared] != rows[row - 1][..shared]
        };
        let ends = [0].into_iter().chain((1..rows.len()).filter(is_start)).chain([rows.len()]);
        let ends: Row = ends.map(|end| end as Cell).collect();
        self.send("rows", &ends, &rows);
        for param in &rules[0].params {
            self.column(param, stored);
        }
        if let Some(sheet) = sheet {
            self.write(format!("let hero = rows.column::<{}>(0);", sheet.name));
        }
        let rows = rows.into();
        self.expect(rng, fields, rules, &rows);
        rows
    }

    fn send(&mut self, name: &str, ends: &Row, rows: &[Row]) {
        let spaced = |row: &Row| row.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        let line: Vec<_> = [ends].into_iter().chain(rows).map(spaced).collect();
        writeln!(self.data, "{}", line.join(";")).unwrap();
        self.write(format!("let {name} = Rows::next();"));
    }

    fn column(&mut self, input: &Input, start: usize) {
        self.write(format!(
            "let {} = rows.column::<{}>({});",
            input.name,
            input.rust_type(),
            start + input.at
        ));
    }

    fn expect(
        &mut self,
        rng: &mut Rng,
        fields: &[Rc<Input>],
        rules: &[Rc<Rule>],
        rows: &Rc<[Row]>,
    ) {
        let stored = width(fields);
        let sheets: Vec<_> = rows.iter().map(|row| Stored::new(&row[..stored])).collect();
        for rule in rules {
            let result = |(row, sheet): (&Row, _)| {
                let mut frame = Frame::new(sheet, &row[stored..]);
                frame.faces = Faces::new(rng.u64(..));
                (frame.result(rule), frame.faces.draws)
            };
            let (cells, draws) = rows.iter().zip(&sheets).map(result).unzip();
            let is_explained =
                rule.roller.is_none() && ![Role::Set, Role::Constant].contains(&rule.role);
            let lines = (rows.iter().zip(&sheets).step_by(STRIDE).filter(|_| is_explained))
                .map(|(row, sheet)| Frame::new(sheet, &row[stored..]).lines(rule));
            self.expected.push(Expected {
                lines: lines.collect(),
                rule: rule.name.clone(),
                question: "result".into(),
                ty: rule.result,
                inputs: [fields, &rule.params].concat(),
                rows: rows.clone(),
                cells,
                draws: if rule.roller.is_some() { draws } else { Vec::new() },
            });
        }
    }

    fn constant(&mut self, rng: &mut Rng, rule: &Rc<Rule>) {
        self.expect(rng, &[], std::slice::from_ref(rule), &[Row::new()].into());
        self.write(format!("println!(\"{0} result constant {{}}\", {0}.cell());", rule.name));
    }

    fn tunable(&mut self, Tunable { name, declared, value, .. }: &Tunable) {
        self.expected.push(Expected {
            rule: name.clone(),
            question: "result".into(),
            ty: declared.ty,
            rows: [Row::new()].into(),
            cells: vec![declared.ty.cell(value.literal().unwrap(), None)],
            ..Expected::default()
        });
        self.write(format!("println!(\"{name} result tunable.get {{}}\", {name}.get().cell());"));
    }

    fn rule(&mut self, rng: &mut Rng, sheet: Option<&Sheet>, rule: &Rc<Rule>) {
        let rows = self.load(rng, sheet, std::slice::from_ref(rule));
        let (name, ty, arguments) = (&rule.name, result(rule), arguments(rule));
        let (call, explain) = match rule.role {
            Role::Stat => (format!("hero[row].{name}"), format!("hero[row].explaining().{name}")),
            _ if rule.is_on_enum() => {
                (format!("this[row].{name}"), format!("this[row].explaining().{name}"))
            }
            _ => (name.clone(), format!("{name}::explain")),
        };
        if rule.roller.is_some() {
            return self.rolling(rule, &call, &explain);
        }
        self.write(format!(
            "rows.each(\"{name} result call\", &|row| {call}({arguments}).cell());"
        ));
        self.write(format!(
            "rows.values::<{ty}>(\"{name} result explain\", &|row| lines(\"{name}\", row, &{explain}({arguments})));"
        ));
        if let Some(columns) = batch_arguments(rule) {
            self.write(format!("rows.batch(\"{name} result batch\", &|from, to, out| {name}::batch({columns}, out));"));
        }
        if rule.role == Role::Progression {
            self.progression(rng, rule, &rows);
        }
    }

    /// The entry points of the latest rule, which takes a roller.
    fn rolling(&mut self, rule: &Rule, call: &str, explain: &str) {
        let (name, ty, arguments) = (&rule.name, result(rule), arguments(rule));
        let expected = self.expected.last().unwrap();
        let answers = |draws: &Vec<Draw>| draws.iter().map(|draw| draw.answer.into()).collect();
        let faces: Vec<Row> = expected.draws.iter().map(answers).collect();
        let enumerated = odds::rows_to_enumerate(expected);
        // The batch of a rule that has no roll takes a slice of rollers.
        let has_batch = faces.iter().any(|row| !row.is_empty());
        self.send("faces", &Row::new(), &faces);
        self.write(format!(
            "let call = &|row: usize, rng: &mut Hand| {call}(rng, {arguments}).cell();"
        ));
        self.write(format!("rows.rolling(faces, \"{name}\", \"rolling-call\", call);"));
        self.write(format!("rows.rolling(faces, \"{name}\", \"rolling-explain\", &|row, rng| cell_as::<{ty}>(opened(&{explain}(rng, {arguments}))));"));
        let mut odds = format!("Odds::of(|rng| {call}(rng, {arguments}))");
        if let Some(columns) = batch_arguments(rule) {
            if has_batch {
                self.write(format!("rows.rolling_batch(faces, \"{name}\", &|from, to, rng, out| {name}::batch(rng, {columns}, out));"));
            }
            odds = format!("{name}::odds({arguments})");
        }
        if rule.roller == Some(Roller::Small) {
            self.write(format!("compare_odds(\"{name}\", &{enumerated:?}, call, &|row| {odds}.unwrap().iter().map(|(result, chance)| (result.cell(), chance)).collect());"));
        }
    }

    /// A set's value must give what a pipeline that applies it does.
    fn set(&mut self, rng: &mut Rng, sheet: Option<&Sheet>, set: &Rc<Rule>) {
        let applied = applying(rng, set, set.name.clone());
        self.load(rng, sheet, &[applied]);
        let (name, arguments) = (&set.name, arguments(set));
        self.write(format!("rows.each(\"{name} result set.apply\", &|row| {name}({arguments}).apply(amount[row]).cell());"));
    }

    fn sheet(&mut self, rng: &mut Rng, sheet: &Sheet, fields_read: &BTreeSet<&str>) {
        let stats: Vec<_> = sheet.stats.iter().filter(|rule| rule.is_derived()).cloned().collect();
        let (hero, mut columns) = (sheet.name, sheet.fields.clone());
        columns.retain(|field| {
            fields_read.contains(field.name)
                || field.ty == Type::Store
                || field.is_plain() && field.ty.kind() <= Kind::Bool
        });
        self.write("{");
        let rows = self.load(rng, Some(sheet), &stats);
        columns.iter().for_each(|field| self.column(field, 0));
        for stat in &stats {
            let (name, ty) = (&stat.name, result(stat));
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
            self.write(format!("rows.values::<{ty}>(\"{name} result explain\", &|row| lines(\"{name}\", row, &hero[row].explain({id})));"));
        }
        self.write(format!(
            "#[inline(never)] fn derived(hero: &{hero}) -> {hero}Derived {{ hero.derived() }}"
        ));
        self.write(format!("#[inline(never)] fn derive_columns(from: {hero}Columns, to: {hero}DerivedColumns) -> Result<(), statblock::BatchError> {{ {hero}::derive_columns(from, to) }}"));
        self.write("rows.on_each_path(&|path| {");
        self.write(format!("let out = rows.filled({hero}Derived::default());"));
        self.write(format!("rows.each_run(&mut |from, to| {hero}::derive_batch(&hero[from..to], &mut out[from..to]));"));
        for Rule { name, .. } in stats.iter().map(Rc::as_ref) {
            self.write(format!(
                "rows.report(\"{name} result derive_batch\", path, &|row| out[row].{name}.cell());"
            ));
        }
        let columns = listed(&columns, |field| format!("{0}: &{0}[from..to]", field.name));
        let some: Vec<_> = stats.iter().rev().step_by(3).cloned().collect();
        for (entry, wanted) in [("derive_columns", &stats), ("some_columns", &some)] {
            for stat in wanted {
                self.write(format!("let out_{} = rows.blank::<{}>();", stat.name, result(stat)));
            }
            let outputs = listed(wanted, |stat| format!("{0}: &mut out_{0}[from..to]", stat.name));
            self.write(format!("rows.each_run(&mut |from, to| derive_columns({hero}Columns {{ {columns}, ..Default::default() }}, {hero}DerivedColumns {{ {outputs}, ..Default::default() }}));"));
            for Rule { name, .. } in wanted.iter().map(Rc::as_ref) {
                self.write(format!(
                    "rows.report_column(\"{name} result {entry}\", path, out_{name});"
                ));
            }
        }
        self.write("});");
        self.fields(sheet, &rows, fields_read);
        self.write("}");
    }
}

/// The rule `{ base amount; apply set(…); }`.
fn applying(rng: &mut Rng, set: &Rc<Rule>, name: String) -> Rc<Rule> {
    let ty = rng
        .choice([Type::Signed(32), Type::Signed(64), Type::Decimal, Type::F32, Type::F64])
        .unwrap();
    let amount = Rc::new(Input { name: "amount", ty, at: width(&set.params), ..Input::default() });
    let passed = Call { rule: set.clone(), arguments: set.params.iter().map(read).collect() };
    Rc::new(Rule {
        name,
        params: [&set.params[..], std::slice::from_ref(&amount)].concat(),
        result: ty,
        body: Body::Pipeline(vec![always("base", read(&amount)), Statement::Apply(passed)]),
        ..**set
    })
}

fn listed<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(", ")
}

fn is_reference(param: &Input) -> bool {
    param.shape == Shape::Slice || param.is_borrowed_sheet()
}

fn result(rule: &Rule) -> String {
    rule.result.spelled(rule.is_optional)
}

/// Only a free rule has a batch.
fn batch_arguments(rule: &Rule) -> Option<String> {
    let sheet = if rule.takes_sheet { "&hero[from], " } else { "" };
    let columns = listed(&rule.params, |param| {
        if is_reference(param) {
            format!("{}[from]", param.name)
        } else {
            format!("&{}[from..to]", param.name)
        }
    });
    (rule.role != Role::Stat && !rule.is_on_enum()).then(|| format!("{sheet}{columns}"))
}

fn arguments(rule: &Rule) -> String {
    let sheet = if rule.takes_sheet && rule.role != Role::Stat { "&hero[row], " } else { "" };
    format!(
        "{sheet}{}",
        listed(&rule.params[rule.is_on_enum().into()..], |param| format!("{}[row]", param.name))
    )
}
