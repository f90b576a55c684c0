//! Finds what a name stands for: a local, a parameter, a member of the sheet, or an item.

use std::rc::Rc;

use super::reads::Reach;
use super::scope::{Built, Reported, Scope};
use super::term::Term;
use crate::diagnostic::{Diagnostic, Span, loose, quoted_list};
use crate::model::program::{SheetMember, Symbol};
use crate::model::{Kind, Mention, Mentioned, Scalar, SheetId};
use crate::number::Ratio;
use crate::syntax::{Name, Path};

#[derive(Clone)]
pub enum Meaning {
    Local(Built<Term>),
    Parameter(usize),
    Member(SheetId, SheetMember),
    Item(Symbol),
    Bool(bool),
}

impl Scope<'_> {
    /// What exactly this spelling reads as.
    pub(super) fn meaning(&self, text: &str) -> Option<Meaning> {
        let local = || {
            let (_, term) = self.locals.iter().rfind(|(name, _)| &**name == text)?;
            Some(Meaning::Local(term.clone()))
        };
        let parameter = || {
            self.parameters
                .iter()
                .position(|parameter| &*parameter.name == text)
                .map(Meaning::Parameter)
        };
        let member = || {
            let sheet = self.sheet?;
            Some(Meaning::Member(sheet, self.program.sheets[sheet].members.get(text)?.clone()))
        };
        local()
            .or_else(parameter)
            .or_else(member)
            .or_else(|| self.program.symbols.get(text).cloned().map(Meaning::Item))
            .or_else(|| text.parse().ok().map(Meaning::Bool))
    }

    fn own_names(&self) -> impl Iterator<Item = &Rc<str>> {
        self.locals
            .iter()
            .map(|(name, _)| name)
            .chain(self.parameters.iter().map(|parameter| &parameter.name))
    }

    /// The declared names that a string's `name` could loosely stand for.
    pub(super) fn names_like(&self, name: &Name) -> Vec<Rc<str>> {
        if !name.in_string {
            return Vec::new();
        }
        let wanted = loose(&name.text);
        let is_value =
            |name: &&Rc<str>| !matches!(self.program.symbols.get(name), Some(Symbol::Sheet(_)));
        let mut names =
            self.own_names().filter(|own| loose(own) == wanted).cloned().collect::<Vec<_>>();
        names.extend(
            self.sheet
                .iter()
                .flat_map(|&sheet| self.program.sheets[sheet].members.like(&name.text))
                .cloned(),
        );
        names.extend(self.program.symbols.like(&name.text).iter().filter(is_value).cloned());
        names
    }

    /// The one of `fits` that a loosely spelled name means, if any.
    pub(super) fn only_fit(
        &mut self,
        name: &Name,
        mut fits: Vec<Rc<str>>,
    ) -> Built<Option<Rc<str>>> {
        fits.sort();
        fits.dedup();
        if fits.len() < 2 {
            return Ok(fits.pop());
        }
        let message = format!("`{}` could mean {}", name.text, quoted_list(&fits, "or"));
        self.fail(Diagnostic::error(name.span, message).help("spell it exactly as it is declared"))
    }

    pub(super) fn resolve(&mut self, name: &Name) -> Built<Option<Meaning>> {
        let exact = self.meaning(&name.text);
        let is_sheet_type = matches!(exact, Some(Meaning::Item(Symbol::Sheet(_))));
        if !name.in_string || exact.is_some() && !is_sheet_type {
            return Ok(exact);
        }
        let spelling = self.only_fit(name, self.names_like(name))?;
        let truth = name.text.to_lowercase().parse().ok().map(Meaning::Bool);
        Ok(spelling.and_then(|spelling| self.meaning(&spelling)).or(exact).or(truth))
    }

    pub(super) fn mention(&mut self, name: &Name, target: Mentioned) {
        if !name.in_string {
            self.notes.mentions.push(Mention { span: name.span, target });
        }
    }

    pub(super) fn read_name(&mut self, name: &Name) -> Built<Term> {
        let meaning = self.resolve(name)?;
        let (reach, is_dependency) = match meaning {
            Some(Meaning::Member(..) | Meaning::Item(_)) => (Reach::Name, true),
            Some(Meaning::Parameter(_)) => (Reach::Name, false),
            _ => (Reach::Local, false),
        };
        let term = self.read_meaning(name, meaning)?;
        let key = self.declared_name(name);
        if is_dependency {
            self.note_dependency(key.clone());
        }
        self.note_read(key, reach, &term, name.span);
        Ok(term)
    }

    fn read_meaning(&mut self, name: &Name, meaning: Option<Meaning>) -> Built<Term> {
        match meaning {
            Some(Meaning::Local(term)) => term,
            Some(Meaning::Bool(flag)) => {
                Ok(Term::plain(self.graph.flag(flag), Kind::Bool, name.span))
            }
            Some(Meaning::Parameter(index)) => self.read_parameter(index, name),
            Some(Meaning::Member(sheet, member)) => {
                let owner = self.own_sheet(name.span);
                self.read_member(&owner, sheet, member, name, None, name.span)
            }
            Some(Meaning::Item(Symbol::Constant(callable) | Symbol::Function(callable))) => {
                self.call(&callable, name, None, None, name.span)
            }
            Some(Meaning::Item(Symbol::Set(_))) => self.set_is_not_a_number(name),
            Some(Meaning::Item(Symbol::Sheet(_))) => self.fail(
                Diagnostic::error(
                    name.span,
                    format!("`{}` is a type of sheet, not a value", name.text),
                )
                .help(format!("take one as a parameter, as in `target: &{}`", name.text)),
            ),
            Some(Meaning::Item(Symbol::Lost)) => Err(Reported),
            None => self.unknown_value(name),
        }
    }

    /// Every name in reach, for suggestions.
    pub(super) fn visible_names(&self) -> impl Iterator<Item = &str> {
        let members = |&sheet: &SheetId| self.program.sheets[sheet].members.all();
        self.own_names()
            .chain(self.sheet.iter().flat_map(members))
            .chain(
                self.program.symbols.all().filter(|name| {
                    !matches!(self.program.symbols.get(name), Some(Symbol::Sheet(_)))
                }),
            )
            .map(|name| &**name)
    }

    /// `i32::MAX` and the like.
    pub(super) fn numeric_constant(path: &Path) -> Option<(Ratio, Kind)> {
        let scalar = Scalar::named(&path.parents.last()?.text)?;
        let [min, max] = scalar.limits()?;
        let value = match (&*path.last.text, scalar) {
            ("MIN", _) => min,
            ("MAX", _) => max,
            ("ZERO", Scalar::Decimal) => Ratio::ZERO,
            ("ONE", Scalar::Decimal) => Ratio::ONE,
            _ => return None,
        };
        Some((value, scalar.kind()))
    }

    pub(super) fn path(&mut self, path: &Path, span: Span) -> Built<Term> {
        if let Some((value, kind)) = Self::numeric_constant(path) {
            return Ok(Term::plain(self.graph.exact(value), kind, span));
        }
        self.unreadable_path(path, span)
    }
}
