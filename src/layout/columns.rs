//! Column storage: one aligned column for each scalar component, in one allocation.
//!
//! The contract of this module: a [`Rows`] has sole access, for its lifetime, to `len` rows of every column of one
//! allocation, starting at `base`. Its safe methods check each column and row against that. Every bit pattern is a
//! valid `u32` and the allocation starts zeroed, so no row is ever uninitialised.
//! [`Batches`] have the same access, from a `Rows` or from an array that is borrowed uniquely.
#![allow(unsafe_code)]

use super::Layout;
use super::column_set::ColumnSet;
use super::particle::is_dynamic;
use super::prefetch::prefetch_line;
use crate::lanes::memory::BatchMemory;
use crate::lanes::ops::WIDTH;
use crate::{Particle, inline_lanes};
use std::marker::PhantomData;
use std::ops::Range;

/// The words in a cache line.
pub(crate) const LINE: usize = 16;

/// The lines at the start of a column that are prefetched.
const PREFETCHED_LINES: usize = 8;

/// The minimum distance between columns, in words. A loop over plain Rust covers at most this many rows.
pub(crate) const MIN_STRIDE: usize = 32;

pub(crate) struct Columns<P: Particle> {
    words: Box<[u32]>,
    /// Where the first column starts, so that it lies on a cache line.
    start: usize,
    stride: usize,
    layout: Layout<P>,
}

impl<P: Particle> Columns<P> {
    /// Zeroed columns of at least `rows` rows, or `None` if the memory cannot be allocated.
    pub fn new(layout: Layout<P>, rows: usize) -> Option<Self> {
        Self::reusing(Box::default(), layout, rows)
    }

    /// Like [`new`](Self::new), but if `words` is large enough, the columns are in it and are not zeroed.
    pub fn reusing(mut words: Box<[u32]>, layout: Layout<P>, rows: usize) -> Option<Self> {
        // Columns that are a power of two apart compete for the same cache sets, which doubles the time of a pass.
        let stride = match rows.div_ceil(LINE) {
            _ if rows <= MIN_STRIDE => MIN_STRIDE,
            lines @ ..1024 => LINE * (lines | 1),
            lines => LINE * (lines.next_multiple_of(64) + 7),
        };
        u32::try_from(stride).ok()?;
        let len = stride.checked_mul(layout.columns().max(1))?.checked_add(LINE)?;
        if words.len() < len {
            words = bytemuck::try_zeroed_slice_box(len).ok()?;
        }
        let start = (LINE - words.as_ptr().addr() / 4 % LINE) % LINE;
        Some(Self { words, start, stride, layout })
    }

    pub fn into_words(self) -> Box<[u32]> {
        self.words
    }

    /// Takes the layout and the first `len` rows of `other`, which must have as many columns.
    pub fn copy_from(&mut self, other: &Self, len: usize) {
        assert_eq!(self.layout.columns(), other.layout.columns());
        self.layout = other.layout;
        self.slices_mut(0, len).zip(other.slices(0, len)).for_each(|(to, from)| to.copy_from_slice(from));
    }

    /// The first `len` rows of each column, starting with column `first`.
    pub fn slices(&self, first: usize, len: usize) -> impl Iterator<Item = &[u32]> {
        self.words[self.start..]
            .chunks_exact(self.stride)
            .take(self.layout.columns())
            .skip(first)
            .map(move |column| &column[..len])
    }

    pub fn slices_mut(&mut self, first: usize, len: usize) -> impl Iterator<Item = &mut [u32]> {
        let columns = self.layout.columns();
        self.words[self.start..]
            .chunks_exact_mut(self.stride)
            .take(columns)
            .skip(first)
            .map(move |column| &mut column[..len])
    }

    #[inline(always)]
    pub fn word(&self, column: usize, row: usize) -> u32 {
        assert!(column < self.layout.columns() && row < self.stride);
        // SAFETY: `words` holds `start` words and then `columns` columns of `stride` rows.
        unsafe { *self.words.get_unchecked(self.start + column * self.stride + row) }
    }

