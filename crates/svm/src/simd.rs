//! The instruction set that every SIMD loop in lexcat uses.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

use crate::error::UnavailableLevel;

/// Set to one of [`available`] to use a lower level than the best.
pub const VARIABLE: &str = "LEXCAT_SIMD";

/// The levels that this CPU has, best first.
pub fn available() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        ("avx512", best.as_avx512().map(Simd::level)),
        ("avx2", best.as_avx2().map(Simd::level)),
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
        ("baseline", Some(Level::baseline())),
    ];
    #[cfg(target_arch = "aarch64")]
    let levels = [("neon", best.as_neon().map(Simd::level)), ("baseline", Some(Level::baseline()))];
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let levels = [("baseline", Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// The level that [`VARIABLE`] names, or the best if it is not set.
pub fn chosen() -> Result<Level, UnavailableLevel> {
    let levels = available();
    let wanted = std::env::var(VARIABLE).unwrap_or_default();
    for &(name, level) in &levels {
        if wanted.is_empty() || name == wanted {
            return Ok(level);
        }
    }
    let available = levels.iter().map(|&(name, _)| name).collect();
    Err(UnavailableLevel { variable: VARIABLE, wanted, available })
}

/// The level in use: the [`chosen`] one, or else the best. It is detected once.
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| chosen().unwrap_or_else(|_| Level::new()));
    *LEVEL
}

/// Asks for a cache line ahead of its use.
#[inline(always)]
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "the address is never read")]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and every x86-64 CPU has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
