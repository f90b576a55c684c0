//! A rule whose whole body is a file: its parameters pick a row, and perhaps a column.

use super::entries::{Axis, Entries, Request, gaps};
use super::file_call::{FileCall, capped};
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::exprs::options::{inside_some, is_none};
use crate::elaborate::reads::Reach;
use crate::files::{Format, Wanted};
use crate::kinds::Expected;
use crate::model::{Access, Datum, Line, LineKind, NodeId, Op, Scalar, Type};
use crate::number::{Ratio, Relation};
use crate::syntax::{Digest, Expr, ExprKind, Name};

impl Context<'_> {
    /// `None` unless the formula is just a call of a format that the user has not given another meaning.
    pub fn file_rule(&mut self, body: &Expr, result: &Type) -> Option<Built<NodeId>> {
        let ExprKind::Call(name, arguments) = &body.bare().kind else { return None };
        let format = Format::ALL.into_iter().find(|format| format.name() == &*name.text)?;
        if !matches!(self.names().resolve_callee(name, arguments.len()), Ok(None)) {
            return None;
        }
        let own = [
            ("key", false),
            ("value", false),
            ("keys", false),
            ("missing", false),
            ("empty", false),
        ];
        let call =
            self.report(FileCall::new(format, name, arguments, &own, body.span, self.source));
        Some(call.and_then(|call| self.read_file_rule(&call, result, body.span)))
    }

    fn axes(&mut self, span: Span) -> Built<Vec<Axis>> {
        let mut axes = Vec::new();
        for index in usize::from(self.sheet.is_some())..self.parameters.len() {
            let (name, ty) =
                (self.parameters[index].name.clone(), self.parameters[index].ty.clone());
            let term = self.clamped[index].clone().ok_or(Reported)??;
            let Some(scalar @ (Scalar::Int(_) | Scalar::Key(_) | Scalar::Bool)) = ty.scalar()
            else {
                let message = format!(
                    "`{name}` cannot pick a row, because it is a `{}`",
                    self.program.type_name(&ty)
                );
                return self.fail(
                    Diagnostic::error(span, message)
                        .note("a key is a whole number, a bool, or an enum that the block declares or imports"),
                );
            };
            let limits = scalar.limits().unwrap_or([Ratio::ZERO, Ratio::ONE]);
            let ends = [0, 1].map(|side| {
                let declared = self
                    .notes
                    .bounds
                    .get(&index)
                    .and_then(|bounds| self.graph.exact_constant(bounds[side]?));
                declared.unwrap_or(&limits[side]).numerator().to_i128().unwrap_or_default()
            });
            let [one, zero] = [1, 0].map(|bit| self.graph.whole(bit));
            let node = if scalar == Scalar::Bool {
                self.graph.select(term.node, one, zero)
            } else {
                term.node
            };
            self.note_read(name.clone(), Reach::Name, &term, span);
            axes.push(Axis { name, node, scalar, ends });
        }
        Ok(axes)
    }

    fn read_file_rule(&mut self, call: &FileCall<'_>, result: &Type, span: Span) -> Built<NodeId> {
        let (axes, scalar) = (self.axes(span)?, result.element().ok_or(Reported)?);
        if scalar == Scalar::CUSTOM {
            return self.fail(
                Diagnostic::error(span, "a file cannot give an `extern type`")
                    .help("return an `f64`, and convert it in another rule"),
            );
        }
        let is_optional = matches!(result, Type::Optional(_));
        let keys =
            self.report(call.texts("keys").and_then(|keys| Ok(keys.or(call.texts("key")?))))?;
        let value = self.report(call.text("value"))?;
        // The names of an object's members are the column with no name.
        let has_names =
            call.format == Format::Json && axes.len() == 1 + usize::from(value.is_none());
        let keys = keys.unwrap_or_else(|| {
            Vec::from_iter(has_names.then(|| Name { text: "".into(), ..call.file.clone() }))
        });
        if keys.len() + usize::from(value.is_none()) != axes.len() || axes.is_empty() {
            let message = format!(
                "this rule has {} to pick a cell by, and names {}",
                counted(axes.len(), "parameter"),
                counted(keys.len(), "key column")
            );
            return self.fail(
                Diagnostic::error(span, message)
                    .help("give `keys: […]` a column for each parameter and `value:` the column to return; without `value:`, the last parameter picks the column"),
            );
        }
        let missing = match call.get("missing") {
            Some(expr) if is_optional => {
                (!is_none(expr)).then(|| inside_some(expr).unwrap_or(expr))
            }
            given => given,
        };
        let missing = missing.map(|expr| {
            let term = self.term_for(expr, Expected::key(scalar.key()))?;
            self.stored_as(term, &Type::Scalar(scalar), Some("`missing`"))
        });
        let missing = missing.transpose()?;
        let empty = call
            .get("empty")
            .map(|expr| Ok(Datum::of(&self.constant_of(expr, scalar)?, scalar)))
            .transpose()?;
        let empty = empty.or((is_optional || missing.is_some()).then_some(Datum::Absent));

        let request = Request { axes: &axes, keys, value, scalar, empty, is_optional };
        let names = request.keys.iter().chain(&request.value).map(|name| &*name.text).collect();
        let wanted = Wanted { names, optional: Vec::new(), takes_all: request.value.is_none() };
        let grid = self.files.grid(call.format, &call.file.text, &call.layout, &wanted);
        let mut errors = Vec::new();
        let entries = grid.and_then(|grid| request.entries(&grid, call, self.program, &mut errors));
        let entries = entries.map_err(|error| errors.push(error)).unwrap_or_default();
        let is_broken =
            |axis: &Axis| axis.scalar.key().is_some_and(|key| self.program.enums[key.id].is_broken);
        if axes.iter().any(is_broken) {
            return Err(Reported);
        }
        if errors.is_empty() && !is_optional && missing.is_none() {
            errors.extend(gaps(&entries, &axes, self.program));
        }
        if !errors.is_empty() {
            self.diagnostics.extend(capped(errors, &call.file));
            return Err(Reported);
        }

        let mut bytes = Vec::new();
        for (keys, (datum, _)) in &entries {
            keys.iter().for_each(|&key| Datum::Count(key).write_to(&mut bytes));
            datum.write_to(&mut bytes);
        }
        self.program.digests.push(
            Digest::default()
                .text(self.rule.as_ref().map_or("", |(name, _)| &name.text))
                .bytes(&bytes),
        );
        let (value, is_present) = self.look_up(&entries, &axes, scalar, missing, span)?;
        let mut text = format!("from {}", call.file.text);
        text.extend(call.get("missing").map(|expr| format!(", or else {}", self.text(expr.span))));
        let line = Line::new(LineKind::Formula, "", text);
        self.notes.script.lines.push(Line {
            value: Some(value).filter(|_| !is_optional && scalar.key().is_none()),
            ..line
        });
        let is_some = if missing.is_some() { self.graph.flag(true) } else { is_present };
        let held = [(is_some, Type::Scalar(Scalar::Bool)), (value, Type::Scalar(scalar))];
        Ok(if is_optional { self.access(Access::Wrap, &held, result.clone()) } else { value })
    }

    /// The value, and whether the file has one. Keys are numbered through the smallest box that holds them all.
    fn look_up(
        &mut self,
        entries: &Entries,
        axes: &[Axis],
        scalar: Scalar,
        missing: Option<NodeId>,
        span: Span,
    ) -> Built<(NodeId, NodeId)> {
        let (mut index, mut is_inside, mut size) =
            (self.graph.whole(0), self.graph.flag(true), 1_i128);
        let mut positions = vec![0; entries.len()];
        for (direction, axis) in axes.iter().enumerate() {
            let own = || entries.keys().map(|keys| keys[direction]);
            let [lo, hi] = if axis.scalar.key().is_some() {
                axis.ends
            } else {
                [own().min(), own().max()].map(Option::unwrap_or_default)
            };
            let Some(product) = size.checked_mul(hi - lo + 1) else {
                return self.fail(
                    Diagnostic::error(span, "these keys are too far apart to be numbered together")
                        .help("give the parameters narrower ranges"),
                );
            };
            size = product;
            positions
                .iter_mut()
                .zip(own())
                .for_each(|(position, key)| *position = *position * (hi - lo + 1) + key - lo);
            let [lo, hi, length] = [lo, hi, hi - lo + 1].map(|number| self.graph.whole(number));
            let clamped = self.graph.clamp(axis.node, Some(lo), Some(hi));
            for (relation, end) in [(Relation::AtLeast, lo), (Relation::AtMost, hi)] {
                let is_within = self.graph.compare(axis.node, relation, end);
                is_inside = self.graph.and(is_inside, is_within);
            }
            let (start, offset) = (
                self.graph.binary(Op::Mul, index, length),
                self.graph.binary(Op::Sub, clamped, lo),
            );
            index = self.graph.binary(Op::Add, start, offset);
        }
        // Each run of the numbering has one value, or none.
        let (mut starts, mut values, mut next) = (Vec::new(), Vec::new(), 0);
        for (&position, (datum, _)) in positions.iter().zip(entries.values()) {
            starts.extend(
                (position > next).then_some(next).into_iter().chain([position]).map(Ratio::whole),
            );
            values.extend((position > next).then_some(None));
            values.push(datum.value(scalar).map(|value| self.graph.value(value, scalar.kind())));
            next = position + 1;
        }
        if next < size {
            starts.push(Ratio::whole(next));
            values.push(None);
        }
        let run = if values.len() as i128 == size {
            index
        } else {
            self.graph.rank(index, &starts[1..], false)
        };
        let constant = missing.filter(|&missing| self.graph.constant(missing).is_some());
        let any = values.iter().flatten().next().copied();
        let filler =
            constant.or(any).unwrap_or_else(|| self.graph.value(scalar.zero(), scalar.kind()));
        let value = self
            .graph
            .pick(run, &Vec::from_iter(values.iter().map(|value| value.unwrap_or(filler))));
        let flags = Vec::from_iter(values.iter().map(|value| self.graph.flag(value.is_some())));
        let has_value =
            if constant.is_some() { self.graph.flag(true) } else { self.graph.pick(run, &flags) };
        let is_present = self.graph.and(is_inside, has_value);
        Ok((
            missing.map_or(value, |missing| self.graph.select(is_present, value, missing)),
            is_present,
        ))
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
