//! Compiles and runs every Rust block of the README and the manual.
