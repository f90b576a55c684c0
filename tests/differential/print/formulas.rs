//! Writes formulas with only the parentheses that they need, so that precedence is tested too.

use super::Printer;
use crate::input::Shape;
use crate::tree::{Call, Formula, Node, Pattern, Role, THIS, Table};
use crate::value::Kind;

pub const BRANCH: u8 = 0;
const WORD_NOT: u8 = 3;
const COMPARISON: u8 = 4;
const UNARY: u8 = 8;
pub const ATOM: u8 = 10;

/// How tightly it binds, and its spellings in a string.
fn operator(symbol: &str) -> (u8, &'static [&'static str]) {
    match symbol {
        "||" => (1, &["OR", "or"]),
        "&&" => (2, &["AND", "And"]),
        "==" => (COMPARISON, &["="]),
        "!=" => (COMPARISON, &["≠", "<>"]),
        "<=" => (COMPARISON, &["≤"]),
        ">=" => (COMPARISON, &["≥"]),
        "<" | ">" => (COMPARISON, &[]),
        "+" => (5, &[]),
        "-" => (5, &["−"]),
        "*" => (6, &["×", "·"]),
        "/" => (6, &["÷"]),
        "%" => (6, &[]),
        "of" => (7, &[]),
        _ => (9, &["**"]),
    }
}

