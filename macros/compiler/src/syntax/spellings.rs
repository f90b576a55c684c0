//! What Rust, JavaScript and spreadsheets write, and how a formula writes the same.

use super::ast::{Argument, Expr, ExprKind, Name, Notation, Path};
use super::parser::{Parse, Parser};
use super::source::{Class, Source};
use crate::diagnostic::{Diagnostic, Span, quoted_list};

/// The functions that have the same name and arguments in a formula.
const SAME_NAMES: &str = "abs cbrt ceil clamp div_ceil div_floor exp floor isqrt ln log10 log2 max min round sign sqrt trunc";

const OTHER_NAMES: [(&str, &str); 8] = [
    ("ceiling", "ceil"),
    ("fabs", "abs"),
    ("fmax", "max"),
    ("fmin", "min"),
    ("mod", "mod_floor"),
    ("round_ties_even", "round_even"),
    ("signum", "sign"),
    ("to_f64", "float"),
];

/// Where other languages keep their functions.
pub const NAMESPACES: [&str; 9] =
    ["Math", "math", "Mathf", "MathF", "FMath", "np", "cmp", "Ord", "libm"];

pub fn write_one_of(spellings: &[String]) -> String {
    format!("write {}", quoted_list(spellings, "or"))
}

impl Source {
    /// The text of a formula, fit to stand as an operand.
    pub fn grouped(&self, span: Span) -> String {
        let text = self.text(span);
        let mut depth = 0_usize;
        let has_operator = text.chars().any(|character| {
            depth =
                (depth + usize::from(character == '(')).saturating_sub((character == ')').into());
            depth == 0 && " +-*/^".contains(character)
        });
        if has_operator { format!("({text})") } else { text }
    }

    /// The step that rounds to a number of decimal places: `0.01` for `2`, and `100` for `-2`.
    pub fn step_of_places(&self, places: Span) -> String {
        match self.text(self.ungrouped(places)).parse::<i8>() {
            Ok(places @ 1..) => format!("0.{}1", "0".repeat(places as usize - 1)),
            Ok(places) => format!("1{}", "0".repeat(places.unsigned_abs().into())),
            Err(_) => format!("0.1 ^ {}", self.grouped(places)),
        }
    }

