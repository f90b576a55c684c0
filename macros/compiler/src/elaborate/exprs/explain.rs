//! The values that a formula reads, as an explanation shows them: on lines of their own, and in
//! place of their names.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::parts::link_parts;
use crate::diagnostic::Span;
use crate::elaborate::context::Context;
use crate::elaborate::reads::{Reach, Read, Reads};
use crate::kinds::{Shape, Term};
use crate::limits::SHOWN_READS;
use crate::model::{Access, Form, Kind, Line, LineKind, NodeId, Op, Piece, Roll, Scalar, Type};

impl Context<'_> {
    pub fn note_dependency(&mut self, name: Rc<str>) {
        self.notes.script.dependencies.push(name);
    }

    pub fn note_read(&mut self, key: Rc<str>, reach: Reach, term: &Term, span: Span) {
        if self.reads.all.len() == SHOWN_READS {
            return;
        }
        let Some(shown) = self.shown(term) else { return };
        let text = if reach == Reach::Name { key.to_string() } else { self.text(span) };
        let node = self.reads.stored.get(&term.node).copied().unwrap_or(term.node);
        let when = match (reach, &self.graph[node].op) {
            _ if term.is_optional() => self.narrowing.path_condition(),
            // A call of the user's own Rust only runs where it is reached.
            (Reach::Name, Op::Call(_) | Op::Foreign(_)) => self.graph[node].operands[0],
            (Reach::Name, _) => self.graph.flag(true),
            _ => self.narrowing.path_condition(),
        };
        let cap = if let Shape::Pool(cap, _) = term.shape { Some(cap) } else { None };
        let key = (reach != Reach::Local).then_some(key);
        self.reads.all.push(Read {
            span,
            key,
            text,
            node: shown,
            when,
            cap,
            term: term.node,
            used: self.narrowing.path_condition(),
        });
    }

    /// The node that an explanation shows for a term, if it shows one.
    pub fn shown(&mut self, term: &Term) -> Option<NodeId> {
        let (node, ty) = match &term.shape {
            &Shape::Key(key) => (term.node, Type::Scalar(Scalar::Key(key))),
            Shape::Optional(held) => {
                let scalar = held.as_ref().map_or(Some(Scalar::Bool), |held| held.scalar())?;
                (
                    self.quietly(|cx| cx.wrapped(term.clone(), scalar, None)).ok()?,
                    Type::Optional(scalar),
                )
            }
            _ => return (term.kind != Kind::Opaque || term.is_enum()).then_some(term.node),
        };
        Some(self.access(Access::Opaque, &[(node, ty)], Type::Other("_".into())))
    }

    /// Adds a line that ends in the formula at `span`.
    pub fn note_formula(&mut self, line: Line, span: Span) {
        self.reads.formulas.push((self.notes.script.lines.len(), span));
        self.notes.script.lines.push(line);
    }

    /// Only now is it known which reads change inside a sum, and so have no one value.
    pub fn finish_script(&mut self) {
        let mut reads = std::mem::take(&mut self.reads);
        let (mut all, formulas) =
            (std::mem::take(&mut reads.all), std::mem::take(&mut reads.formulas));
        let varies = self.graph.varies_in_loop();
        all.retain(|read| !varies[read.node] && !varies[read.when]);
        all.sort_by_key(|read| (self.source.written_order(read.span), u32::MAX - read.span.last));
        for (line, span) in formulas {
            let pieces = self.with_values(span, &all);
            self.notes.script.lines[line].text.extend(pieces);
        }
        self.notes
            .script
            .lines
            .retain(|line| line.when.iter().chain(&line.value).all(|&node| !varies[node]));
        let mut inputs = Vec::new();
        let mut known = HashMap::new();
        let mut rolls = self.roll_lines();
        for read in &all {
            let Some(line) = self.input_line(read, &reads, !varies[read.used]) else { continue };
            // Two rolls that are written alike are still two.
            if let Some(site) = self.notes.rolls.iter().position(|roll| roll.span == read.span) {
                inputs.extend(rolls[site].take().map(|Line { kind, site, .. }| Line {
                    kind,
                    site,
                    ..line
                }));
                continue;
            }
            match *known.entry(&read.text).or_insert(inputs.len()) {
                new if new == inputs.len() => inputs.push(line),
                earlier => self.merge(&mut inputs[earlier], &line),
            }
        }
        inputs.extend(rolls.into_iter().flatten());
        self.notes.script.lines.splice(..0, inputs);
        link_parts(&self.graph, &mut self.notes.script.lines);
        let mut seen = HashSet::new();
        self.notes.script.dependencies.retain(|name| seen.insert(name.clone()));
    }

    /// A line for each roll, with its faces alone, as one in a loop has.
    fn roll_lines(&self) -> Vec<Option<Line>> {
        let line = |(site, Roll { span, key, .. }): (usize, &Roll)| {
            let kind = if key.is_some() { LineKind::Roll } else { LineKind::Input };
            let line = Line::new(kind, key.as_deref().unwrap_or_default(), self.text(*span));
            Some(Line { site: Some(site), ..line })
        };
        self.notes.rolls.iter().enumerate().map(line).collect()
    }

    fn input_line(&self, read: &Read, reads: &Reads, is_outside_loops: bool) -> Option<Line> {
        let before = reads.stored.get(&read.node).copied();
        let is_group = |&node: &NodeId| match self.graph[node].op {
            Op::Foreign(id) => matches!(self.program.foreigns[id].form, Form::Total(_)),
            _ => false,
        };
        let mut line = Line {
            when: Some(read.when),
            value: Some(read.node),
            before,
            read: Some(before.unwrap_or(read.node)).filter(is_group).map(|total| (total, 0)),
            call: reads.calls.get(&read.term).copied(),
            computed_from: vec![read.term],
            shown: reads.shown.get(&read.term).cloned().unwrap_or_default(),
            used: is_outside_loops.then_some(read.used),
            ..Line::new(LineKind::Input, read.key.as_ref()?, &*read.text)
        };
        if let Some(value) = read.cap {
            let cap = Piece::Hole { value, when: read.when, name: "its maximum".into() };
            line.text.extend([Piece::Text(", of ".into()), cap]);
        }
        Some(line)
    }

    /// One call that stands under several conditions gets one line.
    fn merge(&mut self, line: &mut Line, other: &Line) {
        line.computed_from.extend(&other.computed_from);
        line.used = line
            .used
            .zip(other.used)
            .map(|(own, other)| if own == other { own } else { self.graph.or(own, other) });
        let (Some(when), Some(other_when)) = (line.when, other.when) else { return };
        for (own, other) in [(&mut line.value, other.value), (&mut line.before, other.before)] {
            if let (Some(own), Some(other)) = (own, other)
                && *own != other
                && self.graph[*own].kind == self.graph[other].kind
                && self.graph[other].kind != Kind::Opaque
            {
                *own = self.graph.select(when, *own, other);
            }
        }
        line.when = Some(if when == other_when { when } else { self.graph.or(when, other_when) });
    }

    /// Of reads inside each other, the outer one is put in.
    fn with_values(&self, span: Span, reads: &[Read]) -> Vec<Piece> {
        if span.is_long() {
            return vec![Piece::Text(self.source.abridged(span))];
        }
        let mut next = span.first;
        let is_outermost = |read: &&Read| {
            let fits = next <= read.span.first && read.span.last <= span.last;
            next = if fits { read.span.last + 1 } else { next };
            fits
        };
        let shown = reads.iter().filter(is_outermost).collect::<Vec<_>>();
        let holes = shown.iter().map(|read| read.span).collect::<Vec<_>>();
        let mut shown = shown.into_iter();
        let with_hole = |text| {
            let hole = |read: &Read| Piece::Hole {
                value: read.node,
                when: read.when,
                name: self.text(read.span),
            };
            [Some(Piece::Text(text)), shown.next().map(hole)]
        };
        self.source.text_around(span, &holes).into_iter().flat_map(with_hole).flatten().collect()
    }
}
