//! Lists, `Per`s and sheets that are stored inside others, which a formula reaches by reference.

use std::rc::Rc;

use super::options::OptionPattern;
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::elaborate::reads::Reach;
use crate::kinds::{Expected, Shape, Term};
use crate::model::{
    Access, Column, Fold, Foreign, Form, IntType, Kind, List, ListForm, Member, NodeId, Op, Scalar,
    Type,
};
use crate::number::{Interval, Range, Ratio, Relation};
use crate::resolve::array_length;
use crate::syntax::{Argument, Arm, Expr, Name};

const LENGTH: Scalar = Scalar::Int(IntType::U64);
/// An arm that gives an `Option` is built twice, so this bounds the work.
const MOST_OPEN_OPTIONS: usize = 8;

/// A list in a formula.
pub struct ListTerm {
    pub node: NodeId,
    pub ty: Type,
    pub list: Rc<List>,
    pub bounds: [Option<NodeId>; 2],
    pub span: Span,
}

impl ListTerm {
    pub fn is_optional_dice(&self) -> bool {
        self.list.form == ListForm::Option && self.list.item.is_dice()
    }
}

/// Whether a value of one type can stand for the other. Rust's own types are left for rustc to compare.
fn is_same_item(wanted: &Type, given: &Type) -> bool {
    match (wanted, given) {
        (Type::Scalar(a), Type::Scalar(b))
        | (Type::Optional(a), Type::Optional(b))
        | (Type::Array(a, _), Type::Array(b, _)) => a == b,
        (Type::Nested(a, _), Type::Nested(b, _)) | (Type::Sheet(a, _), Type::Sheet(b, _)) => {
            a == b || a.is_none() || b.is_none()
        }
        (Type::List(a), Type::List(b)) => a.form == b.form && is_same_item(&a.item, &b.item),
        (Type::Enum(_), Type::Enum(_)) => true,
        _ => false,
    }
}

