//! A rule's body as text, for its documentation.

use super::ast::{Body, Rule, Statement, StatementKind};
use super::source::Source;

impl Source {
    /// A formula, or statements with one on each line.
    pub fn body_text(&self, rule: &Rule) -> String {
        let line = |span| format!("{};", self.abridged(span));
        let statement = |statement: &Statement| {
            let StatementKind::First(arms) = &statement.kind else { return line(statement.span) };
            let arms = arms.iter().map(|arm| line(arm.span)).collect::<Vec<_>>();
            format!("first {{\n    {}\n}}", arms.join("\n    "))
        };
        match &rule.body {
            Body::Formula(formula) => self.abridged(formula.span),
            Body::Cells(_) => "the formula in its row".into(),
            Body::Pipeline(statements) => {
                statements.iter().map(statement).collect::<Vec<String>>().join("\n")
            }
        }
    }
}
