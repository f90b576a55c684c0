//! The state of elaborating one def.

use std::rc::Rc;

use super::narrowing::Narrowing;
use super::reads::{Reads, Sources};
use crate::diagnostic::{Diagnostic, Span};

use crate::files::Files;
use crate::kinds::Term;
use crate::model::{
    Check, DefId, EnumId, Graph, Kind, NodeId, Notes, Op, Parameter, Program, Question, Role,
    Scalar, SheetId, Type,
};
use crate::resolve::Scope;
use crate::syntax::{Block, Dialect, Input, Name, Parsed, Source};

/// An error has been noted, so whatever depends on this stays quiet.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Built<T> = Result<T, Reported>;

pub struct Context<'a> {
    pub program: &'a mut Program,
    pub files: &'a mut Files,
    pub source: &'a Source,
    pub block: &'a Block,
    pub built_ins: &'a [&'static str],
    pub graph: Graph,
    pub notes: Notes,
    pub diagnostics: Vec<Diagnostic>,
    pub dialect: Dialect,
    /// Whether a power with a non-constant exponent is a float, as in a rule that returns one.
    pub float_powers: bool,
    /// Whether `float_powers` has decided anything.
    pub has_variable_power: bool,
    /// Whether all that it has used so far is `const`.
    pub is_const: bool,
    pub must_be_const: bool,
    /// The name and the result of the def.
    pub rule: Option<(Name, Option<Scalar>)>,
    pub sheet: Option<SheetId>,
    pub table: Option<EnumId>,
    pub parameters: Vec<Parameter>,
    /// The declarations of the last parameters: `self` has none.
    pub declarations: &'a [Input],
    /// Each parameter clamped to its range, once that is built.
    pub clamped: Vec<Option<Built<Term>>>,
    /// The parameters whose ranges are being built, outermost first.
    pub bounding: Vec<usize>,
    /// `let`s and the variables of sums, innermost last.
    pub locals: Vec<(Rc<str>, Built<Term>)>,
    pub narrowing: Narrowing,
    pub reads: Reads,
    /// The numbers of terms of the sums around the current formula.
    pub term_counts: Vec<NodeId>,
    pub unknown_names: Vec<Rc<str>>,
    /// The groups that have been named, and wait for a key.
    pub keyed_groups: Vec<Sources>,
    /// How many `match`es on stored sheets are around the current formula.
    pub open_options: usize,
    /// The counters of the loops around the current formula.
    pub loops: Vec<NodeId>,
    /// Whether the current formula is a weight of `pick`, which is computed more than once.
    pub is_weighing: bool,
    /// What is being built, if it is something that can have no roller.
    pub cannot_roll: Option<&'static str>,
    /// Whether a roll has been refused for want of a roller.
    pub lacks_roller: bool,
    /// The levels that formulas may nest to, and how many terms are around the current one.
    pub nesting: usize,
    pub depth: usize,
}

