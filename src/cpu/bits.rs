//! Sets of rows, as one bit a row.

use std::ops::Range;

#[inline(always)]
pub(super) fn is_set(bits: &[u8], row: usize) -> bool {
    bits[row / 8] >> (row % 8) & 1 != 0
}

#[inline(always)]
pub(super) fn set(bits: &mut [u8], row: usize) {
    bits[row / 8] |= 1 << (row % 8);
}

#[inline(always)]
pub(super) fn flip(bits: &mut [u8], row: usize) {
    bits[row / 8] ^= 1 << (row % 8);
}

/// The bits of the batch at `index`, where a batch has 8 or 16 rows.
#[inline(always)]
pub(super) fn batch_bits<const N: usize>(bits: &[u8], index: usize) -> u16 {
    if const { N == 8 } { bits[index].into() } else { u16::from_le_bytes(bits.as_chunks().0[index]) }
}

#[inline(always)]
pub(super) fn set_batch_bits<const N: usize>(bits: &mut [u8], index: usize, batch: u16) {
    if const { N == 8 } {
        bits[index] = batch as u8;
    } else {
        bits.as_chunks_mut().0[index] = batch.to_le_bytes();
    }
}

/// The bits 64 at a time, with zeros past the end.
#[inline(always)]
pub(super) fn words(bits: &[u8]) -> impl Iterator<Item = u64> {
    let (whole, rest) = bits.as_chunks();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    whole.iter().map(|bytes| u64::from_le_bytes(*bytes)).chain((!rest.is_empty()).then_some(last))
}

/// A word with `count` bits set, from 1 to 64.
#[inline(always)]
pub(super) fn lowest_bits(count: usize) -> u64 {
    u64::MAX >> (u64::BITS as usize - count)
}

/// The index of each bit that is set, from the lowest.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}

/// Each row whose bit is set, from the first.
#[inline(always)]
pub(super) fn set_rows(bits: &[u8]) -> impl Iterator<Item = usize> {
    words(bits).enumerate().flat_map(|(index, word)| set_bits(word).map(move |bit| 64 * index + bit))
}

/// The first row from `from` on whose bit is set.
#[inline]
pub(super) fn next_set(bits: &[u8], from: usize) -> Option<usize> {
    let (first, next_byte) = (bits.get(from / 8)? >> (from % 8), from / 8 + 1);
    if first != 0 {
        return Some(from + first.trailing_zeros() as usize);
    }
    // Most of a pool has no dead left, so this skips a cache line at a time.
    let is_clear = |line: &&[u8; 64]| line.iter().fold(0, |any, byte| any | byte) == 0;
    let next_byte = next_byte + 64 * bits[next_byte..].as_chunks().0.iter().take_while(is_clear).count();
    let (index, word) = words(&bits[next_byte..]).enumerate().find(|&(_, word)| word != 0)?;
    Some(next_byte * 8 + index * 64 + word.trailing_zeros() as usize)
}

/// The start of the run of rows that ends before `end`, and whose bits are all `set`.
#[inline]
pub(super) fn run_start(bits: &[u8], mut end: usize, set: bool) -> usize {
    while end > 0 {
        // The rows of all the newborns are usually one run, so this skips a word at a time.
        if end.is_multiple_of(8) && bits[..end / 8].last_chunk() == Some(&[if set { !0 } else { 0 }; 8]) {
            end -= 64;
            continue;
        }
        let (byte, rows) = (bits[(end - 1) / 8], (end - 1) % 8 + 1);
        let same = (if set { byte } else { !byte } << (8 - rows)).leading_ones() as usize;
        end -= same;
        if same < rows {
            break;
        }
    }
    end
}

/// Makes the bits of `rows`, which is not empty, all `set`.
#[inline]
pub(super) fn fill(bits: &mut [u8], rows: Range<usize>, set: bool) {
    let (bytes, value) = (&mut bits[rows.start / 8..rows.end.div_ceil(8)], if set { !0 } else { 0 });
    let last = bytes.len() - 1;
    let ends = [(0, !(!0 << (rows.start % 8))), (last, !(!0 >> (rows.end.wrapping_neg() % 8)))];
    let ends = ends.map(|(index, outside): (usize, u8)| (index, outside & (bytes[index] ^ value)));
    bytes.fill(value);
    ends.into_iter().for_each(|(index, differing)| bytes[index] ^= differing);
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATTERNS: [[u8; 4]; 4] = [[0; 4], [!0; 4], [0x5a, 0xff, 0x01, 0x80], [0xf0, 0, 0, 0x3c]];

    #[test]
    fn one_row_is_found_among_many() {
        const ROWS: usize = 1600;
        for row in [0, 7, 8, 63, 64, 511, 512, 519, 520, 1100, ROWS - 1] {
            let (mut one_set, mut one_clear) = ([0; ROWS / 8], [!0; ROWS / 8]);
            flip(&mut one_set, row);
            flip(&mut one_clear, row);
            for at in 0..ROWS {
                assert_eq!(next_set(&one_set, at), (at <= row).then_some(row));
                let start = if row < at { row + 1 } else { 0 };
                assert_eq!((run_start(&one_set, at, false), run_start(&one_clear, at, true)), (start, start));
            }
        }
    }

    #[test]
    fn runs_and_fills_agree_with_one_bit_at_a_time() {
        for (bits, set) in PATTERNS.into_iter().flat_map(|bits| [(bits, false), (bits, true)]) {
            for end in 0..=32 {
                let run = (0..end).rev().take_while(|&row| is_set(&bits, row) == set).count();
                assert_eq!(run_start(&bits, end, set), end - run);
                for start in 0..end {
                    let (mut filled, mut flipped) = (bits, bits);
                    fill(&mut filled, start..end, set);
                    (start..end).filter(|&row| is_set(&bits, row) != set).for_each(|row| flip(&mut flipped, row));
                    assert_eq!(filled, flipped, "{start}..{end}");
                }
            }
        }
    }
}
