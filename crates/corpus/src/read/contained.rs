//! Keeping a panic inside a library from ending the run.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::refusal::Refusal;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// The caller must not use again what `read` was changing when it panicked.
pub(super) fn contained<T>(read: impl FnOnce() -> T) -> Result<T, Refusal> {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CONTAINED.get() {
                report(panic);
            }
        }));
    });
    IS_CONTAINED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_CONTAINED.set(false);
    outcome.map_err(|_| {
        Refusal::corrupt("it is damaged, or of a kind that its reader does not know; save it again")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_refusal() {
        assert_eq!(contained(|| 1).ok(), Some(1));
        assert!(contained(|| panic!()).is_err_and(|it| it.reason.is_unreadable()));
    }
}
