//! The strings in which rules and sheets describe themselves. The runtime's `reflect` module reads them.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Emitter;
use crate::lowering::{Shown, Trace};
use crate::model::{DefId, Form, Limit, Line, NodeId, Piece, Script, SheetId, Target, Tunable};
use crate::number::{Range, Value};
use crate::syntax::{Input, Preamble, Rule, Step, Struct};

const SECTION: char = '\u{1d}';
const RECORD: char = '\u{1e}';
const FIELD: &str = "\u{1f}";
const HOLE: char = '\u{1}';

/// The user's text must not pass for structure.
fn plain(text: &str) -> String {
    text.replace([SECTION, RECORD, '\u{1f}', HOLE], "\u{fffd}")
}

#[derive(Default)]
struct Text(String);

impl Text {
    fn raw_record(&mut self, fields: &[&str]) {
        self.0.push_str(fields.join(FIELD).trim_end_matches(FIELD));
        self.0.push(RECORD);
    }

    fn record(&mut self, fields: &[&str]) {
        let fields = fields.iter().map(|field| plain(field)).collect::<Vec<_>>();
        self.raw_record(&fields.iter().map(String::as_str).collect::<Vec<&str>>());
    }

    fn next_section(&mut self) {
        self.0.push(SECTION);
    }
}

fn number(value: &Value) -> String {
    match value {
        Value::Float(float) => format!("{float:e}"),
        Value::Exact(exact) => exact.to_string(),
        Value::Bool(flag) => flag.to_string(),
    }
}

/// The lower or the upper end of a range, if it has one.
fn end_of(range: Option<&Range>, is_upper: bool) -> String {
    match range {
        Some(Range::Exact(exact)) => if is_upper { &exact.hi } else { &exact.lo }
            .finite()
            .map(|end| Value::Exact(end.clone())),
        Some(Range::Float(float)) => Some(if is_upper { float.hi } else { float.lo })
            .filter(|end| end.is_finite())
            .map(Value::Float),
        _ => None,
    }
    .as_ref()
    .map(number)
    .unwrap_or_default()
}