impl<'a> Context<'a> {
    /// A context with no parameters, for constants.
    pub fn empty(
        program: &'a mut Program,
        files: &'a mut Files,
        parsed: &'a Parsed,
        built_ins: &'a [&'static str],
    ) -> Self {
        let mut graph = Graph::within(&program.budget);
        Self {
            program,
            files,
            source: &parsed.source,
            block: &parsed.block,
            built_ins,
            narrowing: Narrowing::new(graph.flag(true)),
            graph,
            notes: Notes::default(),
            diagnostics: Vec::new(),
            dialect: parsed.block.dialect,
            float_powers: false,
            has_variable_power: false,
            is_const: true,
            must_be_const: false,
            rule: None,
            sheet: None,
            table: None,
            parameters: Vec::new(),
            declarations: &[],
            clamped: Vec::new(),
            bounding: Vec::new(),
            locals: Vec::new(),
            reads: Reads::default(),
            term_counts: Vec::new(),
            unknown_names: Vec::new(),
            keyed_groups: Vec::new(),
            open_options: 0,
            loops: Vec::new(),
            is_weighing: false,
            cannot_roll: Some("a constant"),
            lacks_roller: false,
            nesting: parsed.nesting,
            depth: 0,
        }
    }

    /// Goes into the body of a def, whose parameters are declared as given.
    pub fn enter(&mut self, id: DefId, declarations: &'a [Input], float_powers: bool) {
        let def = &self.program.defs[id];
        self.parameters = def.parameters.clone();
        // A loaded formula reads the members of an imported sheet by their bare names.
        let receiver = def.parameters.first().and_then(|first| match first.ty {
            Type::Sheet(sheet, _) if self.program.is_loaded && &*first.name == "self" => sheet,
            _ => None,
        });
        self.sheet = def.sheet().or(receiver);
        self.table = def.table();
        self.dialect = self.dialect.with(def.dialect);
        self.must_be_const = def.is_const;
        self.rule = Some((def.name.clone(), def.result.scalar()));
        self.cannot_roll = match def.role {
            Role::Rule(_) | Role::Stat(..) | Role::Method(..) | Role::Cell(_) => None,
            Role::Progression(_) => Some("a progression"),
            Role::Bound(..) => Some("a range"),
            Role::Default(..) => Some("a default"),
            _ => Some("a breakpoint set"),
        };
        self.declarations = declarations;
        self.float_powers = float_powers;
        self.clamp_parameters();
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.lint.is_none())
            || self.clamped.iter().flatten().any(Result::is_err)
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Built<T> {
        self.program.budget.suggest(self.program.symbols.all().len());
        self.diagnostics.push(error);
        Err(Reported)
    }

    pub fn text(&self, span: Span) -> String {
        self.source.excerpt(span)
    }

    /// The text without parentheses around it, fit to stand as an argument.
    pub fn ungrouped(&self, span: Span) -> String {
        self.text(self.source.ungrouped(span))
    }

    pub fn check(&mut self, span: Span, node: NodeId, question: Question) {
        self.notes.checks.push(Check {
            span,
            path_condition: self.narrowing.path_condition(),
            node,
            question,
        });
    }

    /// Builds something a second time, without saying anything twice.
    pub fn quietly<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let notes = std::mem::take(&mut self.notes);
        let (said, unknown) = (self.diagnostics.len(), self.unknown_names.len());
        let (read, lacked_roller) = (self.reads.all.len(), self.lacks_roller);
        let built = build(self);
        self.reads.all.truncate(read);
        (self.notes, self.lacks_roller) = (notes, lacked_roller);
        self.diagnostics.truncate(said);
        self.unknown_names.truncate(unknown);
        built
    }

    /// Notes the use of something that a `const fn` cannot run.
    pub fn not_const(&mut self, span: Span, what: &str, help: &str) {
        if self.must_be_const && self.is_const {
            let message = format!("a `const` rule cannot use {what}");
            self.diagnostics.push(Diagnostic::error(span, message).help(help));
        }
        self.is_const = false;
    }

    pub fn inexact_function(&mut self, span: Span, what: &str) {
        self.not_const(
            span,
            &format!("{what}, which has no exact answer"),
            "remove `const` from this rule",
        );
    }

    pub fn is_constant(&self, term: &Term) -> bool {
        self.graph.constant(term.node).is_some()
    }

    /// A term whose kind is the later of its operands'.
    pub fn combine(&mut self, op: Op, a: &Term, b: &Term) -> Term {
        Term::plain(self.graph.binary(op, a.node, b.node), a.kind.max(b.kind), a.span.to(b.span))
    }

    pub fn whole(&mut self, value: i128, span: Span) -> Term {
        Term::plain(self.graph.whole(value), Kind::Whole, span)
    }

    /// The user's own number type is not `const`, and only a block that names it can compute in it.
    pub fn check_number_type(&mut self) {
        let uses_it = self.graph.nodes().iter().any(|node| node.kind == Kind::CUSTOM);
        let Some((name, _)) = self.rule.clone().filter(|_| uses_it) else { return };
        self.not_const(name.span, "an `extern type`", "remove `const` from this rule");
        if self.program.number_type.is_none() {
            self.diagnostics.push(
                Diagnostic::error(
                    name.span,
                    "this uses a number type that only another block names",
                )
                .help("add that block's `extern type` line to this one"),
            );
        }
    }

    /// Notes the error, if there is one.
    pub fn report<T>(&mut self, result: Result<T, Diagnostic>) -> Built<T> {
        result.or_else(|error| self.fail(error))
    }

    pub fn names(&self) -> Scope<'_, Built<Term>> {
        let Self { locals, parameters, program, built_ins, .. } = self;
        Scope { locals, parameters, sheet: self.sheet, table: self.table, program, built_ins }
    }

    pub fn assume(&mut self, condition: NodeId, holds: bool) {
        self.narrowing.assume(&mut self.graph, condition, holds);
    }

    /// After a condition with an error nothing is known, so what follows counts as unreachable:
    /// a divisor that the condition would have settled is not a second mistake.
    pub fn assume_built(&mut self, condition: Built<NodeId>, holds: bool) {
        let condition = condition.unwrap_or_else(|_| self.graph.flag(!holds));
        self.assume(condition, holds);
    }

    /// Runs `build`, and then forgets what it assumed.
    pub fn enclosed<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.narrowing.mark();
        let built = build(self);
        self.narrowing.restore(mark);
        built
    }
}
