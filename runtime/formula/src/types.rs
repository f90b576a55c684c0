//! The types of loaded rules, kept for checking the game's arguments and for showing values.

use std::any::TypeId;
use std::sync::Arc;

use statblock::__private::lent::{Datum, Shape, Word, is_spelled_like};
use statblock::__private::{FromValue, KeyTable};
use statblock::{Decimal, Value};
use statblock_compiler::length_of;
use statblock_compiler::model::{self, KeyType, ListForm, Literal, Scalar, Type};
use statblock_compiler::number::{self, Precision};

use crate::translate::Shared;

/// The keys of an enum.
#[derive(Clone)]
pub enum Keys {
    Lent(&'static KeyTable, TypeId),
    /// The key of each variant, and then its aliases.
    Own(Arc<[Vec<Box<str>>]>),
}

impl Keys {
    pub fn key(&self, position: u64) -> &str {
        match self {
            Self::Lent(keys, _) => keys.key(position as usize),
            Self::Own(rows) => rows.get(position as usize).map_or("", |names| &names[0]),
        }
    }

    fn position(&self, text: &str) -> Option<usize> {
        match self {
            Self::Lent(keys, _) => keys.position(text),
            Self::Own(rows) => {
                let find = |fits: &dyn Fn(&str) -> bool| {
                    let mut found =
                        (0..rows.len()).filter(|&row| rows[row].iter().any(|name| fits(name)));
                    found.next().filter(|_| found.next().is_none())
                };
                find(&|name| name == text).or_else(|| find(&|name| is_spelled_like(name, text)))
            }
        }
    }
}

/// A scalar, or an `Option` of one.
#[derive(Clone)]
pub struct Typed {
    scalar: Scalar,
    keys: Option<Keys>,
    pub is_optional: bool,
}

/// Runs `$body` with `$T` as the Rust type of a scalar that is no enum.
macro_rules! with_type {
    ($scalar:expr, $T:ident => $body:expr) => {
        with_type!(@each $scalar, $T, $body,
            Scalar::Int(model::IntType { signed: true, bits: 8 }) => i8,
            Scalar::Int(model::IntType { signed: true, bits: 16 }) => i16,
            Scalar::Int(model::IntType::I32) => i32,
            Scalar::Int(model::IntType { signed: true, .. }) => i64,
            Scalar::Int(model::IntType { bits: 8, .. }) => u8,
            Scalar::Int(model::IntType { bits: 16, .. }) => u16,
            Scalar::Int(model::IntType::U32) | Scalar::Key(_) => u32,
            Scalar::Int(_) => u64,
            Scalar::Decimal => Decimal,
            Scalar::Float(Precision::Single) => f32,
            Scalar::Float(_) => f64,
            Scalar::Bool => bool
        )
    };
    (@each $scalar:expr, $T:ident, $body:expr, $($pattern:pat => $ty:ty),*) => {
        match $scalar {$(
            $pattern => {
                type $T = $ty;
                $body
            }
        )*}
    };
}

impl Typed {
    pub fn value(&self, datum: Datum<'_>) -> Value {
        match (datum, &self.keys) {
            (Datum::Word(word), Some(Keys::Lent(keys, _))) => Value::__key(keys.key(word as usize)),
            (Datum::Word(word), Some(keys)) => keys.key(word).into(),
            (Datum::Word(word), None) => with_type!(self.scalar, T => T::from_word(word).into()),
            _ => Value::NONE,
        }
    }

    /// `None` for a value of another kind, or outside the type.
    pub fn datum(&self, value: Value) -> Option<Datum<'static>> {
        Some(Datum::Word(match &self.keys {
            _ if value.is_none() => return self.is_optional.then_some(Datum::Absent),
            Some(keys) => keys.position(value.as_text()?)? as u64,
            None => with_type!(self.scalar, T => T::from_value(value).ok()?.to_word()),
        }))
    }

    /// The datum of what a routine finished with.
    pub fn result(&self, (word, is_some): (u64, u64)) -> Datum<'static> {
        if self.is_optional && is_some == 0 { Datum::Absent } else { Datum::Word(word) }
    }

    pub fn admits(&self, shape: &Shape) -> bool {
        let held = match shape {
            Shape::Option(held) if self.is_optional => held,
            _ if self.is_optional => return false,
            plain => plain,
        };
        match (held, &self.keys) {
            (Shape::Key(lent), Some(Keys::Lent(_, id))) => lent().id == *id,
            (Shape::Named(name), None) => Scalar::named(name) == Some(self.scalar),
            _ => false,
        }
    }
}