    /// The ways to write a call that another language has. A method's receiver is its first argument.
    pub fn our_spellings(&self, function: &str, arguments: &[Span]) -> Vec<String> {
        let plain = |&span| self.text(self.ungrouped(span));
        let function = function.to_lowercase();
        let name = OTHER_NAMES.iter().find(|(other, _)| *other == function);
        let name =
            name.map(|(_, ours)| *ours).or(SAME_NAMES.split(' ').find(|same| *same == function));
        let grouped = |&span| self.grouped(span);
        match (name, arguments) {
            // A spreadsheet's second argument is a count of places for one, and a step for the others.
            (Some(name @ ("round" | "trunc")), [x, places]) => {
                return vec![format!("{name}({}, to: {})", plain(x), self.step_of_places(*places))];
            }
            (Some(name @ ("ceil" | "floor")), [x, step]) => {
                return vec![format!("{name}({}, to: {})", plain(x), plain(step))];
            }
            (Some(name), _) => {
                let arguments = Vec::from_iter(arguments.iter().map(plain));
                return vec![format!("{name}({})", arguments.join(", "))];
            }
            (None, _) => {}
        }
        let is_positive =
            |span: &Span| span.first == span.last && self.token(span.first).class == Class::Number;
        let base = function.strip_prefix("log").filter(|base| base.parse::<u32>().is_ok());
        vec![match (function.as_str(), arguments) {
            ("pow" | "powi" | "powf" | "power" | "saturating_pow", [a, b]) => {
                let is_base = ["^", "."].contains(&&*self.token(b.last + 2).text);
                let power = format!("{} ^ {}", grouped(a), grouped(b));
                if is_base { format!("({power})") } else { power }
            }
            ("div_euclid", [a, b]) if is_positive(b) => {
                format!("div_floor({}, {})", plain(a), plain(b))
            }
            ("div_euclid", [a, b]) => {
                format!("(div_floor({}, abs({b})) * sign({b}))", plain(a), b = plain(b))
            }
            ("rem_euclid", [a, b]) if is_positive(b) => {
                format!("mod_floor({}, {})", plain(a), plain(b))
            }
            ("rem_euclid", [a, b]) => format!("mod_floor({}, abs({}))", plain(a), plain(b)),
            ("log", [x]) => {
                return ["ln", "log10"].map(|log| format!("{log}({})", plain(x))).into();
            }
            ("log", [x, base]) => format!("log({}, {})", plain(x), plain(base)),
            (_, [x]) if let Some(base) = base => format!("log({}, {base})", plain(x)),
            ("ilog", [x, base]) => format!("ilog({}, {})", plain(x), plain(base)),
            ("ilog2" | "ilog10", [x]) => format!("ilog({}, {})", plain(x), &function[4..]),
            ("rounddown", [x, places]) => {
                format!("trunc({}, to: {})", plain(x), self.step_of_places(*places))
            }
            ("mround", [x, step]) => format!("round({}, to: {})", plain(x), plain(step)),
            ("abs_diff", [a, b]) => format!("abs({} - {})", plain(a), grouped(b)),
            ("recip", [x]) => format!("ratio(1, {})", plain(x)),
            ("saturating_add", [a, b]) => format!("({} + {})", plain(a), plain(b)),
            ("saturating_mul", [a, b]) => format!("({} * {})", grouped(a), grouped(b)),
            ("saturating_sub", [a, b]) => {
                let difference = format!("{} - {}", plain(a), grouped(b));
                return vec![format!("({difference})"), format!("max({difference}, 0)")];
            }
            ("if", [test, a, b]) => {
                format!("if {} {{ {} }} else {{ {} }}", plain(test), plain(a), plain(b))
            }
            ("lerp", [a, b, t]) => {
                // Libraries differ on whether `t` is clamped.
                return vec![
                    format!("interpolate({}, [0 => {}, 1 => {}])", plain(t), plain(a), plain(b)),
                    format!("({} + ({} - {}) * {})", plain(a), plain(b), grouped(a), grouped(t)),
                ];
            }
            _ => return Vec::new(),
        }]
    }
}

pub fn spans_of(arguments: &[Argument]) -> Vec<Span> {
    arguments.iter().map(|argument| argument.value.span).collect()
}

