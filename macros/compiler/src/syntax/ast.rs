//! What a block says, as written.

use std::rc::Rc;

use index_vec::IndexVec;
use statblock_signature::dice::Written;

use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::ids::define_id;
use crate::number::{Ratio, Relation, Rounding};

define_id!(
    ImportId, ExternId, TunableId, ConstantId, EnumItemId, RuleId, GroupId, StructId, ImplId
);
define_id!(
    /// The host's own number for a preamble.
    PreambleId
);

/// Which of the three macros a block is in, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Stat,
    Progression,
    Breakpoint,
    /// Text that a game loads. It may hold what any macro does, and no rustc will check it.
    Loaded,
    /// Loaded text that is the body of one rule, whose inputs are not its author's to change.
    Formula,
}

impl BlockKind {
    pub const MACROS: [Self; 3] = [Self::Stat, Self::Progression, Self::Breakpoint];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stat | Self::Loaded | Self::Formula => "stat",
            Self::Progression => "progression",
            Self::Breakpoint => "breakpoint",
        }
    }
}

#[derive(Default)]
pub struct Block {
    /// What `#![…]` says of the whole block.
    pub dialect: Dialect,
    pub constants: IndexVec<ConstantId, Constant>,
    /// The enums and tables.
    pub enums: IndexVec<EnumItemId, Enum>,
    pub imports: IndexVec<ImportId, Import>,
    pub externs: IndexVec<ExternId, Extern>,
    /// The path of each `extern type`, with its last word.
    pub number_types: Vec<(Span, Name)>,
    pub tunables: IndexVec<TunableId, Tunable>,
    /// Every function, in an `impl` or not.
    pub rules: IndexVec<RuleId, Rule>,
    /// The functions that are in no `impl`.
    pub free_rules: Vec<RuleId>,
    pub groups: IndexVec<GroupId, Group>,
    pub structs: IndexVec<StructId, Struct>,
    pub impls: IndexVec<ImplId, Impl>,
    /// The names of the items that could not be parsed. A use of one is not a second mistake.
    pub broken: Vec<Name>,
    /// What the fingerprint covers: each item, field, stat and group without its attributes, with the
    /// name of any sheet that it is in.
    pub hashed: Vec<(Option<Name>, Span)>,
}

impl Block {
    /// The names that other blocks could import.
    pub fn item_names(&self) -> impl Iterator<Item = &str> {
        self.items().map(|name| &*name.text)
    }

    pub fn items(&self) -> impl Iterator<Item = &Name> {
        let rules = self.free_rules.iter().map(|&rule| &self.rules[rule].name);
        let sheets = self.structs.iter().map(|item| &item.name);
        let tunables = self.tunables.iter().map(|item| &item.input.name);
        let constants = self.constants.iter().map(|item| &item.name);
        let enums = self.enums.iter().map(|item| &item.name);
        rules.chain(sheets).chain(tunables).chain(constants).chain(enums)
    }
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
    /// Whether it is in a formula string, where it is matched ignoring case and underscores.
    pub in_string: bool,
}

#[derive(Clone, Debug)]
pub struct Path {
    pub is_global: bool,
    pub parents: Vec<Name>,
    pub last: Name,
}

/// The attributes that change how formulas are read.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    /// Whether `/` keeps the fraction of a quotient of whole numbers.
    pub exact_division: bool,
    /// Whether to warn of what a spreadsheet would compute differently.
    pub strict: bool,
}

impl Dialect {
    /// The switch that an attribute of this name turns on.
    pub fn switch(&mut self, attribute: &str) -> Option<&mut bool> {
        match attribute {
            "exact_division" => Some(&mut self.exact_division),
            "strict" => Some(&mut self.strict),
            _ => None,
        }
    }

    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self {
            exact_division: self.exact_division || other.exact_division,
            strict: self.strict || other.strict,
        }
    }
}

/// What `#[shown(…)]` says of how a player sees a value.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Shown {
    /// It is empty where the name in the source serves.
    pub name: Rc<str>,
    pub is_percent: bool,
    pub places: Option<u8>,
}

