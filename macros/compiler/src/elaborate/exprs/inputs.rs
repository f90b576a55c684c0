//! Reads parameters, fields and array items, each clamped to its declared range.

use std::rc::Rc;

use super::mistakes::import_of_key;
use crate::diagnostic::{Diagnostic, Span, loose};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::reads::Reach;
use crate::kinds::{Shape, Term};
use crate::limits::NESTING;
use crate::model::{
    InputUse, Kind, ListForm, Member, Mentioned, NodeId, Op, RustType, Scalar, SheetId,
    SheetMember, Symbol, Type,
};
use crate::resolve::only_fit;
use crate::syntax::{Argument, Expr, ExprKind, Input, Name};

impl<'a> Context<'a> {
    pub fn clamp_parameters(&mut self) {
        self.clamped = vec![None; self.parameters.len()];
        self.notes.clamped_parameters = (0..self.parameters.len())
            .map(|index| self.clamped_parameter(index).ok().map(|term| term.node))
            .collect();
    }

    fn declaration(&self, index: usize) -> Option<&'a Input> {
        self.declarations.get((index + self.declarations.len()).checked_sub(self.parameters.len())?)
    }

    fn clamped_parameter(&mut self, index: usize) -> Built<Term> {
        if let Some(term) = &self.clamped[index] {
            return term.clone();
        }
        self.bounding.push(index);
        let ty = self.parameters[index].ty.clone();
        let stored = self.graph.add(Op::Parameter(index), &[], ty.kind());
        let declaration = self.declaration(index);
        let span = declaration.map(|input| input.name.span).unwrap_or_default();
        let clamped = match declaration.and_then(|input| input.range.as_ref()) {
            Some(range) => self.bounds(range, &ty).map(|bounds| {
                self.notes.bounds.insert(index, bounds);
                self.hold(stored, &ty, bounds, span).bounded_by(range)
            }),
            None => Ok(self.hold(stored, &ty, [None, None], span)),
        };
        self.bounding.pop();
        self.clamped[index] = Some(clamped.clone());
        clamped
    }

    pub fn read_parameter(&mut self, index: usize, name: &Name) -> Built<Term> {
        if let Some(start) = self.bounding.iter().position(|&waiting| waiting == index) {
            let step = |&waiting: &usize| format!("the range of {}", self.parameters[waiting].name);
            let path = self.bounding[start..].iter().map(step).collect::<Vec<_>>();
            let error = Diagnostic::cycle(
                name.span,
                &path.iter().map(String::as_str).collect::<Vec<&str>>(),
            );
            return self.fail(error.help("give one of these a constant bound"));
        }
        if self.bounding.len() > NESTING {
            let message = format!("these ranges are nested past the limit of {NESTING} levels");
            return self.fail(
                Diagnostic::error(name.span, message)
                    .help("declare each bound before the parameter that it bounds"),
            );
        }
        self.mention(name, Mentioned::Parameter(index));
        let term = self.clamped_parameter(index)?;
        self.input(term, &self.parameters[index].ty.clone(), name.span)
    }

    /// Notes the read of a stored value, which must be of a type that formulas know.
    fn input(&mut self, term: Term, ty: &Type, span: Span) -> Built<Term> {
        match ty {
            Type::Scalar(scalar) if scalar.key().is_none() => {
                self.notes.inputs.push(InputUse {
                    node: term.node,
                    span,
                    scalar: *scalar,
                    takes_range: !self.program.is_formula,
                });
            }
            Type::Store(_) => {
                return self.fail(
                    Diagnostic::error(
                        span,
                        format!("a formula cannot read the store `{}` itself", self.text(span)),
                    )
                    .help("read one of its groups by name"),
                );
            }
            Type::Other(name) => {
                let message =
                    format!("a formula cannot read `{}`, which is a `{name}`", self.text(span));
                let error = Diagnostic::error(span, message).note(
                    "formulas read `i8` to `i64`, `u8` to `u64`, `f32`, `f64`, `bool`, `Decimal`, enums, \
                     references to sheets, and an `Option`, a `Per` or a list of these",
                );
                let help = self
                    .readable_type(name)
                    .map(|ty| format!("declare it as `{ty}`"))
                    .or_else(|| import_of_key(name));
                return self.fail(help.into_iter().fold(error, Diagnostic::help));
            }
            _ => {}
        }
        Ok(term)
    }

    pub fn own_sheet(&mut self, span: Span) -> Term {
        Term::typed(
            self.graph.add(Op::Parameter(0), &[], Kind::Opaque),
            &self.parameters[0].ty,
            span,
        )
    }

    pub fn read_member(
        &mut self,
        owner: &Term,
        sheet: SheetId,
        member: SheetMember,
        name: &Name,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<Term> {
        let index = match member {
            SheetMember::Stat(stat) => {
                self.mention(name, Mentioned::Stat(sheet));
                return self.call(&stat, name, Some(owner), arguments, span);
            }
            SheetMember::Group(index) => {
                let group = self.program.sheets[sheet].groups[index].clone();
                return self.read_group(owner, sheet, &group, arguments.unwrap_or_default(), span);
            }
            SheetMember::Field(index) => index,
        };
        if arguments.is_some() {
            return self.not_a_function(name);
        }
        if let Op::Parameter(parameter) = self.graph[owner.node].op {
            self.mention(name, Mentioned::Field(parameter));
        }
        let stored = self.stored_field(owner, sheet, index, name.span);
        let field = self.program.sheets[sheet].fields[index].clone();
        let term = self.within_limits(stored, &field.ty, &field.limits, Some(owner.node), span)?;
        let declared = self.program.sheets[sheet]
            .declaration
            .and_then(|item| self.block.structs[item].fields[index].input.range.as_ref());
        let term = declared.into_iter().fold(term, Term::bounded_by);
        self.reads.note_shown(term.node, &field.shown);
        self.input(term, &field.ty, span)
    }

    pub fn stored_field(
        &mut self,
        owner: &Term,
        sheet: SheetId,
        index: usize,
        span: Span,
    ) -> NodeId {
        let field = &mut self.program.sheets[sheet].fields[index];
        field.is_read = true;
        match (field.access, field.ty.kind()) {
            (Some(access), _) => self.foreign(access, &[owner.node], span),
            (None, kind) => {
                self.graph.add(Op::Member(Member::Field(sheet, index)), &[owner.node], kind)
            }
        }
    }

    pub fn member(
        &mut self,
        owner: &Expr,
        name: &Name,
        arguments: Option<&[Argument]>,
        span: Span,
    ) -> Built<Term> {
        if let ExprKind::Call(set_name, set_arguments) = &owner.bare().kind
            && let Some(set) = self.set_named(set_name)?
        {
            return self.ask_set(set, set_name, set_arguments, name, arguments.unwrap_or_default());
        }
        self.refuse_namespace(owner, name, arguments, span)?;
        let owner = self.term(owner)?;
        if let Some(key) = owner.key() {
            return self.column_of(&owner, key.id, name, arguments, span);
        }
        if owner.is_optional() {
            let term = self.option_method(&owner, name, arguments)?;
            self.note_read(name.text.clone(), Reach::Local, &term, span);
            return Ok(term);
        }
        if let Some(list) = self.as_list(&owner) {
            match self.list_method(&list, name, arguments) {
                Some(term) => return term,
                None if let Some([fallback]) = arguments
                    && list.is_optional_dice()
                    && loose(&name.text) == loose("unwrap_or") =>
                {
                    return self.dice_or(&list, &fallback.value);
                }
                None if list.list.form == ListForm::Option => {
                    return self.closed_option(&owner, name);
                }
                None => {}
            }
        }
        let Some((Some(ref sheet), rust)) = owner.sheet() else {
            return self.not_a_sheet(&owner, name, arguments);
        };
        let members = &self.program.sheets[*sheet].members;
        let spelling = match members.get(&name.text) {
            None if name.in_string => {
                self.report(only_fit(name, members.like(&name.text).to_vec()))?
            }
            _ => Some(name.text.clone()),
        };
        let members = &self.program.sheets[*sheet].members;
        if let Some((spelling, member)) =
            spelling.and_then(|spelling| Some((spelling.clone(), members.get(&spelling)?)))
        {
            let term = self.read_member(&owner, *sheet, member.clone(), name, arguments, span)?;
            let key = self.member_key(&owner, spelling);
            // What depends on a stored sheet has its field among its dependencies already.
            let is_stored = !matches!(self.graph[owner.node].op, Op::Parameter(_));
            if !is_stored {
                self.note_dependency(key.clone());
            }
            let reach =
                if is_stored { Reach::Arguments } else { Reach::of(arguments.unwrap_or_default()) };
            self.note_read(key, reach, &term, span);
            return Ok(term);
        }
        if matches!(self.program.symbols.get(&name.text), Some(Symbol::Error)) {
            return Err(Reported);
        }
        let message = format!("`{}` has no field, group or stat named `{}`", rust.name, name.text);
        let error = Diagnostic::error(name.span, message)
            .suggest(&name.text, members.all().map(|member| &**member));
        self.unknown(name, error)
    }

    fn member_key(&self, owner: &Term, name: Rc<str>) -> Rc<str> {
        match self.graph[owner.node].op {
            Op::Parameter(index) if index > 0 || self.sheet.is_none() => {
                format!("{}.{name}", self.parameters[index].name).into()
            }
            Op::Parameter(_) => name,
            _ => format!("{}.{name}", self.text(owner.span)).into(),
        }
    }

    pub fn unknown_sheet<T>(&mut self, rust: &RustType, span: Span) -> Built<T> {
        let error =
            Diagnostic::error(span, format!("this block does not know the sheet `{}`", rust.name))
                .help(format!(
                    "add `use {};` inside the block, with its path if it needs one",
                    rust.name
                ));
        self.unknown(&Name { text: rust.name.clone(), span, in_string: false }, error)
    }

    pub fn element(&mut self, written: &Expr, index: &Expr, span: Span) -> Built<Term> {
        let array = self.term(written)?;
        let (item, ty) = match (&array.shape, self.as_list(&array)) {
            (&Shape::Array(Type::Array(scalar, _), bounds), _) => {
                let index = self.whole_number(index, "an index")?;
                (self.item(array.node, index.node, scalar, bounds, span), Type::Scalar(scalar))
            }
            (_, Some(list)) => (self.indexed(&list, index, span)?, list.list.item.clone()),
            (&Shape::KeyedGroup(read), _) => self.keyed_total(read, index, span)?,
            _ => {
                let message =
                    format!("`{}` is {}, not an array", self.text(array.span), array.describe());
                return self.fail(Diagnostic::error(array.span, message));
            }
        };
        let key = match &written.bare().kind {
            ExprKind::Name(name) | ExprKind::Call(name, _) => self.names().declared_name(name),
            _ => self.text(written.span).into(),
        };
        self.note_read(key, Reach::Arguments, &item, span);
        self.input(item, &ty, span)
    }

    fn item(
        &mut self,
        array: NodeId,
        index: NodeId,
        scalar: Scalar,
        bounds: [Option<NodeId>; 2],
        span: Span,
    ) -> Term {
        let stored = self.graph.add(Op::Element(scalar), &[array, index], scalar.kind());
        self.hold(stored, &Type::Scalar(scalar), bounds, span)
    }

    /// A whole array with each item clamped, for a rule that does not know this one's range.
    pub fn clamped_array(
        &mut self,
        array: NodeId,
        scalar: Scalar,
        bounds: [Option<NodeId>; 2],
        span: Span,
    ) -> NodeId {
        if bounds == [None, None] {
            return array;
        }
        let counter = self.graph.counter(&[]);
        let item = self.item(array, counter, scalar, bounds, span);
        self.graph.add(Op::Map(scalar), &[counter, item.node, array], Kind::Opaque)
    }
}
