//! Converts a user's enum to and from text, where its traits allow. Method lookup prefers the impls
//! on `Variant`, and falls back to those on `&Variant`.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::str::FromStr;

use crate::Dice;
use crate::name::Name;
use crate::stat::ConversionError;
use crate::value::{Repr, Value};

pub struct Variant<T>(PhantomData<T>);

#[inline]
pub fn variant_like<T>(_example: &T) -> Variant<T> {
    Variant(PhantomData)
}

pub trait Shown<T> {
    fn __statblock_show(&self, variant: &T) -> Value;
}

impl<T: Debug> Shown<T> for Variant<T> {
    fn __statblock_show(&self, variant: &T) -> Value {
        Value(Repr::Text(Name::abridged(format_args!("{variant:?}"))))
    }
}

impl<T> Shown<T> for &Variant<T> {
    fn __statblock_show(&self, _: &T) -> Value {
        "?".into()
    }
}

pub trait Parsed<T> {
    fn __statblock_parse(&self, value: Value) -> Result<T, ConversionError>;
}

impl<T: FromStr> Parsed<T> for Variant<T> {
    fn __statblock_parse(&self, value: Value) -> Result<T, ConversionError> {
        let name = value.as_text().ok_or(ConversionError::Kind("the name of a variant"))?;
        name.parse().map_err(|_| ConversionError::NoVariant)
    }
}

impl<T> Parsed<T> for &Variant<T> {
    fn __statblock_parse(&self, _: Value) -> Result<T, ConversionError> {
        Err(ConversionError::NoParser)
    }
}

/// Method lookup prefers this to either impl of `Parsed`, whose errors speak of variants.
impl Variant<Dice> {
    pub fn __statblock_parse(&self, value: Value) -> Result<Dice, ConversionError> {
        let dice = value.as_text().and_then(|text| text.parse().ok());
        dice.ok_or(ConversionError::Kind("dice as text, such as \"2d6+1\""))
    }
}

#[diagnostic::on_unimplemented(
    message = "a formula reads this `{Self}`, so it must be `Copy`",
    label = "not `Copy`",
    note = "add `#[derive(Clone, Copy)]` to `{Self}`"
)]
pub trait ReadByFormula {}

#[diagnostic::do_not_recommend]
impl<T: Copy> ReadByFormula for T {}

pub const fn read_by_formula<T: ReadByFormula>() {}
