//! Sheets, with their fields and their groups of modifiers.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use super::dice::DiceValue;
use super::enums::Origin;
use super::foreign::{Tag, Variant};
use super::graph::Member;
use super::ids::{DefId, ForeignId};
use super::symbols::{Callable, Limit, Names};
use super::types::{IntType, KeyType, RustType, Scalar, Type};
use crate::diagnostic::{Diagnostic, Span};
use crate::number::Value;
use crate::syntax::{Aggregate, GroupId, Name, Shown, Step, StructId};

pub struct Sheet {
    pub rust: RustType,
    /// An imported sheet has no declaration.
    pub declaration: Option<StructId>,
    pub origin: Option<Origin>,
    pub fields: Vec<Field>,
    pub stats: Vec<DefId>,
    pub groups: Vec<Group>,
    /// What it lists as `readable`, and then what its groups take from a sheet that is asking.
    pub readable: Vec<Readable>,
    pub tag_enums: Vec<KeyType>,
    pub additive: Vec<Rc<str>>,
    /// `None` if it gets no `Default`. Otherwise the computed defaults, in the order to apply them.
    pub computed_defaults: Option<Vec<DefId>>,
    pub(crate) members: Names<SheetMember>,
}

impl Sheet {
    pub fn new(rust: RustType, declaration: Option<StructId>) -> Self {
        let (fields, stats, groups, readable, tag_enums, additive) = Default::default();
        Self {
            rust,
            declaration,
            origin: None,
            fields,
            stats,
            groups,
            readable,
            tag_enums,
            additive,
            computed_defaults: None,
            members: Names::default(),
        }
    }

    /// The field that holds its modifiers.
    pub fn store(&self) -> Option<usize> {
        self.fields.iter().position(|field| matches!(field.ty, Type::Store(_)))
    }

    /// Gives the group its slot, and returns its position.
    pub(crate) fn add_group(&mut self, group: Group) -> usize {
        let slot = self.groups.last().map_or(0, |last| last.slot + last.slots());
        self.groups.push(Group { slot, ..group });
        self.groups.len() - 1
    }

    pub(crate) fn lacks_store(&self, span: Span, what: &str) -> Diagnostic {
        let name = &*self.rust.name;
        Diagnostic::error(span, format!("`{name}` has no store for the modifiers of {what}"))
            .help(format!("add the field `pub modifiers: Modifiers<{name}Group, 16>`"))
    }

    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| &*group.name == name)
    }
}

/// A value that modifiers may read.
#[derive(Clone)]
pub struct Readable {
    /// It is written as in a file: `strength`, `attributes[Fire]` or `asker.level`.
    pub name: Rc<str>,
    pub scalar: Scalar,
    pub shown: Shown,
    pub source: ReadSource,
}

#[derive(Clone)]
pub enum ReadSource {
    /// The function that gives it. Only its own block knows what it is.
    Listed(Rc<Callable>, Option<Listed>),
    /// The field or stat of this name, of the sheet that is asking.
    Asked(Rc<str>),
}

#[derive(Clone)]
pub struct Listed {
    pub name: Name,
    pub member: Member,
    /// For one key of a `Per`, or of a stat that takes an enum, that enum and the key's position.
    pub key: Option<(KeyType, usize)>,
}

/// The type in which a value is offered to modifiers. An enum is the position of its variant, so a
/// block need not know it.
pub(crate) fn reading_type(ty: &Type) -> Type {
    match ty {
        Type::Scalar(Scalar::Key(_)) => Type::Scalar(Scalar::Int(IntType::U32)),
        Type::Optional(Scalar::Key(_)) => Type::Optional(Scalar::Int(IntType::U32)),
        other => other.clone(),
    }
}

#[derive(Clone)]
pub(crate) enum SheetMember {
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
    pub clamp: Option<DefId>,
    pub default: Initial,
    pub shown: Shown,
    /// Whether a formula in its own block reads it.
    pub is_read: bool,
    /// Whether it is a sheet that a formula hands to Rust by value, as it would an enum.
    pub is_copied: bool,
}

