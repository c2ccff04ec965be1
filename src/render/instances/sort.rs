//! A stable sort of indices by 64-bit keys. `benches/frame.rs` compares it with the standard sort.
//!
//! Two passes of a radix sort use only the highest bits in which the keys differ. That puts nearly every index in its
//! place. The few that those bits cannot tell apart are then sorted again.

use crate::inline_lanes;
use crate::lanes::isa::{Isa, Job};
use crate::lanes::simd::{Simd, SimdLanes};

const MAX_DIGIT_BITS: u32 = 11;
const BUCKETS: usize = 1 << MAX_DIGIT_BITS;
/// Below this many keys, clearing and summing the buckets costs more than comparing.
const MIN_FOR_RADIX: usize = 48;

/// The index of a key, below two digits of that key.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry(u64);

#[inline_lanes]
impl Entry {
    fn new(digits: u64, index: usize) -> Self {
        Self(digits << 32 | index as u64)
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    fn digits(self) -> usize {
        (self.0 >> 32) as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Sorter {
    entries: Vec<Entry>,
    scratch: Scratch,
}

#[derive(Debug, Default)]
struct Scratch {
    entries: Vec<Entry>,
    /// The buckets of both digits. A small sort uses few, and clears only those.
    buckets: Vec<u32>,
}

impl Sorter {
    /// Sorts the indices of `keys`. Those of equal keys rise, or fall if `reverses_ties`.
    pub fn sort(&mut self, keys: &[u64], reverses_ties: bool) -> &[Entry] {
        self.entries.resize(keys.len(), Entry::default());
        let job = SortJob { entries: &mut self.entries, scratch: &mut self.scratch, reverses_ties };
        Isa::best().run(&keys, job);
        &self.entries
    }

    /// The result of the last sort.
    pub fn sorted(&self) -> &[Entry] {
        &self.entries
    }
}

/// It uses no lanes, but its loops are vectorised for the instruction set.
struct SortJob<'a> {
    entries: &'a mut [Entry],
    scratch: &'a mut Scratch,
    reverses_ties: bool,
}

#[inline_lanes]
impl Job<&[u64]> for SortJob<'_> {
    type Output = ();

    fn run<S: Simd>(self, _: SimdLanes<'_, S>, keys: &&[u64]) {
        let digits = Digits::of(keys.iter().copied());
        for (index, (entry, &key)) in self.entries.iter_mut().zip(*keys).enumerate() {
            *entry = Entry::new(digits.of_key(key), index);
        }
        if self.reverses_ties {
            self.entries.reverse();
        }
        digits.sort(keys, self.entries, self.scratch);
    }
}

/// Which bits of some keys are their two digits.
#[derive(Clone, Copy)]
struct Digits {
    min: u64,
    max: u64,
    shift: u32,
    /// The bits of one digit.
    bits: u32,
}

#[inline_lanes]
impl Digits {
    fn of(keys: impl ExactSizeIterator<Item = u64>) -> Self {
        let bits = (keys.len().max(1).ilog2() / 2 + 4).min(MAX_DIGIT_BITS);
        let (mut min, mut max) = (u64::MAX, 0);
        for key in keys {
            (min, max) = (min.min(key), max.max(key));
        }
        Self { min, max, shift: (u64::BITS - max.wrapping_sub(min).leading_zeros()).saturating_sub(2 * bits), bits }
    }

    fn of_key(self, key: u64) -> u64 {
        key.wrapping_sub(self.min) >> self.shift
    }

    /// Sorts entries that hold these digits.
    fn sort(self, keys: &[u64], entries: &mut [Entry], scratch: &mut Scratch) {
        if entries.len() < MIN_FOR_RADIX {
            return sort_again(keys, entries, scratch);
        }
        if self.min != self.max {
            self.distribute_twice(entries, scratch);
        }
        if self.shift > 0 {
            break_ties(keys, entries, scratch);
        }
    }

