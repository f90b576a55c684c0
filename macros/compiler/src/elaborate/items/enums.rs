//! Enums and tables: their variants, and the rules on their `self`.

use std::collections::HashSet;

use super::builder::Builder;
use crate::diagnostic::{Diagnostic, quoted_list};
use crate::elaborate::data::Loaded;
use crate::model::{
    Enum, EnumId, EnumMember, Parameter, Role, Row, RustType, Scalar, Spelling, Symbol, Type,
};
use crate::syntax::{self, Digest, EnumItemId, ImplId, Name, Rows, RuleId, WrittenRow};

/// The traits that an enum gets unless it says otherwise.
const OPTIONAL_TRAITS: [&str; 4] = ["Display", "FromStr", "Serialize", "Deserialize"];

impl<'a> Builder<'a> {
    pub(super) fn loaded(&self, item: EnumItemId) -> Option<&'a Loaded> {
        self.tables[item].as_ref()?.as_ref().ok()
    }

    pub(super) fn declare_enum(&mut self, declaration: EnumItemId) {
        let item = &self.block.enums[declaration];
        if !self.name_item(&item.name, Symbol::Enum(self.program.enums.next_idx())) {
            return;
        }
        let (mut rows, default) = match (&item.rows, &self.tables[declaration]) {
            (Rows::Written(rows), _) => self.written_rows(item, rows),
            (_, Some(Ok(loaded))) => {
                (loaded.contents.rows.iter().map(|(_, row)| row.clone()).collect(), None)
            }
            (_, failure) => {
                self.diagnostics
                    .extend(failure.iter().filter_map(|result| result.as_ref().err().cloned()));
                (Vec::new(), None)
            }
        };
        let is_broken = rows.is_empty()
            || self.loaded(declaration).is_some_and(|loaded| !loaded.contents.errors.is_empty());
        // The type must still exist, so that each use of it is not a second mistake.
        if rows.is_empty() {
            rows.push(Row {
                name: "Unread".into(),
                key: "unread".into(),
                aliases: Vec::new(),
                id: None,
            });
        }
        let keys = rows.iter().fold(Digest::default().text(&item.name.text), |digest, row| {
            digest.text(&row.key).text(&row.name)
        });
        self.program.digests.push(keys);
        let mut known = Enum::new(
            RustType { name: item.name.text.clone(), spelling: Spelling::Written(item.name.span) },
            rows,
        );
        (known.declaration, known.default, known.is_broken) =
            (Some(declaration), default, is_broken);
        if let Some(name) = self.loaded(declaration).and_then(|loaded| loaded.default.as_ref()) {
            known.default = known.find(&name.text).or(Some(0));
            self.diagnostics.extend((known.find(&name.text).is_none() && !is_broken).then(|| {
                Diagnostic::error(
                    name.span,
                    format!("`{}` has no row with the key `{}`", item.name.text, name.text),
                )
                .suggest(&name.text, known.rows.iter().map(|row| &*row.key))
            }));
        }
        self.check_traits(item, &mut known);
        self.program.enums.push(known);
    }

    fn check_traits(&mut self, item: &syntax::Enum, known: &mut Enum) {
        if let (Some(span), None) = (item.preamble.derives_default, known.default) {
            known.default = Some(0);
            self.diagnostics.extend((!known.is_broken).then(|| {
                Diagnostic::error(
                    span,
                    format!("no variant of `{}` is its default", item.name.text),
                )
                .help("mark one with `#[default]`, or add `default: \"key\"` after a file's name")
            }));
        }
        for name in
            item.preamble.without.iter().filter(|name| !OPTIONAL_TRAITS.contains(&&*name.text))
        {
            self.diagnostics.push(
                Diagnostic::error(name.span, format!("an enum cannot do without `{}`", name.text))
                    .note(format!("it can leave out {}", quoted_list(OPTIONAL_TRAITS, "and"))),
            );
        }
    }

    /// The variants, and the position of any default.
    fn written_rows(
        &mut self,
        item: &syntax::Enum,
        written: &[WrittenRow],
    ) -> (Vec<Row>, Option<usize>) {
        if written.is_empty() {
            self.diagnostics.push(
                Diagnostic::error(item.name.span, format!("`{}` has no variants", item.name.text))
                    .help("give it at least one"),
            );
        }
        let (mut keys, mut default) = (HashSet::new(), None);
        let aliases = written.iter().flat_map(|row| &row.preamble.aliases).map(|(_, alias)| alias);
        // rustc reports a variant that is repeated.
        keys.extend(written.iter().map(|row| &row.name.text));
        for alias in aliases.filter(|alias| !keys.insert(&alias.text)) {
            let message =
                format!("`{}` already stands for a variant of `{}`", alias.text, item.name.text);
            self.diagnostics.push(
                Diagnostic::error(alias.span, message)
                    .help("let each old name lead to one variant"),
            );
        }
        for (position, span) in written
            .iter()
            .enumerate()
            .filter_map(|(position, row)| Some((position, row.preamble.marks_default?)))
        {
            if default.replace(position).is_some() {
                self.diagnostics
                    .push(Diagnostic::error(span, "only one variant can be the default"));
            }
        }
        let row = |WrittenRow { preamble, name, .. }: &WrittenRow| {
            let aliases = preamble.aliases.iter().map(|(_, alias)| alias.text.clone()).collect();
            Row { name: name.text.clone(), key: name.text.clone(), aliases, id: None }
        };
        (written.iter().map(row).collect(), default)
    }

    /// Reports the name if it is taken.
    pub(super) fn is_column_taken(&mut self, id: EnumId, name: &Name) -> bool {
        let known = &self.program.enums[id];
        let is_taken = known.members.get(&name.text).is_some();
        if is_taken {
            let message = format!(
                "`{}` already has a column or a rule named `{}`",
                known.rust.name, name.text
            );
            self.diagnostics.push(
                Diagnostic::error(name.span, message)
                    .help("rename one, so that formulas can tell them apart"),
            );
        }
        is_taken
    }

    /// Declares a formula column, or a rule in an `impl`. Returns false if its name is taken.
    pub(super) fn declare_method(
        &mut self,
        id: EnumId,
        owner: Option<ImplId>,
        declaration: RuleId,
    ) -> bool {
        let rule = &self.block.rules[declaration];
        if self.is_column_taken(id, &rule.name) {
            return false;
        }
        let receiver =
            Parameter::new(&"self".into(), Type::Scalar(Scalar::Key(self.program.key_type(id))));
        self.program.own_table = Some(id);
        let method = self.declare_rule(rule, Role::Method(id, owner, declaration), Some(receiver));
        self.program.own_table = None;
        let def = self.program.defs.last_idx();
        let table = self.program.enums[id].declaration.map(|item| &self.block.enums[item].preamble);
        for outer in table.into_iter().chain(owner.map(|owner| &self.block.impls[owner].preamble)) {
            self.program.defs[def].allowed.extend(&outer.allowed);
        }
        let outer = owner.map(|owner| &self.block.impls[owner].preamble).or(table);
        self.program.defs[def].dialect =
            outer.iter().fold(rule.preamble.dialect, |own, outer| own.with(outer.dialect));
        self.program.enums[id].members.insert(&rule.name.text, EnumMember::Rule(method));
        self.program.enums[id].rules.push(def);
        true
    }

    pub(super) fn declare_methods(&mut self, id: EnumId, owner: ImplId) {
        let item = &self.block.impls[owner];
        for &group in &item.groups {
            let name = &self.block.groups[group].input.name;
            self.diagnostics.push(
                Diagnostic::error(name.span, "an enum has no modifiers, so it has no groups").help(
                    format!(
                        "for a total for each variant, write `group {}[{}]: …` in a sheet's `impl`",
                        name.text, item.name.text
                    ),
                ),
            );
        }
        for &declaration in &item.stats {
            self.require_receiver(&self.block.rules[declaration]);
            self.declare_method(id, Some(owner), declaration);
        }
    }
}
