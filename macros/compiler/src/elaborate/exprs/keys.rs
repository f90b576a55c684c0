//! The variants and columns of enums that the compiler knows.

use crate::diagnostic::{Diagnostic, Span, quoted_list};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::reads::Reach;
use crate::kinds::{Expected, Shape, Term};
use crate::model::{EnumId, EnumMember, InputUse, KeyType, Kind, NodeId, Symbol, Type};
use crate::number::{End, Interval, Range};
use crate::resolve::{Resolution, only_fit};
use crate::syntax::{Argument, Expr, ExprKind, Name, Path};

impl Context<'_> {
    pub fn variant_term(&mut self, key: KeyType, position: usize, span: Span) -> Term {
        Term::shaped(self.graph.whole(position as i128), Kind::Opaque, span, Shape::Key(key))
    }

    /// A name is a variant if it is exactly one, and otherwise only if it means nothing else.
    pub fn name_or_variant(&mut self, name: &Name, expected: Expected) -> Built<Term> {
        let names = self.names();
        if names.value(&name.text).is_some() {
            return self.read_name(name);
        }
        let is_free = names.names_like(name).is_empty();
        let is_none =
            &*name.text == "None" || name.in_string && name.text.eq_ignore_ascii_case("none");
        let is_truth = name.in_string && name.text.to_lowercase().parse::<bool>().is_ok();
        let owners = match expected.key {
            Some(key) => vec![key.id],
            None => self.program.enums.indices().filter(|_| is_free).collect(),
        };
        let found = |&id: &EnumId| {
            let known = &self.program.enums[id];
            let loosely = || {
                known
                    .find(&name.text)
                    .filter(|_| name.in_string && is_free && expected.key.is_some())
            };
            Some((id, known.named(&name.text).or_else(loosely)?))
        };
        match (owners.iter().filter_map(found).collect::<Vec<_>>().as_slice(), expected.key) {
            (variants, key)
                if is_none
                    && is_free
                    && (expected.is_optional || variants.is_empty() && key.is_none()) =>
            {
                Ok(self.none(name.span))
            }
            (&[(id, position)], _) => {
                Ok(self.variant_term(self.program.key_type(id), position, name.span))
            }
            ([], Some(key))
                if is_free && !is_truth && name.text.starts_with(char::is_uppercase) =>
            {
                self.no_variant(name, key)
            }
            ([], _)
                if is_free
                    && self.program.enums.iter().any(|known| known.is_broken)
                    && name.text.starts_with(char::is_uppercase) =>
            {
                Err(Reported)
            }
            ([], _) => self.read_name(name),
            (several, _) => {
                let paths = several
                    .iter()
                    .map(|&(id, _)| format!("{}::{}", self.program.enums[id].rust.name, name.text));
                let message = format!("several enums have a variant named `{}`", name.text);
                self.fail(
                    Diagnostic::error(name.span, message)
                        .help(format!("write {}", quoted_list(paths, "or"))),
                )
            }
        }
    }

    /// The enum that a loop runs over, if it is over one.
    pub fn enum_named(&self, items: &Expr) -> Built<Option<KeyType>> {
        let ExprKind::Name(name) = &items.bare().kind else { return Ok(None) };
        match self.names().lookup(&name.text) {
            Some(Resolution::Item(Symbol::Enum(id))) => Ok(Some(self.program.key_type(id))),
            Some(Resolution::Item(Symbol::Error)) => Err(Reported),
            _ => Ok(None),
        }
    }

    pub fn quoted_variant(&mut self, name: &Name, key: KeyType) -> Built<Term> {
        match self.program.enums[key.id].find(&name.text) {
            Some(position) => Ok(self.variant_term(key, position, name.span)),
            None => self.no_variant(name, key),
        }
    }

    fn no_variant(&mut self, name: &Name, key: KeyType) -> Built<Term> {
        let known = &self.program.enums[key.id];
        if known.is_broken {
            return Err(Reported);
        }
        let names = self.names();
        let candidates = known.rows.iter().map(|row| &*row.name).chain(names.visible_names());
        let error = Diagnostic::error(
            name.span,
            format!("`{}` has no variant named `{}`", known.rust.name, name.text),
        )
        .suggest(&name.text, candidates);
        self.unknown(name, error)
    }

    /// `Element::Fire`, if the path is one of a known enum.
    pub fn variant_path(&mut self, path: &Path, span: Span) -> Option<Built<Term>> {
        let owner = &path.parents.last()?.text;
        let id = match self.program.symbols.get(owner) {
            Some(&Symbol::Enum(id)) => id,
            Some(Symbol::Error) => return Some(Err(Reported)),
            _ => self.table.filter(|_| &**owner == "Self")?,
        };
        let (key, known) = (self.program.key_type(id), &self.program.enums[id]);
        let loosely = || known.find(&path.last.text).filter(|_| path.last.in_string);
        Some(match known.named(&path.last.text).or_else(loosely) {
            Some(position) => Ok(self.variant_term(key, position, span)),
            None => self.no_variant(&path.last, key),
        })
    }

    /// What a term is, with the name of its enum if it has one.
    pub fn described(&self, term: &Term) -> String {
        term.key().map_or_else(
            || term.describe(),
            |key| format!("a `{}`", self.program.enums[key.id].rust.name),
        )
    }

    pub fn as_key(&mut self, term: &Term, key: KeyType) -> Built<NodeId> {
        if term.key() == Some(key) {
            return Ok(term.node);
        }
        let (known, text) = (&self.program.enums[key.id], self.text(term.span));
        let error = Diagnostic::error(
            term.span,
            format!("expected a `{}`, but `{text}` is {}", known.rust.name, self.described(term)),
        );
        let first = &known.rows[0].name;
        self.fail(match term.shape {
            Shape::Optional(_) => {
                error.help(format!("say what it is when empty, as in `{text}.unwrap_or({first})`"))
            }
            _ if term.kind != Kind::Opaque => {
                error.help(format!("name a variant, such as `{first}`"))
            }
            _ => error,
        })
    }

    pub fn key_of(&mut self, expr: &Expr, key: KeyType) -> Built<NodeId> {
        let term = self.term_for(expr, Expected::key(Some(key)))?;
        self.as_key(&term, key)
    }

    /// Refuses a `match` on a key that leaves out any of these positions.
    pub fn refuse_gaps(
        &mut self,
        subject: &Term,
        key: KeyType,
        left_out: &[Interval],
    ) -> Built<()> {
        const MOST_SHOWN: usize = 6;
        let known = &self.program.enums[key.id];
        let position = |end: &End| end.finite().map(|end| end.numerator().to_usize().unwrap_or(0));
        let rows = left_out
            .iter()
            .filter(|gap| gap.hi.finite().is_none_or(|hi| !hi.is_negative()))
            .flat_map(|gap| {
                known
                    .rows
                    .get(
                        position(&gap.lo).unwrap_or(0)..=position(&gap.hi).unwrap_or(key.count - 1),
                    )
                    .unwrap_or_default()
            });
        let names = Vec::from_iter(rows.map(|row| &*row.name));
        if names.is_empty() || known.is_broken {
            return Ok(());
        }
        let rest = names.len().saturating_sub(MOST_SHOWN);
        let more = if rest > 0 { format!(", or {rest} more") } else { String::new() };
        let message = format!(
            "this `match` has no arm for {}{more}",
            quoted_list(&names[..names.len() - rest], "or")
        );
        self.fail(
            Diagnostic::error(subject.span, message)
                .help("add an arm for each, or a last arm `_ => …`"),
        )
    }

    pub fn own_row(&mut self, span: Span) -> Built<Term> {
        let row = self.clamped.first().cloned().flatten().ok_or(Reported)??;
        Ok(Term { span, ..row })
    }

    /// `weapon.damage` or `weapon.bonus(strength)`.
    pub fn column_of(
        &mut self,
        owner: &Term,
        id: EnumId,
        name: &Name,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<Term> {
        let members = &self.program.enums[id].members;
        let spelling = match members.get(&name.text) {
            None if name.in_string => {
                self.report(only_fit(name, members.like(&name.text).to_vec()))?
            }
            _ => Some(name.text.clone()),
        };
        let known = &self.program.enums[id];
        if let Some((spelling, member)) = spelling
            .and_then(|spelling| Some((spelling.clone(), known.members.get(&spelling)?.clone())))
        {
            let term = self.read_column(owner, id, member, name, arguments, span)?;
            self.note_read(
                format!("{}.{spelling}", self.text(owner.span)).into(),
                Reach::Arguments,
                &term,
                span,
            );
            return Ok(term);
        }
        if matches!(self.program.symbols.get(&name.text), Some(Symbol::Error)) {
            return Err(Reported);
        }
        let error = match self.rule {
            None => {
                Diagnostic::error(span, "a constant cannot read a column").help("make it a rule")
            }
            Some(_) => Diagnostic::error(
                name.span,
                format!("`{}` has no column or rule named `{}`", known.rust.name, name.text),
            )
            .suggest(&name.text, known.members.all().map(|member| &**member)),
        };
        self.unknown(name, error)
    }

    pub fn read_column(
        &mut self,
        owner: &Term,
        id: EnumId,
        member: EnumMember,
        name: &Name,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<Term> {
        let column = match member {
            EnumMember::Rule(rule) => return self.call(&rule, name, Some(owner), arguments, span),
            EnumMember::Column(_) if arguments.is_some_and(|arguments| !arguments.is_empty()) => {
                return self.not_a_function(name);
            }
            EnumMember::Column(column) => column,
            EnumMember::Error => return Err(Reported),
        };
        let (ty, access) = (
            self.program.enums[id].columns[column].ty.clone(),
            self.program.enums[id].columns[column].access,
        );
        if let Type::Other(_) = ty {
            let error = Diagnostic::error(
                span,
                format!("a formula cannot read `{}`, which is text", self.text(span)),
            );
            return self.fail(error.help("if its values are a few names, make them an enum"));
        }
        self.program.foreigns[access].range.as_ref().ok_or(Reported)?;
        if !self.program.foreigns[access].is_const {
            let what = format!("the tunable column `{}`", name.text);
            self.not_const(name.span, &what, "remove `const` from this rule");
        }
        let stored = self
            .copied_column(id, column, owner.node)
            .unwrap_or_else(|| self.foreign(access, &[owner.node], name.span));
        let bounds = match &self.program.enums[id].columns[column].items {
            Some(Range::Exact(items)) => [&items.lo, &items.hi]
                .map(|end| end.finite().map(|end| self.graph.exact(end.clone()))),
            _ => [None, None],
        };
        let term = self.hold(stored, &ty, bounds, span);
        if let Some(scalar) = ty.scalar().filter(|scalar| scalar.is_number()) {
            self.notes.inputs.push(InputUse { node: term.node, span, scalar, takes_range: false });
        }
        Ok(term)
    }

    /// The read as a constant if the row is one, or as a table in the rule if the column is short.
    fn copied_column(&mut self, id: EnumId, column: usize, row: NodeId) -> Option<NodeId> {
        let data = self.program.enums[id].columns[column].data.as_ref()?;
        let kind = data.scalar.filter(|_| data.tunable.is_none())?.kind();
        let values = data.copied(self.graph.exact_constant(row))?;
        let values = Vec::from_iter(values.into_iter().map(|value| self.graph.value(value, kind)));
        Some(self.graph.pick(row, &values))
    }
}
