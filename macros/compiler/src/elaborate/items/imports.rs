//! Adds an item of another block to the program, from its signature.

use std::rc::Rc;

use index_vec::IndexVec;
use statblock_signature::{self as signature, Decode, List, Text};

use crate::diagnostic::Span;
use crate::model::{
    Callable, Contribution, Field, Foreign, ForeignId, Form, Graph, Group, ImportedBlock, IntType,
    KINDS, Limit, Literal, NodeId, Op, Parameter, Program, ReadSource, Readable, SIGNATURE_PREFIX,
    STORE_METHOD, Scalar, Set, Sheet, SheetId, SheetMember, StatementText, Symbol, Target,
    Template, Type, plain_ops,
};
use crate::number::{End, FloatRange, Int, Interval, Range, Ratio, Value};
use crate::syntax::{Aggregate, Digest, Import, ImportId, Shown, Step};

/// The symbol of each import, or `None` where its signature is not one of this version.
pub fn read_all(
    program: &mut Program,
    imports: &IndexVec<ImportId, Import>,
    signatures: &[String],
) -> Vec<Option<Symbol>> {
    let decoded =
        |id: ImportId| Decode::decoded(signatures.get(id.index())?.strip_prefix(SIGNATURE_PREFIX)?);
    let exports: Vec<Option<signature::Export<&str>>> = imports.indices().map(decoded).collect();
    // Types refer to each other, so each has its id before any is read.
    let mut types = Vec::new();
    for ((id, import), export) in imports.iter_enumerated().zip(&exports) {
        let mut reader = Reader { program, id, span: import.path.last.span };
        types.push(export.and_then(|export| reader.declare_type(export)));
    }
    let all = imports.iter_enumerated().zip(exports).zip(types);
    all.map(|(((id, import), export), ty)| read(program, id, import, export?, ty)).collect()
}

fn read(
    program: &mut Program,
    id: ImportId,
    import: &Import,
    export: signature::Export<&str>,
    ty: Option<Symbol>,
) -> Option<Symbol> {
    let signature::Export { block: identity, item } = export;
    let names = Digest::default().text(&import.path.last.text).text(&import.name.text);
    match program.imported_blocks.iter_mut().find(|block| block.identity == identity) {
        Some(block) => block.names.push(names),
        None => {
            program.imported_blocks.push(ImportedBlock { identity, item: id, names: vec![names] })
        }
    }
    let mut reader = Reader { program, id, span: import.path.last.span };
    match item {
        signature::Item::Rule(rule) => {
            reader.callable(rule, Form::Function(id), None).map(Symbol::Function)
        }
        signature::Item::Tunable(getter) => {
            reader.callable(getter, Form::ImportedTunable(id), None).map(Symbol::Constant)
        }
        signature::Item::Constant(ty, number, is_percentage) => match reader.ty(ty)? {
            Type::Scalar(scalar) => {
                Some(Symbol::Literal(Literal { scalar, value: value(number)?, is_percentage }))
            }
            // It is a variant of an enum that this block has not imported.
            ty => {
                let read = Foreign::pure(
                    Form::Constant(id),
                    Vec::new(),
                    ty.clone(),
                    Some(Range::Opaque),
                    reader.span,
                );
                let target = Target::Foreign(reader.program.foreigns.push(read));
                Some(Symbol::Constant(Rc::new(Callable::new(Vec::new(), ty, true, target))))
            }
        },
        signature::Item::Sheet(sheet) if let Some(Symbol::Sheet(id)) = ty => {
            reader.sheet(id, sheet)
        }
        signature::Item::Enum(known) if let Some(Symbol::Enum(id)) = ty => {
            reader.members(id, known)
        }
        signature::Item::Sheet(_) | signature::Item::Enum(_) => None,
        signature::Item::Set(body, links, templates) => reader.set(body, links, templates),
    }
}

pub(super) struct Reader<'a> {
    pub program: &'a mut Program,
    pub id: ImportId,
    pub span: Span,
}

pub(super) fn scalar(Text(name): Text<&str>) -> Option<Scalar> {
    // No one writes these. A set's link takes an integer tag as an `i128`.
    let unwritten = [Scalar::CUSTOM, Scalar::Int(IntType::I128)];
    Scalar::named(name).or_else(|| unwritten.into_iter().find(|own| own.to_string() == name))
}

fn shown(shown: Option<signature::Shown<&str>>) -> Shown {
    shown.map_or_else(Shown::default, |signature::Shown { name, is_percent, places }| Shown {
        name: name.0.into(),
        is_percent,
        places: places.map(|places| places as u8),
    })
}

