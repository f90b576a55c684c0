//! The signatures of rules, sheets, sets and tunables.

use statblock_signature::{self as signature, Encode, List};

use super::values::{breakpoint, number, range, shown, shown_as, shown_end, text};
use super::{script, templates};
use crate::model::{
    DefId, EnumId, ForeignId, Group, Limit, Literal, Program, ReadSource, Readable, RustType,
    SIGNATURE_PREFIX, SetId, SheetId, Target, Tunable, Type,
};
use crate::stages::Compiled;
use crate::syntax::{Field, Input, Parsed, Preamble, Rule};

#[derive(Clone, Copy)]
pub enum Exported {
    Rule(DefId),
    Set(SetId),
    Sheet(SheetId),
    Enum(EnumId),
    Tunable(ForeignId),
    /// A position among the program's constants.
    Constant(usize),
}

pub struct Export {
    pub signature: String,
    /// The types that importers name by position.
    pub mentions: Vec<RustType>,
}

/// Gives encoded signatures. All but [`export`](Self::export) are for the runtime.
pub struct Describer<'a> {
    pub(super) parsed: &'a Parsed,
    pub(super) compiled: &'a Compiled,
    pub(super) program: &'a Program,
    /// The types named so far in an export, which has no docs, formulas or scripts.
    pub(super) mentions: Option<Vec<RustType>>,
    /// Tells this block from any other, in an export.
    pub(super) block: u64,
    /// Whether the export is for loaded text, which tells types apart by name and sees nothing private.
    pub(super) is_lent: bool,
}

impl<'a> Describer<'a> {
    pub fn new(parsed: &'a Parsed, compiled: &'a Compiled) -> Self {
        Self {
            parsed,
            compiled,
            program: &compiled.program,
            mentions: None,
            block: 0,
            is_lent: false,
        }
    }

    /// `block` tells this block from any other.
    pub fn export(mut self, block: u64, item: Exported) -> Export {
        (self.mentions, self.block) = (Some(Vec::new()), block);
        let item = match item {
            Exported::Rule(def) => signature::Item::Rule(self.def(def, None)),
            Exported::Set(set) => self.set(set),
            Exported::Enum(id) => signature::Item::Enum(self.whole_enum(id)),
            Exported::Sheet(sheet) => {
                signature::Item::Sheet(self.whole_sheet(sheet, &self.program.sheets[sheet].stats))
            }
            Exported::Constant(position) => {
                let (_, Literal { scalar, value, is_percentage }) =
                    &self.program.constants[position];
                signature::Item::Constant(
                    self.ty(&Type::Scalar(*scalar)),
                    number(value),
                    *is_percentage,
                )
            }
            Exported::Tunable(id) => {
                let tunable = &self.program.foreigns[id];
                signature::Item::Tunable(signature::Rule {
                    result: self.ty(&tunable.result),
                    range: tunable.range.as_ref().map(range),
                    fixed_range: tunable.fixed_range.as_ref().map(range),
                    ..Default::default()
                })
            }
        };
        let encoded: String = signature::Export { block, item }.encoded();
        Export {
            signature: format!("{SIGNATURE_PREFIX}{encoded}"),
            mentions: self.mentions.unwrap_or_default(),
        }
    }

    /// The signature that loaded text imports, and the enums and sheets that it names. Unlike an
    /// export, it is the same wherever it is built.
    pub fn lent(self, item: Exported) -> (String, Vec<RustType>) {
        let (Program { enums, sheets, .. }, describer) =
            (self.program, Self { is_lent: true, ..self });
        let Export { signature, mentions } = describer.export(0, item);
        let known =
            enums.iter().map(|known| &known.rust).chain(sheets.iter().map(|sheet| &sheet.rust));
        let is_named = |known: &&RustType| mentions.iter().any(|named| named.name == known.name);
        (signature, known.filter(is_named).cloned().collect())
    }

    pub(super) fn hides(&self, def: DefId) -> bool {
        self.is_lent && self.program.defs[def].is_private
    }

    pub fn rule(mut self, id: DefId, rule: &Rule) -> String {
        self.def(id, Some(rule)).encoded()
    }

    /// A rule's name alone, for an explanation that has no lines.
    pub fn unexplained(name: &str) -> String {
        signature::Rule { name: text(name), ..Default::default() }.encoded()
    }