/// `#[never_falls]` or `#[never_rises]`.
#[derive(Clone, Copy)]
pub struct PromisedTrend {
    pub span: Span,
    pub is_rising: bool,
}

/// What the compiler needs to know of an item's attributes and visibility. The host keeps the rest.
#[derive(Clone)]
pub struct Preamble {
    pub id: PreambleId,
    docs: String,
    pub allowed: Vec<Lint>,
    pub dialect: Dialect,
    /// Each `#[alias = "…"]`, with the span of the whole attribute.
    pub aliases: Vec<(Span, Name)>,
    /// `#[column = "…"]` and `#[split = "…"]`.
    pub column: Option<Name>,
    pub split: Option<Name>,
    /// `#[default]`.
    pub marks_default: Option<Span>,
    pub promised_trend: Option<PromisedTrend>,
    /// The traits in `#[without(…)]`.
    pub without: Vec<Name>,
    pub derives_default: Option<Span>,
    pub shown: Shown,
    pub visibility: Option<Span>,
    /// Whether it has no visibility, or `pub(self)`.
    pub is_private: bool,
}

impl Preamble {
    pub fn new(id: PreambleId) -> Self {
        let (docs, allowed, aliases) = Default::default();
        Self {
            id,
            docs,
            allowed,
            dialect: Dialect::default(),
            aliases,
            column: None,
            split: None,
            marks_default: None,
            promised_trend: None,
            without: Vec::new(),
            derives_default: None,
            shown: Shown::default(),
            visibility: None,
            is_private: true,
        }
    }

    /// Adds one doc comment, without the space that follows each `///`.
    pub fn add_docs(&mut self, comment: &str) {
        for line in comment.split('\n') {
            self.docs.extend([line.strip_prefix(' ').unwrap_or(line), "\n"]);
        }
    }

    pub fn docs(&self) -> &str {
        self.docs.trim()
    }
}

pub struct Import {
    pub path: Path,
    pub name: Name,
}

pub struct Extern {
    pub path: Path,
    pub is_const: bool,
    /// A constant has no list of parameters.
    pub parameters: Option<Vec<(Option<Name>, Type)>>,
    pub result: Type,
    pub range: Option<Range>,
}

#[derive(Clone, Default)]
pub struct Type {
    pub span: Span,
    pub is_reference: bool,
    /// The last word of its path, or of its element's. `None` if it is any other form of type.
    pub name: Option<Rc<str>>,
    /// The length, if it is an array.
    pub length: Option<Span>,
    /// The `HeroGroup` of `Modifiers<HeroGroup, …>`.
    pub store_of: Option<Rc<str>>,
    /// What it holds, if it is an `Option`, a `Per` or a list.
    pub container: Option<Box<Container>>,
    /// Whether it is a `&'static` reference, which `is_reference` leaves out.
    pub is_static: bool,
    /// Whether it is `&mut impl Roller`.
    pub is_roller: bool,
}

#[derive(Clone)]
pub struct Container {
    pub form: ContainerForm,
    pub item: Type,
}

#[derive(Clone, PartialEq, Eq)]
pub enum ContainerForm {
    Option,
    Array,
    Vec,
    Slice,
    /// With the name of its enum.
    Per(Rc<str>),
}

/// A parameter, or a field without its preamble.
pub struct Input {
    pub name: Name,
    pub ty: Type,
    pub range: Option<Range>,
}

pub struct Field {
    pub preamble: Preamble,
    /// The keyword, on a column that has it.
    pub tunable: Option<Span>,
    pub input: Input,
    pub default: Option<DefaultValue>,
    pub span: Span,
}

/// A formula if the field is a number, and plain Rust otherwise.
pub struct DefaultValue {
    pub span: Span,
    pub formula: Result<Expr, Diagnostic>,
}

pub struct Constant {
    pub preamble: Preamble,
    pub name: Name,
    pub ty: Type,
    pub value: Expr,
}