impl Field {
    pub fn new(name: Rc<str>, ty: Type) -> Self {
        let limits = [Limit::Open, Limit::Open];
        Self {
            name,
            ty,
            access: None,
            limits,
            clamp: None,
            default: Initial::OfType,
            shown: Shown::default(),
            is_read: false,
            is_copied: false,
        }
    }

    /// Whether generated code deals with it. Any other field is the user's own business.
    pub fn is_ours(&self) -> bool {
        match self.ty {
            Type::Scalar(_) | Type::Array(..) | Type::Store(_) => true,
            Type::Other(_) | Type::Sheet(..) => false,
            _ => self.is_read || self.clamp.is_some(),
        }
    }

    /// Whether it is an enum from outside, which is shown and set through its own traits.
    pub fn is_foreign_enum(&self) -> bool {
        self.is_copied || self.is_read && matches!(self.ty, Type::Enum(_))
    }
}

/// A field's value in the generated `Default`.
#[derive(Clone)]
pub enum Initial {
    OfType,
    Constant(Value),
    Items(Vec<Value>),
    Repeated(Value),
    Some(Value),
    Variant(Variant),
    Rust(Span),
    FromString(Span),
    /// Dice, with their text for a type of the user's that has the same name and is made from text.
    Dice(DiceValue, Rc<str>),
    /// Dice inside an `Option` or an array, or for each key of a `Per`.
    ListedDice {
        items: Vec<DiceValue>,
        is_repeated: bool,
    },
    Computed(DefId),
}

/// Through which another block reaches a sheet's store, although the field may be private.
pub const STORE_METHOD: &str = "__statblock_store";

/// The slots of a group of steps: one for each [`Step`], and then one for override.
pub const STEP_SLOTS: usize = Step::ALL.len() + 1;

#[derive(Clone)]
pub struct Group {
    pub name: Rc<str>,
    pub scalar: Scalar,
    /// How many keys it has a total for, with their enum if this block knows it.
    pub keys: Option<(usize, Type)>,
    pub fold: Aggregate<()>,
    pub start: Value,
    pub limits: [Limit; 2],
    /// Where a store keeps its total.
    pub slot: usize,
    /// The positions of the readable values that its modifiers may read.
    pub reads: Vec<usize>,
    pub shown: Shown,
    /// A group of an imported sheet has no local part.
    pub local: Option<LocalGroup>,
}

#[derive(Clone, Default)]
pub struct LocalGroup {
    /// Its variant in the sheet's enum of groups.
    pub variant: Rc<str>,
    pub aliases: Vec<Rc<str>>,
    pub weight: Option<DefId>,
    /// The group of a `modifiable` stat has no declaration.
    pub declaration: Option<GroupId>,
    /// The first listed value that depends on it.
    pub blocker: Option<Rc<str>>,
    /// The listed values whose sheets some read of it has, or `None` if its block never reads it.
    pub in_reach: Option<BTreeSet<usize>>,
    /// The listed values that it could read, if a read of it had their sheets.
    pub out_of_reach: Vec<usize>,
    /// The tags that its block passes to it.
    pub tags: Vec<Tag>,
}

impl Group {
    /// The slots of one key.
    pub fn stride(&self) -> usize {
        if self.fold == Aggregate::Steps { STEP_SLOTS } else { 1 }
    }

    pub fn slots(&self) -> usize {
        self.stride() * self.keys.as_ref().map_or(1, |(count, _)| count + 1)
    }

    pub fn key(&self) -> Option<KeyType> {
        self.keys.as_ref()?.1.scalar()?.key()
    }
}

/// Writes a group as it would be declared, after its name.
impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.scalar, self.fold.keyword())?;
        match self.fold {
            Aggregate::Steps => Ok(()),
            Aggregate::Rank(()) | Aggregate::RankSum(()) => write!(f, "(…) from {}", self.start),
            _ => write!(f, " from {}", self.start),
        }
    }
}

/// The type of the steps of a rule that returns `result`.
pub(crate) fn steps_type(result: Scalar) -> Scalar {
    if result.kind().is_float() { result } else { Scalar::Decimal }
}
