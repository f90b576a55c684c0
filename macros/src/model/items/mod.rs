//! Builds a block's [`Program`]: declarations first, then every body, then their order.

mod declare;
mod defaults;
mod externs;
mod fields;
mod groups;
mod order;
mod reserved;
mod set_value;
mod sets;
mod tunables;

pub use groups::variant_name;
pub use reserved::is_reserved;
pub use tunables::tunable_ends;

use super::formula::{Built, Reported, Scope};
use super::{Def, DefId, Graph, Kind, NodeId, Notes, Parameter, Program, Role, Type};
use crate::diagnostic::{Diagnostic, Lint};
use crate::files::Files;
use crate::syntax::{Block, Body, Door, Input, Name, Source};

struct Builder<'a> {
    program: Program,
    source: &'a Source,
    diagnostics: Vec<Diagnostic>,
}

pub fn build(
    block: &Block,
    door: Door,
    signatures: &[String],
    source: &Source,
    files: Files,
) -> (Program, Vec<Diagnostic>) {
    let mut builder = Builder { program: Program::new(files), source, diagnostics: Vec::new() };
    builder.program.digests = source.digests(block);
    builder.declare(block, door, signatures);
    builder.bound_fields();
    builder.build_sets();
    (0..builder.program.defs.len()).for_each(|def| builder.build_rule(def));
    builder.build_weights();
    builder.build_defaults();
    builder.order_defs();
    builder.refuse_tuned_weights();
    (builder.program, builder.diagnostics)
}

impl Builder<'_> {
    fn add_def(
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
            calls_extern: false,
            reads_tunable: false,
            allowed: Vec::new(),
            graph: Graph::default(),
            root: None,
            notes: Notes::default(),
        });
        self.program.defs.len() - 1
    }

    fn report(&mut self, diagnostics: Vec<Diagnostic>, allowed: &[Lint]) {
        let is_wanted =
            |diagnostic: &Diagnostic| diagnostic.lint.is_none_or(|lint| !allowed.contains(&lint));
        self.diagnostics.extend(diagnostics.into_iter().filter(is_wanted));
    }

    /// Gives a def its body. A def that the user did not write is `const` if it can be.
    fn build_def(
        &mut self,
        id: DefId,
        declarations: &[Input],
        build: impl FnOnce(&mut Scope<'_>) -> Built<NodeId>,
    ) {
        let returns_float = self.program.defs[id].result.kind().is_float();
        let mut scope =
            Scope::of_def(&mut self.program, self.source, id, declarations, returns_float);
        scope.graph.widens = scope.program.defs[id].result.kind() == Kind::CUSTOM;
        let built = build(&mut scope);
        scope.check_number_type();
        scope.finish_script();
        let root = built.ok().filter(|_| !scope.has_errors());
        let Scope { graph, notes, diagnostics, is_const, .. } = scope;
        let def = &mut self.program.defs[id];
        (def.graph, def.notes, def.root) = (graph, notes, root);
        if def.syntax().is_none() && !matches!(def.role, Role::SetBody) {
            def.is_const = is_const;
        }
        let allowed = def.allowed.clone();
        self.report(diagnostics, &allowed);
    }

    fn build_rule(&mut self, id: DefId) {
        let def = &self.program.defs[id];
        let (Role::Rule(rule) | Role::Progression(rule) | Role::Stat(.., rule)) = &def.role else {
            return;
        };
        let (rule, result) = (rule.clone(), def.result.scalar());
        self.build_def(id, &rule.parameters, |scope| match (&rule.body, result.ok_or(Reported)?) {
            (Body::Formula(formula), result) => scope.result(formula, result),
            (Body::Pipeline(statements), result) => {
                scope.pipeline(statements, result, rule.name.span)
            }
        });
    }

    /// Builds something that names nothing, and so is known now.
    fn constants<T>(
        &mut self,
        allowed: &[Lint],
        build: impl FnOnce(&mut Scope<'_>) -> Built<T>,
    ) -> Built<T> {
        let mut scope = Scope::empty(&mut self.program, self.source);
        let built = build(&mut scope);
        let diagnostics = scope.diagnostics;
        self.report(diagnostics, allowed);
        built
    }
}
