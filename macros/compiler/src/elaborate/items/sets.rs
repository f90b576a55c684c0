//! Breakpoint sets: their templates, for this block and for others.

use std::rc::Rc;

use index_vec::{IndexVec, index_vec};

use super::builder::Builder;
use super::order::{Ordered, dependency_order};
use crate::diagnostic::Diagnostic;
use crate::elaborate::context::{Context, Reported};
use crate::model::Symbol;
use crate::model::{
    Access, Contribution, DefId, Foreign, Form, Graph, IntType, Kind, NodeId, Op, Parameter, Role,
    Scalar, Set, SetId, Template, Type,
};
use crate::syntax::{Body, ExprKind, Name, Rule, Statement, Use};

/// Just the nodes that the statements use.
fn template(source: &Graph, mut contributions: Vec<Contribution>) -> Rc<Template> {
    let mut graph = Graph::default();
    let always = graph.flag(true);
    graph.import(
        source,
        contributions.iter_mut().flat_map(Contribution::nodes_mut).collect(),
        always,
        |_| None,
    );
    Rc::new(Template { graph, contributions })
}

/// The type in which a link takes or gives a value, since an importer may not know an enum.
fn linked(scalar: Scalar) -> Scalar {
    if scalar.key().is_some() { Scalar::Int(IntType::U32) } else { scalar }
}

