//! Types, as a signature has them.

use statblock_signature::{self as signature, Container};

use super::items::Describer;
use super::values::text;
use crate::model::{ListForm, Origin, RustType, Scalar, Type};
use crate::resolve::array_length;

/// Whether a type holds one that only rustc knows. That may be one which an `impl` cannot name.
fn holds_unknown(ty: &Type) -> bool {
    ty.list().is_some_and(|list| match &list.item {
        Type::Enum(_) => !list.item.is_dice(),
        item => holds_unknown(item),
    })
}

impl Describer<'_> {
    pub(super) fn rust_type(&mut self, rust: &RustType) -> signature::RustType<String> {
        let position = self.mentions.as_ref().map_or(0, Vec::len);
        self.mentions.iter_mut().for_each(|mentions| mentions.push(rust.clone()));
        signature::RustType { name: text(&rust.name), position }
    }

    fn block_of(&self, origin: Option<&Origin>) -> u64 {
        origin.filter(|_| !self.is_lent).map_or(self.block, |(block, _)| *block)
    }

    pub(super) fn ty(&mut self, ty: &Type) -> signature::Type<String> {
        let (form, length, parts) = match ty {
            Type::Scalar(Scalar::Key(key)) => {
                let known = &self.program.enums[key.id];
                let block = self.block_of(known.origin.as_ref());
                return signature::Type::Key(self.rust_type(&known.rust), block);
            }
            Type::Scalar(scalar) => return signature::Type::Scalar(text(scalar)),
            Type::Array(item, rust) => {
                let item = [self.ty(&Type::Scalar(*item))].into_iter().collect();
                let length = array_length(self.program, &self.parsed.source, rust);
                return signature::Type::Array(item, self.rust_type(rust), length);
            }
            Type::Enum(rust) => return signature::Type::Enum(self.rust_type(rust)),
            Type::Sheet(Some(id), _) if self.is_lent => {
                return signature::Type::Sheet(self.rust_type(&self.program.sheets[*id].rust));
            }
            Type::Sheet(_, rust) => return signature::Type::Sheet(self.rust_type(rust)),
            Type::Nested(id, rust) => {
                let sheet = id.map(|id| &self.program.sheets[id]);
                let block = sheet.map(|sheet| self.block_of(sheet.origin.as_ref()));
                return signature::Type::Nested(
                    self.rust_type(sheet.map_or(rust, |sheet| &sheet.rust)),
                    block,
                );
            }
            Type::Store(_) => return signature::Type::Store,
            Type::Roller => return signature::Type::Roller,
            Type::Optional(scalar) => (Container::Option, None, vec![Type::Scalar(*scalar)]),
            Type::List(list) if !holds_unknown(ty) => {
                let (form, key) = match list.form {
                    ListForm::Option => (Container::Option, None),
                    ListForm::Array => (Container::Array, None),
                    ListForm::Vec => (Container::Vec, None),
                    ListForm::Slice => (Container::Slice, None),
                    ListForm::Per(key) => (Container::Per, Some(Type::Scalar(Scalar::Key(key)))),
                };
                (form, list.length, Vec::from_iter([list.item.clone()].into_iter().chain(key)))
            }
            Type::List(_) | Type::Other(_) => return signature::Type::Other(text(ty)),
        };
        let is_reference = ty.list().is_some_and(|list| list.is_reference);
        let parts = parts.iter().map(|part| self.ty(part)).collect();
        signature::Type::Container(
            form,
            text(self.program.type_name(ty)),
            is_reference,
            length,
            parts,
        )
    }
}