    /// Rows `index * WIDTH..`, for reading. Rows past the last particle hold garbage.
    #[inline(always)]
    pub fn batch(&self, index: usize) -> BatchMemory<'_> {
        assert!(index < self.stride / WIDTH);
        let base = self.words.as_ptr().wrapping_add(self.start + index * WIDTH).cast_mut();
        // SAFETY: as in `word`. The whole batch lies below `stride`, and there is always at least one column.
        unsafe { BatchMemory::new(base, self.stride, self.layout.columns().saturating_sub(1), false) }
    }

    #[inline(always)]
    pub fn particle(&self, row: usize) -> P {
        self.layout.read(
            #[inline(always)]
            |column| self.word(column, row),
        )
    }

    #[inline(always)]
    pub fn layout(&self) -> Layout<P> {
        self.layout
    }

    /// Prefetches the first of the `len` rows of some columns. The processor predicts the later ones.
    #[inline]
    pub fn prefetch_start(&self, columns: ColumnSet, len: usize) {
        let last_line = len.saturating_sub(1) / LINE;
        // A short column repeats its last line, which takes fewer instructions than a loop that stops there.
        let offsets: [usize; PREFETCHED_LINES] = std::array::from_fn(|line| line.min(last_line) * LINE);
        for column in columns {
            let first = self.words.as_ptr().wrapping_add(self.start + column * self.stride);
            offsets.iter().for_each(|&offset| prefetch_line(first.wrapping_add(offset)));
        }
    }

    pub fn rows(&mut self) -> Rows<'_> {
        let base = self.words[self.start..].as_mut_ptr();
        let extra_stride = (self.stride - MIN_STRIDE) as u32;
        Rows { base, extra_stride, len: self.stride, columns: self.layout.columns(), borrow: PhantomData }
    }
}

/// Sole access to a range of rows. Ranges that do not overlap can be stepped on different threads.
pub(crate) struct Rows<'a> {
    base: *mut u32,
    /// The stride minus `MIN_STRIDE`. In this form, the optimiser can prove that columns do not overlap. It then
    /// removes the stores of parts that plain Rust does not change, and vectorises the rest. See the `targets`
    /// benchmark.
    extra_stride: u32,
    len: usize,
    columns: usize,
    borrow: PhantomData<&'a mut [u32]>,
}

// SAFETY: a `Rows` is equivalent to a set of `&mut [u32]`, and those are `Send`.
unsafe impl Send for Rows<'_> {}

