//! What a sheet's modifiers may read, which tags they may have, and which bonus types add up.

use std::rc::Rc;

use super::builder::Builder;
use crate::diagnostic::Diagnostic;
use crate::elaborate::context::{Built, Reported};
use crate::limits::READABLE_VALUES;
use crate::model::{
    Callable, Def, KeyType, Listed, Member, Parameter, ReadSource, Readable, Role, Scalar, SheetId,
    SheetMember, Symbol, Target, Type, reading_type,
};
use crate::syntax::{self, Name, Shown};

/// A listed field or stat, before it is split by any key.
struct Subject {
    member: Member,
    ty: Type,
    key: Option<KeyType>,
    sheets: Vec<Parameter>,
    shown: Shown,
}

impl Builder<'_> {
    /// The listed values come first in a sheet's table, so this runs before any group asks for more.
    pub(super) fn declare_readable(&mut self) {
        let block = self.block;
        for (sheet, item) in self.local_sheets() {
            let impls = || block.impls.iter().filter(|each| each.name.text == item.name.text);
            let first = impls()
                .flat_map(|each| {
                    each.readable
                        .iter()
                        .map(|listed| &listed.name)
                        .chain(&each.tags)
                        .chain(&each.additive)
                })
                .next();
            if let Some(first) = first.filter(|_| self.program.sheets[sheet].store().is_none()) {
                let declared = &self.program.sheets[sheet];
                self.diagnostics.extend(
                    declared
                        .groups
                        .is_empty()
                        .then(|| declared.lacks_store(first.span, "this list")),
                );
                continue;
            }
            impls().flat_map(|each| &each.readable).for_each(|listed| _ = self.list(sheet, listed));
            impls().flat_map(|each| &each.tags).for_each(|name| self.declare_tags(sheet, name));
            self.program.sheets[sheet].additive =
                impls().flat_map(|each| &each.additive).map(|name| name.text.clone()).collect();
            (0..self.program.sheets[sheet].groups.len())
                .for_each(|group| self.declare_asked(sheet, group));
        }
    }

    fn refuse<T>(&mut self, error: Diagnostic) -> Built<T> {
        self.diagnostics.push(error);
        Err(Reported)
    }

    fn list(&mut self, sheet: SheetId, listed: &syntax::Listed) -> Built<()> {
        let name = &listed.name;
        let Subject { member, ty, key, sheets, shown } = self.subject(sheet, listed)?;
        let own = &self.program.sheets[sheet].readable;
        if own.iter().any(|value| matches!(&value.source, ReadSource::Listed(_, Some(other)) if other.member == member)) {
            return self.refuse(Diagnostic::error(name.span, format!("`{}` is already listed", name.text)).help("remove this one"));
        }
        if own.len() + key.map_or(1, |key| key.count) > READABLE_VALUES {
            let message = format!(
                "this is past the limit of {READABLE_VALUES} readable values, where each key counts as one"
            );
            return self.refuse(Diagnostic::error(name.span, message));
        }
        let scalar = ty.element().ok_or(Reported)?;
        for index in
            key.map_or(vec![None], |key| (0..key.count).map(|index| Some((key, index))).collect())
        {
            let position = self.program.sheets[sheet].readable.len();
            let parameters = [&[self.receiver(sheet)], &*sheets].concat();
            let hidden =
                Name { text: format!("__statblock_read{position}").into(), ..name.clone() };
            let def = self.add_def(
                hidden,
                Role::Reading(sheet, position),
                parameters.clone(),
                reading_type(&ty),
            );
            let reading =
                Rc::new(Callable::new(parameters, reading_type(&ty), false, Target::Local(def)));
            let keyed = index.map(|(key, index)| {
                format!("{}[{}]", name.text, self.program.enums[key.id].rows[index].key).into()
            });
            self.program.sheets[sheet].readable.push(Readable {
                name: keyed.unwrap_or(name.text.clone()),
                scalar,
                shown: shown.clone(),
                source: ReadSource::Listed(
                    reading,
                    Some(Listed { name: name.clone(), member, key: index }),
                ),
            });
        }
        Ok(())
    }

    fn subject(&mut self, id: SheetId, listed: &syntax::Listed) -> Built<Subject> {
        let (sheet, name) = (&self.program.sheets[id], &listed.name);
        let error = |problem: &str| {
            Diagnostic::error(name.span, format!("`{}` cannot be readable: {problem}", name.text))
        };
        let subject = match sheet.members.get(&name.text) {
            Some(&SheetMember::Field(position)) => {
                let field = &sheet.fields[position];
                let item = match &field.ty {
                    Type::List(list) if field.ty.per_key().is_some() => &list.item,
                    other => other,
                };
                let member = Member::Field(id, position);
                Subject {
                    member,
                    ty: item.clone(),
                    key: field.ty.per_key(),
                    sheets: Vec::new(),
                    shown: field.shown.clone(),
                }
            }
            Some(SheetMember::Stat(stat)) if let Target::Local(def) = stat.target => {
                let own = &stat.parameters[1..];
                let (sheets, others): (Vec<_>, Vec<_>) = own
                    .iter()
                    .cloned()
                    .partition(|each| matches!(each.ty, Type::Sheet(Some(_), _)));
                let key = others.first().and_then(|first| first.ty.scalar()?.key());
                if let Some(other) = others.get(key.iter().len()) {
                    let error =
                        error(&format!("a modifier has nothing to pass as `{}`", other.name));
                    return self.refuse(
                        error.note(
                            "a listed stat can take sheets that the block knows, and one enum",
                        ),
                    );
                }
                let written = listed.sheets.iter().flatten().map(|name| &name.text);
                if listed.sheets.is_some() && !written.eq(sheets.iter().map(|sheet| &sheet.name)) {
                    let names = Vec::from_iter(sheets.iter().map(|sheet| &*sheet.name)).join(", ");
                    let error = error("these are not the sheets that it takes");
                    return self.refuse(
                        error.help(format!("write `{0}({names})`, or just `{0}`", name.text)),
                    );
                }
                let shown = stat.shown.clone();
                Subject { member: Member::Stat(def), ty: stat.result.clone(), key, sheets, shown }
            }
            Some(_) => {
                let help = format!(
                    "list a stat that reads it, such as `fn total_{0}(&self) -> … = {0};`",
                    name.text
                );
                return self.refuse(error("it is a group").help(help));
            }
            None if matches!(self.program.symbols.get(&name.text), Some(Symbol::Error)) => {
                return Err(Reported);
            }
            None => {
                let message =
                    format!("`{}` has no field or stat named `{}`", sheet.rust.name, name.text);
                return self.refuse(
                    Diagnostic::error(name.span, message)
                        .suggest(&name.text, sheet.members.all().map(|member| &**member)),
                );
            }
        };
        match (&subject.ty, subject.member) {
            (Type::Scalar(_) | Type::Optional(_), _) => Ok(subject),
            (_, Member::Stat(_)) => Err(Reported),
            (ty, Member::Field(..)) => {
                let error = error(&format!("it is a `{}`", self.program.type_name(ty)));
                let note = "modifiers read numbers, bools and enums that the block knows, and an `Option` or a `Per` of those";
                self.refuse(error.note(note).help("list a stat that reads it"))
            }
        }
    }

    fn declare_tags(&mut self, sheet: SheetId, name: &Name) {
        match self.program.symbols.get(&name.text) {
            Some(&Symbol::Enum(id)) => {
                let key = self.program.key_type(id);
                self.program.sheets[sheet].tag_enums.push(key);
            }
            _ => self.unknown_enum(name),
        }
    }

    /// Adds what a group takes from the sheet that is asking. Groups that ask for one name share its place.
    fn declare_asked(&mut self, sheet: SheetId, group: usize) {
        let declaration = self.program.sheets[sheet].groups[group]
            .local
            .as_ref()
            .and_then(|local| local.declaration);
        for input in declaration.into_iter().flat_map(|id| &self.block.groups[id].asking) {
            let name: Rc<str> = format!("asker.{}", input.name.text).into();
            let readable = &self.program.sheets[sheet].readable;
            let position =
                readable.iter().position(|value| value.name == name).unwrap_or(readable.len());
            let error = match (self.resolve_type(&input.ty, None), &input.range) {
                (_, Some(range)) => {
                    Diagnostic::error(range.span, "what a group asks for takes no range")
                        .help("give the range to the field that it comes from")
                }
                (Type::Scalar(scalar), _)
                    if readable.get(position).is_some_and(|other| other.scalar != scalar) =>
                {
                    Diagnostic::error(
                        input.ty.span,
                        format!("another group asks for `{}` with another type", input.name.text),
                    )
                }
                _ if position == READABLE_VALUES => Diagnostic::error(
                    input.name.span,
                    format!("this is past the limit of {READABLE_VALUES} readable values"),
                ),
                (Type::Scalar(scalar), _) => {
                    let sheet = &mut self.program.sheets[sheet];
                    let source = ReadSource::Asked(input.name.text.clone());
                    sheet.readable.extend((position == sheet.readable.len()).then(|| Readable {
                        name,
                        scalar,
                        shown: Shown::default(),
                        source,
                    }));
                    sheet.groups[group].reads.push(position);
                    continue;
                }
                _ => Diagnostic::error(
                    input.ty.span,
                    format!("a group cannot ask for a `{}`", self.source.excerpt(input.ty.span)),
                )
                .note("it asks for a number, a bool, or an enum that the block knows"),
            };
            self.diagnostics.push(error);
        }
    }

    pub(super) fn build_readings(&mut self) {
        for id in self.program.defs.indices() {
            let Def { role: Role::Reading(sheet, position), .. } = self.program.defs[id] else {
                continue;
            };
            let Readable { source: ReadSource::Listed(_, Some(listed)), scalar, .. } =
                self.program.sheets[sheet].readable[position].clone()
            else {
                continue;
            };
            let stored = if let Scalar::Key(_) = scalar {
                self.program.defs[id].result.element()
            } else {
                Some(scalar)
            };
            self.build_def(id, &[], |cx| cx.listed_value(sheet, &listed, stored.ok_or(Reported)?));
        }
    }
}
