//! `if` and `match`.

use std::collections::{BTreeMap, HashSet};

use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Expected, Shape, Term};
use crate::model::{KeyType, Kind, ListForm, NodeId, Question, RustType, Type, Variant};
use crate::number::{End, Interval, Ratio, Relation};
use crate::syntax::{Arm, Expr, Pattern};

/// The whole numbers from each key up to the next one, with the arm that they go to.
type Stretches = BTreeMap<End, Option<usize>>;

impl Context<'_> {
    pub fn conditional(
        &mut self,
        branches: &[(Expr, Expr)],
        otherwise: &Expr,
        expected: Expected,
    ) -> Built<Term> {
        let mut conditions = Vec::new();
        let mut values = Vec::new();
        self.enclosed(|cx| {
            for (condition, value) in branches {
                let condition = cx.deciding_condition(condition, true);
                values.push(cx.enclosed(|cx| {
                    cx.assume_built(condition, true);
                    cx.term_for(value, expected)
                }));
                cx.assume_built(condition, false);
                conditions.push(condition);
            }
            values.push(cx.term_for(otherwise, expected));
        });
        let conditions = conditions.into_iter().collect::<Built<Vec<_>>>();
        let chosen = self.choose(values, &|graph, nodes| {
            graph.first_that_holds(conditions.as_deref().unwrap_or_default(), nodes)
        });
        conditions.and(chosen)
    }

    /// The values in their common kind, and a term of that kind for the choice between them.
    pub fn alternatives(&mut self, values: Vec<Built<Term>>) -> Built<(Vec<NodeId>, Term)> {
        let values: Vec<Term> = values.into_iter().collect::<Built<_>>()?;
        let first = values.first().ok_or(Reported)?;
        if let Some(key) = values.iter().find_map(Term::key) {
            let nodes = values.iter().map(|value| self.as_key(value, key)).collect::<Built<_>>()?;
            return Ok((
                nodes,
                Term::shaped(first.node, Kind::Opaque, first.span, Shape::Key(key)),
            ));
        }
        for value in &values {
            if value.kind == Kind::Opaque {
                self.as_number(value.clone())?;
            }
            if (value.kind == Kind::Bool) != (first.kind == Kind::Bool) {
                let (this, that) = (self.text(value.span), self.text(first.span));
                let message = format!(
                    "`{this}` is {}, but `{that}` is {}",
                    value.describe(),
                    first.describe()
                );
                return self.fail(
                    Diagnostic::error(value.span, message)
                        .note("the choices must be all numbers or all bools"),
                );
            }
        }
        let kind = values.iter().map(|value| value.kind).fold(first.kind, Kind::max);
        let is_zero =
            |value: &Term| self.graph.exact_constant(value.node).is_some_and(Ratio::is_zero);
        let is_percentage = values.iter().any(Term::is_percentage)
            && values.iter().all(|value| value.is_percentage() || is_zero(value));
        let shape = if is_percentage { Shape::Percentage { is_bare: false } } else { Shape::Plain };
        let nodes =
            values.iter().map(|value| self.graph.convert(value.node, kind)).collect::<Vec<_>>();
        let dropped = values.iter().find_map(|value| value.dropped);
        let result = Term { node: first.node, kind, span: first.span, shape, dropped };
        Ok((nodes, self.mixed(result)))
    }

    pub fn cases(
        &mut self,
        subject: &Expr,
        arms: &[Arm],
        expected: Expected,
        span: Span,
    ) -> Built<Term> {
        if arms.is_empty() {
            return self.fail(Diagnostic::error(span, "this `match` has no arms"));
        }
        let subject = self.term(subject)?;
        let subject = self.by_value(subject);
        if let Some(list) = self.as_list(&subject).filter(|list| list.list.form == ListForm::Option)
        {
            return self.stored_option_cases(&subject, &list, arms, expected);
        }
        if subject.is_optional() {
            return self.option_cases(&subject, arms, expected);
        }
        if subject.key().is_some() {
            return self.number_cases(&subject, arms, expected);
        }
        if let Shape::Opaque(Type::Enum(rust)) = &subject.shape {
            return self.enum_cases(&subject, rust, arms, expected);
        }
        if subject.kind == Kind::Bool {
            return self.fail(
                Diagnostic::error(
                    subject.span,
                    "`match` takes a whole number or an enum, not a bool",
                )
                .help(format!("write `if {} {{ … }} else {{ … }}`", self.text(subject.span))),
            );
        }
        let subject = self.as_whole(subject, "what a `match` looks at")?;
        self.number_cases(&subject, arms, expected)
    }

    fn enum_cases(
        &mut self,
        subject: &Term,
        rust: &RustType,
        arms: &[Arm],
        expected: Expected,
    ) -> Built<Term> {
        let mut variants = Vec::new();
        for arm in arms {
            let variant = |pattern: &Pattern| -> Built<Option<Variant>> {
                match pattern {
                    Pattern::Any => Ok(None),
                    Pattern::One(expr) => self.variant(expr, rust).map(Some),
                    Pattern::Range(range) => self.fail(
                        Diagnostic::error(
                            range.span,
                            format!("a `{}` cannot be matched with a range", rust.name),
                        )
                        .note("type aliases are not followed"),
                    ),
                }
            };
            variants.push(arm.patterns.iter().map(variant).collect::<Built<_>>()?);
        }
        self.warn_of_repeated_variants(arms, &variants);
        let chosen = self.arm_of(subject, variants);
        self.arm_values(chosen, arms, expected, |_, _| {})
    }

    fn warn_of_repeated_variants(&mut self, arms: &[Arm], variants: &[Vec<Option<Variant>>]) {
        let mut seen = HashSet::new();
        for (arm, patterns) in arms.iter().zip(variants) {
            let all_taken = seen.contains(&None);
            let known = seen.len();
            seen.extend(
                patterns
                    .iter()
                    .map(|variant| variant.as_ref().map(|variant| &*variant.name().text)),
            );
            if all_taken || seen.len() == known {
                self.warn_of_unreachable(arm);
            }
        }
    }

    pub fn warn_of_unreachable(&mut self, arm: &Arm) {
        let message =
            format!("earlier arms take every value that `{}` matches", self.text(arm.span));
        self.diagnostics.push(
            Diagnostic::warning(Lint::ImpossibleCondition, arm.span, message)
                .help("remove this arm, or move it up"),
        );
    }

    /// The value of the arm at position `chosen`. `narrow` says what is known inside each.
    fn arm_values(
        &mut self,
        chosen: NodeId,
        arms: &[Arm],
        expected: Expected,
        narrow: impl Fn(&mut Self, usize),
    ) -> Built<Term> {
        let value = |(position, arm): (usize, &Arm)| {
            self.enclosed(|cx| {
                let this_arm = cx.graph.whole(position as i128);
                let is_chosen = cx.graph.compare(chosen, Relation::Equal, this_arm);
                cx.assume(is_chosen, true);
                narrow(cx, position);
                cx.term_for(&arm.value, expected)
            })
        };
        let values = arms.iter().enumerate().map(value).collect::<Vec<_>>();
        self.picked(chosen, values)
    }

    /// A key is matched by its position.
    fn number_cases(&mut self, subject: &Term, arms: &[Arm], expected: Expected) -> Built<Term> {
        let stretches = self.stretches(arms, subject.key())?;
        let mut taken = vec![Vec::new(); arms.len()];
        let mut left_out = Vec::new();
        let next_starts = stretches.keys().skip(1).chain([&End::Highest]);
        for ((lo, arm), next) in stretches.iter().zip(next_starts) {
            let hi = next.finite().map_or(End::Highest, |next| End::At(next - &Ratio::ONE));
            arm.map_or(&mut left_out, |arm| &mut taken[arm]).push(Interval {
                lo: lo.clone(),
                hi,
                hole: None,
            });
        }
        if let Some(key) = subject.key() {
            self.refuse_gaps(subject, key, &left_out)?;
        } else if !left_out.is_empty() {
            self.check(subject.span, subject.node, Question::Avoids(left_out));
        }
        for (arm, _) in arms
            .iter()
            .zip(&taken)
            .filter(|(arm, taken)| taken.is_empty() && !matches!(arm.patterns[..], [Pattern::Any]))
        {
            self.warn_of_unreachable(arm);
        }

        let keys = stretches.keys().filter_map(End::finite).cloned().collect::<Vec<_>>();
        let stretch = self.graph.rank(subject.node, &keys, false);
        // Values that are left out are proved impossible, so any arm will do for them.
        let positions = stretches
            .values()
            .map(|arm| self.graph.whole(arm.unwrap_or(0) as i128))
            .collect::<Vec<_>>();
        let chosen = self.graph.pick(stretch, &positions);
        self.arm_values(chosen, arms, expected, |cx, position| {
            cx.narrow_to(subject.node, &taken[position])
        })
    }

    fn narrow_to(&mut self, subject: NodeId, parts: &[Interval]) {
        let Some(hull) = parts.iter().cloned().reduce(|hull, part| hull.union(&part)) else {
            return;
        };
        let facts = [
            (Relation::AtLeast, hull.lo.finite()),
            (Relation::AtMost, hull.hi.finite()),
            (Relation::Unequal, hull.hole.as_ref()),
        ];
        for (relation, bound) in facts {
            if let Some(bound) = bound {
                let bound = self.graph.exact(bound.clone());
                let fact = self.graph.compare(subject, relation, bound);
                self.assume(fact, true);
            }
        }
    }

    fn stretches(&mut self, arms: &[Arm], key: Option<KeyType>) -> Built<Stretches> {
        let mut covered = Vec::new();
        for (position, arm) in arms.iter().enumerate() {
            covered.extend(
                arm.patterns.iter().map(|pattern| {
                    self.covered(pattern, key).map(|(lo, past)| (position, lo, past))
                }),
            );
        }
        // Later arms are painted first, so that earlier ones cover them.
        let mut stretches = Stretches::from([(End::Lowest, None)]);
        for (position, lo, past) in
            covered.into_iter().collect::<Built<Vec<_>>>()?.into_iter().rev()
        {
            let after = stretches.range(..=&past).next_back().and_then(|(_, arm)| *arm);
            let inside =
                stretches.range(&lo..&past).map(|(start, _)| start.clone()).collect::<Vec<_>>();
            inside.iter().for_each(|start| _ = stretches.remove(start));
            stretches.insert(lo, Some(position));
            if past != End::Highest {
                stretches.insert(past, after);
            }
        }
        Ok(stretches)
    }

    /// The least value that a pattern matches, and the one past its greatest.
    fn covered(&mut self, pattern: &Pattern, key: Option<KeyType>) -> Built<(End, End)> {
        let mut end = |expr: &Expr, offset| {
            let term = match key {
                Some(key) => Term::plain(self.key_of(expr, key)?, Kind::Whole, expr.span),
                None => self.whole_number(expr, "a pattern")?,
            };
            let value = self.constant(&term, "a pattern")?;
            Ok(End::At(value.exact().ok_or(Reported)? + &Ratio::whole(offset)))
        };
        match pattern {
            Pattern::Any => Ok((End::Lowest, End::Highest)),
            Pattern::One(value) => Ok((end(value, 0)?, end(value, 1)?)),
            Pattern::Range(range) => {
                let lo = range.lo.as_ref().map_or(Ok(End::Lowest), |lo| end(lo, 0))?;
                let past = range
                    .hi
                    .as_ref()
                    .map_or(Ok(End::Highest), |hi| end(hi, (!range.excludes_hi).into()))?;
                if lo < past {
                    return Ok((lo, past));
                }
                let message = format!("the range `{}` is empty", self.text(range.span));
                self.fail(Diagnostic::error(range.span, message).help("put the lower bound first"))
            }
        }
    }
}
