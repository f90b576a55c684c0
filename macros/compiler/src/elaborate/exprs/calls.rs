//! Calls of stats, rules, externs and built-in functions.

use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::builtins::built_ins;
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::reads::Reach;
use crate::kinds::{Expected, Term};
use crate::model::{
    Callable, EnumMember, ForeignId, Form, InputUse, Kind, Member, Mentioned, Node, NodeId, Op,
    SheetMember, Symbol, Target, Type,
};
use crate::resolve::Callee;
use crate::syntax::{Argument, Name, spans_of};

impl Context<'_> {
    pub fn call_name(
        &mut self,
        name: &Name,
        arguments: &[Argument],
        expected: Expected,
        span: Span,
    ) -> Built<Term> {
        let term = match self.report(self.names().resolve_callee(name, arguments.len()))? {
            Some(Callee::BuiltIn(known)) => {
                let function =
                    built_ins().find(|function| function.name == known).ok_or(Reported)?;
                return self.call_built_in(function, name, arguments, expected, span);
            }
            Some(Callee::Stat(sheet, stat)) => {
                let owner = self.own_sheet(name.span);
                self.read_member(
                    &owner,
                    sheet,
                    SheetMember::Stat(stat),
                    name,
                    Some(arguments),
                    span,
                )
            }
            Some(Callee::Group(sheet, group)) => {
                let owner = self.own_sheet(name.span);
                self.read_member(
                    &owner,
                    sheet,
                    SheetMember::Group(group),
                    name,
                    Some(arguments),
                    span,
                )
            }
            Some(Callee::Method(table, rule)) => {
                let owner = self.own_row(name.span)?;
                self.read_column(&owner, table, EnumMember::Rule(rule), name, Some(arguments), span)
            }
            Some(Callee::Item(Symbol::Function(function))) => {
                self.call(&function, name, None, Some(arguments), span)
            }
            Some(Callee::Item(Symbol::Set(_))) => self.set_is_not_a_number(name),
            Some(Callee::Item(_)) => Err(Reported),
            None if self.names().lookup(&name.text).is_some() => self.not_a_function(name),
            None => self.unknown(
                name,
                self.names().unknown_function(name, &spans_of(arguments), self.source),
            ),
        }?;
        let key = self.names().declared_name(name);
        self.note_dependency(key.clone());
        self.note_read(key, Reach::of(arguments), &term, span);
        Ok(term)
    }

    pub fn not_a_function(&mut self, name: &Name) -> Built<Term> {
        self.fail(
            Diagnostic::error(name.span, format!("`{}` is a value, not a function", name.text))
                .help(format!("remove the parentheses, or multiply with `{} * (…)`", name.text)),
        )
    }

    /// `arguments` is `None` where the name has no parentheses.
    pub fn call(
        &mut self,
        callable: &Callable,
        name: &Name,
        receiver: Option<&Term>,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<Term> {
        let mut operands = receiver.iter().map(|owner| owner.node).collect::<Vec<_>>();
        operands.extend(self.pass(
            name,
            &callable.parameters[operands.len()..],
            arguments.unwrap_or_default(),
            span,
        )?);
        self.called(callable, name, receiver.is_some(), &operands, span)
    }

    pub fn called(
        &mut self,
        callable: &Callable,
        name: &Name,
        is_stat: bool,
        operands: &[NodeId],
        span: Span,
    ) -> Built<Term> {
        let is_tunable = matches!(callable.target, Target::Foreign(id) if self.program.foreigns[id].form.is_tunable());
        if is_tunable {
            self.not_const(
                name.span,
                &format!("the tunable `{}`", name.text),
                "remove `const` from this rule",
            );
        } else if !callable.is_const {
            let help =
                format!("declare `{}` as `const fn`, or remove `const` from this rule", name.text);
            self.not_const(name.span, &format!("`{}`, which is not `const`", name.text), &help);
        }
        if !is_stat && !matches!(callable.target, Target::Extern(..)) {
            self.mention(name, Mentioned::Function);
        }
        let node = match callable.parameters.iter().position(|each| each.ty.is_roller()) {
            None => self.invoke(callable, operands, name.span),
            Some(roller) => {
                if let Some(own) = self.notes.mentions.iter_mut().rfind(|own| own.span == name.span)
                {
                    own.rollers =
                        callable.parameters.iter().map(|each| each.ty.is_roller()).collect();
                }
                let (lent, mut operands) = (self.lend(span)?, operands.to_vec());
                operands[roller] = lent;
                let node = self.invoke(callable, &operands, name.span);
                self.note_roll(lent, node, None, span);
                node
            }
        };
        let term = match (&callable.target, &callable.result) {
            (_, Type::Other(_)) => return Err(Reported),
            (Target::Extern(_, limits), ty) => self.within_limits(node, ty, limits, None, span)?,
            (_, ty) => self.hold(node, ty, [None, None], span),
        };
        self.reads.calls.insert(term.node, node);
        self.reads.note_shown(term.node, &callable.shown);
        if let Some(scalar) = callable.result.scalar().filter(|scalar| scalar.key().is_none()) {
            let takes_range = !self.program.is_loaded
                && (is_tunable || matches!(callable.target, Target::Extern(..)));
            self.notes.inputs.push(InputUse { node: term.node, span, scalar, takes_range });
        }
        Ok(term)
    }

    pub fn invoke(&mut self, callable: &Callable, arguments: &[NodeId], span: Span) -> NodeId {
        match callable.target {
            Target::Foreign(foreign) | Target::Extern(foreign, _) => {
                self.foreign(foreign, arguments, span)
            }
            Target::Local(def)
                if self.program.defs[def].sheet().is_some() && arguments.len() == 1 =>
            {
                self.graph.add(Op::Member(Member::Stat(def)), arguments, callable.result.kind())
            }
            Target::Local(def) => {
                // One row of a formula column is its cell, so columns may read each other in different rows.
                let row = arguments
                    .first()
                    .and_then(|&row| self.graph.exact_constant(row)?.numerator().to_usize());
                let cell = row.and_then(|row| self.program.defs[def].cells.get(row));
                self.reached(Op::Call(*cell.unwrap_or(&def)), arguments, callable.result.kind())
            }
        }
    }

    pub fn foreign(&mut self, id: ForeignId, arguments: &[NodeId], span: Span) -> NodeId {
        let foreign = &mut self.program.foreigns[id];
        if matches!(foreign.form, Form::Field(_) | Form::Method(_)) {
            foreign.span = span;
        }
        let kind = foreign.result.kind();
        if foreign.calls_extern {
            return self.reached(Op::Foreign(id), arguments, kind);
        }
        let always = self.graph.flag(true);
        self.graph.add(Op::Foreign(id), &[&[always], arguments].concat(), kind)
    }

    /// A call under the current conditions, or the same call if it was made under fewer.
    pub fn reached(&mut self, op: Op, arguments: &[NodeId], kind: Kind) -> NodeId {
        const NEAREST_CONTEXTS: usize = 32;
        let path_conditions = self.narrowing.path_conditions();
        let unnarrowed =
            arguments.iter().map(|&argument| self.graph.unassumed(argument)).collect::<Vec<_>>();
        let earlier =
            path_conditions.iter().rev().take(NEAREST_CONTEXTS).find_map(|&path_condition| {
                self.graph.find(&Node {
                    op: op.clone(),
                    operands: [&[path_condition], &*unnarrowed].concat(),
                    kind,
                })
            });
        earlier.unwrap_or_else(|| {
            self.graph.add(op, &[&[self.narrowing.path_condition()], &*unnarrowed].concat(), kind)
        })
    }
}
