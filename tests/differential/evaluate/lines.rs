//! The lines of explanations: docs/asking.md.

use super::{Frame, Stored};
use crate::input::Shape;
use crate::tree::{Body, Effect, Node, Role, Rule, Statement, Term};
use crate::types::Type;
use crate::value::{Kind, Value};

const STEPS: [&str; 7] =
    ["base", "flat", "add_percent", "sub_percent", "multiplier", "post_flat", "finish"];

pub struct Line {
    /// A `LineKind`, or `Before` for what an input was before its range held it.
    pub kind: &'static str,
    /// A step's is followed by the number of its stage.
    pub key: String,
    pub value: Value,
    /// Whether it may be left out, as a call is in an arm that is not taken.
    pub may_be_missing: bool,
}

impl Line {
    fn new(kind: &'static str, key: &str, value: Value) -> Self {
        Self { kind, key: key.into(), value, may_be_missing: false }
    }
}

fn has_effect(statements: &[Statement], step: &str) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Breakpoint(arm) => arm
            .effects
            .iter()
            .any(|effect| matches!(effect, Effect::Amount(own, _) if *own == step)),
        _ => false,
    })
}

/// The `let` of a block has a line too, so a name that one shadows has several.
fn is_shadowed(rule: &Rule, name: &str) -> bool {
    let formulas = rule.statements().iter().flat_map(Statement::parts);
    formulas.flat_map(|formula| formula.all()).any(|term| match &term.node {
        Node::Block(lets, _) => lets.iter().any(|local| local.name() == Some(name)),
        _ => false,
    })
}

impl Frame<'_> {
    /// The lines that can be foretold. A `let` or a condition may rely on a requirement, so where
    /// one fails there are only inputs.
    pub fn lines(&mut self, rule: &Rule) -> Vec<Line> {
        let mut lines = Vec::new();
        let formulas = match &rule.body {
            Body::Formula(formula) => vec![formula],
            Body::Pipeline(statements) => {
                let is_met = self.is_met(statements);
                if is_met {
                    self.stage_lines(statements, rule.result, true, &mut lines);
                }
                lines.retain(|line| line.kind != "Let" || !is_shadowed(rule, &line.key));
                lines.push(Line::new("Requirement", "unmet", Value::whole(!is_met)));
                statements.iter().flat_map(Statement::parts).collect()
            }
            Body::Cells(..) | Body::File(_) => Vec::new(),
        };
        for formula in formulas {
            self.input_lines(
                formula,
                if rule.role == Role::Stat { "" } else { "hero." },
                &mut lines,
            );
        }
        lines
    }

    /// Returns how many stages these statements make.
    fn stage_lines(
        &mut self,
        statements: &[Statement],
        result: Type,
        is_last: bool,
        lines: &mut Vec<Line>,
    ) -> usize {
        let mut earlier_stages = 0;
        for statement in statements {
            match statement {
                Statement::Then(earlier) if let Node::Stage(stage) = &earlier.node => {
                    earlier_stages = self.stage_lines(&stage.statements, result, false, lines);
                    if let Some(name) = &stage.name {
                        lines.push(Line::new("Stage", name, self.value(earlier)));
                    }
                }
                Statement::Let(name, formula) if formula.kind <= Kind::Bool => {
                    lines.push(Line::new("Let", name, self.value(formula)))
                }
                _ => {}
            }
            for (breakpoint, value) in self.breakpoints(statement, true) {
                if let Some(label) = &breakpoint.label {
                    // `times()` returns a `u32`.
                    lines.push(Line::new(
                        "Breakpoint",
                        label,
                        Type::Unsigned(32).converted(&value),
                    ));
                }
            }
        }
        // A rule that has stages leaves out each step that does nothing.
        let is_staged = earlier_stages > 0 || !is_last;
        for (step, value) in STEPS.into_iter().zip(self.running_values(statements, result)) {
            let may_be_missing = is_staged && !has_effect(statements, step);
            lines.push(Line {
                may_be_missing,
                ..Line::new("Step", &format!("{step} {earlier_stages}"), value)
            });
        }
        earlier_stages + 1
    }

    /// Those of fields, parameters, plain groups and derived stats, which have one value wherever
    /// they are read. `owner` starts the key of a sheet's member.
    fn input_lines(&mut self, term: &Term, owner: &str, lines: &mut Vec<Line>) {
        let key = match &term.node {
            Node::Member(sheet, member) if sheet.kind == Kind::Hero => {
                if let Node::Call(call) = &member.node {
                    call.arguments.iter().for_each(|part| self.input_lines(part, owner, lines));
                    if !call.rule.is_derived() {
                        return;
                    }
                }
                let Value::Sheet(fields) = self.value(sheet) else { unreachable!() };
                return Frame::new(&Stored::new(&fields), &[]).input_lines(member, "rival.", lines);
            }
            Node::Member(sheet, _) => return self.input_lines(sheet, owner, lines),
            Node::Read(input) if input.is_field => format!("{owner}{}", input.name),
            Node::Read(input) => input.name.into(),
            Node::Call(call) if call.rule.is_derived() => format!("{owner}{}", call.rule.name),
            Node::Total(total) if total.key.is_none() && total.is_own() => {
                format!("{owner}{}", total.group.name)
            }
            node => {
                return node.parts().iter().for_each(|part| self.input_lines(part, owner, lines));
            }
        };
        if term.kind > Kind::Bool || term.form().0 != Shape::One {
            return;
        }
        let mut line = Line::new("Input", &key, self.value(term));
        match &term.node {
            // The compiler never marks an `Option` as held, although the manual makes no exception.
            Node::Read(input) if !input.is_optional => {
                lines.push(Line::new("Before", &key, self.stored(input)))
            }
            _ => line.may_be_missing = true,
        }
        lines.push(line);
    }
}