pub fn value(number: signature::Number<&str>) -> Option<Value> {
    Some(match number {
        signature::Number::Bool(flag) => Value::Bool(flag),
        signature::Number::Float(bits) => Value::Float(f64::from_bits(bits)),
        signature::Number::Exact(top, bottom) => {
            Value::Exact(Ratio::new(&Int::parse(top.0, 10)?, &Int::parse(bottom.0, 10)?))
        }
    })
}

pub(super) fn range(range: signature::Range<&str>) -> Range {
    let exact = |number: Option<_>| value(number?)?.exact().cloned();
    match range {
        signature::Range::Opaque => Range::Opaque,
        signature::Range::Float(lo, hi, nan) => {
            Range::Float(FloatRange { lo: f64::from_bits(lo), hi: f64::from_bits(hi), nan })
        }
        signature::Range::Exact(lo, hi, hole) => Range::Exact(Interval {
            lo: exact(lo).map_or(End::Lowest, End::At),
            hi: exact(hi).map_or(End::Highest, End::At),
            hole: exact(hole),
        }),
    }
}

impl Reader<'_> {
    fn parameters(&self, rule: signature::Rule<&str>) -> Option<Vec<Parameter>> {
        rule.parameters
            .iter()
            .map(|input| Some(Parameter::new(&input.name.0.into(), self.ty(input.ty)?)))
            .collect()
    }

    fn callable(
        &mut self,
        rule: signature::Rule<&str>,
        form: Form,
        receiver: Option<&Type>,
    ) -> Option<Rc<Callable>> {
        let receiver = receiver.map(|ty| Parameter::new(&"self".into(), ty.clone()));
        let parameters = Vec::from_iter(receiver.into_iter().chain(self.parameters(rule)?));
        let (result, is_const) = (self.ty(rule.result)?, rule.is_const);
        let target = Target::Foreign(self.program.foreigns.push(Foreign {
            form,
            parameters: parameters.iter().map(|parameter| parameter.ty.clone()).collect(),
            result: result.clone(),
            range: rule.range.map(|known| {
                if let Type::Enum(_) | Type::List(_) = result {
                    Range::Opaque
                } else {
                    range(known)
                }
            }),
            is_const,
            calls_extern: rule.calls_extern,
            fixed_range: rule.fixed_range.map(|known| {
                if let Type::Enum(_) | Type::List(_) = result {
                    Range::Opaque
                } else {
                    range(known)
                }
            }),
            span: self.span,
        }));
        Some(Rc::new(Callable { parameters, result, is_const, target, shown: shown(rule.shown) }))
    }

    pub(super) fn method(
        &mut self,
        rule: signature::Rule<&str>,
        receiver: &Type,
    ) -> Option<Rc<Callable>> {
        self.callable(rule, Form::Method(rule.name.0.into()), Some(receiver))
    }

    fn sheet(&mut self, id: SheetId, signature: signature::Sheet<&str>) -> Option<Symbol> {
        let mut sheet = Sheet::new(self.program.sheets[id].rust.clone(), None);
        sheet.origin = self.program.sheets[id].origin.clone();
        let receiver = self.program.sheet_type(id);
        for (position, field) in signature.fields.iter().enumerate() {
            sheet.fields.push(self.field(field, &receiver)?);
            sheet.members.insert(&field.name.0.into(), SheetMember::Field(position));
        }
        for stat in signature.stats.iter() {
            sheet
                .members
                .insert(&stat.name.0.into(), SheetMember::Stat(self.method(stat, &receiver)?));
        }
        // Groups come after the stats, so that a `modifiable` stat keeps its name.
        for signature::Group { input, keys, key, fold, start, reads, .. } in signature.groups.iter()
        {
            let position = sheet.add_group(Group {
                name: input.name.0.into(),
                scalar: self.ty(input.ty)?.scalar()?,
                keys: if keys > 0 { Some((keys, self.ty(key)?)) } else { None },
                fold: Aggregate::ALL.into_iter().find(|known| known.keyword() == fold.0)?,
                start: value(start)?,
                limits: self.limits(input, &receiver)?,
                slot: 0,
                reads: reads.iter().collect(),
                shown: shown(input.shown),
                local: None,
            });
            sheet.members.insert(&input.name.0.into(), SheetMember::Group(position));
        }
        for value in signature.readable.iter() {
            let (name, ty, source) = match value {
                signature::Readable::Listed(reading) => (
                    reading.name,
                    reading.result,
                    ReadSource::Listed(self.method(reading, &receiver)?, None),
                ),
                signature::Readable::Asked(name, ty) => {
                    (name, ty, ReadSource::Asked(name.0.into()))
                }
            };
            // No user can declare an `i128`, so it stands for an enum that this block has not imported.
            let scalar = self.ty(ty)?.element();
            let unknown = Scalar::Int(IntType::I128);
            sheet.readable.push(Readable {
                name: name.0.into(),
                scalar: scalar.unwrap_or(unknown),
                shown: Shown::default(),
                source,
            });
        }
        self.program.sheets[id] = sheet;
        Some(Symbol::Sheet(id))
    }

    fn field(&mut self, input: signature::Input<&str>, receiver: &Type) -> Option<Field> {
        let (name, ty) = (Rc::<str>::from(input.name.0), self.ty(input.ty)?);
        let access = Some(self.program.foreigns.push(Foreign {
            form: match ty {
                Type::Store(_) => Form::Method(STORE_METHOD.into()),
                _ => Form::Field(name.clone()),
            },
            parameters: vec![receiver.clone()],
            result: ty.clone(),
            range: Some(ty.range()),
            is_const: true,
            calls_extern: false,
            fixed_range: None,
            span: self.span,
        }));
        let limits = self.limits(input, receiver)?;
        Some(Field { access, limits, shown: shown(input.shown), ..Field::new(name, ty) })
    }

    fn limits(&mut self, input: signature::Input<&str>, receiver: &Type) -> Option<[Limit; 2]> {
        let [lower, upper] = [input.lower, input.upper].map(|limit| match limit {
            signature::Limit::Open => Some(Limit::Open),
            signature::Limit::Constant(end) => value(end).map(Limit::Constant),
            signature::Limit::Computed(method) => {
                self.method(method, receiver).map(Limit::Computed)
            }
            signature::Limit::Error => Some(Limit::Error),
        });
        Some([lower?, upper?])
    }

    fn set<'s>(
        &mut self,
        body: signature::Rule<&str>,
        links: List<&'s str, signature::Rule<&'s str>>,
        templates: List<&'s str, signature::Template<&'s str>>,
    ) -> Option<Symbol> {
        let mut foreigns = Vec::new();
        for link in links.iter() {
            self.callable(link, Form::Link(self.id, link.name.0.into()), None)?;
            foreigns.push(self.program.foreigns.last_idx());
        }
        let templates =
            templates.iter().map(|each| template(each, &foreigns)).collect::<Option<Vec<_>>>()?;
        let templates = templates.first().cloned().zip(templates.last().cloned()).map(Into::into);
        let set = Set {
            parameters: self.parameters(body)?,
            is_const: body.is_const,
            templates,
            local: None,
        };
        Some(Symbol::Set(self.program.sets.push(set)))
    }
}

