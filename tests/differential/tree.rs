//! A generated program. Operators, functions and effects go by their spelling in the manual.

use std::cell::Cell;
use std::rc::Rc;

use crate::data::{Column, File, Group, Tunable};
use crate::dice::Pool;
use crate::exact::{Exact, Rounding};
use crate::input::{Input, Shape};
use crate::size::Size;
use crate::types::{Enum, Type, with_point};
use crate::value::{Kind, Value};

/// Blocks that may import earlier ones.
#[derive(Default)]
pub struct Module {
    pub name: String,
    /// Whether it is one text to load, and so has no sheets, tunables, files or Rust items.
    pub is_text: bool,
    pub blocks: Vec<Block>,
    pub enums: Vec<&'static Enum>,
    pub columns: Vec<Rc<Column>>,
    pub tunables: Vec<Rc<Tunable>>,
    /// Either none, or `Item` and then `Hero`, which stores items and which free rules take.
    pub sheets: Vec<Sheet>,
    /// All but the sheets' stats.
    pub rules: Vec<Rc<Rule>>,
}

pub struct Block {
    pub name: &'static str,
    pub divides_exactly: bool,
}

pub struct Sheet {
    pub name: &'static str,
    pub block: usize,
    pub fields: Vec<Rc<Input>>,
    pub groups: Vec<Rc<Group>>,
    pub stats: Vec<Rc<Rule>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Free,
    Stat,
    Progression,
    Set,
    Constant,
    /// A rule in the `impl` of an enum. Its first parameter is `THIS`.
    Method,
    /// A formula column, which has the same first parameter.
    Column,
}

/// What a rule may roll. It calls only rules that may roll no more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Roller {
    /// A few small dice, and chances in quarters, so that its odds can be enumerated.
    Small,
    Any,
}

/// The name of `self` as a parameter.
pub const THIS: &str = "this";

pub struct Rule {
    pub name: String,
    pub role: Role,
    pub block: usize,
    pub is_const: bool,
    pub divides_exactly: bool,
    pub takes_sheet: bool,
    pub roller: Option<Roller>,
    pub params: Vec<Rc<Input>>,
    /// Unused for a set.
    pub result: Type,
    pub is_optional: bool,
    pub body: Body,
}

impl Rule {
    pub fn is_derived(&self) -> bool {
        self.role == Role::Stat && self.params.is_empty() && self.roller.is_none()
    }

    pub fn is_on_enum(&self) -> bool {
        matches!(self.role, Role::Method | Role::Column)
    }

    pub fn statements(&self) -> &[Statement] {
        if let Body::Pipeline(statements) = &self.body { statements } else { &[] }
    }
}

pub enum Body {
    Formula(Formula),
    Pipeline(Vec<Statement>),
    /// A formula for each row of a table, and the one for empty cells.
    Cells(Vec<Option<Formula>>, Option<Formula>),
    File(File),
}

