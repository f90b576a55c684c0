//! Everything that is known about one block.

use std::collections::HashMap;

use index_vec::IndexVec;

use super::defs::Def;
use super::enums::Enum;
use super::foreign::{Foreign, GroupRead};
use super::graph::Member;
use super::ids::{DefId, EnumId, ForeignId, SetId, SheetId};
use super::sets::Set;
use super::sheets::Sheet;
use super::symbols::{Limit, Literal, Names, Symbol};
use super::types::{KeyType, Scalar, Type};
use crate::budget::Budget;
use crate::diagnostic::Span;
use crate::number::Value;
use crate::syntax::{ConstantId, Digest, ImportId, Name, TunableId};

#[derive(Default)]
pub struct Program {
    pub defs: IndexVec<DefId, Def>,
    /// Every def, each after those that it needs.
    pub order: Vec<DefId>,
    pub sheets: IndexVec<SheetId, Sheet>,
    pub enums: IndexVec<EnumId, Enum>,
    pub sets: IndexVec<SetId, Set>,
    pub foreigns: IndexVec<ForeignId, Foreign>,
    pub tunables: Vec<Tunable>,
    pub constants: Vec<(ConstantId, Literal)>,
    /// The digest of each part of the block, and of each table that it reads.
    pub digests: Vec<Digest>,
    pub imported_blocks: Vec<ImportedBlock>,
    /// The path of the block's `extern type`, with its last word.
    pub number_type: Option<(Span, Name)>,
    /// The designers' files that were read. A change to one must compile the block again.
    pub files_read: Vec<String>,
    /// Whether it is text that a game loads, which no rustc will check.
    pub is_loaded: bool,
    /// Whether the game declares its inputs, so that no advice may be to change them.
    pub is_formula: bool,
    pub back_end: BackEnd,
    pub(crate) budget: Budget,
    pub(crate) symbols: Names<Symbol>,
    /// What `Self` means while the members of an enum are declared.
    pub(crate) own_table: Option<EnumId>,
    /// Equal reads share an operation, so that a condition on one narrows the other.
    pub(crate) group_reads: HashMap<GroupRead, ForeignId>,
    /// The same for each [`Access`](super::Access), by a text that tells its form and types.
    pub(crate) accesses: HashMap<String, ForeignId>,
}

/// What lowering tunes a program's code for. Either can run the other's.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum BackEnd {
    /// Code that vectorises, at the price of more instructions.
    #[default]
    Rust,
    /// The fewest instructions, since each has the same overhead.
    Interpreter,
}

impl Program {
    pub(crate) fn sheet_type(&self, sheet: SheetId) -> Type {
        Type::Sheet(Some(sheet), self.sheets[sheet].rust.clone())
    }

    pub fn key_type(&self, id: EnumId) -> KeyType {
        KeyType { id, count: self.enums[id].rows.len() }
    }

    /// A type as its user would write it.
    pub fn type_name(&self, ty: &Type) -> String {
        let name = ty.to_string();
        match ty.element().and_then(Scalar::key).filter(|_| ty.list().is_none()) {
            Some(key) => name.replacen("enum", &self.enums[key.id].rust.name, 1),
            None => name,
        }
    }

    pub fn member_type(&self, member: Member) -> &Type {
        match member {
            Member::Field(sheet, field) => &self.sheets[sheet].fields[field].ty,
            Member::Stat(def) => &self.defs[def].result,
        }
    }
}

/// Starts the signature of an export, which only the same version of the compiler can read.
pub(crate) const SIGNATURE_PREFIX: &str = concat!(env!("CARGO_PKG_VERSION"), " ");

/// Another block, some of whose items this one imports.
pub struct ImportedBlock {
    pub identity: u64,
    /// Any one of the items that are imported from it.
    pub item: ImportId,
    /// A digest of each imported item's name there and here.
    pub names: Vec<Digest>,
}

pub struct Tunable {
    pub declaration: TunableId,
    pub scalar: Scalar,
    /// The value from the tuning file, or else as declared.
    pub value: Value,
    pub limits: [Limit; 2],
    pub foreign: ForeignId,
}
