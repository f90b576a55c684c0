//! Compiles and runs every Rust block of the README and the manual.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/language.md")]
mod language {}

#[doc = include_str!("../../docs/pipelines.md")]
mod pipelines {}

#[doc = include_str!("../../docs/sheets.md")]
mod sheets {}

#[doc = include_str!("../../docs/tables.md")]
mod tables {}

#[doc = include_str!("../../docs/collections.md")]
mod collections {}

#[doc = include_str!("../../docs/numbers.md")]
mod numbers {}

#[doc = include_str!("../../docs/diagnostics.md")]
mod diagnostics {}

#[doc = include_str!("../../docs/modifiers.md")]
mod modifiers {}

#[doc = include_str!("../../docs/scaling.md")]
mod scaling {}

#[doc = include_str!("../../docs/time.md")]
mod time {}

#[doc = include_str!("../../docs/dice.md")]
mod dice {}

#[doc = include_str!("../../docs/loading.md")]
mod loading {}

#[doc = include_str!("../../docs/saves.md")]
mod saves {}

#[doc = include_str!("../../docs/asking.md")]
mod asking {}

#[doc = include_str!("../../docs/tooltips.md")]
mod tooltips {}

#[doc = include_str!("../../docs/workbench.md")]
mod workbench {}

#[doc = include_str!("../../docs/designers.md")]
mod designers {}

#[doc = include_str!("../../docs/other-systems.md")]
mod other_systems {}
