//! A generated program. Operators, functions and effects go by their spelling in the manual.

use std::rc::Rc;

use crate::exact::{Exact, Rounding};
use crate::size::Size;
use crate::types::{Type, with_point};
use crate::value::{Kind, Value};

/// Blocks that may import earlier ones, and at most one sheet.
pub struct Module {
    pub name: String,
    pub blocks: Vec<&'static str>,
    pub sheet: Option<Sheet>,
    pub rules: Vec<Rc<Rule>>,
}

/// It is always called `Hero`.
pub struct Sheet {
    pub block: usize,
    pub fields: Vec<Rc<Input>>,
}

impl Module {
    pub fn fields(&self) -> &[Rc<Input>] {
        self.sheet.as_ref().map_or(&[], |sheet| &sheet.fields)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Free,
    Stat,
    Progression,
    Set,
}

pub struct Rule {
    pub name: String,
    pub role: Role,
    pub block: usize,
    pub is_const: bool,
    pub takes_sheet: bool,
    pub params: Vec<Rc<Input>>,
    /// Unused for a set.
    pub result: Type,
    pub body: Body,
}

impl Rule {
    pub fn is_derived(&self) -> bool {
        self.role == Role::Stat && self.params.is_empty()
    }

    pub fn statements(&self) -> &[Statement] {
        if let Body::Pipeline(statements) = &self.body { statements } else { &[] }
    }
}

pub enum Body {
    Formula(Formula),
    Pipeline(Vec<Statement>),
}

/// A field or a parameter.
pub struct Input {
    pub name: &'static str,
    pub ty: Type,
    pub length: Option<usize>,
    pub low: Option<Formula>,
    pub high: Option<Formula>,
    pub is_field: bool,
    /// Its first cell among the fields, or among the parameters.
    pub at: usize,
}

impl Input {
    pub fn width(&self) -> usize {
        self.length.unwrap_or(1)
    }

    pub fn is_pool(&self) -> bool {
        self.high.as_ref().is_some_and(|high| high.literal().is_none())
    }

    pub fn literal_bounds(&self) -> [Option<&Value>; 2] {
        [&self.low, &self.high].map(|bound| bound.as_ref()?.literal())
    }
}

pub fn width(inputs: &[Rc<Input>]) -> usize {
    inputs.iter().map(|input| input.width()).sum()
}

pub enum Statement {
    Let(String, Formula),
    Require(Formula),
    Breakpoint(Breakpoint),
    First(Vec<Breakpoint>),
    Apply(Call),
    Round(Rounding),
}

#[derive(Default)]
pub struct Breakpoint {
    pub label: Option<String>,
    pub when: Option<Formula>,
    pub every: Option<Every>,
    pub effects: Vec<Effect>,
}

pub struct Every {
    pub interval: Formula,
    pub of: Formula,
    pub above: Option<Formula>,
    pub up_to: Option<Formula>,
}

pub enum Effect {
    Amount(&'static str, Formula),
    Clamp(Option<Formula>, Option<Formula>),
}

pub struct Call {
    pub rule: Rc<Rule>,
    pub arguments: Vec<Formula>,
}

pub type Formula = Rc<Term>;

pub struct Term {
    pub kind: Kind,
    pub size: Size,
    pub node: Node,
}

pub enum Node {
    Literal(String, Value),
    /// With an index, for an array.
    Read(Rc<Input>, Option<Formula>),
    Let(String, Formula),
    /// The counter of the series at this depth.
    Counter(usize),
    Unary(&'static str, Formula),
    Binary(&'static str, Formula, Formula),
    /// The percentage in `pool <= 25%`.
    Share(Rc<Input>, Formula),
    If(Formula, Formula, Formula),
    /// An arm with no patterns is `_`.
    Match(Formula, Vec<(Vec<Pattern>, Formula)>),
    Function(&'static str, Vec<Formula>),
    Curve(&'static str, Vec<(&'static str, Formula)>),
    Table(Table),
    Series(Series),
    Call(Call),
    /// `is_active` or `times`, and a label.
    Asked(Call, &'static str, String),
    ExternConst,
}

/// Both ends are included, and either may be open.
pub type Pattern = [Option<i128>; 2];

pub struct Table {
    pub curve: &'static str,
    pub x: Formula,
    pub rows: Vec<(Formula, Formula)>,
    pub below: Option<Formula>,
}

pub struct Series {
    pub function: &'static str,
    pub depth: usize,
    pub from: Formula,
    pub to: Formula,
    pub is_inclusive: bool,
    pub term: Formula,
}

impl Node {
    pub fn of_kind(self, kind: Kind) -> Formula {
        Rc::new(Term { kind, size: Size::of(&self, kind), node: self })
    }
}

impl Term {
    pub fn literal(&self) -> Option<&Value> {
        if let Node::Literal(_, value) = &self.node { Some(value) } else { None }
    }
}

pub fn whole(number: i128) -> Formula {
    Node::Literal(number.to_string(), Value::whole(number)).of_kind(Kind::Whole)
}

pub fn fraction(digits: i128, places: u32) -> Formula {
    let value = Value::Exact(Exact::ratio(digits, 10_i128.pow(places)));
    Node::Literal(with_point(digits, places), value).of_kind(Kind::Fraction)
}

pub fn percent(tenths: i128) -> Formula {
    let text = format!("{}%", with_point(tenths, 1).trim_end_matches(".0"));
    Node::Literal(text, Value::Exact(Exact::ratio(tenths, 1000))).of_kind(Kind::Fraction)
}

pub fn flag(is_set: bool) -> Formula {
    Node::Literal(is_set.to_string(), Value::whole(is_set)).of_kind(Kind::Bool)
}

pub fn read(input: &Rc<Input>) -> Formula {
    Node::Read(input.clone(), None).of_kind(input.ty.kind())
}

pub fn arithmetic(left: Formula, operator: &'static str, right: Formula) -> Formula {
    let kind = left.kind.max(right.kind);
    Node::Binary(operator, left, right).of_kind(kind)
}

pub fn test(left: Formula, operator: &'static str, right: Formula) -> Formula {
    Node::Binary(operator, left, right).of_kind(Kind::Bool)
}

pub fn function<const N: usize>(
    name: &'static str,
    kind: Kind,
    arguments: [Formula; N],
) -> Formula {
    Node::Function(name, arguments.into()).of_kind(kind)
}
