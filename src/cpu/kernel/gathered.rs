//! A copy of some of a tile's rows, side by side, so that they fill whole batches.

use super::step_columns::COLUMNS as STEP_COLUMNS;
use super::tile::Tile;
use crate::affect::kernel::SparseKernel;
use crate::cpu::bits::{self, batch_bits, set_batch_bits, set_bits};
use crate::lanes::context::Context;
use crate::lanes::ops::WIDTH;
use crate::lanes::registers::Registers;
use crate::lanes::simd::SimdLanes;
use crate::layout::batch::PolicyState;
use crate::layout::columns::Batches;
use crate::layout::particle::columns;
use crate::layout::slots::Slots;
use crate::layout::table::Table;
use crate::{Batch, Particle, inline_lanes};

/// The most rows that are copied at a time.
pub(super) const MAX_ROWS: usize = u64::BITS as usize;

/// The most columns that a kernel's parts can have.
const PART_COLUMNS: usize = 12;

/// Up to [`MAX_ROWS`] rows of a tile. They are a whole number of batches.
#[derive(Clone, Copy)]
pub(super) enum Selection<'a> {
    /// The most rows, from this one on.
    From(usize),
    Listed(&'a [[u16; WIDTH]]),
}

impl Selection<'_> {
    #[inline(always)]
    fn len(self) -> usize {
        match self {
            Self::From(_) => MAX_ROWS,
            Self::Listed(rows) => rows.as_flattened().len(),
        }
    }

    #[inline(always)]
    fn row(self, index: usize) -> usize {
        match self {
            Self::From(first) => first + index,
            Self::Listed(rows) => rows.as_flattened()[index].into(),
        }
    }

    #[inline(always)]
    fn gather(self, column: &[u32], words: &mut [u32; MAX_ROWS]) {
        match self {
            Self::From(first) => words.copy_from_slice(&column[first..][..MAX_ROWS]),
            Self::Listed(rows) => {
                for (words, rows) in words.as_chunks_mut::<WIDTH>().0.iter_mut().zip(rows) {
                    words.iter_mut().zip(rows).for_each(|(word, &row)| *word = column[usize::from(row)]);
                }
            }
        }
    }

    #[inline(always)]
    fn scatter(self, words: &[u32; MAX_ROWS], column: &mut [u32]) {
        match self {
            Self::From(first) => column[first..][..MAX_ROWS].copy_from_slice(words),
            Self::Listed(rows) => {
                for (words, rows) in words.as_chunks::<WIDTH>().0.iter().zip(rows) {
                    words.iter().zip(rows).for_each(|(&word, &row)| column[usize::from(row)] = word);
                }
            }
        }
    }
}

#[repr(C, align(64))]
pub(super) struct Gathered {
    parts: [[u32; MAX_ROWS]; PART_COLUMNS],
    step_values: [[u32; MAX_ROWS]; STEP_COLUMNS],
    len: usize,
    selected: [u8; MAX_ROWS / 8],
    /// For each column of `parts`, that of the tile.
    sources: [Option<usize>; PART_COLUMNS],
    /// One bit for each column of the tile's step values whose rows differed before the kernel ran.
    varied_step_values: u32,
    /// One bit for each column that the kernel wrote.
    written_parts: u32,
    written_step_values: u32,
    /// One bit for each row that it killed.
    killed: [u8; MAX_ROWS / 8],
}

impl Gathered {
    /// `used` lists the parts to copy.
    #[inline(always)]
    pub fn new<P: Particle>(tile: &Tile<'_, P>, used: &Table) -> Self {
        let mut gathered = Self {
            parts: [[0; MAX_ROWS]; PART_COLUMNS],
            step_values: [[0; MAX_ROWS]; STEP_COLUMNS],
            len: 0,
            selected: [0; MAX_ROWS / 8],
            sources: [None; PART_COLUMNS],
            varied_step_values: tile.step_columns.written.columns,
            written_parts: 0,
            written_step_values: 0,
            killed: [0; MAX_ROWS / 8],
        };
        for part in used.entries() {
            let first = tile.layout.table().first_column(part.key);
            for index in 0..part.columns {
                match first {
                    Some(first) => gathered.sources[part.first + index] = Some(first + index),
                    None => gathered.parts[part.first + index] = [(part.default)()[index]; MAX_ROWS],
                }
            }
        }
        gathered
    }

    /// `selected` has a bit for each of `rows` that the kernel may change.
    pub fn read<P: Particle>(&mut self, tile: &mut Tile<'_, P>, rows: Selection<'_>, selected: u64) {
        self.selected = selected.to_le_bytes();
        self.len = rows.len();
        for (words, source) in self.parts.iter_mut().zip(self.sources) {
            source.inspect(|&column| rows.gather(tile.rows.column(column), words));
        }
        for (index, (words, column)) in self.step_values.iter_mut().zip(&tile.step_columns.words).enumerate() {
            match self.varied_step_values >> index & 1 != 0 {
                true => rows.gather(column, words),
                false => words.as_chunks_mut().0[..self.len / WIDTH].fill([column[rows.row(0)]; WIDTH]),
            }
        }
    }

    /// Copies back what the kernel has changed.
    pub fn write<P: Particle>(&self, tile: &mut Tile<'_, P>, rows: Selection<'_>) {
        for index in set_bits(self.written_parts.into()) {
            let Some(column) = self.sources[index] else { continue };
            rows.scatter(&self.parts[index], tile.rows.column(column));
            tile.step_columns.stored.insert(column);
        }
        for index in set_bits(self.written_step_values.into()) {
            rows.scatter(&self.step_values[index], &mut tile.step_columns.words[index]);
        }
        tile.step_columns.written.add(self.written_step_values, tile.count);
        set_bits(u64::from_le_bytes(self.killed)).for_each(|index| bits::set(tile.dying, rows.row(index)));
    }
}

#[inline_lanes]
impl Gathered {
    pub fn run<P: Particle, K: SparseKernel<P>, S: Registers<N>, const N: usize>(
        &mut self,
        lanes: SimdLanes<'_, S, N>,
        state: PolicyState,
        kernel: &K,
    ) {
        const { assert!(columns::<K::Used>() <= PART_COLUMNS) };
        let (mut written_parts, mut written_step_values) = (0, 0);
        let mut killed = [0; MAX_ROWS / 8];
        let step_batches = Batches::over(&mut self.step_values);
        for index in 0..(self.len / N).min(MAX_ROWS / N) {
            let parts = Slots::load(0, &|column: usize| lanes.load(self.parts[column].as_chunks().0[index]));
            let mut batch = Batch::load(lanes, parts, step_batches.get(index), state, Context::default());

            batch.when(lanes.unpack_mask(batch_bits::<N>(&self.selected, index)), |batch| kernel.run(batch));

            batch.parts.store(0, &mut |column: usize, value| {
                self.parts[column].as_chunks_mut().0[index] = lanes.words(value);
                written_parts |= 1 << column;
            });
            written_step_values |= batch.step_values.store();
            set_batch_bits::<N>(&mut killed, index, lanes.pack_mask(batch.dying));
        }
        (self.written_parts, self.written_step_values, self.killed) = (written_parts, written_step_values, killed);
    }
}
