//! Tunables. Rules are checked against a tunable's range, never its value.

use std::rc::Rc;

use statblock_text::{Kind, Number, Setting};

use super::builder::Builder;
use crate::diagnostic::{Diagnostic, Lint, nearest};
use crate::elaborate::context::Built;
use crate::files::{FileError, Tuned};
use crate::model::Symbol;
use crate::model::{Callable, Foreign, Form, Limit, MILLION, Scalar, Target, Tunable, Type};
use crate::number::{Precision, Range, Ratio, Value};
use crate::resolve::is_reserved;
use crate::syntax::{self, Name, TunableId};

/// The least and greatest values of a tunable.
pub fn tunable_ends(scalar: Scalar, limits: &[Limit; 2]) -> [Value; 2] {
    let of_type = match (scalar, scalar.limits()) {
        (_, Some(limits)) => limits.map(Value::Exact),
        (Scalar::Float(Precision::Single), _) => {
            [f32::MIN, f32::MAX].map(|end| Value::Float(end.into()))
        }
        (Scalar::Float(_), _) => [f64::MIN, f64::MAX].map(Value::Float),
        _ => [false, true].map(Value::Bool),
    };
    [0, 1].map(|side| {
        if let Limit::Constant(end) = &limits[side] { end } else { &of_type[side] }.clone()
    })
}

fn is_within(value: &Value, [lo, hi]: &[Value; 2]) -> bool {
    let is_at_most = |a: &Value, b| a.order(b).is_some_and(|order| order.is_le());
    matches!(value, Value::Bool(_)) || is_at_most(lo, value) && is_at_most(value, hi)
}

/// A value from the file, in the tunable's type.
fn converted(Setting { name, value, .. }: &Setting, scalar: Scalar) -> Result<Value, String> {
    let kind = match scalar {
        Scalar::Bool => Kind::Flag,
        Scalar::Int(_) | Scalar::Key(_) => Kind::Whole,
        Scalar::Decimal => Kind::Millionths,
        Scalar::Float(Precision::Single) => Kind::Single,
        Scalar::Float(_) => Kind::Double,
    };
    Ok(match (kind.read(name, value)?, kind) {
        (Number::Count(flag), Kind::Flag) => Value::Bool(flag != 0),
        (Number::Count(count), Kind::Millionths) => Value::Exact(&Ratio::whole(count) / &MILLION),
        (Number::Count(whole), _) => Value::Exact(Ratio::whole(whole)),
        (Number::Float(float), _) => Value::Float(float),
    })
}

