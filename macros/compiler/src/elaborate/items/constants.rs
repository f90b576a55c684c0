//! `const` items, whose values the compiler knows.

use index_vec::IndexVec;

use super::builder::Builder;
use super::order::{Ordered, dependency_order};
use crate::diagnostic::{Diagnostic, loose};
use crate::elaborate::context::{Built, Reported};
use crate::model::{Literal, Scalar, Symbol};
use crate::resolve::is_reserved;
use crate::syntax::{Block, Constant, ConstantId, Digest, Expr};

impl Builder<'_> {
    /// Evaluates each constant after those that it reads.
    pub(super) fn declare_constants(&mut self) {
        let items = &self.block.constants;
        let spellings: IndexVec<ConstantId, _> =
            items.iter().map(|item| loose(&item.name.text)).collect();
        let read_by = |item: &Constant| {
            let mut read = Vec::new();
            item.value.each_name(&mut |name, _| {
                let wanted = name.in_string.then(|| loose(&name.text));
                let is_it = |&id: &ConstantId| {
                    items[id].name.text == name.text || wanted.as_ref() == Some(&spellings[id])
                };
                read.extend(items.indices().filter(is_it));
            });
            read
        };
        let Ordered { order, cycles } = dependency_order(&items.iter().map(read_by).collect());
        for cycle in &cycles {
            let names = Vec::from_iter(cycle.iter().map(|&id| items[id].name.clone()));
            self.report_cycle(&names, "give one of these a value of its own");
        }
        // One that fails still gets a value, so that a use of it in Rust is not a second mistake.
        let failed = Vec::from_iter(cycles.into_iter().flatten());
        failed.iter().for_each(|&id| _ = self.name_item(&items[id].name, Symbol::Error));
        for id in order {
            let Ok(scalar) = self.constant_type(&items[id]) else {
                self.program.symbols.insert(&items[id].name.text, Symbol::Error);
                continue;
            };
            let mut literal = Literal { scalar, value: scalar.zero(), is_percentage: false };
            if !failed.contains(&id) {
                let Constant { preamble, name, value, .. } = &items[id];
                let reported = self.diagnostics.len();
                let built = self.constants(&preamble.allowed, |cx| {
                    cx.dialect = cx.dialect.with(preamble.dialect);
                    cx.literal_of(value, scalar)
                });
                if built.is_err()
                    && let Some(error) = self.use_of_later_item(value)
                {
                    self.diagnostics.truncate(reported);
                    self.diagnostics.push(error);
                }
                if !self.name_item(name, built.clone().map_or(Symbol::Error, Symbol::Literal)) {
                    continue;
                }
                literal = built.unwrap_or(literal);
            }
            let digest =
                Digest::default().text(&items[id].name.text).text(&literal.value.to_string());
            self.program.digests.push(digest);
            self.program.constants.push((id, literal));
        }
    }

    /// Constants come first, so the block's rules and tunables are unknown names to them.
    fn use_of_later_item(&self, value: &Expr) -> Option<Diagnostic> {
        let Block { rules, tunables, .. } = self.block;
        let later = || {
            rules.iter().map(|rule| &rule.name).chain(tunables.iter().map(|item| &item.input.name))
        };
        let mut error = None;
        value.each_name(&mut |name, _| {
            if later().any(|item| item.text == name.text)
                && self.program.symbols.get(&name.text).is_none()
            {
                let message = format!(
                    "a constant can only use other constants, and `{}` is not one",
                    name.text
                );
                error.get_or_insert(Diagnostic::error(name.span, message).help("make this a rule"));
            }
        });
        error
    }

    fn constant_type(&mut self, Constant { name, ty, .. }: &Constant) -> Built<Scalar> {
        let error = match self.resolve_type(ty, None).scalar() {
            _ if is_reserved(&name.text) || &*name.text == "_" => {
                Diagnostic::error(name.span, format!("a constant cannot be named `{}`", name.text))
                    .help("write a name in capitals")
            }
            Some(scalar) if scalar != Scalar::CUSTOM => return Ok(scalar),
            _ => {
                let written = self.source.type_text(ty.span);
                Diagnostic::error(ty.span, format!("a block's constant cannot be a `{written}`"))
                    .note("it is an integer, a `Decimal`, a float, a bool, or an enum that the block knows")
                    .help(format!(
                        "declare it outside the block, and bring it in with `extern const {}: {written};`",
                        name.text
                    ))
            }
        };
        self.diagnostics.push(error);
        Err(Reported)
    }
}
