//! The procedural macro behind the `statblock` crate. Depend on that crate, not on this one.

mod driver;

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
