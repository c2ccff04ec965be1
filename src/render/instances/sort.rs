//! A stable radix sort of rows by 32-bit keys. `benches/frame.rs` races it against the standard sort.

const BUCKETS: usize = 2048;
const PIECES: usize = 64;
/// Up to this many entries, both buffers stay in the second-level cache.
const MOST_IN_CACHE: usize = 1 << 15;
/// Below this many entries, clearing and summing the buckets costs more than comparing.
const FEWEST_FOR_RADIX: usize = 384;

/// A row of a system, and the key that it is sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub(crate) struct Entry {
    pub key: u32,
    pub row: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Sorter {
    spare: Vec<Entry>,
}

impl Sorter {
    /// Sorts by key. Equal keys keep their order.
    pub fn sort(&mut self, entries: &mut [Entry]) {
        if entries.len() < FEWEST_FOR_RADIX {
            return entries.sort_by_key(|entry| entry.key);
        }
        self.spare.resize(self.spare.len().max(entries.len()), Entry::default());
        let spare = &mut self.spare[..entries.len()];
        let (least, most) =
            entries.iter().fold((u32::MAX, 0), |(least, most), entry| (entry.key.min(least), entry.key.max(most)));
        let bits = u32::BITS - (most - least).leading_zeros();
        if entries.len() <= MOST_IN_CACHE {
            return sort_digits(entries, spare, least, bits, false);
        }
        // One pass through memory splits the keys by their highest bits, into pieces that fit the cache.
        let (low_bits, mut start) = (bits.saturating_sub(PIECES.ilog2()), 0);
        for end in distribute::<PIECES>(entries, spare, least, low_bits).map(|end| end as usize) {
            sort_digits(&mut spare[start..end], &mut entries[start..end], least, low_bits, true);
            start = end;
        }
    }

    /// Orders each run of equal keys by `second(row)`, which replaces their keys.
    pub fn break_ties(&mut self, sorted: &mut [Entry], second: impl Fn(u32) -> u32) {
        for tied in sorted.chunk_by_mut(|a, b| a.key == b.key).filter(|run| run.len() > 1) {
            tied.iter_mut().for_each(|entry| entry.key = second(entry.row));
            self.sort(tied);
        }
    }
}

/// Sorts by the low `bits` of `key - least`, back and forth between the slices. The result is in `to` if `moving`.
fn sort_digits<'a>(mut from: &'a mut [Entry], mut to: &'a mut [Entry], least: u32, bits: u32, mut moving: bool) {
    for shift in (0..bits).step_by(BUCKETS.ilog2() as usize) {
        distribute::<BUCKETS>(from, to, least, shift);
        (from, to, moving) = (to, from, !moving);
    }
    if moving {
        to.copy_from_slice(from);
    }
}

/// Copies the entries in order of one digit of `key - least`, and returns where each of its `N` values ends.
fn distribute<const N: usize>(from: &[Entry], to: &mut [Entry], least: u32, shift: u32) -> [u32; N] {
    let digit = |entry: &Entry| ((entry.key - least) >> shift) as usize % N;
    let mut next = [0; N];
    from.iter().for_each(|entry| next[digit(entry)] += 1);
    let mut total = 0;
    for count in &mut next {
        total += std::mem::replace(count, total);
    }
    for entry in from {
        let slot = next[digit(entry)];
        next[digit(entry)] = slot + 1;
        to[slot as usize] = *entry;
    }
    next
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let (mut random, mut sorter) = (rand::rngs::StdRng::seed_from_u64(7), Sorter::default());
        for len in [MOST_IN_CACHE as u32 + 1, 5000, 0, 1, FEWEST_FOR_RADIX as u32 - 1, FEWEST_FOR_RADIX as u32] {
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
