//! `Option`s of numbers, bools and keys. A formula holds one as a condition and a value.

use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Span, loose};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Expected, Shape, Term};
use crate::model::{Access, Graph, Kind, NodeId, Scalar, Symbol, Type};
use crate::number::Relation;
use crate::syntax::{Argument, Arm, Expr, ExprKind, Name, Pattern};

/// What one pattern of a `match` on an `Option` asks for.
pub enum OptionPattern<'e> {
    Any,
    None,
    /// `Some(_)`, or `Some(name)`.
    Some(Option<&'e Name>),
    Equal(&'e Expr),
}

fn is_spelled(name: &Name, word: &str) -> bool {
    *name.text == *word || name.in_string && name.text.eq_ignore_ascii_case(word)
}

pub fn is_none(expr: &Expr) -> bool {
    matches!(&expr.bare().kind, ExprKind::Name(name) if is_spelled(name, "None"))
}

/// The `x` of `Some(x)`.
pub fn inside_some(expr: &Expr) -> Option<&Expr> {
    match &expr.bare().kind {
        ExprKind::Call(name, arguments)
            if is_spelled(name, "Some")
                && let [only] = arguments.as_slice() =>
        {
            Some(&only.value)
        }
        _ => None,
    }
}

fn optional(is_some: NodeId, held: Option<Term>, span: Span) -> Term {
    Term::shaped(is_some, Kind::Opaque, span, Shape::Optional(held.map(Box::new)))
}

pub(super) fn held(term: &Term) -> Option<Term> {
    if let Shape::Optional(held) = &term.shape { held.as_deref().cloned() } else { None }
}

impl Context<'_> {
    pub fn none(&mut self, span: Span) -> Term {
        optional(self.graph.flag(false), None, span)
    }

    pub fn some(&mut self, value: &Expr, expected: Expected, span: Span) -> Built<Term> {
        let term = self.term_for(value, Expected::key(expected.key))?;
        if term.scalar().is_none() {
            let message = format!(
                "a formula cannot put `{}` in an `Option`, because it is {}",
                self.text(term.span),
                term.describe()
            );
            return self.fail(
                Diagnostic::error(term.span, message)
                    .note("`Some` takes a number, a bool, or an enum that the block knows"),
            );
        }
        Ok(optional(self.graph.flag(true), Some(term), span))
    }

    /// Opens an `Option` as it is stored.
    pub fn opened(
        &mut self,
        stored: NodeId,
        scalar: Scalar,
        bounds: [Option<NodeId>; 2],
        span: Span,
    ) -> Term {
        let argument = [(stored, Type::Optional(scalar))];
        let is_some = self.access(Access::IsSome, &argument, Type::Scalar(Scalar::Bool));
        let value = self.access(Access::Unwrap, &argument, Type::Scalar(scalar));
        optional(is_some, Some(self.hold(value, &Type::Scalar(scalar), bounds, span)), span)
    }

    pub fn wrapped(&mut self, term: Term, scalar: Scalar, role: Option<&str>) -> Built<NodeId> {
        self.expect_optional(&term)?;
        let value = match held(&term) {
            Some(held) => self.stored_as(held, &Type::Scalar(scalar), role)?,
            None => self.graph.value(scalar.zero(), scalar.kind()),
        };
        let arguments = [(term.node, Type::Scalar(Scalar::Bool)), (value, Type::Scalar(scalar))];
        Ok(self.access(Access::Wrap, &arguments, Type::Optional(scalar)))
    }

    fn expect_optional(&mut self, term: &Term) -> Built<()> {
        if term.is_optional() {
            return Ok(());
        }
        let text = self.text(self.source.ungrouped(term.span));
        let error = Diagnostic::error(
            term.span,
            format!("expected an `Option`, but `{text}` is {}", self.described(term)),
        );
        self.fail(if term.scalar().is_some() {
            error.help(format!("write `Some({text})`"))
        } else {
            error
        })
    }

    /// One of `values`, which `pick` chooses among the nodes that it is given.
    pub fn choose(
        &mut self,
        values: Vec<Built<Term>>,
        pick: &dyn Fn(&mut Graph, &[NodeId]) -> NodeId,
    ) -> Built<Term> {
        if values.iter().flatten().any(Term::is_dice) {
            return self.chosen_dice(&values.into_iter().collect::<Built<Vec<_>>>()?, pick);
        }
        if !values.iter().flatten().any(Term::is_optional) {
            let (nodes, result) = self.alternatives(values)?;
            return Ok(Term { node: pick(&mut self.graph, &nodes), ..result });
        }
        let values = values.into_iter().collect::<Built<Vec<_>>>()?;
        values.iter().try_for_each(|value| self.expect_optional(value))?;
        let is_some = pick(&mut self.graph, &Vec::from_iter(values.iter().map(|value| value.node)));
        // A `None` borrows another's value, which leaves the range as narrow as it can be.
        let Some(any) = values.iter().find_map(held) else { return Ok(self.none(values[0].span)) };
        let inner = self.choose(
            values.iter().map(|value| Ok(held(value).unwrap_or_else(|| any.clone()))).collect(),
            pick,
        )?;
        Ok(optional(is_some, Some(inner), values[0].span))
    }

    pub fn are_equal_options(&mut self, a: &Term, b: &Term) -> Built<NodeId> {
        self.expect_optional(b)?;
        let same_value = match held(a).zip(held(b)) {
            Some((a, b)) => self.compared(a, Relation::Equal, b)?,
            None => self.graph.flag(false),
        };
        let (both, neither) = (self.graph.and(b.node, same_value), self.graph.not(b.node));
        Ok(self.graph.select(a.node, both, neither))
    }

    pub fn option_method(
        &mut self,
        option: &Term,
        name: &Name,
        arguments: Option<&[Argument]>,
    ) -> Built<Term> {
        let is = |method: &str| loose(&name.text) == loose(method);
        match arguments {
            Some([fallback]) if is("unwrap_or") => {
                let fallback =
                    self.term_for(&fallback.value, Expected::key(Expected::like(option).key));
                let Some(held) = held(option) else { return fallback };
                self.choose(vec![Ok(held), fallback], &|graph, nodes| {
                    graph.select(option.node, nodes[0], nodes[1])
                })
            }
            Some([]) if is("is_some") => Ok(Term::plain(option.node, Kind::Bool, option.span)),
            Some([]) if is("is_none") => {
                Ok(Term::plain(self.graph.not(option.node), Kind::Bool, option.span))
            }
            _ => self.closed_option(option, name),
        }
    }

    pub fn closed_option(&mut self, option: &Term, name: &Name) -> Built<Term> {
        let text = self.text(option.span);
        let error = Diagnostic::error(
            name.span,
            format!("`{text}` may be `None`, which has no `{}`", name.text),
        );
        self.fail(match &*name.text {
            "unwrap" | "expect" | "unwrap_or_default" | "map_or" | "map" | "unwrap_or" => {
                error.help(format!("write `{text}.unwrap_or(…)`, or `match {text} {{ Some(value) => …, None => … }}`"))
            }
            member => error.help(format!("write `match {text} {{ Some(value) => value.{member}, None => … }}`")),
        })
    }

    pub fn option_pattern<'e>(
        &mut self,
        arm: &Arm,
        pattern: &'e Pattern,
    ) -> Built<OptionPattern<'e>> {
        let is_binding = |name: &Name| {
            !name.text.starts_with(char::is_uppercase)
                && !matches!(self.program.symbols.get(&name.text), Some(Symbol::Literal(_)))
        };
        Ok(match pattern {
            Pattern::Any => OptionPattern::Any,
            Pattern::One(expr) if is_none(expr) => OptionPattern::None,
            Pattern::One(expr) if let Some(inner) = inside_some(expr) => match &inner.kind {
                ExprKind::Name(name) if &*name.text == "_" => OptionPattern::Some(None),
                ExprKind::Name(name) if is_binding(name) && arm.patterns.len() == 1 => {
                    OptionPattern::Some(Some(name))
                }
                _ => OptionPattern::Equal(inner),
            },
            _ => {
                return self.fail(Diagnostic::error(
                    arm.span,
                    "an `Option` is matched with `Some(…)` and `None`",
                ));
            }
        })
    }

    pub fn lacks_arm<T>(&mut self, subject: &Term, pattern: &str) -> Built<T> {
        let error =
            Diagnostic::error(subject.span, format!("this `match` has no arm for `{pattern}`"));
        self.fail(error.help("add one, or a last arm `_ => …`"))
    }

    pub fn option_cases(
        &mut self,
        subject: &Term,
        arms: &[Arm],
        expected: Expected,
    ) -> Built<Term> {
        let (mut has_none, mut has_some, mut named) = (false, false, Vec::new());
        let (mut conditions, mut values) = (Vec::new(), Vec::new());
        let value = held(subject);
        self.enclosed(|cx| {
            for arm in arms {
                if has_none && has_some {
                    cx.warn_of_unreachable(arm);
                }
                let (mut condition, outer_locals) = (cx.graph.flag(false), cx.locals.len());
                for pattern in &arm.patterns {
                    let holds = match cx.option_pattern(arm, pattern)? {
                        OptionPattern::Any => {
                            (has_none, has_some) = (true, true);
                            cx.graph.flag(true)
                        }
                        OptionPattern::None => {
                            has_none = true;
                            cx.graph.not(subject.node)
                        }
                        OptionPattern::Some(name) => {
                            let value = value.clone().unwrap_or_else(|| cx.whole(0, arm.span));
                            cx.locals.extend(name.map(|name| (name.text.clone(), Ok(value))));
                            has_some = true;
                            subject.node
                        }
                        OptionPattern::Equal(expr) => {
                            let other = cx.some(expr, Expected::like(subject), arm.span)?;
                            named.push(cx.constant(&held(&other).ok_or(Reported)?, "a pattern")?);
                            cx.are_equal_options(subject, &other)?
                        }
                    };
                    condition = cx.graph.or(condition, holds);
                }
                values.push(cx.enclosed(|cx| {
                    cx.assume(condition, true);
                    cx.term_for(&arm.value, expected)
                }));
                cx.locals.truncate(outer_locals);
                cx.assume(condition, false);
                conditions.push(condition);
            }
            Ok(())
        })?;
        let variants = value.as_ref().and_then(|value| {
            if value.kind == Kind::Bool { Some(2) } else { Some(value.key()?.count) }
        });
        let distinct = named.into_iter().collect::<HashSet<_>>().len();
        match (has_none, has_some || variants == Some(distinct)) {
            (false, _) => self.lacks_arm(subject, "None"),
            (_, false) => self.lacks_arm(subject, "Some(_)"),
            _ => self.choose(values, &|graph, nodes| graph.first_that_holds(&conditions, nodes)),
        }
    }
}
