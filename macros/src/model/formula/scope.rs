//! The state of building one def, and the dispatch on kinds of formula.

use std::rc::Rc;

use super::narrowing::Narrowing;
use super::reads::Reads;
use super::term::{Shape, Term};
use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::limits::RUN_TIME_BITS;
use crate::model::{
    Check, DefId, Graph, Kind, Line, NodeId, Notes, Op, Parameter, Program, Question, Scalar,
    SheetId, Type,
};
use crate::number::{Ratio, Value};
use crate::syntax::{Expr, ExprKind, Input, Name, Notation, Source};

/// An error has been noted, so whatever depends on this stays quiet.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Built<T> = Result<T, Reported>;

pub struct Scope<'a> {
    pub program: &'a mut Program,
    pub source: &'a Source,
    pub graph: Graph,
    pub notes: Notes,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether a power with a non-constant exponent is a float, as in a rule that returns one.
    pub float_powers: bool,
    /// Whether `float_powers` has decided anything.
    pub has_variable_power: bool,
    /// Whether all that it has used so far is `const`.
    pub is_const: bool,
    pub(super) must_be_const: bool,
    /// The name and the result of the def.
    pub(super) rule: Option<(Name, Option<Scalar>)>,
    pub(super) sheet: Option<SheetId>,
    pub(super) parameters: Vec<Parameter>,
    /// The declarations of the last parameters: `self` has none.
    pub(super) declarations: &'a [Input],
    /// Each parameter held to its range, once that is built.
    pub(super) held: Vec<Option<Built<Term>>>,
    /// The parameters whose ranges are being built, outermost first.
    pub(super) bounding: Vec<usize>,
    /// `let`s and the variables of sums, innermost last.
    pub(super) locals: Vec<(Rc<str>, Built<Term>)>,
    pub(super) narrowing: Narrowing,
    pub(super) reads: Reads,
    /// The numbers of terms of the sums around the current formula.
    pub(super) term_counts: Vec<NodeId>,
    pub(super) unknown_names: Vec<Rc<str>>,
}

impl<'a> Scope<'a> {
    /// A scope with no parameters, for constants.
    pub fn empty(program: &'a mut Program, source: &'a Source) -> Self {
        let mut graph = Graph::default();
        Self {
            program,
            source,
            narrowing: Narrowing::new(graph.flag(true)),
            graph,
            notes: Notes::default(),
            diagnostics: Vec::new(),
            float_powers: false,
            has_variable_power: false,
            is_const: true,
            must_be_const: false,
            rule: None,
            sheet: None,
            parameters: Vec::new(),
            declarations: &[],
            held: Vec::new(),
            bounding: Vec::new(),
            locals: Vec::new(),
            reads: Reads::default(),
            term_counts: Vec::new(),
            unknown_names: Vec::new(),
        }
    }

    pub fn of_def(
        program: &'a mut Program,
        source: &'a Source,
        def: DefId,
        declarations: &'a [Input],
        float_powers: bool,
    ) -> Self {
        let mut scope = Self::empty(program, source);
        scope.parameters = scope.program.defs[def].parameters.clone();
        scope.sheet = scope.program.defs[def].sheet();
        scope.must_be_const = scope.program.defs[def].is_const;
        let declared = &scope.program.defs[def];
        scope.rule = Some((declared.name.clone(), declared.result.scalar()));
        scope.declarations = declarations;
        scope.float_powers = float_powers;
        scope.hold_parameters();
        scope
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.lint.is_none())
            || self.held.iter().flatten().any(Result::is_err)
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Built<T> {
        self.diagnostics.push(error);
        Err(Reported)
    }

    pub fn text(&self, span: Span) -> String {
        self.source.excerpt(span)
    }

    /// The text without parentheses around it, fit to stand as an argument.
    pub(super) fn ungrouped(&self, span: Span) -> String {
        self.text(self.source.ungrouped(span))
    }

    pub(super) fn check(&mut self, span: Span, node: NodeId, question: Question) {
        self.notes.checks.push(Check { span, context: self.narrowing.context(), node, question });
    }

