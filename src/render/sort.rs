//! A stable radix sort of rows by 32-bit keys. `benches/frame.rs` races it against the standard sort.

const DIGIT_BITS: u32 = 11;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// Below this many entries, clearing and summing the buckets costs more than comparing.
const FEWEST_FOR_RADIX: usize = 384;

/// A row of a system, and the key that it is sorted by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub(crate) struct Entry {
    pub key: u32,
    pub row: u32,
}

/// A key that rises with `value`, and is the same for both zeros.
#[inline]
pub(crate) fn float_key(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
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
        let digit = |entry: &Entry, place: usize| (entry.key >> (place as u32 * DIGIT_BITS)) as usize % BUCKETS;
        let mut counts = [[0u32; BUCKETS]; 3];
        for entry in &*entries {
            counts[0][digit(entry, 0)] += 1;
            counts[1][digit(entry, 1)] += 1;
            counts[2][digit(entry, 2)] += 1;
        }

        let len = entries.len();
        self.spare.resize(self.spare.len().max(len), Entry::default());
        let (mut from, mut to, mut in_spare) = (entries, &mut self.spare[..len], false);
        for (place, next) in counts.iter_mut().enumerate() {
            let all_alike = next[digit(&from[0], place)] as usize == len;
            if all_alike {
                continue;
            }
            let mut total = 0;
            for count in next.iter_mut() {
                total += std::mem::replace(count, total);
            }
            for entry in &*from {
                let slot = &mut next[digit(entry, place)];
                to[*slot as usize] = *entry;
                *slot += 1;
            }
            (from, to, in_spare) = (to, from, !in_spare);
        }
        if in_spare {
            to.copy_from_slice(from);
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

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let (mut random, mut sorter) = (rand::rngs::StdRng::seed_from_u64(7), Sorter::default());
        for len in [5000, 0, 1, FEWEST_FOR_RADIX as u32 - 1, FEWEST_FOR_RADIX as u32] {
            // The masks leave different digits alike, whose passes are skipped.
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

    #[test]
    fn keys_rise_with_their_floats() {
        let floats = [f32::NEG_INFINITY, -2.0, -1e-40, 0.0, 1e-40, 1.0, 1.000_000_1, f32::INFINITY];
        assert!(floats.map(float_key).is_sorted_by(|a, b| a < b));
        assert_eq!(float_key(-0.0), float_key(0.0));
    }
}
