//! Some of a layout's columns.

/// One bit for each column. A layout has at most 32 parts, and a part has at most four columns.
#[derive(Clone, Copy, Debug, Default)]
pub struct ColumnSet(pub(super) u128);

impl ColumnSet {
    #[inline(always)]
    pub fn range(first: usize, count: usize) -> Self {
        Self(u128::MAX.checked_shr(128 - count as u32).unwrap_or(0) << first)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn insert(&mut self, column: usize) {
        self.0 |= 1 << column;
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it holds any of `count` columns from `first` on.
    #[inline(always)]
    pub fn touches(self, first: usize, count: usize) -> bool {
        self.0 & Self::range(first, count).0 != 0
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
