//! The rule compiler behind the `statblock` crate. Depend on that crate, not on this one.
//!
//! Data goes one way, through `syntax`, `model`, `analysis`, `lowering` and `emit`.

mod analysis;
mod diagnostic;
mod driver;
mod emit;
mod files;
mod limits;
mod lowering;
mod model;
mod number;
mod syntax;

use proc_macro::TokenStream;

/// What `stat!`, `progression!` and `breakpoint!` expand to.
#[doc(hidden)]
#[proc_macro]
pub fn compile(input: TokenStream) -> TokenStream {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    let invoker = driver::Crate {
        root: variable("CARGO_MANIFEST_DIR").into(),
        names: ["CARGO_CRATE_NAME", "CARGO_BIN_NAME"].map(variable),
    };
    driver::compile(input.into(), invoker).into()
}
