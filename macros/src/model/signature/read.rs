use std::rc::Rc;
use std::str::{FromStr, SplitWhitespace};

use super::{KINDS, SPACE, VERSION, plain_ops};

use crate::model::program::{SheetMember, Symbol};
use crate::model::{
    Callable, Contribution, Field, Foreign, ForeignId, Form, Graph, Group, ImportedBlock, Initial,
    Limit, NodeId, Op, Parameter, Program, RustType, STORE_METHOD, Scalar, Set, Sheet, Spelling,
    Target, Template, Type, Wording,
};
use crate::number::{End, FloatRange, Int, Interval, Range, Ratio, Value};
use crate::syntax::{Digest, Folding, Import, Path, Step};

/// Adds an imported item to the program. `None` if `text` is not one of this version's signatures.
pub(in crate::model) fn import(
    program: &mut Program,
    import: &Import,
    text: &str,
) -> Option<Symbol> {
    let mut reader =
        Reader { program, path: Rc::new(import.path.clone()), words: text.split_whitespace() };
    reader.word().filter(|version| *version == VERSION)?;
    let identity = reader.parsed()?;
    let blocks = &mut reader.program.imported_blocks;
    let names = Digest::default().text(&import.path.last.text).text(&import.name.text);
    match blocks.iter_mut().find(|block| block.identity == identity) {
        Some(block) => block.names.push(names),
        None => {
            blocks.push(ImportedBlock { identity, item: import.path.clone(), names: vec![names] })
        }
    }
    match reader.word()? {
        "rule" => {
            Some(Symbol::Function(reader.callable(Form::Function(reader.path.clone()), None)?))
        }
        "tunable" => {
            Some(Symbol::Constant(reader.callable(Form::Tunable(reader.path.clone()), None)?))
        }
        "sheet" => reader.sheet(),
        "set" => reader.set(),
        _ => None,
    }
}

struct Reader<'a> {
    program: &'a mut Program,
    path: Rc<Path>,
    words: SplitWhitespace<'a>,
}

fn ratio(word: &str) -> Option<Ratio> {
    let (numerator, denominator) = word.split_once('/')?;
    Some(Ratio::new(&Int::parse(numerator, 10)?, &Int::parse(denominator, 10)?))
}

fn scalar(word: &str) -> Option<Scalar> {
    if word == Scalar::CUSTOM.to_string() { Some(Scalar::CUSTOM) } else { Scalar::named(word) }
}

