//! The errors for formulas that are written as in another language, such as `x.max(1)` and `Math.PI`.

use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Shape, Term};
use crate::model::Symbol;
use crate::model::{Scalar, Spelling, Type};
use crate::resolve::famous_constant;
use crate::syntax::{Argument, Expr, ExprKind, NAMESPACES, Name, Path, spans_of, write_one_of};

/// Help for a type such as `Per<Element, i32>`, whose enum the block does not know.
pub fn import_of_key(written: &str) -> Option<String> {
    let arguments = written.split_once("Per")?.1.trim_start().strip_prefix('<')?;
    let key = arguments.split(',').next()?.trim();
    Some(format!(
        "declare `{key}` in a block, and if that is another one, add `use {key};` to this"
    ))
}

impl Context<'_> {
    /// Reports the first use of each unknown name in a rule.
    pub fn unknown<T>(&mut self, name: &Name, error: Diagnostic) -> Built<T> {
        if self.unknown_names.contains(&name.text) {
            return Err(Reported);
        }
        self.unknown_names.push(name.text.clone());
        self.fail(error)
    }

    /// The name, if the formula is just a name that means nothing.
    fn undeclared<'e>(&self, expr: &'e Expr) -> Option<&'e Name> {
        match &expr.kind {
            ExprKind::Name(name) if self.can_only_be_variant(expr) => Some(name),
            _ => None,
        }
    }

    pub fn refuse_power_of_e(&mut self, base: &Expr, exponent: &Expr) -> Built<()> {
        let Some(e) = self.undeclared(base).filter(|name| name.text.eq_ignore_ascii_case("e"))
        else {
            return Ok(());
        };
        let error = Diagnostic::error(e.span, format!("cannot find `{}` in this rule", e.text));
        self.fail(error.help(format!("write `exp({})`", self.ungrouped(exponent.span))))
    }

    /// Refuses `Math.max(a, b)`, `Math.PI` and the like.
    pub fn refuse_namespace(
        &mut self,
        owner: &Expr,
        member: &Name,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<()> {
        let Some(owner) = self.undeclared(owner).filter(|name| NAMESPACES.contains(&&*name.text))
        else {
            return Ok(());
        };
        let spellings = match arguments.map(spans_of).as_deref() {
            Some(&[x]) if member.text.eq_ignore_ascii_case("log") => {
                self.source.our_spellings("ln", &[x])
            }
            Some(arguments) => self.source.our_spellings(&member.text, arguments),
            None => Vec::from_iter(famous_constant(&member.text)),
        };
        let error = Diagnostic::error(span, format!("a formula has no `{}`", owner.text));
        self.fail(match spellings.as_slice() {
            [] => error.note(format!("it has nothing like `{}` either", member.text)),
            _ => error.help(write_one_of(&spellings)),
        })
    }

    pub fn not_a_sheet(
        &mut self,
        owner: &Term,
        name: &Name,
        arguments: Option<&[Argument]>,
    ) -> Built<Term> {
        let text = self.text(owner.span);
        let message = format!("`{text}` is {}, and has no `{}`", owner.describe(), name.text);
        let error = Diagnostic::error(name.span, message);
        let help = match (&owner.shape, arguments) {
            (Shape::Opaque(Type::Sheet(_, rust) | Type::Nested(_, rust)), _) => {
                return self.unknown_sheet(rust, owner.span);
            }
            (Shape::Opaque(Type::Roller), _) => {
                return self.fail(error.help("a formula draws with dice such as `1d6`, or with `dice(…)`, `between(…)` or `chance(…)`"));
            }
            _ if owner.is_dice() => {
                return self.fail(
                    error.help(format!("write `roll({text})`, or `average({text})` for its mean")),
                );
            }
            (Shape::Opaque(ty), _) => {
                let parameter = text.rsplit('.').next().unwrap_or_default();
                let error = error.help(match self.program.symbols.get(&ty.to_string()) {
                    Some(_) => format!("take a sheet by reference: `{parameter}: &{ty}`"),
                    None => format!("if `{ty}` is a sheet or a table of another block, add `use {ty};` to this one"),
                });
                return self.unknown(&Name { text: text.into(), ..name.clone() }, error);
            }
            (Shape::Array(ty, _), _) => self.array_method(&text, ty, &name.text),
            (_, Some(arguments)) => {
                let all = [vec![owner.span], spans_of(arguments)].concat();
                let spellings = self.source.our_spellings(&name.text, &all);
                (!spellings.is_empty()).then(|| write_one_of(&spellings))
            }
            (_, None) => None,
        };
        self.fail(help.into_iter().fold(error, Diagnostic::help))
    }

    /// Help for `items.iter().sum()` and the like.
    fn array_method(&self, array: &str, ty: &Type, method: &str) -> Option<String> {
        let Type::Array(_, rust) = ty else {
            return Some(format!("go over its items, as in `sum(item in {array}, …)`"));
        };
        let Spelling::Written(written) = rust.spelling else {
            return Some(format!(
                "go over its items with `sum`, as in `sum(i in 0..4, {array}[i])`"
            ));
        };
        let written = self.text(written);
        let length = written.split_once("; ")?.1.strip_suffix(']')?;
        let over = |fold| format!("`{fold}(i in 0..{length}, {array}[i])`");
        let methods = method.split("().").filter(|part| !matches!(*part, "copied" | "cloned"));
        Some(match Vec::from_iter(methods).as_slice() {
            ["len"] | [_, "count" | "len"] => format!("write `{array}.len()`"),
            [_, fold @ ("sum" | "product")] => format!("write {}", over(*fold)),
            _ => format!("go over its items with `sum` or `product`, as in {}", over("sum")),
        })
    }

    /// A type that formulas can read, for one that is nearly so, such as `&mut Hero` or `usize`.
    pub fn readable_type(&self, written: &str) -> Option<String> {
        let referent =
            written.strip_prefix('&').map(|rest| rest.rsplit(' ').next().unwrap_or(rest));
        match (written, referent) {
            ("usize" | "u128", _) => Some("u64".into()),
            ("isize" | "i128", _) => Some("i64".into()),
            (_, Some(scalar)) if Scalar::named(scalar).is_some() => Some(scalar.into()),
            (_, Some(sheet)) if let Some(Symbol::Sheet(_)) = self.program.symbols.get(sheet) => {
                Some(format!("&{sheet}"))
            }
            _ => None,
        }
    }

    pub fn unreadable_path(&mut self, path: &Path, span: Span) -> Built<Term> {
        let (text, last) = (self.text(span), &*path.last.text);
        let error =
            Diagnostic::error(span, format!("`{text}` is not a value that a formula can read"));
        let is_own = matches!(path.parents.as_slice(), [only] if &*only.text == "Self");
        let sheet = self.sheet.filter(|_| is_own).map(|sheet| &self.program.sheets[sheet]);
        let number =
            path.parents.iter().map(|parent| &*parent.text).find(|parent| {
                Scalar::named(parent).is_some() || self.readable_type(parent).is_some()
            });
        let error = match (sheet, number.map(|number| (number, self.readable_type(number)))) {
            (Some(sheet), _) if sheet.members.get(last).is_some() => {
                error.help(format!("write `self.{last}`"))
            }
            (_, Some((_, Some(ours)))) if matches!(last, "MIN" | "MAX") => {
                error.help(format!("write `{ours}::{last}`"))
            }
            _ if last.contains(char::is_lowercase) => error.note(format!(
                "a variant can only be compared, as in `class == {text}`, or passed to a rule"
            )),
            _ => {
                // An `extern` line stands outside the `impl`, where `Self` means nothing.
                let full = sheet.map_or(text, |sheet| format!("{}::{last}", sheet.rust.name));
                let is_in_core = full.starts_with("f32::consts") || full.starts_with("f64::consts");
                let full = if is_in_core { format!("core::{full}") } else { full };
                let (ty, caveat) = match number {
                    Some(_) if last.ends_with("BITS") || last.ends_with("DIGITS") => ("u32", ""),
                    Some(ty) if !last.ends_with("_EXP") => (ty, ""),
                    _ => ("i32", " with its type,"),
                };
                error.help(format!(
                    "add `extern const {full}: {ty};` to this block,{caveat} and write `{last}`"
                ))
            }
        };
        self.fail(error)
    }
}