pub struct Tunable {
    pub preamble: Preamble,
    pub input: Input,
    pub value: Expr,
}

pub struct Struct {
    pub preamble: Preamble,
    pub name: Name,
    pub fields: Vec<Field>,
}

/// An enum, or a table, which is an enum with columns.
pub struct Enum {
    pub preamble: Preamble,
    pub name: Name,
    pub columns: Vec<Column>,
    pub rows: Rows,
}

pub enum Column {
    Data(Box<Field>),
    Formula(RuleId),
}

pub enum Rows {
    Written(Vec<WrittenRow>),
    /// A call of `csv`, `json` or `xlsx`.
    File(Expr),
}

/// A variant, or a row of a table that is written in the block.
pub struct WrittenRow {
    pub preamble: Preamble,
    pub name: Name,
    pub discriminant: Option<Span>,
    pub cells: Vec<(Name, Expr)>,
}

pub struct Impl {
    pub preamble: Preamble,
    pub name: Name,
    pub stats: Vec<RuleId>,
    pub groups: Vec<GroupId>,
    pub readable: Vec<Listed>,
    /// The enums that its modifiers' tags come from.
    pub tags: Vec<Name>,
    /// The bonus types that add up.
    pub additive: Vec<Name>,
    /// The ordinary methods. Each has an error, and is emitted so that a call of it is not a second one.
    pub methods: Vec<(Preamble, Span)>,
}

impl Impl {
    pub(super) fn new(preamble: &Preamble, name: &Name) -> Self {
        let (stats, groups, readable, tags, additive, methods) = Default::default();
        Self {
            preamble: preamble.clone(),
            name: name.clone(),
            stats,
            groups,
            readable,
            tags,
            additive,
            methods,
        }
    }
}

/// A name after `readable`, with the names of any sheets in parentheses.
pub struct Listed {
    pub name: Name,
    pub sheets: Option<Vec<Name>>,
}

pub struct Group {
    pub preamble: Preamble,
    /// The enum for each of whose variants it has a total.
    pub key: Option<Name>,
    pub input: Input,
    /// The tokens from the fold to the end.
    pub span: Span,
    pub fold: Aggregate<Name>,
    pub start: Option<Expr>,
    /// What its modifiers may read of the sheet that is asking.
    pub asking: Vec<Input>,
}

/// How a group's amounts come to a total. The ranks take their `Weight` from a progression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aggregate<Weight> {
    Sum,
    Product,
    Max,
    Min,
    Rank(Weight),
    RankSum(Weight),
    /// A group for each of steps 2 to 6, and for override.
    Steps,
}

impl<Weight> Aggregate<Weight> {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Product => "product",
            Self::Max => "max",
            Self::Min => "min",
            Self::Rank(_) => "rank",
            Self::RankSum(_) => "rank_sum",
            Self::Steps => "steps",
        }
    }

    pub fn weight(&self) -> Option<&Weight> {
        if let Self::Rank(weight) | Self::RankSum(weight) = self { Some(weight) } else { None }
    }

    pub fn with_weight<Other>(&self, weight: Other) -> Aggregate<Other> {
        match self {
            Self::Sum => Aggregate::Sum,
            Self::Product => Aggregate::Product,
            Self::Max => Aggregate::Max,
            Self::Min => Aggregate::Min,
            Self::Rank(_) => Aggregate::Rank(weight),
            Self::RankSum(_) => Aggregate::RankSum(weight),
            Self::Steps => Aggregate::Steps,
        }
    }
}

impl Aggregate<()> {
    pub const ALL: [Self; 7] = [
        Self::Sum,
        Self::Product,
        Self::Max,
        Self::Min,
        Self::Rank(()),
        Self::RankSum(()),
        Self::Steps,
    ];
}

pub struct Rule {
    pub preamble: Preamble,
    pub is_const: bool,
    pub name: Name,
    pub receiver: Option<Span>,
    pub parameters: Vec<Input>,
    pub result: Option<Type>,
    pub body: Body,
}

