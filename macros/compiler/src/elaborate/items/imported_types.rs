//! The types that an imported item mentions, and imported enums.

use std::rc::Rc;

use statblock_signature::{self as signature, Container};

use super::imports::{Reader, range, scalar};
use crate::model::{
    Column, Enum, EnumId, EnumMember, Foreign, Form, List, ListForm, Origin, Row, RustType, Scalar,
    Sheet, Spelling, Symbol, Type,
};
use crate::number::Range;

fn origin(block: u64, ty: signature::RustType<&str>) -> Option<Origin> {
    Some((block, ty.name.0.into()))
}

impl Reader<'_> {
    pub fn rust_type(&self, ty: signature::RustType<&str>) -> RustType {
        self.mentioned(ty, None)
    }

    fn mentioned(&self, ty: signature::RustType<&str>, length: Option<usize>) -> RustType {
        let spelling = Spelling::Mentioned { import: self.id, position: ty.position, length };
        RustType { name: ty.name.0.into(), spelling }
    }

    /// The imported item itself.
    fn own_type(&self, ty: signature::RustType<&str>) -> RustType {
        RustType { name: ty.name.0.into(), spelling: Spelling::Imported(self.id) }
    }

    fn enum_from(&self, origin: &Option<Origin>) -> Option<EnumId> {
        self.program.enums.position(|known| known.origin == *origin)
    }

    /// Gives a sheet or an enum its id, and an enum its variants.
    pub fn declare_type(
        &mut self,
        signature::Export { block, item }: signature::Export<&str>,
    ) -> Option<Symbol> {
        match item {
            signature::Item::Sheet(sheet) => {
                let mut declared = Sheet::new(self.own_type(sheet.ty), None);
                declared.origin = origin(block, sheet.ty);
                Some(Symbol::Sheet(self.program.sheets.push(declared)))
            }
            signature::Item::Enum(known) => {
                Some(Symbol::Enum(self.enum_from(&origin(block, known.ty)).unwrap_or_else(|| {
                    let row = |row: signature::Row<&str>| Row {
                        name: row.name.0.into(),
                        key: row.key.0.into(),
                        aliases: row.aliases.iter().map(|alias| alias.0.into()).collect(),
                        id: row.id.map(u64::cast_signed),
                    };
                    let mut declared =
                        Enum::new(self.own_type(known.ty), known.rows.iter().map(row).collect());
                    (declared.origin, declared.is_broken) =
                        (origin(block, known.ty), known.is_broken);
                    self.program.enums.push(declared)
                })))
            }
            _ => None,
        }
    }

    /// Reads an enum's columns and rules.
    pub fn members(&mut self, id: EnumId, known: signature::Enum<&str>) -> Option<Symbol> {
        let receiver = Type::Scalar(Scalar::Key(self.program.key_type(id)));
        for signature::Column { input, values, fixed_values, items, longest } in
            known.columns.iter()
        {
            let (name, ty) = (Rc::<str>::from(input.name.0), self.ty(input.ty)?);
            let values = values.map(|values| {
                if matches!(ty.range(), Range::Opaque) { Range::Opaque } else { range(values) }
            });
            let form = Form::Method(name.clone());
            let access = self.program.foreigns.push(Foreign {
                is_const: fixed_values.is_none(),
                fixed_range: fixed_values.map(range),
                ..Foreign::pure(form, vec![receiver.clone()], ty.clone(), values, self.span)
            });
            let own = &mut self.program.enums[id];
            own.members.insert(&name, EnumMember::Column(own.columns.len()));
            own.columns.push(Column {
                name,
                ty,
                access,
                items: items.map(range),
                longest,
                data: None,
            });
        }
        for rule in known.rules.iter() {
            let method = self.method(rule, &receiver)?;
            self.program.enums[id].members.insert(&rule.name.0.into(), EnumMember::Rule(method));
        }
        Some(Symbol::Enum(id))
    }

    /// An enum that this block has not imported is one from outside, as far as it can tell.
    pub fn ty(&self, ty: signature::Type<&str>) -> Option<Type> {
        Some(match ty {
            signature::Type::Scalar(name) => Type::Scalar(scalar(name)?),
            signature::Type::Key(ty, block) => match self.enum_from(&origin(block, ty)) {
                Some(id) => Type::Scalar(Scalar::Key(self.program.key_type(id))),
                None => Type::Enum(self.rust_type(ty)),
            },
            signature::Type::Array(item, whole, length) => match self.ty(item.iter().next()?)? {
                Type::Scalar(item) => Type::Array(item, self.mentioned(whole, length)),
                item => list(ListForm::Array, item, whole.name.0, false, length),
            },
            signature::Type::Enum(ty) => Type::Enum(self.rust_type(ty)),
            signature::Type::Sheet(ty) => Type::Sheet(None, self.rust_type(ty)),
            signature::Type::Nested(ty, block) => {
                let id = block.and_then(|block| {
                    self.program.sheets.position(|sheet| sheet.origin == origin(block, ty))
                });
                Type::Nested(id, self.rust_type(ty))
            }
            signature::Type::Container(form, name, is_reference, length, parts) => {
                let mut parts = parts.iter().map(|part| self.ty(part));
                let (item, key) = (parts.next()??, parts.next().flatten());
                let form = match (form, key) {
                    (Container::Option, _) if let Type::Scalar(scalar) = item => {
                        return Some(Type::Optional(scalar));
                    }
                    (Container::Option, _) => ListForm::Option,
                    (Container::Array, _) => ListForm::Array,
                    (Container::Vec, _) => ListForm::Vec,
                    (Container::Slice, _) => ListForm::Slice,
                    (Container::Per, Some(Type::Scalar(Scalar::Key(key)))) => ListForm::Per(key),
                    (Container::Per, _) => return Some(Type::Other(name.0.into())),
                };
                list(form, item, name.0, is_reference, length)
            }
            signature::Type::Store => Type::Store(None),
            signature::Type::Roller => Type::Roller,
            signature::Type::Other(name) => Type::Other(name.0.into()),
            signature::Type::Unknown => return None,
        })
    }
}

fn list(form: ListForm, item: Type, name: &str, is_reference: bool, length: Option<usize>) -> Type {
    Type::List(Rc::new(List { form, item, length, is_reference, name: name.into(), written: None }))
}
