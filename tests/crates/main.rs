//! What only shows in crates of their own, which these tests write and give to Cargo.

mod fingerprints;
mod help;
mod scratch;
mod syntax_fingerprints;
mod tunables;
