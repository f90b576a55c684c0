//! Prints and parses a generated enum as text, and saves it that way if the `serde` feature is on.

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

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_as_text {
    ($name:ident) => {};
}

#[cfg(feature = "serde")]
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
