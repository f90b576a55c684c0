//! Writes statements.

use super::Printer;

use crate::exact::Rounding;
use crate::tree::{Breakpoint, Effect, Every, Formula, Node, Statement};

impl Printer<'_> {
    pub(super) fn pipeline(&mut self, statements: &[Statement]) -> String {
        format!("{{ {} }}", self.statements(statements))
    }

    fn statements(&mut self, statements: &[Statement]) -> String {
        statements.iter().map(|statement| self.statement(statement)).collect::<Vec<_>>().join(" ")
    }

    fn rounding(&mut self, rounding: Rounding) -> String {
        let mode = match rounding {
            Rounding::TowardZero => "trunc".into(),
            Rounding::HalfDown => "half_down".into(),
            _ => format!("{rounding:?}").to_lowercase(),
        };
        self.note(format!("round-{mode}"));
        format!("round {mode}")
    }

    fn clause(&mut self, keyword: &str, rest: impl FnOnce(&mut Self) -> String) -> String {
        self.note(keyword);
        format!("{keyword} {}", rest(self))
    }

    fn statement(&mut self, statement: &Statement) -> String {
        self.note_statement(statement);
        match statement {
            Statement::Let(name, formula) => {
                self.clause("let", |this| format!("{name} = {};", this.bare_or_string(formula)))
            }
            Statement::Require(condition) => {
                self.clause("require", |this| this.bare_or_string(condition) + ";")
            }
            Statement::Breakpoint(breakpoint) => self.breakpoint(breakpoint),
            Statement::First(arms) => self.clause("first", |this| {
                format!(
                    "{{ {}}}",
                    arms.iter().map(|arm| this.breakpoint(arm) + " ").collect::<String>()
                )
            }),
            Statement::Apply(call) => format!("apply {};", self.call(call, "apply")),
            Statement::Round(rounding) => self.rounding(*rounding) + ";",
            Statement::Then(earlier) => {
                let Node::Stage(stage) = &earlier.node else { unreachable!() };
                self.note(if stage.rounding.is_some() { "then-round" } else { "then" });
                let name = stage.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
                let rounding = stage
                    .rounding
                    .map(|mode| format!(" {}", self.rounding(mode)))
                    .unwrap_or_default();
                format!("{} {name}then{rounding};", self.statements(&stage.statements))
            }
            Statement::Modifiable(totals) => {
                let Node::Total(total) = &totals[0].1.node else { unreachable!() };
                self.modifiable(total)
            }
        }
    }

    fn breakpoint(&mut self, Breakpoint { label, when, every, effects }: &Breakpoint) -> String {
        self.note_draws("when", when);
        let mut words: Vec<_> = label.iter().map(|label| format!("{label}:")).collect();
        words.extend(when.iter().map(|when| self.clause("when", |this| this.bare_or_string(when))));
        words.extend(every.iter().map(|every| self.clause("every", |this| this.every(every))));
        if effects.is_empty() {
            self.note("unlock");
            return words.join(" ") + ";";
        }
        if !words.is_empty() {
            words.push("=>".into());
        }
        words.push(effects.iter().map(|effect| self.effect(effect)).collect::<Vec<_>>().join(", "));
        words.join(" ") + ";"
    }

    fn every(&mut self, Every { interval, of, above, up_to }: &Every) -> String {
        self.note_draws("every", [interval, of].into_iter().chain(above).chain(up_to));
        let text = self.operand(interval, 0);
        let is_number =
            interval.literal().is_some() && text.starts_with(|first: char| first.is_ascii_digit());
        let interval = if is_number { text } else { format!("({text})") };
        let mut words = vec![interval, "of".into(), self.operand(of, 1)];
        words.extend(above.iter().map(|above| self.clause("above", |this| this.operand(above, 1))));
        words.extend(
            up_to.iter().map(|most| self.clause("up_to", |this| this.operand(most, 1) + " times")),
        );
        words.join(" ")
    }

    fn effect(&mut self, effect: &Effect) -> String {
        match effect {
            Effect::Amount(step, amount) => {
                self.note_draws(step, [amount]);
                self.clause(step, |this| this.bare_or_string(amount))
            }
            Effect::Clamp(low, high) => {
                self.note("clamp-step");
                self.note_draws("clamp", low.iter().chain(high));
                format!("clamp {}", self.range(low, high))
            }
        }
    }

    pub(super) fn range(&mut self, low: &Option<Formula>, high: &Option<Formula>) -> String {
        let low = low.as_ref().map(|low| self.known(low, "bound")).unwrap_or_default();
        let high =
            high.as_ref().map(|high| format!("={}", self.known(high, "bound"))).unwrap_or_default();
        format!("{low}..{high}")
    }

    /// An open range needs parentheses where `=` follows it.
    pub(super) fn range_before_value(
        &mut self,
        low: &Option<Formula>,
        high: &Option<Formula>,
    ) -> String {
        match (low, high) {
            (None, None) => String::new(),
            (_, None) => format!(" in ({})", self.range(low, high)),
            _ => format!(" in {}", self.range(low, high)),
        }
    }
}
