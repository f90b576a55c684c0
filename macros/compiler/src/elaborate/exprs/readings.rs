//! The values that a read of a group offers to its modifiers.

use super::options::held;
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::reads::{Joined, Sources};
use crate::kinds::Term;
use crate::model::{
    Access, Callable, Foreign, Form, IntType, Kind, Listed, NodeId, Op, Parameter, ReadSource,
    Readable, Scalar, SheetId, SheetMember, Type, reading_type,
};
use crate::number::Range;
use crate::syntax::Name;

impl Context<'_> {
    /// The body of a reading: a listed field or stat, with an enum as the position of its variant.
    pub fn listed_value(
        &mut self,
        sheet: SheetId,
        listed: &Listed,
        stored: Scalar,
    ) -> Built<NodeId> {
        let (name, span) = (&listed.name, listed.name.span);
        let (owner, key) =
            (self.own_sheet(span), listed.key.map(|(_, index)| self.graph.whole(index as i128)));
        let term =
            match self.program.sheets[sheet].members.get(&name.text).cloned().ok_or(Reported)? {
                SheetMember::Stat(stat) => {
                    let mut sheets = 0..;
                    let mut argument = |parameter: &Parameter| match parameter.ty {
                        Type::Sheet(..) => sheets
                            .next()
                            .map(|index| self.graph.add(Op::Parameter(index), &[], Kind::Opaque)),
                        _ => key,
                    };
                    let operands =
                        stat.parameters.iter().filter_map(&mut argument).collect::<Vec<_>>();
                    self.called(&stat, name, true, &operands, span)?
                }
                field => {
                    let term = self.read_member(&owner, sheet, field, name, None, span)?;
                    match key.zip(self.as_list(&term)) {
                        Some((key, list)) => self.list_item(&list, Access::ClampedItem, key, span),
                        None => term,
                    }
                }
            };
        let Some(held) = held(&term) else { return Ok(self.graph.store(term.node, stored, None)) };
        let value = self.graph.store(held.node, stored, None);
        Ok(self.access(
            Access::Wrap,
            &[(term.node, Type::Scalar(Scalar::Bool)), (value, Type::Scalar(stored))],
            Type::Optional(stored),
        ))
    }

    /// Gathers what the modifiers of each store may read here, as one value.
    pub fn offer_readings(&mut self, sources: &mut Sources, span: Span) -> Built<()> {
        let (mut places, mut values) = (Vec::new(), Vec::new());
        for (store, joined) in sources.stores.iter().enumerate() {
            let readable = self.program.sheets[joined.sheet].readable.clone();
            self.note_reach(joined, &readable);
            for &position in &joined.group.reads {
                let Some(value) = readable.get(position) else { continue };
                let offered = match &value.source {
                    ReadSource::Listed(reading, _) => self.reading(joined.owner, reading, span),
                    ReadSource::Asked(name) => self.asked(joined, name, value.scalar, span)?,
                };
                places.extend(offered.iter().map(|_| (store, position)));
                values.extend(offered);
            }
        }
        if places.is_empty() {
            return Ok(());
        }
        let (arguments, parameters): (Vec<_>, Vec<_>) = values.into_iter().unzip();
        let views_each =
            if sources.stores.iter().any(|joined| joined.group.keys.is_some()) { 2 } else { 1 };
        let form = Form::Readings { places: places.clone(), views_each };
        let foreigns = &mut self.program.foreigns;
        let is_same = |other: &Foreign| {
            matches!(&other.form, Form::Readings { places: own, views_each: each } if (own, *each) == (&places, views_each))
                && other
                    .parameters
                    .iter()
                    .map(Type::plain_parts)
                    .eq(parameters.iter().map(Type::plain_parts))
        };
        let id = foreigns.position(is_same).unwrap_or_else(|| {
            foreigns.push(Foreign {
                is_const: false,
                ..Foreign::pure(
                    form,
                    parameters.clone(),
                    Type::Other("_".into()),
                    Some(Range::Opaque),
                    span,
                )
            })
        });
        sources.readings = Some((self.foreign(id, &arguments, span), places));
        Ok(())
    }

    /// Notes which listed values have their sheets here. A group can read those that some read has.
    fn note_reach(&mut self, joined: &Joined, readable: &[Readable]) {
        let is_in_reach = |(_, value): &(usize, &Readable)| match &value.source {
            ReadSource::Listed(reading, _) => self.sheets_for(&reading.parameters[1..]).is_some(),
            ReadSource::Asked(_) => false,
        };
        let in_reach = Vec::from_iter(
            readable.iter().enumerate().filter(is_in_reach).map(|(position, _)| position),
        );
        if let Some(local) = &mut self.program.sheets[joined.sheet].groups[joined.position].local {
            local.in_reach.get_or_insert_default().extend(in_reach);
        }
    }

    /// For each of `wanted`, the rule's parameter of that sheet: the one of the same name, or else the
    /// only one besides `self`, or else `self`.
    fn sheets_for(&self, wanted: &[Parameter]) -> Option<Vec<usize>> {
        let find = |wanted: &Parameter| {
            // An imported stat knows its sheets only by name, and rustc checks the rest.
            let is_alike = |own: &Type| match (own, &wanted.ty) {
                (Type::Sheet(own, _), Type::Sheet(sheet @ Some(_), _)) => own == sheet,
                (Type::Sheet(own, written), Type::Sheet(None, rust)) => {
                    own.map_or(written, |own| &self.program.sheets[own].rust).name == rust.name
                }
                _ => false,
            };
            let alike = self.parameters.iter().enumerate().filter(|(_, own)| is_alike(&own.ty));
            let named = alike.clone().find(|(_, own)| own.name == wanted.name);
            let only = match *Vec::from_iter(alike.clone().filter(|(_, own)| &*own.name != "self"))
            {
                [] => alike.clone().next(),
                [only] => Some(only),
                _ => None,
            };
            named.or(only).map(|(index, _)| index)
        };
        wanted.iter().map(find).collect()
    }

    /// The operands for a stat of `owner`, if it takes only sheets and this rule has them.
    fn with_sheets(&mut self, owner: NodeId, stat: &Callable) -> Option<Vec<NodeId>> {
        let sheets = self.sheets_for(&stat.parameters[1..])?.into_iter();
        Some(
            [owner]
                .into_iter()
                .chain(sheets.map(|index| self.graph.add(Op::Parameter(index), &[], Kind::Opaque)))
                .collect(),
        )
    }

    fn reading(&mut self, owner: NodeId, reading: &Callable, span: Span) -> Option<(NodeId, Type)> {
        let operands = self.with_sheets(owner, reading)?;
        Some((self.invoke(reading, &operands, span), reading.result.clone()))
    }

    /// The sheet that is asking is `self`, or in a rule without one, the first sheet that has the name.
    fn asked(
        &mut self,
        joined: &Joined,
        name: &str,
        scalar: Scalar,
        span: Span,
    ) -> Built<Option<(NodeId, Type)>> {
        let is_owner = |index| self.graph[joined.owner].op == Op::Parameter(index);
        let mut sheets = self.parameters.iter().enumerate().filter_map(|(index, parameter)| {
            match parameter.ty {
                Type::Sheet(Some(sheet), _) if !is_owner(index) => {
                    Some((index, sheet, self.program.sheets[sheet].members.get(name).cloned()))
                }
                _ => None,
            }
        });
        let is_self = |index| index == 0 && self.sheet.is_some();
        let Some((index, sheet, member)) =
            sheets.find(|(index, _, member)| is_self(*index) || member.is_some())
        else {
            return Ok(None);
        };
        let owner = Term::typed(
            self.graph.add(Op::Parameter(index), &[], Kind::Opaque),
            &self.parameters[index].ty,
            span,
        );
        let hidden = Name { text: name.into(), span, in_string: true };
        let term = match member {
            Some(SheetMember::Stat(stat)) => self.with_sheets(owner.node, &stat).map(|operands| {
                self.quietly(|cx| cx.called(&stat, &hidden, true, &operands, span))
            }),
            Some(field @ SheetMember::Field(_)) => {
                Some(self.quietly(|cx| cx.read_member(&owner, sheet, field, &hidden, None, span)))
            }
            _ => None,
        };
        let fits = |term: &Term| match scalar {
            Scalar::Key(key) => term.key() == Some(key),
            // It stands for an enum that this block has not imported.
            Scalar::Int(IntType::I128) => false,
            Scalar::Bool => term.kind == Kind::Bool && !term.is_optional(),
            _ => term.kind <= scalar.kind() && term.scalar().is_some_and(Scalar::is_number),
        };
        let Some(term) = term.and_then(Result::ok).filter(fits) else {
            let (asker, group) = (&self.program.sheets[sheet].rust.name, &joined.group.name);
            if scalar == Scalar::Int(IntType::I128) {
                let message =
                    format!("`{group}` asks for `{name}`, whose enum this block does not know");
                return self.fail(
                    Diagnostic::error(span, message)
                        .help("add a `use` of that enum inside the block"),
                );
            }
            let ty = self.program.type_name(&Type::Scalar(scalar));
            let message = format!(
                "`{group}` asks each sheet that reads it for `{name}: {ty}`, which `{asker}` does not have"
            );
            return self.fail(
                Diagnostic::error(span, message)
                    .help(format!("give `{asker}` a field or a stat `{name}` of that type")),
            );
        };
        let ty = reading_type(&Type::Scalar(scalar));
        Ok(Some((self.graph.store(term.node, ty.scalar().ok_or(Reported)?, None), ty)))
    }
}
