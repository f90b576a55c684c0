//! The starting value of each field, for a sheet's generated `Default`.

use super::builder::Builder;
use crate::diagnostic::Diagnostic;
use crate::elaborate::builtins::spelled_dice;
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::exprs::options::inside_some;
use crate::model::{Field, Initial, Limit, ListForm, Role, Scalar, SheetId, Symbol, Type, Variant};
use crate::number::Value;
use crate::syntax::{self, DefaultValue, Expr, ExprKind, Name, Use};

/// The constant bound that `value` is beyond, if any.
fn bound_passed<'f>(field: &'f Field, value: &Value) -> Option<&'f Value> {
    match &field.limits {
        [Limit::Constant(lo), _] if value.order(lo).is_none_or(|order| order.is_lt()) => Some(lo),
        [_, Limit::Constant(hi)] if value.order(hi).is_none_or(|order| order.is_gt()) => Some(hi),
        _ => None,
    }
}

/// A path names nothing of the block's, but it is a constant of Rust's unless it is one such as `i32::MAX`.
fn is_number(expr: &Expr) -> bool {
    match &expr.bare().kind {
        ExprKind::Path(path) => Context::numeric_constant(path).is_some(),
        kind => !matches!(kind, ExprKind::Member(..)),
    }
}

/// The type of a `Per`'s values, if they are scalars.
fn per_item(ty: &Type) -> Option<Scalar> {
    ty.per_key().and(ty.list()?.item.scalar())
}

/// A number with no default starts at zero, or at the nearest value in its range.
fn implicit(field: &Field) -> Initial {
    let is_filled =
        matches!(field.ty, Type::Scalar(_) | Type::Array(..)) || per_item(&field.ty).is_some();
    let scalar = field.ty.element().filter(|scalar| is_filled && scalar.key().is_none());
    let Some(zero) = scalar.map(Scalar::zero) else { return Initial::OfType };
    let value = bound_passed(field, &zero).cloned().unwrap_or(zero);
    if field.ty.scalar().is_some() { Initial::Constant(value) } else { Initial::Repeated(value) }
}

fn has_dice(formula: &Expr) -> bool {
    let mut has_dice = false;
    formula.each_name(&mut |_, usage| has_dice |= usage == Use::Rolled);
    has_dice
}

