//! Changes [tunables](crate::Tunable) and the tunable columns of tables while the game runs. It needs the `tuning` feature.
//!
//! A change is all or nothing, and a rule on another thread sees either all of it or none.
//!
//! ```
//! statblock::stat! {
//!     tunable CRIT: statblock::Decimal in 1..=5 = 1.5;
//!     fn critical(hit: i32) -> i32 = hit * CRIT;
//! }
//!
//! statblock::tuning::load_str("CRIT = 2.5").unwrap();
//! assert_eq!(critical(10), 25);
//!
//! let error = statblock::tuning::set("CRIT", 9).unwrap_err();
//! assert_eq!(error.to_string(), "9 is outside the range of `CRIT`, which is `1..=5`");
//! ```

mod access;
#[doc(hidden)]
pub(crate) mod cell;
mod error;
mod file;
#[doc(hidden)]
pub(crate) mod pin;
#[doc(hidden)]
pub(crate) mod registry;
#[doc(hidden)]
pub(crate) mod storage;
#[doc(hidden)]
pub(crate) mod table;
mod watch;

pub use access::{all, generation, load_str, set};
pub use error::TuningError;
pub use storage::{load, load_bytes, save};
pub use table::table_files;
pub use watch::{Watcher, watch};
