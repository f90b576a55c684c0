//! Writes formulas with only the parentheses that they need, so that precedence is tested too.

use super::Printer;
use crate::tree::{Call, Formula, Node, Pattern, Role, Table};
use crate::types::VARIANTS;
use crate::value::Kind;

const BRANCH: u8 = 0;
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
        self.is_in_string = self.rng.u8(..4) == 0;
        self.note(if self.is_in_string { "string" } else { "bare" });
        let text = self.operand(formula, BRANCH);
        if std::mem::take(&mut self.is_in_string) { format!("{text:?}") } else { text }
    }

    pub(super) fn operand(&mut self, formula: &Formula, tightness: u8) -> String {
        let (text, own) = self.formula(formula);
        if own < tightness { format!("({text})") } else { text }
    }

    fn is_loose(&mut self) -> bool {
        self.is_in_string && self.rng.bool()
    }

    fn name(&mut self, name: &str) -> String {
        if self.is_loose() { name.replace('_', "").to_uppercase() } else { name.into() }
    }

    fn member(&mut self, name: &str) -> String {
        match self.is_in_sheet {
            true if self.rng.u8(..8) > 0 => self.name(name),
            true => format!("self.{name}"),
            false => format!("hero.{name}"),
        }
    }

    fn formula(&mut self, formula: &Formula) -> (String, u8) {
        let atom = match &formula.node {
            Node::Literal(text, _) if formula.kind == Kind::Class => self.variant(text),
            Node::Literal(text, _) if text.starts_with('-') => return (text.clone(), UNARY),
            Node::Literal(text, _) | Node::Let(text, _) => text.clone(),
            Node::Read(input, index) => {
                if input.is_field && self.is_sheet_block() {
                    self.printed.fields_read.insert(input.name);
                }
                let name =
                    if input.is_field { self.member(input.name) } else { self.name(input.name) };
                let Some(index) = index else { return (name, ATOM) };
                self.note("array");
                format!("{name}[{}]", self.operand(index, BRANCH))
            }
            Node::Counter(depth) => counter(*depth),
            Node::Unary("!", inner) if self.is_loose() => {
                return (format!("NOT {}", self.operand(inner, COMPARISON)), WORD_NOT);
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
                let (condition, then) = (self.operand(condition, 1), self.operand(then, BRANCH));
                let otherwise = self.operand(otherwise, BRANCH);
                let otherwise = if is_chain { otherwise } else { format!("{{ {otherwise} }}") };
                return (format!("if {condition} {{ {then} }} else {otherwise}"), BRANCH);
            }
            Node::Match(subject, arms) => return (self.matching(subject, arms), BRANCH),
            Node::Function(name, arguments) => {
                if *name == "twist" {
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
                self.call(call, if call.rule.role == Role::Stat { "stat" } else { "call" })
            }
            Node::Asked(call, question, label) => {
                self.note(question);
                format!("{}.{question}(\"{label}\")", self.call(call, "ask"))
            }
            Node::ExternConst => {
                self.note("CAP");
                self.imports.insert(" extern const CAP: i32 in 1..=100;".into());
                "CAP".into()
            }
        };
        (atom, ATOM)
    }

    fn variant(&mut self, name: &str) -> String {
        match self.rng.u8(..3) {
            0 => format!("Class::{name}"),
            1 if self.is_loose() => format!("“{name}”"),
            1 => format!("\"{name}\""),
            _ => name.into(),
        }
    }

    fn binary(&mut self, left: &Formula, symbol: &'static str, right: &Formula) -> (String, u8) {
        self.note(symbol);
        let (own, spellings) = operator(symbol);
        let (left_needs, right_needs) = match symbol {
            "^" => (ATOM, UNARY),
            _ if own == COMPARISON => (own + 1, own + 1),
            _ => (own, own + 1),
        };
        let mut left = self.operand(left, left_needs);
        if symbol == "%" && left.ends_with(|last: char| last.is_ascii_digit()) {
            left = format!("({left})");
        }
        let spelling = self.rng.choice(spellings).filter(|_| self.is_loose()).unwrap_or(&symbol);
        (format!("{left} {spelling} {}", self.operand(right, right_needs)), own)
    }

    fn matching(&mut self, subject: &Formula, arms: &[(Vec<Pattern>, Formula)]) -> String {
        let is_class = subject.kind == Kind::Class;
        self.note(if is_class { "match-enum" } else { "match" });
        let pattern = |pattern: &Pattern| match *pattern {
            [Some(index), _] if is_class => VARIANTS[index as usize].into(),
            [Some(low), Some(high)] if low == high => low.to_string(),
            [Some(low), Some(high)] => format!("{low}..={high}"),
            [Some(low), None] => format!("{low}.."),
            [None, high] => format!("..={}", high.unwrap()),
        };
        let mut arm = |(patterns, result): &(Vec<Pattern>, Formula)| {
            let patterns =
                patterns.iter().map(pattern).reduce(|all, next| format!("{all} | {next}"));
            format!("{} => {}", patterns.unwrap_or("_".into()), self.operand(result, 1))
        };
        let arms: Vec<_> = arms.iter().map(&mut arm).collect();
        format!("match {} {{ {} }}", self.operand(subject, 1), arms.join(", "))
    }

    fn table(&mut self, table: &Table) -> String {
        let row = |(key, value): &(Formula, Formula)| match table.curve {
            "lookup" => self.operand(value, 1),
            _ => format!("{} => {}", self.operand(key, 1), self.operand(value, 1)),
        };
        let rows: Vec<_> = table.rows.iter().map(row).collect();
        let mut arguments = vec![self.operand(&table.x, BRANCH), format!("[{}]", rows.join(", "))];
        arguments.extend(
            table.below.iter().map(|below| format!("below: {}", self.operand(below, BRANCH))),
        );
        self.function(table.curve, arguments)
    }

    fn function(&mut self, name: &str, arguments: Vec<String>) -> String {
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
        let argument = |(index, (key, formula))| {
            let text = self.operand(formula, BRANCH);
            if index < placed { text } else { format!("{key}: {text}") }
        };
        let mut arguments: Vec<_> = given.enumerate().map(argument).collect();
        self.rng.shuffle(&mut arguments[placed..]);
        arguments
    }

    pub(super) fn call(&mut self, Call { rule, arguments }: &Call, how: &str) -> String {
        self.reach(rule, how);
        let given = rule.params.iter().map(|param| param.name).zip(arguments);
        let mut arguments = self.arguments(given, rule.params.len());
        if rule.takes_sheet && rule.role != Role::Stat {
            arguments.insert(0, if self.is_in_sheet { "self" } else { "hero" }.into());
        }
        let name =
            if rule.role == Role::Stat { self.member(&rule.name) } else { rule.name.clone() };
        if rule.is_derived() { name } else { format!("{name}({})", arguments.join(", ")) }
    }
}

fn counter(depth: usize) -> String {
    ["n", "m", "k", "j", "i", "h", "g", "f"][depth].into()
}
