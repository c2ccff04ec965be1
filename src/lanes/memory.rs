//! The memory of one batch on the CPU.
//!
//! The contract of this module: a [`BatchMemory`] acts as a shared slice of cells. It can be copied, but it stays on
//! its thread, and no Rust reference to its words exists during its lifetime.
#![allow(unsafe_code)]

use super::ops::WIDTH;
use crate::inline_lanes;
use std::marker::PhantomData;

/// `N` rows of some columns.
///
/// A column past the last one stands for the last one. Unlike a check, that needs no branch in a loop.
#[derive(Clone, Copy, Debug)]
pub struct BatchMemory<'a, const N: usize = WIDTH> {
    base: *mut u32,
    stride: usize,
    last_column: usize,
    is_writable: bool,
    borrow: PhantomData<&'a ()>,
}

#[inline_lanes]
impl<'a, const N: usize> BatchMemory<'a, N> {
    /// # Safety
    /// For `'a`, the `N` words at `base + column * stride` must be readable, for each column up to `last_column`.
    /// If `is_writable`, they must be writable too, and be reached only through raw pointers on this thread.
    pub(crate) unsafe fn new(base: *mut u32, stride: usize, last_column: usize, is_writable: bool) -> Self {
        Self { base, stride, last_column, is_writable, borrow: PhantomData }
    }

    /// # Panics
    /// If there are no columns.
    pub(crate) fn over(columns: &'a mut [[u32; N]]) -> Self {
        let last_column = columns.len().checked_sub(1).expect("there is a column");
        // SAFETY: these are the words of `columns`, which is borrowed uniquely for `'a`.
        unsafe { Self::new(columns.as_mut_ptr().cast(), N, last_column, true) }
    }

    fn locate(self, column: usize) -> *mut [u32; N] {
        let column = if column < self.last_column { column } else { self.last_column };
        self.base.wrapping_add(column.wrapping_mul(self.stride)).cast()
    }

    pub(crate) fn load(self, column: usize) -> [u32; N] {
        // SAFETY: `locate` gives one of the columns that `new` was promised.
        unsafe { *self.locate(column) }
    }

    pub(crate) fn store(self, column: usize, words: [u32; N]) {
        assert!(self.is_writable);
        // SAFETY: as in `load`, and the words are writable.
        unsafe { *self.locate(column) = words }
    }
}
