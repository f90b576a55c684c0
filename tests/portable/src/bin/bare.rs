//! Prints the hash, and links only if nothing on the way can panic or allocate: the panic handler
//! calls a function that does not exist, and there is no allocator.

#![no_std]
#![no_main]

use core::ffi::{c_char, c_int};

#[link(name = "c")]
unsafe extern "C" {
    fn printf(format: *const c_char, ...) -> c_int;
    safe fn something_here_can_panic() -> !;
}

#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    something_here_can_panic()
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // SAFETY: the format takes one 64-bit integer.
    c_int::from(unsafe { printf(c"%016llx\n".as_ptr(), statblock_portable::hash()) } < 0)
}

/// The compiler's own routines name this, and nothing unwinds.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}