#[inline_lanes]
impl<'a> Rows<'a> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The same rows. For a static layout, the optimiser then knows how many columns they have.
    ///
    /// # Panics
    /// If a static layout has another number of columns.
    pub fn of_layout<P: Particle>(&mut self, layout: Layout<P>) -> Rows<'_> {
        let columns = if const { is_dynamic::<P>() } { self.columns } else { layout.columns() };
        assert!(columns == self.columns);
        Rows { columns, ..*self }
    }

    fn stride(&self) -> usize {
        MIN_STRIDE.wrapping_add(self.extra_stride as usize)
    }

    /// Removes the first `count` rows from this range, and returns them.
    pub fn take(&mut self, count: usize) -> Self {
        assert!(count <= self.len);
        let taken = Self { len: count, ..*self };
        self.base = self.base.wrapping_add(count);
        self.len -= count;
        taken
    }

    pub fn range(&mut self, rows: Range<usize>) -> Rows<'_> {
        assert!(rows.start <= rows.end && rows.end <= self.len);
        Rows { base: self.base.wrapping_add(rows.start), len: rows.len(), ..*self }
    }

    /// Checks that `rows` rows, starting at `row`, are in this range. Returns a pointer to the first.
    fn locate(&self, column: usize, row: usize, rows: usize) -> *mut u32 {
        assert!(column < self.columns && rows <= self.len && row <= self.len - rows);
        // SAFETY: the address was just checked to be inside the allocation, or at the end of a column.
        unsafe { self.base.add(row).add(column * self.stride()) }
    }

    pub fn word(&self, column: usize, row: usize) -> u32 {
        // SAFETY: `locate` checked that the word is in this range.
        unsafe { self.locate(column, row, 1).read() }
    }

    pub fn set_word(&mut self, column: usize, row: usize, word: u32) {
        // SAFETY: `locate` checked that the word is in this range.
        unsafe { self.locate(column, row, 1).write(word) }
    }

    /// The number of whole batches.
    pub fn batches(&self) -> usize {
        self.len / WIDTH
    }

    pub fn into_batches<const N: usize>(self) -> Batches<'a, N> {
        let last_column = self.columns.saturating_sub(1);
        Batches { base: self.base, stride: self.stride(), last_column, len: self.len / N, borrow: PhantomData }
    }

    pub fn column(&mut self, column: usize) -> &mut [u32] {
        // SAFETY: `locate` checked that these words are in this range, and the slice borrows `self` uniquely.
        unsafe { std::slice::from_raw_parts_mut(self.locate(column, 0, self.len), self.len) }
    }

    pub fn read_row(&self, row: usize, words: &mut [u32]) {
        words[..self.columns].iter_mut().enumerate().for_each(|(column, word)| *word = self.word(column, row));
    }

    pub fn particle<P: Particle>(&self, layout: Layout<P>, row: usize) -> P {
        layout.read(|column| self.word(column, row))
    }

    pub fn set_particle<P: Particle>(&mut self, layout: Layout<P>, row: usize, particle: &P) {
        layout.write(particle, |column, word| self.set_word(column, row, word));
    }

    pub fn prefetch(&self, column: usize, row: usize) {
        prefetch_line(self.base.wrapping_add(row).wrapping_add(column * self.stride()));
    }

    pub fn copy_from(&mut self, row: usize, from: &Rows<'_>, from_row: usize) {
        for column in 0..self.columns {
            self.set_word(column, row, from.word(column, from_row));
        }
    }

    pub fn copy_within(&mut self, row: usize, from_row: usize) {
        for column in 0..self.columns {
            self.set_word(column, row, self.word(column, from_row));
        }
    }
}

/// Rows that the batches of one loop share, as they would share a slice of cells.
#[derive(Clone, Copy)]
pub(crate) struct Batches<'a, const N: usize> {
    base: *mut u32,
    stride: usize,
    last_column: usize,
    len: usize,
    borrow: PhantomData<&'a ()>,
}

#[inline_lanes]
impl<'a, const N: usize> Batches<'a, N> {
    /// The whole batches of some columns outside a pool.
    pub fn over<const ROWS: usize, const COLUMNS: usize>(columns: &'a mut [[u32; ROWS]; COLUMNS]) -> Self {
        let base = columns.as_mut_ptr().cast();
        Self { base, stride: ROWS, last_column: const { COLUMNS - 1 }, len: ROWS / N, borrow: PhantomData }
    }

    pub fn len(self) -> usize {
        self.len
    }

    /// `row` may be past the last batch.
    pub fn prefetch(self, column: usize, row: usize) {
        prefetch_line(self.base.wrapping_add(row).wrapping_add(column.wrapping_mul(self.stride)));
    }

    /// The rows of one batch. They are checked once here, so that a loop has no branch for each column.
    pub fn get(self, index: usize) -> BatchMemory<'a, N> {
        assert!(index < self.len);
        let base = self.base.wrapping_add(index.wrapping_mul(N));
        // SAFETY: the batch is within rows that are borrowed uniquely for `'a`, and `Batches` is not `Send`.
        unsafe { BatchMemory::new(base, self.stride, self.last_column, true) }
    }
}
