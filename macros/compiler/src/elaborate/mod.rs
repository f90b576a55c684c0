//! The second stage: a syntax tree to the [model](crate::model).
//!
//! It walks each rule once. It asks [`resolve`](crate::resolve) what each name means, has
//! [`kinds`](crate::kinds) check each value, and adds the operations to the rule's graph. These are
//! not separate passes, because a kind can depend on a folded constant: `2 ^ 3` is whole, and `2 ^ -3` is not.

mod arguments;
mod builtins;
mod context;
mod data;
mod exprs;
mod items;
mod narrowing;
mod pipeline;
mod reads;
mod rolls;

pub use data::{CellType, ColumnType, Contents, Reader, load_tables};
pub use items::{decoded_value, elaborate, tunable_ends, variant_name};