impl Builder<'_> {
    pub(super) fn declare_tunables(&mut self) {
        let items = &self.block.tunables;
        let Some(first) = items.first() else { return };
        let tuned = self.files.tuned().unwrap_or_else(|(path, error)| {
            self.diagnostics.push(error.diagnostic(&path, first.input.name.span));
            None
        });
        for (id, item) in items.iter_enumerated() {
            match self.program.symbols.get(&item.input.name.text) {
                None => self.declare_tunable(id, tuned.as_ref()),
                Some(_) => _ = self.name_item(&item.input.name, Symbol::Error),
            }
        }
    }

    fn declare_tunable(&mut self, declaration: TunableId, tuned: Option<&Tuned>) {
        let item = &self.block.tunables[declaration];
        let name = &item.input.name;
        let scalar = self
            .resolve_type(&item.input.ty, None)
            .scalar()
            .filter(|scalar| *scalar != Scalar::CUSTOM && scalar.key().is_none());
        let refusal = match scalar {
            None => Some(
                Diagnostic::error(
                    item.input.ty.span,
                    format!(
                        "a tunable cannot be a `{}`",
                        self.source.type_text(item.input.ty.span)
                    ),
                )
                .note("it is an integer, a `Decimal`, a float or a bool"),
            ),
            _ if &*name.text == "version" || is_reserved(&name.text) => Some(
                Diagnostic::error(name.span, format!("a tunable cannot be named `{}`", name.text))
                    .help("write its name in capitals"),
            ),
            _ => None,
        };
        let Some(scalar) = scalar.filter(|_| refusal.is_none()) else {
            self.diagnostics.extend(refusal);
            self.name_item(name, Symbol::Error);
            return;
        };
        let settings = self.value_and_limits(item, scalar, tuned);
        let range = settings.as_ref().ok().map(|(_, limits)| {
            let [lo, hi] = tunable_ends(scalar, limits).each_ref().map(Range::of);
            lo.hull(&hi)
        });
        let (value, limits) = settings.unwrap_or((scalar.zero(), [Limit::Open, Limit::Open]));
        let result = Type::Scalar(scalar);
        let foreign = self.program.foreigns.push(Foreign {
            form: Form::Tunable(declaration),
            parameters: Vec::new(),
            result: result.clone(),
            fixed_range: range.as_ref().map(|_| Range::of(&value)),
            range,
            is_const: false,
            calls_extern: false,
            span: name.span,
        });
        let callable = Callable {
            shown: Default::default(),
            parameters: Vec::new(),
            result,
            is_const: false,
            target: Target::Foreign(foreign),
        };
        self.name_item(name, Symbol::Constant(Rc::new(callable)));
        self.program.tunables.push(Tunable { declaration, scalar, value, limits, foreign });
    }

    fn value_and_limits(
        &mut self,
        item: &syntax::Tunable,
        scalar: Scalar,
        tuned: Option<&Tuned>,
    ) -> Built<(Value, [Limit; 2])> {
        let (name, allowed) = (&item.input.name, &item.preamble.allowed);
        let limits = match &item.input.range {
            Some(range) => self.constant_limits(range, &Type::Scalar(scalar), allowed),
            None => Ok([Limit::Open, Limit::Open]),
        };
        let declared = self.constants(allowed, |cx| cx.constant_of(&item.value, scalar))?;
        let limits = limits?;
        let ends = tunable_ends(scalar, &limits);
        let range = item
            .input
            .range
            .as_ref()
            .map_or(scalar.to_string(), |range| self.source.excerpt(range.span));
        let outside = |value: &dyn std::fmt::Display| {
            format!("{value} is outside the range of `{}`, which is `{range}`", name.text)
        };
        if !is_within(&declared, &ends) {
            return self.constants(allowed, |cx| {
                cx.fail(Diagnostic::error(item.value.span, outside(&declared)))
            });
        }
        let Some(tuned) = tuned else { return Ok((declared, limits)) };
        let Some(setting) = tuned.settings.iter().find(|setting| *setting.name == *name.text)
        else {
            self.report(vec![not_in_file(name, &declared, tuned)], allowed);
            return Ok((declared, limits));
        };
        let message = match converted(setting, scalar) {
            Ok(value) if is_within(&value, &ends) => return Ok((value, limits)),
            Ok(_) => outside(&setting.value),
            Err(message) => message,
        };
        self.diagnostics.push(
            FileError::at(tuned.position(setting), message).diagnostic(&tuned.path, name.span),
        );
        Ok((declared, limits))
    }

    /// A store keeps its totals, so they would not follow a change of weights.
    pub(super) fn refuse_tuned_weights(&mut self) {
        let groups = self
            .program
            .sheets
            .iter()
            .flat_map(|sheet| &sheet.groups)
            .filter_map(|group| group.local.as_ref());
        let tuned = groups.filter(|group| {
            group.weight.is_some_and(|weight| self.program.defs[weight].reads_tunable)
        });
        let weights = tuned.filter_map(|group| self.block.groups[group.declaration?].fold.weight());
        self.diagnostics.extend(weights.map(|weight| {
            Diagnostic::error(
                weight.span,
                format!("`{}` cannot give weights, because it reads a tunable", weight.text),
            )
            .note("a store keeps its totals, so they would not follow a change")
        }));
    }
}

/// One block cannot tell which names in the file belong to no block, so this is how a renaming shows.
fn not_in_file(name: &Name, declared: &Value, tuned: &Tuned) -> Diagnostic {
    let message = format!("{} does not set `{}`, so it stays at {declared}", tuned.path, name.text);
    let names = tuned.settings.iter().map(|Setting { name, .. }| name.as_str());
    Diagnostic::warning(Lint::NotInTuningFile, name.span, message).help(
        match nearest(&name.text, names) {
            Some(nearest) => format!("the file has `{nearest}`: is that its old name?"),
            None if name.text.is_ascii() => {
                format!("add the line `{} = {declared}` to it", name.text)
            }
            None => format!("add the line `\"{}\" = {declared}` to it", name.text),
        },
    )
}
