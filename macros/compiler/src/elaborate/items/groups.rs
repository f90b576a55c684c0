//! A sheet's groups: those that it declares, and those of its `modifiable` stats.

use std::rc::Rc;

use super::builder::Builder;
use crate::diagnostic::{Diagnostic, Span, loose};
use crate::elaborate::context::{Built, Reported};
use crate::limits::GROUP_KEYS;
use crate::model::{
    DefId, Group, IntType, KeyType, Limit, LocalGroup, Parameter, Role, Scalar, SheetId,
    SheetMember, Symbol, Type, steps_type,
};
use crate::number::{Ratio, Value};
use crate::syntax::{
    self, Aggregate, Body, ExprKind, GroupId, Name, Preamble, Rule, StatementKind, is_identifier,
};

/// `max_health` as `MaxHealth`, where that is still a name.
pub fn variant_name(name: &str) -> Rc<str> {
    let capitalised = |word: &str| -> String {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    };
    let camel = name.split('_').map(capitalised).collect::<String>();
    if is_identifier(&camel) && camel != "Self" { camel.into() } else { name.into() }
}

impl Builder<'_> {
    pub(super) fn declare_group(&mut self, sheet: SheetId, id: GroupId) {
        let item = &self.block.groups[id];
        let name = &item.input.name;
        if self.is_member_taken(sheet, name) {
            return;
        }
        let declared = &self.program.sheets[sheet];
        if declared.store().is_none() && declared.groups.is_empty() {
            self.diagnostics.push(declared.lacks_store(name.span, "this group"));
        }
        let (scalar, is_sound) =
            self.group_type(item).map_or((Scalar::F64, false), |scalar| (scalar, true));
        let settings = if is_sound { self.settings(item, scalar) } else { Err(Reported) };
        let (start, limits) = settings.unwrap_or((scalar.zero(), [Limit::Error, Limit::Error]));
        let mut local = self.local_group(sheet, name, &item.preamble);
        local.declaration = Some(id);
        local.weight = item.fold.weight().map(|weight| self.add_weight(sheet, weight, scalar));
        let group = Group {
            name: name.text.clone(),
            scalar,
            keys: item.key.as_ref().and_then(|key| self.keys_named(key, &name.text, sheet)),
            fold: item.fold.with_weight(()),
            start,
            limits,
            slot: 0,
            reads: Vec::new(),
            shown: item.preamble.shown.clone(),
            local: Some(local),
        };
        let position = self.program.sheets[sheet].add_group(group);
        self.program.sheets[sheet].members.insert(&name.text, SheetMember::Group(position));
    }

    /// A stat that is `modifiable` has groups of its own, if its sheet has a store for them.
    pub(super) fn declare_steps(&mut self, sheet: SheetId, rule: &Rule, result: &Type) {
        let statements =
            if let Body::Pipeline(statements) = &rule.body { &statements[..] } else { &[] };
        let key = statements.iter().find_map(|statement| {
            if let StatementKind::Modifiable(key, _) = &statement.kind { Some(key) } else { None }
        });
        if key.is_none() {
            self.diagnostics.extend(rule.preamble.aliases.first().map(|(span, _)| {
                Diagnostic::error(
                    *span,
                    format!("`{}` is not `modifiable`, so no save can name it", rule.name.text),
                )
                .help("remove this alias")
            }));
        } else if self.program.sheets[sheet].store().is_some() {
            let scalar = steps_type(result.scalar().unwrap_or(Scalar::Decimal));
            let local = Some(self.local_group(sheet, &rule.name, &rule.preamble));
            let parameter = key.and_then(|key| {
                let ExprKind::Name(name) = &key.as_ref()?.bare().kind else { return None };
                rule.parameters.iter().find(|input| {
                    input.name.text == name.text
                        || name.in_string && loose(&input.name.text) == loose(&name.text)
                })
            });
            let key = parameter.and_then(|input| {
                Some((self.resolve_type(&input.ty, None).scalar()?.key()?, input.ty.span))
            });
            let keys = key.map(|(key, span)| self.keys(key, span, &rule.name.text, sheet));
            self.program.sheets[sheet].add_group(Group {
                name: rule.name.text.clone(),
                scalar,
                keys,
                fold: Aggregate::Steps,
                start: scalar.zero(),
                limits: [Limit::Open, Limit::Open],
                slot: 0,
                reads: Vec::new(),
                shown: rule.preamble.shown.clone(),
                local,
            });
        }
    }

    fn keys_named(&mut self, name: &Name, group: &str, sheet: SheetId) -> Option<(usize, Type)> {
        let Some(&Symbol::Enum(id)) = self.program.symbols.get(&name.text) else {
            self.unknown_enum(name);
            return None;
        };
        Some(self.keys(self.program.key_type(id), name.span, group, sheet))
    }

    pub(super) fn unknown_enum(&mut self, name: &Name) {
        if !self.block.broken.iter().any(|broken| broken.text == name.text) {
            let message = format!("this block does not know an enum named `{}`", name.text);
            let help = format!(
                "declare it in a block, and if that is another one, add `use {};` to this",
                name.text
            );
            self.diagnostics.push(Diagnostic::error(name.span, message).help(help));
        }
    }

    fn keys(&mut self, key: KeyType, span: Span, group: &str, sheet: SheetId) -> (usize, Type) {
        let name = &self.program.enums[key.id].rust.name;
        if key.count > GROUP_KEYS {
            self.diagnostics.push(
                Diagnostic::error(
                    span,
                    format!(
                        "`{name}` has {} variants, past the limit of {GROUP_KEYS} keys for a group",
                        key.count
                    ),
                )
                .note("every store keeps a total for each key")
                .help("use one group, and tell its modifiers apart by a tag or an id"),
            );
        }
        let all = format!("{}All", variant_name(group));
        let mut others = self.program.sheets[sheet].groups.iter();
        if let Some(other) =
            others.find(|other| other.local.as_ref().is_some_and(|local| *local.variant == all))
        {
            let message = format!(
                "`{}` and all keys of `{group}` would both be the variant `{all}`",
                other.name
            );
            self.diagnostics.push(Diagnostic::error(span, message).help("rename one of them"));
        }
        (key.count.min(GROUP_KEYS), Type::Scalar(Scalar::Key(key)))
    }

    /// Saves know a group by its name or an alias, and Rust by its variant, so each must be its own.
    fn local_group(&mut self, sheet: SheetId, name: &Name, preamble: &Preamble) -> LocalGroup {
        let aliases = preamble.aliases.iter().map(|(_, alias)| alias).collect::<Vec<_>>();
        let mut variant = variant_name(&name.text);
        for other in &self.program.sheets[sheet].groups {
            let Some(local) = &other.local else { continue };
            let is_taken =
                |own: &&&Name| own.text == other.name || local.aliases.contains(&own.text);
            let (span, message) = match [name].iter().chain(&aliases).find(is_taken) {
                Some(own) => (
                    own.span,
                    format!("`{}` already stands for the group `{}`", own.text, other.name),
                ),
                None if local.variant == variant
                    || other.keys.is_some() && format!("{}All", local.variant) == *variant =>
                {
                    (
                        name.span,
                        format!(
                            "`{}` and `{}` would both be the variant `{variant}`",
                            other.name, name.text
                        ),
                    )
                }
                None => continue,
            };
            self.diagnostics.push(Diagnostic::error(span, message).help("rename one of them"));
            if local.variant == variant || format!("{}All", local.variant) == *variant {
                variant = format!("{variant}{}", self.program.sheets[sheet].groups.len()).into();
            }
        }
        for alias in aliases.iter().filter(|alias| !is_identifier(&alias.text)) {
            self.diagnostics.push(
                Diagnostic::error(
                    alias.span,
                    format!("{:?} cannot have been a group's name", alias.text),
                )
                .help("give the old name alone, without a step"),
            );
        }
        let aliases = aliases.iter().map(|alias| alias.text.clone()).collect::<Vec<_>>();
        LocalGroup { variant, aliases, ..LocalGroup::default() }
    }

    fn group_type(&mut self, item: &syntax::Group) -> Built<Scalar> {
        let (span, keyword) = (item.input.ty.span, item.fold.keyword());
        let error = match (self.resolve_type(&item.input.ty, None).scalar(), &item.fold) {
            (None | Some(Scalar::Bool | Scalar::Key(_)), _) => Diagnostic::error(
                span,
                format!("a group cannot be a `{}`", self.source.excerpt(span)),
            )
            .note("it is an integer, a `Decimal`, a float or the block's `extern type`"),
            (Some(Scalar::Int(_)), Aggregate::Rank(_) | Aggregate::Steps) => Diagnostic::error(
                span,
                format!("`{keyword}` takes percentages, so its group cannot be whole"),
            )
            .help("make it a `Decimal`"),
            (Some(scalar), _) => return Ok(scalar),
        };
        self.diagnostics.push(error);
        Err(Reported)
    }

    /// Evaluates a group's start and its range.
    fn settings(&mut self, item: &syntax::Group, scalar: Scalar) -> Built<(Value, [Limit; 2])> {
        let (allowed, keyword) = (&item.preamble.allowed, item.fold.keyword());
        let whole = |value: u8| {
            if scalar.kind().is_float() {
                Value::Float(value.into())
            } else {
                Value::Exact(Ratio::whole(value.into()))
            }
        };
        let start = match (&item.fold, &item.start) {
            (Aggregate::Steps, _) if item.start.is_some() || item.input.range.is_some() => {
                Err(Diagnostic::error(item.span, "a group of `steps` takes no `from` and no range")
                    .help("use `base` and `clamp` in the rules that read it"))
            }
            (_, Some(start)) => Ok(self.constants(allowed, |cx| cx.constant_of(start, scalar))?),
            (Aggregate::Max | Aggregate::Min, None) => Err(Diagnostic::error(
                item.span,
                format!("`{keyword}` needs a value for when the group is empty"),
            )
            .help(format!("write `{keyword} from {}`", if keyword == "max" { 0 } else { 99 }))),
            (Aggregate::Product | Aggregate::Rank(_), None) => Ok(whole(1)),
            (_, None) => Ok(whole(0)),
        };
        let start = start.map_err(|error| self.diagnostics.push(error)).map_err(|()| Reported)?;
        Ok(match &item.input.range {
            Some(range) => (start, self.constant_limits(range, &Type::Scalar(scalar), allowed)?),
            None => (start, [Limit::Open, Limit::Open]),
        })
    }

    fn add_weight(&mut self, sheet: SheetId, weight: &Name, group: Scalar) -> DefId {
        let name = Name {
            text: format!("__statblock_weight{}", self.program.defs.len()).into(),
            ..weight.clone()
        };
        let rank = Parameter::new(&"rank".into(), Type::Scalar(Scalar::Int(IntType::U32)));
        let result = if group.kind().is_float() { Scalar::F64 } else { Scalar::Decimal };
        self.add_def(name, Role::Weight(sheet), vec![rank], Type::Scalar(result))
    }

    pub(super) fn build_weights(&mut self) {
        let groups = self.program.sheets.iter().flat_map(|sheet| &sheet.groups);
        let weight = |local: &LocalGroup| {
            Some((local.weight?, self.block.groups[local.declaration?].fold.weight()?.clone()))
        };
        let weights = groups.filter_map(|group| weight(group.local.as_ref()?)).collect::<Vec<_>>();
        for (def, name) in weights {
            let result = self.program.defs[def].result.scalar();
            self.build_def(def, &[], |cx| cx.weight(&name, result.ok_or(Reported)?));
        }
    }
}