    /// Builds something a second time, without saying anything twice.
    pub(super) fn quietly<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let notes = std::mem::take(&mut self.notes);
        let (said, unknown) = (self.diagnostics.len(), self.unknown_names.len());
        let read = self.reads.all.len();
        let built = build(self);
        self.reads.all.truncate(read);
        self.notes = notes;
        self.diagnostics.truncate(said);
        self.unknown_names.truncate(unknown);
        built
    }

    /// Notes the use of something that a `const fn` cannot run.
    pub(super) fn not_const(&mut self, span: Span, what: &str, help: &str) {
        if self.must_be_const && self.is_const {
            let message = format!("a `const` rule cannot use {what}");
            self.diagnostics.push(Diagnostic::error(span, message).help(help));
        }
        self.is_const = false;
    }

    pub(super) fn inexact_function(&mut self, span: Span, what: &str) {
        self.not_const(
            span,
            &format!("{what}, which has no exact answer"),
            "remove `const` from this rule",
        );
    }

    pub(super) fn is_constant(&self, term: &Term) -> bool {
        self.graph.constant(term.node).is_some()
    }

    /// A term whose kind is the later of its operands'.
    pub(super) fn combine(&mut self, op: Op, a: &Term, b: &Term) -> Term {
        Term::plain(self.graph.binary(op, a.node, b.node), a.kind.max(b.kind), a.span.to(b.span))
    }

    pub(super) fn whole(&mut self, value: i128, span: Span) -> Term {
        Term::plain(self.graph.whole(value), Kind::Whole, span)
    }

    pub fn term(&mut self, expr: &Expr) -> Built<Term> {
        let span = expr.span;
        let term = match &expr.kind {
            ExprKind::Number(value, notation) => Term {
                node: self.literal(value),
                kind: if *notation == Notation::Whole { Kind::Whole } else { Kind::Fraction },
                span,
                shape: match notation {
                    Notation::Percent => Shape::Percentage { is_bare: true },
                    Notation::Whole | Notation::Fraction => Shape::Literal,
                },
            },
            ExprKind::Bool(flag) => Term::plain(self.graph.flag(*flag), Kind::Bool, span),
            ExprKind::Name(name) => self.read_name(name)?,
            ExprKind::Path(path) => self.path(path, span)?,
            ExprKind::Parenthesised(inner) => self.term(inner)?,
            ExprKind::Member(owner, name, arguments) => {
                self.member(owner, name, arguments.as_deref(), span)?
            }
            ExprKind::Index(array, index) => self.element(array, index, span)?,
            ExprKind::Call(name, arguments) => self.call_name(name, arguments, span)?,
            ExprKind::Negate(operand) => self.negate(operand)?,
            ExprKind::Not(operand) => {
                let operand = self.condition(operand)?;
                Term::plain(self.graph.not(operand), Kind::Bool, span)
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest)?,
            ExprKind::Compare(a, relation, b) => {
                Term::plain(self.comparison(a, *relation, b)?, Kind::Bool, span)
            }
            ExprKind::Power(base, exponent) => self.power(base, exponent)?,
            ExprKind::If(branches, otherwise) => self.conditional(branches, otherwise)?,
            ExprKind::Match(subject, arms) => self.cases(subject, arms, span)?,
            ExprKind::Quoted(name) => return self.stray_quote(name),
            ExprKind::Table(_) | ExprKind::Repeat(_) => {
                return self.fail(Diagnostic::error(span, "a table is not a value").help(
                    "give it to a curve, as in `lookup(i, [4, 8, 15])` or `thresholds(x, [1 => 11, 5 => 13])`",
                ));
            }
            ExprKind::Over(..) => {
                return self.fail(Diagnostic::error(span, "only `sum` and `product` take a range"));
            }
            ExprKind::Invalid => return Err(Reported),
        };
        let node = self.narrowing.narrowed(&self.graph, term.node);
        // Arithmetic on floats may have been widened.
        let kind = if self.graph[node].kind == Kind::CUSTOM { Kind::CUSTOM } else { term.kind };
        Ok(Term { node, kind, span, ..term })
    }

    /// A literal that exact arithmetic cannot hold is taken in the type of a rule that can.
    fn literal(&mut self, value: &Ratio) -> NodeId {
        let exact = self.graph.exact(value.clone());
        let is_beyond = self.graph.widens && value.bits() > RUN_TIME_BITS;
        if is_beyond { self.graph.convert(exact, Kind::CUSTOM) } else { exact }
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

    fn stray_quote(&mut self, name: &Name) -> Built<Term> {
        self.fail(
            Diagnostic::error(
                name.span,
                "text in quotes can only name a variant, as in `class == \"Mage\"`",
            )
            .help("a formula is all bare tokens or all one string"),
        )
    }

    pub fn number(&mut self, expr: &Expr) -> Built<Term> {
        let term = self.term(expr)?;
        self.as_number(term)
    }

    pub(super) fn as_number(&mut self, term: Term) -> Built<Term> {
        if term.kind.is_number() {
            return Ok(term);
        }
        let text = self.text(term.span);
        let message = format!("expected a number, but `{text}` is {}", term.describe());
        self.fail(Diagnostic::error(term.span, message).help(match &term.shape {
            Shape::Array(..) => format!("read one item, as in `{text}[0]`"),
            Shape::Opaque(Type::Sheet(..)) => format!("read one of its fields or stats, as in `{text}.level`"),
            Shape::Opaque(ty) => format!(
                "if `{ty}` is an enum, use `match {text} {{ … }}`; if it is an alias, write the number type itself"
            ),
            _ => format!("write `int({text})` for 0 or 1, or `if {text} {{ … }} else {{ … }}`"),
        }))
    }

    /// `role` says what needs it to be whole.
    pub(super) fn as_whole(&mut self, term: Term, role: &str) -> Built<Term> {
        let term = self.as_number(term)?;
        if term.kind == Kind::Whole {
            return Ok(term);
        }
        let text = self.text(term.span);
        let message = format!("{role} must be a whole number, but `{text}` is {}", term.describe());
        self.fail(Diagnostic::error(term.span, message).help(if term.kind.is_float() {
            format!("say how to round it: `int({text})` goes toward zero")
        } else {
            format!("say how to round it: `floor({text})`, `ceil({text})` or `round({text})`")
        }))
    }

    pub(super) fn whole_number(&mut self, expr: &Expr, role: &str) -> Built<Term> {
        let term = self.term(expr)?;
        self.as_whole(term, role)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Built<NodeId> {
        let term = self.term(expr)?;
        if term.kind == Kind::Bool {
            return Ok(term.node);
        }
        let text = self.text(term.span);
        let message = format!("expected a condition, but `{text}` is {}", term.describe());
        let example = if term.is_enum() { "== Variant" } else { "> 0" };
        self.fail(
            Diagnostic::error(term.span, message)
                .help(format!("compare it, as in `{text} {example}`")),
        )
    }

    /// `role` says what needs it to be a constant.
    pub fn constant(&mut self, term: &Term, role: &str) -> Built<Value> {
        if let Some(value) = self.graph.constant(term.node) {
            return Ok(value.clone());
        }
        let message = format!("{role} must be a constant, but `{}` is not", self.text(term.span));
        self.fail(
            Diagnostic::error(term.span, message)
                .note("an `extern const`, a tunable or another rule does not count as one"),
        )
    }

    /// A formula as the result of a rule.
    pub fn result(&mut self, expr: &Expr, scalar: Scalar) -> Built<NodeId> {
        let value = if scalar == Scalar::Bool {
            self.condition(expr)?
        } else {
            let term = self.number(expr)?;
            if scalar.kind().is_float() {
                self.warn_of_quotient(&term, "returned as a float");
            }
            term.node
        };
        self.note_formula(
            Line { kind: "formula", value: Some(value), ..Line::default() },
            expr.span,
        );
        self.note_store(value, scalar, None, self.narrowing.context());
        Ok(self.graph.store(value, scalar, None))
    }

    pub(super) fn warn_of_quotient(&mut self, term: &Term, use_made: &str) {
        if let (Shape::WholeQuotient(a, b), false) = (&term.shape, self.is_constant(term)) {
            let message =
                format!("`{}` drops its fraction before it is {use_made}", self.text(a.to(*b)));
            let (span, a, b) = (a.to(*b), self.ungrouped(*a), self.ungrouped(*b));
            self.diagnostics.push(Diagnostic::warning(Lint::WholeQuotient, span, message).help(format!(
                "write `ratio({a}, {b})` to keep it, or `div_floor({a}, {b})` if whole steps are meant"
            )));
        }
    }
}
