//! The output of the model stage.

use std::collections::HashMap;
use std::rc::Rc;

use super::core::{Graph, Member, NodeId};
use super::group::{Group, GroupRead};
use super::names::Names;
use super::script::{Script, Wording};
use super::types::{IntType, RustType, Scalar, Type};
use crate::diagnostic::{Lint, Span};
use crate::files::Files;
use crate::number::{Interval, Precision, Range, Value};
use crate::syntax::{self, Digest, Name, Path, Step};

pub type DefId = usize;
pub type SheetId = usize;
pub type SetId = usize;
pub type ForeignId = usize;

pub struct Program {
    pub defs: Vec<Def>,
    /// Every def, each after those that it needs.
    pub order: Vec<DefId>,
    pub sheets: Vec<Sheet>,
    pub sets: Vec<Set>,
    pub foreigns: Vec<Foreign>,
    pub tunables: Vec<Tunable>,
    pub files: Files,
    /// Of each part of the block, and of each table that it reads.
    pub digests: Vec<Digest>,
    pub imported_blocks: Vec<ImportedBlock>,
    /// The block's `extern type`.
    pub number_type: Option<Path>,
    pub(super) symbols: Names<Symbol>,
    /// Equal reads share an operation, so that a condition on one narrows the other.
    pub(super) group_reads: HashMap<GroupRead, ForeignId>,
}

impl Program {
    pub fn new(files: Files) -> Self {
        let (defs, order, sheets, sets, foreigns, tunables, digests, imported_blocks) =
            Default::default();
        let (number_type, symbols, group_reads) = Default::default();
        Self {
            defs,
            order,
            sheets,
            sets,
            foreigns,
            tunables,
            files,
            digests,
            imported_blocks,
            number_type,
            symbols,
            group_reads,
        }
    }

    pub fn member_type(&self, member: Member) -> &Type {
        match member {
            Member::Field(sheet, field) => &self.sheets[sheet].fields[field].ty,
            Member::Stat(def) => &self.defs[def].result,
        }
    }
}

pub struct ImportedBlock {
    pub identity: u64,
    /// Any one of its items.
    pub item: Path,
    /// Of each item's name there and here.
    pub names: Vec<Digest>,
}

/// One function to compile: a rule, a stat, or a helper that a declaration implies.
pub struct Def {
    /// Its name in Rust, where it has an entry point, with the span to report it at.
    pub name: Name,
    pub role: Role,
    /// For a sheet's own defs, the first is `self`.
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub is_const: bool,
    pub calls_extern: bool,
    pub reads_tunable: bool,
    pub allowed: Vec<Lint>,
    pub graph: Graph,
    /// The result in its declared type. `None` after an error.
    pub root: Option<NodeId>,
    pub notes: Notes,
}

#[derive(Clone)]
pub enum Role {
    Rule(Rc<syntax::Rule>),
    Progression(Rc<syntax::Rule>),
    /// With the position of its `impl` in the block.
    Stat(SheetId, usize, Rc<syntax::Rule>),
    /// An end of a pool's range, with the pool's position in the sheet.
    Bound(SheetId, usize),
    /// Takes a field's value, and returns it held to the field's range.
    Hold(SheetId),
    Default(SheetId, usize),
    /// The weight of a rank, for a group of this sheet. It takes no `self`.
    Weight(SheetId),
    /// Only checked: a set's statements are compiled wherever it is applied.
    SetBody,
    /// A value that calling a set reads from outside and keeps.
    Capture,
    /// Something that other blocks need to apply a set. It takes the set's parameters first.
    Link,
    /// A method of a set's value. It takes the set's parameters, then its captures, then any base.
    SetPart(SetId),
}

impl Def {
    pub fn sheet(&self) -> Option<SheetId> {
        match self.role {
            Role::Stat(sheet, ..)
            | Role::Bound(sheet, _)
            | Role::Hold(sheet)
            | Role::Default(sheet, _) => Some(sheet),
            _ => None,
        }
    }

    /// The sheet in whose `impl` it stands.
    pub fn home(&self) -> Option<SheetId> {
        if let Role::Weight(sheet) = self.role { Some(sheet) } else { self.sheet() }
    }

    /// For a progression whose first parameter has two constant bounds, those bounds.
    pub fn domain(&self) -> Option<[&Value; 2]> {
        let [lo, hi] = *self.notes.bounds.get(&0)?;
        let is_over_integers = matches!(
            (&self.role, self.parameters[0].ty.scalar()),
            (Role::Progression(_), Some(Scalar::Int(_)))
        );
        Some([self.graph.constant(lo?)?, self.graph.constant(hi?)?]).filter(|_| is_over_integers)
    }

