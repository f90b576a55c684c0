//! A built-in function, and the arguments of a call of one.

use crate::diagnostic::Span;
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Expected, Term};
use crate::syntax::Expr;

pub struct BuiltIn {
    pub name: &'static str,
    /// Names separated by spaces. `?` marks an optional one, and `…` stands for two or more.
    pub parameters: &'static str,
    pub build: fn(&mut Context<'_>, &Call<'_>) -> Built<Term>,
}

pub struct Call<'e> {
    pub name: &'static str,
    /// Whether it is spelled exactly so, and not as a spreadsheet would spell it.
    pub is_as_named: bool,
    pub span: Span,
    pub expected: Expected,
    pub arguments: Vec<Option<&'e Expr>>,
}

impl<'e> Call<'e> {
    pub fn given(&self, position: usize) -> Option<&'e Expr> {
        self.arguments.get(position).copied().flatten()
    }

    pub fn required(&self, position: usize) -> Built<&'e Expr> {
        self.given(position).ok_or(Reported)
    }
}

pub const fn function(
    name: &'static str,
    parameters: &'static str,
    build: fn(&mut Context<'_>, &Call<'_>) -> Built<Term>,
) -> BuiltIn {
    BuiltIn { name, parameters, build }
}
