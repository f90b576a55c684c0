//! Names and paths that are used as values.

use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::reads::Reach;
use crate::kinds::{Shape, Term};
use crate::model::{Kind, Literal, Mention, Mentioned, Scalar, Symbol, Type};
use crate::number::Ratio;
use crate::resolve::Resolution;
use crate::syntax::{Name, Path};

impl Context<'_> {
    pub fn mention(&mut self, name: &Name, target: Mentioned) {
        if !name.in_string {
            self.notes.mentions.push(Mention { span: name.span, target, rollers: Vec::new() });
        }
    }

    pub fn read_name(&mut self, name: &Name) -> Built<Term> {
        let meaning = self.report(self.names().resolve(name))?;
        let (reach, is_dependency) = match meaning {
            Some(Resolution::Item(Symbol::Literal(_))) => (Reach::Local, true),
            Some(Resolution::Member(..) | Resolution::Column(..) | Resolution::Item(_)) => {
                (Reach::Name, true)
            }
            Some(Resolution::Parameter(_)) => (Reach::Name, false),
            _ => (Reach::Local, false),
        };
        let term = self.read_meaning(name, meaning)?;
        let key = self.names().declared_name(name);
        if is_dependency {
            self.note_dependency(key.clone());
        }
        self.note_read(key, reach, &term, name.span);
        Ok(term)
    }

    fn read_meaning(
        &mut self,
        name: &Name,
        meaning: Option<Resolution<Built<Term>>>,
    ) -> Built<Term> {
        match meaning {
            Some(Resolution::Local(term)) => term,
            Some(Resolution::Bool(flag)) => {
                Ok(Term::plain(self.graph.flag(flag), Kind::Bool, name.span))
            }
            Some(Resolution::Parameter(index)) => self.read_parameter(index, name),
            Some(Resolution::Member(sheet, member)) => {
                let owner = self.own_sheet(name.span);
                self.read_member(&owner, sheet, member, name, None, name.span)
            }
            Some(Resolution::Item(Symbol::Constant(callable) | Symbol::Function(callable))) => {
                self.call(&callable, name, None, None, name.span)
            }
            Some(Resolution::Column(table, member)) => {
                let owner = self.own_row(name.span)?;
                self.read_column(&owner, table, member, name, None, name.span)
            }
            Some(Resolution::Item(Symbol::Enum(id))) => {
                let example = format!("{}::{}", name.text, self.program.enums[id].rows[0].name);
                self.fail(
                    Diagnostic::error(
                        name.span,
                        format!("`{}` is an enum, not a value", name.text),
                    )
                    .help(format!("name a variant, such as `{example}`")),
                )
            }
            Some(Resolution::Item(Symbol::Literal(literal))) => {
                self.mention(name, Mentioned::Function);
                Ok(self.literal_term(literal, name.span))
            }
            Some(Resolution::Item(Symbol::Set(_))) => self.set_is_not_a_number(name),
            Some(Resolution::Item(Symbol::Sheet(_))) => self.fail(
                Diagnostic::error(
                    name.span,
                    format!("`{}` is a type of sheet, not a value", name.text),
                )
                .help(format!("take one as a parameter, as in `target: &{}`", name.text)),
            ),
            Some(Resolution::Item(Symbol::Error)) => Err(Reported),
            None => self.unknown(name, self.names().unknown_value(name, self.unknown_names.len())),
        }
    }

    pub fn literal_term(
        &mut self,
        Literal { scalar, value, is_percentage }: Literal,
        span: Span,
    ) -> Term {
        let term = Term::typed(self.graph.value(value, scalar.kind()), &Type::Scalar(scalar), span);
        if is_percentage {
            Term { shape: Shape::Percentage { is_bare: false }, ..term }
        } else {
            term
        }
    }

    /// `i32::MAX` and the like.
    pub fn numeric_constant(path: &Path) -> Option<(Ratio, Kind)> {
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

    pub fn path(&mut self, path: &Path, span: Span) -> Built<Term> {
        if let Some((value, kind)) = Self::numeric_constant(path) {
            return Ok(Term::plain(self.graph.exact(value), kind, span));
        }
        self.variant_path(path, span).unwrap_or_else(|| self.unreadable_path(path, span))
    }
}
