//! One expansion, on proc-macro2's tokens so that tests can run it without rustc.

#[cfg(test)]
mod tests;

pub use statblock_codegen::{Crate, compile};
