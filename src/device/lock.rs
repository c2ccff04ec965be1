//! Locking what several systems or renderers share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in another thread leaves no partial state. Caches only add complete entries, and the user's code only writes
/// to a tape, which is cleared before each recording.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
