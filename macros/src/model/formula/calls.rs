//! Calls of stats, rules, externs and built-in functions.

use std::rc::Rc;

use super::functions::{BuiltIn, built_in, built_in_names};
use super::reads::Reach;
use super::scope::{Built, Reported, Scope};
use super::term::Term;
use crate::diagnostic::{Diagnostic, Span, loose};
use crate::model::program::{SheetMember, Symbol};
use crate::model::{
    Callable, ForeignId, Form, InputUse, Kind, Member, Mentioned, Node, NodeId, Op, SheetId,
    Target, Type,
};
use crate::syntax::{Argument, Name, spans_of};

enum Callee {
    Stat(SheetId, Rc<Callable>),
    Group(SheetId, usize),
    Item(Symbol),
    BuiltIn(&'static BuiltIn),
}

impl Scope<'_> {
    /// The user's own names come first, so a function added later never changes a program.
    /// A stat gives way where its arguments do not fit: `fn speed(&self) = speed(level)`.
    fn callee(&self, text: &str, argument_count: usize) -> Option<Callee> {
        let member = self.sheet.and_then(|sheet| self.program.sheets[sheet].members.get(text));
        let stat = match self.sheet.zip(member) {
            Some((sheet, SheetMember::Stat(stat))) => Some((sheet, stat.clone())),
            Some((sheet, SheetMember::Group(group))) => return Some(Callee::Group(sheet, *group)),
            _ => None,
        };
        let other = match self.program.symbols.get(text) {
            Some(Symbol::Constant(_) | Symbol::Sheet(_)) | None => {
                built_in(text).map(Callee::BuiltIn)
            }
            Some(symbol) => Some(Callee::Item(symbol.clone())),
        };
        match stat {
            Some((sheet, stat))
                if stat.parameters.len() == argument_count + 1 || other.is_none() =>
            {
                Some(Callee::Stat(sheet, stat))
            }
            _ => other,
        }
    }

    fn resolve_callee(&mut self, name: &Name, argument_count: usize) -> Built<Option<Callee>> {
        let exact = self.callee(&name.text, argument_count);
        if exact.is_some() || !name.in_string {
            return Ok(exact);
        }
        let mut fits = self.names_like(name);
        fits.retain(|fit| self.callee(fit, argument_count).is_some());
        if fits.is_empty() {
            fits.extend(
                built_in_names().filter(|known| loose(known) == loose(&name.text)).map(Rc::from),
            );
        }
        Ok(self.only_fit(name, fits)?.and_then(|spelling| self.callee(&spelling, argument_count)))
    }

    pub(super) fn call_name(
        &mut self,
        name: &Name,
        arguments: &[Argument],
        span: Span,
    ) -> Built<Term> {
        let term = match self.resolve_callee(name, arguments.len())? {
            Some(Callee::BuiltIn(function)) => {
                return self.call_built_in(function, name, arguments, span);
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
            Some(Callee::Item(Symbol::Function(function))) => {
                self.call(&function, name, None, Some(arguments), span)
            }
            Some(Callee::Item(Symbol::Set(_))) => self.set_is_not_a_number(name),
            Some(Callee::Item(_)) => Err(Reported),
            None if self.meaning(&name.text).is_some() => self.not_a_function(name),
            None => self.unknown_function(name, &spans_of(arguments)),
        }?;
        let key = self.declared_name(name);
        self.note_dependency(key.clone());
        self.note_read(key, Reach::of(arguments), &term, span);
        Ok(term)
    }

    pub(super) fn not_a_function(&mut self, name: &Name) -> Built<Term> {
        self.fail(
            Diagnostic::error(name.span, format!("`{}` is a value, not a function", name.text))
                .help(format!("remove the parentheses, or multiply with `{} * (…)`", name.text)),
        )
    }

    pub(super) fn callable_names(&self) -> impl Iterator<Item = &str> {
        let own = self.visible_names().filter(|name| self.callee(name, 0).is_some());
        own.chain(built_in_names().map(|name| name as &str))
    }

    /// `arguments` is `None` where the name has no parentheses.
    pub(super) fn call(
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

    pub(super) fn called(
        &mut self,
        callable: &Callable,
        name: &Name,
        is_stat: bool,
        operands: &[NodeId],
        span: Span,
    ) -> Built<Term> {
        let is_tunable = matches!(callable.target, Target::Foreign(id) if matches!(self.program.foreigns[id].form, Form::Tunable(_)));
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
        let node = self.invoke(callable, operands, name.span);
        let term = match (&callable.target, &callable.result) {
            (_, Type::Other(_)) => return Err(Reported),
            (Target::Extern(_, limits), ty) => self.within_limits(node, ty, limits, None, span)?,
            (_, ty) => Term::typed(node, ty, span),
        };
        if let Some(scalar) = callable.result.scalar() {
            let takes_range = is_tunable || matches!(callable.target, Target::Extern(..));
            self.notes.inputs.push(InputUse { node: term.node, span, scalar, takes_range });
        }
        Ok(term)
    }

    pub(super) fn invoke(
        &mut self,
        callable: &Callable,
        arguments: &[NodeId],
        span: Span,
    ) -> NodeId {
        match callable.target {
            Target::Foreign(foreign) | Target::Extern(foreign, _) => {
                self.foreign(foreign, arguments, span)
            }
            Target::Local(def)
                if self.program.defs[def].sheet().is_some() && arguments.len() == 1 =>
            {
                self.graph.add(Op::Member(Member::Stat(def)), arguments, callable.result.kind())
            }
            Target::Local(def) => self.reached(Op::Call(def), arguments, callable.result.kind()),
        }
    }

    pub(super) fn foreign(&mut self, id: ForeignId, arguments: &[NodeId], span: Span) -> NodeId {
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
    fn reached(&mut self, op: Op, arguments: &[NodeId], kind: Kind) -> NodeId {
        const NEAREST_CONTEXTS: usize = 32;
        let contexts = self.narrowing.contexts();
        let unnarrowed =
            arguments.iter().map(|&argument| self.graph.unassumed(argument)).collect::<Vec<_>>();
        let earlier = contexts.iter().rev().take(NEAREST_CONTEXTS).find_map(|&context| {
            self.graph.find(&Node {
                op: op.clone(),
                operands: [&[context], &*unnarrowed].concat(),
                kind,
            })
        });
        earlier.unwrap_or_else(|| {
            self.graph.add(op, &[&[self.narrowing.context()], &*unnarrowed].concat(), kind)
        })
    }
}
