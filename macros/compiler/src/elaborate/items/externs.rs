//! Plain Rust functions and constants, brought in by `extern`.

use std::rc::Rc;

use super::builder::Builder;
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Reported};
use crate::model::Symbol;
use crate::model::{Callable, Foreign, Form, Limit, Parameter, Scalar, Target, Type};
use crate::syntax::{self, ExternId, Name};

impl Builder<'_> {
    pub(super) fn declare_extern(&mut self, id: ExternId) {
        let symbol = self.extern_symbol(id).unwrap_or(Symbol::Error);
        self.name_item(&self.block.externs[id].path.last, symbol);
    }

    pub(super) fn declare_number_type(&mut self, path: &(Span, Name)) {
        let (_, name) = path;
        let error = match &self.program.number_type {
            _ if Scalar::named(&name.text).is_some() => Diagnostic::error(
                name.span,
                format!("`{}` already means a type of statblock's", name.text),
            )
            .help("give your number type another name"),
            Some((_, first)) => {
                Diagnostic::error(name.span, "a block has one `extern type` at most")
                    .note(format!("it already has `{}`", first.text))
            }
            None => return self.program.number_type = Some(path.clone()),
        };
        self.diagnostics.push(error);
    }

    fn extern_type(&mut self, ty: &syntax::Type) -> Built<Type> {
        match self.resolve_type(ty, None) {
            Type::Sheet(..) | Type::Other(_) | Type::List(_) | Type::Roller => {
                let message =
                    format!("an `extern` cannot take or give `{}`", self.source.type_text(ty.span));
                self.diagnostics.push(
                    Diagnostic::error(ty.span, message)
                        .note("it works with numbers, bools, enums and arrays, by value"),
                );
                Err(Reported)
            }
            ty => Ok(ty),
        }
    }

    fn extern_symbol(&mut self, declaration: ExternId) -> Built<Symbol> {
        let item = &self.block.externs[declaration];
        let mut parameters = Vec::new();
        for (position, (name, ty)) in item.parameters.iter().flatten().enumerate() {
            let name = name
                .as_ref()
                .map_or(format!("argument {}", position + 1).into(), |name| name.text.clone());
            parameters.push(Parameter::new(&name, self.extern_type(ty)?));
        }
        let result = self.extern_type(&item.result)?;
        if item.parameters.is_some() && !matches!(result, Type::Scalar(_) | Type::Optional(_)) {
            self.diagnostics.push(
                Diagnostic::error(
                    item.result.span,
                    "an `extern fn` must return a number, a bool, an enum that the block knows, or an `Option` of one",
                )
                .note("type aliases are not followed"),
            );
            return Err(Reported);
        }
        let limits = match &item.range {
            Some(range) => self.constant_limits(range, &result, &[])?,
            None => [Limit::Open, Limit::Open],
        };
        let id = self.program.foreigns.push(Foreign {
            form: Form::Extern(declaration),
            parameters: parameters.iter().map(|parameter| parameter.ty.clone()).collect(),
            range: Some(result.range()),
            result: result.clone(),
            is_const: item.is_const,
            calls_extern: item.parameters.is_some(),
            fixed_range: None,
            span: item.path.last.span,
        });
        let callable = Rc::new(Callable {
            shown: Default::default(),
            parameters,
            result,
            is_const: item.is_const,
            target: Target::Extern(id, limits),
        });
        Ok(if item.parameters.is_some() {
            Symbol::Function(callable)
        } else {
            Symbol::Constant(callable)
        })
    }
}
