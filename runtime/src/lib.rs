//! Game rules, compiled to exact, allocation-free Rust functions.
//!
//! Declare formulas and sheets with [`stat!`], level curves with [`progression!`] and threshold
//! bonuses with [`breakpoint!`].
//!
//! ```
//! use statblock::prelude::*;
//!
//! stat! {
//!     pub fn price(cost: i32, on_sale: bool) -> i32 {
//!         base cost;
//!         add_percent 15%;
//!         when on_sale => sub_percent 40%;
//!     }
//! }
//!
//! assert_eq!(price(100, false), 115);
//! assert_eq!(price(100, true), 75);
//! ```
//!
//! # Features
//!
//! - `std` (default): batches choose AVX2 or AVX-512 at run time. Without it the crate is `no_std`.
//! - `alloc` (with `std`): a store of [`Modifiers`] that grows, and the odds of rules that roll.
//! - `serde`: modifiers, their stores and handles, [`Decimal`], [`Dice`] and the ids of stats and groups can
//!   be saved and loaded, and explanations written out.
//! - `lenient`: a save or a file of definitions can load without the modifiers that this build refuses.
//! - `xlsx`: tables can be compiled from workbooks.
//! - `tuning`: each [`Tunable`] and tunable column can be changed while the game runs, through the module
//!   `tuning`.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "__bevy")]
mod bevy;
mod breakpoints;
mod decimal;
#[doc(hidden)]
mod dice;
mod errors;
mod explain;
mod fingerprint;
#[cfg(feature = "serde")]
mod formats;
mod key;
mod literal;
mod macros;
#[doc(hidden)]
mod math;
mod modifiers;
mod name;
mod number;
mod per;
mod pools;
mod reflect;
mod scientific;
mod sealed;
mod sheet;
#[doc(hidden)]
mod shown;
mod stat;
mod status;
mod step;
mod tunable;
#[cfg(feature = "tuning")]
pub mod tuning;
mod value;

#[doc(hidden)]
#[path = "support/mod.rs"]
pub mod __private;

pub use breakpoints::{BreakpointSet, SetBase};
pub use decimal::{Decimal, text::ParseDecimalError};
#[cfg(feature = "alloc")]
pub use dice::odds::{Odds, OddsError, explore::EveryRoll};
pub use dice::{
    face::Face,
    roller::{Replay, Roller, Uniform},
    value::{Dice, ParseDiceError},
};
pub use errors::{BatchError, FieldError};
pub use explain::explanation::Explanation;
pub use explain::line::{Line, LineKind};
pub use explain::tooltip::{Tooltip, TooltipRow};
pub use fingerprint::Fingerprint;
pub use key::{Key, ParseKeyError};
#[cfg(feature = "lenient")]
pub use modifiers::serde::lenient::{Attempt, Lenient, Refused};
pub use modifiers::{
    amount::Amount,
    condition::{Comparison, Condition},
    doubt::Doubt,
    entry::Entry,
    error::ModifierError,
    event::Event,
    group::Group,
    handle::Handle,
    held::Held,
    modifier::Modifier,
    readable::{Asker, Subject},
    scaling::Scaling,
    store::Modifiers,
    tags::Tags,
};
pub use number::Number;
pub use per::Per;
pub use pools::Keep;
pub use reflect::{BreakpointInfo, InputInfo, KeyInfo, RuleInfo, SheetInfo};
pub use sheet::{Sheet, Totals};
pub use stat::{Stat, StatError};
pub use status::Status;
pub use step::Step;
pub use tunable::{PinnedTunables, Tunable, pin_tunables};
pub use value::{ParseValueError, Value};

/// The items that most files need to declare or use rules.
pub mod prelude {
    pub use crate::{Decimal, Modifier, Modifiers, Sheet, Step, breakpoint, progression, stat};
}