    /// The runtime is given the stats apart from this.
    pub fn sheet(mut self, id: SheetId) -> String {
        self.whole_sheet(id, &[]).encoded()
    }

    pub fn tunable(mut self, tunable: &Tunable) -> String {
        let declared = &self.parsed.block.tunables[tunable.declaration];
        let (name, ty) = (&declared.input.name.text, Type::Scalar(tunable.scalar));
        self.member(name, &ty, &tunable.limits, Some((&declared.input, &declared.preamble)))
            .encoded()
    }

    /// Describes a field as if it were a rule, so that it can be explained.
    pub fn field(self, field: &Field) -> String {
        let signature::Input { name, docs, type_name, .. } =
            self.written(&field.input, field.preamble.docs());
        let script = [script::field_line(&name.0)].into_iter().collect();
        signature::Rule {
            name,
            docs,
            type_name,
            script,
            shown: shown_as(&field.preamble.shown),
            ..Default::default()
        }
        .encoded()
    }

    /// The parts of an input that are its source text.
    pub(super) fn written(&self, input: &Input, docs: &str) -> signature::Input<String> {
        let source = &self.parsed.source;
        signature::Input {
            name: text(&input.name.text),
            docs: text(docs),
            type_name: text(source.type_text(input.ty.span)),
            range: input
                .range
                .as_ref()
                .map(|range| text(source.abridged(range.span)))
                .unwrap_or_default(),
            ..Default::default()
        }
    }

    /// Describes a def's types and ranges, and also its text and script if `written` is given.
    pub(super) fn def(&mut self, id: DefId, written: Option<&Rule>) -> signature::Rule<String> {
        let (def, analysis) = (&self.program.defs[id], &self.compiled.analysis);
        let fixed = self.compiled.fixed_analysis.as_ref().filter(|_| def.reads_tunable);
        let first = def.receivers();
        let parameters = def.parameters.iter().enumerate().skip(first).map(|(index, parameter)| {
            let declared = written.and_then(|rule| rule.parameters.get(index - first));
            let [min, max] = [0, 1].map(|side| {
                let bound =
                    declared.and(def.notes.bounds.get(&index)).and_then(|bounds| bounds[side]);
                shown_end(bound.and_then(|bound| analysis.ranges(id)?.get(bound)), side)
            });
            let rest = declared.map(|input| self.written(input, "")).unwrap_or_default();
            signature::Input {
                name: text(&parameter.name),
                ty: self.ty(&parameter.ty),
                min,
                max,
                ..rest
            }
        });
        signature::Rule {
            name: text(&def.name.text),
            parameters: parameters.collect(),
            result: self.ty(&def.result),
            range: analysis.result(id).map(range),
            fixed_range: fixed.and_then(|fixed| fixed.result(id)).map(range),
            is_const: def.is_const,
            calls_extern: def.calls_extern,
            shown: def
                .rule()
                .and_then(|rule| shown_as(&self.parsed.block.rules[rule].preamble.shown)),
            ..written.map(|rule| self.written_rule(id, rule)).unwrap_or_default()
        }
    }

    fn written_rule(&self, id: DefId, rule: &Rule) -> signature::Rule<String> {
        let (source, notes) = (&self.parsed.source, &self.program.defs[id].notes.script);
        let trace = self.compiled.lowered.traces[id].as_ref();
        signature::Rule {
            docs: text(rule.preamble.docs()),
            type_name: rule
                .result
                .as_ref()
                .map(|ty| text(source.type_text(ty.span)))
                .unwrap_or_default(),
            formula: text(source.body_text(rule)),
            dependencies: notes.dependencies.iter().map(text).collect(),
            breakpoints: notes.breakpoints.iter().map(|wording| breakpoint(wording)).collect(),
            script: notes
                .lines
                .iter()
                .filter_map(|line| {
                    script::line(line, &self.program.defs[id].graph, trace?, self.program)
                })
                .collect(),
            ..Default::default()
        }
    }

