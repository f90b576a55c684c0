//! Formulas that read lists, options, stored sheets and columns.

use super::Generator;
use crate::input::Shape;
use crate::tree::{Fold, Formula, Node, Role, Rule, Unwrap, arithmetic, read, test, whole};
use crate::value::Kind;

/// Whether something of this kind and form will do.
pub type Suits<'a> = &'a dyn Fn(Kind, (Shape, bool)) -> bool;

const PLAIN: (Shape, bool) = (Shape::One, false);
const OPTIONAL: (Shape, bool) = (Shape::One, true);

impl Generator<'_> {
    pub(super) fn names(&self) -> Vec<Formula> {
        let names =
            self.inputs().iter().map(read).chain(self.scope.lets.clone()).collect::<Vec<_>>();
        names.into_iter().filter(|name| name.kind < Kind::Hero && !self.is_barred(name)).collect()
    }

    /// A set may not go over the sheets or `Option`s that a list or an `Option` holds.
    fn is_barred(&self, source: &Formula) -> bool {
        let (shape, is_optional) = source.form();
        let holds_sheets = source.kind == Kind::Item && source.form() != PLAIN;
        self.scope.role == Role::Set && (holds_sheets || is_optional && shape != Shape::One)
    }

    pub(super) fn naming<T>(&mut self, item: &Formula, make: impl FnOnce(&mut Self) -> T) -> T {
        self.scope.lets.push(item.clone());
        self.scope.series_depth += 1;
        let made = make(self);
        self.scope.series_depth -= 1;
        self.scope.lets.pop();
        made
    }

    /// Anything that can be read, or an item of it.
    pub(super) fn source(&mut self, suits: Suits, depth: u32) -> Option<Formula> {
        let is_indexed = |kind, (shape, is_optional)| {
            matches!(shape, Shape::Array(_) | Shape::Per(_))
                && suits(kind, (Shape::One, is_optional))
        };
        let source =
            self.unindexed(&|kind, form| suits(kind, form) || is_indexed(kind, form), depth)?;
        let (kind, depth) = (source.kind, depth.saturating_sub(1));
        let index = match source.form().0 {
            _ if suits(kind, source.form()) => return Some(source),
            Shape::Per(keys) => self.formula(Kind::Enum(keys), depth),
            // A constant index past the end is a mistake.
            shape => match self.plain_name(Kind::Whole) {
                Some(name) if self.chance(60) => name,
                _ => whole(self.rng.usize(..shape.length()?) as i128),
            },
        };
        Some(Node::Index(source, index).of_kind(kind))
    }

    fn unindexed(&mut self, suits: Suits, depth: u32) -> Option<Formula> {
        let mut routes = [0, 0, 0, 1, 2, 2, 3, 4, 4, 4];
        self.rng.shuffle(&mut routes);
        routes.into_iter().find_map(|route| match route {
            0 => {
                self.pick_any(self.names().into_iter().filter(|name| suits(name.kind, name.form())))
            }
            1 => {
                let mut columns = self.columns.clone();
                columns.retain(|column| self.may_read(column));
                // A set is refused if it reads an `Option` or a list of `Dice`.
                let is_set = self.scope.role == Role::Set;
                let columns = columns.into_iter().filter(|column| {
                    !is_set || column.heading.ty.kind() != Kind::Dice || column.heading.is_plain()
                });
                let column = self.pick_any(columns.filter(|column| {
                    suits(
                        column.heading.ty.kind(),
                        (column.heading.shape, column.heading.is_optional),
                    )
                }))?;
                Some(self.cell(column, depth.saturating_sub(1)))
            }
            2 => self.member(None, suits, depth).filter(|member| !self.is_barred(member)),
            4 => self.of_rival(suits, depth).filter(|member| !self.is_barred(member)),
            _ => {
                let depth = depth.checked_sub(1)?;
                let rule = self.callable(|rule| {
                    rule.role != Role::Set
                        && suits(rule.result.kind(), (Shape::One, rule.is_optional))
                })?;
                Some(Node::Call(self.call(&rule, depth)?).of_kind(rule.result.kind()))
            }
        })
    }

    pub(super) fn stored_sheet(&mut self) -> Option<Formula> {
        self.source(&|kind, form| kind == Kind::Item && form == PLAIN, 0)
    }

    fn member(&mut self, sheet: Option<Formula>, suits: Suits, depth: u32) -> Option<Formula> {
        let item = self.item.as_ref()?;
        let fields: Vec<_> =
            item.fields.iter().map(read).filter(|field| suits(field.kind, field.form())).collect();
        let gives = |stat: &Rule| {
            (depth > 0 || stat.is_derived())
                && stat.roller <= self.scope.roller
                && suits(stat.result.kind(), (Shape::One, stat.is_optional))
        };
        let stats: Vec<_> = item.stats.iter().filter(|stat| gives(stat)).cloned().collect();
        let member = match self.pick_any(stats) {
            Some(stat) if fields.is_empty() || self.chance(50) => {
                Node::Call(self.call(&stat, 0)?).of_kind(stat.result.kind())
            }
            _ => self.pick_any(fields)?,
        };
        let kind = member.kind;
        Some(Node::Member(sheet.or_else(|| self.stored_sheet())?, member).of_kind(kind))
    }

    pub(super) fn collected(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let is_list = |_, (shape, _): (Shape, bool)| shape != Shape::One;
        let method = |subject, name, given| Some(Node::Method(subject, name, given).of_kind(kind));
        match self.rng.u8(..20) {
            0..=6 => self.fold(kind, depth),
            7..=9 => {
                let subject = self.source(&|_, form| form == OPTIONAL, depth)?;
                Some(self.unwrap(subject, kind, depth))
            }
            10 | 11 => {
                let subject =
                    self.source(&|other, form| other == kind && form == OPTIONAL, depth)?;
                method(subject, "unwrap_or", Some(self.operand(kind, depth)))
            }
            12..=14 if kind == Kind::Bool => {
                let subject = self.source(&|_, form| form == OPTIONAL, depth)?;
                let other = match subject.kind {
                    _ if self.chance(35) => {
                        return method(subject, self.pick(&["is_some", "is_none"]), None);
                    }
                    Kind::Dice | Kind::Item | Kind::Single => {
                        Node::Optional(None).of_kind(subject.kind)
                    }
                    _ => self.optional(subject.kind, 0),
                };
                Some(test(subject, self.pick(&["==", "!="]), other))
            }
            15 if kind == Kind::Bool => method(self.source(&is_list, 0)?, "is_empty", None),
            16 | 17 if kind == Kind::Bool => {
                let list = self.source(
                    &|kind, form| {
                        is_list(kind, form)
                            && !form.1
                            && ![Kind::Dice, Kind::Item, Kind::Single].contains(&kind)
                    },
                    0,
                )?;
                let wanted = self.operand(list.kind, 0);
                method(list, "contains", Some(wanted))
            }
            12 if kind == Kind::Whole => method(self.source(&is_list, 0)?, "len", None),
            13..=16 => self.total(kind, depth),
            _ => self.source(&|other, form| other == kind && form == PLAIN, depth + 1),
        }
    }

    /// A formula that is likely to depend on the item.
    pub(super) fn about(&mut self, item: &Formula, kind: Kind, depth: u32) -> Formula {
        let is_number = |other: Kind| other <= kind && other < Kind::Bool;
        let part = match item.kind {
            _ if item.form() == OPTIONAL => return self.unwrap(item.clone(), kind, depth),
            Kind::Dice => self.about_dice(item, kind),
            Kind::Item => self.member(
                Some(item.clone()),
                &|other, form| is_number(other) && form == PLAIN,
                depth,
            ),
            Kind::Enum(keys) if kind == Kind::Bool && self.chance(40) => {
                return test(item.clone(), self.pick(&["==", "<", ">="]), self.variant(keys));
            }
            Kind::Enum(keys) => {
                let lists = self.names().into_iter().filter(|list| {
                    list.form() == (Shape::Per(keys), false) && is_number(list.kind)
                });
                let mut parts: Vec<_> = lists
                    .map(|list| Node::Index(list.clone(), item.clone()).of_kind(list.kind))
                    .collect();
                let columns = self
                    .columns
                    .iter()
                    .filter(|column| column.table == keys && column.heading.is_plain())
                    .filter(|column| self.may_read(column));
                parts.extend(columns.map(|column| {
                    Node::Column(item.clone(), column.clone()).of_kind(column.heading.ty.kind())
                }));
                self.pick_any(parts.into_iter().filter(|part| is_number(part.kind)))
            }
            other => (is_number(other) || other == kind).then(|| item.clone()),
        };
        match part.filter(|_| self.rng.u8(..5) > 0) {
            Some(part)
                if part.kind == kind && (kind >= Kind::Bool || depth == 0 || self.chance(40)) =>
            {
                part
            }
            Some(part) if kind == Kind::Bool => {
                test(part, self.pick(&["<", ">="]), whole(self.rng.i128(0..=40)))
            }
            Some(part) if kind < Kind::Bool => {
                arithmetic(part, self.pick(&["+", "*"]), self.formula(kind, depth))
            }
            _ => self.formula(kind, depth),
        }
    }

    pub(super) fn fold(&mut self, kind: Kind, depth: u32) -> Option<Formula> {
        let function = match kind {
            Kind::Bool => self.pick(&["any", "all"]),
            Kind::Whole if self.chance(25) => "count",
            Kind::Enum(_) => return None,
            // A set may not work out fractions over a sheet.
            _ if self.scope.role == Role::Set && self.scope.takes_sheet => return None,
            _ => self.pick(&["sum", "sum", "product", "min", "max"]),
        };
        let keys = self.any_enum();
        let list = self.maybe(85, |this| this.source(&|_, form| form.0 != Shape::One, 0)).flatten();
        let over = list.unwrap_or_else(|| Node::Variants(keys).of_kind(Kind::Enum(keys)));
        let item = Node::Item(self.scope.series_depth, over.clone()).of_kind(over.kind);
        let term_kind = if function == "count" { Kind::Bool } else { kind };
        let term = self.naming(&item, |this| this.about(&item, term_kind, depth));
        let is_open = over.form().0.length().is_none();
        // At any length, only terms with one denominator are sure to fit in 512 bits.
        let is_fixed = std::rc::Rc::ptr_eq(&term, &item)
            || matches!(term.node, Node::Member(..) | Node::Column(..));
        if is_open
            && matches!(
                (function, kind, is_fixed),
                ("product", Kind::Whole | Kind::Fraction, _) | ("sum", Kind::Fraction, false)
            )
        {
            return None;
        }
        let has_empty = ["min", "max"].contains(&function) && (is_open || self.chance(30));
        let empty = has_empty.then(|| self.operand(kind, 0));
        Some(
            Node::Fold(Fold { function, depth: self.scope.series_depth, over, term, empty })
                .of_kind(kind),
        )
    }

    fn unwrap(&mut self, subject: Formula, kind: Kind, depth: u32) -> Formula {
        let item = Node::Item(self.scope.series_depth, subject.clone()).of_kind(subject.kind);
        let pattern = match subject.kind {
            _ if self.chance(60) => None,
            Kind::Whole => Some(whole(self.rng.i128(0..=2))),
            Kind::Enum(keys) => Some(self.variant(keys)),
            _ => None,
        };
        let special = pattern.map(|pattern| (pattern, self.operand(kind, 0)));
        let some = self.naming(&item, |this| this.about(&item, kind, depth));
        let none = self.operand(kind, depth);
        Node::Unwrap(Unwrap { subject, depth: self.scope.series_depth, special, some, none })
            .of_kind(kind)
    }

    /// A formula for a place where an `Option` is expected.
    pub(super) fn optional(&mut self, kind: Kind, depth: u32) -> Formula {
        loop {
            let made = match self.rng.u8(..10) {
                0..=2 => self.source(&|other, form| other == kind && form == OPTIONAL, depth),
                3 if depth == 0 => Some(Node::Optional(None).of_kind(kind)),
                3..=6 if depth > 0 => {
                    let mut arms = [depth - 1, 0].map(|depth| self.optional(kind, depth));
                    if self.chance(60) {
                        arms[1] = Node::Optional(None).of_kind(kind);
                    }
                    self.rng.shuffle(&mut arms);
                    let [then, otherwise] = arms;
                    Some(Node::If(self.condition(), then, otherwise).of_kind(kind))
                }
                7 if depth > 0 => self.source(&|_, form| form == OPTIONAL, 0).map(|subject| {
                    let item =
                        Node::Item(self.scope.series_depth, subject.clone()).of_kind(subject.kind);
                    let arm = |this: &mut Self| {
                        this.naming(&item, |this| this.about(&item, kind, depth - 1))
                    };
                    // An arm that names dice cannot both roll and give an `Option`.
                    let some =
                        if item.kind == Kind::Dice { self.without_roller(arm) } else { arm(self) };
                    let [some, none] =
                        [Some(some), None].map(|held| Node::Optional(held).of_kind(kind));
                    Node::Unwrap(Unwrap {
                        subject,
                        depth: self.scope.series_depth,
                        special: None,
                        some,
                        none,
                    })
                    .of_kind(kind)
                }),
                _ => Some(Node::Optional(Some(self.operand(kind, depth))).of_kind(kind)),
            };
            if let Some(formula) = made.filter(|formula| formula.size.fits()) {
                return formula;
            }
        }
    }
}