pub enum Statement {
    Let(String, Formula),
    Require(Formula),
    Breakpoint(Breakpoint),
    First(Vec<Breakpoint>),
    Apply(Call),
    Round(Rounding),
    /// The stage before this one. It is always the first statement.
    Then(Formula),
    /// The total of each step's group.
    Modifiable(Vec<(&'static str, Formula)>),
}

pub struct Stage {
    pub name: Option<String>,
    pub statements: Vec<Statement>,
    pub rounding: Option<Rounding>,
    /// That of the whole rule.
    pub result: Type,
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

/// The kind and size of a list or an `Option` are those of what it holds.
pub struct Term {
    pub kind: Kind,
    pub size: Size,
    pub node: Node,
    /// Whether a roll is written in it, or a call that takes the roller.
    pub draws: bool,
    /// Where it was written among the arguments of a call, which the printer shuffles.
    pub place: Cell<usize>,
}

pub enum Node {
    Literal(String, Value),
    Read(Rc<Input>),
    Index(Formula, Formula),
    Let(String, Formula),
    /// The counter of the series at this depth.
    Counter(usize),
    /// What the fold or `match` at this depth takes from the list or `Option`.
    Item(usize, Formula),
    /// Some `let`s, and a result.
    Block(Vec<Formula>, Formula),
    Stage(Stage),
    /// The rule's own sheet, as an argument.
    Own,
    /// Another sheet, and what is read as if that were the rule's own: a field, a share of a pool,
    /// a stat, or a free rule that takes it first.
    Member(Formula, Formula),
    Column(Formula, Rc<Column>),
    Total(Total),
    /// The list of an enum's variants.
    Variants(&'static Enum),
    Fold(Fold),
    /// `Some` or `None`.
    Optional(Option<Formula>),
    Unwrap(Unwrap),
    /// One of a list or an `Option`, such as `len` or `unwrap_or`.
    Method(Formula, &'static str, Option<Formula>),
    /// A rounding function, a number and a step.
    Stepped(&'static str, Formula, Formula),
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
    Tunable(Rc<Tunable>),
    Roll(Roll),
    Average(Formula),
}

pub enum Roll {
    Literal(Pool),
    /// A count, the sides, and options by name.
    Dice(Formula, Formula, Vec<(&'static str, Formula)>),
    Between(Formula, Formula),
    Chance(Formula),
    /// An enum, the depth at which its variant is named, and a weight.
    Pick(&'static Enum, usize, Formula),
    /// `roll` of a `Dice`.
    Value(Formula),
}

/// Both ends are included, and either may be open.
pub type Pattern = [Option<i128>; 2];

pub struct Table {
    pub curve: &'static str,
    pub x: Formula,
    pub rows: Vec<(Formula, Formula)>,
    pub below: Option<Formula>,
}

pub struct Total {
    pub store: Rc<Input>,
    /// Those whose stores count.
    pub sheets: Vec<Formula>,
    pub group: Rc<Group>,
    pub key: Option<Formula>,
}

impl Total {
    pub fn is_own(&self) -> bool {
        matches!(&self.sheets[..], [only] if matches!(only.node, Node::Own))
    }
}

pub struct Series {
    pub function: &'static str,
    pub depth: usize,
    pub from: Formula,
    pub to: Formula,
    pub is_inclusive: bool,
    pub term: Formula,
}

pub struct Fold {
    pub function: &'static str,
    pub depth: usize,
    pub over: Formula,
    pub term: Formula,
    pub empty: Option<Formula>,
}

/// A `match` on an `Option`.
pub struct Unwrap {
    pub subject: Formula,
    pub depth: usize,
    /// An arm for one value, such as `Some(3)`.
    pub special: Option<(Formula, Formula)>,
    pub some: Formula,
    pub none: Formula,
}

impl Node {
    pub fn of_kind(self, kind: Kind) -> Formula {
        let draws = match &self {
            Self::Roll(_) => true,
            Self::Call(call) if call.rule.roller.is_some() => true,
            _ => self.parts().iter().any(|part| part.draws),
        };
        Rc::new(Term { kind, size: Size::of(&self, kind), node: self, draws, place: Cell::new(0) })
    }
}

impl Term {
    /// The shape of something that is read, and whether its items are `Option`s.
    pub fn form(&self) -> (Shape, bool) {
        match &self.node {
            Node::Read(input) => (input.shape, input.is_optional),
            Node::Column(_, column) => (column.heading.shape, column.heading.is_optional),
            Node::Member(_, member) => member.form(),
            Node::Call(call) => (Shape::One, call.rule.is_optional),
            Node::Variants(keys) => (Shape::Per(keys), false),
            Node::Index(list, _) | Node::Item(_, list) => {
                let (shape, is_optional) = list.form();
                (Shape::One, is_optional && shape != Shape::One)
            }
            _ => (Shape::One, false),
        }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.node {
            Node::Read(input) => Some(input.name),
            Node::Let(name, _) => Some(name),
            _ => None,
        }
    }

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
    Node::Read(input.clone()).of_kind(input.ty.kind())
}

pub fn own_sheet() -> Formula {
    Node::Own.of_kind(Kind::Hero)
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
