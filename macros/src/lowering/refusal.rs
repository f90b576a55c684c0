//! The error for a def whose exact arithmetic is too wide to compile.

use super::kernel::{Attempt, Job};
use crate::analysis::{Stop, narrowing_advice};
use crate::diagnostic::{Diagnostic, Span};
use crate::limits::{COMPILE_TIME_BITS, COMPILE_TIME_STEPS, ROWS, RUN_TIME_BITS};
use crate::model::{Def, Role};
use crate::number::Range;
use crate::syntax::Source;

impl Job<'_> {
    pub fn too_wide(
        &self,
        attempt: &Attempt,
        ranges: &[Range],
        stop: Option<Stop>,
        source: &Source,
    ) -> Diagnostic {
        let def: &Def = self.def();
        let advice: Option<(Span, String)> = attempt
            .too_wide_nodes()
            .take(8)
            .find_map(|node| narrowing_advice(def, ranges, node, source));
        let subject: &str = match def.role {
            Role::SetPart(_) | Role::Capture | Role::Link => "this set",
            _ => "this rule",
        };
        let message: String = format!(
            "the exact arithmetic of {subject} can be past the limit of {RUN_TIME_BITS} bits"
        );
        let mut error: Diagnostic =
            Diagnostic::error(advice.as_ref().map_or(def.name.span, |(span, _)| *span), message);
        error = match (stop, &def.role) {
            (Some(Stop::NeedsRunTime), _) => error.note("it cannot be worked out at compile time, because it reads an `extern` or another block's rule"),
            (Some(Stop::OutOfSteps), _) => error.note(format!("working it out at compile time is past the limit of {COMPILE_TIME_STEPS} steps")),
            (Some(Stop::TooLarge), _) => error.note(format!("working it out at compile time is past the limit of {COMPILE_TIME_BITS} bits")),
            (None, Role::Progression(_)) => error.note(format!("a progression whose whole parameters have at most {ROWS} values together may go further")),
            (None, _) if advice.is_none() => error.note(format!("a constant may reach {COMPILE_TIME_BITS} bits on the way, but no more")),
            (None, _) => error,
        };
        match advice {
            Some((_, advice)) => error.help(advice).help("or give up exactness, with `float(…)` around an operand"),
            None => error.help("give its inputs narrower ranges, or give up exactness with `float(…)` around an operand"),
        }
    }
}
