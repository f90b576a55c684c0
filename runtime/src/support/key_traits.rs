//! The traits of a block's enum, each a look-up by its position.

#[doc(hidden)]
#[macro_export]
macro_rules! __key_trait {
    (Debug $name:ident) => {
        impl ::core::fmt::Debug for $name {
            fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __formatter.pad(
                    <Self as $crate::__private::Keys>::TABLE
                        .variant_name($crate::Key::index(*self)),
                )
            }
        }
    };
    (Display $name:ident) => {
        impl ::core::fmt::Display for $name {
            fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __formatter.pad($crate::Key::key(*self))
            }
        }
    };
    (FromStr $name:ident) => {
        impl ::core::str::FromStr for $name {
            type Err = $crate::ParseKeyError;
            fn from_str(
                __text: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::ParseKeyError> {
                __text.parse().map(|$crate::__private::ByKey(__key)| __key)
            }
        }
    };
    (Ord $name:ident) => {
        impl ::core::cmp::Ord for $name {
            #[inline]
            fn cmp(&self, __other: &Self) -> ::core::cmp::Ordering {
                ::core::cmp::Ord::cmp(&self.__statblock_index(), &__other.__statblock_index())
            }
        }
        impl ::core::cmp::PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, __other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, __other))
            }
        }
    };
    ($serde:ident $name:ident) => {
        $crate::__key_serde! { $serde $name }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __key_serde {
    ($serde:ident $name:ident) => {};
}

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __key_serde {
    (Serialize $name:ident) => {
        impl $crate::__private::serde::Serialize for $name {
            fn serialize<__S: $crate::__private::serde::Serializer>(
                &self,
                __to: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                __to.serialize_str($crate::Key::key(*self))
            }
        }
    };
    (Deserialize $name:ident) => {
        impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
            fn deserialize<__D: $crate::__private::serde::Deserializer<'de>>(
                __from: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::__private::parse_text(__from).map(|$crate::__private::ByKey(__key)| __key)
            }
        }
    };
}