impl Parser<'_> {
    /// The error for `f64::from(x)` and the like, whose path has just been read.
    pub(super) fn called_path(&mut self, start: u32, path: &Path) -> Parse<Diagnostic> {
        let written = self.source.excerpt(self.since(start));
        let arguments = spans_of(&self.arguments()?);
        let texts = Vec::from_iter(arguments.iter().map(|&span| self.source.excerpt(span)));
        let owner = path.parents.last().map_or("", |owner| &owner.text);
        let is_number = owner == "Decimal" || super::literal::RUST_SUFFIXES.contains(&owner);
        let name = &*path.last.text;
        let call = |rest: &[String]| format!("{name}({})", rest.join(", "));
        let spellings = match (name, texts.as_slice()) {
            ("from", [x]) if owner == "Decimal" => vec![format!("ratio({x}, 1)")],
            ("from", [x]) if is_number && owner.starts_with('f') => vec![format!("float({x})")],
            ("from", [x]) if is_number => vec![format!("int({x})")],
            _ if is_number || NAMESPACES.contains(&owner) => {
                self.source.our_spellings(name, &arguments)
            }
            (_, [sheet, rest @ ..]) if sheet == "self" => vec![format!("self.{}", call(rest))],
            _ => Vec::new(),
        };
        let error = Diagnostic::error(
            self.since(start),
            format!("a formula cannot call the path `{written}`"),
        );
        if !spellings.is_empty() {
            return Ok(error.help(write_one_of(&spellings)));
        }
        if owner == "Self" {
            let help = format!("make `{name}` a rule of this block, and write `{}`", call(&texts));
            return Ok(error.help(help));
        }
        let types = vec![if is_number { owner } else { "i32" }; texts.len().max(1)];
        let parameters = types[..texts.len()].join(", ");
        let call = call(&texts);
        let external = format!("extern fn {written}({parameters}) -> {};", types[0]);
        let error = match is_number {
            true => error,
            false => {
                error.help(format!("if it is a rule, add `use {written};` and write `{call}`"))
            }
        };
        Ok(error.help(format!(
            "if it is plain Rust, add `{external}` with its types, and write `{call}`"
        )))
    }

    /// The error for `name!(…)`, whose name has just been read.
    pub(super) fn called_macro(&mut self, name: &Name) -> Diagnostic {
        self.skip();
        let parts = self.inside("(", |parser| {
            let subject = parser.inner_formula()?.span;
            parser.expect(",")?;
            let start = parser.position;
            parser.skip_until(|parser| parser.is("if"));
            Ok([subject, parser.since(start)].map(|span| parser.source.excerpt(span)))
        });
        let message = format!("a formula cannot use the macro `{}!`", name.text);
        let error = Diagnostic::error(self.since(name.span.first), message);
        match parts {
            Ok([subject, patterns]) if &*name.text == "matches" => {
                error.help(format!("write `match {subject} {{ {patterns} => true, _ => false }}`"))
            }
            _ => error.help("put it in a function of your own, and bring that in with `extern fn`"),
        }
    }

    /// The error for `left & 1`, `left >> 2` or `left << 2`, if one of them comes next.
    pub(super) fn bit_operation(&mut self, left: &Expr) -> Option<Diagnostic> {
        let shift = [">", "<"].into_iter().find(|sign| self.is(sign) && self.is_ahead(1, sign));
        let is_mask = self.is("&") && self.peek(1).is_some_and(|next| next.class == Class::Number);
        if shift.is_none() && !is_mask {
            return None;
        }
        self.position += 1 + u32::from(shift.is_some());
        // In Rust these bind more loosely than `+`.
        let right = self.nested(Self::terms).ok()?;
        let x = self.source.excerpt(left.span);
        let operand = self.source.grouped(left.span);
        let number = match &right.kind {
            ExprKind::Number(number, Notation::Whole) => number.numerator().to_i128(),
            _ => None,
        };
        let number = number.and_then(|number| u64::try_from(number).ok()).map(u128::from);
        let factor = match number {
            Some(places @ ..64) => (1_u64 << places).to_string(),
            _ => format!("2 ^ {}", self.source.grouped(right.span)),
        };
        let error =
            Diagnostic::error(left.span.to(right.span), "a formula has no operations on bits");
        Some(error.help(match (shift, number) {
            (Some(">"), _) => format!("write `div_floor({x}, {factor})`"),
            (Some(_), _) => format!("write `{operand} * {factor}`"),
            (None, Some(mask)) if (mask + 1).is_power_of_two() => {
                format!("write `mod_floor({x}, {})`", mask + 1)
            }
            (None, Some(bit)) if bit.is_power_of_two() => {
                format!("write `mod_floor(div_floor({x}, {bit}), 2) * {bit}`")
            }
            _ => "put it in a function of your own, and bring that in with `extern fn`".into(),
        }))
    }

    /// Passes the rest of `.iter().sum()` and the like, and gives it all as the name of one method.
    /// Only the model knows the length of the array, which the help needs.
    pub(super) fn iterator_chain(&mut self, first: Name) -> Name {
        let mut text = first.text.to_string();
        while self.eat(".")
            && let Ok(method) = self.name("a method")
        {
            text = format!("{text}().{}", method.text);
            if self.is("::") {
                self.skip_until(|parser| parser.is("("));
            }
            self.eat("(");
        }
        Name { text: text.into(), span: self.since(first.span.first), ..first }
    }
}
