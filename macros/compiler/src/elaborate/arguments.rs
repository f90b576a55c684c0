//! Matches arguments to parameters, by position and by name.

use std::rc::Rc;

use super::exprs::enums::EnumOperand;
use crate::diagnostic::{Diagnostic, Span, loose, quoted_list};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Expected, Shape};
use crate::model::{NodeId, Parameter, SheetId, Type};
use crate::resolve::{length_of, only_fit};
use crate::syntax::{Argument, Expr, ExprKind, Name, is_identifier};

/// A parameter's name, and whether a call must give it.
pub type Slot<'s> = (&'s str, bool);

/// The argument for each of `slots`.
pub fn bind<'e>(
    callee: &Name,
    slots: &[Slot<'_>],
    arguments: &'e [Argument],
    span: Span,
) -> Result<Vec<Option<&'e Expr>>, Diagnostic> {
    let usage = || {
        let names = slots.iter().map(|(name, _)| *name).collect::<Vec<_>>();
        format!("it is `{}({})`", callee.text, names.join(", "))
    };
    let mut bound = vec![None; slots.len()];
    for (position, argument) in arguments.iter().enumerate() {
        let slot = match &argument.name {
            Some(name) => slot_named(callee, slots, name, &usage())?,
            None if position >= slots.len() => {
                let (most, given) = (slots.len(), arguments.len());
                let plural = if most == 1 { "" } else { "s" };
                let message = format!(
                    "`{}` takes {most} argument{plural}, but was given {given}",
                    callee.text
                );
                return Err(Diagnostic::error(argument.value.span, message).note(usage()));
            }
            None => position,
        };
        if bound[slot].replace(&argument.value).is_some() {
            let message = format!("`{}` is given twice", slots[slot].0);
            return Err(Diagnostic::error(argument.value.span, message).note(usage()));
        }
    }
    let missing = slots
        .iter()
        .zip(&bound)
        .filter_map(|((name, is_required), given)| {
            (*is_required && given.is_none()).then_some(*name)
        })
        .collect::<Vec<_>>();
    if missing.is_empty() {
        return Ok(bound);
    }
    let message = format!("`{}` needs {}", callee.text, quoted_list(missing, "and"));
    Err(Diagnostic::error(span, message).note(usage()))
}

fn is_word(expr: &Expr) -> bool {
    match &expr.bare().kind {
        ExprKind::Quoted(text) => is_identifier(&text.text),
        kind => matches!(kind, ExprKind::Name(_) | ExprKind::Path(_)),
    }
}

