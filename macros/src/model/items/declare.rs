//! Gives every item its name and signature, before any body is read.

use std::rc::Rc;

use super::{Builder, reserved};
use crate::diagnostic::{Diagnostic, Span};

use crate::model::program::{SheetMember, Symbol};
use crate::model::{
    Callable, Field, Initial, Limit, LocalSet, Parameter, Role, RustType, Scalar, Set, Sheet,
    SheetId, Spelling, Target, Type, signature,
};
use crate::syntax::{self, Block, Door, Import, Input, Name, Rule, Struct};

/// Path types that are plainly not enums.
const NOT_ENUMS: [&str; 7] = ["String", "char", "str", "usize", "isize", "i128", "u128"];

impl Builder<'_> {
    pub(super) fn declare(&mut self, block: &Block, door: Door, signatures: &[String]) {
        block.number_types.iter().for_each(|path| self.declare_number_type(path));
        for (position, import) in block.imports.iter().enumerate() {
            self.declare_import(import, signatures.get(position).map_or("", String::as_str));
        }
        let sheets =
            block.structs.iter().map(|item| self.declare_sheet(item, door)).collect::<Vec<_>>();
        for (item, sheet) in block.structs.iter().zip(sheets) {
            sheet.into_iter().for_each(|sheet| self.declare_fields(item, sheet));
        }
        block.externs.iter().for_each(|external| self.declare_extern(external));
        self.declare_tunables(&block.tunables);
        block.rules.iter().for_each(|rule| self.declare_free_rule(rule, door));
        for (position, item) in block.impls.iter().enumerate() {
            self.declare_stats(item, position, block);
        }
        for name in &block.lost {
            self.program.symbols.insert(&name.text, Symbol::Lost);
        }
    }

    /// Returns false, having said so, if the name is taken.
    pub(super) fn name_item(&mut self, name: &Name, symbol: Symbol) -> bool {
        let is_new = self.program.symbols.insert(&name.text, symbol);
        if !is_new {
            self.diagnostics.push(
                Diagnostic::error(
                    name.span,
                    format!("this block already has an item named `{}`", name.text),
                )
                .help("rename one of them; an import can be renamed with `as`"),
            );
        }
        is_new
    }

    fn declare_import(&mut self, import: &Import, text: &str) {
        let symbol = signature::import(&mut self.program, import, text).unwrap_or_else(|| {
            let message =
                format!("`{}` was declared with another version of statblock", import.name.text);
            self.diagnostics.push(Diagnostic::error(import.name.span, message));
            Symbol::Lost
        });
        self.name_item(&import.name, symbol);
    }

    fn declare_sheet(&mut self, item: &Rc<Struct>, door: Door) -> Option<SheetId> {
        if door != Door::Stat {
            let message = format!("`{}!` does not declare sheets", door.name());
            self.diagnostics.push(
                Diagnostic::error(item.name.span, message).help("move it to a `stat!` block"),
            );
        }
        let id = self.program.sheets.len();
        self.name_item(&item.name, Symbol::Sheet(id)).then(|| {
            let rust = RustType {
                name: item.name.text.clone(),
                spelling: Spelling::Written(item.name.span),
            };
            self.program.sheets.push(Sheet::new(rust, Some(item.clone())));
            id
        })
    }

    /// A repeated field is left for rustc to report, since the struct is emitted as written.
    fn declare_fields(&mut self, item: &Struct, id: SheetId) {
        for (position, field) in item.fields.iter().enumerate() {
            let is_store = self.is_store(id, &field.input.ty);
            let ty = match self.resolve_type(&field.input.ty, None) {
                _ if is_store => Type::Store(Some(field.input.ty.span)),
                Type::Sheet(..) => Type::Other(self.source.excerpt(field.input.ty.span).into()),
                ty => ty,
            };
            let sheet = &mut self.program.sheets[id];
            sheet.members.insert(&field.input.name.text, SheetMember::Field(position));
            sheet.fields.push(Field {
                name: field.input.name.text.clone(),
                ty,
                access: None,
                limits: [Limit::Open, Limit::Open],
                hold: None,
                default: Initial::OfType,
                is_read: false,
            });
        }
    }

    fn is_store(&mut self, id: SheetId, ty: &syntax::Type) -> bool {
        let sheet = &self.program.sheets[id];
        let groups = format!("{}Group", sheet.rust.name);
        if ty.is_reference || ty.store_of.as_ref().is_none_or(|name| *name.text != *groups) {
            return false;
        }
        if let Some(first) = sheet.store() {
            let message = format!(
                "`{}` already has the store `{}`",
                sheet.rust.name, sheet.fields[first].name
            );
            self.diagnostics.push(
                Diagnostic::error(ty.span, message)
                    .help("keep all its modifiers in one, and tell them apart by source"),
            );
        }
        sheet.store().is_none()
    }

    pub(super) fn resolve_type(&self, ty: &syntax::Type, own_sheet: Option<SheetId>) -> Type {
        let other = || Type::Other(self.source.excerpt(ty.span).into());
        let Some(name) = ty.name.as_ref().filter(|name| !NOT_ENUMS.contains(&&*name.text)) else {
            return other();
        };
        let span = Span { first: ty.span.first + u32::from(ty.is_reference), ..ty.span };
        let rust = RustType { name: name.text.clone(), spelling: Spelling::Written(span) };
        let is_custom =
            self.program.number_type.as_ref().is_some_and(|path| path.last.text == name.text);
        match (
            Scalar::named(&name.text).or(is_custom.then_some(Scalar::CUSTOM)),
            ty.length,
            ty.is_reference,
        ) {
            (Some(scalar), None, false) => Type::Scalar(scalar),
            (Some(scalar), Some(_), false) => Type::Array(scalar, rust),
            (None, None, false) => Type::Enum(rust),
            (None, None, true) => match (
                own_sheet.filter(|_| &*name.text == "Self"),
                self.program.symbols.get(&name.text),
            ) {
                (Some(sheet), _) => self.sheet_type(sheet),
                (None, Some(&Symbol::Sheet(sheet))) => Type::Sheet(Some(sheet), rust),
                _ => Type::Sheet(None, rust),
            },
            _ => other(),
        }
    }

    pub(super) fn sheet_type(&self, sheet: SheetId) -> Type {
        Type::Sheet(Some(sheet), self.program.sheets[sheet].rust.clone())
    }

    pub(super) fn receiver(&self, sheet: SheetId) -> Parameter {
        Parameter::new(&"self".into(), self.sheet_type(sheet))
    }

    fn parameters(&mut self, inputs: &[Input], sheet: Option<SheetId>) -> Vec<Parameter> {
        let own =
            |input: &Input| Parameter::new(&input.name.text, self.resolve_type(&input.ty, sheet));
        sheet.map(|sheet| self.receiver(sheet)).into_iter().chain(inputs.iter().map(own)).collect()
    }

    fn result_type(&mut self, rule: &Rule) -> Type {
        let error = match rule.result.as_ref().map(|ty| (ty.span, self.resolve_type(ty, None))) {
            Some((_, scalar @ Type::Scalar(_))) => return scalar,
            Some((span, _)) => Diagnostic::error(span, format!("a rule cannot return `{}`", self.source.excerpt(span)))
                .note("it returns `i8` to `i64`, `u8` to `u64`, `f32`, `f64`, `bool`, `Decimal` or an `extern type`; aliases are not followed"),
            None => Diagnostic::error(rule.name.span, format!("`{}` needs a return type", rule.name.text))
                .help("add one such as `-> i32`; a set of statements with no result belongs in `breakpoint!`"),
        };
        self.diagnostics.push(error);
        Type::Other("_".into())
    }

    fn declare_rule(&mut self, rule: &Rule, role: Role, sheet: Option<SheetId>) -> Rc<Callable> {
        let parameters = self.parameters(&rule.parameters, sheet);
        let result = self.result_type(rule);
        let id = self.add_def(rule.name.clone(), role, parameters.clone(), result.clone());
        self.program.defs[id].is_const = rule.is_const;
        self.program.defs[id].allowed.clone_from(&rule.preamble.allowed);
        Rc::new(Callable { parameters, result, is_const: rule.is_const, target: Target::Local(id) })
    }

    fn declare_free_rule(&mut self, rule: &Rc<Rule>, door: Door) {
        if self.program.symbols.get(&rule.name.text).is_some() {
            self.name_item(&rule.name, Symbol::Lost);
            return;
        }
        self.diagnostics.extend(reserved::refusal(&rule.name));
        if let Some(span) = rule.receiver {
            self.diagnostics.push(Diagnostic::error(span, "a free rule has no `self`").help(
                "move it into the sheet's `impl`, or take the sheet as a parameter: `hero: &Hero`",
            ));
            self.program.symbols.insert(&"self".into(), Symbol::Lost);
        }
        let symbol = match (door, &rule.result) {
            (Door::Breakpoint, None) => self.declare_set(rule),
            (Door::Progression, _) => Symbol::Function(self.declare_progression(rule)),
            (Door::Breakpoint, Some(result)) => {
                self.diagnostics.push(
                    Diagnostic::error(result.span, "a breakpoint set has no return type")
                        .help("remove it, or move this rule to `stat!`"),
                );
                Symbol::Function(self.declare_rule(rule, Role::Rule(rule.clone()), None))
            }
            (Door::Stat, _) => {
                Symbol::Function(self.declare_rule(rule, Role::Rule(rule.clone()), None))
            }
        };
        self.name_item(&rule.name, symbol);
    }

    fn declare_progression(&mut self, rule: &Rc<Rule>) -> Rc<Callable> {
        let callable = self.declare_rule(rule, Role::Progression(rule.clone()), None);
        if !matches!(
            callable.parameters.first(),
            Some(Parameter { ty: Type::Scalar(Scalar::Int(_)), .. })
        ) {
            let span = rule.parameters.first().map_or(rule.name.span, |first| first.ty.span);
            self.diagnostics.push(
                Diagnostic::error(span, "a progression's first parameter must be an integer")
                    .help("start with one such as `level: i32`, or move this rule to `stat!`"),
            );
        }
        callable
    }

    fn declare_set(&mut self, rule: &Rc<Rule>) -> Symbol {
        let id = self.program.sets.len();
        let parameters = self.parameters(&rule.parameters, None);
        let body = self.add_def(
            rule.name.clone(),
            Role::SetBody,
            parameters.clone(),
            Type::Other("()".into()),
        );
        self.program.defs[body].is_const = rule.is_const;
        self.program.defs[body].allowed.clone_from(&rule.preamble.allowed);
        let local = LocalSet {
            syntax: rule.clone(),
            body,
            captures: Vec::new(),
            exported: Vec::new(),
            links: Vec::new(),
            labels: Vec::new(),
            unlabelled: Vec::new(),
            totals: Vec::new(),
            applies: Vec::new(),
        };
        self.program.sets.push(Set {
            parameters,
            is_const: rule.is_const,
            templates: None,
            local: Some(local),
        });
        Symbol::Set(id)
    }

    /// Says so if it is.
    pub(super) fn is_member_taken(&mut self, sheet: SheetId, name: &Name) -> bool {
        let sheet = &self.program.sheets[sheet];
        let what = match sheet.members.get(&name.text) {
            None => return false,
            Some(SheetMember::Field(_)) => "field",
            Some(SheetMember::Group(_)) => "group",
            Some(SheetMember::Stat(_)) => "stat",
        };
        let message = format!("`{}` already has a {what} named `{}`", sheet.rust.name, name.text);
        self.diagnostics.push(
            Diagnostic::error(name.span, message)
                .help("rename one, so that formulas can tell them apart"),
        );
        true
    }

    fn declare_stats(&mut self, item: &syntax::Impl, position: usize, block: &Block) {
        let name = &item.name;
        let sheet = match self.program.symbols.get(&name.text) {
            Some(&Symbol::Sheet(sheet)) if self.program.sheets[sheet].syntax.is_some() => sheet,
            _ if block.lost.iter().any(|lost| lost.text == name.text) => return,
            _ => {
                let sheets = block.structs.iter().map(|item| &*item.name.text);
                self.diagnostics.push(
                    Diagnostic::error(
                        name.span,
                        format!("this block has no struct named `{}`", name.text),
                    )
                    .note("a sheet's stats go in the same `stat!` block as its struct")
                    .suggest(&name.text, sheets),
                );
                return;
            }
        };
        item.groups.iter().for_each(|group| self.declare_group(sheet, group));
        for rule in &item.stats {
            let name = &rule.name;
            if rule.receiver.is_none() {
                self.diagnostics.push(Diagnostic::error(name.span, format!("the stat `{}` needs `&self`", name.text))
                    .help("add it as the first parameter, or move this out of the `impl` to make it a free rule"));
            }
            let is_taken = self.is_member_taken(sheet, name);
            if !matches!(
                self.program.sheets[sheet].members.get(&name.text),
                Some(SheetMember::Stat(_))
            ) {
                let stat =
                    self.declare_rule(rule, Role::Stat(sheet, position, rule.clone()), Some(sheet));
                let id = self.program.defs.len() - 1;
                self.program.defs[id].allowed.extend(&item.preamble.allowed);
                if !is_taken {
                    self.declare_steps(sheet, rule, &stat.result);
                }
                self.program.sheets[sheet].members.insert(&name.text, SheetMember::Stat(stat));
                self.program.sheets[sheet].stats.push(id);
            }
        }
    }
}
