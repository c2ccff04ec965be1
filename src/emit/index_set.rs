//! A set of indices, whose gaps can be listed quickly.

use std::ops::Range;

/// One bit for each index. It takes no memory until it has had a member.
#[derive(Clone, Debug, Default)]
pub(crate) struct IndexSet(Vec<u64>);

impl IndexSet {
    /// The most indices that [`take_gap`](Self::take_gap) returns.
    pub const MAX_GAP: usize = 64;

    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    pub fn insert(&mut self, index: usize) {
        self.0.resize(self.0.len().max(index / 64 + 1), 0);
        self.0[index / 64] |= 1 << (index % 64);
    }

    /// Returns whether it was a member.
    #[inline]
    pub fn remove(&mut self, index: usize) -> bool {
        let bit = 1 << (index % 64);
        self.0.get_mut(index / 64).is_some_and(|word| std::mem::replace(word, *word & !bit) & bit != 0)
    }

    /// Finds the first indices of `rest` that are not members, and removes everything up to their end from it.
    #[inline]
    pub fn take_gap(&self, rest: &mut Range<usize>) -> Option<Range<usize>> {
        while rest.start < rest.end {
            let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
            let window = ((word(rest.start / 64) | word(rest.start / 64 + 1) << 64) >> (rest.start % 64)) as u64;
            if window & 1 == 0 {
                let gap = rest.start..rest.end.min(rest.start + window.trailing_zeros() as usize);
                rest.start = gap.end;
                return Some(gap);
            }
            rest.start += window.trailing_ones() as usize;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gaps_are_the_indices_that_are_not_members() {
        let is_member = |index: &usize| index % 7 == 3 || (60..200).contains(index) || *index == 255;
        let mut set = IndexSet::default();
        (0..300).filter(is_member).chain([10_000]).for_each(|index| set.insert(index));
        assert_eq!([set.remove(10_000), set.remove(10_000), set.remove(99_999)], [true, false, false]);
        let mut rest = 5..500;
        let gaps = Vec::from_iter(std::iter::from_fn(|| set.take_gap(&mut rest)));
        assert!(gaps.iter().all(|gap| gap.len() <= IndexSet::MAX_GAP));
        assert!(gaps.into_iter().flatten().eq((5..500).filter(|index| *index >= 300 || !is_member(index))));
    }
}
