//! What a game loads through Bevy's asset server, which also reloads it when its file changes.

#[cfg(feature = "formula")]
pub mod formulas;
pub mod gear;
mod loader;
pub mod modifiers;
pub mod tuning;

/// Names a generic type by its public path. Its arguments need have no `TypePath` of their own.
macro_rules! type_path {
    ($name:ident<$($argument:ident: $bound:path),*>) => {
        impl<$($argument: $bound + 'static),*> bevy_reflect::TypePath for $name<$($argument),*> {
            fn type_path() -> &'static str {
                use bevy_reflect::utility::GenericTypePathCell;
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| {
                    let arguments = [$(std::any::type_name::<$argument>()),*].join(", ");
                    format!("statblock_bevy::{}<{arguments}>", stringify!($name))
                })
            }

            fn short_type_path() -> &'static str {
                Self::type_path().trim_start_matches("statblock_bevy::")
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($name))
            }

            fn crate_name() -> Option<&'static str> {
                Some("statblock_bevy")
            }

            fn module_path() -> Option<&'static str> {
                Some("statblock_bevy")
            }
        }
    };
}

use type_path;
