//! The starting value of each field, for a sheet's generated `Default`.

use super::builder::Builder;
use crate::diagnostic::Diagnostic;
use crate::elaborate::context::{Built, Reported};
use crate::model::{Field, Initial, Limit, Role, Scalar, SheetId, Type, Variant};
use crate::number::Value;
use crate::syntax::{self, DefaultValue, Expr, ExprKind};

/// The constant bound that `value` is beyond, if any.
fn bound_passed<'f>(field: &'f Field, value: &Value) -> Option<&'f Value> {
    match &field.limits {
        [Limit::Constant(lo), _] if value.order(lo).is_none_or(|order| order.is_lt()) => Some(lo),
        [_, Limit::Constant(hi)] if value.order(hi).is_none_or(|order| order.is_gt()) => Some(hi),
        _ => None,
    }
}

/// A number with no default starts at zero, or at the nearest value in its range.
fn implicit(field: &Field) -> Initial {
    let Some(zero) = field.ty.element().map(Scalar::zero) else { return Initial::OfType };
    let value = bound_passed(field, &zero).cloned().unwrap_or(zero);
    if field.ty.scalar().is_some() { Initial::Constant(value) } else { Initial::Repeated(value) }
}

impl Builder<'_> {
    pub(super) fn build_defaults(&mut self) {
        for (sheet, item) in self.local_sheets() {
            if item.fields.iter().all(|field| field.default.is_none()) {
                continue;
            }
            match item.preamble.derives_default {
                Some(span) => self.diagnostics.push(
                    Diagnostic::error(
                        span,
                        format!(
                            "`{}` already gets `Default` from its fields' `= value`",
                            item.name.text
                        ),
                    )
                    .help("remove `Default` from this list"),
                ),
                None => self.program.sheets[sheet].computed_defaults = Some(Vec::new()),
            }
            for (position, declared) in item.fields.iter().enumerate() {
                let field = self.program.sheets[sheet].fields[position].clone();
                let given = declared
                    .default
                    .as_ref()
                    .map(|default| self.initial(sheet, position, &field, declared, default));
                self.program.sheets[sheet].fields[position].default = match given {
                    Some(Ok(initial)) => initial,
                    _ => implicit(&field),
                };
            }
        }
    }

    fn initial(
        &mut self,
        sheet: SheetId,
        position: usize,
        field: &Field,
        declared: &syntax::Field,
        default: &DefaultValue,
    ) -> Built<Initial> {
        let is_known = |expr| self.names_nothing(expr, sheet);
        let formula = default.formula.as_ref().ok();
        // A whole string is parsed as a formula, but for text it is the value itself.
        let is_string = default.span.first == default.span.last
            && self.source.text(default.span).ends_with(['"', '#']);
        Ok(match (&field.ty, formula.map(|formula| &formula.bare().kind)) {
            (&Type::Scalar(scalar), _) => match &default.formula {
                // Its constants may be past what an `f64` holds.
                Ok(formula) if is_known(formula) && scalar != Scalar::CUSTOM => {
                    Initial::Constant(self.initial_value(field, declared, formula, scalar)?)
                }
                Ok(formula) => {
                    let def = self.add_field_def(
                        "default",
                        Role::Default(sheet, position),
                        sheet,
                        declared,
                        scalar,
                    );
                    self.build_def(def, &[], |cx| cx.result(formula, scalar));
                    Initial::Computed(def)
                }
                Err(error) => {
                    self.diagnostics.push(error.clone());
                    return Err(Reported);
                }
            },
            (&Type::Array(scalar, _), Some(ExprKind::Repeat(item))) if is_known(item) => {
                Initial::Repeated(self.initial_value(field, declared, item, scalar)?)
            }
            (&Type::Array(scalar, _), Some(ExprKind::Table(rows)))
                if rows.iter().all(|row| row.key.is_none() && is_known(&row.value)) =>
            {
                let items =
                    rows.iter().map(|row| self.initial_value(field, declared, &row.value, scalar));
                Initial::Items(items.collect::<Built<_>>()?)
            }
            (Type::Enum(rust), Some(ExprKind::Name(name)))
                if if is_string {
                    field.is_read
                } else {
                    looks_like_variant(&name.text, &rust.name)
                } =>
            {
                Initial::Variant(Variant::Bare(rust.clone(), name.clone()))
            }
            _ if is_string => Initial::FromString(default.span),
            _ => Initial::Rust(default.span),
        })
    }

    fn initial_value(
        &mut self,
        field: &Field,
        declared: &syntax::Field,
        expr: &Expr,
        scalar: Scalar,
    ) -> Built<Value> {
        let allowed = &declared.preamble.allowed;
        let value = self.constants(allowed, |cx| cx.constant_of(expr, scalar))?;
        if let (Some(_), Some(range)) = (bound_passed(field, &value), &declared.input.range) {
            let message = format!(
                "the default {value} is outside the range `{}` of `{}`",
                self.source.excerpt(range.span),
                field.name
            );
            self.diagnostics.push(
                Diagnostic::error(expr.span, message)
                    .help("change the default, or widen the range"),
            );
            return Err(Reported);
        }
        Ok(value)
    }
}

/// Tells a variant from a constant, which is in capitals, and from a unit struct.
fn looks_like_variant(word: &str, type_name: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase) && word != type_name
}
