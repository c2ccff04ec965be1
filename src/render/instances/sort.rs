//! A stable radix sort of rows by 32-bit keys. `benches/frame.rs` compares it with the standard sort.

const BUCKETS: usize = 2048;
const PARTITIONS: usize = 64;
/// Up to this many entries, both buffers stay in the second-level cache.
const MAX_IN_CACHE: usize = 1 << 15;
/// Below this many entries, clearing and summing the buckets costs more than comparing.
const MIN_FOR_RADIX: usize = 384;

/// A row of a system, and the key that it is sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub(crate) struct Entry {
    pub key: u32,
    pub row: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Sorter {
    scratch: Vec<Entry>,
}

impl Sorter {
    /// Sorts by key. Equal keys keep their order.
    pub fn sort(&mut self, entries: &mut [Entry]) {
        if entries.len() < MIN_FOR_RADIX {
            return entries.sort_by_key(|entry| entry.key);
        }
        self.scratch.resize(self.scratch.len().max(entries.len()), Entry::default());
        let scratch = &mut self.scratch[..entries.len()];
        let (min_key, max_key) = entries
            .iter()
            .fold((u32::MAX, 0), |(min_key, max_key), entry| (entry.key.min(min_key), entry.key.max(max_key)));
        let bits = u32::BITS - (max_key - min_key).leading_zeros();
        if entries.len() <= MAX_IN_CACHE {
            return sort_digits(entries, scratch, min_key, bits, false);
        }
        // One pass through memory splits the keys by their highest bits, into partitions that fit the cache.
        let low_bits = bits.saturating_sub(PARTITIONS.ilog2());
        let mut start = 0;
        for end in distribute::<PARTITIONS>(entries, scratch, min_key, low_bits).map(|end| end as usize) {
            sort_digits(&mut scratch[start..end], &mut entries[start..end], min_key, low_bits, true);
            start = end;
        }
    }

    /// Orders each group of equal keys by `tie_key(row)`, which replaces their keys.
    pub fn break_ties(&mut self, sorted: &mut [Entry], tie_key: impl Fn(u32) -> u32) {
        for tied in sorted.chunk_by_mut(|a, b| a.key == b.key).filter(|group| group.len() > 1) {
            tied.iter_mut().for_each(|entry| entry.key = tie_key(entry.row));
            self.sort(tied);
        }
    }
}

/// Sorts by the low `bits` of `key - min_key`. Each pass copies the entries from one slice to the other.
///
/// The result is in `to` if `must_copy` is true, and otherwise in `from`.
fn sort_digits<'a>(mut from: &'a mut [Entry], mut to: &'a mut [Entry], min_key: u32, bits: u32, mut must_copy: bool) {
    for shift in (0..bits).step_by(BUCKETS.ilog2() as usize) {
        distribute::<BUCKETS>(from, to, min_key, shift);
        (from, to) = (to, from);
        must_copy = !must_copy;
    }
    if must_copy {
        to.copy_from_slice(from);
    }
}

/// Copies the entries in order of one digit of `key - min_key`, and returns where each of its `N` values ends.
fn distribute<const N: usize>(from: &[Entry], to: &mut [Entry], min_key: u32, shift: u32) -> [u32; N] {
    let digit = |entry: &Entry| ((entry.key - min_key) >> shift) as usize % N;
    let mut next = [0; N];
    from.iter().for_each(|entry| next[digit(entry)] += 1);
    let mut total = 0;
    for count in &mut next {
        total += std::mem::replace(count, total);
    }
    for entry in from {
        let index = next[digit(entry)];
        next[digit(entry)] = index + 1;
        to[index as usize] = *entry;
    }
    next
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let mut random = rand::rngs::StdRng::seed_from_u64(7);
        let mut sorter = Sorter::default();
        for len in [MAX_IN_CACHE as u32 + 1, 5000, 0, 1, MIN_FOR_RADIX as u32 - 1, MIN_FOR_RADIX as u32] {
            // The masks give keys of different widths, and so different numbers of passes.
            for mask in [u32::MAX, 0, 0xf, 0xf000_000f, 0x000f_f000] {
                let mut entries: Vec<_> =
                    (0..len).map(|row| Entry { key: random.random::<u32>() & mask, row }).collect();
                let mut expected = entries.clone();
                expected.sort_by_key(|entry| entry.key);
                sorter.sort(&mut entries);
                assert_eq!(entries, expected);
            }
        }
    }
}
