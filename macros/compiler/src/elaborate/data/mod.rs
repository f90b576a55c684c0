//! Game data: the rows of tables, and the rules whose whole body is a file.

mod contents;
mod entries;
mod file_call;
mod file_rules;
mod load;
mod reader;
mod variants;

pub use contents::{ColumnType, Contents};
pub use file_call::{FileCall, capped};
pub use load::{Loaded, Tables, load_tables};
pub use reader::{CellType, Reader};