    /// Describes a field, a group or a tunable.
    fn member(
        &mut self,
        name: &str,
        ty: &Type,
        limits: &[Limit; 2],
        declared: Option<(&Input, &Preamble)>,
    ) -> signature::Input<String> {
        let (ty, mut dependencies) = (self.ty(ty), Vec::new());
        let [(lower, min), (upper, max)] = [0, 1].map(|side| match &limits[side] {
            Limit::Open => Default::default(),
            Limit::Constant(end) => (signature::Limit::Constant(number(end)), shown(end)),
            Limit::Computed(bound) if let Target::Local(def) = bound.target => {
                dependencies
                    .extend(self.program.defs[def].notes.script.dependencies.iter().map(text));
                let end = shown_end(self.compiled.analysis.result(def), side);
                (signature::Limit::Computed(self.def(def, None)), end)
            }
            Limit::Computed(_) | Limit::Error => (signature::Limit::Error, text("")),
        });
        let shown = declared.and_then(|(_, preamble)| shown_as(&preamble.shown));
        let declared = declared.filter(|_| self.mentions.is_none());
        let rest = declared
            .map(|(input, preamble)| self.written(input, preamble.docs()))
            .unwrap_or_default();
        let dependencies = List::from_iter(dependencies);
        signature::Input {
            name: text(name),
            ty,
            lower,
            upper,
            min,
            max,
            dependencies,
            shown,
            ..rest
        }
    }

    fn group(&mut self, group: &Group) -> signature::Group<String> {
        let declared = group.local.as_ref().and_then(|local| local.declaration);
        let declared = declared
            .map(|id| &self.parsed.block.groups[id])
            .map(|item| (&item.input, &item.preamble));
        signature::Group {
            input: signature::Input {
                shown: shown_as(&group.shown),
                ..self.member(&group.name, &Type::Scalar(group.scalar), &group.limits, declared)
            },
            keys: group.keys.as_ref().map_or(0, |(count, _)| *count),
            key: group.keys.as_ref().map(|(_, ty)| self.ty(ty)).unwrap_or_default(),
            fold: text(group.fold.keyword()),
            start: number(&group.start),
            is_declared: declared.is_some(),
            reads: group.reads.iter().copied().collect(),
        }
    }

    fn whole_sheet(&mut self, id: SheetId, stats: &[DefId]) -> signature::Sheet<String> {
        let sheet = &self.program.sheets[id];
        let item = sheet.declaration.map(|item| &self.parsed.block.structs[item]);
        let fields = sheet.fields.iter().zip(item.into_iter().flat_map(|item| &item.fields));
        let is_lent = self.is_lent;
        let fields = fields.filter(|(field, item)| {
            !(is_lent && item.preamble.is_private) || matches!(field.ty, Type::Store(_))
        });
        let stats = Vec::from_iter(stats.iter().filter(|&&stat| !self.hides(stat)));
        signature::Sheet {
            ty: self.rust_type(&sheet.rust),
            docs: text(
                item.filter(|_| self.mentions.is_none()).map_or("", |item| item.preamble.docs()),
            ),
            fields: fields
                .map(|(field, item)| {
                    self.member(
                        &field.name,
                        &field.ty,
                        &field.limits,
                        Some((&item.input, &item.preamble)),
                    )
                })
                .collect(),
            groups: sheet.groups.iter().map(|group| self.group(group)).collect(),
            stats: stats.into_iter().map(|&stat| self.def(stat, None)).collect(),
            readable: Vec::from_iter(sheet.readable.iter().filter(|_| self.mentions.is_some()))
                .into_iter()
                .filter_map(|value| self.readable(value))
                .collect(),
        }
    }

    fn readable(&mut self, value: &Readable) -> Option<signature::Readable<String>> {
        Some(match &value.source {
            ReadSource::Listed(reading, _) if let Target::Local(def) = reading.target => {
                signature::Readable::Listed(self.def(def, None))
            }
            ReadSource::Listed(..) => return None,
            ReadSource::Asked(name) => {
                signature::Readable::Asked(text(name), self.ty(&Type::Scalar(value.scalar)))
            }
        })
    }

    fn set(&mut self, id: SetId) -> signature::Item<String> {
        let local = self.program.sets[id].local.as_ref();
        let body = local.map(|local| self.def(local.body, None)).unwrap_or_default();
        // A set with an error exports no statements.
        let Some(local) = local.filter(|_| body.range.is_some()) else {
            return signature::Item::Set(body, List::default(), List::default());
        };
        let links = local.links.iter().map(|&link| self.def(link, None)).collect();
        let templates = local.exported.iter().map(|each| templates::template(each, &local.links));
        signature::Item::Set(body, links, templates.collect())
    }
}
