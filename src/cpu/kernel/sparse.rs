//! Running a kernel on some of a tile's rows, which are copied into full batches and back.
//!
//! In place, one such row would send its whole batch down a costly path. See the fields in `benches/level.rs`.

use super::step_columns::COLUMNS as STEP_COLUMNS;
use super::tile::Tile;
use crate::affect::kernel::SparseKernel;
use crate::cpu::bits::{batch_bits, set_batch_bits, set_bits, words};
use crate::lanes::context::Context;
use crate::lanes::ops::{MAX_WIDTH, Ops};
use crate::lanes::registers::Registers;
use crate::lanes::simd::SimdLanes;
use crate::layout::batch::PolicyState;
use crate::layout::column_set::ColumnSet;
use crate::layout::particle::{columns, table};
use crate::layout::slots::Slots;
use crate::layout::table::Table;
use crate::{Batch, Particle, inline_lanes};

/// The most rows that are copied at a time.
const GROUP: usize = u64::BITS as usize;

/// With this many of its rows selected, a group is quicker to copy whole.
const DENSE: u32 = 52;

/// The most columns that a kernel's parts can have.
const PART_COLUMNS: usize = 12;

/// Runs `kernel` on the rows whose bits are set in `selected`.
#[inline_lanes]
pub(super) fn run_on_selected<P: Particle, K: SparseKernel<P>, S: Registers<N>, const N: usize>(
    lanes: SimdLanes<'_, S, N>,
    mut tile: Tile<'_, P>,
    selected: &[u8],
    kernel: &K,
) {
    const { assert!(columns::<K::Used>() <= PART_COLUMNS) };
    if words(selected).all(|bits| bits == 0) {
        return;
    }
    let state = tile.state;
    for_each_group(&mut tile, selected, table::<K::Used>(), &mut |group: &mut Group| {
        lanes.out_of_line(|| group.run(lanes, state, kernel));
    });
}

/// Copies the selected rows out in groups, calls `run` on each, and copies its changes back.
fn for_each_group<P: Particle>(tile: &mut Tile<'_, P>, selected: &[u8], used: &Table, run: &mut dyn FnMut(&mut Group)) {
    let mut group = Group::new(tile, used);
    let mut process = |tile: &mut Tile<'_, P>, rows: Selection<'_>, selected: u64| {
        group.selected = selected.to_le_bytes();
        group.read(tile, rows);
        run(&mut group);
        group.write(tile, rows);
    };
    let (mut waiting, mut count) = ([0; GROUP], 0);
    for (first, bits) in (0..tile.count).step_by(GROUP).zip(words(selected)) {
        let present = (tile.count - first).min(GROUP);
        if present == GROUP && bits.count_ones() >= DENSE {
            process(tile, Selection::From(first), bits);
            continue;
        }
        for row in set_bits(bits & u64::MAX >> (GROUP - present)) {
            waiting[count] = (first + row) as u16;
            count += 1;
            if count == GROUP {
                process(tile, Selection::Listed(&waiting), !0);
                count = 0;
            }
        }
    }
    if count > 0 {
        process(tile, Selection::Listed(&waiting[..count]), u64::MAX >> (GROUP - count));
    }
}

/// The rows of a tile that a group holds.
#[derive(Clone, Copy)]
enum Selection<'a> {
    /// A whole group of neighbours.
    From(usize),
    Listed(&'a [u16]),
}

impl Selection<'_> {
    #[inline(always)]
    fn len(self) -> usize {
        match self {
            Self::From(_) => GROUP,
            Self::Listed(rows) => rows.len(),
        }
    }

    #[inline(always)]
    fn row(self, index: usize) -> usize {
        match self {
            Self::From(first) => first + index,
            Self::Listed(rows) => rows[index].into(),
        }
    }

    #[inline(always)]
    fn gather(self, column: &[u32], words: &mut [u32; GROUP]) {
        match self {
            Self::From(first) => words.copy_from_slice(&column[first..][..GROUP]),
            Self::Listed(rows) => {
                // Copies of the last row fill the last batch, because they take the same branches.
                let last = column[usize::from(rows[rows.len() - 1])];
                words.as_chunks_mut().0[(rows.len() - 1) / MAX_WIDTH] = [last; MAX_WIDTH];
                words.iter_mut().zip(rows).for_each(|(word, &row)| *word = column[usize::from(row)]);
            }
        }
    }

    #[inline(always)]
    fn scatter(self, words: &[u32; GROUP], column: &mut [u32]) {
        match self {
            Self::From(first) => column[first..][..GROUP].copy_from_slice(words),
            Self::Listed(rows) => words.iter().zip(rows).for_each(|(&word, &row)| column[usize::from(row)] = word),
        }
    }
}

