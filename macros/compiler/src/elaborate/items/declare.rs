//! Gives every item its name and signature, before any body is read.

use std::rc::Rc;

use super::builder::Builder;
use super::imports;
use crate::diagnostic::Diagnostic;
use crate::resolve::{refuse_reserved, resolve_stored, resolve_type};

use crate::model::{
    Callable, Field, LocalSet, Parameter, Role, RustType, Scalar, Set, Sheet, SheetId, Spelling,
    Target, Type,
};
use crate::model::{SheetMember, Symbol};
use crate::syntax::{self, BlockKind, Body, ImplId, Input, Name, Rule, RuleId, Struct, StructId};

/// In what cannot roll, a roller is one more parameter that formulas cannot read.
fn without_roller(mut parameters: Vec<Parameter>) -> Vec<Parameter> {
    for parameter in parameters.iter_mut().filter(|parameter| parameter.ty.is_roller()) {
        parameter.ty = Type::Other(parameter.ty.to_string().into());
    }
    parameters
}

impl Builder<'_> {
    pub(super) fn declare(&mut self, kind: BlockKind, signatures: &[String]) {
        let block = self.block;
        block.number_types.iter().for_each(|path| self.declare_number_type(path));
        self.declare_imports(signatures);
        block.enums.indices().for_each(|item| self.declare_enum(item));
        let sheets =
            block.structs.indices().map(|item| self.declare_sheet(item, kind)).collect::<Vec<_>>();
        self.declare_constants();
        for (item, sheet) in block.structs.iter().zip(sheets) {
            sheet.into_iter().for_each(|sheet| self.declare_fields(item, sheet));
        }
        self.program.enums.indices().for_each(|id| self.declare_columns(id));
        block.externs.indices().for_each(|external| self.declare_extern(external));
        self.declare_tunables();
        block.free_rules.iter().for_each(|&rule| self.declare_free_rule(rule, kind));
        block.impls.indices().for_each(|item| self.declare_stats(item));
        for name in &block.broken {
            self.program.symbols.insert(&name.text, Symbol::Error);
        }
        self.declare_readable();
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

    fn declare_imports(&mut self, signatures: &[String]) {
        for (import, symbol) in self.block.imports.iter().zip(imports::read_all(
            &mut self.program,
            &self.block.imports,
            signatures,
        )) {
            let symbol = symbol.unwrap_or_else(|| {
                let message = format!(
                    "`{}` was declared with another version of statblock",
                    import.name.text
                );
                self.diagnostics.push(Diagnostic::error(import.name.span, message));
                Symbol::Error
            });
            self.name_item(&import.name, symbol);
        }
    }

    fn declare_sheet(&mut self, declaration: StructId, kind: BlockKind) -> Option<SheetId> {
        let item = &self.block.structs[declaration];
        if matches!(kind, BlockKind::Progression | BlockKind::Breakpoint) {
            let message = format!("`{}!` does not declare sheets", kind.name());
            self.diagnostics.push(
                Diagnostic::error(item.name.span, message).help("move it to a `stat!` block"),
            );
        }
        let id = self.program.sheets.next_idx();
        self.name_item(&item.name, Symbol::Sheet(id)).then(|| {
            let rust = RustType {
                name: item.name.text.clone(),
                spelling: Spelling::Written(item.name.span),
            };
            self.program.sheets.push(Sheet::new(rust, Some(declaration)))
        })
    }

    /// A repeated field is left for rustc to report, since the struct is emitted as written.
    fn declare_fields(&mut self, item: &Struct, id: SheetId) {
        for (position, field) in item.fields.iter().enumerate() {
            let is_store = self.is_store(id, &field.input.ty);
            let ty = match resolve_stored(&self.program, self.source, &field.input.ty) {
                _ if is_store => Type::Store(Some(field.input.ty.span)),
                Type::Sheet(..) => Type::Other(self.source.type_text(field.input.ty.span).into()),
                ty => ty,
            };
            let sheet = &mut self.program.sheets[id];
            sheet.members.insert(&field.input.name.text, SheetMember::Field(position));
            sheet.fields.push(Field {
                shown: field.preamble.shown.clone(),
                ..Field::new(field.input.name.text.clone(), ty)
            });
        }
    }

    fn is_store(&mut self, id: SheetId, ty: &syntax::Type) -> bool {
        let sheet = &self.program.sheets[id];
        let groups = format!("{}Group", sheet.rust.name);
        if ty.is_reference || ty.store_of.as_ref().is_none_or(|name| **name != *groups) {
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
        resolve_type(&self.program, self.source, ty, own_sheet)
    }

    pub(super) fn receiver(&self, sheet: SheetId) -> Parameter {
        Parameter::new(&"self".into(), self.program.sheet_type(sheet))
    }

    fn parameters(&mut self, inputs: &[Input], receiver: Option<Parameter>) -> Vec<Parameter> {
        let sheet = receiver
            .as_ref()
            .and_then(|own| if let Type::Sheet(sheet, _) = own.ty { sheet } else { None });
        let own =
            |input: &Input| Parameter::new(&input.name.text, self.resolve_type(&input.ty, sheet));
        let parameters = receiver.into_iter().chain(inputs.iter().map(own)).collect();
        self.diagnostics.extend(inputs.iter().filter(|input| input.ty.is_roller).nth(1).map(
            |second| {
                Diagnostic::error(second.ty.span, "a rule takes one roller at most")
                    .help("for dice from another, call a second rule")
            },
        ));
        parameters
    }

    fn result_type(&mut self, rule: &Rule) -> Type {
        let error = match rule.result.as_ref().map(|ty| (ty.span, self.resolve_type(ty, None))) {
            Some((_, ty @ (Type::Scalar(_) | Type::Optional(_)))) => return ty,
            Some((_, Type::Enum(rust)))
                if self.block.broken.iter().any(|name| name.text == rust.name) =>
            {
                return Type::Other("_".into());
            }
            Some((span, _)) => Diagnostic::error(
                span,
                format!("a rule cannot return `{}`", self.source.excerpt(span)),
            )
            .note("it returns `i8` to `i64`, `u8` to `u64`, `f32`, `f64`, `bool`, `Decimal`, an enum that the block declares or imports, an `Option` of one of those, or an `extern type`; aliases are not followed"),
            None => Diagnostic::error(
                rule.name.span,
                format!("`{}` needs a return type", rule.name.text),
            )
            .help(match self.program.is_loaded {
                true => "add one such as `-> i32`",
                false => "add one such as `-> i32`; a set of statements with no result belongs in `breakpoint!`",
            }),
        };
        self.diagnostics.push(error);
        Type::Other("_".into())
    }

    pub(super) fn declare_rule(
        &mut self,
        rule: &Rule,
        role: Role,
        receiver: Option<Parameter>,
    ) -> Rc<Callable> {
        let mut parameters = self.parameters(&rule.parameters, receiver);
        if let Role::Progression(_) = role {
            parameters = without_roller(parameters);
        }
        let result = self.result_type(rule);
        let id = self.add_def(rule.name.clone(), role, parameters.clone(), result.clone());
        self.program.defs[id].is_const = rule.is_const;
        self.program.defs[id].is_private = rule.preamble.is_private;
        self.program.defs[id].promised_trend = rule.preamble.promised_trend;
        self.program.defs[id].dialect = rule.preamble.dialect;
        self.program.defs[id].allowed.clone_from(&rule.preamble.allowed);
        Rc::new(Callable {
            parameters,
            result,
            is_const: rule.is_const,
            target: Target::Local(id),
            shown: rule.preamble.shown.clone(),
        })
    }

    fn declare_free_rule(&mut self, id: RuleId, kind: BlockKind) {
        let rule = &self.block.rules[id];
        if self.program.symbols.get(&rule.name.text).is_some() {
            self.name_item(&rule.name, Symbol::Error);
            return;
        }
        self.diagnostics.extend(refuse_reserved(&rule.name));
        if let Some(span) = rule.receiver {
            self.diagnostics.push(Diagnostic::error(span, "a free rule has no `self`").help(
                "move it into the sheet's `impl`, or take the sheet as a parameter: `hero: &Hero`",
            ));
            self.program.symbols.insert(&"self".into(), Symbol::Error);
        }
        let symbol = match (kind, &rule.result) {
            (BlockKind::Breakpoint, None) => self.declare_set(id),
            (BlockKind::Loaded, None) if !matches!(rule.body, Body::Formula(_)) => {
                self.declare_set(id)
            }
            (BlockKind::Progression, _) => Symbol::Function(self.declare_progression(id)),
            (BlockKind::Breakpoint, Some(result)) => {
                self.diagnostics.push(
                    Diagnostic::error(result.span, "a breakpoint set has no return type")
                        .help("remove it, or move this rule to `stat!`"),
                );
                Symbol::Function(self.declare_rule(rule, Role::Rule(id), None))
            }
            (BlockKind::Stat | BlockKind::Loaded | BlockKind::Formula, _) => {
                Symbol::Function(self.declare_rule(rule, Role::Rule(id), None))
            }
        };
        self.name_item(&rule.name, symbol);
    }

    fn declare_progression(&mut self, id: RuleId) -> Rc<Callable> {
        let rule = &self.block.rules[id];
        let callable = self.declare_rule(rule, Role::Progression(id), None);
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

    fn declare_set(&mut self, declaration: RuleId) -> Symbol {
        let rule = &self.block.rules[declaration];
        let id = self.program.sets.next_idx();
        let parameters = without_roller(self.parameters(&rule.parameters, None));
        let body = self.add_def(
            rule.name.clone(),
            Role::SetBody,
            parameters.clone(),
            Type::Other("()".into()),
        );
        self.program.defs[body].is_const = rule.is_const;
        self.program.defs[body].promised_trend = rule.preamble.promised_trend;
        self.program.defs[body].dialect = rule.preamble.dialect;
        self.program.defs[body].allowed.clone_from(&rule.preamble.allowed);
        let local = LocalSet {
            declaration,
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

    /// Reports the name if it is taken.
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

    pub(super) fn require_receiver(&mut self, Rule { receiver, name, .. }: &Rule) {
        if receiver.is_none() {
            let message = format!("the stat `{}` needs `&self`", name.text);
            self.diagnostics.push(
                Diagnostic::error(name.span, message)
                    .help("add it as the first parameter, or move this out of the `impl` to make it a free rule"),
            );
        }
    }

    fn declare_stats(&mut self, id: ImplId) {
        let (block, item) = (self.block, &self.block.impls[id]);
        let name = &item.name;
        let sheet = match self.program.symbols.get(&name.text) {
            Some(&Symbol::Sheet(sheet)) if self.program.sheets[sheet].declaration.is_some() => {
                sheet
            }
            Some(&Symbol::Enum(table)) if self.program.enums[table].declaration.is_some() => {
                return self.declare_methods(table, id);
            }
            _ if block.broken.iter().any(|broken| broken.text == name.text) => return,
            _ => {
                let sheets = block
                    .structs
                    .iter()
                    .map(|item| &*item.name.text)
                    .chain(block.enums.iter().map(|item| &*item.name.text));
                self.diagnostics.push(
                    Diagnostic::error(
                        name.span,
                        format!("this block has no struct, enum or table named `{}`", name.text),
                    )
                    .note("an `impl` goes in the same `stat!` block as its type")
                    .suggest(&name.text, sheets),
                );
                return;
            }
        };
        item.groups.iter().for_each(|&group| self.declare_group(sheet, group));
        for &declaration in &item.stats {
            let rule = &block.rules[declaration];
            let name = &rule.name;
            self.require_receiver(rule);
            let is_taken = self.is_member_taken(sheet, name);
            if !matches!(
                self.program.sheets[sheet].members.get(&name.text),
                Some(SheetMember::Stat(_))
            ) {
                let stat = self.declare_rule(
                    rule,
                    Role::Stat(sheet, id, declaration),
                    Some(self.receiver(sheet)),
                );
                let id = self.program.defs.last_idx();
                self.program.defs[id].allowed.extend(&item.preamble.allowed);
                self.program.defs[id].promised_trend = rule.preamble.promised_trend;
                self.program.defs[id].dialect = rule.preamble.dialect.with(item.preamble.dialect);
                if !is_taken {
                    self.declare_steps(sheet, rule, &stat.result);
                }
                self.program.sheets[sheet].members.insert(&name.text, SheetMember::Stat(stat));
                self.program.sheets[sheet].stats.push(id);
            }
        }
    }
}
