//! [`statblock`]'s rules, loaded from text while a game runs: for mods, downloaded balance data and tools.
//!
//! The text goes through the same compiler as the macros, so it has the same checks and messages, and
//! gives the same bits. What parses cannot fail, panic or allocate when it is evaluated.
//!
//! ```
//! use statblock_formula::{Formula, Rules};
//!
//! statblock::stat! { pub struct Hero { pub strength: i32, pub level: i32 in 1..=60 } }
//!
//! let bonus: Formula<Hero, i32> = "Strength * 1.5 + Level * 2".parse()?;
//! assert_eq!(bonus.eval(&Hero { strength: 10, level: 20 }), 55);
//!
//! let rules: Rules = "fn wound(hit: i32 in 0.., armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);".parse()?;
//! assert_eq!(rules.get("wound").unwrap().call(&[90.into(), 50.into()])?, 60);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Library`] lends compiled rules and tables to the text, sets its [`Limits`], and makes a
//! [`Signature`] for formulas that take more than one sheet.
//!
//! # Features
//!
//! - `serde`: a [`Formula`] and [`Rules`] are read and written as their text.

#![warn(missing_docs)]

mod error;
mod explain;
mod formula;
mod front;
mod function;
mod library;
mod limits;
mod machine;
mod module;
mod rules;
#[cfg(feature = "serde")]
mod serde;
mod signature;
mod translate;
mod types;
mod untyped;

pub use error::{CallError, Error, Message};
pub use formula::Formula;
pub use function::{Function, Inputs, Output};
pub use library::{Item, Library};
pub use limits::Limits;
pub use rules::{Rule, Rules};
pub use signature::Signature;
#[doc(inline)]
pub use statblock::__private::lent::AnyRoller;
