//! Asking for memory before it is needed. It does nothing on targets other than x86-64.
//!
//! The processor predicts long loops by itself, but not those of a small system or the scattered points of a trail.
//! The `targets` and `frame` benchmarks show the gain.
#![allow(unsafe_code)]

const LINE_BYTES: usize = 64;

/// The processor predicts the rest of a longer value, if that is read.
const MAX_LINES: usize = 64;

/// Starts to load `value` into the cache.
#[inline]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    // A value that is no larger than its alignment never crosses into a second line, so its loop is a constant.
    let misalignment = if size_of_val(value) <= align_of_val(value) { 0 } else { start.addr() % LINE_BYTES };
    for line in 0..(misalignment + size_of_val(value)).div_ceil(LINE_BYTES).min(MAX_LINES) {
        prefetch_line(start.wrapping_add(line * LINE_BYTES));
    }
}

/// Prefetches the first and the last byte. That finds all the lines of a short value, without a loop.
#[cfg(feature = "render")]
#[inline(always)]
pub(crate) fn prefetch_ends<T>(value: &[T]) {
    let ends = value.as_ptr_range();
    prefetch_line(ends.start);
    prefetch_line(ends.end.wrapping_byte_sub(1));
}

/// Prefetches `bytes` at a fixed distance after `start`, for a loop that writes forwards.
///
/// A store waits for its line, and the processor may not predict the next page. Write-combining memory ignores the hint.
#[cfg(feature = "render")]
#[inline(always)]
pub(crate) fn prefetch_later_stores(start: *const u8, bytes: usize) {
    const BYTES_AHEAD: usize = 8192;
    for line in 0..bytes.div_ceil(LINE_BYTES) {
        prefetch_line(start.wrapping_add(BYTES_AHEAD + line * LINE_BYTES));
    }
}

#[inline(always)]
pub(super) fn prefetch_line<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, so any address is allowed. Every x86-64 processor has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