fn template(template: signature::Template<&str>, links: &[ForeignId]) -> Option<Rc<Template>> {
    let (mut graph, mut ids, plain) = (Graph::default(), Vec::<NodeId>::new(), plain_ops());
    for node in template.nodes.iter() {
        let operands = node
            .operands
            .iter()
            .map(|operand| ids.get(operand).copied())
            .collect::<Option<Vec<_>>>()?;
        let op = match node.op {
            signature::Op::Plain(number) => plain.get(number)?.clone(),
            signature::Op::Const(constant) => Op::Const(value(constant)?),
            signature::Op::Rank(keys) => Op::Rank(keys.iter().map(value).collect::<Option<_>>()?),
            signature::Op::Lookup(values) => {
                Op::Lookup(values.iter().map(value).collect::<Option<_>>()?)
            }
            signature::Op::Parameter(position) => Op::Parameter(position),
            signature::Op::Link(position) => Op::Foreign(*links.get(position)?),
            signature::Op::FloatToInt(ty) if let Scalar::Int(int) = scalar(ty)? => {
                Op::FloatToInt(int)
            }
            signature::Op::FloatToInt(_) => return None,
            signature::Op::Counter => Op::Counter(graph.nodes().len()),
        };
        ids.push(graph.add(op, &operands, *KINDS.get(node.kind)?));
    }
    let node = |position| ids.get(position).copied();
    let amount = |amount: signature::Amount<&str>| {
        Some((
            Step::ALL.into_iter().find(|step| step.keyword() == amount.step.0)?,
            node(amount.node)?,
        ))
    };
    let contributions = template.statements.iter().map(|statement| {
        let signature::Statement { text, is_open, holds, times, amounts } = statement;
        Some(Contribution {
            wording: Rc::new(StatementText {
                label: text.label.map(|label| label.0.into()),
                caption: text.caption.map(|caption| caption.0.into()),
                condition: text.condition.0.into(),
                effects: text.effects.0.into(),
                amounts: amounts.iter().map(|amount| amount.text.0.into()).collect(),
            }),
            is_open: node(is_open)?,
            holds: node(holds)?,
            times: times.and_then(node),
            amounts: amounts.iter().map(amount).collect::<Option<_>>()?,
        })
    });
    let contributions = contributions.collect::<Option<_>>()?;
    Some(Rc::new(Template { graph, contributions }))
}
