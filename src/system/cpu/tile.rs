//! The loops: lane code and plain Rust over a tile of rows that fits the first-level cache.

use super::sides::{DT, SideColumns};
use crate::affect::Tick;
use crate::affect::kernel::{Kernel, Runner};
use crate::lanes::Uint;
use crate::lanes::ops::{RayQuery, WIDTH};
use crate::lanes::simd::{Host, Registers, Simd};
use crate::layout::batch::{DrawKey, Dt, Pass, Sides};
use crate::layout::column_set::ColumnSet;
use crate::layout::columns::{LEAST_STRIDE, Rows};
use crate::layout::particle::{column_of, columns};
use crate::layout::slots::Slots;
use crate::{Affector, Batch, Cpu, Particle, inline_lanes};

pub(super) const TILE: usize = LEAST_STRIDE;

const DRAW_KEY: usize = column_of::<Sides, DrawKey>().unwrap();

pub(super) struct Tile<'a, P> {
    /// Whole batches, of which the first `count` rows are particles.
    pub rows: Rows<'a, P>,
    pub count: usize,
    /// One bit a row.
    pub dying: &'a mut [u8],
    pub sides: &'a mut SideColumns,
    pub pass: Pass,
    /// The `DrawKey` of the first row. The rest count up from it.
    pub first_key: u32,
    pub rays: Option<&'a RayQuery<'a>>,
}

impl<P: Particle> Tile<'_, P> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Tile<'_, P> {
        let Self { ref mut rows, count, ref mut dying, ref mut sides, pass, first_key, rays } = *self;
        Tile { rows: rows.range(0..rows.len()), count, dying, sides, pass, first_key, rays }
    }

    /// Whether the affector's parameters allow shortcuts, every row is a particle, and all of them have one `dt`.
    #[inline(always)]
    pub fn allows_shortcuts(&self, affector: &impl Affector<P>) -> bool {
        affector.takes_shortcut() && !self.sides.was_written::<Dt>()
    }
}

/// A tile and the instruction set to run it with.
pub(super) struct Sweep<'a, P, S>(pub Registers<'a, S>, pub Tile<'a, P>);

#[inline_lanes]
impl<S: Simd> Registers<'_, S> {
    /// The numbers from `first` up, one in each lane.
    pub(super) fn counting_from(self, first: u32) -> Uint<Self> {
        self.load([0, 1, 2, 3, 4, 5, 6, 7]) + first
    }
}

#[inline_lanes]
impl<'a, P: Particle, S: Simd> Sweep<'a, P, S> {
    /// The fused loop: `body` gets each batch, and its index in the tile.
    pub fn each_batch(&mut self, mut body: impl FnMut(&mut Batch<P, Registers<'a, S>>, usize)) {
        let Self(lanes, Tile { ref mut rows, count, ref mut dying, ref mut sides, pass, first_key, rays }) = *self;
        // Locals, which stores to the columns cannot be thought to change.
        let (mut rows, dying, side_words) = (rows.range(0..rows.len()), &mut **dying, &mut sides.words);
        let (mut stream, mut written, mut stored) = (pass.stream, 0, ColumnSet::default());
        let first_dt = side_words[DT][0][0];
        // Wrapping arithmetic spares dev builds an exit from the loop for each sum, and those are slow to compile.
        for index in 0..rows.batches().min(dying.len()).min(TILE / WIDTH) {
            let (row, mut rows) = (index.wrapping_mul(WIDTH), rows.batch(index));
            let side = |column: usize| {
                if column == DRAW_KEY {
                    lanes.counting_from(first_key.wrapping_add(row as u32))
                } else if column == DT && pass.shortcuts {
                    // What depends only on `dt` and parameters, such as drag, then leaves the loop.
                    Uint::constant(lanes, first_dt)
                } else {
                    lanes.load(side_words[column][index % (TILE / WIDTH)])
                }
            };
            let host = Host { occupied: count.wrapping_sub(row).min(WIDTH), rays };
            let mut batch = Batch::load(lanes, |column| lanes.load(rows.load(column)), side, pass, host);
            batch.dying = lanes.unpack_mask(dying[index]);

            body(&mut batch, index);

            batch.parts.store(0, &mut |column, value| {
                rows.store(column, lanes.words(value));
                stored.insert(column);
            });
            batch.sides.store(0, &mut |column: usize, value| {
                side_words[column][index % (TILE / WIDTH)] = lanes.words(value);
                written |= 1 << column;
            });
            (dying[index], stream) = (lanes.pack_mask(batch.dying), batch.pass.stream);
        }
        sides.mark(written, count);
        sides.stored = sides.stored.union(stored);
        self.1.pass.stream = stream;
    }
}

#[inline_lanes]
impl<P: Particle, S: Simd> Runner<P, Cpu> for Sweep<'_, P, S> {
    fn lanes<K: Kernel<P, Cpu>>(&mut self, kernel: K) {
        if const { !K::EMPTY } {
            self.each_batch(|batch, _| kernel.run(batch));
        }
    }

    #[cfg(feature = "file")]
    fn apart<A: crate::Affector<P>>(&mut self, affector: &A) {
        self.0.isa().run(affector, super::apart::Apart(&mut self.1));
    }

    fn plain(&mut self, f: &impl Fn(&mut P, &mut Tick)) {
        let Self(lanes, Tile { ref mut rows, count, ref dying, ref sides, pass, .. }) = *self;
        let (mut rows, dts) = (rows.range(0..count.min(TILE)), sides.words[DT].as_flattened());
        let (mut orders, mut any_orders) = ([0; TILE], 0);
        for row in 0..rows.len() {
            if pass.mourning && dying[row / WIDTH] >> (row % WIDTH) & 1 == 0 {
                continue;
            }
            let mut particle = rows.particle(row);
            let mut tick = Tick { dt: f32::from_bits(dts[row]), time: pass.time, orders: 0 };
            f(&mut particle, &mut tick);
            rows.set_particle(row, &particle);
            orders[row] = tick.orders;
            any_orders |= tick.orders;
        }
        self.1.sides.stored = ColumnSet::range(0, columns::<P>());
        if any_orders != 0 {
            self.each_batch(|batch, index| batch.obey(lanes.load(orders.as_chunks().0[index])));
        }
    }
}
