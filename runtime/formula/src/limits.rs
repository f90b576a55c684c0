//! What keeps text that nobody has vetted from taking long, or much memory.

/// The limits on the text that a [`Library`](crate::Library) loads. Text past one is refused when it is
/// parsed, and the same text is refused on every machine.
///
/// A step is about one instruction of the interpreter, or a nanosecond or two.
///
/// ```
/// use statblock_formula::{Library, Limits};
///
/// let library = Library::new().limits(Limits::new().call_steps(1_000));
/// let error = library.rules("fn slow(n: u8) -> i32 = sum(k in 0..n, k * k % 7);").unwrap_err();
/// assert!(error.to_string().contains("more than the limit of 1000 steps"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) text_bytes: usize,
    pub(crate) nesting: usize,
    pub(crate) compile_steps: u64,
    pub(crate) call_steps: u64,
}

/// Any more could overflow a stack of 1 MiB in a debug build.
const MOST_NESTING: usize = 32;

impl Limits {
    /// Returns the usual limits.
    pub const fn new() -> Self {
        Self {
            text_bytes: 64 * 1024,
            nesting: MOST_NESTING,
            compile_steps: 10_000_000,
            call_steps: 1_000_000,
        }
    }

    /// Sets the length of one text, which is usually 64 KiB.
    pub const fn text_bytes(self, text_bytes: usize) -> Self {
        Self { text_bytes, ..self }
    }

    /// Sets the levels that a formula may nest to, which are usually 32 and never more.
    pub const fn nesting(self, levels: usize) -> Self {
        Self { nesting: if levels < MOST_NESTING { levels } else { MOST_NESTING }, ..self }
    }

    /// Sets the work of compiling one text, which is usually 10,000,000 steps.
    pub const fn compile_steps(self, compile_steps: u64) -> Self {
        Self { compile_steps, ..self }
    }

    /// Sets the work that one call could take at worst, which is usually 1,000,000 steps.
    pub const fn call_steps(self, call_steps: u64) -> Self {
        Self { call_steps, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
