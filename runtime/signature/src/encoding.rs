//! Writes a signature as one string, and reads it back without allocating.
//!
//! A number is its digits and a comma. A text or a list is its length in bytes and then its contents,
//! so nothing needs escaping. A struct is its fields in order, and an enum starts with its variant's number.

use core::fmt::{self, Write};
use core::marker::PhantomData;

pub trait Encode {
    fn encode(&self, out: &mut dyn Write) -> fmt::Result;

    fn encoded<S: Default + Write>(&self) -> S {
        let mut text = S::default();
        // Writing to a `String` cannot fail.
        _ = self.encode(&mut text);
        text
    }
}

pub trait Decode<'a>: Sized {
    /// Reads a value from the start of `input`, and leaves the rest there.
    fn decode(input: &mut &'a str) -> Option<Self>;

    fn decoded(mut input: &'a str) -> Option<Self> {
        Self::decode(&mut input)
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Encode for $number {
            fn encode(&self, out: &mut dyn Write) -> fmt::Result {
                write!(out, "{self},")
            }
        }

        impl Decode<'_> for $number {
            fn decode(input: &mut &str) -> Option<Self> {
                let (digits, rest) = input.split_at_checked(input.bytes().position(|byte| byte == b',')?)?;
                *input = rest.get(1..)?;
                digits.parse().ok()
            }
        }
    )*};
}

numbers!(usize, u64);

impl Encode for bool {
    fn encode(&self, out: &mut dyn Write) -> fmt::Result {
        usize::from(*self).encode(out)
    }
}

impl Decode<'_> for bool {
    fn decode(input: &mut &str) -> Option<Self> {
        usize::decode(input).map(|flag| flag != 0)
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut dyn Write) -> fmt::Result {
        self.is_some().encode(out)?;
        self.iter().try_for_each(|value| value.encode(out))
    }
}

impl<'a, T: Decode<'a>> Decode<'a> for Option<T> {
    fn decode(input: &mut &'a str) -> Option<Self> {
        if bool::decode(input)? { T::decode(input).map(Some) } else { Some(None) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text<S>(pub S);

impl<S: AsRef<str>> Encode for Text<S> {
    fn encode(&self, out: &mut dyn Write) -> fmt::Result {
        self.0.as_ref().len().encode(out)?;
        out.write_str(self.0.as_ref())
    }
}

impl<'a, S: From<&'a str>> Decode<'a> for Text<S> {
    fn decode(input: &mut &'a str) -> Option<Self> {
        let length = usize::decode(input)?;
        let (text, rest) = input.split_at_checked(length)?;
        *input = rest;
        Some(Self(text.into()))
    }
}

/// A list that stays encoded until it is read, so that a reader can pass over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List<S, T>(Text<S>, PhantomData<T>);

impl<S: Default, T> Default for List<S, T> {
    fn default() -> Self {
        Self(Text::default(), PhantomData)
    }
}

impl<S: Default + Write, T: Encode> FromIterator<T> for List<S, T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| _ = item.encode(&mut list.0.0));
        list
    }
}

impl<'a, T: Decode<'a>> List<&'a str, T> {
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        self.with_encodings().map(|(item, _)| item)
    }

    /// Each item, with the text that it was read from.
    pub fn with_encodings(self) -> impl Iterator<Item = (T, &'a str)> + Clone {
        let mut rest = self.0.0;
        core::iter::from_fn(move || {
            let start = rest;
            let item = T::decode(&mut rest)?;
            Some((item, start.get(..start.len().checked_sub(rest.len())?)?))
        })
    }
}

impl<S: AsRef<str>, T> Encode for List<S, T> {
    fn encode(&self, out: &mut dyn Write) -> fmt::Result {
        self.0.encode(out)
    }
}

impl<'a, S: From<&'a str>, T> Decode<'a> for List<S, T> {
    fn decode(input: &mut &'a str) -> Option<Self> {
        Text::decode(input).map(|text| Self(text, PhantomData))
    }
}

/// Declares types with their encoding. An enum's fields are named, but only for the reader.
macro_rules! encodable {
    ($($(#[$docs:meta])* pub $keyword:ident $name:ident $(<$s:ident>)? { $($body:tt)* })*) => {$(
        encodable!(@$keyword [$(#[$docs])*] $name [$($s)?] $($body)*);
    )*};
    (@struct [$($docs:tt)*] $name:ident [$($s:ident)?] $($(#[$about:meta])* $field:ident: $ty:ty,)*) => {
        $($docs)*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<$($s)?> { $($(#[$about])* pub $field: $ty,)* }

        impl<$($s: AsRef<str>)?> Encode for $name<$($s)?> {
            fn encode(&self, out: &mut dyn Write) -> fmt::Result {
                $(self.$field.encode(out)?;)*
                Ok(())
            }
        }

        impl<'a, $($s: From<&'a str>)?> Decode<'a> for $name<$($s)?> {
            fn decode(input: &mut &'a str) -> Option<Self> {
                Some(Self { $($field: Decode::decode(input)?,)* })
            }
        }
    };
    (@enum [$($docs:tt)*] $name:ident [$($s:ident)?]
        $($(#[$about:meta])* $variant:ident $(($($field:ident: $ty:ty),*))?,)*
    ) => {
        $($docs)*
        #[derive(Clone, Copy, Debug)]
        pub enum $name<$($s)?> { $($(#[$about])* $variant $(($($ty),*))?,)* }

        const _: () = {
            enum Tag { $($variant,)* }

            impl<$($s: AsRef<str>)?> Encode for $name<$($s)?> {
                fn encode(&self, out: &mut dyn Write) -> fmt::Result {
                    match self {$(
                        Self::$variant $(($($field),*))? => {
                            (Tag::$variant as usize).encode(out)?;
                            $($($field.encode(out)?;)*)?
                        }
                    )*}
                    Ok(())
                }
            }

            impl<'a, $($s: From<&'a str>)?> Decode<'a> for $name<$($s)?> {
                fn decode(input: &mut &'a str) -> Option<Self> {
                    let tag = usize::decode(input)?;
                    $(if tag == Tag::$variant as usize {
                        return Some(Self::$variant $(($(<$ty>::decode(input)?),*))?);
                    })*
                    None
                }
            }
        };
    };
}

pub(crate) use encodable;