impl Builder<'_> {
    pub(super) fn build_sets(&mut self) {
        let rule = |set: &Set| set.local.as_ref().map(|local| &self.block.rules[local.declaration]);
        let rules: IndexVec<SetId, _> = self.program.sets.iter().map(rule).collect();
        let edges = rules
            .iter()
            .map(|rule| rule.map(|rule| self.sets_used(rule)).unwrap_or_default())
            .collect();
        let Ordered { order, cycles } = dependency_order(&edges);
        for cycle in cycles {
            let names = cycle
                .iter()
                .filter_map(|&set| Some(rules[set].as_ref()?.name.clone()))
                .collect::<Vec<_>>();
            self.report_cycle(&names, "a set cannot apply itself");
        }
        for set in order {
            if let Some(rule) = rules[set] {
                self.build_set(set, rule);
            }
        }
    }

    fn sets_used(&self, rule: &Rule) -> Vec<SetId> {
        let mut used = Vec::new();
        let Body::Pipeline(statements) = &rule.body else { return used };
        for statement in statements {
            statement.kind.each_name(&mut |name, usage| {
                let spellings = match self.program.symbols.get(&name.text) {
                    None if name.in_string => self.program.symbols.like(&name.text),
                    _ => std::slice::from_ref(&name.text),
                };
                for spelling in spellings.iter().filter(|_| usage == Use::Called) {
                    if let Some(Symbol::Set(set)) = self.program.symbols.get(spelling) {
                        used.push(*set);
                    }
                }
            });
        }
        used
    }

    fn build_set(&mut self, set: SetId, rule: &Rule) {
        let Some(body) = self.program.sets[set].local.as_ref().map(|local| local.body) else {
            return;
        };
        let statements = match &rule.body {
            Body::Pipeline(statements) => statements,
            Body::Cells(_) => return,
            Body::Formula(formula) if matches!(formula.kind, ExprKind::Invalid) => return,
            Body::Formula(formula) => {
                let error = Diagnostic::error(
                    formula.span,
                    "a breakpoint set is statements in braces, not a formula",
                );
                return self.diagnostics.push(
                    error.help("write `{ when condition => effect; }`, or move this to `stat!`"),
                );
            }
        };
        let mut exact = None;
        self.build_def(body, &rule.parameters, |cx| {
            let contributions = cx.contributions(statements)?;
            let template = template(&cx.graph, contributions);
            // A link could not take such an item from the loop in another block.
            let mut varying = template.graph.nodes().iter().zip(template.graph.varies_in_loop());
            if varying.any(|(node, varies)| varies && node.kind == Kind::Opaque) {
                return cx.fail(
                    Diagnostic::error(
                        rule.name.span,
                        "a set cannot go over sheets, dice, lists or `Option`s that change from item to item",
                    )
                    .help("move that part to a stat or rule of its own, and use it here"),
                );
            }
            exact = Some((template, cx.has_variable_power));
            Ok(cx.graph.flag(true))
        });
        let Some((exact, has_variable_power)) =
            exact.filter(|_| self.program.defs[body].root.is_some())
        else {
            return;
        };
        let float =
            has_variable_power.then(|| self.float_template(body, rule, statements)).flatten();
        let templates = [exact.clone(), float.unwrap_or(exact)];
        self.program.sets[set].templates = Some(templates.clone());
        // Loaded text has no importers, and no Rust that could call a set.
        if self.program.is_loaded {
            return;
        }
        let distinct = if Rc::ptr_eq(&templates[0], &templates[1]) { 1 } else { 2 };
        templates[..distinct].iter().for_each(|template| self.export_template(set, rule, template));
        if self.build_parts(set, rule, templates).is_none() {
            self.program.defs[body].root = None;
        }
    }

    /// `None` where the statements need their powers to be exact, as an index or `div_floor` does.
    fn float_template(
        &mut self,
        body: DefId,
        rule: &Rule,
        statements: &[Statement],
    ) -> Option<Rc<Template>> {
        let mut cx = Context::empty(&mut self.program, self.files, self.parsed, self.built_ins);
        cx.enter(body, &rule.parameters, true);
        let contributions = cx.contributions(statements).ok()?;
        Some(template(&cx.graph, contributions))
    }

    pub(super) fn add_part(
        &mut self,
        role: Role,
        rule: &Rule,
        parameters: Vec<Parameter>,
        result: Type,
        build: impl FnOnce(&mut Graph) -> NodeId,
    ) -> DefId {
        let name = Name {
            text: format!("__statblock_part_{}", self.program.defs.len()).into(),
            ..rule.name.clone()
        };
        let def = self.add_def(name, role, parameters, result);
        self.build_def(def, &[], |cx| {
            let root = build(&mut cx.graph);
            cx.is_const = rule.is_const
                && !cx.graph.nodes().iter().any(|node| node.op == Op::Pow && node.kind.is_float());
            Ok::<NodeId, Reported>(root)
        });
        def
    }

    /// The declared type of a value from outside the formula.
    pub(super) fn outside_type(&self, op: &Op) -> Option<Type> {
        match *op {
            Op::Member(member) => Some(self.program.member_type(member).clone()),
            Op::Call(def) => Some(self.program.defs[def].result.clone()),
            Op::Foreign(foreign) => Some(self.program.foreigns[foreign].result.clone()),
            Op::Element(scalar) => Some(Type::Scalar(scalar)),
            _ => None,
        }
    }

    /// The operands of such a value that are numbers or bools, with the types they are passed in.
    fn scalar_operands(&self, graph: &Graph, id: NodeId) -> Vec<(NodeId, Scalar)> {
        let types = match graph[id].op {
            Op::Call(def) => self.program.defs[def]
                .parameters
                .iter()
                .map(|parameter| parameter.ty.scalar())
                .collect(),
            Op::Foreign(foreign) => {
                self.program.foreigns[foreign].parameters.iter().map(Type::scalar).collect()
            }
            Op::Element(_) => vec![Some(Scalar::Int(IntType::I64))],
            _ => Vec::new(),
        };
        graph[id].operands[1..]
            .iter()
            .zip(types)
            .filter_map(|(&operand, scalar)| Some((operand, scalar?)))
            .collect()
    }

    /// Copies a template with a link in place of each value from outside. A link takes the set's
    /// own parameters and numbers, so its signature has no type that only another block can name.
    fn export_template(&mut self, set: SetId, rule: &Rule, source: &Template) {
        let (own, mut graph) = (self.program.sets[set].parameters.clone(), Graph::default());
        let always = graph.flag(true);
        let inputs = own
            .iter()
            .enumerate()
            .map(|(index, parameter)| graph.add(Op::Parameter(index), &[], parameter.ty.kind()))
            .collect::<Vec<_>>();
        let mut contributions = source.contributions.clone();
        let roots = contributions
            .iter_mut()
            .flat_map(Contribution::nodes_mut)
            .map(|node| *node)
            .collect::<Vec<_>>();
        let is_needed = source.graph.reachable(&roots, |id| source.graph[id].kind == Kind::Opaque);
        let (mut copies, mut links) = (index_vec![always; is_needed.len()], Vec::new());
        for (id, node) in source
            .graph
            .nodes()
            .iter_enumerated()
            .filter(|(id, node)| is_needed[*id] && node.kind != Kind::Opaque)
        {
            let operands = node.operands.iter().map(|&operand| copies[operand]).collect::<Vec<_>>();
            copies[id] = match (&node.op, self.outside_type(&node.op)) {
                (Op::Counter(_), _) => graph.counter(&operands),
                (op, None) => graph.add(op.clone(), &operands, node.kind),
                (_, Some(result)) => {
                    let passed = self.scalar_operands(&source.graph, id);
                    let link = self.add_link(set, rule, &source.graph, id, &passed, result);
                    links.push(link);
                    // An opaque first operand was never copied, and stands as `always`.
                    let mut arguments = [&operands[..1], &inputs].concat();
                    arguments.extend(
                        passed
                            .iter()
                            .map(|&(operand, scalar)| graph.saturate(copies[operand], scalar)),
                    );
                    graph.add(Op::Call(link), &arguments, node.kind)
                }
            };
        }
        contributions
            .iter_mut()
            .flat_map(Contribution::nodes_mut)
            .for_each(|node| *node = copies[*node]);
        if let Some(local) = &mut self.program.sets[set].local {
            local.links.extend(links);
            local.exported.push(template(&graph, contributions));
        }
    }

    fn add_link(
        &mut self,
        set: SetId,
        rule: &Rule,
        source: &Graph,
        id: NodeId,
        passed: &[(NodeId, Scalar)],
        result: Type,
    ) -> DefId {
        let mut parameters = self.program.sets[set].parameters.clone();
        let first = parameters.len();
        parameters.extend(
            passed
                .iter()
                .map(|(_, scalar)| Parameter::new(&"value".into(), Type::Scalar(linked(*scalar)))),
        );
        let result = result.scalar().map_or(result, |scalar| Type::Scalar(linked(scalar)));
        let op = self.outside_loop(&source[id].op);
        self.add_part(Role::Link, rule, parameters, result, |graph| {
            let mut given = Vec::new();
            for (position, (operand, scalar)) in passed.iter().enumerate() {
                let value = graph.add(Op::Parameter(first + position), &[], scalar.kind());
                let value =
                    if scalar.key().is_some() { graph.saturate(value, *scalar) } else { value };
                given.push((*operand, value));
            }
            let always = graph.flag(true);
            let operands = source[id]
                .operands
                .iter()
                .enumerate()
                .map(|(position, &operand)| {
                    let mut copy = operand;
                    match given.iter().find(|(from, _)| *from == operand) {
                        _ if source[operand].kind == Kind::Opaque => {
                            graph.import(source, vec![&mut copy], always, |_| None)
                        }
                        Some(&(_, parameter)) if position > 0 => copy = parameter,
                        _ => copy = always,
                    }
                    copy
                })
                .collect::<Vec<_>>();
            graph.add(op, &operands, source[id].kind)
        })
    }

    /// The loop over a list stays with the importer, so its link is only given a position.
    fn outside_loop(&mut self, op: &Op) -> Op {
        let foreigns = &mut self.program.foreigns;
        match *op {
            Op::Foreign(id) if matches!(foreigns[id].form, Form::Access(Access::Item)) => {
                let form = Form::Access(Access::ItemOrZero);
                Op::Foreign(foreigns.push(Foreign { form, ..foreigns[id].clone() }))
            }
            _ => op.clone(),
        }
    }
}
