//! Some of a layout's columns.

use super::Value;
use super::particle::column_of;
use crate::{Part, Particle};

/// One bit for each column. A layout has at most 32 parts, and a part has at most four columns.
#[derive(Clone, Copy, Default)]
pub(crate) struct ColumnSet(u128);

impl ColumnSet {
    #[inline(always)]
    pub fn range(first: usize, count: usize) -> Self {
        Self(u128::MAX.checked_shr(128 - count as u32).unwrap_or(0) << first)
    }

    #[inline(always)]
    pub fn insert(&mut self, column: usize) {
        self.0 |= 1 << column;
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it holds any column of the part `T` in the layout `P`.
    #[inline(always)]
    pub fn touches<P: Particle, T: Part>(self) -> bool {
        const { column_of::<P, T>() }.is_some_and(|first| self.0 & Self::range(first, T::Value::COLUMNS).0 != 0)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for ColumnSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let column = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        column
    }
}