    fn distribute_twice(self, entries: &mut [Entry], scratch: &mut Scratch) {
        let low = |entry: Entry| entry.digits() & ((1 << self.bits) - 1) & (BUCKETS - 1);
        let high = |entry: Entry| entry.digits() >> self.bits & (BUCKETS - 1);
        let (next_low, next_high) = grow_to(&mut scratch.buckets, 2 * BUCKETS).split_at_mut(BUCKETS);
        next_low[..1 << self.bits].fill(0);
        next_high[..1 << self.bits].fill(0);
        for &entry in &*entries {
            next_low[low(entry)] += 1;
            next_high[high(entry)] += 1;
        }
        counts_to_starts(&mut next_low[..1 << self.bits]);
        counts_to_starts(&mut next_high[..1 << self.bits]);
        let scratch = grow_to(&mut scratch.entries, entries.len());
        distribute(entries, next_low, low, |place, _, entry| scratch[place] = entry);
        distribute(scratch, next_high, high, |place, _, entry| entries[place] = entry);
    }
}

/// Sorts each run of entries that have the same digits.
#[inline_lanes]
fn break_ties(keys: &[u64], entries: &mut [Entry], scratch: &mut Scratch) {
    // Nobody can predict where the ties are, so they are found 32 at a time without a branch.
    let mut first = 0;
    while first + 1 < entries.len() {
        let mut ties = 0u32;
        let count = (entries.len() - 1 - first).min(32);
        let (these, nexts) = (&entries[first..][..count], &entries[first + 1..][..count]);
        for bit in 0..count {
            ties |= u32::from(these[bit].digits() == nexts[bit].digits()) << bit;
        }
        let mut end = first + 32;
        while ties != 0 {
            let (start, len) = (ties.trailing_zeros(), (ties >> ties.trailing_zeros()).trailing_ones());
            ties &= ties.wrapping_add(1 << start);
            let mut run = first + start as usize..first + (start + len) as usize + 1;
            if start + len == 32 {
                let digits = entries[run.start].digits();
                run.end += entries[run.end..].iter().take_while(|entry| entry.digits() == digits).count();
                end = run.end;
            }
            match &mut entries[run] {
                [a, b] => {
                    let is_reversed = keys[a.index()] > keys[b.index()];
                    (*a, *b) = std::hint::select_unpredictable(is_reversed, (*b, *a), (*a, *b));
                }
                tied => sort_again(keys, tied, scratch),
            }
        }
        first = end;
    }
}

/// Sorts entries whatever digits they hold.
fn sort_again(keys: &[u64], entries: &mut [Entry], scratch: &mut Scratch) {
    if entries.len() < MIN_FOR_RADIX {
        entries.sort_by_key(|entry| keys[entry.index()]);
    } else {
        sort_by_lower_digits(keys, entries, scratch);
    }
}

#[inline(never)]
fn sort_by_lower_digits(keys: &[u64], entries: &mut [Entry], scratch: &mut Scratch) {
    let digits = Digits::of(entries.iter().map(|entry| keys[entry.index()]));
    entries.iter_mut().for_each(|entry| *entry = Entry::new(digits.of_key(keys[entry.index()]), entry.index()));
    digits.sort(keys, entries, scratch);
}

/// Replaces each count with the sum of those before it.
#[inline]
pub(super) fn counts_to_starts(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += std::mem::replace(count, total);
    }
}

/// Calls `put(place, index, item)` for each item. `next` holds the next free place of each bucket.
///
/// The read of a counter may wait until all earlier stores have their addresses, and those come from counters.
/// So several places are taken before any is used: see the sorting row of `benches/frame.rs`.
#[inline_lanes]
pub(super) fn distribute<T: Copy>(
    items: &[T],
    next: &mut [u32],
    bucket_of: impl Fn(T) -> usize,
    mut put: impl FnMut(usize, usize, T),
) {
    const TOGETHER: usize = 8;
    let mut take_place = |item: T| {
        let next = &mut next[bucket_of(item)];
        std::mem::replace(next, *next + 1) as usize
    };
    let (chunks, rest) = items.as_chunks::<TOGETHER>();
    for (chunk, &items) in chunks.iter().enumerate() {
        let mut places = [0; TOGETHER];
        for index in 0..TOGETHER {
            places[index] = take_place(items[index]);
        }
        for index in 0..TOGETHER {
            put(places[index], chunk * TOGETHER + index, items[index]);
        }
    }
    for (index, &item) in (chunks.len() * TOGETHER..).zip(rest) {
        put(take_place(item), index, item);
    }
}

/// Grows `memory` if needed, and returns its first `len` items.
/// It never shrinks, so it does not have to be filled with zeros again.
pub(crate) fn grow_to<T: Copy + Default>(memory: &mut Vec<T>, len: usize) -> &mut [T] {
    memory.resize(memory.len().max(len), T::default());
    &mut memory[..len]
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        let mut random = rand::rngs::StdRng::seed_from_u64(7);
        let mut sorter = Sorter::default();
        for (len, reverses_ties) in
            [20_000, 5000, 0, 1, MIN_FOR_RADIX - 1, MIN_FOR_RADIX].into_iter().zip([true, false].into_iter().cycle())
        {
            // The masks give keys of different widths, and runs of different lengths that need sorting again.
            for mask in
                [u64::MAX, 0, 0xf, 0xf000_000f, 0x000f_f000, 0xfff << 52 | 0xff, 0x1ff << 55 | 3, 0x8000_0300_0000_ffff]
            {
                let keys = Vec::from_iter((0..len).map(|_| random.random::<u64>() & mask));
                let mut expected =
                    Vec::from_iter((0..len).map(|index| if reverses_ties { len - 1 - index } else { index }));
                expected.sort_by_key(|&index| keys[index]);
                assert_eq!(
                    Vec::from_iter(sorter.sort(&keys, reverses_ties).iter().map(|entry| entry.index())),
                    expected
                );
            }
        }
    }
}