fn slot_named(
    callee: &Name,
    slots: &[Slot<'_>],
    name: &Name,
    usage: &str,
) -> Result<usize, Diagnostic> {
    let names = slots.iter().map(|(name, _)| *name).collect::<Vec<_>>();
    let spelling: Option<Rc<str>> = if name.in_string && !names.contains(&&*name.text) {
        let fits = |slot: &&&str| loose(slot) == loose(&name.text);
        only_fit(name, names.iter().filter(fits).map(|&slot| slot.into()).collect())?
    } else {
        Some(name.text.clone())
    };
    names.iter().position(|&slot| Some(slot) == spelling.as_deref()).ok_or_else(|| {
        let message = format!("`{}` has no argument named `{}`", callee.text, name.text);
        Diagnostic::error(name.span, message).note(usage).suggest(&name.text, names)
    })
}

impl Context<'_> {
    /// The arguments of a rule or set, each in its parameter's type.
    pub fn pass(
        &mut self,
        callee: &Name,
        parameters: &[Parameter],
        arguments: &[Argument],
        span: Span,
    ) -> Built<Vec<NodeId>> {
        let slots = parameters.iter().map(|parameter| (&*parameter.name, true)).collect::<Vec<_>>();
        let bound = bind(callee, &slots, arguments, span).map_err(|error| {
            match parameters.iter().any(|parameter| parameter.ty.is_roller()) {
                true if self.roller().is_none() => error.help(format!(
                    "`{}` rolls, so this rule needs a parameter `rng: &mut impl Roller` to pass to it",
                    callee.text
                )),
                _ => error,
            }
        });
        let passed = self
            .report(bound)?
            .into_iter()
            .zip(parameters)
            .map(|(argument, parameter)| {
                self.argument(argument.ok_or(Reported)?, callee, parameter)
            })
            .collect::<Vec<_>>();
        passed.into_iter().collect()
    }

    /// What is otherwise left for rustc to say: whether two types have the same names and lengths.
    fn may_stand_for(&self, given: &Type, wanted: &Type) -> bool {
        let name = |ty: &Type| match ty {
            Type::Sheet(Some(id), _) | Type::Nested(Some(id), _) => {
                Some(self.program.sheets[*id].rust.name.clone())
            }
            Type::Sheet(_, rust) | Type::Nested(_, rust) | Type::Enum(rust) => {
                Some(rust.name.clone())
            }
            _ => None,
        };
        let length = |ty| length_of(self.program, self.source, ty);
        let items = given.list().zip(wanted.list());
        !self.program.is_loaded
            || name(given) == name(wanted)
                && length(given).zip(length(wanted)).is_none_or(|(a, b)| a == b)
                && items.is_none_or(|(a, b)| self.may_stand_for(&a.item, &b.item))
    }

    fn argument(&mut self, expr: &Expr, callee: &Name, parameter: &Parameter) -> Built<NodeId> {
        let role = format!("`{}` of `{}`", parameter.name, callee.text);
        let term = match &parameter.ty {
            ty @ (Type::Scalar(_) | Type::Optional(_)) => {
                let term = self.term_for(expr, Expected::of(ty))?;
                return self.stored_as(term, ty, Some(&role));
            }
            // A word may be a variant of an enum of the user's that is named `Dice`.
            ty if ty.is_dice() && !is_word(expr) => self.term_for(expr, Expected::of(ty))?,
            Type::Enum(rust) => match self.enum_operand(expr, rust)? {
                EnumOperand::Variant(variant) => {
                    return Ok(self.variant_value(variant, &parameter.ty, expr.span));
                }
                EnumOperand::Value(term) => term,
            },
            _ => self.term(expr)?,
        };
        if let (Type::List(wanted), Some(given)) = (&parameter.ty, self.as_list(&term))
            && self.may_stand_for(&given.ty, &parameter.ty)
            && let Some(passed) = self.passed_list(&given, wanted)
        {
            return passed;
        }
        let is_local = |sheet: &Option<SheetId>| {
            sheet.is_some_and(|id| self.program.sheets[id].declaration.is_some())
        };
        match (&parameter.ty, &term.shape) {
            (wanted, Shape::Opaque(given) | Shape::Array(given, _))
                if !self.may_stand_for(given, wanted) => {}
            (Type::Enum(_), Shape::Opaque(Type::Enum(_)))
            | (Type::Roller, Shape::Opaque(Type::Roller)) => return Ok(term.node),
            (Type::Array(wanted, _), Shape::Array(Type::Array(scalar, _), bounds))
                if wanted == scalar =>
            {
                return Ok(self.clamped_array(term.node, *scalar, *bounds, term.span));
            }

            // Two sheets from elsewhere may be one under two names, which is for rustc to say.
            (
                Type::Sheet(wanted, _),
                Shape::Opaque(Type::Sheet(given, _) | Type::Nested(given, _)),
            ) if wanted == given || !is_local(wanted) && !is_local(given) => {
                return Ok(term.node);
            }
            _ => {}
        }
        let name = |ty| match length_of(self.program, self.source, ty) {
            Some(length) => self.program.type_name(ty).replacen("; _]", &format!("; {length}]"), 1),
            None => self.program.type_name(ty),
        };
        let given = match &term.shape {
            Shape::Opaque(ty) | Shape::Array(ty, _) => {
                format!("a `{}`", name(ty))
            }
            _ => self.described(&term),
        };
        let message = format!(
            "{role} is a `{}`, but `{}` is {given}",
            name(&parameter.ty),
            self.text(term.span)
        );
        self.fail(Diagnostic::error(term.span, message))
    }
}