impl Printer<'_> {
    pub(super) fn bare_or_string(&mut self, formula: &Formula) -> String {
        if self.rng.u8(..4) == 0 {
            return format!("{:?}", self.string(formula));
        }
        self.note("bare");
        self.operand(formula, BRANCH)
    }

    pub(super) fn string(&mut self, formula: &Formula) -> String {
        self.note("string");
        self.is_in_string = true;
        let text = self.operand(formula, BRANCH);
        self.is_in_string = false;
        text
    }

    pub(super) fn operand(&mut self, formula: &Formula, tightness: u8) -> String {
        let (text, own) = self.formula(formula);
        if own < tightness { format!("({text})") } else { text }
    }

    pub(super) fn is_loose(&mut self) -> bool {
        self.is_in_string && self.rng.bool()
    }

    pub(super) fn name(&mut self, name: &str) -> String {
        if self.is_loose() { name.replace('_', "").to_uppercase() } else { name.into() }
    }

    fn own_sheet(&self) -> String {
        if self.is_in_sheet { "self" } else { "hero" }.into()
    }

    pub(super) fn member(&mut self, name: &str) -> String {
        match self.is_in_sheet {
            true if self.rng.u8(..8) > 0 => self.name(name),
            true => format!("self.{name}"),
            false => format!("hero.{name}"),
        }
    }

    fn formula(&mut self, formula: &Formula) -> (String, u8) {
        self.import_kind(formula.kind);
        self.note_control(formula);
        if let Shape::Per(keys) = formula.form().0 {
            self.import_kind(Kind::Enum(keys));
        }
        let atom = match &formula.node {
            Node::Literal(text, value) => {
                let text = if let Kind::Enum(keys) = formula.kind {
                    format!("{}::{text}", keys.name)
                } else {
                    text.clone()
                };
                let text = self.constant(&text, value, formula.kind, self.place).unwrap_or(text);
                let tightness = if text.starts_with('-') { UNARY } else { ATOM };
                return (text, tightness);
            }
            Node::Let(name, value) => {
                if matches!(value.node, Node::Stage(_)) {
                    self.note("stage-read");
                }
                name.clone()
            }
            Node::Read(input) if input.name == THIS => "self".into(),
            Node::Read(input) if input.is_field => {
                self.note_read(input);
                self.member(input.name)
            }
            Node::Read(input) => self.name(input.name),
            Node::Index(list, index) => self.index(list, index),
            Node::Counter(depth) | Node::Item(depth, _) => counter(*depth),
            Node::Block(..) => format!("{{ {} }}", self.inside_braces(formula)),
            Node::Stage(_) => unreachable!("a formula reads a stage by its name"),
            Node::Member(sheet, member) => self.stored_member(sheet, member),
            Node::Column(row, column) => self.column(row, column),
            Node::Total(total) => self.total(total),
            Node::Own => {
                self.note("own-as-rival");
                self.own_sheet()
            }
            Node::Variants(keys) => keys.name.into(),
            Node::Fold(fold) => self.fold(fold),
            Node::Optional(held) => {
                self.note(if held.is_some() { "Some" } else { "None" });
                held.as_ref()
                    .map_or("None".into(), |held| format!("Some({})", self.operand(held, BRANCH)))
            }
            Node::Unwrap(unwrap) => return (self.unwrap(unwrap), BRANCH),
            Node::Method(subject, name, given) => self.method(subject, name, given),
            Node::Stepped(name, x, step) => {
                self.note("to:");
                let arguments =
                    vec![self.operand(x, BRANCH), format!("to: {}", self.operand(step, BRANCH))];
                self.function(name, arguments)
            }
            Node::Unary("!", inner) if self.is_loose() => {
                // Before a minus sign, the word is a name.
                let inner = self.operand(inner, COMPARISON);
                let inner = if inner.starts_with('-') { format!("({inner})") } else { inner };
                return (format!("NOT {inner}"), WORD_NOT);
            }
            Node::Unary(symbol, inner) => {
                self.note(format!("unary{symbol}"));
                return (format!("{symbol}{}", self.operand(inner, ATOM)), UNARY);
            }
            Node::Binary(symbol, left, right) => return self.binary(left, symbol, right),
            Node::Share(_, share) => {
                self.note("share");
                self.operand(share, ATOM)
            }
            Node::If(condition, then, otherwise) => {
                self.note("if");
                let is_chain =
                    matches!(otherwise.node, Node::If(..)) && otherwise.kind == formula.kind;
                let (condition, then) = (self.operand(condition, 1), self.inside_braces(then));
                let otherwise = self.inside_braces(otherwise);
                let otherwise = if is_chain { otherwise } else { format!("{{ {otherwise} }}") };
                return (format!("if {condition} {{ {then} }} else {otherwise}"), BRANCH);
            }
            Node::Match(subject, arms) => return (self.matching(subject, arms), BRANCH),
            Node::Function(name, arguments) => {
                if *name == "twist" {
                    self.needs_rustc = true;
                    self.imports
                        .insert(" extern const fn twist(i32) -> i32 in -1000..=1000;".into());
                }
                let arguments = arguments.iter().map(|part| self.operand(part, BRANCH)).collect();
                self.function(name, arguments)
            }
            Node::Curve(name, arguments) => {
                // Only the leading ones are sure to be in their places.
                let placed = ["x", "a", "b", "bonus", "divisor", "multiplier"];
                let placed = arguments.iter().take_while(|(key, _)| placed.contains(key)).count();
                let arguments =
                    self.arguments(arguments.iter().map(|(key, part)| (*key, part)), placed);
                self.function(name, arguments)
            }
            Node::Table(table) => self.table(table),
            Node::Series(series) => {
                let [from, to, term] =
                    [&series.from, &series.to, &series.term].map(|part| self.operand(part, 1));
                let dots = if series.is_inclusive { "..=" } else { ".." };
                let range = format!("{} in {from}{dots}{to}", counter(series.depth));
                self.function(series.function, vec![range, term])
            }
            Node::Call(call) => {
                let how = match call.rule.role {
                    Role::Stat => "stat",
                    Role::Constant => "const-formula",
                    Role::Method => "method",
                    Role::Column => "cell",
                    _ => "call",
                };
                self.call(call, how)
            }
            Node::Asked(call, question, label) => {
                self.note(question);
                format!("{}.{question}(\"{label}\")", self.call(call, "ask"))
            }
            Node::Tunable(tunable) => self.tunable_read(tunable),
            Node::Roll(roll) => self.roll(roll),
            Node::Average(dice) => self.of_dice("average", dice),
            Node::ExternConst => {
                self.needs_rustc = true;
                self.note("CAP");
                self.imports.insert(" extern const CAP: i32 in 1..=100;".into());
                "CAP".into()
            }
        };
        (atom, ATOM)
    }

    fn binary(&mut self, left: &Formula, symbol: &'static str, right: &Formula) -> (String, u8) {
        self.note(symbol);
        let (own, spellings) = operator(symbol);
        let (left_needs, right_needs) = match symbol {
            "^" => (ATOM, UNARY),
            _ if own == COMPARISON => (own + 1, own + 1),
            _ => (own, own + 1),
        };
        match left.kind {
            _ if left.form().1 => self.note("Option-equality"),
            Kind::Enum(_) if symbol.starts_with(['<', '>']) => self.note("enum-order"),
            _ if symbol == "^"
                && right.kind == Kind::Fraction
                && matches!(left.node, Node::Binary("^", ..)) =>
            {
                self.note("whole-root")
            }
            _ => {}
        }
        let mut left = self.operand(left, left_needs);
        if symbol == "%" && left.ends_with(|last: char| last.is_ascii_digit()) {
            left = format!("({left})");
        }
        let spelling = self.rng.choice(spellings).filter(|_| self.is_loose()).unwrap_or(&symbol);
        (format!("{left} {spelling} {}", self.expected(right, right_needs)), own)
    }

    /// As in Rust, an operator cannot follow the block that starts an arm.
    pub(super) fn arm(&mut self, value: &Formula) -> String {
        let (text, tightness) = self.formula(value);
        let needs_brackets = tightness < 1 || text.starts_with('{') && tightness < ATOM;
        if needs_brackets { format!("({text})") } else { text }
    }

    fn matching(&mut self, subject: &Formula, arms: &[(Vec<Pattern>, Formula)]) -> String {
        self.note(if subject.kind == Kind::Whole { "match" } else { "match-enum" });
        let mut arm = |(patterns, result): &(Vec<Pattern>, Formula)| {
            let mut end = |end: Option<i128>, dots| {
                end.map(|end| format!("{dots}{}", self.pattern_value(subject.kind, end)))
                    .unwrap_or_default()
            };
            let pattern = |&[low, high]: &Pattern| {
                if low == high {
                    end(low, "")
                } else {
                    format!("{}..{}", end(low, ""), end(high, "="))
                }
            };
            let patterns =
                patterns.iter().map(pattern).reduce(|all, next| format!("{all} | {next}"));
            format!("{} => {}", patterns.unwrap_or("_".into()), self.arm(result))
        };
        let arms: Vec<_> = arms.iter().map(&mut arm).collect();
        format!("match {} {{ {} }}", self.operand(subject, 1), arms.join(", "))
    }

    fn table(&mut self, table: &Table) -> String {
        let row = |(key, value): &(Formula, Formula)| match table.curve {
            "lookup" => self.operand(value, 1),
            _ => format!("{} => {}", self.known(key, "key"), self.operand(value, 1)),
        };
        let rows: Vec<_> = table.rows.iter().map(row).collect();
        let mut arguments = vec![self.operand(&table.x, BRANCH), format!("[{}]", rows.join(", "))];
        arguments.extend(
            table.below.iter().map(|below| format!("below: {}", self.operand(below, BRANCH))),
        );
        self.function(table.curve, arguments)
    }

    pub(super) fn function(&mut self, name: &str, arguments: Vec<String>) -> String {
        self.note(name);
        format!("{}({})", self.name(name), arguments.join(", "))
    }

    /// Some by position, at most `placed`, and the rest by name in any order.
    fn arguments<'f>(
        &mut self,
        given: impl Iterator<Item = (&'f str, &'f Formula)>,
        placed: usize,
    ) -> Vec<String> {
        let placed = if self.rng.bool() { placed } else { self.rng.usize(..=placed) };
        let mut given = Vec::from_iter(given);
        self.rng.shuffle(&mut given[placed..]);
        let argument = |(index, (key, formula)): (usize, (&str, &Formula))| {
            // What a method is called on keeps the first place.
            formula.place.set(index + 1);
            let text = self.expected(formula, BRANCH);
            if index < placed { text } else { format!("{key}: {text}") }
        };
        given.into_iter().enumerate().map(argument).collect()
    }

    /// The arguments after the first `skipped`.
    pub(super) fn call_arguments(
        &mut self,
        Call { rule, arguments }: &Call,
        skipped: usize,
    ) -> Vec<String> {
        for param in &rule.params {
            self.import_kind(param.ty.kind());
            match param.shape {
                Shape::One if param.ty.kind() == Kind::Item => self.note("sheet-argument"),
                Shape::One => {}
                _ => self.note("list-argument"),
            }
        }
        let given = rule.params.iter().map(|param| param.name).zip(arguments).skip(skipped);
        let mut arguments = self.arguments(given, rule.params.len() - skipped);
        if rule.takes_sheet && rule.role != Role::Stat {
            arguments.insert(0, self.own_sheet());
        }
        if rule.roller.is_some() {
            self.import(
                "",
                rule.block,
                if rule.role == Role::Stat { "rolling-stat" } else { "rolling-call" },
            );
            arguments.insert(0, "rng".into());
        }
        arguments
    }

    pub(super) fn call(&mut self, call: &Call, how: &str) -> String {
        let rule = &call.rule;
        // A member comes with its sheet or its enum.
        let is_member = rule.role == Role::Stat || rule.is_on_enum();
        self.import(if is_member { "" } else { &rule.name }, rule.block, how);
        let arguments = self.call_arguments(call, rule.is_on_enum().into());
        let name = match rule.role {
            Role::Stat => self.member(&rule.name),
            Role::Constant => return self.name(&rule.name),
            _ if is_member => format!("{}.{}", self.operand(&call.arguments[0], ATOM), rule.name),
            _ => rule.name.clone(),
        };
        if rule.is_derived() { name } else { format!("{name}({})", arguments.join(", ")) }
    }
}

pub fn counter(depth: usize) -> String {
    char::from(b"nmkjihgfdcbzyxwv"[depth]).into()
}
