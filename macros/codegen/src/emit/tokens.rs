//! Names, paths, types and constants as tokens.

use proc_macro2::{Ident, Literal, Span as Place, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use statblock_compiler::model::{IntType, KeyType, RustType, Scalar, Spelling, Type, millionths};
use statblock_compiler::number::{Int, Precision, Value};
use statblock_compiler::syntax::{ImportId, Name, Preamble};

use super::Emitter;
use crate::input::without_attributes;

/// A generated name such as `__v3`.
pub fn numbered(prefix: &str, number: usize) -> Ident {
    word(&format!("__{prefix}{number}"))
}

pub fn word(text: &str) -> Ident {
    Ident::new(text, Place::call_site())
}

/// A primitive type by its full path, since the user may have a type of the same name.
pub fn primitive(name: &str) -> TokenStream {
    let name = word(name);
    quote!(::core::primitive::#name)
}

/// A name that the user declared, which may be a keyword.
pub fn declared_word(text: &str, place: Place) -> Ident {
    match text {
        "self" | "Self" | "super" | "crate" | "_" => Ident::new(text, place),
        _ => Ident::new_raw(text, place),
    }
}

pub fn index(number: usize) -> Literal {
    Literal::usize_unsuffixed(number)
}

/// Keeps the low bits of a value that does not fit, as wrapping arithmetic would.
pub fn int_literal(value: &Int, int: IntType) -> TokenStream {
    let modulus = Int::power_of_two(int.bits.into());
    let wrapped = if int.min() <= *value && *value <= int.max() {
        value.clone()
    } else {
        value - &(&(value - &int.min()).div_floor(&modulus) * &modulus)
    };
    let number = wrapped.to_i128().unwrap_or_default();
    let size = match (int.signed, int.bits) {
        (true, 32) if number >= 0 => Literal::i32_suffixed(number as i32),
        (false, 32) => Literal::u32_suffixed(number as u32),
        _ => format!("{}{int}", number.unsigned_abs())
            .parse()
            .unwrap_or_else(|_| Literal::u8_unsuffixed(0)),
    };
    if number < 0 { quote!((-#size)) } else { size.into_token_stream() }
}

pub fn float_literal(value: f64, precision: Precision) -> TokenStream {
    let float = || primitive(precision.name());
    let size = match precision {
        _ if value.is_nan() => return [float(), quote!(::NAN)].into_iter().collect(),
        _ if value.is_infinite() => [float(), quote!(::INFINITY)].into_iter().collect(),
        Precision::Single => Literal::f32_suffixed(value.abs() as f32).into_token_stream(),
        Precision::Double | Precision::Custom => {
            Literal::f64_suffixed(value.abs()).into_token_stream()
        }
    };
    if value.is_sign_negative() { quote!((-#size)) } else { size }
}

impl Emitter<'_> {
    /// The runtime's hidden support module.
    pub(super) fn support(&self) -> TokenStream {
        let runtime = self.runtime;
        quote!(#runtime::__private)
    }

    /// A user's name where we repeat it. Editors still find it, but lints leave it alone.
    pub(super) fn quiet(&self, name: &Name) -> Ident {
        let mut ident = self.user.ident(name.span);
        ident.set_span(ident.span().resolved_at(Place::call_site()));
        ident
    }

    /// Lints must leave this alone too, because an item's span starts at its visibility.
    pub(super) fn visibility(&self, preamble: &Preamble) -> TokenStream {
        let quiet = |mut tree: TokenTree| {
            tree.set_span(tree.span().resolved_at(Place::call_site()));
            tree
        };
        self.user.preamble(preamble).visibility.clone().into_iter().map(quiet).collect()
    }

    pub(super) fn attributes(&self, preamble: &Preamble) -> TokenStream {
        self.user.preamble(preamble).attributes.iter().cloned().collect()
    }

    /// The attributes, less those that are ours on this item.
    pub(super) fn attributes_without(&self, preamble: &Preamble, ours: &[&str]) -> TokenStream {
        without_attributes(&self.user.preamble(preamble).attributes, ours).into_iter().collect()
    }

    pub(super) fn import_path(&self, import: ImportId) -> TokenStream {
        self.user.path(&self.block.imports[import].path)
    }

    pub(super) fn scalar(&self, scalar: Scalar) -> TokenStream {
        let runtime = self.runtime;
        match (scalar, &self.program.number_type) {
            (Scalar::Decimal, _) => quote!(#runtime::Decimal),
            (Scalar::Key(key), _) => self.key_type(key),
            (Scalar::CUSTOM, Some((custom, _))) => self.user.path_at(*custom),
            (Scalar::CUSTOM, None) => quote!(#runtime::__private::NoNumber),
            _ => primitive(&scalar.to_string()),
        }
    }

    pub(super) fn key_type(&self, key: KeyType) -> TokenStream {
        let known = &self.program.enums[key.id];
        match known.declaration {
            Some(item) => self.quiet(&self.block.enums[item].name).into_token_stream(),
            None => self.rust_type(&known.rust),
        }
    }

    pub(super) fn variant_at(&self, key: KeyType, position: usize) -> TokenStream {
        let (ty, rows) = (self.key_type(key), &self.program.enums[key.id].rows);
        let name = declared_word(&rows[position.min(rows.len() - 1)].name, Place::call_site());
        quote!(#ty::#name)
    }

    /// The variant at a `u32` position.
    pub(super) fn keyed_at(&self, key: KeyType, position: &TokenStream) -> TokenStream {
        let ty = self.key_type(key);
        quote!(<#ty>::__statblock_at(#position))
    }

    /// An `f64` in the user's number type.
    pub(super) fn custom_of(&self, float: &TokenStream) -> TokenStream {
        let (runtime, custom) = (self.runtime, self.scalar(Scalar::CUSTOM));
        quote!(<#custom as #runtime::Number>::from_f64(#float))
    }

    /// A value that is kept in the `bits` of a `u64`, or in a `number` of the user's type.
    pub(super) fn unpacked(
        &self,
        scalar: Scalar,
        bits: &TokenStream,
        number: &TokenStream,
    ) -> TokenStream {
        let ty = self.scalar(scalar);
        match scalar {
            Scalar::Int(_) => quote!((#bits as #ty)),
            Scalar::Decimal => quote!(#ty::from_millionths(#bits as ::core::primitive::i64)),
            Scalar::Float(Precision::Single) => {
                quote!(#ty::from_bits(#bits as ::core::primitive::u32))
            }
            Scalar::Float(Precision::Double) => quote!(#ty::from_bits(#bits)),
            Scalar::Float(Precision::Custom) => number.clone(),
            Scalar::Bool => quote!(#bits != 0),
            Scalar::Key(key) => self.keyed_at(key, &quote!(#bits as ::core::primitive::u32)),
        }
    }

    pub(super) fn rust_type(&self, rust: &RustType) -> TokenStream {
        match &rust.spelling {
            Spelling::Written(span) => self.user.tokens(*span),
            Spelling::Dice => {
                let runtime = self.runtime;
                quote!(#runtime::Dice)
            }
            Spelling::Imported(import) => self.import_path(*import),
            Spelling::Mentioned { import: owner, position, .. } => {
                let owner = self.import_path(*owner);
                let position = index(*position);
                let support = self.support();
                quote!(<#owner as #support::Mentions<#position, _>>::Is)
            }
        }
    }

    /// A type as a parameter or a field has it.
    pub(super) fn ty(&self, ty: &Type) -> TokenStream {
        match ty {
            Type::Scalar(scalar) => self.scalar(*scalar),
            Type::Array(_, rust) | Type::Enum(rust) | Type::Nested(_, rust) => self.rust_type(rust),
            Type::Optional(scalar) => {
                let held = self.scalar(*scalar);
                quote!(::core::option::Option<#held>)
            }
            Type::List(list) => list.written.map_or(quote!(_), |span| self.user.tokens(span)),
            Type::Sheet(_, rust) => {
                let sheet = self.rust_type(rust);
                quote!(&#sheet)
            }
            Type::Roller => {
                let runtime = self.runtime;
                quote!(&mut impl #runtime::Roller)
            }
            Type::Store(Some(span)) => self.user.tokens(*span),
            Type::Store(None) | Type::Other(_) => quote!(()),
        }
    }

    /// A constant that `scalar` holds.
    pub(super) fn value(&self, value: &Value, scalar: Scalar) -> TokenStream {
        match (value, scalar) {
            (Value::Exact(whole), Scalar::Int(int)) => int_literal(whole.numerator(), int),
            (Value::Exact(position), Scalar::Key(key)) => {
                self.variant_at(key, position.numerator().to_usize().unwrap_or(0))
            }
            (Value::Exact(exact), _) => {
                let decimal = self.scalar(scalar);
                let millionths = int_literal(&millionths(exact), IntType::I64);
                quote!(#decimal::from_millionths(#millionths))
            }
            (Value::Float(float), Scalar::CUSTOM) => {
                self.custom_of(&float_literal(*float, Precision::Double))
            }
            (Value::Float(float), Scalar::Float(precision)) => float_literal(*float, precision),
            (Value::Float(float), _) => float_literal(*float, Precision::Double),
            (Value::Bool(flag), _) => quote!(#flag),
        }
    }

    pub(super) fn zero(&self, ty: &Type) -> TokenStream {
        match ty {
            Type::Scalar(scalar) => self.value(&scalar.zero(), *scalar),
            Type::Optional(scalar) => {
                let held = self.scalar(*scalar);
                quote!(::core::option::Option::<#held>::None)
            }
            // An imported rule may give an enum that this block has not imported, or an `Option` of one.
            Type::Enum(rust) => {
                let ty = self.rust_type(rust);
                quote!(<#ty>::__statblock_at(0))
            }
            _ => quote!(::core::option::Option::None),
        }
    }
}
