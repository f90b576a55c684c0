//! Bevy's reflection of the types that a sheet may hold, which only this crate can implement.
//!
//! Each is opaque, and goes into a scene as it goes into a save.

use core::any::type_name;
use std::string::ToString;

use bevy_reflect::prelude::ReflectDefault;
use bevy_reflect::utility::GenericTypePathCell;
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, TypePath, impl_reflect_opaque};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Decimal, Dice, Group, Handle, Key, Modifier, Modifiers, Per, Tags};

impl_reflect_opaque!((in statblock) Decimal(Clone, Debug, Default, Hash, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!((in statblock) Dice(Clone, Debug, Default, Hash, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!((in statblock) Tags(Clone, Debug, Serialize, Deserialize));
impl_reflect_opaque!((in statblock) Handle<G: Group>(type_path = false, Clone, Debug, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!((in statblock) Modifier<G: Group>(type_path = false, Clone, Debug, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!(
    (in statblock) Modifiers<G: Group, const N: usize>
    (type_path = false, Clone, Debug, Default, PartialEq, Serialize, Deserialize, where Modifiers<G, N>: Send + Sync)
);
impl_reflect_opaque!(
    (in statblock) Per<K: Key, T: Clone + Default + PartialEq + Serialize + DeserializeOwned + 'static>
    (type_path = false, Clone, Default, PartialEq, Serialize, Deserialize, where Per<K, T>: Send + Sync)
);

/// Names a type by its public path. A game's groups and enums need have no `TypePath` of their own.
macro_rules! type_paths {
    ($($name:ident [$($parameters:tt)*] <$($argument:ident),*> = $shown:expr;)*) => {$(
        impl<$($parameters)*> TypePath for $name<$($argument),*> {
            fn type_path() -> &'static str {
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| std::format!("statblock::{}<{}>", stringify!($name), $shown.join(", ")))
            }

            fn short_type_path() -> &'static str {
                Self::type_path().trim_start_matches("statblock::")
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($name))
            }

            fn crate_name() -> Option<&'static str> {
                Some("statblock")
            }

            fn module_path() -> Option<&'static str> {
                Some("statblock")
            }
        }
    )*};
}

type_paths! {
    Handle [G: Group] <G> = [type_name::<G>()];
    Modifier [G: Group] <G> = [type_name::<G>()];
    Modifiers [G: Group, const N: usize] <G, N> = [type_name::<G>(), &N.to_string()];
    Per [K: Key, T: 'static] <K, T> = [type_name::<K>(), type_name::<T>()];
}
