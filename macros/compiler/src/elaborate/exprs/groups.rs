//! Reading groups: by name in a formula, and through `modifiable` in a pipeline.
//!
//! The arguments of a read are sheets, whose modifiers join in, and tags.

use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::pipeline::{Choice, Pipeline};
use crate::elaborate::reads::{Joined, Sources};
use crate::kinds::{Expected, Shape, Term};
use crate::limits::{JOINED_STORES, READ_TAGS, TAG_BYTES};
use crate::model::{
    Contribution, Foreign, Form, Group, GroupRead, InputUse, IntType, KeyType, Kind, Limit, NodeId,
    Op, Scalar, SheetId, Symbol, Tag, Type, steps_type,
};
use crate::number::{End, Interval, Range, Rounding};
use crate::syntax::{Aggregate, Argument, Expr, ExprKind, Name, Shown, Step};

const ID: Scalar = Scalar::Int(IntType::I128);

impl Context<'_> {
    pub fn read_group(
        &mut self,
        owner: &Term,
        sheet: SheetId,
        group: &Group,
        arguments: &[Argument],
        span: Span,
    ) -> Built<Term> {
        if group.fold == Aggregate::Steps {
            let message = format!("`{}` is a group of steps, not a number", group.name);
            return self.fail(Diagnostic::error(span, message).help(format!(
                "pass its sheet to `modifiable(…)` in a rule named `{}`",
                group.name
            )));
        }
        let mut sources = Sources::default();
        self.join(&mut sources, owner, sheet, group)?;
        self.gather_sources(&mut sources, group, arguments, span)?;
        if group.keys.is_some() {
            self.keyed_groups.push(sources);
            return Ok(Term::shaped(
                owner.node,
                Kind::Opaque,
                span,
                Shape::KeyedGroup(self.keyed_groups.len() - 1),
            ));
        }
        let term = self.held_total(&sources, span)?;
        self.notes.inputs.push(InputUse {
            node: term.node,
            span,
            scalar: group.scalar,
            takes_range: !self.program.is_loaded,
        });
        Ok(term)
    }

    fn held_total(&mut self, sources: &Sources, span: Span) -> Built<Term> {
        let Joined { group, .. } = sources.stores.first().ok_or(Reported)?;
        let total = self.total(sources, 0, false, span)?;
        let term =
            self.within_limits(total, &Type::Scalar(group.scalar), &group.limits, None, span)?;
        self.reads.note_shown(term.node, &group.shown);
        Ok(term)
    }

    /// Finishes the read of a group with its key.
    pub fn keyed_total(&mut self, read: usize, key: &Expr, span: Span) -> Built<(Term, Type)> {
        let mut sources = self.keyed_groups[read].clone();
        let Joined { group, .. } = sources.stores.first().ok_or(Reported)?;
        let ty = Type::Scalar(group.scalar);
        sources.key = Some(self.key_of(key, group.key().ok_or(Reported)?)?);
        Ok((self.held_total(&sources, span)?, ty))
    }

    /// The key of `modifiable[key]`. A stat's own groups say which enum it is of.
    fn key_of_steps(&mut self, key: &Expr, name: &str) -> Built<(NodeId, KeyType)> {
        let own = self.sheet.and_then(|sheet| self.program.sheets[sheet].group(name)?.key());
        let term = self.term_for(key, Expected::key(own))?;
        match term.key() {
            Some(_)
                if own.is_none()
                    && self
                        .sheet
                        .is_some_and(|sheet| self.program.sheets[sheet].store().is_some()) =>
            {
                self.fail(
                    Diagnostic::error(
                        key.span,
                        "the key of a stat's modifiers must be one of its parameters",
                    )
                    .help("write `fn resist(&self, element: Element)`, and `modifiable[element];`"),
                )
            }
            Some(key) => Ok((term.node, key)),
            None => {
                let message = format!(
                    "a key is an enum that the block knows, but `{}` is {}",
                    self.text(key.span),
                    term.describe()
                );
                self.fail(Diagnostic::error(key.span, message))
            }
        }
    }

    /// The groups of steps count as one statement, which always holds.
    pub fn modifiable(
        &mut self,
        key: Option<&Expr>,
        arguments: &[Argument],
        span: Span,
        pipeline: &mut Pipeline,
    ) -> Built<()> {
        if std::mem::replace(&mut pipeline.is_modifiable, true) {
            return self.fail(
                Diagnostic::error(span, "this pipeline is already `modifiable`")
                    .help("give all its sheets and tags to one, as in `modifiable(army, tags);`"),
            );
        }
        let Some((name, Some(result))) = self.rule.clone() else { return Err(Reported) };
        let key = key.map(|key| self.key_of_steps(key, &name.text)).transpose()?;
        let wanted = Group {
            name: name.text,
            keys: key.map(|(_, key)| (key.count, Type::Scalar(Scalar::Key(key)))),
            scalar: steps_type(result),
            fold: Aggregate::Steps,
            start: steps_type(result).zero(),
            limits: [Limit::Open, Limit::Open],
            slot: 0,
            reads: Vec::new(),
            shown: Shown::default(),
            local: None,
        };
        let mut sources = Sources { key: key.map(|(node, _)| node), ..Sources::default() };
        if let Some(sheet) =
            self.sheet.filter(|&sheet| self.program.sheets[sheet].store().is_some())
        {
            let owner = self.own_sheet(span);
            self.join(&mut sources, &owner, sheet, &wanted)?;
        }
        self.gather_sources(&mut sources, &wanted, arguments, span)?;
        if sources.stores.is_empty() {
            return self.fail(match self.sheet {
                Some(sheet) => self.program.sheets[sheet].lacks_store(span, "this stat"),
                None => Diagnostic::error(span, "a free rule has no modifiers of its own")
                    .help("name a sheet that has them, as in `modifiable(army);`"),
            });
        }
        let mut amounts = Vec::new();
        for (offset, step) in Step::ALL.into_iter().enumerate() {
            amounts.push((step, self.total(&sources, offset, false, span)?));
        }
        let holds = self.graph.flag(true);
        let steps = amounts.first().map(|(_, flat)| *flat);
        pipeline
            .stage
            .contributions
            .push(Contribution { amounts, ..Contribution::new(holds, holds, None) });
        let [is_set, value] =
            [true, false].map(|asks| self.total(&sources, Step::ALL.len(), asks, span));
        pipeline.stage.overrides.push(Choice {
            holds: is_set?,
            value: value?,
            label: None,
            caption: None,
            text: String::new(),
            steps,
        });
        Ok(())
    }

    fn gather_sources(
        &mut self,
        sources: &mut Sources,
        wanted: &Group,
        arguments: &[Argument],
        span: Span,
    ) -> Built<()> {
        self.not_const(
            span,
            &format!("the group `{}`", wanted.name),
            "remove `const` from this rule",
        );
        let source = |argument: &Argument| match &argument.name {
            Some(name) => self
                .fail(Diagnostic::error(name.span, "a group takes sheets and tags, without names")),
            None => self.add_source(sources, wanted, &argument.value),
        };
        let outcomes = arguments.iter().map(source).collect::<Vec<_>>();
        if sources.tags.len() > READ_TAGS {
            let message = format!("this is past the limit of {READ_TAGS} tags for one group");
            return self.fail(
                Diagnostic::error(span, message).help("pass several as one value of type `Tags`"),
            );
        }
        outcomes.into_iter().collect::<Built<()>>()?;
        for joined in &sources.stores {
            let Some(local) = &mut self.program.sheets[joined.sheet].groups[joined.position].local
            else {
                continue;
            };
            let new = sources
                .tags
                .iter()
                .filter(|tag| !local.tags.contains(tag))
                .cloned()
                .collect::<Vec<_>>();
            local.tags.extend(new);
        }
        self.offer_readings(sources, span)
    }

    fn add_source(&mut self, sources: &mut Sources, wanted: &Group, expr: &Expr) -> Built<()> {
        if let ExprKind::Quoted(name) = &expr.bare().kind {
            if !(1..=TAG_BYTES).contains(&name.text.len()) {
                return self.fail(Diagnostic::error(
                    name.span,
                    format!("a tag has 1 to {TAG_BYTES} bytes"),
                ));
            }
            sources.tags.push(Tag::Name(name.text.clone()));
            return Ok(());
        }
        let term = self.term(expr)?;
        let (tag, node, ty) = match &term.shape {
            Shape::Opaque(Type::Sheet(Some(sheet), _) | Type::Nested(Some(sheet), _)) => {
                return self.join(sources, &term, *sheet, wanted);
            }
            Shape::Opaque(Type::Sheet(None, rust) | Type::Nested(None, rust)) => {
                return self.unknown_sheet(rust, term.span);
            }
            Shape::Opaque(ty @ Type::Enum(rust)) if &*rust.name == "Tags" => {
                (Tag::Set, term.node, ty.clone())
            }
            &Shape::Key(key) => (Tag::Key(key), term.node, Type::Scalar(Scalar::Key(key))),
            _ if term.kind == Kind::Whole => {
                (Tag::Id, self.graph.store(term.node, ID, None), Type::Scalar(ID))
            }
            _ => {
                let message = format!(
                    "a group takes sheets and tags, but `{}` is {}",
                    self.text(term.span),
                    term.describe()
                );
                return self.fail(
                    Diagnostic::error(term.span, message)
                        .note("a tag is a name in quotes, a variant of an enum that the block knows, a whole number that is an id, or a value of type `Tags`"),
                );
            }
        };
        sources.tags.push(tag);
        sources.tag_values.push((node, ty));
        Ok(())
    }

    /// Takes in a sheet's modifiers for its own group like `wanted`.
    fn join(
        &mut self,
        sources: &mut Sources,
        owner: &Term,
        id: SheetId,
        wanted: &Group,
    ) -> Built<()> {
        let sheet = &self.program.sheets[id];
        let (name, group) = (&sheet.rust.name, &wanted.name);
        let key = |group: &Group| {
            group
                .keys
                .as_ref()
                .map(|(_, ty)| format!("[{}]", self.program.type_name(ty)))
                .unwrap_or_default()
        };
        let most_stores = if wanted.keys.is_some() { JOINED_STORES / 2 } else { JOINED_STORES };
        let error = match sheet.group(group) {
            Some(Group { keys: Some((_, Type::Enum(rust))), .. }) => Diagnostic::error(
                owner.span,
                format!(
                    "this block does not know the enum `{}`, which `{group}` is keyed by",
                    rust.name
                ),
            )
            .help(format!(
                "add `use {};` inside the block, with its path if it needs one",
                rust.name
            )),
            None if matches!(self.program.symbols.get(group), Some(Symbol::Error)) => {
                return Err(Reported);
            }
            None => Diagnostic::error(owner.span, format!("`{name}` has no group named `{group}`"))
                .help(format!("add `group {group}{}: {wanted};` to `impl {name}`", key(wanted))),
            Some(found)
                if matches!(found.limits[0], Limit::Error)
                    || matches!(wanted.limits[0], Limit::Error) =>
            {
                return Err(Reported);
            }
            Some(found)
                if (found.scalar, found.fold, &found.start, found.key())
                    != (wanted.scalar, wanted.fold, &wanted.start, wanted.key()) =>
            {
                Diagnostic::error(
                    owner.span,
                    format!("`{group}` of `{name}` is declared differently, so it cannot join in"),
                )
                .note(match found.key() == wanted.key() {
                    true => format!("it is `{found}` there, and `{wanted}` here"),
                    false => format!(
                        "it is `{group}{}` there, and `{group}{}` here",
                        key(found),
                        key(wanted)
                    ),
                })
            }
            Some(_) if sources.stores.iter().any(|joined| joined.owner == owner.node) => {
                Diagnostic::error(
                    owner.span,
                    format!("the modifiers of `{}` already count", self.text(owner.span)),
                )
            }
            Some(_) if sources.stores.len() == most_stores => Diagnostic::error(
                owner.span,
                format!("this is past the limit of {most_stores} sheets for one group"),
            ),
            Some(found) => {
                let (found, field) = (found.clone(), sheet.store().ok_or(Reported)?);
                let position = sheet
                    .groups
                    .iter()
                    .position(|group| group.name == found.name)
                    .ok_or(Reported)?;
                let store = self.stored_field(owner, id, field, owner.span);
                sources.stores.push(Joined {
                    sheet: id,
                    owner: owner.node,
                    store,
                    group: found,
                    position,
                });
                return Ok(());
            }
        };
        self.fail(error)
    }

    /// `offset` chooses among the slots of a group of steps.
    fn total(
        &mut self,
        sources: &Sources,
        offset: usize,
        asks_if_set: bool,
        span: Span,
    ) -> Built<NodeId> {
        let first = &sources.stores.first().ok_or(Reported)?.group;
        let read = GroupRead {
            groups: sources.stores.iter().map(|joined| (joined.sheet, joined.position)).collect(),
            readings: sources.readings.iter().flat_map(|(_, places)| places.clone()).collect(),
            slots: sources.stores.iter().map(|joined| joined.group.slot + offset).collect(),
            keyed: first.keys.as_ref().map(|(count, _)| (first.stride(), *count)),
            tags: sources.tags.clone(),
            scalar: first.scalar,
            is_ranked: first.fold.weight().is_some(),
            asks_if_set,
            bound: matches!(first.fold, Aggregate::Max | Aggregate::Min)
                .then(|| (first.fold == Aggregate::Max, first.start.clone())),
        };
        let stores = sources.stores.iter().map(|joined| (joined.store, Type::Store(None)));
        let (arguments, parameters): (Vec<NodeId>, Vec<Type>) = stores
            .chain(sources.key.map(|key| (key, Type::Scalar(Scalar::Int(IntType::U32)))))
            .chain(sources.tag_values.iter().cloned())
            .chain(sources.readings.iter().map(|(node, _)| (*node, Type::Other("_".into()))))
            .unzip();
        let foreigns = &mut self.program.foreigns;
        let id = *self.program.group_reads.entry(read).or_insert_with_key(|read| {
            let result = Type::Scalar(if asks_if_set { Scalar::Bool } else { read.scalar });
            let range = Some(read.range(result.range()));
            let form = Form::Total(read.clone());
            foreigns.push(Foreign {
                form,
                parameters,
                result,
                range,
                is_const: false,
                calls_extern: false,
                fixed_range: None,
                span,
            });
            foreigns.last_idx()
        });
        Ok(self.foreign(id, &arguments, span))
    }

    /// The rule `name` at the def's one parameter, which is a rank.
    pub fn weight(&mut self, name: &Name, result: Scalar) -> Built<NodeId> {
        let rule = match self.program.symbols.get(&name.text) {
            Some(Symbol::Function(rule)) => rule.clone(),
            Some(Symbol::Error) => return Err(Reported),
            _ => {
                return self
                    .unknown(name, self.names().unknown_function(name, &[name.span], self.source));
            }
        };
        let types =
            rule.parameters.iter().map(|parameter| parameter.ty.scalar()).collect::<Vec<_>>();
        let (&[Some(scalar @ Scalar::Int(_))], true) =
            (types.as_slice(), rule.result.scalar().is_some_and(Scalar::is_number))
        else {
            let message = format!(
                "`{}` cannot give weights: it must take one integer, and give a number",
                name.text
            );
            return self.fail(Diagnostic::error(name.span, message));
        };
        let rank = self.graph.add(Op::Parameter(0), &[], Kind::Whole);
        let rank = self.graph.store(rank, scalar, None);
        let weight = self.called(&rule, name, false, &[rank], name.span)?;
        Ok(self.graph.store(weight.node, result, Some(Rounding::Nearest)))
    }
}

impl GroupRead {
    /// The greatest of some amounts is at least their start, and so on.
    fn range(&self, of_type: Range) -> Range {
        match (&self.bound, of_type) {
            (Some((is_max, start)), Range::Exact(Interval { lo, hi, .. }))
                if let Some(start) = start.exact() =>
            {
                let start = End::At(start.clone());
                Range::Exact(if *is_max {
                    Interval::new(start, hi)
                } else {
                    Interval::new(lo, start)
                })
            }
            (_, all) => all,
        }
    }
}
