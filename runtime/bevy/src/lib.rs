//! A [Bevy](https://bevy.org) plugin for [statblock]'s sheets.
//!
//! A [`SheetPlugin`] gives each sheet a [`Derived`] component, lets its modifiers pulse and expire on
//! the fixed timestep, and says so in messages.
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use statblock::prelude::*;
//! use statblock_bevy::{Derived, SheetPlugin};
//!
//! stat! {
//!     #[derive(Component)]
//!     pub struct Hero { pub level: i32 in 1..=60 = 1, pub buffs: Modifiers<HeroGroup, 8> }
//!     impl Hero { pub fn attack(&self) -> i32 { base level * 10; modifiable; } }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(SheetPlugin::<Hero>::new());
//! let hero = app.world_mut().spawn(Hero::default()).id();
//!
//! app.world_mut().get_mut::<Hero>(hero).unwrap().level = 5;
//! app.update();
//! assert_eq!(app.world().get::<Derived<Hero>>(hero).unwrap().attack, 50);
//! ```
//!
//! # Features
//!
//! - `reflect` (default): `Reflect` for statblock's own types, so that a sheet can derive it.
//! - `assets` (default): gear from asset files.
//! - `formula`: formulas and rules from asset files.
//! - `tuning`: tuning files and tables change the running game.

#[cfg(feature = "assets")]
mod assets;
mod breakpoints;
mod derived;
mod plugin;
mod schedule;
mod time;

#[cfg(feature = "formula")]
pub use assets::formulas::{FormulaAsset, FormulaPlugin, RulesAsset, RulesPlugin};
#[cfg(feature = "assets")]
pub use assets::{gear::Gear, modifiers::ModifierAsset, tuning::TuningPlugin};
pub use breakpoints::{Lapsed, Rose};
pub use derived::Derived;
pub use plugin::{SheetComponent, SheetPlugin};
pub use schedule::StatblockSystems;
pub use time::{Expired, Pulsed};

#[cfg(all(doctest, feature = "formula"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