impl Emitter<'_> {
    fn input_record(
        &self,
        text: &mut Text,
        input: &Input,
        docs: &str,
        ends: [String; 2],
        dependencies: &str,
    ) {
        let range =
            input.range.as_ref().map(|range| self.source.abridged(range.span)).unwrap_or_default();
        let ty = self.source.abridged(input.ty.span);
        text.record(&[&input.name.text, docs, &ty, &range, &ends[0], &ends[1], dependencies]);
    }

    pub(super) fn rule_text(&self, id: DefId, rule: &Rule) -> Literal {
        let def = &self.program.defs[id];
        let Script { dependencies, breakpoints, lines } = &def.notes.script;
        let mut text = Text::default();
        let result = rule.result.as_ref().map(|ty| self.source.text(ty.span)).unwrap_or_default();
        text.record(&[
            &rule.name.text,
            &self.source.docs(&rule.preamble.attributes),
            &result,
            &self.body_text(rule),
        ]);
        text.next_section();
        for (index, input) in (def.sheet().iter().len()..).zip(&rule.parameters) {
            let end = |side| {
                let bound = def.notes.bounds.get(&index).and_then(|bounds| bounds[side]);
                end_of(bound.and_then(|bound| self.analysis.ranges(id)?.get(bound)), side == 1)
            };
            self.input_record(&mut text, input, "", [0, 1].map(end), "");
        }
        text.next_section();
        dependencies.iter().for_each(|name| text.record(&[name]));
        text.next_section();
        for each in breakpoints {
            text.record(&[
                each.label.as_deref().unwrap_or_default(),
                &each.condition,
                &each.effects,
            ]);
        }
        text.next_section();
        if let Some(trace) = &self.lowered.traces[id] {
            lines.iter().for_each(|line| _ = self.line_record(&mut text, line, trace));
        }
        Literal::string(&text.0)
    }

    /// Where each reading's stores and tags start among a recording's, and then how many there are in all.
    pub(super) fn source_positions(&self, trace: &Trace) -> Vec<usize> {
        let mut positions = vec![0];
        for (_, foreign, _) in &trace.readings {
            let Form::Total(read) = &self.program.foreigns[*foreign].form else { continue };
            positions.push(positions[positions.len() - 1] + read.slots.len() + read.tags.len());
        }
        positions
    }

    /// `None` if the line can never appear.
    fn line_record(&self, text: &mut Text, line: &Line, trace: &Trace) -> Option<()> {
        let reference = |node: Option<NodeId>| match node.and_then(|node| trace.shown.get(&node)) {
            Some(Shown::Cell(cell)) => format!("#{cell}"),
            Some(Shown::Constant(value)) => number(value),
            None => String::new(),
        };
        let [when, value, before, times, beaten] =
            [line.when, line.value, line.before, line.times, line.beaten].map(reference);
        let is_lost =
            |node: Option<NodeId>| node.is_some_and(|node| !trace.shown.contains_key(&node));
        if when == "false" || is_lost(line.when) || is_lost(line.times) {
            return None;
        }
        let piece = |piece: &Piece| -> String {
            match piece {
                Piece::Text(text) => plain(text),
                Piece::Hole { value, when, name } => {
                    format!(
                        "{HOLE}{}|{}|{}{HOLE}",
                        reference(Some(*value)),
                        reference(Some(*when)),
                        plain(name)
                    )
                }
            }
        };
        let read = |(total, offset)| {
            let reading = trace.readings.iter().position(|(node, ..)| *node == total)?;
            let positions = self.source_positions(trace);
            Some(format!(
                "{} {} {offset}",
                positions[reading],
                positions[reading + 1] - positions[reading]
            ))
        };
        text.raw_record(&[
            line.kind,
            &plain(&line.key),
            &line.text.iter().map(piece).collect::<String>(),
            line.step.map_or("", Step::keyword),
            when.trim_end_matches("true"),
            &value,
            &before,
            &times,
            beaten.trim_end_matches("false"),
            &line.read.and_then(read).unwrap_or_default(),
        ]);
        Some(())
    }

    fn member_record(
        &self,
        text: &mut Text,
        input: &Input,
        preamble: &Preamble,
        limits: &[Limit; 2],
    ) {
        let mut dependencies = Vec::new();
        let ends = [0, 1].map(|side| match &limits[side] {
            Limit::Constant(value) => number(value),
            Limit::Computed(bound) if let Target::Local(def) = bound.target => {
                dependencies.extend_from_slice(&self.program.defs[def].notes.script.dependencies);
                end_of(self.analysis.result(def), side == 1)
            }
            _ => String::new(),
        });
        self.input_record(
            text,
            input,
            &self.source.docs(&preamble.attributes),
            ends,
            &dependencies.join(" "),
        );
    }

    pub(super) fn tunable_text(&self, tunable: &Tunable) -> Literal {
        let mut text = Text::default();
        self.member_record(
            &mut text,
            &tunable.syntax.input,
            &tunable.syntax.preamble,
            &tunable.limits,
        );
        Literal::string(text.0.trim_end_matches(RECORD))
    }

    pub(super) fn sheet_info(&self, id: SheetId, item: &Struct) -> TokenStream {
        let (sheet, mut text) = (&self.program.sheets[id], Text::default());
        text.record(&[&item.name.text, &self.source.docs(&item.preamble.attributes)]);
        text.next_section();
        for (field, declared) in sheet.fields.iter().zip(&item.fields) {
            self.member_record(&mut text, &declared.input, &declared.preamble, &field.limits);
        }
        text.next_section();
        for group in &sheet.groups {
            if let Some(declared) = group.local.as_ref().and_then(|local| local.syntax.as_ref()) {
                self.member_record(&mut text, &declared.input, &declared.preamble, &group.limits);
            }
        }
        let runtime = self.runtime;
        let support = self.support();
        let text = Literal::string(&text.0);
        let stats = sheet
            .stats
            .iter()
            .filter_map(|&stat| Some(self.rule_text(stat, self.program.defs[stat].syntax()?)));
        quote!(const INFO: #runtime::SheetInfo = #support::sheet_info(#text, &[#(#stats),*]);)
    }

    pub(super) fn rule_info(&self, id: DefId, rule: &Rule) -> TokenStream {
        let runtime = self.runtime;
        let support = self.support();
        let text = self.rule_text(id, rule);
        quote! {
            /// Its docs, inputs, formula and breakpoints, as data.
            pub const INFO: #runtime::RuleInfo = #support::rule_info(#text);
        }
    }

    /// The description of a field as if it were a rule: cell 0 is as stored, and cell 1 as read.
    pub(super) fn field_text(&self, input: &Input, preamble: &Preamble) -> Literal {
        let (name, mut text) = (&input.name.text, Text::default());
        text.record(&[
            name,
            &self.source.docs(&preamble.attributes),
            &self.source.abridged(input.ty.span),
        ]);
        (0..4).for_each(|_| text.next_section());
        text.record(&["input", name, name, "", "", "#1", "#0"]);
        Literal::string(&text.0)
    }
}
