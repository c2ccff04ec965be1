//! The kinds of loop that a policy can be split into.

use super::sparse::run_on_selected;
use super::step_columns::DT;
use super::tile::{Tile, TileLoop};
use crate::affect::Tick;
use crate::affect::affector::Runner;
use crate::affect::kernel::{Kernel, SparseKernel};
use crate::cpu::bits::set_batch_bits;
use crate::cpu::sizes::{LONG_TILE, TILE};
use crate::lanes::ops::WIDTH;
use crate::lanes::registers::Registers;
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::MIN_STRIDE;
use crate::{Cpu, Particle, inline_lanes};

#[inline_lanes]
impl<P: Particle, S: Registers<N>, const N: usize> Runner<P, Cpu> for TileLoop<'_, P, S, N> {
    fn run_kernel<K: Kernel<P, Cpu>>(&mut self, kernel: K) {
        if const { !K::EMPTY } {
            self.tile.keep_one_tile();
            self.each_batch(|batch, _| kernel.run(batch));
        }
    }

    fn run_sparse<K: Kernel<P, Cpu>>(&mut self, pending: K, sparse: &impl SparseKernel<P>) {
        self.tile.keep_one_tile();
        let lanes = self.lanes;
        let mut selected = [0; LONG_TILE / 8];
        self.each_batch(|batch, index| {
            pending.run(batch);
            set_batch_bits::<N>(&mut selected, index, lanes.pack_mask(sparse.select(batch)));
        });
        run_on_selected(lanes, self.tile.reborrow(), &selected, sparse);
    }

    fn run_scalar(&mut self, f: &impl Fn(&mut P, &mut Tick)) {
        self.tile.keep_one_tile();
        debug_assert!(self.tile.count <= TILE, "only a dynamic layout has longer tiles, and it has no plain Rust");
        let lanes = self.lanes;
        let Tile { ref mut rows, layout, count, ref dying, ref step_columns, state, .. } = self.tile;
        let mut rows = rows.of_layout(layout);
        let count = count.min(TILE);
        let dts = &step_columns.words[DT];
        let mut requests = [0; TILE];
        let mut any_requests = 0;
        // Within so few rows, the optimiser can prove that columns do not overlap.
        for first in (0..count).step_by(MIN_STRIDE) {
            let mut rows = rows.range(first..first + (count - first).min(MIN_STRIDE));
            for index in 0..rows.len().min(MIN_STRIDE) {
                let row = first / MIN_STRIDE % (TILE / MIN_STRIDE) * MIN_STRIDE + index;
                if state.in_death_policy && dying[row / WIDTH] >> (row % WIDTH) & 1 == 0 {
                    continue;
                }
                let mut particle = rows.particle(layout, index);
                let mut tick = Tick { dt: f32::from_bits(dts[row]), time: state.time, requests: 0 };
                f(&mut particle, &mut tick);
                rows.set_particle(layout, index, &particle);
                requests[row] = tick.requests;
                any_requests |= tick.requests;
            }
        }
        self.tile.step_columns.stored = ColumnSet::range(0, self.tile.layout.columns());
        if any_requests != 0 {
            self.each_batch(|batch, index| batch.apply_requests(lanes.load(requests.as_chunks().0[index])));
        }
    }
}