impl Context<'_> {
    pub fn access(&mut self, access: Access, arguments: &[(NodeId, Type)], result: Type) -> NodeId {
        self.access_within(access, arguments, result.range(), result)
    }

    fn access_within(
        &mut self,
        access: Access,
        arguments: &[(NodeId, Type)],
        range: Range,
        result: Type,
    ) -> NodeId {
        let (nodes, parameters): (Vec<NodeId>, Vec<Type>) = arguments.iter().cloned().unzip();
        let foreigns = &mut self.program.foreigns;
        let id = *self
            .program
            .accesses
            .entry(format!("{access:?}{parameters:?}{result:?}"))
            .or_insert_with(|| {
                foreigns.push(Foreign::pure(
                    Form::Access(access),
                    parameters,
                    result,
                    Some(range),
                    Span::default(),
                ))
            });
        self.foreign(id, &nodes, Span::default())
    }

    pub fn as_list(&self, term: &Term) -> Option<ListTerm> {
        let Shape::Array(ty, bounds) = &term.shape else { return None };
        let list = match ty {
            Type::List(list) => list.clone(),
            Type::Array(scalar, rust) => {
                let length = array_length(self.program, self.source, rust);
                let (item, name) = (Type::Scalar(*scalar), self.program.type_name(ty).into());
                Rc::new(List {
                    form: ListForm::Array,
                    item,
                    length,
                    is_reference: false,
                    name,
                    written: None,
                })
            }
            _ => return None,
        };
        Some(ListTerm { node: term.node, ty: ty.clone(), list, bounds: *bounds, span: term.span })
    }

    pub fn length(&mut self, list: &ListTerm) -> NodeId {
        if let Some(length) = list.list.length {
            return self.graph.whole(length as i128);
        }
        let most =
            if list.list.form == ListForm::Option { Ratio::ONE } else { IntType::I64.max().into() };
        let range = Range::Exact(Interval::between(Ratio::ZERO, most));
        let length = self.access_within(
            Access::Length,
            &[(list.node, list.ty.clone())],
            range,
            Type::Scalar(LENGTH),
        );
        // With a limit on its length, an exact product over a column has one too.
        let longest = self.column_at(list.node).map(|column| column.longest as i128);
        let longest = longest.map(|longest| self.graph.whole(longest));
        self.graph.clamp(length, None, longest)
    }

    /// `access` says whether `index` is a counter over the list, or must be clamped.
    pub fn list_item(
        &mut self,
        list: &ListTerm,
        access: Access,
        index: NodeId,
        span: Span,
    ) -> Term {
        let index = match access {
            Access::Item => index,
            _ => self.graph.store(index, Scalar::Int(IntType::U32), None),
        };
        let arguments = [(list.node, list.ty.clone()), (index, Type::Scalar(LENGTH))];
        let stored = self.access(access, &arguments, list.list.item.clone());
        self.hold(stored, &list.list.item, list.bounds, span)
    }

    /// `resistance[element]` or `party[0]`.
    pub fn indexed(&mut self, list: &ListTerm, index: &Expr, span: Span) -> Built<Term> {
        let index = match list.list.form {
            ListForm::Per(key) => self.key_of(index, key)?,
            ListForm::Array => self.whole_number(index, "an index")?.node,
            ListForm::Option | ListForm::Vec | ListForm::Slice => {
                let text = self.text(list.span);
                return self.fail(
                    Diagnostic::error(
                        span,
                        format!("`{text}` may be empty, so a formula cannot index it"),
                    )
                    .help(format!("go over its items, as in `sum(item in {text}, …)`")),
                );
            }
        };
        Ok(self.list_item(list, Access::ClampedItem, index, span))
    }

    /// `None` if lists have no such method.
    pub fn list_method(
        &mut self,
        list: &ListTerm,
        name: &Name,
        arguments: Option<&[Argument]>,
    ) -> Option<Built<Term>> {
        let (length, zero) = (self.length(list), self.graph.whole(0));
        let is_option = list.list.form == ListForm::Option;
        let truth = |node| Ok(Term::plain(node, Kind::Bool, list.span));
        Some(match (&*name.text.to_lowercase(), arguments?) {
            ("len", []) if !is_option => Ok(Term::plain(length, Kind::Whole, list.span)),
            ("is_none" | "is_empty", []) => {
                truth(self.graph.compare(length, Relation::Equal, zero))
            }
            ("is_some", []) if is_option => {
                truth(self.graph.compare(length, Relation::Greater, zero))
            }
            ("contains", [wanted]) => {
                self.term_for(&wanted.value, Expected::of(&list.list.item)).and_then(|wanted| {
                    let counter = self.graph.counter(&[length]);
                    let item = self.list_item(list, Access::Item, counter, list.span);
                    let is_it = self.compared(item, Relation::Equal, wanted)?;
                    let count = self.graph.count_over(counter, is_it);
                    truth(self.graph.compare(count, Relation::Greater, zero))
                })
            }
            _ => return None,
        })
    }

    /// A `match` on an `Option` of a sheet. Its `Some` arm is a loop that runs at most once, so that
    /// nothing in it can be computed where there is no sheet.
    pub fn stored_option_cases(
        &mut self,
        subject: &Term,
        list: &ListTerm,
        arms: &[Arm],
        expected: Expected,
    ) -> Built<Term> {
        let (mut some, mut none) = (None, None);
        for arm in arms {
            if some.is_some() && none.is_some() {
                self.warn_of_unreachable(arm);
            }
            for pattern in &arm.patterns {
                match self.option_pattern(arm, pattern)? {
                    OptionPattern::Any => {
                        (some, none) = (some.or(Some((None, arm))), none.or(Some(arm)))
                    }
                    OptionPattern::None => none = none.or(Some(arm)),
                    OptionPattern::Some(name) => some = some.or(Some((name, arm))),
                    OptionPattern::Equal(value) => {
                        return self.fail(
                            Diagnostic::error(
                                value.span,
                                "expected a name for what the `Option` holds",
                            )
                            .help("write `Some(item) => …`, and test `item` in the arm"),
                        );
                    }
                }
            }
        }
        let Some((name, some)) = some else { return self.lacks_arm(subject, "Some(_)") };
        let Some(none) = none else { return self.lacks_arm(subject, "None") };
        if self.open_options == MOST_OPEN_OPTIONS {
            let message = format!(
                "this is past the limit of {MOST_OPEN_OPTIONS} such `match`es inside each other"
            );
            return self.fail(
                Diagnostic::error(subject.span, message)
                    .help("move the inner part to a stat of its own"),
            );
        }
        let (length, zero) = (self.length(list), self.graph.whole(0));
        let is_some = self.graph.compare(length, Relation::Greater, zero);
        let build = |cx: &mut Self| {
            cx.enclosed(|cx| {
                cx.assume(is_some, true);
                let (counter, outer_locals) = (cx.graph.counter(&[length]), cx.locals.len());
                let item = cx.list_item(list, Access::Item, counter, list.span);
                cx.locals.extend(name.map(|name| (name.text.clone(), Ok(item))));
                cx.open_options += 1;
                cx.loops.push(counter);
                let value = cx.term_for(&some.value, expected);
                cx.loops.pop();
                cx.open_options -= 1;
                cx.locals.truncate(outer_locals);
                value.map(|value| (counter, value))
            })
        };
        let last = |cx: &mut Self, counter, value: Term| Term {
            node: cx.graph.fold_over(Fold::Last, counter, value.node),
            ..value
        };
        let earlier_rolls = self.notes.rolls.len();
        let present = build(self).and_then(|(counter, value)| {
            if value.is_dice() {
                let text = self.text(some.value.span);
                return self.fail(
                    Diagnostic::error(some.value.span, "this arm cannot give `Dice`")
                        .help(format!("use the dice inside each arm, as in `roll({text})`")),
                );
            }
            let mut value = last(self, counter, value);
            if let Shape::Optional(Some(held)) = &mut value.shape {
                if let Some(roll) = self.notes.rolls.get(earlier_rolls) {
                    return self.fail(
                        Diagnostic::error(
                            roll.span,
                            "this arm cannot both roll and give an `Option`",
                        )
                        .help("roll in a `let` with a `match` of its own, before this one"),
                    );
                }
                // Two loops cannot share a counter.
                let (counter, Term { shape: Shape::Optional(Some(again)), .. }) =
                    self.quietly(build)?
                else {
                    return Err(Reported);
                };
                **held = last(self, counter, *again);
            }
            Ok(value)
        });
        let absent = self.enclosed(|cx| {
            cx.assume(is_some, false);
            cx.term_for(&none.value, expected)
        });
        self.choose(vec![present, absent], &|graph, nodes| {
            graph.select(is_some, nodes[0], nodes[1])
        })
    }

    pub fn column_at(&self, node: NodeId) -> Option<&Column> {
        let Op::Foreign(id) = self.graph[node].op else { return None };
        let key = self.program.foreigns[id].parameters.first()?.scalar()?.key()?;
        self.program.enums[key.id].columns.iter().find(|column| column.access == id)
    }

    /// A list as the argument of a rule that takes `wanted`, or `None` if it is of another type.
    pub fn passed_list(&mut self, given: &ListTerm, wanted: &List) -> Option<Built<NodeId>> {
        let as_slice = wanted.form == ListForm::Slice
            && matches!(given.list.form, ListForm::Array | ListForm::Vec);
        if !(as_slice || wanted.form == given.list.form)
            || !is_same_item(&wanted.item, &given.list.item)
        {
            return None;
        }
        let argument = |node| [(node, given.ty.clone())];
        let node = match (&given.ty, &given.list.item, given.list.form) {
            // The range of a column's items comes from the items themselves.
            _ if given.bounds == [None, None] || self.column_at(given.node).is_some() => given.node,
            (&Type::Array(scalar, _), ..) => {
                self.clamped_array(given.node, scalar, given.bounds, given.span)
            }
            (_, &Type::Scalar(scalar), ListForm::Per(_)) => {
                let values = Type::Other("values".into());
                let array = self.access(Access::PerValues, &argument(given.node), values.clone());
                let clamped = self.clamped_array(array, scalar, given.bounds, given.span);
                self.access(Access::PerOf, &[(clamped, values)], given.ty.clone())
            }
            _ => {
                let text = self.text(given.span);
                return Some(
                    self.fail(
                        Diagnostic::error(
                            given.span,
                            format!("the rule would see the items of `{text}` without their range"),
                        )
                        .help("pass the sheet that holds it, or move the range to the rule's parameter"),
                    ),
                );
            }
        };
        Some(Ok(if as_slice {
            self.access(Access::AsSlice, &argument(node), Type::Other("slice".into()))
        } else {
            node
        }))
    }

    /// A stored sheet that is compared, matched or handed to Rust is a plain value, as an enum from outside is.
    pub fn by_value(&mut self, term: Term) -> Term {
        let Shape::Opaque(ty @ Type::Nested(_, rust)) = &term.shape else { return term };
        let copy = Type::Enum(rust.clone());
        let copy = Term::typed(
            self.access(Access::Copied, &[(term.node, ty.clone())], copy.clone()),
            &copy,
            term.span,
        );
        if let Op::Member(Member::Field(sheet, position)) = self.graph[term.node].op {
            let field = &mut self.program.sheets[sheet].fields[position];
            field.is_copied = true;
            let name = field.name.clone();
            self.note_read(name, Reach::Name, &copy, term.span);
        }
        copy
    }
}
