//! The state of elaborating a block, and the ways to add a def to it.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, Lint};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::data::Tables;
use crate::files::Files;
use crate::model::{Def, DefId, Graph, Kind, NodeId, Notes, Parameter, Program, Role, Type};
use crate::syntax::{Block, Body, Dialect, Expr, Input, Name, Parsed, Source};

pub struct Builder<'a> {
    pub program: Program,
    pub files: &'a mut Files,
    pub parsed: &'a Parsed,
    pub source: &'a Source,
    pub block: &'a Block,
    pub built_ins: &'a [&'static str],
    pub tables: &'a Tables,
    /// The formula of each cell's def, unless it has a mistake.
    pub cell_formulas: HashMap<DefId, &'a Expr>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Builder<'_> {
    pub fn add_def(
        &mut self,
        name: Name,
        role: Role,
        parameters: Vec<Parameter>,
        result: Type,
    ) -> DefId {
        self.program.defs.push(Def {
            name,
            role,
            parameters,
            result,
            is_const: false,
            is_private: true,
            calls_extern: false,
            reads_tunable: false,
            promised_trend: None,
            allowed: Vec::new(),
            dialect: Dialect::default(),
            graph: Graph::default(),
            root: None,
            cells: Vec::new(),
            notes: Notes::default(),
        })
    }

    pub fn report(&mut self, diagnostics: Vec<Diagnostic>, allowed: &[Lint]) {
        let is_wanted =
            |diagnostic: &Diagnostic| diagnostic.lint.is_none_or(|lint| !allowed.contains(&lint));
        self.diagnostics.extend(diagnostics.into_iter().filter(is_wanted));
    }

    /// Gives a def its body. A def that the user did not write is `const` if it can be.
    pub fn build_def(
        &mut self,
        id: DefId,
        declarations: &[Input],
        build: impl FnOnce(&mut Context<'_>) -> Built<NodeId>,
    ) {
        let returns_float =
            self.program.defs[id].result.element().is_some_and(|scalar| scalar.kind().is_float());
        let mut cx = Context::empty(&mut self.program, self.files, self.parsed, self.built_ins);
        cx.enter(id, declarations, returns_float);
        cx.graph.widens = cx.program.defs[id].result.kind() == Kind::CUSTOM;
        let built = build(&mut cx);
        cx.check_number_type();
        cx.order_rolls();
        cx.finish_script();
        let root = built.ok().filter(|_| !cx.has_errors());
        let Context { graph, notes, diagnostics, is_const, .. } = cx;
        let def = &mut self.program.defs[id];
        (def.graph, def.notes, def.root) = (graph, notes, root);
        if def.rule().is_none() && !matches!(def.role, Role::SetBody | Role::Cell(_)) {
            def.is_const = is_const;
        }
        let allowed = def.allowed.clone();
        self.report(diagnostics, &allowed);
    }

    pub fn build_rule(&mut self, id: DefId) {
        let def = &self.program.defs[id];
        let Some(rule) = def.rule().map(|rule| &self.block.rules[rule]) else { return };
        if let Body::Cells(_) = rule.body {
            return self.build_formula_column(id, rule);
        }
        let result = def.result.clone();
        self.build_def(id, &rule.parameters, |cx| match (&rule.body, &result) {
            (Body::Cells(_), _) | (_, Type::Other(_)) => Err(Reported),
            (Body::Formula(formula), _) => {
                cx.file_rule(formula, &result).unwrap_or_else(|| cx.result(formula, &result))
            }
            (Body::Pipeline(statements), &Type::Scalar(scalar)) if scalar.is_number() => {
                cx.pipeline(statements, scalar, rule.name.span)
            }
            (Body::Pipeline(_), _) => {
                let message = format!(
                    "a pipeline gives a number, but this rule returns `{}`",
                    cx.program.type_name(&result)
                );
                let what = if result.kind() == Kind::Bool { "the condition" } else { "it" };
                cx.fail(
                    Diagnostic::error(rule.name.span, message)
                        .help(format!("write {what} as `= formula;`")),
                )
            }
        });
    }

    /// Builds something that names nothing, and so is known now.
    pub fn constants<T>(
        &mut self,
        allowed: &[Lint],
        build: impl FnOnce(&mut Context<'_>) -> Built<T>,
    ) -> Built<T> {
        let mut cx = Context::empty(&mut self.program, self.files, self.parsed, self.built_ins);
        let built = build(&mut cx);
        let diagnostics = cx.diagnostics;
        self.report(diagnostics, allowed);
        built
    }
}