/// A copy of some rows.
#[repr(C, align(64))]
struct Group {
    parts: [[u32; GROUP]; PART_COLUMNS],
    step_values: [[u32; GROUP]; STEP_COLUMNS],
    len: usize,
    /// One bit for each row that the kernel may change.
    selected: [u8; GROUP / 8],
    /// For each column of `parts`, that of the tile.
    sources: [Option<usize>; PART_COLUMNS],
    /// One bit for each column of the tile's step values whose rows differed before the kernel ran.
    varied_step_values: u32,
    /// One bit for each column that the kernel wrote.
    written_parts: u32,
    written_step_values: u32,
    /// One bit for each row that it killed.
    killed: [u8; GROUP / 8],
}

impl Group {
    fn new<P: Particle>(tile: &Tile<'_, P>, used: &Table) -> Self {
        let mut group = Self {
            parts: [[0; GROUP]; PART_COLUMNS],
            step_values: [[0; GROUP]; STEP_COLUMNS],
            len: 0,
            selected: [0; GROUP / 8],
            sources: [None; PART_COLUMNS],
            varied_step_values: tile.step_columns.written(),
            written_parts: 0,
            written_step_values: 0,
            killed: [0; GROUP / 8],
        };
        for part in used.entries() {
            let first = tile.layout.table().first_column(part.key);
            for index in 0..part.columns {
                match first {
                    Some(first) => group.sources[part.first + index] = Some(first + index),
                    None => group.parts[part.first + index] = [(part.default)()[index]; GROUP],
                }
            }
        }
        group
    }

    fn read<P: Particle>(&mut self, tile: &mut Tile<'_, P>, rows: Selection<'_>) {
        self.len = rows.len();
        for (words, source) in self.parts.iter_mut().zip(self.sources) {
            source.inspect(|&column| rows.gather(tile.rows.column(column), words));
        }
        for (index, (words, column)) in self.step_values.iter_mut().zip(&tile.step_columns.words).enumerate() {
            match self.varied_step_values >> index & 1 != 0 {
                true => rows.gather(column, words),
                false => words.as_chunks_mut().0[..self.len.div_ceil(MAX_WIDTH)].fill([column[rows.row(0)]; MAX_WIDTH]),
            }
        }
    }

    fn write<P: Particle>(&self, tile: &mut Tile<'_, P>, rows: Selection<'_>) {
        for index in set_bits(self.written_parts.into()) {
            let Some(column) = self.sources[index] else { continue };
            rows.scatter(&self.parts[index], tile.rows.column(column));
            tile.step_columns.stored = tile.step_columns.stored.union(ColumnSet::range(column, 1));
        }
        for index in set_bits(self.written_step_values.into()) {
            rows.scatter(&self.step_values[index], &mut tile.step_columns.words[index]);
        }
        tile.step_columns.mark_written(self.written_step_values, tile.count);
        for index in set_bits(u64::from_le_bytes(self.killed) & u64::MAX >> (GROUP - self.len)) {
            let row = rows.row(index);
            tile.dying[row / 8] |= 1 << (row % 8);
        }
    }
}

#[inline_lanes]
impl Group {
    fn run<P: Particle, K: SparseKernel<P>, S: Registers<N>, const N: usize>(
        &mut self,
        lanes: SimdLanes<'_, S, N>,
        state: PolicyState,
        kernel: &K,
    ) {
        let (mut written_parts, mut written_step_values) = (0, 0);
        for index in 0..self.len.div_ceil(N).min(GROUP / N) {
            let parts = Slots::load(0, &|column: usize| lanes.load(self.parts[column].as_chunks().0[index]));
            let step_value = |column: usize| lanes.load(self.step_values[column].as_chunks().0[index]);
            let mut batch = Batch::load(lanes, parts, step_value, state, Context::default());

            batch.when(lanes.unpack_mask(batch_bits::<N>(&self.selected, index)), |batch| kernel.run(batch));

            batch.parts.store(0, &mut |column: usize, value| {
                self.parts[column].as_chunks_mut().0[index] = lanes.words(value);
                written_parts |= 1 << column;
            });
            batch.step_values.store(0, &mut |column: usize, value| {
                self.step_values[column].as_chunks_mut().0[index] = lanes.words(value);
                written_step_values |= 1 << column;
            });
            set_batch_bits::<N>(&mut self.killed, index, lanes.pack_mask(batch.dying));
        }
        (self.written_parts, self.written_step_values) = (written_parts, written_step_values);
    }
}
