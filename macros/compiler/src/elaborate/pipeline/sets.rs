//! Uses of a breakpoint set in another rule: `apply`, and questions about its labels.

use std::rc::Rc;

use super::parts::Pipeline;
use crate::diagnostic::{Diagnostic, Span, quoted_list};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::Term;
use crate::limits::{OPERATIONS, STATEMENTS};
use crate::model::{Contribution, Kind, Mentioned, Op, Parameter, SetId, Symbol};
use crate::number::Relation;
use crate::resolve::only_fit;
use crate::syntax::{Argument, ExprKind, Name, Statement};

impl Context<'_> {
    pub fn set_named(&mut self, name: &Name) -> Built<Option<SetId>> {
        let spelling = match self.program.symbols.get(&name.text) {
            None if name.in_string => {
                self.report(only_fit(name, self.program.symbols.like(&name.text).to_vec()))?
            }
            _ => Some(name.text.clone()),
        };
        match spelling.and_then(|spelling| self.program.symbols.get(&spelling)) {
            Some(Symbol::Set(set)) => Ok(Some(*set)),
            Some(Symbol::Error) => Err(Reported),
            _ => Ok(None),
        }
    }

    pub fn set_is_not_a_number(&mut self, name: &Name) -> Built<Term> {
        self.fail(
            Diagnostic::error(
                name.span,
                format!("`{}` is a breakpoint set, not a number", name.text),
            )
            .help(format!(
                "write `apply {0}(…);` in a pipeline, or ask `{0}(…).is_active(\"label\")`",
                name.text
            )),
        )
    }

    /// The set's statements, as if they were written here.
    fn instantiate(
        &mut self,
        set: SetId,
        name: &Name,
        arguments: &[Argument],
        span: Span,
    ) -> Built<Vec<Contribution>> {
        let parameters = self.program.sets[set].parameters.clone();
        let arguments = self.pass(name, &parameters, arguments, span)?;
        if !self.program.sets[set].is_const {
            let help =
                format!("declare `{}` as `const fn`, or remove `const` from this rule", name.text);
            self.not_const(name.span, &format!("`{}`, which is not `const`", name.text), &help);
        }
        self.mention(name, Mentioned::Function);
        self.note_dependency(self.names().declared_name(name));
        let templates = self.program.sets[set].templates.as_ref().ok_or(Reported)?;
        self.has_variable_power |= !Rc::ptr_eq(&templates[0], &templates[1]);
        let template = templates[usize::from(self.float_powers)].clone();
        let unknown_enum = template.graph.nodes().iter().find_map(|node| match node.op {
            Op::Parameter(index) => parameters.get(index).filter(|own| own.ty.kind() != node.kind),
            _ => None,
        });
        if let Some(Parameter { ty, .. }) = unknown_enum {
            let message =
                format!("`{}` reads a `{ty}`, which this block has not imported", name.text);
            return self.fail(
                Diagnostic::error(name.span, message)
                    .help(format!("add `use {ty};` to this block")),
            );
        }
        if self.program.budget.is_spent() {
            return Err(Reported);
        }
        let first_new = self.graph.nodes().next_idx();
        if first_new.index() + template.graph.nodes().len() > OPERATIONS {
            let message =
                format!("with this set, the rule is past the limit of {OPERATIONS} operations");
            return self.fail(Diagnostic::error(span, message));
        }
        let mut contributions = template.contributions.clone();
        let roots = contributions.iter_mut().flat_map(Contribution::nodes_mut).collect::<Vec<_>>();
        self.graph.import(&template.graph, roots, self.narrowing.path_condition(), |node| {
            match template.graph[node].op {
                Op::Parameter(index) => arguments.get(index).copied(),
                _ => None,
            }
        });
        self.note_float_powers(first_new, span);
        Ok(contributions)
    }

    pub fn apply(
        &mut self,
        name: &Name,
        arguments: &[Argument],
        statement: &Statement,
        pipeline: &mut Pipeline,
    ) -> Built<()> {
        let Statement { span, caption, .. } = statement;
        let span = *span;
        let Some(set) = self.set_named(name)? else { return self.unknown_set(name) };
        for mut each in self.instantiate(set, name, arguments, span)? {
            if each.wording.caption.is_none() && caption.is_some() {
                Rc::make_mut(&mut each.wording).caption.clone_from(caption);
            }
            pipeline.stage.contributions.push(each);
        }
        if pipeline.stage.contributions.len() > STATEMENTS {
            pipeline.stage.contributions.clear();
            pipeline.stage.written.clear();
            let message = format!(
                "with `{}`, this pipeline is past the limit of {STATEMENTS} statements",
                name.text
            );
            return self.fail(Diagnostic::error(span, message));
        }
        Ok(())
    }

    fn unknown_set(&mut self, name: &Name) -> Built<()> {
        let text = &*name.text;
        if let Some(Symbol::Function(_)) = self.program.symbols.get(text) {
            return self.fail(
                Diagnostic::error(name.span, format!("`{text}` is a rule, not a breakpoint set"))
                    .help(format!("use its result in an effect, as in `flat {text}(…);`")),
            );
        }
        let is_set =
            |known: &&Rc<str>| matches!(self.program.symbols.get(known), Some(Symbol::Set(_)));
        let error: Diagnostic =
            Diagnostic::error(name.span, format!("cannot find a breakpoint set named `{text}`"))
                .suggest(text, self.program.symbols.all().filter(is_set).map(|known| &**known))
                .help(format!("if another block declares it, add `use {text};` to this one"));
        self.unknown(name, error)
    }

    /// Builds `set(arguments).is_active("label")` or `.times("label")`.
    pub fn ask_set(
        &mut self,
        set: SetId,
        name: &Name,
        arguments: &[Argument],
        question: &Name,
        asked: &[Argument],
    ) -> Built<Term> {
        const QUESTIONS: [&str; 2] = ["is_active", "times"];
        let label = match asked {
            [only] if QUESTIONS.contains(&&*question.text) => match &only.value.bare().kind {
                ExprKind::Quoted(label) | ExprKind::Name(label) => label,
                _ => {
                    return self.fail(Diagnostic::error(
                        only.value.span,
                        "expected a label, such as `\"veteran\"`",
                    ));
                }
            },
            _ => {
                let message =
                    "a formula can ask a set `.is_active(\"label\")` or `.times(\"label\")`";
                return self.fail(
                    Diagnostic::error(question.span, message).suggest(&question.text, QUESTIONS),
                );
            }
        };
        let contributions = self.instantiate(set, name, arguments, name.span)?;
        let labels = contributions
            .iter()
            .filter_map(|each| each.label().map(|label| &**label))
            .collect::<Vec<_>>();
        if !labels.contains(&&*label.text) {
            let known = if labels.is_empty() {
                "it has no labels".into()
            } else {
                format!("it has {}", quoted_list(&labels, "and"))
            };
            let message = format!("`{}` has no breakpoint labelled `{}`", name.text, label.text);
            return self.fail(
                Diagnostic::error(label.span, message).note(known).suggest(&label.text, labels),
            );
        }
        let times = self.graph.times_of(&contributions, &label.text);
        if &*question.text == "times" {
            return Ok(Term::plain(times, Kind::Whole, name.span));
        }
        let zero = self.graph.whole(0);
        Ok(Term::plain(self.graph.compare(times, Relation::Greater, zero), Kind::Bool, name.span))
    }
}
