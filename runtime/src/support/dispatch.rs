//! Runs a loop on the widest vector instructions that the processor has.
//!
//! The loop arrives as an `#[inline(always)]` closure, so each function here compiles its own copy
//! with its own instructions. Rust never fuses or reorders float operations, so all copies agree.

/// An instruction set that batches are compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    Portable,
    Avx2,
    Avx512,
}

pub use chosen::{best_path, limit_path, over_columns, over_structs};

#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
mod chosen {
    use super::Path;

    pub fn best_path() -> Path {
        Path::Portable
    }

    pub fn limit_path(_widest: Path) {}

    #[inline(always)]
    pub fn over_columns<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    pub use over_columns as over_structs;
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[allow(unsafe_code)]
mod chosen {
    use core::sync::atomic::{AtomicU8, Ordering};
    use std::is_x86_feature_detected as has;

    use super::Path;

    static LIMIT: AtomicU8 = AtomicU8::new(Path::Avx512 as u8);

    /// Returns the path that batches take now.
    #[inline]
    pub fn best_path() -> Path {
        let limit = LIMIT.load(Ordering::Relaxed);
        if limit < Path::Avx2 as u8 || !(has!("avx2") && has!("bmi1") && has!("bmi2")) {
            Path::Portable
        } else if limit >= Path::Avx512 as u8
            && has!("avx512f")
            && has!("avx512bw")
            && has!("avx512dq")
            && has!("avx512vl")
        {
            Path::Avx512
        } else {
            Path::Avx2
        }
    }

    /// Keeps every later batch at or below `widest`, so that tests can take each path in turn.
    pub fn limit_path(widest: Path) {
        LIMIT.store(widest as u8, Ordering::Relaxed);
    }

    #[inline]
    pub fn over_columns<R>(work: impl FnOnce() -> R) -> R {
        match best_path() {
            Path::Portable => work(),
            // SAFETY: `best_path` found every feature that `on_avx2` enables.
            Path::Avx2 => unsafe { on_avx2(work) },
            // SAFETY: `best_path` found every feature that `on_avx512` enables.
            Path::Avx512 => unsafe { on_avx512(work) },
        }
    }

    /// Stops at AVX2: over structs AVX-512 scatters its stores, which is slower.
    #[inline]
    pub fn over_structs<R>(work: impl FnOnce() -> R) -> R {
        match best_path() {
            Path::Portable => work(),
            // SAFETY: for either path, `best_path` found every feature that `on_avx2` enables.
            Path::Avx2 | Path::Avx512 => unsafe { on_avx2(work) },
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn on_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,avx512f,avx512bw,avx512dq,avx512vl")]
    fn on_avx512<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