impl<'a> Reader<'a> {
    fn word(&mut self) -> Option<&'a str> {
        self.words.next()
    }

    fn text(&mut self) -> Option<String> {
        Some(self.word()?.strip_prefix(SPACE)?.replace(SPACE, " "))
    }

    fn parsed<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.parsed::<usize>()?).map(|_| read(self)).collect()
    }

    fn value(&mut self) -> Option<Value> {
        let word = self.word()?;
        let float = || word.parse().ok().map(f64::from_bits).map(Value::Float);
        ratio(word).map(Value::Exact).or_else(|| word.parse().ok().map(Value::Bool)).or_else(float)
    }

    /// The inner `None` is for an item with an error.
    fn range(&mut self) -> Option<Option<Range>> {
        Some(match self.word()? {
            "opaque" => Some(Range::Opaque),
            "float" => Some(Range::Float(FloatRange {
                lo: f64::from_bits(self.parsed()?),
                hi: f64::from_bits(self.parsed()?),
                nan: self.parsed()?,
            })),
            "exact" => Some(Range::Exact(Interval {
                lo: ratio(self.word()?).map_or(End::Lowest, End::At),
                hi: ratio(self.word()?).map_or(End::Highest, End::At),
                hole: ratio(self.word()?),
            })),
            _ => None,
        })
    }

    fn rust_type(&mut self) -> Option<RustType> {
        Some(RustType {
            name: self.word()?.into(),
            spelling: Spelling::Mentioned(self.path.clone(), self.parsed()?),
        })
    }

    fn scalar(&mut self) -> Option<Scalar> {
        scalar(self.word()?)
    }

    fn ty(&mut self) -> Option<Type> {
        Some(match self.word()? {
            "other" => Type::Other(self.word()?.into()),
            "array" => Type::Array(self.scalar()?, self.rust_type()?),
            "enum" => Type::Enum(self.rust_type()?),
            "sheet" => Type::Sheet(None, self.rust_type()?),
            "store" => Type::Store(None),
            name => Type::Scalar(scalar(name)?),
        })
    }

    fn parameters(&mut self) -> Option<Vec<Parameter>> {
        self.list(|reader| Some(Parameter::new(&reader.word()?.into(), reader.ty()?)))
    }

    fn add(&mut self, foreign: Foreign) -> ForeignId {
        self.program.foreigns.push(foreign);
        self.program.foreigns.len() - 1
    }

    fn callable(&mut self, form: Form, receiver: Option<&Type>) -> Option<Rc<Callable>> {
        let receiver = receiver.map(|ty| Parameter::new(&"self".into(), ty.clone()));
        let parameters = receiver.into_iter().chain(self.parameters()?).collect::<Vec<_>>();
        let foreign = Foreign {
            form,
            parameters: parameters.iter().map(|parameter| parameter.ty.clone()).collect(),
            result: self.ty()?,
            range: self.range()?,
            is_const: self.parsed()?,
            calls_extern: self.parsed()?,
            fixed_range: self.range()?,
            span: self.path.last.span,
        };
        let (result, is_const) = (foreign.result.clone(), foreign.is_const);
        Some(Rc::new(Callable {
            parameters,
            result,
            is_const,
            target: Target::Foreign(self.add(foreign)),
        }))
    }

    fn method(&mut self, receiver: &Type) -> Option<(Rc<str>, Rc<Callable>)> {
        let name: Rc<str> = self.word()?.into();
        Some((name.clone(), self.callable(Form::Method(name), Some(receiver))?))
    }

    fn sheet(&mut self) -> Option<Symbol> {
        let (id, rust) = (self.program.sheets.len(), self.rust_type()?);
        let receiver = Type::Sheet(Some(id), rust.clone());
        let fields = self.list(|reader| reader.field(&receiver))?;
        let mut sheet = Sheet { fields, ..Sheet::new(rust, None) };
        for (position, field) in sheet.fields.iter().enumerate() {
            sheet.members.insert(&field.name, SheetMember::Field(position));
        }
        let groups = self.list(|reader| reader.group(&receiver))?;
        for (name, stat) in self.list(|reader| reader.method(&receiver))? {
            sheet.members.insert(&name, SheetMember::Stat(stat));
        }
        // After the stats, so that a `modifiable` one keeps its name.
        for group in groups {
            let name = group.name.clone();
            let position = sheet.add_group(group);
            sheet.members.insert(&name, SheetMember::Group(position));
        }
        self.program.sheets.push(sheet);
        Some(Symbol::Sheet(id))
    }

    fn group(&mut self, receiver: &Type) -> Option<Group> {
        let name = self.word()?.into();
        let scalar = self.scalar()?;
        let keyword = self.word()?;
        Some(Group {
            name,
            scalar,
            fold: Folding::ALL.into_iter().find(|fold| fold.keyword() == keyword)?,
            start: self.value()?,
            limits: [self.limit(receiver)?, self.limit(receiver)?],
            slot: 0,
            local: None,
        })
    }

    fn field(&mut self, receiver: &Type) -> Option<Field> {
        let (name, ty): (Rc<str>, Type) = (self.word()?.into(), self.ty()?);
        let access = self.add(Foreign {
            form: if matches!(ty, Type::Store(_)) {
                Form::Method(STORE_METHOD.into())
            } else {
                Form::Field(name.clone())
            },
            parameters: vec![receiver.clone()],
            result: ty.clone(),
            range: Some(ty.range()),
            is_const: true,
            calls_extern: false,
            fixed_range: None,
            span: self.path.last.span,
        });
        let limits = [self.limit(receiver)?, self.limit(receiver)?];
        Some(Field {
            name,
            ty,
            access: Some(access),
            limits,
            hold: None,
            default: Initial::OfType,
            is_read: false,
        })
    }

    fn limit(&mut self, receiver: &Type) -> Option<Limit> {
        Some(match self.word()? {
            "open" => Limit::Open,
            "constant" => Limit::Constant(self.value()?),
            "computed" => Limit::Computed(self.method(receiver)?.1),
            _ => Limit::Lost,
        })
    }

    fn set(&mut self) -> Option<Symbol> {
        let (is_const, parameters) = (self.parsed()?, self.parameters()?);
        let links = self.list(|reader| {
            let form = Form::Link(reader.path.clone(), reader.word()?.into());
            reader.callable(form, None).map(|_| reader.program.foreigns.len() - 1)
        })?;
        let templates = self.list(|reader| reader.template(&links))?;
        let templates = templates.first().cloned().zip(templates.last().cloned()).map(Into::into);
        self.program.sets.push(Set { parameters, is_const, templates, local: None });
        Some(Symbol::Set(self.program.sets.len() - 1))
    }

    fn template(&mut self, links: &[ForeignId]) -> Option<Rc<Template>> {
        let (mut graph, mut ids, plain) = (Graph::default(), Vec::new(), plain_ops());
        for _ in 0..self.parsed::<usize>()? {
            let kind = *KINDS.get(self.parsed::<usize>()?)?;
            let operands = self.list(|reader| reader.node(&ids))?;
            let op = match self.word()? {
                "const" => Op::Const(self.value()?),
                "rank" => Op::Rank(self.list(Self::value)?.into()),
                "lookup" => Op::Lookup(self.list(Self::value)?.into()),
                "parameter" => Op::Parameter(self.parsed()?),
                "link" => Op::Foreign(*links.get(self.parsed::<usize>()?)?),
                "int" if let Some(Scalar::Int(int)) = self.scalar() => Op::FloatToInt(int),
                "counter" => Op::Counter(graph.nodes().len()),
                position => plain.get(position.parse::<usize>().ok()?)?.clone(),
            };
            ids.push(graph.add(op, &operands, kind));
        }
        let contributions = self.list(|reader| {
            Some(Contribution {
                wording: Rc::new(Wording {
                    label: reader.list(Self::word)?.pop().map(Rc::from),
                    condition: reader.text()?,
                    effects: reader.text()?,
                    amounts: reader.list(Self::text)?,
                }),
                is_open: reader.node(&ids)?,
                holds: reader.node(&ids)?,
                times: reader.list(|reader| reader.node(&ids))?.pop(),
                amounts: reader.list(|reader| Some((reader.step()?, reader.node(&ids)?)))?,
            })
        })?;
        Some(Rc::new(Template { graph, contributions }))
    }

    fn node(&mut self, ids: &[NodeId]) -> Option<NodeId> {
        ids.get(self.parsed::<usize>()?).copied()
    }

    fn step(&mut self) -> Option<Step> {
        let word = self.word()?;
        Step::ALL.into_iter().find(|step| step.keyword() == word)
    }
}