pub enum Body {
    Formula(Expr),
    Pipeline(Vec<Statement>),
    /// A formula column, with any formula for its empty cells.
    Cells(Option<Expr>),
}

impl Body {
    pub fn default_cell(&self) -> Option<&Expr> {
        if let Self::Cells(default) = self { default.as_ref() } else { None }
    }
}

/// The doc comment on a statement or a `let`, which explanations show.
pub type Caption = Option<Rc<str>>;

pub struct Statement {
    pub span: Span,
    pub caption: Caption,
    pub kind: StatementKind,
}

pub enum StatementKind {
    Let(Name, Expr),
    Require(Expr),
    Apply(Name, Vec<Argument>),
    Round(Rounding),
    /// The end of a stage, with any name for its result and any rounding of it.
    Then(Option<Name>, Option<Rounding>),
    /// It has any key of its groups, and the sheets and tags that it reads them with.
    Modifiable(Option<Expr>, Vec<Argument>),
    First(Vec<Trigger>),
    Trigger(Box<Trigger>),
    /// Its error is already reported.
    Invalid,
}

/// Effects, and what they depend on.
pub struct Trigger {
    pub span: Span,
    pub caption: Caption,
    pub label: Option<Name>,
    pub condition: Option<Expr>,
    pub every: Option<Every>,
    pub effects: Vec<Effect>,
}

pub struct Every {
    pub interval: Expr,
    pub of: Expr,
    pub above: Option<Expr>,
    pub up_to: Option<Expr>,
}

/// Steps 2 to 6 of a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Flat,
    AddPercent,
    SubPercent,
    Multiplier,
    PostFlat,
}

impl Step {
    pub const ALL: [Self; 5] =
        [Self::Flat, Self::AddPercent, Self::SubPercent, Self::Multiplier, Self::PostFlat];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::AddPercent => "add_percent",
            Self::SubPercent => "sub_percent",
            Self::Multiplier => "multiplier",
            Self::PostFlat => "post_flat",
        }
    }
}

pub struct Effect {
    pub span: Span,
    pub kind: EffectKind,
}

pub enum EffectKind {
    Base(Expr),
    Step(Step, Expr),
    AddTo(Expr),
    SubtractFrom(Expr),
    Override(Expr),
    Clamp(Range),
}

pub struct Range {
    pub span: Span,
    pub lo: Option<Box<Expr>>,
    pub hi: Option<Box<Expr>>,
    pub excludes_hi: bool,
}

pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Whole,
    Fraction,
    Percent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Of,
}

pub enum ExprKind {
    Number(Ratio, Notation),
    /// Dice of one kind, such as `4d6kh3`, with their token.
    Dice(Written, Name),
    Bool(bool),
    Name(Name),
    Quoted(Name),
    Path(Path),
    Parenthesised(Box<Expr>),
    /// `owner.name`, with or without arguments.
    Member(Box<Expr>, Name, Option<Vec<Argument>>),
    Index(Box<Expr>, Box<Expr>),
    Call(Name, Vec<Argument>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence. It is flat, so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Box<Expr>, Relation, Box<Expr>),
    Power(Box<Expr>, Box<Expr>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Block(Vec<Let>, Box<Expr>),
    Table(Vec<Row>),
    /// An array written as `[value; length]`.
    Repeat(Box<Expr>),
    /// `n in a..b`, as `sum` takes it.
    Over(Name, Range),
    /// `item in items`, or `e in Element`.
    Each(Name, Box<Expr>),
    /// Its error is already reported.
    Invalid,
}

pub struct Let {
    pub caption: Caption,
    pub name: Name,
    pub value: Expr,
}

pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

pub struct Row {
    pub key: Option<Expr>,
    pub value: Expr,
}

pub struct Arm {
    pub span: Span,
    pub patterns: Vec<Pattern>,
    pub value: Expr,
}

pub enum Pattern {
    Any,
    One(Expr),
    Range(Range),
}
