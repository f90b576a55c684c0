//! `use` and `extern`: names from outside the block.

use super::ast::{Extern, Import, Name, Path, Type};
use super::parser::{Parse, Parser};
use crate::diagnostic::Diagnostic;

impl Parser<'_> {
    /// What follows `use`, up to the `;`.
    pub fn imports(&mut self) -> Parse<Vec<Import>> {
        let mut imports = Vec::new();
        let is_global = self.eat("::");
        self.use_tree(is_global, Vec::new(), &mut imports)?;
        Ok(imports)
    }

    fn use_tree(
        &mut self,
        is_global: bool,
        mut parents: Vec<Name>,
        imports: &mut Vec<Import>,
    ) -> Parse<()> {
        loop {
            if self.is("{") {
                let branch = |parser: &mut Self| {
                    parser.nested(|parser| parser.use_tree(is_global, parents.clone(), imports))
                };
                return self.inside("{", |parser| parser.list(branch)).map(drop);
            }
            if self.is("*") {
                return Err(Diagnostic::error(self.here(), "a block cannot import with `*`")
                    .help("name each item, as in `use rules::{damage, tiers};`"));
            }
            let what = "the name of a rule, breakpoint set or sheet";
            let last = if self.starts_item() { Err(self.expected(what)) } else { self.name(what) }?;
            if !self.eat("::") {
                let name = if self.eat("as") { self.name("a name")? } else { last.clone() };
                imports.push(Import { path: Path { is_global, parents, last }, name });
                return Ok(());
            }
            parents.push(last);
        }
    }

    /// What follows `extern`, up to the `;`.
    pub fn external(&mut self) -> Parse<Extern> {
        let is_const = self.eat("const");
        let is_function = self.eat("fn");
        if !is_const && !is_function {
            return Err(self.expected("`fn`, `const` or `type`"));
        }
        let path = self.path("a name")?;
        let parameters = is_function
            .then(|| self.inside("(", |parser| parser.list(Self::extern_parameter)))
            .transpose()?;
        self.expect(if is_function { "->" } else { ":" })?;
        let result = self.ty()?;
        let range = self.eat("in").then(|| self.closed_range()).transpose()?;
        Ok(Extern { path, is_const, parameters, result, range })
    }

    fn extern_parameter(&mut self) -> Parse<(Option<Name>, Type)> {
        let parameter = (self.label()?, self.ty()?);
        if self.is("in") {
            return Err(Diagnostic::error(
                self.here(),
                "only the result of an `extern fn` takes a range",
            )
            .help("hold the argument where you call it, with `clamp(x, lo, hi)`"));
        }
        Ok(parameter)
    }
}