/// The type of a parameter.
pub enum Declared {
    Value(Typed),
    Sheet(TypeId),
    Named(Box<str>),
    Option(Box<Self>),
    Array(Box<Self>, Option<usize>),
    Vec(Box<Self>),
    Slice(Box<Self>),
    Per(Option<TypeId>, Box<Self>),
    Roller,
}

impl Declared {
    pub fn admits(&self, shape: &Shape) -> bool {
        match (self, shape) {
            (Self::Value(typed), _) => typed.admits(shape),
            (Self::Sheet(id), Shape::Sheet(lent)) => lent().id == *id,
            (Self::Named(own), Shape::Named(name)) => **own == **name,
            (Self::Option(own), Shape::Option(item))
            | (Self::Vec(own) | Self::Slice(own), Shape::Vec(item))
            | (Self::Slice(own), Shape::Array(item, _)) => own.admits(item),
            (Self::Array(own, length), Shape::Array(item, given)) => {
                *length == Some(*given) && own.admits(item)
            }
            (Self::Per(id, own), Shape::Per(lent, item)) => {
                *id == Some(lent().id) && own.admits(item)
            }
            (Self::Roller, Shape::Roller) => true,
            _ => false,
        }
    }
}

impl Shared<'_> {
    pub fn keys(&mut self, key: KeyType) -> Keys {
        let (lent, rows) =
            (self.lent_type(&Type::Scalar(Scalar::Key(key))), &self.program.enums[key.id].rows);
        let keys = self.keys.entry(key.id).or_insert_with(|| {
            match lent.and_then(|lent| Some((lent.variants?, lent.id))) {
                Some((variants, id)) => Keys::Lent(variants.keys, id),
                None => {
                    let names = |row: &model::Row| {
                        [&row.key]
                            .into_iter()
                            .chain(&row.aliases)
                            .map(|name| Box::from(&**name))
                            .collect()
                    };
                    Keys::Own(rows.iter().map(names).collect())
                }
            }
        });
        keys.clone()
    }

    pub fn typed(&mut self, ty: &Type) -> Typed {
        let scalar = ty.element().unwrap_or(Scalar::Bool);
        Typed {
            scalar,
            keys: scalar.key().map(|key| self.keys(key)),
            is_optional: matches!(ty, Type::Optional(_)),
        }
    }

    pub fn declared(&mut self, ty: &Type) -> Declared {
        let length = length_of(self.program, &self.parsed.source, ty);
        match ty {
            Type::Scalar(_) | Type::Optional(_) => Declared::Value(self.typed(ty)),
            Type::Array(item, _) => {
                Declared::Array(self.declared(&Type::Scalar(*item)).into(), length)
            }
            Type::List(list) => {
                let item = self.declared(&list.item).into();
                match list.form {
                    ListForm::Option => Declared::Option(item),
                    ListForm::Array => Declared::Array(item, length),
                    ListForm::Vec => Declared::Vec(item),
                    ListForm::Slice => Declared::Slice(item),
                    ListForm::Per(key) => Declared::Per(
                        self.lent_type(&Type::Scalar(Scalar::Key(key))).map(|lent| lent.id),
                        item,
                    ),
                }
            }
            Type::Roller => Declared::Roller,
            _ => self
                .lent_type(ty)
                .map_or(Declared::Named(ty.to_string().into()), |lent| Declared::Sheet(lent.id)),
        }
    }

    pub fn value(&mut self, Literal { scalar, value, .. }: &Literal) -> Value {
        let word = match (value, model::Datum::of(value, *scalar)) {
            (&number::Value::Float(float), _) if *scalar == Scalar::F64 => float.to_word(),
            (&number::Value::Float(float), _) => (float as f32).to_word(),
            (_, model::Datum::Count(count)) => count as u64,
            _ => 0,
        };
        self.typed(&Type::Scalar(*scalar)).value(Datum::Word(word))
    }
}