    pub fn syntax(&self) -> Option<&syntax::Rule> {
        match &self.role {
            Role::Rule(rule) | Role::Progression(rule) | Role::Stat(.., rule) => Some(rule),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Parameter {
    pub name: Rc<str>,
    pub ty: Type,
    /// The def whose result it always is.
    pub result_of: Option<DefId>,
}

impl Parameter {
    pub fn new(name: &Rc<str>, ty: Type) -> Self {
        Self { name: name.clone(), ty, result_of: None }
    }
}

/// What building a def found, beside its graph.
#[derive(Default)]
pub struct Notes {
    pub checks: Vec<Check>,
    pub inputs: Vec<InputUse>,
    pub mentions: Vec<Mention>,
    /// Each parameter as formulas read it, held to its range.
    pub held_parameters: Vec<NodeId>,
    /// The ends of the range of each parameter that has one.
    pub bounds: HashMap<usize, [Option<NodeId>; 2]>,
    pub script: Script,
}

/// A value from outside the formula, for messages that ask for a range.
pub struct InputUse {
    pub node: NodeId,
    pub span: Span,
    pub scalar: Scalar,
    /// If not, it is another rule's result.
    pub takes_range: bool,
}

/// A name in a formula and what it stands for, so that editors can follow it.
pub struct Mention {
    pub span: Span,
    pub target: Mentioned,
}

#[derive(Clone, Copy)]
pub enum Mentioned {
    Parameter(usize),
    /// A field of the sheet that is this parameter.
    Field(usize),
    Stat(SheetId),
    Function,
}

/// A question that only ranges can answer.
pub struct Check {
    pub span: Span,
    /// The conditions that hold wherever the span is reached.
    pub context: NodeId,
    pub node: NodeId,
    pub question: Question,
}

pub enum Question {
    IsNonZero,
    /// The exponent of a whole number.
    IsNotNegative,
    /// The base of a power, with its exponent.
    CanBeInverted(NodeId),
    /// A number of terms, with those of the sums around it.
    IsFewEnough(Vec<NodeId>),
    /// The subject of a `match`, with what the arms leave out.
    Avoids(Vec<Interval>),
    /// A condition, with its comparisons where it joins several.
    Varies {
        may_always_hold: bool,
        parts: Vec<(Span, NodeId)>,
    },
    /// The condition of an arm of `first`, with the earlier ones.
    IsNotHiddenBy(Vec<(Span, NodeId)>),
    /// A whole quotient, with the spans of its operands.
    IsNotAlwaysZero(Span, Span),
    /// The input of a `linear`, with its default `max_base`.
    StaysBelow(i128),
}

#[derive(Clone)]
pub(super) enum Symbol {
    Function(Rc<Callable>),
    Constant(Rc<Callable>),
    Set(SetId),
    Sheet(SheetId),
    /// Its declaration has an error.
    Lost,
}

pub struct Callable {
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub is_const: bool,
    pub target: Target,
}

pub enum Target {
    Local(DefId),
    Foreign(ForeignId),
    /// With the range that its result is held to.
    Extern(ForeignId, [Limit; 2]),
}

/// An operation that only rustc can resolve.
#[derive(Clone)]
pub struct Foreign {
    pub form: Form,
    pub parameters: Vec<Type>,
    pub result: Type,
    /// `None` if its own declaration has an error.
    pub range: Option<Range>,
    pub is_const: bool,
    /// Then it must only run where the formula reaches it.
    pub calls_extern: bool,
    /// If it reads a tunable, its range while every tunable is a constant.
    pub fixed_range: Option<Range>,
    /// Where rustc should report a fault in it, such as a private field.
    pub span: Span,
}

#[derive(Clone)]
pub enum Form {
    Function(Rc<Path>),
    Method(Rc<str>),
    Field(Rc<str>),
    /// A function through which an imported set reaches something in its own module.
    Link(Rc<Path>, Rc<str>),
    Extern(Rc<syntax::Extern>),
    Tunable(Rc<Path>),
    Variant(Variant),
    /// The position of the first arm that an enum matches. `None` matches anything.
    Arms(Vec<Vec<Option<Variant>>>),
    SameVariant,
    /// Takes each store, and then each tag that is not a constant.
    Total(GroupRead),
}

#[derive(Clone)]
pub enum Variant {
    Path(Path),
    Bare(RustType, Name),
}

impl Variant {
    pub fn name(&self) -> &Name {
        match self {
            Self::Path(path) => &path.last,
            Self::Bare(_, name) => name,
        }
    }
}

pub struct Tunable {
    pub syntax: Rc<syntax::Tunable>,
    pub scalar: Scalar,
    /// From the tuning file, or else as declared.
    pub value: Value,
    pub limits: [Limit; 2],
    pub foreign: ForeignId,
}

pub struct Sheet {
    pub rust: RustType,
    /// `None` if it is imported.
    pub syntax: Option<Rc<syntax::Struct>>,
    pub fields: Vec<Field>,
    pub stats: Vec<DefId>,
    pub groups: Vec<Group>,
    /// `None` if it gets no `Default`. Otherwise the computed defaults, in the order to apply them.
    pub computed_defaults: Option<Vec<DefId>>,
    pub(super) members: Names<SheetMember>,
}

impl Sheet {
    pub fn new(rust: RustType, syntax: Option<Rc<syntax::Struct>>) -> Self {
        let (fields, stats, groups) = Default::default();
        Self {
            rust,
            syntax,
            fields,
            stats,
            groups,
            computed_defaults: None,
            members: Names::default(),
        }
    }

    /// The field that holds its modifiers.
    pub fn store(&self) -> Option<usize> {
        self.fields.iter().position(|field| matches!(field.ty, Type::Store(_)))
    }

    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| &*group.name == name)
    }
}

#[derive(Clone)]
pub(super) enum SheetMember {
    Field(usize),
    Group(usize),
    Stat(Rc<Callable>),
}

#[derive(Clone)]
pub struct Field {
    pub name: Rc<str>,
    pub ty: Type,
    /// How to read it, if its sheet is imported.
    pub access: Option<ForeignId>,
    pub limits: [Limit; 2],
    pub hold: Option<DefId>,
    pub default: Initial,
    /// Whether a formula in its own block reads it.
    pub is_read: bool,
}

#[derive(Clone)]
pub enum Limit {
    Open,
    Constant(Value),
    Computed(Rc<Callable>),
    /// It has an error.
    Lost,
}

/// A field's value in the generated `Default`.
#[derive(Clone)]
pub enum Initial {
    OfType,
    Constant(Value),
    Items(Vec<Value>),
    Repeated(Value),
    Variant(Variant),
    Rust(Span),
    FromString(Span),
    Computed(DefId),
}

/// The types that a set's value can be applied to. `i128` stands for every integer type.
pub const SET_BASES: [Scalar; 4] =
    [Scalar::Int(IntType::I128), Scalar::Decimal, Scalar::Float(Precision::Single), Scalar::F64];

pub struct Set {
    pub parameters: Vec<Parameter>,
    pub is_const: bool,
    /// Its statements for an exact rule and for a float rule, which differ in their powers.
    /// `None` after an error.
    pub templates: Option<[Rc<Template>; 2]>,
    pub local: Option<LocalSet>,
}

pub struct LocalSet {
    pub syntax: Rc<syntax::Rule>,
    pub body: DefId,
    pub captures: Vec<DefId>,
    /// The templates for other blocks, which call `links` for whatever needs a name.
    pub exported: Vec<Rc<Template>>,
    pub links: Vec<DefId>,
    /// How many times each label holds.
    pub labels: Vec<(Rc<str>, DefId)>,
    /// The same for each statement that has a condition but no label.
    pub unlabelled: Vec<DefId>,
    pub totals: Vec<(Step, DefId)>,
    /// `apply` for each type of base.
    pub applies: Vec<(Scalar, DefId)>,
}

/// Statements over a set's parameters, ready to be written into a pipeline.
pub struct Template {
    pub graph: Graph,
    pub contributions: Vec<Contribution>,
}

/// What one statement gives to steps 2 to 6.
#[derive(Clone)]
pub struct Contribution {
    pub wording: Rc<Wording>,
    /// Whether no earlier tier of its `first` holds.
    pub is_open: NodeId,
    pub holds: NodeId,
    /// For `every`. Like the amounts, it has meaning only where `holds` does.
    pub times: Option<NodeId>,
    pub amounts: Vec<(Step, NodeId)>,
}

impl Contribution {
    /// A statement with no words and no effects yet.
    pub fn new(is_open: NodeId, holds: NodeId, times: Option<NodeId>) -> Self {
        Self { wording: Rc::default(), is_open, holds, times, amounts: Vec::new() }
    }

    pub fn label(&self) -> Option<&Rc<str>> {
        self.wording.label.as_ref()
    }

    pub fn amounts_of(&self, step: Step) -> impl Iterator<Item = NodeId> {
        self.amounts.iter().filter(move |(of, _)| *of == step).map(|&(_, amount)| amount)
    }

    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let amounts = self.amounts.iter_mut();
        [&mut self.is_open, &mut self.holds]
            .into_iter()
            .chain(&mut self.times)
            .chain(amounts.map(|(_, amount)| amount))
    }
}
