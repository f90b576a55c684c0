//! The defs behind the value that calling a breakpoint set returns.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use index_vec::IndexVec;

use super::builder::Builder;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Contribution, DefId, Graph, IntType, Kind, NodeId, Op, Parameter, Role, SET_BASES, Scalar,
    SetId, Spelling, Template, Type,
};
use crate::syntax::{Rule, Step};

/// A whole total can be wider than any type, so it is kept as digits of this many bits. Those that
/// its range leaves at zero take no room.
const DIGIT_BITS: u64 = 126;
const DIGITS: usize = 5;

fn digit_base(graph: &mut Graph) -> NodeId {
    graph.whole(1 << DIGIT_BITS)
}

/// The digit at this place, counting from the lowest. Each has the sign of the total.
fn digit(graph: &mut Graph, total: NodeId, place: usize) -> NodeId {
    let base = digit_base(graph);
    let mut shifted = |value| {
        let quotient = graph.binary(Op::Div, value, base);
        graph.truncated(quotient)
    };
    let rest = (0..place).fold(total, |rest, _| shifted(rest));
    let above = shifted(rest);
    let above = graph.binary(Op::Mul, above, base);
    graph.binary(Op::Sub, rest, above)
}

fn from_digits(graph: &mut Graph, digits: &[NodeId]) -> NodeId {
    let [lowest, higher @ ..] = digits else { return graph.whole(0) };
    if higher.is_empty() {
        return *lowest;
    }
    let (above, base) = (from_digits(graph, higher), digit_base(graph));
    let above = graph.binary(Op::Mul, above, base);
    graph.binary(Op::Add, above, *lowest)
}

/// A template, with the parameters that stand for each of its captured nodes.
struct Captured {
    template: Rc<Template>,
    parameters: BTreeMap<NodeId, Range<usize>>,
}