impl Builder<'_> {
    pub(super) fn build_defaults(&mut self) {
        for (sheet, item) in self.local_sheets() {
            if item.fields.iter().all(|field| field.default.is_none()) {
                // A save may lack some of a `Per`'s keys, whether or not the sheet has a `Default`.
                self.program.sheets[sheet]
                    .fields
                    .iter_mut()
                    .for_each(|field| field.default = implicit(field));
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
        let formula = default.formula.as_ref().ok();
        // A whole string is parsed as a formula, but for text it is the value itself.
        let is_string = default.span.first == default.span.last
            && self.source.text(default.span).ends_with(['"', '#']);
        Ok(match (&field.ty, formula.map(|formula| &formula.bare().kind)) {
            (&Type::Scalar(scalar @ Scalar::Key(_)), _)
            | (&Type::Array(scalar @ Scalar::Key(_), _), Some(ExprKind::Repeat(_)))
                if let Some(value) = self.variant_default(field, declared, formula, scalar) =>
            {
                if field.ty.scalar().is_some() {
                    Initial::Constant(value?)
                } else {
                    Initial::Repeated(value?)
                }
            }
            (ty, _)
                if let Some(scalar) = per_item(ty).filter(|&scalar| scalar != Scalar::CUSTOM) =>
            {
                match formula {
                    Some(formula) if is_number(formula) && self.names_nothing(formula, sheet) => {
                        Initial::Repeated(self.initial_value(field, declared, formula, scalar)?)
                    }
                    Some(formula) if self.names_member(formula, sheet) => {
                        self.computed_default(sheet, position, declared, formula, scalar)
                    }
                    _ => self
                        .variant_default(field, declared, formula, scalar)
                        .map_or(Ok(Initial::Rust(default.span)), |value| {
                            value.map(Initial::Repeated)
                        })?,
                }
            }
            (&Type::Optional(scalar), _)
                if let Some(inner) = formula.and_then(inside_some)
                    && self.names_member(inner, sheet) =>
            {
                self.computed_default(sheet, position, declared, inner, scalar)
            }
            // Any other `Option` is written the same in Rust, where `7 / 2` and `1 ^ 2` keep Rust's meanings.
            (&Type::Optional(scalar), _)
                if let Some(inner) = formula.and_then(inside_some)
                    && (scalar == Scalar::Decimal
                        || scalar.key().is_some()
                        || declared.input.range.is_some()) =>
            {
                match is_number(inner) && self.names_nothing(inner, sheet) {
                    true => Initial::Some(self.initial_value(field, declared, inner, scalar)?),
                    false => self
                        .variant_default(field, declared, Some(inner), scalar)
                        .map_or(Ok(Initial::Rust(default.span)), |value| {
                            value.map(Initial::Some)
                        })?,
                }
            }
            (&Type::Scalar(Scalar::Key(_)), _)
                if formula.is_none_or(|formula| !self.names_something(formula, sheet)) =>
            {
                Initial::Rust(default.span)
            }
            (&Type::Scalar(scalar), _) => match &default.formula {
                // Its constants may be past what an `f64` holds.
                Ok(formula) if self.names_nothing(formula, sheet) && scalar != Scalar::CUSTOM => {
                    Initial::Constant(self.initial_value(field, declared, formula, scalar)?)
                }
                Ok(formula) => self.computed_default(sheet, position, declared, formula, scalar),
                Err(error) => {
                    self.diagnostics.push(error.clone());
                    return Err(Reported);
                }
            },
            (&Type::Array(scalar, _), Some(ExprKind::Repeat(item)))
                if self.names_nothing(item, sheet) =>
            {
                Initial::Repeated(self.initial_value(field, declared, item, scalar)?)
            }
            (&Type::Array(scalar, _), Some(ExprKind::Table(rows)))
                if rows.iter().all(|row| {
                    row.key.is_none()
                        && (self.names_nothing(&row.value, sheet)
                            || self.is_variant(&row.value, scalar))
                }) =>
            {
                let items =
                    rows.iter().map(|row| self.initial_value(field, declared, &row.value, scalar));
                Initial::Items(items.collect::<Built<_>>()?)
            }
            (ty, _) if let Some(dice) = self.dice_default(ty, default) => dice?,
            (Type::Enum(rust) | Type::Nested(_, rust), Some(ExprKind::Name(name)))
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

    /// `None` for what may be meant for a type of the user's that is named `Dice`, such as `D6` or `5`.
    fn dice_default(&mut self, ty: &Type, default: &DefaultValue) -> Option<Built<Initial>> {
        if let Some(list) = ty.list().filter(|list| list.item.is_dice()) {
            let formula = default.formula.as_ref().ok().filter(|formula| has_dice(formula))?;
            let items = match (list.form, &formula.bare().kind) {
                (ListForm::Option, _) => vec![inside_some(formula)?],
                (ListForm::Array, ExprKind::Table(rows)) => {
                    rows.iter().map(|row| &row.value).collect()
                }
                (ListForm::Array, ExprKind::Repeat(item)) => vec![&**item],
                (ListForm::Per(_), _) => vec![formula],
                _ => return None,
            };
            let items = items.into_iter().map(spelled_dice).collect::<Option<Result<_, _>>>()?;
            let is_repeated = matches!(formula.bare().kind, ExprKind::Repeat(_));
            return Some(
                self.constants(&[], |cx| cx.report(items))
                    .map(|items| Initial::ListedDice { items, is_repeated }),
            );
        }
        ty.is_dice().then_some(())?;
        let mut tokens = self.source.tokens(default.span);
        if let Some(text) = tokens.next()?.1.string.clone().filter(|_| tokens.next().is_none()) {
            let dice = text.parse().ok().filter(|_| !text.starts_with(char::is_uppercase))?;
            return Some(Ok(Initial::Dice(dice, text)));
        }
        let dice =
            spelled_dice(default.formula.as_ref().ok().filter(|formula| has_dice(formula))?)?;
        Some(
            self.constants(&[], |cx| cx.report(dice))
                .map(|dice| Initial::Dice(dice, dice.to_string().into())),
        )
    }

    fn computed_default(
        &mut self,
        sheet: SheetId,
        position: usize,
        declared: &syntax::Field,
        formula: &Expr,
        scalar: Scalar,
    ) -> Initial {
        let def =
            self.add_field_def("default", Role::Default(sheet, position), sheet, declared, scalar);
        self.build_def(def, &[], |cx| cx.result(formula, &Type::Scalar(scalar)));
        Initial::Computed(def)
    }

    /// Whether a default is meant as a variant of this enum, and not as some constant in Rust.
    fn is_variant(&self, expr: &Expr, scalar: Scalar) -> bool {
        let Some(known) = scalar.key().map(|key| &self.program.enums[key.id]) else { return false };
        let fits = |name: &Name| {
            name.in_string
                || known.named(&name.text).is_some()
                || looks_like_variant(&name.text, &known.rust.name)
        };
        match &expr.bare().kind {
            ExprKind::Name(name) => {
                fits(name)
                    || matches!(self.program.symbols.get(&name.text), Some(Symbol::Literal(_)))
            }
            ExprKind::Path(path) => {
                path.parents
                    .last()
                    .is_some_and(|owner| self.program.symbols.get(&owner.text).is_some())
                    && fits(&path.last)
            }
            ExprKind::Repeat(item) => self.is_variant(item, scalar),
            _ => false,
        }
    }

    fn variant_default(
        &mut self,
        field: &Field,
        declared: &syntax::Field,
        formula: Option<&Expr>,
        scalar: Scalar,
    ) -> Option<Built<Value>> {
        let formula = formula.filter(|formula| self.is_variant(formula, scalar))?;
        let item = if let ExprKind::Repeat(item) = &formula.bare().kind { item } else { formula };
        Some(self.initial_value(field, declared, item, scalar))
    }

    /// Whether a formula reads a field or a stat, which Rust's own expression could not. A call of that name may be Rust's.
    fn names_member(&self, expr: &Expr, sheet: SheetId) -> bool {
        let mut found = false;
        expr.each_name(&mut |name, usage| {
            found |=
                usage == Use::Read && self.program.sheets[sheet].members.get(&name.text).is_some();
        });
        found
    }

    /// Whether a formula reads anything that the block declares.
    fn names_something(&self, expr: &Expr, sheet: SheetId) -> bool {
        let mut found = false;
        expr.each_name(&mut |name, _| {
            found |= self.program.symbols.get(&name.text).is_some()
                || self.program.sheets[sheet].members.get(&name.text).is_some();
        });
        found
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
