//! A generated enum as text: printed, parsed, and saved if the `serde` feature is on.

#[doc(hidden)]
#[macro_export]
macro_rules! __text_traits {
    ($name:ident, $error:ident, $write:ident, $parse:ident) => {
        impl ::core::fmt::Display for $name {
            fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::$write(self, __formatter)
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::$error;

            fn from_str(
                __text: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::$error> {
                $crate::__private::$parse(__text)
            }
        }

        $crate::__serde_as_text!($name);
    };
}

#[cfg(feature = "serde")]
pub use with_serde::*;

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_as_text {
    ($name:ident) => {};
}

#[cfg(feature = "serde")]
mod with_serde {
    use core::fmt::{self, Display};
    use core::marker::PhantomData;
    use core::str::FromStr;

    pub use serde;
    use serde::de::{Error, Visitor};
    use serde::ser::SerializeSeq;
    use serde::{Deserializer, Serialize, Serializer};

    #[doc(hidden)]
    #[macro_export]
    macro_rules! __serde_as_text {
        ($name:ident) => {
            impl $crate::__private::serde::Serialize for $name {
                fn serialize<__S: $crate::__private::serde::Serializer>(
                    &self,
                    __serializer: __S,
                ) -> ::core::result::Result<__S::Ok, __S::Error> {
                    __serializer.collect_str(self)
                }
            }

            impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
                fn deserialize<__D: $crate::__private::serde::Deserializer<'de>>(
                    __deserializer: __D,
                ) -> ::core::result::Result<Self, __D::Error> {
                    $crate::__private::parse_text(__deserializer)
                }
            }
        };
    }

    /// Writes an iterator as a list. Binary formats need its length first.
    pub struct ListOf<I>(pub I);

    impl<I: Iterator<Item: Serialize> + Clone> Serialize for ListOf<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut list = serializer.serialize_seq(Some(self.0.clone().count()))?;
            self.0.clone().try_for_each(|item| list.serialize_element(&item))?;
            list.end()
        }
    }

    pub struct AsText<T>(pub T);

    impl<T: Display> Serialize for AsText<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(&self.0)
        }
    }

    pub fn parse_text<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        deserializer.deserialize_str(Parser(PhantomData))
    }

    struct Parser<T>(PhantomData<T>);

    impl<T: FromStr<Err: Display>> Visitor<'_> for Parser<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a name in a string")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(E::custom)
        }
    }
}