impl Builder<'_> {
    /// The value of a set must not borrow, and must not change once made. So whatever the
    /// statements read from outside is computed at the call, and kept.
    fn capture(
        &mut self,
        set: SetId,
        rule: &Rule,
        template: Rc<Template>,
        parameters: &mut Vec<Parameter>,
    ) -> Option<Captured> {
        let (graph, own) = (&template.graph, self.program.sets[set].parameters.clone());
        let varies = graph.varies_in_loop();
        let mut reads_sheet = IndexVec::<NodeId, bool>::new();
        for node in graph.nodes() {
            let is_sheet = match node.op {
                Op::Parameter(index) => matches!(own[index].ty, Type::Sheet(..) | Type::List(_)),
                _ => false,
            };
            reads_sheet.push(is_sheet || node.operands.iter().any(|&operand| reads_sheet[operand]));
        }
        let kept_type = |id| match (&graph[id].op, graph[id].kind) {
            _ if varies[id] => None,
            (Op::Fold(_), Kind::Whole) if reads_sheet[id] => {
                Some(Type::Scalar(Scalar::Int(IntType::I128)))
            }
            (Op::Fold(_), Kind::Float(precision)) if reads_sheet[id] => {
                Some(Type::Scalar(Scalar::Float(precision)))
            }
            (op, _) => self.outside_type(op).filter(|ty| match ty {
                Type::Array(_, rust) | Type::Enum(rust) => {
                    matches!(rust.spelling, Spelling::Written(_))
                }
                Type::Store(_)
                | Type::Nested(..)
                | Type::List(_)
                | Type::Sheet(..)
                | Type::Other(_) => false,
                _ => true,
            }),
        };
        let kept = varies.indices().map(kept_type).collect::<IndexVec<NodeId, _>>();
        let roots = template
            .contributions
            .clone()
            .iter_mut()
            .flat_map(Contribution::nodes_mut)
            .map(|node| *node)
            .collect::<Vec<_>>();
        let mut captured = BTreeMap::new();
        for (id, _) in graph
            .reachable(&roots, |id| kept[id].is_some())
            .into_iter_enumerated()
            .filter(|(_, is_needed)| *is_needed)
        {
            if let Op::Parameter(index) = graph[id].op
                && reads_sheet[id]
            {
                let message = format!(
                    "a set cannot work out a fraction with a `sum` or `product` over `{}`",
                    own[index].name
                );
                self.diagnostics.push(
                    Diagnostic::error(rule.name.span, message)
                        .help("move that part to a stat or rule of its own, and use it here"),
                );
                return None;
            }
            let Some(result) = kept[id].clone() else { continue };
            let is_total = matches!(graph[id].op, Op::Fold(_)) && graph[id].kind == Kind::Whole;
            let count = if is_total { DIGITS } else { 1 };
            captured.insert(id, parameters.len()..parameters.len() + count);
            for place in 0..count {
                let def = self.add_part(Role::Capture, rule, own.clone(), result.clone(), |copy| {
                    let (mut root, always) = (id, copy.flag(true));
                    copy.import(graph, vec![&mut root], always, |_| None);
                    let root = if is_total { digit(copy, root, place) } else { root };
                    result.scalar().map_or(root, |scalar| copy.saturate(root, scalar))
                });
                self.program.sets[set].local.as_mut()?.captures.push(def);
                parameters.push(Parameter {
                    name: format!("captured {}", id.index()).into(),
                    ty: result.clone(),
                    result_of: Some(def),
                });
            }
        }
        Some(Captured { template: template.clone(), parameters: captured })
    }

    pub(super) fn build_parts(
        &mut self,
        set: SetId,
        rule: &Rule,
        [exact, float]: [Rc<Template>; 2],
    ) -> Option<()> {
        let mut parameters = self.program.sets[set].parameters.clone();
        let differs = !Rc::ptr_eq(&exact, &float);
        let exact = self.capture(set, rule, exact, &mut parameters)?;
        let float =
            if differs { Some(self.capture(set, rule, float, &mut parameters)?) } else { None };

        let mut part =
            |result: Scalar,
             base: Option<Scalar>,
             build: &dyn Fn(&mut Graph, &[Contribution], NodeId) -> NodeId| {
                let captured =
                    float.as_ref().filter(|_| result.kind().is_float()).unwrap_or(&exact);
                let mut all = parameters.clone();
                all.extend(base.map(|base| Parameter::new(&"base".into(), Type::Scalar(base))));
                let inputs = all.iter().map(|parameter| parameter.ty.clone()).collect::<Vec<_>>();
                self.add_part(Role::SetPart(set), rule, all, Type::Scalar(result), |graph| {
                    let inputs = inputs
                        .iter()
                        .enumerate()
                        .map(|(index, ty)| graph.add(Op::Parameter(index), &[], ty.kind()))
                        .collect::<Vec<_>>();
                    let mut contributions = captured.template.contributions.clone();
                    let always = graph.flag(true);
                    let roots = contributions
                        .iter_mut()
                        .flat_map(Contribution::nodes_mut)
                        .collect::<Vec<_>>();
                    let values =
                        BTreeMap::from_iter(captured.parameters.iter().map(|(node, kept)| {
                            (*node, from_digits(graph, &inputs[kept.clone()]))
                        }));
                    graph.import(&captured.template.graph, roots, always, |node| {
                        values.get(&node).copied()
                    });
                    let value =
                        build(graph, &contributions, inputs.last().copied().unwrap_or(always));
                    graph.store(value, result, None)
                })
            };
        let mut labels = Vec::new();
        for label in exact.template.contributions.iter().filter_map(|each| each.label()) {
            if labels.iter().all(|(known, _)| known != label) {
                labels.push((
                    label.clone(),
                    part(Scalar::Int(IntType::U32), None, &|graph, all, _| {
                        graph.times_of(all, label)
                    }),
                ));
            }
        }
        let statements = exact.template.contributions.iter().enumerate();
        let unlabelled = statements
            .filter(|(_, each)| each.label().is_none() && each.wording.is_breakpoint())
            .map(|(at, _)| {
                part(Scalar::Int(IntType::U64), None, &|graph, all, _| graph.times(&all[at]))
            })
            .collect();
        let totals: [(Step, DefId); 5] = Step::ALL.map(|step| {
            let total = |graph: &mut Graph, all: &[Contribution], _: NodeId| -> NodeId {
                graph
                    .step_total(all, step, true)
                    .unwrap_or_else(|| graph.whole((step == Step::Multiplier).into()))
            };
            (step, part(Scalar::F64, None, &total))
        });
        let applies = SET_BASES.map(|base| {
            (
                base,
                part(base, Some(base), &|graph, all, value| {
                    let [.., last] = graph.run_steps(value, all, base.kind().is_float());
                    last
                }),
            )
        });
        let local = self.program.sets[set].local.as_mut()?;
        (local.labels, local.totals, local.applies) = (labels, totals.into(), applies.into());
        local.unlabelled = unlabelled;
        Some(())
    }
}
